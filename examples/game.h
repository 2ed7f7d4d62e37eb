// The setting up that walk.c spells out, for the other examples to share.
#ifndef EXAMPLE_GAME_H
#define EXAMPLE_GAME_H

#include <amble/amble.h>
#include <amble/world.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct Game {
    amble_error error;
    amble_pack *pack;
    amble_archetype *archetype;
    amble_character *character;
    amble_context context; ///< At 60 Hz.
} Game;

/// Ends the program with the last error, unless all is well.
static inline void game_require(const Game *game, bool well)
{
    if (!well) {
        fprintf(stderr, "%s\n", game->error.message);
        exit(1);
    }
}

/// The program's one argument is a pack. The module may be NULL.
static inline void game_open_with(Game *game, int argc, char **argv, uint32_t controller,
                                  const amble_module *module)
{
    *game = (Game){.context = {.size = sizeof(amble_context), .dt = 1.0f / 60}};
    game->pack = amble_pack_load(argc > 1 ? argv[1] : "starter.amble", NULL, &game->error);
    game_require(game, game->pack);
    const amble_archetype_desc desc = {.size = sizeof desc,
                                       .controller = controller,
                                       .pack = game->pack,
                                       .modules = &module,
                                       .module_count = module != NULL};
    game->context.archetype = game->archetype = amble_archetype_create(&desc, &game->error);
    game_require(game, game->archetype);
    game->character = amble_character_create(game->archetype, NULL, &game->error);
    game->context.scratch = amble_scratch_create(NULL, &game->error);
    game_require(game, game->character && game->context.scratch);
}

static inline void game_open(Game *game, int argc, char **argv, uint32_t controller)
{
    game_open_with(game, argc, argv, controller, NULL);
}

/// Puts the character in a world of a floor and one box. The caller destroys it.
static inline amble_world *game_build_world(Game *game, const amble_box *box)
{
    amble_world *world =
        amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, &game->error);
    game_require(game, world && amble_world_add_box(world, box, &game->error));
    game->context.collision = amble_world_build(world, &game->error);
    game_require(game, game->context.collision);
    return world;
}

static inline void game_close(Game *game)
{
    amble_scratch_destroy(game->context.scratch);
    amble_character_destroy(game->archetype, game->character);
    amble_archetype_destroy(game->archetype);
    amble_pack_destroy(game->pack);
}

#endif
