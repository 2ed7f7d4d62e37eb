/// Which kinds of locomotion a set of takes covers, and which it lacks.
#ifndef AMBLE_CORE_ANALYSIS_COVERAGE_H
#define AMBLE_CORE_ANALYSIS_COVERAGE_H

#include "core/analysis/agility.h"
#include "core/support/log.h"

/// Each frame counts as one kind. Walks and runs are forward unless they say otherwise.
typedef enum MotionKind {
    MOTION_IDLE,
    MOTION_WALK,
    MOTION_RUN,
    MOTION_SIDEWAYS,
    MOTION_BACKWARD,
    MOTION_CROUCH,
    MOTION_CROUCH_IDLE,
    MOTION_AIR,
    MOTION_FIDGET,
    MOTION_GLITCH,
    MOTION_KINDS
} MotionKind;

enum {
    SPEED_BINS = 256 ///< Each is 5 cm/s wide.
};

/// `Coverage coverage = {0};` is ready for use.
typedef struct Coverage {
    float total; ///< Seconds.
    float seconds[MOTION_KINDS];
    float walk_seconds[SPEED_BINS];
    float run_seconds[SPEED_BINS];
    float longest_idle; ///< Seconds of calm standing in one piece; a loop never ends.
    int starts;
    int stops;
    Agility agility;
} Coverage;

/// Top speeds that the motion can serve, in m/s. Each is 0 if there is none to measure.
typedef struct GaitSpeeds {
    float walk;
    float run;
    float sprint;
    float fastest_walk;
} GaitSpeeds;

/// These two need an analysed take.
MotionKind motion_kind(const Take *take, int frame);
void coverage_add(Coverage *coverage, const Take *take);

/// Whether there is enough of a kind to play it without help from other clips.
bool coverage_has(const Coverage *coverage, MotionKind kind);

GaitSpeeds coverage_speeds(const Coverage *coverage);

/// Tags another take's frames as blocked, to keep motion matching out of it wherever the covered motion has
/// its kind, so that the actor's style is kept. Frames that are faster than any of the actor's stay open.
/// Returns whether it blocked any.
bool coverage_block(Arena *arena, const Coverage *coverage, Take *take);

/// Logs a few lines: what is there, what was left out, and what is lacking.
void coverage_describe(Arena *arena, const Coverage *coverage, Log log);

#endif
