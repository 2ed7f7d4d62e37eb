// Plays a match between two bots, and checks it: online PACK [CONTROLLER [SEED]] [--physics]
//
// The server and the two clients are processes of their own, whose game passes only through UDP. Their clock
// is a token that goes round a ring of pipes, and each plays one frame when it has the token. So a match
// takes the same course on a busy computer, and is over as soon as the work is done.
#include "verdict.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SERVER = MAX_PLAYERS, ///< The clients come first.
    PROCESS_COUNT,
    TIME_LIMIT = 60 ///< Seconds on the wall clock, after which a process is ended.
};

static const char *const CONTROLLERS[] = {[AMBLE_CONTROLLER_MATCHING] = "matching",
                                          [AMBLE_CONTROLLER_LAYERED] = "layered",
                                          [AMBLE_CONTROLLER_DISTANCE] = "distance"};

static Game game;
static Link links[PROCESS_COUNT];
static int pipes[PROCESS_COUNT][2]; ///< Each process reads the token from its own.
static const CharacterJournal *journals;

static void require(bool is_well, const char *problem)
{
    if (!is_well) {
        fprintf(stderr, "online: %s\n", problem);
        exit(EXIT_FAILURE);
    }
}

static int next_process(int process)
{
    return (process + 1) % PROCESS_COUNT;
}

/// Waits for the token, and for every datagram that has been sent to this process so far.
static void begin_frame(int process, uint32_t frame)
{
    char token;
    require(read(pipes[process][0], &token, 1) == 1, "another process has ended early");
    uint32_t sent = 0;
    for (int player = 0; player < MAX_PLAYERS; player++)
        sent += process == SERVER   ? journals[player].to_server.messages
                : process == player ? journals[player].to_client.messages
                                    : 0;
    for (link_collect(&links[process], frame); links[process].arrivals < sent; sched_yield())
        link_collect(&links[process], frame);
}

static void end_frame(int process)
{
    require(write(pipes[next_process(process)][1], "", 1) == 1, "cannot pass the token on");
}

static void run_server(void)
{
    Server server = {.game = &game, .link = &links[SERVER], .on_tick = journal_server_tick};
    for (int frame = 0; frame < MATCH_FRAMES; frame++) {
        begin_frame(SERVER, server.frame);
        server_frame(&server);
        journal_server_frame(&server);
        end_frame(SERVER);
    }
    server_close(&server);
}

static void run_client(int player)
{
    Client client = {.game = &game,
                     .link = &links[player],
                     .on_event = journal_client_event,
                     .server.port = links[SERVER].port};
    for (int frame = 0; frame < MATCH_FRAMES; frame++) {
        begin_frame(player, client.frame);
        if (player == 0 || frame >= LATE_JOIN_FRAME) {
            client_frame(&client, bot_command(&client));
            journal_client_frame(&client, player);
        }
        end_frame(player);
    }
    journal_client_close(&client);
    client_close(&client);
}

/// With every other end for writing closed, a process that ends early ends the rest in turn.
static void close_pipes(int kept)
{
    for (int process = 0; process < PROCESS_COUNT; process++)
        if (process != kept)
            close(pipes[process][1]);
}

static void start_process(int process)
{
    const pid_t child = fork();
    require(child >= 0, "cannot start a process");
    if (child > 0)
        return;
    alarm(TIME_LIMIT);
    close_pipes(next_process(process));
    if (process == SERVER)
        run_server();
    else
        run_client(process);
    game_close(&game);
    exit(EXIT_SUCCESS);
}

static void play_match(uint64_t seed)
{
    for (int process = 0; process < PROCESS_COUNT; process++) {
        link_open(&links[process], seed * PROCESS_COUNT + (uint64_t)process);
        require(pipe(pipes[process]) == 0, "cannot make a pipe");
    }
    end_frame(SERVER);
    for (int process = 0; process < PROCESS_COUNT; process++)
        start_process(process);
    close_pipes(-1);
    bool all_finished = true;
    for (int status; wait(&status) > 0;)
        all_finished &= status == 0;
    require(all_finished, "a process failed, or ran out of time");
    for (int process = 0; process < PROCESS_COUNT; process++)
        link_close(&links[process]);
}

int main(int argc, char **argv)
{
    const char *usage = "usage: online PACK [matching|layered|distance [SEED]] [--physics]";
    const bool has_physics = strcmp(argv[argc - 1], "--physics") == 0;
    argc -= has_physics;
    require(argc >= 2 && argc <= 4, usage);
    uint32_t controller = 0;
    while (argc > 2 && strcmp(argv[2], CONTROLLERS[controller]) != 0)
        require(++controller < sizeof CONTROLLERS / sizeof *CONTROLLERS, usage);
    char *end = NULL;
    const unsigned long seed = strtoul(argc > 3 ? argv[3] : "1", &end, 10);
    require(*end == 0, usage);

    game_open(&game, argv[1], controller, has_physics);
    journals = journal_open();
    play_match(seed);
    printf("A match of %d s on %s, with %s physics and seed %lu\n", MATCH_FRAMES / TICK_RATE,
           CONTROLLERS[controller], has_physics ? "ODE's" : "no", seed);
    const bool passed = verdict_on(&game, journals);
    game_close(&game);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
