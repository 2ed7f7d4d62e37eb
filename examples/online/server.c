#include "server.h"

enum {
    /// Frames for which a player's first command waits, so that later ones are there in time despite jitter
    /// and loss. If one is not, the character waits for it and then catches up.
    JITTER_BUFFER = 6
};

/// The player at a port, who joins if they are new. Returns NULL if the game is full.
static Player *player_at(Server *server, uint16_t port)
{
    for (int i = 0; i < server->player_count; i++)
        if (server->players[i].peer.port == port)
            return &server->players[i];
    if (server->player_count == MAX_PLAYERS)
        return NULL;
    Player *player = &server->players[server->player_count];
    player->peer.port = port;
    player->fighter = game_spawn(server->game, server->player_count++);
    player->sender = amble_sender_create(NULL, &server->game->error);
    game_require(server->game, player->sender);
    amble_character_set_detail(player->fighter.character, AMBLE_DETAIL_NONE);
    return player;
}

static void take_commands(const Server *server, Player *player, const Message *message)
{
    if (player->received == 0)
        player->first_frame = server->frame + JITTER_BUFFER;
    for (uint32_t i = 0; i < message->size / sizeof(Command) && i < COMMAND_WINDOW; i++)
        if (message->header.tick + i == player->received &&
            player->received < player->played + COMMAND_WINDOW)
            player->commands[player->received++ % COMMAND_WINDOW] = message->commands[i];
}

double player_time(const Player *player)
{
    return (double)(player->first_frame + player->played) / TICK_RATE;
}

static void deal_blows(Server *server, const Player *attacker)
{
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0;
         amble_character_event(server->game->archetype, attacker->fighter.character, i, &event); i++) {
        for (Player *target = server->players; target < server->players + server->player_count; target++) {
            const Blow blow =
                game_find_blow(server->game, attacker->fighter.character, &event, target->fighter.character);
            if (target != attacker && blow.kind != BLOW_NONE)
                target->blow = blow;
        }
    }
}

/// One packet serves every spectator, however late they joined.
static void tell_spectators(Server *server, int number)
{
    const Player *player = &server->players[number];
    Message message;
    message.header = (MessageHeader){.kind = MESSAGE_PACKET, .player = (uint8_t)number};
    message.size = amble_sender_write(&server->game->context, player->fighter.character, player->sender,
                                      player_time(player), message.bytes);
    for (int i = 0; i < server->player_count; i++)
        if (i != number && message.size > 0)
            link_send(server->link, &server->players[i].peer, &message);
}

static void tell_owner(Server *server, int number)
{
    Player *player = &server->players[number];
    const uint64_t hash = amble_gameplay_hash(server->game->archetype, player->fighter.character);
    Message message;
    message.header = (MessageHeader){MESSAGE_STATE, (uint8_t)number, (uint16_t)hash, player->played};
    message.size =
        amble_gameplay_save(server->game->archetype, player->fighter.character, message.bytes, MAX_PAYLOAD);
    if (message.size <= MAX_PAYLOAD)
        link_send(server->link, &player->peer, &message);
}

/// No command is played before it is due, so a client gains nothing by running fast.
static void play_commands(Server *server, int number)
{
    Player *player = &server->players[number];
    while (player->played < player->received && player->first_frame + player->played <= server->frame) {
        const Blow blow = player->blow;
        player->blow.kind = BLOW_NONE;
        game_take_blow(server->game, player->fighter.character, blow);
        game_play(server->game, player->fighter, player->commands[player->played++ % COMMAND_WINDOW], NULL);
        deal_blows(server, player);
        tell_spectators(server, number);
        server->on_tick(server, number, blow);
    }
}

void server_frame(Server *server)
{
    Message message;
    uint16_t port;
    while (link_receive(server->link, server->frame, &message, &port)) {
        Player *player = message.header.kind == MESSAGE_COMMANDS ? player_at(server, port) : NULL;
        if (player)
            take_commands(server, player, &message);
    }
    for (int number = 0; number < server->player_count; number++) {
        play_commands(server, number);
        if (server->frame % STATE_INTERVAL == 0)
            tell_owner(server, number);
    }
    server->frame++;
}

void server_close(Server *server)
{
    for (int i = 0; i < server->player_count; i++) {
        amble_sender_destroy(server->players[i].sender);
        game_remove(server->game, server->players[i].fighter);
    }
}
