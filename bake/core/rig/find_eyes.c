#include "core/rig/find_eyes.h"

#include <string.h>

/// Whether a stem's last word, but for a number or a word for a joint, is "eye". A lid's or a brow's is not.
static bool names_an_eye(const char *stem)
{
    static const char *const ENDINGS[] = {"", "ball", "jnt", "joint", "bone"};
    const char *eye = strstr(stem, "eye");
    if (!eye || strstr(stem, "lid") || strstr(stem, "brow") || strstr(stem, "lash"))
        return false;
    const char *ending = eye + strlen("eye");
    const size_t length = strcspn(ending, "0123456789");
    for (size_t i = 0; i < sizeof ENDINGS / sizeof ENDINGS[0]; i++)
        if (strlen(ENDINGS[i]) == length && strncmp(ending, ENDINGS[i], length) == 0)
            return true;
    return false;
}

static bool is_below(const JointTree *tree, int joint, int head)
{
    return joint != NO_JOINT && joint != head && joint_tree_descends(tree, joint, head);
}

static int named_eye(const JointTree *tree, Side side, int head)
{
    for (int joint = 0; joint < tree->count; joint++) {
        const TreeJoint *named = &tree->joints[joint];
        if (named->name.side == side && joint_is_body(named) && names_an_eye(named->name.stem) &&
            is_below(tree, joint, head))
            return joint;
    }
    return NO_JOINT;
}

const Eye *find_eyes(Arena *arena, const JointTree *tree, int head)
{
    const Eye *declared = tree->scene->eyes;
    Eye *eyes = ARENA_ARRAY(arena, Eye, SIDE_COUNT);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        eyes[side] = declared ? declared[side] : eye_of_person(named_eye(tree, side, head));
        if (declared)
            eyes[side].joint = joint_tree_find_node(tree, declared[side].joint);
        if (!is_below(tree, eyes[side].joint, head))
            return NULL;
    }
    return eyes;
}
