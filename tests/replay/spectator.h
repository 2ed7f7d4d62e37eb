/// A scenario as a spectator sees it, over a bad link.
#ifndef AMBLE_TESTS_REPLAY_SPECTATOR_H
#define AMBLE_TESTS_REPLAY_SPECTATOR_H

#include "scenario/simulation.h"

#include <amble/network.h>

typedef struct Link {
    float rate;       ///< Reports a second.
    float jitter;     ///< Each is late by up to this many seconds, so they may come out of order.
    float loss;       ///< The fraction of reports that never arrive.
    float correction; ///< Every 1.5 s the reported path jumps by this many metres, or jumps back.
    bool bare;        ///< Reports have no velocity and no input.
} Link;

typedef struct Packet {
    double time;
    double arrival;
    amble_motion motion;
    amble_input input;
} Packet;

typedef struct Spectator {
    Link link;
    Packet *packets;
    int packet_count;
    Point *path; ///< The sender's true position after each tick.
    amble_remote *remote;
} Spectator;

/// Plays the scenario as the sender, and starts it again for the spectator. Its packets come early by the
/// remote's delay, so that both see the same thing at the same time in the scenario. Destroy the remote
/// after.
bool spectator_open(Spectator *spectator, Arena *arena, Simulation *simulation, Link link,
                    amble_error *error);

/// In place of simulation_tick.
void spectator_tick(const Spectator *spectator, Simulation *simulation);

#endif
