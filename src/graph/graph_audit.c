#include "graph/graph_audit.h"

#include "base/memory.h"

void audit_players(Audit *audit, const Player *players, int count)
{
    for (int i = 0; i < count; i++)
        audit_clip(audit, &players[i].clip);
}

void audit_sync_group(Audit *audit, const SyncGroup *group)
{
    audit_flag(audit, &group->has_phase);
    audit_index(audit, &group->count, MAX_SYNCED + 1);
    AUDIT_ANY(audit, group->clips);
}

static void audit_slot_layer(Audit *audit, const SlotLayer *layer)
{
    audit_index(audit, &layer->montage.player.clip, audit->clip_count);
    audit_flag(audit, &layer->montage.root_motion);
    audit_flag(audit, &layer->active);
    audit_flag(audit, &layer->travels);
}

void audit_slot(Audit *audit, const Slot *slot)
{
    audit_slot_layer(audit, &slot->older);
    audit_slot_layer(audit, &slot->newer);
    audit_flag(audit, &slot->dropped_one);
}

void audit_events(Audit *audit, const Events *events, const amble_pack *pack)
{
    audit_index(audit, &events->count, MAX_EVENTS + 1);
    for (const Event *event = events->list; event < events->list + MAX_EVENTS; event++) {
        AUDIT_ANY(audit, event->kind);
        audit_index(audit, &event->name, pack->string_size);
        audit_index(audit, &event->foot, SIDE_COUNT);
        AUDIT_ANY(audit, event->surface);
        AUDIT_ANY(audit, event->number);
    }
    for (int i = 0; i < RECENT_EVENTS; i++) {
        AUDIT_ANY(audit, events->recent[i].name);
        AUDIT_ANY(audit, events->recent[i].clip);
    }
    AUDIT_ANY(audit, events->totals);
}

/// -1 for a value that is no kind.
static int input_count(OperationKind kind)
{
    switch (kind) {
    case OPERATION_REST:
    case OPERATION_CLIP:
        return 0;
    case OPERATION_TO_MESH_SPACE:
    case OPERATION_TO_LOCAL_SPACE:
    case OPERATION_CURVE:
    case OPERATION_STEER:
    case OPERATION_ORIENT:
        return 1;
    case OPERATION_BLEND:
    case OPERATION_BLEND_PARTS:
    case OPERATION_SUBTRACT:
    case OPERATION_ADD:
        return 2;
    }
    return -1;
}

void audit_program(Audit *audit, const Program *program)
{
    const int count = audit_index(audit, &program->count, MAX_OPERATIONS + 1);
    for (int i = 0; i < MAX_OPERATIONS; i++) {
        const Operation *field = &program->operations[i];
        Operation operation;
        audit_any(audit, field, offsetof(Operation, amount), &operation);
        if (i >= count)
            continue;
        const int inputs = input_count((OperationKind)operation.kind);
        audit_require(audit, field, inputs >= 0);
        for (int k = 0; k < MAX_INPUTS; k++)
            audit_require(audit, field,
                          k < inputs ? operation.inputs[k] < i : operation.inputs[k] == NO_INPUT);
        if (operation.kind == OPERATION_CLIP)
            audit_index(audit, &field->clip, audit->clip_count);
    }
}

void audit_machine(Audit *audit, const Machine *machine, const Chart *chart, int state_count)
{
    int rule_count = 0;
    while (chart->rules[rule_count].from)
        rule_count++;
    const bool started = audit_flag(audit, &machine->started);
    audit_byte(audit, &machine->state, started ? state_count : 1);
    audit_byte(audit, &machine->previous, state_count);
    audit_byte(audit, &machine->rule, rule_count + 1);
    // A state with any weight is asked for its pose.
    for (int parts = 0; parts < COUNT_OF(machine->earlier); parts++)
        for (int state = state_count; state < MAX_STATES; state++)
            audit_range(audit, &machine->earlier[parts][state], 0, 0);
}
