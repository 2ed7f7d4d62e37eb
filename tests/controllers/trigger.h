/// For each role, what a player would do to see it.
#ifndef AMBLE_TESTS_CONTROLLERS_TRIGGER_H
#define AMBLE_TESTS_CONTROLLERS_TRIGGER_H

#include "actions/action_helpers.h"

/// Input that is held for a while. Angles are radians to the left of +Z.
typedef struct InputSpan {
    float seconds;
    RoleGait gait; ///< GAIT_CROUCH holds the crouch button.
    float stick;   ///< From 0 to 1.
    float heading;
    float turn_rate; ///< Radians a second by which the stick turns.
    float view;
    uint32_t buttons;
} InputSpan;

enum {
    TRIGGER_SPANS = 3,
    TRIGGER_ATTEMPTS = 12
};

typedef struct Trigger {
    InputSpan spans[TRIGGER_SPANS]; ///< The first leads in, and the role should show in one of the others.
    uint32_t facing;
    bool strafes_in;  ///< It strafes while it leads in, whatever the facing.
    float jump_speed; ///< 0 for the usual.
    Vec3 start;
    TestBox boxes[2];
    int box_count;
    bool lies_face_up; ///< While the ragdoll button is held.
} Trigger;

/// Attempts differ in timing, so that either foot may be down, and a little in speed and angle. The trigger
/// for a role that has none takes no time.
Trigger trigger_for(Role role, int attempt);

/// Starts the actor afresh in the trigger's world.
void trigger_begin(const Trigger *trigger, Actor *actor, TestWorld *world);

/// Ticks the actor at a time since one of the spans began.
void trigger_tick(const Trigger *trigger, int span, float time, Actor *actor);

#endif
