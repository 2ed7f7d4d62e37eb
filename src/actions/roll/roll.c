// The roll, on request or out of a hard landing. Its root motion drives the mover, so walls and slopes count.
#include "actions/roll/roll.h"

#include "actions/floor_clip.h"
#include "base/memory.h"
#include "pack/action_notifies.h"
#include "pose/model_pose.h"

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

/// The roll of the plain set, or of an item.
typedef struct RollClips {
    int clip;           ///< May be NO_CLIP.
    int mirrored;       ///< The same roll off the other foot, or NO_CLIP.
    float landing_time; ///< The time in the clip at which a landing enters it.
    float release_time; ///< The time at which the stick works again.
    HandUse hands;
} RollClips;

typedef struct RollSetup {
    RollClips items[MAX_ITEMS]; ///< An item that has no roll of its own has the plain one.
} RollSetup;

typedef struct Roll {
    Vec3 momentum;      ///< The velocity that is left from before, over and above the clip's.
    float yaw;          ///< The direction of the roll.
    uint32_t item;      ///< Whose roll it is.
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

static const float ON_FLOOR = 0.2f; ///< A wrist this low bears weight, in a typical adult's metres.

static int find_clip(const RigBinding *rig, int item, const char *role)
{
    const int clip = rig_item_clip(rig, item, role);
    return clip == NO_CLIP ? rig_item_clip(rig, item, "roll") : clip;
}

/// Notes the hands that a clip puts on the floor.
static void find_hands(HandUse *hands, const RigBinding *rig, const Clip *clip, Pose *spare)
{
    const int samples = 32;
    for (int i = 0; i < samples; i++) {
        ModelPose pose;
        pose_sample(rig, clip, clip_duration(clip) * (float)i / (float)samples, spare);
        model_pose_begin(&pose, rig, spare);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            hands->needs[side] |=
                model_pose_bone(&pose, bone_on(side, BONE_HAND)).y < ON_FLOOR * rig->metrics.size;
    }
}

static RollClips find_clips(const RigBinding *rig, int item, Pose *spare)
{
    const int left = find_clip(rig, item, "roll.left_foot");
    const int right = find_clip(rig, item, "roll.right_foot");
    RollClips found = {left == NO_CLIP ? right : left, NO_CLIP, .hands.holds_item = item != 0};
    if (found.clip == NO_CLIP)
        return found;
    const Clip *clip = &rig->pack->clips[found.clip];
    Window landing = {.from = DEFAULT_LANDING * clip_duration(clip)};
    Window release = {.from = DEFAULT_RELEASE * clip_duration(clip)};
    clip_window(rig->pack, clip, ROLL_LANDING_EVENT, &landing);
    clip_window(rig->pack, clip, ROLL_RELEASE_EVENT, &release);
    found.mirrored = right != NO_CLIP && clips_are_mirrored(rig->pack, found.clip, right) ? right : NO_CLIP;
    found.landing_time = landing.from;
    found.release_time = minimum(release.from, clip_duration(clip));
    if (item == 0)
        find_hands(&found.hands, rig, clip, spare);
    if (item == 0 && found.mirrored != NO_CLIP)
        find_hands(&found.hands, rig, &rig->pack->clips[found.mirrored], spare);
    return found;
}

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    RollClips *items = ((RollSetup *)memory)->items;
    Pose *spare = memory_allocate(allocator, 1, pose_size(rig->pack->skeleton.joint_count), error);
    for (int item = 0; spare && item < MAX_ITEMS; item++) {
        const RollClips own = item < rig->items.count ? find_clips(rig, item, spare) : items[0];
        items[item] = item == 0 || own.clip != NO_CLIP ? own : items[0];
    }
    return spare != NULL;
}

static const RollClips *clips_of(const ModuleData *module)
{
    return &((const RollSetup *)module->setup)->items[((const Roll *)module->gameplay)->item];
}

/// The clip's root velocity over the next dt, in the world.
static Vec3 clip_velocity(const ActionContext *context, float dt)
{
    return vec3_turn(floor_clip_velocity(context->action, context->tick->rig->pack, dt),
                     ((const Roll *)context->module.gameplay)->yaw);
}

/// Rolls the way that the stick points.
static void begin(const ActionContext *context, bool is_landing)
{
    const RollSettings *settings = context->module.settings;
    const RollClips *clips = &((const RollSetup *)context->module.setup)->items[tick_item(context->tick)];
    Roll *roll = context->module.gameplay;
    if (clips->clip == NO_CLIP || !tick_is_grounded(context->tick))
        return;
    roll->item = (uint32_t)tick_item(context->tick);
    action_begin(context, AMBLE_MODE_ROLL,
                 (ActionClip){.player = {clips->clip, is_landing ? clips->landing_time : 0},
                              .rate = is_landing ? settings->landing_rate : settings->rate,
                              .blend_in = is_landing ? LANDING_BLEND_IN : BLEND_IN,
                              .blend_out = BLEND_OUT});
    const Vec3 stick = context->intent->stick;
    roll->yaw = vec3_length(stick) > 0 ? vec3_yaw(stick) : context->mover->yaw;
    roll->momentum = vec3_sub(vec3_flat(context->mover->velocity), clip_velocity(context, 0));
}

void roll_adopt(const ModuleData *module, int clip, float yaw)
{
    const RollClips *items = ((const RollSetup *)module->setup)->items;
    uint32_t item = 0;
    while (item < MAX_ITEMS && items[item].clip != clip)
        item++;
    *(Roll *)module->gameplay = (Roll){.yaw = yaw, .item = item % MAX_ITEMS};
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
    if (action->time >= clips_of(&context->module)->release_time)
        action_release(action);
    action->off_feet = floor_clip_is_off_feet(action, tick->rig->pack);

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
    const RollClips *clips = clips_of(module);
    const bool mirrors = clips->clip != NO_CLIP && clips->mirrored != NO_CLIP &&
                         foot_phase_cost(tick, clips->mirrored, 0) < foot_phase_cost(tick, clips->clip, 0);
    return mirrors ? clips->mirrored : clips->clip;
}

static HandUse hand_use(const ModuleData *module, const Tick *tick)
{
    (void)tick;
    return clips_of(module)->hands;
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Roll *roll = module->gameplay;
    roll->yaw = wrap_angle(roll->yaw + teleport->yaw_delta);
    roll->momentum = vec3_turn(roll->momentum, teleport->yaw_delta);
}

static bool refit(const ModuleData *module, const ActionRefit *refit)
{
    return refit->action->clip != NO_CLIP && refit->action->clip == clips_of(module)->clip;
}

static const StateField FIELDS[] = {
    {MEMBER(Roll, momentum), FIELD_FLOAT},
    {MEMBER(Roll, yaw), FIELD_FLOAT},
    {MEMBER(Roll, item), FIELD_ITEM},
    {MEMBER(Roll, is_queued), FIELD_INT},
    {0},
};

static void keep_local(void *gameplay, bool is_owner, const LocalState *local)
{
    Roll *roll = gameplay;
    if (!is_owner)
        KEEP_LOCALS(local, roll->momentum, roll->item);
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
               .keep_local = keep_local,
               .fields = FIELDS},
    .before_move = before_move,
    .after_move = after_move,
    .move = move,
    .choose_clip = choose_clip,
    .hand_use = hand_use,
    .refit = refit,
};
