#include "run/call_list.h"

#include "core/support/text.h"
#include "replay/replay.h"
#include "scenario/simulation.h"

typedef struct Listing {
    FILE *stream;
    Arena arena; ///< For one record's text.
    const Reader *reader;
    int tick;
    Reader last; ///< As the record before left it, but for its buffers.
    unsigned char *last_values;
    float listed_dt;
    amble_input listed_input;
} Listing;

static void start_line(const Listing *listing, const char *function)
{
    fprintf(listing->stream, "%6d %9.3f  %s", listing->tick, listing->reader->record.time, function);
}

static void write_text(Listing *listing, const char *text)
{
    fprintf(listing->stream, "\"%s\"", text_printable(&listing->arena, text));
}

static void write_argument(Listing *listing, const Parameter *parameter, const JournalEntry *entry)
{
    FILE *stream = listing->stream;
    const void *value = (const char *)&entry->call + parameter->offset;
    fprintf(stream, " %s=", parameter->name);
    if (parameter->type == PARAMETER_INTEGER)
        fprintf(stream, "%u", *(const uint32_t *)value);
    if (parameter->type == PARAMETER_TEXT)
        write_text(listing, *(const char *const *)value);
    if (parameter->type == PARAMETER_CLIP)
        write_text(listing, entry->clip_names[0]);
    for (size_t i = 0; parameter->type == PARAMETER_FLOATS && i < parameter->size / sizeof(float); i++)
        fprintf(stream, "%s%g", i ? "," : "", ((const float *)value)[i]);
    for (size_t i = 0; parameter->type == PARAMETER_DOUBLES && i < parameter->size / sizeof(double); i++)
        fprintf(stream, "%s%g", i ? "," : "", ((const double *)value)[i]);
    for (uint32_t i = 0; parameter->type == PARAMETER_POINTS && i < *(const uint32_t *)value; i++)
        fprintf(stream, "%s%g,%g,%g", i ? ";" : "", entry->points[i][0], entry->points[i][1],
                entry->points[i][2]);
    for (uint32_t i = 0; parameter->type == PARAMETER_CLIPS && i < *(const uint32_t *)value; i++) {
        fputs(i ? ";" : "", stream);
        write_text(listing, entry->clip_names[i]);
    }
}

static void write_game_calls(Listing *listing, const amble_pack *pack)
{
    JournalEntry entry;
    for (const uint8_t *next = listing->reader->calls; reader_call(listing->reader, &next, pack, &entry);) {
        const Signature *signature = &GAME_CALLS[entry.call.number];
        start_line(listing, signature->name);
        for (const Parameter *parameter = signature->parameters; parameter->name; parameter++)
            if (entry.has_arguments && parameter_is_given(parameter, &entry.call))
                write_argument(listing, parameter, &entry);
        const char *ending = entry.call.number == GAME_END_PATH || entry.call.number == GAME_END_LOOK ||
                                     entry.call.number == GAME_END_REACH
                                 ? " NULL\n"
                                 : "\n";
        fputs(entry.has_arguments ? ending : " (recorded as state)\n", listing->stream);
    }
}

/// What the game changes with no call on the character: the settings, and its modules' state.
static void write_changes(Listing *listing)
{
    const Reader *reader = listing->reader;
    const char *name = reader->part->setting_names;
    const bool has_settings = reader->record.flags & RECORD_HAS_SETTINGS;
    for (uint32_t i = 0; has_settings && i < reader->part->header.setting_count;
         i++, name += strlen(name) + 1) {
        if (same_bits(&reader->settings[i], &listing->last.settings[i], sizeof(float)))
            continue;
        start_line(listing, "amble_archetype_set");
        fprintf(listing->stream, " %s=%g\n", text_printable(&listing->arena, name), reader->settings[i]);
    }
    const StateSchema *schema = reader->part->schema;
    for (int i = 0; (reader->record.flags & RECORD_HAS_STATE) && i < schema->field_count; i++) {
        const SchemaField *field = &schema->fields[i];
        if (field->type != FIELD_GAME_STATE ||
            same_bits(reader->given + field->offset, listing->last_values + field->offset, field->count))
            continue;
        start_line(listing, "amble_character_module name=");
        write_text(listing, field->name);
        fputc('\n', listing->stream);
    }
}

static void write_tick_call(Listing *listing)
{
    static const char *const NAMES[CALL_ANIMATE] = {"amble_tick", "amble_move", "amble_follow", "amble_act"};
    const Record *record = &listing->reader->record;
    const amble_input *input = &listing->reader->arguments.input;
    if (record->kind >= CALL_ANIMATE ||
        (record->dt == listing->listed_dt && same_bits(input, &listing->listed_input, sizeof *input)))
        return;
    listing->listed_dt = record->dt;
    listing->listed_input = *input;
    start_line(listing, NAMES[record->kind]);
    fprintf(listing->stream,
            " dt=%g move=%g,%g view=%g,%g gait=%u facing=%u buttons=%u overlay=%u facts=%u\n", record->dt,
            input->move[0], input->move[1], input->view_yaw, input->view_pitch, input->gait, input->facing,
            input->buttons, input->overlay, input->facts);
}

static void write_record(Listing *listing, const amble_pack *pack)
{
    const Reader *reader = listing->reader;
    const bool is_switch = reader->record.controller != listing->last.record.controller;
    listing->tick += (reader->record.flags & RECORD_STARTS_TICK) != 0;
    if (!listing->last.part || is_switch) {
        start_line(listing, listing->last.part ? "amble_character_switch" : "amble_archetype_create");
        fprintf(listing->stream, " controller=%s\n", controller_name(reader->record.controller));
    }
    write_game_calls(listing, pack);
    if (listing->last.part && listing->last.part == reader->part)
        write_changes(listing);
    write_tick_call(listing);
    listing->last = *reader;
    memcpy(listing->last_values, reader->values, reader->part->schema->size);
    arena_free(&listing->arena);
}

bool call_list_write(FILE *stream, amble_replay *replay, amble_error *error)
{
    Reader *reader = &replay->reader;
    Arena arena = {0};
    Listing listing = {stream, .reader = reader, .tick = -1,
                       .last_values = arena_allocate(&arena, (size_t)(reader->values - reader->given), 1)};
    bool is_sound = true;
    replay->next = (Cursor){0};
    for (size_t offset = reader->first_record; is_sound && offset < reader->size;
         offset += reader->record.size) {
        is_sound = reader_load(reader, offset, error) ||
                   FAIL_AT(error, "the recording is corrupt in the record at byte %zu", offset);
        if (is_sound)
            write_record(&listing, replay->pack);
    }
    arena_free(&arena);
    return is_sound;
}
