// The calls of <amble/matching.h>. They explain the last search by running it again from what was kept of it.
#include "character/character.h"

#include "base/float_mode.h"
#include "base/memory.h"
#include "controllers/matching/instance.h"

#include <stdio.h>

/// Seconds either side of a candidate in which no other is listed.
static const float CANDIDATE_SPACING = 0.3f;

_Static_assert((int)AMBLE_MAX_FEATURES == MAX_FEATURES &&
                   AMBLE_MAX_CANDIDATES + STACK_CAPACITY <= MAX_EXCLUSIONS,
               "the public limits must hold");

/// Under another controller, it is a search that was never made.
static Search last_search(const amble_archetype *archetype, const amble_character *character)
{
    const MatchingInstance *instance = controller_data(archetype, character).cosmetic;
    return archetype->controller->number == AMBLE_CONTROLLER_MATCHING ? instance->search : (Search){0};
}

uint32_t amble_pack_find_fact(const amble_pack *pack, const char *name)
{
    for (int i = 0; name && i < pack->plan.fact_count; i++)
        if (strcmp(pack->plan.facts[i].name, name) == 0)
            return 1u << i;
    return 0;
}

bool amble_character_search(const amble_archetype *archetype, const amble_character *character,
                            amble_search *out)
{
    const Search search = last_search(archetype, character);
    if (!search.queries_made)
        return false;
    amble_search ours = {.age = search.age, .pace = search.pace, .interrupt = search.interrupt};
    for (int bit = 0; bit < FIRST_GAME_BIT + MAX_GAME_FACTS; bit++) {
        const char *name = fact_name(&archetype->rig.pack->plan, bit);
        const size_t used = strlen(ours.facts);
        if (name && search.conditions >> bit & 1)
            snprintf(ours.facts + used, sizeof ours.facts - used, "%s%s", used ? ", " : "", name);
    }
    sized_write(out, &ours, sizeof ours);
    return true;
}

bool amble_character_search_row(const amble_archetype *archetype, const amble_character *character,
                                uint32_t index, amble_search_row *out)
{
    const SearchPlan *plan = &archetype->rig.pack->plan;
    const Search search = last_search(archetype, character);
    for (const Chooser *chooser = plan->choosers; chooser < plan->choosers + plan->chooser_count; chooser++) {
        for (uint32_t i = 0; i < chooser->rows.count; i++) {
            if (!(search.choice.rows >> (chooser->rows.first + i) & 1) || index-- > 0)
                continue;
            const ChooserRow *row = &plan->rows[chooser->rows.first + i];
            const bool nests = row->flags & ROW_NESTS;
            const char *result = nests ? plan->choosers[row->result].name : plan->databases[row->result].name;
            const amble_search_row ours = {
                .row = i, .chooser = chooser->name, .result = result, .nests = nests};
            sized_write(out, &ours, sizeof ours);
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
            cost->bone = feature_bone_name(
                &databases->pack->plan, feature_is_of_bone(feature) ? feature->subject : FEATURE_BONE_HIPS);
        vec3_store(cost->query, feature_value(feature, query));
        vec3_store(cost->frame, feature_value(feature, frame));
        cost->cost = costs[i];
    }
}

bool amble_character_candidate(const amble_archetype *archetype, const amble_character *character,
                               amble_scratch *scratch, uint32_t index, amble_candidate *out)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_candidate(archetype, character, scratch, index, out));
    const DatabaseSet *databases = controller_data(archetype, character).setup;
    Search search = last_search(archetype, character);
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
    amble_candidate ours = {
        .clip = (uint32_t)candidate.clip,
        .database = database_rule(databases, candidate.database)->name,
        .time = candidate.time,
        .cost = candidate.cost,
        .continuing = continuing,
    };
    MotionFeatures frame;
    features_from_clip_pose(&frame, rig_of_keys(&archetype->rig), &databases->pack->clips[candidate.clip],
                            candidate.time, scratch->poses);
    describe_features(databases, &search, candidate, &frame, &ours);
    sized_write(out, &ours, sizeof ours);
    return true;
}
