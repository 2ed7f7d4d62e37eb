#include "pack/pack_edit.h"

#include <string.h>

static void *grown(Arena *arena, const void *items, size_t size, size_t more)
{
    return memcpy(arena_allocate(arena, size + more, 1), items, size);
}

uint32_t edit_add_text(Arena *arena, amble_pack *pack, const char *text)
{
    const int name = pack->string_size;
    const size_t size = strlen(text) + 1;
    char *strings = grown(arena, pack->strings, (size_t)name, size);
    memcpy(strings + name, text, size);
    pack->strings = strings;
    pack->string_size += (int)size;
    return (uint32_t)name;
}

int clip_with_role(const amble_pack *pack, const char *role)
{
    const int clip = pack_clip_for_role(pack, role);
    cr_assert_neq(clip, NO_CLIP, "no clip is %s", role);
    return clip;
}

void edit_drop_roles(Arena *arena, amble_pack *pack, const char *text)
{
    ClipRole *kept = ARENA_ARRAY(arena, ClipRole, pack->role_count);
    int count = 0;
    for (int i = 0; i < pack->role_count; i++)
        if (!strstr(pack_text(pack, pack->roles[i].name), text))
            kept[count++] = pack->roles[i];
    pack->roles = kept;
    pack->role_count = count;
}

void edit_add_role(Arena *arena, amble_pack *pack, const char *role, const char *other)
{
    const uint32_t clip = (uint32_t)clip_with_role(pack, other);
    ClipRole *roles = grown(arena, pack->roles, sizeof *roles * (size_t)pack->role_count, sizeof *roles);
    roles[pack->role_count++] = (ClipRole){edit_add_text(arena, pack, role), clip};
    pack->roles = roles;
}

void edit_set_event(Arena *arena, amble_pack *pack, int clip, const char *name, float time, float duration)
{
    Clip *clips = ARENA_COPY(arena, Clip, pack->clips, pack->clip_count);
    Notify *notifies =
        grown(arena, pack->notifies, sizeof *notifies * (size_t)pack->notify_count, sizeof *notifies);
    clips[clip].events = (Range){(uint32_t)pack->notify_count, 1};
    notifies[pack->notify_count++] = (Notify){edit_add_text(arena, pack, name), time, duration};
    pack->clips = clips;
    pack->notifies = notifies;
}

void edit_shorten_clip(Arena *arena, amble_pack *pack, int clip, float factor)
{
    Root *roots = ARENA_COPY(arena, Root, pack->roots, pack->root_count);
    for (uint32_t frame = 0; frame < pack->clips[clip].frame_count; frame++) {
        Root *root = &roots[pack->clips[clip].first_root + frame];
        root->position = vec3_scale(root->position, factor);
    }
    pack->roots = roots;
}
