/// Skeleton LOD: from afar the fingers are at rest, so they are skinned as part of the hand.
#ifndef AMBLE_POSE_SKELETON_LOD_H
#define AMBLE_POSE_SKELETON_LOD_H

#include "pose/pose.h"

typedef struct SkeletonLod {
    float fingers[MAX_JOINTS]; ///< A blend mask: 1 for a finger, and else 0.
    Pose *rest;
    SkinJoint *skin; ///< A finger's is bound to its hand.
} SkeletonLod;

/// The allocator is a Region's, which frees what this allocates.
bool skeleton_lod_create(SkeletonLod *skeleton_lod, const RigBinding *rig, const amble_allocator *allocator,
                         amble_error *error);

/// The skinning matrices of a pose whose fingers are at rest. `models` is room for every joint's.
void skeleton_lod_skin(const SkeletonLod *skeleton_lod, const RigBinding *rig, const Pose *pose,
                       Matrix *models, Matrix *skin);

#endif
