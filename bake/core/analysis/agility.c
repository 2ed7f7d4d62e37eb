#include "core/analysis/agility.h"

#include "core/analysis/tags.h"
#include "pack/search_plan.h"

#include <string.h>

static const float REACH = 0.15f;    ///< Seconds either side over which an effort is averaged: about a step.
static const float PEAK_SPACING = 1; ///< Seconds. Peaks that are closer are one effort.
static const float HALTED = 0.25f;   ///< m/s.
static const float SLOWEST_CORNER = 1; ///< m/s.

/// Smaller peaks are the wobble of steady travel, or an actor who never really tried.
static const float LEAST_EFFORTS[EFFORT_KINDS] = {1, 1, 0.5f, 1, 60 * DEGREES};

static Vec3 world_velocity(const Take *take, int frame)
{
    return vec3_turn(take_velocity(take, frame), take->root[frame].yaw);
}

/// Leaves the efforts at zero unless all the frames within reach are plain locomotion.
static void measure_frame(const Take *take, int frame, int reach, float efforts[EFFORT_KINDS])
{
    for (int near = frame - reach; near <= frame + reach; near++)
        if (take->tags[near] & (TAG_AIR | TAG_FIDGET | TAG_GLITCH | GAME_BITS))
            return;
    const float per_second = take->rate / (float)(2 * reach);
    const Vec3 before = world_velocity(take, frame - reach);
    const Vec3 after = world_velocity(take, frame + reach);
    const Vec3 now = world_velocity(take, frame);
    const Vec3 push = vec3_scale(vec3_sub(after, before), per_second);
    const Vec3 way = vec3_direction(now, VEC3_ZERO);
    efforts[EFFORT_ACCELERATION] = vec3_dot(push, way);
    efforts[EFFORT_BRAKING] = -vec3_dot(push, way);
    const int later = int_min(frame + 3 * reach, take->frame_count - 1);
    if (maximum(vec3_length(after), take_speed(take, later)) < HALTED)
        efforts[EFFORT_HALTING] = efforts[EFFORT_BRAKING];
    efforts[EFFORT_CORNERING] = vec3_length(now) > SLOWEST_CORNER ? vec3_length(vec3_reject(push, way)) : 0;
    efforts[EFFORT_TURNING] =
        fabsf(take->root[frame + reach].yaw - take->root[frame - reach].yaw) * per_second;
}

static void rank(float peaks[EFFORT_REPEATS], float peak)
{
    for (int i = 0; i < EFFORT_REPEATS; i++) {
        if (peak > peaks[i]) {
            memmove(peaks + i + 1, peaks + i, sizeof *peaks * (size_t)(EFFORT_REPEATS - 1 - i));
            peaks[i] = peak;
            return;
        }
    }
}

void agility_add(Agility *agility, const Take *take)
{
    Arena arena = {0};
    const Timeline timeline = take_timeline(&arena, take);
    const int reach = int_max(timeline_frames(&timeline, REACH), 1);
    const int spacing = timeline_frames(&timeline, PEAK_SPACING);
    float(*efforts)[EFFORT_KINDS] = arena_allocate(&arena, (size_t)take->frame_count, sizeof *efforts);
    for (int frame = reach; frame + reach < take->frame_count && !timeline.loops; frame++)
        measure_frame(take, frame, reach, efforts[frame]);
    for (Effort kind = 0; kind < EFFORT_KINDS; kind++) {
        for (int frame = 0; frame < take->frame_count; frame++) {
            const float value = efforts[frame][kind];
            bool is_peak = value > LEAST_EFFORTS[kind];
            for (int near = int_max(frame - spacing, 0);
                 is_peak && near <= int_min(frame + spacing, take->frame_count - 1); near++)
                is_peak = near < frame ? efforts[near][kind] < value : efforts[near][kind] <= value;
            if (is_peak)
                rank(agility->peaks[kind], value);
        }
    }
    arena_free(&arena);
}

bool agility_fit(const Agility *agility, float run_speed, SettingFit fits[AGILITY_SETTINGS])
{
    float can[EFFORT_KINDS];
    for (Effort kind = 0; kind < EFFORT_KINDS; kind++) {
        can[kind] = agility->peaks[kind][EFFORT_REPEATS - 1];
        if (can[kind] == 0)
            return false;
    }
    // People brake hardest about halfway through a stop.
    const float fading = maximum(can[EFFORT_BRAKING] - can[EFFORT_HALTING], 0) / (run_speed / 2);
    // Both kinds of turning are fitted to a right-angled corner. The mover is pushed round by its
    // acceleration and by its friction times its speed, as the sine of the angle that is left, which averages
    // 2/pi. The facing makes half of the turn in one half-life.
    const float push = PI / 2 * can[EFFORT_CORNERING];
    fits[0] = (SettingFit){"mover.acceleration", can[EFFORT_ACCELERATION], false};
    fits[1] = (SettingFit){"mover.friction", maximum(push - can[EFFORT_ACCELERATION], 0) / run_speed, false};
    fits[2] = (SettingFit){"mover.braking", can[EFFORT_HALTING], false};
    fits[3] = (SettingFit){"mover.braking_friction", fading, false};
    fits[4] = (SettingFit){"matching.turn_half_life", PI / 4 / can[EFFORT_TURNING], true};
    return run_speed > 0;
}
