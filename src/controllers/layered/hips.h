/// Which way the hips face while the body strafes.
///
/// Each sideways direction has two cycles: in one the hips lead, as in walking forward, and in the other they
/// back. A reversal keeps the way that they face, so the legs do not have to wind round each other.
#ifndef AMBLE_CONTROLLERS_LAYERED_HIPS_H
#define AMBLE_CONTROLLERS_LAYERED_HIPS_H

#include "controllers/clip_set.h"
#include "graph/state_machine.h"

/// In the order of a gait's cycles.
typedef enum HipState {
    HIPS_FORWARD,
    HIPS_BACKWARD,
    HIPS_LEFT_LEADING,
    HIPS_RIGHT_LEADING,
    HIPS_LEFT_BACKING,
    HIPS_RIGHT_BACKING,
    HIPS_COUNT
} HipState;

/// Seconds from leading to backing, or back, when the direction stays the same.
#define HIP_SWING_TIME 0.75f

/// The hips' state machine, and the inputs of its conditions.
typedef struct Hips {
    StateMachine machine;
    uint32_t direction; ///< A Cardinal.
    float bias;         ///< 1 asks for hips that face right, and -1 left.
    bool feet_crossing;
    uint8_t unused[3];
} Hips;

extern const StateMachineDef HIPS_MACHINE;

/// The direction of travel at an angle from the facing. The `current` one reaches further by the buffer.
Cardinal direction_of(float angle, float buffer, Cardinal current);

/// Starts in the state that leads the way of the direction, or that suits the bias.
void hips_start(Hips *hips);

/// Advances the state machine. Returns true if it took a transition for a reversal.
bool hips_update(Hips *hips, Graph *graph);

/// The backing cycle's weight in travel to one side.
float hips_backing(const Hips *hips, Side side);

/// The body's yaw from its facing, for an angle of travel, so that the feet run along a cycle's own line.
float hips_yaw_offset(const Hips *hips, const ResponseCurve responses[RESPONSES], float angle);

#endif
