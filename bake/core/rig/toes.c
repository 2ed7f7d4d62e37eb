#include "core/rig/toes.h"

#include "core/rig/skin.h"

#include <string.h>

/// The ball's position, as a fraction of the way from under the ankle to the foot's tip.
static const float BALL_ALONG = 0.7f;
static const float BALL_HEIGHT = 0.025f;  ///< The ball's height, in leg lengths.
static const float SHORTEST_FOOT = 0.05f; ///< In leg lengths. A shorter foot is a peg, and has no ball.

/// How far the mesh of a foot reaches ahead of its ankle.
static float foot_reach(const EditPose *rest, const SkinPoint *points, Side side)
{
    const int ankle = edit_pose_joint(rest, bone_on(side, BONE_FOOT));
    float reach = 0;
    for (int i = 0; i < edit_pose_rig(rest)->mesh.vertex_count; i++)
        if (skeleton_descends(&edit_pose_rig(rest)->skeleton, points[i].joint, ankle))
            reach = maximum(reach, points[i].position.z - rest->models[ankle].translation.z);
    return reach;
}

static void *with_room(Arena *arena, const void *items, int count, size_t item_size)
{
    void *copy = arena_allocate(arena, (size_t)count + SIDE_COUNT, item_size);
    return items ? memcpy(copy, items, (size_t)count * item_size) : copy;
}

const Rig *rig_with_toes(Arena *arena, const Rig *rig)
{
    const Skeleton *skeleton = &rig->skeleton;
    const int count = skeleton->joint_count;
    if (skeleton_limb(skeleton, SIDE_LEFT, BONE_TOES) != NO_JOINT ||
        skeleton_limb(skeleton, SIDE_RIGHT, BONE_TOES) != NO_JOINT || count + SIDE_COUNT > MAX_JOINTS)
        return rig;
    const EditPose rest = edit_pose_make(arena, rig);
    const SkinPoint *points = skin_points(arena, &rest);
    const float reach = minimum(foot_reach(&rest, points, SIDE_LEFT), foot_reach(&rest, points, SIDE_RIGHT));
    if (reach < SHORTEST_FOOT * edit_pose_leg_length(&rest))
        return rig;

    int16_t *parents = with_room(arena, skeleton->parents, count, sizeof *parents);
    Transform *locals = with_room(arena, skeleton->rest, count, sizeof *locals);
    const char **names = with_room(arena, rig->names, count, sizeof *names);
    bool *added = with_room(arena, rig->added, count, sizeof *added);
    int16_t *bones = ARENA_COPY(arena, int16_t, skeleton->bones, BONE_COUNT);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int toes = count + (int)side;
        const int ankle = skeleton_limb(skeleton, side, BONE_FOOT);
        const Vec3 above = rest.models[ankle].translation;
        const Vec3 ball = {above.x, minimum(BALL_HEIGHT * edit_pose_leg_length(&rest), above.y),
                           above.z + BALL_ALONG * reach};
        parents[toes] = (int16_t)ankle;
        locals[toes] = (Transform){transform_point(transform_inverse(rest.models[ankle]), ball),
                                   QUAT_IDENTITY, VEC3_ONE};
        names[toes] = arena_format(arena, "%s_ball", rig->names[ankle]);
        added[toes] = true;
        bones[bone_on(side, BONE_TOES)] = (int16_t)toes;
    }
    Rig *result = ARENA_COPY(arena, Rig, rig, 1);
    result->skeleton = (Skeleton){count + SIDE_COUNT, parents, locals, .bones = bones};
    result->names = names;
    result->added = added;
    return result;
}
