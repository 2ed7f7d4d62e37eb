// Latency only ever adds to a report's age, so the estimate of the sender's clock follows the earliest
// reports and slowly leaks back. That rides out jitter and drift. Any larger change must be borne out by
// later reports before it is believed, so no single stamp can move the clock far.
#include "network/playback_clock.h"

#include "math/scalar.h"

static const float LEAK = 0.02f; ///< How fast one early report is forgotten, in seconds a second.
static const double SILENCE = 1; ///< Seconds with no new report, after which the next has no rival.

static const double PLAINLY_EARLY = 0.1;   ///< Seconds early up to which one report sets the clock.
static const double EARLY_MEMORY = 2;      ///< Seconds for which an earlier one waits to be borne out.
static const double REORDER_MARGIN = 0.1;  ///< Seconds by which jitter may exceed the delay.
static const double SET_BACK_PROOF = 0.3;  ///< Seconds of nothing but old reports that mean a clock set back.
static const double PLAINLY_RESTARTED = 5; ///< Seconds old at which one report does, after a silence.

static const double PLAINLY_LATE = 0.04; ///< Seconds late, beyond the jitter, that mean more latency.
static const double MOST_JITTER = 0.15;  ///< Seconds of spread among late reports that may pass for jitter.
static const double LATE_PROOF = 0.5;    ///< Seconds for which every report must be late,
static const int LATE_PROOF_COUNT = 4;   ///< and how many there must be.

static const float GENTLE_CATCH_UP = 1;   ///< Seconds over which a small error in the playback is made up.
static const float GENTLE_WARP = 0.08f;   ///< The fraction by which it may run fast or slow for that.
static const float LARGE_ERROR = 0.1f;    ///< Seconds of error beyond which it hurries.
static const float HASTY_CATCH_UP = 0.3f; ///< Seconds over which that excess is made up.
static const float SLOWEST_RATE = 0.25f;
static const float FASTEST_RATE = 1.5f;
static const double SKIP_ERROR = 1; ///< Seconds behind beyond which the playback skips forward.
static const double COASTED = 0.3;  ///< Seconds of travel that a character coasts past its last report.

/// The most by which jitter is taken to move two reports against each other.
static double reorder_limit(const PlaybackClock *clock)
{
    return clock->delay + REORDER_MARGIN;
}

static SuspectReport suspect(const PlaybackClock *clock, double stamp)
{
    return (SuspectReport){stamp, clock->local_time, true};
}

/// What the sender's clock reads now, if a suspect report was right.
static double time_by(const PlaybackClock *clock, const SuspectReport *report)
{
    return report->stamp + (clock->local_time - report->arrival);
}

static bool agrees_with(const PlaybackClock *clock, const SuspectReport *report, double stamp)
{
    return report->exists && fabs(stamp - time_by(clock, report)) <= reorder_limit(clock);
}

static bool has_been_silent(const PlaybackClock *clock)
{
    return clock->local_time - clock->newest_arrival > SILENCE;
}

static void start_at(PlaybackClock *clock, double stamp)
{
    *clock = (PlaybackClock){.delay = clock->delay,
                             .time = stamp, // There is nothing earlier to show.
                             .sender_time = stamp,
                             .newest_stamp = stamp,
                             .has_heard = true,
                             .is_running = clock->is_running};
}

/// Stale reports come in a burst, or among fresh ones. Those of a clock that was set back keep time, alone,
/// and begin further back than the link has lately put any out of order.
static bool proves_set_back(PlaybackClock *clock, double stamp)
{
    if (has_been_silent(clock) && stamp < clock->newest_stamp - PLAINLY_RESTARTED)
        return true;
    if (!agrees_with(clock, &clock->old, stamp))
        clock->old = suspect(clock, stamp);
    const double step = clock->newest_stamp - clock->old.stamp;
    return clock->local_time - clock->old.arrival >= SET_BACK_PROOF &&
           stamp - clock->old.stamp >= SET_BACK_PROOF &&
           (step > 2 * clock->reordering || step > reorder_limit(clock));
}

/// Moves the estimate forward to an early report, or waits for a second. That must come in a later tick,
/// since the reports that pile up during a local hitch all seem early until the game has caught up.
static void hear_early(PlaybackClock *clock, double stamp)
{
    const SuspectReport *first = &clock->early;
    const double waited = clock->local_time - first->arrival;
    if (stamp <= clock->sender_time + PLAINLY_EARLY || !clock->is_running || has_been_silent(clock)) {
        clock->sender_time = stamp;
    } else if (agrees_with(clock, first, stamp) && stamp > first->stamp && waited > 0 &&
               waited < EARLY_MEMORY) {
        const double later = stamp < time_by(clock, first) ? stamp : time_by(clock, first);
        clock->sender_time = later > clock->sender_time ? later : clock->sender_time;
        clock->early = suspect(clock, stamp);
    } else {
        clock->early = suspect(clock, stamp);
    }
}

/// Moves the estimate back once a run of reports has been later than their own jitter can explain.
static void weigh_lateness(PlaybackClock *clock, double lateness)
{
    LateRun *run = &clock->late;
    if (lateness < PLAINLY_LATE) {
        run->count = 0;
        return;
    }
    if (run->count++ == 0)
        *run = (LateRun){clock->local_time, lateness, lateness, 1};
    run->least = lateness < run->least ? lateness : run->least;
    run->most = lateness > run->most ? lateness : run->most;
    if (run->count < LATE_PROOF_COUNT || clock->local_time - run->start < LATE_PROOF)
        return;
    const double jitter = run->most - run->least;
    if (run->least > PLAINLY_LATE + (jitter < MOST_JITTER ? jitter : MOST_JITTER))
        clock->sender_time -= run->least;
    run->count = 0;
}

/// A new report has shown that the old ones before it were only out of order.
static void weigh_reordering(PlaybackClock *clock)
{
    const double overtaken = clock->old.exists ? clock->newest_stamp - clock->old.stamp : 0;
    clock->reordering -= LEAK * (clock->local_time - clock->newest_arrival);
    if (overtaken > clock->reordering && overtaken < reorder_limit(clock))
        clock->reordering = overtaken;
    clock->old.exists = false;
}

ReportVerdict playback_clock_hear(PlaybackClock *clock, double stamp)
{
    if (!clock->has_heard) {
        start_at(clock, stamp);
        return REPORT_KEEP;
    }
    if (stamp < clock->newest_stamp && proves_set_back(clock, stamp)) {
        start_at(clock, stamp);
        return REPORT_RESTART;
    }
    if (stamp < clock->newest_stamp - reorder_limit(clock))
        return REPORT_DROP;
    if (stamp > clock->sender_time)
        hear_early(clock, stamp);
    if (stamp > clock->sender_time + reorder_limit(clock) &&
        stamp > clock->newest_stamp + reorder_limit(clock))
        return REPORT_DROP;
    if (stamp > clock->newest_stamp) {
        weigh_lateness(clock, clock->sender_time - stamp);
        weigh_reordering(clock);
        clock->newest_stamp = stamp;
        clock->newest_arrival = clock->local_time;
    }
    return REPORT_KEEP;
}

/// Skips what need not be played through: a long way forward, or back over time in which it stood waiting.
static void skip_toward(PlaybackClock *clock, double wanted)
{
    const double shown = clock->newest_stamp + COASTED;
    if (!clock->is_running || wanted > clock->time + SKIP_ERROR)
        clock->time = wanted;
    else if (wanted < clock->time - LARGE_ERROR && shown < clock->time)
        clock->time = wanted > shown ? wanted : shown;
    clock->is_running = true;
}

float playback_clock_advance(PlaybackClock *clock, float dt)
{
    const double wanted = clock->sender_time - clock->delay;
    skip_toward(clock, wanted);
    const float behind = (float)(wanted - clock->time);
    const float gentle = clamp(behind / GENTLE_CATCH_UP, -GENTLE_WARP, GENTLE_WARP);
    const float hasty = (behind - clamp(behind, -LARGE_ERROR, LARGE_ERROR)) / HASTY_CATCH_UP;
    const float rate = clamp(1 + gentle + hasty, SLOWEST_RATE, FASTEST_RATE);
    clock->sender_time += has_been_silent(clock) ? dt : (1 - LEAK) * dt;
    clock->local_time += dt;
    clock->time += rate * dt;
    return rate;
}
