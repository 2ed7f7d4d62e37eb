#include "formats/sample.h"

static float sampled_x(const Channel *channel, float time)
{
    Transform local = TRANSFORM_IDENTITY;
    channel_apply(channel, time, &local);
    return local.translation.x;
}

// A cubic spline gives back any cubic, however uneven its keys; and the other two have closed forms.
Test(scene, sampling_matches_closed_forms_on_uneven_keys)
{
    enum {
        KEYS = 40
    };
    Random random = {6};
    float times[KEYS];
    Vec3 plain[KEYS] = {0};
    Vec3 spline[KEYS][3] = {0};
    for (int key = 0; key < KEYS; key++) {
        const float t = times[key] =
            key ? times[key - 1] + 0.001f + square(random_range(&random, 0, 0.4f)) : 0.5f;
        plain[key].x = 3 * t;
        spline[key][0].x = spline[key][2].x = 3 * t * t - 2;
        spline[key][1].x = t * t * t - 2 * t;
    }
    const Channel linear = {0, PROPERTY_TRANSLATION, INTERPOLATION_LINEAR, KEYS, times, (float *)plain};
    const Channel step = {0, PROPERTY_TRANSLATION, INTERPOLATION_STEP, KEYS, times, (float *)plain};
    const Channel cubic = {0, PROPERTY_TRANSLATION, INTERPOLATION_CUBIC, KEYS, times, (float *)spline};
    for (int i = 0; i < 5000; i++) {
        const float time = i < KEYS ? times[i] : random_range(&random, 0, times[KEYS - 1] + 1);
        const float t = clamp(time, times[0], times[KEYS - 1]);
        int key = KEYS - 1;
        while (key > 0 && times[key] > t)
            key--;
        CHECK_NEAR(sampled_x(&linear, time), 3 * t, 1e-5);
        CHECK_NEAR(sampled_x(&step, time), 3 * times[key], 0);
        CHECK_NEAR(sampled_x(&cubic, time), t * t * t - 2 * t, 2e-5);
    }
    CHECK(isfinite(sampled_x(&cubic, NAN)));
}

Test(scene, files_of_no_known_kind_say_what_they_are)
{
    Arena arena = {0};
    CHECK_CONTAINS(must_refuse(&arena, "a.glb", ""), "empty");
    CHECK_CONTAINS(must_refuse(&arena, "a.fbx", "version https://git-lfs.github.com/spec/v1\n"),
                   "git lfs pull");
    CHECK_CONTAINS(must_refuse(&arena, "a.obj", "v 0 0 0\n"), "not a BVH, glTF");
    CHECK(scene_is_source_name("a/b.VRMA") && !scene_is_source_name("a.bvh/b") &&
          !scene_is_source_name("a.bin"));
    arena_free(&arena);
}
