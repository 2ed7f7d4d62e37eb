// The slide. The capsule keeps its velocity, which friction, the slope and the stick then change, and is
// lower than in a crouch. Only the clip that comes up has a say in the motion.
#include "actions/slide/slide.h"

#include "actions/floor_clip.h"
#include "mover/sweeper.h"
#include "pack/action_notifies.h"

typedef struct SlideSettings {
    float start_pace;
    float end_pace;
    float top_speed;
    float friction;
    float turn_rate;
    float height;
} SlideSettings;

#define FIELD(name) offsetof(SlideSettings, name)

static const Setting SETTINGS[] = {
    {"slide.start_pace", FIELD(start_pace), 0.65f, 0, 10, "",
     "The least speed at which a slide can begin, as a fraction of speed.run."},
    {"slide.end_pace", FIELD(end_pace), 0.4f, 0.05f, 2, "",
     "The speed at which it gets up, as a fraction of speed.run. With no room to, it creeps on at this "
     "speed."},
    {"slide.top_speed", FIELD(top_speed), 10, 0, 200, "m/s", "No slope speeds it up beyond this."},
    {"slide.friction", FIELD(friction), 2, 0, 100, "m/s^2",
     "How fast it slows on level ground. At 2, it gains speed on slopes of over 12 degrees."},
    {"slide.turn_rate", FIELD(turn_rate), 45, 0, 720, "degrees/s",
     "How fast a stick held to the side turns it."},
    {"slide.height", FIELD(height), 0.7f, 0.1f, 1, "",
     "The capsule's height, as a fraction of mover.crouched_height."},
    {0},
};

/// The slide of the plain set, or of an item. Any clip may be NO_CLIP, but with no `enter` there is no slide.
typedef struct SlideClips {
    int enter;
    int loop; ///< Without it, the last frame of `enter` is held.
    int exit;
    float release_time; ///< The time in `exit` at which the stick works again.
    bool is_items_own;
} SlideClips;

typedef struct SlideSetup {
    SlideClips items[MAX_ITEMS]; ///< An item that has no slide of its own has the plain one.
} SlideSetup;

typedef struct Slide {
    Vec3 momentum; ///< While it rises: the velocity that is left, over and above the clip's.
    uint32_t item; ///< Whose slide it is.
    bool is_rising;
    uint8_t unused[3];
} Slide;

// Seconds.
static const float BLEND_IN = 0.24f;
static const float BLEND_BETWEEN = 0.15f;
static const float BLEND_OUT = 0.3f;
/// For a blend that must do all the work of getting down or up, with no clip for it.
static const float WHOLE_BLEND = 0.45f;
static const float TURN_HALF_LIFE = 0.06f;
static const float MOMENTUM_HALF_LIFE = 0.15f;

static const float LEAST_SPEED_SCALE = 0.1f;
static const float DEFAULT_RELEASE = 0.6f; ///< For an exit with no notify, as a fraction of its length.
/// The fraction of the time to its release in which an exit comes up as far as a crouch.
static const float CROUCHED_BY = 0.6f;

static const float DROP_TIME = 0.28f; ///< Seconds into a slide before which it cannot get up.

// In a typical adult's metres: the highest bump that it rides over, and how far it goes in getting up.
static const float BUMP_HEIGHT = 0.1f;
static const float RISING_ROOM = 0.85f;
static const float HEAD_ON = 0.7f; ///< The cosine of the widest angle at which a wall ends it.

static SlideClips find_clips(const RigBinding *rig, int item)
{
    SlideClips found = {rig_item_clip(rig, item, "slide.enter"), rig_item_clip(rig, item, "slide.loop"),
                        rig_item_clip(rig, item, "slide.exit"), .is_items_own = item != 0};
    found.enter = found.enter == NO_CLIP ? found.loop : found.enter;
    if (found.exit == NO_CLIP)
        return found;
    const Clip *clip = &rig->pack->clips[found.exit];
    Window release = {.from = DEFAULT_RELEASE * clip_duration(clip)};
    clip_window(rig->pack, clip, SLIDE_RELEASE_EVENT, &release);
    found.release_time = minimum(release.from, clip_duration(clip));
    return found;
}

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    (void)allocator;
    (void)error;
    SlideClips *items = ((SlideSetup *)memory)->items;
    for (int item = 0; item < MAX_ITEMS; item++) {
        const SlideClips own = item < rig->items.count ? find_clips(rig, item) : items[0];
        items[item] = item == 0 || own.enter != NO_CLIP ? own : items[0];
    }
    return true;
}

static const SlideClips *clips_of(const ModuleData *module)
{
    return &((const SlideSetup *)module->setup)->items[((const Slide *)module->gameplay)->item];
}

/// What the settings' paces are fractions of. A character that is held still has to end its slide too.
static float run_speed(const Tick *tick)
{
    return tick->mover_settings->run_speed * maximum(tick->mover->speed_scale, LEAST_SPEED_SCALE);
}

/// Whether the capsule could grow from its low height to a crouch, or to its full height.
static bool has_room(const Tick *tick, bool crouched)
{
    Mover grown = *tick->mover;
    grown.crouched = crouched;
    grown.low_height = 0;
    const CapsuleSweeper sweeper = sweeper_make(&grown, tick->mover_settings, tick->collision, NULL);
    Hit ceiling;
    return !collision_overlap(tick->collision, sweeper_core(&sweeper, grown.position), &ceiling);
}

static float end_speed(const ActionContext *context)
{
    return ((const SlideSettings *)context->module.settings)->end_pace * run_speed(context->tick);
}

/// The most momentum with which it could get up before the wall ahead, in m/s; or INFINITY if no wall is
/// near enough to matter. The feet are well ahead of the capsule, and must be drawn in before they strike.
static float momentum_for_wall(const ActionContext *context)
{
    const Tick *tick = context->tick;
    const Mover *mover = tick->mover;
    const float room = RISING_ROOM * tick->rig->metrics.size;
    const float radius = tick->mover_settings->radius;
    const float coast_time = MOMENTUM_HALF_LIFE / logarithm(2);
    const float momentum = maximum(tick_speed(tick) - end_speed(context), 0);
    const Vec3 direction = vec3_direction(mover->velocity, VEC3_ZERO);
    const Vec3 reach = along_slope(vec3_scale(direction, room + momentum * coast_time), mover->ground.normal);
    const Point center = point_raise(mover->position, radius + BUMP_HEIGHT * tick->rig->metrics.size);
    Hit hit;
    const bool meets = collision_sweep(tick->collision, capsule_sphere(center, radius), reach, &hit) &&
                       vec3_dot(hit.normal, direction) < -HEAD_ON;
    return meets ? (hit.distance - room) / coast_time : INFINITY;
}

static bool nears_wall(const ActionContext *context)
{
    return momentum_for_wall(context) < INFINITY;
}

static void begin(const ActionContext *context)
{
    const Tick *tick = context->tick;
    const SlideSettings *settings = context->module.settings;
    const SlideClips *clips = &((const SlideSetup *)context->module.setup)->items[tick_item(tick)];
    if (clips->enter == NO_CLIP || !tick_is_grounded(tick) ||
        tick_speed(tick) < settings->start_pace * run_speed(tick) || nears_wall(context))
        return;
    *(Slide *)context->module.gameplay = (Slide){.item = (uint32_t)tick_item(tick)};
    action_begin(context, AMBLE_MODE_SLIDE,
                 (ActionClip){.player = {clips->enter, 0},
                              .rate = 1,
                              .blend_in = clips->enter == clips->loop ? WHOLE_BLEND : BLEND_IN,
                              .blend_out = WHOLE_BLEND});
    context->action->off_feet = true;
    context->mover->low_height = settings->height * tick->mover_settings->crouched_height;
}

void slide_adopt(const ModuleData *module, int clip)
{
    const SlideClips *items = ((const SlideSetup *)module->setup)->items;
    uint32_t item = 0;
    while (item < MAX_ITEMS && items[item].enter != clip && items[item].loop != clip &&
           items[item].exit != clip)
        item++;
    item %= MAX_ITEMS;
    *(Slide *)module->gameplay = (Slide){.item = item, .is_rising = items[item].exit == clip};
}

static void before_move(const ActionContext *context, bool may_begin)
{
    const Tick *tick = context->tick;
    if (tick->intent->slide && may_begin)
        begin(context);
    if (context->mover->low_height == 0)
        return;
    // It ends before the move, so that the jump is the mover's own, or a traversal.
    if (action_drives(&context->module, tick) && mover_wants_jump(context->mover, context->intent) &&
        has_room(tick, false)) {
        context->action->blend_out = BLEND_OUT;
        action_end(context->action);
    }
    // However the slide was cut short, the capsule stays low until it is out from under.
    if (!action_drives(&context->module, tick) && has_room(tick, true))
        context->mover->low_height = 0;
}

/// The horizontal velocity after some seconds of gravity, friction and steering.
static Vec3 accelerate(const ActionContext *context, Vec3 velocity, float seconds)
{
    const SlideSettings *settings = context->module.settings;
    const Vec3 normal = context->mover->ground.normal;
    const float limit = maximum(settings->top_speed, vec3_length(velocity));
    const Vec3 pulled = vec3_add_scaled(velocity, vec3_flat(normal),
                                        context->tick->mover_settings->gravity * normal.y * seconds);
    const float speed = vec3_length(pulled) - settings->friction * square(normal.y) * seconds;
    const Vec3 direction = vec3_direction(pulled, VEC3_ZERO);
    const float sideways = vec3_cross(direction, context->intent->stick).y;
    return vec3_turn(vec3_scale(direction, clamp(speed, 0, limit)), sideways * settings->turn_rate * seconds);
}

/// Steps the mover at a velocity. The capsule is crouched while the action drives.
static void drive(const ActionContext *context, Vec3 velocity)
{
    const Tick *tick = context->tick;
    MoverSettings settings = *tick->mover_settings;
    settings.step_height = minimum(settings.step_height, BUMP_HEIGHT * tick->rig->metrics.size);
    const MoverIntent intent = {.stick = vec3_direction(velocity, VEC3_ZERO),
                                .crouch = context->action->drives || context->intent->crouch,
                                .jump = context->intent->jump,
                                .is_busy = true,
                                .driven = true,
                                .driven_velocity = velocity};
    mover_step(context->mover, &settings, tick->collision, &intent, tick->dt);
}

static Vec3 exit_velocity(const ActionContext *context, float dt)
{
    return vec3_turn(floor_clip_velocity(context->action, context->tick->rig->pack, dt), context->mover->yaw);
}

/// Plays the exit. Failing that, a blend to the controller serves.
static void get_up(const ActionContext *context)
{
    const SlideClips *clips = clips_of(&context->module);
    Slide *slide = context->module.gameplay;
    context->mover->low_height = 0;
    if (clips->exit == NO_CLIP) {
        action_end(context->action);
        return;
    }
    action_play(context->action, AMBLE_MODE_SLIDE,
                (ActionClip){{clips->exit, 0}, 1, BLEND_BETWEEN, BLEND_OUT});
    slide->is_rising = true;
    const Vec3 own = exit_velocity(context, 0);
    const float fastest = maximum(vec3_length(own) + momentum_for_wall(context), 0);
    slide->momentum = vec3_sub(vec3_limit(vec3_flat(context->mover->velocity), fastest), own);
}

/// Whether the body is still too high for the exit, which starts from the floor.
static bool is_dropping(const ActionContext *context)
{
    const ActionState *action = context->action;
    return action->clip != clips_of(&context->module)->loop && action->time < DROP_TIME &&
           player_time_left(&(Player){action->clip, action->time}, context->tick->rig->pack) > 0;
}

static void advance_clip(const ActionContext *context)
{
    ActionState *action = context->action;
    const amble_pack *pack = context->tick->rig->pack;
    const int loop = clips_of(&context->module)->loop;
    action_advance(action, pack, context->tick->dt);
    if (loop != NO_CLIP && action->clip != loop &&
        player_time_left(&(Player){action->clip, action->time}, pack) <= 0)
        action_play(action, AMBLE_MODE_SLIDE, (ActionClip){{loop, 0}, 1, BLEND_BETWEEN, WHOLE_BLEND});
}

/// Half of the tick's acceleration comes before the move and half after, so that the tick rate does not
/// matter.
static void glide(const ActionContext *context)
{
    const Tick *tick = context->tick;
    Mover *mover = context->mover;
    const float least = end_speed(context);
    Vec3 velocity = accelerate(context, vec3_flat(mover->velocity), tick->dt / 2);
    // With no room to get up, it creeps on, or the way that the stick points.
    if (vec3_length(velocity) < least && !has_room(tick, true))
        velocity = vec3_scale(vec3_direction(context->intent->stick, vec3_from_yaw(mover->yaw)), least);
    drive(context, velocity);
    advance_clip(context);
    if (!tick_is_grounded(tick)) {
        action_end(context->action);
        return;
    }
    mover->velocity = accelerate(context, mover->velocity, tick->dt / 2);
    // Creeping backward or sideways, it keeps its facing: there may be no room to swing the legs round.
    const float turn = wrap_angle(vec3_yaw(mover->velocity) - mover->yaw);
    if (tick_speed(tick) > least)
        mover->yaw = wrap_angle(mover->yaw + turn * (1 - decay(TURN_HALF_LIFE, tick->dt)));
    if (!is_dropping(context) && (tick_speed(tick) < least || nears_wall(context)) && has_room(tick, true))
        get_up(context);
}

/// The exit's root motion moves the capsule, through the blend-out too.
static void rise(const ActionContext *context)
{
    const Tick *tick = context->tick;
    ActionState *action = context->action;
    Slide *slide = context->module.gameplay;
    const float release_time = clips_of(&context->module)->release_time;
    const float half_decay = decay(MOMENTUM_HALF_LIFE, tick->dt / 2);
    const Vec3 velocity = vec3_add_scaled(exit_velocity(context, tick->dt), slide->momentum, half_decay);
    slide->momentum = vec3_scale(slide->momentum, square(half_decay));
    if (action->drives)
        action_advance(action, tick->rig->pack, tick->dt);
    if (action->time >= release_time)
        action_release(action);
    action->off_feet = floor_clip_is_off_feet(action, tick->rig->pack);
    drive(context, velocity);
    const bool is_crouch_high = action->drives && action->time >= CROUCHED_BY * release_time;
    if (!tick_is_grounded(tick) || (is_crouch_high && (context->intent->crouch || !has_room(tick, false))))
        action_end(action);
}

static bool move(const ActionContext *context)
{
    if (((const Slide *)context->module.gameplay)->is_rising)
        rise(context);
    else if (context->tick->dt > 0)
        glide(context);
    return true;
}

/// A hand that trails on the floor may as well hold an item.
static HandUse hand_use(const ModuleData *module, const Tick *tick)
{
    (void)tick;
    return (HandUse){.holds_item = clips_of(module)->is_items_own};
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Slide *slide = module->gameplay;
    slide->momentum = vec3_turn(slide->momentum, teleport->yaw_delta);
}

static bool refit(const ModuleData *module, const ActionRefit *refit)
{
    const SlideClips *clips = clips_of(module);
    const int clip = refit->action->clip;
    const bool is_rising = ((const Slide *)module->gameplay)->is_rising;
    return clip != NO_CLIP && (is_rising ? clip == clips->exit : clip == clips->enter || clip == clips->loop);
}

static const StateField FIELDS[] = {
    {MEMBER(Slide, momentum), FIELD_FLOAT},
    {MEMBER(Slide, item), FIELD_ITEM},
    {MEMBER(Slide, is_rising), FIELD_FLAG},
    {MEMBER(Slide, unused), FIELD_UNUSED},
    {0},
};

static void keep_local(void *gameplay, bool is_owner, const LocalState *local)
{
    if (!is_owner)
        KEEP_LOCAL(local, *(Slide *)gameplay);
}

const Action SLIDE_ACTION = {
    .module = {.name = "slide",
               .kind = MODULE_ACTION,
               .settings = SETTINGS,
               .settings_size = sizeof(SlideSettings),
               .setup_size = sizeof(SlideSetup),
               .gameplay_size = sizeof(Slide),
               .create = create,
               .teleport = teleport,
               .keep_local = keep_local,
               .fields = FIELDS},
    .before_move = before_move,
    .move = move,
    .hand_use = hand_use,
    .refit = refit,
};
