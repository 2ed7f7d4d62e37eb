// The controller's hooks, and how each layer of the stack is bent toward the wanted path.
#include "controllers/matching/state.h"

#define FIELD(name) offsetof(MatchingSettings, name)

const Setting matching_setting_table[] = {
    {"matching.search_interval", FIELD(search_interval), 0.1f, 0, 2, "s",
     "Time between searches while the input holds."},
    {"matching.blend_time", FIELD(blend_time), 0.3f, 0.05f, 1, "s", "How long a new clip takes to fade in."},
    {"matching.jump_blend_time", FIELD(jump_blend_time), 0.15f, 0.05f, 1, "s", "The same while rising from a jump."},
{"matching.fall_blend_time", FIELD(fall_blend_time), 0.4f, 0.05f, 1, "s", "The same for the rest of a flight."},
{"matching.landing_blend_time", FIELD(landing_blend_time), 0.15f, 0.05f, 1, "s", "The same on touching down."},
{"matching.sparse", FIELD(sparse), 0, 0, 1, "", "1 searches only the few frames that the baker chose to stand for the rest."},
{"matching.turn_in_place_angle", FIELD(turn_in_place_angle), 50, 10, 180, "degrees", "How far a resting body lets the capsule turn before it steps round."},
{"matching.heavy_landing_speed", FIELD(heavy_landing_speed), 7, 0, 200, "m/s", "The fall from which a landing is heavy."},
{"matching.continuing_bias", FIELD(continuing_bias), 1, 0, 100, "",
     "Scales the favour shown to the playing clip. More gives fewer jumps and a looser fit."},
    {"matching.slowest_rate", FIELD(slowest_rate), 0.85f, 0.1f, 1, "", "The least play rate."},
    {"matching.fastest_rate", FIELD(fastest_rate), 1.15f, 1, 4, "", "The greatest play rate."},
    {"matching.turn_half_life", FIELD(turn_half_life), 0.13f, 0, 2, "s",
     "How fast the capsule turns toward the stick."},
    {"matching.steering_time", FIELD(steering_time), 0.3f, 0.05f, 10, "s",
     "How long steering takes to make up the turn that a clip lacks."},
    {"matching.warp_limit", FIELD(warp_limit), 45, 0, 90, "degrees",
     "How far a stride may be turned from the clip's own."},
    {0},
};

static const float STEERING_HORIZON = 0.5f;
static const float LEAST_TURN = 20 * DEGREES; ///< A clip that turns less is not scaled.
static const float RATE_HALF_LIFE = 0.08f;
static const float WARP_HALF_LIFE = 0.12f;
static const float STEERED_FROM =
    0.1f; ///< m/s. Planted feet must not swivel, so a still clip is not steered.
static const float STEERED_FULLY = 0.6f;

static Matcher matcher_of(const Control *control)
{
    return (Matcher){control->settings, control->setup, control->state, control->body, control->tick};
}

static bool prepare(void *setup, const Puppet *puppet, const amble_allocator *allocator, amble_error *error)
{
    return library_build(setup,  puppet, allocator, error);
}

static void release(void *setup, const amble_allocator *allocator)
{
    library_destroy(setup, allocator);
}

static float face(const Control *control)
{
    const Matcher matcher = matcher_of(control);
    return matcher_future_yaw(&matcher, control->tick->dt);
}

/// Scales the turn that the clip is about to make, and makes up the rest at a steady rate.
static PoseRef steer(const Matcher *matcher, Graph *graph, const Layer *layer, PoseRef pose,
                     float wanted_turn)
{
    const Tick *tick = matcher->tick;
    const amble_pack *pack = tick->puppet->pack;
    const float time = layer->player.time;
    const Root ahead =
        clip_root_step(pack, &pack->clips[layer->player.clip], time, time + STEERING_HORIZON * layer->rate);
    const float wanted = ahead.yaw + wrap_angle(wanted_turn - ahead.yaw);
    const float turning = ramp(fabsf(ahead.yaw), LEAST_TURN / 2, LEAST_TURN);
    const float scale = turning > 0 ? lerp(1, clamp(wanted / ahead.yaw, 0.5f, 1.5f), turning) : 1;
    const float speed =
        vec3_length(vec3_flat(ahead.position)) / STEERING_HORIZON / tick->puppet->physique.size;
    const float share = tick_is_grounded(tick) ? ramp(speed, STEERED_FROM, STEERED_FULLY) : 1;
    const float time_left = maximum(matcher->settings->steering_time, tick->dt);
    return graph_steer(graph, pose, scale, share * (wanted - scale * ahead.yaw) / time_left);
}

static PoseRef record(const Control *control, Graph *graph, Wishes *wishes)
{
    const Matcher matcher = matcher_of(control);
    const Tick *tick = control->tick;
    Stack *stack = &matcher.state->stack;
    if (stack->count == 0)
        matcher_select(&matcher);
    stack_advance(stack, tick->dt);

    const float root_yaw = tick->mover->yaw - tick->travel->turn + control->body->root.yaw;
    const float wanted_turn = matcher_future_yaw(&matcher, STEERING_HORIZON) - root_yaw;
    PoseRef result = REST_POSE;
    for (Layer *layer = stack->layers; layer < stack->layers + stack->count; layer++) {
        layer->rate = lerp(layer->wanted_rate, layer->rate, decay(RATE_HALF_LIFE, tick->dt));
        spring_update(&layer->warp, layer->wanted_warp, spring_step(WARP_HALF_LIFE, tick->dt));
        graph->label = (uint8_t)layer->database;
        PoseRef pose = graph_play(graph, &layer->player, layer->rate);
        pose = graph_orient(graph, pose, layer->warp.value);
        result =
            graph_blend(graph, result, steer(&matcher, graph, layer, pose, wanted_turn), layer_fade(layer));
    }
    wishes->root.translation = tick_is_grounded(tick) ? OFFSET_INTERPOLATE : OFFSET_RELEASE;
    wishes->root.rotation = stack->count ? OFFSET_ACCUMULATE : OFFSET_RELEASE;
    return result;
}

static void review(const Control *control)
{
    const Matcher matcher = matcher_of(control);
        matcher_observe(&matcher);
    matcher_select(&matcher);
    matcher_draw_trajectory(&matcher);
}

static const char *label(const void *setup, int database)
{
    return library_rule(setup, database)->name;
}

const Controller MATCHING_CONTROLLER = {
    .setup_size = sizeof(Library),
    .state_size = sizeof(MatchingState),
    .prepare = prepare,
    .release = release,
    .face = face,
    .record = record,
    .review = review,
    .label = label,
};
