#include "rules.h"

#include <amble/montage.h>
#include <amble/movement.h>
#include <amble/ragdoll.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CUT_COUNT = 3
};

static const char *const CUTS[CUT_COUNT] = {"first", "second", "third"}; ///< The combo's sections.
static const double SWORD_REACH = 2.5;                                   ///< Metres.
static const float KNOCK_SPEED = 3;                                      ///< In m/s.

static const amble_placement SPAWNS[MAX_PLAYERS] = {{{-2, 0, 0}, 0}, {{2, 0, 0}, 0}};
static const amble_box LEDGE = {.size = sizeof LEDGE, .center = {0, 0.6f, 5}, .extent = {10, 1.2f, 3}};

void game_require(const Game *game, bool is_well)
{
    if (!is_well) {
        fprintf(stderr, "online: %s\n", game->error.message);
        exit(EXIT_FAILURE);
    }
}

static uint32_t find_clip(Game *game, const char *name)
{
    const int32_t clip = amble_pack_find_clip(game->pack, name);
    if (clip < 0)
        snprintf(game->error.message, sizeof game->error.message, "the pack has no clip \"%s\"", name);
    game_require(game, clip >= 0);
    return (uint32_t)clip;
}

void game_open(Game *game, const char *pack_path, uint32_t controller, bool has_physics)
{
    amble_error *error = &game->error;
    game->has_physics = has_physics;
    game->pack = amble_pack_load(pack_path, NULL, error);
    game_require(game, game->pack);
    game->combo_clip = find_clip(game, "sword.combo");
    game->flinch_clip = find_clip(game, "flinch.front");

    const amble_archetype_desc desc = {.size = sizeof desc, .controller = controller, .pack = game->pack};
    game->archetype = amble_archetype_create(&desc, error);
    game->world = amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, error);
    game_require(game, game->archetype && game->world && amble_world_add_box(game->world, &LEDGE, error));
    // Otherwise each machine would choose a climb's leading foot by its own pose, which the server lacks.
    game_require(game, amble_archetype_set(game->archetype, "traversal.match_feet", 0, error));
    game->context = (amble_context){.size = sizeof(amble_context),
                                    .dt = 1.0f / TICK_RATE,
                                    .archetype = game->archetype,
                                    .scratch = amble_scratch_create(NULL, error),
                                    .collision = amble_world_build(game->world, error)};
    game_require(game, game->context.scratch && game->context.collision);
}

void game_close(Game *game)
{
    amble_scratch_destroy(game->context.scratch);
    amble_world_destroy(game->world);
    amble_archetype_destroy(game->archetype);
    amble_pack_destroy(game->pack);
}

Fighter game_spawn(Game *game, int player)
{
    const Fighter fighter = {amble_character_create(game->archetype, &SPAWNS[player], &game->error),
                             game->has_physics ? amble_ode_ragdoll_create(&game->error) : NULL};
    game_require(game, fighter.character && (fighter.ragdoll || !game->has_physics));
    return fighter;
}

void game_remove(const Game *game, Fighter fighter)
{
    amble_ode_ragdoll_destroy(fighter.ragdoll);
    amble_character_destroy(game->archetype, fighter.character);
}

bool game_simulates(const Game *game, const amble_character *character)
{
    return game->has_physics && amble_ragdoll_phase(character) != AMBLE_RAGDOLL_OFF;
}

amble_motion motion_of(const amble_character *character)
{
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(character, &motion);
    return motion;
}

/// Which cut of the combo is playing, or -1.
static int cut_of(const Game *game, const amble_character *character)
{
    amble_montage_state montage = {.size = sizeof montage};
    if (amble_montage_read(game->archetype, character, AMBLE_SLOT_FULL_BODY, &montage) && montage.section)
        for (int cut = 0; cut < CUT_COUNT; cut++)
            if (strcmp(montage.section, CUTS[cut]) == 0)
                return cut;
    return -1;
}

/// The button starts a combo, and in a cut's `cancel` window it chains the next.
static void attack(Game *game, amble_character *character)
{
    const amble_montage combo = {
        .size = sizeof combo, .clip = game->combo_clip, .root_motion = 1, .section = CUTS[0]};
    const int cut = cut_of(game, character);
    if (motion_of(character).mode == AMBLE_MODE_GROUND &&
        !amble_montage_read(game->archetype, character, AMBLE_SLOT_FULL_BODY, NULL))
        amble_montage_play(game->archetype, character, &combo, NULL);
    else if (cut >= 0 && cut + 1 < CUT_COUNT &&
             amble_montage_in_window(game->archetype, character, AMBLE_SLOT_FULL_BODY, "cancel"))
        amble_montage_queue(game->archetype, character, AMBLE_SLOT_FULL_BODY, CUTS[cut], CUTS[cut + 1],
                            AMBLE_ENDING_DEFAULT, NULL);
}

void game_play(Game *game, Fighter fighter, Command command, const amble_pose *pose)
{
    const amble_input input = {
        .size = sizeof input,
        .move = {(float)command.stick[0] / STICK_STEPS, (float)command.stick[1] / STICK_STEPS},
        .view_yaw = (float)command.view_yaw / ANGLE_STEPS,
        .view_pitch = (float)command.view_pitch / ANGLE_STEPS,
        .facing = command.buttons & BUTTON_AIM ? AMBLE_FACING_AIM : AMBLE_FACING_MOVEMENT,
        .buttons = command.buttons & (BUTTON_ATTACK - 1),
        .overlay = command.item};
    if (command.buttons & BUTTON_ATTACK)
        attack(game, fighter.character);
    if (fighter.ragdoll)
        amble_ode_ragdoll_step(fighter.ragdoll, &game->context, fighter.character);
    amble_tick(&game->context, fighter.character, &input, pose);
}

// A cut hits whoever is near and ahead as its `hit` window opens. combo.c sweeps the blade itself.
Blow game_find_blow(const Game *game, const amble_character *attacker, const amble_event *event,
                    const amble_character *target)
{
    if (event->kind != AMBLE_EVENT_CLIP || strcmp(event->name, "hit") != 0)
        return (Blow){BLOW_NONE, 0};
    const amble_motion from = motion_of(attacker);
    const amble_motion to = motion_of(target);
    const double x = to.position[0] - from.position[0];
    const double z = to.position[2] - from.position[2];
    if (hypot(x, z) > SWORD_REACH || x * sinf(from.yaw) + z * cosf(from.yaw) < 0)
        return (Blow){BLOW_NONE, 0};
    return (Blow){cut_of(game, attacker) == CUT_COUNT - 1 ? BLOW_KNOCK_DOWN : BLOW_KNOCK_BACK, from.yaw};
}

// A character that is limp already refuses the launch and the flinch.
void game_take_blow(Game *game, amble_character *character, Blow blow)
{
    if (blow.kind == BLOW_NONE)
        return;
    const amble_launch launch = {.size = sizeof launch,
                                 .velocity = {KNOCK_SPEED * sinf(blow.yaw), 0, KNOCK_SPEED * cosf(blow.yaw)}};
    const amble_montage flinch = {
        .size = sizeof flinch, .slot = AMBLE_SLOT_LAYER, .clip = game->flinch_clip, .blend_in = 0.03f};
    const amble_ragdoll_power faint = {.size = sizeof faint, .weight = 1, .recovery_time = 0.5f};
    amble_character_launch(character, &launch, NULL);
    if (blow.kind == BLOW_KNOCK_DOWN)
        amble_ragdoll_set_power(game->archetype, character, &faint, NULL);
    else
        amble_montage_play(game->archetype, character, &flinch, NULL);
}
