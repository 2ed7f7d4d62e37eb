/// The frames that a rig's joints take from the file's nodes.
///
/// Mostly they are the nodes' own. But poses are composed from translations, rotations and scales, which
/// cannot carry a mirror or an uneven scale through a turned child. So a joint that would hand one on gets
/// the nearest frame that is right-handed and evenly scaled, at the same position. The difference goes into
/// its inverse bind matrix, which leaves the skin as it was.
#ifndef AMBLE_CORE_RIG_JOINT_FRAMES_H
#define AMBLE_CORE_RIG_JOINT_FRAMES_H

#include "core/rig/joint_tree.h"

typedef struct JointFrame {
    bool is_evened;  ///< Its frame is not its node's.
    bool is_derived; ///< Its local transform is not its node's, and comes from the world matrices.
    Matrix to_node;  ///< If it is evened: from its own frame to its node's.
} JointFrame;

/// Returns a frame for each joint.
JointFrame *joint_frames_find(Arena *arena, const JointTree *tree);

/// Turns the local transforms of every node into those of every joint. `worlds` is room for each node's.
void joint_frames_pose(const JointTree *tree, const JointFrame *frames, const Transform *node_locals,
                       Matrix *worlds, Transform *locals);

Matrix joint_frame_inverse_bind(const JointFrame *frame, const Matrix *nodes_inverse_bind);

#endif
