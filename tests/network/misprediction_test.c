// Clients that are told, late, of an action or a montage that they never predicted, or that theirs never was.
#include "base/memory.h"
#include "network/scenes.h"

#include <string.h>

enum {
    LAG = 12,          ///< Ticks from the scene's action to the first correction.
    WATCHED_TICKS = 30 ///< After that.
};

typedef struct Client {
    Actor actor;
    Vec3 paths[4][WATCHED_BONES];
    float pop;   ///< Metres, as the correction begins.
    float depth; ///< Metres that any bone has been in the floor or the box.
} Client;

static Actor idler;     ///< It has the owner's stick, and none of its buttons or calls.
static Client unaware;  ///< The idler, until it is told the server's state.
static Client mistaken; ///< The owner, until it is told the idler's.
static int first_correction;

static void copy_character(Actor *to, const Actor *from)
{
    memcpy(to->character, from->character, amble_character_size(from->archetype));
    to->input = from->input;
}

static void correct(Client *client, const amble_character *truth, const amble_input *input)
{
    static unsigned char state[sizeof(GameplayCopy)];
    Actor *actor = &client->actor;
    const size_t size = amble_gameplay_save(actor->archetype, truth, state, sizeof state);
    CHECK(amble_gameplay_restore(&actor->context, actor->character, state, size, 0, NULL));
    actor->input = *input;
}

static void tick_and_watch(Client *client, Broadcast *broadcast)
{
    const int since = first_correction > 0 ? broadcast->tick_count - first_correction : -1;
    actor_tick(&client->actor);
    memmove(client->paths[0], client->paths[1], 3 * sizeof *client->paths);
    for (int i = 0; i < WATCHED_BONES; i++) {
        client->paths[3][i] = actor_bone(&client->actor, watched_bone(i));
        if (since >= 0 && since < 4)
            client->pop = maximum(client->pop, path_pop(client->paths[0][i], client->paths[1][i],
                                                        client->paths[2][i], client->paths[3][i]));
    }
    client->actor.world = &broadcast->world;
    client->depth = maximum(client->depth, since >= 0 ? actor_depth(&client->actor) : 0);
    client->actor.world = NULL;
}

static void mispredict(Broadcast *broadcast)
{
    const Actor *owner = &broadcast->owner;
    const int tick = broadcast->tick_count;
    if (tick == 0) {
        first_correction = 0;
        idler = *owner;
        unaware = mistaken = (Client){.actor = *owner};
        idler.character = amble_character_create(owner->archetype, NULL, NULL);
        unaware.actor.character = amble_character_create(owner->archetype, NULL, NULL);
        mistaken.actor.character = amble_character_create(owner->archetype, NULL, NULL);
    }
    if (!first_correction &&
        (owner->motion.mode > AMBLE_MODE_AIR || owner->character->gameplay.montages.busy_slots))
        first_correction = tick + LAG;
    if (first_correction && tick >= first_correction + WATCHED_TICKS)
        return;
    idler.input = owner->input;
    idler.input.buttons = 0;
    if (first_correction && tick >= first_correction) {
        correct(&unaware, broadcast->server, &owner->input);
        correct(&mistaken, idler.character, &idler.input);
    } else {
        copy_character(&unaware.actor, &idler);
        copy_character(&mistaken.actor, owner);
    }
    actor_tick(&idler);
    tick_and_watch(&unaware, broadcast);
    tick_and_watch(&mistaken, broadcast);
}

static void watch_scenes(const char *body)
{
    static const char *const SCENES[] = {"mantle", "ladder", "swim", "sit", "combo", "swing", "knock"};
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        Broadcast *broadcast =
            scene_play(SCENES[i], (BroadcastPlan){AMBLE_CONTROLLER_LAYERED, 1, USUAL_LINK, .body = body,
                                                  .before_tick = mispredict});
        CHECK(first_correction > 0);
        cr_expect(broadcast_heard_all(broadcast) && broadcast->head_error < 0.3f, "%s", SCENES[i]);
        for (const Client *client = &unaware; client; client = client == &unaware ? &mistaken : NULL) {
            cr_expect(client->pop < 0.08f && client->depth < 0.05f, "%s, %s: a pop of %g m, and %g m deep",
                      SCENES[i], client == &unaware ? "unaware" : "mistaken", (double)client->pop,
                      (double)client->depth);
            amble_character_destroy(idler.archetype, client->actor.character);
        }
        amble_character_destroy(idler.archetype, idler.character);
        broadcast_close(broadcast);
    }
}

Test(misprediction, neither_pops_nor_goes_through_the_world)
{
    watch_scenes(NULL);
}

Test(misprediction, nor_does_it_on_a_joined_pack)
{
    watch_scenes(AMBLE_SOURCE "/tests/release/2/body.amble");
}
