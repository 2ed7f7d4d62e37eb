// The distance controller's clip sets: those of items, and packs that lack clips.
#include "base/memory.h"
#include "character/actor.h"
#include "controllers/clip_set.h"
#include "core/pipeline/missing_clips.h"
#include "formats/io/stream_log.h"
#include "pack/pack_edit.h"

#include <string.h>

// Items

static amble_pack *armed_pack(Arena *arena)
{
    amble_pack *pack = starter_pack_load();
    edit_drop_roles(arena, pack, ":");
    edit_add_role(arena, pack, "pistol:run.cycle.forward", "run.cycle.forward.250");
    edit_add_role(arena, pack, "rifle:run.cycle.forward", "run.cycle.forward.350");
    edit_add_role(arena, pack, "rifle:stand.idle", "crouch.idle");
    edit_add_role(arena, pack, "rifle:run.stop.forward", "sprint.stop.forward");
    return pack;
}

Test(distance_clips, an_item_has_its_own_clips_and_the_plain_ones_for_the_rest)
{
    Arena arena = {0};
    amble_pack *pack = armed_pack(&arena);
    ClipSet rifle;
    ClipSet pistol;
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    clip_set_find(&rifle, &binding, "rifle", 0);
    clip_set_find(&pistol, &binding, "pistol", 0);
    const FootClips stops = rifle.gaits[MOVE_RUN].stops[CARDINAL_FORWARD];
    CHECK(stops.clips[SIDE_LEFT] == clip_with_role(pack, "sprint.stop.forward"));
    CHECK(stops.clips[SIDE_RIGHT] == stops.clips[SIDE_LEFT]);
    CHECK(rifle.gaits[MOVE_RUN].cycles[CARDINAL_LEFT].clip == clip_with_role(pack, "run.cycle.left"));
    CHECK(rifle.stances[false].idle == clip_with_role(pack, "crouch.idle") && rifle.break_count == 0);
    CHECK(pistol.stances[false].idle == clip_with_role(pack, "stand.idle") && pistol.break_count == 2);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

static float stride_phase(const Actor *actor, amble_playing playing)
{
    const RigBinding rig = rig_bind(actor->pack, NULL);
    float phase;
    CHECK(sync_phase(&rig, &actor->pack->clips[playing.clip], playing.time, &phase));
    return phase;
}

Test(distance_clips, items_swap_in_mid_stride_and_keep_the_phase)
{
    const char *const items[] = {"pistol", "rifle", "default"};
    const char *const cycles[] = {"pistol:run.cycle.forward", "rifle:run.cycle.forward", "run.cycle.forward"};
    Arena arena = {0};
    Actor actor;
    actor_open(&actor, armed_pack(&arena), AMBLE_CONTROLLER_DISTANCE);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 2);
    const float usual = actor_hold_watching(&actor, 1);
    for (int i = 0; i < 9; i++) {
        const amble_playing before = actor_playing(&actor);
        actor_take(&actor, items[i % 3]);
        CHECK(actor_hold_watching(&actor, actor.context.dt) < 1.3f * usual);
        const amble_playing after = actor_playing(&actor);
        CHECK(after.clip == (uint32_t)clip_with_role(actor.pack, cycles[i % 3]) && after.weight == 1);
        CHECK_NEAR(phase_gap(stride_phase(&actor, before), stride_phase(&actor, after)), 0.027, 0.03);
        CHECK(actor_hold_watching(&actor, 0.4f) < 1.3f * usual);
    }
    actor_close(&actor);
    arena_free(&arena);
}

// Shortfalls

static const char *shortfalls(Arena *arena, const amble_pack *pack)
{
    const char *path = scratch_path(arena, "log");
    FILE *log = fopen(path, "w");
    missing_clips_report(arena, pack, stream_log(log));
    fclose(log);
    return file_text(arena, path);
}

Test(distance_clips, it_copes_without_any_kind_of_clip_and_the_bake_says_so)
{
    const char *const cases[][2] = {
        {".start.", "starts"},
        {".stop.", "stops"},
        {".pivot.", NULL}, // Corners stand in.
        {".corner.", "pivots"},
        {".turn.", "turns on the spot"},
        {"air.", "a fall"},
        {".jump", "jumps"},
        {".land", "a landing"},
        {"crouch.", "crouching"},
        {".backward", "a backward cycle"},
        {".left", "sideways cycles"},
        {".cycle.", "a forward cycle"},
        {"stand.", "an idle"},
    };
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    CHECK_TEXT(shortfalls(&arena, pack), "");
    Random random = {3};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        edit_drop_roles(&arena, pack, cases[i][0]);
        if (cases[i][1])
            CHECK_CONTAINS(shortfalls(&arena, pack), cases[i][1]);
        else
            CHECK(!strstr(shortfalls(&arena, pack), "pivots"));
        Actor actor;
        actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
        actor_tick(&actor);
        for (int change = 0; change < 16; change++) {
            const Vec3 stick = random_vec3(&random, change % 3 ? 0.7f : 0);
            actor_push(&actor, stick.x, stick.z);
            actor.input.facing = (uint32_t)random_below(&random, 3);
            actor.input.buttons = change % 4 ? 0 : (uint32_t)random_below(&random, 3);
            actor.input.view_yaw += random_range(&random, -1, 1);
            const float fastest = actor_hold_watching(&actor, random_range(&random, 0.1f, 0.8f));
            cr_assert_lt(fastest, 16, "without %s, a limb goes at %g m/s in change %d", cases[i][0], fastest,
                         change);
        }
        actor.pack = NULL;
        actor_close(&actor);
    }
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(distance_clips, a_forward_cycle_plays_in_reverse_for_a_missing_backward_one)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    edit_drop_roles(&arena, pack, ".backward");
    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_push(&actor, 0, -1);
    actor_hold(&actor, 2);
    CHECK(actor_weight(&actor, clip_with_role(pack, "run.cycle.forward")) == 1);
    CHECK_NEAR(actor_playing(&actor).rate, -1, 0.01);
    actor_close(&actor);
    arena_free(&arena);
}

Test(distance_clips, a_stop_that_is_too_short_is_reported_and_stretched_and_still_ends)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    edit_add_role(&arena, pack, "spare", "run.stop.forward");
    edit_drop_roles(&arena, pack, "run.stop.forward");
    edit_add_role(&arena, pack, "run.stop.forward", "spare");
    const int clip = clip_with_role(pack, "spare");
    edit_shorten_clip(&arena, pack, clip, 0.1f);
    Clip *clips = ARENA_COPY(&arena, Clip, pack->clips, pack->clip_count);
    clips[clip].flags &= ~(uint32_t)CLIP_STARTER;
    pack->clips = clips;
    CHECK_CONTAINS(shortfalls(&arena, pack), "but the capsule needs 0.51 m");

    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 2);
    actor_push(&actor, 0, 0);
    CHECK(actor_hold_watching(&actor, 0.25f) < 16);
    CHECK(actor_weight(&actor, clip) > 0.99f && actor.character->cosmetic.locomotion.stride.stretch > 0.3f);
    actor_hold(&actor, 3);
    CHECK(actor_weight(&actor, clip_with_role(pack, "stand.idle")) == 1);
    actor_close(&actor);
    arena_free(&arena);
}
