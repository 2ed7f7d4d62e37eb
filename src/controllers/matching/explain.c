#include "controllers/matching/explain.h"

#include "controllers/matching/instance.h"

#include <stdio.h>
#include <string.h>

/// Seconds either side of a candidate in which no other is listed.
static const float CANDIDATE_SPACING = 0.3f;

_Static_assert((int)AMBLE_MAX_FEATURES == MAX_FEATURES &&
                   AMBLE_MAX_CANDIDATES + STACK_CAPACITY <= MAX_EXCLUSIONS,
               "the public limits must hold");

bool matching_describe(const void *state, amble_search *out)
{
    const Search *search = &((const MatchingInstance *)state)->search;
    *out = (amble_search){.age = search->age, .pace = search->pace, .interrupt = search->interrupt};
    for (int fact = 0; fact < FACT_COUNT; fact++) {
        const size_t used = strlen(out->facts);
        if (search->conditions >> fact & 1)
            snprintf(out->facts + used, sizeof out->facts - used, "%s%s", used ? ", " : "", FACT_NAMES[fact]);
    }
    return search->queries_made != 0;
}

bool matching_describe_row(const void *setup, const void *state, uint32_t index, amble_search_row *out)
{
    const SearchPlan *plan = &((const DatabaseSet *)setup)->pack->plan;
    const Search *search = &((const MatchingInstance *)state)->search;
    for (const Chooser *chooser = plan->choosers; chooser < plan->choosers + plan->chooser_count; chooser++) {
        for (uint32_t i = 0; i < chooser->rows.count; i++) {
            if (!(search->choice.rows >> (chooser->rows.first + i) & 1) || index-- > 0)
                continue;
            const ChooserRow *row = &plan->rows[chooser->rows.first + i];
            const bool nests = row->flags & ROW_NESTS;
            const char *result = nests ? plan->choosers[row->result].name : plan->databases[row->result].name;
            *out = (amble_search_row){.row = i, .chooser = chooser->name, .result = result, .nests = nests};
            return true;
        }
    }
    return false;
}

static void describe_features(const DatabaseSet *databases, const Search *search, Candidate candidate,
                              MotionFeatures *frame, amble_candidate *out)
{
    const Schema *schema = database_schema(databases, candidate.database);
    const MotionFeatures *query = &search->queries[database_rule(databases, candidate.database)->schema];
    float costs[MAX_FEATURES];
    out->bias = candidate.cost - matching_compare(databases, candidate, query, frame, costs);
    out->feature_count = schema->feature_count;
    for (uint32_t i = 0; i < schema->feature_count; i++) {
        const Feature *feature = &schema->features[i];
        amble_feature_cost *cost = &out->features[i];
        cost->name = FEATURE_NAMES[feature->kind];
        if (feature_is_of_path(feature))
            cost->time = schema->times[feature->subject];
        else
            cost->bone =
                FEATURE_BONE_NAMES[feature_is_of_bone(feature) ? feature->subject : FEATURE_BONE_HIPS];
        vec3_store(cost->query, feature_value(feature, query));
        vec3_store(cost->frame, feature_value(feature, frame));
        cost->cost = costs[i];
    }
}

bool matching_describe_candidate(const void *setup, const void *state, const RigBinding *rig, Pose *spare,
                                 uint32_t index, amble_candidate *out)
{
    const DatabaseSet *databases = setup;
    Search search = ((const MatchingInstance *)state)->search;
    Candidate candidate = {.clip = NO_CLIP};
    bool continuing = false;
    for (uint32_t rank = 0; rank <= index && index < AMBLE_MAX_CANDIDATES && search.queries_made; rank++) {
        candidate = search.continuing;
        continuing = !matching_search(databases, &search, &candidate);
        if (continuing)
            search.continuing = (Candidate){.clip = NO_CLIP, .cost = INFINITY};
        else
            search.scope.exclusions[search.scope.exclusion_count++] = (Exclusion){
                candidate.clip, candidate.time - CANDIDATE_SPACING, candidate.time + CANDIDATE_SPACING};
    }
    if (candidate.clip == NO_CLIP)
        return false;
    *out = (amble_candidate){
        .clip = (uint32_t)candidate.clip,
        .database = database_rule(databases, candidate.database)->name,
        .time = candidate.time,
        .cost = candidate.cost,
        .continuing = continuing,
    };
    MotionFeatures frame;
    features_from_clip_pose(&frame, rig, &databases->pack->clips[candidate.clip], candidate.time, spare);
    describe_features(databases, &search, candidate, &frame, out);
    return true;
}
