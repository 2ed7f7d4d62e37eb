#include "verdict.h"

#include <amble/montage.h>
#include <amble/movement.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double HEAD_LIMIT = 0.3;    ///< Metres between a spectator's head and the owner's.
static const double PLAIN_ERROR = 0.2;   ///< Metres of misprediction that would plainly show as a pop.
static const double MOST_AT_ONCE = 0.2;  ///< The fraction of that error that one frame may show.
static const double FADED = 0.01;        ///< Metres of a correction that may be left after FADING_TICKS.
static const double NOTIFY_SLACK = 0.25; ///< Seconds by which a spectator's notify may be off its moment.

/// On foot, each machine's controller chooses its own steps, and may turn about the other way round.
static const double ON_FOOT_HEAD_LIMIT = 0.6;

enum {
    BEHIND_TICKS = TICK_RATE, ///< From a surprise, until the owner has heard of it and all but caught up.
    FADING_TICKS = 3 * TICK_RATE / 2
};

/// The first are the AMBLE_MODE_ values.
enum {
    ACTIVITY_COMBO = AMBLE_MODE_SLIDE + 1,
    ACTIVITY_KNOCK_BACK,
    ACTIVITY_COUNT
};

static const char *const ACTIVITIES[ACTIVITY_COUNT] = {
    [AMBLE_MODE_GROUND] = "on foot",      [AMBLE_MODE_AIR] = "in the air",
    [AMBLE_MODE_TRAVERSE] = "mantles",    [AMBLE_MODE_ROLL] = "rolls",
    [AMBLE_MODE_RAGDOLL] = "ragdolls",    [AMBLE_MODE_GETUP] = "get-ups",
    [AMBLE_MODE_SLIDE] = "slides",        [ACTIVITY_COMBO] = "combos",
    [ACTIVITY_KNOCK_BACK] = "knock-backs"};

/// What the owner showed in a tick. For a while after a surprise the owner is itself behind the truth, so
/// there it is what the owner would have shown with no latency.
typedef struct Truth {
    Position head;
    uint32_t activity;
} Truth;

static Truth truths[MAX_PLAYERS][MATCH_FRAMES];
static bool has_failed;

static void check(bool holds, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("  %-6s ", holds ? "ok" : "FAILED");
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    has_failed |= !holds;
}

/// Whether, from tick `first` to tick `last`, the server dealt the character a blow or its ragdoll began to
/// fall. That begins from another pose than on the owner, since the server has no bones.
static bool has_surprise(const CharacterJournal *journal, int first, int last)
{
    for (const ServerTick *tick = &journal->server[first < 1 ? 1 : first]; tick <= &journal->server[last];
         tick++)
        if (tick->blow.kind != BLOW_NONE || (tick->is_simulated && !tick[-1].is_simulated))
            return true;
    return false;
}

static uint32_t activity_of(const Game *game, const amble_character *character)
{
    const uint32_t mode = motion_of(character).mode;
    amble_movement movement = {.size = sizeof movement};
    amble_character_movement(game->archetype, character, &movement);
    if (mode != AMBLE_MODE_GROUND)
        return mode;
    if (movement.knock[0] != 0 || movement.knock[2] != 0)
        return ACTIVITY_KNOCK_BACK;
    return amble_montage_read(game->archetype, character, AMBLE_SLOT_FULL_BODY, NULL) ? ACTIVITY_COMBO : mode;
}

/// Plays the server's ticks again, for an owner who has the server's state at once.
static void find_truth(Game *game, const CharacterJournal *journal, int player)
{
    const Fighter on_server = game_spawn(game, player);
    Avatar owner = {.fighter = game_spawn(game, player)};
    amble_character *character = owner.fighter.character;
    amble_character_set_detail(on_server.character, AMBLE_DETAIL_NONE);
    for (int i = 0; i < journal->server_count; i++) {
        const ServerTick *tick = &journal->server[i];
        game_take_blow(game, character, tick->blow);
        game_take_blow(game, on_server.character, tick->blow);
        game_play(game, owner.fighter, tick->command,
                  &(amble_pose){sizeof(amble_pose), .model = owner.model});
        game_play(game, on_server, tick->command, NULL);
        const bool is_behind = has_surprise(journal, i - BEHIND_TICKS, i);
        truths[player][i] = (Truth){is_behind ? head_position(game, &owner) : journal->owner[i].head,
                                    activity_of(game, character)};
        uint8_t state[MAX_PAYLOAD];
        const size_t size = amble_gameplay_save(game->archetype, on_server.character, state, sizeof state);
        game_require(game, amble_gameplay_restore(&game->context, character, state, size, 0, &game->error));
    }
    game_remove(game, owner.fighter);
    game_remove(game, on_server);
}

// The owner

static bool is_predictable(const CharacterJournal *journal, int first, int last)
{
    return !has_surprise(journal, first, last) && !journal->server[first > 0 ? first - 1 : 0].is_simulated;
}

static void check_hashes(const CharacterJournal *journals)
{
    int compared = 0;
    int differing = 0;
    for (const CharacterJournal *journal = journals; journal < journals + MAX_PLAYERS; journal++) {
        int known = 0; // The ticks that the owner had from the server as it last predicted the next ones.
        for (int frame = 0; frame < journal->owner_count; frame++) {
            const int confirmed = (int)journal->owner[frame].confirmed;
            for (int tick = known; tick < confirmed && is_predictable(journal, known, tick); tick++) {
                compared++;
                differing += journal->owner[tick].hash != journal->server[tick].hash;
            }
            known = confirmed;
        }
    }
    check(compared > MATCH_FRAMES && differing == 0,
          "Hashes: %d of %d predictable ticks differ from the server's", differing, compared);
}

static void check_right_predictions(const CharacterJournal *journals)
{
    int corrections = 0;
    double worst = 0;
    for (const CharacterJournal *journal = journals; journal < journals + MAX_PLAYERS; journal++) {
        for (const OwnerTick *tick = journal->owner + 1; tick < journal->owner + journal->owner_count;
             tick++) {
            if (!tick->is_mispredicted && !tick->is_simulated) {
                corrections += tick->confirmed != tick[-1].confirmed;
                worst = fmax(worst, tick->joint_error);
            }
        }
    }
    check(corrections > MATCH_FRAMES / STATE_INTERVAL && worst == 0,
          "Right predictions: %d corrections moved the owner's joints by %g m", corrections, worst);
}

static void check_wrong_predictions(const CharacterJournal *journals)
{
    int count = 0;
    double error = 0;
    double pop = 0;
    double step = 0;
    double left = 0;
    for (const CharacterJournal *journal = journals; journal < journals + MAX_PLAYERS; journal++) {
        for (int i = 1, last = 0; i < journal->owner_count; i++) {
            const OwnerTick *tick = &journal->owner[i];
            if (tick->is_mispredicted) {
                count++;
                last = i;
                error = fmax(error, tick->capsule_error);
                pop = fmax(pop, tick->joint_error);
            } else {
                step = fmax(step, distance(tick->offset, tick[-1].offset));
            }
            if (i - last >= FADING_TICKS)
                left = fmax(left, distance(tick->offset, (Position){0}));
        }
    }
    check(error > PLAIN_ERROR && fmax(pop, step) < MOST_AT_ONCE * error && left < FADED,
          "Wrong predictions: %d moved the capsule by up to %.3f m, and a joint by %.3f m at once;\n"
          "         the rest faded by up to %.3f m a frame, to %.4f m",
          count, error, pop, step, left);
}

// The spectator

/// The truth at a time on the server's clock, between two ticks.
static Truth truth_at(const CharacterJournal *journal, int player, double time)
{
    const double tick =
        fmin(fmax((time - journal->start_time) * TICK_RATE - 1, 0), journal->server_count - 2);
    const Truth *before = &truths[player][(int)tick];
    const Position from = before[0].head;
    const Position to = before[1].head;
    const double t = tick - floor(tick);
    return (Truth){{from.x + t * (to.x - from.x), from.y + t * (to.y - from.y), from.z + t * (to.z - from.z)},
                   before->activity};
}

static void check_heads(const CharacterJournal *journals)
{
    int frames[ACTIVITY_COUNT] = {0};
    double sum[ACTIVITY_COUNT] = {0};
    double worst[ACTIVITY_COUNT] = {0};
    for (int player = 0; player < MAX_PLAYERS; player++) {
        const CharacterJournal *journal = &journals[player];
        for (int i = 0; i < journal->spectator_count; i++) {
            const Truth truth = truth_at(journal, player, journal->spectator[i].time);
            const double error = distance(journal->spectator[i].head, truth.head);
            frames[truth.activity]++;
            sum[truth.activity] += error;
            worst[truth.activity] = fmax(worst[truth.activity], error);
        }
    }
    for (int i = 0; i < ACTIVITY_COUNT; i++)
        check(
            frames[i] > 0 && worst[i] < (i == AMBLE_MODE_GROUND ? ON_FOOT_HEAD_LIMIT : HEAD_LIMIT) &&
                isfinite(sum[i]),
            "A spectator's head, %-12s %.3f m from the owner's on average, and %.3f m at most, in %d frames",
            ACTIVITIES[i], sum[i] / fmax(frames[i], 1), worst[i], frames[i]);
}

static void check_late_joiner(const CharacterJournal *journal)
{
    const SpectatorFrame *first = &journal->spectator[0];
    const Truth truth = truth_at(journal, 0, first->time);
    const double error = distance(first->head, truth.head);
    check(truth.activity == ACTIVITY_COMBO && error < HEAD_LIMIT,
          "The late joiner's first frame is among the %s, with the head %.3f m off",
          ACTIVITIES[truth.activity], error);
}

/// Whether what was heard is the server's list, with none lost or repeated. Only those from before `joined`
/// may be missing. Gives the most seconds by which a later one was off its moment.
static bool heard_once(const Notifies *heard, const Notifies *given, double joined, double *worst)
{
    int left = heard->count;
    for (int i = given->count - 1; i >= 0; i--) {
        const Notify *theirs = &given->list[i];
        const Notify *ours = left > 0 ? &heard->list[left - 1] : NULL;
        if (ours && ours->kind == theirs->kind && strcmp(ours->name, theirs->name) == 0) {
            *worst = fmax(*worst, fabs(ours->time - fmax(theirs->time, joined)));
            left--;
        } else if (theirs->time > joined + 0.5 / TICK_RATE) {
            return false;
        }
    }
    return left == 0 && heard->count > 0;
}

static void check_notifies(const CharacterJournal *journal, int player)
{
    double untimed = 0;
    double worst = 0;
    const bool owner_heard = heard_once(&journal->on_owner, &journal->on_server, 0, &untimed);
    const bool spectator_heard =
        heard_once(&journal->on_spectator, &journal->on_server, journal->spectator[0].time, &worst);
    check(owner_heard && spectator_heard && worst < NOTIFY_SLACK,
          "Player %d's notifies, once each and in order: %d on the server, %d on the owner,\n"
          "         and %d on the spectator since it joined, within %.3f s of their moments",
          player + 1, journal->on_server.count, journal->on_owner.count, journal->on_spectator.count, worst);
}

/// The first player is there throughout, and watches the second.
static void print_traffic(const CharacterJournal *journals)
{
    const double played = (double)journals[0].server_count / TICK_RATE;
    const double watched = (double)journals[1].server_count / TICK_RATE;
    printf("  Bytes a second for a player: %.0f of commands up; %.0f of states and %.0f of another's packets "
           "down\n",
           journals[0].to_server.bytes[MESSAGE_COMMANDS] / played,
           journals[0].to_client.bytes[MESSAGE_STATE] / played,
           journals[0].to_client.bytes[MESSAGE_PACKET] / watched);
}

bool verdict_on(Game *game, const CharacterJournal journals[MAX_PLAYERS])
{
    // The truth is not smoothed.
    game_require(game,
                 amble_archetype_set(game->archetype, "correction.blend_time", 0, &game->error) &&
                     amble_archetype_set(game->archetype, "correction.teleport_distance", 0, &game->error));
    for (int player = 0; player < MAX_PLAYERS; player++)
        find_truth(game, &journals[player], player);
    check_hashes(journals);
    check_right_predictions(journals);
    check_wrong_predictions(journals);
    check_heads(journals);
    check_late_joiner(&journals[0]);
    for (int player = 0; player < MAX_PLAYERS; player++)
        check_notifies(&journals[player], player);
    print_traffic(journals);
    return !has_failed;
}
