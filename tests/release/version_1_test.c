// Recordings that release 1.0 made, against what that release showed while it made them. See README.md.
#include "release/shown.h"

#include "actions/action.h"
#include "base/memory.h"

#include <amble/montage.h>
#include <amble/traversal.h>

#include <string.h>

#define FIXTURE(name) AMBLE_SOURCE "/tests/release/1/actions/" name

/// Seconds after which a change of mode or montage has been blended. Today's blends take other ways than
/// release 1.0's.
static const float SETTLING_TIME = 0.6f;

typedef struct Story {
    Arena arena;
    amble_pack *pack;
    amble_replay *replay;
    const Shown *wanted; ///< For each of the replay's ticks.
    int tick_count;
    int settling_ticks;

    // What has been seen.
    int modes[AMBLE_MODE_GETUP + 1];
    uint32_t kinds; ///< A bit for each kind of traversal.
    int montage_ticks;
    int poses;
    int notifies;
    int missing_notifies;
    int other_weights;
} Story;

static void story_open(Story *story, const char *name, float hz)
{
    *story = (Story){.pack = amble_pack_load(FIXTURE("pack.amble"), NULL, NULL),
                     .settling_ticks = (int)(SETTLING_TIME * hz)};
    Arena *arena = &story->arena;
    const Bytes file = read_whole(arena, arena_format(arena, FIXTURE("%s.rec"), name));
    amble_error error = {""};
    story->replay = amble_replay_create(story->pack, file.data, file.size, NULL, &error);
    cr_assert(story->replay, "%s", error.message);
    story->tick_count = (int)amble_replay_tick_count(story->replay);
    int count;
    story->wanted = shown_read(arena, arena_format(arena, FIXTURE("%s.txt"), name), &count);
    CHECK(story->tick_count <= count);
    story->wanted += count - story->tick_count; // A recorder keeps the latest.
}

static void story_close(Story *story)
{
    amble_replay_destroy(story->replay);
    amble_pack_destroy(story->pack);
    arena_free(&story->arena);
}

static bool is_settled(const Story *story, int tick)
{
    const Shown *now = &story->wanted[tick];
    for (const Shown *earlier = now - int_min(story->settling_ticks, tick); earlier < now; earlier++)
        if (earlier->mode != now->mode || earlier->montages[0].clip != now->montages[0].clip)
            return false;
    return true;
}

static void check_clip(const ShownClip *got, const ShownClip *want, int tick)
{
    cr_assert(got->plays == want->plays, "in tick %d a clip plays in only one of them", tick);
    cr_assert(got->clip == want->clip && fabsf(got->time - want->time) < 2e-3f,
              "tick %d has clip %d at %g s, not %d at %g s", tick, got->clip, got->time, want->clip,
              want->time);
}

/// Whether a list of names, each with a space after it, has the first name of another.
static bool has_name(const char *names, const char *name)
{
    for (; *names; names = strchr(names, ' ') + 1)
        if (strncmp(names, name, strcspn(name, " ") + 1) == 0)
            return true;
    return false;
}

static bool is_sided(const char *name)
{
    return has_name("ledge.hand.left ledge.hand.right ", name);
}

static void check_notifies(Story *story, const Shown *got, const Shown *want)
{
    for (const char *name = want->notifies; *name; name = strchr(name, ' ') + 1) {
        story->notifies++;
        story->missing_notifies += !has_name(got->notifies, name) && !is_sided(name);
    }
    // A traversal now reports the windows that are open where it starts.
    for (const char *name = got->notifies; *name; name = strchr(name, ' ') + 1)
        CHECK(has_name(want->notifies, name) || (got->action.plays && strncmp(name, "ledge.", 6) == 0));
}

static void check_pose(Story *story, const Shown *got, const Shown *want, int tick)
{
    const bool in_action = want->mode >= AMBLE_MODE_TRAVERSE && want->action.plays;
    const bool in_montage = want->montages[AMBLE_SLOT_FULL_BODY].weight == 1;
    if (!want->has_joints || !is_settled(story, tick) || !(in_action || in_montage))
        return;
    CHECK(got->has_joints);
    story->poses++;
    // Outside an action, today's feet and root offset place the legs and the hips.
    const Vec3 shift = in_action ? VEC3_ZERO : vec3_sub(got->joints[0], want->joints[0]);
    for (int i = 0; i < (in_action ? SHOWN_JOINTS : SHOWN_FIRST_FOOT); i++) {
        const float limit = want->mode == AMBLE_MODE_RAGDOLL ? 0.02f : i < SHOWN_FIRST_HAND ? 0.06f : 0.15f;
        const float gap = vec3_distance(vec3_sub(got->joints[i], shift), want->joints[i]);
        cr_assert(gap < limit, "in tick %d, joint %d is %g m off", tick, i, gap);
    }
}

/// The feet choose between an action's clip and its mirror image, and today's may be at another phase.
static void undo_mirror(const amble_pack *pack, Shown *got, const Shown *want)
{
    if (!got->action.plays || !want->action.plays || got->action.clip == want->action.clip ||
        !clips_are_mirrored(pack, got->action.clip, want->action.clip))
        return;
    const Shown seen = *got;
    got->action.clip = want->action.clip;
    for (int i = 0; i < SHOWN_JOINTS; i++) {
        got->joints[i] = seen.joints[i < SHOWN_FIRST_HAND ? i : i ^ 1];
        got->joints[i].x = -got->joints[i].x;
    }
}

static Shown check_tick(Story *story, int tick)
{
    const Shown *want = &story->wanted[tick];
    Shown got = shown_in_replay(story->replay, story->pack, (uint32_t)tick);
    undo_mirror(story->pack, &got, want);
    cr_assert(got.mode == want->mode && got.kind == want->kind,
              "tick %d has mode %u and kind %u, not %u and %u", tick, got.mode, got.kind, want->mode,
              want->kind);
    CHECK_VEC3(got.position, want->position, 1e-3);
    CHECK(got.overlay == want->overlay);
    check_clip(&got.action, &want->action, tick);
    // Going limp now stops a montage one tick sooner.
    for (int slot = 0; slot < SHOWN_SLOTS && want->mode != AMBLE_MODE_RAGDOLL; slot++) {
        check_clip(&got.montages[slot], &want->montages[slot], tick);
        story->montage_ticks += got.montages[slot].plays;
        story->other_weights += !(fabsf(got.montages[slot].weight - want->montages[slot].weight) < 0.02f);
    }
    check_notifies(story, &got, want);
    check_pose(story, &got, want, tick);
    story->modes[got.mode]++;
    story->kinds |= got.kind ? 1u << got.kind : 0;
    return got;
}

/// Checks every tick in order, and then some at random, which must be just as they were.
static void story_play(Story *story)
{
    Shown *straight = ARENA_ARRAY(&story->arena, Shown, story->tick_count);
    for (int tick = 0; tick < story->tick_count; tick++)
        straight[tick] = check_tick(story, tick);
    Story again = *story;
    Random random = {22};
    for (int i = 0; i < 12; i++) {
        const int tick = random_below(&random, story->tick_count);
        const Shown sought = check_tick(&again, tick);
        CHECK(same_bits(sought.joints, straight[tick].joints, sizeof sought.joints));
    }
}

Test(version_1, traversals_and_rolls_are_as_they_were)
{
    Story story;
    story_open(&story, "climbs", 30);
    story_play(&story);
    CHECK(story.kinds == (1 << AMBLE_TRAVERSAL_MANTLE | 1 << AMBLE_TRAVERSAL_CATCH |
                          1 << AMBLE_TRAVERSAL_VAULT | 1 << AMBLE_TRAVERSAL_HURDLE));
    CHECK(story.tick_count == 569 && story.modes[AMBLE_MODE_ROLL] == 32 && story.poses > 50);
    CHECK(story.notifies > 25 && story.missing_notifies == 0);
    story_close(&story);
}

Test(version_1, montages_are_as_they_were)
{
    Story story;
    story_open(&story, "montages", 30);
    story_play(&story);
    CHECK(story.tick_count == 445 && story.montage_ticks > 250 && story.poses > 30 && story.notifies > 25);
    CHECK(story.missing_notifies == 1); // A montage that has been stopped no longer gives any as it fades.
    CHECK(story.other_weights == 2);    // A third montage no longer pushes out the first.
    story_close(&story);
}

Test(version_1, ragdolls_and_get_ups_are_as_they_were)
{
    Story story;
    story_open(&story, "ragdolls", 30);
    story_play(&story);
    CHECK(story.tick_count == 378 && story.modes[AMBLE_MODE_RAGDOLL] > 100 &&
          story.modes[AMBLE_MODE_GETUP] > 150);
    CHECK(story.poses > 40 && story.missing_notifies == 0);
    story_close(&story);
}

Test(version_1, a_hosts_own_mover_is_followed_from_the_middle_of_a_mantle)
{
    Story story;
    story_open(&story, "own_mover", 60);
    CHECK(story.tick_count == 236 && story.wanted[0].action.time > 0.3f);
    story_play(&story);
    CHECK(story.modes[AMBLE_MODE_ROLL] == 49 && story.montage_ticks == 27 && story.poses > 20);
    CHECK(story.missing_notifies == 0 && story.other_weights == 0);
    amble_moment moment = {.size = sizeof moment};
    CHECK(amble_replay_seek(story.replay, 235, NULL, NULL, &moment, NULL));
    CHECK_NEAR(moment.time, 278.0 / 60, 1e-4);
    CHECK(!moment.exact && moment.controller == AMBLE_CONTROLLER_DISTANCE);
    story_close(&story);
}

Test(version_1, a_ragdoll_takes_over_from_a_hosts_own_mover)
{
    Story story;
    story_open(&story, "own_mover_falls", 20);
    story_play(&story);
    CHECK(story.tick_count == 72 && story.modes[AMBLE_MODE_RAGDOLL] == 22 && story.poses > 10);
    story_close(&story);
}

Test(version_1, the_input_is_the_games_own)
{
    Story story;
    story_open(&story, "ragdolls", 30);
    amble_moment moment = {.size = sizeof moment};
    CHECK(amble_replay_seek(story.replay, 30, NULL, NULL, &moment, NULL));
    CHECK(moment.input->buttons == AMBLE_BUTTON_RAGDOLL);
    CHECK(amble_replay_seek(story.replay, 170, NULL, NULL, &moment, NULL)); // Limp from a hard landing.
    CHECK(story.wanted[170].mode == AMBLE_MODE_RAGDOLL && moment.input->buttons == 0);
    float speed = 0;
    CHECK(amble_archetype_get(moment.archetype, "ragdoll.landing_speed", &speed) && speed == 6);
    story_close(&story);
}

Test(version_1, the_program_traces_the_actions)
{
    Arena arena = {0};
    const Outcome outcome = succeeded(AMBLE(&arena, "replay", FIXTURE("own_mover_falls.rec"), "--pack",
                                            FIXTURE("pack.amble"), "--trace", "t.jsonl"));
    CHECK_CONTAINS(outcome.output, " 72 ticks");
    const char *trace = file_text(&arena, scratch_path(&arena, "t.jsonl"));
    CHECK_CONTAINS(trace, "\"mode\":\"ragdoll\"");
    CHECK_CONTAINS(trace, "\"mode\":\"getup\"");
    arena_free(&arena);
}
