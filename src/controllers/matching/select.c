// Choosing the frame to play.
#include "controllers/matching/state.h"

static const float STICK_CHANGE = 0.3f;      ///< A change this large searches at once.
static const float SHORTEST_LAYER = 0.06f;   ///< Seconds between any two jumps.
static const float GUESSING_PATIENCE = 2.5f; ///< Less detail searches less often while the input holds.
static const float RISING_SPEED = 1;

/// Frames this near to one that is playing cannot be jumped to, or a clip would stutter on its best moment.
static const float EXCLUDED_BEHIND = 0.5f;
static const float EXCLUDED_AHEAD = 0.25f;

/// The pose that was last shown; or the rest pose, if there is none or if the capsule would depend on it.
static void find_shown_pose(const Matcher *matcher, Situation *pose)
{
    const Tick *tick = matcher->tick;
    const PoseHistory *history = &matcher->body->history;
    if (history->any && matcher->settings->root_motion == 0) {
        situation_set_pose(pose, history->before, history->step, history->latest, history->dt);
        return;
    }
    const Skeleton *skeleton = &tick->puppet->pack->skeleton;
    pose_from_transforms(tick->spare_poses, skeleton->rest, skeleton->joint_count);
    const Marks rest = marks_of_pose(tick->puppet, tick->spare_poses);
    situation_set_pose(pose, rest, (Root){0}, rest, 0);
}

/// Each schema's query is made when it is first needed.
static const Situation *query_for(const Matcher *matcher, const Situation *pose, int database)
{
    Search *search = &matcher->state->search;
    const uint32_t schema = library_rule(matcher->library, database)->schema;
    if (!(search->queries_made >> schema & 1)) {
        search->queries[schema] = *pose;
        matcher_predict(matcher, library_schema(matcher->library, database), &search->queries[schema]);
        search->queries_made |= 1u << schema;
    }
    return &search->queries[schema];
}

float matcher_compare(const Library *library, Candidate candidate, const Situation *query, Situation *frame,
                      float costs[MAX_FEATURES])
{
    const Schema *schema = library_schema(library, candidate.database);
    float wanted[MAX_COLUMNS];
    float found[MAX_COLUMNS];
    situation_clip_path(frame, schema, library->pack, &library->pack->clips[candidate.clip], candidate.time);
    library_row(library, candidate.database, query, wanted);
    library_row(library, candidate.database, frame, found);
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

static bool can_continue(const Matcher *matcher, const Layer *top)
{
    const Search *search = &matcher->state->search;
    // A clip that ends may finish, but a loop would stay for as long as its bias outweighed its misfit.
    const bool needs_offer =
        search->interrupt == AMBLE_INTERRUPT_ON_DATABASE_CHANGE || clip_loops(matcher_clip(matcher, top));
    if (search->interrupt == AMBLE_INTERRUPT_ALWAYS ||
        (search->facts & FACT_TURNING_IN_PLACE && matcher_turn_is_spent(matcher)) ||
        (needs_offer && !(search->choice.databases >> top->database & 1)))
        return false;
    const float ahead =
        minimum(matcher->settings->blend_time, library_rule(matcher->library, top->database)->room / 2);
    return library_can_play(matcher->library, top->database, matcher_clip(matcher, top), top->player.time,
                            ahead);
}

/// Fills the pose half of the query, and costs the frame that would play next anyway.
///
/// The playing clip speaks for the pose, so that foot placement cannot provoke a jump. The pose history does
/// when the clip is no guide: after an action, and for a rest, which should suit the feet as they stand.
static void weigh_continuing(const Matcher *matcher, Situation *pose)
{
    Search *search = &matcher->state->search;
    const Tick *tick = matcher->tick;
    const Layer *top = matcher_top(matcher);
    const bool competes = top && can_continue(matcher, top);
    search->continuing = (Candidate){.clip = NO_CLIP, .cost = INFINITY};
    if (!top || search->interrupt == AMBLE_INTERRUPT_ALWAYS ||
        (!competes && (search->facts & FACT_AT_REST))) {
        find_shown_pose(matcher, pose);
        return;
    }
    const Clip *clip = matcher_clip(matcher, top);
    situation_clip_pose(pose, tick->puppet, clip, top->player.time, tick->spare_poses);
    if (!competes)
        return;
    Situation frame = *pose;
    float costs[MAX_FEATURES];
    search->continuing = (Candidate){top->database, top->player.clip, top->player.time, 0};
    search->continuing.cost =
        matcher_compare(matcher->library, search->continuing, query_for(matcher, pose, top->database), &frame,
                        costs) +
        library_bias(matcher->library, top->database, clip) +
        library_rule(matcher->library, top->database)->continuing_bias * matcher->settings->continuing_bias;
}

static void begin_search(const Matcher *matcher, uint32_t facts, uint32_t interrupt)
{
    const Tick *tick = matcher->tick;
    const Library *library = matcher->library;
    const Stack *stack = &matcher->state->stack;
    Search *search = &matcher->state->search;
    search->facts = facts;
    search->interrupt = interrupt;
    search->age = 0;
    search->queries_made = 0;
    search->pace = maximum(tick_speed(tick), tick_wanted_speed(tick)) / tick->puppet->physique.size;
    search->choice = chooser_choose(&library->pack->plan, library->stocked, facts, search->pace);
    if (!search->choice.databases) // A pack that lacks what is called for makes do with all that it has.
        search->choice.databases = library->stocked;
    search->scope.density = matcher->settings->sparse > 0 ? DENSITY_SPARSE : DENSITY_DENSE;
    search->scope.exclusion_count = stack->count;
    for (int i = 0; i < stack->count; i++) {
        const Player *player = &stack->layers[i].player;
        search->scope.exclusions[i] =
            (Exclusion){player->clip, player->time - EXCLUDED_BEHIND, player->time + EXCLUDED_AHEAD};
    }
    matcher->state->stick = tick->mover->stick;
}

bool matcher_search(const Library *library, const Search *search, Candidate *best)
{
    bool found = false;
    for (int database = 0; database < library->pack->plan.database_count; database++) {
        if (search->choice.databases >> database & 1) {
            float row[MAX_COLUMNS];
            library_row(library, database, &search->queries[library_rule(library, database)->schema], row);
            found |= library_search(library, database, row, &search->scope, best);
        }
    }
    return found;
}

static float blend_time(const Matcher *matcher)
{
    const MatchingSettings *settings = matcher->settings;
    if (!tick_is_grounded(matcher->tick))
        return matcher->tick->mover->velocity.y > RISING_SPEED ? settings->jump_blend_time
                                                               : settings->fall_blend_time;
    return matcher->state->landed_for > 0 || matcher->state->traversed_for > 0 ? settings->landing_blend_time
                                                                               : settings->blend_time;
}

void matcher_select(const Matcher *matcher)
{
    MatchingState *state = matcher->state;
    Search *search = &state->search;
    Layer *top = matcher_top(matcher);
    const uint32_t facts = matcher_facts(matcher);
    const uint32_t interrupt = interrupt_for(search->facts, facts);
    search->age = minimum(search->age + matcher->tick->dt, 1e3f);
    const float patience = matcher->tick->guesses ? GUESSING_PATIENCE : 1;
    const bool due = search->age >= patience * matcher->settings->search_interval ||
                     interrupt != AMBLE_INTERRUPT_NEVER ||
                     vec3_distance(matcher->tick->mover->stick, state->stick) > STICK_CHANGE;
    if (top && (!due || stack_is_full(&state->stack) || top->age < SHORTEST_LAYER))
        return;

    Situation pose = {0};
    begin_search(matcher, facts, interrupt);
    weigh_continuing(matcher, &pose);
    for (int database = 0; database < matcher->library->pack->plan.database_count; database++)
        if (search->choice.databases >> database & 1)
            query_for(matcher, &pose, database);
    Candidate best = search->continuing;
    const bool jumps = matcher_search(matcher->library, search, &best);
    if (jumps)
        top = stack_push(&state->stack, (Player){best.clip, best.time}, best.database, blend_time(matcher));
    if (!top)
        return;
    matcher_fit(matcher, query_for(matcher, &pose, top->database), top);
    if (jumps) {
        top->rate = top->wanted_rate;
        top->warp.value = top->wanted_warp;
    }
}
