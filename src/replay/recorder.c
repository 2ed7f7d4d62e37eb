// The recorder. It hooks only the tick calls: it keeps a copy of the character as the last of them left it,
// and records whatever the host has changed since as a patch to that copy.
#include "replay/recording_format.h"

#include "base/error.h"
#include "base/memory.h"

#include <amble/network.h>
#include <amble/recording.h>

#include <string.h>

enum {
    DEFAULT_CAPACITY = 16 << 20,
    LARGEST_CAPACITY = 1 << 30,
    KEY_INTERVAL = 256, ///< Calls between keyframes. A seek replays about this many at most.
    LEAST_KEYS = 4      ///< Keyframes in a full ring, so that dropping the oldest loses only a part.
};

struct amble_recorder {
    CallObserver observer;
    amble_allocator allocator;
    FileHeader header;
    size_t character_size;

    // What a replay of the records so far would hold.
    Arguments arguments;
    Settings settings;
    amble_character *character;

    // The call that is under way.
    Record record;
    unsigned char *pending;
    unsigned char *pending_end;
    amble_collision world;           ///< The host's collision.
    amble_collision recording_world; ///< Forwards queries to it, and records the answers.

    unsigned char *ring; ///< A ring buffer of whole records, of which the oldest is a keyframe.
    size_t capacity;
    size_t oldest;
    size_t used;
    size_t bytes_since_key;
    int calls_since_key;
    bool needs_key;
};

// Recording collision queries

static bool record_answer(amble_recorder *recorder, uint64_t query, const void *found, size_t size)
{
    if (recorder->record.answer_count++ < MAX_ANSWERS) {
        Answer answer = {.query = query, .is_no_hit = size != HIT_SIZE};
        memcpy(answer.found, found, size);
        memcpy(recorder->pending_end, &answer, sizeof answer);
        recorder->pending_end += sizeof answer;
    }
    return true;
}

static bool record_ray(void *user, const double origin[3], const float direction[3], float length,
                       amble_hit *hit)
{
    const amble_collision *world = &((amble_recorder *)user)->world;
    return world->ray && world->ray(world->user, origin, direction, length, hit) &&
           record_answer(user, hash_ray(origin, direction, length), hit, HIT_SIZE);
}

static bool record_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                         amble_hit *hit)
{
    const amble_collision *world = &((amble_recorder *)user)->world;
    return world->sweep && world->sweep(world->user, capsule, direction, length, hit) &&
           record_answer(user, hash_sweep(capsule, direction, length), hit, HIT_SIZE);
}

static bool record_overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    const amble_collision *world = &((amble_recorder *)user)->world;
    return world->overlap && world->overlap(world->user, capsule, hit) &&
           record_answer(user, hash_overlap(capsule), hit, HIT_SIZE);
}

static bool record_body(void *user, uint32_t body, amble_frame *frame)
{
    const amble_collision *world = &((amble_recorder *)user)->world;
    return world->body_frame && world->body_frame(world->user, body, frame) &&
           record_answer(user, hash_body_frame(body), frame, sizeof *frame);
}

static uint32_t record_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                   uint32_t capacity)
{
    BodyList list = {0};
    list.count = (uint32_t)collision_bodies_near(&((amble_recorder *)user)->world, point_load(point), reach,
                                                 list.bodies, int_min((int)capacity, NEAR_BODY_CAPACITY));
    memcpy(bodies, list.bodies, list.count * sizeof *bodies);
    if (list.count > 0)
        record_answer(user, hash_bodies_near(point, reach), &list, (1 + list.count) * sizeof *bodies);
    return list.count;
}

static bool record_sweep_body(void *user, uint32_t body, const amble_capsule *capsule,
                              const float direction[3], float length, amble_hit *hit)
{
    return host_sweep_body(&((amble_recorder *)user)->world, body, capsule, direction, length, hit) &&
           record_answer(user, hash_sweep_body(body, capsule, direction, length), hit, HIT_SIZE);
}

static uint32_t record_neighbors(void *user, const amble_capsule *capsule, float reach,
                                 amble_neighbor *neighbors, uint32_t capacity)
{
    _Static_assert(sizeof *neighbors < HIT_SIZE, "a neighbour must fit in an answer, and not pass for a hit");
    const amble_collision *world = &((amble_recorder *)user)->world;
    const uint32_t count =
        world->neighbors ? world->neighbors(world->neighbors_user, capsule, reach, neighbors, capacity) : 0;
    for (uint32_t i = 0; i < count && i < capacity; i++)
        record_answer(user, hash_neighbor(capsule, reach, i), &neighbors[i], sizeof *neighbors);
    return count;
}

// The ring buffer

static void ring_read(const amble_recorder *recorder, void *out, size_t size)
{
    const size_t room = recorder->capacity - recorder->oldest;
    const size_t first = size < room ? size : room;
    memcpy(out, recorder->ring + recorder->oldest, first);
    memcpy((char *)out + first, recorder->ring, size - first);
}

/// Appends a record, dropping the oldest until there is room and a keyframe comes first. Returns false if the
/// record is too large, or has no keyframe before it.
static bool ring_add(amble_recorder *recorder, const unsigned char *bytes, size_t size, bool is_key)
{
    if (size > recorder->capacity)
        return false;
    while (recorder->used > 0) {
        Record oldest;
        ring_read(recorder, &oldest, sizeof oldest);
        if ((oldest.flags & RECORD_IS_KEY) && size <= recorder->capacity - recorder->used)
            break;
        recorder->oldest = (recorder->oldest + oldest.size) % recorder->capacity;
        recorder->used -= oldest.size;
    }
    if (recorder->used == 0 && !is_key)
        return false;
    const size_t start = (recorder->oldest + recorder->used) % recorder->capacity;
    const size_t first = size < recorder->capacity - start ? size : recorder->capacity - start;
    memcpy(recorder->ring + start, bytes, first);
    memcpy(recorder->ring, bytes + first, size - first);
    recorder->used += size;
    return true;
}

// Calls

/// Keyframes wait for the start of a tick, unless the host never moves the character.
static bool key_is_due(const amble_recorder *recorder, bool starts_tick)
{
    const int intervals = starts_tick ? 1 : 2;
    return recorder->needs_key || recorder->calls_since_key >= intervals * KEY_INTERVAL ||
           recorder->bytes_since_key >= intervals * (recorder->capacity / LEAST_KEYS);
}

static void start_record(amble_recorder *recorder, const amble_context *context, CallKind kind,
                         bool starts_tick)
{
    const bool is_key = key_is_due(recorder, starts_tick);
    if (is_key) {
        memset(&recorder->arguments, 0, sizeof recorder->arguments);
        memset(&recorder->settings, 0, sizeof recorder->settings);
        memset(recorder->character, 0, recorder->character_size);
        recorder->calls_since_key = 0;
        recorder->bytes_since_key = 0;
    }
    recorder->record = (Record){
        .kind = (uint8_t)kind,
        .flags = (uint8_t)((is_key ? RECORD_IS_KEY : 0) | (is_key || starts_tick ? RECORD_STARTS_TICK : 0) |
                           (context->collision ? RECORD_HAS_WORLD : 0)),
        .controller = (uint8_t)context->archetype->controller->number,
        .dt = context->dt,
        .time = recorder->record.time + (starts_tick ? context->dt : 0),
    };
}

static void name_settings(NamedSetting *named, const amble_archetype *archetype)
{
    amble_setting setting = {.size = sizeof setting};
    for (uint32_t i = 0; i < MOST_NAMED_SETTINGS && amble_setting_at(i, &setting); i++) {
        named[i].key = setting_key(setting.name);
        amble_archetype_get(archetype, setting.name, &named[i].value);
    }
}

/// Starts a record, and swaps the context's collision for one that records its answers. A character of
/// another pack or module list is not recorded.
static void call_begin(amble_context *context, const amble_character *character, const Call *call)
{
    const CallKind kind = call->kind;
    amble_recorder *recorder = context->recorder;
    if (recorder->header.pack != pack_identity(context->archetype->rig.pack) ||
        recorder->header.release != release_hash(&context->archetype->list)) {
        context->recorder = NULL;
        return;
    }
    Arguments arguments = recorder->arguments;
    if (kind < CALL_ANIMATE)
        sized_read(&arguments.input, sizeof arguments.input, call->input);
    if (kind == CALL_FOLLOW)
        sized_read(&arguments.motion, sizeof arguments.motion, call->motion);
    arguments.input.size = 0; // The host's may differ from a replay's.
    arguments.motion.size = 0;
    const Settings *settings = &context->archetype->settings;
    if (!same_bits(&recorder->settings, settings, sizeof(Settings)))
        name_settings(arguments.settings, context->archetype);
    // A tick that amble_act has left to the host has already started.
    start_record(recorder, context, kind,
                 kind < CALL_ANIMATE && !(kind == CALL_FOLLOW && character->gameplay.left_to_host));
    unsigned char *end = recorder->pending + sizeof(Record);
    end = patch_write(end, &recorder->arguments, &arguments, sizeof(Arguments));
    end = patch_write(end, &recorder->settings, settings, sizeof(Settings));
    recorder->pending_end = patch_write(end, recorder->character, character, recorder->character_size);
    if (context->collision) {
        sized_read(&recorder->world, sizeof recorder->world, context->collision);
        context->collision = &recorder->recording_world;
    }
}

static void call_end(const amble_context *context, const amble_character *character)
{
    amble_recorder *recorder = context->recorder;
    Record *record = &recorder->record;
    record->size = (uint32_t)(recorder->pending_end - recorder->pending);
    record->hash = amble_character_hash(context->archetype, character);
    record->flags |= record->kind < CALL_ANIMATE && !character->gameplay.left_to_host ? RECORD_MOVES : 0;
    record->motion.size = sizeof record->motion;
    amble_character_motion(character, &record->motion);
    record->motion.size = 0;
    memcpy(recorder->pending, record, sizeof *record);
    memcpy(recorder->character, character, recorder->character_size);
    recorder->calls_since_key++;
    recorder->bytes_since_key += record->size;
    // A call that does not fit is left out, and the keyframe after it carries its result.
    recorder->needs_key = record->answer_count > MAX_ANSWERS ||
                          !ring_add(recorder, recorder->pending, record->size, record->flags & RECORD_IS_KEY);
}

amble_recorder *amble_recorder_create(const amble_archetype *archetype, size_t capacity,
                                      const amble_allocator *given, amble_error *error)
{
    const amble_allocator allocator = allocator_or_default(given);
    const size_t character_size = amble_character_size(archetype);
    const size_t key_room = sizeof(Record) + patch_room(sizeof(Arguments)) + patch_room(sizeof(Settings)) +
                            patch_room(character_size);
    const size_t pending_size = key_room + MAX_ANSWERS * sizeof(Answer);
    const size_t least = 2 * LEAST_KEYS * key_room;
    capacity = capacity ? capacity : DEFAULT_CAPACITY;
    if (capacity < least || capacity > LARGEST_CAPACITY) {
        error_write(error, "a recorder's capacity is %zu bytes, but must be from %zu to %d", capacity, least,
                    LARGEST_CAPACITY);
        return NULL;
    }
    amble_recorder *recorder =
        memory_allocate(&allocator, 1, sizeof *recorder + character_size + pending_size + capacity, error);
    if (!recorder)
        return NULL;
    unsigned char *memory = (unsigned char *)(recorder + 1);
    *recorder = (amble_recorder){
        .observer = {call_begin, call_end},
        .allocator = allocator,
        .header = file_header_for(RECORDING_MAGIC, RECORDING_VERSION, archetype->rig.pack, &archetype->list),
        .character_size = character_size,
        .character = (amble_character *)memory,
        .pending = memory + character_size,
        .recording_world = {sizeof(amble_collision), recorder, record_ray, record_sweep, record_overlap,
                            record_body, record_bodies_near, record_sweep_body, record_neighbors, recorder},
        .ring = memory + character_size + pending_size,
        .capacity = capacity,
        .needs_key = true,
    };
    return recorder;
}

void amble_recorder_destroy(amble_recorder *recorder)
{
    if (recorder)
        memory_release(&recorder->allocator, recorder);
}

size_t amble_recorder_save(const amble_recorder *recorder, void *file, size_t room)
{
    const size_t size = sizeof(FileHeader) + recorder->used;
    if (file && room >= size) {
        ring_read(recorder, (char *)file + sizeof(FileHeader), recorder->used);
        file_header_write(recorder->header, file, size);
    }
    return size;
}
