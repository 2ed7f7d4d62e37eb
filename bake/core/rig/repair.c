#include "core/rig/repair.h"

#include "core/rig/find_limbs.h"
#include "core/rig/repair_limb.h"
#include "core/rig/roles.h"
#include "core/rig/skin.h"

/// A joint is too low to be the hips if it is this fraction of the way from the thighs down to the feet.
static const float LOWEST_HIPS = 0.5f;

/// The joints of a leg that is added to a figure with none. Heights are fractions of its shoulder height.
static const struct {
    const char *name;
    float height;
} ADDED_LEG[3] = {{"thigh", 0.6f}, {"knee", 0.33f}, {"foot", 0.06f}};
static const float ADDED_LEG_SPACING = 0.6f; ///< As a fraction of the shoulders' spacing.

typedef void Repair(TreeEdit *edit, int16_t bones[BONE_COUNT]);

static void repair_limbs(TreeEdit *edit, int16_t bones[BONE_COUNT])
{
    // The side that is named left goes first even where a manifest swaps them, so that joints keep their
    // order.
    const int left_arm = bones[BONE_UPPER_ARM];
    const bool swapped = left_arm != NO_JOINT && edit->tree->joints[left_arm].name.side == SIDE_RIGHT;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++)
            repair_limb(edit, bones, swapped ? side_other(side) : side, limb);
}

static bool has_pair(const int16_t *bones, Bone left_bone)
{
    return bones[left_bone] != NO_JOINT && bones[bone_mirror(left_bone)] != NO_JOINT;
}

static Vec3 pair_middle(const JointTree *tree, const int16_t *bones, Bone left_bone)
{
    return vec3_lerp(tree->joints[bones[left_bone]].position,
                     tree->joints[bones[bone_mirror(left_bone)]].position, 0.5f);
}

static bool is_on_arm(const JointTree *tree, const int16_t *bones, int joint)
{
    return joint_tree_descends(tree, joint, bones[BONE_UPPER_ARM]) ||
           joint_tree_descends(tree, joint, bones[bone_mirror(BONE_UPPER_ARM)]);
}

/// Whether any joint below a height could be part of a leg, as it is neither the trunk's nor an arm's.
static bool has_joints_below(const JointTree *tree, const int16_t *bones, int chest, float height)
{
    for (int joint = 0; joint < tree->count; joint++)
        if (joint_is_body(&tree->joints[joint]) && tree->joints[joint].position.y < height &&
            !joint_tree_descends(tree, chest, joint) && !is_on_arm(tree, bones, joint))
            return true;
    return false;
}

/// The height of the lowest vertex that a joint carries, leaving out the arms and what they hold.
static float trunk_base(const JointTree *tree, const int16_t *bones, int trunk)
{
    Arena scratch = {0};
    bool *counts = ARENA_ARRAY(&scratch, bool, tree->scene->node_count);
    for (int joint = trunk; joint < tree->count; joint++)
        counts[tree->nodes[joint]] =
            joint_tree_descends(tree, joint, trunk) && !is_on_arm(tree, bones, joint);
    const SkinPoint *points = skin_points_under(&scratch, &tree->scene->mesh, tree->worlds);
    float lowest = INFINITY;
    for (int i = 0; i < tree->scene->mesh.vertex_count; i++)
        if (counts[points[i].joint])
            lowest = minimum(lowest, points[i].position.y);
    arena_free(&scratch);
    return lowest;
}

/// Adds legs to a figure that is all trunk, head and arms, like a pawn or a ghost. They move no mesh.
static void add_legs(TreeEdit *edit, int16_t bones[BONE_COUNT])
{
    const JointTree *tree = edit->tree;
    find_limbs(edit->arena, tree, bones);
    if (!has_pair(bones, BONE_UPPER_ARM) || bones[BONE_UPPER_LEG] != NO_JOINT ||
        bones[bone_mirror(BONE_UPPER_LEG)] != NO_JOINT)
        return;
    const int chest = joint_tree_pair_fork(tree, bones, BONE_UPPER_ARM);
    if (chest == NO_JOINT)
        return;
    int trunk = chest;
    while (tree->parents[trunk] != NO_JOINT && tree->joints[tree->parents[trunk]].moves_mesh)
        trunk = tree->parents[trunk];
    const float floor = trunk_base(tree, bones, trunk);
    const Vec3 shoulders = pair_middle(tree, bones, BONE_UPPER_ARM);
    if (!(floor < shoulders.y) ||
        has_joints_below(tree, bones, chest, lerp(floor, shoulders.y, ADDED_LEG[0].height)))
        return;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Vec3 position =
            vec3_lerp(shoulders, tree->joints[bones[limb_bone(side, LIMB_ARM)]].position, ADDED_LEG_SPACING);
        for (int i = 0, parent = tree->nodes[trunk]; i < 3; i++) {
            const char *name = arena_format(edit->arena, "%s_%s_%s", tree->names[trunk], ADDED_LEG[i].name,
                                            side == SIDE_LEFT ? "l" : "r");
            position.y = lerp(floor, shoulders.y, ADDED_LEG[i].height);
            parent = tree_edit_add(edit, limb_bone(side, LIMB_LEG) + i, name, parent, position);
        }
    }
}

/// Whether a joint is nowhere near the top of the legs, but down by the feet.
static bool is_too_low(const JointTree *tree, const int16_t *bones, int joint)
{
    const Vec3 thighs = pair_middle(tree, bones, BONE_UPPER_LEG);
    const Vec3 legs = vec3_sub(pair_middle(tree, bones, BONE_FOOT), thighs);
    const Vec3 offset = vec3_sub(tree->joints[joint].position, thighs);
    return vec3_dot(offset, legs) > LOWEST_HIPS * vec3_dot(legs, legs) &&
           vec3_length(offset) > joint_tree_distance(tree, bones[BONE_UPPER_LEG], bones[BONE_LOWER_LEG]);
}

/// Adds a hips joint where the legs and the trunk meet only at a root on the floor. Otherwise the body would
/// turn about its feet.
static void repair_hips(TreeEdit *edit, int16_t bones[BONE_COUNT])
{
    const JointTree *tree = edit->tree;
    find_limbs(edit->arena, tree, bones);
    for (Bone bone = BONE_UPPER_LEG; bone <= BONE_HAND; bone++)
        if (bone_is_required(bone) && !has_pair(bones, bone))
            return;
    const int chest = joint_tree_pair_fork(tree, bones, BONE_UPPER_ARM);
    const int root = joints_fork(tree->parents, joint_tree_pair_fork(tree, bones, BONE_UPPER_LEG), chest);
    if (chest == NO_JOINT || (root != NO_JOINT && !is_too_low(tree, bones, root)))
        return;
    int hips = NO_JOINT;
    for (int joint = chest; joint != root; joint = tree->parents[joint])
        if (bones[BONE_HIPS] == NO_JOINT ? joint_is_named(&tree->joints[joint], BONE_HIPS)
                                         : joint == bones[BONE_HIPS])
            hips = joint;
    if (hips != NO_JOINT) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const int thigh = bones[limb_bone(side, LIMB_LEG)];
            if (joints_fork(tree->parents, thigh, hips) == root && thigh != root)
                tree_edit_rehang(edit, tree->nodes[thigh], tree->nodes[hips]);
        }
    } else if (root != NO_JOINT && bones[BONE_HIPS] == NO_JOINT) {
        // The root may move the mesh, so the new joint goes above it and carries it too.
        const int node = tree->nodes[root];
        const int added =
            tree_edit_add(edit, BONE_HIPS, arena_format(edit->arena, "%s_hips", tree->names[root]), node,
                          pair_middle(tree, bones, BONE_UPPER_LEG));
        edit->parents[added] = edit->parents[node];
        tree_edit_rehang(edit, node, added);
    }
}

bool repair_tree(Arena *arena, JointTree *tree, const RigOptions *options, amble_error *error)
{
    static Repair *const REPAIRS[] = {repair_limbs, add_legs, repair_hips};
    for (size_t i = 0; i < sizeof REPAIRS / sizeof REPAIRS[0]; i++) {
        int16_t bones[BONE_COUNT];
        roles_given(tree, options, bones);
        TreeEdit edit = tree_edit_start(arena, tree);
        REPAIRS[i](&edit, bones);
        if (!tree_edit_apply(&edit, tree, error))
            return false;
    }
    return true;
}
