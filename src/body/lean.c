#include "body/lean.h"

#include "pose/warp.h"

#define FIELD(name) offsetof(LeanSettings, name)

const Setting lean_setting_table[] = {
    {"lean.angle", FIELD(angle), 10, 0, 45, "degrees",
     "The furthest that the body leans; 0 turns leaning off."},
    {"lean.half_life", FIELD(half_life), 0.14f, 0.01f, 2, "s", "How fast it leans and straightens."},
    {0},
};

static const float HEAD_LEVELLING = 0.5f;
static const float LEAST_TILT = 1e-4f;

Vec3 relative_acceleration(const Tick *tick)
{
    if (tick->dt == 0)
        return VEC3_ZERO;
    const Mover *mover = tick->mover;
    const bool speeding_up = vec3_dot(mover->stick, mover->velocity) > 0;
    const float limit = speeding_up ? tick->mover_settings->acceleration : tick->mover_settings->braking;
    const Vec3 share =
        vec3_scale(vec3_flat(tick->travel->speed_change), 1 / (limit * maximum(tick->dt, 1e-6f)));
    return vec3_turn(vec3_limit(share, 1), -mover->yaw);
}

void lean_update(Lean *lean, const LeanSettings *settings, Vec3 wanted, float dt)
{
    spring3_update(lean, vec3_limit(vec3_flat(wanted), 1), spring_step(settings->half_life, dt));
}

Vec3 lean_apply(const Lean *lean, const LeanSettings *settings, const Skeleton *skeleton, Pose *pose)
{
    const Vec3 tilt = vec3_scale(vec3_cross(VEC3_UP, lean->value), settings->angle);
    if (vec3_length(tilt) < LEAST_TILT)
        return VEC3_ZERO;
    warp_transform(pose, skeleton, (Transform){VEC3_ZERO, quat_from_vector(tilt), VEC3_ONE});
    warp_neck(pose, skeleton, vec3_scale(tilt, -HEAD_LEVELLING));
    return tilt;
}
