/// The snapshot interpolation buffer: a remote character's reports, and its state between or after them.
#ifndef AMBLE_NETWORK_INTERPOLATION_H
#define AMBLE_NETWORK_INTERPOLATION_H

#include "math/vector.h"

#include <amble/amble.h>

enum {
    MAX_REMOTE_SAMPLES = 64
};

/// A report from the network (amble_remote_receive), or the state interpolated from reports.
typedef struct RemoteSample {
    double time; ///< Seconds, by the sender's clock.
    Point position;
    Vec3 velocity;     ///< In m/s. Zero if it was not given.
    Vec3 extrapolated; ///< How far it has coasted past the last report. Zero in a report.
    float yaw;
    uint32_t ground_body;
    bool airborne;
    bool crouched;
    amble_input input; ///< Its size is 0 if it was not given.
} RemoteSample;

typedef struct InterpolationBuffer {
    RemoteSample list[MAX_REMOTE_SAMPLES]; ///< In order of time.
    int count;
    float teleport_distance; ///< Metres of unexplained travel that are not interpolated.
    float gravity;           ///< In m/s^2.
    Vec3 platform_velocity;  ///< The velocity of the ground under the local copy.
} InterpolationBuffer;

/// Inserts a report in order, unless it is a repeat. When the buffer is full, the oldest goes.
void interpolation_add(InterpolationBuffer *buffer, const RemoteSample *report);

/// Drops the reports that no time from this one on depends on.
void interpolation_forget(InterpolationBuffer *buffer, double time);

/// The character at a time: interpolated between two reports, or coasting to rest from the last. The buffer
/// must not be empty. A coasting character has no input but its view.
RemoteSample interpolation_sample(const InterpolationBuffer *buffer, double time);

/// Whether a capsule in that AMBLE_MODE_ is to be shown in the air, by one who knows only its path.
static inline bool mode_is_airborne(uint32_t mode)
{
    return mode == AMBLE_MODE_AIR || mode == AMBLE_MODE_TRAVERSE || mode >= AMBLE_MODE_GAME;
}

#endif
