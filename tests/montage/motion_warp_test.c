// Warping a host's montage, through the public API.
#include "actions/action_helpers.h"

#include <amble/montage.h>
#include <amble/traversal.h>

Test(motion_warp, takes_a_montage_to_a_moving_target_at_any_rate)
{
    const TestBox box = {{5, 0.5f, 0}, {1, 1, 1}, .velocity = {0, 0, 0.5f}};
    Actor actor;
    TestWorld world;
    amble_error error = {{0}};
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_montage montage = {sizeof montage, .clip = (uint32_t)pack_clip_for_role(actor.pack, "roll"),
                                   .root_motion = 1};
    for (int hz = 20; hz <= 240; hz += 110) {
        actor.context.dt = 1 / (float)hz;
        begin(&actor, &world, &box, 1, (TestWorldOptions){0});
        amble_warp warp = {sizeof warp,  world.bodies[0], .position = {1, 0, 3}, .yaw = 0.6f, .turns = 1,
                           .from = 0.2f, .to = 1};
        CHECK(!amble_montage_warp(&actor.context, actor.character, &warp, &error));
        CHECK(amble_montage_play(actor.archetype, actor.character, &montage, &error));
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, &error));
        warp.window = "lunge";
        CHECK(!amble_montage_warp(&actor.context, actor.character, &warp, &error));
        CHECK_CONTAINS(error.message, "no event \"lunge\"");
        actor_hold(&actor, 1);
        CHECK_VEC3(vec3_of_position(actor.motion.position), vec3(1, 0, 3.5f), 0.02);
        CHECK_NEAR(actor.motion.yaw, 0.6, 0.01);
    }
    actor_close(&actor);
}

Test(motion_warp, ends_at_a_teleport)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_montage montage = {sizeof montage, .clip = (uint32_t)pack_clip_for_role(actor.pack, "roll"),
                                   .root_motion = 1};
    const amble_warp warp = {sizeof warp, .position = {1, 0, 3}, .from = 0.2f, .to = 1};
    for (int ticks = 0; ticks < 60; ticks += 7) {
        begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
        CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
        CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
        actor_hold(&actor, (float)ticks / 60);
        amble_character_teleport(actor.character, &(amble_placement){{50, 0, 0}, 0});
        actor_hold(&actor, 2);
        CHECK_NEAR(actor.motion.position[0], 50, 0.2);
    }
    actor_close(&actor);
}
