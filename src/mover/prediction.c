#include "mover/prediction.h"

#include "mover/sweeper.h"

/// The longest time, in seconds, that one coarse sweep may cover. It follows the chord of a curved path.
static const float LONGEST_COARSE_SWEEP = 0.4f;

/// The furthest that a prediction looks, in seconds.
static const float HORIZON = 10;

/// A coarse sweep passes over bumps and dips of up to this fraction of the step height.
static const float TUCK_FRACTION = 0.75f;

/// Covers a stretch of open ground with one sweep along it, the capsule's bottom tucked up, and one down at
/// its end. Returns false, having moved nothing, if that is too little to be sure of the way.
static bool sweep_coarsely(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    sweeper_deflect_stick(sweeper);
    const Vec3 knock = mover->knock;
    const Drive drive = sweeper_drive(sweeper, dt);
    if (vec3_dot(drive.displacement, drive.displacement) == 0)
        return true;

    const Mover before = *mover;
    const Vec3 travel = along_slope(drive.displacement, mover->ground.normal);
    Capsule tucked = sweeper_core(sweeper, mover->position);
    const float lift =
        minimum(TUCK_FRACTION * sweeper->settings->step_height, tucked.height - 2 * tucked.radius);
    tucked.bottom.y += lift;
    tucked.height -= lift;
    mover->position = point_add(mover->position, vec3_add(travel, vec3(0, lift, 0)));
    mover->ground.height += travel.y;
    Hit hit;
    if (!collision_sweep(sweeper->collision, tucked, travel, &hit) && sweeper_snap(sweeper, 2 * lift)) {
        mover->velocity = drive.velocity;
        sweeper_prune_walls(sweeper);
        if (mover->walls.count == before.walls.count)
            return true;
    }
    *mover = before;
    mover->knock = knock;
    return false;
}

/// Other characters are taken to go on holding the capsule back as they do now.
static const MoverIntent *held_back(const Mover *mover, const MoverIntent *intent, MoverIntent *copy)
{
    if (!mover->report.crowded)
        return intent;
    *copy = *intent;
    copy->stick = mover->stick;
    return copy;
}

void mover_predict(const Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                   const MoverIntent *intent, const float *times, int count, Prediction *prediction)
{
    Mover ghost = *mover;
    MoverIntent copy;
    const CapsuleSweeper sweeper = sweeper_make(&ghost, settings, collision, held_back(mover, intent, &copy));
    float now = 0;
    for (int i = 0; i < int_min(count, PREDICTION_CAPACITY); i++) {
        const float interval = clamp(times[i], now, HORIZON) - now;
        const int stretches = interval > 0 ? 1 + (int)(interval / LONGEST_COARSE_SWEEP * 0.999f) : 0;
        for (int stretch = 0; stretch < stretches; stretch++) {
            const float dt = interval / (float)stretches;
            if (ghost.mode != AMBLE_MODE_GROUND || ghost.crushed || !sweep_coarsely(&sweeper, dt))
                sweeper_advance(&sweeper, dt);
        }
        now += interval;
        prediction->samples[i] = (PredictedSample){point_sub(ghost.position, mover->position), ghost.velocity,
                                                   ghost.mode == AMBLE_MODE_AIR};
    }
}

void mover_extrapolate(const Mover *mover, const MoverSettings *settings, const MoverIntent *intent,
                       const float *times, int count, Prediction *prediction)
{
    Mover ghost = *mover;
    MoverIntent copy;
    const CapsuleSweeper sweeper = sweeper_make(&ghost, settings, NULL, held_back(mover, intent, &copy));
    Vec3 offset = VEC3_ZERO;
    float now = 0;
    for (int i = 0; i < int_min(count, PREDICTION_CAPACITY); i++) {
        const float interval = clamp(times[i], now, HORIZON) - now;
        const Drive drive = sweeper_drive(&sweeper, interval);
        offset = vec3_add(offset, along_slope(drive.displacement, mover->ground.normal));
        ghost.velocity = drive.velocity;
        now += interval;
        prediction->samples[i] = (PredictedSample){offset, drive.velocity, false};
    }
}
