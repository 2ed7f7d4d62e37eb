#include "replay/spectator.h"

#include "base/random.h"

static const float DELAY = 0.2f;
static const double CORRECTION_INTERVAL = 1.5;

bool spectator_open(Spectator *spectator, Arena *arena, Simulation *simulation, Link link, amble_error *error)
{
    const int tick_count = scenario_tick_count(simulation->scenario);
    *spectator = (Spectator){.link = link,
                             .packets = ARENA_ARRAY(arena, Packet, tick_count + 1),
                             .path = ARENA_ARRAY(arena, Point, tick_count)};
    if (!simulation_start(simulation, error))
        return false;
    Random random = {7};
    spectator->packets[spectator->packet_count++] =
        (Packet){0, -DELAY, simulation->motion, simulation->script.input};
    for (int tick = 0, sent = 1; tick < tick_count; tick++) {
        simulation_tick(simulation, NULL);
        const double time = simulation->now.time;
        spectator->path[tick] = simulation->now.position;
        if (time * link.rate < sent - 1e-6)
            continue;
        sent++;
        Packet packet = {time, time - DELAY + random_range(&random, 0, link.jitter), simulation->motion,
                         simulation->script.input};
        const int corrections = (int)(time / CORRECTION_INTERVAL);
        const Vec3 shift =
            vec3_scale(vec3_from_yaw((float)corrections), corrections % 2 ? link.correction : 0);
        point_store(packet.motion.position, point_add(simulation->now.position, shift));
        if (link.bare)
            vec3_store(packet.motion.velocity, VEC3_ZERO);
        if (random_range(&random, 0, 1) >= link.loss)
            spectator->packets[spectator->packet_count++] = packet;
    }
    spectator->remote = amble_remote_create(NULL, error);
    return spectator->remote && simulation_start(simulation, error);
}

void spectator_tick(const Spectator *spectator, Simulation *simulation)
{
    const double before =
        simulation->tick_count ? (simulation->tick_count - 1) / simulation->scenario->hz : -1;
    const Point last = simulation->now.position;
    for (const Packet *packet = spectator->packets; packet < spectator->packets + spectator->packet_count;
         packet++)
        if (packet->arrival > before && packet->arrival <= simulation->now.time)
            amble_remote_receive(spectator->remote, packet->time, &packet->motion,
                                 spectator->link.bare ? NULL : &packet->input);
    simulation_advance_world(simulation);
    amble_remote_follow(&simulation->context, simulation->character, spectator->remote);
    amble_animate(&simulation->context, simulation->character);
    amble_evaluate(&simulation->context, simulation->character,
                   &(amble_pose){sizeof(amble_pose), (amble_transform *)simulation->locals,
                                 simulation->now.models, NULL});
    simulation_read(simulation);
    simulation->teleported = vec3_length(point_sub(simulation->now.position, last)) > 1;
}
