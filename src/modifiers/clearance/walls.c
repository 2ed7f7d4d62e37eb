// Steps the whole body back from walls in a roll or a montage, which is longer than the capsule is wide. It
// comes before foot IK, so that a foot is not planted in a wall.
#include "modifiers/modifier.h"

#include "base/memory.h"

typedef struct WallPush {
    Vec3 push;
} WallPush;

static const float ROOM = 0.11f; ///< That the joints keep from a wall, in a typical adult's metres.

// In m/s, from a wall and back toward it.
static const float FASTEST_PUSH = 3;
static const float FASTEST_RETURN = 1;

/// The push that takes a joint out of whatever lies between it and the capsule's axis.
static Vec3 push_from_wall(const Tick *tick, Vec3 joint)
{
    const float room = ROOM * tick->rig->metrics.size;
    const Vec3 out = vec3_flat(joint);
    const Vec3 ray = vec3_add_scaled(out, vec3_direction(out, VEC3_ZERO), 2 * room);
    const Vec3 axis = {0, maximum(joint.y, tick->mover_settings->step_height), 0};
    Hit hit;
    if (vec3_length(out) + room < tick->mover_settings->radius ||
        !collision_ray(tick->collision, point_add(tick->mover->position, axis), ray, &hit))
        return VEC3_ZERO;
    const float depth = vec3_dot(vec3_sub(vec3_limit(ray, hit.distance), out), hit.normal) + room;
    return vec3_scale(vec3_flat(hit.normal), maximum(depth, 0));
}

static void push_body(const ModuleData *module, const Tick *tick)
{
    const Bone bones[] = {BONE_FOOT, bone_mirror(BONE_FOOT), BONE_LOWER_LEG, bone_mirror(BONE_LOWER_LEG),
                          BONE_HEAD};
    WallPush *walls = module->cosmetic;
    const PostProcess *post = &tick->locomotion->post;
    const bool sprawls = (post->in_action && !post->has_fallen) || full_body_montage_weight(tick) > 0;
    Vec3 wanted = VEC3_ZERO;
    for (int i = 0; sprawls && !post->on_obstacle && i < COUNT_OF(bones); i++)
        wanted = push_union(wanted, push_from_wall(tick, model_pose_bone(&tick->edit->pose, bones[i])));
    const bool returns = vec3_dot(vec3_sub(wanted, walls->push), walls->push) < 0;
    if (vec3_length(push_follow(&walls->push, wanted, (returns ? FASTEST_RETURN : FASTEST_PUSH) * tick->dt)) >
        0)
        ik_move_body(&tick->edit->goals, walls->push);
}

static void reset(const ModuleData *module)
{
    *(WallPush *)module->cosmetic = (WallPush){0};
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    WallPush *walls = module->cosmetic;
    walls->push = vec3_turn(walls->push, teleport->yaw_delta);
}

const Module WALLS_MODIFIER = {
    .name = "walls",
    .cosmetic_size = sizeof(WallPush),
    .hooks = {[PHASE_LIMB_GOALS] = push_body},
    .teleport = teleport,
    .reset = reset,
};
