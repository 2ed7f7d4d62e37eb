// A game on the public headers alone. It makes every call that computes, and prints a hash of the results.
// Its own arithmetic is exact, so neither its compiler's flags nor its floating-point mode can change them.
#include "game_axes.h"
#include "game_direction.h"

#include <amble/amble.h>
#include <amble/batch.h>
#include <amble/camera.h>
#include <amble/matching.h>
#include <amble/montage.h>
#include <amble/network.h>
#include <amble/overlay.h>
#include <amble/ragdoll.h>
#include <amble/recording.h>
#include <amble/reload.h>
#include <amble/save.h>
#include <amble/traversal.h>
#include <amble/world.h>

#include <float.h>
#include <inttypes.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum {
    DIRECTION_START = 21, ///< Seconds.
    REST_SECONDS = 24,    ///< At the end. In them, springs decay to denormal numbers.
    SECONDS = DIRECTION_START + DIRECTION_SECONDS + REST_SECONDS,
    RECORDING_ROOM = 1 << 20
};

static const amble_module *const MODULES[] = {&TILT_MODULE};

/// A lift, a block to climb and a slope.
static void make_world(Game *game)
{
    static const float slope[] = {-30, 0, 7.1f, 30, 0, 7.1f, 0.3f, 4.7f, 40};
    const amble_triangles triangles = {sizeof triangles, .vertex_count = 3, .triangle_count = 1,
                                       .vertices = slope};
    const amble_box block = {sizeof block, .center = {0.1f, 0.45f, 4.3f}, .extent = {6, 0.9f, 2.1f},
                             .rotation = {0, 0.1f, 0, 0.9f}};
    const amble_box lift = {sizeof lift, .body = 1, .extent = {3.3f, 0.2f, 3.3f}};
    amble_world *world = game->world =
        amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, &game->error);
    SUCCEED(game, world && amble_world_add_body(world, &game->error));
    SUCCEED(game, amble_world_add_box(world, &block, &game->error));
    SUCCEED(game, amble_world_add_box(world, &lift, &game->error));
    SUCCEED(game, amble_world_add_triangles(world, &triangles, &game->error));
    game->context.collision = amble_world_build(world, &game->error);
    SUCCEED(game, game->context.collision);
}

static void begin(Game *game, uint32_t controller, uint32_t module_count)
{
    amble_error *error = &game->error;
    const amble_archetype_desc desc = {sizeof desc, controller, game->pack, .modules = MODULES,
                                       .module_count = module_count};
    amble_archetype *archetype = game->archetype = amble_archetype_create(&desc, error);
    SUCCEED(game, archetype && amble_archetype_set(archetype, "matching.turn_in_place_angle", 47.3f, error));
    float angle;
    SUCCEED(game, amble_archetype_get(archetype, "matching.turn_in_place_angle", &angle));
    HASH(game, angle);
    amble_setting setting = {.size = sizeof setting};
    for (uint32_t i = 0; amble_archetype_setting_at(archetype, i, &setting); i++)
        HASH(game, setting.initial);
    const amble_traversal_rule rule = {
        sizeof rule, AMBLE_TRAVERSAL_MANTLE, "traverse.mantle", {0.5f, 1.3f}, {0.3f, 100}, {0, 9.9f}};
    SUCCEED(game, amble_traversal_set_rules(archetype, &rule, 1, error));

    game->context = (amble_context){sizeof(amble_context), 1.0f / TICKS_PER_SECOND, archetype,
                                    .scratch = amble_scratch_create(NULL, error)};
    game->context.recorder = amble_recorder_create(archetype, RECORDING_ROOM, NULL, error);
    game->player = amble_character_create(archetype, &(amble_placement){.yaw = 6.3f}, error);
    game->copy = amble_character_create(archetype, NULL, error);
    game->remote = amble_remote_create(&(amble_remote_desc){sizeof(amble_remote_desc), .delay = 0.1f}, error);
    game->sender = amble_sender_create(&(amble_sender_desc){sizeof(amble_sender_desc), .rate = 21}, error);
    game->spectator = amble_remote_create(NULL, error);
    game->replica = amble_character_create(archetype, NULL, error);
    SUCCEED(game, game->sender && game->spectator && game->replica);
    game->camera = amble_camera_create(NULL, error);
    SUCCEED(game,
            game->context.scratch && game->context.recorder && game->player && game->copy && game->remote);
    SUCCEED(game, game->camera && amble_camera_set(game->camera, "camera.field_of_view", 71.3f, error));
    make_world(game);
}

static void end(Game *game)
{
    amble_world_destroy(game->world);
    amble_camera_destroy(game->camera);
    amble_remote_destroy(game->remote);
    amble_remote_destroy(game->spectator);
    amble_sender_destroy(game->sender);
    amble_character_destroy(game->archetype, game->replica);
    amble_character_destroy(game->archetype, game->copy);
    amble_character_destroy(game->archetype, game->player);
    amble_recorder_destroy(game->context.recorder);
    amble_scratch_destroy(game->context.scratch);
    amble_archetype_destroy(game->archetype);
}

static amble_input input_at(int second)
{
    static const amble_input script[] = {
        {.move = {0, 1}},
        {.move = {0, 1}, .buttons = AMBLE_BUTTON_JUMP},
        {.move = {0.1f, 0.9f}},
        {.move = {-0.7f, 0.7f}, .gait = AMBLE_GAIT_SPRINT},
        {.move = {0.9f, -0.1f}, .buttons = AMBLE_BUTTON_ROLL},
        {.move = {0.3f, 0.4f},
         .view_yaw = 1.1f,
         .view_pitch = 0.3f,
         .facing = AMBLE_FACING_AIM,
         .overlay = 1},
        {.move = {-0.6f, 0.1f}, .buttons = AMBLE_BUTTON_CROUCH, .overlay = 1},
        {.move = {0.2f, 0.8f}, .buttons = AMBLE_BUTTON_RAGDOLL},
    };
    amble_input input = second < (int)(sizeof script / sizeof *script) ? script[second] : (amble_input){0};
    input.size = sizeof input;
    return input;
}

/// What the game does to the player once the stick is at rest.
static void fight(Game *game)
{
    const amble_archetype *archetype = game->archetype;
    const amble_montage combo = {sizeof combo,
                                 .clip = (uint32_t)amble_pack_find_clip(game->pack, "sword.combo"),
                                 .root_motion = 1, .section = "first"};
    const amble_montage flinch = {sizeof flinch, AMBLE_SLOT_LAYER,
                                  (uint32_t)amble_pack_find_clip(game->pack, "flinch.left"),
                                  .mask = "upper_body"};
    SUCCEED(game, amble_montage_play(archetype, game->player, &combo, &game->error) &&
                      amble_montage_play(archetype, game->player, &flinch, &game->error) &&
                      amble_montage_seek(archetype, game->player, AMBLE_SLOT_FULL_BODY, "second", 0.13f,
                                         &game->error) &&
                      amble_montage_queue(archetype, game->player, AMBLE_SLOT_FULL_BODY, NULL, "third", 0,
                                          &game->error) &&
                      amble_montage_set_rate(game->player, AMBLE_SLOT_FULL_BODY, 2.3f, &game->error));
}

static void direct(Game *game, int second)
{
    if (second == 12) {
        amble_character_teleport(game->player, &(amble_placement){{0.25, 0.625, -0.75}, -7.1f});
    } else if (second == 14) {
        const int32_t roll = amble_pack_find_clip(game->pack, "roll.left_foot");
        const amble_montage montage = {sizeof montage, .clip = (uint32_t)roll, .rate = 0.7f,
                                       .start_time = 0.1f, .root_motion = 1};
        const amble_warp warp = {sizeof warp, .position = {-2.125, 0, -3.25}, .yaw = 2.9f, .turns = 1,
                                 .to = 0.7f};
        SUCCEED(game, amble_montage_play(game->archetype, game->player, &montage, &game->error));
        SUCCEED(game, amble_montage_warp(&game->context, game->player, &warp, &game->error));
    } else if (second == 15) {
        amble_montage_stop(game->player, AMBLE_SLOT_FULL_BODY, 0.3f);
    } else if (second == 16) {
        fight(game);
    } else if (second >= 17 && second <= 20) {
        amble_character_set_detail(game->player, (uint32_t)(20 - second));
    }
}

/// Each way to tick takes its turn.
static void tick_player(Game *game, const amble_input *input, int tick)
{
    const amble_context *context = &game->context;
    const amble_pose pose = {sizeof pose, .model = game->models};
    if (tick % 3 == 0) {
        amble_tick(context, game->player, input, &pose);
    } else if (tick % 3 == 1) {
        amble_tick_batch(context,
                         &(amble_batch){sizeof(amble_batch), 1, &game->player, input, .poses = &pose});
    } else {
        amble_motion motion = {.size = sizeof motion};
        amble_character_motion(game->player, &motion);
        if (tick % TICKS_PER_SECOND != 2)
            amble_move(context, game->player, input);
        else if (!amble_act(context, game->player, input))
            amble_follow(context, game->player, input, &motion);
        amble_animate(context, game->player);
        amble_evaluate(context, game->player, &pose);
    }
    hash_in(game, game->models, amble_pack_joint_count(game->pack) * sizeof *game->models);
}

/// Physics in which each body is handed back as it was, or where the animation takes it if it is kinematic.
static void hold_ragdoll(Game *game)
{
    amble_ragdoll_body body = {.size = sizeof body};
    amble_ragdoll_state state = {.size = sizeof state};
    amble_ragdoll_motor motor = {.size = sizeof motor};
    for (uint32_t i = 0; amble_ragdoll_read(game->archetype, game->player, i, &state); i++) {
        amble_ragdoll_describe(game->archetype, i, &body);
        amble_ragdoll_drive(game->archetype, game->player, i, &motor);
        amble_ragdoll_kinematic(game->archetype, game->player, i, game->context.dt, &state);
        amble_ragdoll_write(game->archetype, game->player, i, &state);
        HASH(game, body.inertia);
        HASH(game, motor);
        HASH(game, state.frame);
    }
}

static void read_player(Game *game, const amble_input *input)
{
    const amble_archetype *archetype = game->archetype;
    const amble_character *player = game->player;
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, player, i, &event); i++)
        HASH(game, event.position);
    amble_held held = {.size = sizeof held};
    amble_character_held(player, &held);
    HASH(game, held);
    amble_montage_state montage = {.size = sizeof montage};
    amble_montage_read(archetype, player, AMBLE_SLOT_FULL_BODY, &montage);
    HASH(game, montage.time);
    HASH(game, montage.weight);
    HASH(game, montage.velocity);
    HASH(game, montage.turn_rate);
    amble_socket socket = {.size = sizeof socket};
    amble_socket_pose tip = {.size = sizeof tip};
    SUCCEED(game, amble_pack_socket(game->pack, 0, &socket) &&
                      amble_character_socket(&game->context, player, &socket, &tip, &game->error));
    HASH(game, tip.position);
    HASH(game, tip.rotation);
    const bool is_in_window =
        amble_montage_in_window(archetype, player, AMBLE_SLOT_FULL_BODY, "roll.release");
    HASH(game, is_in_window);
    amble_obstacle obstacle = {.size = sizeof obstacle};
    amble_traversal_find(&game->context, player, input, &obstacle);
    HASH(game, obstacle.edge);
    amble_traversal_read(player, &obstacle);
    HASH(game, obstacle.target);
    amble_candidate candidate = {.size = sizeof candidate};
    amble_character_candidate(archetype, player, game->context.scratch, 0, &candidate);
    HASH(game, candidate.cost);
    amble_clip clip = {.size = sizeof clip};
    amble_pack_clip(game->pack, candidate.clip, &clip);
    HASH(game, clip.duration);
}

/// The packets have the same bytes everywhere, and so has the character that shows them.
static void replicate(Game *game, const amble_context *context, double time)
{
    uint8_t packet[AMBLE_MAX_PACKET_SIZE];
    const size_t size = amble_sender_write(context, game->player, game->sender, time, packet);
    hash_in(game, packet, size);
    SUCCEED(game,
            size == 0 || amble_remote_read(game->archetype, game->spectator, packet, size, &game->error));
    amble_remote_follow(context, game->replica, game->spectator);
    amble_animate(context, game->replica);
    amble_evaluate(context, game->replica, NULL);
    const double shown = amble_remote_time(game->spectator);
    const uint64_t state = amble_character_hash(game->archetype, game->replica);
    HASH(game, shown);
    HASH(game, state);
}

/// The camera and the remote copy both follow the player's motion.
static void watch_player(Game *game, const amble_input *input, double time)
{
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(game->player, &motion);
    const amble_camera_subject subject = {sizeof subject,
                                          .head = {motion.position[0], 1.75, motion.position[2]}, &motion,
                                          input, game->context.collision};
    amble_camera_view view = {.size = sizeof view};
    amble_camera_update(game->camera, &subject, game->context.dt, &view);
    HASH(game, view.position);

    amble_context unrecorded = game->context;
    unrecorded.recorder = NULL;
    INSIST(amble_remote_receive(game->remote, time, &motion, input), "a report was refused");
    amble_remote_follow(&unrecorded, game->copy, game->remote);
    replicate(game, &unrecorded, time);
    const uint64_t states[] = {amble_character_hash(game->archetype, game->player),
                               amble_character_hash(game->archetype, game->copy)};
    HASH(game, states);
}

static void save_and_restore(Game *game)
{
    const size_t size = amble_snapshot_size(game->archetype);
    void *snapshot = malloc(size);
    INSIST(snapshot, "out of memory");
    amble_character_save(game->archetype, game->player, snapshot);
    SUCCEED(game, amble_character_restore(game->archetype, game->player, snapshot, size, &game->error));
    free(snapshot);
}

/// A saved game has the same bytes everywhere, and so has the character that it is loaded into.
static void save_and_load(Game *game)
{
    static unsigned char save[16384];
    memset(save, 0, sizeof save);
    const size_t size = amble_save_write(game->archetype, game->player, save, sizeof save);
    amble_character *loaded = amble_character_create(game->archetype, NULL, &game->error);
    SUCCEED(game, loaded && amble_save_load(game->archetype, loaded, save, size, NULL, &game->error));
    const uint64_t state = amble_character_hash(game->archetype, loaded);
    HASH(game, save);
    HASH(game, state);
    amble_character_destroy(game->archetype, loaded);
}

/// To another controller, so that there is something to blend.
static void reload(Game *game, const amble_archetype *to)
{
    amble_character *heir = amble_character_reload(game->archetype, to, game->player, NULL, &game->error);
    SUCCEED(game, heir);
    const uint64_t state = amble_character_hash(to, heir);
    HASH(game, state);
    amble_character_destroy(to, heir);
}

/// A replay fails at the first tick whose state is not the recorded one.
static void replay(Game *game, const void *recording, size_t size, uint32_t module_count)
{
    amble_replay *replay = module_count == 0
                               ? amble_replay_create(game->pack, recording, size, NULL, &game->error)
                               : amble_replay_create_with_modules(game->pack, recording, size, MODULES,
                                                                  module_count, NULL, &game->error);
    SUCCEED(game, replay && amble_replay_tick_count(replay) > 0);
    amble_moment moment = {.size = sizeof moment};
    for (uint32_t tick = 0; tick < amble_replay_tick_count(replay); tick++) {
        SUCCEED(game, amble_replay_seek(replay, tick, NULL, NULL, &moment, &game->error));
        INSIST(moment.exact, "the recording's state has another layout");
    }
    amble_replay_destroy(replay);
}

static void play(Game *game, uint32_t controller)
{
    const uint32_t module_count = controller == AMBLE_CONTROLLER_LAYERED; // The others play without.
    begin(game, controller, module_count);
    const amble_archetype_desc other = {sizeof other,
                                        module_count ? AMBLE_CONTROLLER_DISTANCE : AMBLE_CONTROLLER_LAYERED,
                                        .pack = game->pack};
    amble_archetype *reloaded = amble_archetype_create(&other, &game->error);
    SUCCEED(game, reloaded);
    for (int tick = 0; tick < SECONDS * TICKS_PER_SECOND; tick++) {
        const int second = tick / TICKS_PER_SECOND;
        const double time = (double)tick / TICKS_PER_SECOND;
        const amble_input input = input_at(second);
        amble_world_move_body(game->world, 1, &(amble_frame){{0, time / 128, 0}, {0, 0.3f, 0, 0.7f}});
        if (tick % TICKS_PER_SECOND == 0) {
            direct(game, second);
            save_and_restore(game);
            save_and_load(game);
            reload(game, reloaded);
        }
        direction_run(game, tick - DIRECTION_START * TICKS_PER_SECOND);
        tick_player(game, &input, tick);
        hold_ragdoll(game);
        read_player(game, &input);
        direction_read(game);
        watch_player(game, &input, time);
    }
    amble_archetype_destroy(reloaded);
    axes_convert_all(game);
    SUCCEED(game, amble_recorder_reload(game->context.recorder, game->archetype, &game->error));
    static unsigned char recording[2 * RECORDING_ROOM];
    const size_t size = amble_recorder_save(game->context.recorder, recording, sizeof recording);
    INSIST(size <= sizeof recording, "the recording does not fit");
    replay(game, recording, size, module_count);
    end(game);
}

/// A body of another build runs with a rifle, on the pack's clips.
static void play_joined(Game *game, const char *body_path)
{
    amble_error *error = &game->error;
    amble_pack *body = amble_pack_load(body_path, NULL, error);
    amble_pack *joined = body ? amble_pack_join(game->pack, body, NULL, error) : NULL;
    const amble_archetype_desc desc = {sizeof desc, AMBLE_CONTROLLER_LAYERED, .pack = joined};
    amble_archetype *archetype = joined ? amble_archetype_create(&desc, error) : NULL;
    amble_character *character = archetype ? amble_character_create(archetype, NULL, error) : NULL;
    const amble_context context = {sizeof context, 1.0f / TICKS_PER_SECOND, archetype,
                                   .scratch = amble_scratch_create(NULL, error)};
    SUCCEED(game, character && context.scratch);
    amble_input input = {sizeof input, .move = {0.6f, 0.7f}};
    const amble_pose pose = {sizeof pose, .model = game->models};
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        input.overlay = tick < TICKS_PER_SECOND ? 0 : (uint32_t)amble_pack_find_overlay(joined, "rifle");
        amble_tick(&context, character, &input, &pose);
        hash_in(game, game->models, amble_pack_joint_count(joined) * sizeof *game->models);
    }
    amble_scratch_destroy(context.scratch);
    amble_character_destroy(archetype, character);
    amble_archetype_destroy(archetype);
    amble_pack_destroy(joined);
    amble_pack_destroy(body);
}

static bool flushes_denormals(void)
{
    volatile float least_normal = FLT_MIN;
    volatile float half = least_normal / 2;
    return half == 0;
}

/// Rounds upward, and traps on every inexact result, so that a call which computes in the game's mode
/// crashes.
static void trap_arithmetic(void)
{
#ifdef __x86_64__
    _mm_setcsr(_MM_ROUND_UP);
#else
    INSIST(false, "only x86-64 has the mode \"trap\"");
#endif
}

int main(int count, char **arguments)
{
    INSIST(count == 4 || count == 5, "usage: game PACK BODY (plain | flush | trap) [RECORDING]");
    const bool flushes = strcmp(arguments[3], "flush") == 0;
    const bool traps = strcmp(arguments[3], "trap") == 0;
    INSIST(flushes_denormals() == flushes, "the program did not start in the mode \"%s\"", arguments[3]);
    if (traps)
        trap_arithmetic();

    static Game game;
    const File file = read_file(arguments[1]);
    amble_pack *loaded = amble_pack_load(arguments[1], NULL, &game.error);
    game.pack = amble_pack_read(file.bytes, file.size, arguments[1], NULL, &game.error);
    SUCCEED(&game, loaded && game.pack);
    amble_pack_destroy(loaded);
    free(file.bytes);
    for (uint32_t controller = 0; controller <= AMBLE_CONTROLLER_DISTANCE; controller++)
        play(&game, controller);
    play_joined(&game, arguments[2]);
    if (count == 5) {
        const File recording = read_file(arguments[4]);
        replay(&game, recording.bytes, recording.size, 0);
        free(recording.bytes);
    }
    amble_pack_destroy(game.pack);
    INSIST(traps || flushes_denormals() == flushes, "Amble did not give the game its mode back");
    printf("game %016" PRIx64 "\n", game.hash);
    return 0;
}
