/// What the files of the program in game.c share. All keep to its rule: their own arithmetic is exact.
#ifndef AMBLE_TESTS_PLATFORMS_GAME_STATE_H
#define AMBLE_TESTS_PLATFORMS_GAME_STATE_H

#include "program.h"

#include <amble/camera.h>
#include <amble/network.h>
#include <amble/world.h>

enum {
    TICKS_PER_SECOND = 64, ///< A power of two, so that every tick's time is exact.
    MOST_JOINTS = 256
};

typedef struct Game {
    amble_pack *pack;
    amble_context context;
    amble_archetype *archetype;
    amble_world *world;
    amble_character *player;
    amble_character *copy;    ///< The player as another machine shows it.
    amble_character *partner; ///< NULL while it is not in the world.
    uint32_t numbers[2];      ///< The player's and the partner's, in the world's list of characters.
    amble_remote *remote;
    amble_sender *sender;
    amble_remote *spectator;  ///< Takes the sender's packets,
    amble_character *replica; ///< and shows the player as this.
    amble_camera *camera;
    amble_matrix models[MOST_JOINTS];
    amble_error error;
    uint64_t hash;
} Game;

/// FNV-1a.
static inline void hash_in(Game *game, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        game->hash = (game->hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
}

#define HASH(game, value) hash_in(game, &(value), sizeof(value))
#define SUCCEED(game, call) INSIST(call, "%s: %s", #call, (game)->error.message)

#endif
