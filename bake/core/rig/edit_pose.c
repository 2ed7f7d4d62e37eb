#include "core/rig/edit_pose.h"

#include "pose/ik.h"
#include "rig/metrics.h"

#include <string.h>

/// How much a limb's usual hinge counts beside a bend in its rest pose: as much as a bend of 10 degrees.
static const float USUAL_HINGE_WEIGHT = 0.03f;

/// The more a leg's length must change, the more its hinge decides which way the knee goes. A leg that keeps
/// its length keeps its shape, even if it is bowed or overstretched.
static const float HINGE_TRUST = 50;

Doll doll_make(Arena *arena, const Rig *rig)
{
    const int count = rig->skeleton.joint_count;
    Doll doll = {rig, ARENA_ARRAY(arena, Transform, count), ARENA_ARRAY(arena, Transform, count)};
    doll_load(&doll, rig->skeleton.rest);
    return doll;
}

void doll_load(Doll *doll, const Transform *locals)
{
    memcpy(doll->locals, locals, sizeof *locals * (size_t)doll->rig->skeleton.joint_count);
    skeleton_models(&doll->rig->skeleton, doll->locals, doll->models);
}

void doll_store(const Doll *doll, Transform *locals)
{
    memcpy(locals, doll->locals, sizeof *locals * (size_t)doll->rig->skeleton.joint_count);
}

Bone doll_chest(const Doll *doll)
{
    Bone chest = BONE_UPPER_CHEST;
    while (doll_joint(doll, chest) == NO_JOINT)
        chest--;
    return chest;
}

float doll_facing(const Doll *doll)
{
    return vec3_yaw(vec3_cross(doll_span(doll, bone_mirror(BONE_UPPER_LEG), BONE_UPPER_LEG), VEC3_UP));
}

float doll_foot_yaw(const Doll *doll, Side side)
{
    return vec3_yaw(doll_span(doll, bone_on(side, BONE_FOOT), doll_ball(doll, side)));
}

float doll_limb_length(const Doll *doll, Side side, LimbKind limb)
{
    const Bone upper = limb_bone(side, limb);
    return vec3_length(doll_span(doll, upper, upper + 1)) +
           vec3_length(doll_span(doll, upper + 1, upper + 2));
}

float doll_leg_length(const Doll *doll)
{
    return (doll_limb_length(doll, SIDE_LEFT, LIMB_LEG) + doll_limb_length(doll, SIDE_RIGHT, LIMB_LEG)) / 2;
}

float doll_size(const Doll *doll)
{
    return rig_measure(&doll->rig->skeleton).size;
}

Vec3 doll_rest_hinge(const Doll *doll, Side side, LimbKind limb)
{
    if (vec3_length(doll->rig->hinges[side][limb]) > 0)
        return doll->rig->hinges[side][limb];
    const Bone bone = limb_bone(side, limb);
    const Vec3 upper = vec3_direction(doll_span(doll, bone, bone + 1), VEC3_UP);
    const Vec3 lower = vec3_direction(doll_span(doll, bone + 1, bone + 2), VEC3_UP);
    const Vec3 usual = vec3_cross(upper, vec3(0, 0, limb == LIMB_ARM ? 1 : -1));
    const Vec3 bend = vec3_cross(upper, lower);
    // A limb that is modelled bowed or overstretched still bends the usual way.
    const float weight = maximum(vec3_dot(bend, usual), 0);
    const Vec3 hinge = vec3_add_scaled(vec3_scale(usual, USUAL_HINGE_WEIGHT), bend, weight);
    return quat_unrotate(doll_rotation(doll, bone), vec3_direction(hinge, VEC3_LEFT));
}

void doll_set_next(Doll *doll, int joint, Quat rotation, const Vec3 *place)
{
    const Transform above = doll_above(doll, joint);
    Transform *local = &doll->locals[joint];
    local->rotation = quat_normalize(quat_mul(quat_inverse(above.rotation), rotation));
    if (place)
        local->translation = vec3_mul(transform_inverse(above).scale,
                                      quat_unrotate(above.rotation, vec3_sub(*place, above.translation)));
    doll->models[joint] = transform_mul(above, *local);
}

static void update_below(Doll *doll, int changed)
{
    const Skeleton *skeleton = &doll->rig->skeleton;
    bool moved[MAX_JOINTS];
    moved[changed] = true;
    for (int joint = changed + 1; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        moved[joint] = parent >= changed && moved[parent];
        if (moved[joint])
            doll->models[joint] = transform_mul(doll->models[parent], doll->locals[joint]);
    }
}

void doll_set_rotation(Doll *doll, int joint, Quat rotation)
{
    doll_set_next(doll, joint, rotation, NULL);
    update_below(doll, joint);
}

void doll_set_place(Doll *doll, int joint, Vec3 place)
{
    doll_set_next(doll, joint, doll->models[joint].rotation, &place);
    update_below(doll, joint);
}

void doll_turn(Doll *doll, int joint, Quat turn)
{
    doll_set_rotation(doll, joint, quat_mul(turn, doll->models[joint].rotation));
}

void doll_aim(Doll *doll, Bone bone, Bone below, Vec3 direction)
{
    doll_turn(doll, doll_joint(doll, bone), quat_between(doll_span(doll, bone, below), direction));
}

void doll_shape_limb(Doll *doll, Side side, LimbKind limb, Vec3 hinge, LimbShape shape)
{
    const Bone bone = limb_bone(side, limb);
    const Vec3 along = vec3_direction(shape.upper, VEC3_UP);
    doll_aim(doll, bone, bone + 1, along);
    const float roll = vec3_angle_about(along, quat_rotate(doll_rotation(doll, bone), hinge), shape.hinge);
    doll_turn(doll, doll_joint(doll, bone), quat_from_axis_angle(along, roll));
    doll_aim(doll, bone + 1, bone + 2, shape.lower);
}

void doll_carry(Doll *doll, Transform move)
{
    const Skeleton *skeleton = &doll->rig->skeleton;
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            doll->locals[joint] = transform_mul(move, doll->locals[joint]);
    skeleton_models(skeleton, doll->locals, doll->models);
}

void doll_reach(Doll *doll, Side side, Vec3 hinge, Vec3 ankle)
{
    const Bone hip = limb_bone(side, LIMB_LEG);
    const Limb leg = {doll_place(doll, hip), doll_place(doll, hip + 1), doll_place(doll, hip + 2)};
    const Vec3 line = vec3_direction(doll_span(doll, hip, hip + 2), VEC3_UP);
    const Vec3 front = vec3_cross(line, quat_rotate(doll_rotation(doll, hip), hinge));
    const float change = fabsf(vec3_distance(ankle, leg.root) - vec3_distance(leg.end, leg.root));
    const Vec3 bend =
        vec3_add_scaled(vec3_reject(doll_span(doll, hip, hip + 1), line), front, HINGE_TRUST * change);
    const LimbSolution solution = ik_solve(leg, (LimbGoal){.target = ankle, .bend = bend});
    const Quat shin = quat_mul(solution.lower_rotation, doll_rotation(doll, hip + 1));
    const Quat foot = doll_rotation(doll, hip + 2);
    doll_turn(doll, doll_joint(doll, hip), solution.upper_rotation);
    doll_set_rotation(doll, doll_joint(doll, hip + 1), shin);
    doll_set_rotation(doll, doll_joint(doll, hip + 2), foot);
}
