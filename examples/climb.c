// A game's own action: walks to a ladder, rests halfway up, steps off at the top and comes down again.
// The module is in modules/ladder.c. Usage: climb PACK
#include "game.h"

#include <ladder.h>

#include <math.h>

static const Ladder LADDER = {.foot = {0, 0, 2}, .spacing = 0.3f, .rungs = 12};

/// Holds the stick toward the ladder, or away, for some seconds.
static amble_motion push(const Game *game, float stick, int seconds)
{
    const amble_input input = {.size = sizeof input, .move = {0, stick}, .gait = AMBLE_GAIT_WALK};
    for (int tick = 0; tick < 60 * seconds; tick++) {
        ladder_offer(game->archetype, game->character, &LADDER); // A real game finds the nearest.
        amble_tick(&game->context, game->character, &input, NULL);
    }
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(game->character, &motion);
    return motion;
}

int main(int argc, char **argv)
{
    Game game;
    game_open_with(&game, argc, argv, AMBLE_CONTROLLER_MATCHING, &LADDER_MODULE);
    const amble_box tower = {.size = sizeof tower, .center = {0, 1.8f, 7.15f}, .extent = {4, 3.6f, 10}};
    amble_world *world = game_build_world(&game, &tower);

    push(&game, 1, 4);
    const amble_motion resting = push(&game, 0, 1);
    const amble_motion top = push(&game, 1, 5);
    const amble_motion bottom = push(&game, -1, 12);
    const double rung = resting.position[1] / LADDER.spacing;
    printf("It rested on rung %.2f, stepped off %.2f m up, and came down to %.2f m.\n", rung, top.position[1],
           bottom.position[1]);
    game_require(&game, amble_character_check_modules(game.archetype, game.character, &game.error));
    amble_world_destroy(world);
    game_close(&game);
    return !(resting.mode == MODE_LADDER && rung > 0.5 && fabs(rung - round(rung)) < 0.01 &&
             top.mode == AMBLE_MODE_GROUND && fabs(top.position[1] - 3.6) < 0.01 &&
             bottom.mode == AMBLE_MODE_GROUND && fabs(bottom.position[1]) < 0.01);
}
