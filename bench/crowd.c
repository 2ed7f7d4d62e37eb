#include "crowd.h"

#include "base/random.h"
#include "pack/pack.h"
#include "world/collision.h"

static const double INPUT_HOLD_TIME = 1.5;
static const float GOLDEN_FRACTION = 0.381966f; ///< Multiples of it fall evenly round a circle.
static const float LONGEST_DROP = 100;

static amble_placement start_placement(const Crowd *crowd, int number, int count)
{
    const float yaw = wrap_angle(2 * PI * GOLDEN_FRACTION * (float)number);
    const float distance = crowd->radius * sqrtf(((float)number + 0.5f) / (float)count);
    const Point above = point_add((Point){0}, vec3_add_scaled(crowd->center, vec3_from_yaw(yaw), distance));
    amble_placement placement = {.yaw = yaw};
    Hit ground;
    point_store(placement.position, collision_ray(crowd->collision, above, vec3(0, -LONGEST_DROP, 0), &ground)
                                        ? ground.point
                                        : above);
    return placement;
}

bool crowd_open(Crowd *crowd, int count, amble_error *error)
{
    const amble_pack *pack = crowd->pack;
    const bool skins = pack->skin_count > 0 && !crowd->wants_models;
    const size_t each = skins ? pack->skin_count : pack->skeleton.joint_count;
    Matrix *matrices = ARENA_ARRAY(&crowd->arena, Matrix, count * each + 1);
    matrices = (Matrix *)((char *)matrices + -(uintptr_t)matrices % sizeof(Matrix)); // One to a cache line.
    crowd->characters = ARENA_ARRAY(&crowd->arena, amble_character *, count);
    crowd->inputs = ARENA_ARRAY(&crowd->arena, amble_input, count);
    crowd->poses = ARENA_ARRAY(&crowd->arena, amble_pose, count);
    for (int i = 0; i < count; i++, matrices += each) {
        const amble_placement placement = start_placement(crowd, i, count);
        crowd->characters[i] = amble_character_create(crowd->archetype, &placement, error);
        if (!crowd->characters[i])
            return false;
        amble_character_set_seed(crowd->characters[i], (uint32_t)i);
        crowd->count++;
        crowd->poses[i] = (amble_pose){
            .size = sizeof(amble_pose), .model = skins ? NULL : matrices, .skin = skins ? matrices : NULL};
    }
    return true;
}

void crowd_close(Crowd *crowd)
{
    for (int i = 0; i < crowd->count; i++)
        amble_character_destroy(crowd->archetype, crowd->characters[i]);
    arena_free(&crowd->arena);
    *crowd = (Crowd){0};
}

static amble_input next_choice(const Crowd *crowd, int number, uint32_t choice)
{
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(crowd->characters[number], &motion);
    const Vec3 home = vec3_flat(vec3_sub(crowd->center, point_sub(point_load(motion.position), (Point){0})));
    Random random = {(uint64_t)number << 32 | choice};
    const float yaw = vec3_length(home) > crowd->radius ? vec3_yaw(home) : random_range(&random, -PI, PI);
    const Vec3 stick = random_below(&random, 5) == 0 ? VEC3_ZERO : vec3_from_yaw(yaw);
    amble_input input = {.size = sizeof input, .move = {stick.x, stick.z}};
    input.view_yaw = yaw + random_range(&random, -PI / 2, PI / 2);
    input.gait = random_below(&random, AMBLE_GAIT_SPRINT + 1);
    input.facing =
        random_below(&random, 2) ? AMBLE_FACING_MOVEMENT : AMBLE_FACING_VIEW + random_below(&random, 2);
    return input;
}

void crowd_tick(Crowd *crowd, float dt, const amble_jobs *jobs)
{
    for (int i = 0; i < crowd->count; i++) {
        const double choices = crowd->time / INPUT_HOLD_TIME + i * (double)GOLDEN_FRACTION;
        const uint32_t choice = (uint32_t)(choices + dt / INPUT_HOLD_TIME);
        if (choice != (uint32_t)choices || crowd->inputs[i].size == 0)
            crowd->inputs[i] = next_choice(crowd, i, choice);
        crowd->inputs[i].overlay = crowd->overlay;
    }
    crowd->time += dt;
    const amble_context context = {
        .size = sizeof context, .dt = dt, .archetype = crowd->archetype, .collision = crowd->collision};
    const amble_batch batch = {sizeof batch, crowd->count, crowd->characters, crowd->inputs, crowd->poses,
                               jobs,         NULL};
    amble_tick_batch(&context, &batch);
}
