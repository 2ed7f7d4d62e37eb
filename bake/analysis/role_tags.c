#include "analysis/role_tags.h"

#include "analysis/phases.h"

static const float IMPACT_TIME = 0.12f; ///< Seconds of a landing in which a search may enter it.

static uint32_t gait_tags(RoleGait gait)
{
    static const uint32_t TAGS[GAIT_COUNT] = {TAG_IDLE, TAG_IDLE, TAG_WALK, TAG_RUN, TAG_RUN | TAG_SPRINT,
                                              TAG_WALK | TAG_CROUCH};
    return TAGS[gait];
}

static uint32_t frame_tags(const Take *take, int frame, Role role)
{
    const RoleRow *row = &ROLE_TABLE[role.kind];
    const uint32_t found = take->tags[frame];
    const uint32_t gaits = TAG_IDLE | TAG_WALK | TAG_RUN;
    const uint32_t own = gait_tags(role.gait);
    if (row->root == ROOT_FLIES)
        return (own & gaits) | TAG_AIR;
    if (row->additive || role.kind == ROLE_MOVING_LANDING)
        return own | TAG_AIR | TAG_LANDING | (role.kind == ROLE_HEAVY_LANDING ? TAG_HEAVY : 0) |
               ((float)frame > IMPACT_TIME * take->rate ? TAG_STOP : 0);
    if (row->played_by & PLAYED_BY_ACTIONS || !row->played_by || role.kind == ROLE_BREAK)
        return TAG_IDLE | TAG_FIDGET;
    if (role.kind == ROLE_IDLE)
        return TAG_IDLE | (own & TAG_CROUCH);
    if (role.kind == ROLE_SHIFT_UP || role.kind == ROLE_SHIFT_DOWN || row->root == ROOT_STAYS)
        return found & (gaits | TAG_CROUCH);
    if (row->root == ROOT_TURNS)
        return (found & gaits) | (own & TAG_CROUCH);
    // A start or a stop belongs to its gait from end to end, so that a search for that gait finds all of it.
    return found & TAG_IDLE && !row->loops ? TAG_IDLE | (own & TAG_CROUCH) : own;
}

void take_tag_as_role(Take *take, Role role)
{
    const bool is_searched = ROLE_TABLE[role.kind].played_by & PLAYED_BY_MATCHING;
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] = frame_tags(take, frame, role) | (is_searched ? 0 : TAG_BLOCKED);
}

void take_block_steady_frames(Take *take)
{
    for (int frame = 0; frame < take->frame_count && !(take->flags & CLIP_LOOPS); frame++)
        if (!(take->tags[frame] & (PHASE_TAGS | TAG_AIR)))
            take->tags[frame] |= TAG_BLOCKED;
}

void take_add_tags(Arena *arena, Take *take, uint32_t tags)
{
    take->tags = ARENA_COPY(arena, uint32_t, take->tags, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] |= tags;
}
