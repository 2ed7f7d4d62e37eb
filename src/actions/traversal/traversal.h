/// Mantles, catches, vaults and hurdles: a clip whose root is warped onto an obstacle.
#ifndef AMBLE_ACTIONS_TRAVERSAL_TRAVERSAL_H
#define AMBLE_ACTIONS_TRAVERSAL_TRAVERSAL_H

#include "actions/action.h"
#include "actions/action_ik.h"
#include "actions/traversal/ledge.h"
#include "actions/traversal/rules.h"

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
    float match_feet;
    TraversalRules rules;
} TraversalSettings;

extern const Action TRAVERSAL_ACTION;

/// A way over an obstacle, or the reason that there is none. Positions and velocities are in ledge space.
typedef struct TraversalPlan {
    Ledge ledge;
    uint32_t kind;    ///< An AMBLE_TRAVERSAL_ value.
    uint32_t refusal; ///< An AMBLE_REFUSAL_ value.
    LedgeClip clip;   ///< With its windows fitted to the start and the end.
    /// The LedgeClips of its item that its rule allows, among which is any mirrored one.
    uint32_t rule_clips;
    float start_time; ///< Seconds into the clip.
    float rate;
    float run_up;  ///< Metres to go before the clip can start.
    Root start;    ///< The capsule as the clip starts.
    Vec3 momentum; ///< The velocity that the capsule has at the start, over and above the clip's.
    Vec3 end;      ///< The capsule's position at the release.
    uint32_t ends_on_ground;
    /// Seconds of delay still to be taken out of the play rate, for a start that is slower than the clip's.
    float start_delay;
    uint32_t is_items_own; ///< The clip was made for the item that is held.
} TraversalPlan;

/// Gameplay state.
typedef struct Traversal {
    TraversalPlan plan;         ///< The latest. While it is followed, its ledge moves with the obstacle.
    BodyRelativeTransform base; ///< The ledge, in the frame of the body that it is on.
    Vec3 run_up_stick;
    float run_up_left; ///< Seconds for which the controller is still steered toward the obstacle.
    uint32_t is_climbing;
    uint32_t unused;
} Traversal;

/// A hand on the ledge.
typedef struct LedgeHandIk {
    Window window; ///< In the clip that plays, which may be the mirrored one.
    Vec3 position; ///< The wrist's target, in ledge space.
    Vec3 offset;   ///< From the animated wrist to that position, when it last held on.
    float fade;    ///< Linear, from 0 to 1.
} LedgeHandIk;

/// Cosmetic state.
typedef struct TraversalIk {
    ActionIk body;
    LedgeHandIk hands[SIDE_COUNT];
    float hanging; ///< Fades to 1 while the feet are off the ground.
} TraversalIk;

// Planning (plan.c)

/// Looks for an obstacle along the stick, or with no stick the way that the capsule faces.
TraversalPlan traversal_make_plan(const ModuleData *module, const Tick *tick, Vec3 stick);

/// Where the capsule is at a time of the plan's clip, in ledge space.
Root plan_root(const TraversalPlan *plan, const amble_pack *pack, float time);

// Following the plan (traversal.c)

/// Whether a traversal could begin now, if the arbiter allows.
bool traversal_is_possible(const ModuleData *module, const Tick *tick);

/// Whether a clip that was not matched to the feet may still be changing them over. Foot IK must then wait:
/// it would plant a foot that is far away, and pull the hips down to it.
bool traversal_swaps_feet(const TraversalPlan *plan, float time);

/// The plan's kind or its refusal, in a few words.
const char *plan_text(const TraversalPlan *plan);

// The pose (traversal_ik.c)

/// The plan's clip or its mirror image, whichever leaves a held item's hand free, or else matches the
/// feet's phase better.
int traversal_choose_clip(const ModuleData *module, const Tick *tick);

HandUse traversal_hand_use(const ModuleData *module, const Tick *tick);

/// Puts the hands on the ledge, and keeps the body out of the obstacle.
void traversal_fit_to_ledge(const ModuleData *module, const Tick *tick);

#endif
