#include "playground/zones.h"

#include "playground/marks.h"

#include <amble/ik.h>
#include <amble/movement.h>

enum {
    COLOR_FIREFLY = 0xffd23f,
    COLOR_STOP = 0xd8402f
};

// Metres.
static const float LOOK_RANGE = 5;
static const float REACH_RANGE = 1.25f;
static const float FIREFLY_SIZE = 0.07f;
static const float WRIST_SHORT_BY = 0.16f; ///< The fingers then come up to the firefly, and not the wrist.

static const float SLOW_SCALE = 0.4f;
static const float FAST_SCALE = 1.7f;
static const Vec3 LAUNCH_VELOCITY = {0, 8.5f, 3.5f}; ///< In the station's frame. It lands on the deck.

/// It wanders about its station, at the height of a chest.
static Point firefly_at(const Park *park, double time)
{
    const float lap = 2 * PI * (float)fmod(time / 14, 1);
    const Vec3 wander = {0.7f * sine(2 * lap), 1.3f + 0.45f * sine(3 * lap), 0.3f * cosine(lap)};
    return park_point(park, PLACE_FIREFLY, vec3_scale(wander, park->body_size));
}

void look_toward(amble_character *character, const Point *point)
{
    amble_look look = {.size = sizeof look};
    if (point)
        point_store(look.position, *point);
    amble_character_look_at(character, point ? &look : NULL, NULL);
}

/// The nearer hand goes out to it. One that is out already keeps at it for longer, so they do not flutter.
static void reach_for(const Simulation *simulation, Point firefly, float size)
{
    const Vec3 offset = vec3_flat(point_sub(firefly, simulation->now.position));
    const float leftward = vec3_turn(offset, -simulation->now.yaw).x;
    amble_ik_state state = {.size = sizeof state};
    const bool left_is_out =
        amble_character_reach_state(simulation->archetype, simulation->character, AMBLE_HAND_LEFT, &state);
    const uint32_t nearer =
        leftward > (left_is_out ? -0.2f : 0.2f) * size ? AMBLE_HAND_LEFT : AMBLE_HAND_RIGHT;
    amble_reach reach = {.size = sizeof reach};
    point_store(reach.position,
                point_add(firefly, vec3_scale(vec3_direction(offset, VEC3_ZERO), -WRIST_SHORT_BY * size)));
    for (uint32_t hand = AMBLE_HAND_LEFT; hand <= AMBLE_HAND_RIGHT; hand++)
        amble_character_reach(simulation->character, hand,
                              hand == nearer && vec3_length(offset) < REACH_RANGE * size ? &reach : NULL,
                              NULL);
}

static bool stands_on(const Box *patch, const Simulation *simulation)
{
    const Vec3 local = box_local(patch, simulation->now.position, 0);
    return fabsf(local.x) < patch->size.x / 2 && fabsf(local.z) < patch->size.z / 2;
}

static void launch_from_pad(const Park *park, const Simulation *simulation)
{
    if (simulation->motion.mode != AMBLE_MODE_GROUND || !stands_on(&park->launch_pad, simulation))
        return;
    amble_launch launch = {sizeof launch, .replaces_horizontal = 1, .replaces_vertical = 1};
    vec3_store(launch.velocity, vec3_turn(LAUNCH_VELOCITY, park->launch_pad.yaw));
    amble_character_launch(simulation->character, &launch, NULL);
}

void zones_act(const Park *park, const Simulation *simulation, const Point *gaze)
{
    const Point firefly = firefly_at(park, simulation->now.time);
    if (!gaze && vec3_length(point_sub(firefly, simulation->now.position)) < LOOK_RANGE)
        gaze = &firefly;
    look_toward(simulation->character, gaze);
    reach_for(simulation, firefly, park->body_size);
    launch_from_pad(park, simulation);
    const float scale = stands_on(&park->slow_lane, simulation)   ? SLOW_SCALE
                        : stands_on(&park->fast_lane, simulation) ? FAST_SCALE
                                                                  : 1;
    amble_character_set_speed_scale(simulation->character, scale, NULL);
}

void zones_draw(const Park *park, double time, const Model *cube, Frame *frame)
{
    const Box firefly = {.center = firefly_at(park, time),
                         .size = vec3_scale(VEC3_ONE, FIREFLY_SIZE),
                         .slope = PI / 4,
                         .spin = PI,
                         .color = COLOR_FIREFLY};
    frame_add_box(frame, &firefly, cube, time);
    frame_add_box(frame, &park->launch_pad, cube, time);
    frame_add_box(frame, &park->slow_lane, cube, time);
    frame_add_box(frame, &park->fast_lane, cube, time);
}

bool zones_show_stop(const Park *park, const Simulation *simulation)
{
    return stands_on(&park->slow_lane, simulation) || stands_on(&park->fast_lane, simulation);
}

void stopping_distance_draw(const Simulation *simulation, Frame *frame)
{
    const float distance = amble_character_stopping_distance(simulation->archetype, simulation->character);
    const Vec3 way = vec3_direction(vec3_flat(vec3_load(simulation->motion.velocity)), VEC3_ZERO);
    if (simulation->motion.mode != AMBLE_MODE_GROUND || distance < 0.01f)
        return;
    const Point here = point_add(frame->origin, frame->focus);
    const Point stop = point_add(here, vec3_scale(way, distance));
    mark_line(frame, here, stop, COLOR_STOP);
    mark_ring(frame, stop, 0.15f, COLOR_STOP);
}
