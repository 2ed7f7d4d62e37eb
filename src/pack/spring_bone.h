/// Spring bones, as a VRM describes them: the joints of hair and clothes that sway, and what they collide
/// with. The runtime only keeps them, for a game's own modifier: see examples/modules/spring_bones.c.
#ifndef AMBLE_PACK_SPRING_BONE_H
#define AMBLE_PACK_SPRING_BONE_H

#include "math/vector.h"

#include <amble/pack.h>

/// No length or speed of a spring bone is larger, so their sums and squares stay finite.
#define LARGEST_SPRING_VALUE 1e6f

/// See amble_spring_joint. In a pack they are in the order of their joints.
typedef struct SpringJoint {
    int32_t joint;
    int32_t center;
    Vec3 tail;
    float radius;
    float stiffness;
    float drag;
    Vec3 gravity;
    uint32_t colliders[AMBLE_MAX_SPRING_COLLIDERS / 32];
} SpringJoint;

/// See amble_spring_collider.
typedef struct SpringCollider {
    int32_t joint;
    Vec3 from;
    Vec3 to;
    float radius;
} SpringCollider;

/// In a scene, the joints are nodes, and the lengths are in those nodes' own units.
typedef struct SpringBones {
    SpringJoint *joints;
    SpringCollider *colliders;
    int joint_count;
    int collider_count;
} SpringBones;

/// Whether its numbers are in range. Its indices are not checked.
bool spring_joint_is_bounded(const SpringJoint *spring);
bool spring_collider_is_bounded(const SpringCollider *collider);

#endif
