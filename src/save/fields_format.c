#include "save/fields_format.h"

#include "base/error.h"

enum {
    MAX_SCHEMA_FIELDS = 1 << 14,
    MAX_SCHEMA_NAMES = 1 << 20,
    MAX_VALUES_SIZE = 1 << 20
};

typedef struct SchemaHeader {
    uint32_t values_size;
    uint32_t field_count;
    uint32_t name_count;
} SchemaHeader;

/// A field or a name. As bytes it is the type in one, the three numbers, and the text with its final zero.
typedef struct Record {
    uint8_t type;
    uint32_t numbers[3];
    const char *text;
} Record;

enum {
    FIELD_NUMBERS = 2,
    NAME_NUMBERS = 3
};

static void put(SchemaWriter *writer, const void *bytes, size_t size)
{
    if (writer->out)
        memcpy(writer->out + writer->size, bytes, size);
    writer->size += size;
}

static void put_record(SchemaWriter *writer, const Record *record, size_t number_count)
{
    put(writer, &record->type, sizeof record->type);
    put(writer, record->numbers, sizeof(uint32_t) * number_count);
    put(writer, record->text, strlen(record->text) + 1);
}

SchemaWriter schema_writer_begin(void *out)
{
    return (SchemaWriter){out, .size = sizeof(SchemaHeader)};
}

void schema_put_field(SchemaWriter *writer, SchemaField field)
{
    put_record(writer, &(Record){(uint8_t)field.type, {field.offset, field.count}, field.name},
               FIELD_NUMBERS);
    writer->field_count++;
}

void schema_put_name(SchemaWriter *writer, SchemaName name)
{
    Record record = {(uint8_t)name.type, {(uint32_t)name.index, name.version}, name.name};
    memcpy(&record.numbers[2], &name.time, sizeof name.time);
    put_record(writer, &record, NAME_NUMBERS);
    writer->name_count++;
}

size_t schema_writer_finish(SchemaWriter *writer, uint32_t values_size)
{
    const SchemaHeader header = {values_size, writer->field_count, writer->name_count};
    if (writer->out)
        memcpy(writer->out, &header, sizeof header);
    return writer->size;
}

size_t schema_write(const StateSchema *schema, void *out)
{
    SchemaWriter writer = schema_writer_begin(out);
    for (int i = 0; i < schema->field_count; i++)
        schema_put_field(&writer, schema->fields[i]);
    for (int i = 0; i < schema->name_count; i++)
        schema_put_name(&writer, schema->names[i]);
    return schema_writer_finish(&writer, schema->size);
}

// Reading

typedef struct SchemaReader {
    const char *next;
    const char *end;
} SchemaReader;

static bool take_record(SchemaReader *reader, size_t number_count, Record *record)
{
    const size_t head = sizeof record->type + sizeof(uint32_t) * number_count;
    const size_t left = (size_t)(reader->end - reader->next);
    const char *zero = left > head ? memchr(reader->next + head, 0, left - head) : NULL;
    if (!zero)
        return false;
    *record = (Record){(uint8_t)reader->next[0], .text = reader->next + head};
    memcpy(record->numbers, reader->next + sizeof record->type, sizeof(uint32_t) * number_count);
    reader->next = zero + 1;
    return true;
}

static bool take_field(SchemaReader *reader, uint32_t values_size, SchemaField *field)
{
    Record record;
    if (!take_record(reader, FIELD_NUMBERS, &record) || record.type < FIELD_FLOAT ||
        record.type > FIELD_MODULE)
        return false;
    *field = (SchemaField){record.text, record.numbers[0], (FieldType)record.type, record.numbers[1]};
    return field->offset + (uint64_t)field->count * field_unit(field->type) <= values_size;
}

static bool take_name(SchemaReader *reader, SchemaName *name)
{
    Record record;
    if (!take_record(reader, NAME_NUMBERS, &record) || record.type < FIELD_CLIP ||
        record.type > FIELD_LANDMARK || record.numbers[0] > INT32_MAX)
        return false;
    *name = (SchemaName){(FieldType)record.type, (int32_t)record.numbers[0], record.text,
                         .version = record.numbers[1]};
    memcpy(&name->time, &record.numbers[2], sizeof name->time);
    return name->time >= (name->type == FIELD_CLIP ? FLT_MIN : 0) && name->time <= LARGEST_SAVED_FLOAT;
}

/// Checks every record, and stores them unless the arrays are NULL.
static bool take_records(SchemaReader *reader, SchemaHeader header, SchemaField *fields, SchemaName *names,
                         amble_error *error)
{
    SchemaField field;
    SchemaName name;
    for (uint32_t i = 0; i < header.field_count; i++)
        if (!take_field(reader, header.values_size, fields ? &fields[i] : &field))
            return FAIL(error, "field %u of its schema is cut short or out of range", i);
    for (uint32_t i = 0; i < header.name_count; i++)
        if (!take_name(reader, names ? &names[i] : &name))
            return FAIL(error, "name %u of its schema is cut short or out of range", i);
    return true;
}

static bool take_header(const void *bytes, size_t size, SchemaHeader *header, amble_error *error)
{
    if (size < sizeof *header)
        return FAIL(error, "its schema is cut short");
    memcpy(header, bytes, sizeof *header);
    return (header->values_size <= MAX_VALUES_SIZE && header->field_count <= MAX_SCHEMA_FIELDS &&
            header->name_count <= MAX_SCHEMA_NAMES) ||
           FAIL(error,
                "its schema has %u fields, %u names and %u bytes of values, over the limits of %d, %d and %d",
                header->field_count, header->name_count, header->values_size, MAX_SCHEMA_FIELDS,
                MAX_SCHEMA_NAMES, MAX_VALUES_SIZE);
}

StateSchema *schema_read(const void *bytes, size_t size, size_t *taken, const amble_allocator *allocator,
                         amble_error *error)
{
    SchemaHeader header;
    if (!take_header(bytes, size, &header, error))
        return NULL;
    const char *records = (const char *)bytes + sizeof header;
    SchemaReader reader = {records, (const char *)bytes + size};
    if (!take_records(&reader, header, NULL, NULL, error))
        return NULL;
    const size_t records_size = (size_t)(reader.next - records);
    StateSchema *schema = memory_allocate(allocator, 1,
                                          sizeof *schema + sizeof(SchemaField) * header.field_count +
                                              sizeof(SchemaName) * header.name_count + records_size,
                                          error);
    if (!schema)
        return NULL;
    SchemaField *fields = (SchemaField *)(schema + 1);
    SchemaName *names = (SchemaName *)(fields + header.field_count);
    const char *copy = memcpy(names + header.name_count, records, records_size);
    take_records(&(SchemaReader){copy, copy + records_size}, header, fields, names, NULL);
    *schema =
        (StateSchema){fields, (int)header.field_count, names, (int)header.name_count, header.values_size};
    if (taken)
        *taken = sizeof header + records_size;
    return schema;
}
