/// An action takes the capsule and the pose from the controller for a while: a climb, a roll, a ragdoll.
///
/// While it *drives*, its own code moves the capsule and advances its clip. After its release the clip plays
/// on as an interruptible blend-out, until it ends or the player wants something else. The controller sleeps
/// through both, and then starts afresh. The arbiter (arbiter.h) decides when an action may begin.
#ifndef AMBLE_ACTIONS_ACTION_H
#define AMBLE_ACTIONS_ACTION_H

#include "modifiers/modifier.h"
#include "montage/montage_pose.h"
#include "montage/root_motion.h"

enum {
    ACTION_LABEL = FIRST_SLOT_LABEL - 1 ///< Of an action's pose task. Controllers' labels stay below it.
};

/// Who has the character: gameplay state that all actions share.
typedef struct ActionState {
    uint32_t owner; ///< The latest action, as an index into the archetype's modules.
    uint32_t mode;  ///< The AMBLE_MODE_ value that the game is told while it drives.
    int32_t clip;   ///< May be NO_CLIP, for the rest pose.
    float start_time;
    float time;
    float rate;
    float blend_out;       ///< Seconds.
    float just_ended;      ///< Seconds for which its end still counts as recent.
    uint32_t change_count; ///< Of the pose's source. The animate pass blends whenever it has grown.
    float change_time;     ///< Seconds that the latest change takes to blend.
    /// If not 0, the mode that the game is told while an action is about to begin. It lasts for one move.
    uint32_t pending_mode;
    bool steers;    ///< That action is steering the controller to its start.
    bool is_active; ///< It drives, or is blending out.
    bool drives;
    bool off_feet;      ///< Foot IK fades out while it drives.
    bool is_controller; ///< It is a game's controller, so montages play over it and actions interrupt it.
    bool is_anchored;   ///< It is tied to something in the world, so a teleport ends it.
    uint8_t unused[2];
} ActionState;

/// What an action works on in the move pass.
typedef struct ActionContext {
    ModuleData module;
    const Tick *tick;
    ActionState *action;
    Mover *mover;
    MoverIntent *intent; ///< What the controller's move will get, if there is one.
    Montages *montages;
} ActionContext;

/// A clip for an action to play. Times are seconds.
typedef struct ActionClip {
    Player player; ///< With the time to start from.
    float rate;
    float blend_in;
    float blend_out;
} ActionClip;

/// An active action's state has come by name, perhaps from a pack whose clips had other roles and lengths.
typedef struct ActionRefit {
    const ActionState *action; ///< Its clip is NO_CLIP if the pack lacks it. Its times are moved afterward.
    Mover *mover;
    /// The time in the action's clip that answers to one in the clip as it was.
    float (*retime)(const struct ActionRefit *refit, float time);
} ActionRefit;

/// The rows of the arbiter's table.
typedef enum ActionPriority {
    ACTION_VOLUNTARY,  ///< The player asks for it.
    ACTION_FORCED,     ///< It happens to the character.
    ACTION_CONTROLLER, ///< A game's controller, which stands in for the archetype's.
    ACTION_PRIORITIES
} ActionPriority;

typedef struct Action {
    Module module;
    ActionPriority priority;

    /// Runs before every move. It calls action_begin if it wants the character and `may_begin`.
    void (*before_move)(const ActionContext *context, bool may_begin);

    /// Runs after the controller's move, if it may begin then, as on a landing. May be NULL.
    void (*after_move)(const ActionContext *context);

    /// Moves the capsule while it is active. Returns false to leave the move to the controller.
    bool (*move)(const ActionContext *context);

    /// Returns a clip to play in place of the action's own, with the same root motion: a mirrored clip that
    /// suits the feet better. The pose differs with the LOD, and the capsule must not. May be NULL.
    int (*choose_clip)(const ModuleData *module, const Tick *tick);

    /// Records the pose, in place of playing the action's clip. `player` is for its own use. May be NULL.
    PoseRef (*record)(const ModuleData *module, const Tick *tick, Graph *graph, Player *player);

    /// Says which hands the clip needs, so that an item in the other stays out. If it is NULL, it needs both.
    HandUse (*hand_use)(const ModuleData *module, const Tick *tick);
    /// Names the state for the debugger. If it is NULL, the module's name serves.
    const char *(*state_name)(const ActionState *action);
    /// Moves the times that it keeps. If it cannot go on, it leaves the capsule in a safe place and returns
    /// false. If this is NULL, it goes on unless its clip is lost.
    bool (*refit)(const ModuleData *module, const ActionRefit *refit);
} Action;

/// Takes over from the controller or another action, and stops the montages.
void action_begin(const ActionContext *context, uint32_t mode, ActionClip clip);

/// The same for a game's controller, which leaves the montages playing.
void action_begin_as_controller(const ActionContext *context, uint32_t mode, ActionClip clip);

/// Changes the clip and the mode of the action that has the character. A `blend_in` of 0 asks for no blend.
void action_play(ActionState *action, uint32_t mode, ActionClip clip);

/// Says that the pose's source has changed. Every change of owner is blended by way of this.
static inline void action_note_change(ActionState *action, float blend_time)
{
    action->change_count++;
    action->change_time = blend_time;
}

/// Moves the clip's time on at the action's rate, and gives the root's step in its own frame.
Root action_advance(ActionState *action, const amble_pack *pack, float dt);

/// Lets the player interrupt. Until then the clip plays on as a blend-out, and `move` still runs.
static inline void action_release(ActionState *action)
{
    action->drives = false;
}

/// Gives back the capsule and the pose at once.
void action_end(ActionState *action);

static inline bool action_is_limp(const ActionState *action)
{
    return action->pending_mode == AMBLE_MODE_RAGDOLL ||
           (action->drives && action->mode == AMBLE_MODE_RAGDOLL);
}

/// Whether it is this module that drives.
static inline bool action_drives(const ModuleData *module, const Tick *tick)
{
    return tick->action->drives && tick->action->owner == module->index;
}

/// How unlike a clip's frame is to the last pose, by what their feet are doing, as metres of error in a root.
float foot_phase_cost(const Tick *tick, int index, float time);

/// Whether one clip can be played on the other's root motion, as its mirror image can.
bool clips_are_mirrored(const amble_pack *pack, int first, int second);

#endif
