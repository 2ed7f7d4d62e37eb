// The calls of <amble/amble.h> that read a tick's events: the montages' first, then the cosmetic ones.
#include "base/float_mode.h"
#include "base/hash.h"
#include "character/character.h"

/// An id is made from what the event is and how many came before it, and not from the time: after a rollback
/// with slightly different input, a step that lands a tick later is still the same step.
static uint64_t event_id(const amble_event *event, uint32_t name, uint32_t number)
{
    const uint32_t what[] = {event->kind, name, event->foot, (uint32_t)event->slot};
    return (uint64_t)number << 32 | (uint32_t)hash_bytes(what, sizeof what);
}

static amble_event montage_event(const amble_pack *pack, const MontageEvents *events, uint32_t index)
{
    const MontageEvent *found = &events->list[index];
    amble_event event = {.kind = found->kind,
                         .name = pack_text(pack, found->name),
                         .clip = found->clip,
                         .slot = found->slot,
                         .duration = found->duration};
    // Slots count apart, so a flinch changes no id of a swing's.
    uint32_t number = events->earlier[found->slot];
    for (uint32_t i = 0; i <= index; i++)
        number += events->list[i].slot == found->slot;
    event.id = event_id(&event, found->name, number);
    return event;
}

static amble_event cosmetic_event(const amble_pack *pack, const Event *found)
{
    const bool is_of_clip = found->kind == AMBLE_EVENT_CLIP || found->kind == AMBLE_EVENT_WINDOW_END;
    amble_event event = {
        .kind = found->kind,
        .name = is_of_clip                         ? pack_text(pack, found->name)
                : found->kind == AMBLE_EVENT_CRUSH ? "crush"
                                                   : "footstep",
        .foot = found->foot,
        .surface = found->surface,
        .body = found->body,
        .clip = is_of_clip ? found->clip : NO_CLIP,
        .slot = -1,
        .duration = found->duration,
    };
    event.id = event_id(&event, found->name, found->number);
    return event;
}

/// The module and the event are checked here, because a snapshot may hold any.
static void name_module_event(const amble_archetype *archetype, const Event *found, amble_event *event)
{
    const GameModule *module = game_module_at(&archetype->game, found->body);
    event->name =
        module && found->surface < module->desc.event_count ? module->desc.events[found->surface] : "";
    event->foot = 0;
    event->id = event_id(event, found->body * AMBLE_MAX_MODULE_EVENTS + found->surface, found->number);
    event->body = event->surface = 0;
}

bool amble_character_event(const amble_archetype *archetype, const amble_character *character, uint32_t index,
                           amble_event *event)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_event(archetype, character, index, event));
    const MontageEvents *of_montages = &character->gameplay.montages.events;
    const uint32_t first_cosmetic = (uint32_t)of_montages->published;
    const Correction *correction = &character->cosmetic.correction;
    const int cosmetic_count = correction_holds_pose(correction) ? 0 : character->cosmetic.events.count;
    if (index >= first_cosmetic + (uint32_t)cosmetic_count)
        return false;
    const Event *cosmetic =
        index < first_cosmetic ? NULL : &character->cosmetic.events.list[index - first_cosmetic];
    amble_event ours = cosmetic ? cosmetic_event(archetype->rig.pack, cosmetic)
                                : montage_event(archetype->rig.pack, of_montages, index);
    if (cosmetic && cosmetic->kind == AMBLE_EVENT_MODULE)
        name_module_event(archetype, cosmetic, &ours);
    const Vec3 offset = cosmetic ? vec3_add(correction->offset.value, cosmetic->position) : VEC3_ZERO;
    point_store(ours.position, point_add(character->gameplay.mover.position, offset));
    sized_write(event, &ours, sizeof ours);
    return true;
}

uint32_t amble_character_lost_events(const amble_character *character)
{
    return character->gameplay.montages.events.lost + character->cosmetic.events.lost;
}

bool amble_character_in_window(const amble_archetype *archetype, const amble_character *character,
                               const char *name)
{
    return name && events_in_window(&character->cosmetic.events, archetype->rig.pack, name);
}
