// The query's trajectory, from the history and the mover's prediction, and the warping that fits clips to it.
#include "controllers/matching/instance.h"

#include "locomotion/movement_curves.h"
#include "module/draw.h"
#include "mover/drive.h"
#include "mover/prediction.h"

/// Seconds over which the wanted path leaves the visible root and joins the capsule's.
static const float JOINING_TIME = 0.7f;

/// Metres of root offset that a body at rest does not try to make up.
static const float RESTING_DISTANCE = 0.3f;

/// The query's greatest yaw rates, per second. An instant turn would favour clips by their turning alone.
static const float RESTING_TURN_RATE = 160 * DEGREES;
static const float MOVING_TURN_RATE = 360 * DEGREES;

/// A view that is turning is expected to go on for this many seconds, but not so far that the other way round
/// would be shorter.
static const float VIEW_HORIZON = 0.5f;
static const float WIDEST_PREDICTED_TURN = 170 * DEGREES;

// Stride warping is fully on from this incline, where stairs are 1, and from this fraction of the speed that
// the play rate leaves unmatched.
static const float STRIDE_FROM_INCLINE = 0.2f;
static const float STRIDE_FROM_SPEED_ERROR = 0.1f;

// A clip is not warped where it is slow (m/s), turns sharply (per second), or goes quite another way.
static const float SLOWEST_WARPED = 0.4f;
static const float UNWARPED_TURN_RATE = 120 * DEGREES;
static const float UNWARPED_ANGLE = 110 * DEGREES;

// A runner faces little further round than it is going, so it brakes before it turns back. Speeds are in m/s.
static const float WIDEST_LEAD = 30 * DEGREES;
static const float TURNS_WITH_TRAVEL = 2;
static const float TURNS_FREELY = 1;

// In m/s that a push has still to stop or to turn aside. With less, a clip that was chosen for its change of
// pace has quick enough steps of its own, and is spared the hurry that balance asks for.
static const float HURRIED_FROM = 1.5f;
static const float HURRIED_FULLY = 1.8f;

/// How many of a schema's trajectory samples, which are in order of time, are not in the future.
static int past_sample_count(const Schema *schema)
{
    int count = 0;
    while (count < (int)schema->time_count && schema->times[count] <= 0)
        count++;
    return count;
}

/// Shortens a turn that would leave a runner, so many seconds on, facing far from the way that it is going.
static float turn_with_travel(const MatchingContext *context, float from_yaw, float turn, float seconds)
{
    const Tick *tick = context->tick;
    const float delay = tick->locomotion->mass.delay;
    if (context->facing.target == FACE_VIEW || delay == 0 || !context->now->has_input ||
        fabsf(turn) < WIDEST_LEAD)
        return turn;
    const MoverSettings mover = tick_movement_settings(tick);
    const Vec3 wanted = mover_wanted_velocity(tick->mover, &mover, tick->intent->move.gait);
    const Vec3 velocity =
        drive_on_ground(&mover, vec3_flat(tick->mover->velocity), wanted, maximum(seconds - delay, 0))
            .velocity;
    const float lead = fabsf(wrap_angle(from_yaw + turn - vec3_yaw(velocity)));
    const float most = lerp(PI, WIDEST_LEAD, ramp(vec3_length(velocity), TURNS_FREELY, TURNS_WITH_TRAVEL));
    return move_toward(turn, 0, maximum(lead - most, 0));
}

float matching_predict_turn(const MatchingContext *context, float from_yaw, float seconds)
{
    const float turn = turn_with_travel(
        context, from_yaw, wrap_angle(facing_predict(context->facing, context->tick, seconds) - from_yaw),
        seconds);
    const float widest = maximum(WIDEST_PREDICTED_TURN, fabsf(turn));
    return clamp(turn + context->now->view_rate * clamp(seconds, 0, VIEW_HORIZON), -widest, widest);
}

float matching_rate(const MatchingContext *context, const StackLayer *layer)
{
    const Tick *tick = context->tick;
    const Balance *balance = &tick->locomotion->balance;
    const Vec3 velocity = tick->locomotion->mass.velocity;
    const Vec3 push = vec3_direction(balance->tilt, VEC3_ZERO);
    const float to_shed = vec3_length(vec3_add_scaled(velocity, push, -maximum(vec3_dot(velocity, push), 0)));
    const float spared =
        clip_loops(matching_clip(context, layer)) ? 0 : ramp(to_shed, HURRIED_FULLY, HURRIED_FROM);
    return layer->wanted_rate * tick_play_rate(tick) / (1 + spared * balance->hurry);
}

/// Turns the capsule's future into that of the centre of mass, from where that is now.
static void follow_prediction(Mass mass, const float *times, int count, Prediction *prediction)
{
    const Vec3 lag_now = vec3_flat(mass.lag);
    Vec3 last = VEC3_ZERO;
    for (int i = 0; i < count && mass.delay > 0; i++) {
        PredictedSample *sample = &prediction->samples[i];
        mass_follow(&mass, vec3_flat(vec3_sub(sample->offset, last)), times[i] - (i > 0 ? times[i - 1] : 0));
        last = sample->offset;
        sample->offset = vec3_add(last, vec3_sub(vec3_flat(mass.lag), lag_now));
    }
}

void matching_predict(const MatchingContext *context, const Schema *schema, MotionFeatures *features)
{
    const Tick *tick = context->tick;
    const int count = (int)schema->time_count;
    const int past = past_sample_count(schema);
    const MoverSettings mover = tick_movement_settings(tick);
    Prediction prediction;
    if (tick->skip_cosmetic_queries && tick_is_grounded(tick))
        mover_extrapolate(tick->mover, &mover, &tick->intent->move, schema->times + past, count - past,
                          &prediction);
    else
        mover_predict(tick->mover, &mover, tick->collision, &tick->intent->move, schema->times + past,
                      count - past, &prediction);

    const Root root = visible_root(&tick->locomotion->root, tick);
    const bool resting = !context->now->has_input && context->now->speed == 0;
    const Vec3 root_offset = tick->locomotion->root.offset;
    const Vec3 to_make_up =
        resting ? vec3_sub(root_offset, vec3_limit(root_offset, RESTING_DISTANCE)) : root_offset;
    follow_prediction(tick->locomotion->mass, schema->times + past, count - past, &prediction);
    for (int i = 0; i < count; i++) {
        const float time = schema->times[i];
        PredictedSample sample = {
            trajectory_position(&tick->locomotion->trajectory, -time),
            vec3(context->now->velocity.x, tick->mover->velocity.y, context->now->velocity.z), false};
        if (i >= past)
            sample = prediction.samples[i - past];
        const Vec3 position = vec3_add_scaled(sample.offset, to_make_up, -ramp(time, 0, JOINING_TIME));
        const float most_turn = (resting ? RESTING_TURN_RATE : MOVING_TURN_RATE) * maximum(time, 0);
        const float turn = clamp(matching_predict_turn(context, root.yaw, time), -most_turn, most_turn);
        features->path[i] = (PathSample){
            vec3_turn(position, -root.yaw), vec3_turn(sample.velocity, -root.yaw),
            resting && !(context->instance->search.conditions & FACT_TURNING_IN_PLACE) ? 0 : turn};
    }
    const SharedClips *shared = tick->rig->pack->shared;
    for (PathSample *sample = features->path; shared && sample < features->path + count; sample++) {
        sample->position = vec3_scale(sample->position, 1 / shared->scale);
        sample->velocity = vec3_scale(sample->velocity, 1 / shared->scale);
    }
}

void matching_draw_trajectory(const MatchingContext *context)
{
    const Tick *tick = context->tick;
    const uint32_t view = AMBLE_VIEW_TRAJECTORY;
    if (!draw_wanted(tick, view))
        return;
    const float times[] = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f, 0.9f, 1};
    const int count = sizeof times / sizeof times[0];
    const Vec3 lift = {0, 0.02f, 0};
    const MoverSettings mover = tick_movement_settings(tick);
    Prediction prediction;
    mover_predict(tick->mover, &mover, tick->collision, &tick->intent->move, times, count, &prediction);
    const Vec3 body = vec3_add(tick->locomotion->mass.lag, lift);
    Vec3 behind = body;
    Vec3 ahead = lift;
    for (int i = 0; i < count; i++) {
        const Vec3 was = vec3_add(trajectory_position(&tick->locomotion->trajectory, times[i]), body);
        const Vec3 will_be = vec3_add(prediction.samples[i].offset, lift);
        const Vec3 facing = vec3_from_yaw(matching_predict_turn(context, 0, times[i]));
        draw_line(tick, view, behind, was, COLOR_GREY);
        draw_line(tick, view, ahead, will_be, COLOR_BLUE);
        draw_ring(tick, view, will_be, 0.03f, COLOR_BLUE);
        draw_line(tick, view, will_be, vec3_add_scaled(will_be, facing, 0.15f), COLOR_YELLOW);
        behind = was;
        ahead = will_be;
    }
}

void matching_fit_warping(const MatchingContext *context, const MotionFeatures *query, StackLayer *layer)
{
    const MatchingSettings *settings = context->settings;
    const Tick *tick = context->tick;
    const Schema *schema = database_schema(context->databases, layer->database);
    const uint32_t next = (uint32_t)past_sample_count(schema);
    if (next == schema->time_count || !tick_is_grounded(tick))
        return;
    const float time = schema->times[next];
    const RigBinding *rig = rig_of_keys(tick->rig);
    const Root step = clip_root_step(rig->pack, matching_clip(context, layer), layer->player.time,
                                     layer->player.time + time);
    const Vec3 wanted = vec3_flat(query->path[next].position);
    const Vec3 own = vec3_flat(step.position);

    const float slowest = SLOWEST_WARPED * rig->metrics.size * time;
    const float warp_weight = ramp(minimum(vec3_length(own), vec3_length(wanted)), slowest / 2, slowest);
    const float ratio = vec3_length(wanted) / maximum(vec3_length(own), slowest / 2);
    const float incline = warp_weight * terrain_incline(&tick->locomotion->terrain);
    const float rate = clamp(ratio, settings->slowest_rate, settings->fastest_rate);
    layer->wanted_rate = lerp(1, rate, warp_weight);
    const float lacking =
        clip_loops(matching_clip(context, layer)) ? warp_weight * fabsf(ratio / rate - 1) : 0;
    layer->stride = maximum(ramp(incline, 0, STRIDE_FROM_INCLINE), ramp(lacking, 0, STRIDE_FROM_SPEED_ERROR));

    const float angle = wrap_angle(vec3_yaw(wanted) - vec3_yaw(own));
    const float straight = ramp(fabsf(step.yaw) / time, UNWARPED_TURN_RATE, UNWARPED_TURN_RATE / 3);
    const float related = ramp(fabsf(angle), UNWARPED_ANGLE, UNWARPED_ANGLE * 2 / 3);
    layer->wanted_warp =
        clamp(angle, -settings->warp_limit, settings->warp_limit) * warp_weight * straight * related;
}
