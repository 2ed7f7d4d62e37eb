// Every role in the table is played by every controller that its row names. Two copies of one character get
// the same input, and one of them has the role's clips swapped for copies with a bent back. Their poses must
// part.
#include "base/memory.h"
#include "controllers/trigger.h"
#include "core/analysis/motion_role.h"
#include "core/style/cycle_warp.h"
#include "core/support/role_lookup.h"
#include "core/support/text.h"
#include "pack/pack_edit.h"
#include "pipeline/bake_fixture.h"

#include <string.h>

static const float PLAIN_CHANGE = 0.05f; ///< Metres, of the head.
static const char *const CONTROLLERS[] = {"matching", "layered", "distance"};

/// The starter set lacks the diagonals and some of the arcs. They are made from its cycles, and given their
/// roles by a manifest, as a user's would be.
static void bake_every_role(BakeFixture *fixture)
{
    Arena *arena = &fixture->arena;
    const char *sources = "";
    for (Role role = NO_ROLE; role_next(&role);) {
        const char *name = arena_format(arena, "%s", role_name(role).text);
        if ((role.kind != ROLE_CYCLE && role.kind != ROLE_ARC) || starter_find(&fixture->starter, name))
            continue;
        const float angle = direction_angle(role.direction);
        const bool backs = role.kind == ROLE_CYCLE && fabsf(angle) > PI / 2;
        const Take *cycle =
            starter_find(&fixture->starter, arena_format(arena, "%s.cycle.%s", gait_name(role.gait),
                                                         backs ? "backward" : "forward"));
        const Take take =
            cycle_warp(arena, cycle,
                       (CycleWarp){take_mean_speed(cycle),
                                   .turn = role.kind == ROLE_ARC ? 0 : wrap_angle(angle - (backs ? PI : 0)),
                                   .turn_rate = role.kind == ROLE_ARC ? angle : 0});
        write_take_bvh(fixture, arena_format(arena, "%s.bvh", name), &take, 1, 1);
        sources = text_listed(
            arena, sources,
            arena_format(arena,
                         "{'path': '%s.bvh', 'unit': 0.01, 'clips': [{'roles': ['%s'], 'root': 'authored'}]}",
                         name, name));
    }
    write_role_bvh(fixture, "body.bvh", "stand.idle", 1, 1);
    scratch_json(
        arena, "all.json",
        arena_format(
            arena,
            "{'version': 2, 'character': {'path': 'body.bvh', 'unit': 0.01}, 'character_clips': false,"
            " 'mirror': false, 'sources': [%s]}",
            sources));
    succeeded(AMBLE(arena, "bake", "all.json", "-o", "all.amble"));
}

/// A bend alone would cancel out of an additive clip, so the back's own motion is made larger too.
static void bend_back(const amble_pack *pack, unsigned char *all_keys, const Clip *clip)
{
    const int spine = pack->skeleton.bones[BONE_SPINE];
    Keys *keys = (Keys *)(all_keys + clip->keys.first);
    KeyTracks *tracks = &keys->blocks[spine / LANE_COUNT].tracks[TRACK_ROTATION];
    tracks->centers[2][spine % LANE_COUNT] += 0.2f;
    for (int axis = 0; axis < 3 && tracks->motion != NO_MOTION; axis++)
        ((KeyMotion *)keys_motions(keys))[tracks->motion].steps[axis][spine % LANE_COUNT] *= 5;
}

/// A copy of the pack's keys, in which the role's clips for either foot are changed.
static const unsigned char *swapped_keys(Arena *arena, const amble_pack *pack, Role role)
{
    unsigned char *keys = ARENA_COPY(arena, unsigned char, pack->keys, pack->key_size);
    bool *is_swapped = ARENA_ARRAY(arena, bool, pack->clip_count);
    for (const ClipRole *entry = pack->roles; entry < pack->roles + pack->role_count; entry++) {
        const char *name = pack_text(pack, entry->name);
        const bool is_other_speed =
            ROLE_TABLE[role.kind].suffix == SUFFIX_SPEED && strcmp(name, role_name(role).text) != 0;
        if (!role_is_kind_of(name, role_name(role).text) || !role_equals(role_parse(name), role) ||
            is_other_speed || is_swapped[entry->clip])
            continue;
        bend_back(pack, keys, &pack->clips[entry->clip]);
        is_swapped[entry->clip] = true;
    }
    return keys;
}

/// Gives the furthest that the two heads part, or the first distance that is plain to see.
static float play_both(Actor *actor, TestWorld *world, const Trigger *trigger, const unsigned char *swapped)
{
    const float dt = actor->context.dt;
    trigger_begin(trigger, actor, world);
    for (int tick = 0; (float)tick * dt < trigger->spans[0].seconds; tick++)
        trigger_tick(trigger, 0, (float)tick * dt, actor);

    const unsigned char *own = actor->pack->keys;
    Actor copy = *actor;
    copy.character = amble_character_create(actor->archetype, NULL, NULL);
    memcpy(copy.character, actor->character, amble_character_size(actor->archetype));
    float gap = 0;
    for (int span = 1; span < TRIGGER_SPANS; span++) {
        for (int tick = 0; (float)tick * dt < trigger->spans[span].seconds && gap < PLAIN_CHANGE; tick++) {
            trigger_tick(trigger, span, (float)tick * dt, actor);
            actor->pack->keys = swapped;
            trigger_tick(trigger, span, (float)tick * dt, &copy);
            actor->pack->keys = own;
            gap = maximum(gap, vec3_distance(actor_bone(actor, BONE_HEAD), actor_bone(&copy, BONE_HEAD)));
        }
    }
    amble_character_destroy(actor->archetype, copy.character);
    return gap;
}

static void check_role(Actor *actor, TestWorld *world, Role role, uint32_t controller)
{
    Arena arena = {0};
    const RoleName name = role_name(role);
    const unsigned char *swapped = swapped_keys(&arena, actor->pack, role);
    cr_assert(trigger_for(role, 0).spans[1].seconds > 0, "%s has no trigger", name.text);
    float gap = 0;
    for (int attempt = 0; attempt < TRIGGER_ATTEMPTS && gap < PLAIN_CHANGE; attempt++) {
        const Trigger trigger = trigger_for(role, attempt);
        gap = maximum(gap, play_both(actor, world, &trigger, swapped));
    }
    cr_expect(gap >= PLAIN_CHANGE, "swapping %s moves the head by %g m on %s", name.text, gap,
              CONTROLLERS[controller]);
    arena_free(&arena);
}

Test(role_swap, every_role_changes_the_pose_on_each_controller_that_its_row_names)
{
    BakeFixture fixture = bake_fixture_open();
    bake_every_role(&fixture);
    for (uint32_t controller = 0; controller < COUNT_OF(CONTROLLERS); controller++) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, scratch_pack(&fixture.arena, "all.amble"), controller);
        for (Role role = NO_ROLE; role_next(&role);)
            if (ROLE_TABLE[role.kind].played_by & (1u << controller | PLAYED_BY_ACTIONS))
                check_role(&actor, &world, role, controller);
        actor_close(&actor);
    }
    bake_fixture_close(&fixture);
}

/// In the starter set one clip has both, so there either could pass for the other.
Test(role_swap, the_plain_landing_and_the_light_one_each_play_without_the_other)
{
    for (int i = 0; i < 4; i++) {
        const uint32_t controller = i & 2 ? AMBLE_CONTROLLER_LAYERED : AMBLE_CONTROLLER_DISTANCE;
        const Role role = {i % 2 ? ROLE_LANDING : ROLE_LIGHT_LANDING, GAIT_STAND, DIRECTION_NONE};
        Arena arena = {0};
        amble_pack *pack = starter_pack_load();
        edit_add_role(&arena, pack, "kept", "stand.land");
        edit_drop_roles(&arena, pack, "stand.land");
        edit_add_role(&arena, pack, role_name(role).text, "kept");
        Actor actor;
        TestWorld world;
        actor_open(&actor, pack, controller);
        check_role(&actor, &world, role, controller);
        actor_close(&actor);
        arena_free(&arena);
    }
}

Test(role_swap, swapping_a_clip_that_does_not_play_changes_nothing)
{
    for (uint32_t controller = 0; controller < COUNT_OF(CONTROLLERS); controller++) {
        Arena arena = {0};
        Actor actor;
        TestWorld world;
        actor_open(&actor, starter_pack_load(), controller);
        const Trigger trigger = trigger_for(role_parse("walk.stop.left"), 0);
        CHECK_NEAR(play_both(&actor, &world, &trigger,
                             swapped_keys(&arena, actor.pack, role_parse("run.cycle.right"))),
                   0, 0);
        actor_close(&actor);
        arena_free(&arena);
    }
}
