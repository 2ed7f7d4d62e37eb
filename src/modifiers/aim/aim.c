// The aim offset: the chest and the head turn toward the view while the legs lag.
//
// It sets goals in model space, so it needs no aim poses, and is exact however the body twists lower down.
#include "modifiers/modifier.h"

#include "locomotion/montages.h"

typedef struct AimSettings {
    float limit;
    float chest_fraction;
    float half_life;
    float on_time;
    float off_time;
    float dead_blending;
} AimSettings;

/// Each Vec3 holds a yaw from the visible root, a pitch and a chest weight.
typedef struct Aim {
    Vec3 wanted;
    Vec3 blended;     ///< The wanted aim, with its jumps blended away.
    Vec3 velocity;    ///< Of the blended aim.
    Spring3 smoothed; ///< What the pose gets.
    Spring3 previous; ///< What is left from before the last jump: the gap, or with dead blending the old aim.
    float blend_left; ///< Seconds.
    float blend_time;
    uint32_t target; ///< An AimTarget.
} Aim;

#define FIELD(name) offsetof(AimSettings, name)

static const Setting SETTINGS[] = {
    {"aim.limit", FIELD(limit), 120, 0, 170, "degrees", "How far to a side the body can look or aim."},
    {"aim.chest_share", FIELD(chest_fraction), 0.5f, 0, 1, "",
     "The fraction of a look that the chest takes; the head does the rest."},
    {"aim.half_life", FIELD(half_life), 0, 0, 2, "s",
     "How far a look lags behind the view. A weapon never lags."},
    {"aim.on_time", FIELD(on_time), 0.3f, 0.01f, 5, "s", "How long the aim takes to come on."},
    {"aim.off_time", FIELD(off_time), 0.5f, 0.01f, 5, "s", "How long it takes to go off."},
    {"aim.dead_blending", FIELD(dead_blending), 0, 0, 1, "",
     "1 lets the old aim coast while the new fades in; 0 fades out the gap between them."},
    {0},
};

// A change faster than a body could follow is a jump, as when the view passes behind, and is blended.
static const float FASTEST_CHANGE = 900 * DEGREES; ///< In a second.
static const float SMALLEST_JUMP = 2 * DEGREES;
static const float JUMP_TIME = 0.3f;

static const float COASTING_HALF_LIFE = 0.08f;
static const float LEAST_TURN = 1e-4f;

static Vec3 wanted_aim(const AimSettings *settings, AimRequest request, const Tick *tick)
{
    const Intent *intent = tick->intent;
    const float root_yaw = visible_root(&tick->locomotion->root, tick).yaw;
    float yaw = 0;
    float pitch = 0;
    if (request.target == AIM_AT_VIEW) {
        yaw = wrap_angle(intent->view_yaw - root_yaw);
        pitch = intent->view_pitch;
    } else if (request.target == AIM_ALONG_STICK && vec3_length(intent->move.stick) > 0) {
        yaw = wrap_angle(vec3_yaw(intent->move.stick) - root_yaw);
    }
    const float mask = maximum(request.mask, slot_weight(&tick->slots[AMBLE_SLOT_FULL_BODY]));
    const float kept = request.target == AIM_NOWHERE ? 0 : clamp(1 - mask, 0, 1);
    return vec3_scale(
        vec3(clamp(yaw, -settings->limit, settings->limit), pitch, clamp(request.chest_weight, 0, 1)), kept);
}

static void start_blend(Aim *aim, const AimSettings *settings, Vec3 wanted, float time)
{
    aim->previous = settings->dead_blending > 0 ? (Spring3){aim->blended, aim->velocity}
                                                : (Spring3){.value = vec3_sub(aim->blended, wanted)};
    aim->blend_left = time;
    aim->blend_time = time;
}

static Vec3 blend(Aim *aim, const AimSettings *settings, float dt)
{
    aim->blend_left = maximum(aim->blend_left - dt, 0);
    if (aim->blend_left == 0)
        return aim->wanted;
    const float old_weight = smoothstep(aim->blend_left / aim->blend_time);
    if (settings->dead_blending == 0)
        return vec3_add_scaled(aim->wanted, aim->previous.value, old_weight);
    const float kept = decay(COASTING_HALF_LIFE, dt);
    const float coasted = (1 - kept) * COASTING_HALF_LIFE / logarithm(2);
    aim->previous.value = vec3_add_scaled(aim->previous.value, aim->previous.velocity, coasted);
    aim->previous.velocity = vec3_scale(aim->previous.velocity, kept);
    return vec3_lerp(aim->wanted, aim->previous.value, old_weight);
}

static void update(const ModuleData *module, const Tick *tick)
{
    const AimSettings *settings = module->settings;
    Aim *aim = module->cosmetic;
    const AimRequest request = tick->locomotion->post.aim;
    const Vec3 wanted = wanted_aim(settings, request, tick);
    if (request.target != aim->target)
        start_blend(aim, settings, wanted,
                    request.target == AIM_NOWHERE ? settings->off_time : settings->on_time);
    else if (vec3_distance(wanted, aim->wanted) > maximum(FASTEST_CHANGE * tick->dt, SMALLEST_JUMP))
        start_blend(aim, settings, wanted, maximum(JUMP_TIME, aim->blend_left));
    aim->target = request.target;
    aim->wanted = wanted;

    const Vec3 blended = blend(aim, settings, tick->dt);
    if (tick->dt > 0)
        aim->velocity = vec3_limit(vec3_scale(vec3_sub(blended, aim->blended), 1 / maximum(tick->dt, 1e-6f)),
                                   FASTEST_CHANGE);
    aim->blended = blended;
    spring3_update(&aim->smoothed, blended,
                   spring_step(settings->half_life * clamp(1 - blended.z, 0, 1), tick->dt));
}

/// Pitches about the root's left axis, then yaws.
static Quat rotation_toward(Vec3 left, float yaw, float pitch)
{
    return quat_mul(quat_from_yaw(yaw), quat_from_axis_angle(left, -pitch));
}

/// A look adds to the goals so far. With chest weight it replaces them, so that a weapon stays level.
static void set_goals(const ModuleData *module, const Tick *tick)
{
    const AimSettings *settings = module->settings;
    const Vec3 aim = ((const Aim *)module->cosmetic)->smoothed.value;
    const float yaw = aim.x;
    const float pitch = aim.y;
    const float chest_weight = clamp(aim.z, 0, 1);
    PoseEdit *edit = tick->edit;
    if (fabsf(yaw) + fabsf(pitch) + chest_weight < LEAST_TURN)
        return;
    // Arms that point a weapon do the pitching, so the chest then pitches no more than for a look.
    const float arms = tick->locomotion->held.aiming * edit->limb_weight;
    const float fraction = lerp(settings->chest_fraction, 1, chest_weight);
    const Vec3 left = vec3_cross(VEC3_UP, edit->aim_direction);
    const Quat chest =
        rotation_toward(left, fraction * yaw, lerp(fraction, settings->chest_fraction, arms) * pitch);
    const Quat head = rotation_toward(left, yaw, pitch);
    SpineGoal *goal = &edit->goals.spine;
    goal->chest = quat_mul(chest, quat_nlerp(goal->chest, QUAT_IDENTITY, chest_weight));
    goal->head = quat_mul(head, quat_nlerp(goal->head, QUAT_IDENTITY, chest_weight));
    edit->aim_direction = quat_rotate(head, edit->aim_direction);
}

static void validate(const ModuleData *module, Validator *validator)
{
    VALIDATE_ANY(validator, ((const Aim *)module->cosmetic)->target);
}

const Module AIM_MODIFIER = {
    .name = "aim",
    .settings = SETTINGS,
    .settings_size = sizeof(AimSettings),
    .cosmetic_size = sizeof(Aim),
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_SPINE_GOALS] = set_goals},
    .validate = validate,
};
