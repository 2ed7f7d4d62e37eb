// The replay itself compares the state's hash in every tick. This gives it a live world in place of the
// recorded answers, hashes the poses, and rolls back now and then.
#include "check.h"

#include "base/random.h"
#include "replay/replay.h"

#include <amble/network.h>
#include <ladder.h>
#include <spring_bones.h>
#include <swimming.h>

enum {
    LONGEST_ROLLBACK = 20,
    ROLLBACK_INTERVAL = 40 ///< In ticks, on average.
};

typedef struct Trial {
    const amble_pack *pack;
    File recording;
    File scenes;
    int stride;
    int thread_count;
    uint32_t tick_counts[MAX_THREADS];
} Trial;

typedef struct ScenePlayback {
    const TrialScene *scene;
    const amble_frame *frames;
    amble_replay *replay;
    amble_world *world;
    amble_moment moment;
    size_t pose_bytes;
    amble_matrix models[MAX_JOINTS];
} ScenePlayback;

/// Returns the hash of the poses so far.
static uint64_t play_tick(ScenePlayback *playback, uint32_t tick, uint64_t hash)
{
    const TrialScene *scene = playback->scene;
    for (uint32_t body = 0; body < scene->body_count; body++)
        amble_world_move_body(playback->world, body + 1, &playback->frames[tick * scene->body_count + body]);
    const amble_pose pose = {.size = sizeof pose, .model = playback->models};
    amble_error error;
    INSIST(
        amble_replay_seek(playback->replay, scene->first_tick + tick, &pose, NULL, &playback->moment, &error),
        "%s, which starts at tick %u: %s", scene->name, (unsigned)scene->first_tick, error.message);
    INSIST(playback->moment.exact, "%s: %s", scene->name, playback->moment.inexact_cause);
    return hash_chain(hash, playback->models, playback->pose_bytes);
}

/// Plays on from the end of a tick, and then takes the character and the recording back there.
static void roll_back(ScenePlayback *playback, uint32_t tick, uint32_t length)
{
    const amble_archetype *archetype = playback->moment.archetype;
    const amble_replay before = *playback->replay;
    const size_t size = amble_snapshot_size(archetype);
    const size_t values_size = before.reader.part->schema->size;
    char *snapshot = malloc(size + values_size);
    INSIST(snapshot, "out of memory");
    amble_character_save(archetype, before.character, snapshot);
    memcpy(snapshot + size, before.reader.values, values_size);
    for (uint32_t later = tick + 1; later <= tick + length && later < playback->scene->tick_count; later++)
        play_tick(playback, later, 0);
    *playback->replay = before;
    memcpy(before.reader.values, snapshot + size, values_size);
    amble_error error;
    INSIST(amble_character_restore(archetype, before.character, snapshot, size, &error), "%s, tick %u: %s",
           playback->scene->name, (unsigned)tick, error.message);
    free(snapshot);
}

static void play_scene(ScenePlayback *playback, const amble_box *boxes)
{
    const TrialScene *scene = playback->scene;
    amble_error error;
    playback->world =
        amble_world_create(&(amble_world_desc){.size = sizeof(amble_world_desc), .has_floor = 1}, &error);
    INSIST(playback->world, "%s", error.message);
    for (const amble_box *box = boxes; box < boxes + scene->box_count; box++)
        INSIST((!box->body || amble_world_add_body(playback->world, &error)) &&
                   amble_world_add_box(playback->world, box, &error),
               "%s", error.message);
    playback->replay->live_world = amble_world_build(playback->world, &error);
    INSIST(playback->replay->live_world, "%s", error.message);

    Random random = {scene->first_tick};
    uint64_t hash = 0;
    for (uint32_t tick = 0; tick < scene->tick_count; tick++) {
        hash = play_tick(playback, tick, hash);
        if (random_below(&random, ROLLBACK_INTERVAL) == 0)
            roll_back(playback, tick, 1 + (uint32_t)random_below(&random, LONGEST_ROLLBACK));
    }
    INSIST(hash == scene->pose_hash, "%s: the poses differ", scene->name);
    amble_world_destroy(playback->world);
}

static void play_slice(void *user, int thread)
{
    Trial *trial = user;
    amble_error error;
    const amble_module springs = spring_bones_module(trial->pack);
    const amble_module *const modules[] = {&LADDER_MODULE, &SWIMMING_MODULE, &springs};
    ScenePlayback playback = {
        .replay = amble_replay_create_with_modules(trial->pack, trial->recording.bytes, trial->recording.size,
                                                   modules, COUNT_OF(modules), NULL, &error),
        .moment.size = sizeof(amble_moment),
        .pose_bytes = amble_pack_joint_count(trial->pack) * sizeof(amble_matrix),
    };
    INSIST(playback.replay, "%s", error.message);
    const unsigned char *next = trial->scenes.bytes;
    for (int index = 0; next < trial->scenes.bytes + trial->scenes.size; index++) {
        const TrialScene *scene = playback.scene = (const TrialScene *)next;
        const amble_box *boxes = (const amble_box *)(scene + 1);
        playback.frames = (const amble_frame *)(next + sizeof *scene + boxes_size(scene));
        next = (const unsigned char *)(playback.frames + (size_t)scene->tick_count * scene->body_count);
        if (index % (trial->stride * trial->thread_count) == thread * trial->stride) {
            play_scene(&playback, boxes);
            trial->tick_counts[thread] += scene->tick_count;
        }
    }
    amble_replay_destroy(playback.replay);
}

uint32_t check_scenes(const amble_pack *pack, const char *recording_path, const char *scenes_path, int stride,
                      int thread_count)
{
    Trial trial = {pack, read_file(recording_path), read_file(scenes_path), stride, thread_count, {0}};
    run_threads(thread_count, play_slice, &trial);
    free(trial.recording.bytes);
    free(trial.scenes.bytes);
    uint32_t total = 0;
    for (int thread = 0; thread < thread_count; thread++)
        total += trial.tick_counts[thread];
    return total;
}
