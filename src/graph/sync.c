#include "graph/sync.h"

/// How much faster or slower than its leader a member may go to get in step.
static const float CATCHING_UP = 0.5f;

/// From one footfall to the next.
typedef struct Step {
    float start;
    float duration;
    float phase;        ///< The phase at its start.
    float phase_length; ///< The fraction of a stride that it covers.
} Step;

/// Goes through a clip's steps in order. A loop's first step starts on the lap before.
typedef struct StepIterator {
    const RigBinding *rig;
    const Clip *clip;
    int next; ///< Among the markers.
    bool has_footfall;
    float time; ///< The last footfall's time.
    Side side;
} StepIterator;

static StepIterator steps_of(const RigBinding *rig, const Clip *clip)
{
    return (StepIterator){rig, clip, .next = clip_loops(clip) ? -(int)clip->markers.count : 0};
}

static inline bool step_next(StepIterator *iterator, Step *step)
{
    const Clip *clip = iterator->clip;
    const int count = (int)clip->markers.count;
    while (iterator->next < (clip_loops(clip) ? 2 * count : count)) {
        const int lap = iterator->next < 0 ? -1 : iterator->next >= count;
        const Notify *marker =
            &iterator->rig->pack->notifies[(int)clip->markers.first + iterator->next++ - lap * count];
        const Side side = rig_footstep_side(iterator->rig, marker->name);
        if (side == SIDE_COUNT)
            continue;
        const StepIterator before = *iterator;
        iterator->has_footfall = true;
        iterator->time = marker->time + (float)lap * clip_duration(clip);
        iterator->side = side;
        if (!before.has_footfall || iterator->time <= before.time)
            continue;
        *step = (Step){before.time, iterator->time - before.time, 0.5f * (float)before.side,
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

/// The step that holds a time within the clip. It has no duration if there is none.
static Step step_at(const RigBinding *rig, const Clip *clip, float now)
{
    Step within = {.duration = clip_loops(clip) ? clip_duration(clip) : 0, .phase_length = 1};
    Step step;
    for (StepIterator iterator = steps_of(rig, clip); step_next(&iterator, &step) && step.start <= now;)
        within = step;
    return within;
}

bool sync_phase(const RigBinding *rig, const Clip *clip, float time, float *phase)
{
    const float now = clip_time(clip, time);
    const Step within = step_at(rig, clip, now);
    if (within.duration == 0)
        return false;
    *phase = fraction(within.phase + within.phase_length * (now - within.start) / within.duration);
    return true;
}

float sync_cadence(const RigBinding *rig, const Clip *clip, float time)
{
    float strides = 0;
    Step step;
    for (StepIterator iterator = steps_of(rig, clip); clip_loops(clip) && step_next(&iterator, &step);)
        strides += step.start >= 0 && step.start < clip_duration(clip) ? step.phase_length : 0;
    if (strides > 0)
        return 2 * strides / clip_duration(clip);
    const Step within = step_at(rig, clip, clip_time(clip, time));
    return within.duration == 0 ? 0 : 2 * within.phase_length / within.duration;
}

float sync_time(const RigBinding *rig, const Clip *clip, float phase, float near)
{
    const float now = clip_time(clip, near);
    bool found = false;
    float shift = clip_loops(clip) ? clip_duration(clip) * phase_gap(now / clip_duration(clip), phase) : 0;
    Step step;
    for (StepIterator iterator = steps_of(rig, clip); step_next(&iterator, &step);) {
        if (found && step.start - now >= fabsf(shift)) // Every later step is further off.
            break;
        const float alpha = fraction(phase - step.phase) / step.phase_length;
        const float candidate = step.start + alpha * step.duration - now;
        if (alpha <= 1 && (!found || fabsf(candidate) < fabsf(shift))) {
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
