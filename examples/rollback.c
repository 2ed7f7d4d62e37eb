// An input arrives ten ticks late. The game goes back, plays those ticks again, and is just where it would
// have been. Usage: rollback PACK
#include "game.h"

#include <amble/network.h>

enum {
    LATE_TICK = 90,
    NOW = 100
};

static const amble_input AHEAD = {.size = sizeof(amble_input), .move = {0, 1}};
static const amble_input LEFT = {.size = sizeof(amble_input), .move = {1, 0}};

static uint64_t play(const Game *game, int from, int to, const amble_input *input)
{
    for (int tick = from; tick < to; tick++)
        amble_tick(&game->context, game->character, input, NULL);
    return amble_character_hash(game->archetype, game->character);
}

int main(int argc, char **argv)
{
    Game server;
    game_open(&server, argc, argv, AMBLE_CONTROLLER_MATCHING);
    play(&server, 0, LATE_TICK, &AHEAD);
    const uint64_t truth = play(&server, LATE_TICK, NOW, &LEFT);

    // A real game keeps a ring of snapshots, one for each tick that may yet be corrected.
    Game client;
    game_open(&client, argc, argv, AMBLE_CONTROLLER_MATCHING);
    const size_t size = amble_snapshot_size(client.archetype);
    void *snapshot = malloc(size);
    game_require(&client, snapshot);
    play(&client, 0, LATE_TICK, &AHEAD);
    amble_character_save(client.archetype, client.character, snapshot);
    const uint64_t guess = play(&client, LATE_TICK, NOW, &AHEAD);

    game_require(&client,
                 amble_character_restore(client.archetype, client.character, snapshot, size, &client.error));
    const uint64_t corrected = play(&client, LATE_TICK, NOW, &LEFT);
    printf("The guess was %s. After a rollback from %zu bytes it is %s.\n",
           guess == truth ? "right" : "wrong", size, corrected == truth ? "right, bit for bit" : "wrong");
    free(snapshot);
    game_close(&client);
    game_close(&server);
    return guess == truth || corrected != truth;
}
