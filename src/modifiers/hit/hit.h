/// Hit reactions. A blow sets the body's joints moving as it would an articulated body's (pose/linkage.h),
/// and a damped spring brings each back to the animation.
///
///     hit.c        the descriptor, the blow and the springs
///     hit_pose.c   the springs' offsets, added to the pose
#ifndef AMBLE_MODIFIERS_HIT_HIT_H
#define AMBLE_MODIFIERS_HIT_HIT_H

#include "modifiers/modifier.h"
#include "pose/bodies.h"

extern const Module HIT_MODIFIER;

typedef struct HitSetup {
    Linkage linkage;
    RagdollPose standing; ///< At the origin. It stands in for the pose on screen if that is not known.
} HitSetup;

/// The game's hits, for a sender to pass on.
typedef struct HitRecord {
    Vec3 total; ///< Of their impulses since the body was last at rest, for each kilogram.
    Vec3 point; ///< The latest's, from the capsule. Zero if it had none.
    uint32_t bone;
} HitRecord;

/// Each spring is along its segment's own axes, so the reaction turns and teleports with the body.
typedef struct HitReaction {
    Spring springs[MAX_FREEDOMS];
    float time_left; ///< Seconds until they are all at rest. At 0 the modifier does nothing.
    HitRecord record;
} HitReaction;

/// Adds a blow, along the world's axes, to a body in that pose.
void hit_add(const ModuleData *module, const RigBinding *rig, const Mover *mover, const RagdollPose *pose,
             Blow blow);

/// Adds a hit to the record.
void hit_record(const ModuleData *module, const RigBinding *rig, Bone bone, Vec3 point, Vec3 impulse);

/// Turns the joints, and gives the pelvis's motion to the spine's goal and to foot IK.
void hit_offset_pose(const ModuleData *module, const Tick *tick);

#endif
