#include "parts.h"

#include <stdio.h>
#include <stdlib.h>

/// Joints hold at this many steps a second. A longer tick than the next is cut short.
static const dReal STEP_RATE = 240;
static const dReal LONGEST_TICK = 1;
static const dReal SHORTEST_TICK = 1e-5;
static const int SOLVER_ITERATIONS = 40;

/// Gravity stops at this speed of descent, in m/s.
static const dReal TERMINAL_SPEED = 40;
static const dReal FASTEST_SPIN = 40; ///< Radians a second.

static const dReal ROUNDING = 1e-4; ///< Metres.

amble_ode_ragdoll *amble_ode_ragdoll_create(amble_error *error)
{
    amble_ode_ragdoll *ragdoll = calloc(1, sizeof *ragdoll);
    if (ragdoll && dInitODE2(0)) {
        if (dAllocateODEDataForThread(dAllocateFlagBasicData))
            return ragdoll;
        dCloseODE();
    }
    if (error)
        snprintf(error->message, sizeof error->message, "out of memory while starting ODE");
    free(ragdoll);
    return NULL;
}

static void remove_parts(amble_ode_ragdoll *ragdoll)
{
    if (!ragdoll->world)
        return;
    for (int i = 0; i < ragdoll->part_count; i++)
        dGeomDestroy(ragdoll->parts[i].capsule);
    dJointGroupDestroy(ragdoll->contacts);
    dWorldDestroy(ragdoll->world);
    *ragdoll = (amble_ode_ragdoll){0};
}

void amble_ode_ragdoll_destroy(amble_ode_ragdoll *ragdoll)
{
    if (!ragdoll)
        return;
    remove_parts(ragdoll);
    free(ragdoll);
    dCloseODE();
}

static void create_capsule(OdePart *part)
{
    const amble_ragdoll_body *shape = &part->shape;
    const dVector3 first = {shape->ends[0][0], shape->ends[0][1], shape->ends[0][2]};
    const dVector3 last = {shape->ends[1][0], shape->ends[1][1], shape->ends[1][2]};
    dVector3 line;
    dSubtractVectors3(line, last, first);
    part->capsule = dCreateCapsule(NULL, shape->radius, dCalcVectorLength3(line));
    dGeomSetBody(part->capsule, part->body);
    dGeomSetOffsetPosition(part->capsule, first[0] + line[0] / 2, first[1] + line[1] / 2,
                           first[2] + line[2] / 2);
    dMatrix3 rotation;
    if (dSafeNormalize3(line)) { // A sphere has no line.
        dRFromZAxis(rotation, line[0], line[1], line[2]);
        dGeomSetOffsetRotation(part->capsule, rotation);
    }
}

static void create_body(dWorldID world, OdePart *part, const amble_ragdoll_state *state)
{
    const amble_ragdoll_body *shape = &part->shape;
    dMass mass;
    dQuaternion rotation;
    dMassSetParameters(&mass, shape->mass, 0, 0, 0, shape->inertia[0], shape->inertia[1], shape->inertia[2],
                       0, 0, 0);
    ode_rotation_load(rotation, state->frame.rotation);
    part->body = dBodyCreate(world);
    dBodySetMass(part->body, &mass);
    dBodySetPosition(part->body, state->frame.position[0], state->frame.position[1],
                     state->frame.position[2]);
    dBodySetQuaternion(part->body, rotation);
    dBodySetLinearVel(part->body, state->velocity[0], state->velocity[1], state->velocity[2]);
    dBodySetAngularVel(part->body, state->spin[0], state->spin[1], state->spin[2]);
}

/// A fresh world each time, so that nothing of an earlier fall can change this one.
static void place_parts(amble_ode_ragdoll *ragdoll, const amble_archetype *archetype,
                        const amble_character *character)
{
    remove_parts(ragdoll);
    ragdoll->world = dWorldCreate();
    ragdoll->contacts = dJointGroupCreate(0);
    dWorldSetQuickStepNumIterations(ragdoll->world, SOLVER_ITERATIONS);
    dWorldSetMaxAngularSpeed(ragdoll->world, FASTEST_SPIN);
    amble_ragdoll_body shape = {.size = sizeof shape};
    amble_ragdoll_state state = {.size = sizeof state};
    for (uint32_t i = 0; amble_ragdoll_describe(archetype, i, &shape); i++) {
        OdePart *part = &ragdoll->parts[ragdoll->part_count++];
        part->shape = shape;
        amble_ragdoll_read(archetype, character, i, &state);
        create_body(ragdoll->world, part, &state);
        create_capsule(part);
        if (shape.parent >= 0)
            ode_joint_create(ragdoll->world, part, &ragdoll->parts[shape.parent]);
    }
}

static void set_motors(amble_ode_ragdoll *ragdoll, const amble_archetype *archetype,
                       const amble_character *character)
{
    amble_ragdoll_motor motor = {.size = sizeof motor};
    for (int i = 0; i < ragdoll->part_count; i++)
        if (amble_ragdoll_drive(archetype, character, (uint32_t)i, &motor))
            ode_joint_drive(&ragdoll->parts[i], &motor);
}

/// Gives a part the velocities that take it to a frame in `dt` seconds.
static void steer(const OdePart *part, const amble_frame *frame, dReal dt)
{
    const dVector3 position = {frame->position[0], frame->position[1], frame->position[2]};
    dQuaternion rotation;
    dQuaternion turn;
    dVector3 step;
    dVector3 angles;
    dSubtractVectors3(step, position, dBodyGetPosition(part->body));
    ode_rotation_load(rotation, frame->rotation);
    dQMultiply2(turn, rotation, dBodyGetQuaternion(part->body));
    ode_rotation_vector(angles, turn);
    dBodySetLinearVel(part->body, step[0] / dt, step[1] / dt, step[2] / dt);
    dBodySetAngularVel(part->body, angles[0] / dt, angles[1] / dt, angles[2] / dt);
}

static void move_kinematic_parts(const amble_ode_ragdoll *ragdoll, const amble_archetype *archetype,
                                 const amble_character *character, dReal dt)
{
    amble_ragdoll_state target = {.size = sizeof target};
    for (int i = 0; i < ragdoll->part_count; i++) {
        const OdePart *part = &ragdoll->parts[i];
        const bool is_kinematic =
            amble_ragdoll_kinematic(archetype, character, (uint32_t)i, (float)dt, &target);
        if (is_kinematic)
            steer(part, &target.frame, dt);
        if (is_kinematic == (dBodyIsKinematic(part->body) != 0))
            continue;
        (is_kinematic ? dBodySetKinematic : dBodySetDynamic)(part->body);
        if (part->ball)
            ode_joint_enable(part, !is_kinematic);
    }
}

/// ODE's solver shuffles its rows by one global seed, so the ragdoll swaps in its own.
static void simulate(amble_ode_ragdoll *ragdoll, const amble_context *context,
                     const amble_character *character)
{
    const dReal dt = context->dt < LONGEST_TICK ? context->dt : LONGEST_TICK;
    const int count = 1 + (int)(dt * STEP_RATE * 0.999);
    float gravity = 0;
    amble_archetype_get(context->archetype, "mover.gravity", &gravity);
    float base[3];
    amble_character_base_velocity(character, base);
    OdeStep step = {context->collision, {base[0], base[1], base[2]}, dt, dt};
    ode_platforms_update(ragdoll, &step);
    move_kinematic_parts(ragdoll, context->archetype, character, dt);
    step.length = dt / count;
    const unsigned long outer_seed = dRandGetSeed();
    dRandSetSeed(ragdoll->seed);
    for (int left = count; left > 0; left--) {
        step.time_left = dt * left / count;
        const bool is_terminal = dBodyGetLinearVel(ragdoll->parts[0].body)[1] - base[1] < -TERMINAL_SPEED;
        dWorldSetGravity(ragdoll->world, 0, is_terminal ? 0 : -gravity, 0);
        dWorldSetERP(ragdoll->world, MENDING_RATE * step.length);
        for (int i = 1; i < ragdoll->part_count; i++)
            ode_joint_update(&ragdoll->parts[i], &ragdoll->parts[ragdoll->parts[i].shape.parent],
                             step.length);
        ode_contacts_find(ragdoll, &step);
        dWorldQuickStep(ragdoll->world, step.length);
        dJointGroupEmpty(ragdoll->contacts);
        ragdoll->age += step.length;
    }
    ragdoll->seed = dRandGetSeed();
    dRandSetSeed(outer_seed);
}

static void write_parts(const amble_ode_ragdoll *ragdoll, const amble_archetype *archetype,
                        amble_character *character)
{
    for (int i = 0; i < ragdoll->part_count; i++) {
        dBodyID body = ragdoll->parts[i].body;
        amble_ragdoll_state state = {.size = sizeof state};
        for (int axis = 0; axis < 3; axis++) {
            state.frame.position[axis] = dBodyGetPosition(body)[axis];
            state.frame.rotation[axis] = (float)dBodyGetQuaternion(body)[axis + 1];
            state.velocity[axis] = (float)dBodyGetLinearVel(body)[axis];
            state.spin[axis] = (float)dBodyGetAngularVel(body)[axis];
        }
        state.frame.rotation[3] = (float)dBodyGetQuaternion(body)[0];
        amble_ragdoll_write(archetype, character, (uint32_t)i, &state);
    }
}

/// Whether the character holds some other pelvis than the one that was last written, as after a rewind.
static bool was_restored(const amble_ode_ragdoll *ragdoll, const amble_archetype *archetype,
                         const amble_character *character)
{
    amble_ragdoll_state state = {.size = sizeof state};
    if (!ragdoll->world || !amble_ragdoll_read(archetype, character, 0, &state))
        return true;
    const dVector3 held = {state.frame.position[0], state.frame.position[1], state.frame.position[2]};
    return dCalcPointsDistance3(held, dBodyGetPosition(ragdoll->parts[0].body)) > ROUNDING;
}

/// Whether the archetype has other bodies than those that are simulated, as after a reload.
static bool has_other_bodies(const amble_ode_ragdoll *ragdoll, const amble_archetype *archetype)
{
    amble_ragdoll_body shape = {.size = sizeof shape};
    int count = 0;
    for (; amble_ragdoll_describe(archetype, (uint32_t)count, &shape); count++) {
        const amble_ragdoll_body *own = &ragdoll->parts[count].shape;
        if (count == ragdoll->part_count || shape.parent != own->parent || shape.radius != own->radius ||
            shape.mass != own->mass || shape.inertia[1] != own->inertia[1])
            return true;
    }
    return count != ragdoll->part_count;
}

void amble_ode_ragdoll_step(amble_ode_ragdoll *ragdoll, const amble_context *context,
                            amble_character *character)
{
    const uint32_t phase = amble_ragdoll_phase(character);
    if (phase == AMBLE_RAGDOLL_OFF) {
        remove_parts(ragdoll);
        return;
    }
    if (phase == AMBLE_RAGDOLL_START || was_restored(ragdoll, context->archetype, character) ||
        has_other_bodies(ragdoll, context->archetype))
        place_parts(ragdoll, context->archetype, character);
    set_motors(ragdoll, context->archetype, character);
    if (context->dt > SHORTEST_TICK && isfinite(context->dt))
        simulate(ragdoll, context, character);
    write_parts(ragdoll, context->archetype, character);
}
