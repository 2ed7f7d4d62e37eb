#include "body/roll.h"

#include "math/spring.h"

#define FIELD(name) offsetof(RollSettings, name)

const Setting roll_setting_table[] = {
    {"roll.rate", FIELD(rate), 1, 0.25f, 4, "", "The play rate of a roll that is asked for."},
    {"roll.landing_speed", FIELD(landing_speed), 7, 0, 200, "m/s",
     "The fall from which a landing with the stick held becomes a roll; 0 is never."},
    {"roll.landing_rate", FIELD(landing_rate), 1.1f, 0.25f, 4, "", "The play rate of that roll."},
    {0},
};

static const float BLEND_IN = 0.18f;
static const float LANDING_BLEND_IN = 0.14f;
static const float BLEND_OUT = 0.3f;
static const float TURN_HALF_LIFE = 0.05f;
static const float MOMENTUM_HALF_LIFE = 0.15f;

static Vec3 clip_pace(const Roll *roll, const Action *action, const amble_pack *pack, float from, float dt)
{
    const float look = maximum(dt, SHORTEST_LOOK);
    const Root step = clip_root_step(pack, &pack->clips[roll->clip], from, from + action->rate * look);
    return vec3_scale(vec3_flat(step.position), 1 / look);
}

void roll_begin(Roll *roll, const RollSettings *settings, const TraversalContext *context, bool landing,
                Action *action)
{
    const Tick *tick = context->tick;
    const amble_pack *pack = tick->rig->pack;
    const RollClip *rolls = context->moves->rolls;
    const RollClip *best = &rolls[rolls[SIDE_LEFT].clip == NO_CLIP];
    if (best->clip == NO_CLIP)
        return;
    const int twin = rolls[SIDE_RIGHT].clip;
    const bool shows_twin = twin != NO_CLIP && clips_are_mirrored(pack, best->clip, twin) &&
                            foot_phase_cost(tick->rig, context->attributes, &pack->clips[twin], 0) <
                                foot_phase_cost(tick->rig, context->attributes, &pack->clips[best->clip], 0);
    const int shown = shows_twin ? twin : best->clip;
    roll->clip = best->clip;
    action_begin(action, AMBLE_MODE_ROLL,
                 landing ? (Montage){{shown, best->landing},
                                     settings->landing_rate,
                                     LANDING_BLEND_IN,
                                     BLEND_OUT,
                                     .root_motion = true}
                         : (Montage){{shown, 0}, settings->rate, BLEND_IN, BLEND_OUT, .root_motion = true});
    const Vec3 stick = tick->intent->move.stick;
    roll->yaw = vec3_length(stick) > 0 ? vec3_yaw(stick) : tick->mover->yaw;
    roll->release = best->release;
    roll->momentum = vec3_sub(vec3_flat(tick->mover->velocity),
                              vec3_turn(clip_pace(roll, action, pack, action->time, 0), roll->yaw));
}

void roll_move(Roll *roll, const Tick *tick, Action *action, Mover *mover)
{
    const amble_pack *pack = tick->rig->pack;
    const Clip *clip = &pack->clips[action->player.clip];
    const Vec3 pace = vec3_turn(clip_pace(roll, action, pack, action->time, tick->dt), roll->yaw);
    if (action->drives)
        action_advance(action, pack, tick->dt);
    if (action->time >= roll->release)
        action_release(action);
    action->off_feet = clip_curve(pack, clip, CURVE_CONTACT_LEFT, action->time) < 0.5f &&
                       clip_curve(pack, clip, CURVE_CONTACT_RIGHT, action->time) < 0.5f;

    const float half_faded = decay(MOMENTUM_HALF_LIFE, tick->dt / 2);
    const Vec3 velocity = vec3_add_scaled(pace, roll->momentum, half_faded);
    roll->momentum = vec3_scale(roll->momentum, square(half_faded));
    const MoverIntent intent = {.stick = vec3_direction(velocity, VEC3_ZERO),
                                .crouch = action->drives || tick->intent->move.crouch,
                                .driven = true,
                                .driven_velocity = velocity};
    mover_step(mover, tick->mover_settings, tick->collision, &intent, tick->dt);
    mover->jump_was_down = tick->intent->move.jump;
    roll->yaw = wrap_angle(roll->yaw + mover->report.carry.yaw);
    mover->yaw = wrap_angle(roll->yaw + wrap_angle(mover->yaw - roll->yaw) * decay(TURN_HALF_LIFE, tick->dt));
}
