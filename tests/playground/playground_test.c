// Tests of the playground's state, without a window.
#include "playground/park_fixture.h"

#include "cli/simulate.h"
#include "core/pipeline/manifest.h"
#include "formats/manifest/read.h"

#include <sys/stat.h>

TestSuite(playground, .init = open_park, .fini = close_park);

Test(playground, the_timeline_goes_back_by_tick_state_and_pointer_and_returns_to_the_present)
{
    const Simulation *present = &fixture.simulation;
    CHECK(simulation_switch(&fixture.simulation, AMBLE_CONTROLLER_DISTANCE, NULL));
    CHECK(playground_restart(playground, NULL));
    playground->screen = (Spot){1280, 720};
    play_frames(10, 1.0f / 60);
    controls->move[1] = 1;
    play_frames(60, 1.0f / 60);
    const Point earlier = present->now.position;
    press_key(ACTION_STEP);

    CHECK(press_key(ACTION_TIMELINE) == 0 && play_frames(5, 1.0f / 60) == 0);
    const ReplayTimeline *timeline = &playground->timeline;
    CHECK(timeline->replay_view.tick == present->tick_count); // One tick came before the restart.
    press_key(ACTION_EARLIER);
    CHECK(playground->interpolated.position.z == earlier.z && earlier.z != present->now.position.z);
    while (timeline_transition_at(timeline, timeline->replay_view.tick - 1) > 1)
        press_key(ACTION_LAST_STATE);
    CHECK_TEXT(simulation_state(&fixture.arena, playground->simulation),
               "start, from idle: the stick was pushed");

    const Rect card = timeline_rect(playground->screen);
    controls->pointer[0] = (float)(card.x + PADDING) / 1280;
    controls->pointer[1] = (float)(card.y + PADDING) / 720;
    press_key(ACTION_POINT);
    CHECK(timeline->replay_view.tick == 0);
    controls->on[ACTION_PAUSE] = false;
    CHECK(play_frames(6, 1.0f / 60) == 0 && timeline->replay_view.tick == 6);

    press_key(ACTION_TIMELINE);
    CHECK(playground->simulation == present && play_frames(3, 1.0f / 60) == 3);
}

Test(playground, the_recording_keeps_what_came_before_a_restart)
{
    const Simulation *present = &fixture.simulation;
    controls->move[1] = 1;
    play_frames(30, 1.0f / 60);
    const BodySnapshot before = present->now;
    const int count_before = present->tick_count;
    press_key(ACTION_RESTART);
    play_frames(10, 1.0f / 60);
    CHECK(present->tick_count < count_before);

    ReplayView replay_view;
    CHECK(replay_view_open(&replay_view, present, NULL, NULL) &&
          replay_view.tick_count == count_before + present->tick_count);
    const BodySnapshot *wanted[] = {&before, &present->now};
    const int ticks[] = {count_before - 1, replay_view.tick_count - 1};
    for (int i = 0; i < 2; i++) {
        CHECK(replay_view_seek(&replay_view, ticks[i], NULL) && replay_view.is_exact);
        CHECK(replay_view.view.now.position.z == wanted[i]->position.z);
        CHECK_NEAR(replay_view.view.now.time, wanted[i]->time, 1e-5); // The moving boxes go by it.
    }
    replay_view_close(&replay_view);
}

static float setting(const char *name)
{
    float value = NAN;
    CHECK(amble_archetype_get(fixture.simulation.archetype, name, &value));
    return value;
}

Test(playground, a_dragged_slider_changes_the_pace_and_saves_into_a_manifest)
{
    amble_setting first = {.size = sizeof first};
    CHECK(amble_setting_at(0, &first));
    const float before = setting(first.name);
    const char *path =
        scratch_file(&fixture.arena, "hero.json", "{\"mirror\": false, \"settings\": {\"feet.lock\": 0.3}}");
    playground->sliders.manifest = path;
    playground->screen = (Spot){1280, 720};
    controls->on[ACTION_SETTINGS] = true;
    press_key(ACTION_MORE);
    CHECK(setting(first.name) > before);
    press_key(ACTION_RESET);
    CHECK(setting(first.name) == before);

    controls->pointer[0] = 1040.0f / 1280;
    controls->pointer[1] = 58.0f / 720;
    controls->on[ACTION_POINT] = true;
    press_key(ACTION_POINT);
    controls->pointer[0] = 1;
    play_frames(1, 0);
    CHECK(setting(first.name) == first.high);

    press_key(ACTION_SAVE);
    Manifest saved = {0};
    CHECK(manifest_read(&fixture.arena, path, &saved, NULL));
    CHECK(saved.no_mirror && saved.setting_count == 2 && saved.settings[0].value == 0.3f);
    CHECK(strcmp(saved.settings[1].name, first.name) == 0 && saved.settings[1].value == first.high);
}

/// What the sliders' manifest gives the chosen setting after a save, or NaN.
static float saved_value(void)
{
    amble_setting chosen = {.size = sizeof chosen};
    Manifest saved = {0};
    press_key(ACTION_SAVE);
    CHECK(amble_setting_at((uint32_t)playground->sliders.chosen, &chosen));
    CHECK(manifest_read(&fixture.arena, playground->sliders.manifest, &saved, NULL));
    return manifest_setting(&saved, chosen.name, NAN);
}

Test(playground, a_setting_that_is_saved_and_then_reset_is_saved_as_the_screen_shows_it)
{
    playground->sliders.manifest =
        scratch_json(&fixture.arena, "hero.json", "{'version': 2, 'settings': {'speed.walk_backward': 1}}");
    controls->on[ACTION_SETTINGS] = true;
    const float walk = setting("speed.walk");
    press_key(ACTION_MORE);
    CHECK(saved_value() > walk);
    press_key(ACTION_RESET);
    CHECK(saved_value() == walk);

    // The pack gives none of speed.walk_sideways and speed.walk_backward.
    playground->sliders.chosen = 3;
    press_key(ACTION_MORE);
    CHECK(saved_value() > 0);
    press_key(ACTION_RESET);
    CHECK(isnan(saved_value()));
    playground->sliders.chosen = 4;
    CHECK(saved_value() == 1);
    press_key(ACTION_RESET);
    CHECK(isnan(saved_value()));
    CHECK_CONTAINS(file_text(&fixture.arena, playground->sliders.manifest), "\"version\": 2,");
}

Test(playground, a_setting_from_the_command_line_outlasts_a_switch_of_controllers)
{
    // These are motion matching's own defaults, and not the layered controller's.
    const Command command = {.name = "play", .options = (const Option[]){SIMULATION_OPTIONS, {0}}};
    Call call = {.command = &command};
    CHECK(setting("mover.acceleration") == 8 && setting("mover.braking") == 5);
    CHECK(call_parse(&call, 1, (const char *[]){"--set=mover.acceleration=8"}, NULL));
    CHECK(call_apply_settings(&call, &fixture.simulation, NULL, NULL));
    CHECK(simulation_switch(&fixture.simulation, AMBLE_CONTROLLER_LAYERED, NULL));
    CHECK(setting("mover.acceleration") == 8 && setting("mover.braking") == 15);
    arena_free(&call.arena);
}

Test(playground, saving_leaves_a_read_only_manifest_as_it_was)
{
    playground->sliders.manifest = scratch_file(&fixture.arena, "hero.json", "{}");
    CHECK(chmod(playground->sliders.manifest, 0444) == 0);
    controls->on[ACTION_SETTINGS] = true;
    press_key(ACTION_MORE);
    CHECK(isnan(saved_value()));
    CHECK_CONTAINS(playground->sliders.news.message, "is read-only");
    playground->sliders.force = true;
    CHECK(saved_value() == setting("speed.walk"));
}

Test(playground, saving_leaves_a_file_that_is_no_manifest_as_it_was)
{
    playground->sliders.manifest = scratch_file(&fixture.arena, "walk.json", "{\"duration\": 3}");
    controls->on[ACTION_SETTINGS] = true;
    press_key(ACTION_SAVE);
    CHECK(strstr(playground->sliders.news.message, "duration"));
    cr_assert_str_eq(file_text(&fixture.arena, playground->sliders.manifest), "{\"duration\": 3}");
}

Test(playground, the_picture_moves_evenly_at_any_frame_rate)
{
    controls->move[1] = 1;
    controls->on[ACTION_WALK] = true;
    play_frames(60, 1 / 60.0f);
    const float speed = fixture.simulation.motion.velocity[2];
    CHECK(speed > 0.5f);
    Random random = {3};
    for (int frame = 0; frame < 60; frame++) {
        const float seconds = random_range(&random, 0.002f, 0.04f);
        const double before = playground->interpolated.position.z;
        play_frames(1, seconds);
        CHECK_NEAR(playground->interpolated.position.z - before, speed * seconds, 1e-4);
    }
}

Test(playground, walking_stays_toggled_across_a_sprint)
{
    controls->move[1] = 1;
    controls->on[ACTION_WALK] = true;
    const char *const speeds[] = {"speed.walk", "speed.sprint", "speed.walk"};
    for (int i = 0; i < 3; i++) {
        controls->on[ACTION_SPRINT] = i == 1;
        play_frames(i == 1 ? 45 : 40, 1 / 60.0f);
        CHECK_NEAR(fixture.simulation.motion.velocity[2], setting(speeds[i]), 0.2 * setting(speeds[i]));
    }
}

Test(playground, time_can_be_slowed_paused_and_stepped)
{
    CHECK_NEAR(play_frames(144, 1 / 144.0f), 60, 1);
    controls->on[ACTION_SLOW_MOTION] = true;
    CHECK_NEAR(play_frames(60, 1 / 60.0f), 60 * SLOW_MOTION, 1);
    CHECK(press_key(ACTION_STEP) == 1);
    CHECK(controls->on[ACTION_PAUSE] && play_frames(10, 0.1f) == 0);
    CHECK_NEAR(playground->interpolated.time, fixture.simulation.now.time, 1e-9);
}

Test(playground, a_tap_between_two_ticks_still_jumps)
{
    CHECK(press_key(ACTION_JUMP) == 0);
    play_frames(5, 1 / 60.0f);
    CHECK(fixture.simulation.motion.mode == AMBLE_MODE_AIR);
}

Test(playground, each_station_has_free_ground_to_start_from)
{
    for (int i = 0; i < playground->park.station_count; i++) {
        press_key(ACTION_NEXT_STATION);
        play_frames(20, 1 / 60.0f);
        const Point spot = point_load(playground->park.stations[i].spot.position);
        CHECK_VEC3(point_sub(playground->interpolated.position, spot), VEC3_ZERO, 0.02);
    }
}

static int count_slides(void)
{
    int slides = 0;
    for (int i = 0; i < int_min(playground->footprints.count, MAX_FOOTPRINTS); i++)
        slides += playground->footprints.prints[i].color == COLOR_SLIDE;
    return slides;
}

Test(playground, footprints_show_a_slide_and_only_a_slide)
{
    play_frames(60, 1 / 60.0f);
    CHECK(playground->footprints.count == 2 && count_slides() == 0);
    for (int tick = 0; tick < 10; tick++) {
        fixture.simulation.now.position.x += 0.011;
        footprints_update(&playground->footprints, &fixture.simulation);
    }
    CHECK(count_slides() == 2 * 5);
}

Test(playground, the_controller_changes_on_the_move_and_keeps_changed_settings)
{
    CHECK(amble_archetype_set(fixture.simulation.archetype, "speed.run", 2.5f, NULL));
    controls->move[1] = 1;
    play_frames(40, 1.0f / 60);
    for (int i = 0; i < 2 && fixture.simulation.controller != AMBLE_CONTROLLER_DISTANCE; i++)
        press_key(ACTION_NEXT_CONTROLLER);
    controls->on[ACTION_NO_STRIDE] = true;
    press_key(ACTION_NO_STRIDE);
    play_frames(2, 1.0f / 60);
    CHECK_TEXT(simulation_state(&fixture.arena, &fixture.simulation), "cycle");
    CHECK_NEAR(vec3_length(vec3_load(fixture.simulation.motion.velocity)), 2.5, 0.01);
    float stride = 1;
    CHECK(amble_archetype_get(fixture.simulation.archetype, "distance.stride_warp", &stride) && stride == 0);
}

Test(playground, the_overlay_keys_go_round_the_list_and_the_layer_view_follows)
{
    press_key(ACTION_LAST_OVERLAY);
    play_frames(10, 0.1f);
    const amble_pack *pack = fixture.simulation.pack;
    CHECK(playground->interpolated.held == (uint32_t)amble_pack_find_overlay(pack, "sword"));
    const MeshPart *parts = playground->layer_view.model.mesh.parts;
    CHECK(parts[PART_RIGHT_ARM].indices.count > 0 &&
          parts[PART_RIGHT_ARM].color[1] < parts[PART_LEFT_LEG].color[1] / 2);
    press_key(ACTION_NEXT_OVERLAY);
    play_frames(10, 0.1f);
    CHECK(playground->interpolated.held == 0 &&
          parts[PART_LEFT_ARM].color[1] == parts[PART_LEFT_LEG].color[1]);
}

/// The section of the full body's montage, or else its clip; "" if there is none.
static const char *montage_name(void)
{
    const Simulation *simulation = &fixture.simulation;
    amble_montage_state state = {.size = sizeof state};
    if (!amble_montage_read(simulation->archetype, simulation->character, AMBLE_SLOT_FULL_BODY, &state))
        return "";
    return state.section ? state.section
                         : pack_text(simulation->pack, simulation->pack->clips[state.clip].name);
}

Test(playground, the_combat_keys_punch_chain_cuts_flinch_and_die)
{
    press_key(ACTION_ATTACK);
    CHECK_TEXT(montage_name(), "punch");
    press_key(ACTION_LAST_OVERLAY);
    play_frames(20, 0.1f);
    press_key(ACTION_ATTACK);
    press_key(ACTION_ATTACK);
    press_key(ACTION_FLINCH);
    CHECK(amble_montage_read(fixture.simulation.archetype, fixture.simulation.character, AMBLE_SLOT_LAYER,
                             NULL));
    while (strcmp(montage_name(), "first") == 0)
        play_frames(1, 0.02f);
    CHECK_TEXT(montage_name(), "second");
    press_key(ACTION_DIE);
    play_frames(50, 0.1f);
    CHECK_TEXT(montage_name(), "death");
    press_key(ACTION_DIE);
    CHECK_TEXT(montage_name(), "");
}
