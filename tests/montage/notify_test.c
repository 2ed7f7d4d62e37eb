// What a game hears of montages and of locomotion clips, in cases whose answers can be written down.
#include "actions/action_helpers.h"
#include "base/memory.h"
#include "montage/montage_edit.h"

#include <string.h>

static Actor actor;
static Arena arena;

static void open_actor(void)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_tick(&actor);
}

static void close_actor(void)
{
    actor_close(&actor);
    arena_free(&arena);
}

TestSuite(notify, .init = open_actor, .fini = close_actor);

/// "crouch.enter" and "crouch.exit" last 1.2 s.
#define LABEL(clip, ...)                                                                                   \
    edit_set_events(&arena, actor.pack, amble_pack_find_clip(actor.pack, clip), (Labelled[]){__VA_ARGS__}, \
                    COUNT_OF(((Labelled[]){__VA_ARGS__})))

#define HOLD(seconds) actor_hold_for_events(&arena, &actor, seconds)

static bool in_window(uint32_t slot, const char *name)
{
    return amble_montage_in_window(actor.archetype, actor.character, slot, name);
}

Test(notify, events_come_in_order_of_time_from_the_first_frame_to_the_last_even_in_one_tick)
{
    LABEL("crouch.enter", {"first", .from = 0}, {"long", 0.1f, .to = 0.9f}, {"short", 0.2f, .to = 0.225f},
          {"mid", .from = 0.5f}, {"fade", 1.1f, .to = 1.19f}, {"last", .from = 1.2f});
    const float rates[] = {1, 10, 30, 240};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        actor.context.dt = 1 / rates[i];
        actor_play(&actor, "crouch.enter", (amble_montage){.rate = 1.5f});
        CHECK_TEXT(HOLD(2), "first long short short/end mid long/end fade fade/end last finished");
    }
}

Test(notify, a_cancelled_attack_ends_its_open_window_and_never_hits)
{
    LABEL("crouch.enter", {"trail", 0.1f, .to = 0.8f}, {"hit", 0.35f, .to = 0.5f});
    actor_play(&actor, "crouch.enter", (amble_montage){0});
    CHECK_TEXT(HOLD(0.3f), "trail");
    CHECK(in_window(0, "trail"));
    amble_montage_stop(actor.character, AMBLE_SLOT_FULL_BODY, 1);
    CHECK(!in_window(0, "trail"));
    CHECK_TEXT(HOLD(2), "trail/end interrupted");

    actor_play(&actor, "crouch.enter", (amble_montage){0});
    HOLD(0.3f);
    actor.input.buttons = AMBLE_BUTTON_ROLL;
    CHECK_TEXT(HOLD(2), "trail/end interrupted");
}

Test(notify, two_clips_each_give_an_event_of_the_same_name)
{
    LABEL("crouch.enter", {"hit", .from = 0.1f});
    LABEL("crouch.exit", {"hit", .from = 0.02f});
    actor_play(&actor, "crouch.enter", (amble_montage){0});
    CHECK_TEXT(HOLD(0.15f), "hit");
    actor_play(&actor, "crouch.exit", (amble_montage){0});
    CHECK_TEXT(HOLD(0.1f), "interrupted hit");
}

Test(notify, the_list_holds_still_while_the_game_answers_it)
{
    LABEL("crouch.enter", {"a", 0, .to = 1}, {"b", .from = 0});
    actor_play(&actor, "crouch.enter", (amble_montage){0});
    actor_tick(&actor);
    actor_play(&actor, "crouch.exit", (amble_montage){0});
    CHECK_TEXT(actor_montage_events(&arena, &actor), "a b");
    actor_tick(&actor);
    CHECK_TEXT(actor_montage_events(&arena, &actor), "a/end interrupted");
}

Test(notify, several_moves_before_one_pose_lose_no_event_and_no_root_motion)
{
    LABEL("run.start.left_90", {"a", 0.01f, .to = 0.02f}, {"b", .from = 0.3f});
    const int clip = actor_play(&actor, "run.start.left_90", (amble_montage){.root_motion = 1});
    for (int i = 0; i < 30; i++)
        amble_move(&actor.context, actor.character, &actor.input);
    amble_animate(&actor.context, actor.character);
    CHECK_TEXT(actor_montage_events(&arena, &actor), "a a/end b");
    CHECK(in_window(0, "a"));
    amble_character_motion(actor.character, &actor.motion);
    CHECK_VEC3(vec3_of_position(actor.motion.position),
               clip_root_step(actor.pack, &actor.pack->clips[clip], 0, 0.5f).position, 0.01);
    amble_animate(&actor.context, actor.character);
    CHECK_TEXT(actor_montage_events(&arena, &actor), "");
}

Test(notify, overflow_is_counted_and_spares_the_end_of_the_montage)
{
    Labelled events[100];
    for (int i = 0; i < COUNT_OF(events); i++)
        events[i] = (Labelled){"spark", .from = 1.195f};
    const int counts[] = {12, 100};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        edit_set_events(&arena, actor.pack, amble_pack_find_clip(actor.pack, "crouch.enter"), events,
                        counts[i]);
        actor_play(&actor, "crouch.enter", (amble_montage){0});
        const char *heard = HOLD(2);
        const int arrived = (int)((strlen(heard) - strlen("finished")) / strlen("spark "));
        CHECK_CONTAINS(heard, "spark finished");
        CHECK(arrived == int_min(counts[i], 48));
        CHECK(arrived + (int)amble_character_lost_events(actor.character) == counts[i]);
    }
}

Test(notify, a_locomotion_clips_window_begins_and_ends_by_turns_and_ends_when_the_clip_is_left)
{
    const int cycle = clip_with_role(actor.pack, "run.cycle.forward");
    const Labelled windows[] = {{"all", 0, .to = 9}, {"dust", 0.2f, .to = 0.21f}};
    for (int clip = 0; clip < actor.pack->clip_count; clip++)
        if (strstr(pack_text(actor.pack, actor.pack->clips[clip].name), "run.cycle.forward") ==
            pack_text(actor.pack, actor.pack->clips[clip].name))
            edit_set_events(&arena, actor.pack, clip, windows, COUNT_OF(windows));
    CHECK(actor.pack->clips[cycle].events.count == 2);
    actor.context.dt = 1.0f / 30;
    int open[2] = {0};
    int begun[2] = {0};
    for (int tick = 0; tick < 420; tick++) {
        actor_push(&actor, 0, tick < 360);
        actor_tick(&actor);
        bool was_open[2] = {open[0], open[1]};
        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0; amble_character_event(actor.archetype, actor.character, i, &event); i++) {
            if (event.kind == AMBLE_EVENT_FOOTSTEP)
                continue;
            const int window = strcmp(event.name, "dust") == 0;
            open[window] += event.kind == AMBLE_EVENT_CLIP ? 1 : -1;
            begun[window] += event.kind == AMBLE_EVENT_CLIP;
            was_open[window] = true;
            CHECK(open[window] == (event.kind == AMBLE_EVENT_CLIP) && event.slot == -1 && event.clip >= 0);
        }
        for (int i = 0; i < 2; i++)
            CHECK(amble_character_in_window(actor.archetype, actor.character, windows[i].name) ==
                  was_open[i]);
    }
    CHECK(open[0] == 0 && open[1] == 0 && begun[0] == 1 && begun[1] >= 4);
}

Test(notify, a_hits_id_is_the_same_whatever_has_played_in_other_slots)
{
    uint64_t ids[2] = {0};
    for (int i = 0; i < 2; i++) {
        close_actor();
        open_actor();
        LABEL("crouch.enter", {"hit", .from = 1});
        actor_play(&actor, "crouch.enter", (amble_montage){0});
        if (i == 1)
            actor_play(&actor, "flinch.left", (amble_montage){.slot = AMBLE_SLOT_LAYER});
        while (strcmp(actor_montage_events(&arena, &actor), "hit") != 0)
            actor_tick(&actor);
        amble_event event = {.size = sizeof event};
        CHECK(amble_character_event(actor.archetype, actor.character, 0, &event));
        ids[i] = event.id;
    }
    CHECK(ids[0] == ids[1]);
}

Test(notify, none_comes_in_the_tick_in_which_it_goes_limp)
{
    LABEL("crouch.enter", {"hit", .from = 0.11f});
    actor_play(&actor, "crouch.enter", (amble_montage){0});
    HOLD(0.1f);
    actor.input.buttons = AMBLE_BUTTON_RAGDOLL;
    CHECK_TEXT(HOLD(1), "interrupted");
}
