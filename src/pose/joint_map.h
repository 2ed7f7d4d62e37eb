/// Takes a pose from one skeleton to an edited version of it, so that it looks the same.
///
/// Joints are matched by name, and else by their humanoid bone. The pose goes over in model space, so the
/// skeletons may differ in their joints' order, parents, axes, units and rest pose.
#ifndef AMBLE_POSE_JOINT_MAP_H
#define AMBLE_POSE_JOINT_MAP_H

#include "pose/pose.h"

typedef struct JointMap {
    const RigBinding *from;
    const RigBinding *to;
    bool is_identity;            ///< The skeletons are the same, and the arrays are not filled.
    int16_t sources[MAX_JOINTS]; ///< For each joint of `to`: its match in `from`, or NO_JOINT.
    Quat axes[MAX_JOINTS];       ///< A joint's model rotation is its source's times this.
} JointMap;

/// `spares` is room for two poses of MAX_JOINTS.
void joint_map_build(JointMap *map, const RigBinding *from, const RigBinding *to, void *spares);

typedef enum Proportions {
    OLD_PROPORTIONS, ///< Each joint is just where its source is.
    NEW_PROPORTIONS  ///< Bones keep the lengths that they have, and the hips' position is scaled.
} Proportions;

/// Changes a pose of `to` to be like one of `from`. A joint with no source keeps its local transform.
void joint_map_apply(const JointMap *map, const Pose *source, Proportions proportions, Pose *pose);

#endif
