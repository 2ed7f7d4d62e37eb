#include "playground/playground.h"

#include "playground/combat.h"
#include "playground/snapshots.h"
#include "playground/zones.h"

#include "render/strip.h"
#include "run/trace.h"
#include "scenario/held.h"

enum {
    TIMELINE_CAPACITY = 16 << 20
};

static const float FIRST_PITCH = -14 * DEGREES;
static const float SCRIPTED_YAW = 50 * DEGREES; ///< A gait is easier to read from a little to the side.
static const float PITCH_LIMIT = 80 * DEGREES;
static const float LONGEST_FALL = 30; ///< Below a level, before the character starts again.
static const float PERSON_HEIGHT = 1.8f;
static const float ZOOM_STEP = 0.9f; ///< For each notch of the wheel.
static const float MENU_TIME = 2.5f;
static const float TIMING_SMOOTHING = 0.03f;

bool playground_is_scripted(const Playground *playground)
{
    const Simulation *simulation = playground->simulation;
    return simulation == playground->present && simulation->scenario->duration > 0 &&
           simulation->tick_count < scenario_tick_count(simulation->scenario);
}

static amble_input player_input(const Playground *playground)
{
    const Controls *controls = &playground->controls;
    const bool *on = controls->on;
    const Vec3 move = vec3_turn(vec3(-controls->move[0], 0, controls->move[1]), playground->look_yaw);
    const uint32_t pace = on[ACTION_WALK] ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN;
    const uint32_t third_person = on[ACTION_STRAFE] ? AMBLE_FACING_VIEW : AMBLE_FACING_MOVEMENT;
    const uint32_t facing = on[ACTION_FIRST_PERSON] ? AMBLE_FACING_FIRST_PERSON : third_person;
    return (amble_input){
        .size = sizeof(amble_input),
        .move = {move.x, move.z},
        .view_yaw = playground->look_yaw,
        .view_pitch = playground->look_pitch,
        .gait = on[ACTION_SPRINT] ? AMBLE_GAIT_SPRINT : pace,
        .overlay = playground->overlay,
        .facing = on[ACTION_AIM] ? AMBLE_FACING_AIM : facing,
        .buttons = (on[ACTION_CROUCH] ? AMBLE_BUTTON_CROUCH : 0) |
                   (on[ACTION_RAGDOLL] ? AMBLE_BUTTON_RAGDOLL : 0) |
                   (on[ACTION_JUMP] ? AMBLE_BUTTON_JUMP : 0) | playground->tapped_buttons,
    };
}

static amble_input scripted_input(const Playground *playground)
{
    amble_input input = playground->simulation->script.input;
    input.view_yaw += playground->look_yaw;
    input.view_pitch = clamp(input.view_pitch + playground->look_pitch, -PITCH_LIMIT, PITCH_LIMIT);
    return input;
}

static void remember_pose(Playground *playground)
{
    const Simulation *simulation = playground->simulation;
    snapshot_copy(&playground->before, &simulation->now, simulation->pack->skeleton.joint_count);
}

static uint32_t debug_views(const bool *on)
{
    return (on[ACTION_CAPSULE] ? AMBLE_VIEW_CAPSULE : 0) |
           (on[ACTION_TRAJECTORY] ? AMBLE_VIEW_TRAJECTORY | AMBLE_VIEW_TRAVERSAL : 0) |
           (on[ACTION_FEET] ? AMBLE_VIEW_FEET | AMBLE_VIEW_BALANCE : 0) |
           (on[ACTION_TARGETS] ? AMBLE_VIEW_IK | AMBLE_VIEW_MODULES : 0);
}

/// A scenario's own looks are left alone until the key is pressed.
static void tick_world(Playground *playground, const amble_input *input)
{
    Simulation *simulation = playground->simulation;
    const Point eye = point_load(playground->camera_view.position);
    const bool gazes = playground->controls.on[ACTION_GAZE];
    if (playground->attractions.park) {
        attractions_tick(&playground->attractions, simulation, input, gazes ? &eye : NULL);
        return;
    }
    if (gazes || playground->gazed)
        look_toward(simulation->character, gazes ? &eye : NULL);
    playground->gazed = gazes;
    simulation_tick(simulation, input);
}

// A reload comes just before a tick, so that the picture is still interpolated between two.
static void tick(Playground *playground)
{
    playground_take_reload(playground);
    Simulation *simulation = playground->simulation;
    const bool scripted = playground_is_scripted(playground);
    const amble_input input = player_input(playground);
    remember_pose(playground);
    playground->debug.views = debug_views(playground->controls.on);
    playground->debug.line_count = 0;
    tick_world(playground, scripted ? NULL : &input);
    playground->tapped_buttons = 0;
    if (simulation->teleported || simulation->tick_count == 1) {
        remember_pose(playground);
        playground->cuts = true;
    }
    if (scripted && !playground_is_scripted(playground)) // The player takes over the view as it stands.
        playground->look_yaw = scripted_input(playground).view_yaw;
    if (scripted)
        playground->overlay = simulation->script.input.overlay;
    layer_view_update(&playground->layer_view, simulation);
    playground->tick_seconds =
        lerp(playground->tick_seconds, (float)simulation->tick_seconds, TIMING_SMOOTHING);
    footprints_update(&playground->footprints, simulation);
    if (playground->trace)
        trace_write_tick(playground->trace, simulation);
}

/// The index wraps round, in either direction.
static void go_to_station(Playground *playground, int index)
{
    const int count = playground->park.station_count;
    const amble_placement *spot = &playground->park.stations[(index + count) % count].spot;
    playground->next_station = (index + count + 1) % count;
    playground->look_yaw = spot->yaw;
    playground->simulation->destination = spot;
    playground->route = (Route){0};
    amble_character_go_to(&playground->simulation->context, playground->simulation->character, NULL, NULL);
    amble_montage_stop(playground->simulation->character, AMBLE_SLOT_FULL_BODY, 0);
    tick(playground);
}

bool playground_restart(Playground *playground, amble_error *error)
{
    if (!simulation_start(playground->simulation, error) ||
        (playground->attractions.park &&
         !attractions_restart(&playground->attractions, playground->simulation, error)))
        return false;
    playground->footprints = (Footprints){0};
    playground->route = (Route){0};
    playground->blows = (Blows){0};
    playground->look_yaw =
        playground_is_scripted(playground) ? SCRIPTED_YAW : playground->simulation->now.yaw;
    playground->look_pitch = FIRST_PITCH;
    playground->next_station = 0;
    playground->accumulator = 0;
    if (playground->first_station > 0)
        go_to_station(playground, playground->first_station - 1);
    else
        tick(playground);
    return true;
}

void playground_fit_camera(Playground *playground, float height)
{
    if (height != playground->body_height) // One of absurd size keeps the default.
        amble_camera_set(playground->camera, "camera.scale", height / PERSON_HEIGHT, NULL);
    playground->body_height = height;
}

bool playground_open(Playground *playground, Arena *arena, amble_error *error)
{
    Simulation *simulation = playground->simulation;
    const Mesh mesh = body_mesh(arena, simulation->pack);
    const Mesh equipped = mesh_with_every_prop(arena, &mesh, simulation->pack);
    playground->body = model_create(arena, &equipped);
    playground->layer_view = layer_view_create(arena, &mesh, simulation->pack);
    playground->present = simulation;
    playground->sliders.is_touched = ARENA_ARRAY(arena, bool, setting_count());
    simulation->recording_capacity = TIMELINE_CAPACITY;
    playground->scenery = scenery_models(arena);
    playground->before.models = ARENA_ARRAY(arena, Matrix, simulation->pack->skeleton.joint_count);
    playground->interpolated.models = ARENA_ARRAY(arena, Matrix, simulation->pack->skeleton.joint_count);
    playground->debug = (amble_debug){.size = sizeof(amble_debug),
                                      .lines = ARENA_ARRAY(arena, amble_line, MAX_DEBUG_LINES),
                                      .line_capacity = MAX_DEBUG_LINES};
    simulation->context.debug = &playground->debug;
    playground->camera_view.size = sizeof(amble_camera_view);
    playground->camera_distance = 1;
    playground->camera = amble_camera_create(NULL, error);
    if (!playground->camera)
        return false;
    playground_fit_camera(playground, standing_height(&simulation->pack->skeleton, &mesh));
    return playground->park.station_count == 0 ||
           attractions_open(&playground->attractions, arena, &playground->park,
                            playground->partner_pack ? playground->partner_pack : simulation->pack,
                            simulation, error);
}

void playground_close(Playground *playground)
{
    crowd_view_close(&playground->crowd_view);
    attractions_close(&playground->attractions);
    timeline_close(&playground->timeline);
    if (playground->camera)
        amble_camera_destroy(playground->camera);
    arena_free(&playground->edition_arena);
}

static void blend_poses(Playground *playground, float alpha)
{
    const Simulation *simulation = playground->simulation;
    snapshot_blend(&playground->interpolated, &playground->before, &simulation->now, alpha,
                   simulation->pack->skeleton.joint_count);
    playground->alpha = alpha;
}

static void move_camera(Playground *playground, float seconds)
{
    const Simulation *simulation = playground->simulation;
    const bool *on = playground->controls.on;
    amble_input input =
        playground_is_scripted(playground) ? scripted_input(playground) : player_input(playground);
    if (timeline_is_open(&playground->timeline))
        input.view_yaw += playground->timeline.replay_view.input.view_yaw;
    amble_motion motion = simulation->motion;
    point_store(motion.position, playground->interpolated.position);
    amble_camera_subject subject = {
        .size = sizeof subject,
        .flags = (on[ACTION_FIRST_PERSON] ? AMBLE_CAMERA_FIRST_PERSON : 0) |
                 (on[ACTION_SHOULDER] ? AMBLE_CAMERA_LEFT_SHOULDER : 0) |
                 (playground->cuts ? AMBLE_CAMERA_CUT : 0),
        .motion = &motion,
        .input = &input,
        .collision = simulation->context.collision,
    };
    point_store(subject.head,
                snapshot_joint(&playground->interpolated, simulation->pack->skeleton.bones[BONE_HEAD]));
    amble_camera_update(playground->camera, &subject, seconds, &playground->camera_view);
    playground->cuts = false;
}

/// Returns how far the picture is from the tick before the last to the last.
static float run_ticks(Playground *playground, float seconds)
{
    Controls *controls = &playground->controls;
    const double step = 1 / playground->simulation->scenario->hz;
    if (controls->pressed[ACTION_STEP]) {
        controls->on[ACTION_PAUSE] = true;
        tick(playground);
    }
    if (controls->on[ACTION_PAUSE]) {
        playground_take_reload(playground);
        playground->accumulator = step;
        return 1;
    }
    playground->accumulator += controls->on[ACTION_SLOW_MOTION] ? SLOW_MOTION * seconds : seconds;
    // The margin lets a frame that is one step long, to a float's precision, show that step whole.
    while (playground->accumulator > 1.001 * step) {
        tick(playground);
        playground->accumulator -= step;
    }
    return (float)(playground->accumulator / step);
}

/// Passes over a controller that cannot play this pack.
static void go_to_next_controller(Simulation *simulation)
{
    const uint32_t first = simulation->controller;
    uint32_t next = first;
    do
        next = controller_name(next + 1) ? next + 1 : 0;
    while (next != first && !simulation_switch(simulation, next, NULL));
}

static void obey_controller_keys(Simulation *simulation, const Controls *controls)
{
    static const char *const SETTINGS[] = {"distance.matching", "distance.orientation_warp",
                                           "distance.stride_warp"};
    for (InputAction action = ACTION_NO_MATCHING; action <= ACTION_NO_STRIDE; action++)
        if (controls->pressed[action])
            amble_archetype_set(simulation->archetype, SETTINGS[action - ACTION_NO_MATCHING],
                                !controls->on[action], NULL);
    if (controls->pressed[ACTION_NEXT_CONTROLLER])
        go_to_next_controller(simulation);
}

static void choose_overlay(Playground *playground, float seconds)
{
    const bool *pressed = playground->controls.pressed;
    const uint32_t count = (uint32_t)playground->simulation->pack->overlay_count + 1;
    playground->overlay =
        (playground->overlay + count + pressed[ACTION_NEXT_OVERLAY] - pressed[ACTION_LAST_OVERLAY]) % count;
    playground->menu_left = pressed[ACTION_NEXT_OVERLAY] || pressed[ACTION_LAST_OVERLAY]
                                ? MENU_TIME
                                : maximum(playground->menu_left - seconds, 0);
}

bool playground_rewind(Playground *playground, const char *path, amble_error *error)
{
    ReplayTimeline *timeline = &playground->timeline;
    const bool was_scripted = playground_is_scripted(playground);
    playground->debug.views = debug_views(playground->controls.on);
    if (!timeline_open(timeline, playground->present, path, error))
        return false;
    // In the timeline, as in a scenario, the player's look is added to the view that was played.
    if (path)
        playground->look_yaw = SCRIPTED_YAW;
    else if (!was_scripted)
        playground->look_yaw -= timeline->replay_view.input.view_yaw;
    playground->simulation = &timeline->replay_view.view;
    playground->controls.on[ACTION_PAUSE] = !path;
    playground->controls.has_timeline = true;
    playground->cuts = true;
    return true;
}

static void return_to_present(Playground *playground)
{
    playground->simulation = playground->present;
    if (!playground_is_scripted(playground))
        playground->look_yaw += playground->timeline.replay_view.input.view_yaw;
    timeline_close(&playground->timeline);
    remember_pose(playground);
    playground->debug.line_count = 0;
    playground->controls.on[ACTION_PAUSE] = false;
    playground->controls.has_timeline = false;
    playground->cuts = true;
}

static bool show_timeline(Playground *playground, float seconds, amble_error *error)
{
    Controls *controls = &playground->controls;
    playground->debug.views = debug_views(controls->on);
    playground->tapped_buttons = 0;
    if (!timeline_update(&playground->timeline, controls, playground->screen,
                         controls->on[ACTION_SLOW_MOTION] ? SLOW_MOTION * seconds : seconds, error))
        return false;
    playground->cuts |= playground->timeline.jumped;
    remember_pose(playground);
    blend_poses(playground, 1);
    move_camera(playground, seconds);
    return true;
}

static bool update_crowd(Playground *playground, float seconds, amble_error *error)
{
    const bool *on = playground->controls.on;
    CrowdView *crowd_view = &playground->crowd_view;
    if (!on[ACTION_CROWD])
        return true;
    if (!crowd_view->pool &&
        !crowd_view_open(crowd_view, playground->simulation, playground->crowd_size, error))
        return false;
    const Point origin = playground->interpolated.position;
    const View view = playground_view(playground, origin);
    const Lens lens = lens_create(&view, 1, 1);
    const float pace = on[ACTION_PAUSE] ? 0 : on[ACTION_SLOW_MOTION] ? SLOW_MOTION : 1;
    crowd_view_update(crowd_view, &lens, origin, playground->overlay, pace * seconds);
    return true;
}

static void give_notice(Playground *playground, const char *text)
{
    error_write(&playground->notice, "%s", text);
    playground->notice_left = MENU_TIME;
}

/// The keys by which a game would reach in.
static void obey_gameplay_keys(Playground *playground, float seconds)
{
    Controls *controls = &playground->controls;
    const Simulation *simulation = playground->simulation;
    combat_obey(simulation, controls);
    const char *notice = blows_obey(&playground->blows, controls, playground->camera_view.yaw, simulation);
    playground->notice_left = maximum(playground->notice_left - seconds, 0);
    if (notice)
        give_notice(playground, notice);
    if (playground_is_scripted(playground))
        return;
    const Point origin = playground->interpolated.position;
    const View view = playground_view(playground, origin);
    const Lens lens = lens_create(&view, (int)playground->screen.x, (int)playground->screen.y);
    route_obey(&playground->route, controls, &lens, origin, simulation);
    if (!playground->attractions.park)
        return;
    if (controls->pressed[ACTION_USE] && playground->offer != OFFER_NONE)
        playground->route = (Route){0};
    amble_error refusal;
    if (!attractions_obey(&playground->attractions, controls, simulation, &refusal))
        give_notice(playground, refusal.message);
    playground->offer = attractions_offer(&playground->attractions, simulation);
    controls->has_offer = playground->offer != OFFER_NONE;
}

bool playground_update(Playground *playground, float seconds, amble_error *error)
{
    const Controls *controls = &playground->controls;
    const Level *level = playground->level;
    playground->look_yaw = wrap_angle(playground->look_yaw + controls->look[0]);
    playground->look_pitch = clamp(playground->look_pitch + controls->look[1], -PITCH_LIMIT, PITCH_LIMIT);
    playground->tapped_buttons |= (controls->pressed[ACTION_JUMP] ? AMBLE_BUTTON_JUMP : 0) |
                                  (controls->pressed[ACTION_ROLL] ? AMBLE_BUTTON_ROLL : 0) |
                                  (controls->pressed[ACTION_SLIDE] ? AMBLE_BUTTON_SLIDE : 0);
    if (controls->wheel != 0) {
        playground->camera_distance =
            clamp(playground->camera_distance * powf(ZOOM_STEP, controls->wheel), 0.4f, 4);
        amble_camera_set(playground->camera, "camera.distance", playground->camera_distance, NULL);
    }
    if (controls->pressed[ACTION_TIMELINE] && timeline_is_open(&playground->timeline))
        return_to_present(playground);
    else if (controls->pressed[ACTION_TIMELINE] && !playground_rewind(playground, NULL, error))
        return false;
    if (timeline_is_open(&playground->timeline))
        return show_timeline(playground, seconds, error);
    const bool fell_off =
        level && playground->simulation->now.position.y < minimum(level->bottom, 0) - LONGEST_FALL;
    if ((controls->pressed[ACTION_RESTART] || fell_off) && !playground_restart(playground, error))
        return false;
    if (controls->pressed[ACTION_NEXT_STATION] && playground->park.station_count > 0)
        go_to_station(playground, playground->next_station - (controls->on[ACTION_SPRINT] ? 2 : 0));
    if (!controls->on[ACTION_CROWD] || controls->pressed[ACTION_NEXT_CONTROLLER])
        crowd_view_close(&playground->crowd_view);
    obey_controller_keys(playground->simulation, controls);
    choose_overlay(playground, seconds);
    obey_gameplay_keys(playground, seconds);
    if (controls->on[ACTION_SETTINGS])
        sliders_update(&playground->sliders, controls, playground->screen, playground->simulation);
    blend_poses(playground, run_ticks(playground, seconds));
    move_camera(playground, seconds);
    return update_crowd(playground, seconds, error);
}
