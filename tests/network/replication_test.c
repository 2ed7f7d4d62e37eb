// What a spectator sees and hears, against the owner's own copy of the character.
#include "network/scenes.h"

#include "character/soak.h"
#include "save/snapshot.h"

#include <amble/hit.h>
#include <amble/ik.h>
#include <amble/recording.h>

#include <stdlib.h>
#include <string.h>

static const float FURTHEST_HEAD = 0.3f; ///< Metres.
static const double MOST_BYTES = 32;     ///< In a packet, on average.

static const char *const CONTROLLERS[] = {"matching", "layered", "distance"};

/// AMBLE_SOAK_SEEDS asks for more seeds, and AMBLE_BROADCAST_PACK for another character. With --verbose, it
/// gives the figures of docs/replication.md.
static void watch_every_scene(uint32_t controller)
{
    for (const BroadcastScene *scene = BROADCAST_SCENES; scene < BROADCAST_SCENES + BROADCAST_SCENE_COUNT;
         scene++) {
        float head_error = 0;
        double bytes = 0;
        size_t largest = 0;
        for (int seed = 0; seed < soak_seed_count(1); seed++) {
            Broadcast *broadcast = scene_play(
                scene->name, (BroadcastPlan){controller, (uint64_t)(100 * seed + (scene - BROADCAST_SCENES)),
                                             USUAL_LINK, .pack = getenv("AMBLE_BROADCAST_PACK")});
            head_error = maximum(head_error, broadcast->head_error);
            bytes = (double)broadcast->byte_count / broadcast->packet_count;
            largest = broadcast->largest_packet;
            cr_expect(broadcast->owner_modes & broadcast->spectator_modes & mode_bit(scene->mode), "%s",
                      scene->name);
            cr_expect(broadcast_heard_all(broadcast), "%s, seed %d", scene->name, seed);
            cr_expect_eq(broadcast->heard[1].count, broadcast->given[1].count, "%s, seed %d", scene->name,
                         seed);
            cr_expect_eq(amble_character_lost_events(broadcast->spectator.character), 0);
            cr_expect_eq(amble_character_bad_inputs(broadcast->spectator.character), 0);
            // Only what is faster than the owner's own worst is a pop.
            cr_expect_lt(broadcast->spectator_pop, broadcast->owner_pop + 0.06f, "%s, seed %d: a pop of %g m",
                         scene->name, seed, broadcast->spectator_pop);
            broadcast_close(broadcast);
        }
        cr_log_info("%s on %s: %.1f bytes, at most %zu; head %.2f m", scene->name, CONTROLLERS[controller],
                    bytes, largest, head_error);
        cr_expect_lt(head_error, FURTHEST_HEAD, "%s: %g m", scene->name, head_error);
        cr_expect_lt(bytes, MOST_BYTES, "%s: %g bytes", scene->name, bytes);
    }
}

Test(replication, every_scene_on_matching)
{
    watch_every_scene(AMBLE_CONTROLLER_MATCHING);
}

Test(replication, every_scene_on_layered)
{
    watch_every_scene(AMBLE_CONTROLLER_LAYERED);
}

Test(replication, every_scene_on_distance)
{
    watch_every_scene(AMBLE_CONTROLLER_DISTANCE);
}

static const BroadcastPlan USUAL = {AMBLE_CONTROLLER_LAYERED, 1, .link = USUAL_LINK};

Test(replication, a_late_joiner_starts_in_mid_action)
{
    static const struct {
        const char *scene;
        double time;
        uint32_t mode;
    } JOINS[] = {{"high mantle", 2.2, AMBLE_MODE_TRAVERSE},
                 {"vault", 2.2, AMBLE_MODE_TRAVERSE},
                 {"roll", 1.75, AMBLE_MODE_ROLL},
                 {"slide", 2.3, AMBLE_MODE_SLIDE},
                 {"ragdoll", 1.9, AMBLE_MODE_RAGDOLL},
                 {"fall", 3.5, AMBLE_MODE_GETUP},
                 {"combo", 1.75, AMBLE_MODE_GROUND},
                 {"swing", 4.1, AMBLE_MODE_GROUND},
                 {"aim", 1.5, AMBLE_MODE_GROUND}};
    for (int i = 0; i < COUNT_OF(JOINS); i++) {
        BroadcastPlan plan = USUAL;
        plan.controller = (uint32_t)i % CONTROLLER_COUNT;
        plan.join_time = JOINS[i].time;
        Broadcast *broadcast = scene_play(JOINS[i].scene, plan);
        cr_expect_eq(broadcast->first_mode, JOINS[i].mode, "%s", JOINS[i].scene);
        cr_expect_lt(broadcast->head_error, FURTHEST_HEAD, "%s: %g m", JOINS[i].scene, broadcast->head_error);
        cr_expect(windows_balance(&broadcast->heard[0]), "%s", JOINS[i].scene);
        broadcast_close(broadcast);
    }
}

Test(replication, a_late_joiner_is_told_goals_and_modules_that_have_not_changed)
{
    BroadcastPlan plan = USUAL;
    plan.join_time = 3.2; // The climber is at rest.
    Broadcast *broadcast = scene_play("ladder", plan);
    CHECK(broadcast->spectator_modes & mode_bit(AMBLE_MODE_GAME));
    broadcast_close(broadcast);

    plan.join_time = 1.5;
    broadcast = scene_play("watch", plan);
    const Actor *spectator = &broadcast->spectator;
    amble_ik_state state = {.size = sizeof state};
    CHECK(amble_character_look_state(spectator->archetype, spectator->character, &state));
    CHECK(amble_character_reach_state(spectator->archetype, spectator->character, AMBLE_HAND_RIGHT, &state));
    CHECK_VEC3(actor_bone(spectator, bone_on(SIDE_RIGHT, BONE_HAND)), broadcast_truth(broadcast).hand, 0.02f);
    CHECK(fabsf(quat_dot(actor_rotation(spectator, BONE_HEAD),
                         actor_rotation(&broadcast->owner, BONE_HEAD))) > 0.999f);
    ON_BOTH(broadcast, amble_character_look_at(character, NULL, NULL));
    broadcast_hold(broadcast, 0.6f);
    CHECK(!amble_character_look_state(spectator->archetype, spectator->character, &state));
    broadcast_close(broadcast);
}

Test(replication, the_item_and_the_aim_are_the_owners)
{
    Broadcast *broadcast = scene_play("aim", USUAL);
    amble_held held[2] = {{.size = sizeof *held}, {.size = sizeof *held}};
    CHECK(amble_character_held(broadcast->owner.character, &held[0]));
    CHECK(amble_character_held(broadcast->spectator.character, &held[1]));
    CHECK(held[1].overlay == held[0].overlay && held[1].aiming > 0.99f);
    const Vec3 barrel = vec3_turn(quat_rotate(quat_load(held[1].model.rotation), VEC3_FORWARD),
                                  broadcast->spectator.motion.yaw);
    CHECK_NEAR(vec3_yaw(barrel), broadcast->owner.input.view_yaw, 1 * DEGREES);
    CHECK_NEAR(barrel.y, sine(broadcast->owner.input.view_pitch), 1 * DEGREES);
    broadcast_close(broadcast);
}

/// A blow moves the head by less than the scenes allow, so this looks closer.
Test(replication, a_hit_and_a_launch_rock_the_body_as_they_do_the_owners)
{
    Broadcast *broadcast = scene_open("knock", USUAL);
    broadcast_hold(broadcast, 1);
    const Vec3 rest = actor_bone(&broadcast->spectator, BONE_HEAD);
    const amble_impulse hit = {sizeof hit, .bone = "chest", .impulse = {0, 0, -90}, 1, {0.15, 1.4, 0.1}};
    ON_BOTH(broadcast, amble_character_hit(broadcast->owner.archetype, character, &hit, NULL));
    float furthest = 0;
    for (int tick = 0; tick < 60; tick++) {
        broadcast_tick(broadcast);
        furthest = maximum(furthest, vec3_distance(actor_bone(&broadcast->spectator, BONE_HEAD), rest));
    }
    cr_expect(furthest > 0.12f && broadcast->head_error < furthest / 3, "%g of %g m", broadcast->head_error,
              furthest);

    ON_BOTH(broadcast, amble_character_launch(
                           character, &(amble_launch){sizeof(amble_launch), .velocity = {0, 0, -4}}, NULL));
    float hand_error = 0;
    for (int tick = 0; tick < 60; tick++) {
        broadcast_tick(broadcast);
        hand_error = maximum(hand_error,
                             vec3_distance(actor_bone(&broadcast->spectator, bone_on(SIDE_RIGHT, BONE_HAND)),
                                           broadcast_truth(broadcast).hand));
    }
    cr_expect_lt(hand_error, 0.15f, "%g m", hand_error);
    broadcast_close(broadcast);
}

Test(replication, spectators_climb_with_the_senders_mirror_image)
{
    uint32_t seen = 0;
    for (int i = 0; i < 4; i++) {
        Broadcast *broadcast = scene_open("mantle", USUAL);
        actor_set(&broadcast->owner, "traversal.match_feet", 1);
        ON_BOTH(
            broadcast,
            (amble_character_teleport(character, &(amble_placement){.position = {0, 0, -0.6 * i}}), true));
        actor_push(&broadcast->owner, 0, 1);
        while (broadcast->owner.motion.position[2] < 1)
            broadcast_tick(broadcast);
        broadcast_press(broadcast, AMBLE_BUTTON_JUMP);
        while (broadcast->spectator.motion.mode != AMBLE_MODE_TRAVERSE)
            broadcast_tick(broadcast);
        const int clip = broadcast->server->cosmetic.action_player.clip;
        CHECK(broadcast->spectator.character->cosmetic.action_player.clip == clip);
        seen |= 1u << (clip == broadcast->server->gameplay.action.clip);
        broadcast_close(broadcast);
    }
    CHECK(seen == 3);
}

Test(replication, an_about_face_goes_round_the_owners_way)
{
    for (uint32_t i = 0; i < 9; i++) {
        Broadcast *broadcast =
            scene_open("roam", (BroadcastPlan){i % CONTROLLER_COUNT, i, .link = USUAL_LINK});
        const float yaw = 0.7f * (float)i;
        ON_BOTH(broadcast, (amble_character_teleport(character, &(amble_placement){.yaw = yaw}), true));
        broadcast_hold(broadcast, 0.7f);
        const Vec3 behind = vec3_from_yaw(yaw + PI + (i % 2 ? 1e-3f : -1e-3f));
        actor_push(&broadcast->owner, behind.x, behind.z);
        broadcast_hold(broadcast, 1.2f);
        cr_expect_lt(broadcast->head_error, FURTHEST_HEAD, "%u: %g m", i, broadcast->head_error);
        broadcast_close(broadcast);
    }
}

Test(replication, other_rates_and_clocks)
{
    static const BroadcastPlan CHANGES[] = {
        {.rate = 60},       {.rate = 10, .delay = 0.4f}, {.frame_rate = 144},
        {.frame_rate = 30}, {.time = 3600 * 7 - 1.8},    {.time = -1.8}};
    for (int i = 0; i < COUNT_OF(CHANGES); i++) {
        BroadcastPlan plan = CHANGES[i];
        plan.controller = USUAL.controller;
        plan.link = USUAL.link;
        Broadcast *broadcast = scene_play("combo", plan);
        cr_expect(broadcast_heard_all(broadcast), "plan %d", i);
        cr_expect_lt(broadcast->head_error, FURTHEST_HEAD, "plan %d: %g m", i, broadcast->head_error);
        broadcast->packet_count = 0;
        broadcast_hold(broadcast, 1);
        CHECK_NEAR(broadcast->packet_count, plan.rate > 0 ? plan.rate : 20, 0);
        broadcast_close(broadcast);
    }
}

Test(replication, an_outage_loses_notifies_but_leaves_no_window_open)
{
    for (int start = 10; start < 130; start += 20) {
        Broadcast *broadcast = scene_open("swing", USUAL);
        broadcast_hold(broadcast, 0.3f);
        broadcast_play(broadcast, "sword.combo", (amble_montage){0});
        for (int tick = 0; tick < 330; tick++) {
            broadcast->link.loss = tick >= start && tick < start + 50 ? 1 : 0;
            if (tick == 260)
                broadcast_play(broadcast, "flinch.left",
                               (amble_montage){.slot = AMBLE_SLOT_LAYER, .rate = 4});
            broadcast_tick(broadcast);
        }
        const Heard *heard = &broadcast->heard[0];
        CHECK(windows_balance(heard));
        CHECK(heard->count <= broadcast->given[0].count);
        CHECK(broadcast_heard_all(broadcast) ||
              amble_character_lost_events(broadcast->spectator.character) > 0);
        CHECK(broadcast->spectator.character->gameplay.montages.busy_slots ==
              broadcast->server->gameplay.montages.busy_slots);
        broadcast_close(broadcast);
    }
}

Test(replication, it_goes_on_after_the_servers_clock_is_set_back)
{
    BroadcastPlan plan = USUAL;
    plan.time = 100;
    Broadcast *broadcast = scene_open("combo", plan);
    broadcast_play(broadcast, "flinch.left", (amble_montage){.slot = AMBLE_SLOT_LAYER});
    broadcast_hold(broadcast, 1.5f);
    broadcast->time -= 4;
    broadcast_hold(broadcast, 1.5f);
    broadcast->head_error = 0;
    broadcast_play(broadcast, "sword.combo", (amble_montage){.root_motion = 1, .section = "first"});
    broadcast_hold(broadcast, 2);
    CHECK(broadcast->given[0].count > 4 && broadcast_heard_all(broadcast));
    CHECK(broadcast->head_error < FURTHEST_HEAD);
    broadcast_close(broadcast);
}

Test(replication, the_spectators_own_montage_is_left_alone)
{
    Broadcast *broadcast = scene_open("combo", USUAL);
    const Actor *spectator = &broadcast->spectator;
    broadcast_hold(broadcast, 0.5f);
    const amble_montage own = {sizeof own, AMBLE_SLOT_LAYER + 1,
                               .clip = (uint32_t)amble_pack_find_clip(spectator->pack, "flinch.front")};
    CHECK(amble_montage_play(spectator->archetype, spectator->character, &own, NULL));
    broadcast_hold(broadcast, 1.5f);
    const Heard *heard = &broadcast->heard[0];
    CHECK(heard->count > 0 && heard->list[heard->count - 1].kind == AMBLE_EVENT_MONTAGE_FINISHED);
    broadcast_close(broadcast);
}

Test(replication, a_spectators_recording_replays_exactly)
{
    Broadcast *broadcast = scene_open("mantle", USUAL);
    Actor *spectator = &broadcast->spectator;
    amble_recorder *recorder = amble_recorder_create(spectator->archetype, 1 << 22, NULL, NULL);
    spectator->context.recorder = recorder;
    actor_push(&broadcast->owner, 0, 1);
    broadcast_hold(broadcast, 0.5f);
    broadcast_press(broadcast, AMBLE_BUTTON_JUMP);
    broadcast_hold(broadcast, 2);
    broadcast_play(broadcast, "sword.combo", (amble_montage){.root_motion = 1});
    ON_BOTH(broadcast, amble_character_launch(
                           character, &(amble_launch){sizeof(amble_launch), .velocity = {1, 0, 0}}, NULL));
    broadcast_hold(broadcast, 0.5f);
    broadcast->owner.input.buttons = AMBLE_BUTTON_RAGDOLL;
    broadcast_hold(broadcast, 0.8f);

    const size_t size = amble_recorder_save(recorder, NULL, 0);
    void *file = malloc(size);
    amble_recorder_save(recorder, file, size);
    amble_error error = {""};
    amble_replay *replay = amble_replay_create(spectator->pack, file, size, NULL, &error);
    cr_assert(replay, "%s", error.message);
    static Matrix models[MAX_JOINTS];
    amble_moment moment = {.size = sizeof moment};
    for (uint32_t tick = 0; tick < amble_replay_tick_count(replay); tick++)
        cr_assert(amble_replay_seek(replay, tick, &(amble_pose){sizeof(amble_pose), .model = models}, NULL,
                                    &moment, &error),
                  "%s", error.message);
    CHECK(moment.exact && same_bits(models, spectator->models,
                                    (size_t)spectator->pack->skeleton.joint_count * sizeof *models));
    amble_replay_destroy(replay);
    free(file);
    amble_recorder_destroy(recorder);
    broadcast_close(broadcast);
}

/// Anything that a game may do, at any step, leaves the spectator in a valid state, and hearing everything.
Test(replication, soak)
{
    static Soak soak;
    static Heard heard[2][2];
    for (int seed = 0; seed < soak_seed_count(2); seed++) {
        soak_open(&soak, seed);
        heard[0][0].count = heard[1][0].count = 0;
        amble_context showing = soak.actor.context;
        amble_character *spectator = amble_character_create(showing.archetype, NULL, NULL);
        amble_sender *sender = amble_sender_create(NULL, NULL);
        amble_remote *remote = amble_remote_create(NULL, NULL);
        double time = 0;
        for (int tick = 0; tick < 760; tick++) {
            const SoakStep step = tick < 700 ? soak_random_step(&soak) : soak_quiet_step(&soak, 1.0f / 60);
            amble_context sending = soak.actor.context;
            sending.archetype = step.archetype;
            showing.dt = sending.dt = step.dt;
            soak_advance(&soak, &step);
            time += step.dt;
            uint8_t packet[AMBLE_MAX_PACKET_SIZE];
            const size_t size = amble_sender_write(&sending, soak.server, sender, time, packet);
            amble_error error = {""};
            if (size > 0 && soak_pick(&soak, 10) > 0)
                SOAK_REQUIRE(&soak, amble_remote_read(showing.archetype, remote, packet, size, &error),
                             error.message);
            amble_remote_follow(&showing, spectator, remote);
            amble_animate(&showing, spectator);
            amble_evaluate(&showing, spectator, NULL);
            if (tick % 4 == 0)
                SOAK_REQUIRE(&soak, character_check(showing.archetype, spectator, spectator, &error),
                             error.message);
            heard[0][1].count = heard[1][1].count = 0;
            if (tick < 700)
                heard_add(heard[0], step.archetype, soak.server);
            heard_add(heard[1], showing.archetype, spectator);
        }
        SOAK_REQUIRE(&soak, heard_begins_with(&heard[1][0], &heard[0][0]), "the events differ");
        SOAK_REQUIRE(&soak, amble_character_bad_inputs(spectator) == 0, "the spectator had bad input");
        amble_remote_destroy(remote);
        amble_sender_destroy(sender);
        amble_character_destroy(showing.archetype, spectator);
        soak_close(&soak);
    }
}
