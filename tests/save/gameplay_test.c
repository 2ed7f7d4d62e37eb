// What amble_gameplay_save writes, and what amble_gameplay_restore refuses.
#include "base/memory.h"
#include "character/actor.h"
#include "save/gameplay.h"

#include <amble/network.h>
#include <ladder.h>

#include <string.h>

typedef struct Saved {
    unsigned char bytes[sizeof(GameplayCopy)];
    size_t size;
} Saved;

static Saved state_of(const Actor *actor)
{
    Saved state = {0};
    state.size = amble_gameplay_save(actor->archetype, actor->character, state.bytes, sizeof state.bytes);
    return state;
}

static void check_refusal(Actor *actor, const void *bytes, size_t size, const char *cause)
{
    const uint64_t before = amble_character_hash(actor->archetype, actor->character);
    amble_error error = {""};
    CHECK(!amble_gameplay_restore(&actor->context, actor->character, bytes, size, 3, &error));
    CHECK_CONTAINS(error.message, cause);
    CHECK(amble_character_hash(actor->archetype, actor->character) == before);
}

Test(gameplay, takes_at_most_256_bytes_on_a_turning_platform_far_from_the_origin)
{
    static const TestBox BOXES[] = {
        {{0, 0.1f, 0}, {30, 0.2f, 30}, .velocity = {0.7f, 0.1f, 0.3f}, .spin = 15},
        {{2, 1, 3}, {0.5f, 2, 0.5f}, .velocity = {0.1f, 0, 0.2f}, .spin = 5}};
    static Actor actor;
    TestWorld world;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        actor_open(&actor, NULL, controller);
        test_world_open(&world, BOXES, COUNT_OF(BOXES),
                        (TestWorldOptions){.origin = {1e6 / 3, 0, -1e5 / 7}, .start = {0, 0.2f, 0}});
        actor_enter(&actor, &world);
        actor_take(&actor, "rifle");
        actor.input.view_yaw = 0.4f;
        actor.input.view_pitch = 0.1f;
        actor_push(&actor, 0.6f, 0.7f);
        for (int tick = 0; tick < 180; tick++) {
            actor_tick(&actor);
            cr_assert(state_of(&actor).size <= 256, "%zu bytes in tick %d", state_of(&actor).size, tick);
        }
        CHECK(actor.motion.ground_body == world.bodies[0]);
        actor_close(&actor);
    }
}

Test(gameplay, is_written_only_if_it_fits)
{
    static Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const Saved state = state_of(&actor);
    Saved other = {0};
    CHECK(amble_gameplay_save(actor.archetype, actor.character, other.bytes, state.size - 1) == state.size);
    CHECK(memcmp(other.bytes, (Saved){0}.bytes, sizeof other.bytes) == 0);
    CHECK(amble_gameplay_save(actor.archetype, actor.character, other.bytes + 1, state.size) == state.size);
    CHECK(amble_gameplay_restore(&actor.context, actor.character, other.bytes + 1, state.size, 0, NULL));
    actor_close(&actor);
}

Test(gameplay, hash_tells_a_character_that_is_a_millimetre_off)
{
    static Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const uint64_t before = amble_gameplay_hash(actor.archetype, actor.character);
    amble_character_teleport(actor.character, &(amble_placement){.position = {0.001, 0, 0}});
    CHECK(amble_gameplay_hash(actor.archetype, actor.character) != before);
    actor_close(&actor);
}

Test(gameplay, refuses_what_is_cut_short_or_has_a_bit_flipped)
{
    static Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    actor_push(&actor, 1, 0.3f);
    actor_hold(&actor, 0.5f);
    Saved state = state_of(&actor);
    actor_hold(&actor, 0.1f);
    check_refusal(&actor, NULL, state.size, "no gameplay state");
    check_refusal(&actor, state.bytes, amble_gameplay_max_size(actor.archetype) + 1, "no gameplay state");
    for (size_t at = 0; at < state.size; at++) {
        check_refusal(&actor, state.bytes, at, "gameplay state");
        state.bytes[at] ^= (unsigned char)(1 << at % 8);
        check_refusal(&actor, state.bytes, state.size, "gameplay state");
        state.bytes[at] ^= (unsigned char)(1 << at % 8);
    }
    actor_close(&actor);
}

Test(gameplay, refuses_a_forgery_and_names_the_field)
{
    static Actor actor;
    static Actor forger;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    static const char *const FIELDS[] = {"mover.velocity", "mover.position", "intent.overlay",
                                         "action.owner"};
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        actor_open(&forger, NULL, AMBLE_CONTROLLER_LAYERED);
        Gameplay *forged = &forger.character->gameplay;
        forged->mover.velocity.x = i == 0 ? 1e30f : 0;
        forged->mover.position.y = i == 1 ? (double)NAN : 0;
        forged->intent.overlay = i == 2 ? 1000 : 0;
        forged->action.owner = i == 3 ? 1000 : 0;
        forged->action.just_ended = 0.1f;
        const Saved state = state_of(&forger);
        check_refusal(&actor, state.bytes, state.size, FIELDS[i]);
        actor_close(&forger);
    }
    actor_close(&actor);
}

Test(gameplay, says_what_differs_about_another_archetype)
{
    static Actor actor;
    static Actor other;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_module *const ladder = &LADDER_MODULE;
    static const char *const CAUSES[] = {"controller", "game modules", "another pack"};
    for (int i = 0; i < COUNT_OF(CAUSES); i++) {
        amble_pack *pack =
            i == 2 ? amble_pack_load(AMBLE_SOURCE "/tests/release/1/pack.amble", NULL, NULL) : NULL;
        actor_open_with(&other, pack, i == 0 ? AMBLE_CONTROLLER_DISTANCE : AMBLE_CONTROLLER_LAYERED, &ladder,
                        i == 1);
        const Saved state = state_of(&other);
        check_refusal(&actor, state.bytes, state.size, CAUSES[i]);
        actor_close(&other);
    }
    actor_close(&actor);
}

/// A client that has fallen behind the server gets such a count by subtracting, and would never move again.
Test(gameplay, refuses_a_count_of_ticks_that_has_wrapped)
{
    static Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const Saved state = state_of(&actor);
    amble_error error = {""};
    CHECK(!amble_gameplay_restore(&actor.context, actor.character, state.bytes, state.size, UINT32_MAX,
                                  &error));
    CHECK_CONTAINS(error.message, "resimulated_ticks is 4294967295");
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1);
    CHECK(actor_bone(&actor, BONE_HIPS).z > 1);
    actor_close(&actor);
}
