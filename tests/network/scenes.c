#include "network/scenes.h"

#include "base/memory.h"
#include "modules/samples.h"

#include <amble/hit.h>
#include <amble/ik.h>
#include <amble/interaction.h>
#include <amble/ragdoll.h>
#include <ladder.h>
#include <swimming.h>

#include <string.h>

static void push(Broadcast *broadcast, float x, float z, float seconds)
{
    actor_push(&broadcast->owner, x, z);
    broadcast_hold(broadcast, seconds);
}

/// Until the character has begun an action, and finished it.
static void see_through(Broadcast *broadcast)
{
    for (int phase = 0; phase < 2; phase++)
        for (int tick = 0; tick < 300 && (broadcast->owner.motion.mode > AMBLE_MODE_AIR) == phase; tick++)
            broadcast_tick(broadcast);
}

static void roam(Broadcast *broadcast)
{
    amble_input *input = &broadcast->owner.input;
    push(broadcast, 0, 1, 1);
    input->gait = AMBLE_GAIT_SPRINT;
    push(broadcast, 1, 0, 1);
    broadcast_press(broadcast, AMBLE_BUTTON_JUMP);
    push(broadcast, 1, 0, 1);
    input->gait = AMBLE_GAIT_WALK;
    input->buttons = AMBLE_BUTTON_CROUCH;
    push(broadcast, -0.5f, 0.2f, 1);
    input->buttons = 0;
}

static void strafe(Broadcast *broadcast)
{
    amble_input *input = &broadcast->owner.input;
    actor_take(&broadcast->owner, "rifle");
    input->facing = AMBLE_FACING_AIM;
    for (int tick = 0; tick < 150; tick++) {
        const float time = (float)tick / 60;
        actor_push(&broadcast->owner, cosine(1.3f * time), sine(1.3f * time));
        input->view_yaw = sine(2 * time);
        input->view_pitch = 0.5f * sine(3 * time);
        broadcast_tick(broadcast);
    }
}

static void climb(Broadcast *broadcast)
{
    push(broadcast, 0, 1, 0.5f);
    broadcast_press(broadcast, AMBLE_BUTTON_JUMP);
    see_through(broadcast);
    broadcast_hold(broadcast, 0.2f);
}

static void roll(Broadcast *broadcast)
{
    push(broadcast, 0, 1, 0.5f);
    actor_push(&broadcast->owner, 1, 0);
    broadcast_press(broadcast, AMBLE_BUTTON_ROLL);
    see_through(broadcast);
    push(broadcast, 1, 0, 0.1f);
    broadcast_press(broadcast, AMBLE_BUTTON_ROLL);
    push(broadcast, 0, 0, 1.2f);
}

static void slide(Broadcast *broadcast)
{
    broadcast->owner.input.gait = AMBLE_GAIT_SPRINT;
    push(broadcast, 0, 1, 1);
    broadcast_press(broadcast, AMBLE_BUTTON_SLIDE);
    see_through(broadcast);
}

static void strike(Broadcast *broadcast, const char *bone, Vec3 impulse)
{
    const amble_impulse hit = {sizeof hit, .bone = bone, .impulse = {impulse.x, impulse.y, impulse.z}};
    ON_BOTH(broadcast, amble_character_hit(broadcast->owner.archetype, character, &hit, NULL));
}

static void fall(Broadcast *broadcast)
{
    push(broadcast, 0, 1, 0.6f);
    broadcast->owner.input.buttons = AMBLE_BUTTON_RAGDOLL;
    push(broadcast, 0, 0, 1.6f);
    broadcast->owner.input.buttons = 0;
    see_through(broadcast);
}

static void fall_in_physics(Broadcast *broadcast)
{
    broadcast->physics = amble_ode_ragdoll_create(NULL);
    broadcast->owner_simulates = true;
    fall(broadcast);
}

/// The server's bodies start upright, since it has no pose.
static void collapse(Broadcast *broadcast)
{
    broadcast->physics = amble_ode_ragdoll_create(NULL);
    const amble_ragdoll_power power = {sizeof power, .weight = 1, .blend_time = -1, .recovery_time = 0.5f};
    ON_BOTH(broadcast, amble_ragdoll_set_power(broadcast->owner.archetype, character, &power, NULL));
    broadcast_hold(broadcast, 0.2f);
    strike(broadcast, "chest", vec3(60, 0, -90));
    broadcast_hold(broadcast, 2.5f);
    while (broadcast->owner.motion.mode != AMBLE_MODE_GROUND)
        broadcast_tick(broadcast);
}

static void flinch(Broadcast *broadcast)
{
    broadcast_play(broadcast, "flinch.left", (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = 0.03f});
}

/// Three cuts that are warped to a target, with a flinch and a hit stop.
static void combo(Broadcast *broadcast)
{
    static const char *const CUTS[] = {"first", "second", "third"};
    const Actor *owner = &broadcast->owner;
    actor_take(&broadcast->owner, "sword");
    broadcast_play(broadcast, "sword.combo", (amble_montage){.root_motion = 1, .section = CUTS[0]});
    const amble_warp warp = {sizeof warp, .window = "approach", .position = {0.6, 0, 1.2}, 0.5f, .turns = 1};
    ON_BOTH(broadcast, amble_montage_warp(&owner->context, character, &warp, NULL));
    for (int cut = 1; cut < COUNT_OF(CUTS); cut++) {
        while (!amble_montage_in_window(owner->archetype, owner->character, AMBLE_SLOT_FULL_BODY, "hit"))
            broadcast_tick(broadcast);
        if (cut == 1)
            flinch(broadcast);
        for (int rate = 0; rate < 2 && cut == 2; rate++) {
            ON_BOTH(broadcast, amble_montage_set_rate(character, AMBLE_SLOT_FULL_BODY, (float)rate, NULL));
            broadcast_hold(broadcast, rate ? 0 : 0.1f);
        }
        while (!amble_montage_in_window(owner->archetype, owner->character, AMBLE_SLOT_FULL_BODY, "cancel"))
            broadcast_tick(broadcast);
        ON_BOTH(broadcast, amble_montage_queue(owner->archetype, character, AMBLE_SLOT_FULL_BODY,
                                               CUTS[cut - 1], CUTS[cut], AMBLE_ENDING_DEFAULT, NULL));
    }
    while (amble_montage_read(owner->archetype, owner->character, AMBLE_SLOT_FULL_BODY, NULL))
        broadcast_tick(broadcast);
}

/// A montage on the upper body of a runner: played again, sought, and cut short by a death.
static void swing(Broadcast *broadcast)
{
    const amble_montage montage = {.slot = AMBLE_SLOT_UPPER_BODY, .rate = 1.3f, .blend_in = 0.1f};
    actor_take(&broadcast->owner, "sword");
    for (int i = 0; i < 2; i++) {
        broadcast_play(broadcast, "sword.combo", montage);
        push(broadcast, 0, 1, 0.55f);
    }
    ON_BOTH(broadcast, amble_montage_seek(broadcast->owner.archetype, character, AMBLE_SLOT_UPPER_BODY,
                                          "third", 0.1f, NULL));
    push(broadcast, 0, 1, 0.3f);
    ON_BOTH(broadcast, (amble_montage_stop(character, AMBLE_SLOT_UPPER_BODY, 0.1f), true));
    broadcast_play(broadcast, "death", (amble_montage){.root_motion = 1, .ending = AMBLE_ENDING_HOLD});
    push(broadcast, 0, 0, 2.2f);
}

static void knock(Broadcast *broadcast)
{
    const amble_launch launches[] = {{sizeof(amble_launch), .velocity = {1, 0, -5}},
                                     {sizeof(amble_launch), .velocity = {-4, 4, 0}}};
    for (int i = 0; i < COUNT_OF(launches); i++) {
        ON_BOTH(broadcast, amble_character_launch(character, &launches[i], NULL));
        flinch(broadcast);
        broadcast_hold(broadcast, 1.2f);
    }
    strike(broadcast, "head", vec3(60, 0, 0));
    broadcast_hold(broadcast, 0.5f);
}

static void sit(Broadcast *broadcast)
{
    const Actor *owner = &broadcast->owner;
    const amble_interaction_clip clip = {.clip = (uint32_t)amble_pack_find_clip(owner->pack, "sit_down")};
    const amble_interaction seat = {
        sizeof seat, 1, &clip, .position = {1, 0, 1.5}, .yaw = 2, .ending = AMBLE_ENDING_HOLD};
    ON_BOTH(broadcast, amble_character_interact(&owner->context, character, &seat, NULL));
    amble_interaction_state state = {.size = sizeof state};
    for (; state.status != AMBLE_INTERACTION_DONE; amble_interaction_read(owner->character, &state))
        broadcast_tick(broadcast);
}

/// Watches something that passes, with a hand on something that does not.
static void watch(Broadcast *broadcast)
{
    const float size = broadcast->owner.archetype->rig.metrics.size;
    const amble_reach reach = {sizeof reach, .position = {-0.3 * size, 1.5 * size, 0.4 * size},
                               .rotation = {0, 0, 0, 1}};
    ON_BOTH(broadcast, amble_character_reach(character, AMBLE_HAND_RIGHT, &reach, NULL));
    for (int tick = 0; tick < 120; tick++) {
        const amble_look look = {sizeof look, .position = {-3 + tick / 20.0, 2, 2}};
        ON_BOTH(broadcast, amble_character_look_at(character, &look, NULL));
        broadcast_tick(broadcast);
    }
}

static void climb_ladder(Broadcast *broadcast)
{
    const Ladder ladder = {.foot = {0, 0, 1.85}, .spacing = 0.3f, .rungs = 8};
    ON_BOTH(broadcast, ladder_offer(broadcast->owner.archetype, character, &ladder));
    push(broadcast, 0, 1, 2);
    push(broadcast, 0, 0, 0.5f);
    actor_push(&broadcast->owner, 0, 1);
    see_through(broadcast);
}

static void swim(Broadcast *broadcast)
{
    ON_BOTH(broadcast, swimming_set_surface(broadcast->owner.archetype, character, &(double){2}));
    push(broadcast, 0, 1, 2);
    flinch(broadcast);
    push(broadcast, 1, 0, 1.5f);
    ON_BOTH(broadcast, swimming_set_surface(broadcast->owner.archetype, character, NULL));
    push(broadcast, 0, 0, 0.5f);
}

static void dash(Broadcast *broadcast)
{
    broadcast->owner.input.gait = AMBLE_GAIT_SPRINT;
    push(broadcast, 0, 1, 0.8f);
    broadcast_press(broadcast, AMBLE_BUTTON_CROUCH);
    see_through(broadcast);
}

const BroadcastScene BROADCAST_SCENES[] = {
    {"roam", roam, .mode = AMBLE_MODE_AIR},
    {"aim", strafe, .mode = AMBLE_MODE_GROUND},
    {"mantle", climb, AMBLE_MODE_TRAVERSE, {.center = {0, 0.55f, 5}, {4, 1.1f, 4}}},
    {"high mantle", climb, AMBLE_MODE_TRAVERSE, {.center = {0, 1.1f, 5}, {4, 2.2f, 4}, .yaw = 20}},
    {"moving ledge",
     climb,
     AMBLE_MODE_TRAVERSE,
     {{0, 0.55f, 5}, {6, 1.1f, 4}, .velocity = {0.4f, 0, 0}, .spin = 4}},
    {"vault", climb, AMBLE_MODE_TRAVERSE, {.center = {0, 0.6f, 3.2f}, {4, 1.2f, 0.4f}}},
    {"hurdle", climb, AMBLE_MODE_TRAVERSE, {.center = {0, 0.35f, 3.2f}, {4, 0.7f, 0.2f}}},
    {"roll", roll, .mode = AMBLE_MODE_ROLL},
    {"slide", slide, .mode = AMBLE_MODE_SLIDE},
    {"fall", fall, .mode = AMBLE_MODE_GETUP},
    {"ragdoll", fall_in_physics, .mode = AMBLE_MODE_GETUP},
    {"collapse", collapse, .mode = AMBLE_MODE_GETUP},
    {"combo", combo, .mode = AMBLE_MODE_GROUND},
    {"swing", swing, .mode = AMBLE_MODE_GROUND},
    {"knock", knock, .mode = AMBLE_MODE_AIR},
    {"sit", sit, .mode = AMBLE_MODE_GROUND},
    {"watch", watch, .mode = AMBLE_MODE_GROUND},
    {"ladder", climb_ladder, MODE_LADDER, {.center = {0, 1.2f, 4}, {4, 2.4f, 4}}},
    {"swim", swim, .mode = MODE_SWIM},
    {"dash", dash, .mode = AMBLE_MODE_GAME},
};

const int BROADCAST_SCENE_COUNT = COUNT_OF(BROADCAST_SCENES);

static const BroadcastScene *scene_named(const char *name)
{
    for (int i = 0; i < BROADCAST_SCENE_COUNT; i++)
        if (strcmp(BROADCAST_SCENES[i].name, name) == 0)
            return &BROADCAST_SCENES[i];
    cr_assert_fail("there is no scene %s", name);
    return BROADCAST_SCENES;
}

Broadcast *scene_open(const char *name, BroadcastPlan plan)
{
    static const amble_module *const EXAMPLES[] = {&LADDER_MODULE, &SWIMMING_MODULE};
    static const amble_module *const SAMPLES[] = {&DASH};
    const BroadcastScene *scene = scene_named(name);
    return broadcast_open(plan, &scene->box, scene->box.size.x > 0, scene->play == dash ? SAMPLES : EXAMPLES,
                          scene->mode < AMBLE_MODE_GAME ? 0
                          : scene->play == dash         ? 1
                                                        : 2);
}

Broadcast *scene_play(const char *name, BroadcastPlan plan)
{
    Broadcast *broadcast = scene_open(name, plan);
    broadcast_hold(broadcast, 0.9f); // The spectator has then fallen back by its delay.
    broadcast->byte_count = broadcast->largest_packet = 0;
    broadcast->packet_count = 0;
    scene_named(name)->play(broadcast);
    const size_t byte_count = broadcast->byte_count;
    const int packet_count = broadcast->packet_count;
    push(broadcast, 0, 0, 0.7f);
    broadcast->byte_count = byte_count;
    broadcast->packet_count = packet_count;
    return broadcast;
}
