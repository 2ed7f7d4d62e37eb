#include "pipeline/cast.h"

#include "analysis/tags.h"
#include "pipeline/job.h"

#include <string.h>

static const float SPEED_STRETCH = 1.3f;
static const float LEAD_IN = 0.3f; ///< Seconds.
static const float PAST_TOP_SPEED = 1.15f;
static const int ENOUGH_STARTS = 4; ///< And as many stops.

const Casting *cast_find(const Cast *cast, const char *role)
{
    for (int i = 0; i < cast->count; i++)
        if (strcmp(cast->castings[i].role, role) == 0)
            return &cast->castings[i];
    return NULL;
}

bool cast_has_kind(const Cast *cast, const char *role)
{
    for (int i = 0; i < cast->count; i++)
        if (role_is_kind_of(cast->castings[i].role, role))
            return true;
    return false;
}

bool cast_lacks_any(const Cast *cast, const Take *take)
{
    for (int i = 0; i < take->role_count; i++)
        if (!cast_find(cast, take->roles[i]))
            return true;
    return false;
}

void cast_add(Arena *arena, Cast *cast, const Take *take, int clip)
{
    for (int i = 0; i < take->role_count; i++) {
        const Casting casting = {arena_format(arena, "%s", take->roles[i]), clip, take->flags,
                                 .pace = take_pace(take)};
        const Casting *holder = cast_find(cast, casting.role);
        if (!holder)
            *ARENA_PUSH(arena, cast->castings, cast->count) = casting;
        else if (holder->flags & CLIP_MIRRORED && !(take->flags & (CLIP_MIRRORED | CLIP_STARTER)))
            cast->castings[holder - cast->castings] = casting;
    }
}

/// The user's clip with the take's very role, else one with a role of which that is a variant; or NULL.
static const Casting *find_rival(const Cast *cast, const Take *take)
{
    const float pace = take_pace(take);
    const bool is_cycle = take->flags & CLIP_LOOPS && !(take->tags[0] & (TAG_IDLE | TAG_AIR));
    const Casting *rival = NULL;
    for (int i = 0; i < cast->count; i++) {
        const Casting *held = &cast->castings[i];
        if (!(held->flags & CLIP_STARTER) && !held->is_inherited && !held->is_cut &&
            role_is_kind_of(take->roles[0], held->role) &&
            (!is_cycle || maximum(pace, held->pace) <= SPEED_STRETCH * minimum(pace, held->pace)) &&
            (!rival || strlen(held->role) > strlen(rival->role)))
            rival = held;
    }
    return rival;
}

bool cast_supersede(Arena *arena, Cast *cast, const Take *starter_take)
{
    const Casting *rival = starter_take->role_count > 0 ? find_rival(cast, starter_take) : NULL;
    if (!rival)
        return false;
    Casting heir = *rival;
    heir.is_inherited = true;
    for (int i = 0; i < starter_take->role_count; i++) {
        heir.role = arena_format(arena, "%s", starter_take->roles[i]);
        if (!cast_find(cast, heir.role))
            *ARENA_PUSH(arena, cast->castings, cast->count) = heir;
    }
    return true;
}

static bool is_covered(const Coverage *coverage, const Take *take, int frame)
{
    const MotionKind kind = motion_kind(take, frame);
    // A few cycles may add up to enough walking, but they show no way into it or out of it.
    const uint32_t phases = TAG_START | TAG_STOP | TAG_PIVOT | TAG_TURN;
    if ((take->tags[frame] & phases) && int_min(coverage->starts, coverage->stops) < ENOUGH_STARTS)
        return false;
    const float speed = take_speed(take, frame);
    if (kind == MOTION_RUN && speed > PAST_TOP_SPEED * coverage_speeds(coverage).sprint)
        return false;
    return kind != MOTION_FIDGET && coverage_has(coverage, kind);
}

bool cast_block_covered(Arena *arena, const Coverage *coverage, Take *starter_take)
{
    Take *take = starter_take;
    bool blocked = false;
    take->tags = ARENA_COPY(arena, uint32_t, take->tags, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++) {
        // A frame that leads into what the user lacks, as a start to the side does, stays open too.
        const int ahead = int_min(frame + (int)(LEAD_IN * take->rate), take->frame_count - 1);
        if (is_covered(coverage, take, frame) && is_covered(coverage, take, ahead)) {
            take->tags[frame] |= TAG_BLOCKED;
            blocked = true;
        }
    }
    return blocked;
}
