// The values that the animation is worked out from.
#include "controllers/layered/instance.h"

static const float MOVING_SPEED = 0.01f;

// How far past a gait's top speed the next takes over, in m/s. A brisk walk looks better than a slow jog.
static const float RUN_MARGIN = 0.3f;
static const float SPRINT_MARGIN = 0.1f;

/// The standing gait for a speed.
static MoveGait gait_at(float speed, const LayeredSettings *settings, const Tick *tick)
{
    const MoverSettings *mover = tick->mover_settings;
    const float size = tick->rig->metrics.size;
    if (speed > mover->run_speed + SPRINT_MARGIN * size && allowed_gait(settings, tick) == AMBLE_GAIT_SPRINT)
        return MOVE_SPRINT;
    return speed > mover->walk_speed + RUN_MARGIN * size ? MOVE_RUN : MOVE_WALK;
}

void essentials_gather(Essentials *now, const Control *control)
{
    const LayeredClips *clips = control->setup;
    const Body *body = control->body;
    const Tick *tick = control->tick;
    const Mover *mover = tick->mover;
    const Essentials last = *now;
    now->speed = tick_speed(tick);
    if (now->speed > MOVING_SPEED)
        now->travel_angle = wrap_angle(vec3_yaw(mover->velocity) - mover->yaw);
    now->lag = root_lag(&body->root, tick);
    now->turn_rate = fabsf(tick->travel->turn) / maximum(tick->dt, 1e-6f);
    now->acceleration = vec3_turn(relative_acceleration(tick), now->lag);
    now->gait = gait_at(now->speed, control->settings, tick);
    const float top_speed =
        mover_top_speed(tick->mover_settings, allowed_gait(control->settings, tick), mover->crouched);
    now->coming_speed = maximum(top_speed * vec3_length(mover->stick), now->speed);
    now->runs = gait_at(now->coming_speed, control->settings, tick) != MOVE_WALK;
    now->item = body->item;
    for (Hint hint = 0; hint < HINT_COUNT; hint++)
        now->hints[hint] =
            clips->hints[hint] < 0 ? 0 : clamp(body->attributes.curves[clips->hints[hint]], -1, 1);
    // A reversal passes through rest, so one still tick does not count.
    now->should_move = capsule_is_going(tick) && maximum(now->speed, last.speed) > MOVING_SPEED;
    now->crouched = mover->crouched;
    now->stance_changed = last.known && now->crouched != last.crouched;
    now->known = true;
}
