/// A schema as bytes, which docs/saves.md describes. Files hold them, so the format is for ever.
#ifndef AMBLE_SAVE_FIELDS_FORMAT_H
#define AMBLE_SAVE_FIELDS_FORMAT_H

#include "save/fields.h"

/// Put all the fields, then all the names, and then finish. With no `out`, it only counts the bytes.
typedef struct SchemaWriter {
    unsigned char *out;
    size_t size;
    uint32_t field_count;
    uint32_t name_count;
} SchemaWriter;

SchemaWriter schema_writer_begin(void *out);
void schema_put_field(SchemaWriter *writer, SchemaField field);
void schema_put_name(SchemaWriter *writer, SchemaName name);

/// Returns the size of the schema as bytes.
size_t schema_writer_finish(SchemaWriter *writer, uint32_t values_size);

#endif
