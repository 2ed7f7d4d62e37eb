// The replay itself compares the state's hash in every tick. This gives it a live world in place of the
// recorded answers, hashes the poses, and rolls back now and then.
#include "check.h"

#include "base/random.h"
#include "replay/replay.h"

#include <amble/network.h>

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

typedef struct Showing {
    const TrialScene *scene;
    const amble_frame *frames;
    amble_replay *replay;
    amble_world *world;
    amble_moment moment;
    size_t pose_bytes;
    amble_matrix models[MAX_JOINTS];
} Showing;

/// Returns the hash of the poses so far.
static uint64_t play_tick(Showing *showing, uint32_t tick, uint64_t hash)
{
    const TrialScene *scene = showing->scene;
    for (uint32_t body = 0; body < scene->body_count; body++)
        amble_world_move_body(showing->world, body + 1, &showing->frames[tick * scene->body_count + body]);
    const amble_pose pose = {.size = sizeof pose, .model = showing->models};
    amble_error error;
    INSIST(
        amble_replay_seek(showing->replay, scene->first_tick + tick, &pose, NULL, &showing->moment, &error),
        "%s, which starts at tick %u: %s", scene->name, (unsigned)scene->first_tick, error.message);
    return hash_chain(hash, showing->models, showing->pose_bytes);
}

/// Plays on from the end of a tick, and then takes the character and the recording back there.
static void roll_back(Showing *showing, uint32_t tick, uint32_t length)
{
    const amble_archetype *archetype = showing->moment.archetype;
    const amble_replay before = *showing->replay;
    const size_t size = amble_snapshot_size(archetype);
    void *snapshot = malloc(size);
    INSIST(snapshot, "out of memory");
    amble_character_save(archetype, before.character, snapshot);
    for (uint32_t later = tick + 1; later <= tick + length && later < showing->scene->tick_count; later++)
        play_tick(showing, later, 0);
    *showing->replay = before;
    amble_error error;
    INSIST(amble_character_restore(archetype, before.character, snapshot, size, &error), "%s, tick %u: %s",
           showing->scene->name, (unsigned)tick, error.message);
    free(snapshot);
}

static void play_scene(Showing *showing, const amble_box *boxes)
{
    const TrialScene *scene = showing->scene;
    amble_error error;
    showing->world =
        amble_world_create(&(amble_world_desc){.size = sizeof(amble_world_desc), .has_floor = 1}, &error);
    INSIST(showing->world, "%s", error.message);
    for (const amble_box *box = boxes; box < boxes + scene->box_count; box++)
        INSIST((!box->body || amble_world_add_body(showing->world, &error)) &&
                   amble_world_add_box(showing->world, box, &error),
               "%s", error.message);
    showing->replay->live_world = amble_world_build(showing->world, &error);
    INSIST(showing->replay->live_world, "%s", error.message);

    Random random = {scene->first_tick};
    uint64_t hash = 0;
    for (uint32_t tick = 0; tick < scene->tick_count; tick++) {
        hash = play_tick(showing, tick, hash);
        if (random_below(&random, ROLLBACK_INTERVAL) == 0)
            roll_back(showing, tick, 1 + (uint32_t)random_below(&random, LONGEST_ROLLBACK));
    }
    INSIST(hash == scene->pose_hash, "%s: the poses differ", scene->name);
    amble_world_destroy(showing->world);
}

static void play_share(void *user, int thread)
{
    Trial *trial = user;
    amble_error error;
    Showing showing = {
        .replay =
            amble_replay_create(trial->pack, trial->recording.bytes, trial->recording.size, NULL, &error),
        .moment.size = sizeof(amble_moment),
        .pose_bytes = amble_pack_joint_count(trial->pack) * sizeof(amble_matrix),
    };
    INSIST(showing.replay, "%s", error.message);
    const unsigned char *next = trial->scenes.bytes;
    for (int index = 0; next < trial->scenes.bytes + trial->scenes.size; index++) {
        const TrialScene *scene = showing.scene = (const TrialScene *)next;
        const amble_box *boxes = (const amble_box *)(scene + 1);
        showing.frames = (const amble_frame *)(next + sizeof *scene + boxes_size(scene));
        next = (const unsigned char *)(showing.frames + (size_t)scene->tick_count * scene->body_count);
        if (index % (trial->stride * trial->thread_count) == thread * trial->stride) {
            play_scene(&showing, boxes);
            trial->tick_counts[thread] += scene->tick_count;
        }
    }
    amble_replay_destroy(showing.replay);
}

uint32_t check_scenes(const amble_pack *pack, const char *recording_path, const char *scenes_path, int stride,
                      int thread_count)
{
    Trial trial = {pack, read_file(recording_path), read_file(scenes_path), stride, thread_count, {0}};
    run_threads(thread_count, play_share, &trial);
    free(trial.recording.bytes);
    free(trial.scenes.bytes);
    uint32_t total = 0;
    for (int thread = 0; thread < thread_count; thread++)
        total += trial.tick_counts[thread];
    return total;
}
