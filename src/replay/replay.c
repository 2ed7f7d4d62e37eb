#include "replay/replay.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

#include <amble/network.h>

#include <string.h>

static const uint32_t NEAR_TICKS =
    256; ///< An approximate replay plays on this far, rather than jump to a keyframe.

// Collision queries, answered from the recording

static bool find_answer(const amble_replay *replay, uint64_t query, void *found, size_t size)
{
    for (uint32_t i = 0; i < replay->record.answer_count; i++) {
        const unsigned char *answer = replay->answers + i * sizeof(Answer);
        if (memcmp(answer, &query, sizeof query) == 0) {
            memcpy(found, answer + offsetof(Answer, found), size);
            return true;
        }
    }
    return false;
}

static bool replay_ray(void *user, const double origin[3], const float direction[3], float length,
                       amble_hit *hit)
{
    return find_answer(user, hash_ray(origin, direction, length), hit, HIT_SIZE);
}

static bool replay_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                         amble_hit *hit)
{
    return find_answer(user, hash_sweep(capsule, direction, length), hit, HIT_SIZE);
}

static bool replay_overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    return find_answer(user, hash_overlap(capsule), hit, HIT_SIZE);
}

static bool replay_body(void *user, uint32_t body, amble_frame *frame)
{
    return find_answer(user, hash_body_frame(body), frame, sizeof *frame);
}

static uint32_t replay_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                   uint32_t capacity)
{
    BodyList list = {0};
    find_answer(user, hash_bodies_near(point, reach), &list, sizeof list);
    const uint32_t count = list.count <= NEAR_BODY_CAPACITY && list.count <= capacity ? list.count : 0;
    memcpy(bodies, list.bodies, count * sizeof *bodies);
    return count;
}

static bool replay_sweep_body(void *user, uint32_t body, const amble_capsule *capsule,
                              const float direction[3], float length, amble_hit *hit)
{
    return find_answer(user, hash_sweep_body(body, capsule, direction, length), hit, HIT_SIZE);
}

static uint32_t replay_neighbors(void *user, const amble_capsule *capsule, float reach,
                                 amble_neighbor *neighbors, uint32_t capacity)
{
    uint32_t count = 0;
    while (count < capacity &&
           find_answer(user, hash_neighbor(capsule, reach, count), &neighbors[count], sizeof *neighbors))
        count++;
    return count;
}

// Opening

static Record record_at(const amble_replay *replay, size_t offset)
{
    Record record;
    memcpy(&record, replay->file + offset, sizeof record);
    return record;
}

static bool record_is_valid(const amble_replay *replay, size_t offset)
{
    if (replay->size - offset < sizeof(Record))
        return false;
    const Record record = record_at(replay, offset);
    const bool is_key = record.flags & RECORD_IS_KEY;
    return record.size >= sizeof record && record.size <= replay->size - offset &&
           record.answer_count <= MAX_ANSWERS &&
           record.answer_count * sizeof(Answer) <= record.size - sizeof record &&
           record.kind < CALL_KIND_COUNT && record.controller < CONTROLLER_COUNT &&
           fabs(record.time) < INFINITY &&
           (is_key ? record.flags & RECORD_STARTS_TICK : offset > sizeof(FileHeader));
}

/// Checks that the records fill the file, counts the ticks, and creates the archetypes and the character.
static bool scan_records(amble_replay *replay, const amble_pack *pack, amble_error *error)
{
    const amble_archetype *any = NULL;
    for (size_t offset = sizeof(FileHeader); offset < replay->size;
         offset += record_at(replay, offset).size) {
        if (!record_is_valid(replay, offset))
            return FAIL(error, "the recording is corrupt: the record at byte %zu is malformed", offset);
        const Record record = record_at(replay, offset);
        replay->tick_count += (record.flags & RECORD_STARTS_TICK) != 0;
        amble_archetype **archetype = &replay->archetypes[record.controller];
        const amble_archetype_desc desc = {sizeof desc,
                                           record.controller,
                                           pack,
                                           &replay->memory.allocator,
                                           .modules = replay->modules,
                                           .module_count = replay->module_count};
        any = *archetype = *archetype ? *archetype : amble_archetype_create(&desc, error);
        if (!any)
            return false;
    }
    if (any && !replay->character) {
        replay->scratch = amble_scratch_create(&replay->memory.allocator, error);
        replay->character = replay->scratch ? amble_character_create(any, NULL, error) : NULL;
    }
    return !any || replay->character;
}

/// Adds to the replay's list some of the game's modules from `next` on, such that the list's hash goes from
/// `hash` to `wanted`. Returns false, and adds none, if there are no such modules.
static bool pick_modules(amble_replay *replay, const GameModules *offered, int next, uint32_t hash,
                         uint32_t wanted)
{
    for (int i = next; hash != wanted && i < offered->count; i++) {
        replay->modules[replay->module_count++] = &offered->list[i].desc;
        if (pick_modules(replay, offered, i + 1, game_modules_hash_with(hash, &offered->list[i]), wanted))
            return true;
        replay->module_count--;
    }
    return hash == wanted;
}

/// Decides whether the file can be replayed exactly, and with which of the game's modules.
static void choose_exactness(amble_replay *replay, const ModuleList *built_in)
{
    uint32_t game_hash;
    replay->module_count = 0;
    const bool is_this_release = file_game_hash(replay->file, built_in, &game_hash);
    replay->is_exact = is_this_release && pick_modules(replay, &replay->offered, 0, 0, game_hash);
    replay->inexact_cause = replay->is_exact  ? ""
                            : is_this_release ? "it was made with game modules that were not given"
                                              : "another release made it";
}

bool replay_open(amble_replay *replay, const amble_pack *pack, const void *file, size_t size,
                 amble_error *error)
{
    ModuleList modules;
    if (!module_list_make(&modules, NULL, error) ||
        !file_header_check(file_header_for(RECORDING_MAGIC, RECORDING_VERSION, pack, &modules), file, size,
                           "recording", &replay->is_exact, error))
        return false;
    replay->file = file;
    replay->size = size;
    replay->tick_count = 0;
    replay->next = (Cursor){0};
    choose_exactness(replay, &modules);
    return scan_records(replay, pack, error);
}

amble_replay *amble_replay_create(const amble_pack *pack, const void *file, size_t size,
                                  const amble_allocator *allocator, amble_error *error)
{
    return amble_replay_create_with_modules(pack, file, size, NULL, 0, allocator, error);
}

amble_replay *amble_replay_create_with_modules(const amble_pack *pack, const void *file, size_t size,
                                               const amble_module *const *modules, uint32_t module_count,
                                               const amble_allocator *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_replay *, amble_replay_create_with_modules(pack, file, size, modules,
                                                                             module_count, given, error));
    const amble_allocator allocator = allocator_or_default(given);
    amble_replay *replay = memory_allocate(&allocator, 1, sizeof *replay, error);
    if (!replay)
        return NULL;
    region_open(&replay->memory, allocator);
    if (game_modules_wrap(&replay->offered, modules, module_count, &replay->memory.allocator, error) &&
        replay_open(replay, pack, file, size, error))
        return replay;
    amble_replay_destroy(replay);
    return NULL;
}

void amble_replay_destroy(amble_replay *replay)
{
    if (!replay)
        return;
    region_free(&replay->memory);
    memory_release(&replay->memory.host, replay);
}

uint32_t amble_replay_tick_count(const amble_replay *replay)
{
    return replay->tick_count;
}

// Playing

/// Brings the arguments, the settings and the character to where the record at an offset begins.
static bool load_record(amble_replay *replay, size_t offset, amble_error *error)
{
    const Record record = record_at(replay, offset);
    amble_archetype *archetype = replay->archetypes[record.controller];
    const size_t character_size = amble_character_size(archetype);
    const bool is_key = record.flags & RECORD_IS_KEY;
    bool changed = is_key || record.controller != replay->record.controller;
    if (is_key) {
        memset(&replay->arguments, 0, sizeof replay->arguments);
        memset(&replay->settings, 0, sizeof replay->settings);
        if (replay->is_exact)
            memset(replay->character, 0, character_size);
    }
    replay->record = record;
    replay->answers = replay->file + offset + record.size - record.answer_count * sizeof(Answer);

    NamedSetting named[MOST_NAMED_SETTINGS];
    memcpy(named, replay->arguments.settings, sizeof named);
    bool ignored; // Ticks check their own arguments.
    const unsigned char *patch = replay->file + offset + sizeof record;
    patch = patch_apply(patch, replay->answers, &replay->arguments, sizeof(Arguments), &ignored);
    replay->arguments.input.size = sizeof(amble_input);
    replay->arguments.motion.size = sizeof(amble_motion);
    if (patch && !replay->is_exact) {
        if (changed || !same_bits(named, replay->arguments.settings, sizeof named))
            approximate_settings(replay, archetype);
        return true;
    }
    patch = patch_apply(patch, replay->answers, &replay->settings, sizeof(Settings), &changed);
    patch = patch_apply(patch, replay->answers, replay->character, character_size, &changed);
    if (patch != replay->answers)
        return FAIL(error, "a patch is malformed");
    if (!changed)
        return true;
    if (!settings_check_all(&replay->settings, archetype, error))
        return false;
    archetype->settings = replay->settings;
    return character_check(archetype, replay->character, replay->character, error);
}

static bool ends_tick(const amble_replay *replay, size_t offset)
{
    return offset == replay->size || (record_at(replay, offset).flags & RECORD_STARTS_TICK);
}

static bool play_tick(amble_replay *replay, const amble_collision *world, const amble_pose *pose,
                      amble_debug *debug, amble_error *error)
{
    const amble_collision recorded = {sizeof recorded,  replay,      replay_ray,         replay_sweep,
                                      replay_overlap,   replay_body, replay_bodies_near, replay_sweep_body,
                                      replay_neighbors, replay};
    const amble_collision approximate = {
        .size = sizeof approximate, .user = replay, .ray = approximate_ray, .body_frame = replay_body};
    Cursor *next = &replay->next;
    do {
        if (!load_record(replay, next->offset, error))
            return FAIL_AT(error, "the recording is corrupt in tick %u", next->tick);
        const Record *record = &replay->record;
        amble_context context = {.size = sizeof context,
                                 .dt = record->dt,
                                 .archetype = replay->archetypes[record->controller],
                                 .scratch = replay->scratch,
                                 .debug = debug};
        if (record->flags & RECORD_HAS_WORLD)
            context.collision = world ? world : replay->is_exact ? &recorded : &approximate;
        const Call call = {(CallKind)record->kind, &replay->arguments.input, &replay->arguments.motion, pose};
        if (replay->is_exact)
            character_call(&context, replay->character, &call);
        else
            approximate_call(replay, &context, pose);
        next->starts_at_key = false;
        if (replay->is_exact && amble_character_hash(context.archetype, replay->character) != record->hash)
            return FAIL(error,
                        "tick %u does not come out as it was recorded; use the build of Amble that made it",
                        next->tick);
        next->offset += record->size;
    } while (!ends_tick(replay, next->offset));
    next->tick++;
    return true;
}

/// The latest cursor at or before a tick from which to play on: the replay's own, or a keyframe.
static Cursor find_start(const amble_replay *replay, uint32_t tick)
{
    const bool goes_on = replay->next.offset > 0 && replay->next.tick <= tick;
    Cursor start = goes_on ? replay->next : (Cursor){sizeof(FileHeader), 0, true};
    for (Cursor cursor = start; cursor.tick <= tick;) {
        const Record record = record_at(replay, cursor.offset);
        // An approximate replay cannot restore a keyframe's pose, so it plays straight through a near one.
        const bool is_near = !replay->is_exact && goes_on && tick - replay->next.tick < NEAR_TICKS;
        if ((record.flags & RECORD_IS_KEY) && !is_near)
            start = (Cursor){cursor.offset, cursor.tick, true};
        cursor.offset += record.size;
        cursor.tick += ends_tick(replay, cursor.offset);
    }
    return start;
}

bool amble_replay_seek(amble_replay *replay, uint32_t tick, const amble_pose *pose, amble_debug *debug,
                       amble_moment *moment, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_replay_seek(replay, tick, pose, debug, moment, error));
    if (tick >= replay->tick_count)
        return FAIL(error, "there is no tick %u in a recording of %u", tick, replay->tick_count);
    replay->next = find_start(replay, tick);
    bool played = true;
    while (played && replay->next.tick < tick)
        played = play_tick(replay, NULL, NULL, NULL, error);
    if (!played || !play_tick(replay, replay->live_world, pose, debug, error)) {
        replay->next = (Cursor){0};
        return false;
    }
    const amble_moment ours = {.controller = replay->record.controller,
                               .time = replay->record.time,
                               .archetype = replay->archetypes[replay->record.controller],
                               .character = replay->character,
                               .input = &replay->arguments.input,
                               .exact = replay->is_exact,
                               .inexact_cause = replay->inexact_cause};
    sized_write(moment, &ours, sizeof ours);
    return true;
}
