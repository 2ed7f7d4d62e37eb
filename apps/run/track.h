/// Where the capsule and the feet went in a run. It is taken from joint positions and the scenario's boxes
/// alone, and trusts nothing that the controller believes about its feet.
#ifndef AMBLE_RUN_TRACK_H
#define AMBLE_RUN_TRACK_H

#include "scenario/body.h"
#include "scenario/scenario.h"

typedef struct TrackedSole {
    Point position;  ///< The joint's world position.
    float clearance; ///< Above the joint's height on a flat foot; negative if it has sunk.
    int box;         ///< What is under it, or NO_BOX for the floor.
} TrackedSole;

enum {
    NO_BOX = -1
};

typedef struct TrackTick {
    double time;
    Point position;
    int grounded_ticks; ///< How many have passed, this one included, since a teleport or a fall.
    bool teleported;
    TrackedSole soles[SIDE_COUNT][FOOT_POINTS];
    float intrusion; ///< How far the deepest joint of the body is inside the floor or a box.
} TrackTick;

typedef struct Track {
    const Scenario *scenario;
    const Skeleton *skeleton;
    FootJoints feet[SIDE_COUNT];
    int window; ///< The ticks in about 1/30 s, over which speeds are taken.
    TrackTick *ticks;
    int count;
} Track;

/// Has room for all of the scenario's ticks.
Track track_create(Arena *arena, const Scenario *scenario, const amble_pack *pack);
void track_add(Track *track, const BodySnapshot *snapshot, bool grounded, bool teleported);

/// The speed over its surface of a foot's stillest point that bears weight at a tick; negative if none does.
/// A point bears weight if it touches for two windows before and one after, which leaves out touchdown and
/// lift-off, when a real foot is low but still moving.
float track_slip(const Track *track, int tick, Side side);

#endif
