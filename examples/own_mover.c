// The game has its own mover and its own collision, here a hillside. Amble only animates. Usage: own_mover
// PACK
#include "game.h"

#include <amble/world.h>

#include <math.h>

static const float GRADE = 0.2f; ///< The hill rises this much for each metre along +Z.
static const float SPEED = 1.3f;
static const uint32_t GRASS = 7;

/// Rays are all that the feet need. Walls and ledges take `sweep` and `overlap` too.
static bool hit_hill(void *user, const double origin[3], const float direction[3], float length,
                     amble_hit *hit)
{
    (void)user;
    const float gap = (float)(origin[1] - GRADE * origin[2]);
    const float approach = GRADE * direction[2] - direction[1];
    if (gap < 0 || approach <= 0 || gap > approach * length)
        return false;
    hit->distance = gap / approach;
    for (int axis = 0; axis < 3; axis++)
        hit->point[axis] = origin[axis] + direction[axis] * hit->distance;
    hit->normal[1] = 1 / sqrtf(1 + GRADE * GRADE);
    hit->normal[2] = -GRADE * hit->normal[1];
    hit->surface = GRASS;
    return true;
}

int main(int argc, char **argv)
{
    Game game;
    game_open(&game, argc, argv, AMBLE_CONTROLLER_DISTANCE);
    const amble_collision collision = {.size = sizeof collision, .ray = hit_hill};
    game.context.collision = &collision;
    // Amble predicts where the character will go, so tell it how your mover behaves.
    game_require(&game, amble_archetype_set(game.archetype, "speed.walk", SPEED, &game.error));

    const amble_input input = {.size = sizeof input, .move = {0, 1}, .gait = AMBLE_GAIT_WALK};
    amble_motion motion = {.size = sizeof motion};
    int steps_on_grass = 0;
    for (int tick = 0; tick < 240; tick++) {
        motion.velocity[2] = fminf(motion.velocity[2] + 4 * game.context.dt, SPEED);
        motion.position[2] += motion.velocity[2] * game.context.dt;
        motion.position[1] = GRADE * motion.position[2];

        amble_follow(&game.context, game.character, &input, &motion);
        amble_animate(&game.context, game.character);
        amble_evaluate(&game.context, game.character, NULL);

        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0; amble_character_event(game.archetype, game.character, i, &event); i++) {
            printf("%s at y = %.2f, z = %.2f\n", event.name, event.position[1], event.position[2]);
            steps_on_grass +=
                event.surface == GRASS && fabs(event.position[1] - GRADE * event.position[2]) < 0.05;
        }
    }
    game_close(&game);
    return steps_on_grass < 6;
}
