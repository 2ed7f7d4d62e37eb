// Saving and loading with one pack: what goes on, and what is refused.
#include "base/memory.h"
#include "core/support/text.h"
#include "modules/samples.h"
#include "replay/scenario_run.h"
#include "save/moments.h"
#include "save/saved_game.h"
#include "support/failing_allocator.h"

#include <amble/ragdoll.h>

static Arena arena;
static Actor saver;
static Actor loader;
static TestWorld worlds[2];

static void finish_test(void)
{
    actor_close(&saver);
    if (loader.pack)
        actor_close(&loader);
    arena_free(&arena);
}

TestSuite(saved_game, .fini = finish_test);

static Bytes save_at(const char *name)
{
    moment_reach(moment_named(name), &saver, &worlds[0]);
    return actor_save(&arena, &saver);
}

static uint64_t gameplay_hash(const Actor *actor)
{
    return amble_gameplay_hash(actor->archetype, actor->character);
}

static float pose_error(void)
{
    float error = 0;
    for (int i = 0; i < WATCHED_BONES; i++)
        error = maximum(
            error, vec3_distance(actor_bone(&saver, watched_bone(i)), actor_bone(&loader, watched_bone(i))));
    return error;
}

Test(saved_game, each_moment_goes_on_exactly_and_starts_in_its_pose)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    moment_actor_open(&loader, NULL, AMBLE_CONTROLLER_LAYERED);
    for (const Moment *moment = MOMENTS; moment->name; moment++) {
        const Bytes save = save_at(moment->name);
        moment_join(&loader, &worlds[1], &saver);
        CHECK_TEXT(actor_load(&arena, &loader, save), "");
        actor_tick(&saver);
        actor_tick(&loader);
        cr_expect_leq(pose_error(), moment->pose_error, "%s: %g m", moment->name, pose_error());
        CHECK_NEAR(actor_bone(&loader, BONE_HEAD).y, actor_bone(&saver, BONE_HEAD).y, 0.2);
        CHECK_TEXT(moment_play_out(&arena, &loader), moment_play_out(&arena, &saver));
        cr_assert_eq(gameplay_hash(&loader), gameplay_hash(&saver), "%s", moment->name);
    }
}

Test(saved_game, another_controller_finishes_what_was_begun)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    moment_actor_open(&loader, NULL, AMBLE_CONTROLLER_MATCHING);
    static const struct {
        const char *moment;
        Vec3 end;
    } GOALS[] = {{"path", {-8, 0, 4}}, {"approach", {-10, 0, 2}}, {"sit", {-10, 0, 2}}};
    for (int i = 0; i < COUNT_OF(GOALS); i++) {
        const Bytes save = save_at(GOALS[i].moment);
        moment_join(&loader, &worlds[1], &saver);
        CHECK_TEXT(actor_load(&arena, &loader, save), "");
        moment_play_out(&arena, &loader);
        CHECK_VEC3(vec3_of_position(loader.motion.position), GOALS[i].end, 0.03);
    }
    actor_load(&arena, &loader, save_at("mantle"));
    moment_play_out(&arena, &loader);
    CHECK_NEAR(loader.motion.position[1], 1.4, 0.02);
}

Test(saved_game, the_host_is_asked_to_start_its_bodies_where_they_were)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    const Bytes save = save_at("physics");
    CHECK(amble_ragdoll_phase(saver.character) == AMBLE_RAGDOLL_RUNNING);
    amble_ragdoll_state before[MAX_SEGMENTS];
    uint32_t count = 0;
    for (; count < MAX_SEGMENTS; count++) {
        before[count] = (amble_ragdoll_state){.size = sizeof *before};
        if (!amble_ragdoll_read(saver.archetype, saver.character, count, &before[count]))
            break;
    }
    moment_play_out(&arena, &saver);
    actor_load(&arena, &saver, save);
    CHECK(amble_ragdoll_phase(saver.character) == AMBLE_RAGDOLL_START && count > 10);
    for (uint32_t i = 0; i < count; i++) {
        amble_ragdoll_state after = {.size = sizeof after};
        CHECK(amble_ragdoll_read(saver.archetype, saver.character, i, &after));
        CHECK(same_bits(after.frame.position, before[i].frame.position, sizeof after.frame.position));
        CHECK(same_bits(after.frame.rotation, before[i].frame.rotation, sizeof after.frame.rotation));
    }
}

Test(saved_game, a_load_leaves_nothing_of_the_old_character_but_its_detail_and_seed)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_DISTANCE);
    const Bytes save = save_at("roll");
    save_at("layers");
    amble_character *used = saver.character;
    saver.character = amble_character_create(saver.archetype, NULL, NULL);
    amble_character *both[] = {used, saver.character};
    for (int i = 0; i < COUNT_OF(both); i++) {
        amble_character_set_seed(both[i], 7);
        amble_character_set_detail(both[i], AMBLE_DETAIL_NONE);
        CHECK(amble_save_load(saver.archetype, both[i], save.data, save.size, NULL, NULL));
    }
    CHECK(amble_character_hash(saver.archetype, both[0]) == amble_character_hash(saver.archetype, both[1]));
    CHECK(used->cosmetic.lod.level == AMBLE_DETAIL_NONE && used->cosmetic.locomotion.variant == 7);
    CHECK(used->cosmetic.locomotion.balance.tempo != 0);
    amble_character_destroy(saver.archetype, used);
}

Test(saved_game, a_buffer_that_is_too_small_is_left_alone)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    const Bytes save = save_at("run");
    CHECK(save.size < 1024);
    unsigned char *buffer = ARENA_ARRAY(&arena, unsigned char, save.size - 1);
    CHECK(amble_save_write(saver.archetype, saver.character, buffer, save.size - 1) == save.size);
    CHECK(bytes_are_zero(buffer, save.size - 1));
}

// A game's modules

/// Version 1 of the dash keeps its time before its yaw, and has one more field.
typedef struct NewDash {
    float time;
    float yaw;
    uint32_t upgrades;
} NewDash;

static bool upgrade_dash(const amble_module_data *self, uint32_t old_version, const void *old,
                         uint32_t old_size)
{
    if (old_version != 0 || old_size != sizeof(Dash))
        return false;
    *(NewDash *)self->gameplay = (NewDash){((const Dash *)old)->time, ((const Dash *)old)->yaw, 1};
    return true;
}

static const char *load_with(Bytes save, const amble_module *const *modules, uint32_t count)
{
    if (loader.pack)
        actor_close(&loader);
    actor_open_with(&loader, NULL, AMBLE_CONTROLLER_LAYERED, modules, count);
    return actor_load(&arena, &loader, save);
}

Test(saved_game, modules_are_found_by_name_and_upgraded_by_version)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    const Bytes save = save_at("dash");
    const Dash saved = *(const Dash *)actor_module(&saver, "dash").gameplay;
    amble_module dash = DASH;
    const amble_module *modules[] = {&NOD, &dash};
    dash.mode = AMBLE_MODE_GAME + 1;
    CHECK_TEXT(load_with(save, modules, 2), "");
    CHECK(loader.motion.mode == dash.mode && saved.time > 0.1f);
    CHECK(same_bits(actor_module(&loader, "dash").gameplay, &saved, sizeof saved));

    CHECK_TEXT(load_with(save, modules, 1), "module dash");
    CHECK(loader.motion.mode == AMBLE_MODE_AIR);
    actor_hold(&loader, 0.2f);

    dash.version = 1;
    dash.gameplay_size = sizeof(NewDash);
    CHECK_TEXT(load_with(save, modules, 2), "module dash");
    CHECK(loader.motion.mode == AMBLE_MODE_AIR);
    CHECK(bytes_are_zero(actor_module(&loader, "dash").gameplay, sizeof(NewDash)));

    dash.upgrade = upgrade_dash;
    CHECK_TEXT(load_with(save, modules, 2), "");
    const NewDash *upgraded = actor_module(&loader, "dash").gameplay;
    CHECK(loader.motion.mode == dash.mode && upgraded->time == saved.time && upgraded->upgrades == 1);

    // A module that has never been used is no loss.
    CHECK_TEXT(load_with(save_at("roll"), NULL, 0), "");
    CHECK(loader.motion.mode == AMBLE_MODE_ROLL);
}

// Bad input

static const char *refusal(const void *bytes, size_t size)
{
    const uint64_t before = amble_character_hash(saver.archetype, saver.character);
    amble_error error = {""};
    amble_losses losses = {sizeof losses, .count = 99};
    CHECK(!amble_save_load(saver.archetype, saver.character, bytes, size, &losses, &error));
    CHECK(amble_character_hash(saver.archetype, saver.character) == before);
    CHECK(losses.count == 99 && error.message[0]);
    return arena_format(&arena, "%s", error.message);
}

Test(saved_game, one_that_is_cut_short_or_damaged_is_refused)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    const Bytes save = save_at("roll");
    save_at("run");
    unsigned char *copy = ARENA_ARRAY(&arena, unsigned char, save.size + 1);
    for (size_t at = 0; at < save.size; at++) {
        memcpy(copy, save.data, save.size);
        copy[at] ^= (unsigned char)(1 << at % 8);
        refusal(copy, save.size);
        unsigned char *cut = ARENA_COPY(&arena, unsigned char, save.data, at);
        refusal(cut, at);
        if (at < sizeof(FileHeader))
            continue;
        fix_file_header(cut, at);
        CHECK_CONTAINS(refusal(cut, at), "the save cannot be read");
    }
    memcpy(copy, save.data, save.size);
    fix_file_header(copy, save.size + 1);
    CHECK_CONTAINS(refusal(copy, save.size + 1), "bytes of values");
    copy[offsetof(FileHeader, version)] = SAVE_VERSION + 1;
    CHECK_CONTAINS(refusal(copy, save.size + 1), "format version 2");
    CHECK_CONTAINS(refusal(NULL, 0), "not an Amble save");
    CHECK_CONTAINS(refusal(copy, MAX_SAVE_SIZE + 1), "the limit");
}

/// Overwrites the start of a field, and mends the checksum.
static const char *forgery_refusal(Bytes save, const char *name, const void *value, size_t size)
{
    const amble_allocator allocator = allocator_or_default(NULL);
    StateSchema *schema = save_read_schema(save.data, save.size, &allocator, NULL);
    unsigned char *copy = ARENA_COPY(&arena, unsigned char, save.data, save.size);
    for (int i = 0; i < schema->field_count; i++)
        if (strcmp(schema->fields[i].name, name) == 0)
            memcpy(copy + save.size - schema->size + schema->fields[i].offset, value, size);
    memory_release(&allocator, schema);
    fix_file_header(copy, save.size);
    return refusal(copy, save.size);
}

#define CHECK_FORGERY(save, name, Type, value) \
    CHECK_CONTAINS(forgery_refusal(save, name, &(Type){value}, sizeof(Type)), "\"" name "\"")

Test(saved_game, a_forged_value_is_refused_by_its_name)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    Bytes save = save_at("mantle");
    CHECK_FORGERY(save, "mover.position", double, NAN);
    CHECK_FORGERY(save, "mover.position", double, 1e30);
    CHECK_FORGERY(save, "mover.velocity", float, -1e20f);
    CHECK_FORGERY(save, "mover.speed_scale", float, -1);
    CHECK_FORGERY(save, "mover.ground.normal", Vec3, .x = 1);
    CHECK_FORGERY(save, "action.is_active", uint8_t, 2);
    CHECK_FORGERY(save, "action.clip", int32_t, 1);
    CHECK_FORGERY(save, "action.clip", int32_t, -2);
    CHECK_FORGERY(save, "action.mode", uint32_t, 1000);
    CHECK_FORGERY(save, "action.owner", int32_t, 0);
    CHECK_FORGERY(save, "traverse.plan.rate", float, 0);
    CHECK_FORGERY(save, "traverse.plan.kind", uint32_t, 5);
    save = save_at("warp");
    CHECK_FORGERY(save, "montages.slots.0.playhead.time", float, 100);
    CHECK_FORGERY(save, "montages.slots.0.playhead.section", int32_t, 0);
    CHECK_FORGERY(save, "montages.slots.0.tracks.0.alpha", float, 1.5f);
    CHECK_FORGERY(save_at("path"), "path.next", int32_t, 3);
    CHECK_CONTAINS(forgery_refusal(save_at("dash"), "dash", &(Dash){.time = -1}, sizeof(Dash)),
                   "the module \"dash\" refuses its state");
}

Test(saved_game, a_load_with_no_memory_changes_nothing)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    const Bytes save = save_at("roll");
    const amble_allocator host = saver.archetype->memory.host;
    for (int failing = 0; failing < 2; failing++) {
        FailingAllocator counts = {.failing_call = failing};
        saver.archetype->memory.host = failing_allocator(&counts);
        CHECK_CONTAINS(refusal(save.data, save.size), "memory");
        CHECK(counts.outstanding == 0);
    }
    saver.archetype->memory.host = host;
}

Test(saved_game, inspect_says_what_a_save_holds)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    const Bytes save = save_at("warp");
    CHECK(file_write(scratch_path(&arena, "slot.amble"), save, NULL));
    const char *report = succeeded(AMBLE(&arena, "inspect", "slot.amble")).output;
    CHECK_CONTAINS(report, "a saved game, in format version 1");
    const int clip = amble_pack_find_clip(saver.pack, "sword.leap");
    CHECK_CONTAINS(report, arena_format(&arena, "Clips: \"sword.leap\" (%d)\n", clip));
    CHECK_CONTAINS(report, arena_format(&arena, "montages.slots.0.playhead.clip  [%d]\n", clip));
    CHECK_CONTAINS(succeeded(AMBLE(&arena, "inspect", "--json", "slot.amble")).output, "\"mover.position\"");
    CHECK(file_write(scratch_path(&arena, "cut.sav"), (Bytes){save.data, save.size - 1}, NULL));
    CHECK_CONTAINS(AMBLE(&arena, "inspect", "cut.sav").messages, "cut.sav: the save has");
}
