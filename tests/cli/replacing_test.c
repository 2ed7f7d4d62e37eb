// What an output may replace, and how it gets there.
#include "cli/outputs.h"

#include "base/memory.h"
#include "pipeline/bake_fixture.h"
#include "render/palette.h"

#include <glob.h>
#include <signal.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static Arena suite_arena;
static Arena *const arena = &suite_arena;

static void write_scenario(void)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("AMBLE", AMBLE_PROGRAM, 1);
    scratch_json(arena, "s.json", "{'duration': 0.1}");
}

static void free_arena(void)
{
    arena_free(arena);
}

TestSuite(replacing, .init = write_scenario, .fini = free_arena);

/// Runs a line of shell in the scratch folder, in which `amble` is the program.
static Outcome shell(const char *line)
{
    return run_program(
        arena,
        (const char *[]){"sh", "-c", arena_format(arena, "amble() { \"$AMBLE\" \"$@\"; }; %s", line), NULL});
}

/// The line must fail so, and leave the file as it was.
static void check_refused(const char *line, const char *file, const char *message)
{
    succeeded(shell(arena_format(arena, "cp -f %s before", file)));
    const Outcome outcome = shell(line);
    cr_assert(outcome.status == 1 || outcome.status == 2, "%s: status %d", line, outcome.status);
    CHECK_CONTAINS(outcome.messages, message);
    check_same_files(arena, scratch_path(arena, file), scratch_path(arena, "before"));
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(scratch_path(arena, pattern), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

#define PLAY "amble play --width 160 --height 120 --frames 3 "
#define BAKE "amble bake -q --no-starter-clips walk.bvh "

static void film_walk(void)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "walk.bvh", "walk.cycle.forward", 1, 1);
    bake_fixture_close(&fixture);
}

Test(replacing, each_output_replaces_its_own_kind_and_needs_force_for_any_other)
{
    // Each line writes out-0001.png, whatever its kind, since that is what a film's first picture is called.
    static const char *const lines[][2] = {
        {"a pack", BAKE "-o out-0001.png"},
        {"a manifest", BAKE "--write-manifest out-0001.png"},
        {"a picture", BAKE "--sheet out-0001.png"},
        {"a trace", "amble run s.json --trace out-0001.png"},
        {"a recording", "amble run s.json --record out-0001.png"},
        {"a picture", "amble run s.json --sheet-frames 1 --sheet out-0001.png"},
        {"a run's GLB", "amble run s.json -o out-0001.png"},
        {"the starter GLB", "amble starter -o out-0001.png"},
        {"a trace", "amble replay a.rec --trace out-0001.png"},
        {"a picture", "amble inspect " AMBLE_STARTER_PACK " --coverage out-0001.png"},
        {"a trace", PLAY "--trace out-0001.png"},
        {"a picture", PLAY "--screenshot out-0001.png"},
        {"a recording", PLAY "--record out-0001.png"},
        {"a picture", PLAY "--film out"},
    };
    film_walk();
    succeeded(shell("amble run s.json --record a.rec && cp s.json out-0001.png"));
    for (int i = 0; i < COUNT_OF(lines); i++) {
        check_refused(lines[i][1], "out-0001.png",
                      arena_format(arena, "is not %s as Amble wrote it", lines[i][0]));
        succeeded(shell(arena_format(arena, "%s --force", lines[i][1])));
        succeeded(shell(lines[i][1]));
    }
    check_refused("cp s.json amble-demo-6.png; amble play", "s.json", "amble-demo-6.png: is not a picture");
    CHECK(count_files("amble-demo-*") == 1);
}

Test(replacing, a_slip_of_the_shell_costs_no_scenario)
{
    scratch_json(arena, "t.json", "{'duration': 1}");
    check_refused("amble run --trace *.json", "s.json", "s.json: is not a trace");
}

Test(replacing, a_glb_that_was_changed_or_that_is_the_character_is_kept)
{
    succeeded(shell("amble starter -o hero.glb && amble run s.json -o run.glb"));
    check_refused("amble run s.json -o hero.glb", "hero.glb", "--force");
    succeeded(shell("sed -i s/pelvis/Pelvis/ hero.glb run.glb"));
    check_refused("amble starter -o hero.glb", "hero.glb", "--force");
    check_refused("amble run s.json -o run.glb", "run.glb", "--force");
}

Test(replacing, nothing_that_is_read_is_replaced_even_by_force)
{
    film_walk();
    scratch_json(arena, "m.json", "{'sources': ['clips']}");
    scratch_file(arena, "x0.bin", "twelve bytes");
    scratch_json(arena, "x.gltf",
                 "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': "
                 "[{'attributes': {'POSITION': 0}}]}],"
                 " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 1, 'type': 'VEC3'}],"
                 " 'bufferViews': [{'buffer': 0, 'byteLength': 12}], 'buffers': [{'uri': 'x0.bin', "
                 "'byteLength': 12}]}");
    succeeded(shell("mkdir clips && cp walk.bvh clips && ln clips/walk.bvh hard && ln -s s.json soft && "
                    "cp \"$AMBLE\" " AMBLE_STARTER_PACK " . && amble run s.json --record a.rec"));
    static const char *const cases[][2] = {
        {"amble bake --character x.gltf -o x0.bin", "x0.bin"},
        {"amble play --level x.gltf --trace x0.bin", "x0.bin"},
        {"amble bake m.json -o hard", "clips/walk.bvh"},
        {"amble bake clips --sheet clips/../clips/walk.bvh", "clips/walk.bvh"},
        {"amble bake m.json --write-manifest ./m.json", "m.json"},
        {"amble run s.json --trace soft", "s.json"},
        {"amble run s.json >>s.json --trace /dev/stdout", "s.json"},
        {"./amble run s.json --record starter.amble", "starter.amble"},
        {"amble inspect starter.amble --coverage ./starter.amble", "starter.amble"},
        {"amble replay a.rec --trace a.rec", "a.rec"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_refused(arena_format(arena, "%s --force", cases[i][0]), cases[i][1],
                      "which this command reads");
    check_refused(cases[0][0], "x0.bin", "is not a pack");
}

Test(replacing, an_empty_file_is_replaced_and_a_read_only_one_needs_force)
{
    succeeded(shell(": >t && amble run s.json --trace t && test -s t && chmod 444 t"));
    check_refused("amble run s.json --hz 10 --trace t", "t", "t: is read-only");
    CHECK_TEXT(
        succeeded(shell("amble run s.json --hz 10 --trace t --force >/dev/null; wc -l <t; stat -c %a t"))
            .output,
        "2\n444\n");
}

Test(replacing, a_link_is_written_through_and_the_mode_is_kept)
{
    succeeded(shell(
        "mkdir a b && ln -s ../b/second a/first && ln -s t b/second && amble run s.json --trace a/first && "
        "test -s b/t && chmod 664 b/t && umask 077 && amble run s.json --hz 10 --trace a/first"));
    CHECK_TEXT(shell("readlink a/first b/second; wc -l <b/t; stat -c %a b/t").output,
               "../b/second\nt\n2\n664\n");
    CHECK_CONTAINS(shell("ln -s loop loop; amble run s.json --trace loop").messages,
                   "loop: cannot be written");
}

Test(replacing, two_spellings_of_one_output_clash)
{
    succeeded(shell("mkdir a && ln -s a b && ln -s a/t dangling"));
    static const char *const lines[] = {
        "amble run s.json --trace a/t --record ./a//t",
        "amble run s.json --trace a/t --record b/t",
        "amble run s.json --trace dangling --record b/t",
        "amble run s.json --trace /dev/stdout --record /dev/fd/1",
        PLAY "--film a/f --screenshot b/f-0001.png",
        PLAY "--manifest a/t --trace b/t",
    };
    for (int i = 0; i < COUNT_OF(lines); i++) {
        const Outcome outcome = shell(lines[i]);
        CHECK_CONTAINS(outcome.messages, "are one file");
        CHECK(outcome.status == 2 && count_files("a/*") == 0);
    }
    succeeded(shell("amble run s.json --trace /dev/null --record /dev/null"));
}

Test(replacing, standard_output_gets_the_file_and_nothing_else)
{
    film_walk();
    succeeded(shell("amble run s.json --trace t"));
    const char *trace = file_text(arena, scratch_path(arena, "t"));
    const Outcome piped = shell("amble run s.json --trace /dev/stdout | cat");
    CHECK_TEXT(piped.output, trace);
    CHECK_CONTAINS(piped.messages, "Foot slip");
    CHECK_TEXT(shell("echo first; amble run s.json --trace /dev/stdout; echo last").output,
               arena_format(arena, "first\n%slast\n", trace));
    CHECK_TEXT(shell("mkfifo pipe; cat pipe & amble run s.json --trace pipe >/dev/null; wait").output, trace);
    succeeded(shell("mkdir far && " BAKE "-o 1.amble --write-manifest /dev/stdout >far/m.json && "
                    "amble bake far/m.json -o /dev/stdout | cmp - 1.amble"));
}

Test(replacing, a_missing_folder_fails_before_the_work)
{
    const Outcome outcome = shell("amble bake --write-manifest m.json -o no/hero.amble");
    CHECK_TEXT(outcome.messages, "amble: no/hero.amble: cannot be written: there is no folder no/\n");
    CHECK(outcome.status == 1 && count_files("m.json") == 0);
    CHECK_CONTAINS(shell("amble bake -o .").messages, ".: cannot be written");
}

static void write_unmarked_png(const char *name, Color color)
{
    const Image image = image_create(arena, 4, 4);
    image_fill(&image, (Rect){0, 0, 4, 4}, 0, color, 1);
    CHECK(stbi_write_png(scratch_path(arena, name), 4, 4, 4, image.pixels, 0));
}

Test(replacing, what_release_1_wrote_is_known_again)
{
    write_unmarked_png("sheet.png", COLOR_PAPER);
    write_unmarked_png("texture.png", COLOR_LEFT);
    scratch_json(arena, "run.glb",
                 "glTF----------------{'asset':{'version':'2.0','generator':'Amble'},'scene':0,"
                 "'scenes':[{'nodes':[0]}],'nodes':[{'name':'amble_capsule'}]}");
    film_walk();
    succeeded(shell("cp " AMBLE_SOURCE "/tests/release/1/*.* . && chmod u+w * && " BAKE "-o pack.amble && "
                    "amble run s.json --record walk.rec --sheet sheet.png --sheet-frames 1 -o run.glb"));
    check_refused("amble run s.json --sheet texture.png", "texture.png", "--force");
    check_refused("amble starter -o person.glb", "person.glb", "--force");
}

/// Starts a long run, and waits until its trace is being written.
static pid_t start_tracing(int ignored_signal)
{
    const char *scenario = scratch_json(arena, "long.json", "{'duration': 3600}");
    const char *trace = scratch_path(arena, "t");
    const pid_t child = fork();
    if (child == 0) {
        for (int number = SIGHUP; number <= SIGTERM; number++)
            signal(number, number == ignored_signal ? SIG_IGN : SIG_DFL);
        execl(AMBLE_PROGRAM, "amble", "run", scenario, "--trace", trace, NULL);
        _exit(127);
    }
    while (count_files("*.part") == 0) {
        CHECK(child > 0 && waitpid(child, NULL, WNOHANG) == 0);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return child;
}

static void check_ended_by(pid_t child, int number)
{
    int status = 0;
    CHECK(kill(child, number) == 0 && waitpid(child, &status, 0) == child);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == number);
    CHECK(count_files("*.part") == 0 && count_files("t") == 0);
}

Test(replacing, a_signal_leaves_no_part_of_a_file)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (int i = 0; i < COUNT_OF(signals); i++)
        check_ended_by(start_tracing(0), signals[i]);
    const pid_t child = start_tracing(SIGHUP);
    CHECK(kill(child, SIGHUP) == 0);
    check_ended_by(child, SIGTERM);
}

Test(replacing, running_out_of_memory_leaves_no_part_of_a_file)
{
    // The tests' program has AddressSanitizer's allocator. A sheet is drawn while the trace is still open.
    const Outcome outcome =
        shell("ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=16:detect_leaks=0 \"$AMBLE\" "
              "run s.json --hz 1000 --trace t --sheet s.png --sheet-frames 64");
    CHECK_CONTAINS(outcome.messages, "amble: out of memory");
    CHECK(outcome.status == 1 && count_files("t*") == 0);
}
