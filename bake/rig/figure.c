#include "rig/figure.h"

#include <string.h>

static const float ADULT_LEG = 0.85f;

/// How much a limb's usual hinge counts beside a bend in its rest pose: as much as a bend of 10 degrees.
static const float USUAL_HINGE_WEIGHT = 0.03f;

/// The share of a leg's length by which a straight knee is taken to be in front, so that it bends that way.
static const float KNEE_LEAD = 0.03f;
static const float LEAD_PER_CHANGE =
    50; ///< The lead fades out, so that a leg that keeps its length keeps its shape.

Figure figure_make(Arena *arena, const Rig *rig)
{
    const int count = rig->skeleton.joint_count;
    Figure figure = {rig, ARENA_ARRAY(arena, Transform, count), ARENA_ARRAY(arena, Transform, count)};
    figure_load(&figure, rig->skeleton.rest);
    return figure;
}

void figure_load(Figure *figure, const Transform *locals)
{
    memcpy(figure->locals, locals, sizeof *locals * (size_t)figure->rig->skeleton.joint_count);
    skeleton_models(&figure->rig->skeleton, figure->locals, figure->models);
}

void figure_store(const Figure *figure, Transform *locals)
{
    memcpy(locals, figure->locals, sizeof *locals * (size_t)figure->rig->skeleton.joint_count);
}

float figure_facing(const Figure *figure)
{
    return vec3_yaw(vec3_cross(figure_span(figure, bone_mirror(BONE_UPPER_LEG), BONE_UPPER_LEG), VEC3_UP));
}

float figure_foot_yaw(const Figure *figure, Side side)
{
    return vec3_yaw(figure_span(figure, bone_on(side, BONE_FOOT), figure_ball(figure, side)));
}

float figure_limb_length(const Figure *figure, Side side, Limb limb)
{
    const Bone upper = limb_bone(side, limb);
    return vec3_length(figure_span(figure, upper, upper + 1)) +
           vec3_length(figure_span(figure, upper + 1, upper + 2));
}

float figure_leg_length(const Figure *figure)
{
    return (figure_limb_length(figure, SIDE_LEFT, LIMB_LEG) +
            figure_limb_length(figure, SIDE_RIGHT, LIMB_LEG)) /
           2;
}

float figure_size(const Figure *figure)
{
    return figure_leg_length(figure) / ADULT_LEG;
}

Vec3 figure_rest_hinge(const Figure *figure, Side side, Limb limb)
{
    if (vec3_length(figure->rig->hinges[side][limb]) > 0)
        return figure->rig->hinges[side][limb];
    const Bone bone = limb_bone(side, limb);
    const Vec3 upper = vec3_direction(figure_span(figure, bone, bone + 1), VEC3_UP);
    const Vec3 lower = vec3_direction(figure_span(figure, bone + 1, bone + 2), VEC3_UP);
    const Vec3 usual = vec3_cross(upper, vec3(0, 0, limb == LIMB_ARM ? 1 : -1));
    const Vec3 bend = vec3_cross(upper, lower);
    // A limb that is modelled bowed or overstretched still bends the usual way.
    const float weight = maximum(vec3_dot(bend, usual), 0);
    const Vec3 hinge = vec3_add_scaled(vec3_scale(usual, USUAL_HINGE_WEIGHT), bend, weight);
    return quat_unrotate(figure_rotation(figure, bone), vec3_direction(hinge, VEC3_LEFT));
}

void figure_set_next(Figure *figure, int joint, Quat rotation, const Vec3 *place)
{
    const int parent = figure->rig->skeleton.parents[joint];
    const Transform above = parent == NO_JOINT ? TRANSFORM_IDENTITY : figure->models[parent];
    Transform *local = &figure->locals[joint];
    local->rotation = quat_normalize(quat_mul(quat_inverse(above.rotation), rotation));
    if (place)
        local->translation = vec3_mul(transform_inverse(above).scale,
                                      quat_unrotate(above.rotation, vec3_sub(*place, above.translation)));
    figure->models[joint] = transform_mul(above, *local);
}

static void update_below(Figure *figure, int changed)
{
    const Skeleton *skeleton = &figure->rig->skeleton;
    bool moved[MAX_JOINTS];
    moved[changed] = true;
    for (int joint = changed + 1; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        moved[joint] = parent >= changed && moved[parent];
        if (moved[joint])
            figure->models[joint] = transform_mul(figure->models[parent], figure->locals[joint]);
    }
}

void figure_set_rotation(Figure *figure, int joint, Quat rotation)
{
    figure_set_next(figure, joint, rotation, NULL);
    update_below(figure, joint);
}

void figure_set_place(Figure *figure, int joint, Vec3 place)
{
    figure_set_next(figure, joint, figure->models[joint].rotation, &place);
    update_below(figure, joint);
}

void figure_turn(Figure *figure, int joint, Quat turn)
{
    figure_set_rotation(figure, joint, quat_mul(turn, figure->models[joint].rotation));
}

void figure_aim(Figure *figure, Bone bone, Bone below, Vec3 direction)
{
    figure_turn(figure, figure_joint(figure, bone),
                quat_between(figure_span(figure, bone, below), direction));
}

void figure_shape_limb(Figure *figure, Side side, Limb limb, Vec3 hinge, LimbShape shape)
{
    const Bone bone = limb_bone(side, limb);
    const Vec3 along = vec3_direction(shape.upper, VEC3_UP);
    figure_aim(figure, bone, bone + 1, along);
    const Vec3 from = vec3_reject(quat_rotate(figure_rotation(figure, bone), hinge), along);
    const float roll =
        arc_tangent(vec3_dot(vec3_cross(from, shape.hinge), along), vec3_dot(from, shape.hinge));
    figure_turn(figure, figure_joint(figure, bone), quat_from_axis_angle(along, roll));
    figure_aim(figure, bone + 1, bone + 2, shape.lower);
}

void figure_carry(Figure *figure, Transform move)
{
    const Skeleton *skeleton = &figure->rig->skeleton;
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            figure->locals[joint] = transform_mul(move, figure->locals[joint]);
    skeleton_models(skeleton, figure->locals, figure->models);
}

void figure_reach(Figure *figure, Side side, Vec3 hinge, Vec3 ankle)
{
    const Bone hip = limb_bone(side, LIMB_LEG);
    const Bone knee = hip + 1;
    const Bone foot = hip + 2;
    const Quat foot_rotation = figure_rotation(figure, foot);
    const Vec3 wanted = vec3_sub(ankle, figure_place(figure, hip));
    const Vec3 along = vec3_direction(wanted, VEC3_UP);
    const Quat swing = quat_between(figure_span(figure, hip, foot), along);
    const Vec3 thigh = quat_rotate(swing, figure_span(figure, hip, knee));
    const float upper = vec3_length(thigh);
    const float lower = vec3_length(figure_span(figure, knee, foot));
    const float reach = clamp(vec3_length(wanted), fabsf(upper - lower) + 1e-3f * upper, upper + lower);

    const Vec3 front = vec3_cross(along, quat_rotate(quat_mul(swing, figure_rotation(figure, hip)), hinge));
    const Vec3 bent = vec3_reject(thigh, along);
    const float change = fabsf(reach - vec3_length(figure_span(figure, hip, foot)));
    const float lead =
        clamp(KNEE_LEAD * (upper + lower) - vec3_dot(bent, front), 0, LEAD_PER_CHANGE * change);
    const Vec3 outward = vec3_direction(vec3_add_scaled(bent, front, lead), front);
    const float down = (square(reach) + square(upper) - square(lower)) / (2 * reach);
    const Vec3 new_thigh =
        vec3_add_scaled(vec3_scale(along, down), outward, sqrtf(maximum(square(upper) - square(down), 0)));

    figure_turn(figure, figure_joint(figure, hip), quat_mul(quat_between(thigh, new_thigh), swing));
    figure_turn(figure, figure_joint(figure, knee),
                quat_between(figure_span(figure, knee, foot), vec3_sub(vec3_scale(along, reach), new_thigh)));
    figure_set_rotation(figure, figure_joint(figure, foot), foot_rotation);
}
