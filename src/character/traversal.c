// What the host can ask about traversal.
#include "character/actions.h"

#include "base/float_mode.h"
#include "base/memory.h"
#include "character/input.h"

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
    const amble_archetype *archetype = context.archetype;
    Intent intent = character->intent;
    intent_read(&intent, input, archetype->rig.pack, &archetype->settings.mover, &bad_inputs);
    const Tick tick = {.rig = &archetype->rig,
                       .collision = context.collision,
                       .mover_settings = &archetype->settings.mover,
                       .mover = &character->mover,
                       .intent = &intent};
    const TraversalContext climber = character_climber(archetype, character, &tick);
    const TraversalPlan plan = actions_may_climb(archetype, character)
                                   ? traversal_make_plan(&climber, intent.move.stick)
                                   : (TraversalPlan){.refusal = AMBLE_REFUSAL_BUSY};
    describe(&plan, obstacle);
    return !plan.refusal;
}

void amble_traversal_read(const amble_character *character, amble_obstacle *obstacle)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_traversal_read(character, obstacle));
    describe(&character->body.traversal.plan, obstacle);
}

bool amble_traversal_set_rules(amble_archetype *archetype, const amble_traversal_rule *rules, uint32_t count,
                               amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_traversal_set_rules(archetype, rules, count, error));
    return rules_make(&archetype->settings.rules, &archetype->moves, archetype->rig.pack, rules, count,
                      error);
}
