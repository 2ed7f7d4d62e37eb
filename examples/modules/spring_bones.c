// The algorithm of the VRMC_springBone specification. A joint's tail is a ball on a rod. In each step it
// keeps some of its velocity, is pushed along the animated direction and by gravity, goes back to the rod's
// length, and is pushed out of the colliders. The joint then turns to point at it.
//
// The specification steps once a frame, so its motion depends on the frame rate. This steps 60 times a second
// at any tick rate, on poses that are interpolated between ticks.
#include "spring_bones.h"

#include "frames.h"

#include <stdio.h>
#include <string.h>

#define STEP_RATE 60.0f
#define STEP_SLACK 0.001f ///< A step that falls within this many steps of a tick's end is taken at its end.
#define FURTHEST 1e9f     ///< Metres from the capsule, of anything in the state.
#define FURTHEST_MOVE 100 ///< Metres. A capsule that goes further in one tick starts its tails afresh.

enum {
    NONE = -1,
    COLOR_ROD = 0xe060c0
};

// The setup, which all of an archetype's characters share

typedef struct Spring {
    amble_spring_joint desc;
    int32_t parent; ///< The nearest spring above it, or NONE for the root of a chain.
    Vec axis;       ///< Toward the tail, in the joint's axes.
    float length;
} Spring;

/// *Anchors* are the joints that drive the springs: the roots of chains, the centres, and the colliders'
/// joints.
typedef struct Anchors {
    int32_t count;
    int16_t joints[AMBLE_MAX_JOINTS];
    int16_t of_joint[AMBLE_MAX_JOINTS]; ///< Each joint's index among them, or NONE.
} Anchors;

typedef struct Setup {
    Spring *springs; ///< Parents come first.
    amble_spring_collider *colliders;
    int32_t spring_count;
    int32_t collider_count;
    Anchors anchors;
} Setup;

static int32_t count_springs(const amble_pack *pack)
{
    amble_spring_joint spring = {.size = sizeof spring};
    uint32_t count = 0;
    while (amble_pack_spring_joint(pack, count, &spring))
        count++;
    return (int32_t)count;
}

/// The index of the nearest spring above a spring, or NONE.
static int32_t find_parent(const amble_pack *pack, int32_t index)
{
    amble_spring_joint spring = {.size = sizeof spring};
    amble_joint joint = {.size = sizeof joint};
    amble_pack_spring_joint(pack, (uint32_t)index, &spring);
    // Going up, both the joints' indices and the springs' only fall.
    for (int32_t above = spring.joint; amble_pack_joint(pack, (uint32_t)above, &joint);
         above = joint.parent) {
        while (spring.joint > joint.parent && index > 0)
            amble_pack_spring_joint(pack, (uint32_t)--index, &spring);
        if (spring.joint == joint.parent)
            return index;
    }
    return NONE;
}

static void add_anchor(Anchors *anchors, int32_t joint)
{
    if (joint == NONE || anchors->of_joint[joint] != NONE)
        return;
    anchors->of_joint[joint] = (int16_t)anchors->count;
    anchors->joints[anchors->count++] = (int16_t)joint;
}

static void find_anchors(const amble_pack *pack, Anchors *anchors)
{
    anchors->count = 0;
    for (int joint = 0; joint < AMBLE_MAX_JOINTS; joint++)
        anchors->of_joint[joint] = NONE;
    amble_spring_joint spring = {.size = sizeof spring};
    for (uint32_t i = 0; amble_pack_spring_joint(pack, i, &spring); i++) {
        add_anchor(anchors, spring.center);
        if (find_parent(pack, (int32_t)i) == NONE)
            add_anchor(anchors, spring.joint);
    }
    amble_spring_collider collider = {.size = sizeof collider};
    for (uint32_t i = 0; amble_pack_spring_collider(pack, i, &collider); i++)
        add_anchor(anchors, collider.joint);
}

static bool create(void *memory, const void *user, amble_module_call *call, amble_error *error)
{
    Setup *setup = memory;
    const amble_pack *pack = amble_module_pack(call);
    if (pack != user) {
        snprintf(error->message, sizeof error->message, "it was described for another pack");
        return false;
    }
    amble_spring_collider collider = {.size = sizeof collider};
    while (amble_pack_spring_collider(pack, (uint32_t)setup->collider_count, &collider))
        setup->collider_count++;
    setup->spring_count = count_springs(pack);
    setup->springs = amble_module_allocate(call, (size_t)setup->spring_count * sizeof(Spring), error);
    setup->colliders =
        amble_module_allocate(call, (size_t)(setup->collider_count + 1) * sizeof collider, error);
    if (!setup->springs || !setup->colliders)
        return false;
    for (int32_t i = 0; i < setup->spring_count; i++) {
        Spring *spring = &setup->springs[i];
        spring->desc.size = sizeof spring->desc;
        amble_pack_spring_joint(pack, (uint32_t)i, &spring->desc);
        spring->parent = find_parent(pack, i);
        spring->length = vec_length(vec_load(spring->desc.tail));
        spring->axis = vec_scale(vec_load(spring->desc.tail), 1 / spring->length);
    }
    for (uint32_t i = 0; amble_pack_spring_collider(pack, i, &collider); i++)
        setup->colliders[i] = collider;
    find_anchors(pack, &setup->anchors);
    return true;
}

// The state, which is in every snapshot

/// In the frame of the spring's centre, or in character space if it has none.
typedef struct Tail {
    Vec position;
    Vec previous; ///< One step earlier.
} Tail;

/// After the tails comes each anchor's frame in the last pose.
typedef struct State {
    double origin[3]; ///< Where character space was in the world, for the last pose.
    float clock;      ///< The fraction of a step that has passed since the last step.
    uint32_t is_started;
    Tail tails[];
} State;

static Frame *last_anchors(const Setup *setup, State *state)
{
    return (Frame *)(state->tails + setup->spring_count);
}

/// Applies a rigid motion to all that the state keeps in character space.
static void move_state(const Setup *setup, State *state, Frame motion)
{
    for (int32_t i = 0; i < setup->spring_count; i++) {
        Tail *tail = &state->tails[i];
        if (setup->springs[i].desc.center == NONE)
            *tail = (Tail){frame_point(motion, tail->position), frame_point(motion, tail->previous)};
    }
    Frame *anchors = last_anchors(setup, state);
    for (int32_t i = 0; i < setup->anchors.count; i++)
        anchors[i] = frame_mul(motion, anchors[i]);
}

/// Character space moves with the capsule, and the tails stay behind in the world. That is what swings them.
static void follow_capsule(const Setup *setup, State *state, amble_module_call *call)
{
    amble_motion motion = {.size = sizeof motion};
    amble_module_motion(call, &motion);
    float back[3] = {0};
    for (int i = 0; i < 3; i++) {
        const double distance = state->origin[i] - motion.position[i];
        if (fabs(distance) < FURTHEST_MOVE)
            back[i] = (float)distance;
        else
            state->is_started = 0;
        state->origin[i] = motion.position[i];
    }
    move_state(setup, state, (Frame){vec_load(back), NO_ROTATION});
}

static void teleport(const amble_module_data *self, const amble_module_teleport *teleport)
{
    State *state = self->cosmetic;
    const double sine = amble_sine(teleport->turn);
    const double cosine = amble_cosine(teleport->turn);
    const double x = state->origin[0] - teleport->from[0];
    const double z = state->origin[2] - teleport->from[2];
    state->origin[0] = teleport->to[0] + (cosine * x + sine * z);
    state->origin[1] = teleport->to[1] + (state->origin[1] - teleport->from[1]);
    state->origin[2] = teleport->to[2] + (cosine * z - sine * x);
    const Rotation turn = {{0, amble_sine(teleport->turn / 2), 0}, amble_cosine(teleport->turn / 2)};
    move_state(self->setup, state, (Frame){{0, 0, 0}, turn});
}

static void reset(const amble_module_data *self)
{
    ((State *)self->cosmetic)->is_started = 0;
}

static bool is_near(Vec v)
{
    return fabsf(v.x) <= FURTHEST && fabsf(v.y) <= FURTHEST && fabsf(v.z) <= FURTHEST;
}

static bool validate(const amble_module_data *self)
{
    const Setup *setup = self->setup;
    State *state = self->cosmetic;
    bool is_sound = state->clock >= 0 && state->clock <= 1;
    for (int32_t i = 0; i < setup->spring_count; i++)
        is_sound &= is_near(state->tails[i].position) && is_near(state->tails[i].previous);
    const Frame *anchors = last_anchors(setup, state);
    for (const Frame *anchor = anchors; anchor < anchors + setup->anchors.count; anchor++)
        is_sound &=
            is_near(anchor->position) && is_near(anchor->rotation.v) && fabsf(anchor->rotation.w) <= 2;
    return is_sound;
}

// A step

typedef struct Capsule {
    Vec from;
    Vec span;
} Capsule;

/// What the steps of one tick work with. All is in character space, unless it says otherwise.
typedef struct Solver {
    const Setup *setup;
    State *state;
    Frame animated[AMBLE_MAX_JOINTS]; ///< Each anchor, in this tick's pose.
    Frame offsets[AMBLE_MAX_JOINTS]; ///< Each spring that has a parent, relative to that in this tick's pose.

    // At the time of the present step:
    Frame anchors[AMBLE_MAX_JOINTS];
    Capsule capsules[AMBLE_MAX_SPRING_COLLIDERS];
    Frame swung[AMBLE_MAX_JOINTS];     ///< Each spring's joint.
    Rotation swings[AMBLE_MAX_JOINTS]; ///< What each spring adds to the rotation that its parent gives it.
} Solver;

static Frame read_joint(amble_module_call *call, int32_t joint)
{
    amble_transform transform;
    amble_module_joint(call, joint, &transform);
    return (Frame){vec_load(transform.translation), {vec_load(transform.rotation), transform.rotation[3]}};
}

static void read_pose(Solver *solver, amble_module_call *call)
{
    const Setup *setup = solver->setup;
    for (int32_t i = 0; i < setup->anchors.count; i++)
        solver->animated[i] = read_joint(call, setup->anchors.joints[i]);
    for (int32_t i = 0; i < setup->spring_count; i++) {
        const Spring *spring = &setup->springs[i];
        solver->swung[i] = read_joint(call, spring->desc.joint);
        if (spring->parent != NONE)
            solver->offsets[i] = frame_mul(frame_inverse(solver->swung[spring->parent]), solver->swung[i]);
    }
}

/// Puts the anchors and the colliders a fraction of the way from the last pose to this one.
static void place_anchors(Solver *solver, float alpha)
{
    const Setup *setup = solver->setup;
    const Frame *last = last_anchors(setup, solver->state);
    for (int32_t i = 0; i < setup->anchors.count; i++)
        solver->anchors[i] =
            alpha < 1 ? frame_blend(last[i], solver->animated[i], alpha) : solver->animated[i];
    for (int32_t i = 0; i < setup->collider_count; i++) {
        const amble_spring_collider *collider = &setup->colliders[i];
        const Frame frame = solver->anchors[setup->anchors.of_joint[collider->joint]];
        const Vec from = frame_point(frame, vec_load(collider->from));
        solver->capsules[i] = (Capsule){from, vec_sub(frame_point(frame, vec_load(collider->to)), from)};
    }
}

static Frame center_of(const Solver *solver, const Spring *spring)
{
    const int32_t center = spring->desc.center;
    return center == NONE ? (Frame){{0, 0, 0}, NO_ROTATION}
                          : solver->anchors[solver->setup->anchors.of_joint[center]];
}

/// Puts each tail at rest where the pose that has just been read has it.
static void start(Solver *solver)
{
    const Setup *setup = solver->setup;
    place_anchors(solver, 1);
    for (int32_t i = 0; i < setup->spring_count; i++) {
        const Spring *spring = &setup->springs[i];
        const Vec tail = frame_point(frame_inverse(center_of(solver, spring)),
                                     frame_point(solver->swung[i], vec_load(spring->desc.tail)));
        solver->state->tails[i] = (Tail){tail, tail};
    }
    solver->state->clock = 0;
    solver->state->is_started = 1;
}

/// The direction of a rod from `head`, once its tail is out of each collider in turn.
static Vec collide(const Solver *solver, const Spring *spring, Vec head, Vec direction)
{
    for (int32_t i = 0; i < solver->setup->collider_count; i++) {
        if (!(spring->desc.colliders[i / 32] >> i % 32 & 1))
            continue;
        const Capsule *capsule = &solver->capsules[i];
        const Vec rod = vec_scale(direction, spring->length);
        Vec away = vec_sub(vec_add(head, rod), capsule->from);
        const float along = vec_dot(away, capsule->span);
        const float span_squared = vec_dot(capsule->span, capsule->span);
        if (along > 0)
            away = vec_sub(away, vec_scale(capsule->span, along < span_squared ? along / span_squared : 1));
        const float reach = solver->setup->colliders[i].radius + spring->desc.radius;
        if (vec_dot(away, away) >= reach * reach)
            continue;
        const Vec push = vec_scale(vec_direction(away, direction), reach - vec_length(away));
        direction = vec_direction(vec_add(rod, push), direction);
    }
    return direction;
}

/// Swings every spring, with the anchors `alpha` of the way through the tick. A `fraction` of 1 is a step,
/// which is kept. Less only shows how far the next step has got, so the motion is smooth between steps.
static void swing(Solver *solver, float alpha, float fraction)
{
    const Setup *setup = solver->setup;
    place_anchors(solver, alpha);
    for (int32_t i = 0; i < setup->spring_count; i++) {
        const Spring *spring = &setup->springs[i];
        const amble_spring_joint *desc = &spring->desc;
        const Frame joint = spring->parent == NONE
                                ? solver->anchors[setup->anchors.of_joint[desc->joint]]
                                : frame_mul(solver->swung[spring->parent], solver->offsets[i]);
        const Vec resting = rotate(joint.rotation, spring->axis);

        Tail *tail = &solver->state->tails[i];
        const Frame center = center_of(solver, spring);
        const Vec inertia =
            vec_scale(rotate(center.rotation, vec_sub(tail->position, tail->previous)), 1 - desc->drag);
        const Vec pull = vec_add(vec_scale(resting, desc->stiffness), vec_load(desc->gravity));
        const Vec travel = vec_scale(vec_add(inertia, vec_scale(pull, 1 / STEP_RATE)), fraction);
        const Vec rod = vec_sub(vec_add(frame_point(center, tail->position), travel), joint.position);
        const Vec direction = collide(solver, spring, joint.position, vec_direction(rod, resting));

        solver->swings[i] = rotation_between(resting, direction);
        solver->swung[i] = (Frame){joint.position, rotation_mul(solver->swings[i], joint.rotation)};
        if (fraction == 1) {
            const Vec end = vec_add(joint.position, vec_scale(direction, spring->length));
            *tail = (Tail){frame_point(frame_inverse(center), end), tail->position};
        }
    }
}

/// Takes the steps that fall within a tick, and leaves the springs as they are at its end.
static void advance(Solver *solver, float dt)
{
    const float steps = dt * STEP_RATE;
    float next = 1 - solver->state->clock; // Counted in steps, from the start of the tick.
    while (next < steps - STEP_SLACK) {
        swing(solver, next / steps, 1);
        next += 1;
    }
    const bool steps_at_end = next <= steps + STEP_SLACK;
    solver->state->clock = steps_at_end ? 0 : 1 - (next - steps);
    swing(solver, 1, steps_at_end ? 1 : solver->state->clock);
}

static void write_pose(const Solver *solver, amble_module_call *call)
{
    for (int32_t i = 0; i < solver->setup->spring_count; i++) {
        const amble_spring_joint *desc = &solver->setup->springs[i].desc;
        const Rotation turn = solver->swings[i];
        amble_module_rotate_joint(call, desc->joint, (const float[]){turn.v.x, turn.v.y, turn.v.z, turn.w});
        const Vec head = solver->swung[i].position;
        const Vec tail = frame_point(solver->swung[i], vec_load(desc->tail));
        amble_module_line(call, (const float[]){head.x, head.y, head.z},
                          (const float[]){tail.x, tail.y, tail.z}, COLOR_ROD);
    }
}

static void sway(const amble_module_data *self, amble_module_call *call)
{
    Solver solver; // Large, so only what is used is filled.
    const Setup *setup = solver.setup = self->setup;
    State *state = solver.state = self->cosmetic;
    follow_capsule(setup, state, call);
    read_pose(&solver, call);
    if (state->is_started) {
        advance(&solver, amble_module_dt(call));
    } else {
        start(&solver);
        swing(&solver, 1, 0);
    }
    write_pose(&solver, call);
    memcpy(last_anchors(setup, state), solver.animated, (size_t)setup->anchors.count * sizeof(Frame));
}

amble_module spring_bones_module(const amble_pack *pack)
{
    const int32_t spring_count = count_springs(pack);
    if (spring_count == 0)
        return (amble_module){.size = sizeof(amble_module), .name = "spring_bones"};
    Anchors anchors;
    find_anchors(pack, &anchors);
    return (amble_module){
        .size = sizeof(amble_module),
        .kind = AMBLE_MODULE_MODIFIER,
        .name = "spring_bones",
        .user = pack,
        .setup_size = sizeof(Setup),
        .cosmetic_size = (uint32_t)(sizeof(State) + (size_t)spring_count * sizeof(Tail) +
                                    (size_t)anchors.count * sizeof(Frame)),
        .create = create,
        .after_ik = sway,
        .teleport = teleport,
        .reset = reset,
        .validate = validate,
    };
}
