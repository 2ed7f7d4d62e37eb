#include "game_direction.h"

#include <amble/hit.h>
#include <amble/ik.h>
#include <amble/interaction.h>
#include <amble/ragdoll.h>

enum {
    CRATE_TAG = 7
};

static void tilt(const amble_module_data *self, amble_module_call *call)
{
    const float rotation[] = {0, 0, amble_sine(self->settings[0]), amble_cosine(self->settings[0])};
    amble_module_rotate_joint(call, amble_pack_find_bone(amble_module_pack(call), "head"), rotation);
}

const amble_module TILT_MODULE = {
    .size = sizeof(amble_module),
    .name = "tilt",
    .setting_count = 1,
    .settings = &(const amble_module_setting){"tilt.half_angle", 7.3f, 0, 45, "degrees", NULL},
    .after_ik = tilt,
};

/// On open ground, away from the lift and the slope.
static void look_and_reach(Game *game)
{
    const amble_look look = {sizeof look, .position = {2.25, 2.125, -18.5}, .weight = 0.9f,
                             .blend_time = 0.3f};
    const amble_reach reach = {sizeof reach, .position = {-0.375, 0.875, -19.25},
                               .rotation = {0.1f, 0.2f, 0.3f, 0.9f}, .blend_time = 0.4f};
    amble_character_teleport(game->player, &(amble_placement){{0, 0, -20}, 0.1f});
    SUCCEED(game, amble_character_look_at(game->player, &look, &game->error) &&
                      amble_character_reach(game->player, AMBLE_HAND_RIGHT, &reach, &game->error));
}

static void strike(Game *game)
{
    const amble_launch launch = {sizeof launch, .velocity = {1.3f, 0, -2.9f}};
    const amble_impulse blow = {sizeof blow, .bone = "leftUpperArm", .impulse = {3.1f, 1.7f, -21.3f},
                                .has_point = 1, .point = {0.25, 1.375, -20}};
    SUCCEED(game, amble_character_look_at(game->player, NULL, &game->error) &&
                      amble_character_reach(game->player, AMBLE_HAND_RIGHT, NULL, &game->error) &&
                      amble_character_hit(game->archetype, game->player, &blow, &game->error) &&
                      amble_character_launch(game->player, &launch, &game->error));
}

static void weaken(Game *game)
{
    const amble_ragdoll_power power = {sizeof power, AMBLE_PARTS_UPPER_BODY, 0.9f, 0.3f, 0.1f, 0.7f};
    SUCCEED(game, amble_ragdoll_set_power(game->archetype, game->player, &power, &game->error));
}

/// The path leads through a crate, which is taken away in time.
static void set_off(Game *game)
{
    static const double points[] = {2.5, 0, -22.25, 4.125, 0, -20.5};
    const amble_path path = {sizeof path, 2, points, 1.3f, .turns = 1};
    const amble_box crate = {sizeof crate, .center = {3.3f, 0.5f, -21.3f}, .extent = {0.9f, 1, 0.9f},
                             .tag = CRATE_TAG};
    SUCCEED(game, amble_world_add_box(game->world, &crate, &game->error) &&
                      amble_world_build(game->world, &game->error) &&
                      amble_character_set_speed_scale(game->player, 0.7f, &game->error) &&
                      amble_character_go_to(&game->context, game->player, &path, &game->error) &&
                      amble_character_avoid(game->player, (const float[]){0.3f, 0, 0.9f}, &game->error));
}

static amble_context partner_context(const Game *game)
{
    amble_context context = game->context;
    context.recorder = NULL;
    context.collision = amble_world_character_collision(game->world, game->numbers[1]);
    return context;
}

/// It appears inside the player's capsule, so the two push each other apart.
static void bring_partner(Game *game)
{
    game->partner =
        amble_character_create(game->archetype, &(amble_placement){{4.25, 0, -20.25}, 2.3f}, &game->error);
    SUCCEED(game, game->partner);
    game->numbers[0] = amble_world_add_character(game->world, game->archetype, game->player, &game->error);
    game->numbers[1] = amble_world_add_character(game->world, game->archetype, game->partner, &game->error);
    SUCCEED(game, game->numbers[0] && game->numbers[1]);
    game->context.collision = amble_world_character_collision(game->world, game->numbers[0]);
}

static void meet(Game *game)
{
    const amble_interaction_clip clip = {(uint32_t)amble_pack_find_clip(game->pack, "handshake"),
                                         .offset = {0, 0, -0.45f}};
    amble_interaction meeting = {sizeof meeting, 1, &clip, {4.25, 0, -20.375}, 0.3f, .waits = 1};
    SUCCEED(game, amble_character_interact(&game->context, game->player, &meeting, &game->error));
    const amble_context context = partner_context(game);
    meeting.yaw = 3.4416f;
    SUCCEED(game, amble_character_interact(&context, game->partner, &meeting, &game->error));
}

static void tick_partner(Game *game)
{
    const amble_context context = partner_context(game);
    amble_tick(&context, game->partner, &(amble_input){.size = sizeof(amble_input)}, NULL);
    INSIST(amble_world_update_character(game->world, game->numbers[0], game->archetype, game->player) &&
               amble_world_update_character(game->world, game->numbers[1], game->archetype, game->partner),
           "the world has lost a character");
    const uint64_t state = amble_character_hash(game->archetype, game->partner);
    HASH(game, state);
}

static void part(Game *game)
{
    amble_interaction_state state = {.size = sizeof state};
    amble_interaction_read(game->player, &state);
    INSIST(state.status == AMBLE_INTERACTION_DONE, "the handshake ended with status %u",
           (unsigned)state.status);
    INSIST(amble_world_remove_character(game->world, game->numbers[0]) &&
               amble_world_remove_character(game->world, game->numbers[1]) &&
               amble_world_remove_body(game->world, 1),
           "the world has lost a character or the lift");
    game->context.collision = amble_world_build(game->world, &game->error);
    SUCCEED(game, game->context.collision);
    amble_character_destroy(game->archetype, game->partner);
    game->partner = NULL;
}

void direction_run(Game *game, int tick)
{
    if (game->partner)
        tick_partner(game);
    switch (tick % TICKS_PER_SECOND == 0 ? tick / TICKS_PER_SECOND : -1) {
    case 0:
        look_and_reach(game);
        break;
    case 2:
        strike(game);
        break;
    case 3:
        weaken(game);
        break;
    case 4:
        set_off(game);
        break;
    case 5:
        INSIST(amble_world_remove_shapes(game->world, 0, CRATE_TAG) == 1, "the crate was not removed");
        break;
    case 8:
        bring_partner(game);
        break;
    case 9:
        meet(game);
        break;
    case 14:
        SUCCEED(game, amble_interaction_begin(game->player, &game->error) &&
                          amble_interaction_begin(game->partner, &game->error));
        break;
    case DIRECTION_SECONDS:
        part(game);
        break;
    default:
        break;
    }
}

void direction_read(Game *game)
{
    const amble_archetype *archetype = game->archetype;
    amble_ik_state look = {.size = sizeof look};
    amble_ik_state reach = {.size = sizeof reach};
    amble_movement movement = {.size = sizeof movement};
    amble_interaction_state interaction = {.size = sizeof interaction};
    amble_character_look_state(archetype, game->player, &look);
    amble_character_reach_state(archetype, game->player, AMBLE_HAND_RIGHT, &reach);
    amble_character_movement(archetype, game->player, &movement);
    amble_interaction_read(game->player, &interaction);
    const float stopping_distance = amble_character_stopping_distance(archetype, game->player);
    HASH(game, look);
    HASH(game, reach);
    HASH(game, movement);
    HASH(game, interaction);
    HASH(game, stopping_distance);

    const float numbers[] = {amble_sine(stopping_distance), amble_cosine(stopping_distance),
                             amble_arc_tangent(stopping_distance, 0.3f),
                             amble_exponential(stopping_distance)};
    HASH(game, numbers);
    amble_module_data data = {.size = sizeof data};
    if (amble_character_module(archetype, game->player, TILT_MODULE.name, &data))
        HASH(game, data.settings[0]);
    SUCCEED(game, amble_character_check_modules(archetype, game->player, &game->error));
}
