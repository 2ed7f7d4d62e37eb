// Tests of converting to and from a host's axes.
#include "base/memory.h"
#include "character/actor.h"
#include "support/failing_allocator.h"

#include <amble/axes.h>

#include <stdlib.h>

static amble_axes *preset_axes(uint32_t preset)
{
    return amble_axes_create(&(amble_axes_desc){sizeof(amble_axes_desc), .preset = preset}, NULL);
}

static Vec3 unit_axis(int axis)
{
    const Vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return vec3_scale(units[abs(axis) - 1], axis < 0 ? -1.0f : 1.0f);
}

/// A change of basis, as the matrix whose columns are where Amble's axes lie in the host's.
static Vec3 in_host(const amble_axes_desc *host, Vec3 v, double scale)
{
    const Vec3 sum = vec3_add(vec3_scale(unit_axis(host->right), -v.x), vec3_scale(unit_axis(host->up), v.y));
    return vec3_scale(vec3_add_scaled(sum, unit_axis(host->forward), v.z), (float)scale);
}

static Vec3 apply_transform(const amble_transform *transform, Vec3 point)
{
    return vec3_add(quat_rotate(quat_load(transform->rotation), vec3_mul(vec3_load(transform->scale), point)),
                    vec3_load(transform->translation));
}

static Vec3 apply_matrix(const amble_matrix *matrix, Vec3 point)
{
    const float *m = matrix->m;
    return vec3(m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12],
                m[1] * point.x + m[5] * point.y + m[9] * point.z + m[13],
                m[2] * point.x + m[6] * point.y + m[10] * point.z + m[14]);
}

static void check_geometry(const amble_axes *axes, const amble_axes_desc *host, Random *random)
{
    const double scale = host->units_per_metre;
    const Vec3 point = random_vec3(random, 2);
    const Vec3 theirs = in_host(host, point, scale);
    double position[3] = {point.x, point.y, point.z};
    amble_axes_point(axes, AMBLE_TO_HOST, position);
    CHECK_VEC3(vec3_of_position(position), theirs, 1e-4);
    amble_axes_point(axes, AMBLE_TO_AMBLE, position);
    CHECK_VEC3(vec3_of_position(position), point, 0);
    Vec3 direction = point;
    amble_axes_directions(axes, AMBLE_TO_HOST, &direction.x, 1);
    CHECK_VEC3(direction, in_host(host, point, 1), 0);

    amble_transform transform;
    vec3_store(transform.translation, random_vec3(random, 2));
    quat_store(transform.rotation, random_quat(random));
    vec3_store(transform.scale, random_vec3(random, 2));
    amble_matrix matrix = {.m[15] = 1};
    for (size_t column = 0; column < 4; column++)
        vec3_store(&matrix.m[4 * column], random_vec3(random, 2));
    const Vec3 results[2] = {apply_transform(&transform, point), apply_matrix(&matrix, point)};
    amble_axes_transforms(axes, AMBLE_TO_HOST, &transform, 1);
    amble_axes_matrices(axes, AMBLE_TO_HOST, &matrix, 1);
    CHECK_VEC3(apply_transform(&transform, theirs), in_host(host, results[0], scale), 1e-3);
    CHECK_VEC3(apply_matrix(&matrix, theirs), in_host(host, results[1], scale), 1e-3);
    amble_axes_transforms(axes, AMBLE_TO_AMBLE, &transform, 1);
    amble_axes_matrices(axes, AMBLE_TO_AMBLE, &matrix, 1);
    CHECK_VEC3(apply_transform(&transform, point), results[0], 1e-5);
    CHECK_VEC3(apply_matrix(&matrix, point), results[1], 1e-5);

    float floor[3][3] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
    uint32_t indices[3] = {0, 1, 2};
    amble_axes_vectors(axes, AMBLE_TO_HOST, &floor[0][0], 3);
    amble_axes_winding(axes, indices, 1);
    const Vec3 first = vec3_load(floor[indices[0]]);
    const Vec3 area = vec3_cross(vec3_sub(vec3_load(floor[indices[1]]), first),
                                 vec3_sub(vec3_load(floor[indices[2]]), first));
    CHECK_VEC3(area, in_host(host, VEC3_UP, scale * scale), 1e-3);
}

static void check_input(const amble_axes *axes, const amble_axes_desc *host)
{
    amble_input input = {sizeof input, .move = {0.6f, -0.3f}, .view_yaw = 1, .view_pitch = 0.5f, .gait = 2};
    amble_axes_input(axes, AMBLE_TO_HOST, &input);
    const Vec3 move = in_host(host, vec3(0.6f, 0, -0.3f), 1);
    CHECK(input.move[0] == (abs(host->up) == AMBLE_AXIS_X ? move.y : move.x));
    CHECK(input.move[1] == (abs(host->up) == AMBLE_AXIS_Z ? move.y : move.z));
    const Quat turn = quat_from_axis_angle(unit_axis(host->up), input.view_yaw * DEGREES);
    CHECK_VEC3(quat_rotate(turn, unit_axis(host->forward)), in_host(host, vec3_from_yaw(1), 1), 1e-5);
    CHECK_NEAR(input.view_pitch * DEGREES, -0.5, 1e-6);
    amble_axes_input(axes, AMBLE_TO_AMBLE, &input);
    CHECK(input.move[0] == 0.6f && input.move[1] == -0.3f && input.gait == 2);
    CHECK_NEAR(input.view_yaw, 1, 1e-6);
    CHECK_NEAR(input.view_pitch, 0.5, 1e-6);
}

Test(axes, all_48_conventions_agree_with_a_change_of_basis)
{
    Random random = {1};
    int valid = 0;
    for (int i = 0; i < 6 * 6 * 6; i++) {
        static const int AXES[] = {-3, -2, -1, 1, 2, 3};
        const amble_axes_desc host = {
            sizeof host,      .up = AXES[i % 6],        .forward = AXES[i / 6 % 6],    .right = AXES[i / 36],
            .pitch_sign = -1, .units_per_metre = 39.37, .angles = AMBLE_ANGLES_DEGREES};
        amble_error error;
        amble_axes *axes = amble_axes_create(&host, &error);
        if (!axes) {
            CHECK_CONTAINS(error.message, "three different");
            continue;
        }
        valid++;
        check_geometry(axes, &host, &random);
        check_input(axes, &host);
        amble_axes_destroy(axes);
    }
    CHECK(valid == 48);
}

Test(axes, each_preset_knows_its_engine)
{
    // One metre to the left, two up and three ahead; a quarter turn to the left; looking straight up.
    static const struct {
        Vec3 point;
        float yaw, pitch;
    } WANTED[] = {
        [AMBLE_AXES_GLTF] = {{1, 2, 3}, PI / 2, PI / 2},
        [AMBLE_AXES_UNREAL] = {{300, -100, 200}, -90, 90},
        [AMBLE_AXES_UNITY] = {{-1, 2, 3}, -90, -90},
        [AMBLE_AXES_GODOT] = {{-1, 2, -3}, PI / 2, PI / 2},
        [AMBLE_AXES_BLENDER] = {{1, -3, 2}, PI / 2, -PI / 2},
        [AMBLE_AXES_Z_UP] = {{3, 1, 2}, PI / 2, PI / 2},
    };
    for (uint32_t preset = 0; preset < COUNT_OF(WANTED); preset++) {
        amble_axes *axes = preset_axes(preset);
        amble_placement placement = {{1, 2, 3}, PI / 2};
        amble_axes_placement(axes, AMBLE_TO_HOST, &placement);
        CHECK_VEC3(vec3_of_position(placement.position), WANTED[preset].point, 0);
        CHECK_NEAR(placement.yaw, WANTED[preset].yaw, 1e-5);
        CHECK_NEAR(amble_axes_pitch(axes, AMBLE_TO_HOST, PI / 2), WANTED[preset].pitch, 1e-5);
        CHECK(amble_axes_collision(axes) == NULL);
        amble_axes_destroy(axes);
    }
}

Test(axes, refuses_a_bad_description_and_says_why)
{
    FailingAllocator memory = {.failing_call = 0};
    const amble_allocator allocator = failing_allocator(&memory);
    const uint32_t size = sizeof(amble_axes_desc);
    const struct {
        amble_axes_desc desc;
        const char *cause;
    } cases[] = {
        {{.preset = AMBLE_AXES_UNREAL}, "size field"},
        {{size, .collision = &(amble_collision){0}}, "size field"},
        {{size, .preset = 6}, "no preset 6"},
        {{size, .up = AMBLE_AXIS_Z}, "up (3), forward (3)"},
        {{size, .right = INT32_MIN}, "three different"},
        {{size, .pitch_sign = 2}, "pitch_sign"},
        {{size, .units_per_metre = NAN}, "units_per_metre"},
        {{size, .units_per_metre = -100}, "units_per_metre"},
        {{size, .angles = 3}, "angles"},
        {{size, .allocator = &allocator}, "out of memory"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        CHECK(!amble_axes_create(&cases[i].desc, &error));
        CHECK_CONTAINS(error.message, cases[i].cause);
    }
}

// A host with Unreal's axes. It answers from an Amble world, by conversions of its own.

static amble_capsule capsule_from_unreal(const double at[3], float radius, float height)
{
    return (amble_capsule){{-at[1] / 100, at[2] / 100, at[0] / 100}, radius / 100, height / 100};
}

#define FROM_UNREAL(v) ((const float[3]){-(v)[1], (v)[2], (v)[0]})

static void point_to_unreal(double at[3])
{
    point_store(at, (Point){100 * at[2], -100 * at[0], 100 * at[1]});
}

static bool hit_to_unreal(amble_hit *hit)
{
    hit->distance *= 100;
    point_to_unreal(hit->point);
    vec3_store(hit->normal, vec3(hit->normal[2], -hit->normal[0], hit->normal[1]));
    return true;
}

static bool unreal_ray(void *user, const double origin[3], const float direction[3], float length,
                       amble_hit *hit)
{
    const amble_collision *world = user;
    const amble_capsule from = capsule_from_unreal(origin, 0, 0);
    return world->ray(world->user, from.bottom, FROM_UNREAL(direction), length / 100, hit) &&
           hit_to_unreal(hit);
}

static bool unreal_sweep(void *user, const amble_capsule *given, const float direction[3], float length,
                         amble_hit *hit)
{
    const amble_collision *world = user;
    const amble_capsule capsule = capsule_from_unreal(given->bottom, given->radius, given->height);
    return world->sweep(world->user, &capsule, FROM_UNREAL(direction), length / 100, hit) &&
           hit_to_unreal(hit);
}

static bool unreal_sweep_body(void *user, uint32_t body, const amble_capsule *given, const float direction[3],
                              float length, amble_hit *hit)
{
    const amble_collision *world = user;
    const amble_capsule capsule = capsule_from_unreal(given->bottom, given->radius, given->height);
    return world->sweep_body(world->user, body, &capsule, FROM_UNREAL(direction), length / 100, hit) &&
           hit_to_unreal(hit);
}

static bool unreal_overlap(void *user, const amble_capsule *given, amble_hit *hit)
{
    const amble_collision *world = user;
    const amble_capsule capsule = capsule_from_unreal(given->bottom, given->radius, given->height);
    return world->overlap(world->user, &capsule, hit) && hit_to_unreal(hit);
}

static bool unreal_body_frame(void *user, uint32_t body, amble_frame *frame)
{
    const amble_collision *world = user;
    const bool exists = world->body_frame(world->user, body, frame);
    const Quat turn = quat_load(frame->rotation);
    point_to_unreal(frame->position);
    quat_store(frame->rotation, (Quat){-turn.z, turn.x, -turn.y, turn.w});
    return exists;
}

static uint32_t unreal_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                   uint32_t capacity)
{
    const amble_collision *world = user;
    const amble_capsule at = capsule_from_unreal(point, 0, 0);
    return world->bodies_near(world->user, at.bottom, reach / 100, bodies, capacity);
}

static uint32_t unreal_neighbors(void *user, const amble_capsule *given, float reach,
                                 amble_neighbor *neighbors, uint32_t capacity)
{
    const amble_collision *world = user;
    const amble_capsule capsule = capsule_from_unreal(given->bottom, given->radius, given->height);
    const uint32_t count =
        world->neighbors(world->neighbors_user, &capsule, reach / 100, neighbors, capacity);
    for (uint32_t i = 0; i < count; i++) {
        point_to_unreal(neighbors[i].capsule.bottom);
        neighbors[i].capsule.radius *= 100;
        neighbors[i].capsule.height *= 100;
    }
    return count;
}

Test(axes, a_character_in_unreals_axes_moves_as_one_in_ambles_does)
{
    // It runs into a stranger, then onto a turntable, where a bar comes and pushes it off.
    const TestBox boxes[] = {{.center = {0.5f, 0.1f, 5}, .size = {5, 0.2f, 5}, .spin = 25},
                             {.center = {8, 1, 5}, .size = {0.1f, 1, 9}, .velocity = {-2, 0, 0}}};
    TestWorld world;
    test_world_open(&world, boxes, COUNT_OF(boxes), (TestWorldOptions){0});
    Actor twin;
    actor_open(&twin, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_enter(&twin, &world);
    amble_character *stranger =
        amble_character_create(twin.archetype, &(amble_placement){{-0.3, 0, 1.2}, 0}, NULL);
    amble_character *character = amble_character_create(twin.archetype, NULL, NULL);
    amble_world_add_character(world.built_in, twin.archetype, stranger, NULL);
    const uint32_t number = amble_world_add_character(world.built_in, twin.archetype, character, NULL);
    amble_collision inner = *amble_world_character_collision(world.built_in, number);
    twin.context.collision = &inner;

    const amble_collision host = {sizeof host,        &inner,
                                  unreal_ray,         unreal_sweep,
                                  unreal_overlap,     unreal_body_frame,
                                  unreal_bodies_near, unreal_sweep_body,
                                  unreal_neighbors,   &inner};
    amble_axes *axes = amble_axes_create(
        &(amble_axes_desc){sizeof(amble_axes_desc), AMBLE_AXES_UNREAL, .collision = &host}, NULL);
    amble_context context = twin.context;
    context.collision = amble_axes_collision(axes);
    static amble_matrix models[MAX_JOINTS];
    const amble_pose pose = {sizeof pose, .model = models};
    bool rode = false;
    for (int tick = 0; tick < 360; tick++) {
        const float push = tick < 110 ? 1 : 0;
        actor_push(&twin, 0.2f * push, 0.9f * push);
        actor_tick(&twin);
        amble_input input = {sizeof input, .move = {0.9f * push, -0.2f * push}};
        amble_axes_input(axes, AMBLE_TO_AMBLE, &input);
        amble_tick(&context, character, &input, &pose);
        amble_axes_pose(axes, AMBLE_TO_HOST, twin.pack, &pose);
        amble_motion motion = {.size = sizeof motion};
        amble_character_motion(character, &motion);
        amble_axes_motion(axes, AMBLE_TO_HOST, &motion);

        const Quat facing = quat_from_axis_angle(vec3(0, 0, 1), motion.yaw * DEGREES);
        const Vec3 hand = vec3_load(&models[twin.pack->skeleton.bones[BONE_HAND]].m[12]);
        const Vec3 wanted = vec3_scale(actor_bone(&twin, BONE_HAND), 100);
        CHECK_VEC3(vec3_add(vec3_of_position(motion.position), quat_rotate(facing, hand)),
                   vec3(wanted.z, -wanted.x, wanted.y), 1);
        CHECK_NEAR(motion.velocity[1], -100 * twin.motion.velocity[0], 1);
        rode |= motion.ground_body != 0;
    }
    CHECK(rode && twin.motion.position[0] < -3);
    amble_axes_destroy(axes);
    amble_character_destroy(twin.archetype, stranger);
    amble_character_destroy(twin.archetype, character);
    actor_close(&twin);
}
