/// One character, driven through the public API, for tests to play and watch.
#ifndef AMBLE_TESTS_CHARACTER_ACTOR_H
#define AMBLE_TESTS_CHARACTER_ACTOR_H

#include "character/character.h"
#include "modifiers/feet/feet.h"
#include "support/program.h"
#include "world/test_world.h"

#include <amble/overlay.h>

typedef struct Actor {
    amble_pack *pack;
    amble_archetype *archetype;
    amble_character *character;
    amble_context context; ///< At 60 Hz.
    amble_input input;
    amble_motion motion;
    TestWorld *world; ///< If set, its boxes move with each tick.
    Matrix models[MAX_JOINTS];
} Actor;

/// Takes over the pack; NULL is the starter pack. Speeds are 1.3, 3 and 3.8 m/s.
void actor_open(Actor *actor, amble_pack *pack, uint32_t controller);
/// The same, with a game's own modules.
void actor_open_with(Actor *actor, amble_pack *pack, uint32_t controller, const amble_module *const *modules,
                     uint32_t module_count);
void actor_close(Actor *actor);

void actor_set(Actor *actor, const char *setting, float value);

/// Takes the speeds that the bake chose in place of those.
void actor_use_pack_settings(Actor *actor);

/// Puts the actor in a test world, at its start.
void actor_enter(Actor *actor, TestWorld *world);

void actor_push(Actor *actor, float x, float z);

/// Chooses an overlay by its name.
void actor_take(Actor *actor, const char *overlay);

/// Each tick checks that the whole pose is finite.
void actor_tick(Actor *actor);
void actor_hold(Actor *actor, float seconds);

static inline Vec3 vec3_of_position(const double position[3])
{
    return point_sub(point_load(position), (Point){0});
}

/// A bone's position in the world, which must be near the origin.
Vec3 actor_bone(const Actor *actor, Bone bone);

/// A bone's rotation in model space, on a rig with no scale.
Quat actor_rotation(const Actor *actor, Bone bone);

enum {
    WATCHED_BONES = 2 + 2 * 7
};

/// The hips, the head, and each joint of the limbs down to the wrists and the toes.
Bone watched_bone(int index);

/// How deep the deepest of those is in the floor or a box, in metres, by the boxes' own numbers.
float actor_depth(const Actor *actor);

/// The fastest that the head, a hand or a foot moves in the capsule's frame over that time, in m/s. A jump in
/// the pose shows as a speed that no limb has.
float actor_hold_watching(Actor *actor, float seconds);

/// How far, in metres, the middle step of a path is out of line with both of the others. A change of velocity
/// does not count.
float path_pop(Vec3 a, Vec3 b, Vec3 c, Vec3 d);

/// The largest pop of an ankle over that time.
float actor_hold_for_pops(Actor *actor, float seconds);

/// How many rays the character casts into its world over that time.
int actor_hold_counting_rays(Actor *actor, float seconds);

/// How many footstep events the last tick gave.
int actor_footsteps(const Actor *actor);

/// The weight of a clip in the last tick.
float actor_weight(const Actor *actor, int clip);

/// The memory of the module with that name.
ModuleData actor_module(const Actor *actor, const char *name);

static inline const Feet *actor_feet(const Actor *actor)
{
    return actor_module(actor, "feet").cosmetic;
}

/// The newest clip that plays.
amble_playing actor_playing(const Actor *actor);

#endif
