#include "journal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static CharacterJournal *journals;

// Each client's process has its own.
static Avatar twin;
static uint32_t known_mispredictions;

const CharacterJournal *journal_open(void)
{
    const size_t size = MAX_PLAYERS * sizeof *journals;
    FILE *file = tmpfile();
    if (!file || ftruncate(fileno(file), (off_t)size) != 0 ||
        (journals = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0)) == MAP_FAILED) {
        perror("online: cannot share memory");
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return journals;
}

double distance(Position a, Position b)
{
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

static Position in_world(const Avatar *avatar, const float point[3])
{
    const amble_motion motion = motion_of(avatar->fighter.character);
    const double sine = sinf(motion.yaw);
    const double cosine = cosf(motion.yaw);
    return (Position){motion.position[0] + cosine * point[0] + sine * point[2], motion.position[1] + point[1],
                      motion.position[2] + cosine * point[2] - sine * point[0]};
}

static Position joint_position(const Avatar *avatar, int32_t joint)
{
    return in_world(avatar, &avatar->model[joint].m[12]);
}

Position head_position(const Game *game, const Avatar *avatar)
{
    return joint_position(avatar, amble_pack_find_bone(game->pack, "head"));
}

static void note_event(Notifies *notifies, const amble_event *event, double time)
{
    if (event->slot < 0 || (event->kind != AMBLE_EVENT_CLIP && event->kind != AMBLE_EVENT_WINDOW_END) ||
        notifies->count == MAX_NOTIFIES)
        return;
    Notify *notify = &notifies->list[notifies->count++];
    *notify = (Notify){.kind = event->kind, .time = time};
    snprintf(notify->name, sizeof notify->name, "%s", event->name);
}

void journal_server_tick(const Server *server, int player, Blow blow)
{
    const amble_archetype *archetype = server->game->archetype;
    const Player *state = &server->players[player];
    CharacterJournal *journal = &journals[player];
    const int tick = journal->server_count++;
    journal->start_time = (double)state->first_frame / TICK_RATE;
    journal->server[tick] = (ServerTick){blow, state->commands[tick % COMMAND_WINDOW],
                                         amble_gameplay_hash(archetype, state->fighter.character),
                                         game_simulates(server->game, state->fighter.character)};
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, state->fighter.character, i, &event); i++)
        note_event(&journal->on_server, &event, player_time(state));
}

void journal_server_frame(const Server *server)
{
    for (int player = 0; player < server->player_count; player++)
        journals[player].to_client = server->players[player].peer;
}

void journal_client_event(const Client *client, int player, const amble_event *event)
{
    const amble_remote *remote = client->avatars[player].remote;
    if (remote)
        note_event(&journals[player].on_spectator, event, amble_remote_time(remote));
    else
        note_event(&journals[player].on_owner, event, 0);
}

static void copy_to_twin(Game *game, const amble_character *character)
{
    game_remove(game, twin.fighter); // With its bodies in the physics.
    twin.fighter = game_spawn(game, 0);
    const size_t size = amble_snapshot_size(game->archetype);
    void *snapshot = malloc(size);
    game_require(game, snapshot);
    amble_character_save(game->archetype, character, snapshot);
    game_require(
        game, amble_character_restore(game->archetype, twin.fighter.character, snapshot, size, &game->error));
    free(snapshot);
}

static void note_owner(const Client *client, CharacterJournal *journal)
{
    Game *game = client->game;
    const Avatar *own = client->own;
    const int tick = journal->owner_count++;
    if (!twin.fighter.character)
        twin.fighter = game_spawn(game, client->player);
    const bool was_simulated = game_simulates(game, twin.fighter.character);
    game_play(game, twin.fighter, client->history[tick % COMMAND_WINDOW].command,
              &(amble_pose){.size = sizeof(amble_pose), .model = twin.model});

    const float origin[3] = {0};
    float offset[3];
    amble_character_correction(own->fighter.character, offset);
    OwnerTick *entry = &journal->owner[tick];
    *entry = (OwnerTick){.head = head_position(game, own),
                         .confirmed = client->confirmed,
                         .is_mispredicted = client->mispredictions != known_mispredictions,
                         .is_simulated = was_simulated,
                         .capsule_error = distance(in_world(own, origin), in_world(&twin, origin)),
                         .offset = {offset[0], offset[1], offset[2]}};
    for (int32_t joint = 0; joint < (int32_t)amble_pack_joint_count(game->pack); joint++)
        entry->joint_error =
            fmax(entry->joint_error, distance(joint_position(own, joint), joint_position(&twin, joint)));
    for (uint32_t i = client->confirmed; i < client->predicted; i++)
        journal->owner[i].hash = client->history[i % COMMAND_WINDOW].hash;

    if (entry->is_mispredicted || entry->is_simulated)
        copy_to_twin(game, own->fighter.character);
    known_mispredictions = client->mispredictions;
}

void journal_client_frame(const Client *client, int player)
{
    journals[player].to_server = client->server;
    if (client->own && (int)client->predicted > journals[player].owner_count)
        note_owner(client, &journals[player]);
    for (int other = 0; other < MAX_PLAYERS; other++) {
        const Avatar *avatar = &client->avatars[other];
        CharacterJournal *journal = &journals[other];
        if (avatar->remote)
            journal->spectator[journal->spectator_count++] =
                (SpectatorFrame){amble_remote_time(avatar->remote), head_position(client->game, avatar)};
    }
}

void journal_client_close(const Client *client)
{
    game_remove(client->game, twin.fighter);
}
