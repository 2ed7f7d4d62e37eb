// Choosing the frame to play: when to search, the query, the continuing pose and the jump to the winner.
#include "controllers/matching/instance.h"

#include "controllers/warping.h"

static const float STICK_CHANGE = 0.3f;           ///< A change of the stick this large searches at once.
static const float SHORTEST_LAYER = 0.06f;        ///< Seconds between any two jumps.
static const float LOW_LOD_INTERVAL_SCALE = 2.5f; ///< A lower LOD searches less often.
/// A body at rest has no trajectory to miss, so it takes the idle for a game's fact however its feet stand.
static const float RESTING_FACT_BIAS = 1000;
static const float RISING_SPEED = 1; ///< m/s upward, from which a flight takes the jump's blend time.

/// A jump out of the user's take must save this fraction of its distance from the query. Where nothing fits
/// well, as in a hard turn, the take then plays through, and is not swapped for one that is a little less
/// wrong.
static const float LEAST_GAIN = 0.3f;

// An entry is moved by up to this many frames to line up the feet. A swinging foot has this weight in that.
static const float MOST_ALIGNMENT = 3;
static const float SWING_WEIGHT = 0.03f;
static const float LEAST_FOOT_STEP =
    0.01f; ///< Metres a frame. A foot that moves less says little of the time.

/// No jump goes within these seconds of a playing frame, or a clip would stutter on its best frame.
static const float EXCLUDED_BEHIND = 0.5f;
static const float EXCLUDED_AHEAD = 0.25f;

/// Makes a joined body's pose features those of the character whose frames are searched.
static void pose_to_source(MotionFeatures *pose, const SharedClips *shared)
{
    for (FeatureBone bone = 0; bone < FEATURE_BONE_COUNT; bone++) {
        Vec3 *position = &pose->bones.positions[bone];
        *position = vec3_add_scaled(shared->feature_offsets[bone], *position, 1 / shared->scale);
        pose->bone_velocities[bone] = vec3_scale(pose->bone_velocities[bone], 1 / shared->scale);
    }
}

/// The features of the last pose; or of the rest pose, if there is none or the capsule would depend on it.
static void query_pose_from_history(const MatchingContext *context, MotionFeatures *pose)
{
    const Tick *tick = context->tick;
    const PoseHistory *history = &tick->locomotion->history;
    if (history->any && context->settings->root_motion == 0) {
        features_set_pose(pose, history->before, history->step, history->latest, history->dt);
        if (tick->rig->pack->shared)
            pose_to_source(pose, tick->rig->pack->shared);
        return;
    }
    const RigBinding *rig = rig_of_keys(tick->rig);
    const Skeleton *skeleton = &rig->pack->skeleton;
    pose_from_transforms(tick->pose_pool, skeleton->rest, skeleton->joint_count);
    ModelPose model;
    model_pose_begin(&model, rig, tick->pose_pool);
    const FeatureBones rest = feature_bones_of_pose(&model);
    features_set_pose(pose, rest, (Root){0}, rest, 0);
}

/// Each schema's query is made when it is first needed.
static const MotionFeatures *query_for(const MatchingContext *context, const MotionFeatures *pose,
                                       int database)
{
    Search *search = &context->instance->search;
    const uint32_t schema = database_rule(context->databases, database)->schema;
    if (!(search->queries_made >> schema & 1)) {
        search->queries[schema] = *pose;
        matching_predict(context, database_schema(context->databases, database), &search->queries[schema]);
        search->queries_made |= 1u << schema;
    }
    return &search->queries[schema];
}

float matching_compare(const DatabaseSet *databases, Candidate candidate, const MotionFeatures *query,
                       MotionFeatures *frame, float costs[MAX_FEATURES])
{
    const Schema *schema = database_schema(databases, candidate.database);
    float wanted[MAX_COLUMNS];
    float found[MAX_COLUMNS];
    features_from_clip_path(frame, schema, databases->pack, &databases->pack->clips[candidate.clip],
                            candidate.time);
    database_row(databases, candidate.database, query, wanted);
    database_row(databases, candidate.database, frame, found);
    float total = 0;
    int column = 0;
    for (uint32_t i = 0; i < schema->feature_count; i++) {
        costs[i] = 0;
        for (const int end = column + feature_width(&schema->features[i]); column < end; column++)
            costs[i] += square(found[column] - wanted[column]);
        total += costs[i];
    }
    return total;
}

/// Whether the playing frame gives way to the held item. The end of a plain stop, turn or jump may play out.
static bool is_replaced(const MatchingContext *context, const StackLayer *top, bool item_changed)
{
    const DatabaseSet *set = databases_of_item(context->databases, context->now->item);
    const Clip *clip = matching_clip(context, top);
    return set->item_frames &&
           database_item_frame(set, clip, clip_frame_time(clip, top->player.time).frame) == FRAME_HIDDEN &&
           (item_changed || clip_loops(clip) ||
            context->instance->search.conditions & (FACT_MOVING | FACT_AT_REST));
}

static float playing_fact_bias(const MatchingContext *context, const StackLayer *top)
{
    const Clip *clip = matching_clip(context, top);
    const amble_pack *pack = context->databases->pack;
    const DatabaseRule *rule = database_rule(context->databases, top->database);
    const uint32_t tags =
        pack->plan.fact_count > 0 ? clip_tags(pack, clip, clip_frame_time(clip, top->player.time).frame) : 0;
    return scope_fact_bias(&context->instance->search.scope, rule, database_game_tags(rule, tags));
}

static bool can_continue(const MatchingContext *context, const StackLayer *top, bool item_changed)
{
    const Search *search = &context->instance->search;
    // A clip that ends may finish, but a loop would stay for as long as its bias outweighed its cost.
    const bool must_be_chosen =
        search->interrupt == AMBLE_INTERRUPT_ON_DATABASE_CHANGE || clip_loops(matching_clip(context, top));
    if (search->interrupt == AMBLE_INTERRUPT_ALWAYS || is_replaced(context, top, item_changed) ||
        (search->conditions & FACT_TURNING_IN_PLACE && matching_turn_is_done(context)) ||
        (must_be_chosen && !(search->choice.databases >> top->database & 1)))
        return false;
    const float ahead =
        minimum(context->settings->blend_time, database_rule(context->databases, top->database)->room / 2);
    return database_can_play(context->databases, top->database, matching_clip(context, top), top->player.time,
                             ahead);
}

/// Fills the query's pose features, and costs the continuing pose: the frame that would play next anyway. The
/// features come from the playing clip, so that foot placement cannot provoke a jump. They come from the pose
/// history after an action, and for an idle, which should suit the feet as they stand.
static void cost_continuing_pose(const MatchingContext *context, bool item_changed, MotionFeatures *pose)
{
    Search *search = &context->instance->search;
    const Tick *tick = context->tick;
    const StackLayer *top = matching_top(context);
    const float fact_bias = top ? playing_fact_bias(context, top) : INFINITY;
    const bool competes = isfinite(fact_bias) && can_continue(context, top, item_changed);
    search->continuing = (Candidate){.clip = NO_CLIP, .cost = INFINITY};
    if (!top || search->interrupt == AMBLE_INTERRUPT_ALWAYS ||
        (!competes && (search->conditions & FACT_AT_REST))) {
        query_pose_from_history(context, pose);
        return;
    }
    const Clip *clip = matching_clip(context, top);
    features_from_clip_pose(pose, rig_of_keys(tick->rig), clip, top->player.time, tick->pose_pool);
    if (!competes)
        return;
    MotionFeatures frame = *pose;
    float costs[MAX_FEATURES];
    const float continuing_bias = database_rule(context->databases, top->database)->continuing_bias +
                                  span_bias(tick->rig, clip, CURVE_CONTINUING_BIAS, top->player.time);
    search->continuing = (Candidate){top->database, top->player.clip, top->player.time, 0};
    const float distance = matching_compare(context->databases, search->continuing,
                                            query_for(context, pose, top->database), &frame, costs);
    const bool is_take = !(clip->flags & (CLIP_LOOPS | CLIP_GENERATED));
    const float least_gain = is_take ? LEAST_GAIN * minimum(context->settings->continuing_bias, 1) : 0;
    search->continuing.cost = distance * (1 - least_gain) + fact_bias +
                              database_bias(tick->rig, top->database, clip, top->player.time) +
                              continuing_bias * context->settings->continuing_bias;
}

static void begin_search(const MatchingContext *context, uint32_t conditions, uint32_t interrupt)
{
    const Tick *tick = context->tick;
    const BlendStack *stack = &context->instance->stack;
    Search *search = &context->instance->search;
    search->conditions = conditions;
    search->interrupt = interrupt;
    search->age = 0;
    search->queries_made = 0;
    search->pace = maximum(context->now->speed, context->now->wanted_speed) / tick->rig->metrics.size;
    search->choice = matching_choose(context, conditions, search->pace);
    search->scope.item = context->now->item;
    search->scope.facts = conditions & GAME_BITS;
    search->scope.fact_bias =
        context->settings->fact_bias * (conditions & FACT_AT_REST ? RESTING_FACT_BIAS : 1);
    search->scope.density = context->settings->sparse > 0 ? DENSITY_SPARSE : DENSITY_DENSE;
    search->scope.exclusion_count = stack->count;
    for (int i = 0; i < stack->count; i++) {
        const Player *player = &stack->layers[i].player;
        search->scope.exclusions[i] =
            (Exclusion){player->clip, player->time - EXCLUDED_BEHIND, player->time + EXCLUDED_AHEAD};
    }
    context->instance->stick = tick->mover->stick;
}

bool matching_search(const DatabaseSet *databases, const Search *search, Candidate *best)
{
    bool found = false;
    for (int database = 0; database < databases->pack->plan.database_count; database++) {
        if (search->choice.databases >> database & 1) {
            float row[MAX_COLUMNS];
            database_row(databases, database, &search->queries[database_rule(databases, database)->schema],
                         row);
            found |= database_search(databases, database, row, &search->scope, best);
        }
    }
    return found;
}

static float blend_time(const MatchingContext *context)
{
    const MatchingSettings *settings = context->settings;
    if (!tick_is_grounded(context->tick))
        return context->tick->mover->velocity.y > RISING_SPEED ? settings->jump_blend_time
                                                               : settings->fall_blend_time;
    return context->now->landing_left > 0 || context->instance->traversal_left > 0
               ? settings->landing_blend_time
               : settings->blend_time;
}

/// The time near a frame at which its planted feet are nearest to the query's. From one frame to the next a
/// runner's foot goes 10 cm under the body, and the blend would slide it by what is left over.
static float align_entry(const MatchingContext *context, const MotionFeatures *pose, Candidate entry)
{
    const Tick *tick = context->tick;
    const RigBinding *rig = rig_of_keys(tick->rig);
    const Clip *clip = &rig->pack->clips[entry.clip];
    const FeatureBones now = feature_bones_of_clip(rig, clip, entry.time, tick->pose_pool);
    const FeatureBones next = feature_bones_of_clip(rig, clip, entry.time + 1 / clip->rate, tick->pose_pool);
    float along = 0;
    float squared = square(LEAST_FOOT_STEP * rig->metrics.size);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int foot = FEATURE_BONE_LEFT_FOOT + (int)side;
        const float weight =
            lerp(SWING_WEIGHT, 1, tick->locomotion->attributes.curves[CURVE_CONTACT_LEFT + side]);
        const Vec3 step = vec3_flat(vec3_sub(next.positions[foot], now.positions[foot]));
        along += weight * vec3_dot(vec3_sub(pose->bones.positions[foot], now.positions[foot]), step);
        squared += weight * vec3_dot(step, step);
    }
    return clip_time(clip, entry.time + clamp(along / squared, -MOST_ALIGNMENT, MOST_ALIGNMENT) / clip->rate);
}

static float entry_time(const MatchingContext *context, const MotionFeatures *pose, Candidate entry)
{
    const Tick *tick = context->tick;
    const Clip *clip = &tick->rig->pack->clips[entry.clip];
    if (clip_loops(clip) && database_rule(context->databases, entry.database)->with_tags & TAG_IDLE)
        return clip_time(clip, entry.time + tick_idle_start(tick, entry.clip));
    return matching_top(context) && tick_is_grounded(tick) ? align_entry(context, pose, entry) : entry.time;
}

void matching_select(const MatchingContext *context)
{
    MatchingInstance *instance = context->instance;
    Search *search = &instance->search;
    StackLayer *top = matching_top(context);
    const uint32_t conditions = matching_conditions(context);
    const uint32_t interrupt = interrupt_for(search->conditions, conditions);
    search->age = minimum(search->age + context->tick->dt, 1e3f);
    const float interval_scale = context->tick->skip_cosmetic_queries ? LOW_LOD_INTERVAL_SCALE : 1;
    const bool item_changed = search->scope.item != context->now->item;
    const bool due = item_changed || search->age >= interval_scale * context->settings->search_interval ||
                     interrupt != AMBLE_INTERRUPT_NEVER ||
                     vec3_distance(context->tick->mover->stick, instance->stick) > STICK_CHANGE;
    // A full stack takes no more: dropping a layer that still has weight would pop, and room comes soon.
    if (top && (!due || instance->stack.count == STACK_CAPACITY || top->age < SHORTEST_LAYER))
        return;

    MotionFeatures pose = {0};
    begin_search(context, conditions, interrupt);
    cost_continuing_pose(context, item_changed, &pose);
    for (int database = 0; database < context->databases->pack->plan.database_count; database++)
        if (search->choice.databases >> database & 1)
            query_for(context, &pose, database);
    Candidate best = search->continuing;
    const bool jumps = matching_search(context->databases, search, &best);
    if (jumps)
        top = stack_push(&instance->stack, (Player){best.clip, entry_time(context, &pose, best)},
                         best.database, blend_time(context));
    if (!top)
        return;
    matching_fit_warping(context, query_for(context, &pose, top->database), top);
    if (jumps) {
        top->rate = matching_rate(context, top);
        top->warp.value = top->wanted_warp * clip_warp_weight(context->tick->rig, top->player);
    }
}
