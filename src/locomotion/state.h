/// The locomotion state: what the body is doing, gathered once in each tick for whichever controller runs.
#ifndef AMBLE_LOCOMOTION_STATE_H
#define AMBLE_LOCOMOTION_STATE_H

#include "locomotion/mass.h"
#include "locomotion/movement_curves.h"

/// Vectors are horizontal and along the world's axes, unless they say otherwise. Times are in seconds. It is
/// zeroed whenever the controller starts afresh.
typedef struct LocomotionState {
    Vec3 velocity; ///< Of the centre of mass, as are the speed, the displacement and the stop.
    float speed;
    float previous_speed;
    float displacement; ///< Metres over the ground since the last tick.
    float displacement_speed;
    /// In the capsule's frame, as a fraction of what the mover can do: of its acceleration while it speeds
    /// up, and of its braking while it slows.
    Vec3 relative_acceleration;

    Vec3 input_direction;  ///< The stick's, after walls; zero if there is no input.
    float wanted_speed;    ///< What the stick and the gait ask for.
    float time_with_input; ///< Kept after the stick is let go.
    float time_without_input;

    // Stop prediction: where the body will come to rest, or turn back in a pivot. Zero if it will not.
    Vec3 stop_point;
    float stop_distance;

    float yaw_rate; ///< Of the capsule.
    float root_lag; ///< From the visible root to the capsule's facing: the root yaw offset, negated.
    float view_yaw;
    float view_rate;    ///< While the body holds to the view. Smoothed, so that a flick counts for little.
    float travel_angle; ///< From the capsule's facing to the velocity. Kept at rest.

    float time_to_apex;
    float time_falling;  ///< Kept after landing.
    float landing_left;  ///< Counts down after a landing, while that is still recent.
    float landing_speed; ///< Of that landing, in m/s.

    uint32_t facing; ///< An AMBLE_FACING_ value.
    uint32_t item;

    bool is_known; ///< False before the first tick.
    bool has_input;
    bool reversing; ///< The input opposes the velocity.
    bool against_wall;
    bool crouched;
    bool jumping; ///< In the air and rising.
    bool falling;
    bool stance_changed; ///< These three hold for one tick.
    bool facing_changed;
    bool item_changed;
    bool squares_up; ///< The body is to face just as the capsule does, as at the end of a path.
    /// Written by foot IK: in the last pose that foot was due a step, which was left to the controller.
    bool foot_misplaced[SIDE_COUNT];
    uint8_t unused[3];
} LocomotionState;

/// A body that squares up turns by a clip if it lags by more than this, and otherwise by small steps.
#define SQUARING_ANGLE (46 * DEGREES)

/// The lag from which a standing body turns in place, given the controller's setting.
static inline float turn_in_place_angle(const LocomotionState *state, float setting)
{
    return state->squares_up ? minimum(setting, SQUARING_ANGLE) : setting;
}

/// Replaces the last tick's state with this one's. `root_yaw` is the visible root's, from the capsule's.
void locomotion_state_update(LocomotionState *state, const Mass *mass, const Tick *tick, float root_yaw,
                             uint32_t item);

/// Where the mass will come to rest, from where it is now, if the capsule brakes under those curves.
Vec3 stop_point(const Mass *mass, const MovementCurves *curves, const Tick *tick);

#endif
