#include "core/analysis/analysis.h"

#include "core/analysis/phases.h"
#include "core/analysis/tags.h"

#include <string.h>

static float *contact_curve(Arena *arena, const bool *contacts, int frame_count)
{
    float *curve = ARENA_ARRAY(arena, float, frame_count);
    for (int frame = 0; frame < frame_count; frame++)
        curve[frame] = contacts[frame];
    return curve;
}

static void mark_footfalls(Arena *arena, Take *take)
{
    const char *const names[SIDE_COUNT] = {"footstep.left", "footstep.right"};
    for (int frame = 1; frame < take->frame_count; frame++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (take_foot_lands(take, side, frame))
                *ARENA_PUSH(arena, take->markers, take->marker_count) =
                    (TakeNotify){.name = names[side], .time = ((float)frame - 0.5f) / take->rate};
}

/// Adds a curve of how far the foot has still to go before it lands, which lets it aim for a stair's tread.
static void measure_swings(Arena *arena, Take *take, Side side)
{
    const char *name = side == SIDE_LEFT ? "swing.left" : "swing.right";
    for (int i = 0; i < take->curve_count; i++)
        if (strcmp(take->curves[i].name, name) == 0)
            return;
    const Skeleton *skeleton = &take->rig->skeleton;
    const int last = take->frame_count - 1;
    float *swings = ARENA_ARRAY(arena, float, take->frame_count);
    Vec3 next = VEC3_ZERO;
    for (int lap = take->flags & CLIP_LOOPS ? 2 : 1; lap > 0; lap--) {
        swings[last] = swings[0];
        for (int frame = last; frame >= 0; frame--) {
            const int ankle = skeleton_limb(skeleton, side, BONE_FOOT);
            const Vec3 position =
                vec3_flat(skeleton_joint_model(skeleton, take_frame(take, frame), ankle).translation);
            if (frame < last && take->contacts[side][frame] < 0.5f)
                swings[frame] = swings[frame + 1] + vec3_distance(position, next);
            next = position;
        }
    }
    *ARENA_PUSH(arena, take->curves, take->curve_count) = (TakeCurve){name, swings};
}

void take_analyse(Arena *arena, Take *take)
{
    if (!take->root || !take->tags || !take->contacts[SIDE_LEFT] || !take->contacts[SIDE_RIGHT]) {
        Arena scratch = {0};
        const KeyJointTracks tracks = key_joints_track(&scratch, take);
        const TakeGround ground = ground_find(&tracks, take->root);
        if (!take->root)
            take->root = ground_root(arena, &tracks, &ground);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (!take->contacts[side])
                take->contacts[side] = contact_curve(arena, ground.contacts[side], take->frame_count);
        if (!take->tags)
            take->tags = tags_find(arena, &tracks, &ground, take->root);
        arena_free(&scratch);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        measure_swings(arena, take, side);
    phases_tag(take);
    if (take->marker_count == 0)
        mark_footfalls(arena, take);
}
