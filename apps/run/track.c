#include "run/track.h"

#include "base/memory.h"

Track track_create(Arena *arena, const Scenario *scenario, const amble_pack *pack)
{
    return (Track){
        .scenario = scenario,
        .skeleton = &pack->skeleton,
        .feet = {body_foot(pack, SIDE_LEFT), body_foot(pack, SIDE_RIGHT)},
        .window = int_max((int)(scenario->hz / 30 + 0.5), 1),
        .ticks = ARENA_ARRAY(arena, TrackTick, scenario_tick_count(scenario)),
    };
}

/// Above a box, the height over its top less `sole`; inside, minus the shortest way out; else infinite.
static float box_clearance(const Box *box, Point position, double time, float sole)
{
    const Vec3 local = box_local(box, position, time);
    const Vec3 half = vec3_scale(box->size, 0.5f);
    float way_out = minimum(half.x - fabsf(local.x), half.z - fabsf(local.z));
    const bool has_room_below = box->center.y - half.y > 0.01;
    if (has_room_below || local.y < -half.y)
        way_out = minimum(way_out, local.y + half.y);
    return way_out < 0 ? INFINITY : maximum(local.y - half.y - sole, -way_out);
}

static TrackedSole measure_joint(const Scenario *scenario, const BodySnapshot *snapshot, int joint,
                                 float height)
{
    const Point position = snapshot_joint(snapshot, joint);
    TrackedSole sole = {position, (float)position.y - height, NO_BOX};
    for (int box = 0; box < scenario->box_count; box++) {
        const float clearance = box_clearance(&scenario->boxes[box], position, snapshot->time, height);
        if (clearance < sole.clearance)
            sole = (TrackedSole){position, clearance, box};
    }
    return sole;
}

static float intrusion(const Track *track, const BodySnapshot *snapshot)
{
    static const Bone BONES[] = {BONE_UPPER_LEG, BONE_LOWER_LEG, BONE_FOOT, BONE_TOES, BONE_UPPER_ARM,
                                 BONE_LOWER_ARM, BONE_HAND,      BONE_HIPS, BONE_HEAD};
    float deepest = 0;
    for (int i = 0; i < 2 * COUNT_OF(BONES); i++) {
        const int joint = track->skeleton->bones[i % 2 ? bone_mirror(BONES[i / 2]) : BONES[i / 2]];
        if (joint != NO_JOINT)
            deepest = maximum(-measure_joint(track->scenario, snapshot, joint, 0).clearance, deepest);
    }
    return deepest;
}

void track_add(Track *track, const BodySnapshot *snapshot, bool grounded, bool teleported)
{
    const int before = track->count > 0 && !teleported ? track->ticks[track->count - 1].grounded_ticks : 0;
    TrackTick *tick = &track->ticks[track->count++];
    *tick = (TrackTick){.time = snapshot->time,
                        .position = snapshot->position,
                        .grounded_ticks = grounded ? before + 1 : 0,
                        .teleported = teleported,
                        .intrusion = intrusion(track, snapshot)};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        for (int point = 0; point < FOOT_POINTS; point++)
            tick->soles[side][point] = measure_joint(
                track->scenario, snapshot, track->feet[side].joints[point], track->feet[side].heights[point]);
}

static bool bears_weight(const Track *track, int tick, Side side, int point)
{
    for (int step = -2; step <= 1; step++)
        if (!(track->ticks[tick + step * track->window].soles[side][point].clearance < TOUCHING_CLEARANCE))
            return false;
    return true;
}

static float speed_over_surface(const Track *track, int tick, Side side, int point)
{
    const TrackTick *before = &track->ticks[tick - track->window];
    const TrackTick *now = &track->ticks[tick];
    const TrackedSole *sole = &now->soles[side][point];
    const Point start = before->soles[side][point].position;
    Vec3 step = point_sub(sole->position, start);
    if (sole->box != NO_BOX) {
        const Box *box = &track->scenario->boxes[sole->box];
        step = vec3_sub(box_local(box, sole->position, now->time), box_local(box, start, before->time));
    }
    return vec3_length(vec3_flat(step)) / (float)(now->time - before->time);
}

float track_slip(const Track *track, int tick, Side side)
{
    const int last = tick + track->window;
    if (last >= track->count || track->ticks[last].grounded_ticks <= 3 * track->window)
        return -1;
    float stillest = INFINITY;
    for (int point = 0; point < FOOT_POINTS; point++)
        if (bears_weight(track, tick, side, point))
            stillest = minimum(speed_over_surface(track, tick, side, point), stillest);
    return isfinite(stillest) ? stillest : -1;
}
