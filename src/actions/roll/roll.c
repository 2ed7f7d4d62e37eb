// The roll, on request or out of a hard landing. Its root motion drives the mover, so walls and slopes count.
#include "actions/action.h"
#include "pack/action_notifies.h"

typedef struct RollSettings {
    float rate;
    float landing_speed;
    float landing_rate;
} RollSettings;

#define FIELD(name) offsetof(RollSettings, name)

static const Setting SETTINGS[] = {
    {"roll.rate", FIELD(rate), 1, 0.25f, 4, "", "The play rate of a roll that is asked for."},
    {"roll.landing_speed", FIELD(landing_speed), 7, 0, 200, "m/s",
     "The fall speed at which a landing with the stick held becomes a roll; 0 is never."},
    {"roll.landing_rate", FIELD(landing_rate), 1.1f, 0.25f, 4, "", "The play rate of that roll."},
    {0},
};

typedef struct RollSetup {
    int clip;           ///< May be NO_CLIP.
    int mirrored;       ///< The same roll off the other foot, or NO_CLIP.
    float landing_time; ///< The time in the clip at which a landing enters it.
    float release_time; ///< The time at which the stick works again.
} RollSetup;

typedef struct Roll {
    Vec3 momentum;      ///< The velocity that is left from before, over and above the clip's.
    float yaw;          ///< The direction of the roll.
    uint32_t is_queued; ///< It was asked of a character that had yet to find the ground.
} Roll;

// Seconds.
static const float BLEND_IN = 0.18f;
static const float LANDING_BLEND_IN = 0.14f;
static const float BLEND_OUT = 0.3f;
static const float TURN_HALF_LIFE = 0.05f;
static const float MOMENTUM_HALF_LIFE = 0.15f;

// For a clip with no notifies, as fractions of its length.
static const float DEFAULT_LANDING = 0.15f;
static const float DEFAULT_RELEASE = 0.7f;

static int find_clip(const amble_pack *pack, const char *role)
{
    const int clip = pack_clip_for_role(pack, role);
    return clip == NO_CLIP ? pack_clip_for_role(pack, "roll") : clip;
}

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings, (void)allocator, (void)error;
    RollSetup *setup = memory;
    const int left = find_clip(rig->pack, "roll.left_foot");
    const int right = find_clip(rig->pack, "roll.right_foot");
    setup->clip = left == NO_CLIP ? right : left;
    if (setup->clip == NO_CLIP)
        return true;
    const Clip *clip = &rig->pack->clips[setup->clip];
    Window landing = {.from = DEFAULT_LANDING * clip_duration(clip)};
    Window release = {.from = DEFAULT_RELEASE * clip_duration(clip)};
    clip_window(rig->pack, clip, ROLL_LANDING_EVENT, &landing);
    clip_window(rig->pack, clip, ROLL_RELEASE_EVENT, &release);
    setup->mirrored = right != NO_CLIP && clips_are_mirrored(rig->pack, setup->clip, right) ? right : NO_CLIP;
    setup->landing_time = landing.from;
    setup->release_time = minimum(release.from, clip_duration(clip));
    return true;
}

/// The clip's root velocity over the next dt, in the world.
static Vec3 clip_velocity(const ActionContext *context, float dt)
{
    const ActionState *action = context->action;
    const amble_pack *pack = context->tick->rig->pack;
    if (action->clip == NO_CLIP)
        return VEC3_ZERO;
    const float seconds = maximum(dt, SHORTEST_ROOT_STEP);
    const Root step =
        clip_root_step(pack, &pack->clips[action->clip], action->time, action->time + action->rate * seconds);
    return vec3_turn(vec3_scale(vec3_flat(step.position), 1 / seconds),
                     ((const Roll *)context->module.gameplay)->yaw);
}

/// Rolls the way that the stick points.
static void begin(const ActionContext *context, bool is_landing)
{
    const RollSettings *settings = context->module.settings;
    const RollSetup *setup = context->module.setup;
    Roll *roll = context->module.gameplay;
    if (setup->clip == NO_CLIP || !tick_is_grounded(context->tick))
        return;
    action_begin(context, AMBLE_MODE_ROLL,
                 (Montage){.player = {setup->clip, is_landing ? setup->landing_time : 0},
                           .rate = is_landing ? settings->landing_rate : settings->rate,
                           .blend_in = is_landing ? LANDING_BLEND_IN : BLEND_IN,
                           .blend_out = BLEND_OUT});
    const Vec3 stick = context->intent->stick;
    roll->yaw = vec3_length(stick) > 0 ? vec3_yaw(stick) : context->mover->yaw;
    roll->momentum = vec3_sub(vec3_flat(context->mover->velocity), clip_velocity(context, 0));
}

static void before_move(const ActionContext *context, bool may_begin)
{
    const bool is_asked = context->tick->intent->roll;
    ((Roll *)context->module.gameplay)->is_queued = is_asked && context->mover->just_teleported;
    if (is_asked && may_begin)
        begin(context, false);
}

static void after_move(const ActionContext *context)
{
    const MoverReport *report = &context->mover->report;
    const float hard = ((const RollSettings *)context->module.settings)->landing_speed;
    if (report->landed && hard > 0 && report->landing_speed >= hard &&
        vec3_length(context->intent->stick) > 0)
        begin(context, true);
    else if (((const Roll *)context->module.gameplay)->is_queued)
        begin(context, false);
}

static bool is_off_feet(const ActionState *action, const amble_pack *pack)
{
    return action->clip != NO_CLIP &&
           clip_curve(pack, &pack->clips[action->clip], CURVE_CONTACT_LEFT, action->time) < 0.5f &&
           clip_curve(pack, &pack->clips[action->clip], CURVE_CONTACT_RIGHT, action->time) < 0.5f;
}

/// Root motion moves the capsule through the blend-out too.
static bool move(const ActionContext *context)
{
    const Tick *tick = context->tick;
    ActionState *action = context->action;
    Mover *mover = context->mover;
    Roll *roll = context->module.gameplay;
    const float half_decay = decay(MOMENTUM_HALF_LIFE, tick->dt / 2);
    const Vec3 velocity = vec3_add_scaled(clip_velocity(context, tick->dt), roll->momentum, half_decay);
    roll->momentum = vec3_scale(roll->momentum, square(half_decay));
    if (action->drives)
        action_advance(action, tick->rig->pack, tick->dt);
    if (action->time >= ((const RollSetup *)context->module.setup)->release_time)
        action_release(action);
    action->off_feet = is_off_feet(action, tick->rig->pack);

    const MoverIntent intent = {.stick = vec3_direction(velocity, VEC3_ZERO),
                                .crouch = action->drives || context->intent->crouch,
                                .jump = context->intent->jump,
                                .is_busy = true,
                                .driven = true,
                                .driven_velocity = velocity};
    mover_step(mover, tick->mover_settings, tick->collision, &intent, tick->dt);
    roll->yaw = wrap_angle(roll->yaw + mover->report.carry.yaw);
    mover->yaw = wrap_angle(roll->yaw + wrap_angle(mover->yaw - roll->yaw) * decay(TURN_HALF_LIFE, tick->dt));
    return true;
}

static int choose_clip(const ModuleData *module, const Tick *tick)
{
    const RollSetup *setup = module->setup;
    const bool mirrors = setup->clip != NO_CLIP && setup->mirrored != NO_CLIP &&
                         foot_phase_cost(tick, setup->mirrored, 0) < foot_phase_cost(tick, setup->clip, 0);
    return mirrors ? setup->mirrored : setup->clip;
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Roll *roll = module->gameplay;
    roll->yaw = wrap_angle(roll->yaw + teleport->yaw_delta);
    roll->momentum = vec3_turn(roll->momentum, teleport->yaw_delta);
}

static void validate(const ModuleData *module, Validator *validator)
{
    VALIDATE_ANY(validator, ((const Roll *)module->gameplay)->is_queued);
}

const Action ROLL_ACTION = {
    .module = {.name = "roll",
               .kind = MODULE_ACTION,
               .settings = SETTINGS,
               .settings_size = sizeof(RollSettings),
               .setup_size = sizeof(RollSetup),
               .gameplay_size = sizeof(Roll),
               .create = create,
               .teleport = teleport,
               .validate = validate},
    .before_move = before_move,
    .after_move = after_move,
    .move = move,
    .choose_clip = choose_clip,
};
