#include "search/database.h"

/// A clip may be excluded in this many separate frame ranges before the rest are let through.
enum {
    MAX_EXCLUDED_RANGES = 3 * MAX_EXCLUSIONS
};

static const float LARGEST_BIAS = 1000;

void database_row(const DatabaseSet *databases, int database, const MotionFeatures *features, float *row)
{
    const Schema *schema = database_schema(databases, database);
    const int width = schema_width(schema);
    features_read(schema, features, row);
    for (int column = 0; column < width; column++)
        row[column] *= databases->scales[database_rule(databases, database)->schema][column];
    row[width] = 0;
}

float span_bias(const RigBinding *rig, const Clip *clip, KnownCurve curve, float time)
{
    return clamp(rig_clip_curve(rig, clip, curve, time), -LARGEST_BIAS, LARGEST_BIAS);
}

float database_bias(const RigBinding *rig, int database, const Clip *clip, float time)
{
    const DatabaseRule *rule = &rig->pack->plan.databases[database];
    return rule->bias + (clip_loops(clip) ? rule->looping_bias : 0) +
           span_bias(rig, clip, CURVE_MATCHING_BIAS, time);
}

bool database_can_play(const DatabaseSet *databases, int database, const Clip *clip, float time,
                       float seconds)
{
    const DatabaseRule *rule = database_rule(databases, database);
    if (!clip_loops(clip) && time + seconds > clip_duration(clip))
        return false;
    const uint32_t first = (uint32_t)(time * clip->rate);
    const uint32_t last = (uint32_t)((time + seconds) * clip->rate);
    const Span *spans = databases->pack->spans + clip->spans.first;
    for (const Span *span = spans; span < spans + clip->spans.count && span->frames.first <= last; span++)
        if (span->frames.first + span->frames.count > first &&
            ((span->tags & rule->leave_tags) || (span->tags & rule->stay_tags) != rule->stay_tags))
            return false;
    return true;
}

/// The last frame range that is of an earlier clip and starts no later than the row; failing that, the first.
static const FrameRange *range_before(const Database *database, int clip, uint32_t row)
{
    int low = 0;
    int high = database->range_count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (database->ranges[middle].clip < clip && database->ranges[middle].rows.first <= row)
            low = middle;
        else
            high = middle - 1;
    }
    return &database->ranges[low];
}

static int add_excluded_rows(const Database *database, const Clip *clip, Exclusion exclusion, Range *ranges,
                             int count)
{
    const FrameRange *end = database->ranges + database->range_count;
    const int lap = clip_loops(clip) ? (int)clip->frame_count - 1 : 0;
    const float reach = 2 * (float)clip->frame_count;
    const float from = clamp(exclusion.from * clip->rate, -reach, reach);
    const float to = clamp(exclusion.to * clip->rate, -reach, reach);
    for (const FrameRange *range = range_before(database, exclusion.clip, UINT32_MAX);
         range < end && range->clip <= exclusion.clip; range++) {
        for (int laps = lap ? -1 : 0; laps <= (lap ? 1 : 0) && range->clip == exclusion.clip; laps++) {
            const int start = range->first_frame + laps * lap;
            const int first = int_max((int)floorf(from) - start, 0);
            const int last = int_min((int)to - start, (int)range->rows.count - 1);
            if (first <= last && count < MAX_EXCLUDED_RANGES)
                ranges[count++] = (Range){range->rows.first + (uint32_t)first, (uint32_t)(last - first + 1)};
        }
    }
    return count;
}

float scope_fact_bias(const SearchScope *scope, const DatabaseRule *rule, uint32_t game_tags)
{
    float bias = game_tags & ~scope->facts ? INFINITY : 0;
    for (uint32_t lacking = scope->facts & ~(game_tags | rule->with_tags); lacking; lacking &= lacking - 1)
        bias += scope->fact_bias;
    return bias;
}

uint32_t databases_with_rows(const DatabaseSet *databases, uint32_t item, uint32_t facts)
{
    uint32_t with_rows = databases_of_item(databases, item)->non_empty;
    for (int i = 0; i < databases->tagged_count; i++)
        with_rows |= databases->tagged[i].game_tags & ~facts ? 0 : databases->tagged[i].non_empty;
    return with_rows;
}

static bool search_set(const DatabaseSet *set, int database, const float *query, const SearchScope *scope,
                       Candidate *best)
{
    const amble_pack *pack = set->pack;
    const float fact_bias = scope_fact_bias(scope, database_rule(set, database), set->game_tags);
    const Database *searched = &set->by_density[scope->density][database];
    if (!searched->index)
        searched = &set->by_density[DENSITY_DENSE][database];
    if (!searched->index || isinf(fact_bias))
        return false;
    Range ranges[MAX_EXCLUDED_RANGES];
    int count = 0;
    for (int i = 0; i < scope->exclusion_count; i++)
        count = add_excluded_rows(searched, &pack->clips[scope->exclusions[i].clip], scope->exclusions[i],
                                  ranges, count);

    const float least_bias = searched->least_bias + fact_bias;
    const Nearest nearest = index_nearest(searched->index, query, best->cost - least_bias, ranges, count);
    if (nearest.row == NO_ROW)
        return false;
    const FrameRange *range = range_before(searched, pack->clip_count, (uint32_t)nearest.row);
    const int frame = range->first_frame + nearest.row - (int)range->rows.first;
    *best = (Candidate){database, range->clip, (float)frame / pack->clips[range->clip].rate,
                        nearest.cost + least_bias};
    return true;
}

bool database_search(const DatabaseSet *databases, int database, const float *query, const SearchScope *scope,
                     Candidate *best)
{
    const DatabaseSet *plain = databases_of_item(databases, scope->item);
    bool found = false;
    // The hands that hold an item must keep to its own clips.
    for (int i = 0; i < databases->tagged_count && !(plain->with_own >> database & 1); i++)
        found |= search_set(&databases->tagged[i], database, query, scope, best);
    return search_set(plain, database, query, scope, best) || found;
}
