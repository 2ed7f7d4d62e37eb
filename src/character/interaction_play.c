// Runs an interaction, from its approach to the end of its montage.
#include "character/tick.h"

/// Plays the clip, and bends its root motion toward the target.
static bool play(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    const Interaction *interaction = &character->gameplay.interaction;
    const amble_montage montage = {.size = sizeof montage,
                                   .clip = interaction->clip,
                                   .rate = interaction->rate,
                                   .start_time = interaction->entry_time,
                                   .root_motion = 1,
                                   .ending = interaction->ending};
    amble_warp warp = {.size = sizeof warp,
                       .body = interaction->target.body,
                       .turns = 1,
                       .from = interaction->window.from,
                       .to = interaction->window.to};
    Point position;
    if (!body_relative_to_world(&interaction->target, tick->collision, &position, &warp.yaw) ||
        !amble_montage_play(archetype, character, &montage, NULL))
        return false;
    point_store(warp.position, position);
    const amble_context context = {
        .size = sizeof context, .archetype = archetype, .collision = tick->collision};
    return warp.to <= warp.from || amble_montage_warp(&context, character, &warp, NULL);
}

void interaction_before_move(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    Gameplay *gameplay = &character->gameplay;
    Interaction *interaction = &gameplay->interaction;
    gameplay->intent.move.stick = VEC3_ZERO;
    gameplay->path.facing = gameplay->intent.facing; // Neither may end the wait.
    if (interaction->status != AMBLE_INTERACTION_READY || interaction->waits)
        return;
    gameplay->path.phase = PATH_ARRIVED;
    interaction->status =
        play(archetype, character, tick) ? AMBLE_INTERACTION_PLAYING : AMBLE_INTERACTION_FAILED;
}

void interaction_after_move(amble_character *character)
{
    Interaction *interaction = &character->gameplay.interaction;
    const PathFollower *path = &character->gameplay.path;
    if (interaction_approaches(interaction)) {
        // A game's controller, such as swimming, would play the clip without lining it up.
        const bool walks_in =
            path->phase == PATH_ARRIVED && path->end_speed > 0 && !character->gameplay.action.drives;
        if (path->phase == PATH_HOLDING || walks_in)
            interaction->status = AMBLE_INTERACTION_READY;
        else if (!path_is_active(path))
            interaction->status = AMBLE_INTERACTION_FAILED;
        return;
    }
    const Slot *slot = &character->gameplay.montages.slots[AMBLE_SLOT_FULL_BODY];
    const bool is_ours = slot->playhead.clip == (int32_t)interaction->clip;
    const float end = interaction->window.to;
    interaction->has_lined_up |= end == 0 || (is_ours && slot_has_just_played(slot, end));
    if (!is_ours || !slot_is_active(slot) || slot->state == SLOT_HOLDING)
        interaction->status = interaction->has_lined_up ? AMBLE_INTERACTION_DONE : AMBLE_INTERACTION_FAILED;
}
