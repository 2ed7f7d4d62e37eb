// Tests of inertialization.
#include "core/support/geometry.h"
#include "pose/inertialize.h"
#include "support/check.h"

#include <string.h>

/// One joint that slides along x and turns about y by the same number.
typedef struct Slider {
    float state[512];
    bool in_centimetres; ///< Its translations are, so they are far below the speed of a pop.
} Slider;

static Inertializer *inertializer_of(Slider *slider)
{
    CHECK(inertializer_size(1) <= sizeof slider->state);
    return (Inertializer *)slider->state;
}

static Transform output_of(Slider *slider, float source, float dt)
{
    PoseBlock block;
    const Transform local = {{source, 0, 0}, quat_from_yaw(source), {1 + source, 1, 1}};
    pose_from_transforms((Pose *)&block, &local, 1);
    static const amble_pack pack = {.skeleton.joint_count = 1};
    const RigBinding rig = {.pack = &pack,
                            .kernels = pose_kernels(simd_best_level()),
                            .parent_scales = {slider->in_centimetres ? 0.01f : 1}};
    inertializer_apply(inertializer_of(slider), &rig, (Pose *)&block, dt);
    return pose_get((Pose *)&block, 0);
}

/// Has moved at this speed, and is now at 0.
static Slider slider_arriving(float speed, float dt)
{
    Slider slider = {0};
    output_of(&slider, -speed * dt, dt);
    output_of(&slider, 0, dt);
    return slider;
}

static void check_output(Transform output, float position, double tolerance)
{
    CHECK_NEAR(output.translation.x, position, tolerance);
    CHECK_NEAR(output.scale.x, 1 + position, tolerance);
    CHECK_NEAR(quat_angle(output.rotation, quat_from_yaw(position)), 0, 10 * tolerance);
}

Test(inertialize, follows_the_quintic_at_any_tick_rate)
{
    Random random = {1};
    for (int run = 0; run < 200; run++) {
        Slider slider = slider_arriving(2, 0.01f);
        inertializer_request(inertializer_of(&slider), 0.25f);
        float time = 0;
        for (int moves = 0; time < 0.4f;) {
            const float dt = random_below(&random, 4) == 0 ? 0 : random_range(&random, 0.002f, 0.05f);
            time += dt;
            moves += dt > 0;
            const float s = minimum(time / 0.25f, 1);
            const float cubed = s * s * s;
            const float gap = -0.2f * (1 - cubed * (10 - 15 * s + 6 * s * s));
            const float drift = (2 + 1) * 0.25f * (s - cubed * (6 - 8 * s + 3 * s * s));
            // The source's own speed shows only with its second pose.
            check_output(output_of(&slider, 0.2f - time, dt), 0.2f - time + gap + drift,
                         moves < 2 ? 0.01 : 2e-4);
        }
        CHECK(!inertializer_is_blending(inertializer_of(&slider)));
    }
}

Test(inertialize, a_switch_between_like_motions_changes_nothing)
{
    const float dt = 1.0f / 60;
    Slider slider = slider_arriving(5, dt);
    inertializer_request(inertializer_of(&slider), 0.2f);
    for (int tick = 1; tick < 20; tick++)
        check_output(output_of(&slider, 5 * dt * (float)tick, dt), 5 * dt * (float)tick, 0.003);
}

Test(inertialize, requests_during_a_blend_keep_the_motion_smooth)
{
    Random random = {2};
    const float dt = 1.0f / 240;
    Slider slider = slider_arriving(0, dt);
    slider.in_centimetres = true;
    float source = 0;
    Transform last = output_of(&slider, source, dt);
    float speed = 0;
    for (int tick = 0; tick < 5000; tick++) {
        if (random_below(&random, 20) == 0) {
            source = random_range(&random, -PI, PI);
            inertializer_request(inertializer_of(&slider), 0.5f);
        }
        const Transform output = output_of(&slider, source, dt);
        CHECK_NEAR((output.translation.x - last.translation.x) / dt, speed, 1.5);
        CHECK(quat_angle(output.rotation, last.rotation) / dt < 30);
        speed = (output.translation.x - last.translation.x) / dt;
        last = output;
    }
}

Test(inertialize, goes_the_short_way_round)
{
    Slider slider = slider_arriving(0, 0.01f);
    inertializer_request(inertializer_of(&slider), 0.2f);
    CHECK_NEAR(quat_twist(output_of(&slider, 2 * PI - 0.4f, 0.1f).rotation, VEC3_UP), -0.2, 0.001);
}

Test(inertialize, the_shortest_request_wins_and_a_hitch_ends_it)
{
    Slider slider = slider_arriving(3, 0.01f);
    inertializer_request(inertializer_of(&slider), 2);
    inertializer_request(inertializer_of(&slider), 0.2f);
    inertializer_request(inertializer_of(&slider), 1);
    check_output(output_of(&slider, 1, 0.5f), 1, 1e-6);
}

Test(inertialize, a_cut_leaves_no_velocity_behind)
{
    Slider slider = {0};
    inertializer_request(inertializer_of(&slider), 0.2f);
    check_output(output_of(&slider, 2, 0.01f), 2, 1e-6);
    inertializer_request(inertializer_of(&slider), 0);
    check_output(output_of(&slider, 1, 0.01f), 1, 1e-6);
    inertializer_request(inertializer_of(&slider), 0.2f);
    check_output(output_of(&slider, 1, 0.05f), 1, 1e-6);
}

Test(inertialize, a_copy_carries_on_alike)
{
    Slider slider = slider_arriving(1, 0.01f);
    inertializer_request(inertializer_of(&slider), 0.2f);
    output_of(&slider, 1, 0.01f);
    Slider copy = {0};
    memcpy(&copy, &slider, inertializer_size(1));
    CHECK(output_of(&copy, 1.1f, 0.02f).rotation.y == output_of(&slider, 1.1f, 0.02f).rotation.y);
}

Test(inertialize, takes_no_velocity_from_a_cut)
{
    const float dt = 1.0f / 60;
    Slider slider = slider_arriving(0, dt);
    inertializer_request(inertializer_of(&slider), dt / 2);
    check_output(output_of(&slider, 0.5f, dt), 0.5f, 1e-5);
    inertializer_request(inertializer_of(&slider), 0.3f);
    for (int tick = 0; tick < 20; tick++)
        check_output(output_of(&slider, 0.5f, dt), 0.5f, 1e-5);
}

/// The quintic carries a velocity v for at most 0.198 v T.
Test(inertialize, a_pop_in_the_source_throws_a_joint_only_so_far)
{
    const float dt = 1.0f / 144;
    Slider slider = slider_arriving(0, dt);
    output_of(&slider, 1, dt);
    inertializer_request(inertializer_of(&slider), 0.3f);
    float furthest = 0;
    for (int tick = 0; tick < 50; tick++)
        furthest = maximum(furthest, output_of(&slider, 1, dt).translation.x - 1);
    CHECK_NEAR(furthest, 0.198 * 5 * 0.3, 0.01);
}
