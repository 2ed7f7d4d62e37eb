// Watching files and handing the playground to what they bake. The tests take the watcher's steps themselves.
#include "playground/hero_source.h"
#include "playground/park_fixture.h"

#include <amble/recording.h>

#include <sys/stat.h>
#include <unistd.h>

static Arena arena;
static Reloader reloader;

static void open_watched(void)
{
    amble_error error = {""};
    fixture.scenario = (Scenario){.path = "park", .hz = 60};
    reloader.scenario = &fixture.scenario;
    reloader.has_partner = true;
    amble_pack *pack = reloader_open(&reloader, &error);
    cr_assert(pack, "%s", error.message);
    playground->simulation = &fixture.simulation;
    playground->reloader = &reloader;
    playground->park = park_build(&fixture.arena, &fixture.scenario, pack);
    CHECK(simulation_open(&fixture.simulation, &fixture.arena, &fixture.scenario, pack,
                          AMBLE_CONTROLLER_LAYERED, NULL));
    CHECK(playground_open(playground, &fixture.arena, NULL) && playground_restart(playground, NULL));
}

static void write_manifest(float speed, float gravity)
{
    scratch_json(&arena, "hero.json",
                 arena_format(&arena,
                              "{'sources': ['clips'], 'starter_clips': false, 'settings': {'speed.run': %g, "
                              "'mover.gravity': %g}}",
                              (double)speed, (double)gravity));
}

static void open_baked(void)
{
    CHECK(mkdir(scratch_path(&arena, "clips"), 0700) == 0);
    write_hero(&arena, "clips/hero.glb", VEC3_ONE, false);
    write_manifest(3, 10);
    reloader.bake.program = AMBLE_PROGRAM;
    *ARENA_PUSH(&arena, reloader.bake.arguments.paths, reloader.bake.arguments.count) =
        scratch_path(&arena, "hero.json");
    open_watched();
}

static void close_watched(void)
{
    reloader_close(&reloader);
    close_park();
    arena_free(&arena);
}

TestSuite(reloader, .fini = close_watched);

/// Polls twice, since a change must have settled, and plays on. Returns how many reloads that made.
static int settle(void)
{
    const int before = playground->reload_count;
    for (int i = 0; i < 2; i++)
        reloader_step(&reloader);
    CHECK(play_frames(3, 1.0f / 60) >= 2);
    return playground->reload_count - before;
}

static float setting(const char *name)
{
    float value = 0;
    CHECK(amble_archetype_get(fixture.simulation.archetype, name, &value));
    return value;
}

Test(reloader, a_manifests_change_plays_and_keeps_the_sliders_and_the_recording)
{
    open_baked();
    controls->move[1] = 1;
    play_frames(30, 1.0f / 60);
    CHECK(settle() == 0);
    amble_archetype_set(fixture.simulation.archetype, "mover.gravity", 5, NULL);
    const double z = fixture.simulation.now.position.z;
    write_manifest(4, 12);
    CHECK(settle() == 1);
    CHECK(settle() == 0);
    CHECK(setting("speed.run") == 4 && setting("mover.gravity") == 5);
    CHECK_NEAR(fixture.simulation.now.position.z, z + 0.3, 0.1);
    const int played = fixture.simulation.tick_count;
    press_key(ACTION_TIMELINE);
    CHECK(amble_replay_tick_count(playground->timeline.replay_view.replay) == (uint32_t)played);
    press_key(ACTION_TIMELINE);
}

Test(reloader, a_bad_file_leaves_the_last_character_playing_until_it_is_mended)
{
    open_baked();
    const int joint_count = fixture.simulation.pack->skeleton.joint_count;
    scratch_json(&arena, "hero.json", "{'sources': ['cli");
    CHECK(settle() == 0);
    CHECK_CONTAINS(playground->reload_error.message, "hero.json");
    write_manifest(3, 10);
    CHECK(truncate(scratch_path(&arena, "clips/hero.glb"), 5000) == 0);
    CHECK(settle() == 0);
    CHECK_CONTAINS(playground->reload_error.message, "hero.glb");
    CHECK(unlink(scratch_path(&arena, "clips/hero.glb")) == 0 && settle() == 0);
    write_hero(&arena, "clips/other.glb", VEC3_ONE, true);
    CHECK(settle() == 1 && playground->reload_error.message[0] == 0);
    CHECK(fixture.simulation.pack->skeleton.joint_count == joint_count + 1);
    scratch_file(&arena, "clips/notes.txt", "no source");
    reloader_step(&reloader);
    reloader_step(&reloader);
    CHECK(reloader.state == RELOAD_WATCHING);
}

Test(reloader, a_file_is_left_alone_while_it_keeps_changing)
{
    open_baked();
    for (int i = 0; i < 3; i++) {
        write_manifest(4, powf(0.5f, (float)i));
        reloader_step(&reloader);
        CHECK(reloader.state == RELOAD_WATCHING);
    }
    reloader_step(&reloader);
    CHECK(reloader.state == RELOAD_READY);
}

Test(reloader, a_pack_is_watched_by_itself_and_the_crowd_and_the_partner_carry_on)
{
    const Bytes starter = read_whole(&arena, AMBLE_STARTER_PACK);
    reloader.pack_path = scratch_path(&arena, "hero.amble");
    write_hero(&arena, "hero.glb", VEC3_ONE, true);
    succeeded(AMBLE(&arena, "bake", "hero.glb", "--no-starter-clips", "-o", "hero.amble"));
    open_watched();
    playground->crowd_size = 5;
    controls->on[ACTION_CROWD] = true;
    play_frames(10, 1.0f / 60);
    CHECK(file_write(reloader.pack_path, (Bytes){starter.data, starter.size / 2}, NULL) && settle() == 0);
    CHECK_CONTAINS(playground->reload_error.message, "hero.amble");
    CHECK(file_write(reloader.pack_path, starter, NULL));
    const Point partner = playground->attractions.partner.now.position;
    CHECK(settle() == 1);
    CHECK(playground->attractions.partner.pack == fixture.simulation.pack);
    CHECK(vec3_length(point_sub(playground->attractions.partner.now.position, partner)) < 0.1f);
    CHECK(playground->crowd_view.crowd.pack == fixture.simulation.pack &&
          playground->crowd_view.crowd.time > 0.2);
}
