/// The animation graph: recording pose tasks, and resolving them.
///
/// A controller is ordinary C that records tasks; recording advances nothing. Resolving then pushes weights
/// down from the result, advances the players that have any, and blends their curves, events and root motion,
/// touching no bones. It leaves a TaskList, which makes the bones later or never.
#ifndef AMBLE_GRAPH_GRAPH_H
#define AMBLE_GRAPH_GRAPH_H

#include "graph/events.h"
#include "graph/sync.h"
#include "graph/task_list.h"

/// A clip and its clock. It lives in the controller's state.
typedef struct Player {
    int32_t clip;
    float time;
} Player;

/// The time left, in the clip's own seconds. A loop never ends, and a missing clip has ended.
float player_time_left(const Player *player, const amble_pack *pack);

/// What a pose carries besides bones.
typedef struct PoseAttributes {
    Root motion;              ///< This tick's step, in the root's frame.
    float authored_footsteps; ///< The weight in the legs of clips that have footstep events of their own.
    float generated;          ///< Likewise, of clips from the starter set.
    float looping;            ///< And of loops.
    float added_twist;        ///< Radians of the spine's twist that are not the user's own, at most.
    Vec3 acceleration;        ///< What the clips lean and brace for, in m/s^2 in the root's frame.
    float curves[MAX_CURVES];
} PoseAttributes;

/// A recorded task. Using one twice does its work once.
typedef int PoseRef;

enum {
    MAX_RECORDED = 255,
    REST_POSE = 0 ///< Always there. It also stands in for a missing clip, and for whatever does not fit.
};

typedef struct Recorded {
    PoseTask task;
    float step;    ///< How far a clip's time advances.
    float lead_in; ///< How far it has advanced already, if it has no player.
    bool leads;    ///< Its time is dictated, so it cannot follow.
    Player *player;
    SyncGroup *group;
} Recorded;

/// Lives for one tick.
typedef struct Graph {
    const RigBinding *rig;
    const amble_pack *pack;
    float dt;
    float inertial_time; ///< As in TaskList.
    uint8_t label;       ///< Given to tasks as they are recorded.
    int count;
    Recorded recorded[MAX_RECORDED];
} Graph;

void graph_begin(Graph *graph, const RigBinding *rig, float dt);
void graph_resolve(Graph *graph, PoseRef result, TaskList *task_list, PoseAttributes *attributes,
                   Events *events);

// Clips

/// A player's clip, which will advance at that rate.
PoseRef graph_play(Graph *graph, Player *player, float rate);

/// An *evaluator*: the player will move to that time, with the events and root motion on the way.
PoseRef graph_seek(Graph *graph, Player *player, float time);

/// A clip whose clock is kept elsewhere, and has just come to `player.time` at that rate. It has root motion,
/// and gives no events.
PoseRef graph_silent_play(Graph *graph, Player player, float rate);

/// One frame of a clip, with its curves.
PoseRef graph_frame(Graph *graph, int clip, float time);

/// Puts what graph_play or graph_seek gave in a group, and gives it back. The evaluator with the most weight
/// leads; without one, the player with the most.
PoseRef graph_sync(Graph *graph, PoseRef clip, SyncGroup *group);

// Blends

/// `from` at an alpha of 0 and `to` at 1.
PoseRef graph_blend(Graph *graph, PoseRef from, PoseRef to, float alpha);

/// Blends any number of poses. The weights need not sum to 1; if all are 0 it gives the first.
PoseRef graph_mix(Graph *graph, const PoseRef *poses, const float *weights, int count);

/// A blend with one alpha for some parts and another for the rest. Root motion and the feet's curves go with
/// the legs. Where the legs lag, the other curves of `to` are added to those of `from`.
PoseRef graph_blend_masked(Graph *graph, PoseRef from, PoseRef to, BoneMask parts, float alpha,
                           float rest_alpha);

/// The same under one of the rig's masks, which has a weight for each joint.
PoseRef graph_blend_joints(Graph *graph, PoseRef from, PoseRef to, int mask, float alpha);

/// Inertializes a switch in this tick's result over `duration` seconds. The shortest request wins.
void graph_inertialize(Graph *graph, float duration);

/// The duration that asks for a cut: no blend, and an end to any that is under way.
#define CUT_TIME 1e-6f

// Additives. They change the bones and add to the curves, and leave root motion and the feet's curves alone.

/// The additive that takes `reference` to `pose`. Additives can be blended with each other.
PoseRef graph_subtract(Graph *graph, PoseRef pose, PoseRef reference);
PoseRef graph_add(Graph *graph, PoseRef base, PoseRef additive, float alpha);

/// Plays a clip as its difference from the reference that it states, or else from the pose in which it ends.
PoseRef graph_play_additive(Graph *graph, Player *player, float rate);

/// For blends and additives in mesh space: see pose/additive.h. The result must be in local space.
PoseRef graph_to_mesh_space(Graph *graph, PoseRef pose);
PoseRef graph_to_local_space(Graph *graph, PoseRef pose);

// Curves and root motion. A curve is an index below MAX_CURVES; -1 changes nothing.

PoseRef graph_set_curve(Graph *graph, PoseRef pose, int curve, float value);

/// Multiplies the turning of the root motion, then adds more at a rate.
PoseRef graph_steer(Graph *graph, PoseRef pose, float turn_scale, float turn_rate);

/// Orientation warping: turns the legs, and the root motion, so that the clip travels in another direction.
PoseRef graph_orient(Graph *graph, PoseRef pose, float angle);

#endif
