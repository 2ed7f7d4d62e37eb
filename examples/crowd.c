// A crowd runs out from a fountain, ticked on several threads, at a lower LOD further off. Usage: crowd
// PACK
#include "game.h"

#include <amble/batch.h>
#include <amble/world.h>

#include <math.h>
#include <pthread.h>

enum {
    COUNT = 40,
    WORKERS = 4
};

// A job system at its plainest. A real one keeps its threads, and hands each the next job that is left.

typedef struct JobQueue {
    amble_job *job;
    void *data;
    uint32_t count;
    uint32_t worker;
} JobQueue;

static void *work(void *given)
{
    const JobQueue *queue = given;
    for (uint32_t index = queue->worker; index < queue->count; index += WORKERS)
        queue->job(queue->data, index, queue->worker);
    return NULL;
}

static void run_jobs(void *user, amble_job *job, void *data, uint32_t count)
{
    (void)user;
    JobQueue shifts[WORKERS];
    pthread_t threads[WORKERS];
    for (uint32_t worker = 0; worker < WORKERS; worker++) {
        shifts[worker] = (JobQueue){job, data, count, worker};
        if (pthread_create(&threads[worker], NULL, work, &shifts[worker]))
            exit(1);
    }
    for (int worker = 0; worker < WORKERS; worker++)
        pthread_join(threads[worker], NULL);
}

static double distance_of(const amble_character *character)
{
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(character, &motion);
    return hypot(motion.position[0], motion.position[2]);
}

/// Ticks the crowd for three seconds, and returns how many of them end up far away.
static int run_crowd(Game *game, const amble_batch *batch)
{
    int far_count = 0;
    for (int tick = 0; tick < 180; tick++) {
        far_count = 0;
        for (uint32_t i = 0; i < batch->count; i++) {
            const double distance = distance_of(batch->characters[i]);
            const uint32_t near = distance > 3 ? AMBLE_DETAIL_MEDIUM : AMBLE_DETAIL_FULL;
            amble_character_set_detail(batch->characters[i], distance > 5 ? AMBLE_DETAIL_FAR : near);
            far_count += distance > 5;
        }
        amble_tick_batch(&game->context, batch);
        // Draw each with its own skinning matrices here.
    }
    return far_count;
}

static int play(int argc, char **argv, uint32_t controller)
{
    Game game;
    game_open(&game, argc, argv, controller);
    amble_world *world = amble_world_create(
        &(amble_world_desc){.size = sizeof(amble_world_desc), .has_floor = 1}, &game.error);
    const amble_box dais = {.size = sizeof dais, .extent = {4, 0.4f, 4}};
    game_require(&game, world && amble_world_add_box(world, &dais, &game.error));
    game.context.collision = amble_world_build(world, &game.error);

    amble_scratch *scratches[WORKERS];
    for (int worker = 0; worker < WORKERS; worker++) {
        scratches[worker] = amble_scratch_create(NULL, &game.error);
        game_require(&game, scratches[worker]);
    }
    const amble_jobs jobs = {
        .size = sizeof jobs, .worker_count = WORKERS, .scratches = scratches, .run = run_jobs};

    amble_mesh mesh = {.size = sizeof mesh};
    amble_pack_mesh(game.pack, &mesh);
    amble_matrix *skins = calloc((size_t)COUNT * mesh.skin_joint_count + 1, sizeof *skins);
    amble_character *characters[COUNT];
    amble_input inputs[COUNT];
    amble_pose poses[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const amble_placement placement = {.position = {0, 0.2, 0}, .yaw = (float)i};
        characters[i] = amble_character_create(game.archetype, &placement, &game.error);
        game_require(&game, characters[i] && skins);
        amble_character_set_seed(characters[i], (uint32_t)i);
        inputs[i] = (amble_input){
            .size = sizeof(amble_input), .move = {sinf(placement.yaw), cosf(placement.yaw)}, .gait = i % 3};
        poses[i] =
            (amble_pose){.size = sizeof(amble_pose), .skin = skins + (size_t)i * mesh.skin_joint_count};
    }
    const amble_batch batch = {.size = sizeof batch,
                               .count = COUNT,
                               .characters = characters,
                               .inputs = inputs,
                               .poses = poses,
                               .jobs = &jobs};
    const int far_count = run_crowd(&game, &batch);

    for (int i = 0; i < COUNT; i++)
        amble_character_destroy(game.archetype, characters[i]);
    for (int worker = 0; worker < WORKERS; worker++)
        amble_scratch_destroy(scratches[worker]);
    free(skins);
    amble_world_destroy(world);
    game_close(&game);
    return far_count;
}

int main(int argc, char **argv)
{
    bool all_ran = true;
    for (uint32_t controller = 0; controller <= AMBLE_CONTROLLER_DISTANCE; controller++) {
        const int far_count = play(argc, argv, controller);
        printf("Controller %u: %d of %d have run far enough for less detail.\n", controller, far_count,
               COUNT);
        all_ran &= far_count > 0;
    }
    return !all_ran;
}
