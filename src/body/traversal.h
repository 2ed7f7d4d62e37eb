/// Mantles, catches, vaults and hurdles: a clip whose root is warped onto an obstacle.
#ifndef AMBLE_BODY_TRAVERSAL_H
#define AMBLE_BODY_TRAVERSAL_H

#include "base/settings.h"
#include "body/action.h"
#include "body/ledge.h"
#include "body/moves.h"

/// The table gives each field's unit and meaning.
typedef struct TraversalSettings {
    float enabled;
    float lowest;
    float highest;
    float highest_catch;
    float reach;
    float reach_time;
    float widest_angle;
    float automatic_catch;
    float fastest_catch;
    float rate;
} TraversalSettings;

extern const Setting traversal_setting_table[];

/// A way over an obstacle, or the reason that there is none. Places are in ledge space.
typedef struct TraversalPlan {
    Ledge ledge;
    uint32_t kind;      ///< An AMBLE_TRAVERSAL_ value.
    uint32_t refusal;   ///< An AMBLE_REFUSAL_ value.
    LedgeClip clip;     ///< With its windows fitted to the start and the end.
    int32_t shown_clip; ///< That clip or a twin of it. The hands' windows are this one's.
    float start_time;
    float rate;
    float run_up; ///< Metres to go before the clip can start.
    Root start;
    Vec3 momentum; ///< The velocity that the capsule has at the start, over and above the clip's.
    Vec3 end;
    uint32_t ends_on_ground;
    /// Seconds that the clip has yet to lose, for a body that sets off more slowly than it does.
    float start_delay;
    uint8_t unused[4];
} TraversalPlan;

/// Plain bytes, zeroed at first.
typedef struct Traversal {
    TraversalPlan plan;            ///< The latest. While it is followed, its ledge moves with the obstacle.
    BodyRelativeTransform mooring; ///< Of the ledge.
    Vec3 run_up_stick;
    float run_up_left; ///< Seconds for which the controller is still steered toward the obstacle.
} Traversal;

/// What traversal reads in one tick.
typedef struct TraversalContext {
    const TraversalSettings *settings;
    const TraversalRules *rules;
    const TraversalClips *moves;
    const PoseAttributes *attributes; ///< Of the pose that is being left.
    const Tick *tick;
} TraversalContext;

// Planning (traversal_make_plan.c)

/// Looks along the stick, or with none the way that the capsule faces.
TraversalPlan traversal_make_plan(const TraversalContext *context, Vec3 stick);

/// Where the capsule is at a time of the route's clip, in ledge space.
Root plan_place(const TraversalPlan *plan, const amble_pack *pack, float time);

/// How unlike a frame of a clip is to the last pose, by what their feet are doing.
float foot_phase_cost(const RigBinding *rig, const PoseAttributes *attributes, const Clip *clip, float time);

/// Whether one clip can be shown on the other's path, as a mirror image can. The pose chooses only between
/// twins, because it differs with the detail level and the capsule must not.
bool clips_are_mirrored(const amble_pack *pack, int first, int second);

// Following (traversal.c)

/// Starts a traversal, or the run-up to one, if the input asks for it and the world allows it. During a
/// run-up it takes over the stick and the jump button.
void traversal_try(Traversal *traversal, const TraversalContext *context, Action *action,
                   MoverIntent *intent);

/// Moves the capsule along the route. Returns false, having ended the action, if the ledge is lost.
bool traversal_move(Traversal *traversal, const Tick *tick, Action *action, Mover *mover);

void traversal_draw(const Traversal *traversal, const Tick *tick);

/// The route's kind or its refusal, in a few words.
const char *plan_text(const TraversalPlan *plan);

#endif
