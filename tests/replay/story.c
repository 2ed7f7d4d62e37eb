#include "replay/story.h"

#include "character/character.h"
#include "replay/recording_format.h"
#include "scenario/replay_view.h"
#include "world/test_world.h"

#include <amble/network.h>

enum {
    RATE = 30
};

static const amble_module PURSE = {sizeof PURSE, .name = "purse", .gameplay_size = sizeof(uint32_t)};
const amble_module *const STORY_MODULE = &PURSE;

typedef struct Game {
    Arena *arena;
    Story *story;
    const amble_pack *pack;
    amble_archetype *archetypes[2];
    amble_character *character;
    amble_context context;
    amble_input input;
    bool has_own_mover;
    Matrix models[MAX_JOINTS];
} Game;

static uint32_t *coins_of(const amble_archetype *archetype, const amble_character *character)
{
    amble_module_data data = {.size = sizeof data};
    return amble_character_module(archetype, (amble_character *)character, PURSE.name, &data) ? data.gameplay
                                                                                              : NULL;
}

static Vec3 bone_in(const amble_pack *pack, const Matrix *models, const char *bone)
{
    return vec3_load(&models[amble_pack_find_bone(pack, bone)].m[12]);
}

Sight story_look(const amble_archetype *archetype, const amble_character *character, const Matrix *models)
{
    const amble_pack *pack = archetype->rig.pack;
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(character, &motion);
    Sight sight = {.hash = amble_character_hash(archetype, character),
                   .mode = motion.mode,
                   .position = point_sub(point_load(motion.position), (Point){0})};
    if (character->cosmetic.lod.level != AMBLE_DETAIL_NONE) {
        sight.head = bone_in(pack, models, "head");
        sight.hand = bone_in(pack, models, "leftHand");
    }
    Arena arena = {0};
    float speed;
    const uint32_t *coins = coins_of(archetype, character);
    CHECK(amble_archetype_get(archetype, "speed.run", &speed));
    const char *text = arena_format(&arena, "%g,%u", speed, coins ? *coins : 0);
    amble_montage_state montage = {.size = sizeof montage};
    for (uint32_t slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        if (amble_montage_read(archetype, character, slot, &montage))
            text =
                arena_format(&arena, "%s,%u:%s", text, slot, pack_text(pack, pack->clips[montage.clip].name));
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, character, i, &event); i++)
        if (event.slot >= 0)
            text = arena_format(&arena, "%s,%s!", text, event.name);
    snprintf(sight.story, sizeof sight.story, "%s", text);
    arena_free(&arena);
    return sight;
}

/// Stands in for physics: the whole body topples forward, and its pelvis sinks.
static void topple(const Game *game)
{
    const amble_archetype *archetype = game->context.archetype;
    amble_ragdoll_state bodies[MAX_SEGMENTS];
    uint32_t count = 0;
    for (; count < MAX_SEGMENTS; count++) {
        bodies[count].size = sizeof *bodies;
        if (!amble_ragdoll_read(archetype, game->character, count, &bodies[count]))
            break;
    }
    for (uint32_t i = 0; i < count; i++) {
        amble_frame *frame = &bodies[i].frame;
        quat_store(frame->rotation,
                   quat_mul(quat_from_vector(vec3(0.06f, 0, 0)), quat_load(frame->rotation)));
        frame->position[1] = fmax(frame->position[1] - 0.04, 0.15);
        amble_ragdoll_write(archetype, game->character, i, &bodies[i]);
    }
}

static void tick(Game *game)
{
    const amble_pose pose = {.size = sizeof pose, .model = game->models};
    if (!game->has_own_mover) {
        amble_tick(&game->context, game->character, &game->input, &pose);
        return;
    }
    amble_motion motion = {.size = sizeof motion};
    if (!amble_act(&game->context, game->character, &game->input)) {
        amble_character_motion(game->character, &motion);
        motion.mode = AMBLE_MODE_GROUND;
        motion.velocity[2] = game->input.move[1];
        motion.position[2] += game->input.move[1] / RATE;
        amble_follow(&game->context, game->character, &game->input, &motion);
    }
    amble_animate(&game->context, game->character);
    amble_evaluate(&game->context, game->character, &pose);
}

static void play(Game *game, float seconds)
{
    Story *story = game->story;
    for (int i = 0; i < (int)roundf(seconds * RATE); i++) {
        if (game->input.buttons & AMBLE_BUTTON_RAGDOLL)
            topple(game);
        tick(game);
        game->input.buttons &= AMBLE_BUTTON_RAGDOLL;
        CHECK(story->tick_count < MOST_STORY_TICKS);
        story->sights[story->tick_count++] =
            story_look(game->context.archetype, game->character, game->models);
    }
}

static void montage(const Game *game, const char *clip, amble_montage asked)
{
    asked.size = sizeof asked;
    asked.clip = (uint32_t)amble_pack_find_clip(game->pack, clip);
    CHECK(amble_montage_play(game->context.archetype, game->character, &asked, NULL));
}

static void climb_and_roll(Game *game)
{
    amble_character_set_seed(game->character, 7);
    game->input.move[1] = 1;
    play(game, 0.5f);
    game->input.buttons = AMBLE_BUTTON_JUMP;
    play(game, 1.5f);
    amble_character_teleport(game->character, &(amble_placement){{10, 0, 0}, 0.2f});
    game->has_own_mover = true;
    play(game, 0.3f);
    game->input.buttons = AMBLE_BUTTON_ROLL;
    play(game, 1);
    game->has_own_mover = false;
    game->input.move[1] = 0;
}

static void fight(Game *game)
{
    const amble_archetype *archetype = game->context.archetype;
    amble_character *character = game->character;
    montage(game, "slam", (amble_montage){.section = "up", .blend_in = 0.1f});
    CHECK(amble_montage_queue(archetype, character, 0, "up", "down", AMBLE_ENDING_HOLD, NULL));
    play(game, 0.5f);
    CHECK(amble_montage_set_rate(character, 0, 1.5f, NULL) &&
          amble_montage_seek(archetype, character, 0, "up", 0.05f, NULL));
    play(game, 0.4f);
    amble_montage_stop(character, 0, 0.3f);
    montage(game, "wave", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY, .mask = "right_arm", .rate = 2});
    CHECK(
        amble_character_look_at(character, &(amble_look){sizeof(amble_look), .position = {14, 1, 6}}, NULL));
    CHECK(amble_character_reach(character, AMBLE_HAND_LEFT,
                                &(amble_reach){sizeof(amble_reach), .position = {10.5, 1.3, 3.5}}, NULL));
    play(game, 0.6f);
    CHECK(amble_character_look_at(character, NULL, NULL) &&
          amble_character_reach(character, AMBLE_HAND_LEFT, NULL, NULL));
    amble_montage_stop(character, AMBLE_SLOT_UPPER_BODY, 0);
    const amble_impulse blow = {sizeof blow, .joint = (uint32_t)amble_pack_find_bone(game->pack, "head"),
                                .impulse = {40, 0, 0}};
    CHECK(amble_character_hit(archetype, character, &blow, NULL));
    play(game, 0.5f);
    montage(game, "lunge", (amble_montage){.root_motion = 1});
    const amble_warp warp = {sizeof warp, .window = "lunge", .position = {10.5, 0, 5}, .yaw = 0.5f,
                             .turns = 1};
    CHECK(amble_montage_warp(&game->context, character, &warp, NULL));
    play(game, 0.4f);
    void *snapshot = arena_allocate(game->arena, amble_snapshot_size(archetype), 1);
    amble_character_save(archetype, character, snapshot);
    play(game, 0.3f);
    CHECK(amble_character_restore(archetype, character, snapshot, amble_snapshot_size(archetype), NULL));
    const int rolled_back = game->story->tick_count;
    play(game, 0.8f);
    for (int i = rolled_back; i < game->story->tick_count; i++)
        game->story->sights[i].slack = 0.3f;
    CHECK(amble_character_launch(character, &(amble_launch){sizeof(amble_launch), .velocity = {0, 3, -2}},
                                 NULL));
    play(game, 0.8f);
}

static void run_errands(Game *game)
{
    amble_character *character = game->character;
    amble_character_teleport(character, &(amble_placement){{20, 0, 0}, 0});
    const double points[] = {20, 0, 1, 22, 0, 3};
    const amble_path path = {sizeof path, .points = points, .point_count = 2, .yaw = 1, .turns = 1};
    CHECK(amble_character_set_speed_scale(character, 0.9f, NULL) &&
          amble_character_go_to(&game->context, character, &path, NULL));
    play(game, 0.2f);
    CHECK(amble_character_avoid(character, (const float[]){1, 0, 1}, NULL));
    play(game, 0.1f);
    CHECK(amble_character_go_to(&game->context, character, NULL, NULL));
    const amble_interaction_clip clip = {
        (uint32_t)amble_pack_find_clip(game->pack, "slam"), {0, 0, -0.5f}, 0};
    const amble_path approach = {sizeof approach, .points = points, .point_count = 1};
    const amble_interaction use = {sizeof use, 1,         &clip, {20, 0, 2}, .approach = &approach,
                                   .rate = 2,  .waits = 1};
    CHECK(amble_character_interact(&game->context, character, &use, NULL));
    while (!amble_interaction_begin(character, NULL))
        play(game, 0.1f);
    play(game, 0.5f);

    CHECK(amble_character_switch(game->archetypes[0], game->archetypes[1], character, NULL));
    game->context.archetype = game->archetypes[1];
    game->input.move[1] = 1;
    play(game, 0.3f);
    CHECK(amble_archetype_set(game->archetypes[1], "speed.run", 2.25f, NULL));
    for (uint32_t level = AMBLE_DETAIL_NONE + 1; level-- > 0;) {
        amble_character_set_detail(character, level);
        play(game, 0.2f);
    }
}

/// A correction from a server, and a load.
static void turn_back(Game *game)
{
    const amble_archetype *archetype = game->context.archetype;
    amble_character *character = game->character;
    const size_t room = 2 * amble_snapshot_size(archetype);
    void *bytes = arena_allocate(game->arena, room, 1);
    *coins_of(archetype, character) = 12;
    play(game, 0.2f);
    size_t size = amble_gameplay_save(archetype, character, bytes, room);
    play(game, 0.2f);
    CHECK(amble_gameplay_restore(&game->context, character, bytes, size, 6, NULL));
    game->input.move[0] = 1; // The prediction was wrong.
    montage(game, "wave", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY, .ending = AMBLE_ENDING_BLEND_OUT});
    for (int i = 0; i < 6; i++)
        tick(game);
    play(game, 0.4f);

    size = amble_save_write(archetype, character, bytes, room);
    play(game, 0.3f);
    CHECK(amble_save_load(archetype, character, bytes, size, NULL, NULL));
    play(game, 0.3f);
}

static void fall(Game *game)
{
    game->input = (amble_input){.size = sizeof(amble_input)};
    const amble_ragdoll_power power = {sizeof power, AMBLE_PART_LEFT_ARM, .weight = 1, .strength = 0.5f};
    CHECK(amble_ragdoll_set_power(game->context.archetype, game->character, &power, NULL));
    play(game, 0.3f);
    game->input.buttons = AMBLE_BUTTON_RAGDOLL;
    play(game, 0.9f);
    game->input.buttons = 0;
    play(game, 1);
}

const Story *story_record(Arena *arena, const amble_pack *pack)
{
    Game *game = ARENA_ARRAY(arena, Game, 1);
    *game = (Game){arena, ARENA_ARRAY(arena, Story, 1), pack, .input.size = sizeof(amble_input)};
    for (uint32_t i = 0; i < 2; i++) {
        const amble_archetype_desc desc = {.size = sizeof desc,
                                           .controller = AMBLE_CONTROLLER_LAYERED + i,
                                           .pack = pack,
                                           .modules = &STORY_MODULE,
                                           .module_count = 1};
        game->archetypes[i] = amble_archetype_create(&desc, NULL);
        CHECK(game->archetypes[i] && amble_archetype_set(game->archetypes[i], "speed.run", 3, NULL));
    }
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {0, 0.5f, 4.5f}, .size = {4, 1, 4}}, 1,
                    (TestWorldOptions){0});
    game->character = amble_character_create(game->archetypes[0], NULL, NULL);
    game->context = (amble_context){
        sizeof(amble_context), 1.0f / RATE,
        game->archetypes[0],   amble_scratch_create(NULL, NULL),
        world.collision,       .recorder = amble_recorder_create(game->archetypes[0], 2 << 20, NULL, NULL)};
    climb_and_roll(game);
    fight(game);
    run_errands(game);
    turn_back(game);
    fall(game);
    game->story->file = recorder_file(arena, game->context.recorder);

    amble_recorder_destroy(game->context.recorder);
    amble_scratch_destroy(game->context.scratch);
    amble_character_destroy(game->archetypes[0], game->character);
    amble_archetype_destroy(game->archetypes[0]);
    amble_archetype_destroy(game->archetypes[1]);
    test_world_close(&world);
    return game->story;
}

Sight story_seek(amble_replay *replay, int tick, amble_moment *moment)
{
    Matrix models[MAX_JOINTS];
    amble_error error;
    *moment = (amble_moment){.size = sizeof *moment};
    cr_assert(amble_replay_seek(replay, (uint32_t)tick, &(amble_pose){sizeof(amble_pose), .model = models},
                                NULL, moment, &error),
              "%s", error.message);
    return story_look(moment->archetype, moment->character, models);
}

int story_check(const Story *story, const amble_pack *pack, Bytes file, float tolerance)
{
    amble_error error;
    amble_replay *replay =
        amble_replay_create_with_modules(pack, file.data, file.size, &STORY_MODULE, 1, NULL, &error);
    cr_assert(replay, "%s", error.message);
    CHECK((int)amble_replay_tick_count(replay) == story->tick_count);
    int exact_count = 0;
    for (int tick = 0; tick < story->tick_count; tick++) {
        amble_moment moment;
        const Sight got = story_seek(replay, tick, &moment);
        const Sight *want = &story->sights[tick];
        const float gap = maximum(vec3_distance(got.head, want->head), vec3_distance(got.hand, want->hand));
        cr_assert(got.mode == want->mode && vec3_distance(got.position, want->position) == 0 &&
                      strcmp(got.story, want->story) == 0 && gap <= tolerance + want->slack,
                  "tick %d has mode %u and %s for %u and %s, and its pose is %g m off", tick, got.mode,
                  got.story, want->mode, want->story, gap);
        CHECK(moment.losses->count == 0 && amble_character_bad_inputs(moment.character) == 0);
        exact_count += moment.exact && got.hash == want->hash;
    }
    amble_replay_destroy(replay);
    return exact_count;
}

void story_check_modes(const Story *story)
{
    for (uint32_t mode = AMBLE_MODE_GROUND; mode <= AMBLE_MODE_GETUP; mode++) {
        int count = 0;
        for (int tick = 0; tick < story->tick_count; tick++)
            count += story->sights[tick].mode == mode;
        cr_assert(count >= 10, "mode %u lasts for %d ticks", mode, count);
    }
}

Bytes recording_disowned(Arena *arena, Bytes file)
{
    FileHeader header = recording_header();
    void *copy = arena_copy(arena, file.data, file.size, 1);
    header.release++;
    file_header_write(header, copy, file.size);
    return (Bytes){copy, file.size};
}
