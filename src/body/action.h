/// An action takes the capsule and the whole pose from the controller: a climb, a roll, a ragdoll, a get-up.
///
/// It has two spans. While it *drives*, its own code moves the capsule in place of the stick and sets `time`.
/// After that its clip plays on as a *tail*, until it ends or the player wants something else. The controller
/// sleeps through both and then starts afresh. Each switch is a cut that inertialization hides.
#ifndef AMBLE_BODY_ACTION_H
#define AMBLE_BODY_ACTION_H

#include "body/slots.h"

enum {
    ACTION_LABEL = FIRST_SLOT_LABEL - 1 ///< Controllers' labels stay below this.
};

/// Plain bytes, zeroed at first.
typedef struct Action {
    uint32_t mode; ///< The AMBLE_MODE_ value of the latest action.
    Player player; ///< As it was last shown.
    float time;    ///< In the clip. Moves set it, and the player catches up when it is animated.
    float rate;
    float blend_out;   ///< Seconds.
    float switch_time; ///< Seconds over which the next pose hides a cut.
    float just_ended;  ///< Seconds for which the controller still counts as having been handed back.
    bool drives;
    bool shows;
    bool off_feet; ///< Foot placement lets go while it drives.
    uint8_t unused[1];
} Action;

/// Takes over from the controller, or from another action. The montage's `root_motion` is not read, and a
/// `blend_in` of 0 is a bare cut. NO_CLIP shows the rest pose.
void action_begin(Action *action, uint32_t mode, Montage montage);

/// Moves the clip's time on at the action's rate, and gives the root's step in its own frame.
Root action_advance(Action *action, const amble_pack *pack, float dt);

/// Gives the capsule back. The clip plays on as a tail.
void action_release(Action *action);

/// Gives back the capsule and the pose at once.
void action_end(Action *action);

/// After a move that no action drove: plays the tail on, or cuts it short.
void action_play_tail(Action *action, const Tick *tick);

/// Call once for each animated tick. The result counts only if the action `shows`.
PoseRef action_record(Action *action, Graph *graph);

static inline bool action_is(const Action *action, uint32_t mode)
{
    return action->drives && action->mode == mode;
}

/// "traverse", "roll", "ragdoll" or "getup".
const char *action_name(const Action *action);

#endif
