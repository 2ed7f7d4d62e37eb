// A whole character, driven through amble_follow by a game with its own physics and mover.
#include "mover/host.h"
#include "support/check.h"

#include <stdlib.h>

static const float dt = 1.0f / 60;

typedef struct Game {
    Host host;
    amble_pack *pack;
    amble_archetype *archetype;
    amble_character *character;
    amble_context context;
    amble_matrix *models;
    Vec3 toes[2]; ///< In the deck's frame.
} Game;

/// What was seen while one input was held.
typedef struct Seen {
    int footsteps;
    uint32_t surface; ///< The last footstep's surface type.
    float foot_path;  ///< Metres that both toes went over the deck.
    float slip;       ///< Mean speed of the slower toe.
} Seen;

static void game_open(Game *game)
{
    host_start(&game->host);
    game->pack = amble_pack_load(AMBLE_STARTER_PACK, NULL, NULL);
    CHECK(game->pack != NULL);
    const amble_archetype_desc desc = {.size = sizeof desc, .pack = game->pack};
    game->archetype = amble_archetype_create(&desc, NULL);
    CHECK(amble_archetype_set(game->archetype, "speed.walk", 1.3f, NULL));
    CHECK(amble_archetype_set(game->archetype, "speed.run", 3, NULL));
    game->character = amble_character_create(game->archetype, NULL, NULL);
    game->context = (amble_context){.size = sizeof(amble_context),
                                    .dt = dt,
                                    .archetype = game->archetype,
                                    .scratch = amble_scratch_create(NULL, NULL),
                                    .collision = &game->host.collision};
    game->models = calloc(amble_pack_joint_count(game->pack), sizeof *game->models);
}

static void game_close(Game *game)
{
    CHECK(amble_character_bad_inputs(game->character) == 0);
    free(game->models);
    amble_scratch_destroy(game->context.scratch);
    amble_character_destroy(game->archetype, game->character);
    amble_archetype_destroy(game->archetype);
    amble_pack_destroy(game->pack);
}

static Vec3 toe_on_deck(const Game *game, int side)
{
    const Host *host = &game->host;
    const Vec3 in_model =
        vec3_load(&game->models[amble_pack_find_bone(game->pack, side ? "rightToes" : "leftToes")].m[12]);
    const Point in_world =
        point_add(point_load(host->motion.position), vec3_turn(in_model, host->motion.yaw));
    return vec3_turn(point_sub(in_world, point_add((Point){0}, host->deck_position)), -host->deck_yaw);
}

static void game_tick(Game *game, const amble_input *input)
{
    host_tick(&game->host, input, dt);
    amble_follow(&game->context, game->character, input, &game->host.motion);
    amble_animate(&game->context, game->character);
    amble_evaluate(&game->context, game->character,
                   &(amble_pose){.size = sizeof(amble_pose), .model = game->models});

    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(game->character, &motion);
    CHECK_VEC3(point_sub(point_load(motion.position), point_load(game->host.motion.position)), VEC3_ZERO, 0);
    CHECK_NEAR(wrap_angle(motion.yaw - game->host.motion.yaw), 0, 1e-5);
    CHECK(motion.mode == game->host.motion.mode);
}

static Seen hold(Game *game, float x, float z, float seconds)
{
    const amble_input input = {.size = sizeof input, .move = {x, z}, .gait = AMBLE_GAIT_WALK};
    Seen seen = {0};
    for (long tick = lroundf(seconds / dt); tick > 0; tick--) {
        game_tick(game, &input);
        float moved[2];
        for (int side = 0; side < 2; side++) {
            moved[side] = vec3_distance(toe_on_deck(game, side), game->toes[side]);
            game->toes[side] = toe_on_deck(game, side);
        }
        seen.foot_path += moved[0] + moved[1];
        seen.slip += minimum(moved[0], moved[1]) / seconds;
        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0; amble_character_event(game->archetype, game->character, i, &event); i++) {
            if (event.kind == AMBLE_EVENT_FOOTSTEP) {
                seen.footsteps++;
                seen.surface = event.surface;
            }
        }
    }
    return seen;
}

Test(host_mover, walks_stands_at_a_wall_and_climbs_a_ramp)
{
    Game game = {0};
    game_open(&game);
    hold(&game, 0, 1, 1);
    const Seen walking = hold(&game, 0, 1, 3);
    CHECK(walking.footsteps >= 5 && walking.footsteps <= 7 && walking.surface == HOST_DECK_SURFACE);
    CHECK_NEAR(walking.slip, 0, 0.15);
    // The host keeps its capsule 2 cm above the ground, but the feet go down to it.
    CHECK_NEAR(minimum(game.toes[0].y, game.toes[1].y), 0.02, 0.02);

    hold(&game, 0, 1, 2.5f);
    const Seen pushing = hold(&game, 0, 1, 1);
    CHECK(pushing.footsteps == 0);
    CHECK_NEAR(pushing.foot_path, 0, 0.02);

    hold(&game, 1, 0, 6);
    const Seen climbing = hold(&game, 1, 0, 2);
    CHECK(climbing.footsteps >= 3 && climbing.surface == HOST_RAMP_SURFACE);
    CHECK_NEAR(climbing.slip, 0, 0.15);
    game_close(&game);
}

Test(host_mover, feet_stay_planted_on_a_deck_that_travels_and_turns)
{
    Game game = {0};
    game_open(&game);
    game.host.deck_velocity = vec3(-1, 0, -1);
    game.host.deck_spin = 0.6f;
    hold(&game, -1, 0, 2);
    hold(&game, 0, 0, 2);
    const Seen riding = hold(&game, 0, 0, 3);
    CHECK(riding.footsteps == 0);
    CHECK_NEAR(riding.foot_path, 0, 0.02);
    game_close(&game);
}
