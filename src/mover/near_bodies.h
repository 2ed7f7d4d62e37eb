/// The moving bodies round a capsule. A host says only where a body is, so its motion is how that has
/// changed.
#ifndef AMBLE_MOVER_NEAR_BODIES_H
#define AMBLE_MOVER_NEAR_BODIES_H

#include "world/collision.h"

enum {
    NEAR_BODY_CAPACITY = 8
};

/// Metres in a step. Less motion between two bodies is rounding, and depenetration deals with its sum.
#define LEAST_BODY_MOTION 1e-4f

typedef struct NearBody {
    BodyFrame frame; ///< Where it was in the last step.
    Vec3 velocity;   ///< In that step, at the capsule. Zero if it was put there at once.
    uint32_t number;
} NearBody;

/// Plain bytes, zeroed at first.
typedef struct NearBodies {
    NearBody list[NEAR_BODY_CAPACITY];
    int count;
    uint32_t unused;
} NearBodies;

/// How a body has moved a rider since the last step: zero if it is not in the list, or is gone.
BaseMotion near_body_motion(const NearBodies *bodies, const amble_collision *collision, uint32_t number,
                            Point rider);

/// At the start of a step: updates each body's frame and velocity, and gives its motion by its index.
void near_bodies_follow(NearBodies *bodies, const amble_collision *collision, Point rider, float dt,
                        BaseMotion motions[NEAR_BODY_CAPACITY]);

/// How far away, in metres, a body could be and still reach the capsule in the step after one of dt.
float near_body_reach(float dt);

/// Lists as many of some bodies as fit, except body 0 and those that are gone. A new one's velocity is
/// guessed.
void near_bodies_replace(NearBodies *bodies, const amble_collision *collision, const uint32_t *numbers,
                         int count, Vec3 guess);

/// A body's index in the list, or -1.
int near_body_index(const NearBodies *bodies, uint32_t number);

#endif
