// The options and the work of `amble replay`.
#include "cli/command.h"
#include "core/support/text.h"
#include "formats/io/output.h"
#include "run/trace.h"
#include "scenario/replay_view.h"

#include <amble/network.h>

#include <inttypes.h>

static bool play_through(ReplayView *replay_view, Call *call, Output *trace, amble_error *error)
{
    const char *path = call->operands[0];
    if (call_has(call, "--trace")) {
        if (!output_open(trace, call_text(call, "--trace"), error))
            return false;
        trace_write_header(trace->stream, replay_view->view.pack);
    }
    for (int tick = 0; tick < replay_view->tick_count; tick++) {
        if (!replay_view_seek(replay_view, tick, error))
            return FAIL_AT(error, "%s", path);
        if (trace->stream)
            trace_write_tick(trace->stream, &replay_view->view);
    }
    if (trace->stream && !output_commit(trace, error))
        return false;
    if (!replay_view->is_exact)
        fprintf(call->report, "%s: %s, so its %d ticks were retraced, to %.2f s\n",
                text_printable(&call->arena, path), replay_view->inexact_cause, replay_view->tick_count,
                replay_view->view.now.time);
    else
        fprintf(call->report,
                "%s: %d ticks came out as recorded, to %.2f s; the last hash is %016" PRIx64 "\n",
                text_printable(&call->arena, path), replay_view->tick_count, replay_view->view.now.time,
                amble_character_hash(replay_view->view.archetype, replay_view->view.character));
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

static const Option OPTIONS[] = {PACK_OPTION, TRACE_OPTION, FORCE_OPTION, {0}};

const Command REPLAY_COMMAND = {
    .name = "replay",
    .summary = "Play a recording without its game, and check every tick",
    .operands = "RECORDING",
    .least_operands = 1,
    .most_operands = 1,
    .details = "A recording comes from --record, or from a game's amble_recorder, and needs the pack that\n"
               "it was made with. To watch one, use `amble play --replay RECORDING`.\n",
    .options = OPTIONS,
    .run = replay,
};
