/// A skeleton as it is seen from afar: the fingers are at rest, and so are only part of the hand.
#ifndef AMBLE_POSE_OUTLINE_H
#define AMBLE_POSE_OUTLINE_H

#include "pose/puppet.h"

typedef struct Outline {
    float fingers[MAX_JOINTS]; ///< 1 for a finger, and else 0.
    Pose *rest;
    SkinJoint *skin; ///< A finger's is bound to its hand.
} Outline;

/// Destroy it whether or not this succeeds.
bool outline_create(Outline *outline, const Puppet *puppet, const amble_allocator *allocator,
                    amble_error *error);
void outline_destroy(Outline *outline, const amble_allocator *allocator);

/// Takes the fingers a share of the way to rest.
void outline_rest_fingers(const Outline *outline, const Puppet *puppet, Pose *pose, float share);

/// The skinning matrices of a pose whose fingers are at rest. `models` is room for every joint's.
void outline_skin(const Outline *outline, const Puppet *puppet, const Pose *pose, Matrix *models,
                  Matrix *skin);

#endif
