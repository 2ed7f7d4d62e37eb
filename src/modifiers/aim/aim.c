// The aim offset: the chest and the head turn toward the view while the legs lag.
//
// The user's aim poses go first, as far as they reach. The rest is made up by goals in model space, so the
// aim is exact with any poses or none, however the body twists lower down.
#include "modifiers/aim/aim.h"

#include "modifiers/aim/aim_space.h"
#include "modifiers/modifier.h"
#include "module/reload.h"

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
    uint32_t target;   ///< An AimTarget.
    uint32_t space;    ///< The index of the AimSpace that plays.
    float space_fade;  ///< Linear, from 0 to 1. One space fades out before the next fades in.
    AimAngles posed;   ///< How far it has aimed the pose that is being made.
    uint32_t is_stale; ///< No pose has shown it, so it has nothing to blend from.
} Aim;

enum {
    AIM_SPACES = MAX_ITEMS * 2 * 2
};

typedef struct AimSetup {
    const AimSpace *spaces[AIM_SPACES]; ///< By space_index, with the stand-ins filled in. Any may be NULL.
    bool has_any;
} AimSetup;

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
static const float SPACE_FADE_TIME = 0.2f;

static uint32_t space_index(uint32_t item, bool crouched, bool aims)
{
    return (item * 2 + crouched) * 2 + aims;
}

/// What stands in for a space that the user lacks: the standing one, else the plain set's. The plain set
/// looks round with its aim poses, if it has no others.
static const AimSpace *stand_in(const AimSetup *setup, const AimSpace *const *own, uint32_t item,
                                bool crouched, bool aims)
{
    const AimSpace *space = own[space_index(item, crouched, aims)];
    space = space ? space : own[space_index(item, false, aims)];
    if (space || (item == 0 && aims))
        return space;
    return setup->spaces[space_index(0, crouched, item == 0 || aims)];
}

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    AimSetup *setup = memory;
    const AimSpace *own[AIM_SPACES] = {0};
    for (uint32_t item = 0; item < (uint32_t)rig->items.count; item++) {
        for (int i = 0; i < 4; i++) {
            const bool crouched = i / 2;
            const bool aims = i % 2 == 0;
            const uint32_t index = space_index(item, crouched, aims);
            const Role role = {aims ? ROLE_AIM : ROLE_LOOK, crouched ? GAIT_CROUCH : GAIT_STAND,
                               DIRECTION_NONE};
            if (!aim_space_create(&own[index], rig, (int)item, role, allocator, error))
                return false;
            setup->spaces[index] = stand_in(setup, own, item, crouched, aims);
            setup->has_any |= own[index] != NULL;
        }
    }
    return true;
}

static void choose_space(Aim *aim, const AimSetup *setup, const Tick *tick)
{
    const uint32_t wanted = space_index(tick->locomotion->item, tick->mover->crouched, aim->wanted.z > 0.5f);
    if (aim->is_stale) {
        aim->space = wanted;
        aim->space_fade = 1;
    }
    const bool stays = setup->spaces[wanted] == setup->spaces[aim->space];
    aim->space_fade =
        move_toward(aim->space_fade, stays && setup->spaces[wanted], tick->dt / SPACE_FADE_TIME);
    if (aim->space_fade == 0)
        aim->space = wanted;
}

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
    const float mask = maximum(tick_curve(tick, CURVE_MASK_AIM), full_body_montage_weight(tick));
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
    if (aim->is_stale)
        *aim = (Aim){.blended = wanted, .smoothed.value = wanted, .is_stale = true};
    else if (request.target != aim->target)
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
    if (((const AimSetup *)module->setup)->has_any)
        choose_space(aim, module->setup, tick);
    aim->is_stale = false;
}

static void add_poses(const ModuleData *module, const Tick *tick)
{
    Aim *aim = module->cosmetic;
    const AimSpace *space = ((const AimSetup *)module->setup)->spaces[aim->space];
    const AimAngles wanted = {aim->smoothed.value.x, aim->smoothed.value.y};
    aim->posed = (AimAngles){0};
    if (!space || aim->space_fade <= 0 || fabsf(wanted.yaw) + fabsf(wanted.pitch) < LEAST_TURN)
        return;
    Pose *pose = tick->edit->pose.local;
    aim->posed = aim_space_apply(space, tick->rig, wanted, smoothstep(aim->space_fade), pose,
                                 edit_spare_pose(tick, 0));
    model_pose_begin(&tick->edit->pose, tick->rig, pose);
}

/// Pitches about the root's left axis, then yaws.
static Quat rotation_toward(Vec3 left, float yaw, float pitch)
{
    return quat_mul(quat_from_yaw(yaw), quat_from_axis_angle(left, -pitch));
}

SpineGoal aim_settled_goal(const ModuleData *module, const Intent *intent, float capsule_yaw, float weight)
{
    const AimSettings *settings = module->settings;
    const float kept = intent->facing == AMBLE_FACING_MOVEMENT ? 0 : weight;
    const float yaw =
        kept * clamp(wrap_angle(intent->view_yaw - capsule_yaw), -settings->limit, settings->limit);
    const float pitch = kept * intent->view_pitch;
    const float fraction = lerp(settings->chest_fraction, 1, intent->facing == AMBLE_FACING_AIM ? kept : 0);
    return (SpineGoal){QUAT_IDENTITY, rotation_toward(VEC3_LEFT, fraction * yaw, fraction * pitch),
                       rotation_toward(VEC3_LEFT, yaw, pitch)};
}

/// A look adds to the goals so far. With chest weight it replaces them, so that a weapon stays level.
static void set_goals(const ModuleData *module, const Tick *tick)
{
    const AimSettings *settings = module->settings;
    const Vec3 aim = ((const Aim *)module->cosmetic)->smoothed.value;
    const AimAngles posed = ((const Aim *)module->cosmetic)->posed;
    const float yaw = aim.x - posed.yaw;
    const float pitch = aim.y - posed.pitch;
    const float chest_weight = clamp(aim.z, 0, 1);
    PoseEdit *edit = tick->edit;
    if (fabsf(aim.x) + fabsf(aim.y) + chest_weight < LEAST_TURN)
        return;
    // Arms that point a weapon do the pitching, so the chest then pitches no more than for a look.
    const float arms = tick->locomotion->held.aiming * edit->limb_weight;
    const float fraction = lerp(settings->chest_fraction, 1, chest_weight);
    const Vec3 root_left = vec3_cross(VEC3_UP, edit->aim_direction);
    const Vec3 left = posed.yaw == 0 ? root_left : vec3_turn(root_left, posed.yaw);
    const Quat chest =
        rotation_toward(left, fraction * yaw, lerp(fraction, settings->chest_fraction, arms) * pitch);
    const Quat head = rotation_toward(left, yaw, pitch);
    SpineGoal *goal = &edit->goals.spine;
    goal->chest = quat_mul(chest, quat_nlerp(goal->chest, QUAT_IDENTITY, chest_weight));
    goal->head = quat_mul(head, quat_nlerp(goal->head, QUAT_IDENTITY, chest_weight));
    edit->aim_direction =
        quat_rotate(posed.yaw == 0 && posed.pitch == 0 ? head : rotation_toward(root_left, aim.x, aim.y),
                    edit->aim_direction);
}

static void reset(const ModuleData *module)
{
    ((Aim *)module->cosmetic)->is_stale = true;
}

static void validate(const ModuleData *module, Validator *validator)
{
    const Aim *aim = module->cosmetic;
    VALIDATE_ANY(validator, aim->target);
    VALIDATE_ANY(validator, aim->is_stale);
    validate_index(validator, &aim->space, AIM_SPACES);
}

static bool reload_state(const ModuleData *module, const Reload *reload)
{
    Aim *aim = module->cosmetic;
    const uint32_t each = space_index(1, false, false);
    aim->space = reload_or_default(reload, FIELD_ITEM, aim->space / each) * each + aim->space % each;
    return true;
}

const Module AIM_MODIFIER = {
    .name = "aim",
    .settings = SETTINGS,
    .settings_size = sizeof(AimSettings),
    .setup_size = sizeof(AimSetup),
    .cosmetic_size = sizeof(Aim),
    .create = create,
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_LAYERS] = add_poses, [PHASE_SPINE_GOALS] = set_goals},
    .reset = reset,
    .follows_physics = true,
    .reload = reload_state,
    .validate = validate,
};
