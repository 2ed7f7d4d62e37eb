// Loading a save after the pack has been baked again.
#include "core/support/text.h"
#include "montage/montage_edit.h"
#include "pack/montage_data.h"
#include "pipeline/bake_fixture.h"
#include "save/moments.h"

#include <amble/interaction.h>

static Arena arena;
static Actor saver;
static Actor loader;
static TestWorld worlds[2];

static void finish_test(void)
{
    actor_close(&saver);
    actor_close(&loader);
    arena_free(&arena);
}

TestSuite(save_rebake, .fini = finish_test);

// Actions, with the starter pack changed in memory

/// The starter pack with its clips in the opposite order, and so many times as long.
static amble_pack *reversed_pack(float stretch)
{
    amble_pack *pack = starter_pack_load();
    const uint32_t last = (uint32_t)pack->clip_count - 1;
    Clip *clips = ARENA_ARRAY(&arena, Clip, pack->clip_count);
    Notify *notifies = ARENA_COPY(&arena, Notify, pack->notifies, pack->notify_count);
    ClipRole *roles = ARENA_COPY(&arena, ClipRole, pack->roles, pack->role_count);
    ClipSection *sections = ARENA_COPY(&arena, ClipSection, pack->sections, pack->section_count);
    AdditiveClip *additives = ARENA_COPY(&arena, AdditiveClip, pack->additives, pack->additive_count);
    for (uint32_t i = 0; i <= last; i++) {
        clips[i] = pack->clips[last - i];
        clips[i].rate /= stretch;
    }
    for (int i = 0; i < pack->notify_count; i++)
        notifies[i] = (Notify){notifies[i].name, notifies[i].time * stretch, notifies[i].duration * stretch};
    for (int i = 0; i < pack->role_count; i++)
        roles[i].clip = last - roles[i].clip;
    for (int i = 0; i < pack->section_count; i++)
        sections[i] = (ClipSection){last - sections[i].clip, sections[i].name, sections[i].from * stretch,
                                    sections[i].to * stretch, sections[i].next};
    for (int i = 0; i < pack->additive_count; i++)
        additives[i] = (AdditiveClip){last - additives[i].clip, last - additives[i].reference,
                                      additives[i].reference_time * stretch, additives[i].in_mesh_space};
    pack->clips = clips;
    pack->notifies = notifies;
    pack->roles = roles;
    pack->sections = sections;
    pack->additives = additives;
    pack->overlay_motion_count = 0;
    return pack;
}

static const char *load_moment(const char *name)
{
    moment_reach(moment_named(name), &saver, &worlds[0]);
    moment_join(&loader, &worlds[1], &saver);
    return actor_load(&arena, &loader, actor_save(&arena, &saver));
}

static Vec3 position_of(const Actor *actor)
{
    return vec3_of_position(actor->motion.position);
}

Test(save_rebake, each_moment_ends_alike_with_clips_reordered_and_shortened)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    moment_actor_open(&loader, reversed_pack(0.8f), AMBLE_CONTROLLER_LAYERED);
    for (const Moment *moment = MOMENTS; moment->name; moment++) {
        CHECK_TEXT(load_moment(moment->name), "");
        const ActionState *was = &saver.character->gameplay.action;
        const ActionState *is = &loader.character->gameplay.action;
        if (was->is_active && was->clip != NO_CLIP) {
            CHECK(is->clip == saver.pack->clip_count - 1 - was->clip);
            CHECK_NEAR(is->time, 0.8 * was->time, 1e-4);
        }
        actor_tick(&saver);
        actor_tick(&loader);
        CHECK(loader.motion.mode == saver.motion.mode);
        CHECK_VEC3(position_of(&loader), position_of(&saver), 0.03);
        const char *events = moment_play_out(&arena, &saver);
        CHECK(strlen(moment_play_out(&arena, &loader)) == strlen(events)); // Slots may end in another order.
        cr_expect_lt(vec3_distance(position_of(&loader), position_of(&saver)), 0.15, "%s", moment->name);
    }
}

/// The starter pack with none of its clips' names.
static amble_pack *renamed_pack(void)
{
    amble_pack *pack = starter_pack_load();
    const uint32_t name = edit_add_text(&arena, pack, "take 1");
    Clip *clips = ARENA_COPY(&arena, Clip, pack->clips, pack->clip_count);
    for (int i = 0; i < pack->clip_count; i++)
        clips[i].name = name;
    pack->clips = clips;
    return pack;
}

Test(save_rebake, what_has_lost_its_clip_ends_safely_and_is_reported)
{
    moment_actor_open(&saver, NULL, AMBLE_CONTROLLER_LAYERED);
    moment_actor_open(&loader, renamed_pack(), AMBLE_CONTROLLER_LAYERED);
    static const struct {
        const char *moment;
        const char *loss;
        uint32_t mode;
    } CASES[] = {
        {"mantle", "clip traverse.mantle.", AMBLE_MODE_GROUND},
        {"roll", "clip roll.left_foot", AMBLE_MODE_GROUND},
        {"slide", "clip slide.loop", AMBLE_MODE_GROUND},
        {"warp", "clip sword.leap", AMBLE_MODE_AIR},
        {"layers", "clip flinch.front", AMBLE_MODE_GROUND},
        {"approach", "clip sit_down", AMBLE_MODE_GROUND},
        {"sit", "clip sit_down", AMBLE_MODE_GROUND},
        {"fall", "clip getup.front", AMBLE_MODE_RAGDOLL},
        {"physics", "clip air.flail", AMBLE_MODE_RAGDOLL},
        {"getup", "clip getup.front", AMBLE_MODE_GROUND},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        CHECK_CONTAINS(load_moment(CASES[i].moment), CASES[i].loss);
        actor_tick(&loader);
        cr_assert_eq(loader.motion.mode, CASES[i].mode, "%s", CASES[i].moment);
        CHECK_TEXT(moment_play_out(&arena, &loader), "");
        const Gameplay *gameplay = &loader.character->gameplay;
        CHECK(!gameplay->action.is_active && !gameplay->montages.busy_slots && !gameplay->mover.crouched);
        CHECK_NEAR(loader.motion.position[1], i == 0 ? 1.4 : 0, 0.02);
        CHECK(gameplay->interaction.status == (saver.character->gameplay.interaction.status
                                                   ? AMBLE_INTERACTION_FAILED
                                                   : AMBLE_INTERACTION_NONE));
    }
}

Test(save_rebake, a_roll_ends_if_its_clip_has_lost_the_role_or_its_item_is_gone)
{
    amble_pack *with_item = starter_pack_load();
    edit_add_role(&arena, with_item, "torch:roll", "roll.right_foot");
    moment_actor_open(&saver, with_item, AMBLE_CONTROLLER_LAYERED);
    amble_pack *pack = starter_pack_load();
    edit_add_role(&arena, pack, "tumble", "stand.land.light");
    edit_drop_roles(&arena, pack, "roll");
    edit_add_role(&arena, pack, "roll", "tumble");
    moment_actor_open(&loader, pack, AMBLE_CONTROLLER_LAYERED);
    CHECK_TEXT(load_moment("roll"), "clip roll.left_foot");
    CHECK(loader.motion.mode == AMBLE_MODE_GROUND);

    moment_play_out(&arena, &saver);
    actor_take(&saver, "torch");
    moment_named("roll")->reach(&saver);
    CHECK_TEXT(actor_load(&arena, &loader, actor_save(&arena, &saver)), "item torch");
    CHECK(loader.motion.mode == AMBLE_MODE_GROUND);
}

// Montages, with packs that are baked from two manifests

/// With no overlay of its own in `more`, a bake is much slower.
static void open_baked(Actor *actor, const char *clips, const char *more)
{
    const char *person = AMBLE_SOURCE "/tests/release/1/person.glb";
    CHECK(file_write(scratch_path(&arena, "person.glb"), read_whole(&arena, person), NULL));
    scratch_json(
        &arena, "m.json",
        arena_format(&arena,
                     "{'version': 1, 'character': {'path': 'person.glb'}, 'starter_clips': false, "
                     "'mirror': false, 'sources': [{'path': 'person.glb', 'clips': [%s, "
                     "{'animation': 0, 'name': 'walk', 'loop': true, 'roles': ['walk.cycle.forward']}]}]%s}",
                     clips, more));
    succeeded(AMBLE(&arena, "bake", "m.json", "-o", "m.amble", "--force"));
    if (actor->pack)
        actor_close(actor);
    actor_open(actor, scratch_pack(&arena, "m.amble"), AMBLE_CONTROLLER_LAYERED);
}

static const char *load_baked(const char *clips, const char *more, Bytes save)
{
    open_baked(&loader, clips, more);
    return actor_load(&arena, &loader, save);
}

static float montage_time(void)
{
    amble_montage_state state = {.size = sizeof state};
    CHECK(amble_montage_read(loader.archetype, loader.character, AMBLE_SLOT_FULL_BODY, &state));
    return state.time;
}

#define SWING "{'animation': 0, 'name': 'swing', 'roles': [], 'loop': false, "
#define EVENTS "'events': [{'name': 'wind', 'time': 0.1}, {'name': 'hit', 'time': 0.4, 'duration': 0.1}]"
#define SECTIONS "'sections': {'cut': {'to': 0.6, 'next': 'recover'}, 'recover': {'from': 0.6}}"
#define MASK ", 'masks': {'arm': {'rightShoulder': 1}}"
#define LAMP ", 'overlays': {'lamp': {'hand': 'left', 'relaxed': 'swing'}}"
#define TORCH ", 'overlays': {'torch': {'hand': 'left', 'relaxed': 'swing'}}"

Test(save_rebake, a_montage_keeps_its_place_among_its_notifies_or_says_what_is_lost)
{
    open_baked(&saver, SWING EVENTS ", " SECTIONS "}", MASK LAMP);
    actor_take(&saver, "lamp");
    actor_play(&saver, "swing", (amble_montage){.mask = "arm", .section = "cut"});
    CHECK_TEXT(actor_hold_for_events(&arena, &saver, 0.3f), "wind");
    const Bytes save = actor_save(&arena, &saver);

    // The save is two thirds of the way from the wind-up to the hit, which now comes before the saved time.
    CHECK_TEXT(
        load_baked("{'animation': 0, 'name': 'new', 'roles': [], 'sections': {'cut': {'to': 0.5}}}, " SWING
                   "'to': 0.6, 'events': [{'name': 'wind', 'time': 0.05}, "
                   "{'name': 'hit', 'time': 0.2, 'duration': 0.1}], "
                   "'sections': {'recover': {'from': 0.4}, 'cut': {'to': 0.4, 'next': 'recover'}}}",
                   ", 'masks': {'leg': {'leftUpperLeg': 1}, 'arm': {'rightShoulder': 1}}" LAMP, save),
        "");
    CHECK_NEAR(montage_time(), 0.15, 1e-4);
    CHECK_TEXT(actor_hold_for_events(&arena, &loader, 0.5f), "hit hit/end finished");

    CHECK_TEXT(load_baked(SWING EVENTS ", 'sections': {'cut': {'to': 0.6}}}", MASK TORCH, save),
               "overlay lamp, section swing/recover");
    CHECK_NEAR(montage_time(), 0.3, 1e-4);
    CHECK_TEXT(actor_hold_for_events(&arena, &loader, 0.35f), "hit hit/end finished");

    CHECK_TEXT(load_baked(SWING EVENTS ", 'sections': {'recover': {'from': 0.6}}}", MASK LAMP, save),
               "section swing/cut");
    CHECK_TEXT(actor_hold_for_events(&arena, &loader, 1), "interrupted");

    CHECK_TEXT(load_baked(SWING EVENTS ", " SECTIONS "}", LAMP, save), "mask arm");
    CHECK_TEXT(actor_hold_for_events(&arena, &loader, 1), "interrupted");
}

Test(save_rebake, an_event_that_waits_is_given_if_the_pack_still_has_it)
{
    open_baked(&saver, SWING EVENTS "}", LAMP);
    actor_play(&saver, "swing", (amble_montage){.start_time = 0.45f});
    const Bytes save = actor_save(&arena, &saver);
    CHECK_TEXT(
        load_baked("{'animation': 0, 'name': 'a longer name', 'roles': []}, " SWING EVENTS "}", LAMP, save),
        "");
    CHECK_TEXT(actor_hold_for_events(&arena, &loader, 1), "hit hit/end finished");
    CHECK_TEXT(load_baked(SWING "'events': []}", LAMP, save), "notify hit");
    CHECK_TEXT(actor_hold_for_events(&arena, &loader, 1), "finished");
}
