// Every role in the table is played by every controller that its row names. Two copies of one character get
// the same input, and one of them has the role's clips swapped for copies with a bent back. Their poses must
// part.
#include "controllers/assets.h"
#include "controllers/trigger.h"
#include "core/analysis/motion_role.h"
#include "core/starter/gait_take.h"
#include "core/style/cycle_warp.h"
#include "core/support/role_lookup.h"
#include "core/support/text.h"
#include "pipeline/bake_fixture.h"

#include <string.h>

static const float PLAIN_CHANGE = 0.05f; ///< Metres, of the head.
static const char ITEM[] = "torch";

/// For a role that the starter set lacks, the role of a clip that can serve; else NULL.
static const char *stand_in(Arena *arena, Role role)
{
    switch (role.kind) {
    case ROLE_ACCENT:
    case ROLE_SPRINT_ACCENT:
        return "stand.land";
    case ROLE_ROTATE:
        return arena_format(arena, "%s.turn.%s", gait_name(role.gait), direction_name(role.direction));
    case ROLE_FAST_FALL:
        return "air.fall";
    case ROLE_SPRINT_IMPULSE:
        return "sprint.cycle.forward";
    case ROLE_QUICK_STOP:
        return arena_format(arena, "%s.step.left_foot", gait_name(role.gait));
    case ROLE_TRAVERSAL_EXIT:
        return arena_format(arena, "%s.land.forward.left_foot", gait_name(role.gait));
    default:
        return NULL;
    }
}

static Take warped_cycle(BakeFixture *fixture, Role role)
{
    Arena *arena = &fixture->arena;
    const float angle = direction_angle(role.direction);
    const bool backs = role.kind == ROLE_CYCLE && fabsf(angle) > PI / 2;
    const Take *cycle =
        starter_find(&fixture->starter, arena_format(arena, "%s.cycle.%s", gait_name(role.gait),
                                                     backs ? "backward" : "forward"));
    // The starter's cycles are so long that an arc of one would go more than once round.
    const RootTrajectory stride = {
        .pace = {.speed = take_mean_speed(cycle), .crouch = role.gait == GAIT_CROUCH}};
    const Take source = role.kind == ROLE_ARC ? gait_take(arena, cycle->rig, &stride) : *cycle;
    return cycle_warp(arena, &source,
                      (CycleWarp){take_mean_speed(cycle),
                                  .turn = role.kind == ROLE_ARC ? 0 : wrap_angle(angle - (backs ? PI : 0)),
                                  .turn_rate = role.kind == ROLE_ARC ? angle : 0});
}

/// The roles that the starter set lacks get clips that are made from its others, and are given by a manifest,
/// as a user's would be.
static void bake_every_role(BakeFixture *fixture)
{
    Arena *arena = &fixture->arena;
    const char *sources = "";
    for (Role role = NO_ROLE; role_next(&role);) {
        const char *name = arena_format(arena, "%s", role_name(role).text);
        const char *other = stand_in(arena, role);
        if ((role.kind != ROLE_CYCLE && role.kind != ROLE_ARC && !other) ||
            starter_find(&fixture->starter, name))
            continue;
        const Take take = other ? *starter_find(&fixture->starter, other) : warped_cycle(fixture, role);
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
        ((KeyMotion *)keys_motions(keys))[tracks->motion].steps[axis][spine % LANE_COUNT] *= 8;
}

/// A copy of the pack's keys, in which an item's clips for a role are changed, for either foot. NO_ROLE
/// changes all of its clips, and the empty item is the plain set.
static const unsigned char *swapped_keys(Arena *arena, const amble_pack *pack, const char *item, Role role)
{
    unsigned char *keys = ARENA_COPY(arena, unsigned char, pack->keys, pack->key_size);
    bool *is_swapped = ARENA_ARRAY(arena, bool, pack->clip_count);
    for (const ClipRole *entry = pack->roles; entry < pack->roles + pack->role_count; entry++) {
        if (!role_is_of_item(pack_text(pack, entry->name), item) || is_swapped[entry->clip])
            continue;
        const char *name = role_without_item(pack_text(pack, entry->name));
        if (role_exists(role) &&
            (!role_is_kind_of(name, role_name(role).text) || !role_equals(role_parse(name), role) ||
             (ROLE_TABLE[role.kind].suffix == SUFFIX_SPEED && strcmp(name, role_name(role).text) != 0)))
            continue;
        bend_back(pack, keys, &pack->clips[entry->clip]);
        is_swapped[entry->clip] = true;
    }
    return keys;
}

/// Gives the furthest that the two heads part, or the first distance that is plain to see.
static float play_both(Actor *actor, TestWorld *world, const Trigger *trigger, const char *held,
                       const unsigned char *swapped)
{
    const float dt = actor->context.dt;
    trigger_begin(trigger, actor, world);
    if (held[0])
        actor_take(actor, held);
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

static void check_role(Actor *actor, TestWorld *world, const char *item, Role role, uint32_t controller)
{
    Arena arena = {0};
    const RoleName name = role_name(role);
    const unsigned char *swapped = swapped_keys(&arena, actor->pack, item, role);
    cr_assert(trigger_for(role, 0).spans[1].seconds > 0, "%s has no trigger", name.text);
    float gap = 0;
    for (int attempt = 0; attempt < TRIGGER_ATTEMPTS && gap < PLAIN_CHANGE; attempt++) {
        const Trigger trigger = trigger_for(role, attempt);
        gap = maximum(gap, play_both(actor, world, &trigger, item, swapped));
    }
    cr_expect(gap >= PLAIN_CHANGE, "swapping %s%s%s moves the head by %g m on %s", item, item[0] ? ":" : "",
              name.text, gap, CONTROLLER_NAMES[controller]);
    arena_free(&arena);
}

/// The layered controller plays only the user's own stops and steps.
static amble_pack *pack_of_every_role(Arena *arena)
{
    amble_pack *pack = scratch_pack(arena, "all.amble");
    assets_adopt(arena, pack, ".stop.");
    assets_adopt(arena, pack, ".step.");
    return pack;
}

/// A pose plays only where there is no idle, so it has a test of its own.
static bool is_played(Role role, uint32_t players)
{
    return ROLE_TABLE[role.kind].played_by & players && role.kind != ROLE_POSE;
}

Test(role_swap, every_role_changes_the_pose_on_each_controller_that_its_row_names)
{
    BakeFixture fixture = bake_fixture_open();
    bake_every_role(&fixture);
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, pack_of_every_role(&fixture.arena), controller);
        for (Role role = NO_ROLE; role_next(&role);)
            if (is_played(role, 1u << controller | PLAYED_BY_ACTIONS))
                check_role(&actor, &world, "", role, controller);
        actor_close(&actor);
    }
    bake_fixture_close(&fixture);
}

/// With a whole set of its own, an item plays each of its clips and no plain one. Without it, none of its
/// play.
static void check_item(uint32_t controller)
{
    BakeFixture fixture = bake_fixture_open();
    bake_every_role(&fixture);
    amble_pack *pack = pack_of_every_role(&fixture.arena);
    assets_give_item(&fixture.arena, pack, ITEM, "");
    const unsigned char *all_plain = swapped_keys(&fixture.arena, pack, "", NO_ROLE);
    const unsigned char *all_own = swapped_keys(&fixture.arena, pack, ITEM, NO_ROLE);
    Actor actor;
    TestWorld world;
    actor_open(&actor, pack, controller);
    RoleKind checked = ROLE_KINDS;
    for (Role role = NO_ROLE; role_next(&role);) {
        if (!is_played(role, 1u << controller))
            continue;
        check_role(&actor, &world, ITEM, role, controller);
        const Trigger trigger = trigger_for(role, 0);
        // The first tick has no item, and an action's clips are not the controller's.
        if (role.kind == checked || trigger.spans[0].seconds < 0.5f)
            continue;
        checked = role.kind;
        const RoleName name = role_name(role);
        cr_expect(play_both(&actor, &world, &trigger, ITEM, all_plain) == 0, "a plain clip plays for %s",
                  name.text);
        cr_expect(play_both(&actor, &world, &trigger, "", all_own) == 0, "an item's clip plays for %s",
                  name.text);
    }
    actor_close(&actor);
    bake_fixture_close(&fixture);
}

Test(role_swap, an_items_clips_take_the_place_of_the_plain_ones_on_matching)
{
    check_item(AMBLE_CONTROLLER_MATCHING);
}

Test(role_swap, an_items_clips_take_the_place_of_the_plain_ones_on_layered)
{
    check_item(AMBLE_CONTROLLER_LAYERED);
}

Test(role_swap, an_items_clips_take_the_place_of_the_plain_ones_on_distance)
{
    check_item(AMBLE_CONTROLLER_DISTANCE);
}

Test(role_swap, a_pose_stands_in_for_a_missing_idle)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        if (!(ROLE_TABLE[ROLE_POSE].played_by >> controller & 1))
            continue;
        Arena arena = {0};
        amble_pack *pack = starter_pack_load();
        edit_drop_roles(&arena, pack, ".idle");
        Actor actor;
        TestWorld world;
        actor_open(&actor, pack, controller);
        check_role(&actor, &world, "", role_parse("stand.pose"), controller);
        check_role(&actor, &world, "", role_parse("crouch.pose"), controller);
        actor_close(&actor);
        arena_free(&arena);
    }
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
        check_role(&actor, &world, "", role, controller);
        actor_close(&actor);
        arena_free(&arena);
    }
}

Test(role_swap, swapping_a_clip_that_does_not_play_changes_nothing)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Arena arena = {0};
        Actor actor;
        TestWorld world;
        actor_open(&actor, starter_pack_load(), controller);
        const Trigger trigger = trigger_for(role_parse("walk.stop.left"), 0);
        CHECK_NEAR(play_both(&actor, &world, &trigger, "",
                             swapped_keys(&arena, actor.pack, "", role_parse("run.cycle.right"))),
                   0, 0);
        actor_close(&actor);
        arena_free(&arena);
    }
}
