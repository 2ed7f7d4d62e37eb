// A server's work for a crowd with no bones: a tick at 60 Hz, and a gameplay state and a packet at 20 Hz.
// Callgrind counts each of the three by its name, which starts with "serve_".
#include "bench.h"

#include "crowd.h"

#include <amble/network.h>

enum {
    TICK_RATE = 60,
    STATE_INTERVAL = 3,          ///< Ticks.
    SETTLING_FRAMES = TICK_RATE, ///< Enough to get under way, and for the LOD to settle.
    FRAME_COUNT = 2 * TICK_RATE
};

typedef struct Server {
    Crowd crowd;
    amble_context context;
    const amble_jobs *jobs;
    amble_sender **senders;
    uint8_t *state;
    size_t state_room;
    double state_bytes; ///< In all, so far.
    double packet_bytes;
    int packet_count;
} Server;

static void serve_ticks(Server *server)
{
    crowd_tick(&server->crowd, server->context.dt, server->jobs);
}

static void serve_states(Server *server)
{
    for (int i = 0; i < server->crowd.count; i++)
        server->state_bytes += (double)amble_gameplay_save(
            server->crowd.archetype, server->crowd.characters[i], server->state, server->state_room);
}

static void serve_packets(Server *server)
{
    for (int i = 0; i < server->crowd.count; i++) {
        uint8_t packet[AMBLE_MAX_PACKET_SIZE];
        const size_t size = amble_sender_write(&server->context, server->crowd.characters[i],
                                               server->senders[i], server->crowd.time, packet);
        server->packet_bytes += (double)size;
        server->packet_count += size > 0;
    }
}

/// Microseconds for each character. The pointer is volatile so that the work keeps its name.
static double time_work(Server *server, void (*volatile work)(Server *))
{
    const double start = bench_thread_clock();
    work(server);
    return 1e6 * (bench_thread_clock() - start) / server->crowd.count;
}

static void time_server(Bench *bench, Server *server)
{
    double tick = 0;
    double state = 0;
    double packet = 0;
    for (int frame = 0; frame < SETTLING_FRAMES; frame++)
        crowd_tick(&server->crowd, server->context.dt, server->jobs);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        tick += time_work(server, serve_ticks) / FRAME_COUNT;
        packet += time_work(server, serve_packets) / FRAME_COUNT;
        if (frame % STATE_INTERVAL == 0)
            state += time_work(server, serve_states) / FRAME_COUNT;
    }
    const int state_count = server->crowd.count * FRAME_COUNT / STATE_INTERVAL;
    bench_report(bench, "server", "characters", server->crowd.count, "with no bones");
    bench_report(bench, "server", "ticks", FRAME_COUNT, "of each");
    bench_report(bench, "server", "tick_us", tick, "for a character, in each tick");
    bench_report(bench, "server", "state_us", state, "likewise, with a gameplay state in every third");
    bench_report(bench, "server", "packet_us", packet, "likewise, with a packet in every third");
    bench_report(bench, "server", "state_bytes", server->state_bytes / state_count, "on average");
    bench_report(bench, "server", "packet_bytes", server->packet_bytes / server->packet_count, "on average");
}

bool bench_server(Bench *bench, const Crowd *model, int count, const amble_jobs *jobs, amble_error *error)
{
    amble_archetype *archetype = amble_archetype_create(
        &(amble_archetype_desc){sizeof(amble_archetype_desc), .pack = bench->pack}, error);
    if (!archetype)
        return false;
    Server server = {.crowd = *model,
                     .context = {.size = sizeof(amble_context),
                                 .dt = 1.0f / TICK_RATE,
                                 .archetype = archetype,
                                 .collision = model->collision},
                     .jobs = jobs,
                     .senders = ARENA_ARRAY(bench->arena, amble_sender *, count),
                     .state = ARENA_ARRAY(bench->arena, uint8_t, amble_gameplay_max_size(archetype)),
                     .state_room = amble_gameplay_max_size(archetype)};
    server.crowd.archetype = archetype;
    bool is_ready = crowd_open(&server.crowd, count, error);
    for (int i = 0; is_ready && i < count; i++) {
        amble_character_set_detail(server.crowd.characters[i], AMBLE_DETAIL_NONE);
        server.senders[i] = amble_sender_create(NULL, error);
        is_ready = server.senders[i] != NULL;
    }
    if (is_ready)
        time_server(bench, &server);
    for (int i = 0; i < count; i++)
        amble_sender_destroy(server.senders[i]);
    crowd_close(&server.crowd);
    amble_archetype_destroy(archetype);
    return is_ready;
}
