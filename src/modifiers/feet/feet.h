/// Foot IK, for every controller: feet that stay where they land, on any ground.
///
/// Each foot goes to its animated position plus a lock offset. While the foot bears weight, the offset grows
/// by whatever would have made it slide; in the air it blends out. It needs no bones beyond a humanoid's own.
///
///     feet.c          the modifier, and the order of the steps
///     foot_lock.c     foot locking and corrective steps
///     foot_height.c   each foot's height and tilt, by the rays of ground_probe.c
///     leg_ik.c        the pelvis, and the legs' IK goals
#ifndef AMBLE_MODIFIERS_FEET_FEET_H
#define AMBLE_MODIFIERS_FEET_FEET_H

#include "modifiers/modifier.h"

/// The table gives each field's unit and meaning. Lengths are a typical adult's, and scale with the legs.
typedef struct FeetSettings {
    float enabled;
    float lock;
    float lock_time;
    float release_half_life;
    float clearance;
    float step_distance;
    float step_time;
    float step_lift;
    float max_lock_offset;
    float twist_limit;
    float slope_alignment;
    float look_ahead;
    float pelvis_half_life;
    float pelvis_drop;
} FeetSettings;

/// A foot in character space.
typedef struct FootPose {
    Vec3 ankle;
    Quat orientation; ///< From flat and pointing at +Z.
} FootPose;

/// Where a foot was in the last output pose, in the frame of the collision body under it.
typedef struct LockedSole {
    Point points[SOLE_POINTS];
    float yaw;
    uint32_t body;
} LockedSole;

typedef struct Foot {
    Spring3 lock_offset; ///< Horizontal, from the animated foot.
    Spring twist;
    Vec3 foothold_offset; ///< From the animated landing position to one that is clear of an edge.
    Vec3 avoidance;       ///< How far it has still to go to clear the other leg.
    LockedSole locked_sole;
    Vec3 ground_point;    ///< The ankle, with the height of the ground under it.
    Vec3 normal;          ///< The normal of that ground.
    float support_height; ///< The ground's own height there, without the foot's clearance.
    float landing_height; ///< The height of the ground where it will land.
    float extra_bend;     ///< How much further the knee sticks out than it is animated to.
    float knee_swivel;    ///< The angle by which the knee is swung out of the other's way.
    float lock_weight;    ///< 0 to 1: how firmly it is pinned.
    float plant_weight;   ///< 0 to 1: how far it is pushed down onto the ground.
    float step_left;      ///< Seconds left of a corrective step.
    float time_up;        ///< Seconds since it last bore weight.
    float quiet_left;     ///< Seconds for which its last footstep stands for any other.
    uint32_t unused_too;
    uint32_t surface;
    bool planted;
    uint8_t unused[3];
} Foot;

typedef struct Feet {
    Foot feet[SIDE_COUNT];
    float fade_out; ///< Linear, from 0 to 1, while an action is off its feet.
    uint32_t unused_too;
    Spring pelvis;        ///< The pelvis's height above where it is animated.
    float time_still;     ///< Seconds since the body last travelled.
    bool has_lock_points; ///< The locked soles are valid: false at first and after a teleport.
    bool started;
    uint8_t unused[2];
} Feet;

/// What the animation says about the feet.
typedef struct FootPlacementInput {
    Root root;     ///< In character space. Its height is that of the clips' floor.
    Vec3 velocity; ///< The root's, in m/s.
    float contacts[SIDE_COUNT];
    float locks[SIDE_COUNT];      ///< How firmly a planted foot is to be pinned, from 0 to 1.
    float ik_weights[SIDE_COUNT]; ///< What the masks leave of each foot's IK.
    bool is_held[SIDE_COUNT];     ///< The clip has locked that foot, so it takes no step unless it must.
    float swings[SIDE_COUNT];     ///< How far each foot has still to travel before it lands.
} FootPlacementInput;

/// One leg during a tick's foot placement.
typedef struct Leg {
    const LegMetrics *metrics;
    Limb limb; ///< As animated.
    FootPose animated;
    FootPose placed;  ///< Where foot placement has it so far.
    float clearance;  ///< The height of the placed foot's lowest point over the ground.
    float heel_reach; ///< The reach that lifting the heel would gain.
} Leg;

/// What the steps of placing one foot share.
typedef struct FootContext {
    Foot *foot;
    Leg *leg;
    const Foot *other;
    const FeetSettings *settings;
    const Tick *tick;
    const FootPlacementInput *input;
    Side side;
    float size; ///< The body's scale: 1 for a typical adult.
    float hips_yaw;
} FootContext;

/// The weight of foot IK that an action leaves.
static inline float feet_weight(const Feet *feet)
{
    return 1 - smoothstep(feet->fade_out);
}

static inline Vec3 foot_point(const LegMetrics *leg, FootPose foot, SolePoint point)
{
    return point == SOLE_HEEL ? foot.ankle : vec3_add(foot.ankle, quat_rotate(foot.orientation, leg->ball));
}

/// Decides whether the foot bears weight, and starts a corrective step if it is too far out of place.
/// `tolerance` is 1 for a body that has just come to rest, and more when a step would be a distraction.
void foot_update_contact(const FootContext *context, float tolerance);

/// Foot locking: updates the lock offset and the twist, and places the foot as if on level ground.
void foot_lock(const FootContext *context, bool has_lock_points);

/// Moves a foot that is free to move.
void foot_push(const FootContext *context, Vec3 push);

/// Raises or lowers the placed foot to the ground under it, or along its way to the ground ahead.
void foot_fit_to_ground(const FootContext *context, const Feet *feet);

/// Remembers the placed foot in a collision body's frame, for the next tick's lock.
void foot_save_lock(const FootContext *context, uint32_t body);

/// From the other leg's shin to this one's, where the placed legs pass closest.
Vec3 legs_shin_gap(const Leg *leg, const Leg *other);

/// Sets both legs' goals. To reach a foot it straightens the knee, then lifts a heel, then lowers the pelvis.
void legs_set_goals(Feet *feet, const FeetSettings *settings, Leg legs[SIDE_COUNT],
                    const FootPlacementInput *input, const Tick *tick);

/// After IK, bends the toes up by as much as they would dig into the ground.
void legs_bend_toes(const ModuleData *module, const Tick *tick);

#endif
