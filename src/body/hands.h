/// Keeping hands out of walls.
#ifndef AMBLE_BODY_HANDS_H
#define AMBLE_BODY_HANDS_H

#include "body/tick.h"

typedef struct Hands {
    Vec3 pushes[SIDE_COUNT];
    Vec3 elbow_pushes[SIDE_COUNT];
} Hands;

/// Bends each arm of a pose in stage space by as much as its hand would be inside something.
/// A weight of 0 lets hands be, as when they are meant to touch. With `together` at 1 they share a grip, and
/// move as one, and the elbows, which then stick out, are tucked in too.
void hands_avoid_walls(Hands *hands, float weight, float together, const Tick *tick, Pose *pose);

#endif
