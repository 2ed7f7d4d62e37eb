/// Giving an actor targets, and watching its joints for pops.
#ifndef AMBLE_TESTS_MODIFIERS_IK_HELPERS_H
#define AMBLE_TESTS_MODIFIERS_IK_HELPERS_H

#include "actions/action_helpers.h"

#include <amble/ik.h>

/// `look` and `reach` give all but the size and the position.
void actor_look(Actor *actor, Vec3 point, amble_look look);
void actor_reach(Actor *actor, Side side, Vec3 point, amble_reach reach);

/// Lets go of the look and of both reaches.
void actor_let_go(Actor *actor);

/// Where a direction of the rest pose points in the world, as a joint has turned it.
Vec3 actor_joint_way(const Actor *actor, int joint, Vec3 at_rest);

static inline Vec3 actor_way(const Actor *actor, Bone bone, Vec3 at_rest)
{
    return actor_joint_way(actor, actor->pack->skeleton.bones[bone], at_rest);
}

static inline Vec3 actor_wrist(const Actor *actor, Side side)
{
    return actor_bone(actor, bone_on(side, BONE_HAND));
}

static inline Vec3 actor_position(const Actor *actor)
{
    return vec3_of_position(actor->motion.position);
}

float degrees_between(Vec3 a, Vec3 b);

/// The worst that has been seen of the watched bones, the fingertips and the nose. It starts zeroed.
typedef struct Watch {
    Vec3 points[3][WATCHED_BONES + 3];
    int tick_count;
    float pop;        ///< Metres: see path_pop.
    float hand_speed; ///< m/s, of a wrist relative to the capsule.
    float head_speed; ///< Degrees a second.
    float depth;      ///< See actor_depth.
    Vec3 position;
    Vec3 facing;
} Watch;

void watch_tick(Watch *watch, Actor *actor);
void watch_hold(Watch *watch, Actor *actor, float seconds);

#endif
