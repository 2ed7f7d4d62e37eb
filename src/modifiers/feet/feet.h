/// Foot placement, for every controller: each step is planned once, and the foot then stays where it lands.
///
/// A foot goes to its animated position plus an offset. While it bears weight, the offset grows by whatever
/// would have made it slide; in a swing it eases toward the foothold's. It needs no bones beyond a
/// humanoid's.
///
///     feet.c          the modifier, the order of its steps, and footstep events
///     foothold.c      where a swinging foot will land, and the curve that takes it over the ground
///     foot_lock.c     foot locking and corrective steps
///     foot_ground.c   the ground under each foot, and what a foot must keep clear of
///     leg_ik.c        the pelvis, and the legs' IK goals
///
/// Lengths in constants and settings are a typical adult's, and scale with the legs.
#ifndef AMBLE_MODIFIERS_FEET_FEET_H
#define AMBLE_MODIFIERS_FEET_FEET_H

#include "modifiers/modifier.h"

#define WIDEST_STANCE 0.62f ///< Leg lengths from under its hip at which a foot can bear weight.
#define PLANT_TIME 0.07f    ///< Seconds for a foot to be pushed down, or to clear the ground.
#define FASTEST_PUSH 3.0f ///< m/s at which a foot or a knee is moved off its animated path. Faster is a snap.
#define CONTACT_HALF_LIFE 0.02f ///< Seconds in which a foot gives way by half to the ground or to a leg.
#define SHIN_GAP 0.13f          ///< Metres that the shins keep between them.

/// The table gives each field's unit and meaning.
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

/// The sole in the last output pose, and the ground that it stands on, in that ground's own frame.
typedef struct LockedSole {
    Point points[SOLE_POINTS];
    Point ground;
    Vec3 normal;
    float yaw;
    uint32_t body;
    uint32_t surface;
} LockedSole;

/// The plan for one swing. The curve is a line from `from` to the foothold, with a trapezoid on it.
typedef struct Swing {
    Vec3 asked;  ///< Where the ankle was expected to land when the plan was made.
    Vec3 point;  ///< The ground under the ankle at the foothold.
    Vec3 normal; ///< Of that ground.
    Vec3 from;   ///< The ground under the ball when the plan was made.
    float top;   ///< The trapezoid's height, and the slopes of its sides over the whole way.
    float rise;
    float fall;
    bool is_planned;
    bool counts;  ///< It goes by the count of treads, if there is one.
    bool is_open; ///< There is no edge near the foothold, so that may drift as the animation does.
    uint8_t unused[1];
} Swing;

typedef struct Foot {
    LockedSole locked_sole;
    Spring3 lock_offset; ///< Horizontal, from the animated foot.
    Spring twist;
    Swing swing;
    Vec3 shift;         ///< What the ground added to the last foothold.
    Vec3 avoidance;     ///< How far it has still to go to clear the other leg.
    Vec3 ground_point;  ///< Under the ball: the ground, or in a swing the line to the foothold.
    Vec3 normal;        ///< Of that ground. It eases.
    float gap;          ///< How far the foot is carried above that point. Out of a swing, it decays.
    float swivel;       ///< The angle by which the knee is swung out of the other's way.
    float reaching;     ///< From 0 to 1: how much of its clearance it has given up to land.
    float extra_bend;   ///< How much further the knee sticks out than it is animated to.
    float lock_weight;  ///< 0 to 1: how firmly it is pinned.
    float plant_weight; ///< 0 to 1: how far it is pushed down onto the ground.
    float step_left;    ///< Seconds left of a corrective step.
    float time_up;      ///< Seconds since it last bore weight.
    float quiet_left;   ///< Seconds for which its last footstep stands for any other.
    bool planted;
    bool has_ground; ///< The locked sole's ground has been found since it was planted.
    uint8_t unused[2];
} Foot;

typedef struct Feet {
    Foot feet[SIDE_COUNT];
    Spring pelvis;        ///< The pelvis's height above where it is animated.
    float fade_out;       ///< Linear, from 0 to 1, while an action is off its feet.
    float time_still;     ///< Seconds since the body last travelled.
    bool has_lock_points; ///< The locked soles are valid: false at first and after a teleport.
    bool started;
    uint8_t unused[6];
} Feet;

/// One foot and its leg, during a tick's foot placement.
typedef struct Leg {
    Foot *foot;
    const struct Leg *other;
    const Feet *feet;
    const FeetSettings *settings;
    const Tick *tick;
    const LegMetrics *metrics;
    Side side;
    float size; ///< The body's scale: 1 for a typical adult.

    // From the animation.
    Limb limb;
    FootPose animated;
    float heights[SOLE_POINTS]; ///< Of each point of the sole, over the clips' floor.
    float to_go;                ///< How far the foot has still to travel before it lands.
    float hips_yaw;
    float lock;      ///< How firmly a planted foot is to be pinned, from 0 to 1.
    float ik_weight; ///< What the masks leave of this foot's IK.
    Vec3 shove;      ///< The velocity at which the capsule is carried off while the clip stands.

    // What foot placement has made of it so far.
    Vec3 foothold_offset; ///< From where the clip lands.
    FootPose placed;
    float clearance; ///< The height of the placed foot's lowest point over its ground.
} Leg;

/// The weight of foot IK that an action leaves.
static inline float feet_weight(const Feet *feet)
{
    return 1 - smoothstep(feet->fade_out);
}

/// From under the hip to the ankle, were the foot at an offset from its animated position.
static inline Vec3 foot_stance(const Leg *leg, Vec3 offset)
{
    return vec3_flat(vec3_sub(vec3_add(leg->animated.ankle, offset), leg->limb.root));
}

/// The gap to keep between the shins. Legs that are thrown about need more.
static inline float shin_gap(const Leg *leg)
{
    return SHIN_GAP * leg->size * (1 + minimum(vec3_length(leg->tick->locomotion->balance.tilt), 0.5f) / 2);
}

/// The horizontal direction of the toes, however the foot is pitched.
static inline Vec3 foot_forward(FootPose foot)
{
    return vec3_direction(vec3_cross(quat_rotate(foot.orientation, VEC3_LEFT), VEC3_UP), VEC3_FORWARD);
}

/// Decides whether the foot bears weight, and starts a corrective step if it is too far out of place.
void foot_update_contact(const Leg *leg);

/// Sets `foothold_offset`, and plans the swing if there is no plan yet or the prediction has strayed from it.
void foothold_update(Leg *leg);

/// Shortens an offset that would take the foot further from under its hip than it can bear weight.
Vec3 foot_within_reach(const Leg *leg, Vec3 offset);

/// The height of the swing's line under a ball that is at a position, and how far above that its curve is.
float swing_height(const Leg *leg, Vec3 ball, float *lift);

/// Foot locking: updates the lock offset and the twist, and places the foot but for its height.
void foot_lock(Leg *leg);

/// Remembers the placed foot in its ground's frame, for the next tick's lock.
void foot_save_lock(const Leg *leg);

/// Keeps a swinging foot from the other leg, and any foot out of walls.
void foot_avoid(Leg *leg);

/// Raises or lowers the placed foot to the ground under it, or to its swing.
void foot_fit_to_ground(Leg *leg);

/// Sets both legs' goals. To reach a foot it straightens the knee, then lifts a heel, then lowers the pelvis.
void legs_set_goals(Feet *feet, Leg legs[SIDE_COUNT]);

/// After IK, bends the toes up by as much as they would dig into the ground.
void legs_bend_toes(const ModuleData *module, const Tick *tick);

#endif
