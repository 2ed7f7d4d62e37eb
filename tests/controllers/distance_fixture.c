#include "controllers/distance_fixture.h"

#include "pack/pack_edit.h"

#include <string.h>

Actor actor;
Arena arena;

void open_with(amble_pack *pack)
{
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor_set(&actor, "weight.amount", 0); // So that the states can be timed by the capsule.
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_tick(&actor);
}

void open_actor(void)
{
    amble_pack *pack = starter_pack_load();
    edit_add_role(&arena, pack, "pistol:stand.idle", "stand.pose");
    open_with(pack);
}

void close_actor(void)
{
    actor_close(&actor);
    arena_free(&arena);
}

amble_state current_state(void)
{
    amble_state now = {.size = sizeof now};
    amble_character_state(actor.archetype, actor.character, &now);
    return now;
}

float expect(const char *from, const char *to, const char *reason, float limit)
{
    float time = 0;
    amble_state before;
    amble_state now = current_state();
    do {
        before = now;
        actor_tick(&actor);
        time += actor.context.dt;
        now = current_state();
    } while (now.time > before.time && now.name == before.name && time < limit);
    cr_assert(!strcmp(now.previous, from) && !strcmp(now.name, to) && strstr(now.reason, reason),
              "wanted %s to %s (%s), but after %g s it was %s to %s (%s)", from, to, reason, time,
              now.previous, now.name, now.reason);
    return time;
}

void reach_start(void)
{
    actor_push(&actor, 0, 1);
    expect("idle", "start", "pushed", 0);
    actor_hold(&actor, 0.2f);
}

void reach_cycle(void)
{
    reach_start();
    expect("start", "cycle", "clip ended", 2);
    actor_hold(&actor, 0.5f);
}

void reach_stop(void)
{
    reach_cycle();
    actor_push(&actor, 0, 0);
    expect("cycle", "stop", "let go", 0);
}

void reach_pivot(void)
{
    reach_cycle();
    actor_push(&actor, 0, -1);
    expect("cycle", "pivot", "reversed", 0);
}

void come_to_rest(void)
{
    actor.input = (amble_input){.size = sizeof actor.input, .facing = AMBLE_FACING_VIEW};
    actor_hold(&actor, 3);
    CHECK_TEXT(current_state().name, "idle");
}

void lift(float height)
{
    amble_placement placement = {{actor.motion.position[0], height, actor.motion.position[2]},
                                 actor.motion.yaw};
    amble_character_teleport(actor.character, &placement);
}

float root_yaw(void)
{
    return actor.character->cosmetic.locomotion.root.yaw;
}

float weight_of(const char *role)
{
    return actor_weight(&actor, clip_with_role(actor.pack, role));
}
