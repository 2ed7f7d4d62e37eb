#include "game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float LANE_WIDTH = 10;
static const float ROOF_HEIGHT = 2.5f;

void require(bool succeeded, const char *what)
{
    if (succeeded)
        return;
    fprintf(stderr, "maker: could not %s\n", what);
    exit(1);
}

static void add_obstacle(Game *game, Lane lane, float front, float height, float depth)
{
    const amble_box box = {.size = sizeof box,
                           .center = {LANE_WIDTH * (float)lane, height / 2, front + depth / 2},
                           .extent = {4, height, depth}};
    require(amble_world_add_box(game->world, &box, NULL), "add a box");
}

static void build_world(Game *game)
{
    game->world =
        amble_world_create(&(amble_world_desc){.size = sizeof(amble_world_desc), .has_floor = 1}, NULL);
    require(game->world, "make a world");
    add_obstacle(game, LANE_LOW_WALL, 3, 1.1f, 4);
    add_obstacle(game, LANE_HIGH_WALL, 3, 2.1f, 4);
    add_obstacle(game, LANE_TOO_HIGH, 3, 2.9f, 4);
    add_obstacle(game, LANE_PARAPET, -1, ROOF_HEIGHT, 4.3f);
    add_obstacle(game, LANE_PARAPET, 3, ROOF_HEIGHT + 1, 0.3f);
    add_obstacle(game, LANE_FENCE, 3, 0.8f, 0.2f);
    game->platform = amble_world_add_body(game->world, NULL);
    const amble_box platform = {
        .size = sizeof platform, .body = game->platform, .center = {0, 0.5f, 0}, .extent = {5, 1, 5}};
    require(amble_world_add_box(game->world, &platform, NULL), "add the platform");
    game->context.collision = amble_world_build(game->world, NULL);
}

static void move_platform(Game *game)
{
    const double sway = sin(game->time);
    const amble_frame frame = {{LANE_WIDTH * LANE_PLATFORM + 0.8 * sway, 0.1 * sway, 5.5},
                               {0, (float)sin(0.06 * sway), 0, (float)cos(0.06 * sway)}};
    amble_world_move_body(game->world, game->platform, &frame);
}

static FILE *create_file(const char *name, const char *extension)
{
    char path[256];
    snprintf(path, sizeof path, "%s.%s", name, extension);
    FILE *file = fopen(path, "wb");
    require(file, "create a file");
    return file;
}

Game game_begin(const amble_pack *pack, const char *name, uint32_t controller, float hz, size_t capacity)
{
    Game game = {
        .pack = pack,
        .context = {.size = sizeof game.context, .dt = 1 / hz, .scratch = amble_scratch_create(NULL, NULL)},
        .input = {.size = sizeof game.input},
        .ragdoll = amble_ode_ragdoll_create(NULL),
        .ticks_between_poses = 3,
        .name = name,
        .shown = create_file(name, "txt")};
    for (uint32_t i = 0; i < 3; i++) {
        const amble_archetype_desc desc = {.size = sizeof desc, .controller = i, .pack = pack};
        game.archetypes[i] = amble_archetype_create(&desc, NULL);
        require(game.archetypes[i], "make an archetype");
    }
    const amble_archetype *archetype = game.context.archetype = game.archetypes[controller];
    game.character = amble_character_create(archetype, NULL, NULL);
    game.context.recorder = amble_recorder_create(archetype, capacity, NULL, NULL);
    game.snapshot = malloc(amble_snapshot_size(archetype));
    require(game.character && game.context.recorder && game.snapshot && game.ragdoll, "start the game");
    build_world(&game);
    return game;
}

void game_end(Game *game)
{
    const size_t size = amble_recorder_save(game->context.recorder, NULL, 0);
    void *bytes = malloc(size);
    require(bytes, "allocate");
    amble_recorder_save(game->context.recorder, bytes, size);
    FILE *file = create_file(game->name, "rec");
    require(fwrite(bytes, 1, size, file) == size && fclose(file) == 0 && fclose(game->shown) == 0, "write");
    free(bytes);
    free(game->snapshot);
    amble_recorder_destroy(game->context.recorder);
    amble_character_destroy(game->context.archetype, game->character);
    for (int i = 0; i < 3; i++)
        amble_archetype_destroy(game->archetypes[i]);
    amble_scratch_destroy(game->context.scratch);
    amble_ode_ragdoll_destroy(game->ragdoll);
    amble_world_destroy(game->world);
}

// What was shown. The README gives the columns.

static void note_action(const Game *game)
{
    amble_playing playing = {.size = sizeof playing};
    for (uint32_t i = 0; amble_character_playing(game->context.archetype, game->character, i, &playing);
         i++) {
        if (strcmp(playing.label, "action") == 0) {
            fprintf(game->shown, " action %u %.3f", playing.clip, playing.time);
            return;
        }
    }
}

static void note_montages(const Game *game)
{
    amble_montage_state state = {.size = sizeof state};
    for (uint32_t slot = 0; slot <= AMBLE_SLOT_UPPER_BODY; slot++)
        if (amble_montage_read(game->context.archetype, game->character, slot, &state))
            fprintf(game->shown, " montage %u %u %.3f %.2f", slot, state.clip, state.time, state.weight);
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(game->context.archetype, game->character, i, &event); i++)
        if (event.kind == AMBLE_EVENT_CLIP)
            fprintf(game->shown, " event %s", event.name);
}

static void note_tick(const Game *game, const amble_matrix *models, bool has_pose)
{
    static const char *const BONES[] = {"hips", "head", "leftHand", "rightHand", "leftFoot", "rightFoot"};
    amble_motion motion = {.size = sizeof motion};
    amble_obstacle obstacle = {.size = sizeof obstacle};
    amble_held held = {.size = sizeof held};
    amble_character_motion(game->character, &motion);
    amble_traversal_read(game->character, &obstacle);
    fprintf(game->shown, "%u %.3f %.3f %.3f", motion.mode, motion.position[0], motion.position[1],
            motion.position[2]);
    if (motion.mode == AMBLE_MODE_TRAVERSE)
        fprintf(game->shown, " kind %u", obstacle.kind);
    if (amble_character_held(game->character, &held))
        fprintf(game->shown, " held %u %.2f", held.overlay, held.aiming);
    note_action(game);
    note_montages(game);
    if (has_pose && game->tick % game->ticks_between_poses == 0) {
        fprintf(game->shown, " joints");
        for (size_t i = 0; i < sizeof BONES / sizeof *BONES; i++) {
            const float *at = &models[amble_pack_find_bone(game->pack, BONES[i])].m[12];
            fprintf(game->shown, " %.0f %.0f %.0f", 1000 * at[0], 1000 * at[1], 1000 * at[2]);
        }
    }
    fprintf(game->shown, "\n");
}

// Playing

/// Glides at the stick's pace, or at a montage's.
static void move_as_host(Game *game)
{
    const float speed = 2.5f;
    amble_motion motion = {.size = sizeof motion};
    amble_montage_state montage = {.size = sizeof montage};
    amble_character_motion(game->character, &motion);
    amble_montage_read(game->context.archetype, game->character, AMBLE_SLOT_FULL_BODY, &montage);
    motion.mode = AMBLE_MODE_GROUND;
    for (int axis = 0; axis < 3; axis += 2) {
        motion.velocity[axis] = speed * game->input.move[axis / 2] + montage.velocity[axis];
        motion.position[axis] += motion.velocity[axis] * game->context.dt;
    }
    amble_follow(&game->context, game->character, &game->input, &motion);
}

static void tick(Game *game)
{
    amble_matrix models[256];
    const amble_pose pose = {.size = sizeof pose, .model = models};
    models[0].m[15] = 0; // It stays so if no pose is written.
    game->time += game->context.dt;
    move_platform(game);
    if (game->has_physics)
        amble_ode_ragdoll_step(game->ragdoll, &game->context, game->character);
    if (game->has_own_mover) {
        if (!amble_act(&game->context, game->character, &game->input))
            move_as_host(game);
        amble_animate(&game->context, game->character);
        amble_evaluate(&game->context, game->character, &pose);
    } else {
        amble_tick(&game->context, game->character, &game->input, &pose);
    }
    note_tick(game, models, models[0].m[15] != 0);
    game->tick++;
}

void game_play(Game *game, float seconds)
{
    for (long left = lroundf(seconds / game->context.dt); left > 0; left--)
        tick(game);
}

void game_press(Game *game, uint32_t button, float seconds)
{
    game->input.buttons |= button;
    tick(game);
    game->input.buttons &= ~button;
    game_play(game, seconds);
}

void game_enter(Game *game, Lane lane, double z, double height)
{
    const double ground = lane == LANE_PARAPET ? ROOF_HEIGHT : 0;
    amble_character_teleport(game->character,
                             &(amble_placement){{LANE_WIDTH * (double)lane, ground + height, z}, 0});
}

void game_montage(Game *game, const char *clip, amble_montage montage)
{
    montage.size = sizeof montage;
    montage.clip = (uint32_t)amble_pack_find_clip(game->pack, clip);
    require(amble_montage_play(game->context.archetype, game->character, &montage, NULL), "play a montage");
}

void game_set(Game *game, const char *setting, float value)
{
    for (int i = 0; i < 3; i++)
        require(amble_archetype_set(game->archetypes[i], setting, value, NULL), "change a setting");
}

void game_switch(Game *game, uint32_t controller)
{
    amble_character_switch(game->context.archetype, game->archetypes[controller], game->character, NULL);
    game->context.archetype = game->archetypes[controller];
}

void game_save(Game *game)
{
    amble_character_save(game->context.archetype, game->character, game->snapshot);
}

void game_restore(Game *game)
{
    const amble_archetype *archetype = game->context.archetype;
    require(amble_character_restore(archetype, game->character, game->snapshot,
                                    amble_snapshot_size(archetype), NULL),
            "restore");
}
