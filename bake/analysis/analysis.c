#include "analysis/analysis.h"

#include "analysis/tags.h"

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
            if (take->contacts[side][frame] >= 0.5f && take->contacts[side][frame - 1] < 0.5f)
                *ARENA_PUSH(arena, take->markers, take->marker_count) =
                    (TakeCue){.name = names[side], .time = ((float)frame - 0.5f) / take->rate};
}

void take_analyse(Arena *arena, Take *take)
{
    if (!take->root || !take->tags || !take->contacts[SIDE_LEFT] || !take->contacts[SIDE_RIGHT]) {
        Arena scratch = {0};
        const Landmarks landmarks = landmarks_trace(&scratch, take);
        const Ground ground = ground_find(&landmarks);
        if (!take->root)
            take->root = ground_root(arena, &landmarks, &ground);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (!take->contacts[side])
                take->contacts[side] = contact_curve(arena, ground.contacts[side], take->frame_count);
        if (!take->tags)
            take->tags = tags_find(arena, &landmarks, &ground, take->root);
        arena_free(&scratch);
    }
    if (take->marker_count == 0)
        mark_footfalls(arena, take);
}
