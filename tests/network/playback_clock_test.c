// Tests that a remote character recovers from whatever happens to the clocks and the link.
#include "replay/scenario_run.h"

#include "base/random.h"
#include "network/playback_clock.h"

#include <amble/network.h>

#include <stdlib.h>

enum {
    TICK_RATE = 60,
    MAX_REPORTS = 4096
};

static const double ONSET = 4;   ///< Seconds into a run at which the trouble begins.
static const double ALLOWED = 3; ///< Seconds that are allowed from its end.
static const double LATENCY = 0.05;
static const float DELAY = 0.2f; ///< The default.
static const float LONGEST_DELAY = 1;
static const double SPEED = 5;   ///< In m/s, round a circle.
static const double RADIUS = 20; ///< Metres.

typedef enum Trouble {
    SENDER_STALLS,       ///< Its game, and its clock, stop for a while.
    SENDER_SKIPS,        ///< It sends nothing for a while, and its clock goes on.
    RECEIVER_STALLS,     ///< It loses that time.
    RECEIVER_CATCHES_UP, ///< It then plays all the ticks that it missed.
    LINK_STALLS,         ///< Reports are held up, and then all come at once.
    LATENCY_RISES,
    LATENCY_FALLS,
    CLOCK_SET_BACK,
    CLOCK_SET_FORWARD,
    SENDER_RESTARTS, ///< After a silence, from time 0 and somewhere else.
    STAMP_FAR_AHEAD, ///< One report's.
    STAMP_FAR_BEHIND,
    STALE_BURST, ///< Two seconds of reports come again, much later, within half a second.
    CLOCK_DRIFTS,
    TROUBLE_COUNT
} Trouble;

typedef struct Trial {
    Trouble trouble;
    double amount; ///< Seconds, or for a drift the fraction by which the sender runs fast.
    int rate;      ///< Reports a second.
    float jitter;
    float loss;
    uint64_t seed;
} Trial;

typedef struct Report {
    double arrival;
    double stamp;
    double travel; ///< Seconds along the path.
} Report;

/// When the trouble is over.
static double trouble_end(const Trial *trial)
{
    const bool lasts = trial->trouble <= LATENCY_RISES || trial->trouble == SENDER_RESTARTS;
    return ONSET + (lasts ? trial->amount : 0);
}

static double latency_at(const Trial *trial, double sent)
{
    const bool is_slow = trial->trouble == (sent < ONSET ? LATENCY_FALLS : LATENCY_RISES);
    return LATENCY + (is_slow ? trial->amount : 0);
}

static double travel_at(const Trial *trial, double time)
{
    if (trial->trouble == CLOCK_DRIFTS)
        return time * (1 + trial->amount);
    if (time < ONSET)
        return time;
    if (trial->trouble == SENDER_RESTARTS)
        return time - trouble_end(trial);
    return trial->trouble == SENDER_STALLS ? time - trial->amount : time;
}

static int by_arrival(const void *a, const void *b)
{
    const Report *first = a;
    const Report *second = b;
    if (first->arrival != second->arrival)
        return first->arrival < second->arrival ? -1 : 1;
    return (first->stamp > second->stamp) - (first->stamp < second->stamp);
}

/// Lists the reports in the order of their arrival, and returns how many there are.
static int send_reports(const Trial *trial, double duration, Report *reports)
{
    const Trouble trouble = trial->trouble;
    Random random = {trial->seed};
    int count = 0;
    const int first = trouble == LATENCY_FALLS ? -(int)(trial->amount * trial->rate) : 0;
    for (int index = first; index < duration * trial->rate; index++) {
        const double sent = (double)index / trial->rate;
        const bool is_during = sent >= ONSET && sent < trouble_end(trial);
        Report report = {sent + latency_at(trial, sent) + random_range(&random, 0, trial->jitter),
                         travel_at(trial, sent), travel_at(trial, sent)};
        if (is_during && trouble == LINK_STALLS)
            report.arrival = trouble_end(trial) + LATENCY;
        if (sent >= ONSET && (trouble == CLOCK_SET_BACK || trouble == CLOCK_SET_FORWARD))
            report.stamp += trouble == CLOCK_SET_BACK ? -trial->amount : trial->amount;
        if (sent == ONSET && (trouble == STAMP_FAR_AHEAD || trouble == STAMP_FAR_BEHIND))
            report.stamp += trouble == STAMP_FAR_BEHIND ? -trial->amount : trial->amount;
        const bool is_mute =
            trouble == SENDER_STALLS || trouble == SENDER_SKIPS || trouble == SENDER_RESTARTS;
        if (!(is_during && is_mute) && random_range(&random, 0, 1) >= trial->loss)
            reports[count++] = report;
        if (trouble == STALE_BURST && sent >= ONSET - 2 && sent < ONSET)
            reports[count++] =
                (Report){ONSET + (sent - ONSET + 2) / 4, sent - trial->amount, sent - trial->amount};
        CHECK(count < MAX_REPORTS - 1);
    }
    qsort(reports, (size_t)count, sizeof *reports, by_arrival);
    return count;
}

static amble_motion on_path(double travel)
{
    const double angle = travel * SPEED / RADIUS;
    return (amble_motion){sizeof(amble_motion), .position = {RADIUS * sin(angle), 0, RADIUS * cos(angle)},
                          .velocity = {(float)(SPEED * cos(angle)), 0, (float)(-SPEED * sin(angle))}};
}

typedef struct Recovery {
    double last_off;  ///< Seconds from the trouble's end to when it was last over 0.5 m off.
    double worst_off; ///< Metres, from the onset.
    double most_back; ///< The longest step against the path's direction, in metres.
} Recovery;

/// Compares a remote character with where the sender was, a latency and a delay ago.
static Recovery watch(Simulation *simulation, const Trial *trial, float delay)
{
    static Report reports[MAX_REPORTS];
    const double duration = trouble_end(trial) + ALLOWED + 4;
    const int count = send_reports(trial, duration, reports);
    amble_context context = simulation->context;
    context.collision = NULL;
    context.dt = 1.0f / TICK_RATE;
    amble_remote *remote =
        amble_remote_create(&(amble_remote_desc){sizeof(amble_remote_desc), .delay = delay}, NULL);
    amble_motion seen = {.size = sizeof seen};
    Recovery recovery = {0};
    for (int tick = 0, heard = 0, missed = 0; tick < (duration - 1) * TICK_RATE; tick++) {
        const double now = (double)tick / TICK_RATE;
        if ((trial->trouble == RECEIVER_STALLS || trial->trouble == RECEIVER_CATCHES_UP) && now >= ONSET &&
            now < trouble_end(trial)) {
            missed += trial->trouble == RECEIVER_CATCHES_UP;
            continue;
        }
        for (; heard < count && reports[heard].arrival <= now; heard++) {
            const amble_motion motion = on_path(reports[heard].travel);
            CHECK(amble_remote_receive(remote, reports[heard].stamp, &motion, NULL));
        }
        const Point last = point_load(seen.position);
        for (missed++; missed > 0; missed--)
            amble_remote_follow(&context, simulation->character, remote);
        amble_character_motion(simulation->character, &seen);
        if (now < ONSET)
            continue;
        const amble_motion truth = on_path(travel_at(trial, now - latency_at(trial, now) - delay));
        const double off = vec3_length(point_sub(point_load(seen.position), point_load(truth.position)));
        const Vec3 forward = vec3_scale(vec3_load(truth.velocity), (float)(1 / SPEED));
        recovery.last_off = off > 0.5 ? now - trouble_end(trial) : recovery.last_off;
        recovery.worst_off = fmax(recovery.worst_off, off);
        recovery.most_back =
            fmax(recovery.most_back, vec3_dot(point_sub(last, point_load(seen.position)), forward));
    }
    amble_remote_destroy(remote);
    return recovery;
}

static void check_recovery(Simulation *simulation, Trial trial, float delay)
{
    const Recovery recovery = watch(simulation, &trial, delay);
    cr_expect(recovery.last_off < ALLOWED, "Trouble %d of %g s, at %d Hz with seed %d: off for %.1f s",
              trial.trouble, trial.amount, trial.rate, (int)trial.seed, recovery.last_off);
}

Test(playback_clock, a_remote_character_recovers_from_any_trouble_within_three_seconds)
{
    ScenarioRun run;
    scenario_run_open(&run, "open_ground", AMBLE_CONTROLLER_LAYERED);
    const double amounts[] = {0.1, 0.2, 0.35, 0.5, 0.9, 1.3, 4, 20};
    const int rates[] = {5, 10, 20, 60};
    uint64_t seed = 0;
    for (Trouble trouble = 0; trouble < CLOCK_DRIFTS; trouble++)
        for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++) {
            check_recovery(&run.simulation, (Trial){trouble, amounts[i], 10, 0, 0, seed++}, DELAY);
            const int rate = rates[(i + trouble) % 4];
            check_recovery(&run.simulation,
                           (Trial){trouble, amounts[i], rate, 0.05f, rate > 5 ? 0.1f : 0, seed++}, DELAY);
        }
    const Trouble unbounded[] = {CLOCK_SET_BACK, CLOCK_SET_FORWARD, STAMP_FAR_AHEAD, STAMP_FAR_BEHIND};
    for (int i = 0; i < 4; i++)
        check_recovery(&run.simulation, (Trial){unbounded[i], 1e10, 10, 0.05f, 0.1f, seed++}, DELAY);
    const double drifts[] = {-0.03, -0.001, 0.001, 0.03};
    for (int i = 0; i < 4; i++)
        check_recovery(&run.simulation, (Trial){CLOCK_DRIFTS, drifts[i], 20, 0.03f, 0.1f, seed++}, DELAY);
    scenario_run_close(&run);
}

// A step that is shorter than the delay could pass for jitter.
Test(playback_clock, it_recovers_as_soon_with_the_longest_delay)
{
    ScenarioRun run;
    scenario_run_open(&run, "open_ground", AMBLE_CONTROLLER_LAYERED);
    const Trouble troubles[] = {SENDER_STALLS, LATENCY_FALLS, CLOCK_SET_BACK, CLOCK_SET_FORWARD};
    const double amounts[] = {0.5, 1, 1.3};
    for (int i = 0; i < 4 * 3; i++)
        check_recovery(&run.simulation, (Trial){troubles[i / 3], amounts[i % 3], 20, 0.05f, 0.1f, i},
                       LONGEST_DELAY);
    scenario_run_close(&run);
}

Test(playback_clock, heavy_jitter_is_not_taken_for_a_clock_set_back)
{
    static Report reports[MAX_REPORTS];
    for (uint64_t seed = 0; seed < 8; seed++) {
        const int count = send_reports(&(Trial){CLOCK_DRIFTS, 0, 20, 0.8f, 0.1f, seed}, 180, reports);
        PlaybackClock clock = {.delay = LONGEST_DELAY};
        for (int tick = 0, heard = 0; heard < count; tick++) {
            for (; heard < count && reports[heard].arrival * TICK_RATE <= tick; heard++)
                CHECK(playback_clock_hear(&clock, reports[heard].stamp) == REPORT_KEEP);
            if (heard > 0)
                playback_clock_advance(&clock, 1.0f / TICK_RATE);
        }
    }
}

Test(playback_clock, a_wild_stamp_or_stale_reports_show_nothing_and_a_hitch_never_throws_it_back)
{
    ScenarioRun run;
    scenario_run_open(&run, "open_ground", AMBLE_CONTROLLER_LAYERED);
    const double amounts[] = {0.5, 2, 30};
    for (int i = 0; i < 3; i++) {
        const Trouble harmless[] = {STAMP_FAR_AHEAD, STAMP_FAR_BEHIND, STALE_BURST};
        for (int j = 0; j < 3; j++)
            CHECK_NEAR(
                watch(&run.simulation, &(Trial){harmless[j], amounts[i], 10, 0, 0, 0}, DELAY).worst_off, 0,
                0.15);
        const Trouble hitches[] = {SENDER_STALLS, LATENCY_RISES, CLOCK_SET_BACK};
        for (int j = 0; j < 3; j++)
            CHECK_NEAR(watch(&run.simulation, &(Trial){hitches[j], amounts[i], 10, 0, 0, 0}, DELAY).most_back,
                       0, 0.02);
    }
    scenario_run_close(&run);
}

Test(playback_clock, plain_jitter_and_loss_barely_change_its_rate)
{
    static Report reports[MAX_REPORTS];
    const float jitters[] = {0.03f, 0.05f, 0.1f};
    for (uint64_t seed = 0; seed < 12; seed++) {
        const Trial trial = {CLOCK_DRIFTS, 0, seed % 2 ? 10 : 20, jitters[seed % 3], 0.1f, seed};
        const int count = send_reports(&trial, 120, reports);
        PlaybackClock clock = {.delay = DELAY};
        double squares = 0;
        int tick = 0;
        for (int heard = 0; heard < count; tick++) {
            for (; heard < count && reports[heard].arrival * TICK_RATE <= tick; heard++)
                CHECK(playback_clock_hear(&clock, reports[heard].stamp) == REPORT_KEEP);
            const double warp = heard ? playback_clock_advance(&clock, 1.0f / TICK_RATE) - 1 : 0;
            CHECK_NEAR(warp, 0, 0.081);
            squares += warp * warp;
        }
        CHECK_NEAR(sqrt(squares / tick), 0, 0.01);
    }
}
