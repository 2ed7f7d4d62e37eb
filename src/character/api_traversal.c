// The calls of <amble/traversal.h>.
#include "character/tick.h"

#include "actions/traversal/traversal.h"
#include "base/float_mode.h"
#include "base/memory.h"

static void describe(const TraversalPlan *plan, amble_obstacle *obstacle)
{
    const Ledge *ledge = &plan->ledge;
    amble_obstacle ours = {.kind = plan->refusal ? AMBLE_TRAVERSAL_NONE : plan->kind,
                           .refusal = plan->refusal,
                           .body = ledge->body,
                           .text = plan_text(plan),
                           .yaw = ledge->yaw,
                           .height = ledge->height,
                           .depth = ledge->depth};
    point_store(ours.edge, ledge->edge);
    if (ours.kind)
        point_store(ours.target, ledge_to_world(ledge, plan->end));
    if (obstacle)
        sized_write(obstacle, &ours, sizeof ours);
}

bool amble_traversal_find(const amble_context *given, const amble_character *character,
                          const amble_input *input, amble_obstacle *obstacle)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_traversal_find(given, character, input, obstacle));
    uint32_t bad_inputs = 0;
    const amble_context context = context_read(given, &bad_inputs);
    const ModuleData data = module_data_of(context.archetype, character, &TRAVERSAL_ACTION.module);
    Tick tick = tick_of(&context, (amble_character *)character); // Planning writes nothing.
    Intent intent = character->gameplay.intent;
    intent_read(&intent, input, tick.rig->pack, tick.mover_settings, &bad_inputs);
    tick.intent = &intent;
    const bool may_begin =
        arbiter_allows(&tick, false, TRAVERSAL_ACTION.priority) && traversal_is_possible(&data, &tick);
    const TraversalPlan plan = may_begin ? traversal_make_plan(&data, &tick, intent.move.stick)
                                         : (TraversalPlan){.refusal = AMBLE_REFUSAL_BUSY};
    describe(&plan, obstacle);
    return !plan.refusal;
}

void amble_traversal_read(const amble_character *character, amble_obstacle *obstacle)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_traversal_read(character, obstacle));
    const Traversal *traversal = built_in_gameplay(character, &TRAVERSAL_ACTION.module);
    TraversalPlan plan = traversal->plan;
    if (traversal->is_climbing && character->gameplay.teleport.is_pending) // The module has yet to be told.
        plan.refusal = AMBLE_REFUSAL_LEDGE_LOST;
    describe(&plan, obstacle);
}

bool amble_traversal_set_rules(amble_archetype *archetype, const amble_traversal_rule *rules, uint32_t count,
                               amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_traversal_set_rules(archetype, rules, count, error));
    const int index = module_list_find(&archetype->list, &TRAVERSAL_ACTION.module);
    TraversalSettings *settings = (TraversalSettings *)archetype_settings(archetype, index);
    return rules_make(&settings->rules, archetype->setups[index], archetype->rig.pack, rules, count, error);
}
