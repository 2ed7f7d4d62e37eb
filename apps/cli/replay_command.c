// The options and the work of `amble replay`.
#include "cli/command.h"
#include "core/support/text.h"
#include "formats/io/output.h"
#include "run/call_list.h"
#include "run/trace.h"
#include "scenario/replay_view.h"

#include <amble/network.h>

#include <inttypes.h>
#include <string.h>

/// What could not be played exactly.
typedef struct Shortfall {
    int retraced_count;
    const char *cause;
    amble_losses losses;
} Shortfall;

static void note_shortfall(Shortfall *shortfall, const ReplayView *replay_view)
{
    if (replay_view->is_exact)
        return;
    shortfall->retraced_count++;
    shortfall->cause = replay_view->inexact_cause;
    amble_losses *all = &shortfall->losses;
    for (uint32_t i = 0; i < replay_view->losses->count; i++) {
        const amble_loss *loss = &replay_view->losses->list[i];
        uint32_t known = 0;
        while (known < all->count && strcmp(all->list[known].name, loss->name) != 0)
            known++;
        if (known == all->count && known < AMBLE_MAX_LOSSES)
            all->list[all->count++] = *loss;
    }
}

static void report(Call *call, const ReplayView *replay_view, const Shortfall *shortfall)
{
    const char *path = text_printable(&call->arena, call->operands[0]);
    const int exact_count = replay_view->tick_count - shortfall->retraced_count;
    if (shortfall->retraced_count > 0)
        fprintf(call->report, "%s: %s, so %s %d ticks were retraced%s\n", path, shortfall->cause,
                exact_count > 0 ? arena_format(&call->arena, "%d of its", shortfall->retraced_count) : "its",
                replay_view->tick_count,
                exact_count > 0 ? "" : arena_format(&call->arena, ", to %.2f s", replay_view->time));
    for (uint32_t i = 0; i < shortfall->losses.count; i++)
        fprintf(call->report, "%s: \"%s\" is missing, and was left out\n", path,
                text_printable(&call->arena, shortfall->losses.list[i].name));
    if (exact_count > 0)
        fprintf(call->report,
                "%s: %d ticks came out as recorded, to %.2f s; the last hash is %016" PRIx64 "\n", path,
                exact_count, replay_view->time,
                amble_character_hash(replay_view->view.archetype, replay_view->view.character));
}

static bool play_through(ReplayView *replay_view, Call *call, Output *trace, amble_error *error)
{
    const char *path = call->operands[0];
    if (call_has(call, "--calls") && !call_list_write(call->report, replay_view->replay, error))
        return FAIL_AT(error, "%s", path);
    if (call_has(call, "--trace")) {
        if (!output_open(trace, call_text(call, "--trace"), error))
            return false;
        trace_write_header(trace->stream, replay_view->view.pack);
    }
    Shortfall shortfall = {0};
    for (int tick = 0; tick < replay_view->tick_count; tick++) {
        if (!replay_view_seek(replay_view, tick, error))
            return FAIL_AT(error, "%s", path);
        note_shortfall(&shortfall, replay_view);
        replay_view->view.now.time = replay_view->time;
        if (trace->stream)
            trace_write_tick(trace->stream, &replay_view->view);
    }
    if (trace->stream && !output_commit(trace, error))
        return false;
    report(call, replay_view, &shortfall);
    return true;
}

static bool replay(Call *call, amble_error *error)
{
    const Simulation live = {.pack = call_open_pack(call, error)};
    ReplayView replay_view = {0};
    Output trace = {0};
    const bool done = live.pack && replay_view_open(&replay_view, &live, call->operands[0], error) &&
                      play_through(&replay_view, call, &trace, error);
    output_discard(&trace);
    replay_view_close(&replay_view);
    amble_pack_destroy(live.pack);
    return done;
}

static const Option OPTIONS[] = {
    PACK_OPTION,
    {.name = "--calls", .kind = OPTION_FLAG, .help = "List what the game called"},
    TRACE_OPTION,
    FORCE_OPTION,
    {0}};

const Command REPLAY_COMMAND = {
    .name = "replay",
    .summary = "Play a recording without its game, and check every tick",
    .operands = "RECORDING",
    .least_operands = 1,
    .most_operands = 1,
    .details = "A recording comes from --record, or from a game's amble_recorder, and is played exactly by\n"
               "the release and the pack that made it. With others it is retraced. To watch one, use\n"
               "`amble play --replay RECORDING`.\n",
    .options = OPTIONS,
    .run = replay,
};
