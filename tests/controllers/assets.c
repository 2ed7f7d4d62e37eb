#include "controllers/assets.h"

#include <string.h>

const char *const CONTROLLER_NAMES[CONTROLLER_COUNT] = {"matching", "layered", "distance"};

/// Replaces one of the pack's arrays with a copy that has room for more, and gives the first new item.
#define EXTEND(arena, type, array, count, more)                                                       \
    ((array) = extended(arena, array, sizeof(type) * (size_t)(count), sizeof(type) * (size_t)(more)), \
     (count) += (int)(more), (type *)(array) + (count) - (int)(more))

static void *extended(Arena *arena, const void *items, size_t size, size_t more)
{
    void *copy = arena_allocate(arena, size + more, 1);
    return size > 0 ? memcpy(copy, items, size) : copy;
}

bool clip_has_role(const amble_pack *pack, int clip, const char *text)
{
    for (const ClipRole *role = pack->roles; role < pack->roles + pack->role_count; role++)
        if ((int)role->clip == clip && strstr(pack_text(pack, role->name), text))
            return true;
    return !text[0];
}

static Clip *editable_clips(Arena *arena, amble_pack *pack)
{
    Clip *clips = ARENA_COPY(arena, Clip, pack->clips, pack->clip_count);
    pack->clips = clips;
    return clips;
}

void assets_adopt(Arena *arena, amble_pack *pack, const char *text)
{
    Clip *clips = editable_clips(arena, pack);
    for (int i = 0; i < pack->clip_count; i++)
        if (clip_has_role(pack, i, text))
            clips[i].flags &= ~(uint32_t)CLIP_GENERATED;
}

/// Copies the chosen clips with their own keys, roots and spans, and gives each one's copy or NO_CLIP.
static int *copy_clips(Arena *arena, amble_pack *pack, const bool *is_chosen)
{
    const amble_pack old = *pack;
    int *copies = ARENA_ARRAY(arena, int, old.clip_count);
    memcpy(EXTEND(arena, unsigned char, pack->keys, pack->key_size, old.key_size), old.keys,
           (size_t)old.key_size);
    memcpy(EXTEND(arena, Root, pack->roots, pack->root_count, old.root_count), old.roots,
           sizeof(Root) * (size_t)old.root_count);
    memcpy(EXTEND(arena, Span, pack->spans, pack->span_count, old.span_count), old.spans,
           sizeof(Span) * (size_t)old.span_count);
    for (int i = 0; i < old.clip_count; i++) {
        copies[i] = is_chosen[i] ? pack->clip_count : NO_CLIP;
        if (!is_chosen[i])
            continue;
        Clip *copy = EXTEND(arena, Clip, pack->clips, pack->clip_count, 1);
        *copy = old.clips[i];
        copy->flags &= ~(uint32_t)CLIP_GENERATED;
        copy->keys.first += (uint32_t)old.key_size;
        copy->first_root += (uint32_t)old.root_count;
        copy->spans.first += (uint32_t)old.span_count;
    }
    return copies;
}

static void add_role(Arena *arena, amble_pack *pack, const char *role, int clip)
{
    const ClipRole last = pack->roles[pack->role_count - 1];
    const bool is_variant = strcmp(pack_text(pack, last.name), role) == 0;
    const ClipRole added = {is_variant ? last.name : edit_add_text(arena, pack, role), (uint32_t)clip};
    *EXTEND(arena, ClipRole, pack->roles, pack->role_count, 1) = added;
}

int assets_copy(Arena *arena, amble_pack *pack, const char *role, const char *new_role)
{
    const int source = clip_with_role(pack, role);
    bool *is_chosen = ARENA_ARRAY(arena, bool, pack->clip_count);
    is_chosen[source] = true;
    const int copy = copy_clips(arena, pack, is_chosen)[source];
    add_role(arena, pack, new_role, copy);
    return copy;
}

void assets_give_item(Arena *arena, amble_pack *pack, const char *item, const char *text)
{
    const amble_pack old = *pack;
    bool *is_chosen = ARENA_ARRAY(arena, bool, pack->clip_count);
    for (const ClipRole *role = old.roles; role < old.roles + old.role_count; role++)
        is_chosen[role->clip] |=
            !role_has_item(pack_text(&old, role->name)) && strstr(pack_text(&old, role->name), text);
    const int *copies = copy_clips(arena, pack, is_chosen);
    for (const ClipRole *role = old.roles; role < old.roles + old.role_count; role++)
        if (is_chosen[role->clip] && !role_has_item(pack_text(&old, role->name)))
            add_role(arena, pack, arena_format(arena, "%s:%s", item, pack_text(&old, role->name)),
                     copies[role->clip]);
}

void assets_tag(Arena *arena, amble_pack *pack, const char *text, uint32_t tags)
{
    Span *spans = ARENA_COPY(arena, Span, pack->spans, pack->span_count);
    pack->spans = spans;
    for (int i = 0; i < pack->clip_count; i++)
        for (uint32_t s = 0; s < pack->clips[i].spans.count && clip_has_role(pack, i, text); s++)
            spans[pack->clips[i].spans.first + s].tags |= tags;
}

void assets_set_curve(Arena *arena, amble_pack *pack, const char *text, const char *name, float first,
                      float last)
{

    if (pack_curve_index(pack, name) < 0) {
        const uint32_t offset = edit_add_text(arena, pack, name);
        *EXTEND(arena, uint32_t, pack->curve_names, pack->curve_name_count, 1) = offset;
    }
    const amble_pack old = *pack;
    Clip *clips = editable_clips(arena, pack);
    Curve *curves = EXTEND(arena, Curve, pack->curves, pack->curve_count, old.curve_count + old.clip_count);
    uint16_t *samples = EXTEND(arena, uint16_t, pack->samples, pack->sample_count, old.root_count);
    for (int i = 0; i < pack->clip_count; i++) {
        Clip *clip = &clips[i];
        if (!clip_has_role(pack, i, text))
            continue;
        memcpy(curves, old.curves + clip->curves.first, sizeof *curves * clip->curves.count);
        clip->curves = (Range){(uint32_t)(curves - pack->curves), clip->curves.count + 1};
        curves += clip->curves.count;
        curves[-1] = (Curve){(uint32_t)pack_curve_index(pack, name),
                             {(uint32_t)(samples - pack->samples), clip->frame_count},
                             first,
                             (last - first) / (float)(clip->frame_count - 1)};
        for (uint32_t frame = 0; frame < clip->frame_count; frame++)
            *samples++ = (uint16_t)frame;
    }
}

void assets_set_response(Arena *arena, amble_pack *pack, Response response, ResponseCurve curve)
{
    const PackResponseCurve added = {edit_add_text(arena, pack, RESPONSE_CURVES[response].name),
                                     {(uint32_t)pack->curve_point_count, (uint32_t)curve.count}};
    memcpy(EXTEND(arena, CurvePoint, pack->curve_points, pack->curve_point_count, curve.count), curve.points,
           sizeof(CurvePoint) * (size_t)curve.count);
    *EXTEND(arena, PackResponseCurve, pack->response_curves, pack->response_curve_count, 1) = added;
}

float role_weight(const Actor *actor, const char *text)
{
    float weight = 0;
    amble_playing playing = {.size = sizeof playing};
    for (uint32_t i = 0; amble_character_playing(actor->archetype, actor->character, i, &playing); i++)
        weight += clip_has_role(actor->pack, (int)playing.clip, text) ? playing.weight : 0;
    return weight;
}

float peak_role_weight(Actor *actor, const char *text, float seconds)
{
    float peak = 0;
    for (int tick = 0; (float)tick * actor->context.dt < seconds; tick++) {
        actor_tick(actor);
        peak = maximum(peak, role_weight(actor, text));
    }
    return peak;
}

const char *actor_state(const Actor *actor)
{
    amble_state state = {.size = sizeof state};
    amble_character_state(actor->archetype, actor->character, &state);
    return state.name;
}
