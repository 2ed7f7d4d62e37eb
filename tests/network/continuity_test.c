// What a spectator gets when a broadcast is joined, loaded from a save or reloaded.
#include "network/scenes.h"
#include "save/rebaked.h"

#include <amble/reload.h>

static const BroadcastPlan USUAL = {AMBLE_CONTROLLER_LAYERED, 1, USUAL_LINK, .time = 100};

/// The game puts its platforms by that time before the first tick, too.
Test(continuity, a_joiners_time_is_known_before_it_is_first_shown)
{
    Broadcast *broadcast = scene_open("roam", USUAL);
    broadcast_tick(broadcast);
    const SentPacket *packet = &broadcast->last_sent;
    amble_remote *remote = amble_remote_create(NULL, NULL);
    CHECK(amble_remote_read(broadcast->owner.archetype, remote, packet->bytes, packet->size, NULL));
    CHECK_NEAR(amble_remote_time(remote), broadcast->time, 0.001);
    amble_remote_destroy(remote);
    broadcast_close(broadcast);
}

static void load_the_servers_save(Broadcast *broadcast)
{
    static unsigned char save[1 << 14];
    const amble_archetype *archetype = broadcast->owner.archetype;
    if (broadcast->tick_count % 17 != 5)
        return;
    const size_t size = amble_save_write(archetype, broadcast->server, save, sizeof save);
    CHECK(amble_save_load(archetype, broadcast->server, save, size, NULL, NULL));
}

Test(continuity, a_server_that_loads_its_own_saves_shows_nothing_of_it)
{
    BroadcastPlan plan = USUAL;
    plan.before_tick = load_the_servers_save;
    for (const char *const *name = (const char *[]){"mantle", "combo", "knock", NULL}; *name; name++) {
        Broadcast *broadcast = scene_play(*name, plan);
        cr_expect(broadcast_heard_all(broadcast) && broadcast->head_error < 0.15f, "%s", *name);
        broadcast_close(broadcast);
    }
}

static void reload(amble_character **character, const amble_archetype *from, const amble_archetype *to)
{
    amble_character *next = amble_character_reload(from, to, *character, NULL, NULL);
    CHECK(next != NULL);
    amble_character_destroy(from, *character);
    *character = next;
}

static void reload_actor(Actor *actor, const Actor *like)
{
    reload(&actor->character, actor->archetype, like->archetype);
    actor->pack = like->pack;
    actor->context.archetype = actor->archetype = like->archetype;
}

Test(continuity, a_reload_at_both_ends_keeps_the_time_and_closes_every_window)
{
    Arena arena = {0};
    static Actor rebaked;
    amble_pack *pack = rebaked_reversed(&arena);
    pack->identity++;
    actor_open(&rebaked, pack, AMBLE_CONTROLLER_LAYERED);
    for (int start = 20; start < 110; start += 9) {
        Broadcast *broadcast = scene_open("swing", USUAL);
        broadcast_hold(broadcast, 1);
        broadcast_play(broadcast, "sword.combo", (amble_montage){0});
        broadcast_hold(broadcast, (float)start / 60);
        reload(&broadcast->server, broadcast->owner.archetype, rebaked.archetype);
        reload_actor(&broadcast->owner, &rebaked);
        reload_actor(&broadcast->spectator, &rebaked);
        broadcast->in_flight_count = 0; // They would be refused.
        for (int tick = 0; tick < 240; tick++) {
            const double before = amble_remote_time(broadcast->remote);
            broadcast_tick(broadcast);
            CHECK_NEAR(amble_remote_time(broadcast->remote) - before, 1.0 / 60, 0.01);
        }
        cr_expect(broadcast->heard[0].count > 4 && windows_balance(&broadcast->heard[0]), "tick %d", start);
        broadcast_close(broadcast);
    }
    actor_close(&rebaked);
    arena_free(&arena);
}
