#include "graph/validate.h"

#include "base/memory.h"

void validate_players(Validator *validator, const Player *players, int count)
{
    for (int i = 0; i < count; i++)
        validate_clip(validator, &players[i].clip);
}

void validate_sync_group(Validator *validator, const SyncGroup *group)
{
    validate_flag(validator, &group->has_phase);
    validate_index(validator, &group->count, MAX_SYNCED + 1);
    VALIDATE_ANY(validator, group->clips);
}

void validate_events(Validator *validator, const Events *events, const amble_pack *pack)
{
    validate_index(validator, &events->count, MAX_EVENTS + 1);
    for (const Event *event = events->list; event < events->list + MAX_EVENTS; event++) {
        VALIDATE_ANY(validator, event->kind);
        validate_index(validator, &event->name, pack->string_size);
        validate_index(validator, &event->clip, validator->clip_count);
        validate_index(validator, &event->foot, SIDE_COUNT);
        VALIDATE_ANY(validator, event->surface);
        VALIDATE_ANY(validator, event->body);
        VALIDATE_ANY(validator, event->number);
    }
    for (int i = 0; i < RECENT_EVENTS; i++) {
        VALIDATE_ANY(validator, events->recent[i].name);
        VALIDATE_ANY(validator, events->recent[i].clip);
    }
    validate_index(validator, &events->window_count, MAX_OPEN_WINDOWS + 1);
    for (const OpenWindow *window = events->windows; window < events->windows + MAX_OPEN_WINDOWS; window++) {
        validate_index(validator, &window->name, pack->string_size);
        validate_index(validator, &window->clip, validator->clip_count);
        validate_index(validator, &window->state, WINDOW_INSIDE + 1);
    }
    VALIDATE_ANY(validator, events->totals);
    VALIDATE_ANY(validator, events->lost);
}

static const int INPUT_COUNTS[] = {[TASK_TO_MESH_SPACE] = 1, [TASK_TO_LOCAL_SPACE] = 1,
                                   [TASK_CURVE] = 1,         [TASK_STEER] = 1,
                                   [TASK_ORIENT] = 1,        [TASK_BLEND] = 2,
                                   [TASK_BLEND_MASKED] = 2,  [TASK_BLEND_JOINTS] = 2,
                                   [TASK_SUBTRACT] = 2,      [TASK_ADD] = 2};

void validate_task_list(Validator *validator, const TaskList *task_list)
{
    const int count = validate_index(validator, &task_list->count, MAX_TASKS + 1);
    for (int i = 0; i < MAX_TASKS; i++) {
        const PoseTask *field = &task_list->tasks[i];
        PoseTask task;
        validate_any(validator, field, offsetof(PoseTask, amount), &task);
        if (i >= count)
            continue;
        const int inputs = INPUT_COUNTS[validate_byte(validator, &field->kind, COUNT_OF(INPUT_COUNTS))];
        for (int k = 0; k < MAX_INPUTS; k++)
            validate_require(validator, field, k < inputs ? task.inputs[k] < i : task.inputs[k] == NO_INPUT);
        if (task.kind == TASK_CLIP)
            validate_index(validator, &field->clip, validator->clip_count);
        if (task.kind == TASK_BLEND_JOINTS)
            validate_index(validator, &field->mask, joint_mask_count(validator->pack));
    }
}

void validate_machine(Validator *validator, const StateMachine *machine, const StateMachineDef *definition,
                      int state_count)
{
    int transition_count = 0;
    while (definition->transitions[transition_count].from)
        transition_count++;
    const bool started = validate_flag(validator, &machine->started);
    validate_byte(validator, &machine->state, started ? state_count : 1);
    validate_byte(validator, &machine->previous, state_count);
    validate_byte(validator, &machine->transition, transition_count + 1);
    // A state with any weight is asked for its pose.
    for (int parts = 0; parts < COUNT_OF(machine->earlier); parts++)
        for (int state = state_count; state < MAX_STATES; state++)
            validate_range(validator, &machine->earlier[parts][state], 0, 0);
}
