#include "character/actor.h"

#include "base/memory.h"

#include <amble/overlay.h>

#include <string.h>

void actor_open(Actor *actor, amble_pack *pack, uint32_t controller)
{
    actor_open_with(actor, pack, controller, NULL, 0);
}

void actor_open_with(Actor *actor, amble_pack *pack, uint32_t controller, const amble_module *const *modules,
                     uint32_t module_count)
{
    amble_error error = {{0}};
    *actor = (Actor){.pack = pack ? pack : starter_pack_load(),
                     .input.size = sizeof actor->input,
                     .motion.size = sizeof actor->motion};
    const amble_archetype_desc desc = {sizeof desc, controller, actor->pack, .modules = modules,
                                       .module_count = module_count};
    actor->archetype = amble_archetype_create(&desc, &error);
    cr_assert(actor->archetype, "%s", error.message);
    actor_set(actor, "speed.walk", 1.3f);
    actor_set(actor, "speed.run", 3);
    actor_set(actor, "speed.sprint", 3.8f);
    actor->character = amble_character_create(actor->archetype, NULL, NULL);
    actor->context = (amble_context){.size = sizeof actor->context,
                                     .dt = 1.0f / 60,
                                     .archetype = actor->archetype,
                                     .scratch = amble_scratch_create(NULL, NULL)};
}

void actor_close(Actor *actor)
{
    amble_scratch_destroy(actor->context.scratch);
    amble_character_destroy(actor->archetype, actor->character);
    amble_archetype_destroy(actor->archetype);
    amble_pack_destroy(actor->pack);
    if (actor->world)
        test_world_close(actor->world);
}

void actor_set(Actor *actor, const char *setting, float value)
{
    amble_error error = {{0}};
    cr_assert(amble_archetype_set(actor->archetype, setting, value, &error), "%s", error.message);
}

void actor_use_pack_settings(Actor *actor)
{
    const amble_pack *pack = actor->pack;
    for (int i = 0; i < pack->setting_count; i++)
        actor_set(actor, pack_text(pack, pack->settings[i].name), pack->settings[i].value);
}

void actor_enter(Actor *actor, TestWorld *world)
{
    amble_placement start = {0};
    point_store(start.position, world->mover.position);
    amble_character_teleport(actor->character, &start);
    actor->world = world;
    actor->context.collision = world->collision;
}

void actor_push(Actor *actor, float x, float z)
{
    actor->input.move[0] = x;
    actor->input.move[1] = z;
}

void actor_take(Actor *actor, const char *overlay)
{
    const int32_t index = amble_pack_find_overlay(actor->pack, overlay);
    cr_assert_geq(index, 0, "there is no overlay %s", overlay);
    actor->input.overlay = (uint32_t)index;
}

void actor_tick(Actor *actor)
{
    if (actor->world)
        test_world_move_boxes(actor->world, actor->context.dt);
    amble_tick(&actor->context, actor->character, &actor->input,
               &(amble_pose){.size = sizeof(amble_pose), .model = actor->models});
    amble_character_motion(actor->character, &actor->motion);
    float sum = 0;
    for (int joint = 0; joint < actor->pack->skeleton.joint_count; joint++)
        sum += vec3_length(matrix_point(&actor->models[joint], VEC3_ONE));
    CHECK(isfinite(sum));
}

void actor_hold(Actor *actor, float seconds)
{
    for (int tick = (int)roundf(seconds / actor->context.dt); tick > 0; tick--)
        actor_tick(actor);
}

Vec3 actor_bone(const Actor *actor, Bone bone)
{
    const Vec3 model = matrix_column(&actor->models[actor->pack->skeleton.bones[bone]], 3);
    return vec3_add(vec3_of_position(actor->motion.position), vec3_turn(model, actor->motion.yaw));
}

amble_playing actor_playing(const Actor *actor)
{
    amble_playing playing = {.size = sizeof playing};
    CHECK(amble_character_playing(actor->archetype, actor->character, 0, &playing));
    return playing;
}

float actor_hold_watching(Actor *actor, float seconds)
{
    const Bone bones[] = {BONE_HEAD, BONE_HAND, BONE_FOOT, bone_mirror(BONE_HAND), bone_mirror(BONE_FOOT)};
    float fastest = 0;
    for (int tick = (int)roundf(seconds / actor->context.dt); tick > 0; tick--) {
        Vec3 before[COUNT_OF(bones)];
        for (int i = 0; i < COUNT_OF(bones); i++)
            before[i] = matrix_column(&actor->models[actor->pack->skeleton.bones[bones[i]]], 3);
        actor_tick(actor);
        for (int i = 0; i < COUNT_OF(bones); i++) {
            const Vec3 after = matrix_column(&actor->models[actor->pack->skeleton.bones[bones[i]]], 3);
            fastest = maximum(fastest, vec3_distance(before[i], after) / actor->context.dt);
        }
    }
    return fastest;
}

Bone watched_bone(int index)
{
    static const Bone LIMBS[] = {BONE_UPPER_LEG, BONE_LOWER_LEG, BONE_FOOT, BONE_TOES,
                                 BONE_UPPER_ARM, BONE_LOWER_ARM, BONE_HAND};
    return index < 2 ? (index ? BONE_HEAD : BONE_HIPS) : bone_on((Side)(index % 2), LIMBS[index / 2 - 1]);
}

float actor_depth(const Actor *actor)
{
    float depth = -INFINITY;
    for (int i = 0; i < WATCHED_BONES; i++) {
        const Vec3 position = actor_bone(actor, watched_bone(i));
        depth = maximum(depth, -position.y);
        for (int box = 0; actor->world && box < actor->world->box_count; box++)
            depth = maximum(depth, test_box_depth(actor->world, box, position));
    }
    return depth;
}

float path_pop(Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    const Vec3 step = vec3_sub(c, b);
    const Vec3 before = vec3_sub(step, vec3_sub(b, a));
    const Vec3 after = vec3_sub(step, vec3_sub(d, c));
    const float shared =
        minimum(vec3_dot(before, after), minimum(vec3_dot(before, before), vec3_dot(after, after)));
    return sqrtf(maximum(shared, 0));
}

float actor_hold_for_pops(Actor *actor, float seconds)
{
    Vec3 paths[SIDE_COUNT][4] = {0};
    float pop = 0;
    for (int tick = 0; (float)tick * actor->context.dt < seconds; tick++) {
        actor_tick(actor);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            Vec3 *path = paths[side];
            memmove(path, path + 1, 3 * sizeof *path);
            path[3] = actor_bone(actor, bone_on(side, BONE_FOOT));
            pop = tick < 3 ? 0 : maximum(pop, path_pop(path[0], path[1], path[2], path[3]));
        }
    }
    return pop;
}

static const amble_collision *counted_world;
static int rays_cast;

static bool count_ray(void *user, const double origin[3], const float direction[3], float length,
                      amble_hit *hit)
{
    rays_cast++;
    return counted_world->ray(user, origin, direction, length, hit);
}

int actor_hold_counting_rays(Actor *actor, float seconds)
{
    counted_world = actor->context.collision;
    amble_collision counting = *counted_world;
    counting.ray = count_ray;
    actor->context.collision = &counting;
    rays_cast = 0;
    actor_hold(actor, seconds);
    actor->context.collision = counted_world;
    return rays_cast;
}

int actor_footsteps(const Actor *actor)
{
    int count = 0;
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(actor->archetype, actor->character, i, &event); i++)
        count += event.kind == AMBLE_EVENT_FOOTSTEP;
    return count;
}

float actor_weight(const Actor *actor, int clip)
{
    float weight = 0;
    amble_playing playing = {.size = sizeof playing};
    for (uint32_t i = 0; amble_character_playing(actor->archetype, actor->character, i, &playing); i++)
        weight += playing.clip == (uint32_t)clip ? playing.weight : 0;
    return weight;
}

ModuleData actor_module(const Actor *actor, const char *name)
{
    const ModuleList *list = &actor->archetype->list;
    int index = 0;
    while (index < list->count && strcmp(list->modules[index]->name, name) != 0)
        index++;
    CHECK(index < list->count);
    return module_data(actor->archetype, actor->character, index);
}

Quat actor_rotation(const Actor *actor, Bone bone)
{
    const Matrix *model = &actor->models[actor->pack->skeleton.bones[bone]];
    return quat_from_axes(matrix_column(model, 0), matrix_column(model, 1), matrix_column(model, 2));
}
