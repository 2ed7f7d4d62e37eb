#include "core/rig/roles.h"

#include "base/error.h"
#include "base/spelling.h"
#include "core/rig/find_fingers.h"
#include "core/rig/find_limbs.h"
#include "core/rig/sides.h"

#include <string.h>

#define OVERRIDE_HINT "name the joints under \"bones\" in a manifest"

static void offer(int16_t *bones, Bone bone, int joint)
{
    for (Bone other = BONE_HIPS; other < BONE_COUNT; other++)
        if (bones[other] == joint)
            return;
    if (bones[bone] == NO_JOINT)
        bones[bone] = (int16_t)joint;
}

/// The first joint so named below another, and one that moves the mesh if any does.
static int named_below(const JointTree *tree, int ancestor, Bone left_bone)
{
    int found = NO_JOINT;
    for (int joint = tree->count - 1; joint > ancestor; joint--)
        if (joint_is_named(&tree->joints[joint], left_bone) && joint_tree_descends(tree, joint, ancestor) &&
            (found == NO_JOINT || tree->joints[joint].moves_mesh || !tree->joints[found].moves_mesh))
            found = joint;
    return found;
}

static bool leads_to_limb(const JointTree *tree, const int16_t *bones, int joint)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++)
            if (joint_tree_descends(tree, bones[limb_bone(side, limb)], joint))
                return true;
    return false;
}

/// Whether a last joint marks the top of the head: no neck joint is that much longer than the one before.
static bool is_crown(const JointTree *tree, int joint, int chest)
{
    const TreeJoint *last = &tree->joints[joint];
    const int parent = tree->parents[joint];
    if (last->child_count > 0 || last->moves_mesh || vec3_length(last->tip) > 0 || parent == chest)
        return false;
    if (last->name.is_end || tree->joints[parent].moves_mesh)
        return true;
    const int above = tree->parents[parent];
    return above != chest &&
           joint_tree_distance(tree, joint, parent) > 1.3f * joint_tree_distance(tree, parent, above);
}

/// Follows the branch that carries on from the spine, to where it ends or splits into a face.
static int head_by_shape(const JointTree *tree, const int16_t *bones)
{
    const int chest = joint_tree_pair_fork(tree, bones, BONE_UPPER_ARM);
    const Vec3 up = vec3_sub(tree->joints[chest].position,
                             tree->joints[joint_tree_pair_fork(tree, bones, BONE_UPPER_LEG)].position);
    int top = NO_JOINT;
    float highest = 0;
    for (int joint = chest + 1; joint < tree->count; joint++) {
        const float height =
            vec3_dot(vec3_sub(tree->joints[joint].position, tree->joints[chest].position), up);
        if (height > highest && !tree->joints[joint].is_attachment &&
            joint_tree_descends(tree, joint, chest) &&
            !leads_to_limb(tree, bones, joints_step_down(tree->parents, chest, joint))) {
            highest = height;
            top = joint;
        }
    }
    if (top == NO_JOINT)
        return NO_JOINT;
    int head = top;
    for (int joint = top; joint != chest; joint = tree->parents[joint])
        if (tree->joints[joint].child_count >= int_max(tree->joints[head].child_count, 2))
            head = joint;
    return is_crown(tree, head, chest) ? tree->parents[head] : head;
}

/// The joint that carries both legs and the head. Biped hangs its thighs from the first joint of the spine.
static int find_hips(const JointTree *tree, const int16_t *bones)
{
    const int fork =
        joints_fork(tree->parents, joint_tree_pair_fork(tree, bones, BONE_UPPER_LEG), bones[BONE_HEAD]);
    if (fork == NO_JOINT || joint_is_named(&tree->joints[fork], BONE_HIPS))
        return fork;
    const int above = tree->parents[fork];
    return above != NO_JOINT && joint_is_named(&tree->joints[above], BONE_HIPS) ? above : fork;
}

static void find_spine(const JointTree *tree, int16_t *bones)
{
    const int base =
        joints_fork(tree->parents, joint_tree_pair_fork(tree, bones, BONE_UPPER_LEG), bones[BONE_HEAD]);
    int chest =
        joints_fork(tree->parents, joint_tree_pair_fork(tree, bones, BONE_UPPER_ARM), bones[BONE_HEAD]);
    while (chest > base && tree->joints[chest].name.bone == BONE_NECK) // Biped hangs its arms from the neck.
        chest = tree->parents[chest];
    int spine[MAX_JOINTS];
    int count = 0;
    for (int joint = chest; joint > base; joint = tree->parents[joint])
        spine[count++] = joint;
    if (count >= 1)
        offer(bones, BONE_SPINE, spine[count - 1]);
    if (count >= 2)
        offer(bones, BONE_CHEST, spine[(count - 1) / 2]);
    if (count >= 3)
        offer(bones, BONE_UPPER_CHEST, spine[0]);
    offer(bones, BONE_NECK, joints_step_down(tree->parents, chest, bones[BONE_HEAD]));
}

static int find_toes(const JointTree *tree, const int16_t *bones, Side side)
{
    const int foot = bones[bone_on(side, BONE_FOOT)];
    const int named = named_below(tree, foot, BONE_TOES);
    if (named != NO_JOINT)
        return named;
    int toes = NO_JOINT;
    float furthest = 0.1f * joint_tree_distance(tree, foot, bones[bone_on(side, BONE_LOWER_LEG)]);
    for (int joint = foot + 1; joint < tree->count; joint++) {
        const TreeJoint *child = &tree->joints[joint];
        const float distance = joint_tree_distance(tree, joint, foot);
        if (tree->parents[joint] == foot && !child->name.is_end && !child->name.is_control &&
            !child->is_attachment && distance > furthest) {
            furthest = distance;
            toes = joint;
        }
    }
    return toes;
}

static void find_optional(const JointTree *tree, int16_t *bones)
{
    find_spine(tree, bones);
    const int chest = joint_tree_pair_fork(tree, bones, BONE_UPPER_ARM);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int arm = bones[bone_on(side, BONE_UPPER_ARM)];
        offer(bones, bone_on(side, BONE_SHOULDER), joints_step_down(tree->parents, chest, arm));
        offer(bones, bone_on(side, BONE_TOES), find_toes(tree, bones, side));
        find_fingers(tree, side, bones);
    }
}

/// The bone that this one must hang below.
static Bone bone_above(const int16_t *bones, Bone bone)
{
    const Side side = bone_side(bone);
    const Bone left = bone_on_left(bone);
    Bone above = (Bone)(bone - 1);
    if (left == BONE_UPPER_LEG || left == BONE_SHOULDER)
        above = BONE_HIPS;
    else if (left >= BONE_THUMB && (left - BONE_THUMB) % FINGER_BONES == 0)
        above = bone_on(side, BONE_HAND);
    return bones[above] != NO_JOINT || above == BONE_HIPS ? above : bone_above(bones, above);
}

static bool check_hierarchy(const JointTree *tree, const int16_t *bones, amble_error *error)
{
    for (Bone bone = BONE_SPINE; bone < BONE_COUNT; bone++) {
        const int joint = bones[bone];
        if (joint == NO_JOINT)
            continue;
        for (Bone other = BONE_HIPS; other < bone; other++)
            if (bones[other] == joint)
                return FAIL(error, "joint \"%s\" cannot be both %s and %s; " OVERRIDE_HINT,
                            tree->names[joint], bone_name(other), bone_name(bone));
        const Bone above = bone_above(bones, bone);
        if (!joint_tree_descends(tree, joint, bones[above]))
            return FAIL(
                error,
                "joint \"%s\" (%s) does not hang below \"%s\" (%s); parent it there, or " OVERRIDE_HINT,
                tree->names[joint], bone_name(bone), tree->names[bones[above]], bone_name(above));
    }
    return true;
}

static bool check_limbs(const JointTree *tree, const int16_t *bones, amble_error *error)
{
    for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Bone first = limb_bone(side, limb);
            const int16_t *three = &bones[first];
            // Hands that float beside the trunk make a chain with the spine, which both sides then share.
            if (three[0] == NO_JOINT || three[1] == NO_JOINT || three[2] == NO_JOINT ||
                three[0] == bones[bone_mirror(first)])
                return FAIL(
                    error,
                    "not a humanoid: no %s (%s, %s, %s) among its %d joints. Amble needs two legs, two arms "
                    "and a head; if they are there, " OVERRIDE_HINT,
                    limb == LIMB_LEG ? "leg" : "arm", bone_name(first), bone_name((Bone)(first + 1)),
                    bone_name((Bone)(first + 2)), tree->count);
            for (int i = 0; i < 2; i++) {
                const float length = joint_tree_distance(tree, three[i], three[i + 1]);
                if (!(length > 0) || !isfinite(length))
                    return FAIL(error, "not a humanoid: joint \"%s\" (%s) has no length; " OVERRIDE_HINT,
                                tree->names[three[i]], bone_name((Bone)(first + i)));
            }
        }
    }
    if (joints_fork(tree->parents, joint_tree_pair_fork(tree, bones, BONE_UPPER_LEG),
                    joint_tree_pair_fork(tree, bones, BONE_UPPER_ARM)) == NO_JOINT)
        return FAIL(error,
                    "the limbs do not hang from one joint; parent them to the hips, or " OVERRIDE_HINT);
    return true;
}

static Vec3 pair_middle(const Vec3 *positions, const int16_t *bones, Bone left_bone)
{
    return vec3_lerp(positions[bones[left_bone]], positions[bones[bone_mirror(left_bone)]], 0.5f);
}

/// Whether a pose is on all fours: the back lies across the legs, and the arms reach down beside them.
static bool is_on_all_fours(const Vec3 *positions, const int16_t *bones)
{
    const Vec3 hips = pair_middle(positions, bones, BONE_UPPER_LEG);
    const Vec3 shoulders = pair_middle(positions, bones, BONE_UPPER_ARM);
    const Vec3 legs = vec3_sub(pair_middle(positions, bones, BONE_FOOT), hips);
    const Vec3 down = vec3_direction(legs, VEC3_ZERO);
    const Vec3 back = vec3_direction(vec3_sub(shoulders, hips), VEC3_ZERO);
    const Vec3 hands = pair_middle(positions, bones, BONE_HAND);
    return fabsf(vec3_dot(back, down)) < 0.6f &&
           vec3_dot(vec3_direction(vec3_sub(hands, shoulders), VEC3_ZERO), down) > 0.7f &&
           vec3_dot(vec3_sub(hands, hips), down) > 0.4f * vec3_length(legs);
}

/// Whether a rig is a quadruped, which is modelled on all fours, and stays so for much of its motion. A
/// person only crawls.
static bool is_quadruped(Arena *arena, const JointTree *tree, const int16_t *bones)
{
    const int pose_count = 12;
    int crawling = 0;
    if (!is_on_all_fours(joint_tree_positions(arena, tree, NULL, 0), bones))
        return false;
    for (int i = 0; i < pose_count; i++)
        crawling += is_on_all_fours(joint_tree_sample(arena, tree, i, pose_count), bones);
    return 3 * crawling > pose_count;
}

static int find_joint(const JointTree *tree, const char *name)
{
    int joint = tree->count - 1;
    while (joint != NO_JOINT && strcmp(tree->names[joint], name) != 0)
        joint--;
    return joint;
}

void roles_given(const JointTree *tree, const RigOptions *options, int16_t bones[BONE_COUNT])
{
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        const int named = options->bones[bone] ? find_joint(tree, options->bones[bone]) : NO_JOINT;
        bones[bone] =
            (int16_t)(named != NO_JOINT ? named : joint_tree_find_node(tree, tree->known_bones[bone]));
    }
}

static bool check_overrides(const JointTree *tree, const RigOptions *options, amble_error *error)
{
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        const char *name = options->bones[bone];
        if (!name || (!*name && !bone_is_required(bone)) || find_joint(tree, name) != NO_JOINT)
            continue;
        Spelling spelling = {.given = name};
        for (int joint = 0; joint < tree->count; joint++)
            spelling_offer(&spelling, tree->names[joint]);
        return FAIL(error, "bones.%s: there is no joint \"%s\"; did you mean \"%s\"?", bone_name(bone), name,
                    spelling.nearest ? spelling.nearest : "");
    }
    return true;
}

static bool names_a_side(const RigOptions *options)
{
    for (Bone bone = BONE_UPPER_LEG; bone < BONE_COUNT; bone++)
        if (options->bones[bone] && *options->bones[bone])
            return true;
    return false;
}

static void swap_sides(int16_t *bones)
{
    for (Bone left = BONE_UPPER_LEG; left < BONE_FIRST_RIGHT; left++) {
        const int16_t joint = bones[left];
        bones[left] = bones[bone_mirror(left)];
        bones[bone_mirror(left)] = joint;
    }
}

static Evidence evidence_for(const JointTree *tree, const RigOptions *options, Bone bone, int joint)
{
    if (options->bones[bone])
        return EVIDENCE_USER;
    if (joint != NO_JOINT && tree->scene->nodes[tree->nodes[joint]].is_added)
        return EVIDENCE_ADDED;
    if (tree->scene->declared_bones && tree->scene->declared_bones[bone] != NO_JOINT)
        return EVIDENCE_FILE;
    Bone left = bone_on_left(bone);
    if (left >= BONE_THUMB)
        left = finger_bone(SIDE_LEFT, (int)(left - BONE_THUMB) / FINGER_BONES);
    return joint != NO_JOINT && tree->joints[joint].name.bone == left ? EVIDENCE_NAME : EVIDENCE_SHAPE;
}

bool roles_find(Arena *arena, const JointTree *tree, const RigOptions *options, int16_t bones[BONE_COUNT],
                Evidence evidence[BONE_COUNT], amble_error *error)
{
    const int *declared = tree->scene->declared_bones;
    roles_given(tree, options, bones);
    if (!check_overrides(tree, options, error))
        return false;
    find_limbs(arena, tree, bones);
    if (!check_limbs(tree, bones, error))
        return false;
    if (!declared && !names_a_side(options) && sides_are_swapped(tree, bones))
        swap_sides(bones);
    const int trunk = joints_fork(tree->parents, bones[BONE_UPPER_LEG], bones[BONE_UPPER_ARM]);
    offer(bones, BONE_HEAD, named_below(tree, trunk, BONE_HEAD));
    offer(bones, BONE_HEAD, head_by_shape(tree, bones));
    if (bones[BONE_HEAD] != NO_JOINT)
        offer(bones, BONE_HIPS, find_hips(tree, bones));
    if (bones[BONE_HEAD] == NO_JOINT || bones[BONE_HIPS] == NO_JOINT)
        return FAIL(
            error,
            "not a humanoid: it has four limbs but no joint for the %s; if there is one, " OVERRIDE_HINT,
            bones[BONE_HEAD] == NO_JOINT ? "head" : "hips");
    if (!check_hierarchy(tree, bones, error))
        return false;
    if (!options->bones[BONE_HIPS] && !declared && is_quadruped(arena, tree, bones))
        return FAIL(
            error,
            "not a humanoid: it stands on all fours, on \"%s\" as well as \"%s\", and Amble animates only "
            "bipeds. If it is one, export it upright, or name its hips under \"bones\" in a manifest",
            tree->names[bones[BONE_HAND]], tree->names[bones[BONE_FOOT]]);
    if (!declared)
        find_optional(tree, bones);
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        if (options->bones[bone] && !*options->bones[bone])
            bones[bone] = NO_JOINT;
        evidence[bone] = evidence_for(tree, options, bone, bones[bone]);
    }
    return check_hierarchy(tree, bones, error);
}
