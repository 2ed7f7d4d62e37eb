/// Reading a recording, record by record. The file is not trusted.
#ifndef AMBLE_REPLAY_READER_H
#define AMBLE_REPLAY_READER_H

#include "replay/answers.h"
#include "replay/recording_format.h"
#include "save/fields.h"

typedef struct Part {
    PartHeader header;
    const char *setting_names; ///< One after another, in the file.
    StateSchema *schema;
} Part;

typedef struct Reader {
    const unsigned char *file;
    size_t size;
    bool is_this_release;
    Part *parts;
    uint32_t part_count;
    size_t first_record; ///< Its offset.
    uint32_t tick_count;
    uint32_t controllers; ///< A bit for each that is used.

    // The record that was last loaded, and what the records so far have built up.
    Record record;
    Key key;
    const Part *part;
    const uint8_t *calls;
    Arguments arguments;
    float settings[MOST_NAMED_SETTINGS];
    unsigned char *given;                ///< The schema's values before the call, if it has RECORD_HAS_STATE.
    unsigned char *values;               ///< The same after its move.
    const unsigned char *settings_patch; ///< These two are sound, but may be too long for their targets.
    const unsigned char *character_patch;
    const char *events; ///< They end at the answers.
    Answers answers;
} Reader;

/// Checks the header, the parts, and that the records fill the file. The allocator is a Region's.
bool reader_open(Reader *reader, const void *file, size_t size, const amble_allocator *allocator,
                 amble_error *error);

/// The header of the record at an offset.
Record reader_peek(const Reader *reader, size_t offset);

/// The part that the keyframe at an offset is in.
const Part *reader_peek_part(const Reader *reader, size_t offset);

/// Loads the record at an offset: a keyframe, or the one after the last that was loaded.
bool reader_load(Reader *reader, size_t offset, amble_error *error);

/// Reads the next of the loaded record's calls, as journal_read does. `*next` starts at `reader->calls`.
static inline bool reader_call(const Reader *reader, const uint8_t **next, const amble_pack *pack,
                               JournalEntry *entry)
{
    return journal_read(next, reader->calls + reader->record.calls_size, pack, entry);
}

#endif
