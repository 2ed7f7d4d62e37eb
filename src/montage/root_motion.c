#include "montage/root_motion.h"

// Vertical speeds of a clip's root, in m/s for a typical adult.
static const float FLYING_SPEED = 0.25f; ///< Any faster, it is leaping or climbing.
static const float STILL_SPEED = 0.05f;  ///< That leap lasts for as long as it is faster than this.

static const float OFF_THE_FLOOR = 0.002f; ///< Metres.

Window root_flight(const amble_pack *pack, const Clip *clip, float size)
{
    const Root *roots = pack->roots + clip->first_root;
    Window flight = {0};
    int still = 0; // The last frame in which the root was at rest.
    bool flies = false;
    for (int frame = 1; frame < (int)clip->frame_count; frame++) {
        const float speed = fabsf(roots[frame].position.y - roots[frame - 1].position.y) * clip->rate / size;
        still = speed < STILL_SPEED ? frame : still;
        flies = speed > (flies ? STILL_SPEED : FLYING_SPEED);
        if (flies)
            flight =
                (Window){flight.to > 0 ? flight.from : (float)still / clip->rate, (float)frame / clip->rate};
    }
    return flight;
}

/// Between two leaps the root is back on its floor, and the capsule walks.
static bool is_airborne(const RootMotionPlan *plan, const amble_pack *pack, const Clip *clip, Window played)
{
    bool warps = false;
    for (int i = 0; i < MAX_WARP_TARGETS; i++)
        warps |= plan->warp_targets[i].is_vertical && windows_overlap(plan->warp_targets[i].window, played);
    if (warps || !windows_overlap(plan->flight, played))
        return warps;
    const float floor = clip_root(pack, clip, plan->flight.from).position.y;
    return fabsf(clip_root(pack, clip, played.from).position.y - floor) > OFF_THE_FLOOR ||
           fabsf(clip_root(pack, clip, played.to).position.y - floor) > OFF_THE_FLOOR;
}

/// Adds the root's step over some of the clip to the capsule's, which is in the world.
static Root add_step(Root step, const RootMotionPlan *plan, const amble_pack *pack, const Clip *clip,
                     Window played, const Mover *mover)
{
    const Point position = point_add(mover->position, step.position);
    const float yaw = mover->yaw + step.yaw;
    const Root own = clip_root_step(pack, clip, played.from, played.to);
    step = (Root){vec3_add(step.position, vec3_turn(own.position, yaw)), step.yaw + own.yaw};
    for (int i = 0; i < MAX_WARP_TARGETS; i++) {
        const Root correction = warp_correction(&plan->warp_targets[i], pack, clip, played, position, yaw);
        step = (Root){vec3_add(step.position, correction.position), step.yaw + correction.yaw};
    }
    return step;
}

RootMotion montages_root_motion(const Montages *montages, const amble_pack *pack, const Mover *mover,
                                float dt)
{
    const Slot *slot = &montages->slots[AMBLE_SLOT_FULL_BODY];
    const Clip *clip = &pack->clips[slot->playhead.clip];
    const float interval = maximum(dt, SHORTEST_ROOT_STEP);
    Playhead playhead = slot->playhead;
    float seconds = slot->tracks[0].rate * interval;
    Root step = {0};
    Vec3 own = VEC3_ZERO;
    bool flies = false;
    bool is_warped = false;
    StepEnd end = STEP_JUMPED;
    for (int jumps = 0; jumps < MAX_JUMPS && end == STEP_JUMPED; jumps++) {
        Window played;
        end = playhead_step(&playhead, pack, &seconds, &played);
        own =
            vec3_add(own, vec3_turn(clip_root_step(pack, clip, played.from, played.to).position, mover->yaw));
        for (int i = 0; i < MAX_WARP_TARGETS; i++)
            is_warped |= windows_overlap(montages->root_motion.warp_targets[i].window, played);
        step = add_step(step, &montages->root_motion, pack, clip, played, mover);
        flies |= is_airborne(&montages->root_motion, pack, clip, played);
    }
    if (end == STEP_FINISHED &&
        playhead.ending != AMBLE_ENDING_HOLD) { // It ends on the move, and keeps its speed.
        const Root last = clip_root_step(pack, clip, playhead.time - 1 / clip->rate, playhead.time);
        step.position = vec3_add_scaled(step.position, vec3_turn(last.position, mover->yaw + step.yaw),
                                        seconds * clip->rate);
    }
    return (RootMotion){vec3_scale(flies ? step.position : vec3_flat(step.position), 1 / interval),
                        vec3_scale(own, 1 / interval), step.yaw / interval, flies, is_warped};
}

void montages_drop_warp_speed(Montages *montages, Mover *mover)
{
    if (!montages->was_warped)
        return;
    const float rise = minimum(mover->velocity.y, maximum(montages->clip_velocity.y, 0));
    mover->velocity = vec3_limit(vec3_flat(mover->velocity), vec3_length(vec3_flat(montages->clip_velocity)));
    mover->velocity.y = rise;
    montages->was_warped = false;
}
