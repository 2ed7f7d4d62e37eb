/// What a joint's name says of it, in any of the usual conventions.
#ifndef AMBLE_CORE_RIG_JOINT_NAME_H
#define AMBLE_CORE_RIG_JOINT_NAME_H

#include "pack/humanoid.h"

enum {
    NAME_STEM_SIZE = 96
};

typedef struct JointName {
    Side side; ///< SIDE_COUNT if it names none.
    /// A centre or left bone, or the first of a finger. BONE_COUNT if the name says nothing, or if
    /// conventions disagree on it: a "leg" is a thigh in some and a shin in others.
    Bone bone;
    bool is_leg; ///< It holds the word "leg".
    bool is_twist;
    bool is_control; ///< An IK target, a pole, a socket or the like.
    bool is_end;     ///< It only marks where its parent ends.
    /// Lower case, without namespace, side or punctuation: a joint's counterpart on the other side has the
    /// same stem.
    char stem[NAME_STEM_SIZE];
} JointName;

JointName joint_name_parse(const char *name);

#endif
