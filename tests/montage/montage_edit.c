#include "montage/montage_edit.h"

#include "core/support/text.h"
#include "pack/montage_data.h"

#include <string.h>

void edit_set_events(Arena *arena, amble_pack *pack, int clip, const Labelled *events, int count)
{
    const uint32_t first = (uint32_t)pack->notify_count;
    for (int i = 0; i < count; i++)
        edit_set_event(arena, pack, clip, events[i].name, events[i].from,
                       maximum(events[i].to - events[i].from, 0));
    Clip *clips = ARENA_COPY(arena, Clip, pack->clips, pack->clip_count);
    clips[clip].events = (Range){first, (uint32_t)count};
    pack->clips = clips;
}

int edit_add_sections(Arena *arena, amble_pack *pack, int clip, const Labelled *sections, int count)
{
    const int first = pack->section_count;
    ClipSection *all = ARENA_ARRAY(arena, ClipSection, first + count);
    memcpy(all, pack->sections, sizeof *all * (size_t)first);
    for (int i = 0; i < count; i++)
        all[first + i] =
            (ClipSection){(uint32_t)clip, edit_add_text(arena, pack, sections[i].name), sections[i].from,
                          sections[i].to, sections[i].next < 0 ? NO_SECTION : first + sections[i].next};
    pack->sections = all;
    pack->section_count += count;
    return first;
}

int actor_play(Actor *actor, const char *clip, amble_montage montage)
{
    amble_error error = {{0}};
    montage.size = sizeof montage;
    montage.clip = (uint32_t)amble_pack_find_clip(actor->pack, clip);
    cr_assert(amble_montage_play(actor->archetype, actor->character, &montage, &error), "%s: %s", clip,
              error.message);
    return (int)montage.clip;
}

static const char *joined(Arena *arena, const char *text, const char *more)
{
    return arena_format(arena, "%s%s%s", text, text[0] && more[0] ? " " : "", more);
}

const char *actor_montage_events(Arena *arena, const Actor *actor)
{
    const char *text = "";
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(actor->archetype, actor->character, i, &event); i++) {
        const char *word = event.kind == AMBLE_EVENT_MONTAGE_FINISHED      ? "finished"
                           : event.kind == AMBLE_EVENT_MONTAGE_INTERRUPTED ? "interrupted"
                           : event.kind == AMBLE_EVENT_WINDOW_END ? arena_format(arena, "%s/end", event.name)
                                                                  : event.name;
        text = event.slot < 0 ? text : joined(arena, text, word);
    }
    return text;
}

const char *actor_hold_for_events(Arena *arena, Actor *actor, float seconds)
{
    const char *text = "";
    for (int tick = 0; tick < (int)roundf(seconds / actor->context.dt); tick++) {
        actor_tick(actor);
        text = joined(arena, text, actor_montage_events(arena, actor));
    }
    return text;
}

Vec3 actor_socket(const Actor *actor, const amble_socket *socket)
{
    amble_socket_pose pose = {.size = sizeof pose};
    CHECK(amble_character_socket(&actor->context, actor->character, socket, &pose, NULL));
    return vec3_of_position(pose.position);
}
