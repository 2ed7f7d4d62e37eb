#include "character/gameplay_fields.h"

#include <stdio.h>

static const StateField INTENT_FIELDS[] = {
    {MEMBER(Intent, move.stick), FIELD_FLOAT, .low = -2, .high = 2},
    {MEMBER(Intent, move.gait), FIELD_INT, .count = AMBLE_GAIT_SPRINT + 1},
    {MEMBER(Intent, move.crouch), FIELD_FLAG},
    {MEMBER(Intent, move.jump), FIELD_FLAG},
    {MEMBER(Intent, move.driven), FIELD_FLAG},
    {MEMBER(Intent, move.is_busy), FIELD_FLAG},
    {MEMBER(Intent, move.flies), FIELD_FLAG},
    {MEMBER(Intent, move.unused), FIELD_UNUSED},
    {MEMBER(Intent, move.driven_velocity), FIELD_FLOAT},
    {MEMBER(Intent, view_yaw), FIELD_FLOAT},
    {MEMBER(Intent, view_pitch), FIELD_FLOAT, .low = -2, .high = 2},
    {MEMBER(Intent, facing), FIELD_INT, .count = AMBLE_FACING_AIM + 1},
    {MEMBER(Intent, overlay), FIELD_OVERLAY},
    {MEMBER(Intent, facts), FIELD_INT},
    {MEMBER(Intent, first_person), FIELD_FLAG},
    {MEMBER(Intent, roll), FIELD_FLAG},
    {MEMBER(Intent, roll_is_down), FIELD_FLAG},
    {MEMBER(Intent, slide), FIELD_FLAG},
    {MEMBER(Intent, slide_is_down), FIELD_FLAG},
    {MEMBER(Intent, ragdoll), FIELD_FLAG},
    {MEMBER(Intent, unused), FIELD_UNUSED},
    {0},
};

static bool action_is_active(const void *action)
{
    return ((const ActionState *)action)->is_active;
}

static const StateField ACTION_FIELDS[] = {
    {MEMBER(ActionState, owner), FIELD_MODULE, .is_in_use = action_is_active},
    {MEMBER(ActionState, mode), FIELD_INT},
    {MEMBER(ActionState, clip), FIELD_CLIP, .is_in_use = action_is_active, .may_be_none = true},
    {MEMBER(ActionState, start_time), FIELD_FLOAT},
    {MEMBER(ActionState, time), FIELD_FLOAT},
    {MEMBER(ActionState, rate), FIELD_FLOAT},
    {MEMBER(ActionState, blend_out), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(ActionState, just_ended), FIELD_FLOAT},
    {MEMBER(ActionState, change_count), FIELD_INT},
    {MEMBER(ActionState, change_time), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(ActionState, pending_mode), FIELD_INT, .count = AMBLE_MODE_GETUP + 1},
    {MEMBER(ActionState, steers), FIELD_FLAG},
    {MEMBER(ActionState, is_active), FIELD_FLAG},
    {MEMBER(ActionState, drives), FIELD_FLAG},
    {MEMBER(ActionState, off_feet), FIELD_FLAG},
    {MEMBER(ActionState, is_controller), FIELD_FLAG},
    {MEMBER(ActionState, is_anchored), FIELD_FLAG},
    {MEMBER(ActionState, unused), FIELD_UNUSED},
    {0},
};

static const StateField GAMEPLAY_FIELDS[] = {
    {MEMBER(Gameplay, mover), FIELD_STRUCT, MOVER_FIELDS},
    {MEMBER(Gameplay, teleport.from), FIELD_DOUBLE},
    {MEMBER(Gameplay, teleport.to), FIELD_DOUBLE},
    {MEMBER(Gameplay, teleport.yaw_delta), FIELD_FLOAT},
    {MEMBER(Gameplay, teleport.is_pending), FIELD_INT},
    {MEMBER(Gameplay, intent), FIELD_STRUCT, INTENT_FIELDS},
    {MEMBER(Gameplay, facing.pending), FIELD_FLOAT},
    {MEMBER(Gameplay, action), FIELD_STRUCT, ACTION_FIELDS},
    {MEMBER(Gameplay, left_to_host), FIELD_INT, .count = 2},
    {MEMBER(Gameplay, bad_inputs), FIELD_INT},
    {MEMBER(Gameplay, interaction), FIELD_STRUCT, INTERACTION_FIELDS},
    {MEMBER(Gameplay, montages), FIELD_STRUCT, MONTAGES_FIELDS},
    {MEMBER(Gameplay, path), FIELD_STRUCT, PATH_FIELDS},
    {0},
};

int reference_count(const amble_archetype *archetype, FieldType type)
{
    const amble_pack *pack = archetype->rig.pack;
    const int counts[] = {
        [FIELD_CLIP] = pack->clip_count,
        [FIELD_SECTION] = pack->section_count,
        [FIELD_ADDITIVE] = pack->additive_count,
        [FIELD_OVERLAY] = pack->overlay_count + 1,
        [FIELD_TEXT] = pack->string_size,
        [FIELD_MASK] = joint_mask_count(pack),
        [FIELD_ITEM] = archetype->rig.items.count,
        [FIELD_MODULE] = archetype->list.count,
        [FIELD_SEGMENT] = archetype->physics_asset.count,
    };
    return counts[type];
}

typedef struct Walk {
    FieldVisitor *visit;
    void *user;
} Walk;

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tables.
static void walk_site(const Walk *walk, const FieldSite *site)
{
    if (site->field->type != FIELD_STRUCT) {
        walk->visit(site, walk->user);
        return;
    }
    for (const StateField *field = site->field->members; field && field->name; field++) {
        const bool has_elements = field->type == FIELD_STRUCT && field->stride > 0;
        const uint32_t size = has_elements ? field->stride : field->size;
        for (uint32_t at = 0; at < field->size; at += size)
            walk_site(walk, &(FieldSite){field, site, site->offset + field->offset + at, size,
                                         has_elements ? (int)(at / size) : -1, site->module});
    }
}

void fields_walk(const amble_archetype *archetype, FieldVisitor *visit, void *user)
{
    const Walk walk = {visit, user};
    const StateField fixed = {.name = "", .type = FIELD_STRUCT, .members = GAMEPLAY_FIELDS};
    walk_site(&walk, &(FieldSite){&fixed, NULL, 0, sizeof(Gameplay), -1, -1});
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        const bool is_games = game_module_at(&archetype->game, (uint32_t)i) != NULL;
        const StateField root = {.name = module->name,
                                 .type = is_games ? FIELD_GAME_STATE : FIELD_STRUCT,
                                 .members = module->fields};
        walk_site(&walk, &(FieldSite){&root, NULL, module_gameplay_offset(archetype, i),
                                      (uint32_t)module->gameplay_size, -1, i});
    }
}

/// Writes the path so far, and returns its end. A table's path always fits.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tables.
static char *write_path(const FieldSite *site, char *start)
{
    char *end = site->parent ? write_path(site->parent, start) : start;
    if (end > start)
        *end++ = '.';
    for (const char *letter = site->field->name; *letter; letter++)
        *end++ = *letter;
    if (site->element >= 0)
        end += snprintf(end, (size_t)(start + FIELD_NAME_SIZE - end), ".%d", site->element);
    return end;
}

const char *field_name(const FieldSite *site, char buffer[FIELD_NAME_SIZE])
{
    if (!site->parent)
        return site->field->name;
    *write_path(site, buffer) = '\0';
    return buffer;
}

bool field_is_in_use(const FieldSite *site, const amble_archetype *archetype, const Gameplay *values)
{
    const char *holder = (const char *)values + site->parent->offset;
    if (site->field->is_in_use)
        return site->field->is_in_use(holder);
    if (site->module >= 0 && archetype->list.modules[site->module]->kind == MODULE_ACTION)
        return values->action.is_active && values->action.owner == (uint32_t)site->module;
    return !bytes_are_zero(holder, site->parent->size);
}
