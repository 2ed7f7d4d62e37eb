#include "save/fields_transfer.h"

#include "base/error.h"

// Matching a schema to an archetype

static bool is_integer(FieldType type)
{
    return type == FIELD_FLAG || type == FIELD_BYTE || type == FIELD_INT;
}

static bool converts(FieldType from, FieldType to)
{
    return from == to || (field_is_real(from) && field_is_real(to)) || (is_integer(from) && is_integer(to));
}

static void count_field(const FieldSite *site, void *count)
{
    (void)site;
    ++*(size_t *)count;
}

typedef struct Matching {
    const StateSchema *schema;
    const SchemaField **source;
    int next; ///< Where the search starts: schemas are mostly in today's order.
    const SchemaField *misfit;
} Matching;

static void match_field(const FieldSite *site, void *user)
{
    Matching *matching = user;
    const StateSchema *schema = matching->schema;
    const FieldType type = site->field->type;
    const SchemaField **source = matching->source++;
    char buffer[FIELD_NAME_SIZE];
    const char *name = field_name(site, buffer);
    for (int i = 0; i < schema->field_count && !*source && type != FIELD_UNUSED; i++) {
        const SchemaField *field = &schema->fields[(matching->next + i) % schema->field_count];
        // A game may give its module any name, even a field's.
        if ((field->type == FIELD_GAME_STATE) == (type == FIELD_GAME_STATE) && strcmp(field->name, name) == 0)
            *source = field;
    }
    if (!*source)
        return;
    matching->next = (int)(*source - schema->fields) + 1;
    if (!converts((*source)->type, type))
        matching->misfit = *source;
}

/// A body that the schema lacks takes its parent's values.
static void match_segments(Transfer *transfer)
{
    const PhysicsAsset *asset = &transfer->to->physics_asset;
    for (int i = 0; i < MAX_SEGMENTS; i++) {
        const bool is_named = i < asset->count && transfer->named_types >> FIELD_SEGMENT & 1;
        const int parent = is_named ? asset->segments[i].parent : NO_SEGMENT;
        transfer->segments[i] = parent == NO_SEGMENT ? i : transfer->segments[parent];
        for (int old = 0; is_named && old < MAX_SEGMENTS; old++)
            if (transfer_index(transfer, FIELD_SEGMENT, old) == i)
                transfer->segments[i] = old;
    }
}

Transfer *transfer_create(const StateSchema *from, const amble_archetype *to,
                          const amble_allocator *allocator, amble_error *error)
{
    size_t field_count = 0;
    fields_walk(to, count_field, &field_count);
    const size_t head = (sizeof(Transfer) / MEMORY_ALIGNMENT + 1) * MEMORY_ALIGNMENT;
    const size_t size = gameplay_values_size(to);
    Transfer *transfer = memory_allocate(
        allocator, 1, head + size + sizeof(void *) * (field_count + size / sizeof(int32_t)), error);
    if (!transfer)
        return NULL;
    transfer->from = from;
    transfer->to = to;
    transfer->values = (Gameplay *)((char *)transfer + head);
    transfer->sources = (const SchemaField **)((char *)transfer->values + size);
    transfer->lost = (const SchemaName **)(transfer->sources + field_count);
    for (int i = 0; i < from->name_count; i++)
        transfer->named_types |= 1u << from->names[i].type;
    match_segments(transfer);
    Matching matching = {from, .source = transfer->sources};
    fields_walk(to, match_field, &matching);
    if (!matching.misfit)
        return transfer;
    error_write(error, "\"%s\" has the wrong type", matching.misfit->name);
    memory_release(allocator, transfer);
    return NULL;
}

void transfer_make_strict(Transfer *transfer)
{
    transfer->is_strict = true;
}

int32_t transfer_index(const Transfer *transfer, FieldType type, int32_t index)
{
    if (!(transfer->named_types >> type & 1))
        return index >= 0 && index < reference_count(transfer->to, type) ? index : -1;
    const SchemaName *name = schema_name(transfer->from, type, index);
    return name ? archetype_find(transfer->to, transfer->from, name) : -1;
}

// Applying values

/// One pass over today's fields.
typedef struct Pass {
    Transfer *transfer;
    const unsigned char *given;
    void (*apply)(struct Pass *pass, const FieldSite *site, const SchemaField *source);
    const SchemaField **source;
    const SchemaField *bad; ///< One whose value is out of range.
} Pass;

static void pass_field(const FieldSite *site, void *user)
{
    Pass *pass = user;
    const SchemaField *source = *pass->source++;
    if (source && !pass->bad)
        pass->apply(pass, site, source);
}

static bool run_pass(Pass pass, amble_error *error)
{
    pass.source = pass.transfer->sources;
    fields_walk(pass.transfer->to, pass_field, &pass);
    return !pass.bad || FAIL(error, "\"%s\" is out of range", pass.bad->name);
}

static bool convert(const Transfer *transfer, const StateField *field, unsigned char *out, FieldType from,
                    const unsigned char *given)
{
    if (field_is_real(from)) {
        const double value = field_load_real(from, given);
        const double clamped = field_clamp(field, value);
        field_store_real(field->type, out, clamped);
        return isfinite(value) && (clamped == value || !transfer->is_strict);
    }
    uint32_t value = given[0];
    if (field_unit(from) == sizeof value)
        memcpy(&value, given, sizeof value);
    out[0] = (uint8_t)value;
    if (field_unit(field->type) == sizeof value)
        memcpy(out, &value, sizeof value);
    return field_unit(field->type) == sizeof value || value <= (field->type == FIELD_FLAG ? 1u : UINT8_MAX);
}

static void copy_field(Pass *pass, const FieldSite *site, const SchemaField *source)
{
    const Transfer *transfer = pass->transfer;
    const StateField *field = site->field;
    const size_t unit = field_unit(field->type);
    const size_t in_segment = field->stride / unit;
    unsigned char *out = (unsigned char *)transfer->values + site->offset;
    for (size_t i = 0; i < site->size / unit && field->type != FIELD_GAME_STATE; i++) {
        const size_t old = field->is_by_segment
                               ? (size_t)transfer->segments[i / in_segment] * in_segment + i % in_segment
                               : i;
        if (old < source->count && !convert(transfer, field, out + i * unit, source->type,
                                            pass->given + source->offset + old * field_unit(source->type)))
            pass->bad = source;
    }
}

/// State that is not in use is zero if it never was, and must stay so. If it is stale, it may be forgotten.
static void find_references(Pass *pass, const FieldSite *site, const SchemaField *source)
{
    Transfer *transfer = pass->transfer;
    const StateField *field = site->field;
    if (!field_is_reference(field->type) || !(transfer->named_types >> field->type & 1))
        return;
    const bool is_in_use = field_is_in_use(site, transfer->to, transfer->values);
    int32_t *references = (int32_t *)((char *)transfer->values + site->offset);
    for (int32_t *value = references; value < references + site->size / sizeof *value; value++) {
        if (*value < field->is_one_based || (*value == 0 && !is_in_use))
            continue;
        const SchemaName *name = schema_name(transfer->from, field->type, *value - field->is_one_based);
        if (!name) {
            pass->bad = source;
            return;
        }
        const int32_t index = archetype_find(transfer->to, transfer->from, name);
        *value = index < 0 ? 0 : index + field->is_one_based;
        *transfer_lost(transfer, value) = index < 0 && is_in_use ? name : NULL;
    }
}

static const SchemaName *old_module(const StateSchema *schema, const char *name)
{
    for (int i = 0; i < schema->name_count; i++)
        if (schema->names[i].type == FIELD_MODULE && strcmp(schema->names[i].name, name) == 0)
            return &schema->names[i];
    return NULL;
}

/// A module whose state is still fresh, and which does not have the character, has nothing to lose.
static void carry_game_state(Pass *pass, const FieldSite *site, const SchemaField *source)
{
    Transfer *transfer = pass->transfer;
    if (site->field->type != FIELD_GAME_STATE)
        return;
    const amble_module *desc = &game_module_at(&transfer->to->game, (uint32_t)site->module)->desc;
    const ModuleData data = module_data_in(transfer->to, transfer->values, site->module);
    const unsigned char *old = pass->given + source->offset;
    const SchemaName *name = old_module(transfer->from, desc->name);
    const ActionState *action = &transfer->values->action;
    const bool is_owner = action->is_active && action->owner == data.index;
    if (!is_owner && bytes_are_zero(old, source->count))
        return;
    const bool is_other_version = name && name->version != desc->version;
    const bool fits = !is_other_version && source->count == site->size;
    if (fits)
        memcpy(data.gameplay, old, site->size);
    const bool has_state =
        fits || (is_other_version && game_module_upgrade(&data, name->version, old, source->count));
    if (!has_state)
        transfer_report(transfer, AMBLE_LOST_MODULE, desc->name);
    if (is_owner && (!has_state || desc->kind == AMBLE_MODULE_MODIFIER))
        *transfer_lost(transfer, &action->owner) = name;
}

static void report_missing_modules(Transfer *transfer, const unsigned char *given)
{
    const GameModules *games = &transfer->to->game;
    for (int i = 0; i < transfer->from->field_count; i++) {
        const SchemaField *field = &transfer->from->fields[i];
        bool is_missing = field->type == FIELD_GAME_STATE && transfer->losses.count < AMBLE_MAX_LOSSES;
        for (int module = 0; module < games->count && is_missing; module++)
            is_missing = strcmp(games->list[module].desc.name, field->name) != 0;
        if (is_missing && !bytes_are_zero(given + field->offset, field->count))
            transfer_report(transfer, AMBLE_LOST_MODULE, field->name);
    }
}

bool transfer_apply(Transfer *transfer, const void *values, amble_character *character, amble_losses *losses,
                    amble_error *error)
{
    const amble_archetype *archetype = transfer->to;
    const size_t size = gameplay_values_size(archetype);
    memset(transfer->values, 0, size);
    memset((void *)transfer->lost, 0, sizeof(void *) * (size / sizeof(int32_t)));
    memset(&transfer->losses, 0, sizeof transfer->losses);
    mover_reset(&transfer->values->mover, (Point){0}, 0);
    if (!run_pass((Pass){transfer, values, .apply = copy_field}, error) ||
        !run_pass((Pass){transfer, values, .apply = find_references}, error) ||
        !gameplay_validate_ranges(archetype, transfer->values, error))
        return false;
    run_pass((Pass){transfer, values, .apply = carry_game_state}, NULL);
    report_missing_modules(transfer, values);
    transfer_refit(transfer);
    if (!gameplay_validate(archetype, transfer->values, error))
        return false;
    memcpy(&character->gameplay, transfer->values, size);
    sized_write(losses, &transfer->losses, sizeof transfer->losses);
    return true;
}
