// The clips that games play, against the objects that the manual says they are made for.
#include "base/memory.h"
#include "core/starter/catalog.h"
#include "pack/action_notifies.h"
#include "pack/role.h"
#include "starter/motion_checks.h"

#include <string.h>

static Arena arena;
static Starter starter;

static void make_clips(void)
{
    starter = (Starter){.rig = mannequin_rig(&arena)};
    catalog_add_ladder(&arena, &starter);
    catalog_add_swimming(&arena, &starter);
    catalog_add_interactions(&arena, &starter);
}

static void free_clips(void)
{
    arena_free(&arena);
}

TestSuite(game_clips, .init = make_clips, .fini = free_clips);

static const Take *clip(const char *role)
{
    const Take *take = starter_find(&starter, role);
    cr_assert_not_null(take, "there is no %s", role);
    return take;
}

static int last_frame(const Take *take)
{
    return take->frame_count - 1;
}

static int frame_of_end(const Take *take, const char *notify)
{
    for (const TakeNotify *event = take->events; event < take->events + take->event_count; event++)
        if (strcmp(event->name, notify) == 0)
            return (int)((event->time + event->duration) * take->rate + 0.5f);
    cr_assert_fail("%s has no %s", take->name, notify);
    return 0;
}

static Vec3 from_root(const Take *take, int frame, Bone bone)
{
    return root_step(take->root[frame], (Root){bone_at(take, (float)frame, bone), 0}).position;
}

/// The middle of a fist, between the knuckle and the tip of the middle finger.
static Vec3 fist(const Take *take, int frame, Side side)
{
    return vec3_lerp(from_root(take, frame, bone_on(side, BONE_MIDDLE)),
                     from_root(take, frame, bone_on(side, BONE_MIDDLE + 2)), 0.5f);
}

Test(game_clips, each_ends_where_the_next_begins)
{
    const char *const pairs[][2] = {{"ladder_mount", "ladder_climb"}, {"ladder_climb", "ladder_top"},
                                    {"sit_down", "sit_idle"},         {"sit_idle", "stand_up"},
                                    {"sit_down_left", "sit_idle"},    {"sit_down_right", "sit_idle"},
                                    {"ladder_top", "ladder_mount"},   {"stand_up", "sit_down_right"},
                                    {"pull_lever_left", "handshake"}, {"handshake", "pull_lever"}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        const Take *before = clip(pairs[i][0]);
        for (Bone bone = 0; bone < BONE_COUNT; bone++) {
            const float gap = vec3_distance(from_root(before, last_frame(before), bone),
                                            from_root(clip(pairs[i][1]), 0, bone));
            cr_assert(gap < 0.001f, "from %s to %s, %s jumps %g m", pairs[i][0], pairs[i][1], bone_name(bone),
                      gap);
        }
    }
}

static bool is_on_rung(Vec3 position, float tolerance)
{
    return hypotf(remainderf(position.y, 0.3f), position.z - 0.36f) < tolerance;
}

Test(game_clips, a_climber_always_has_a_hand_and_a_foot_on_rungs)
{
    const Take *climb = clip("ladder_climb");
    for (int frame = 0; frame < climb->frame_count; frame++) {
        const Vec3 root = climb->root[frame].position;
        CHECK_VEC3(root, vec3(0, 0.6f * (float)frame / (float)last_frame(climb), 0), 1e-4);
        bool holds = false;
        bool stands = false;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Vec3 ball = bone_at(climb, (float)frame, bone_on(side, BONE_TOES));
            holds |= is_on_rung(vec3_add(root, fist(climb, frame, side)), 0.04f);
            stands |= is_on_rung(vec3_add_scaled(ball, VEC3_UP, -mannequin_position(BONE_TOES).y), 0.005f);
            CHECK(bone_at(climb, (float)frame, bone_on(side, BONE_LOWER_LEG)).z < 0.36f);
        }
        CHECK(holds && stands);
    }
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        CHECK_VEC3(from_root(clip("ladder_top_mirrored"), 0, bone),
                   from_root(climb, last_frame(climb) / 2, bone), 0.001);
    const Take *top = clip("ladder_top");
    CHECK_VEC3(top->root[last_frame(top)].position, vec3(0, 1.8f, 0.95f), 1e-4);
}

Test(game_clips, the_root_has_arrived_when_its_window_ends)
{
    const struct {
        const char *role;
        Root travel;
    } entries[] = {{"ladder_mount", {{0, 0, 0.3f}, 0}},
                   {"sit_down", {{0, 0, -0.1f}, 0}},
                   {"sit_down_left", {{-0.1f, 0, 0.55f}, PI / 2}},
                   {"sit_down_right", {{0.1f, 0, 0.55f}, -PI / 2}},
                   {"pull_lever", {{0, 0, 0.4f}, 0}},
                   {"pull_lever_left", {{0, 0, 0.4f}, 0}},
                   {"handshake", {{0, 0, 0.35f}, 0}}};
    for (int i = 0; i < COUNT_OF(entries); i++) {
        const Take *take = clip(entries[i].role);
        for (int frame = frame_of_end(take, ALIGN_WINDOW); frame < take->frame_count; frame++) {
            const Root travel = root_step(take->root[0], take->root[frame]);
            CHECK_VEC3(travel.position, entries[i].travel.position, 0.001);
            CHECK_NEAR(travel.yaw, entries[i].travel.yaw, 0.001);
        }
    }
}

Test(game_clips, hands_meet_the_lever_and_each_other)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Take *lever = clip(side == SIDE_LEFT ? "pull_lever_left" : "pull_lever");
        CHECK_VEC3(fist(lever, (int)lever->rate, side), vec3_on(side, vec3(0.2f, 1.3f, 0.5f)), 0.04);
        CHECK_VEC3(fist(lever, frame_of_end(lever, "pull"), side), vec3_on(side, vec3(0.2f, 1, 0.5f)), 0.04);
    }
    const Take *shake = clip("handshake");
    const int clasp = frame_of_end(shake, "clasp");
    for (int frame = clasp; frame < clasp + (int)(0.9f * shake->rate); frame++) {
        const Vec3 palm = vec3_lerp(from_root(shake, frame, bone_on(SIDE_RIGHT, BONE_HAND)),
                                    from_root(shake, frame, bone_on(SIDE_RIGHT, BONE_MIDDLE)), 0.75f);
        CHECK_VEC3(palm, vec3(-palm.x, palm.y, 0.9f - palm.z), 0.06);
    }
}

Test(game_clips, a_sitter_is_on_the_seat_and_a_swimmer_has_its_head_out)
{
    const Vec3 hip = from_root(clip("sit_idle"), 0, BONE_UPPER_LEG);
    CHECK_NEAR(hip.y - 0.45f, 0.09, 0.02);
    CHECK_NEAR(-0.35f - hip.z, 0.15, 0.03);
    for (int i = 0; i < 2; i++) {
        const Take *swim = clip(i ? "swim_forward" : "swim_idle");
        for (int frame = 0; frame < swim->frame_count; frame++)
            CHECK(from_root(swim, frame, BONE_HEAD).y > WATER_LINE &&
                  from_root(swim, frame, BONE_HAND).y < WATER_LINE &&
                  from_root(swim, frame, BONE_FOOT).y < WATER_LINE);
    }
}
