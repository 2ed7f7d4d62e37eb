#include "core/rig/repair_limb.h"

#include "core/rig/find_limbs.h"
#include "core/rig/limb_end.h"

/// A loose hand or foot is taken if the lower bone would be within this factor of the upper one's length.
static const float MOST_UNEVEN = 5;
/// A joint can be a wrist or an ankle if it is this fraction of the upper bone's length past the middle.
static const float LEAST_REACH = 0.3f;

static const char *const ADDED_NAMES[LIMB_COUNT][2] = {{"knee", "foot"}, {"elbow", "hand"}};

typedef struct LimbSearch {
    const JointTree *tree;
    Bone left_bone;  ///< The upper bone of this kind of limb on the left.
    Side named_side; ///< The side that the limb's joints are named for.
    int upper;       ///< These three are joints, or NO_JOINT.
    int middle;
    int end;
} LimbSearch;

/// Whether a joint's name fits the limb's upper, middle or end joint, by `step` from 0 to 2.
static bool name_fits(const LimbSearch *limb, int joint, int step)
{
    const TreeJoint *candidate = &limb->tree->joints[joint];
    const JointName *name = &candidate->name;
    if (name->side != limb->named_side || candidate->is_attachment)
        return false;
    if (step == 2 && name->is_control) // An IK target is the foot if the shoe is bound to it.
        return name->bone == limb->left_bone + 2 && candidate->moves_mesh;
    const bool either = name->is_leg && name->bone == BONE_COUNT && limb->left_bone == BONE_UPPER_LEG;
    return joint_is_body(candidate) && (name->bone == limb->left_bone + step || (either && step < 2));
}

static int name_rank(const LimbSearch *limb, int joint, int step)
{
    const TreeJoint *candidate = &limb->tree->joints[joint];
    return 1 + 2 * candidate->moves_mesh + joint_is_named(candidate, limb->left_bone + step);
}

/// The first joint so named below another, or anywhere for NO_JOINT. Those that move the mesh come first.
static int find_named(const LimbSearch *limb, int step, int ancestor)
{
    int found = NO_JOINT;
    for (int joint = ancestor + 1; joint < limb->tree->count; joint++) {
        if (!name_fits(limb, joint, step) || !joint_tree_descends(limb->tree, joint, ancestor))
            continue;
        if (found == NO_JOINT || (name_rank(limb, joint, step) > name_rank(limb, found, step) &&
                                  !joint_tree_descends(limb->tree, joint, found)))
            found = joint;
    }
    return found;
}

static bool carries_side(const JointTree *tree, int ancestor, Side side)
{
    for (int joint = ancestor; joint < tree->count; joint++)
        if (tree->joints[joint].name.side == side && tree->joints[joint].name.bone != BONE_COUNT &&
            joint_tree_descends(tree, joint, ancestor))
            return true;
    return false;
}

/// Whether two bones of a limb lead to a joint, and not a root or the controls of an IK rig.
static bool ends_a_limb(const LimbSearch *limb, int end)
{
    const JointTree *tree = limb->tree;
    int chain[3];
    if (!find_limb_to(tree, end, limb->left_bone, chain))
        return false;
    for (int i = 0; i < 2; i++)
        if (tree->joints[chain[i]].name.is_control || tree->joints[chain[i]].name.bone == limb->left_bone + 2)
            return false;
    return !carries_side(tree, chain[0], SIDE_LEFT) || !carries_side(tree, chain[0], SIDE_RIGHT);
}

static bool is_whole(const LimbSearch *limb)
{
    if (limb->end != NO_JOINT && limb->middle != NO_JOINT)
        return joint_tree_descends(limb->tree, limb->end, limb->middle);
    if (limb->end != NO_JOINT)
        return ends_a_limb(limb, limb->end);
    for (int end = 0; end < limb->tree->count; end++)
        if (name_fits(limb, end, 2) && !limb->tree->joints[end].name.is_control && ends_a_limb(limb, end))
            return true;
    return false;
}

/// The child that carries a limb on, at least a distance away: the only one, or the one that branches into
/// digits. NO_JOINT if the limb ends here, or if its digits start here.
static int next_joint(const JointTree *tree, int parent, float least_distance)
{
    int found = NO_JOINT;
    int count = 0;
    for (int joint = parent + 1; joint < tree->count; joint++) {
        const TreeJoint *child = &tree->joints[joint];
        const bool is_digit = child->name.bone >= BONE_THUMB && child->name.bone != BONE_COUNT;
        const bool carries_on = joint_is_body(child) || (child->name.is_twist && child->child_count > 0);
        if (tree->parents[joint] != parent || !carries_on || is_digit ||
            joint_tree_distance(tree, joint, parent) <= least_distance)
            continue;
        if (child->child_count > 1)
            return joint;
        found = joint;
        count++;
    }
    return count == 1 ? found : NO_JOINT;
}

/// The named hand or foot: below the limb, or else anywhere that the limb could reach.
static int find_end(const LimbSearch *limb)
{
    const JointTree *tree = limb->tree;
    const int below = find_named(limb, 2, limb->middle != NO_JOINT ? limb->middle : limb->upper);
    const int end = below != NO_JOINT ? below : find_named(limb, 2, NO_JOINT);
    if (end == below || limb->middle == NO_JOINT)
        return end;
    const float upper = joint_tree_distance(tree, limb->upper, limb->middle);
    const float lower = joint_tree_distance(tree, limb->middle, end);
    return lower < MOST_UNEVEN * upper && upper < MOST_UNEVEN * lower ? end : NO_JOINT;
}

/// Fills in those of the limb's joints that the file has. False unless they are the start of a limb.
static bool find_joints(LimbSearch *limb)
{
    const JointTree *tree = limb->tree;
    if (limb->upper == NO_JOINT)
        limb->upper = find_named(limb, 0, NO_JOINT);
    if (limb->middle == NO_JOINT)
        limb->middle = find_named(limb, 1, limb->upper);
    if (limb->upper == NO_JOINT && limb->middle != NO_JOINT)
        limb->upper = tree->parents[limb->middle];
    if (limb->upper == NO_JOINT)
        return false;
    if (limb->middle == NO_JOINT) {
        const int next = next_joint(tree, limb->upper, 0);
        limb->middle = next == NO_JOINT || next == limb->end || name_fits(limb, next, 2) ? NO_JOINT : next;
    }
    if (limb->end == NO_JOINT)
        limb->end = find_end(limb);
    const int last = limb->middle != NO_JOINT ? limb->middle : limb->upper;
    // A joint that the limb hangs from cannot hang from the limb.
    return limb->middle != limb->upper && joint_tree_descends(tree, last, limb->upper) &&
           (limb->end == NO_JOINT || !joint_tree_descends(tree, last, limb->end));
}

static void complete(TreeEdit *edit, const LimbSearch *limb, Bone bone, const char *const added_names[2])
{
    const JointTree *tree = limb->tree;
    const int last = limb->middle != NO_JOINT ? limb->middle : limb->upper;
    Vec3 end;
    if (limb->end != NO_JOINT)
        end = tree->joints[limb->end].position;
    else if (!limb_end_find(tree, limb->upper, last, &end))
        return;
    const char *stem = tree->names[limb->upper];
    edit->bones[bone] = tree->nodes[limb->upper];
    edit->bones[bone + 1] = tree->nodes[last];
    if (limb->middle == NO_JOINT)
        tree_edit_add(edit, bone + 1, arena_format(edit->arena, "%s_%s", stem, added_names[0]),
                      tree->nodes[last], vec3_lerp(tree->joints[last].position, end, 0.5f));
    if (limb->end == NO_JOINT) {
        tree_edit_add(edit, bone + 2, arena_format(edit->arena, "%s_%s", stem, added_names[1]),
                      edit->bones[bone + 1], end);
        return;
    }
    edit->bones[bone + 2] = tree->nodes[limb->end];
    if (limb->middle == NO_JOINT || !joint_tree_descends(tree, limb->end, limb->middle))
        tree_edit_rehang(edit, tree->nodes[limb->end], edit->bones[bone + 1]);
}

void repair_limb(TreeEdit *edit, const int16_t given[BONE_COUNT], Side side, LimbKind kind)
{
    const JointTree *tree = edit->tree;
    const Bone bone = limb_bone(side, kind);
    LimbSearch limb = {tree, limb_bone(SIDE_LEFT, kind), side, given[bone], given[bone + 1], given[bone + 2]};
    if (limb.upper != NO_JOINT && tree->joints[limb.upper].name.side != SIDE_COUNT)
        limb.named_side = tree->joints[limb.upper].name.side;
    if (is_whole(&limb) || !find_joints(&limb))
        return;
    const bool goes_on_unnamed =
        limb.end == NO_JOINT && limb.middle != NO_JOINT &&
        next_joint(tree, limb.middle, LEAST_REACH * joint_tree_distance(tree, limb.upper, limb.middle)) !=
            NO_JOINT;
    if (!goes_on_unnamed)
        complete(edit, &limb, bone, ADDED_NAMES[kind]);
    else if (joint_is_named(&tree->joints[limb.middle], limb.left_bone + 1))
        edit->bones[bone + 1] = tree->nodes[limb.middle]; // From there, lengths find a "fist" or a "claw".
}
