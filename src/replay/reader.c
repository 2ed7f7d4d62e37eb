#include "replay/reader.h"

#include "base/error.h"
#include "replay/patch.h"

static bool read_part(Part *part, const unsigned char *bytes, size_t room, const amble_allocator *allocator,
                      amble_error *error)
{
    PartHeader *header = &part->header;
    if (room < sizeof *header)
        return FAIL(error, "it is cut short");
    memcpy(header, bytes, sizeof *header);
    if (header->size < sizeof *header || header->size > room || header->setting_count > MOST_NAMED_SETTINGS)
        return FAIL(error, "its size or its count of settings is out of range");
    const unsigned char *next = bytes + sizeof *header;
    const unsigned char *end = bytes + header->size;
    part->setting_names = (const char *)next;
    for (uint32_t i = 0; i < header->setting_count; i++) {
        next = memchr(next, 0, (size_t)(end - next));
        if (!next++)
            return FAIL(error, "a setting's name has no end");
    }
    size_t taken;
    part->schema = schema_read(next, (size_t)(end - next), &taken, allocator, error);
    return part->schema && (part->schema->size <= PATCH_REACH ||
                            FAIL(error, "its state is over the limit of %d bytes", PATCH_REACH));
}

static bool read_parts(Reader *reader, const amble_allocator *allocator, amble_error *error)
{
    size_t offset = sizeof(FileHeader) + sizeof reader->part_count;
    if (reader->size >= offset)
        memcpy(&reader->part_count, reader->file + sizeof(FileHeader), sizeof reader->part_count);
    if (reader->part_count == 0 || reader->part_count > reader->size / sizeof(PartHeader))
        return FAIL(error, "the recording is corrupt: it cannot have %u parts", reader->part_count);
    reader->parts = memory_allocate(allocator, reader->part_count, sizeof(Part), error);
    if (!reader->parts)
        return false;
    size_t largest = 1;
    for (uint32_t i = 0; i < reader->part_count; i++) {
        Part *part = &reader->parts[i];
        if (!read_part(part, reader->file + offset, reader->size - offset, allocator, error))
            return FAIL_AT(error, "the recording's part at byte %zu", offset);
        offset += part->header.size;
        largest = part->schema->size > largest ? part->schema->size : largest;
    }
    reader->first_record = offset;
    reader->given = memory_allocate(allocator, 2, largest, error);
    if (reader->given)
        reader->values = reader->given + largest;
    return reader->given != NULL;
}

Record reader_peek(const Reader *reader, size_t offset)
{
    Record record;
    memcpy(&record, reader->file + offset, sizeof record);
    return record;
}

static uint32_t part_index(const Reader *reader, const Key *key)
{
    return key->part - reader->parts[0].header.number;
}

const Part *reader_peek_part(const Reader *reader, size_t offset)
{
    Key key;
    memcpy(&key, reader->file + offset + sizeof(Record), sizeof key);
    return &reader->parts[part_index(reader, &key)];
}

/// `*part` is the index of the last keyframe's part. No later one may go back.
static bool record_is_valid(const Reader *reader, size_t offset, uint32_t *part)
{
    if (reader->size - offset < sizeof(Record))
        return false;
    const Record record = reader_peek(reader, offset);
    const bool is_key = record.flags & RECORD_IS_KEY;
    const size_t least =
        sizeof record + (is_key ? sizeof(Key) : 0) + record.calls_size + record.answer_count * sizeof(Answer);
    if (record.size < least || record.size > reader->size - offset || record.answer_count > MAX_ANSWERS ||
        record.kind >= CALL_KIND_COUNT || record.controller >= CONTROLLER_COUNT ||
        record.detail > AMBLE_DETAIL_NONE || !isfinite(record.time))
        return false;
    if (!is_key)
        return offset > reader->first_record;
    const uint32_t needed = RECORD_STARTS_TICK | RECORD_HAS_SETTINGS | RECORD_HAS_STATE;
    const uint32_t earlier = *part;
    Key key;
    memcpy(&key, reader->file + offset + sizeof record, sizeof key);
    *part = part_index(reader, &key);
    return (record.flags & needed) == needed && *part >= earlier && *part < reader->part_count &&
           isfinite(key.created_at);
}

bool reader_open(Reader *reader, const void *file, size_t size, const amble_allocator *allocator,
                 amble_error *error)
{
    *reader = (Reader){.file = file, .size = size};
    if (!file_header_check(recording_header(), file, size, "recording", &reader->is_this_release, error) ||
        !read_parts(reader, allocator, error))
        return false;
    uint32_t part = 0;
    for (size_t offset = reader->first_record; offset < size;) {
        if (!record_is_valid(reader, offset, &part))
            return FAIL(error, "the recording is corrupt: the record at byte %zu is malformed", offset);
        const Record record = reader_peek(reader, offset);
        reader->tick_count += (record.flags & RECORD_STARTS_TICK) != 0;
        reader->controllers |= 1u << record.controller;
        offset += record.size;
    }
    return true;
}

bool reader_load(Reader *reader, size_t offset, amble_error *error)
{
    const Record record = reader->record = reader_peek(reader, offset);
    const unsigned char *next = reader->file + offset + sizeof record;
    const unsigned char *end = reader->file + offset + record.size - record.answer_count * sizeof(Answer);
    if (record.flags & RECORD_IS_KEY) {
        memcpy(&reader->key, next, sizeof reader->key);
        next += sizeof reader->key;
        reader->part = reader_peek_part(reader, offset);
        memset(&reader->arguments, 0, sizeof reader->arguments);
        memset(reader->settings, 0, sizeof reader->settings);
        memset(reader->values, 0, reader->part->schema->size);
    }
    const size_t state_size = reader->part->schema->size;
    reader->calls = next;
    reader->answers = (Answers){end, .count = record.answer_count};

    bool changed;
    next = patch_apply(next + record.calls_size, end, &reader->arguments, sizeof(Arguments), &changed);
    reader->arguments.input.size = sizeof(amble_input);
    reader->arguments.motion.size = sizeof(amble_motion);
    if (record.flags & RECORD_HAS_SETTINGS) {
        reader->settings_patch = patch_apply(next, end, reader->settings, sizeof reader->settings, &changed);
        next = patch_apply(reader->settings_patch, end, NULL, PATCH_REACH, &changed);
    }
    if (record.flags & RECORD_HAS_STATE) {
        next = patch_apply(next, end, reader->values, state_size, &changed);
        memcpy(reader->given, reader->values, state_size);
    }
    reader->character_patch = next;
    next = patch_apply(next, end, NULL, PATCH_REACH, &changed);
    next = patch_apply(next, end, reader->values, state_size, &changed);
    reader->events = (const char *)next;
    if (!next)
        return FAIL(error, "a patch is malformed");
    return next == end || end[-1] == 0 || FAIL(error, "an event's name has no end");
}
