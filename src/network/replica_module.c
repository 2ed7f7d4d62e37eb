// Amble cannot interpolate a module's bytes. So between the packets that tell them, the module's own move
// hook runs on a copy of the capsule, as dead reckoning.
#include "network/replica.h"

#include "character/tick.h"

static const float LONGEST_RECKONING =
    0.3f; ///< Seconds past the last packet, by which the capsule has stopped.
static const float CORRECTION_TIME = 0.15f; ///< Seconds over which the pose takes up a new state.

static bool is_known(const KnownModule *known, const ActionReport *action)
{
    return known->index == action->owner && known->serial == action->serial;
}

void replica_take_module(const ReplicaContext *context, const Packet *packet)
{
    const ModuleReport *report = &packet->module;
    KnownModule *known = &context->replica->module;
    const ActionReport *action = &packet->action;
    if (!action->is_active || !is_known(known, action))
        known->index = 0;
    if (report->index == 0)
        return;
    void *state = module_data(context->archetype, context->character, (int)report->index).gameplay;
    memcpy(state, report->state, context->archetype->list.modules[report->index]->gameplay_size);
    if (!action->is_active || action->owner != report->index)
        return;
    if (known->index != 0)
        montages_note_jump(&context->character->gameplay.montages, CORRECTION_TIME);
    *known = (KnownModule){report->index, action->serial, packet->time, false};
}

bool replica_knows_module(const ReplicaContext *context, const ActionReport *action)
{
    Replica *replica = context->replica;
    if (!action->is_active || action->mode < AMBLE_MODE_GAME)
        return true;
    if (!is_known(&replica->module, action) && replica->has_to && replica->to.module.index == action->owner)
        replica_take_module(context, &replica->to);
    return is_known(&replica->module, action);
}

void replica_step_module(const ReplicaContext *context, const amble_input *input)
{
    Replica *replica = context->replica;
    KnownModule *known = &replica->module;
    if (!replica->action.is_active || !is_known(known, &replica->action) || replica->time <= known->time)
        return;
    Tick tick = tick_of(context->context, context->character);
    tick.dt = minimum((float)(replica->time - known->time), LONGEST_TICK);
    known->time = replica->time;
    if (known->has_ended || (!replica->has_to && replica->time > replica->from.time + LONGEST_RECKONING))
        return;
    Gameplay *gameplay = &context->character->gameplay;
    Mover mover = gameplay->mover;
    Intent intent = gameplay->intent;
    ActionState action = {
        .owner = known->index, .mode = replica->action.mode, .is_active = true, .drives = true};
    uint32_t bad_inputs = 0;
    intent_read(&intent, input, context->pack, tick.mover_settings, &bad_inputs);
    tick.mover = &mover;
    tick.intent = &intent;
    tick.action = &action;
    const ModuleData data = module_data(context->archetype, context->character, (int)known->index);
    GameModuleState *state = data.cosmetic;
    const uint32_t pending_events = state->pending_events; // The packets bring the true ones.
    game_module_at(&context->archetype->game, known->index)
        ->action.move(&(ActionContext){data, &tick, &action, &mover, &intent.move, &gameplay->montages});
    state->pending_events = pending_events;
    known->has_ended = !action.is_active;
}
