// Moves the whole body back from walls. A rolling body is longer than its capsule is wide, and one that jumps
// or lands sticks out its knees.
#include "modifiers/modifier.h"

#include "base/memory.h"

typedef struct WallPush {
    Vec3 push;
    float landing_left; ///< Seconds for which the body may still be bent from a landing.
} WallPush;

static const float LANDING_TIME = 0.6f;

// In m/s, from a wall and back toward it.
static const float FASTEST_PUSH = 3;
static const float FASTEST_RETURN = 1;

static void update(const ModuleData *module, const Tick *tick)
{
    WallPush *walls = module->cosmetic;
    walls->landing_left = tick_is_grounded(tick) ? maximum(walls->landing_left - tick->dt, 0) : LANDING_TIME;
}

/// The push that takes some bones, on both sides, out of whatever lies between them and the capsule's axis.
static Vec3 push_from_walls(const Tick *tick, const Bone *bones, int count, float radius)
{
    const float room = radius * tick->rig->metrics.size;
    Vec3 push = VEC3_ZERO;
    for (int i = 0; i < SIDE_COUNT * count && tick->collision && !tick->skip_cosmetic_queries; i++) {
        const Bone bone = bones[i / SIDE_COUNT];
        const Vec3 position = model_pose_bone(&tick->edit->pose, i % SIDE_COUNT ? bone_mirror(bone) : bone);
        const Vec3 out = vec3_flat(position);
        const Vec3 ray = vec3_add_scaled(out, vec3_direction(out, VEC3_ZERO), 2 * room);
        const Vec3 axis = {0, maximum(position.y, tick->mover_settings->step_height), 0};
        Hit hit;
        if (vec3_length(out) + room < tick->mover_settings->radius ||
            !collision_ray(tick->collision, point_add(tick->mover->position, axis), ray, &hit))
            continue;
        const float depth = vec3_dot(vec3_sub(vec3_limit(ray, hit.distance), out), hit.normal) + room;
        push = push_union(push, vec3_scale(vec3_flat(hit.normal), maximum(depth, 0)));
    }
    return push;
}

static void push_body(const ModuleData *module, const Tick *tick)
{
    static const Bone WHOLE_BODY_BONES[] = {BONE_HEAD, BONE_HIPS, BONE_HAND, BONE_FOOT, BONE_LOWER_LEG};
    static const Bone JUMPING_BONES[] = {BONE_LOWER_LEG, BONE_HEAD};
    WallPush *walls = module->cosmetic;
    Vec3 wanted = VEC3_ZERO;
    const WallAvoidance mode = tick->locomotion->post.walls;
    if (mode == AVOID_WALLS_WHOLE_BODY)
        wanted = push_from_walls(tick, WHOLE_BODY_BONES, COUNT_OF(WHOLE_BODY_BONES), HEAD_RADIUS);
    else if (mode == AVOID_WALLS_IN_JUMPS && walls->landing_left > 0)
        wanted = push_from_walls(tick, JUMPING_BONES, COUNT_OF(JUMPING_BONES), KNEE_RADIUS);
    const bool returns = vec3_dot(vec3_sub(wanted, walls->push), walls->push) < 0;
    if (vec3_length(push_follow(&walls->push, wanted, (returns ? FASTEST_RETURN : FASTEST_PUSH) * tick->dt)) >
        0)
        ik_move_body(&tick->edit->goals, walls->push);
}

static void reset(const ModuleData *module)
{
    ((WallPush *)module->cosmetic)->push = VEC3_ZERO;
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    (void)teleport;
    *(WallPush *)module->cosmetic = (WallPush){0};
}

const Module WALLS_MODIFIER = {
    .name = "walls",
    .cosmetic_size = sizeof(WallPush),
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_LIMB_GOALS] = push_body},
    .teleport = teleport,
    .reset = reset,
};
