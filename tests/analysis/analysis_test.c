// The starter's generator knows what each of its clips shows. Analysis must find the same from the bones
// alone.
#include "base/memory.h"
#include "core/analysis/analysis.h"
#include "core/starter/starter.h"
#include "rig/person.h"

static Take bones_only(Arena *arena, const Take *known)
{
    Take take = {.name = known->name,
                 .rig = known->rig,
                 .flags = known->flags,
                 .frame_count = known->frame_count,
                 .rate = known->rate};
    take.locals =
        ARENA_COPY(arena, Transform, known->locals, known->frame_count * known->rig->skeleton.joint_count);
    return take;
}

static float fraction_tagged(const Take *take, uint32_t tags)
{
    int count = 0;
    for (int frame = 0; frame < take->frame_count; frame++)
        count += (take->tags[frame] & tags) != 0;
    return (float)count / (float)take->frame_count;
}

/// Cartoon runs fly higher than a person leaps.
static void check_bounding_run(Arena *arena, const Take *known)
{
    Take take = bones_only(arena, known);
    for (int frame = 0; frame < take.frame_count; frame++)
        if (known->contacts[SIDE_LEFT][frame] + known->contacts[SIDE_RIGHT][frame] == 0)
            take_frame(&take, frame)[0].translation.y += 0.3f;
    take_analyse(arena, &take);
    for (int frame = 0; frame < take.frame_count; frame++)
        CHECK_NEAR(take.root[frame].position.y, 0, 0.03);
}

Test(analysis, finds_the_root_contacts_and_tags_that_the_generator_meant)
{
    const struct {
        const char *role;
        uint32_t tags;
        float least_fraction;
    } cases[] = {
        {"stand.idle", TAG_IDLE, 1},
        {"walk.cycle.forward", TAG_WALK, 1},
        {"run.cycle.forward", TAG_RUN, 1},
        {"crouch.cycle.forward", TAG_CROUCH, 1},
        {"walk.start.forward", TAG_START, 0.1f},
        {"run.stop.forward", TAG_STOP, 0.2f},
        {"run.pivot.forward", TAG_PIVOT, 0.1f},
        {"stand.turn.left_90", TAG_TURN, 0.2f},
    };
    Arena arena = {0};
    const Starter starter = starter_create(&arena, STARTER_DEFAULT);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Take *known = starter_find(&starter, cases[i].role);
        cr_assert(known, "%s", cases[i].role);
        Take take = bones_only(&arena, known);
        take_analyse(&arena, &take);
        cr_assert(fraction_tagged(&take, cases[i].tags) >= cases[i].least_fraction, "%s", cases[i].role);
        cr_assert(fraction_tagged(&take, TAG_GLITCH | TAG_AIR | TAG_FIDGET) == 0, "%s", cases[i].role);
        int agreed = 0;
        for (int frame = 0; frame < take.frame_count; frame++) {
            CHECK_VEC3(take.root[frame].position, known->root[frame].position, 0.2);
            CHECK_NEAR(take.root[frame].position.y, 0, 0.01);
            agreed += (take.contacts[SIDE_LEFT][frame] > 0.5f) == (known->contacts[SIDE_LEFT][frame] > 0.5f);
        }
        cr_assert(agreed >= 0.85 * take.frame_count, "%s", cases[i].role);
    }
    check_bounding_run(&arena, starter_find(&starter, "run.cycle.forward"));
    arena_free(&arena);
}

Test(analysis, the_root_follows_a_drifting_floor_and_keeps_the_pace)
{
    Arena arena = {0};
    Take take = person(&arena, (Build){.seconds = 8});
    const float drift = 0.3f / (float)take.frame_count;
    for (int frame = 0; frame < take.frame_count; frame++)
        take_frame(&take, frame)[0].translation.y += drift * (float)frame;
    take_analyse(&arena, &take);
    for (int frame = TAKE_RATE; frame < take.frame_count - TAKE_RATE; frame++) {
        CHECK_NEAR(take.root[frame].position.y, drift * (float)frame, 0.01);
        CHECK_NEAR((take.root[frame + 1].position.z - take.root[frame].position.z) * take.rate, WALK_SPEED,
                   0.05);
        CHECK(!walk_is_planted(SIDE_LEFT, frame) || !walk_is_planted(SIDE_LEFT, frame - 1) ||
              take.contacts[SIDE_LEFT][frame] == 1);
    }
    CHECK_NEAR(take.marker_count, 16, 1);
    arena_free(&arena);
}

Test(analysis, a_low_jump_off_both_feet_is_a_leap_and_a_raised_knee_is_a_fidget)
{
    Arena arena = {0};
    Take take = person(&arena, (Build){.seconds = 8, .arm_drop = 80 * DEGREES});
    const Skeleton *skeleton = &take.rig->skeleton;
    for (int frame = 1; frame < take.frame_count; frame++)
        memcpy(take_frame(&take, frame), take_frame(&take, 0), sizeof(Transform) * skeleton->joint_count);
    for (int frame = 55; frame < 66; frame++)
        take_frame(&take, frame)[0].translation.y += 0.14f * (1 - square((float)(frame - 60) / 5));
    for (int frame = 150; frame < 210; frame++) {
        Quat *thigh = &take_frame(&take, frame)[skeleton->bones[BONE_UPPER_LEG]].rotation;
        *thigh =
            quat_mul(quat_from_axis_angle(VEC3_LEFT, -1.2f * sine(PI * (float)(frame - 150) / 60)), *thigh);
    }
    take_analyse(&arena, &take);
    CHECK(take.tags[60] & TAG_AIR);
    CHECK(take.tags[180] & TAG_FIDGET);
    CHECK(!(take.tags[110] & (TAG_AIR | TAG_FIDGET)));
    arena_free(&arena);
}

Test(analysis, leaves_out_a_glitch_a_wave_and_a_leap_and_nothing_else)
{
    Arena arena = {0};
    Take take = person(&arena, (Build){.seconds = 14, .arm_drop = 80 * DEGREES});
    const int arm = take.rig->skeleton.bones[BONE_UPPER_ARM];
    take_frame(&take, 60)[0].translation.x += 0.4f;
    for (int frame = 150; frame < 210; frame++) {
        const Quat raise = quat_from_axis_angle(VEC3_FORWARD, 2.5f * sine(PI * (float)(frame - 150) / 60));
        take_frame(&take, frame)[arm].rotation = quat_mul(raise, take_frame(&take, frame)[arm].rotation);
    }
    for (int frame = 300; frame < 324; frame++)
        take_frame(&take, frame)[0].translation.y += 0.7f * (1 - square((float)(frame - 312) / 12));
    take_analyse(&arena, &take);
    CHECK(take.tags[60] & TAG_GLITCH);
    CHECK(take.tags[180] & TAG_FIDGET);
    CHECK((take.tags[312] & TAG_AIR) && (take.tags[326] & TAG_LANDING));
    CHECK_NEAR(take.root[312].position.y, 0.7, 0.15);
    const int plain[] = {20, 110, 250, 390};
    for (int i = 0; i < COUNT_OF(plain); i++)
        CHECK(take.tags[plain[i]] == TAG_WALK);
    arena_free(&arena);
}
