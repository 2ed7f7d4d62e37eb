/// Clips from short tables of key poses. This is a whole clip, in which the right hand goes to a shelf and
/// back:
///
///     static const KeyPose REACH[] = {
///         {0},
///         {0.5f, .pose.arms[SIDE_RIGHT] = {.on_target = 1, .target = {-0.2f, 1.5f, 0.5f}}},
///         {.time = 1.2f},
///     };
///
/// Every number moves smoothly through its keys, never overshoots them unless the clip `overlaps`, and holds
/// still between two that are equal. So a foot or a hand is planted by giving it the same position twice.
/// A clip that takes a few steps on level ground can list them instead: see steps.h.
#ifndef AMBLE_CORE_STARTER_KEYED_H
#define AMBLE_CORE_STARTER_KEYED_H

#include "base/memory.h"
#include "core/starter/control_pose.h"
#include "core/starter/grasp.h"
#include "core/starter/steps.h"

typedef struct KeyPose {
    float time;
    float crouch; ///< Adds this much of CROUCHED to the pose.
    Vec3 root;    ///< Where the capsule is. It does not move the body.
    float root_yaw;
    ControlPose pose;
    /// If the clip has a grasp. Its position is from the right shoulder, along the clip's axes.
    PropPose prop;
} KeyPose;

typedef struct KeyedClip {
    const KeyPose *keys; ///< From time 0, in order. A single key gives a single-frame pose.
    int key_count;
    uint32_t tags; ///< TAG_CROUCH is added wherever the keys crouch.
    bool loops;    ///< The last key must then repeat the first.
    bool mirrored;
    bool brisk;         ///< It starts on the move and not from rest, and has twice the frames.
    bool fine;          ///< It has twice the frames, for quick motion that starts from rest.
    bool overlaps;      ///< Free parts lag their keys and swing past them: see overlap.h. It must not loop.
    float crouch;       ///< Added to every key's.
    float speed;        ///< Carries the root and the body forward together.
    const Grasp *grasp; ///< How the right hand holds the keys' prop, or NULL. It is not mirrored.
    Steps steps;        ///< If there are any, they move the feet in place of the keys.
} KeyedClip;

/// For a pose whose arms mirror each other.
#define BOTH_ARMS(...) .arms = {{__VA_ARGS__}, {__VA_ARGS__}}

/// A body that has just risen goes a little past upright before it settles.
#define PAST_UPRIGHT                                                           \
    .hips.z = 0.012f, .pelvis.pitch = -1, .chest.pitch = -2, .head.pitch = -1, \
    BOTH_ARMS(.swing = -3, .elbow = 2)

/// For the first two fields of a KeyedClip.
#define KEY_POSES(table) .keys = (table), .key_count = COUNT_OF(table)

/// The sum of two keys, each times a weight, number by number.
KeyPose key_pose_mix(KeyPose a, float a_weight, KeyPose b, float b_weight);

/// The clip through the keys, complete but for its name and roles.
Take keyed_take(Arena *arena, const Rig *mannequin, const KeyedClip *clip);

#endif
