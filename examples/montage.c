// A character runs with a torch, and plays a clip on its upper body as it goes. Usage: montage PACK
#include "game.h"

#include <amble/montage.h>
#include <amble/overlay.h>

int main(int argc, char **argv)
{
    Game game;
    game_open(&game, argc, argv, AMBLE_CONTROLLER_LAYERED);
    const int32_t torch = amble_pack_find_overlay(game.pack, "torch");
    const int32_t shrug = amble_pack_find_clip(game.pack, "stand.break.shoulders");
    if (torch < 0 || shrug < 0) {
        fputs("This example wants the starter set's torch and idle breaks.\n", stderr);
        game_close(&game);
        return 1;
    }

    const amble_input input = {.size = sizeof input, .move = {0, 1}, .overlay = (uint32_t)torch};
    const amble_montage montage = {
        .size = sizeof montage, .slot = AMBLE_SLOT_UPPER_BODY, .clip = (uint32_t)shrug};
    game_require(&game, amble_montage_play(game.archetype, game.character, &montage, &game.error));
    int ticks = 0;
    for (; amble_montage_read(game.archetype, game.character, montage.slot, NULL); ticks++)
        amble_tick(&game.context, game.character, &input, NULL);

    amble_held held = {.size = sizeof held};
    const bool holds = amble_character_held(game.character, &held);
    printf("The montage took %d ticks. Draw the torch %.2f m up.\n", ticks, held.model.translation[1]);
    game_close(&game);
    return !holds || ticks == 0;
}
