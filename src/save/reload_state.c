#include "save/reload.h"

#include "module/reload.h"

/// The last tick's events have been read. A window whose name is gone closes without an event.
static void reload_events(const Reload *reload, Events *events)
{
    const Events old = *events;
    *events = (Events){.totals = {old.totals[0], old.totals[1]}, .lost = old.lost};
    for (const OpenWindow *window = old.windows; window < old.windows + old.window_count; window++) {
        const int32_t name = reload_index(reload, FIELD_TEXT, (int32_t)window->name);
        if (name >= 0)
            events->windows[events->window_count++] = (OpenWindow){
                (uint32_t)name, int_max(reload_index(reload, FIELD_CLIP, window->clip), 0), window->state};
    }
    for (int i = 0; i < RECENT_EVENTS; i++) {
        if (!(old.recent[i].time_left > 0))
            continue;
        events->recent[i].name = (uint32_t)reload_index(reload, FIELD_TEXT, (int32_t)old.recent[i].name);
        events->recent[i].clip = reload_index(reload, FIELD_CLIP, old.recent[i].clip);
        events->recent[i].time_left = old.recent[i].time_left;
    }
}

static void reload_locomotion(const Reload *reload, const Locomotion *old, Locomotion *locomotion)
{
    const amble_pack *pack = reload->to->pack;
    locomotion->item = reload_or_default(reload, FIELD_ITEM, old->item);
    locomotion->state.item = reload_or_default(reload, FIELD_ITEM, old->state.item);
    locomotion->held.overlay = reload_or_default(reload, FIELD_OVERLAY, old->held.overlay);
    if (locomotion->held.overlay == DEFAULT_OVERLAY)
        locomotion->held = (HeldItem){0};
    for (int curve = 0; curve < MAX_CURVES; curve++) {
        const int was = curve < pack->curve_name_count
                            ? pack_curve_index(reload->from->pack, pack_text(pack, pack->curve_names[curve]))
                            : -1;
        locomotion->attributes.curves[curve] = was < 0 ? 0 : old->attributes.curves[was];
    }
}

/// The list is emptied if it needs anything that is gone.
static void reload_task_list(const Reload *reload, TaskList *list)
{
    bool is_whole = true;
    for (PoseTask *task = list->tasks; task < list->tasks + list->count; task++) {
        if (task->kind == TASK_CLIP) {
            Player player = {task->clip, task->amount};
            is_whole &= reload_player(reload, &player);
            task->clip = player.clip;
            task->amount = player.time;
        } else if (task->kind == TASK_BLEND_JOINTS) {
            task->mask = reload_index(reload, FIELD_MASK, task->mask);
            is_whole &= task->mask >= 0;
        }
    }
    list->count = is_whole ? list->count : 0;
}

/// An action may be shown with the mirror image of its clip, for as long as there is one.
static Player reload_action_player(const Reload *reload, const Succession *succession)
{
    const ActionState *action = &succession->character->gameplay.action;
    const Player old = succession->old->cosmetic.action_player;
    if (!action->is_active || action->clip == NO_CLIP)
        return (Player){NO_CLIP, 0};
    const int clip = reload_index(reload, FIELD_CLIP, old.clip);
    const bool stays = clip != NO_CLIP && clips_are_mirrored(reload->to->pack, clip, action->clip);
    return (Player){stays ? clip : action->clip,
                    old.time == succession->old->gameplay.action.time
                        ? action->time
                        : transfer_time(succession->transfer, action->clip, old.time)};
}

/// The index in the old archetype of the module whose cosmetic state suits one of the new, or -1.
static int predecessor(const Succession *succession, int index)
{
    const GameModule *module = game_module_at(&succession->to->game, (uint32_t)index);
    if (!module)
        return archetype_runs(succession->from, index) ? index : -1;
    const GameModules *earlier = &succession->from->game;
    for (int i = 0; i < earlier->count; i++) {
        const amble_module *desc = &earlier->list[i].desc;
        if (strcmp(desc->name, module->desc.name) == 0 && desc->version == module->desc.version &&
            desc->cosmetic_size == module->desc.cosmetic_size)
            return earlier->first + i;
    }
    return -1;
}

/// Returns false if it starts afresh.
static bool reload_module(const Reload *reload, const Succession *succession, int index)
{
    const Module *module = succession->to->list.modules[index];
    const ModuleData data = module_data(succession->to, succession->character, index);
    const int earlier = predecessor(succession, index);
    if (earlier < 0)
        return false;
    memcpy(data.cosmetic, module_data(succession->from, succession->old, earlier).cosmetic,
           module->cosmetic_size);
    if (!module->reload || module->reload(&data, reload))
        return true;
    memset(data.cosmetic, 0, module->cosmetic_size);
    return false;
}

/// The phase of the gait in the clip with the most weight, if any has one.
static bool find_phase(const RigBinding *rig, const TaskList *list, float *phase)
{
    float most = 0;
    for (const PoseTask *task = list->tasks; task < list->tasks + list->count; task++)
        if (task->kind == TASK_CLIP && task->weight > most &&
            sync_phase(rig, &rig->pack->clips[task->clip], task->amount, phase))
            most = task->weight;
    return most > 0;
}

bool reload_cosmetic_state(const Succession *succession)
{
    const amble_archetype *to = succession->to;
    const Cosmetic *old = &succession->old->cosmetic;
    Cosmetic *cosmetic = &succession->character->cosmetic;
    Reload reload = {.from = &succession->from->rig,
                     .to = &to->rig,
                     .has_same_skeleton = succession->joints.is_identity,
                     .shown = &old->task_list,
                     .may_hide_players = succession->old->gameplay.montages.busy_slots != 0,
                     .transfer = succession->transfer,
                     .index = transfer_index,
                     .time = transfer_time};
    memcpy(cosmetic, old, sizeof *cosmetic);
    reload_task_list(&reload, &cosmetic->task_list);
    cosmetic->action_player = reload_action_player(&reload, succession);
    reload.action_clip = cosmetic->action_player.clip;
    reload_events(&reload, &cosmetic->events);
    reload_locomotion(&reload, &old->locomotion, &cosmetic->locomotion);
    for (int i = 0; i < to->list.count; i++)
        if (to->list.modules[i]->kind != MODULE_CONTROLLER)
            reload_module(&reload, succession, i);
    if (reload_module(&reload, succession, to->controller_index))
        return true;
    float phase = 0;
    if (to->controller->resume && find_phase(reload.from, reload.shown, &phase))
        to->controller->resume(controller_data(to, succession->character).cosmetic, phase);
    return false;
}
