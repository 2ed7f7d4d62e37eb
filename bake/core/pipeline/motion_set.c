#include "core/pipeline/motion_set.h"

#include "core/analysis/motion_role.h"
#include "core/support/role_lookup.h"
#include "pack/items.h"

bool roles_share_cell(const char *name, const char *other)
{
    const size_t item = (size_t)(role_without_item(name) - name);
    if (role_without_item(other) != other + item || strncmp(name, other, item) != 0)
        return false;
    if (role_is_kind_of(other, name))
        return true;
    const Role role = role_parse(name);
    return ROLE_TABLE[role.kind].suffix != SUFFIX_ANY && role_equals(role, role_parse(other));
}

const RoleEntry *motion_set_find(const MotionSet *set, const char *name)
{
    for (const RoleEntry *entry = set->entries; entry && entry < set->entries + set->count; entry++)
        if (entry->take && roles_share_cell(entry->name, name))
            return entry;
    return NULL;
}

bool motion_set_has_name(const MotionSet *set, const char *name)
{
    for (int i = 0; i < set->count; i++)
        if (strcmp(set->entries[i].name, name) == 0)
            return true;
    return false;
}

const RoleEntry *motion_set_nearest(const MotionSet *set, Role role, float speed)
{
    if (!role_exists(role))
        return NULL;
    const RoleName name = role_name(role);
    const RoleEntry *nearest = NULL;
    for (const RoleEntry *entry = set->entries; entry && entry < set->entries + set->count; entry++)
        if (entry->take && strcmp(entry->name, name.text) == 0 &&
            (!nearest || (speed > 0 &&
                          fabsf(logarithm(entry->speed / speed)) < fabsf(logarithm(nearest->speed / speed)))))
            nearest = entry;
    return nearest;
}

const char *motion_set_clip_name(const MotionSet *set, const RoleEntry *entry)
{
    const amble_pack *pack = &set->writer->pack;
    return arena_format(set->arena, "%s", pack_text(pack, pack->clips[entry->clip].name));
}

void motion_set_lend(MotionSet *set, RoleEntry entry, const char *name)
{
    entry.name = arena_format(set->arena, "%s", name);
    *ARENA_PUSH(set->arena, set->entries, set->count) = entry;
}

const char *mirrored_clip_name(Arena *arena, const char *name)
{
    return arena_format(arena, "%s (mirrored)", name);
}

bool motion_set_add(MotionSet *set, const Take *take, bool is_cut, amble_error *error)
{
    const amble_pack *pack = &set->writer->pack;
    Take named = *take;
    const char *wanted =
        take->flags & CLIP_MIRRORED ? mirrored_clip_name(set->arena, take->name) : take->name;
    named.name = take->flags & CLIP_STARTER ? take->name : wanted;
    for (int number = 2; amble_pack_find_clip(pack, named.name) >= 0; number++)
        named.name = arena_format(set->arena, "%s %d", wanted, number);
    const bool is_kept = take->role_count > 0 && !(take->flags & CLIP_GENERATED);
    const RoleEntry entry = {NULL,
                             pack->clip_count,
                             take->flags,
                             take_mean_speed(take),
                             is_kept ? ARENA_COPY(set->arena, Take, take, 1) : NULL,
                             is_cut};
    for (int i = 0; i < take->role_count; i++) {
        const char *name = take->roles[i];
        motion_set_lend(set, entry, name);
        // A cycle that the user names for its speed is one more variant of the plain role.
        const Role role = role_parse(name);
        const size_t plain = (size_t)(role_without_item(name) - name) + strlen(role_name(role).text);
        if (is_kept && ROLE_TABLE[role.kind].suffix == SUFFIX_SPEED && name[plain])
            motion_set_lend(set, entry, arena_format(set->arena, "%.*s", (int)plain, name));
    }
    return writer_add_take(set->writer, &named, error);
}

void motion_set_write(const MotionSet *set)
{
    bool *is_written = ARENA_ARRAY(set->arena, bool, set->count);
    for (int first = 0; first < set->count; first++) {
        for (int i = first; i < set->count && (i > first || !is_written[first]); i++) {
            if (strcmp(set->entries[i].name, set->entries[first].name) != 0)
                continue;
            writer_add_role(set->writer, set->entries[i].name, set->entries[i].clip);
            is_written[i] = true;
        }
    }
}
