// A recording holds the game's calls, and opens whole in another release, or with another pack.
#include "replay/story.h"

#include "base/hash.h"
#include "character/soak.h"
#include "replay/patch.h"
#include "replay/replay.h"
#include "replay/scenario_run.h"

static Arena arena;
static amble_pack *pack;

static void open_pack(void)
{
    pack = amble_pack_load(STORY_PACK, NULL, NULL);
    CHECK(pack != NULL);
}

static void close_pack(void)
{
    amble_pack_destroy(pack);
    arena_free(&arena);
}

TestSuite(retrace, .init = open_pack, .fini = close_pack);

static amble_replay *open_replay(Bytes file)
{
    amble_error error;
    amble_replay *replay =
        amble_replay_create_with_modules(pack, file.data, file.size, &STORY_MODULE, 1, NULL, &error);
    cr_assert(replay, "%s", error.message);
    return replay;
}

/// Counts the records that hold state although they are no keyframe, and have only calls that can be made
/// again. It also checks that the file has every kind of call.
static int count_unexplained(Bytes file)
{
    amble_replay *replay = open_replay(file);
    Reader *reader = &replay->reader;
    int count = 0;
    uint64_t seen = 0;
    for (size_t offset = reader->first_record; offset < file.size; offset += reader->record.size) {
        CHECK(reader_load(reader, offset, NULL));
        bool may_hold_state = reader->record.flags & RECORD_IS_KEY;
        JournalEntry entry;
        for (const uint8_t *next = reader->calls; reader_call(reader, &next, pack, &entry);) {
            may_hold_state |= entry.call.number >= GAME_WRITE_RAGDOLL;
            seen |= 1ull << entry.call.number;
        }
        bool holds_state = reader->record.flags & RECORD_HAS_STATE;
        patch_apply(reader->character_patch, reader->answers.bytes, NULL, PATCH_REACH, &holds_state);
        count += holds_state && !may_hold_state;
    }
    CHECK((seen | 1ull << GAME_RELOAD) == (1ull << GAME_CALL_COUNT) - 1);
    amble_replay_destroy(replay);
    return count;
}

Test(retrace, the_calls_alone_replay_every_bit_in_any_order)
{
    const Story *story = story_record(&arena, pack);
    CHECK(story_check(story, pack, story->file, 0) == story->tick_count);
    CHECK(count_unexplained(story->file) == 1); // The write to the game's module.
    amble_replay *replay = open_replay(story->file);
    Random random = {3};
    for (int i = 0; i < 12; i++) {
        const int tick = random_below(&random, story->tick_count);
        CHECK(story_seek(replay, tick, &(amble_moment){0}).hash == story->sights[tick].hash);
    }
    amble_replay_destroy(replay);
}

/// Spoils all that only the release that made a file can use. Another would not ask the very same queries.
static Bytes spoil_exact_parts(Bytes file)
{
    unsigned char *copy = arena_copy(&arena, file.data, file.size, 1);
    amble_replay *replay = open_replay(file);
    Reader *reader = &replay->reader;
    for (size_t offset = reader->first_record; offset < file.size; offset += reader->record.size) {
        CHECK(reader_load(reader, offset, NULL));
        copy[offset + offsetof(Record, hash)]++;
        for (uint32_t i = 0; i < reader->answers.count; i++) {
            unsigned char *answer = copy + (reader->answers.bytes - file.data) + i * sizeof(Answer);
            if (!answer[offsetof(Answer, is_no_hit)])
                answer[offsetof(Answer, query)]++;
        }
        const unsigned char *patches[] = {reader->character_patch, reader->settings_patch};
        for (int i = 0; i < COUNT_OF(patches); i++) {
            uint16_t run[2];
            for (size_t at = (size_t)(patches[i] - file.data);
                 memcpy(run, file.data + at, sizeof run) && run[1] > 0;
                 at += sizeof run + sizeof(uint32_t) * run[1])
                memset(copy + at + sizeof run, 0xff, sizeof(uint32_t) * run[1]);
        }
    }
    amble_replay_destroy(replay);
    return (Bytes){copy, file.size};
}

Test(retrace, another_release_shows_every_action_montage_and_ragdoll)
{
    const Story *story = story_record(&arena, pack);
    const Bytes file = recording_disowned(&arena, spoil_exact_parts(story->file));
    CHECK(story_check(story, pack, file, 0.05f) == 0);
    story_check_modes(story);

    // A seek back starts at a keyframe, with no pose, and may land in the middle of anything.
    amble_replay *replay = open_replay(file);
    for (int tick = story->tick_count - 1; tick >= 0; tick -= 23) {
        amble_moment moment;
        const Sight got = story_seek(replay, tick, &moment);
        CHECK_TEXT(got.story, story->sights[tick].story);
        CHECK_TEXT(moment.inexact_cause, "another release made it");
        CHECK_VEC3(got.head, story->sights[tick].head, 0.05f + story->sights[tick].slack);
    }
    amble_replay_destroy(replay);
}

Test(retrace, a_pack_that_has_been_baked_again_shows_all_that_it_has_and_names_the_rest)
{
    // It has one more clip, section and notify, before all the others.
    amble_pack *later = amble_pack_load(AMBLE_SOURCE "/tests/release/2/story_rebaked.amble", NULL, NULL);
    const Story *story = story_record(&arena, pack);
    CHECK(amble_pack_find_clip(pack, "slam") != amble_pack_find_clip(later, "slam"));
    CHECK(story_check(story, later, story->file, 0.05f) == 0);
    amble_pack_destroy(later);

    // The starter character has another skeleton, and the actions' clips but not the montages'.
    CHECK(file_write(scratch_path(&arena, "story.rec"), story->file, NULL));
    const char *report = succeeded(AMBLE(&arena, "replay", "story.rec")).output;
    CHECK_CONTAINS(report,
                   arena_format(&arena, "another pack, so its %d ticks were retraced", story->tick_count));
    CHECK_CONTAINS(report, "\"wave\" is missing");
    CHECK_CONTAINS(report, "\"purse\" is missing");
    CHECK(!strstr(report, "mantle"));
}

Test(retrace, the_program_lists_the_calls)
{
    CHECK(file_write(scratch_path(&arena, "story.rec"), story_record(&arena, pack)->file, NULL));
    const char *list =
        succeeded(AMBLE(&arena, "replay", "story.rec", "--pack", STORY_PACK, "--calls")).output;
    const char *lines[] = {
        "     0     0.033  amble_character_set_seed seed=7\n",
        "    15     0.533  amble_tick dt=0.0333333 move=0,1 view=0,0 gait=0 facing=0 buttons=2 ",
        "    60     2.033  amble_character_teleport position=10,0,0 yaw=0.2\n",
        "amble_montage_play slot=1 clip=\"wave\" rate=2 mask=\"right_arm\"\n",
        "amble_character_reach NULL\n",
        "amble_character_hit bone=\"head\" impulse=40,0,0\n",
        "amble_character_go_to points=20,0,1;22,0,3 yaw=1 turns=1\n",
        "amble_character_interact clips=\"slam\" position=20,0,2 approach=20,0,1 rate=2 waits=1\n",
        "amble_character_switch controller=distance\n",
        "amble_archetype_set speed.run=2.25\n",
        "amble_character_module name=\"purse\"\n",
        "amble_gameplay_restore resimulated_ticks=6\n",
        "amble_save_load\n",
        "amble_ragdoll_write\n"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        CHECK_CONTAINS(list, lines[i]);
        list = strstr(list, lines[i]);
    }
}

/// A hash of the gameplay state, and of the events that the game's modules have given.
static uint64_t hash_outcome(const amble_archetype *archetype, const amble_character *character,
                             int *event_count)
{
    uint64_t hash = amble_gameplay_hash(archetype, character);
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, character, i, &event); i++) {
        if (event.kind == AMBLE_EVENT_MODULE) {
            hash += hash_bytes(event.name, strlen(event.name));
            ++*event_count;
        }
    }
    return hash;
}

Test(retrace, any_mixture_of_calls_has_its_gameplay_state_in_every_tick)
{
    static Soak soak;
    uint64_t hashes[400];
    int event_count = 0;
    Actor *actor = &soak.actor;
    for (int seed = 1; seed <= soak_seed_count(2); seed++) {
        soak_open(&soak, seed);
        actor->context.recorder = amble_recorder_create(actor->context.archetype, 1 << 21, NULL, NULL);
        for (int tick = 0; tick < COUNT_OF(hashes); tick++) {
            if (tick == 300) // Into the water.
                amble_character_teleport(actor->character, &(amble_placement){.position = {0, 0, -20}});
            const SoakStep step = soak_random_step(&soak);
            soak_advance(&soak, &step);
            hashes[tick] = hash_outcome(step.archetype, actor->character, &event_count);
        }
        const Bytes file = recording_disowned(&arena, recorder_file(&arena, actor->context.recorder));
        amble_error error;
        amble_replay *replay = amble_replay_create_with_modules(
            actor->pack, file.data, file.size, SOAK_MODULES, COUNT_OF(SOAK_MODULES), NULL, &error);
        SOAK_REQUIRE(&soak, replay, error.message);
        for (soak.ticks = 0; soak.ticks < COUNT_OF(hashes); soak.ticks++) {
            amble_moment moment = {.size = sizeof moment};
            SOAK_REQUIRE(&soak, amble_replay_seek(replay, (uint32_t)soak.ticks, NULL, NULL, &moment, &error),
                         error.message);
            SOAK_REQUIRE(&soak,
                         !moment.exact && hash_outcome(moment.archetype, moment.character, &event_count) ==
                                              hashes[soak.ticks],
                         "the gameplay state differs");
        }
        amble_replay_destroy(replay);
        amble_recorder_destroy(actor->context.recorder);
        soak_close(&soak);
    }
    CHECK(event_count > 0);
}

Test(retrace, a_spectator_is_recorded_with_all_that_its_packets_show)
{
    static Soak soak;
    static Sight sights[360];
    Actor *actor = &soak.actor;
    soak_open(&soak, 1);
    amble_context context = actor->context;
    amble_character *shown = amble_character_create(context.archetype, NULL, NULL);
    amble_sender *sender = amble_sender_create(NULL, NULL);
    amble_remote *remote = amble_remote_create(NULL, NULL);
    context.recorder = amble_recorder_create(context.archetype, 1 << 21, NULL, NULL);
    Matrix models[MAX_JOINTS];
    double time = 0;
    int busy_ticks = 0;
    for (int tick = 0; tick < COUNT_OF(sights); tick++) {
        const SoakStep step = soak_random_step(&soak);
        uint8_t packet[AMBLE_MAX_PACKET_SIZE];
        soak_advance(&soak, &step);
        time += context.dt = step.dt;
        const size_t size = amble_sender_write(&actor->context, actor->character, sender, time, packet);
        amble_error error;
        SOAK_REQUIRE(&soak, size == 0 || amble_remote_read(context.archetype, remote, packet, size, &error),
                     error.message);
        amble_remote_follow(&context, shown, remote);
        amble_animate(&context, shown);
        amble_evaluate(&context, shown, &(amble_pose){sizeof(amble_pose), .model = models});
        sights[tick] = story_look(context.archetype, shown, models);
        busy_ticks += shown->gameplay.action.is_active || shown->gameplay.montages.busy_slots;
    }
    CHECK(busy_ticks > 100);

    const Bytes file = recorder_file(&arena, context.recorder);
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        const Bytes played = is_exact ? file : recording_disowned(&arena, file);
        amble_replay *replay = amble_replay_create_with_modules(
            actor->pack, played.data, played.size, SOAK_MODULES, COUNT_OF(SOAK_MODULES), NULL, NULL);
        CHECK(amble_replay_tick_count(replay) == COUNT_OF(sights));
        for (int tick = 0; tick < COUNT_OF(sights); tick++) {
            const Sight got = story_seek(replay, tick, &(amble_moment){0});
            CHECK_TEXT(got.story, sights[tick].story);
            CHECK(got.mode == sights[tick].mode && (!is_exact || got.hash == sights[tick].hash));
            CHECK_VEC3(got.position, sights[tick].position, 0);
            CHECK_VEC3(vec3_flat(got.head), vec3_flat(sights[tick].head), 0.05);
            // Beside the stairs, a retraced foot may stand on a step that has ended.
            CHECK_NEAR(got.head.y, sights[tick].head.y, 0.17);
        }
        amble_replay_destroy(replay);
    }
    amble_recorder_destroy(context.recorder);
    amble_remote_destroy(remote);
    amble_sender_destroy(sender);
    amble_character_destroy(context.archetype, shown);
    soak_close(&soak);
}
