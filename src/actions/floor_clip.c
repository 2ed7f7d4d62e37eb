#include "actions/floor_clip.h"

bool floor_clip_is_off_feet(const ActionState *action, const amble_pack *pack)
{
    return action->clip != NO_CLIP &&
           clip_curve(pack, &pack->clips[action->clip], CURVE_CONTACT_LEFT, action->time) < 0.5f &&
           clip_curve(pack, &pack->clips[action->clip], CURVE_CONTACT_RIGHT, action->time) < 0.5f;
}

Vec3 floor_clip_velocity(const ActionState *action, const amble_pack *pack, float dt)
{
    if (action->clip == NO_CLIP)
        return VEC3_ZERO;
    const float seconds = maximum(dt, SHORTEST_ROOT_STEP);
    const Root step =
        clip_root_step(pack, &pack->clips[action->clip], action->time, action->time + action->rate * seconds);
    return vec3_scale(vec3_flat(step.position), 1 / seconds);
}
