#include "playground/gate.h"

#include "render/palette.h"

#include <amble/interaction.h>

#include <string.h>

enum {
    GATE_TAG = 1,
    COLOR_HANDLE = 0xd8402f
};

static const char *const PULLS[SIDE_COUNT] = {[SIDE_LEFT] = "pull_lever_left", [SIDE_RIGHT] = "pull_lever"};

// Metres on the mannequin, as the clips have them.
static const Vec3 HANDLE_FROM_ROOT = {0.2f, 1.3f, 0.5f}; ///< For the left hand.
static const float HANDLE_TRAVEL = 0.3f;

static const float GRIP_RANGE = 0.16f; ///< Metres from the wrist, on any body.
static const float RETURN_TIME = 1;    ///< Seconds in which the handle goes back up.

bool gate_set(Gate *gate, bool is_shut, const Park *park, const Simulation *simulation, amble_error *error)
{
    amble_world_remove_shapes(simulation->physics->world, 0, GATE_TAG);
    amble_box shape = box_shape(&park->gate, 0);
    shape.tag = GATE_TAG;
    gate->is_shut = is_shut && amble_world_add_box(simulation->physics->world, &shape, error) &&
                    amble_world_build(simulation->physics->world, error);
    return gate->is_shut == is_shut;
}

bool gate_pull_lever(const Park *park, const Simulation *simulation, amble_error *error)
{
    amble_interaction_clip clips[SIDE_COUNT];
    amble_interaction pull = {sizeof pull, .clips = clips, .yaw = park->places[PLACE_LEVER].yaw};
    point_store(pull.position, park_point(park, PLACE_LEVER, VEC3_ZERO));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int32_t clip = amble_pack_find_clip(simulation->pack, PULLS[side]);
        const Vec3 handle = vec3_scale(HANDLE_FROM_ROOT, park->body_size);
        if (clip >= 0)
            clips[pull.clip_count++] = (amble_interaction_clip){
                .clip = (uint32_t)clip, .offset = {side == SIDE_LEFT ? -handle.x : handle.x, 0, -handle.z}};
    }
    return amble_character_interact(&simulation->context, simulation->character, &pull, error);
}

static Point handle_position(const Gate *gate, const Park *park)
{
    const float height = HANDLE_FROM_ROOT.y - HANDLE_TRAVEL * gate->handle;
    return park_point(park, PLACE_LEVER, vec3(0, height * park->body_size, 0));
}

/// Gives how far down a hand has the handle, or 0 if none holds it.
static float handle_in_hand(const Gate *gate, const Park *park, const Simulation *simulation)
{
    amble_montage_state state = {.size = sizeof state};
    if (!amble_montage_read(simulation->archetype, simulation->character, AMBLE_SLOT_FULL_BODY, &state))
        return 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int hand = skeleton_limb(&simulation->pack->skeleton, side, BONE_HAND);
        const Vec3 gap = point_sub(snapshot_joint(&simulation->now, hand), handle_position(gate, park));
        if ((int32_t)state.clip == amble_pack_find_clip(simulation->pack, PULLS[side]) &&
            vec3_length(gap) < GRIP_RANGE && vec3_length(vec3_load(state.velocity)) < 0.05f)
            return minimum(gate->handle - gap.y / (HANDLE_TRAVEL * park->body_size), 1);
    }
    return 0;
}

void gate_update(Gate *gate, const Park *park, const Simulation *simulation)
{
    const float returned = maximum(gate->handle - simulation->context.dt / RETURN_TIME, 0);
    gate->handle = maximum(handle_in_hand(gate, park, simulation), returned);
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(simulation->archetype, simulation->character, i, &event); i++)
        if (event.kind == AMBLE_EVENT_CLIP && strcmp(event.name, "pull") == 0)
            gate_set(gate, !gate->is_shut, park, simulation, NULL);
}

void gate_draw(const Gate *gate, const Park *park, const Model *cube, Frame *frame)
{
    const float yaw = park->places[PLACE_LEVER].yaw;
    const Box grip = {handle_position(gate, park), {0.2f, 0.03f, 0.03f}, .yaw = yaw, .color = COLOR_HANDLE};
    const Box arm = {point_add(grip.center, vec3_scale(vec3_from_yaw(yaw), LEVER_STANDOFF / 2)),
                     {0.025f, 0.025f, LEVER_STANDOFF},
                     .yaw = yaw,
                     .color = COLOR_JOINT};
    frame_add_box(frame, &grip, cube, 0);
    frame_add_box(frame, &arm, cube, 0);
    if (gate->is_shut)
        frame_add_box(frame, &park->gate, cube, 0);
}
