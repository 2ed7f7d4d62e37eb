#include "graph/sync.h"

/// How much faster or slower than its leader a member may go to get in step.
static const float CATCHING_UP = 0.5f;

/// From one footfall to the next.
typedef struct Step {
    float start;
    float duration;
    float phase; ///< At its start.
    float turns; ///< How much of a stride it is.
} Step;

/// Goes through a clip's steps in order. A loop's first step starts on the lap before.
typedef struct StepWalk {
    const RigBinding *rig;
    const Clip *clip;
    int next; ///< Among the markers.
    bool has_footfall;
    float time; ///< Of the last footfall.
    Side side;
} StepWalk;

static Side side_of(const RigBinding *rig, const Notify *marker)
{
    Side side = SIDE_LEFT;
    while (side < SIDE_COUNT && marker->name != rig->footstep_names[side])
        side++;
    return side;
}

static StepWalk steps_of(const RigBinding *rig, const Clip *clip)
{
    return (StepWalk){rig, clip, .next = clip_loops(clip) ? -(int)clip->markers.count : 0};
}

static inline bool step_next(StepWalk *walk, Step *step)
{
    const Clip *clip = walk->clip;
    const int count = (int)clip->markers.count;
    while (walk->next < (clip_loops(clip) ? 2 * count : count)) {
        const int lap = walk->next < 0 ? -1 : walk->next >= count;
        const Notify *marker =
            &walk->rig->pack->notifies[(int)clip->markers.first + walk->next++ - lap * count];
        const Side side = side_of(walk->rig, marker);
        if (side == SIDE_COUNT)
            continue;
        const StepWalk before = *walk;
        walk->has_footfall = true;
        walk->time = marker->time + (float)lap * clip_duration(clip);
        walk->side = side;
        if (!before.has_footfall || walk->time <= before.time)
            continue;
        *step = (Step){before.time, walk->time - before.time, 0.5f * (float)before.side,
                       side == before.side ? 1 : 0.5f};
        return true;
    }
    return false;
}

static float fraction(float x)
{
    return x - floorf(x);
}

float phase_gap(float from, float to)
{
    return fraction(to - from + 0.5f) - 0.5f;
}

bool sync_phase(const RigBinding *rig, const Clip *clip, float time, float *phase)
{
    const float now = clip_time(clip, time);
    Step within = {.duration = clip_loops(clip) ? clip_duration(clip) : 0, .turns = 1};
    Step step;
    for (StepWalk walk = steps_of(rig, clip); step_next(&walk, &step) && step.start <= now;)
        within = step;
    if (within.duration == 0)
        return false;
    *phase = fraction(within.phase + within.turns * (now - within.start) / within.duration);
    return true;
}

float sync_time(const RigBinding *rig, const Clip *clip, float phase, float near)
{
    const float now = clip_time(clip, near);
    bool found = false;
    float shift = clip_loops(clip) ? clip_duration(clip) * phase_gap(now / clip_duration(clip), phase) : 0;
    Step step;
    for (StepWalk walk = steps_of(rig, clip); step_next(&walk, &step);) {
        const float share = fraction(phase - step.phase) / step.turns;
        const float candidate = step.start + share * step.duration - now;
        if (share <= 1 && (!found || fabsf(candidate) < fabsf(shift))) {
            shift = candidate;
            found = true;
        }
    }
    return near + shift;
}

static bool is_member(const SyncGroup *group, int clip)
{
    for (int i = 0; i < group->count; i++)
        if (group->clips[i] == clip)
            return true;
    return false;
}

static void join(const SyncGroup *group, const RigBinding *rig, Playing *member)
{
    const Clip *clip = &rig->pack->clips[member->clip];
    if (!group->has_phase || !clip_loops(clip) || is_member(group, member->clip))
        return;
    const float step = member->to - member->from;
    member->from = clip_time(clip, sync_time(rig, clip, group->phase, member->from));
    member->to = member->from + step;
}

static void follow(const RigBinding *rig, Playing *member, float leader_phase, float advance)
{
    const Clip *clip = &rig->pack->clips[member->clip];
    float own;
    if (!sync_phase(rig, clip, member->from, &own))
        return;
    const float slack = CATCHING_UP * fabsf(advance);
    const float wanted = own + advance + clamp(phase_gap(own, leader_phase), -slack, slack);
    const float to = sync_time(rig, clip, fraction(wanted), member->to);
    if (clip_loops(clip) || to > member->from)
        member->to = to;
}

void sync_group_update(SyncGroup *group, const RigBinding *rig, Playing *const *members, int count,
                       int leader)
{
    for (int i = 0; i < count; i++)
        join(group, rig, members[i]);
    group->count = count;
    for (int i = 0; i < count; i++)
        group->clips[i] = members[i]->clip;

    const Playing *lead = members[leader];
    const Clip *clip = &rig->pack->clips[lead->clip];
    float before;
    group->has_phase = sync_phase(rig, clip, lead->to, &group->phase);
    if (count == 1 || !group->has_phase || !sync_phase(rig, clip, lead->from, &before))
        return;
    for (int i = 0; i < count; i++)
        if (i != leader)
            follow(rig, members[i], before, phase_gap(before, group->phase));
}
