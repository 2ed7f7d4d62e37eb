/// Recording pose operations, and resolving them.
///
/// A controller is ordinary C that records operations; recording advances nothing. Resolving then pushes
/// weights down from the result, advances the players that have any, and blends their curves, events and root
/// motion, touching no bones. It leaves a Program, which makes the bones later or never.
#ifndef AMBLE_GRAPH_GRAPH_H
#define AMBLE_GRAPH_GRAPH_H

#include "graph/events.h"
#include "graph/program.h"

/// A clip and its clock. It lives in the controller's state.
typedef struct Player {
    int32_t clip;
    float time;
} Player;

/// What a pose carries besides bones.
typedef struct Signals {
    Root motion; ///< This tick's step, in the root's frame.
    float curves[MAX_CURVES];
} Signals;

/// A recorded operation. Using one twice does its work once.
typedef int PoseRef;

enum {
    MAX_RECORDED = 127,
    REST_POSE = 0 ///< Always there. It also stands in for whatever does not fit.
};

typedef struct Recorded {
    Operation operation;
    Player *player;
} Recorded;

/// Lives for one tick.
typedef struct Graph {
    const amble_pack *pack;
    float dt;
    uint8_t label; ///< Given to operations as they are recorded.
    int count;
    Recorded recorded[MAX_RECORDED];
} Graph;

void graph_begin(Graph *graph, const amble_pack *pack, float dt);

/// A player's clip, which will advance at that rate.
PoseRef graph_play(Graph *graph, Player *player, float rate);

/// `from` at a share of 0 and `to` at 1.
PoseRef graph_blend(Graph *graph, PoseRef from, PoseRef to, float share);

/// Multiplies the turning of the root motion, then adds more at a rate.
PoseRef graph_steer(Graph *graph, PoseRef pose, float turn_scale, float turn_rate);

/// Orientation warping: turns the legs, and the root motion, so that the clip travels in another direction.
PoseRef graph_orient(Graph *graph, PoseRef pose, float angle);

void graph_resolve(Graph *graph, PoseRef result, Program *program, Signals *signals, Events *events);

#endif
