#include "save/moments.h"

#include "actions/action_helpers.h"
#include "core/support/text.h"
#include "modules/samples.h"
#include "montage/montage_edit.h"

#include <amble/ik.h>
#include <amble/interaction.h>
#include <amble/ragdoll.h>

static const TestBox BOXES[] = {
    {.center = {0, 0.7f, 4}, .size = {4, 1.4f, 4}},
    {{12, 0.1f, 0}, {4, 0.2f, 4}, .velocity = {0.7f, 0, 0}, .spin = 15, .shuttle = 2},
};

static void run(Actor *actor)
{
    actor_push(actor, 0, 1);
    actor_hold(actor, 0.8f);
}

static void jump(Actor *actor)
{
    run(actor);
    press(actor, AMBLE_BUTTON_JUMP);
    actor_hold(actor, 0.15f);
}

static void mantle(Actor *actor)
{
    actor_push(actor, 0, 1);
    press(actor, AMBLE_BUTTON_JUMP);
    actor_push(actor, 0, 0);
    actor_hold(actor, 1);
}

static void roll(Actor *actor)
{
    press(actor, AMBLE_BUTTON_ROLL);
    actor_hold(actor, 0.7f);
}

static void slide(Actor *actor)
{
    run(actor);
    press(actor, AMBLE_BUTTON_SLIDE);
    actor_hold(actor, 0.6f);
}

static void leap_to_a_target(Actor *actor)
{
    actor_play(actor, "sword.leap", (amble_montage){.root_motion = 1});
    const amble_warp warp = {sizeof warp, .position = {-9, 0, 3}, .from = 0.2f, .to = 1.2f};
    CHECK(amble_montage_warp(&actor->context, actor->character, &warp, NULL));
    actor_hold(actor, 0.5f);
}

static void layer_montages(Actor *actor)
{
    actor_play(actor, "sword.combo", (amble_montage){.rate = 2});
    actor_hold(actor, 0.3f);
    actor_play(actor, "punch", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY, .mask = "right_arm"});
    actor_play(actor, "flinch.front", (amble_montage){.slot = AMBLE_SLOT_UPPER_BODY + 1});
    actor_hold(actor, 0.25f);
}

static void walk_to_a_seat(Actor *actor)
{
    const amble_interaction_clip clip = {.clip = (uint32_t)amble_pack_find_clip(actor->pack, "sit_down")};
    const amble_interaction use = {sizeof use, 1, &clip, {-10, 0, 2}, .ending = AMBLE_ENDING_HOLD};
    CHECK(amble_character_interact(&actor->context, actor->character, &use, NULL));
    actor_hold(actor, 0.5f);
}

static void sit_down(Actor *actor)
{
    walk_to_a_seat(actor);
    for (int i = 0; actor->character->gameplay.interaction.status != AMBLE_INTERACTION_PLAYING; i++) {
        CHECK(i < 300);
        actor_tick(actor);
    }
    actor_hold(actor, 0.8f);
}

static void follow_a_path(Actor *actor)
{
    const amble_path path = {sizeof path, 3, (double[]){-10, 0, 1, -8, 0, 2, -8, 0, 4}, .turns = 1};
    CHECK(amble_character_go_to(&actor->context, actor->character, &path, NULL));
    actor_hold(actor, 0.8f);
}

static void knock_back(Actor *actor)
{
    CHECK(amble_character_launch(actor->character,
                                 &(amble_launch){sizeof(amble_launch), .velocity = {3, 0, -4}}, NULL));
    actor_hold(actor, 0.1f);
}

static void go_limp(Actor *actor)
{
    run(actor);
    actor->input.buttons = AMBLE_BUTTON_RAGDOLL;
    actor_tick(actor);
}

static void fall_with_no_physics(Actor *actor)
{
    go_limp(actor);
    actor_hold(actor, 0.6f);
}

/// The host's physics lowers the pelvis, and turns each body a little.
static void fall_in_physics(Actor *actor)
{
    go_limp(actor);
    for (int tick = 0; tick < 25; tick++) {
        amble_ragdoll_state body = {.size = sizeof body};
        for (uint32_t i = 0; amble_ragdoll_read(actor->archetype, actor->character, i, &body); i++) {
            body.frame.position[1] -= 0.02;
            body.frame.rotation[i % 3] += 0.005f;
            amble_ragdoll_write(actor->archetype, actor->character, i, &body);
        }
        actor_tick(actor);
    }
}

static void get_up(Actor *actor)
{
    fall_with_no_physics(actor);
    actor->input = (amble_input){.size = sizeof actor->input};
    actor_hold(actor, 0.5f);
}

static void ride(Actor *actor)
{
    actor_hold(actor, 0.7f);
    CHECK(actor->motion.ground_body == actor->world->bodies[1]);
}

static void aim(Actor *actor)
{
    actor_take(actor, "rifle");
    actor->input.facing = AMBLE_FACING_AIM;
    actor->input.view_pitch = 0.6f;
    actor_hold(actor, 1);
}

static void look_and_reach(Actor *actor)
{
    const amble_look look = {sizeof look, .position = {-7, 3, 1}};
    const amble_reach reach = {sizeof reach, .position = {-9.7, 1.5, 0.4}};
    CHECK(amble_character_look_at(actor->character, &look, NULL));
    CHECK(amble_character_reach(actor->character, 0, &reach, NULL));
    actor_hold(actor, 1);
}

static void dash(Actor *actor)
{
    actor->input.gait = AMBLE_GAIT_SPRINT;
    press(actor, AMBLE_BUTTON_CROUCH);
    actor_hold(actor, 0.1f);
}

#define OPEN_GROUND \
    {               \
        -10, 0, 0   \
    }
#define ANY_POSE INFINITY

const Moment MOMENTS[] = {
    {"run", OPEN_GROUND, run, AMBLE_MODE_GROUND, ANY_POSE},
    {"jump", OPEN_GROUND, jump, AMBLE_MODE_AIR, ANY_POSE},
    {"mantle", {0, 0, 1.3f}, mantle, AMBLE_MODE_TRAVERSE, 0.02f},
    {"roll", OPEN_GROUND, roll, AMBLE_MODE_ROLL, 0.1f},
    {"slide", OPEN_GROUND, slide, AMBLE_MODE_SLIDE, 0.1f},
    {"warp", OPEN_GROUND, leap_to_a_target, AMBLE_MODE_AIR, 0.15f},
    {"layers", OPEN_GROUND, layer_montages, AMBLE_MODE_GROUND, 0.35f}, // The feet are no longer locked.
    {"approach", OPEN_GROUND, walk_to_a_seat, AMBLE_MODE_GROUND, ANY_POSE},
    {"sit", OPEN_GROUND, sit_down, AMBLE_MODE_GROUND, 0.1f},
    {"path", OPEN_GROUND, follow_a_path, AMBLE_MODE_GROUND, ANY_POSE},
    {"knock", OPEN_GROUND, knock_back, AMBLE_MODE_GROUND, ANY_POSE},
    {"limp", OPEN_GROUND, go_limp, AMBLE_MODE_RAGDOLL, 0.1f},
    {"fall", OPEN_GROUND, fall_with_no_physics, AMBLE_MODE_RAGDOLL, 0.1f},
    {"physics", OPEN_GROUND, fall_in_physics, AMBLE_MODE_RAGDOLL, 0.01f},
    {"getup", OPEN_GROUND, get_up, AMBLE_MODE_GETUP, 0.1f},
    {"platform", {12.5f, 0.2f, 0.5f}, ride, AMBLE_MODE_GROUND, 0.1f},
    {"aim", OPEN_GROUND, aim, AMBLE_MODE_GROUND, 0.1f},
    {"goals", OPEN_GROUND, look_and_reach, AMBLE_MODE_GROUND, 0.1f},
    {"dash", OPEN_GROUND, dash, AMBLE_MODE_GAME + 7, ANY_POSE},
    {0},
};

const Moment *moment_named(const char *name)
{
    const Moment *moment = MOMENTS;
    while (strcmp(moment->name, name) != 0)
        moment++;
    return moment;
}

void moment_actor_open(Actor *actor, amble_pack *pack, uint32_t controller)
{
    actor_open_with(actor, pack, controller, (const amble_module *[]){&DASH}, 1);
}

void moment_reach(const Moment *moment, Actor *actor, TestWorld *world)
{
    actor->context.dt = 1.0f / 60;
    begin(actor, world, BOXES, COUNT_OF(BOXES), (TestWorldOptions){.start = moment->start});
    moment->reach(actor);
    cr_assert_eq(actor->motion.mode, moment->mode, "%s: the mode is %u", moment->name, actor->motion.mode);
}

void moment_join(Actor *actor, TestWorld *world, const Actor *other)
{
    actor->context.dt = other->context.dt;
    begin(actor, world, BOXES, COUNT_OF(BOXES), (TestWorldOptions){.start = {30, 0, 30}});
    world->time = other->world->time;
    test_world_move_boxes(world, 0);
    actor->input = other->input;
}

const char *moment_play_out(Arena *arena, Actor *actor)
{
    actor->input = (amble_input){.size = sizeof actor->input};
    actor->context.dt = 0.05f;
    return actor_hold_for_events(arena, actor, 5);
}

Bytes actor_save(Arena *arena, const Actor *actor)
{
    const size_t size = amble_save_write(actor->archetype, actor->character, NULL, 0);
    unsigned char *bytes = ARENA_ARRAY(arena, unsigned char, size + 1) + 1; // Any alignment must do.
    CHECK(amble_save_write(actor->archetype, actor->character, bytes, size) == size);
    return (Bytes){bytes, size};
}

const char *actor_load(Arena *arena, Actor *actor, Bytes save)
{
    static const char *const KINDS[] = {"clip", "section", "mask", "overlay", "item", "notify", "module"};
    amble_losses losses = {.size = sizeof losses};
    amble_error error = {""};
    cr_assert(amble_save_load(actor->archetype, actor->character, save.data, save.size, &losses, &error),
              "%s", error.message);
    amble_character_motion(actor->character, &actor->motion);
    const char *text = "";
    for (uint32_t i = 0; i < losses.count; i++)
        text = arena_format(arena, "%s%s%s %s", text, i ? ", " : "", KINDS[losses.list[i].kind],
                            losses.list[i].name);
    return text;
}
