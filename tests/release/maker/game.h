/// A small game for release 1.0's public API. It records a character, and notes what that release showed.
#ifndef AMBLE_TESTS_RELEASE_MAKER_GAME_H
#define AMBLE_TESTS_RELEASE_MAKER_GAME_H

#include "amble_ode.h"

#include <amble/debug.h>
#include <amble/montage.h>
#include <amble/network.h>
#include <amble/overlay.h>
#include <amble/recording.h>
#include <amble/traversal.h>

#include <stdio.h>

/// Each lane runs along +Z, and has one obstacle 3 m from its start.
typedef enum Lane {
    LANE_OPEN,
    LANE_LOW_WALL,
    LANE_HIGH_WALL,
    LANE_TOO_HIGH, ///< It is caught from a jump.
    LANE_PARAPET,  ///< On a roof, with a drop beyond it.
    LANE_FENCE,
    LANE_PLATFORM, ///< It sways and turns.
    LANE_COUNT
} Lane;

typedef struct Game {
    const amble_pack *pack;
    amble_archetype *archetypes[3];
    amble_character *character;
    amble_context context;
    amble_input input;
    amble_world *world;
    uint32_t platform;
    amble_ode_ragdoll *ragdoll;
    bool has_physics;
    bool
        has_own_mover; ///< The host moves the capsule along the floor, and makes each pass a call of its own.
    void *snapshot;
    double time;
    int tick;
    int ticks_between_poses;
    const char *name;
    FILE *shown;
} Game;

/// Starts NAME.rec and NAME.txt. `capacity` is the recorder's.
Game game_begin(const amble_pack *pack, const char *name, uint32_t controller, float hz, size_t capacity);
void game_end(Game *game);

/// Ticks with the present input.
void game_play(Game *game, float seconds);

/// Holds a button for one tick, and plays on.
void game_press(Game *game, uint32_t button, float seconds);

/// Teleports to `z` metres along a lane, and `height` metres over its ground.
void game_enter(Game *game, Lane lane, double z, double height);

void game_montage(Game *game, const char *clip, amble_montage montage);
void game_set(Game *game, const char *setting, float value);
void game_switch(Game *game, uint32_t controller);
void game_save(Game *game);
void game_restore(Game *game);

/// Exits if a call has failed.
void require(bool succeeded, const char *what);

#endif
