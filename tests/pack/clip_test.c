// Tests of reading a clip at a time.
#include "pack/clip.h"
#include "pack/sample.h"

Test(clip, loops_wrap_and_others_clamp)
{
    Sample sample = sample_make();
    const Clip *loop = &sample.pack->clips[SAMPLE_LOOP];
    const Clip *once = &sample.pack->clips[SAMPLE_ONCE];
    CHECK(clip_time(loop, 3.25f) == 0.25f && clip_time(loop, -0.25f) == 0.75f && clip_time(loop, 1) == 0);
    CHECK(clip_time(once, 3.25f) == 1 && clip_time(once, -0.25f) == 0);
    CHECK(clip_frame_time(once, 1).frame == SAMPLE_FRAMES - 2 && clip_frame_time(once, 1).alpha == 1);
    sample_free(&sample);
}

Test(clip, the_root_goes_on_round_its_circle_outside_the_clip)
{
    Sample sample = sample_make();
    const float chord_error = 0.007f; // Frames are joined by straight lines.
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const Clip *clip = &sample.pack->clips[i % SAMPLE_TAKES];
        const float from = random_range(&random, -9, 9);
        const float to = random_range(&random, -9, 9);
        CHECK_VEC3(clip_root(sample.pack, clip, from).position, sample_root(from).position, chord_error);
        const Root step = clip_root_step(sample.pack, clip, from, to);
        CHECK_VEC3(step.position, sample_root(to - from).position, 2 * chord_error);
        CHECK_NEAR(step.yaw, sample_root(to - from).yaw, 1e-4);
    }
    sample_free(&sample);
}

Test(clip, any_time_gives_finite_results)
{
    Sample sample = sample_make();
    const float times[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, -1e-30f, 0};
    for (int i = 0; i < 7 * 7 * SAMPLE_TAKES; i++) {
        const Clip *clip = &sample.pack->clips[i / 49];
        const Root step = clip_root_step(sample.pack, clip, times[i % 7], times[i / 7 % 7]);
        CHECK(vec3_is_finite(step.position) && isfinite(step.yaw));
        CHECK(isfinite(clip_curve(sample.pack, clip, CURVE_CONTACT_LEFT, times[i % 7])));
        CHECK(clip_notifies_between(sample.pack, clip, clip->events, times[i % 7], times[i / 7 % 7]).left <=
              3);
    }
    sample_free(&sample);
}

Test(clip, curves_blend_by_name_and_a_missing_one_is_zero)
{
    Sample sample = sample_make();
    const amble_pack *pack = sample.pack;
    float values[MAX_CURVES] = {0};
    clip_add_curves(pack, &pack->clips[SAMPLE_LOOP], 1.45f, 0.25f, values);
    clip_add_curves(pack, &pack->clips[SAMPLE_ONCE], 0.1f, 0.75f, values);
    CHECK_NEAR(values[CURVE_CONTACT_LEFT], 0.25 * 0.5 + 0.75, 1e-5);
    CHECK(values[CURVE_CONTACT_RIGHT] == 1);
    CHECK_NEAR(values[2], 0.25 * 3.5, 1e-3);
    CHECK_NEAR(values[3], 0.75 * -7, 1e-3);
    CHECK(clip_curve(pack, &pack->clips[SAMPLE_ONCE], 2, 0.5f) == 0);
    CHECK(clip_curve(pack, &pack->clips[SAMPLE_ONCE], CURVE_CONTACT_LEFT, 0.2f) == 1);
    sample_free(&sample);
}

/// The events' names, as playing from the start in even steps meets them.
static const char *events_met(Sample *sample, int clip_index, float step, int step_count)
{
    const Clip *clip = &sample->pack->clips[clip_index];
    const char *names = "";
    float time = 0;
    for (int i = 0; i < step_count; i++) {
        NotifyIterator walk = clip_notifies_between(sample->pack, clip, clip->events, time, time + step);
        for (const Notify *notify = notify_next(&walk); notify; notify = notify_next(&walk))
            names = arena_format(&sample->arena, "%s%s", names, pack_text(sample->pack, notify->name));
        time = clip_time(clip, time + step);
    }
    return names;
}

Test(clip, each_notify_is_met_once_a_lap_at_any_step)
{
    Sample sample = sample_make();
    for (int steps = 4; steps < 300; steps++) {
        CHECK_TEXT(events_met(&sample, SAMPLE_LOOP, 3.1f / (float)steps, steps), "abcabcabca");
        CHECK_TEXT(events_met(&sample, SAMPLE_ONCE, 3.1f / (float)steps, steps), "abc");
    }
    CHECK_TEXT(events_met(&sample, SAMPLE_LOOP, 0.25f, 8), "abcabc");
    CHECK_TEXT(events_met(&sample, SAMPLE_LOOP, 50.5f, 1), "abc");
    CHECK_TEXT(events_met(&sample, SAMPLE_LOOP, 0, 3), "");
    sample_free(&sample);
}
