#include "playground/blows.h"

#include "base/memory.h"

#include <amble/hit.h>
#include <amble/movement.h>
#include <amble/ragdoll.h>

static const float KNOCK_SPEED = 4;    ///< m/s.
static const float KNOCK_IMPULSE = 30; ///< N s, on the chest as it is knocked back.

static const struct {
    const char *text;
    const char *bone;
    float impulse; ///< N s.
} HITS[] = {
    {"A shove to the trunk", "spine", 40},
    {"A slap on the head", "head", 8},
    {"A punch to the left shoulder", "leftUpperArm", 20},
    {"A kick to the right knee", "rightLowerLeg", 20},
};

/// Each takes in the parts of the one before, or follows one that recovers by itself.
static const struct {
    const char *text;
    amble_ragdoll_power power;
    float impulse; ///< N s on the trunk, to set it going.
} POWERS[] = {
    {"Powered ragdoll: a flinch",
     {.parts = AMBLE_PARTS_UPPER_BODY, .weight = 1, .strength = 0.4f, .blend_time = -1, .recovery_time = 1},
     25},
    {"Powered ragdoll: a dead arm", {.parts = AMBLE_PART_LEFT_ARM, .weight = 1}, 0},
    {"Powered ragdoll: a loose upper body",
     {.parts = AMBLE_PARTS_UPPER_BODY, .weight = 1, .strength = 0.5f},
     0},
    {"Powered ragdoll: a collapse", {.weight = 1, .blend_time = 1.2f, .recovery_time = 0.5f}, 0},
};

static void strike(const Simulation *simulation, const char *bone, Vec3 impulse)
{
    amble_impulse blow = {sizeof blow, .bone = bone};
    vec3_store(blow.impulse, impulse);
    amble_character_hit(simulation->archetype, simulation->character, &blow, NULL);
}

static void set_power(const Simulation *simulation, amble_ragdoll_power power)
{
    power.size = sizeof power;
    amble_ragdoll_set_power(simulation->archetype, simulation->character, &power, NULL);
}

const char *blows_obey(Blows *blows, const Controls *controls, float view_yaw, const Simulation *simulation)
{
    const Vec3 away = vec3_from_yaw(view_yaw);
    if (controls->pressed[ACTION_HIT]) {
        const int index = blows->hit++ % COUNT_OF(HITS);
        strike(simulation, HITS[index].bone, vec3_scale(away, HITS[index].impulse));
        return HITS[index].text;
    }
    if (controls->pressed[ACTION_KNOCK]) {
        amble_launch launch = {.size = sizeof launch};
        vec3_store(launch.velocity, vec3_scale(away, KNOCK_SPEED));
        amble_character_launch(simulation->character, &launch, NULL);
        strike(simulation, "spine", vec3_scale(away, KNOCK_IMPULSE));
    }
    if (controls->pressed[ACTION_POWER]) {
        const int index = blows->power++ % COUNT_OF(POWERS);
        set_power(simulation, POWERS[index].power);
        if (POWERS[index].impulse > 0)
            strike(simulation, "spine", vec3_scale(away, POWERS[index].impulse));
        return POWERS[index].text;
    }
    return NULL;
}
