#include "save/fields_names.h"

/// Files hold these. A bone's name would not serve, as the chest's differs with the length of the spine.
static const char *const SEGMENT_NAMES[SEGMENT_KINDS][SIDE_COUNT] = {
    {"pelvis", "pelvis"},
    {"belly", "belly"},
    {"chest", "chest"},
    {"head", "head"},
    {"thigh.left", "thigh.right"},
    {"shin.left", "shin.right"},
    {"foot.left", "foot.right"},
    {"upper_arm.left", "upper_arm.right"},
    {"forearm.left", "forearm.right"},
    {"hand.left", "hand.right"},
};

/// A landmark's index is one of these, plus LANDMARK_KINDS for each earlier notify with its name.
enum {
    NOTIFY_START,
    NOTIFY_END,
    SECTION_START,
    SECTION_END,
    LANDMARK_KINDS
};

static const char *text_of(const amble_archetype *archetype, FieldType type, int32_t index)
{
    const amble_pack *pack = archetype->rig.pack;
    switch (type) {
    case FIELD_CLIP:
        return pack_text(pack, pack->clips[index].name);
    case FIELD_SECTION:
        return pack_text(pack, pack->sections[index].name);
    case FIELD_ADDITIVE:
        return pack_text(pack, pack->clips[pack->additives[index].clip].name);
    case FIELD_OVERLAY:
        return pack_overlay_name(pack, (uint32_t)index);
    case FIELD_MASK:
        return archetype->rig.masks[index].name;
    case FIELD_ITEM:
        return archetype->rig.items.names[index];
    case FIELD_MODULE:
        return archetype->list.modules[index]->name;
    case FIELD_SEGMENT: {
        const Segment *segment = &archetype->physics_asset.segments[index];
        return SEGMENT_NAMES[segment->kind][segment->side == SIDE_RIGHT];
    }
    default:
        return pack_text(pack, (uint32_t)index);
    }
}

SchemaName archetype_name(const amble_archetype *archetype, FieldType type, int32_t index)
{
    const GameModule *games = type == FIELD_MODULE ? game_module_at(&archetype->game, (uint32_t)index) : NULL;
    return (SchemaName){type, index, text_of(archetype, type, index), games ? games->desc.version : 0,
                        type == FIELD_CLIP ? clip_duration(&archetype->rig.pack->clips[index]) : 0};
}

static int32_t find_text(const amble_pack *pack, const char *text)
{
    for (int i = 0; i < pack->notify_count; i++)
        if (strcmp(pack_text(pack, pack->notifies[i].name), text) == 0)
            return (int32_t)pack->notifies[i].name;
    const int clip = amble_pack_find_clip(pack, text);
    return clip == NO_CLIP ? -1 : (int32_t)pack->clips[clip].name;
}

/// The old index is tried first. Of things that share a name, the last wins, as a pack's own mask does.
static int32_t find_by_name(const amble_archetype *archetype, const SchemaName *name)
{
    const int count = reference_count(archetype, name->type);
    if (name->index < count && strcmp(text_of(archetype, name->type, name->index), name->name) == 0)
        return name->index;
    if (name->type == FIELD_TEXT)
        return find_text(archetype->rig.pack, name->name);
    int32_t index = count - 1;
    while (index >= 0 && strcmp(text_of(archetype, name->type, index), name->name) != 0)
        index--;
    return index;
}

int32_t archetype_find(const amble_archetype *archetype, const StateSchema *schema, const SchemaName *name)
{
    if (name->type != FIELD_SECTION)
        return find_by_name(archetype, name);
    const SchemaName *clip_name = schema_clip_of(schema, name);
    const int clip = clip_name ? find_by_name(archetype, clip_name) : NO_CLIP;
    return clip == NO_CLIP ? NO_SECTION : pack_find_section(archetype->rig.pack, clip, name->name);
}

int clip_landmarks(const amble_pack *pack, int clip, SchemaName landmarks[MAX_LANDMARKS])
{
    int count = 0;
    for (int i = 0; i < pack->section_count && count + 2 <= MAX_LANDMARKS; i++) {
        const ClipSection *section = &pack->sections[i];
        if ((int)section->clip != clip)
            continue;
        const char *name = pack_text(pack, section->name);
        landmarks[count++] = (SchemaName){FIELD_LANDMARK, SECTION_START, name, .time = section->from};
        landmarks[count++] = (SchemaName){FIELD_LANDMARK, SECTION_END, name, .time = section->to};
    }
    const Clip *record = &pack->clips[clip];
    const Notify *first = pack->notifies + record->events.first;
    for (uint32_t i = 0; i < record->events.count && count + 2 <= MAX_LANDMARKS; i++) {
        const char *name = pack_text(pack, first[i].name);
        int32_t index = 0;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            index += strcmp(pack_text(pack, first[earlier].name), name) == 0 ? LANDMARK_KINDS : 0;
        landmarks[count++] = (SchemaName){FIELD_LANDMARK, index + NOTIFY_START, name, .time = first[i].time};
        if (first[i].duration > 0)
            landmarks[count++] =
                (SchemaName){FIELD_LANDMARK, index + NOTIFY_END, name, .time = notify_end(record, &first[i])};
    }
    return count;
}

const SchemaName *schema_name(const StateSchema *schema, FieldType type, int32_t index)
{
    for (int i = 0; i < schema->name_count; i++)
        if (schema->names[i].type == type && schema->names[i].index == index)
            return &schema->names[i];
    return NULL;
}

const SchemaName *schema_clip_of(const StateSchema *schema, const SchemaName *section)
{
    while (section > schema->names && section->type != FIELD_CLIP)
        section--;
    return section->type == FIELD_CLIP ? section : NULL;
}
