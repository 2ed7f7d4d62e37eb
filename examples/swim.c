// A game's own controller: starts in mid-air over a lake, falls in, treads water, swims to the shore and
// wades out. The module is in modules/swimming.c. Usage: swim PACK
#include "game.h"

#include <swimming.h>

#include <math.h>

static const double SURFACE = 2.5;

static amble_motion push(const Game *game, float stick, int seconds)
{
    const amble_input input = {.size = sizeof input, .move = {0, stick}};
    for (int tick = 0; tick < 60 * seconds; tick++) {
        swimming_set_surface(game->archetype, game->character, &SURFACE); // A real game asks its water.
        amble_tick(&game->context, game->character, &input, NULL);
    }
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(game->character, &motion);
    return motion;
}

int main(int argc, char **argv)
{
    Game game;
    game_open_with(&game, argc, argv, AMBLE_CONTROLLER_MATCHING, &SWIMMING_MODULE);
    const amble_box shore = {.size = sizeof shore, .extent = {10, 1, 100}, .rotation = {-0.1f, 0, 0, 0.995f}};
    amble_world *world = game_build_world(&game, &shore);
    amble_character_teleport(game.character, &(amble_placement){{0, 5, -3}, 0});

    const amble_motion treading = push(&game, 0, 5);
    const amble_motion swimming = push(&game, 1, 3);
    const amble_motion ashore = push(&game, 1, 12);
    printf("It floated with its feet %.2f m under, swam at %.2f m/s, and walked %.2f m above the water.\n",
           SURFACE - treading.position[1], swimming.velocity[2], ashore.position[1] - SURFACE);
    game_require(&game, amble_character_check_modules(game.archetype, game.character, &game.error));
    amble_world_destroy(world);
    game_close(&game);
    return !(treading.mode == MODE_SWIM && treading.position[1] > 0.5 &&
             fabsf(treading.velocity[1]) < 0.01f && swimming.mode == MODE_SWIM && swimming.velocity[2] > 1 &&
             ashore.mode == AMBLE_MODE_GROUND && ashore.position[1] > SURFACE);
}
