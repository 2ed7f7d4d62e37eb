/// The physics asset as an articulated body: its degrees of freedom, and how an impulse sets them moving.
#ifndef AMBLE_POSE_LINKAGE_H
#define AMBLE_POSE_LINKAGE_H

#include "pose/physics_asset.h"

/// One degree of freedom: a turn about one of a segment's own axes, or a slide along one of the pelvis's.
typedef struct Freedom {
    int segment;
    int axis; ///< 0, 1 or 2 for X, Y or Z.
    bool slides;
} Freedom;

enum {
    /// Six in the pelvis, nine in the spine and the neck, four in each leg and seven in each arm.
    MAX_FREEDOMS = 6 + 9 + SIDE_COUNT * (4 + 7)
};

/// Knees and elbows are hinges, and a foot goes with its shin. A segment's freedoms lie together.
typedef struct Linkage {
    const PhysicsAsset *asset;
    int count;
    Freedom freedoms[MAX_FREEDOMS];
} Linkage;

Linkage linkage_make(const PhysicsAsset *asset);

/// From the hips to each segment's joint, given the segments' rotations.
void linkage_joints(const PhysicsAsset *asset, const Quat rotations[MAX_SEGMENTS], Vec3 joints[MAX_SEGMENTS]);

/// A bit for a segment and for each that it hangs from.
static inline uint32_t linkage_chain(const PhysicsAsset *asset, int index)
{
    uint32_t chain = 0;
    for (; index != NO_SEGMENT; index = asset->segments[index].parent)
        chain |= 1u << index;
    return chain;
}

/// The direction of a freedom's axis, given the rotation of its segment.
static inline Vec3 freedom_axis(Freedom freedom, Quat rotation)
{
    return quat_rotate(rotation, vec3(freedom.axis == 0, freedom.axis == 1, freedom.axis == 2));
}

/// How far a joint can still turn about each of its segment's axes, backward and forward. Neither is ever 0.
typedef struct JointRoom {
    Vec3 below;
    Vec3 above;
} JointRoom;

JointRoom joint_room(const Segment *segment, Quat parent_rotation, Quat rotation);

/// An impulse on one segment. Both vectors are along the axes that the segments' rotations are given in.
typedef struct Blow {
    int segment;
    Vec3 point;   ///< From the segment's joint.
    Vec3 impulse; ///< For each kilogram of the whole body, so in m/s.
} Blow;

/// What holds a body against a blow. All zeros, but for the spin, is a limp body in free fall.
typedef struct Support {
    uint32_t fixed;            ///< A bit for each segment whose joint cannot move.
    float planted[SIDE_COUNT]; ///< From 0 to 1: how firmly each ankle is held to the ground.
    float armature;            ///< Muscle, as inertia that a joint adds: a fraction of what hangs from it.
    float fastest_spin;        ///< Radians a second. A joint that would turn faster passes the rest on.
    float stopping_time;       ///< So does one that would reach its limit in fewer seconds than this.
} Support;

/// The change in each freedom's rate, in m/s or radians a second. With nothing fixed or planted, the body
/// gains exactly the blow's linear and angular momentum. Returns the kinetic energy that the blow would give
/// to a body at rest, in joules for each kilogram.
float linkage_respond(const Linkage *linkage, const Quat rotations[MAX_SEGMENTS], const Support *support,
                      Blow blow, float rates[MAX_FREEDOMS]);

#endif
