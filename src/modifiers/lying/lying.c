// Lays a pose that is down, in a get-up, a slide or a montage, along the ground. Foot IK fades out meanwhile.
#include "modifiers/modifier.h"

typedef struct GroundPlane {
    float weight; ///< From 0, on its feet, to 1.
    float height; ///< Metres over the capsule's bottom.
    Vec3 normal;
} GroundPlane;

/// Hip heights, as fractions of the standing one, between which a body goes down.
typedef struct HipRange {
    float standing;
    float lying;
} HipRange;

static const HipRange IN_A_FALL = {0.8f, 0.5f};
static const HipRange IN_A_MONTAGE = {0.45f, 0.3f}; ///< A lunge or a crouch keeps its foot IK.

static const float FASTEST_WEIGHT_CHANGE = 4; ///< Per second.

// The ground is probed this far along and across the body, as fractions of the hips' height.
static const float PROBE_LENGTH = 0.6f;
static const float PROBE_WIDTH = 0.25f;
static const float PLANE_HALF_LIFE = 0.15f; ///< Seconds, for smoothing the plane.

/// The ground's height at a position in character space. At a drop or a wall, the ground underfoot goes on.
static float ground_height(const Tick *tick, Vec3 position)
{
    const Mover *mover = tick->mover;
    const float range = vec3_length(position) + tick->mover_settings->radius;
    const Point above = point_add(mover->position, vec3(0, range, 0));
    Hit hit;
    if (!collision_ray(tick->collision, above, position, &hit) &&
        collision_ray(tick->collision, point_add(above, position), vec3(0, -2 * range, 0), &hit) &&
        fabsf(range - hit.distance) < range - tick->mover_settings->radius / 2)
        return range - hit.distance;
    return -vec3_dot(position, mover->ground.normal) / maximum(mover->ground.normal.y, 0.5f);
}

static GroundPlane probe_ground(const Tick *tick)
{
    const float height = maximum(tick->rig->metrics.hips_height, 0.01f);
    const Vec3 reaches[2] = {{0, 0, PROBE_LENGTH * height}, {PROBE_WIDTH * height, 0, 0}};
    GroundPlane ground = {.normal = VEC3_UP};
    for (int i = 0; i < 2; i++) {
        const Vec3 reach = vec3_turn(reaches[i], tick->mover->yaw);
        const float ahead = ground_height(tick, reach);
        const float behind = ground_height(tick, vec3_scale(reach, -1));
        ground.normal = vec3_add_scaled(ground.normal, reach, (behind - ahead) / 2 / vec3_dot(reach, reach));
        ground.height += (ahead + behind) / 4;
    }
    return ground;
}

static float wanted_weight(const Tick *tick)
{
    const bool is_down = tick->locomotion->post.is_down;
    if (!tick_is_grounded(tick) || (!is_down && full_body_montage_weight(tick) == 0))
        return 0;
    const HipRange range = is_down ? IN_A_FALL : IN_A_MONTAGE;
    const float hips = model_pose_bone(&tick->edit->pose, BONE_HIPS).y / tick->rig->metrics.hips_height;
    return smoothstep(ramp(hips, range.standing, range.lying));
}

static void align_to_ground(const ModuleData *module, const Tick *tick)
{
    GroundPlane *ground = module->cosmetic;
    PoseEdit *edit = tick->edit;
    const bool starts_afresh = edit->is_cut || ground->normal.y == 0;
    const bool is_new = starts_afresh || ground->weight == 0;
    ground->weight = move_toward(ground->weight, wanted_weight(tick),
                                 starts_afresh ? 1 : FASTEST_WEIGHT_CHANGE * tick->dt);
    if (ground->weight == 0) {
        ground->normal = VEC3_UP;
        return;
    }
    const GroundPlane probed = probe_ground(tick);
    const float kept = is_new ? 0 : decay(PLANE_HALF_LIFE, tick->dt);
    ground->height = lerp(probed.height, ground->height, kept);
    ground->normal = vec3_lerp(probed.normal, ground->normal, kept);
    const Quat tilt = quat_between(VEC3_UP, vec3_turn(ground->normal, -edit->root.yaw));
    model_pose_transform(&edit->pose, (Transform){{0, ground->weight * ground->height, 0},
                                                  quat_nlerp(QUAT_IDENTITY, tilt, ground->weight),
                                                  VEC3_ONE});
    edit->lying = ground->weight;
    edit->limb_weight *= 1 - ground->weight;
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    GroundPlane *ground = module->cosmetic;
    ground->normal = vec3_turn(ground->normal, teleport->yaw_delta);
}

static void reset(const ModuleData *module)
{
    *(GroundPlane *)module->cosmetic = (GroundPlane){0};
}

const Module LYING_MODIFIER = {
    .name = "lying",
    .cosmetic_size = sizeof(GroundPlane),
    .hooks = {[PHASE_BASE_POSE] = align_to_ground},
    .teleport = teleport,
    .reset = reset,
};
