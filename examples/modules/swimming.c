// In shallow water the archetype's own controller wades. Where the body would float, this one takes over.
#include "swimming.h"

#include "example_clip.h"
#include "scalars.h"

enum {
    SPEED,
    DRAG,
    TURN_RATE,
    WADING_PACE,
    SETTING_COUNT
};

static const amble_module_setting SETTINGS[SETTING_COUNT] = {
    [SPEED] = {"swim.speed", 1.1f, 0.1f, 10, "m/s",
               "The top speed at a run. A walk is slower, a sprint faster."},
    [DRAG] = {"swim.drag", 1.8f, 0.1f, 20, "1/s", "How soon water brings a swimmer to speed, or to rest."},
    [TURN_RATE] = {"swim.turn_rate", 160, 10, 1000, "degrees/s", "The fastest turn."},
    [WADING_PACE] = {"swim.wading_pace", 0.33f, 0.05f, 1, "",
                     "What the deepest wading leaves of a gait's speed."},
};

enum {
    EVENT_ENTER,
    EVENT_LEAVE,
    EVENT_COUNT
};

static const char *const EVENTS[EVENT_COUNT] = {"swim.enter", "swim.leave"};

static const float GAIT_PACES[] = {
    [AMBLE_GAIT_RUN] = 1, [AMBLE_GAIT_WALK] = 0.65f, [AMBLE_GAIT_SPRINT] = 1.5f};

// Depths, as fractions of the draft. The gap between the first two keeps the owners from trading places.
static const float FLOATING_DEPTH = 0.95f;
static const float STANDING_DEPTH = 0.85f;
static const float STROKE_DEPTH = 1.1f; ///< In less, a swimmer comes upright to find the ground.
static const float WET_DEPTH = 0.35f;   ///< How far in a falling body is when it starts to swim.

static const float STROKE_ROOM = 1.4f; ///< Drafts from a wall at which a swimmer starts to come upright.

static const float GRAVITY = 9.81f;
static const float MOST_LIFT = 0.25f;         ///< Of gravity, on a body that is right under.
static const float VERTICAL_DRAG = 4.5f;      ///< 1/s. With less it bobs for longer.
static const float SPLASH_DRAG = 0.6f;        ///< 1/m: the drag that grows with speed, and stops a fall.
static const float TURNING_TIME = 0.2f;       ///< Seconds in which the angle left to turn shrinks to 37%.
static const float LONGEST_STEP = 1.0f / 120; ///< Seconds, of the integration.

static const float STROKE_SPEED = 1; ///< m/s that swim_forward suits, on the mannequin.
static const float MANNEQUIN_DRAFT = 1.4f;
static const float MANNEQUIN_SHOULDERS = 1.39f; ///< Their height in swim_idle.
static const float LYING_TIME = 0.25f; ///< Seconds in which the blend comes 63% of the way to the speed's.

typedef struct SwimSetup {
    ExampleClip tread;
    ExampleClip stroke;
    float draft; ///< Metres from the surface down to the root, afloat.
} SwimSetup;

/// Gameplay state.
typedef struct Swimmer {
    double surface;
    uint32_t has_water;
    /// The velocity at the end of the last move, less the mean that the capsule went by. The rest is the
    /// capsule's own, so walls and launches count.
    float gain[3];
    float depth; ///< See water_depth.
    uint32_t unused;
} Swimmer;

/// Cosmetic state.
typedef struct Stroke {
    float tread_time;
    float stroke_time;
    float weight; ///< Of the stroke.
} Stroke;

static bool create(void *memory, const void *user, amble_module_call *call, amble_error *error)
{
    (void)user;
    SwimSetup *setup = memory;
    const amble_pack *pack = amble_module_pack(call);
    if (!example_clip_find(&setup->tread, pack, "swim_idle", error) ||
        !example_clip_find(&setup->stroke, pack, "swim_forward", error))
        return false;
    amble_transform shoulder;
    amble_module_clip_joint(call, setup->tread.index, 0, amble_pack_find_bone(pack, "leftUpperArm"),
                            &shoulder);
    setup->draft = limit(shoulder.translation[1] * MANNEQUIN_DRAFT / MANNEQUIN_SHOULDERS, 0.1f, 100);
    return true;
}

// The move pass

/// How far the capsule's bottom is under the surface, in drafts.
static float immersion(const amble_module_data *self, const amble_motion *motion)
{
    const Swimmer *swimmer = self->gameplay;
    const float draft = ((const SwimSetup *)self->setup)->draft;
    return swimmer->has_water ? (float)(swimmer->surface - motion->position[1]) / draft : -1;
}

/// How deep the capsule's bottom could sink, in drafts, up to the depth that a stroke needs.
static float water_depth(const amble_module_data *self, amble_module_call *call, float immersed)
{
    const float draft = ((const SwimSetup *)self->setup)->draft;
    amble_capsule capsule;
    amble_module_capsule(call, &capsule);
    capsule.radius *= 0.9f; // A wall beside it is no floor.
    amble_hit bed = {.size = sizeof bed};
    const bool is_shallow =
        immersed < STROKE_DEPTH &&
        amble_module_sweep(call, &capsule, (float[3]){0, (immersed - STROKE_DEPTH) * draft, 0}, &bed);
    return is_shallow ? immersed + bed.distance / draft : STROKE_DEPTH;
}

static bool begin(const amble_module_data *self, amble_module_call *call)
{
    Swimmer *swimmer = self->gameplay;
    if (!swimmer->has_water)
        return false;
    amble_motion motion = {.size = sizeof motion};
    amble_module_motion(call, &motion);
    const float immersed = immersion(self, &motion);
    const bool is_held_up = motion.mode == AMBLE_MODE_GROUND && immersed < FLOATING_DEPTH;
    if (immersed < WET_DEPTH || is_held_up || water_depth(self, call, immersed) < FLOATING_DEPTH) {
        amble_module_scale_stick(call, mix(1, self->settings[WADING_PACE], ease_between(immersed, 0, 0.7f)));
        return false;
    }
    *swimmer = (Swimmer){swimmer->surface, .has_water = true};
    amble_module_event(call, EVENT_ENTER);
    return true;
}

/// A swimmer turns toward the stick, and pushes the way that it faces. Gives the velocity that it would
/// reach.
static void steer(const amble_module_data *self, const amble_input *input, float top_speed, float dt,
                  float *yaw, float wanted[3])
{
    const float pushed = stick_length(input);
    const float angle =
        pushed > 0 ? shortest_turn(amble_arc_tangent(input->move[0], input->move[1]) - *yaw) : 0;
    *yaw += dt * limit(angle / TURNING_TIME, -self->settings[TURN_RATE], self->settings[TURN_RATE]);
    const float speed = top_speed * pushed * limit(amble_cosine(angle), 0, 1);
    wanted[0] = speed * amble_sine(*yaw);
    wanted[1] = 0;
    wanted[2] = speed * amble_cosine(*yaw);
}

/// One step of buoyancy and drag, both of which grow as the body goes in.
static void float_step(const amble_module_data *self, float immersed, const float wanted[3], float dt,
                       float velocity[3])
{
    const float wet = limit(immersed, 0, 1);
    velocity[1] += GRAVITY * limit(immersed - 1, -1, MOST_LIFT) * dt;
    for (int axis = 0; axis < 3; axis++) {
        const float slip = velocity[axis] - wanted[axis];
        const float drag = (axis == 1 ? VERTICAL_DRAG : self->settings[DRAG]) + SPLASH_DRAG * fabsf(slip);
        velocity[axis] = wanted[axis] + slip * amble_exponential(-wet * drag * dt);
    }
}

static bool move(const amble_module_data *self, amble_module_call *call)
{
    Swimmer *swimmer = self->gameplay;
    amble_motion motion = {.size = sizeof motion};
    amble_module_motion(call, &motion);
    float immersed = immersion(self, &motion);
    swimmer->depth = immersed < 0 ? 0 : water_depth(self, call, immersed);
    if (swimmer->depth < STANDING_DEPTH) {
        amble_module_event(call, EVENT_LEAVE);
        return false;
    }

    amble_input input = {.size = sizeof input};
    amble_module_input(call, &input);
    const float top_speed = self->settings[SPEED] * GAIT_PACES[input.gait] * amble_module_speed_scale(call);
    const int steps = 1 + (int)(amble_module_dt(call) / LONGEST_STEP * 0.999f);
    const float dt = amble_module_dt(call) / (float)steps;
    float velocity[3];
    float mean[3] = {0};
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] = motion.velocity[axis] + swimmer->gain[axis];
    for (int step = 0; step < steps; step++) {
        float wanted[3];
        steer(self, &input, top_speed, dt, &motion.yaw, wanted);
        float_step(self, immersed, wanted, dt, velocity);
        immersed -= velocity[1] * dt / ((const SwimSetup *)self->setup)->draft;
        for (int axis = 0; axis < 3; axis++)
            mean[axis] += velocity[axis] / (float)steps;
    }
    for (int axis = 0; axis < 3; axis++)
        swimmer->gain[axis] = velocity[axis] - mean[axis];
    amble_module_slide(call, mean, motion.yaw);
    return true;
}

static void teleport(const amble_module_data *self, const amble_module_teleport *moved)
{
    turn_vector(((Swimmer *)self->gameplay)->gain, moved->turn);
}

// The pose

static int32_t play_loop(amble_module_call *call, ExampleClip clip, float *time, float rate)
{
    const float from = *time;
    const float to = from + rate * amble_module_dt(call);
    *time = to - clip.duration * floorf(to / clip.duration);
    return amble_module_play(call, clip.index, from, to);
}

/// From 1 in open water to 0 in the shallows, or near a wall ahead.
static float room_to_lie(const amble_module_data *self, const amble_motion *motion, amble_module_call *call)
{
    const Swimmer *swimmer = self->gameplay;
    const float draft = ((const SwimSetup *)self->setup)->draft;
    const double chest[3] = {motion->position[0], motion->position[1] + 0.9f * draft, motion->position[2]};
    float ahead[3] = {0, 0, STROKE_ROOM * draft};
    turn_vector(ahead, motion->yaw);
    amble_hit wall = {.size = sizeof wall, .distance = STROKE_ROOM * draft};
    amble_module_ray(call, chest, ahead, &wall);
    return ease_between(swimmer->depth, FLOATING_DEPTH, STROKE_DEPTH) *
           ease_between(wall.distance / draft, 1, STROKE_ROOM);
}

/// It treads water at rest, and lies down into the stroke as it gathers speed.
static int32_t animate(const amble_module_data *self, amble_module_call *call)
{
    const SwimSetup *setup = self->setup;
    Stroke *stroke = self->cosmetic;
    amble_motion motion = {.size = sizeof motion};
    amble_module_motion(call, &motion);
    amble_input input = {.size = sizeof input};
    amble_module_input(call, &input);
    turn_vector(motion.velocity, -motion.yaw);
    const float pace = motion.velocity[2] / (STROKE_SPEED * setup->draft / MANNEQUIN_DRAFT);
    const float wanted =
        stick_length(&input) > 0 ? room_to_lie(self, &motion, call) * ease_between(pace, 0.1f, 0.65f) : 0;
    stroke->weight = mix(wanted, stroke->weight, amble_exponential(-amble_module_dt(call) / LYING_TIME));
    const int32_t treading = play_loop(call, setup->tread, &stroke->tread_time, 1);
    const int32_t swimming = play_loop(call, setup->stroke, &stroke->stroke_time, limit(pace, 0.7f, 1.6f));
    return amble_module_blend(call, treading, swimming, stroke->weight);
}

static void update(const amble_module_data *self, amble_module_call *call)
{
    (void)call;
    if (!self->is_active)
        *(Stroke *)self->cosmetic = (Stroke){0};
}

// The game's side

static bool validate(const amble_module_data *self)
{
    const Swimmer *swimmer = self->gameplay;
    const Stroke *stroke = self->cosmetic;
    return fabs(swimmer->surface) < 1e12 &&
           isfinite(swimmer->gain[0] + swimmer->gain[1] + swimmer->gain[2] + swimmer->depth +
                    stroke->tread_time + stroke->stroke_time + stroke->weight);
}

bool swimming_set_surface(const amble_archetype *archetype, amble_character *character, const double *height)
{
    amble_module_data data = {.size = sizeof data};
    if ((height && !(fabs(*height) < 1e12)) ||
        !amble_character_module(archetype, character, SWIMMING_MODULE.name, &data))
        return false;
    Swimmer *swimmer = data.gameplay;
    swimmer->has_water = height != NULL;
    swimmer->surface = height ? *height : 0;
    return true;
}

const amble_module SWIMMING_MODULE = {
    .size = sizeof SWIMMING_MODULE,
    .kind = AMBLE_MODULE_CONTROLLER,
    .name = "swimming",
    .mode = MODE_SWIM,
    .blend_time = 0.5f,
    .settings = SETTINGS,
    .setting_count = SETTING_COUNT,
    .events = EVENTS,
    .event_count = EVENT_COUNT,
    .setup_size = sizeof(SwimSetup),
    .gameplay_size = sizeof(Swimmer),
    .cosmetic_size = sizeof(Stroke),
    .create = create,
    .begin = begin,
    .move = move,
    .animate = animate,
    .update = update,
    .teleport = teleport,
    .validate = validate,
};
