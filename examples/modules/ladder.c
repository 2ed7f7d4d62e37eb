// A climb is one path, along which the stick moves a single number. The mount, the loop and the step off at
// the top lie end to end on it, and going down plays them backward.
#include "ladder.h"

#include "ladder_fit.h"
#include "scalars.h"

enum {
    RATE,
    JUMP_SPEED,
    SETTING_COUNT
};

static const amble_module_setting SETTINGS[SETTING_COUNT] = {
    [RATE] = {"ladder.rate", 1.2f, 0.2f, 4, "", "The play rate of a climb, with the stick fully pushed."},
    [JUMP_SPEED] = {"ladder.jump_speed", 2.5f, 0, 10, "m/s",
                    "How fast a jump leaves a ladder, backward and up."},
};

enum {
    EVENT_MOUNT,
    EVENT_RUNG,
    EVENT_LEAVE,
    EVENT_COUNT
};

static const char *const EVENTS[EVENT_COUNT] = {"ladder.mount", "ladder.rung", "ladder.leave"};

static const float ALIGNING_TIME = 0.14f; ///< Seconds in which the way left to the path shrinks to 37%.
static const float TURN_RATE = 6;         ///< Radians a second, at most.
static const float WALKING_OFF = 0.82f;   ///< How far through the step off at the top the stick takes over.
static const float GRIPPING_TIME = 0.28f; ///< Seconds over which IK fades in, and out.
static const float STARTING_TIME = 0.2f;  ///< Seconds from rest to the full rate.
static const float PASSING_SPEED =
    1;                           ///< m/s. One that flies this much faster past the rungs than at them misses.
static const float REACH = 0.4f; ///< Metres from the path within which a character takes hold.
static const float MOUNTING_STICK = 0.7f; ///< The cosine of the angle within which the stick must point.
static const float DEAD_STICK = 0.3f;

/// Gameplay state.
typedef struct Climb {
    Ladder ladder; ///< It has no rungs if there is none.
    /// From -1 to 0 is the mount, and from there each rung is 1. The step off at the top is 1 more.
    float place;
    float rate;      ///< The play rate, which is negative on the way down.
    float offset[3]; ///< From the path to the capsule, in the ladder's frame. It fades, as does the next.
    float yaw_offset;
} Climb;

/// Cosmetic state.
typedef struct ClimbPose {
    float last_place;
    float grip; ///< The weight of the limbs' goals, from 0 to 1.
    float corrections[LADDER_LIMBS][3];
} ClimbPose;

// The path

/// The place at which the step off at the top begins.
static float last_rung(const LadderSetup *setup, const Ladder *ladder)
{
    return (float)ladder->rungs - setup->top_rungs;
}

static bool is_odd(float whole)
{
    return whole != 2 * floorf(whole / 2);
}

/// One clip's stretch of the path.
typedef struct Stretch {
    ExampleClip clip;
    float start;   ///< The place at which its time is 0.
    float seconds; ///< Of the clip, for each unit of place.
} Stretch;

static Stretch stretch_at(const LadderSetup *setup, const Ladder *ladder, float place)
{
    const float last = last_rung(setup, ladder);
    const ExampleClip top = setup->tops[is_odd(last)];
    if (place < 0)
        return (Stretch){setup->mount, -1, setup->mount.duration};
    return place > last ? (Stretch){top, last, top.duration}
                        : (Stretch){setup->climb, 0, setup->climb.duration / 2};
}

/// The place that is some seconds of clips further on, or back.
static float place_after(const LadderSetup *setup, const Ladder *ladder, float place, float seconds)
{
    const float last = last_rung(setup, ladder);
    const float mount = setup->mount.duration;
    const float rung = setup->climb.duration / 2;
    const float top = setup->tops[is_odd(last)].duration;
    const float time = limit(place, -1, 0) * mount + limit(place, 0, last) * rung +
                       limit(place - last, 0, 1) * top + seconds;
    return limit(time / mount, -1, 0) + limit(time / rung, 0, last) + limit((time - last * rung) / top, 0, 1);
}

/// The root at a place, from the ladder's foot and in its frame. Heights are scaled to the real rungs.
static void path_at(const LadderSetup *setup, const Ladder *ladder, float place, amble_module_call *call,
                    float root[3])
{
    const Stretch stretch = stretch_at(setup, ladder, place);
    float end[3];
    amble_module_clip_root(call, stretch.clip.index, (place - stretch.start) * stretch.seconds, root);
    amble_module_clip_root(call, stretch.clip.index, stretch.clip.duration, end);
    const bool is_at_top = place > last_rung(setup, ladder);
    root[0] = 0;
    root[1] = ladder->spacing *
              (is_at_top ? stretch.start + setup->top_rungs * root[1] / end[1] : limit(place, 0, INFINITY));
    root[2] -= setup->distance + (place < 0 ? setup->mount_travel : 0);
}

/// How far the stick is pushed toward the rungs.
static float stick_up(const Ladder *ladder, amble_module_call *call, float *length)
{
    amble_input input = {.size = sizeof input};
    amble_module_input(call, &input);
    *length = stick_length(&input);
    return input.move[0] * amble_sine(ladder->yaw) + input.move[1] * amble_cosine(ladder->yaw);
}

// The move pass

/// A character takes hold when it walks in at either end, or flies into the rungs.
static bool begin(const amble_module_data *self, amble_module_call *call)
{
    const LadderSetup *setup = self->setup;
    Climb *climb = self->gameplay;
    const Ladder *ladder = &climb->ladder;
    const float last = last_rung(setup, ladder);
    if (last < 0)
        return false;
    float pushed;
    const float up = stick_up(ladder, call, &pushed);
    if (fabsf(up) <= MOUNTING_STICK * pushed || fabsf(up) <= DEAD_STICK)
        return false;

    amble_motion motion = {.size = sizeof motion};
    amble_module_motion(call, &motion);
    float offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (float)(motion.position[axis] - ladder->foot[axis]);
    turn_vector(offset, -ladder->yaw);
    turn_vector(motion.velocity, -ladder->yaw);
    const bool flies = motion.mode == AMBLE_MODE_AIR;
    if (flies &&
        (up < 0 || motion.velocity[2] < 0 || fabsf(motion.velocity[0]) > motion.velocity[2] + PASSING_SPEED))
        return false;
    const float place = flies    ? limit(floorf(offset[1] / ladder->spacing + 0.5f), 0, last)
                        : up > 0 ? -1
                                 : last + 1;
    float root[3];
    path_at(setup, ladder, place, call, root);
    for (int axis = 0; axis < 3; axis++)
        offset[axis] -= root[axis];

    // It begins at the distance from which aligning keeps the speed that it has.
    const float still_to_go = up > 0 ? -offset[2] : offset[2];
    if (!(fabsf(offset[0]) < REACH && fabsf(offset[1]) < REACH && still_to_go > -REACH &&
          still_to_go < ALIGNING_TIME * fabsf(motion.velocity[2]) + 0.05f))
        return false;
    *climb = (Climb){*ladder,
                     place,
                     place < 0 ? self->settings[RATE] : 0,
                     {offset[0], offset[1], offset[2]},
                     shortest_turn(motion.yaw - ladder->yaw)};
    amble_module_event(call, EVENT_MOUNT);
    return true;
}

/// Whether something is in the way of the next rung.
static bool is_blocked(const Ladder *ladder, float direction, amble_module_call *call)
{
    amble_capsule trunk;
    amble_module_capsule(call, &trunk);
    trunk.radius /= 2;
    trunk.bottom[1] += ladder->spacing / 2;
    trunk.height -= ladder->spacing / 2;
    return amble_module_sweep(call, &trunk, (float[3]){0, direction * ladder->spacing, 0}, NULL);
}

/// The nearest whole place in a direction.
static float whole_place(float place, float direction)
{
    return direction > 0 ? -floorf(-place) : floorf(place);
}

/// Moves along the path. With the stick at rest it goes on to a whole place, where every limb has a hold.
static void advance(const amble_module_data *self, amble_module_call *call)
{
    Climb *climb = self->gameplay;
    const Ladder *ladder = &climb->ladder;
    const float last = last_rung(self->setup, ladder);
    float pushed;
    const float up = stick_up(ladder, call, &pushed);
    const bool is_on_rungs = climb->place >= (up > 0 ? 0 : 1) && climb->place < last;
    const bool goes = fabsf(up) > DEAD_STICK && !(is_on_rungs && is_blocked(ladder, copysignf(1, up), call));
    const float goal = goes ? (up > 0 ? last + 1 : -1) : whole_place(climb->place, climb->rate);

    const float dt = amble_module_dt(call);
    const float seconds = stretch_at(self->setup, ladder, climb->place).seconds;
    const float acceleration = self->settings[RATE] / STARTING_TIME;
    const float fastest = self->settings[RATE] * (goes ? fabsf(up) * amble_module_speed_scale(call) : 1) *
                          mix(0.1f, 1, ease_between(fabsf(climb->yaw_offset), 1.5f, 0.5f));
    const float braked = goes ? fastest : sqrtf(2 * acceleration * fabsf(goal - climb->place) * seconds);
    const float wanted = copysignf(limit(braked, 0, fastest), goal - climb->place);
    const float before = climb->rate;
    climb->rate += limit(wanted - before, -acceleration * dt, acceleration * dt);
    const float place = place_after(self->setup, ladder, climb->place, (before + climb->rate) / 2 * dt);
    const bool arrives = (goal - climb->place) * (goal - place) <= 0;
    const float reached = arrives ? goal : place;
    if (reached > 0 && reached <= last &&
        whole_place(reached, -climb->rate) != whole_place(climb->place, -climb->rate))
        amble_module_event(call, EVENT_RUNG);
    climb->place = reached;
    climb->rate = arrives ? 0 : climb->rate;
}

static bool jump_off(const amble_module_data *self, amble_module_call *call)
{
    const Climb *climb = self->gameplay;
    const bool hangs = climb->place >= 0 && climb->place < last_rung(self->setup, &climb->ladder) + 0.5f;
    if (!hangs || !amble_module_take_jump(call))
        return false;
    amble_motion motion = {.size = sizeof motion};
    amble_module_motion(call, &motion);
    float velocity[3] = {0, self->settings[JUMP_SPEED], -self->settings[JUMP_SPEED]};
    turn_vector(velocity, climb->ladder.yaw);
    amble_module_slide(call, velocity, motion.yaw);
    return true;
}

/// Puts the capsule on the path, but for what is left of its way there. In the air, foot placement is off.
static void follow_path(const LadderSetup *setup, Climb *climb, uint32_t mode, amble_module_call *call)
{
    const Ladder *ladder = &climb->ladder;
    const float dt = amble_module_dt(call);
    const float left = amble_exponential(-dt / ALIGNING_TIME);
    float root[3];
    path_at(setup, ladder, climb->place, call, root);
    for (int axis = 0; axis < 3; axis++) {
        climb->offset[axis] *= left;
        root[axis] += climb->offset[axis];
    }
    climb->yaw_offset -= limit(climb->yaw_offset * (1 - left), -TURN_RATE * dt, TURN_RATE * dt);
    turn_vector(root, ladder->yaw);

    amble_motion before = {.size = sizeof before};
    amble_module_motion(call, &before);
    amble_motion motion = {sizeof motion, mode, .yaw = ladder->yaw + climb->yaw_offset};
    for (int axis = 0; axis < 3; axis++) {
        motion.position[axis] = ladder->foot[axis] + root[axis];
        motion.velocity[axis] = dt > 1e-4f ? (float)(motion.position[axis] - before.position[axis]) / dt : 0;
    }
    amble_module_place(call, &motion);
}

static bool move(const amble_module_data *self, amble_module_call *call)
{
    Climb *climb = self->gameplay;
    bool stays = !jump_off(self, call);
    if (stays && amble_module_dt(call) > 0) {
        advance(self, call);
        float pushed;
        const float up = stick_up(&climb->ladder, call, &pushed);
        const float end = last_rung(self->setup, &climb->ladder) + (up > DEAD_STICK ? WALKING_OFF : 1);
        stays = climb->place > -1 && climb->place < end;
        follow_path(self->setup, climb, stays ? AMBLE_MODE_AIR : AMBLE_MODE_GROUND, call);
    }
    if (!stays)
        amble_module_event(call, EVENT_LEAVE);
    return stays;
}

// The pose

static int32_t animate(const amble_module_data *self, amble_module_call *call)
{
    const Climb *climb = self->gameplay;
    const ClimbPose *pose = self->cosmetic;
    const Stretch stretch = stretch_at(self->setup, &climb->ladder, climb->place);
    const float from = pose->grip > 0 ? pose->last_place : climb->place;
    return amble_module_play(call, stretch.clip.index, (from - stretch.start) * stretch.seconds,
                             (climb->place - stretch.start) * stretch.seconds);
}

static void update(const amble_module_data *self, amble_module_call *call)
{
    ClimbPose *pose = self->cosmetic;
    pose->last_place = ((const Climb *)self->gameplay)->place;
    const float step = amble_module_dt(call) / GRIPPING_TIME;
    pose->grip = limit(pose->grip + (self->is_active ? step : -step), 0, 1);
}

/// On the rungs, each limb has its own place. At either end the clip leads, and keeps what the fit added to
/// it where it meets the loop.
static void fit_limb(const LadderSetup *setup, const Climb *climb, uint32_t limb, float position[3])
{
    const float spacing = climb->ladder.spacing;
    const float rungs = limit(climb->place, 0, last_rung(setup, &climb->ladder));
    const float beyond = fabsf(climb->place - rungs);
    const LadderLimb *measured = &setup->limbs[limb];
    const float *posed = climb->place < 0 ? measured->in_mount : measured->in_tops[is_odd(rungs)];
    float fitted[3];
    ladder_limb_position(setup, limb, spacing, rungs, fitted);
    const float scaled = (spacing / setup->spacing - 1) * (position[1] - posed[1]);
    for (int axis = 0; axis < 3; axis++) {
        const float added = fitted[axis] - posed[axis] + (axis == 1 ? scaled : 0);
        position[axis] =
            beyond == 0 ? fitted[axis] : position[axis] + added * ease_between(beyond, 0.9f, 0.55f);
    }
}

/// How far a limb's goal must move for its contact to be on the ladder, in the body's frame.
static void find_correction(const amble_module_data *self, amble_module_call *call, uint32_t limb, float yaw,
                            float correction[3])
{
    const LadderLimb *measured = &((const LadderSetup *)self->setup)->limbs[limb];
    amble_transform end;
    amble_transform contact;
    float goal[3];
    amble_module_joint(call, measured->end, &end);
    amble_module_joint(call, measured->contact, &contact);
    amble_module_goal(call, limb, goal);
    float fitted[3] = {contact.translation[0], contact.translation[1], contact.translation[2]};
    turn_vector(fitted, -yaw);
    fit_limb(self->setup, self->gameplay, limb, fitted);
    turn_vector(fitted, yaw);
    for (int axis = 0; axis < 3; axis++)
        correction[axis] = fitted[axis] + end.translation[axis] - contact.translation[axis] - goal[axis];
    turn_vector(correction, -yaw);
}

/// After the climb, its last corrections fade out.
static void set_goals(const amble_module_data *self, amble_module_call *call)
{
    ClimbPose *pose = self->cosmetic;
    for (uint32_t limb = 0; pose->grip > 0 && limb < LADDER_LIMBS; limb++) {
        amble_motion motion = {.size = sizeof motion};
        amble_module_motion(call, &motion);
        float *correction = pose->corrections[limb];
        if (self->is_active)
            find_correction(self, call, limb, motion.yaw, correction);
        float posed[3];
        float goal[3] = {correction[0], correction[1], correction[2]};
        amble_module_goal(call, limb, posed);
        turn_vector(goal, motion.yaw);
        for (int axis = 0; axis < 3; axis++)
            goal[axis] = posed[axis] + goal[axis] * ease_between(pose->grip, 0, 1);
        amble_module_set_goal(call, limb, goal);
        amble_module_line(call, posed, goal, 0xffc933);
    }
}

// The game's side

static bool is_sound(const Ladder *ladder)
{
    return fabs(ladder->foot[0]) + fabs(ladder->foot[1]) + fabs(ladder->foot[2]) < 1e12 &&
           fabsf(ladder->yaw) < 1e6f && ladder->spacing >= 0.1f && ladder->spacing <= 0.6f &&
           ladder->rungs >= LADDER_FEWEST_RUNGS && ladder->rungs <= LADDER_MOST_RUNGS;
}

static bool validate(const amble_module_data *self)
{
    const Climb *climb = self->gameplay;
    const ClimbPose *pose = self->cosmetic;
    return (climb->ladder.rungs == 0 || is_sound(&climb->ladder)) &&
           isfinite(climb->place + climb->rate + climb->offset[0] + climb->offset[1] + climb->offset[2] +
                    climb->yaw_offset + pose->last_place + pose->grip);
}

bool ladder_offer(const amble_archetype *archetype, amble_character *character, const Ladder *ladder)
{
    amble_module_data data = {.size = sizeof data};
    if ((ladder && !is_sound(ladder)) ||
        !amble_character_module(archetype, character, LADDER_MODULE.name, &data))
        return false;
    if (!data.is_active)
        ((Climb *)data.gameplay)->ladder = ladder ? *ladder : (Ladder){0};
    return true;
}

const amble_module LADDER_MODULE = {
    .size = sizeof LADDER_MODULE,
    .kind = AMBLE_MODULE_ACTION,
    .name = "ladder",
    .mode = MODE_LADDER,
    .settings = SETTINGS,
    .setting_count = SETTING_COUNT,
    .events = EVENTS,
    .event_count = EVENT_COUNT,
    .setup_size = sizeof(LadderSetup),
    .gameplay_size = sizeof(Climb),
    .cosmetic_size = sizeof(ClimbPose),
    .create = ladder_measure,
    .begin = begin,
    .move = move,
    .animate = animate,
    .update = update,
    .set_goals = set_goals,
    .validate = validate,
};
