#include "core/rig/find_fingers.h"

enum {
    LONGEST_DIGIT = 6,
    MOST_DIGITS = 8
};

/// An unbranched run of joints from the palm outward.
typedef struct Digit {
    int joints[LONGEST_DIGIT];
    int count;
    Bone named; ///< BONE_COUNT if no joint of it names a finger.
} Digit;

static Digit digit_to(const JointTree *tree, int hand, int leaf)
{
    int reversed[LONGEST_DIGIT];
    int count = 0;
    for (int joint = leaf; joint != hand && tree->joints[joint].child_count < 2 && count < LONGEST_DIGIT;
         joint = tree->parents[joint]) {
        const JointName *name = &tree->joints[joint].name;
        if (!name->is_end && !name->is_control && joint_tree_distance(tree, joint, hand) > 0)
            reversed[count++] = joint;
    }
    Digit digit = {.count = count, .named = BONE_COUNT};
    for (int i = 0; i < count; i++) {
        digit.joints[i] = reversed[count - 1 - i];
        const Bone named = tree->joints[digit.joints[i]].name.bone;
        digit.named = named >= BONE_THUMB && named != BONE_COUNT ? named : digit.named;
    }
    return digit;
}

/// Which joint of a digit is its knuckle. It passes over a joint inside the palm. A knuckle is about twice as
/// far from the wrist as from the next joint.
static int knuckle_index(const JointTree *tree, int hand, const Digit *digit)
{
    return digit->count > FINGER_BONES &&
           joint_tree_distance(tree, hand, digit->joints[0]) <
               1.3f * joint_tree_distance(tree, digit->joints[0], digit->joints[1]);
}

/// Assigns unnamed digits to fingers. The thumb starts nearest to the wrist, and each finger is the nearest
/// to the one before.
static void name_in_order(const JointTree *tree, int hand, Digit *digits, int count)
{
    int previous = hand;
    for (int finger = 0; finger < count; finger++) {
        Digit *nearest = NULL;
        int nearest_knuckle = NO_JOINT;
        for (Digit *digit = digits; digit < digits + count; digit++) {
            const int knuckle = digit->joints[knuckle_index(tree, hand, digit)];
            if (digit->named == BONE_COUNT &&
                (!nearest || joint_tree_distance(tree, previous, knuckle) <
                                 joint_tree_distance(tree, previous, nearest_knuckle))) {
                nearest = digit;
                nearest_knuckle = knuckle;
            }
        }
        if (!nearest)
            return;
        nearest->named = finger_bone(SIDE_LEFT, finger);
        previous = nearest_knuckle;
    }
}

void find_fingers(const JointTree *tree, Side side, int16_t bones[BONE_COUNT])
{
    const int hand = bones[bone_on(side, BONE_HAND)];
    Digit digits[MOST_DIGITS];
    int count = 0;
    bool any_named = false;
    for (int leaf = hand + 1; leaf < tree->count && count < MOST_DIGITS; leaf++) {
        if (tree->joints[leaf].child_count > 0 || !joint_tree_descends(tree, leaf, hand))
            continue;
        const Digit digit = digit_to(tree, hand, leaf);
        if (digit.count >= 2) {
            any_named |= digit.named != BONE_COUNT;
            digits[count++] = digit;
        }
    }
    if (!any_named && count >= 2 && count <= FINGER_COUNT)
        name_in_order(tree, hand, digits, count);
    for (const Digit *digit = digits; digit < digits + count; digit++) {
        if (digit->named == BONE_COUNT || bones[bone_on(side, digit->named)] != NO_JOINT)
            continue;
        const int first = digit->named == BONE_THUMB ? 0 : knuckle_index(tree, hand, digit);
        for (int i = 0; i < FINGER_BONES && first + i < digit->count; i++)
            bones[bone_on(side, digit->named) + i] = (int16_t)digit->joints[first + i];
    }
}
