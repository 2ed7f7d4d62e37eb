// The entry point and threads of check_platform, and its report for scripts/check_state.py.
#include "check.h"

#include "save/snapshot.h"

#include <inttypes.h>
#include <string.h>

#ifndef __wasm__
#include <pthread.h>
#endif

enum {
    CROWD_SIZE = 6,
    CROWD_SECONDS = 15,
    SOAK_SECONDS = 3600
};

#ifdef __wasm__
void run_threads(int count, void (*job)(void *user, int thread), void *user)
{
    INSIST(count == 1, "this platform has one thread");
    job(user, 0);
}
#else
typedef struct Worker {
    pthread_t handle;
    void (*job)(void *user, int thread);
    void *user;
    int number;
} Worker;

static void *work(void *user)
{
    const Worker *worker = user;
    worker->job(worker->user, worker->number);
    return NULL;
}

void run_threads(int count, void (*job)(void *user, int thread), void *user)
{
    Worker workers[MAX_THREADS];
    for (int i = 0; i < count; i++) {
        workers[i] = (Worker){.job = job, .user = user, .number = i};
        INSIST(pthread_create(&workers[i].handle, NULL, work, &workers[i]) == 0, "cannot start a thread");
    }
    for (int i = 0; i < count; i++)
        pthread_join(workers[i].handle, NULL);
}
#endif

void print_validated_bytes(const amble_pack *pack)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        amble_archetype *archetype = amble_archetype_create(
            &(amble_archetype_desc){sizeof(amble_archetype_desc), controller, .pack = pack}, NULL);
        amble_character *character = archetype ? amble_character_create(archetype, NULL, NULL) : NULL;
        INSIST(character, "cannot make a character");
        Validator validator = {character, (unsigned char *)character, pack, .clip_count = pack->clip_count};
        character_validate(&validator, archetype, character);
        for (int i = 0; i < archetype->list.count; i++)
            if (archetype_runs(archetype, i))
                printf("%s:%u:%u ", archetype->list.modules[i]->name, archetype->list.offsets[i].gameplay,
                       archetype->list.offsets[i].cosmetic);
        for (int byte = 0; byte < VALIDATOR_REACH; byte++)
            putchar('0' + (validator.checked[byte / 8] >> byte % 8 & 1));
        putchar('\n');
        amble_character_destroy(archetype, character);
        amble_archetype_destroy(archetype);
    }
}

static void check_all(const amble_pack *pack, char **arguments)
{
    const int stride = (int)strtol(arguments[2], NULL, 10);
    const int threads = (int)strtol(arguments[3], NULL, 10);
    INSIST(stride >= 1 && threads >= 1 && threads <= MAX_THREADS, "STRIDE or THREADS is out of range");
    const uint32_t ticks = check_scenes(pack, arguments[0], arguments[1], stride, threads);
    uint64_t hashes[CONTROLLER_COUNT];
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++)
        hashes[controller] = check_crowd(pack, controller, CROWD_SIZE, CROWD_SECONDS, threads);
    printf("%-7s threads %d  ticks %6" PRIu32 "  crowd %016" PRIx64 "\n", simd_level_name(simd_best_level()),
           threads, ticks, hash_bytes(hashes, sizeof hashes));
}

int main(int count, char **arguments)
{
    const char *mode = count > 2 ? arguments[2] : "";
    const bool checks = count == 7 && strcmp(mode, "trial") == 0;
    const bool replays = count == 5 && strcmp(mode, "scenes") == 0;
    const bool soaks = count == 4 && strcmp(mode, "soak") == 0;
    INSIST(checks || replays || soaks || strcmp(mode, "validator") == 0,
           "usage: check_platform PACK (trial RECORDING SCENES STRIDE THREADS | scenes RECORDING SCENES | "
           "soak CONTROLLER | validator)");
    amble_error error;
    amble_pack *pack = amble_pack_load(arguments[1], NULL, &error);
    INSIST(pack, "%s", error.message);
    if (checks)
        check_all(pack, arguments + 3);
    else if (replays)
        printf("ticks %" PRIu32 "\n", check_scenes(pack, arguments[3], arguments[4], 1, 1));
    else if (soaks)
        printf("an hour on controller %s: %016" PRIx64 "\n", arguments[3],
               check_crowd(pack, (uint32_t)strtol(arguments[3], NULL, 10), 1, SOAK_SECONDS, 1));
    else
        print_validated_bytes(pack);
    amble_pack_destroy(pack);
    return 0;
}
