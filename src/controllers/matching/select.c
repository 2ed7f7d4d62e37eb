// Choosing the frame to play.
#include "controllers/matching/state.h"

static const float STICK_CHANGE = 0.3f;    ///< A change this large searches at once.
static const float SHORTEST_LAYER = 0.06f; ///< Seconds between any two jumps.

/// Frames this near to one that is playing cannot be jumped to, or a clip would stutter on its best moment.
static const float EXCLUDED_BEHIND = 0.5f;
static const float EXCLUDED_AHEAD = 0.25f;

static const float SLOWEST_PACED = 0.4f; ///< m/s. A slower clip plays at its own rate, and is not warped.

/// The query for each schema, made when it is first needed.
typedef struct Query {
    Situation situations[MAX_SCHEMAS];
    float rows[MAX_SCHEMAS][MAX_COLUMNS];
    bool made[MAX_SCHEMAS];
    Situation pose;
} Query;

static const Layer *top_layer(const MatchingState *state)
{
    return state->stack.count ? &state->stack.layers[state->stack.count - 1] : NULL;
}

static const Clip *layer_clip(const Matcher *matcher, const Layer *layer)
{
    return &matcher->tick->puppet->pack->clips[layer->player.clip];
}

static const Schema *schema_of(const Matcher *matcher, int database)
{
    const SearchPlan *plan = &matcher->library->plan;
    return &plan->schemas[plan->databases[database].schema];
}

static uint32_t find_facts(const Matcher *matcher)
{
    const Tick *tick = matcher->tick;
    const Layer *top = top_layer(matcher->state);
    uint32_t facts = vec3_length(tick->mover->stick) > 0 ? FACT_MOVING : 0;
    facts |= tick_is_grounded(tick) ? 0 : FACT_IN_AIR;
    facts |= tick->mover->crouched ? FACT_CROUCHED : 0;
    bool body_still = true;
    if (top) {
        const Clip *clip = layer_clip(matcher, top);
        body_still =
            clip_tags(tick->puppet->pack, clip, clip_moment(clip, top->player.time).frame) & TAG_IDLE;
    }
    const bool faces_right = fabsf(matcher->body->root.yaw) < 50 * DEGREES;
    return facts |
           (!(facts & FACT_MOVING) && tick_speed(tick) == 0 && body_still && faces_right ? FACT_AT_REST : 0);
}

/// A pack that lacks what is called for makes do: first with its standing motion, then with all that it has.
static uint32_t choose_databases(const Matcher *matcher, uint32_t facts)
{
    const Tick *tick = matcher->tick;
    const Library *library = matcher->library;
    const float top_speed =
        mover_top_speed(tick->mover_settings, tick->intent->move.gait, tick->mover->crouched);
    const float pace =
        maximum(tick_speed(tick), top_speed * vec3_length(tick->mover->stick)) / tick->puppet->physique.size;
    uint32_t databases = chooser_choose(&library->plan, facts, pace) & library->stocked;
    if (!databases)
        databases = chooser_choose(&library->plan, facts & FACT_MOVING, pace) & library->stocked;
    return databases ? databases : library->stocked;
}

/// The playing clip speaks for the pose, so that foot placement cannot provoke a jump. When it has run out,
/// the pose history does.
static void find_pose(const Matcher *matcher, bool clip_has_frames, Situation *situation)
{
    const Tick *tick = matcher->tick;
    const PoseHistory *history = &matcher->body->history;
    const Layer *top = top_layer(matcher->state);
    if (top && (clip_has_frames || !history->any)) {
        situation_clip_pose(situation, tick->puppet, layer_clip(matcher, top), top->player.time,
                            tick->spare_poses);
    } else if (history->any) {
        situation_set_pose(situation, history->before, history->step, history->latest, history->dt);
    } else {
        const Skeleton *skeleton = &tick->puppet->pack->skeleton;
        pose_from_transforms(tick->spare_poses, skeleton->rest, skeleton->joint_count);
        const Marks rest = marks_of_pose(tick->puppet, tick->spare_poses);
        situation_set_pose(situation, rest, (Root){0}, rest, 0);
    }
}

static const float *query_row(const Matcher *matcher, Query *query, int database)
{
    const uint32_t schema = matcher->library->plan.databases[database].schema;
    if (!query->made[schema]) {
        query->situations[schema] = query->pose;
        matcher_predict(matcher, schema_of(matcher, database), &query->situations[schema]);
        library_row(matcher->library, database, &query->situations[schema], query->rows[schema]);
        query->made[schema] = true;
    }
    return query->rows[schema];
}

static float continuing_cost(const Matcher *matcher, Query *query, const Layer *top)
{
    const Library *library = matcher->library;
    const Schema *schema = schema_of(matcher, top->database);
    const Clip *clip = layer_clip(matcher, top);
    const float *wanted = query_row(matcher, query, top->database);
    Situation situation = query->pose;
    float row[MAX_COLUMNS];
    situation_clip_path(&situation, schema, matcher->tick->puppet->pack, clip, top->player.time);
    library_row(library, top->database, &situation, row);
    float cost = library_bias(library, top->database, clip) +
                 library->plan.databases[top->database].continuing_bias * matcher->settings->continuing_bias;
    for (int column = 0; column < schema_width(schema); column++)
        cost += square(row[column] - wanted[column]);
    return cost;
}

/// Sets the rate and the warp that bring the layer's near future closest to the wanted one.
static void fit_layer(const Matcher *matcher, Query *query, Layer *layer)
{
    const MatchingSettings *settings = matcher->settings;
    const Tick *tick = matcher->tick;
    const Schema *schema = schema_of(matcher, layer->database);
    query_row(matcher, query, layer->database);
    uint32_t next = 0;
    while (next + 1 < schema->time_count && schema->times[next] <= 0)
        next++;
    const float time = maximum(schema->times[next], 0.1f);
    const Situation *situation = &query->situations[matcher->library->plan.databases[layer->database].schema];
    const Vec3 wanted = vec3_flat(situation->path[next].position);
    const Root step = clip_root_step(tick->puppet->pack, layer_clip(matcher, layer), layer->player.time,
                                     layer->player.time + time);
    const Vec3 own = vec3_flat(step.position);

    const float slowest = SLOWEST_PACED * tick->puppet->physique.size * time;
    const float paced = tick_is_grounded(tick)
                            ? ramp(minimum(vec3_length(own), vec3_length(wanted)), slowest / 2, slowest)
                            : 0;
    const float ratio = vec3_length(wanted) / maximum(vec3_length(own), slowest / 2);
    layer->wanted_rate = lerp(1, clamp(ratio, settings->slowest_rate, settings->fastest_rate), paced);
    const float angle = wrap_angle(vec3_yaw(wanted) - vec3_yaw(own));
    const float straight = ramp(fabsf(step.yaw) / time, 120 * DEGREES, 40 * DEGREES) *
                           ramp(fabsf(angle), 110 * DEGREES, 70 * DEGREES);
    layer->wanted_warp = clamp(angle, -settings->warp_limit, settings->warp_limit) * paced * straight;
}

static bool search(const Matcher *matcher, Query *query, uint32_t databases, Candidate *best)
{
    const Stack *stack = &matcher->state->stack;
    Exclusion exclusions[STACK_CAPACITY];
    for (int i = 0; i < stack->count; i++) {
        const Player *player = &stack->layers[i].player;
        exclusions[i] =
            (Exclusion){player->clip, player->time - EXCLUDED_BEHIND, player->time + EXCLUDED_AHEAD};
    }
    bool found = false;
    for (int database = 0; database < matcher->library->plan.database_count; database++)
        if (databases >> database & 1)
            found |= library_search(matcher->library, database, matcher->tick->puppet->pack,
                                    query_row(matcher, query, database), exclusions, stack->count, best);
    return found;
}

void matcher_select(const Matcher *matcher)
{
    MatchingState *state = matcher->state;
    const Tick *tick = matcher->tick;
    const Layer *top = top_layer(state);
    const uint32_t facts = find_facts(matcher);
    const uint32_t changed = (facts ^ state->facts) & ~(uint32_t)FACT_AT_REST;
    const Vec3 stick = tick->mover->stick;
    state->search_in -= tick->dt;
    const bool due = state->search_in <= 0 || changed || vec3_distance(stick, state->stick) > STICK_CHANGE;
    if (top && (!due || stack_is_full(&state->stack) || top->age < SHORTEST_LAYER))
        return;
    state->search_in = matcher->settings->search_interval;
    state->facts = facts;
    state->stick = stick;

    const uint32_t databases = choose_databases(matcher, facts);
    const bool has_frames =
        top && library_can_play(matcher->library, top->database, tick->puppet->pack, layer_clip(matcher, top),
                                top->player.time, matcher->settings->blend_time);
    const bool interrupted = top && changed && !(databases >> top->database & 1);
    Query query = {0};
    find_pose(matcher, has_frames, &query.pose);
    Candidate best = {.cost = has_frames && !interrupted ? continuing_cost(matcher, &query, top) : INFINITY};
    if (search(matcher, &query, databases, &best)) {
        const float blend_time = matcher->settings->blend_time * (changed & FACT_IN_AIR ? 0.5f : 1);
        Layer *layer = stack_push(&state->stack, (Player){best.clip, best.time}, best.database, blend_time);
        fit_layer(matcher, &query, layer);
        layer->rate = layer->wanted_rate;
        layer->warp.value = layer->wanted_warp;
    } else if (top) {
        fit_layer(matcher, &query, &state->stack.layers[state->stack.count - 1]);
    }
}
