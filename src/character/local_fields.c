#include "character/local_fields.h"

#include "character/gameplay_fields.h"

void modules_keep_local(const amble_archetype *archetype, Gameplay *gameplay, const Gameplay *own)
{
    const LocalState local = {gameplay, own};
    const ActionState *action = &gameplay->action;
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        if (module->keep_local)
            module->keep_local(module_data_in(archetype, gameplay, i).gameplay,
                               action->is_active && action->owner == (uint32_t)i, &local);
    }
}

void gameplay_keep_local(const amble_archetype *archetype, Gameplay *gameplay, const Gameplay *own)
{
    const LocalState local = {gameplay, own};
    ActionState *action = &gameplay->action;
    KEEP_LOCAL(&local, gameplay->bad_inputs);
    if (gameplay->mover.blocking_left == 0)
        KEEP_LOCAL(&local, gameplay->mover.blocked_direction);
    if (!gameplay->montages.was_warped)
        KEEP_LOCAL(&local, gameplay->montages.clip_velocity);
    if (!action->is_active) {
        KEEP_LOCALS(&local, action->clip, action->blend_out);
        KEEP_LOCAL(&local, action->change_time);
        KEEP_LOCALS(&local, action->off_feet, action->is_anchored);
    }
    if (!action->is_active && action->just_ended == 0)
        KEEP_LOCALS(&local, action->owner, action->mode);
    if (!path_is_active(&gameplay->path)) {
        KEEP_LOCALS(&local, gameplay->path.base, gameplay->path.yaw);
        KEEP_LOCALS(&local, gameplay->path.facing, gameplay->path.points);
    }
    Interaction *interaction = &gameplay->interaction;
    if (!interaction_is_active(interaction)) {
        KEEP_LOCALS(&local, interaction->target, interaction->window);
        KEEP_LOCALS(&local, interaction->clip, interaction->ending);
        KEEP_LOCALS(&local, interaction->rate, interaction->has_lined_up);
    }
    modules_keep_local(archetype, gameplay, own);
}
