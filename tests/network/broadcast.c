#include "network/broadcast.h"

#include "scenario/with_body.h"

#include <amble/ragdoll.h>

#include <stdlib.h>
#include <string.h>

/// Archetypes are slow to make, so each lasts as long as the test. Lists of modules differ in their lengths.
static const Actor *cast_for(BroadcastPlan plan, const amble_module *const *modules, uint32_t module_count)
{
    static Actor casts[CONTROLLER_COUNT][AMBLE_MAX_MODULES + 1];
    Actor *actor = &casts[plan.controller][module_count];
    if (actor->archetype)
        return actor;
    amble_pack *pack = plan.pack ? amble_pack_load(plan.pack, NULL, NULL) : NULL;
    CHECK(pack || !plan.pack);
    if (plan.body)
        pack = pack_with_body(pack ? pack : starter_pack_load(), "the pack", plan.body, NULL);
    CHECK(pack || !plan.body);
    actor_open_with(actor, pack, plan.controller, modules, module_count);
    if (pack)
        actor_use_pack_settings(actor);
    actor_set(actor, "traversal.match_feet", 0);
    return actor;
}

Broadcast *broadcast_open(BroadcastPlan plan, const TestBox *boxes, int count,
                          const amble_module *const *modules, uint32_t module_count)
{
    Broadcast *broadcast = calloc(1, sizeof *broadcast);
    if (!broadcast)
        abort();
    broadcast->before_tick = plan.before_tick;
    broadcast->link = plan.link;
    broadcast->time = plan.time;
    broadcast->join_time = plan.join_time == 0 ? -INFINITY : plan.join_time;
    Actor *owner = &broadcast->owner;
    *owner = *cast_for(plan, modules, module_count);
    owner->character = amble_character_create(owner->archetype, NULL, NULL);
    test_world_open(&broadcast->world, boxes, count, (TestWorldOptions){0});
    owner->context.collision = broadcast->world.collision;
    broadcast->spectator = *owner;
    broadcast->spectator.character = amble_character_create(owner->archetype, NULL, NULL);
    if (plan.frame_rate > 0)
        broadcast->spectator.context.dt = 1 / plan.frame_rate;
    broadcast->server = amble_character_create(owner->archetype, NULL, NULL);
    amble_character_set_detail(broadcast->server, AMBLE_DETAIL_NONE);
    broadcast->sender =
        amble_sender_create(&(amble_sender_desc){sizeof(amble_sender_desc), .rate = plan.rate}, NULL);
    broadcast->remote =
        amble_remote_create(&(amble_remote_desc){sizeof(amble_remote_desc), .delay = plan.delay}, NULL);
    broadcast->random.state = plan.seed;
    return broadcast;
}

void broadcast_close(Broadcast *broadcast)
{
    amble_ode_ragdoll_destroy(broadcast->physics);
    amble_sender_destroy(broadcast->sender);
    amble_remote_destroy(broadcast->remote);
    amble_character_destroy(broadcast->owner.archetype, broadcast->server);
    amble_character_destroy(broadcast->owner.archetype, broadcast->spectator.character);
    amble_character_destroy(broadcast->owner.archetype, broadcast->owner.character);
    test_world_close(&broadcast->world);
    free(broadcast);
}

static void step_physics(Broadcast *broadcast)
{
    const Actor *owner = &broadcast->owner;
    amble_character *simulated = broadcast->owner_simulates ? owner->character : broadcast->server;
    amble_character *other = broadcast->owner_simulates ? broadcast->server : owner->character;
    amble_ode_ragdoll_step(broadcast->physics, &owner->context, simulated);
    amble_ragdoll_state body = {.size = sizeof body};
    for (uint32_t i = 0; amble_ragdoll_read(owner->archetype, simulated, i, &body); i++)
        amble_ragdoll_write(owner->archetype, other, i, &body);
}

void broadcast_play(Broadcast *broadcast, const char *clip, amble_montage montage)
{
    const int32_t index = amble_pack_find_clip(broadcast->owner.pack, clip);
    cr_assert_geq(index, 0, "there is no clip %s", clip);
    montage.size = sizeof montage;
    montage.clip = (uint32_t)index;
    ON_BOTH(broadcast, amble_montage_play(broadcast->owner.archetype, character, &montage, NULL));
}

void heard_add(Heard heard[2], const amble_archetype *archetype, const amble_character *character)
{
    const ActionState *action = &character->gameplay.action;
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, character, i, &event); i++) {
        const bool is_logged = event.slot >= 0 || event.kind == AMBLE_EVENT_MODULE;
        Heard *list = &heard[!is_logged];
        if (is_logged || (event.kind == AMBLE_EVENT_CLIP && action->is_active)) {
            CHECK(list->count < MOST_HEARD);
            list->list[list->count++] = event;
        }
    }
}

static void send_packet(Broadcast *broadcast)
{
    SentPacket packet;
    packet.size = amble_sender_write(&broadcast->owner.context, broadcast->server, broadcast->sender,
                                     broadcast->time, packet.bytes);
    if (packet.size == 0)
        return;
    broadcast->last_sent = packet;
    broadcast->packet_count++;
    broadcast->byte_count += packet.size;
    broadcast->largest_packet =
        packet.size > broadcast->largest_packet ? packet.size : broadcast->largest_packet;
    const BadLink *link = &broadcast->link;
    const float chance = random_range(&broadcast->random, 0, 1);
    const int copies = chance < link->loss || broadcast->time < broadcast->join_time ? 0
                       : chance > 1 - link->repeats                                  ? 2
                                                                                     : 1;
    for (int copy = 0; copy < copies; copy++) {
        CHECK(broadcast->in_flight_count < MOST_IN_FLIGHT);
        packet.arrival = broadcast->tick_count * (double)broadcast->owner.context.dt + link->latency +
                         random_range(&broadcast->random, 0, link->jitter);
        broadcast->in_flight[broadcast->in_flight_count++] = packet;
    }
}

static void receive_packets(Broadcast *broadcast)
{
    for (int i = broadcast->in_flight_count - 1; i >= 0; i--) {
        SentPacket *packet = &broadcast->in_flight[i];
        if (packet->arrival > broadcast->tick_count * (double)broadcast->owner.context.dt)
            continue;
        amble_error error = {""};
        if (!amble_remote_read(broadcast->spectator.archetype, broadcast->remote, packet->bytes, packet->size,
                               &error))
            cr_assert_fail("%s", error.message);
        *packet = broadcast->in_flight[--broadcast->in_flight_count];
        broadcast->has_joined = true;
    }
}

Shown broadcast_truth(const Broadcast *broadcast)
{
    const double hour = 3600;
    double time = amble_remote_time(broadcast->remote);
    time += hour * round((broadcast->time - time) / hour);
    const Shown *after = &broadcast->shown[broadcast->tick_count - 1];
    while (after > broadcast->shown && after[-1].time >= time)
        after--;
    if (after == broadcast->shown)
        return *after;
    const float alpha = clamp((float)((time - after[-1].time) / (after->time - after[-1].time)), 0, 1);
    return (Shown){time, vec3_lerp(after[-1].head, after->head, alpha),
                   vec3_lerp(after[-1].hand, after->hand, alpha),
                   alpha < 0.5f ? after[-1].mode : after->mode};
}

static void show(Broadcast *broadcast)
{
    Actor *spectator = &broadcast->spectator;
    amble_remote_follow(&spectator->context, spectator->character, broadcast->remote);
    amble_animate(&spectator->context, spectator->character);
    amble_evaluate(&spectator->context, spectator->character,
                   &(amble_pose){.size = sizeof(amble_pose), .model = spectator->models});
    amble_character_motion(spectator->character, &spectator->motion);
    heard_add(broadcast->heard, spectator->archetype, spectator->character);
    broadcast->spectator_modes |= mode_bit(spectator->motion.mode);

    const Shown truth = broadcast_truth(broadcast);
    Vec3 *heads = broadcast->heads;
    memmove(heads, heads + 1, 3 * sizeof *heads);
    heads[3] = actor_bone(spectator, BONE_HEAD);
    CHECK(vec3_is_finite(heads[3]));
    broadcast->head_error = maximum(broadcast->head_error, vec3_distance(heads[3], truth.head));
    broadcast->first_mode = broadcast->shown_count == 0 ? spectator->motion.mode : broadcast->first_mode;
    if (++broadcast->shown_count >= 4)
        broadcast->spectator_pop =
            maximum(broadcast->spectator_pop, path_pop(heads[0], heads[1], heads[2], heads[3]));
}

void broadcast_tick(Broadcast *broadcast)
{
    Actor *owner = &broadcast->owner;
    if (broadcast->before_tick)
        broadcast->before_tick(broadcast);
    test_world_move_boxes(&broadcast->world, owner->context.dt);
    if (broadcast->physics)
        step_physics(broadcast);
    amble_tick(&owner->context, broadcast->server, &owner->input, NULL);
    actor_tick(owner);
    heard_add(broadcast->given, owner->archetype, broadcast->server);
    broadcast->owner_modes |= mode_bit(owner->motion.mode);
    broadcast->time += owner->context.dt;
    CHECK(broadcast->tick_count < MOST_BROADCAST_TICKS);
    Shown *shown = &broadcast->shown[broadcast->tick_count++];
    *shown = (Shown){broadcast->time, actor_bone(owner, BONE_HEAD),
                     actor_bone(owner, bone_on(SIDE_RIGHT, BONE_HAND)), owner->motion.mode};
    if (broadcast->tick_count >= 4)
        broadcast->owner_pop = maximum(broadcast->owner_pop,
                                       path_pop(shown[-3].head, shown[-2].head, shown[-1].head, shown->head));
    send_packet(broadcast);
    receive_packets(broadcast);
    Actor *spectator = &broadcast->spectator;
    for (broadcast->unshown += owner->context.dt; broadcast->unshown >= spectator->context.dt;
         broadcast->unshown -= spectator->context.dt)
        if (broadcast->has_joined)
            show(broadcast);
}

void broadcast_hold(Broadcast *broadcast, float seconds)
{
    for (int tick = (int)roundf(seconds / broadcast->owner.context.dt); tick > 0; tick--)
        broadcast_tick(broadcast);
}

void broadcast_press(Broadcast *broadcast, uint32_t button)
{
    broadcast->owner.input.buttons |= button;
    broadcast_tick(broadcast);
    broadcast->owner.input.buttons &= ~button;
}

bool heard_begins_with(const Heard *heard, const Heard *given)
{
    bool is_alike = heard->count >= given->count;
    for (int i = 0; is_alike && i < given->count; i++) {
        const amble_event *a = &given->list[i];
        const amble_event *b = &heard->list[i];
        is_alike = a->kind == b->kind && strcmp(a->name, b->name) == 0 && a->clip == b->clip &&
                   a->slot == b->slot && a->duration == b->duration;
    }
    return is_alike;
}

bool broadcast_heard_all(const Broadcast *broadcast)
{
    return broadcast->heard[0].count == broadcast->given[0].count &&
           heard_begins_with(&broadcast->heard[0], &broadcast->given[0]);
}

bool windows_balance(const Heard *heard)
{
    for (int i = 0; i < heard->count; i++) {
        int open = 0;
        for (const amble_event *event = heard->list; event < heard->list + heard->count && open >= 0; event++)
            if (strcmp(event->name, heard->list[i].name) == 0)
                open += event->kind == AMBLE_EVENT_WINDOW_END ? -1 : event->duration > 0;
        if (open != 0)
            return false;
    }
    return true;
}
