/// Telling when two files hold one body, so that its motion can be copied from joint to joint by name.
#ifndef AMBLE_RETARGET_SAME_BODY_H
#define AMBLE_RETARGET_SAME_BODY_H

#include "retarget/edit_pose.h"

typedef struct NamedRest {
    const EditPose *rest;
    const char *const *names;
    const bool *added; ///< For each joint, whether the baker guessed where it is. May be NULL.
} NamedRest;

/// What follows "mixamorig:" or "Armature|".
const char *joint_name_without_namespace(const char *name);

/// Two exports of one body may differ in their armatures, namespaces and extra joints. Whatever the answer,
/// `joint_map` gets the source's joint with the name of each of the target's, or NO_JOINT.
bool same_body(const NamedRest *source, const NamedRest *target, int *joint_map);

#endif
