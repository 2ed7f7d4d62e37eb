// What an import makes of a body's size, and when two files hold one actor.
#include "rig/person.h"

#include "core/rig/compatibility.h"

Test(units, come_from_the_body_when_the_file_is_silent)
{
    const float units[] = {1, 0.01f, 0.001f, 0.1f, 0.0254f, 0.3048f, 0.0254f / 0.45f};
    Arena arena = {0};
    for (int i = 0; i < 14; i++) {
        const Build build = {
            .unit = units[i / 2], .z_up = i % 2, .axes = 5, .heap = i % 3 == 0, .seconds = 1};
        const Import import = must_import(&arena, person_scene(&arena, build), NULL);
        CHECK_NEAR(import.units.unit / build.unit, 1, 1e-6);
        CHECK_VEC3(import.units.up, build.z_up ? VEC3_FORWARD : VEC3_UP, 0);
    }
    const Scene *odd = person_scene(&arena, (Build){.unit = 123});
    CHECK_NEAR(scene_to_metres(odd).scale.x, 123, 1);
    CHECK_NEAR(must_import(&arena, odd, &(RigOptions){.unit = 7}).units.unit, 7, 0);
    arena_free(&arena);
}

Test(units, that_are_declared_are_believed_unless_absurd)
{
    Arena arena = {0};
    Scene *giant = person_scene(&arena, (Build){.unit = 0.4f});
    giant->units_known = true;
    CHECK_NEAR(must_import(&arena, giant, NULL).units.unit, 1, 0);
    Scene *tower = person_scene(&arena, (Build){.unit = 0.01f, .z_up = true});
    tower->units_known = true;
    const Units units = must_import(&arena, tower, NULL).units;
    CHECK_NEAR(units.unit, 0.01, 1e-9);
    CHECK_VEC3(units.up, VEC3_FORWARD, 0);
    CHECK_NEAR(scene_to_metres(tower).scale.x, 1, 0);
    arena_free(&arena);
}

Test(compatibility, one_actor_is_one_skeleton_wherever_the_take_starts)
{
    Arena arena = {0};
    const Rig *rig = person(&arena, (Build){0}).rig;
    CHECK(rig_same(rig, person(&arena, (Build){.floor = 3, .yaw = 1, .arm_drop = 1}).rig));
    CHECK(!rig_same(rig, person(&arena, (Build){.thigh = 0.01f}).rig));
    CHECK(!rig_same(rig, person(&arena, (Build){.axes = 1}).rig));
    CHECK(!rig_same(rig, person(&arena, (Build){.fingers = true}).rig));
    arena_free(&arena);
}
