#include "client.h"

static amble_pose pose_of(Avatar *avatar)
{
    return (amble_pose){.size = sizeof(amble_pose), .model = avatar->model};
}

// The client's own character

/// A tick that is played again gives its events again, with the same ids.
static bool is_new_event(Client *client, uint64_t id)
{
    for (int i = 0; i < REMEMBERED_EVENTS; i++)
        if (client->event_ids[i] == id)
            return false;
    client->event_ids[client->event_count++ % REMEMBERED_EVENTS] = id;
    return true;
}

/// Plays a tick, for the first time or again. Amble knows which, and leaves the pose alone in the second
/// case.
static void play_tick(Client *client, uint32_t tick)
{
    const amble_archetype *archetype = client->game->archetype;
    amble_character *character = client->own->fighter.character;
    PredictedTick *prediction = &client->history[tick % COMMAND_WINDOW];
    const amble_pose pose = pose_of(client->own);
    game_play(client->game, client->own->fighter, prediction->command, &pose);
    prediction->hash = amble_gameplay_hash(archetype, character);

    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, character, i, &event); i++)
        if (is_new_event(client, event.id))
            client->on_event(client, client->player, &event);
}

static void predict(Client *client, Command command)
{
    if (client->predicted - client->confirmed == COMMAND_WINDOW)
        return; // The server has gone quiet, so the character waits.
    client->history[client->predicted % COMMAND_WINDOW].command = command;
    play_tick(client, client->predicted++);
}

/// Goes back to the server's state, and plays the commands that the server had not seen.
static bool resimulate(Client *client, const Message *state)
{
    if (!amble_gameplay_restore(&client->game->context, client->own->fighter.character, state->bytes,
                                state->size, client->predicted - state->header.tick, NULL))
        return false;
    for (uint32_t tick = state->header.tick; tick < client->predicted; tick++)
        play_tick(client, tick);
    return true;
}

// After a right prediction, resimulating changes nothing, so a game may skip it to save time. It must be
// skipped while a ragdoll falls, because the physics cannot go back to before the fall.
static void correct(Client *client, const Message *state)
{
    const uint32_t tick = state->header.tick;
    if (tick <= client->confirmed || tick > client->predicted)
        return;
    const bool was_right = state->header.hash == (uint16_t)client->history[(tick - 1) % COMMAND_WINDOW].hash;
    const bool skips = was_right && game_simulates(client->game, client->own->fighter.character);
    if (skips || resimulate(client, state)) {
        client->confirmed = tick;
        client->mispredictions += !was_right;
    }
}

static void send_commands(Client *client)
{
    const uint32_t count = client->predicted - client->confirmed;
    Message message;
    message.header = (MessageHeader){.kind = MESSAGE_COMMANDS, .tick = client->confirmed};
    message.size = count * sizeof(Command);
    for (uint32_t i = 0; i < count; i++)
        message.commands[i] = client->history[(client->confirmed + i) % COMMAND_WINDOW].command;
    link_send(client->link, &client->server, &message);
}

/// The first state tells the client who it is.
static void take_state(Client *client, const Message *state)
{
    if (!client->own && !client->avatars[state->header.player].fighter.character) {
        client->player = state->header.player;
        client->own = &client->avatars[client->player];
        client->own->fighter = game_spawn(client->game, client->player);
    }
    if (client->own)
        correct(client, state);
}

// The other players' characters

static void take_packet(Client *client, const Message *packet)
{
    Game *game = client->game;
    Avatar *avatar = &client->avatars[packet->header.player];
    if (!avatar->fighter.character) {
        avatar->fighter = game_spawn(game, packet->header.player);
        avatar->remote = amble_remote_create(NULL, &game->error);
        game_require(game, avatar->remote);
    }
    if (avatar->remote) // A packet that is refused is as good as lost.
        amble_remote_read(game->archetype, avatar->remote, packet->bytes, packet->size, NULL);
}

static void spectate(Client *client, int player)
{
    const amble_context *context = &client->game->context;
    Avatar *avatar = &client->avatars[player];
    const amble_pose pose = pose_of(avatar);
    amble_remote_follow(context, avatar->fighter.character, avatar->remote);
    amble_animate(context, avatar->fighter.character);
    amble_evaluate(context, avatar->fighter.character, &pose);

    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(context->archetype, avatar->fighter.character, i, &event); i++)
        client->on_event(client, player, &event);
}

// A frame

void client_frame(Client *client, Command command)
{
    Message message;
    uint16_t port;
    while (link_receive(client->link, client->frame, &message, &port)) {
        if (port != client->server.port || message.header.player >= MAX_PLAYERS)
            continue;
        if (message.header.kind == MESSAGE_STATE)
            take_state(client, &message);
        else if (message.header.kind == MESSAGE_PACKET)
            take_packet(client, &message);
    }
    if (client->own)
        predict(client, command);
    if (client->frame % COMMAND_INTERVAL == 0)
        send_commands(client);
    for (int player = 0; player < MAX_PLAYERS; player++)
        if (client->avatars[player].remote)
            spectate(client, player);
    client->frame++;
}

void client_close(Client *client)
{
    for (int player = 0; player < MAX_PLAYERS; player++) {
        amble_remote_destroy(client->avatars[player].remote);
        game_remove(client->game, client->avatars[player].fighter);
    }
}
