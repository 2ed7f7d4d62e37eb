// Goes through a recording's records, and makes each call again with a recorder of today's.
#include "replay/version_1.h"

#include "actions/traversal/traversal.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "replay/patch.h"
#include "replay/recorder.h"
#include "replay/version_1_migration.h"
#include "save/snapshot.h"

#define MAGIC "\211AMREC\r\n"

enum {
    VERSION = 1,
    V1_CONTROLLERS = 3,
    LARGEST_CAPACITY = 1 << 30 ///< A recorder's.
};

// The room that is first tried for the result: this many times the file, and this many characters. It is
// doubled if that is too little.
static const uint64_t ROOM_IN_FILES = 2;
static const uint64_t ROOM_IN_CHARACTERS = 16;

static const double LOOK_AHEAD = 0.4; ///< Seconds.

/// A file whose records have been found to fill it.
typedef struct Source {
    const unsigned char *file;
    size_t size;
    uint32_t tick_count;
    amble_archetype **archetypes;
} Source;

typedef struct KnownSetting {
    uint32_t key;
    const char *name;
} KnownSetting;

/// All that one pass through the file works in.
typedef struct Pass {
    Migration migration;
    V1Character before; ///< As it was before this record's patch.
    size_t ahead;       ///< The offset of the first record whose ground is not yet known.
    KnownSetting known[2 * V1_MOST_SETTINGS];               ///< Today's, ended by one with no name.
    V1NamedSetting given[V1_CONTROLLERS][V1_MOST_SETTINGS]; ///< What each archetype has been given.
} Pass;

bool version_1_is(const void *file, size_t size)
{
    FileHeader header;
    if (!file || size < sizeof header)
        return false;
    memcpy(&header, file, sizeof header);
    return memcmp(header.magic, MAGIC, sizeof header.magic) == 0 && header.version == VERSION;
}

// Checking the file

static bool check_header(const amble_pack *pack, const void *file, size_t size, amble_error *error)
{
    FileHeader header;
    memcpy(&header, file, sizeof header);
    bool ignored;
    if (!file_header_check(header, file, size, "recording", &ignored, error))
        return false;
    if (header.release != V1_RELEASE)
        return FAIL(error, "the recording has format version 1, but release 1.0 did not make it; "
                           "use the build of Amble that did");
    return header.pack == pack_identity(pack) ||
           FAIL(error, "the recording was made with another pack; give the one that release 1.0 baked, "
                       "or that release's starter.amble");
}

static V1Record record_at(const Source *source, size_t offset)
{
    V1Record record;
    memcpy(&record, source->file + offset, sizeof record);
    return record;
}

static Answers answers_at(const Source *source, size_t offset)
{
    const V1Record record = record_at(source, offset);
    return (Answers){source->file + offset + record.size - record.answer_count * sizeof(Answer),
                     .count = record.answer_count};
}

static bool record_is_valid(const Source *source, size_t offset)
{
    if (source->size - offset < sizeof(V1Record))
        return false;
    const V1Record record = record_at(source, offset);
    const amble_motion motion = v1_motion(&record.motion);
    uint32_t faults = 0;
    motion_read(&motion, &(Mover){0}, &faults);
    return record.size >= sizeof record && record.size <= source->size - offset &&
           record.answer_count <= V1_MOST_ANSWERS &&
           record.answer_count * sizeof(Answer) <= record.size - sizeof record &&
           record.call <= V1_EVALUATE && record.controller < V1_CONTROLLERS && record.dt >= 0 &&
           record.dt <= LONGEST_TICK && fabs(record.time) < INFINITY &&
           record.motion.mode <= AMBLE_MODE_GETUP && faults == 0 &&
           (record.flags & V1_IS_KEY ? record.flags & V1_STARTS_TICK : offset > sizeof(FileHeader));
}

/// Checks the records, counts the ticks, and says which controllers they use.
static bool scan(Source *source, bool is_used[V1_CONTROLLERS], amble_error *error)
{
    for (size_t offset = sizeof(FileHeader); offset < source->size;
         offset += record_at(source, offset).size) {
        if (!record_is_valid(source, offset))
            return FAIL(error, "the recording is corrupt: the record at byte %zu is malformed", offset);
        const V1Record record = record_at(source, offset);
        source->tick_count += (record.flags & V1_STARTS_TICK) != 0;
        is_used[record.controller] = true;
    }
    return true;
}

// Settings

static void list_settings(Pass *pass)
{
    amble_setting setting = {.size = sizeof setting};
    for (int i = 0; i + 1 < COUNT_OF(pass->known) && amble_setting_at((uint32_t)i, &setting); i++)
        pass->known[i] =
            (KnownSetting){(uint32_t)hash_bytes(setting.name, strlen(setting.name)) | 1, setting.name};
}

/// A setting that is gone, or that no longer takes its value, is passed over.
static void import_settings(Pass *pass, amble_archetype *archetype)
{
    const V1NamedSetting *named = pass->migration.arguments.settings;
    V1NamedSetting *given = pass->given[pass->migration.record.controller];
    for (int i = 0; i < V1_MOST_SETTINGS; i++) {
        if (same_bits(&named[i], &given[i], sizeof *named))
            continue;
        given[i] = named[i];
        for (const KnownSetting *known = pass->known; known->name; known++)
            if (known->key == named[i].key)
                amble_archetype_set(archetype, known->name, named[i].value, NULL);
    }
}

static bool import_rules(const V1Settings *old, amble_archetype *archetype, amble_error *error)
{
    const int index = module_list_find(&archetype->list, &TRAVERSAL_ACTION.module);
    TraversalSettings *ours = (void *)(archetype->settings.bytes + archetype->list.offsets[index].settings);
    TraversalSettings settings = *ours;
    _Static_assert(sizeof settings.rules.list == sizeof old->rules, "a rule is as it was");
    memcpy(settings.rules.list, old->rules, sizeof old->rules);
    settings.rules.count = old->rule_count;
    if (!TRAVERSAL_ACTION.module.check_settings(&settings, archetype->setups[index]))
        return FAIL(error, "a traversal rule is out of range");
    *ours = settings;
    return true;
}

// Playing

/// Does what the host did before the record's call.
static bool load_record(Pass *pass, const Source *source, size_t offset, amble_error *error)
{
    Migration *migration = &pass->migration;
    const V1Record record = record_at(source, offset);
    amble_archetype *archetype = source->archetypes[record.controller];
    v1_state_export(migration);
    pass->before = migration->old;
    if (record.flags & V1_IS_KEY) {
        memset(&migration->arguments, 0, sizeof migration->arguments);
        memset(&migration->settings, 0, sizeof migration->settings);
        memset(&migration->old, 0, sizeof migration->old);
    }
    const unsigned char *patch = source->file + offset + sizeof record;
    const unsigned char *end = answers_at(source, offset).bytes;
    bool ignored;
    bool has_state = record.flags & V1_IS_KEY;
    patch = patch_apply(patch, end, &migration->arguments, sizeof migration->arguments, &ignored);
    patch = patch_apply(patch, end, &migration->settings, sizeof migration->settings, &ignored);
    patch = patch_apply(patch, end, migration->old_bytes, sizeof migration->old_bytes, &has_state);
    if (patch != end)
        return FAIL(error, "a patch is malformed");

    if (archetype != migration->context.archetype)
        amble_character_switch(migration->context.archetype, archetype, migration->character, NULL);
    migration->record = record;
    migration->world.answers = answers_at(source, offset);
    migration->context.archetype = archetype;
    migration->context.dt = record.dt;
    import_settings(pass, archetype);
    return import_rules(&migration->settings, archetype, error) &&
           (!has_state || v1_state_import(migration, &pass->before, error));
}

static void look_ahead(Pass *pass, const Source *source)
{
    for (; pass->ahead < source->size; pass->ahead += record_at(source, pass->ahead).size) {
        const V1Record record = record_at(source, pass->ahead);
        const Answers answers = answers_at(source, pass->ahead);
        if (record.time > pass->migration.record.time + LOOK_AHEAD)
            return;
        v1_world_learn(&pass->migration.world, &record, &answers);
    }
}

/// An amble_act that left the move to the host is made together with the amble_follow after it.
static void make_call(Migration *migration)
{
    const V1Record *record = &migration->record;
    const bool moves = record->call <= V1_FOLLOW || (record->call == V1_ACT && (record->flags & V1_ACTED));
    recorder_set_time(migration->context.recorder, record->time - (moves ? record->dt : 0));
    if (moves)
        v1_move(migration);
    // A ledge's top, taken to go on past its edge, would cut through a body that climbs it.
    const bool climbs =
        record->motion.mode == AMBLE_MODE_TRAVERSE && migration->character->gameplay.action.drives;
    const amble_collision world = (climbs ? v1_world_as_asked : v1_world_nearby)(&migration->world);
    const amble_context context = v1_context(migration, &world);
    if (record->call == V1_TICK || record->call == V1_ANIMATE) {
        v1_montages_animate(migration);
        amble_animate(&context, migration->character);
    }
    if (record->call == V1_TICK || record->call == V1_EVALUATE)
        amble_evaluate(&context, migration->character, NULL);
}

/// A recorder also leaves out a call that has too many answers, which more room would not mend.
static bool has_run_out(const amble_recorder *recorder, size_t capacity)
{
    return recorder_has_dropped(recorder) && amble_recorder_save(recorder, NULL, 0) > capacity / 2;
}

static bool play(Pass *pass, const Source *source, size_t capacity, amble_error *error)
{
    const amble_recorder *recorder = pass->migration.context.recorder;
    uint32_t ticks = 0;
    list_settings(pass);
    pass->ahead = sizeof(FileHeader);
    for (size_t offset = sizeof(FileHeader); offset < source->size && !has_run_out(recorder, capacity);
         offset += pass->migration.record.size) {
        ticks += (record_at(source, offset).flags & V1_STARTS_TICK) != 0;
        if (!load_record(pass, source, offset, error))
            return FAIL_AT(error, "the recording is corrupt in tick %u", ticks - 1);
        look_ahead(pass, source);
        make_call(&pass->migration);
    }
    return true;
}

/// Gives a recorder that has seen the whole file, or that has run out of room. All is made in `memory`.
static amble_recorder *record_anew(const Source *source, const amble_archetype *any, size_t capacity,
                                   const amble_allocator *memory, amble_error *error)
{
    Pass *pass = memory_allocate(memory, 1, sizeof *pass, error);
    amble_character *character = pass ? memory_allocate(memory, 1, amble_character_size(any), error) : NULL;
    amble_scratch *scratch = character ? amble_scratch_create(memory, error) : NULL;
    amble_recorder *recorder = scratch ? amble_recorder_create(any, capacity, memory, error) : NULL;
    if (!recorder)
        return NULL;
    mover_reset(&character->gameplay.mover, (Point){0}, 0);
    pass->migration.character = character;
    pass->migration.context = (amble_context){
        .size = sizeof(amble_context), .archetype = any, .scratch = scratch, .recorder = recorder};
    return play(pass, source, capacity, error) ? recorder : NULL;
}

static void *save(const amble_recorder *recorder, size_t *size, const amble_allocator *allocator,
                  amble_error *error)
{
    *size = amble_recorder_save(recorder, NULL, 0);
    void *file = memory_allocate(allocator, 1, *size, error);
    amble_recorder_save(recorder, file, *size);
    return file;
}

static void *convert(const Source *source, const amble_archetype *any, size_t *size,
                     const amble_allocator *allocator, amble_error *error)
{
    uint64_t capacity = ROOM_IN_FILES * source->size + ROOM_IN_CHARACTERS * amble_character_size(any);
    for (bool is_last = false; !is_last; capacity *= 2) {
        is_last = capacity >= LARGEST_CAPACITY;
        capacity = is_last ? LARGEST_CAPACITY : capacity;
        Region memory;
        region_open(&memory, *allocator);
        const amble_recorder *recorder = record_anew(source, any, (size_t)capacity, &memory.allocator, error);
        const bool needs_room = recorder && has_run_out(recorder, (size_t)capacity);
        void *file = recorder && !needs_room ? save(recorder, size, allocator, error) : NULL;
        region_free(&memory);
        if (!needs_room)
            return file;
    }
    error_write(error, "the recording's %u ticks would take over %d bytes in today's format",
                source->tick_count, LARGEST_CAPACITY);
    return NULL;
}

void *version_1_migrate(const amble_pack *pack, const void *file, size_t *size,
                        amble_archetype *archetypes[CONTROLLER_COUNT], const amble_allocator *lasting,
                        const amble_allocator *allocator, amble_error *error)
{
    Source source = {file, *size, .archetypes = archetypes};
    bool is_used[V1_CONTROLLERS] = {0};
    if (!check_header(pack, file, *size, error) || !scan(&source, is_used, error))
        return NULL;
    const uint32_t first =
        source.tick_count > 0 ? record_at(&source, sizeof(FileHeader)).controller : AMBLE_CONTROLLER_LAYERED;
    for (uint32_t i = 0; i < V1_CONTROLLERS; i++) {
        const amble_archetype_desc desc = {
            .size = sizeof desc, .controller = i, .pack = pack, .allocator = lasting};
        if (!is_used[i] && i != first)
            continue;
        archetypes[i] = archetypes[i] ? archetypes[i] : amble_archetype_create(&desc, error);
        if (!archetypes[i])
            return NULL;
        amble_archetype_set(archetypes[i], "weight.amount", 0, NULL); // A body had none in release 1.0.
    }
    return convert(&source, archetypes[first], size, allocator, error);
}
