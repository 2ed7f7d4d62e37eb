// Client prediction against a server in the same process: prediction PACK
//
// The client plays its input at once and sends it on. The server plays it some ticks later, sometimes shoves
// the character, and sends back snapshots. When one differs from what the client predicted for that tick, the
// client restores it and plays its later inputs again. A spectator sees only positions.
#include <amble/network.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICK_RATE = 60,
    TICK_COUNT = 10 * TICK_RATE,
    LATENCY = 5,       ///< Ticks, each way.
    SEND_INTERVAL = 3, ///< Ticks between the server's packets.
    SHOVE_INTERVAL = 170,
    HISTORY = 32, ///< Ticks that are kept, which must cover the round trip.
    HEARD_EVENTS = 16,
};

typedef struct Packet {
    void *snapshot;
    amble_motion motion;
} Packet;

typedef struct Client {
    amble_character *character;
    void *predicted[HISTORY]; ///< Snapshots, after each tick.
    uint64_t heard[HEARD_EVENTS];
    int footsteps;
    int repeats;
    int rollbacks;
} Client;

typedef struct Game {
    amble_context context;
    size_t snapshot_size;
    amble_input inputs[HISTORY]; ///< These two stand in for the network.
    Packet packets[HISTORY];
    Client client;
    amble_character *on_server;
    amble_character *on_spectator;
    amble_remote *remote;
} Game;

static amble_error error = {"out of memory"};

static void check(bool succeeded)
{
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void *checked(void *made)
{
    check(made != NULL);
    return made;
}

/// Runs a curve, with a jump, and then stands.
static amble_input read_gamepad(int tick)
{
    const float angle = (float)tick / TICK_RATE;
    const float push = tick < TICK_COUNT - 2 * TICK_RATE ? 1.0f : 0.0f;
    return (amble_input){.size = sizeof(amble_input),
                         .move = {push * sinf(angle), push * cosf(angle)},
                         .buttons = tick == 4 * TICK_RATE ? AMBLE_BUTTON_JUMP : 0};
}

/// A tick that is played again gives its events again, with the same ids.
static void play_sounds(Client *client, const amble_archetype *archetype)
{
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, client->character, i, &event); i++) {
        bool is_repeat = false;
        for (int heard = 0; heard < HEARD_EVENTS; heard++)
            is_repeat |= client->heard[heard] == event.id;
        client->repeats += is_repeat;
        if (!is_repeat && event.kind == AMBLE_EVENT_FOOTSTEP)
            client->heard[client->footsteps++ % HEARD_EVENTS] = event.id;
    }
}

static void predict(Game *game, int tick)
{
    Client *client = &game->client;
    amble_tick(&game->context, client->character, &game->inputs[tick % HISTORY], NULL);
    amble_character_save(game->context.archetype, client->character, client->predicted[tick % HISTORY]);
    play_sounds(client, game->context.archetype);
}

static void reconcile(Game *game, int confirmed, int now)
{
    Client *client = &game->client;
    const void *truth = game->packets[confirmed % HISTORY].snapshot;
    if (memcmp(truth, client->predicted[confirmed % HISTORY], game->snapshot_size) == 0)
        return;
    check(amble_character_restore(game->context.archetype, client->character, truth, game->snapshot_size,
                                  &error));
    for (int tick = confirmed + 1; tick <= now; tick++)
        predict(game, tick);
    client->rollbacks++;
}

static void serve(Game *game, int tick)
{
    Packet *packet = &game->packets[tick % HISTORY];
    if (tick % SHOVE_INTERVAL == SHOVE_INTERVAL - 1) {
        amble_character_motion(game->on_server, &packet->motion);
        const double *at = packet->motion.position;
        amble_character_teleport(game->on_server,
                                 &(amble_placement){{at[0] + 0.3, at[1], at[2]}, packet->motion.yaw});
    }
    amble_tick(&game->context, game->on_server, &game->inputs[tick % HISTORY], NULL);
    amble_character_save(game->context.archetype, game->on_server, packet->snapshot);
    amble_character_motion(game->on_server, &packet->motion);
}

static void play(Game *game)
{
    for (int now = 0; now < TICK_COUNT; now++) {
        game->inputs[now % HISTORY] = read_gamepad(now);
        predict(game, now);
        if (now >= LATENCY)
            serve(game, now - LATENCY);
        const int arrived = now - 2 * LATENCY;
        if (arrived >= 0 && arrived % SEND_INTERVAL == 0) {
            reconcile(game, arrived, now);
            amble_remote_receive(game->remote, (double)arrived / TICK_RATE,
                                 &game->packets[arrived % HISTORY].motion, NULL);
        }
        amble_remote_follow(&game->context, game->on_spectator, game->remote);
        amble_animate(&game->context, game->on_spectator);
        amble_evaluate(&game->context, game->on_spectator, NULL);
    }
    for (int tick = TICK_COUNT - LATENCY; tick < TICK_COUNT; tick++)
        serve(game, tick);
}

static bool report(const Game *game)
{
    const amble_archetype *archetype = game->context.archetype;
    const Client *client = &game->client;
    const bool agree = amble_character_hash(archetype, client->character) ==
                       amble_character_hash(archetype, game->on_server);
    const double *truth = game->packets[(TICK_COUNT - 1) % HISTORY].motion.position;
    amble_motion seen = {.size = sizeof seen};
    amble_character_motion(game->on_spectator, &seen);
    printf("%d rollbacks; %d footsteps, and %d repeats dropped\n", client->rollbacks, client->footsteps,
           client->repeats);
    printf("The client %s the server, and the spectator is %.2f m from it\n",
           agree ? "agrees with" : "differs from",
           hypot(seen.position[0] - truth[0], seen.position[2] - truth[2]));
    return agree;
}

int main(int count, char **arguments)
{
    amble_pack *pack =
        checked(amble_pack_load(count > 1 ? arguments[1] : "build/starter.amble", NULL, &error));
    const amble_archetype_desc desc = {
        .size = sizeof desc, .controller = AMBLE_CONTROLLER_DISTANCE, .pack = pack};
    amble_archetype *archetype = checked(amble_archetype_create(&desc, &error));
    Game game = {
        .context = {.size = sizeof(amble_context),
                    .dt = 1.0f / TICK_RATE,
                    .archetype = archetype,
                    .scratch = checked(amble_scratch_create(NULL, &error))},
        .snapshot_size = amble_snapshot_size(archetype),
        .client.character = checked(amble_character_create(archetype, NULL, &error)),
        .on_server = checked(amble_character_create(archetype, NULL, &error)),
        .on_spectator = checked(amble_character_create(archetype, NULL, &error)),
        .remote = checked(amble_remote_create(NULL, &error)),
    };
    char *snapshots = checked(calloc(2 * (size_t)HISTORY, game.snapshot_size));
    for (int i = 0; i < HISTORY; i++) {
        game.client.predicted[i] = snapshots + i * game.snapshot_size;
        game.packets[i] =
            (Packet){snapshots + (HISTORY + i) * game.snapshot_size, {.size = sizeof(amble_motion)}};
    }

    play(&game);
    const bool agree = report(&game);

    free(snapshots);
    amble_remote_destroy(game.remote);
    amble_character_destroy(archetype, game.on_spectator);
    amble_character_destroy(archetype, game.on_server);
    amble_character_destroy(archetype, game.client.character);
    amble_scratch_destroy(game.context.scratch);
    amble_archetype_destroy(archetype);
    amble_pack_destroy(pack);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
