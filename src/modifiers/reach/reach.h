/// Reaching for a frame with either hand.
///
/// reach.c follows the targets. trunk.c bends and lowers the body until they are within an arm's length, and
/// arm.c then poses the clavicles, the arms and the hands.
#ifndef AMBLE_MODIFIERS_REACH_REACH_H
#define AMBLE_MODIFIERS_REACH_REACH_H

#include "modifiers/ik_target.h"

/// Gameplay state, of which there is one for each hand.
typedef struct ReachGoal {
    IkTarget target;
    Quat rotation; ///< Of the hand's frame, in the world. All zeros if there is none.
    uint32_t arm_only;
    uint32_t unused;
} ReachGoal;

static inline bool reach_has_rotation(const ReachGoal *goal)
{
    return quat_dot(goal->rotation, goal->rotation) > 0;
}

/// Where a reach wants an arm, on the chest. Each part follows what is asked at a limited speed, so that no
/// target can flip it.
typedef struct ArmPose {
    Vec3 wrist;        ///< In arm coordinates: see arm.c.
    Vec3 rotation;     ///< The hand's rotation vector from rest, about its frame's axes.
    float swivel;      ///< The elbow's.
    float posed_twist; ///< The wrist's in the last pose, before the reach.
} ArmPose;

typedef struct HandReach {
    Pursuit wrist; ///< In path coordinates: see reach.c.
    ArmPose arm;
    float error;
    bool is_active; ///< It has a target, or has yet to blend out.
    bool is_behind;
    bool is_given_up;
    bool has_arm; ///< The last pose had weight on that ArmPose.
} HandReach;

/// The ways in which the body helps. The angles are the chest's, about the root's axes.
typedef enum Help {
    HELP_PITCH,
    HELP_TWIST,
    HELP_ROLL,
    HELP_SINK, ///< Metres by which the hips go down.
    HELP_COUNT
} Help;

/// Cosmetic state. It is all in the visible root's frame, so a teleport leaves it right.
typedef struct Reach {
    HandReach hands[SIDE_COUNT];
    Spring helps[HELP_COUNT];
    float legs_fade; ///< Linear, from 0 to 1: how far the pelvis may move over the feet.
    float grip_slip; ///< Likewise: how far a second hand has let go of an item that has left its reach.
    bool is_active;  ///< A hand is, or the body has yet to straighten.
    bool lacks_feet; ///< The last pose had no foot IK to hold its feet down.
    bool is_stale;   ///< Poses have been skipped, so the next has nothing to blend from.
    uint8_t unused[1];
} Reach;

typedef struct ReachSettings {
    float blend_time;
    float bend_limit;
    float twist_limit;
    float sink_limit;
    float shoulder_limit;
} ReachSettings;

/// A hand's *frame* has +Z along the fingers and +Y out of the back of the hand.
typedef struct ArmSetup {
    Vec3 shoulder; ///< In the rest pose's model space.
    float length;
    Quat frame; ///< The hand's frame in its joint's.
} ArmSetup;

typedef struct ReachSetup {
    ArmSetup arms[SIDE_COUNT];
    int chest;       ///< The joint from which the arms hang.
    Quat chest_rest; ///< In model space.
} ReachSetup;

extern const Module REACH_MODIFIER;

/// 1 for the left, and -1 for the right.
static inline float side_sign(Side side)
{
    return side == SIDE_LEFT ? 1 : -1;
}

/// The angle from the middle of an arm's range to an offset from its shoulder, in the body's frame.
float arm_swing(Vec3 offset, Side side);

/// Where a hand's pursuit has got to, in character space.
Vec3 reach_point(const ModuleData *module, Side side, Root root);

/// Advances the helps, and adds them to the spine's goal and to the shift of the hips.
void trunk_help(const ModuleData *module, const Tick *tick);

/// Swivels the legs' goals, so that a squat parts the knees and a twist leaves them over the feet.
void trunk_part_knees(const Reach *reach, const Tick *tick);

void arms_measure(ReachSetup *setup, const RigBinding *rig);

/// Before the spine is solved: keeps free arms hanging, and held items level, as the trunk tips.
void arms_hang(const Reach *reach, const Tick *tick);

void arms_pose(const ModuleData *module, const Tick *tick);

#endif
