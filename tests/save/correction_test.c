// A client that predicts, and a boneless server whose state reaches it late.
#include "base/memory.h"
#include "character/actor.h"

#include <amble/montage.h>
#include <amble/movement.h>
#include <amble/network.h>
#include <amble/ragdoll.h>
#include <amble/reload.h>
#include <amble/traversal.h>

#include <stdlib.h>
#include <string.h>

enum {
    LAG = 12, ///< Ticks from a state to its arrival.
    TICKS = 240,
    SURPRISE_TICK = 90
};

typedef enum Surprise {
    NO_SURPRISE,
    SHOVE,   ///< The server moves the character aside.
    BLAST,   ///< The server launches it.
    NO_ROLL, ///< The server does not allow a roll that the client began.
    SERVERS_ROLL,
    SERVERS_MONTAGE,
    SERVERS_RAGDOLL,
    SURPRISE_COUNT,
    FAR_TELEPORT
} Surprise;

typedef enum Method {
    BY_TICK,
    BY_MOVE,
    BY_OWN_MOVER,
    BY_SNAPSHOT, ///< Whole snapshots, and ticks.
    METHOD_COUNT
} Method;

typedef struct Session {
    Actor client;
    Actor server;
    Surprise surprise;
    Method method;
    void (*interrupt)(Actor *client); ///< If set, it comes half way through some resimulations.
    unsigned char *states;            ///< The server's, before each tick.
    size_t sizes[TICKS];
    size_t room;
    int tick;
} Session;

static void session_open(Session *session, uint32_t controller, Surprise surprise, Method method)
{
    *session = (Session){.surprise = surprise, .method = method};
    actor_open(&session->client, NULL, controller);
    actor_open(&session->server, NULL, controller);
    amble_character_set_detail(session->server.character, AMBLE_DETAIL_NONE);
    session->room = amble_snapshot_size(session->server.archetype);
    session->states = calloc(LAG, session->room);
}

static void session_close(Session *session)
{
    actor_close(&session->client);
    actor_close(&session->server);
    free(session->states);
}

static amble_input input_at(const Session *session, int tick, bool is_server)
{
    amble_input input = {sizeof input, .move = {tick > 150 ? 0.6f : 0, tick > 200 ? 0 : 0.8f}};
    if (tick == SURPRISE_TICK && session->surprise == (is_server ? SERVERS_ROLL : NO_ROLL))
        input.buttons = AMBLE_BUTTON_ROLL;
    if (tick == SURPRISE_TICK && session->surprise == NO_SURPRISE)
        input.buttons = AMBLE_BUTTON_ROLL;
    if (tick >= SURPRISE_TICK && tick < SURPRISE_TICK + 40 && is_server &&
        session->surprise == SERVERS_RAGDOLL)
        input.buttons = AMBLE_BUTTON_RAGDOLL;
    return input;
}

static void surprise(const Session *session)
{
    const Actor *server = &session->server;
    amble_placement place = {.yaw = server->motion.yaw + (session->surprise == FAR_TELEPORT ? 2 : 0.5f)};
    const Vec3 way = session->surprise == FAR_TELEPORT ? vec3(50, 0, 0) : vec3(0.5f, 0, -0.3f);
    point_store(place.position, point_add(point_load(server->motion.position), way));
    const amble_montage sit = {sizeof sit, .clip = (uint32_t)amble_pack_find_clip(server->pack, "sit_down"),
                               .root_motion = 1};
    if (session->surprise == SHOVE || session->surprise == FAR_TELEPORT)
        amble_character_teleport(server->character, &place);
    else if (session->surprise == BLAST)
        CHECK(amble_character_launch(server->character,
                                     &(amble_launch){sizeof(amble_launch), .velocity = {4, 3, 0}}, NULL));
    else if (session->surprise == SERVERS_MONTAGE)
        CHECK(amble_montage_play(server->archetype, server->character, &sit, NULL));
}

/// A host's mover with no inertia.
static void move_by_own_mover(Actor *actor)
{
    if (amble_act(&actor->context, actor->character, &actor->input))
        return;
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(actor->character, &motion);
    const Vec3 velocity = vec3(3 * actor->input.move[0], 0, 3 * actor->input.move[1]);
    vec3_store(motion.velocity, velocity);
    point_store(motion.position,
                point_add(point_load(motion.position), vec3_scale(velocity, actor->context.dt)));
    motion.mode = AMBLE_MODE_GROUND;
    amble_follow(&actor->context, actor->character, &actor->input, &motion);
}

static void play(const Session *session, Actor *actor, int tick)
{
    actor->input = input_at(session, tick, actor == &session->server);
    if (session->method == BY_OWN_MOVER)
        move_by_own_mover(actor);
    else
        amble_move(&actor->context, actor->character, &actor->input);
    if (tick == session->tick || session->method != BY_MOVE) {
        amble_animate(&actor->context, actor->character);
        amble_evaluate(&actor->context, actor->character,
                       &(amble_pose){sizeof(amble_pose), .model = actor->models});
    }
    amble_character_motion(actor->character, &actor->motion);
}

static void advance(Session *session)
{
    Actor *server = &session->server;
    unsigned char *state = session->states + session->tick % LAG * session->room;
    if (session->tick == SURPRISE_TICK)
        surprise(session);
    session->sizes[session->tick] = session->room;
    if (session->method == BY_SNAPSHOT)
        amble_character_save(server->archetype, server->character, state);
    else
        session->sizes[session->tick] =
            amble_gameplay_save(server->archetype, server->character, state, session->room);
    play(session, server, session->tick);
    play(session, &session->client, session->tick);
    session->tick++;
}

/// Every third state arrives.
static void correct(Session *session)
{
    const int from = session->tick - LAG;
    if (from < 0 || from % 3 != 0)
        return;
    Actor *client = &session->client;
    const unsigned char *state = session->states + from % LAG * session->room;
    amble_error error;
    cr_assert(
        session->method == BY_SNAPSHOT
            ? amble_character_restore(client->archetype, client->character, state, session->room, &error)
            : amble_gameplay_restore(&client->context, client->character, state, session->sizes[from], LAG,
                                     &error),
        "%s", error.message);
    for (int tick = from; tick < session->tick; tick++) {
        if (session->interrupt && tick == from + LAG / 2 && from >= SURPRISE_TICK && from < SURPRISE_TICK + 6)
            session->interrupt(client);
        play(session, client, tick);
        CHECK(actor_footsteps(client) == 0);
    }
}

static bool agrees(const Session *session)
{
    return amble_gameplay_hash(session->client.archetype, session->client.character) ==
           amble_gameplay_hash(session->server.archetype, session->server.character);
}

static float offset_of(const Actor *actor)
{
    float offset[3];
    amble_character_correction(actor->character, offset);
    return vec3_length(vec3_load(offset));
}

Test(correction, a_right_prediction_changes_no_joint_by_any_method)
{
    static Session corrected;
    static Session twin;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        for (Method method = 0; method < METHOD_COUNT; method++) {
            session_open(&corrected, controller, NO_SURPRISE, method);
            session_open(&twin, controller, NO_SURPRISE, method);
            const size_t size = (size_t)twin.client.pack->skeleton.joint_count * sizeof(Matrix);
            while (twin.tick < TICKS) {
                advance(&twin);
                advance(&corrected);
                CHECK(actor_footsteps(&corrected.client) == actor_footsteps(&twin.client));
                cr_assert(memcmp(corrected.client.models, twin.client.models, size) == 0,
                          "controller %u, method %d, tick %d", controller, method, twin.tick);
                correct(&corrected);
                CHECK(agrees(&corrected) && offset_of(&corrected.client) == 0);
            }
            session_close(&corrected);
            session_close(&twin);
        }
    }
}

/// Plays a session to its end, and gives the largest pop of any bone as the surprise arrives. Later ones are
/// the action's own, as when a rolling elbow meets the floor.
static float worst_pop(Session *session)
{
    Vec3 paths[4][WATCHED_BONES] = {0};
    float worst = 0;
    while (session->tick < TICKS) {
        advance(session);
        memmove(paths[0], paths[1], 3 * sizeof *paths);
        for (int i = 0; i < WATCHED_BONES; i++) {
            paths[3][i] = actor_bone(&session->client, watched_bone(i));
            if (session->tick >= SURPRISE_TICK + LAG && session->tick < SURPRISE_TICK + LAG + 8)
                worst = maximum(worst, path_pop(paths[0][i], paths[1][i], paths[2][i], paths[3][i]));
        }
        correct(session);
        for (int i = 0; i < WATCHED_BONES; i++) // A frame may be drawn before the next tick.
            CHECK_VEC3(actor_bone(&session->client, watched_bone(i)), paths[3][i], 1e-4f);
    }
    return worst;
}

Test(correction, a_wrong_prediction_is_smoothed_away)
{
    static Session session;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        for (Surprise kind = SHOVE; kind < SURPRISE_COUNT; kind++) {
            session_open(&session, controller, kind, kind % 2 ? BY_TICK : BY_SNAPSHOT);
            const float pop = worst_pop(&session);
            cr_assert(pop < 0.04f, "controller %u, surprise %d: a pop of %g m", controller, kind,
                      (double)pop);
            CHECK(agrees(&session) && offset_of(&session.client) < 0.001f);
            CHECK(vec3_length(vec3_flat(vec3_sub(actor_bone(&session.client, BONE_HIPS),
                                                 vec3_of_position(session.server.motion.position)))) < 0.7f);
            session_close(&session);
        }
    }
}

static void reload(Actor *client)
{
    amble_character *next =
        amble_character_reload(client->archetype, client->archetype, client->character, NULL, NULL);
    CHECK(next != NULL);
    amble_character_destroy(client->archetype, client->character);
    client->character = next;
}

static void go_far(Actor *client)
{
    amble_character_set_detail(client->character, AMBLE_DETAIL_FAR);
}

static void restore_own_snapshot(Actor *client)
{
    const size_t size = amble_snapshot_size(client->archetype);
    void *snapshot = malloc(size);
    amble_character_save(client->archetype, client->character, snapshot);
    CHECK(amble_character_restore(client->archetype, client->character, snapshot, size, NULL));
    free(snapshot);
}

/// The first comes before the body has seen the error, and the second while it makes that up.
Test(correction, may_be_interrupted)
{
    static Session session;
    static void (*const INTERRUPTS[])(Actor *) = {reload, go_far, restore_own_snapshot};
    static const Surprise KINDS[] = {SHOVE, NO_ROLL, SERVERS_MONTAGE};
    for (int i = 0; i < COUNT_OF(INTERRUPTS) * COUNT_OF(KINDS); i++) {
        session_open(&session, AMBLE_CONTROLLER_LAYERED, KINDS[i % COUNT_OF(KINDS)], BY_TICK);
        session.interrupt = INTERRUPTS[i / COUNT_OF(KINDS)];
        const float pop = worst_pop(&session);
        cr_expect(pop < 0.04f, "case %d: a pop of %g m", i, (double)pop);
        CHECK(agrees(&session) && offset_of(&session.client) < 0.001f);
        session_close(&session);
    }
}

Test(correction, a_switch_of_controller_that_is_played_again_is_blended_again)
{
    static Actor actor;
    static unsigned char state[sizeof(GameplayCopy)];
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    amble_archetype *other = amble_archetype_create(
        &(amble_archetype_desc){sizeof(amble_archetype_desc), AMBLE_CONTROLLER_LAYERED, .pack = actor.pack},
        NULL);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1);
    const size_t size = amble_gameplay_save(actor.archetype, actor.character, state, sizeof state);
    for (int pass = 0; pass < 2; pass++) {
        actor.context.archetype = actor.archetype;
        CHECK(pass == 0 || amble_gameplay_restore(&actor.context, actor.character, state, size, 15, NULL));
        CHECK(amble_character_switch(actor.archetype, other, actor.character, NULL));
        actor.context.archetype = other;
        actor_hold(&actor, 0.25f);
    }
    const float speed = actor_hold_watching(&actor, 0.1f);
    cr_assert(speed < 8, "a limb moves at %g m/s", (double)speed);
    amble_archetype_destroy(other);
    actor_close(&actor);
}

static void play_until_corrected(Session *session)
{
    while (session->tick < SURPRISE_TICK + LAG) {
        advance(session);
        correct(session);
    }
}

/// A critically damped spring that is let go at x has x (1 + k t) exp(-k t) left, where k is 2 ln 2 /
/// half-life.
Test(correction, fades_by_its_half_life)
{
    static Session session;
    session_open(&session, AMBLE_CONTROLLER_LAYERED, SHOVE, BY_TICK);
    actor_set(&session.client, "correction.half_life", 0.4f);
    play_until_corrected(&session);
    const float first = offset_of(&session.client);
    CHECK(first > 0.3f);
    for (int i = 0; i < 30; i++)
        advance(&session);
    const double kt = 2 * log(2) / 0.4 * 0.5;
    CHECK_NEAR(offset_of(&session.client), first * (1 + kt) * exp(-kt), 0.01);
    session_close(&session);
}

Test(correction, a_long_one_is_made_at_once_and_the_stride_goes_on)
{
    static Session session;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        session_open(&session, controller, FAR_TELEPORT, BY_TICK);
        play_until_corrected(&session);
        CHECK(agrees(&session) && offset_of(&session.client) == 0);
        for (int tick = 0; tick < 30; tick++) {
            advance(&session);
            for (int i = 0; i < WATCHED_BONES; i++)
                CHECK(vec3_length(vec3_flat(vec3_sub(actor_bone(&session.client, watched_bone(i)),
                                                     vec3_of_position(session.server.motion.position)))) <
                      1.1f);
        }
        session_close(&session);
    }
    session_open(&session, AMBLE_CONTROLLER_LAYERED, FAR_TELEPORT, BY_TICK);
    actor_set(&session.client, "correction.teleport_distance", 100);
    play_until_corrected(&session);
    CHECK(offset_of(&session.client) > 45);
    session_close(&session);
}

Test(correction, a_blend_time_of_zero_cuts_to_the_right_action)
{
    static Session session;
    session_open(&session, AMBLE_CONTROLLER_LAYERED, SERVERS_ROLL, BY_TICK);
    actor_set(&session.client, "correction.blend_time", 0);
    const float pop = worst_pop(&session);
    cr_assert(pop > 0.2f, "a pop of only %g m", (double)pop);
    session_close(&session);
}

Test(correction, snapshots_fall_into_step_with_a_server_that_began_earlier)
{
    static Session session;
    static Session twin;
    for (int head_start = 0; head_start <= 1000; head_start += 500) {
        session_open(&session, AMBLE_CONTROLLER_DISTANCE, NO_SURPRISE, BY_SNAPSHOT);
        session_open(&twin, AMBLE_CONTROLLER_DISTANCE, NO_SURPRISE, BY_SNAPSHOT);
        actor_hold(head_start ? &session.server : &session.client, (float)(head_start ? head_start : 5) / 60);
        session.server.character->gameplay = session.client.character->gameplay =
            twin.client.character->gameplay;
        while (session.tick < TICKS) {
            advance(&session);
            const Vec3 foot = actor_bone(&session.client, BONE_FOOT);
            correct(&session);
            if (session.tick > 2 * LAG)
                CHECK_VEC3(actor_bone(&session.client, BONE_FOOT), foot, 1e-4f);
        }
        CHECK(agrees(&session));
        session_close(&session);
        session_close(&twin);
    }
}

static void write_bodies_back(Actor *actor, float rise)
{
    amble_ragdoll_state state = {.size = sizeof state};
    for (uint32_t i = 0; amble_ragdoll_read(actor->archetype, actor->character, i, &state); i++) {
        state.frame.position[1] += rise;
        amble_ragdoll_write(actor->archetype, actor->character, i, &state);
    }
}

Test(correction, has_the_hosts_physics_start_again_only_from_other_bodies)
{
    static Actor actor;
    static unsigned char state[sizeof(GameplayCopy)];
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor.input.buttons = AMBLE_BUTTON_RAGDOLL;
    for (int tick = 0; tick < 5; tick++) {
        actor_tick(&actor);
        write_bodies_back(&actor, 0);
    }
    const size_t size = amble_gameplay_save(actor.archetype, actor.character, state, sizeof state);
    CHECK(amble_gameplay_restore(&actor.context, actor.character, state, size, 0, NULL));
    CHECK(amble_ragdoll_phase(actor.character) == AMBLE_RAGDOLL_RUNNING);
    write_bodies_back(&actor, 0.1f);
    CHECK(amble_gameplay_restore(&actor.context, actor.character, state, size, 0, NULL));
    CHECK(amble_ragdoll_phase(actor.character) == AMBLE_RAGDOLL_START);
    actor_close(&actor);
}
