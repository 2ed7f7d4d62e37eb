// Recordings of version 1 that are damaged, forged or odd.
#include "actions/ragdoll/ragdoll.h"
#include "release/shown.h"
#include "replay/patch.h"
#include "replay/replay.h"
#include "replay/version_1_layout.h"
#include "support/failing_allocator.h"
#include "support/program.h"

#include <amble/montage.h>

#define FIXTURE(name) AMBLE_SOURCE "/tests/release/1/actions/" name

typedef struct File {
    unsigned char *bytes;
    size_t size;
} File;

static amble_pack *load_pack(void)
{
    return amble_pack_load(FIXTURE("pack.amble"), NULL, NULL);
}

static File read_fixture(Arena *arena)
{
    const Bytes bytes = read_whole(arena, FIXTURE("own_mover_falls.rec"));
    return (File){arena_copy(arena, bytes.data, bytes.size, 1), bytes.size};
}

static FileHeader header_of(File file)
{
    FileHeader header;
    memcpy(&header, file.bytes, sizeof header);
    return header;
}

/// Gives the file the size and the checksum that suit its bytes.
static File mended(File file)
{
    file_header_write(header_of(file), file.bytes, file.size);
    return file;
}

static void check_refused(const amble_pack *pack, File file, const char *message)
{
    amble_error error = {""};
    CHECK(!amble_replay_create(pack, file.bytes, file.size, NULL, &error));
    CHECK_CONTAINS(error.message, message);
}

Test(version_1_file, a_damaged_file_is_refused)
{
    Arena arena = {0};
    amble_pack *pack = load_pack();
    File file = read_fixture(&arena);
    check_refused(pack, (File){file.bytes, file.size - 100}, "has 68528 bytes, but should have 68628");
    file.bytes[5000] ^= 1;
    check_refused(pack, file, "its checksum does not match");

    file = read_fixture(&arena);
    check_refused(pack, mended((File){file.bytes, file.size - 8}),
                  "the recording is corrupt: the record at byte");

    file = read_fixture(&arena);
    file.bytes[offsetof(FileHeader, release)] ^= 1;
    check_refused(pack, mended(file), "release 1.0 did not make it");

    amble_pack *other = amble_pack_load(AMBLE_SOURCE "/tests/release/1/pack.amble", NULL, NULL);
    check_refused(other, read_fixture(&arena),
                  "was made with another pack; give the one that release 1.0 baked");
    amble_pack_destroy(other);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

/// What a file of one keyframe holds.
typedef struct Keyframe {
    V1Record record;
    V1Arguments arguments;
    V1Settings settings;
    V1Character character;
} Keyframe;

static Keyframe *standing(Arena *arena)
{
    Keyframe *key = ARENA_ARRAY(arena, Keyframe, 1);
    key->record =
        (V1Record){.flags = V1_IS_KEY | V1_STARTS_TICK, .controller = AMBLE_CONTROLLER_LAYERED, .dt = 0.1f};
    return key;
}

static File file_of(Arena *arena, const Keyframe *key)
{
    const File file = read_fixture(arena);
    Keyframe *zeros = ARENA_ARRAY(arena, Keyframe, 1);
    unsigned char *start = file.bytes + sizeof(FileHeader);
    unsigned char *end = start + sizeof(V1Record);
    end = patch_write(end, &zeros->arguments, &key->arguments, sizeof key->arguments);
    end = patch_write(end, &zeros->settings, &key->settings, sizeof key->settings);
    end = patch_write(end, &zeros->character, &key->character, sizeof key->character);
    V1Record record = key->record;
    record.size += (uint32_t)(end - start);
    memcpy(start, &record, sizeof record);
    memset(end, 0, key->record.size);
    return mended((File){file.bytes, sizeof(FileHeader) + record.size});
}

#define CHECK_FORGERY(message, ...)                         \
    do {                                                    \
        Keyframe *key = standing(&arena);                   \
        __VA_ARGS__;                                        \
        check_refused(pack, file_of(&arena, key), message); \
    } while (0)

Test(version_1_file, a_forged_value_is_named)
{
    Arena arena = {0};
    amble_pack *pack = load_pack();
    CHECK_FORGERY("the record at byte 40 is malformed", key->record.controller = 3);
    CHECK_FORGERY("the record at byte 40 is malformed", key->record.flags = V1_STARTS_TICK);
    CHECK_FORGERY("the record at byte 40 is malformed", key->record.motion.position[1] = NAN);
    CHECK_FORGERY("the record at byte 40 is malformed", key->record.answer_count = 1);
    CHECK_FORGERY("in tick 0: a patch is malformed", key->record.size = 4);
    CHECK_FORGERY("in tick 0: a traversal rule is out of range", key->settings.rule_count = 17);
    CHECK_FORGERY("in tick 0: the capsule is out of range", key->character.mover.velocity[0] = INFINITY);
    CHECK_FORGERY("in tick 0: the level of detail is 9", key->character.detail = 9);
    CHECK_FORGERY("in tick 0: the action has mode 1", key->character.action = (V1Action){1, .is_active = 1});
    CHECK_FORGERY("action.clip", key->character.action = (V1Action){AMBLE_MODE_ROLL, 999, .is_active = 1});
    CHECK_FORGERY("traverse.plan.kind", key->character.traversal.kind = 5);
    CHECK_FORGERY("ragdoll.bodies.pose.rotations", key->character.ragdoll.rotations[3][0] = NAN);
    CHECK_FORGERY("in tick 0: a montage in slot 1 is out of range", key->character.slots[1].newer.clip = 999);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(version_1_file, a_recording_of_no_ticks_opens)
{
    Arena arena = {0};
    amble_pack *pack = load_pack();
    const File file = mended((File){read_fixture(&arena).bytes, sizeof(FileHeader)});
    amble_replay *replay = amble_replay_create(pack, file.bytes, file.size, NULL, NULL);
    CHECK(replay && amble_replay_tick_count(replay) == 0);
    amble_replay_destroy(replay);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

// In release 1.0 it was amble_animate that advanced a montage.
Test(version_1_file, a_montage_plays_on_a_character_that_is_never_moved)
{
    Arena arena = {0};
    amble_pack *pack = load_pack();
    Keyframe *key = standing(&arena);
    key->record.call = V1_ANIMATE;
    key->character.slots[0].newer =
        (V1Track){amble_pack_find_clip(pack, "slam"), .time = 0.3f, .rate = 2, .alpha = 1, .is_active = 1};
    const File file = file_of(&arena, key);
    amble_replay *replay = amble_replay_create(pack, file.bytes, file.size, NULL, NULL);
    amble_moment moment = {.size = sizeof moment};
    amble_montage_state state = {.size = sizeof state};
    CHECK(replay && amble_replay_seek(replay, 0, NULL, NULL, &moment, NULL));
    CHECK(amble_montage_read(moment.archetype, moment.character, AMBLE_SLOT_FULL_BODY, &state));
    CHECK_NEAR(state.time, 0.5, 1e-6);
    amble_replay_destroy(replay);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(version_1_file, a_landing_rolls_though_the_last_recorded_fall_was_too_slow)
{
    Arena arena = {0};
    amble_pack *pack = load_pack();
    Keyframe *key = standing(&arena);
    key->character.mover = (V1Mover){.position = {0, 0.2}, .velocity = {0, -6.5f}, .mode = AMBLE_MODE_AIR};
    key->record.motion.mode = AMBLE_MODE_ROLL;
    memcpy(key->arguments.input, &(amble_input){.move = {0, 1}}, sizeof key->arguments.input);
    const File file = file_of(&arena, key);
    amble_replay *replay = amble_replay_create(pack, file.bytes, file.size, NULL, NULL);
    CHECK(replay && shown_in_replay(replay, pack, 0).mode == AMBLE_MODE_ROLL);
    amble_replay_destroy(replay);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

// Far from the origin a step leaves the high words of the hips as they were, so no patch has them.
Test(version_1_file, bodies_that_a_patch_leaves_out_are_where_it_went_limp)
{
    const double far = 5e6;
    Arena arena = {0};
    amble_pack *pack = load_pack();
    Keyframe *key = standing(&arena);
    key->character.mover.position[0] = far;
    key->record.motion = (V1Motion){.mode = AMBLE_MODE_RAGDOLL, .position = {far}};
    File file = file_of(&arena, key);

    V1Character *before = &standing(&arena)->character;
    V1Character written = {.ragdoll = {.state = RAGDOLL_SIMULATED, .has_bodies = 1, .was_written = 1}};
    unsigned char *patches = file.bytes + file.size + sizeof(V1Record);
    memset(patches, 0, 8); // Of the arguments and of the settings.
    V1Record record = key->record;
    record.flags = V1_STARTS_TICK;
    record.size =
        (uint32_t)(patch_write(patches + 8, before, &written, sizeof written) - (file.bytes + file.size));
    memcpy(file.bytes + file.size, &record, sizeof record);
    file.size += record.size;

    amble_replay *replay = amble_replay_create(pack, mended(file).bytes, file.size, NULL, NULL);
    CHECK(replay);
    const Shown shown = shown_in_replay(replay, pack, 1);
    CHECK(shown.mode == AMBLE_MODE_RAGDOLL);
    CHECK_VEC3(shown.joints[0], vec3(0, 1, 0), 0.2);
    amble_replay_destroy(replay);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

// The room for the result is guessed from the file's size, and these records hold next to nothing.
Test(version_1_file, no_tick_is_lost_if_the_result_outgrows_its_room)
{
    const uint32_t ticks = 1800;
    Arena arena = {0};
    amble_pack *pack = load_pack();
    const File first = file_of(&arena, standing(&arena));
    const size_t size = first.size - sizeof(FileHeader);
    File file = {ARENA_ARRAY(&arena, unsigned char, sizeof(FileHeader) + ticks * size), sizeof(FileHeader)};
    memcpy(file.bytes, first.bytes, sizeof(FileHeader));
    for (uint32_t i = 0; i < ticks; i++, file.size += size) {
        const V1Record record = {
            (uint32_t)size,
            V1_TICK,
            V1_STARTS_TICK | (i == 0 ? V1_IS_KEY : 0),
            i % 2 ? AMBLE_CONTROLLER_LAYERED : AMBLE_CONTROLLER_DISTANCE,
            .dt = 0.1f,
            .motion = {.position = {0.1 * i}, .velocity = {(float)(i % 3)}, .yaw = (float)(i % 3)}};
        memcpy(file.bytes + file.size, &record, sizeof record);
    }
    FailingAllocator counts = {.failing_call = -1};
    const amble_allocator allocator = failing_allocator(&counts);
    amble_replay *replay = amble_replay_create(pack, mended(file).bytes, file.size, &allocator, NULL);
    CHECK(replay && amble_replay_tick_count(replay) == ticks);
    CHECK(replay->reader.size >
          2 * file.size + 16 * amble_character_size(replay->archetypes[AMBLE_CONTROLLER_LAYERED]));
    amble_replay_destroy(replay);
    CHECK(counts.outstanding == 0);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(version_1_file, each_allocation_may_fail)
{
    Arena arena = {0};
    amble_pack *pack = load_pack();
    const File file = file_of(&arena, standing(&arena));
    amble_replay *replay = NULL;
    for (int call = 0; !replay; call++) {
        FailingAllocator counts = {.failing_call = call};
        const amble_allocator allocator = failing_allocator(&counts);
        amble_error error = {""};
        replay = amble_replay_create(pack, file.bytes, file.size, &allocator, &error);
        CHECK(replay ? counts.calls <= call : error.message[0] != 0);
        amble_replay_destroy(replay);
        CHECK(counts.outstanding == 0);
    }
    amble_pack_destroy(pack);
    arena_free(&arena);
}
