#include "core/analysis/role_tags.h"

#include "core/analysis/phases.h"
#include "core/analysis/tags.h"

static const float IMPACT_TIME = 0.12f;    ///< Seconds of a landing in which a search may enter it.
static const float EXIT_ENTRY_TIME = 0.3f; ///< Likewise of a traversal exit.
/// Seconds over which a change of velocity is measured, for TAG_SHIFT.
static const float SHIFT_HORIZON = 0.4f;
/// The least change that counts as a shift, as a fraction of the velocity.
static const float LEAST_SHIFT = 0.1f;

static uint32_t gait_tags(RoleGait gait)
{
    static const uint32_t TAGS[GAIT_COUNT] = {
        TAG_IDLE, TAG_IDLE, TAG_WALK, TAG_RUN, TAG_RUN | TAG_SPRINT, TAG_WALK | TAG_CROUCH};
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
    if (role_is_landing(role))
        return own | TAG_AIR | TAG_LANDING | (role.kind == ROLE_HEAVY_LANDING ? TAG_HEAVY : 0) |
               ((float)frame > IMPACT_TIME * take->rate ? TAG_STOP : 0);
    if (row->played_by & PLAYED_BY_ACTIONS || row->single || row->additive || role.kind == ROLE_BREAK)
        return TAG_IDLE | TAG_FIDGET;
    if (role.kind == ROLE_TRAVERSAL_EXIT)
        return own | ((float)frame <= EXIT_ENTRY_TIME * take->rate ? TAG_AFTER_TRAVERSAL : TAG_BLOCKED);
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
    take_tag_kind(take, role);
}

static bool shifts_soon(const Take *take, int frame)
{
    const int later = int_min(frame + (int)(SHIFT_HORIZON * take->rate), take->frame_count - 1);
    const Vec3 now = vec3_turn(take_velocity(take, frame), take->root[frame].yaw);
    const Vec3 then = vec3_turn(take_velocity(take, later), take->root[later].yaw);
    return vec3_distance(now, then) > LEAST_SHIFT * vec3_length(now);
}

void take_tag_kind(Take *take, Role role)
{
    const bool shifts = role.kind == ROLE_SHALLOW_CORNER || role.kind == ROLE_SHIFT_DOWN;
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] |= (role.gait == GAIT_SPRINT && ROLE_TABLE[role.kind].loops ? TAG_SPRINT : 0) |
                             (role.kind == ROLE_FALL ? TAG_FALL : 0) |
                             (shifts && shifts_soon(take, frame) ? TAG_SHIFT : 0);
}

void take_block_steady_frames(Take *take)
{
    for (int frame = 0; frame < take->frame_count && !(take->flags & CLIP_LOOPS); frame++)
        if (!(take->tags[frame] & (PHASE_TAGS | TAG_AIR | TAG_SHIFT | TAG_AFTER_TRAVERSAL)))
            take->tags[frame] |= TAG_BLOCKED;
}

void take_add_tags(Arena *arena, Take *take, uint32_t tags)
{
    take->tags = ARENA_COPY(arena, uint32_t, take->tags, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] |= tags;
}
