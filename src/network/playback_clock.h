/// The clock by which a remote character is shown. It runs a fixed delay behind the sender's, which it
/// estimates from the time stamps of the least delayed reports, and it finds that clock again after a hitch,
/// a change of latency or a step.
#ifndef AMBLE_NETWORK_PLAYBACK_CLOCK_H
#define AMBLE_NETWORK_PLAYBACK_CLOCK_H

#include <stdbool.h>

/// A report that disagrees with the clock, and waits for a later one to bear it out.
typedef struct SuspectReport {
    double stamp;   ///< By the sender's clock.
    double arrival; ///< By the local clock.
    bool exists;
} SuspectReport;

/// Consecutive reports that have all come later than the clock expects.
typedef struct LateRun {
    double start; ///< The first one's arrival.
    double least; ///< Seconds late.
    double most;
    int count;
} LateRun;

/// Set `delay` and zero the rest. Times are seconds.
typedef struct PlaybackClock {
    float delay;
    double time;         ///< The moment that is shown, by the sender's clock.
    double sender_time;  ///< The stamp that a report would have if it came now with the least latency.
    double local_time;   ///< The sum of the steps.
    double newest_stamp; ///< Of the reports that were kept.
    double newest_arrival;
    double reordering;   ///< The most by which a report has lately been overtaken.
    SuspectReport early; ///< From the future: a wild stamp, or latency has fallen, or the clock went forward.
    SuspectReport old;   ///< From the past: a stale report, or the clock went back.
    LateRun late;
    bool has_heard;
    bool is_running;
} PlaybackClock;

typedef enum ReportVerdict {
    REPORT_KEEP,
    REPORT_DROP,    ///< It is stale, or its stamp is wild. Treat it as lost.
    REPORT_RESTART, ///< The sender's clock has gone back. Forget all earlier reports, and keep this one.
} ReportVerdict;

/// Takes the finite stamp of a report that has just arrived, and says what to do with the report.
ReportVerdict playback_clock_hear(PlaybackClock *clock, double stamp);

/// Advances `time`, once a report has been heard, and returns the rate at which it ran. But for a restart,
/// it steps back only while it is past the newest report, and stays past that.
float playback_clock_advance(PlaybackClock *clock, float dt);

#endif
