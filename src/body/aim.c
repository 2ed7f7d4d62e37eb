#include "body/aim.h"

#include "pose/warp.h"

#define FIELD(name) offsetof(AimSettings, name)

const Setting aim_setting_table[] = {
    {"aim.limit", FIELD(limit), 120, 0, 170, "degrees", "How far to a side the body can look or aim."},
    {"aim.chest_share", FIELD(chest_share), 0.5f, 0, 1, "",
     "The chest's share of a look; the head does the rest."},
    {"aim.half_life", FIELD(half_life), 0, 0, 2, "s",
     "How far a look lags behind the view. A weapon never lags."},
    {"aim.on_time", FIELD(on_time), 0.3f, 0.01f, 5, "s", "How long the aim takes to come on."},
    {"aim.off_time", FIELD(off_time), 0.5f, 0.01f, 5, "s", "How long it takes to go off."},
    {"aim.dead_blending", FIELD(dead_blending), 0, 0, 1, "",
     "1 lets the old aim coast while the new fades in; 0 fades out the gap between them."},
    {0},
};

// A change faster than a body could follow is a jump, as when the view passes behind, and is blended.
static const float FASTEST_CHANGE = 900 * DEGREES; ///< In a second.
static const float SMALLEST_JUMP = 2 * DEGREES;
static const float JUMP_TIME = 0.3f;

static const float COASTING_HALF_LIFE = 0.08f;
static const float LEAST_TURN = 1e-4f;

static Vec3 wanted_aim(const AimSettings *settings, AimRequest wish, float root_yaw, const Tick *tick)
{
    const Intent *intent = tick->intent;
    float yaw = 0;
    float pitch = 0;
    if (wish.target == AIM_AT_VIEW) {
        yaw = wrap_angle(intent->view_yaw - root_yaw);
        pitch = intent->view_pitch;
    } else if (wish.target == AIM_ALONG_STICK && vec3_length(intent->move.stick) > 0) {
        yaw = wrap_angle(vec3_yaw(intent->move.stick) - root_yaw);
    }
    const float kept = wish.target == AIM_NOWHERE ? 0 : clamp(1 - wish.mask, 0, 1);
    return vec3_scale(vec3(clamp(yaw, -settings->limit, settings->limit), pitch, clamp(wish.firmness, 0, 1)),
                      kept);
}

static void start_blend(Aim *aim, const AimSettings *settings, Vec3 wanted, float time)
{
    aim->ghost = settings->dead_blending > 0 ? (Spring3){aim->blended, aim->velocity}
                                             : (Spring3){.value = vec3_sub(aim->blended, wanted)};
    aim->blend_left = time;
    aim->blend_time = time;
}

static Vec3 blend(Aim *aim, const AimSettings *settings, float dt)
{
    aim->blend_left = maximum(aim->blend_left - dt, 0);
    if (aim->blend_left == 0)
        return aim->wanted;
    const float old_share = smoothstep(aim->blend_left / aim->blend_time);
    if (settings->dead_blending == 0)
        return vec3_add_scaled(aim->wanted, aim->ghost.value, old_share);
    const float kept = decay(COASTING_HALF_LIFE, dt);
    const float coasted = (1 - kept) * COASTING_HALF_LIFE / logarithm(2);
    aim->ghost.value = vec3_add_scaled(aim->ghost.value, aim->ghost.velocity, coasted);
    aim->ghost.velocity = vec3_scale(aim->ghost.velocity, kept);
    return vec3_lerp(aim->wanted, aim->ghost.value, old_share);
}

void aim_update(Aim *aim, const AimSettings *settings, AimRequest wish, float root_yaw, const Tick *tick)
{
    const Vec3 wanted = wanted_aim(settings, wish, root_yaw, tick);
    if (wish.target != (AimTarget)aim->target)
        start_blend(aim, settings, wanted,
                    wish.target == AIM_NOWHERE ? settings->off_time : settings->on_time);
    else if (vec3_distance(wanted, aim->wanted) > maximum(FASTEST_CHANGE * tick->dt, SMALLEST_JUMP))
        start_blend(aim, settings, wanted, maximum(JUMP_TIME, aim->blend_left));
    aim->target = wish.target;
    aim->wanted = wanted;

    const Vec3 blended = blend(aim, settings, tick->dt);
    if (tick->dt > 0)
        aim->velocity = vec3_limit(vec3_scale(vec3_sub(blended, aim->blended), 1 / maximum(tick->dt, 1e-6f)),
                                   FASTEST_CHANGE);
    aim->blended = blended;
    spring3_update(&aim->shown, blended,
                   spring_step(settings->half_life * clamp(1 - blended.z, 0, 1), tick->dt));
}

static Quat turn_toward(float yaw, float pitch)
{
    return quat_mul(quat_from_yaw(yaw), quat_from_axis_angle(VEC3_LEFT, -pitch));
}

Vec3 aim_apply(const Aim *aim, const AimSettings *settings, Vec3 tilt, float arms, const Skeleton *skeleton,
               Pose *pose)
{
    const float yaw = aim->shown.value.x;
    const float pitch = aim->shown.value.y;
    const float firmness = clamp(aim->shown.value.z, 0, 1);
    if (fabsf(yaw) + fabsf(pitch) + firmness * vec3_length(tilt) < LEAST_TURN)
        return VEC3_FORWARD;
    const float share = lerp(settings->chest_share, 1, firmness);
    const Quat chest = turn_toward(share * yaw, lerp(share, settings->chest_share, arms) * pitch);
    const Quat head = turn_toward(yaw, pitch);
    warp_spine(pose, skeleton,
               quat_to_vector(quat_mul(chest, quat_from_vector(vec3_scale(tilt, -firmness)))));
    warp_neck(pose, skeleton, quat_to_vector(quat_mul(head, quat_inverse(chest))));
    return quat_rotate(head, VEC3_FORWARD);
}
