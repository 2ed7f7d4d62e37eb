#include "core/rig/modelled.h"

#include "core/rig/skin.h"

/// The height of an adult's lowest foot joint: what is usual, and what can be believed of a file.
typedef struct SoleHeight {
    float usual;
    float lowest;
    float highest;
} SoleHeight;

static const SoleHeight BALL_HEIGHT = {0.025f, 0.003f, 0.05f};
static const SoleHeight ANKLE_HEIGHT = {0.08f, 0.04f, 0.14f};

float doll_tallness(const Doll *doll)
{
    return (doll_place(doll, BONE_HEAD).y - doll_middle(doll, BONE_FOOT).y) / doll_leg_length(doll);
}

float doll_full_tallness(const Doll *doll)
{
    const Skeleton *skeleton = &doll->rig->skeleton;
    float back = 0;
    int joint = skeleton->bones[BONE_HEAD];
    for (; !skeleton_descends(skeleton, skeleton->bones[BONE_UPPER_LEG], skeleton->parents[joint]);
         joint = skeleton->parents[joint])
        back += vec3_length(doll_offset(doll, joint));
    back += vec3_distance(doll->models[joint].translation, doll_middle(doll, BONE_UPPER_LEG));
    return 1 + back / doll_leg_length(doll);
}

float doll_sole_height(const Doll *doll, float measured)
{
    const float size = doll_size(doll);
    const SoleHeight sole = doll_ball(doll, SIDE_LEFT) == BONE_TOES ? BALL_HEIGHT : ANKLE_HEIGHT;
    return measured > sole.lowest * size && measured < sole.highest * size ? measured : sole.usual * size;
}

float doll_unevenness(const Doll *doll)
{
    const float facing = doll_facing(doll);
    const Vec3 middle = doll_middle(doll, BONE_UPPER_LEG);
    float total = 0;
    for (Bone bone = BONE_HEAD; bone <= BONE_HAND; bone++) {
        if (!bone_is_required(bone))
            continue;
        const Vec3 place = vec3_turn(vec3_sub(doll_place(doll, bone), middle), -facing);
        const Vec3 twin = vec3_turn(vec3_sub(doll_place(doll, bone_mirror(bone)), middle), -facing);
        total += vec3_distance(place, vec3(-twin.x, twin.y, twin.z));
    }
    return total / doll_leg_length(doll) + 3 * (doll_full_tallness(doll) - doll_tallness(doll));
}

/// The joint's first entry in the skin, if vertices bend about it. A rigid attachment's says nothing.
static const SkinJoint *bound_joint(const Rig *rig, int joint)
{
    bool leads_to_bone = false;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        leads_to_bone |= skeleton_descends(&rig->skeleton, rig->skeleton.bones[bone], joint);
    for (int i = 0; leads_to_bone && i < rig->mesh.skin_count; i++)
        if ((int)rig->mesh.skin[i].joint == joint)
            return &rig->mesh.skin[i];
    return NULL;
}

void doll_prefer_bind_pose(Arena *arena, Doll *doll)
{
    const Skeleton *skeleton = &doll->rig->skeleton;
    const int hips = skeleton->bones[BONE_HIPS];
    Doll bound = doll_make(arena, doll->rig);
    for (int joint = hips; joint < skeleton->joint_count; joint++) {
        const SkinJoint *skin =
            skeleton_descends(skeleton, joint, hips) ? bound_joint(doll->rig, joint) : NULL;
        if (skin) {
            const Matrix bind = matrix_inverse(&skin->inverse_bind);
            doll_set_rotation(&bound, joint, matrix_to_transform(&bind).rotation);
        }
    }
    const Vec3 up = vec3_sub(doll_place(&bound, BONE_HEAD), doll_middle(&bound, BONE_FOOT));
    // The mesh has a space of its own, in which the body lies along some axis.
    doll_turn(&bound, hips, quat_between(vec3_nearest_axis(up), VEC3_UP));
    if (doll->rig->mesh.skin_count == 0 || !(doll_unevenness(&bound) < doll_unevenness(doll) - 0.05f))
        return;
    // The body turns on its own, so that what carries it keeps the file's axes.
    doll_turn(&bound, hips, quat_from_yaw(-doll_facing(&bound)));
    const Vec3 feet = doll_middle(&bound, BONE_FOOT);
    const float lift = doll_middle(doll, BONE_FOOT).y - feet.y;
    doll_set_place(&bound, hips, vec3(0, doll_place(&bound, BONE_HIPS).y + lift, 0));
    doll_load(doll, bound.locals);
}

/// The lowest point of the mesh below the knees; infinite if it has none.
static float mesh_floor(Arena *arena, const Doll *doll)
{
    const Skeleton *skeleton = &doll->rig->skeleton;
    const SkinPoint *points = skin_points(arena, doll);
    float lowest = INFINITY;
    for (int i = 0; i < doll->rig->mesh.vertex_count; i++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (skeleton_descends(skeleton, points[i].joint, skeleton_limb(skeleton, side, BONE_LOWER_LEG)))
                lowest = minimum(lowest, points[i].place.y);
    return lowest;
}

void doll_stand_as_modelled(Arena *arena, Doll *doll)
{
    const float facing = doll_facing(doll);
    const float quarters = floorf(facing / (PI / 2) + 0.5f) * (PI / 2);
    const float yaw = fabsf(facing - quarters) < 3 * DEGREES ? quarters : facing;
    doll_carry(doll, root_transform((Root){VEC3_ZERO, -yaw}));
    float floor = mesh_floor(arena, doll);
    if (!(floor < doll_middle(doll, BONE_FOOT).y)) {
        const float left = doll_place(doll, doll_ball(doll, SIDE_LEFT)).y;
        floor = left - doll_sole_height(doll, left);
    }
    Vec3 shift = vec3_scale(vec3_flat(doll_place(doll, BONE_HIPS)), -1);
    if (vec3_length(shift) < 0.15f * doll_leg_length(doll))
        shift = VEC3_ZERO;
    shift.y = -floor;
    doll_carry(doll, root_transform((Root){shift, 0}));
}
