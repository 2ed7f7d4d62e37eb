// Jolt's place in a program that is built without it. The linker takes this file from the library only if the
// program has no physics_jolt.cpp of its own.
#include "scenario/physics.h"

#include "base/error.h"

Physics *jolt_physics_create(bool has_floor, amble_error *error)
{
    (void)has_floor;
    (void)FAIL(error, "this program has no Jolt; `./dev jolt build` makes build/amble-jolt, which has");
    return NULL;
}

Physics *jolt_character_physics_create(bool has_floor, amble_error *error)
{
    return jolt_physics_create(has_floor, error);
}
