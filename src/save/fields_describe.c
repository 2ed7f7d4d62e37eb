// Schemas of an archetype's characters, and of the part of one character that a saved game needs.
#include "save/fields_format.h"
#include "save/fields_names.h"

static void put_field(SchemaWriter *writer, const FieldSite *site, uint32_t offset)
{
    char buffer[FIELD_NAME_SIZE];
    const FieldType type = site->field->type;
    schema_put_field(writer,
                     (SchemaField){field_name(site, buffer), offset, type, site->size / field_unit(type)});
}

/// A clip brings its sections and landmarks.
static void put_name(SchemaWriter *writer, const amble_archetype *archetype, FieldType type, int32_t index)
{
    const amble_pack *pack = archetype->rig.pack;
    schema_put_name(writer, archetype_name(archetype, type, index));
    if (type != FIELD_CLIP)
        return;
    for (int i = 0; i < pack->section_count; i++)
        if ((int)pack->sections[i].clip == index)
            schema_put_name(writer, archetype_name(archetype, FIELD_SECTION, i));
    SchemaName landmarks[MAX_LANDMARKS];
    const int count = clip_landmarks(pack, index, landmarks);
    for (int i = 0; i < count; i++)
        schema_put_name(writer, landmarks[i]);
}

static void put_all_names(SchemaWriter *writer, const amble_archetype *archetype, FieldType type)
{
    for (int32_t index = 0; index < reference_count(archetype, type); index++)
        put_name(writer, archetype, type, index);
}

// An archetype

/// The texts that a montage's events can have.
static void put_texts(SchemaWriter *writer, const amble_archetype *archetype)
{
    const amble_pack *pack = archetype->rig.pack;
    for (int i = 0; i < pack->clip_count; i++)
        put_name(writer, archetype, FIELD_TEXT, (int32_t)pack->clips[i].name);
    for (int i = 0; i < pack->notify_count; i++) {
        int first = 0;
        while (pack->notifies[first].name != pack->notifies[i].name)
            first++;
        if (first == i)
            put_name(writer, archetype, FIELD_TEXT, (int32_t)pack->notifies[i].name);
    }
}

static void describe_field(const FieldSite *site, void *writer)
{
    if (site->field->type != FIELD_UNUSED)
        put_field(writer, site, site->offset);
}

static size_t describe(const amble_archetype *archetype, SchemaScope scope, void *out)
{
    static const FieldType OF_RELEASE[] = {FIELD_MODULE, FIELD_MASK, FIELD_ITEM, FIELD_SEGMENT};
    static const FieldType OF_PACK[] = {FIELD_OVERLAY, FIELD_ADDITIVE, FIELD_CLIP};
    SchemaWriter writer = schema_writer_begin(out);
    fields_walk(archetype, describe_field, &writer);
    for (int i = 0; i < COUNT_OF(OF_RELEASE); i++)
        put_all_names(&writer, archetype, OF_RELEASE[i]);
    if (scope == FOR_ANY_PACK) {
        for (int i = 0; i < COUNT_OF(OF_PACK); i++)
            put_all_names(&writer, archetype, OF_PACK[i]);
        put_texts(&writer, archetype);
    }
    return schema_writer_finish(&writer, gameplay_values_size(archetype));
}

StateSchema *schema_describe(const amble_archetype *archetype, SchemaScope scope,
                             const amble_allocator *allocator, amble_error *error)
{
    const size_t size = describe(archetype, scope, NULL);
    void *bytes = memory_allocate(allocator, 1, size, error);
    if (!bytes)
        return NULL;
    describe(archetype, scope, bytes);
    StateSchema *schema = schema_read(bytes, size, NULL, allocator, error);
    memory_release(allocator, bytes);
    return schema;
}

// One character

typedef struct Reference {
    FieldType type;
    int32_t index;
} Reference;

typedef struct Excerpt {
    const amble_archetype *archetype;
    const Gameplay *values;
    Mover fresh; ///< The only state that is not zero in a new character.
    SchemaWriter writer;
    unsigned char *out; ///< For the values.
    uint32_t size;      ///< Of the values so far.
    int reference_count;
    Reference references[MAX_REFERENCES];
} Excerpt;

static bool is_wanted(const Excerpt *excerpt, const FieldSite *site)
{
    const FieldType type = site->field->type;
    const size_t in_mover = site->offset - offsetof(Gameplay, mover);
    return type != FIELD_UNUSED &&
           (type == FIELD_GAME_STATE ||
            !bytes_are_zero((const char *)excerpt->values + site->offset, site->size) ||
            (in_mover < sizeof(Mover) &&
             !bytes_are_zero((const char *)&excerpt->fresh + in_mover, site->size)) ||
            (field_is_reference(type) && field_is_in_use(site, excerpt->archetype, excerpt->values)));
}

static void note_reference(Excerpt *excerpt, FieldType type, int32_t index)
{
    if (index < 0 || index >= reference_count(excerpt->archetype, type))
        return;
    const Reference wanted =
        type == FIELD_SECTION
            ? (Reference){FIELD_CLIP, (int32_t)excerpt->archetype->rig.pack->sections[index].clip}
            : (Reference){type, index};
    for (int i = 0; i < excerpt->reference_count; i++)
        if (excerpt->references[i].type == wanted.type && excerpt->references[i].index == wanted.index)
            return;
    excerpt->references[excerpt->reference_count++] = wanted;
}

static void excerpt_field(const FieldSite *site, void *user)
{
    Excerpt *excerpt = user;
    const StateField *field = site->field;
    if (!is_wanted(excerpt, site))
        return;
    put_field(&excerpt->writer, site, excerpt->size);
    excerpt->size += site->size;
    if (field->type == FIELD_GAME_STATE)
        note_reference(excerpt, FIELD_MODULE, site->module);
    for (int32_t segment = 0; field->is_by_segment && segment < MAX_SEGMENTS; segment++)
        note_reference(excerpt, FIELD_SEGMENT, segment);
    for (uint32_t at = 0; field_is_reference(field->type) && at < site->size; at += sizeof(int32_t)) {
        int32_t value;
        memcpy(&value, (const char *)excerpt->values + site->offset + at, sizeof value);
        note_reference(excerpt, field->type, value - field->is_one_based);
    }
}

/// Floats are brought into range, so that whatever a game has done, its save loads.
static void excerpt_value(const FieldSite *site, void *user)
{
    Excerpt *excerpt = user;
    const FieldType type = site->field->type;
    if (!is_wanted(excerpt, site))
        return;
    unsigned char *out = memcpy(excerpt->out, (const char *)excerpt->values + site->offset, site->size);
    for (uint32_t at = 0; field_is_real(type) && at < site->size; at += field_unit(type))
        field_store_real(type, out + at, field_clamp(site->field, field_load_real(type, out + at)));
    excerpt->out += site->size;
}

size_t schema_write_excerpt(const amble_archetype *archetype, const Gameplay *values, void *out)
{
    Excerpt excerpt = {archetype, values, .writer = schema_writer_begin(out)};
    mover_reset(&excerpt.fresh, (Point){0}, 0);
    fields_walk(archetype, excerpt_field, &excerpt);
    for (int i = 0; i < excerpt.reference_count; i++)
        put_name(&excerpt.writer, archetype, excerpt.references[i].type, excerpt.references[i].index);
    const size_t schema_size = schema_writer_finish(&excerpt.writer, excerpt.size);
    if (out) {
        excerpt.out = (unsigned char *)out + schema_size;
        fields_walk(archetype, excerpt_value, &excerpt);
    }
    return schema_size + excerpt.size;
}
