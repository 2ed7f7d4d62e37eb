#include "core/rig/find_limbs.h"

enum {
    MOST_PIECES = 4 ///< Twist joints may cut one bone into this many.
};

static const float NAME_BONUS = 3;
/// Scales the score of a joint that moves none of the mesh, which is likelier to be a control.
static const float UNSKINNED = 0.7f;
/// The least ratio of the shorter of a pair of limbs to the longer.
static const float PAIR_SIMILARITY = 0.85f;

/// Three joints that might be a limb.
typedef struct Chain {
    int joints[3];
    float score; ///< About the length of one of its bones; zero if it is no limb.
} Chain;

/// How much two joints look like the ends of one bone: 1 if one is the other's child, and near 1 if those
/// between look like twist joints, in a straight line and evenly spaced.
static float bone_similarity(const JointTree *tree, int upper, int lower)
{
    const float length = joint_tree_distance(tree, upper, lower);
    float path = 0;
    float shortest = INFINITY;
    float longest = 0;
    for (int joint = lower; joint != upper; joint = tree->parents[joint]) {
        const float piece = joint_tree_distance(tree, joint, tree->parents[joint]);
        path += piece;
        longest = maximum(longest, piece);
        if (piece > 0.01f * length)
            shortest = minimum(shortest, piece);
    }
    return sqrtf(sqrtf(shortest / longest)) * lerp(0.2f, 1, ramp(length / path, 0.97f, 1));
}

/// How much three joints look like a limb: two long bones of much the same length.
static float chain_score(const JointTree *tree, const int joints[3])
{
    const float upper = joint_tree_distance(tree, joints[0], joints[1]);
    const float lower = joint_tree_distance(tree, joints[1], joints[2]);
    const float evenness = minimum(upper, lower) / maximum(upper, lower);
    if (!(evenness > 0.2f))
        return 0;
    return minimum(upper, lower) * sqrtf(evenness) * bone_similarity(tree, joints[0], joints[1]) *
           bone_similarity(tree, joints[1], joints[2]);
}

/// What names and the given bones say for or against a chain's being a certain limb.
static float chain_credit(const JointTree *tree, const int joints[3], const int16_t *given, Bone left_bone)
{
    float credit = 1;
    for (int i = 0; i < 3; i++) {
        const TreeJoint *joint = &tree->joints[joints[i]];
        if (given[i] != NO_JOINT && given[i] != joints[i])
            return 0;
        // In "thigh", "thigh.001" the second is only a piece of the first.
        const bool is_piece = i < 2 && joint_is_named(&tree->joints[tree->parents[joints[i]]], left_bone + i);
        credit *= joint_is_named(joint, left_bone + i) && !is_piece ? NAME_BONUS : 1;
    }
    return credit;
}

/// The best limb that ends at a joint. With `given` NULL, shape alone decides.
static Chain best_chain_to(const JointTree *tree, int end, const int16_t *given, Bone left_bone)
{
    Chain best = {0};
    int middle = tree->parents[end];
    for (int below = 0; below < MOST_PIECES && middle != NO_JOINT; below++, middle = tree->parents[middle]) {
        int upper = tree->parents[middle];
        for (int above = 0; above < MOST_PIECES && upper != NO_JOINT; above++, upper = tree->parents[upper]) {
            Chain chain = {{upper, middle, end}, 0};
            if (tree->parents[upper] == NO_JOINT)
                break;
            chain.score = chain_score(tree, chain.joints);
            chain.score *= given ? chain_credit(tree, chain.joints, given, left_bone) : 1;
            for (int i = 0; i < 3; i++)
                chain.score *= tree->scene->mesh.vertex_count > 0 && !tree->joints[chain.joints[i]].moves_mesh
                                   ? UNSKINNED
                                   : 1;
            if (chain.score > best.score)
                best = chain;
        }
    }
    return best;
}

bool find_limb_to(const JointTree *tree, int end, Bone left_bone, int joints[3])
{
    static const int16_t NONE_GIVEN[3] = {NO_JOINT, NO_JOINT, NO_JOINT};
    const Chain chain = best_chain_to(tree, end, NONE_GIVEN, left_bone);
    for (int i = 0; i < 3; i++)
        joints[i] = chain.joints[i];
    return chain.score > 0;
}

static void assign(int16_t *bones, Side side, LimbKind limb, Chain chain)
{
    int16_t *three = &bones[limb_bone(side, limb)];
    for (int i = 0; i < 3 && chain.score > 0; i++)
        if (three[i] == NO_JOINT)
            three[i] = (int16_t)chain.joints[i];
}

static Chain named_chain(const JointTree *tree, const int16_t *bones, Side side, LimbKind limb)
{
    const int16_t *given = &bones[limb_bone(side, limb)];
    const Bone left_bone = limb_bone(SIDE_LEFT, limb);
    if (given[0] != NO_JOINT && given[1] != NO_JOINT && given[2] != NO_JOINT)
        return (Chain){{given[0], given[1], given[2]}, 1};
    const bool any_given = given[0] != NO_JOINT || given[1] != NO_JOINT || given[2] != NO_JOINT;
    Chain best = {0};
    for (int end = 0; end < tree->count; end++) {
        const TreeJoint *joint = &tree->joints[end];
        if (!any_given && !(joint->name.side == side && joint_is_named(joint, (Bone)(left_bone + 2))))
            continue;
        const Chain chain = best_chain_to(tree, end, given, left_bone);
        if (chain.score > best.score)
            best = chain;
    }
    return best;
}

static bool are_related(const JointTree *tree, int a, int b)
{
    const int fork = joints_fork(tree->parents, a, b);
    return fork == a || fork == b;
}

static int depth_of(const JointTree *tree, int joint)
{
    int depth = 0;
    for (; joint != NO_JOINT; joint = tree->parents[joint])
        depth++;
    return depth;
}

/// Whether two chains are a left and a right limb: they branch from one joint, the same number of steps and
/// about the same distance away.
static bool are_opposites(const JointTree *tree, const Chain *a, const Chain *b)
{
    if (minimum(a->score, b->score) < PAIR_SIMILARITY * maximum(a->score, b->score))
        return false;
    const int fork = joints_fork(tree->parents, a->joints[0], b->joints[0]);
    if (fork == NO_JOINT || fork == a->joints[0] || fork == b->joints[0])
        return false;
    const float gap =
        joint_tree_distance(tree, fork, a->joints[0]) - joint_tree_distance(tree, fork, b->joints[0]);
    return joint_tree_distance(tree, a->joints[0], b->joints[0]) > 0.05f * a->score &&
           fabsf(gap) < 0.25f * a->score && depth_of(tree, a->joints[0]) == depth_of(tree, b->joints[0]) &&
           depth_of(tree, a->joints[2]) == depth_of(tree, b->joints[2]);
}

/// Finds the longest left and right pair among the chains, and strikes out every chain that overlaps them.
static bool take_pair(const JointTree *tree, Chain *chains, Chain pair[SIDE_COUNT])
{
    float best = 0;
    for (int a = 0; a < tree->count; a++) {
        for (int b = 0; b < a && chains[a].score > 0; b++) {
            const float score = minimum(chains[a].score, chains[b].score);
            if (score > best && are_opposites(tree, &chains[a], &chains[b])) {
                best = score;
                pair[0] = chains[a];
                pair[1] = chains[b];
            }
        }
    }
    for (int end = 0; end < tree->count && best > 0; end++)
        if (are_related(tree, end, pair[0].joints[0]) || are_related(tree, end, pair[1].joints[0]))
            chains[end].score = 0;
    return best > 0;
}

static Vec3 span(const JointTree *tree, int from, int to)
{
    return vec3_sub(tree->joints[to].position, tree->joints[from].position);
}

/// The direction that a leg faces: toes point forward, and so do knees.
static Vec3 leg_forward(const JointTree *tree, const Chain *leg)
{
    const int foot = leg->joints[2];
    const Vec3 along = vec3_direction(span(tree, leg->joints[0], foot), VEC3_UP);
    Vec3 forward = vec3_add(span(tree, leg->joints[0], leg->joints[1]), tree->joints[foot].tip);
    for (int joint = foot + 1; joint < tree->count; joint++)
        if (tree->parents[joint] == foot)
            forward = vec3_add(forward, span(tree, foot, joint));
    // With nothing else to go by, a character faces +Z.
    return vec3_add_scaled(vec3_reject(forward, along), VEC3_FORWARD, 0.01f * leg->score);
}

static void assign_pair(const JointTree *tree, int16_t *bones, LimbKind limb, const Chain *pair, Vec3 left)
{
    Side first = tree->joints[pair[0].joints[0]].name.side;
    if (first == SIDE_COUNT || first == tree->joints[pair[1].joints[0]].name.side)
        first = vec3_dot(span(tree, pair[1].joints[0], pair[0].joints[0]), left) > 0 ? SIDE_LEFT : SIDE_RIGHT;
    assign(bones, first, limb, pair[0]);
    assign(bones, side_other(first), limb, pair[1]);
}

static void find_by_shape(Arena *arena, const JointTree *tree, int16_t *bones)
{
    Chain *chains = ARENA_ARRAY(arena, Chain, tree->count);
    for (int end = 0; end < tree->count; end++) {
        const TreeJoint *joint = &tree->joints[end];
        const bool is_marker = joint->name.is_control || joint->name.is_end || joint->is_attachment;
        chains[end] = is_marker ? (Chain){0} : best_chain_to(tree, end, NULL, BONE_COUNT);
    }
    Chain pairs[LIMB_COUNT][SIDE_COUNT] = {0};
    if (!take_pair(tree, chains, pairs[0]) || !take_pair(tree, chains, pairs[1]) ||
        pairs[1][0].score < 0.3f * pairs[0][0].score)
        return;
    // The hips carry the chest, so the legs branch off nearer to the top of the tree.
    const int forks[] = {joints_fork(tree->parents, pairs[0][0].joints[0], pairs[0][1].joints[0]),
                         joints_fork(tree->parents, pairs[1][0].joints[0], pairs[1][1].joints[0])};
    const bool legs_first = depth_of(tree, forks[0]) <= depth_of(tree, forks[1]);
    const Chain *legs = pairs[legs_first ? 0 : 1];
    const Chain *arms = pairs[legs_first ? 1 : 0];
    const Vec3 up = vec3_add(span(tree, legs[0].joints[2], legs[0].joints[0]),
                             span(tree, legs[1].joints[2], legs[1].joints[0]));
    const Vec3 left = vec3_cross(up, vec3_add(leg_forward(tree, &legs[0]), leg_forward(tree, &legs[1])));
    assign_pair(tree, bones, LIMB_LEG, legs, left);
    assign_pair(tree, bones, LIMB_ARM, arms, left);
}

void find_limbs(Arena *arena, const JointTree *tree, int16_t bones[BONE_COUNT])
{
    bool found_all = true;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++) {
            const Chain chain = named_chain(tree, bones, side, limb);
            assign(bones, side, limb, chain);
            found_all &= chain.score > 0;
        }
    }
    if (!found_all)
        find_by_shape(arena, tree, bones);
}
