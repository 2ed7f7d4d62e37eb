// Tests of ticking many characters in one call.
#include "character/actor.h"

#include "crowd.h"
#include "thread_pool.h"

#include <amble/network.h>

#include <string.h>

enum {
    COUNT = 37 ///< Two whole jobs and part of a third.
};

static Actor actor;
static Crowd crowds[2];

static void open_crowds(void)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    for (int i = 0; i < 2; i++) {
        crowds[i] = (Crowd){.pack = actor.pack, .archetype = actor.archetype, .radius = 10};
        CHECK(crowd_open(&crowds[i], COUNT, NULL));
    }
}

static void close_crowds(void)
{
    crowd_close(&crowds[0]);
    crowd_close(&crowds[1]);
    actor_close(&actor);
}

TestSuite(batch, .init = open_crowds, .fini = close_crowds);

static void tick_second_crowd_in_turn(const amble_input *inputs)
{
    for (int i = 0; i < COUNT; i++)
        amble_tick(&actor.context, crowds[1].characters[i], &inputs[i], &crowds[1].poses[i]);
}

static void check_crowds_agree(void)
{
    for (int i = 0; i < COUNT; i++) {
        CHECK(amble_character_hash(actor.archetype, crowds[0].characters[i]) ==
              amble_character_hash(actor.archetype, crowds[1].characters[i]));
        for (int joint = 0; joint < actor.pack->skin_count; joint++)
            CHECK_VEC3(matrix_column(&crowds[0].poses[i].skin[joint], 3),
                       matrix_column(&crowds[1].poses[i].skin[joint], 3), 0);
    }
}

Test(batch, any_number_of_threads_gives_the_bits_of_ticking_in_turn)
{
    for (int i = 0; i < 2 * COUNT; i++)
        amble_character_set_detail(crowds[i % 2].characters[i / 2], i / 2 % (AMBLE_DETAIL_NONE + 1));
    for (int workers = 1; workers <= 3; workers++) {
        ThreadPool *pool = thread_pool_create(workers, NULL);
        for (int tick = 0; tick < 20; tick++) {
            crowd_tick(&crowds[0], actor.context.dt, thread_pool_jobs(pool));
            tick_second_crowd_in_turn(crowds[0].inputs);
        }
        thread_pool_destroy(pool);
        check_crowds_agree();
    }
}

Test(batch, it_takes_an_older_hosts_inputs_and_characters_that_have_been_moved)
{
    struct {
        uint32_t size;
        float move[2];
    } older[COUNT];
    amble_input inputs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        inputs[i] = (amble_input){.size = sizeof(amble_input), .move = {(float)i / COUNT, 0.5f}};
        memcpy(&older[i], &inputs[i], sizeof older[i]);
        older[i].size = sizeof older[i];
    }
    for (int tick = 0; tick < 20; tick++) {
        const bool host_moves = tick % 2;
        for (int i = 0; host_moves && i < COUNT; i++)
            amble_move(&actor.context, crowds[0].characters[i], &inputs[i]);
        amble_tick_batch(&actor.context,
                         &(amble_batch){.size = sizeof(amble_batch),
                                        .count = COUNT,
                                        .characters = crowds[0].characters,
                                        .inputs = host_moves ? NULL : (const amble_input *)older,
                                        .poses = crowds[0].poses});
        tick_second_crowd_in_turn(inputs);
    }
    amble_tick_batch(&actor.context, NULL);
    check_crowds_agree();
}

Test(batch, a_crowd_that_goes_far_at_once_is_not_animated_all_at_once)
{
    ThreadPool *pool = thread_pool_create(1, NULL);
    for (int i = 0; i < COUNT; i++)
        amble_character_set_detail(crowds[0].characters[i], AMBLE_DETAIL_FAR);
    for (int tick = 0; tick < 56; tick++) {
        crowd_tick(&crowds[0], actor.context.dt, thread_pool_jobs(pool));
        int animated = 0;
        for (int i = 0; i < COUNT; i++)
            animated += crowds[0].characters[i]->cosmetic.lod.skipped == 0;
        CHECK(tick < 50 || (animated > 0 && animated < COUNT / 2));
    }
    thread_pool_destroy(pool);
}

Test(batch, a_character_of_67_joints_takes_at_most_32_kilobytes)
{
    actor.pack->skeleton.joint_count = 67;
    CHECK(amble_character_size(actor.archetype) <= 32 * 1024);
}
