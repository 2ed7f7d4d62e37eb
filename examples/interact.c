// A character walks round to a bench and sits down; then it gets up, and shakes hands with another.
// Usage: interact PACK
#include "game.h"

#include <amble/interaction.h>

static const float HALF_TURN = 3.14159265f;

static uint32_t clip_named(const Game *game, const char *name)
{
    const int32_t clip = amble_pack_find_clip(game->pack, name);
    if (clip < 0) {
        fprintf(stderr, "This example wants the starter set's \"%s\".\n", name);
        exit(1);
    }
    return (uint32_t)clip;
}

static amble_interaction_state state_of(const amble_character *character)
{
    amble_interaction_state state = {.size = sizeof state};
    amble_interaction_read(character, &state);
    return state;
}

static void tick(const Game *game, amble_character *character)
{
    const amble_input input = {.size = sizeof input, .gait = AMBLE_GAIT_WALK};
    amble_tick(&game->context, character, &input, NULL);
}

static bool sit_and_stand(Game *game)
{
    // All three end in the same place, so whichever starts nearest to the character's way is picked.
    const char *const names[] = {"sit_down", "sit_down_left", "sit_down_right"};
    amble_interaction_clip clips[3];
    for (int i = 0; i < 3; i++)
        clips[i] = (amble_interaction_clip){.clip = clip_named(game, names[i])};
    const amble_interaction bench = {.size = sizeof bench,
                                     .clip_count = 3,
                                     .clips = clips,
                                     .position = {4, 0, 1},
                                     .yaw = HALF_TURN,
                                     .ending = AMBLE_ENDING_HOLD};
    game_require(game, amble_character_interact(&game->context, game->character, &bench, &game->error));
    while (state_of(game->character).status < AMBLE_INTERACTION_DONE)
        tick(game, game->character);
    const amble_interaction_state seated = state_of(game->character);
    printf("It sat down by \"%s\", from %.1f s in.\n", names[seated.choice], seated.entry_time);

    const amble_montage stand_up = {
        .size = sizeof stand_up, .clip = clip_named(game, "stand_up"), .root_motion = 1};
    game_require(game, amble_montage_play(game->archetype, game->character, &stand_up, &game->error));
    while (amble_montage_read(game->archetype, game->character, AMBLE_SLOT_FULL_BODY, NULL))
        tick(game, game->character);
    return seated.status == AMBLE_INTERACTION_DONE;
}

static bool shake_hands(Game *game, amble_character *const pair[2])
{
    // One frame for both, in which they stand 0.9 m apart and face each other.
    const uint32_t clip = clip_named(game, "handshake");
    const amble_interaction_clip places[2] = {{clip, {0, 0, -0.45f}, 0}, {clip, {0, 0, 0.45f}, HALF_TURN}};
    for (int i = 0; i < 2; i++) {
        const amble_interaction greeting = {
            .size = sizeof greeting, .clip_count = 1, .clips = &places[i], .position = {1, 0, 3}, .waits = 1};
        game_require(game, amble_character_interact(&game->context, pair[i], &greeting, &game->error));
    }
    while (state_of(pair[0]).status < AMBLE_INTERACTION_DONE &&
           state_of(pair[1]).status < AMBLE_INTERACTION_DONE) {
        const bool both_ready = state_of(pair[0]).status == AMBLE_INTERACTION_READY &&
                                state_of(pair[1]).status == AMBLE_INTERACTION_READY;
        for (int i = 0; i < 2; i++) {
            if (both_ready)
                amble_interaction_begin(pair[i], NULL);
            tick(game, pair[i]);
        }
    }
    return state_of(pair[0]).status == AMBLE_INTERACTION_DONE &&
           state_of(pair[1]).status == AMBLE_INTERACTION_DONE;
}

int main(int argc, char **argv)
{
    Game game;
    game_open(&game, argc, argv, AMBLE_CONTROLLER_MATCHING);
    amble_character *other =
        amble_character_create(game.archetype, &(amble_placement){.position = {-2, 0, 6}}, &game.error);
    game_require(&game, other);
    const bool went_well =
        sit_and_stand(&game) && shake_hands(&game, (amble_character *[]){game.character, other});
    puts(went_well ? "They shook hands, and ended in the same tick." : "An interaction failed.");
    amble_character_destroy(game.archetype, other);
    game_close(&game);
    return !went_well;
}
