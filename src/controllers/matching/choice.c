// Which databases a search looks in: those that the choosers give, less those that something rules out.
#include "controllers/matching/instance.h"

enum {
    GAIT_TAGS = TAG_WALK | TAG_RUN | TAG_SPRINT
};

/// The gait of a database's frames. The slowest needs no tag: a walk's starts are those without TAG_RUN.
static uint32_t gait_of(const DatabaseRule *rule)
{
    return rule->with_tags & TAG_SPRINT ? TAG_SPRINT : rule->with_tags & TAG_RUN ? TAG_RUN : TAG_WALK;
}

static uint32_t sprint_databases(const SearchPlan *plan)
{
    uint32_t databases = 0;
    for (int i = 0; i < plan->database_count; i++)
        databases |= (uint32_t)(gait_of(&plan->databases[i]) == TAG_SPRINT) << i;
    return databases;
}

/// The databases that hold the same kind of move as one does, but in other gaits.
static uint32_t other_gaits(const SearchPlan *plan, const DatabaseRule *rule)
{
    uint32_t databases = 0;
    for (int i = 0; i < plan->database_count; i++) {
        const DatabaseRule *other = &plan->databases[i];
        const bool is_same_move =
            !((other->with_tags ^ rule->with_tags) & ~(uint32_t)(GAIT_TAGS | TAG_FILLER)) &&
            other->stay_tags == rule->stay_tags;
        databases |= (uint32_t)(is_same_move && gait_of(other) != gait_of(rule)) << i;
    }
    return databases;
}

Choice matching_choose(const MatchingContext *context, uint32_t conditions, float pace)
{
    const SearchPlan *plan = &context->databases->pack->plan;
    const DatabaseSet *set = databases_of_item(context->databases, context->now->item);
    const bool may_sprint = !tick_forbids(context->tick, CURVE_MASK_SPRINT);
    const uint32_t with_rows = databases_with_rows(context->databases, context->now->item, conditions);
    Choice choice =
        chooser_choose(plan, with_rows & ~(may_sprint ? 0 : sprint_databases(plan)), conditions, pace);
    if (!choice.databases) // A pack that lacks what is called for makes do with all that it has.
        choice.databases = with_rows;

    // An item's run must not lose to a plain walk or sprint that happens to be nearer in speed.
    const uint32_t asked = conditions & FACT_WALKING     ? TAG_WALK
                           : conditions & FACT_SPRINTING ? TAG_SPRINT
                                                         : TAG_RUN;
    const uint32_t own = choice.databases & set->with_own;
    for (int i = 0; own && i < plan->database_count; i++)
        if (own >> i & 1 && gait_of(&plan->databases[i]) == asked)
            choice.databases &= ~(other_gaits(plan, &plan->databases[i]) & ~set->with_own);
    return choice;
}
