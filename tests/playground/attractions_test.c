// Each thing that there is to do in the playground, done with its controls.
#include "playground/park_fixture.h"

#include "pack/pack_edit.h"

#include <amble/ik.h>
#include <amble/interaction.h>
#include <amble/ragdoll.h>

#include <string.h>

TestSuite(attractions, .init = open_park, .fini = close_park);

static const Simulation *const player = &fixture.simulation;

static void play_for(float seconds)
{
    play_frames((int)(seconds * 60), 1 / 60.0f);
}

/// Fails unless the condition comes to hold within that many seconds.
#define PLAY_UNTIL(condition, seconds)                           \
    do {                                                         \
        for (int i = 0; i < 60 * (seconds) && !(condition); i++) \
            play_frames(1, 1 / 60.0f);                           \
        CHECK(condition);                                        \
    } while (0)

static void visit(const char *name)
{
    while (strcmp(playground->park.stations[playground->next_station].name, name) != 0)
        playground->next_station++;
    press_key(ACTION_NEXT_STATION);
    play_for(0.2f);
}

/// How far the player has come from the spot of the last station visited, the way that it faces.
static float progress(void)
{
    const Park *park = &playground->park;
    const amble_placement *spot =
        &park->stations[(playground->next_station + park->station_count - 1) % park->station_count].spot;
    return vec3_dot(point_sub(player->now.position, point_load(spot->position)), vec3_from_yaw(spot->yaw));
}

static float speed(void)
{
    return vec3_length(vec3_flat(vec3_load(player->motion.velocity)));
}

static Point bone_of(const BodySnapshot *snapshot, Bone bone)
{
    return snapshot_joint(snapshot, player->pack->skeleton.bones[bone]);
}

static int count_lines(void)
{
    Frame frame = {.width = 16, .height = 9, .scale = 1};
    controls->on[ACTION_FOOTPRINTS] = false;
    playground_compose(playground, &frame);
    arena_free(&frame.arena);
    return frame.line_count;
}

Test(attractions, the_beam_stops_a_run_and_lets_a_slide_under)
{
    visit("Slide under");
    controls->move[1] = 1;
    play_for(3.5f);
    CHECK(progress() < 7.25f);
    playground->next_station--;
    visit("Slide under");
    controls->on[ACTION_SPRINT] = true;
    PLAY_UNTIL(progress() > 5, 3);
    press_key(ACTION_SLIDE);
    PLAY_UNTIL(progress() > 8.5f, 2);
}

Test(attractions, the_ladder_leads_to_the_top_of_its_tower)
{
    visit("Ladder");
    controls->move[1] = 1;
    PLAY_UNTIL(strcmp(simulation_mode(player), "ladder") == 0, 3);
    PLAY_UNTIL(player->motion.mode == AMBLE_MODE_GROUND, 12);
    CHECK_NEAR(player->now.position.y, 3.6, 0.03);
}

Test(attractions, the_pool_is_waded_into_swum_across_and_climbed_out_of)
{
    visit("Pool");
    controls->move[1] = 1;
    PLAY_UNTIL(strcmp(simulation_mode(player), "swim") == 0, 10);
    PLAY_UNTIL(player->motion.mode == AMBLE_MODE_GROUND && player->now.position.y > 1.85, 15);
}

Test(attractions, a_pack_without_their_clips_gets_a_park_without_the_ladder_and_the_pool)
{
    amble_pack *pack = starter_pack_load();
    edit_drop_roles(&fixture.arena, pack, "ladder");
    edit_drop_roles(&fixture.arena, pack, "swim");
    Clip *clips = ARENA_COPY(&fixture.arena, Clip, pack->clips, pack->clip_count);
    for (int i = 0; i < pack->clip_count; i++)
        clips[i].name = clips[0].name;
    pack->clips = clips;
    Scenario scenario = {0};
    CHECK(park_build(&fixture.arena, &scenario, pack).station_count == playground->park.station_count - 2);
    CHECK(scenario.ladder_count == 0 && scenario.pool_count == 0);
    amble_pack_destroy(pack);
}

Test(attractions, the_bench_is_sat_on_until_the_stick_is_pushed)
{
    visit("Bench");
    CHECK(playground->offer == OFFER_SIT);
    press_key(ACTION_USE);
    PLAY_UNTIL(playground->offer == OFFER_STAND, 8);
    play_for(1);
    const Vec3 hips =
        point_sub(bone_of(&player->now, BONE_HIPS), park_point(&playground->park, PLACE_BENCH, VEC3_ZERO));
    CHECK_VEC3(hips, vec3(0, 0.56f, -0.5f), 0.06);
    controls->move[1] = -1;
    PLAY_UNTIL(progress() < 1, 4);
}

Test(attractions, each_end_of_the_bench_has_its_own_way_in_and_its_back_has_none)
{
    const Vec3 starts[] = {{0, 0, 2}, {2, 0, 0.2f}, {-2, 0, 0.2f}, {0, 0, -1.5f}};
    uint32_t choices = 0;
    for (int i = 0; i < 4; i++) {
        press_key(ACTION_RESTART);
        amble_placement start = {.yaw = vec3_yaw(vec3_scale(starts[i], -1))};
        point_store(start.position, park_point(&playground->park, PLACE_BENCH, starts[i]));
        fixture.simulation.destination = &start;
        play_for(0.1f);
        press_key(ACTION_USE);
        amble_interaction_state state = {.size = sizeof state};
        amble_interaction_read(player->character, &state);
        CHECK((state.status == AMBLE_INTERACTION_APPROACHING) == (i < 3));
        CHECK((playground->notice_left > 0) == (i == 3));
        choices |= 1u << state.choice;
    }
    CHECK(choices == 7);
}

Test(attractions, the_lever_removes_the_gate_and_a_restart_puts_it_back)
{
    const Box *gate = &playground->park.gate;
    for (int round = 0; round < 3; round++) {
        playground->next_station = 0;
        visit("Lever and gate");
        if (round == 1) {
            press_key(ACTION_USE);
            PLAY_UNTIL(!playground->attractions.gate.is_shut, 8);
            CHECK(playground->attractions.gate.handle > 0.8f);
            PLAY_UNTIL(playground->offer == OFFER_PULL, 3);
        }
        const amble_placement before = {{gate->center.x, 0, gate->center.z + 1}, gate->yaw};
        fixture.simulation.destination = &before;
        controls->move[1] = 1;
        play_for(1.2f);
        controls->move[1] = 0;
        CHECK((player->now.position.z < gate->center.z) == (round == 1));
        press_key(ACTION_RESTART);
    }
}

Test(attractions, the_partner_shakes_hands_and_then_walks_on)
{
    const Partner *partner = &playground->attractions.partner;
    const Bone hand = bone_on(SIDE_RIGHT, BONE_HAND);
    visit("Partner");
    CHECK(playground->offer == OFFER_GREET);
    press_key(ACTION_USE);
    PLAY_UNTIL(vec3_length(point_sub(bone_of(&player->now, hand), bone_of(&partner->now, hand))) < 0.22f, 8);
    PLAY_UNTIL(!partner->is_meeting, 5);
    CHECK_NEAR(vec3_length(point_sub(player->now.position, partner->now.position)), 0.9, 0.02);
    PLAY_UNTIL(vec3_length(point_sub(player->now.position, partner->now.position)) > 2, 9);
}

Test(attractions, the_partner_is_solid_and_does_not_wait_for_a_player_who_walks_off)
{
    const Partner *partner = &playground->attractions.partner;
    visit("Partner");
    controls->move[1] = 1;
    float nearest = INFINITY;
    for (int tick = 0; tick < 100; tick++) {
        play_frames(1, 1 / 60.0f);
        nearest = minimum(nearest, vec3_length(point_sub(player->now.position, partner->now.position)));
    }
    CHECK(nearest > 0.5f && nearest < 0.8f);
    controls->move[1] = 0;
    press_key(ACTION_USE);
    CHECK(partner->is_meeting);
    controls->move[1] = -1;
    PLAY_UNTIL(!partner->is_meeting, 1);
    PLAY_UNTIL(speed() > 2, 2);
}

Test(attractions, the_firefly_is_watched_from_afar_and_reached_for_from_near)
{
    amble_ik_state state = {.size = sizeof state};
    play_for(0.2f);
    CHECK(!amble_character_look_state(player->archetype, player->character, &state));
    visit("Look and reach");
    play_for(1);
    CHECK(amble_character_look_state(player->archetype, player->character, &state) && state.error < 0.1f);
    amble_placement near = {.yaw = player->now.yaw};
    point_store(near.position, park_point(&playground->park, PLACE_FIREFLY, vec3(0, 0, -0.6f)));
    fixture.simulation.destination = &near;
    PLAY_UNTIL(
        (amble_character_reach_state(player->archetype, player->character, AMBLE_HAND_LEFT, &state) ||
         amble_character_reach_state(player->archetype, player->character, AMBLE_HAND_RIGHT, &state)) &&
            state.weight == 1 && state.error < 0.05f,
        6);
}

Test(attractions, the_pad_throws_the_player_onto_its_deck)
{
    visit("Launch pad");
    controls->move[1] = 1;
    PLAY_UNTIL(player->motion.mode == AMBLE_MODE_AIR, 3);
    controls->move[1] = 0;
    PLAY_UNTIL(player->motion.mode != AMBLE_MODE_AIR, 3);
    CHECK_NEAR(player->now.position.y, 2.5, 0.03);
}

Test(attractions, the_lanes_scale_the_speed_and_show_the_stop)
{
    visit("Slow and fast lanes");
    controls->move[1] = 1;
    PLAY_UNTIL(progress() > 2, 2);
    CHECK(count_lines() == 0);
    PLAY_UNTIL(progress() > 6, 5);
    const float slow = speed();
    PLAY_UNTIL(progress() > 16, 5);
    CHECK_NEAR(speed() / slow, 1.7 / 0.4, 0.05);
    CHECK(count_lines() > 0);
}

Test(attractions, a_click_or_a_drag_sends_the_player_to_the_spot_under_the_pointer)
{
    playground->screen = (Spot){1280, 720};
    controls->on[ACTION_GO_TO] = true;
    for (int drags = 0; drags < 2; drags++) {
        press_key(ACTION_RESTART);
        play_for(0.2f);
        const View view = playground_view(playground, (Point){0, 0, 0});
        const Lens lens = lens_create(&view, 1280, 720);
        const Vec3 spots[] = {{-1, 0, 2}, {1.5f, 0, 4}};
        for (int i = !drags; i < 2; i++) {
            controls->pointer[0] = lens_spot(&lens, spots[i]).x / 1280;
            controls->pointer[1] = lens_spot(&lens, spots[i]).y / 720;
            controls->on[ACTION_POINT] = i == 0;
            press_key(i == !drags ? ACTION_POINT : ACTION_LOOK);
        }
        CHECK(playground->route.count == 1 + drags && count_lines() > 0);
        PLAY_UNTIL(drags == 0 || player->now.position.x < -0.5, 2);
        play_for(4);
        CHECK_VEC3(point_sub(player->now.position, (Point){0, 0, 0}), spots[1], 0.02);
        CHECK_NEAR(wrap_angle(player->now.yaw - vec3_yaw(vec3_sub(lens.eye, spots[1]))), 0, 0.1);
    }
}

Test(attractions, a_hit_moves_the_body_and_a_knock_the_capsule_too)
{
    play_for(0.3f);
    const Point head = bone_of(&player->now, BONE_HEAD);
    press_key(ACTION_HIT);
    PLAY_UNTIL(bone_of(&player->now, BONE_HEAD).z > head.z + 0.04, 1);
    CHECK(player->now.position.z == 0 && playground->notice_left > 0);
    press_key(ACTION_KNOCK);
    PLAY_UNTIL(player->now.position.z > 0.5, 1);
}

Test(attractions, the_powered_ragdoll_keeps_its_feet_until_the_collapse_and_then_gets_up)
{
    amble_ragdoll_state body = {.size = sizeof body};
    for (int i = 0; i < 3; i++) {
        press_key(ACTION_POWER);
        play_for(0.5f);
        CHECK(amble_ragdoll_read(player->archetype, player->character, 0, &body));
        CHECK(player->motion.mode == AMBLE_MODE_GROUND);
    }
    press_key(ACTION_POWER);
    PLAY_UNTIL(player->motion.mode == AMBLE_MODE_RAGDOLL, 2);
    PLAY_UNTIL(player->motion.mode == AMBLE_MODE_GROUND, 12);
}

Test(attractions, the_timeline_replays_a_handshake_exactly)
{
    visit("Partner");
    press_key(ACTION_USE);
    play_for(3);
    press_key(ACTION_TIMELINE);
    press_key(ACTION_EARLIER);
    CHECK(playground->timeline.replay_view.is_exact);
    CHECK(count_lines() == 0);
}
