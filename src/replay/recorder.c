// The recorder. It hooks the tick calls, and finds the game's other calls in the character's journal. It
// makes those again on a copy of the character, as a replay will, and records whatever then still differs as
// state.
#include "replay/recorder.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "replay/answers.h"
#include "replay/game_calls.h"
#include "replay/module_events.h"
#include "replay/patch.h"
#include "replay/record_ring.h"
#include "replay/recording_format.h"
#include "save/fields.h"

#include <amble/network.h>

enum {
    DEFAULT_CAPACITY = 16 << 20,
    LARGEST_CAPACITY = 1 << 30,
    KEY_INTERVAL = 256, ///< Calls between keyframes. A seek replays about this many at most.
    LEAST_KEYS = 4      ///< Keyframes in a full ring, so that dropping the oldest loses only a part.
};

/// A part's description, in a list that goes back in time.
typedef struct RecordedPart {
    struct RecordedPart *earlier;
    PartHeader header; ///< The rest of the description follows.
} RecordedPart;

struct amble_recorder {
    CallObserver observer;
    amble_allocator allocator;
    RecordedPart *part; ///< The newest.
    double created_at;
    bool is_resimulating; ///< The last move was a resimulated one, so the next is of the same tick.

    // What a replay of the records so far would hold.
    Arguments arguments;
    float named_settings[MOST_NAMED_SETTINGS];
    Settings settings;
    amble_character *character; ///< Its block also has `values` and `pending`.
    unsigned char *values;

    // The call that is under way.
    Record record;
    unsigned char *pending;
    unsigned char *pending_end;
    AnswerLog answers;
    amble_collision logged_world;

    RecordRing ring;
    size_t bytes_since_key;
    int calls_since_key;
    bool needs_key;
};

/// The number of the earliest part that a file needs.
static uint32_t first_part(const amble_recorder *recorder)
{
    struct {
        Record record;
        Key key;
    } oldest = {.key.part = recorder->part->header.number};
    if (recorder->ring.used > 0)
        ring_read(&recorder->ring, &oldest, sizeof oldest);
    return oldest.key.part;
}

// Calls

/// Keyframes wait for the start of a tick, unless the host never moves the character.
static bool key_is_due(const amble_recorder *recorder, bool starts_tick)
{
    const int intervals = starts_tick ? 1 : 2;
    return recorder->needs_key || recorder->calls_since_key >= intervals * KEY_INTERVAL ||
           recorder->bytes_since_key >= intervals * (recorder->ring.capacity / LEAST_KEYS);
}

static void append(amble_recorder *recorder, const void *bytes, size_t size)
{
    memcpy(recorder->pending_end, bytes, size);
    recorder->pending_end += size;
}

static void append_patch(amble_recorder *recorder, void *known, const void *now, size_t size)
{
    recorder->pending_end = patch_write(recorder->pending_end, known, now, size);
}

static void start_key(amble_recorder *recorder, const amble_archetype *archetype,
                      const amble_character *character)
{
    memset(&recorder->arguments, 0, sizeof recorder->arguments);
    memset(recorder->named_settings, 0, sizeof recorder->named_settings);
    memset(&recorder->settings, 0, sizeof recorder->settings);
    memset(recorder->character, 0, amble_character_size(archetype));
    memset(recorder->values, 0, gameplay_values_size(archetype));
    recorder->calls_since_key = 0;
    recorder->bytes_since_key = 0;
    recorder->record.flags |= RECORD_IS_KEY | RECORD_STARTS_TICK | RECORD_HAS_SETTINGS | RECORD_HAS_STATE;
    const Key key = {recorder->part->header.number, character->cosmetic.locomotion.variant,
                     recorder->created_at};
    append(recorder, &key, sizeof key);
}

/// A correction's resimulated moves take no time, and are of one tick with the move that follows them.
static void start_record(amble_recorder *recorder, const amble_context *context,
                         const amble_character *character, CallKind kind)
{
    // A move that amble_act has left to the host has already started.
    const bool starts_move =
        kind < CALL_ANIMATE && !(kind == CALL_FOLLOW && character->gameplay.left_to_host);
    const bool starts_tick = starts_move && !recorder->is_resimulating;
    if (starts_move)
        recorder->is_resimulating = correction_is_resimulating(&character->cosmetic.correction);
    if (journal_starts_with(&character->journal, GAME_CREATE)) {
        recorder->created_at = recorder->record.time;
        recorder->needs_key = true;
    }
    recorder->record = (Record){
        .kind = (uint8_t)kind,
        .flags =
            (uint8_t)((starts_tick ? RECORD_STARTS_TICK : 0) | (context->collision ? RECORD_HAS_WORLD : 0)),
        .controller = (uint8_t)context->archetype->controller->number,
        .detail = (uint8_t)character->cosmetic.lod.level,
        .dt = context->dt,
        .calls_size = character->journal.used,
        .time = recorder->record.time + (starts_move && !recorder->is_resimulating ? context->dt : 0),
    };
    recorder->pending_end = recorder->pending + sizeof(Record);
    recorder->answers.count = 0;
    if (key_is_due(recorder, starts_tick))
        start_key(recorder, context->archetype, character);
    append(recorder, character->journal.bytes, character->journal.used);
}

static void append_arguments(amble_recorder *recorder, const Call *call)
{
    Arguments arguments = recorder->arguments;
    if (call->kind < CALL_ANIMATE)
        sized_read(&arguments.input, sizeof arguments.input, call->input);
    if (call->kind == CALL_FOLLOW)
        sized_read(&arguments.motion, sizeof arguments.motion, call->motion);
    arguments.input.size = 0; // The host's may differ from a replay's.
    arguments.motion.size = 0;
    append_patch(recorder, &recorder->arguments, &arguments, sizeof arguments);
}

static void append_settings(amble_recorder *recorder, const amble_archetype *archetype)
{
    float named[MOST_NAMED_SETTINGS];
    size_t count = 0;
    for (int i = 0; i < archetype->list.count; i++)
        for (const Setting *row = archetype->list.modules[i]->settings; row && row->name; row++)
            named[count++] = setting_read(row, archetype_settings(archetype, i));
    append_patch(recorder, recorder->named_settings, named, count * sizeof *named);
    append_patch(recorder, &recorder->settings, &archetype->settings, sizeof(Settings));
}

/// Returns whether each call could be made.
static bool make_calls(amble_character *copy, const amble_context *context, const Journal *journal)
{
    const uint8_t *next = journal->bytes;
    JournalEntry entry;
    bool made_all = true;
    copy->journal.is_closed = true;
    while (journal_read(&next, journal->bytes + journal->used, context->archetype->rig.pack, &entry))
        made_all &= game_call_make(&entry, context, copy);
    return made_all;
}

/// Starts a record, and swaps the context's collision for one that records its answers. A character of
/// another pack or module list is not recorded.
static void call_begin(amble_context *context, const amble_character *character, const Call *call)
{
    amble_recorder *recorder = context->recorder;
    const amble_archetype *archetype = context->archetype;
    if (recorder->part->header.pack != pack_identity(archetype->rig.pack) ||
        recorder->part->header.game_hash != archetype->list.game_hash) {
        context->recorder = NULL;
        return;
    }
    if (context->collision) {
        sized_read(&recorder->answers.world, sizeof recorder->answers.world, context->collision);
        context->collision = &recorder->logged_world;
    }
    Record *record = &recorder->record;
    amble_character *copy = recorder->character;
    if (record->controller != archetype->controller->number)
        character_change_controller(archetype, copy);
    start_record(recorder, context, character, call->kind);
    append_arguments(recorder, call);
    if (!same_bits(&recorder->settings, &archetype->settings, sizeof(Settings)))
        record->flags |= RECORD_HAS_SETTINGS;
    if (record->flags & RECORD_HAS_SETTINGS)
        append_settings(recorder, archetype);
    if ((record->flags & RECORD_IS_KEY) || !make_calls(copy, context, &character->journal) ||
        !same_bits(gameplay_values(copy), gameplay_values(character), gameplay_values_size(archetype))) {
        record->flags |= RECORD_HAS_STATE;
        append_patch(recorder, recorder->values, gameplay_values(character), gameplay_values_size(archetype));
        gameplay_copy(archetype, copy, gameplay_values(character));
    }
    append_patch(recorder, &copy->cosmetic, &character->cosmetic, character_state_size(archetype));
}

static void call_moved(const amble_context *context, const amble_character *character)
{
    amble_recorder *recorder = context->recorder;
    append_patch(recorder, recorder->values, gameplay_values(character),
                 recorder->record.kind < CALL_ANIMATE ? gameplay_values_size(context->archetype) : 0);
    if (recorder->record.kind == CALL_TICK || recorder->record.kind == CALL_ANIMATE)
        recorder->pending_end +=
            module_events_write(context->archetype, character, (char *)recorder->pending_end);
}

static void call_end(const amble_context *context, amble_character *character)
{
    amble_recorder *recorder = context->recorder;
    Record *record = &recorder->record;
    const bool fits = recorder->answers.count <= MAX_ANSWERS;
    record->answer_count = fits ? (uint16_t)recorder->answers.count : 0;
    append(recorder, recorder->answers.list, record->answer_count * sizeof(Answer));
    record->size = (uint32_t)(recorder->pending_end - recorder->pending);
    record->hash = amble_character_hash(context->archetype, character);
    memcpy(recorder->pending, record, sizeof *record);
    journal_open(&character->journal);
    memcpy(recorder->character, character, amble_character_size(context->archetype));
    recorder->calls_since_key++;
    recorder->bytes_since_key += record->size;
    // A call that does not fit is left out, and the keyframe after it carries its result.
    recorder->needs_key =
        !fits || !ring_add(&recorder->ring, recorder->pending, record->size, record->flags & RECORD_IS_KEY);
    recorder->ring.has_dropped |= recorder->needs_key;
}

// Parts

/// Returns the size of the settings' names, and writes them unless `out` is NULL.
static size_t name_settings(const ModuleList *list, char *out, uint32_t *count)
{
    size_t size = 0;
    *count = 0;
    for (int i = 0; i < list->count; i++) {
        for (const Setting *row = list->modules[i]->settings; row && row->name; row++, ++*count) {
            if (out)
                memcpy(out + size, row->name, strlen(row->name) + 1);
            size += strlen(row->name) + 1;
        }
    }
    return size;
}

static RecordedPart *describe(const amble_archetype *archetype, const amble_allocator *allocator,
                              amble_error *error)
{
    StateSchema *schema = schema_describe(archetype, FOR_ANY_PACK, allocator, error);
    if (!schema)
        return NULL;
    PartHeader header = {.pack = pack_identity(archetype->rig.pack), .game_hash = archetype->list.game_hash};
    const size_t names_size = name_settings(&archetype->list, NULL, &header.setting_count);
    header.size = (uint32_t)(sizeof header + names_size + schema_write(schema, NULL));
    RecordedPart *part = memory_allocate(allocator, 1, sizeof *part + header.size, error);
    if (part) {
        part->header = header;
        name_settings(&archetype->list, (char *)(part + 1), &header.setting_count);
        schema_write(schema, (char *)(part + 1) + names_size);
    }
    memory_release(allocator, schema);
    return part;
}

static void release_parts(const amble_allocator *allocator, RecordedPart *part)
{
    while (part) {
        RecordedPart *earlier = part->earlier;
        memory_release(allocator, part);
        part = earlier;
    }
}

/// The largest that a record can be, without its answers.
static size_t record_room(const amble_archetype *archetype)
{
    return sizeof(Record) + sizeof(Key) + JOURNAL_ROOM + MODULE_EVENTS_ROOM + patch_room(sizeof(Arguments)) +
           2 * patch_room(sizeof(Settings)) + 2 * patch_room(gameplay_values_size(archetype)) +
           patch_room(character_state_size(archetype));
}

static bool check_capacity(size_t capacity, const amble_archetype *archetype, amble_error *error)
{
    const size_t least = LEAST_KEYS * record_room(archetype);
    return (capacity >= least && capacity <= LARGEST_CAPACITY) ||
           FAIL(error, "a recorder's capacity is %zu bytes, but must be from %zu to %d", capacity, least,
                LARGEST_CAPACITY);
}

bool amble_recorder_reload(amble_recorder *recorder, const amble_archetype *archetype, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_recorder_reload(recorder, archetype, error));
    const amble_allocator *allocator = &recorder->allocator;
    const size_t character_size = amble_character_size(archetype);
    const size_t size = character_size + gameplay_values_size(archetype) + record_room(archetype) +
                        sizeof recorder->answers.list;
    RecordedPart *part = check_capacity(recorder->ring.capacity, archetype, error)
                             ? describe(archetype, allocator, error)
                             : NULL;
    unsigned char *memory = part ? memory_allocate(allocator, 1, size, error) : NULL;
    if (!memory) {
        memory_release(allocator, part);
        return false;
    }
    memory_release(allocator, recorder->character);
    recorder->character = (amble_character *)memory;
    recorder->values = memory + character_size;
    recorder->pending = recorder->values + gameplay_values_size(archetype);
    recorder->needs_key = true;
    part->earlier = recorder->part;
    part->header.number = part->earlier ? part->earlier->header.number + 1 : 0;
    recorder->part = part;
    while (part->earlier && part->header.number != first_part(recorder))
        part = part->earlier;
    release_parts(allocator, part->earlier);
    part->earlier = NULL;
    return true;
}

// The recorder

amble_recorder *amble_recorder_create(const amble_archetype *archetype, size_t capacity,
                                      const amble_allocator *given, amble_error *error)
{
    const amble_allocator allocator = allocator_or_default(given);
    capacity = capacity ? capacity : DEFAULT_CAPACITY;
    amble_recorder *recorder = check_capacity(capacity, archetype, error)
                                   ? memory_allocate(&allocator, 1, sizeof *recorder + capacity, error)
                                   : NULL;
    if (!recorder)
        return NULL;
    recorder->observer = (CallObserver){call_begin, call_moved, call_end};
    recorder->allocator = allocator;
    recorder->logged_world = answer_log_collision(&recorder->answers);
    recorder->ring = (RecordRing){(unsigned char *)(recorder + 1), .capacity = capacity};
    if (amble_recorder_reload(recorder, archetype, error))
        return recorder;
    amble_recorder_destroy(recorder);
    return NULL;
}

void amble_recorder_destroy(amble_recorder *recorder)
{
    if (!recorder)
        return;
    release_parts(&recorder->allocator, recorder->part);
    memory_release(&recorder->allocator, recorder->character);
    memory_release(&recorder->allocator, recorder);
}

size_t amble_recorder_save(const amble_recorder *recorder, void *file, size_t room)
{
    const uint32_t part_count = recorder->part->header.number - first_part(recorder) + 1;
    size_t start = sizeof(FileHeader) + sizeof part_count;
    const RecordedPart *part = recorder->part;
    for (uint32_t i = 0; i < part_count; i++, part = part->earlier)
        start += part->header.size;
    const size_t size = start + recorder->ring.used;
    if (!file || room < size)
        return size;
    ring_read(&recorder->ring, (char *)file + start, recorder->ring.used);
    part = recorder->part;
    for (uint32_t i = 0; i < part_count; i++, part = part->earlier) {
        start -= part->header.size;
        memcpy((char *)file + start, (const char *)part + offsetof(RecordedPart, header), part->header.size);
    }
    memcpy((char *)file + sizeof(FileHeader), &part_count, sizeof part_count);
    file_header_write(recording_header(), file, size);
    return size;
}

void recorder_set_time(amble_recorder *recorder, double time)
{
    recorder->record.time = time;
}

bool recorder_has_dropped(const amble_recorder *recorder)
{
    return recorder->ring.has_dropped;
}
