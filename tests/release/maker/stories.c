// What happens in each of the recordings. Usage: maker PACK
#include "game.h"

static void push_stick(Game *game, float forward)
{
    game->input.move[1] = forward;
}

/// Runs along a lane from `z`, and presses the jump button.
static void run_at(Game *game, Lane lane, double z, float run_time, float seconds)
{
    game_enter(game, lane, z, 0);
    push_stick(game, 1);
    game_play(game, run_time);
    game_press(game, AMBLE_BUTTON_JUMP, seconds);
}

static void climbs(const amble_pack *pack)
{
    Game game = game_begin(pack, "climbs", AMBLE_CONTROLLER_LAYERED, 30, 0);
    run_at(&game, LANE_LOW_WALL, 0, 0.4f, 2); // With a run-up.
    run_at(&game, LANE_FENCE, 0, 0.4f, 1.3f);
    run_at(&game, LANE_PARAPET, 0.5, 0.4f, 1.8f); // The fall ends in a roll.
    game_play(&game, 1);
    run_at(&game, LANE_TOO_HIGH, 1, 0.3f, 2.6f);

    push_stick(&game, 0); // From a standstill, faster, and once more from halfway.
    game_play(&game, 0.4f);
    game_enter(&game, LANE_HIGH_WALL, 2.4, 0);
    game_set(&game, "traversal.rate", 1.4f);
    game_play(&game, 0.2f);
    game_press(&game, AMBLE_BUTTON_JUMP, 0.7f);
    game_save(&game);
    game_play(&game, 0.3f);
    game_restore(&game);
    game_play(&game, 2);

    const amble_traversal_rule rule = {
        .size = sizeof rule, .kind = AMBLE_TRAVERSAL_HURDLE, .role = "traverse.vault"};
    require(amble_traversal_set_rules(game.archetypes[AMBLE_CONTROLLER_LAYERED], &rule, 1, NULL),
            "set rules");
    run_at(&game, LANE_FENCE, 1, 0.4f, 1);
    amble_traversal_set_rules(game.archetypes[AMBLE_CONTROLLER_LAYERED], NULL, 0, NULL);

    run_at(&game, LANE_PLATFORM, 1.2, 0.3f, 1.2f);
    push_stick(&game, 0);
    game_press(&game, AMBLE_BUTTON_ROLL, 2);
    game_end(&game);
}

static void montages(const amble_pack *pack)
{
    Game game = game_begin(pack, "montages", AMBLE_CONTROLLER_MATCHING, 30, 0);
    game_play(&game, 0.2f);
    game_montage(&game, "slam", (amble_montage){0});
    game_play(&game, 1.8f);
    game_montage(&game, "slam",
                 (amble_montage){.rate = 1.5f, .start_time = 0.3f, .blend_in = -1, .blend_out = 0.5f});
    game_play(&game, 0.4f);
    game_montage(&game, "slam", (amble_montage){.rate = 1.5f, .start_time = 0.3f}); // Three at once.
    game_play(&game, 0.1f);
    game_montage(&game, "wave", (amble_montage){.blend_in = 0.4f});
    game_play(&game, 1.7f);
    amble_montage_stop(game.character, AMBLE_SLOT_FULL_BODY, 0.3f);
    game_play(&game, 0.4f);

    game_montage(&game, "lunge", (amble_montage){.root_motion = 1});
    const amble_warp warp = {
        .size = sizeof warp, .window = "lunge", .position = {0.8, 0, 1.5}, .yaw = 0.7f, .turns = 1};
    require(amble_montage_warp(&game.context, game.character, &warp, NULL), "warp");
    game_play(&game, 0.5f);
    game_save(&game);
    game_play(&game, 1);
    game_restore(&game);
    game_play(&game, 1);

    game_switch(&game, AMBLE_CONTROLLER_LAYERED);
    game_set(&game, "speed.run", 2.2f);
    push_stick(&game, 1);
    game_montage(&game, "wave", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY});
    game_play(&game, 0.7f);
    amble_character_teleport(game.character, &(amble_placement){{-5, 0, 0}, 1});
    game_play(&game, 0.5f);
    game_press(&game, AMBLE_BUTTON_ROLL, 0.5f); // It stops the montage, and another plays over it.
    game_montage(&game, "slam", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY, .rate = 2});
    game_play(&game, 1.2f);

    push_stick(&game, 0);
    game_montage(&game, "wave", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY}); // It waits under the next.
    game_montage(&game, "slam", (amble_montage){.rate = 2});
    game_play(&game, 1);
    amble_montage_stop(game.character, AMBLE_SLOT_UPPER_BODY, 0.1f);
    game.input.overlay = (uint32_t)amble_pack_find_overlay(pack, "gun");
    game_play(&game, 0.8f);
    game.input.facing = AMBLE_FACING_AIM;
    game.input.view_yaw = 0.3f;
    game.input.view_pitch = 0.4f;
    game_play(&game, 1);

    for (uint32_t level = AMBLE_DETAIL_NONE + 1; level-- > 0;) {
        amble_character_set_detail(game.character, level);
        game_montage(&game, "slam", (amble_montage){0});
        game_play(&game, 0.5f);
    }
    game_end(&game);
}

static void go_limp(Game *game, float seconds)
{
    game->input.buttons |= AMBLE_BUTTON_RAGDOLL;
    game_play(game, seconds);
    game->input.buttons &= ~(uint32_t)AMBLE_BUTTON_RAGDOLL;
}

static void ragdolls(const amble_pack *pack)
{
    Game game = game_begin(pack, "ragdolls", AMBLE_CONTROLLER_DISTANCE, 30, 0);
    game.has_physics = true;
    push_stick(&game, 1);
    game_montage(&game, "wave", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY});
    game_play(&game, 0.6f);
    push_stick(&game, 0);
    go_limp(&game, 1.3f);
    game_play(&game, 2.8f);

    game_set(&game, "ragdoll.landing_speed", 6); // A hard landing, with no button.
    game_set(&game, "ragdoll.rest_time", 0.2f);
    game_set(&game, "getup.rate", 1.5f);
    game_enter(&game, LANE_OPEN, 0, 3);
    game_play(&game, 1.2f);
    game_enter(&game, LANE_OPEN, 5, 0);
    game_play(&game, 2.6f);

    game.has_physics = false;
    go_limp(&game, 1.3f);
    game_play(&game, 0.6f);
    go_limp(&game, 0.4f); // Down again, from the get-up.
    game_play(&game, 1.8f);
    game_end(&game);
}

/// The recorder is so small that it keeps only the end.
static void own_mover(const amble_pack *pack)
{
    Game game = game_begin(pack, "own_mover", AMBLE_CONTROLLER_DISTANCE, 60, 170000);
    game.has_own_mover = true;
    game.ticks_between_poses = 6;
    run_at(&game, LANE_HIGH_WALL, 1.5, 0.3f, 2.8f);
    push_stick(&game, 0);
    game_montage(&game, "lunge", (amble_montage){.rate = 2, .root_motion = 1});
    game_play(&game, 0.7f);
    game_enter(&game, LANE_OPEN, 0, 0);
    game_press(&game, AMBLE_BUTTON_ROLL, 0.8f);
    game_end(&game);
}

static void own_mover_falls(const amble_pack *pack)
{
    Game game = game_begin(pack, "own_mover_falls", AMBLE_CONTROLLER_LAYERED, 20, 0);
    game.has_own_mover = game.has_physics = true;
    game.ticks_between_poses = 2;
    push_stick(&game, 1);
    game_play(&game, 0.3f);
    push_stick(&game, 0);
    go_limp(&game, 1.1f);
    game_play(&game, 2.2f);
    game_end(&game);
}

int main(int argc, char **argv)
{
    amble_pack *pack = argc == 2 ? amble_pack_load(argv[1], NULL, NULL) : NULL;
    require(pack, "load the pack");
    climbs(pack);
    montages(pack);
    ragdolls(pack);
    own_mover(pack);
    own_mover_falls(pack);
    amble_pack_destroy(pack);
    return 0;
}
