#include "modifiers/ik_helpers.h"

void actor_look(Actor *actor, Vec3 point, amble_look look)
{
    look.size = sizeof look;
    point_store(look.position, point_from_vec3(point));
    CHECK(amble_character_look_at(actor->character, &look, NULL));
}

void actor_reach(Actor *actor, Side side, Vec3 point, amble_reach reach)
{
    reach.size = sizeof reach;
    point_store(reach.position, point_from_vec3(point));
    CHECK(amble_character_reach(actor->character, side, &reach, NULL));
}

void actor_let_go(Actor *actor)
{
    CHECK(amble_character_look_at(actor->character, NULL, NULL));
    CHECK(amble_character_reach(actor->character, AMBLE_HAND_LEFT, NULL, NULL));
    CHECK(amble_character_reach(actor->character, AMBLE_HAND_RIGHT, NULL, NULL));
}

Vec3 actor_joint_way(const Actor *actor, int joint, Vec3 at_rest)
{
    const Skeleton *skeleton = &actor->pack->skeleton;
    const Vec3 own = quat_unrotate(skeleton_joint_model(skeleton, skeleton->rest, joint).rotation, at_rest);
    return vec3_turn(vec3_direction(matrix_vector(&actor->models[joint], own), VEC3_ZERO), actor->motion.yaw);
}

float degrees_between(Vec3 a, Vec3 b)
{
    return atan2f(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)) / DEGREES;
}

/// After the watched bones, points that show the rotations of the hands and of the head.
static Vec3 watched_point(const Actor *actor, int index)
{
    if (index < WATCHED_BONES)
        return actor_bone(actor, watched_bone(index));
    const int side = index - WATCHED_BONES;
    const Bone bone = side < SIDE_COUNT ? bone_on((Side)side, BONE_HAND) : BONE_HEAD;
    const Vec3 way = side < SIDE_COUNT ? vec3(0, -0.7f, 0.7f) : VEC3_FORWARD;
    return vec3_add_scaled(actor_bone(actor, bone), actor_way(actor, bone, way), 0.12f);
}

void watch_tick(Watch *watch, Actor *actor)
{
    actor_tick(actor);
    const float dt = actor->context.dt;
    const Vec3 facing = actor_way(actor, BONE_HEAD, VEC3_FORWARD);
    const Vec3 step = vec3_sub(actor_position(actor), watch->position);
    for (int i = 0; i < WATCHED_BONES + 3; i++) {
        const Vec3 now = watched_point(actor, i);
        if (watch->tick_count >= 3)
            watch->pop = maximum(
                watch->pop, path_pop(watch->points[0][i], watch->points[1][i], watch->points[2][i], now));
        if (watch->tick_count > 0 && i < WATCHED_BONES && bone_on_left(watched_bone(i)) == BONE_HAND)
            watch->hand_speed =
                maximum(watch->hand_speed, vec3_distance(now, vec3_add(watch->points[2][i], step)) / dt);
        watch->points[0][i] = watch->points[1][i];
        watch->points[1][i] = watch->points[2][i];
        watch->points[2][i] = now;
    }
    if (watch->tick_count++ > 0)
        watch->head_speed = maximum(watch->head_speed, degrees_between(facing, watch->facing) / dt);
    watch->depth = maximum(watch->depth, actor_depth(actor));
    watch->position = actor_position(actor);
    watch->facing = facing;
}

void watch_hold(Watch *watch, Actor *actor, float seconds)
{
    for (int tick = (int)roundf(seconds / actor->context.dt); tick > 0; tick--)
        watch_tick(watch, actor);
}
