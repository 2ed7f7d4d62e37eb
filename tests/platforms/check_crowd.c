// Random input in a random world: for comparing platforms and thread counts, and for the soak.
#include "check.h"

#include "base/random.h"
#include "character/character.h"

#include <amble/network.h>

enum {
    FIXED_BOXES = 60,
    MOVING_BOXES = 4,
    MAX_WANDERERS = 8,
    TICKS_BETWEEN_RESTORES = 16
};

static const float YARD = 14; ///< Half of its width.
static const float MOVING_REACH = 3;

typedef struct Wanderer {
    amble_character *character;
    Random random;
    amble_input input;
    uint64_t hash;
} Wanderer;

typedef struct Crowd {
    amble_context context;
    amble_scratch *scratches[MAX_THREADS];
    void *snapshots[MAX_THREADS];
    Wanderer wanderers[MAX_WANDERERS];
    int count;
    int thread_count;
    int tick;
} Crowd;

static void *count_and_allocate(void *user, size_t bytes)
{
    ++*(int *)user;
    return malloc(bytes);
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

/// Steps, ramps, ledges, walls and low ceilings.
static amble_world *make_yard(Random *random, const amble_allocator *allocator)
{
    const amble_world_desc desc = {.size = sizeof desc, .has_floor = 1, .allocator = allocator};
    amble_world *world = amble_world_create(&desc, NULL);
    INSIST(world, "out of memory");
    for (int i = 0; i < FIXED_BOXES + MOVING_BOXES; i++) {
        amble_box box = {.size = sizeof box,
                         .body = i < MOVING_BOXES ? amble_world_add_body(world, NULL) : 0};
        for (int axis = 0; axis < 3; axis++) {
            box.center[axis] = axis == 1 ? (i % 8 == 7 ? 2.4f : 0) : random_range(random, -YARD, YARD);
            box.extent[axis] = random_range(random, 0.3f, axis == 1 && i % 2 == 0 ? 0.9f : 4);
        }
        const Quat tilt = quat_from_axis_angle(VEC3_LEFT, i % 3 == 0 ? random_range(random, -1, 1) : 0);
        quat_store(box.rotation, quat_mul(quat_from_yaw(random_range(random, -PI, PI)), tilt));
        INSIST(amble_world_add_box(world, &box, NULL), "out of memory");
    }
    return world;
}

static void move_bodies(amble_world *world, double time)
{
    for (uint32_t body = 1; body <= MOVING_BOXES; body++) {
        const float swing = sine((float)(time / body));
        amble_frame frame = {.position = {MOVING_REACH * swing, body % 2 ? 1 + swing : 0, 0}};
        quat_store(frame.rotation, quat_from_yaw(body == MOVING_BOXES ? swing : 0));
        amble_world_move_body(world, body, &frame);
    }
}

static bool happens(Random *random, float dt, float mean_seconds)
{
    return random_range(random, 0, mean_seconds) < dt;
}

static void change_mind(Wanderer *wanderer, const amble_context *context)
{
    Random *random = &wanderer->random;
    amble_input *input = &wanderer->input;
    const float dt = context->dt;
    if (happens(random, dt, 0.8f)) {
        const float reach = (float)random_below(random, 4) / 2;
        input->move[0] = random_range(random, -reach, reach);
        input->move[1] = random_range(random, -reach, reach);
    }
    if (happens(random, dt, 3)) {
        input->view_yaw = random_range(random, -PI, PI);
        input->view_pitch = random_range(random, -1, 1);
        input->gait = (uint32_t)random_below(random, AMBLE_GAIT_SPRINT + 1);
        input->facing = (uint32_t)random_below(random, AMBLE_FACING_FIRST_PERSON + 1);
    }
    if (happens(random, dt, 5))
        input->overlay = (uint32_t)random_below(random, context->archetype->rig.pack->overlay_count + 1);
    for (uint32_t button = 1; button <= AMBLE_BUTTON_RAGDOLL; button <<= 1) {
        const float wait = input->buttons & button ? 0.7f : button == AMBLE_BUTTON_JUMP ? 3.0f : 15.0f;
        input->buttons ^= happens(random, dt, wait) ? button : 0;
    }
    if (happens(random, dt, 12)) {
        amble_placement placement = {.yaw = random_range(random, -PI, PI)};
        for (int axis = 0; axis < 3; axis++)
            placement.position[axis] = random_range(random, axis == 1 ? 0 : -YARD, axis == 1 ? 5 : YARD);
        amble_character_teleport(wanderer->character, &placement);
    }
    if (happens(random, dt, 7)) {
        amble_montage montage = {.size = sizeof montage,
                                 .slot = (uint32_t)random_below(random, AMBLE_SLOT_COUNT)};
        montage.clip = (uint32_t)random_below(random, context->archetype->rig.pack->clip_count);
        montage.root_motion = montage.slot == AMBLE_SLOT_FULL_BODY;
        montage.ending = (uint32_t)random_below(random, AMBLE_ENDING_LOOP + 1);
        amble_montage_play(context->archetype, wanderer->character, &montage, NULL);
    }
    if (happens(random, dt, 0.33f))
        amble_montage_stop(wanderer->character, (uint32_t)random_below(random, AMBLE_SLOT_COUNT), 0);
}

static void tick_slice(void *user, int thread)
{
    Crowd *crowd = user;
    amble_context context = crowd->context;
    const amble_archetype *archetype = context.archetype;
    const int joint_count = archetype->rig.pack->skeleton.joint_count;
    context.scratch = crowd->scratches[thread];
    amble_matrix models[MAX_JOINTS];
    for (int i = thread; i < crowd->count; i += crowd->thread_count) {
        Wanderer *wanderer = &crowd->wanderers[i];
        change_mind(wanderer, &context);
        amble_tick(&context, wanderer->character, &wanderer->input,
                   &(amble_pose){sizeof(amble_pose), .model = models});
        for (int joint = 0; joint < joint_count; joint++)
            INSIST(vec3_length(matrix_point(&models[joint], VEC3_ONE)) < YARD, "tick %d: a joint is astray",
                   crowd->tick);
        wanderer->hash = hash_chain(wanderer->hash, models, (size_t)joint_count * sizeof *models);
        if (crowd->tick % TICKS_BETWEEN_RESTORES != 0)
            continue;
        // A restore checks that every value in the state is finite and in range.
        amble_error error;
        const size_t size = amble_snapshot_size(archetype);
        amble_character_save(archetype, wanderer->character, crowd->snapshots[thread]);
        INSIST(
            amble_character_restore(archetype, wanderer->character, crowd->snapshots[thread], size, &error),
            "tick %d: %s", crowd->tick, error.message);
        wanderer->hash = hash_chain(wanderer->hash, crowd->snapshots[thread], size);
    }
}

uint64_t check_crowd(const amble_pack *pack, uint32_t controller, int character_count, double seconds,
                     int thread_count)
{
    int allocations = 0;
    const amble_allocator allocator = {sizeof allocator, &allocations, count_and_allocate, release};
    const amble_archetype_desc desc = {sizeof desc, controller, .pack = pack, .allocator = &allocator};
    amble_error error;
    amble_archetype *archetype = amble_archetype_create(&desc, &error);
    INSIST(archetype, "%s", error.message);
    Random random = {controller};
    amble_world *world = make_yard(&random, &allocator);
    Crowd crowd = {.context = {sizeof(amble_context), .archetype = archetype,
                               .collision = amble_world_build(world, NULL)},
                   .count = character_count,
                   .thread_count = thread_count};
    for (int i = 0; i < character_count; i++)
        crowd.wanderers[i] = (Wanderer){amble_character_create(archetype, NULL, NULL),
                                        {(uint64_t)i << 32},
                                        {.size = sizeof(amble_input)},
                                        0};
    for (int thread = 0; thread < thread_count; thread++) {
        crowd.scratches[thread] = amble_scratch_create(&allocator, NULL);
        crowd.snapshots[thread] = malloc(amble_snapshot_size(archetype));
    }

    const int allocations_at_start = allocations;
    for (double time = 0; time < seconds; crowd.tick++) {
        crowd.context.dt = random_range(&random, 1.0f / 240, 1.0f / 15);
        time += crowd.context.dt;
        move_bodies(world, time);
        if (thread_count == 1)
            tick_slice(&crowd, 0);
        else
            run_threads(thread_count, tick_slice, &crowd);
    }
    INSIST(allocations == allocations_at_start, "ticks allocated memory");

    uint64_t hash = 0;
    for (int i = 0; i < character_count; i++) {
        hash = hash_chain(hash, &crowd.wanderers[i].hash, sizeof(uint64_t));
        amble_character_destroy(archetype, crowd.wanderers[i].character);
    }
    for (int thread = 0; thread < thread_count; thread++) {
        amble_scratch_destroy(crowd.scratches[thread]);
        free(crowd.snapshots[thread]);
    }
    amble_world_destroy(world);
    amble_archetype_destroy(archetype);
    return hash;
}
