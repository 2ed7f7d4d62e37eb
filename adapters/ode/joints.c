// ODE has no swing and twist joint, so each is a ball joint with two angular motors: one holds the limits, on
// angles and axes that are worked out here, and the other is the spring.
#include "parts.h"

/// How fast an overshoot is put right, in 1/s. More would make limbs bounce off their limits.
static const dReal STOP_RATE = 36;

/// A stop acts from this far before its limit, in radians, and holds the joint there.
static const dReal STOP_MARGIN = 0.02;

/// ODE numbers a parameter of a joint's second and third axes in groups.
static void set_parameter(dJointID motor, int axis, int parameter, dReal value)
{
    dJointSetAMotorParam(motor, parameter + axis * dParamGroup, value);
}

static dJointID create_motor(dWorldID world, const OdePart *part, const OdePart *parent)
{
    dJointID motor = dJointCreateAMotor(world, NULL);
    dJointAttach(motor, part->body, parent->body);
    dJointSetAMotorMode(motor, dAMotorUser);
    dJointSetAMotorNumAxes(motor, 3);
    for (int axis = 0; axis < 3; axis++)
        dJointSetAMotorAxis(motor, axis, 0, axis == 0, axis == 1, axis == 2);
    return motor;
}

void ode_joint_create(dWorldID world, OdePart *part, const OdePart *parent)
{
    const amble_ragdoll_body *shape = &part->shape;
    dVector3 anchor;
    dBodyGetRelPointPos(part->body, shape->anchor[0], shape->anchor[1], shape->anchor[2], anchor);
    part->ball = dJointCreateBall(world, NULL);
    dJointAttach(part->ball, part->body, parent->body);
    dJointSetBallAnchor(part->ball, anchor[0], anchor[1], anchor[2]);

    part->motor = create_motor(world, part, parent);
    part->stops = create_motor(world, part, parent);
    for (int axis = 0; axis < 3; axis++) {
        const dReal limit = shape->limits[axis] > STOP_MARGIN ? shape->limits[axis] - STOP_MARGIN : 0;
        set_parameter(part->stops, axis, dParamLoStop, -limit);
        set_parameter(part->stops, axis, dParamHiStop, limit);
        set_parameter(part->motor, axis, dParamFMax, dInfinity);
    }
}

void ode_joint_enable(const OdePart *part, bool enabled)
{
    const dJointID joints[] = {part->ball, part->stops, part->motor};
    for (int i = 0; i < 3; i++)
        (enabled ? dJointEnable : dJointDisable)(joints[i]);
}

// A motor gives a torque of (wanted speed - speed) / CFM, which is a spring and a damper in one.
void ode_joint_drive(OdePart *part, const amble_ragdoll_motor *motor)
{
    ode_rotation_load(part->target, motor->target);
    part->urgency = motor->stiffness / motor->damping;
    for (int axis = 0; axis < 3; axis++)
        set_parameter(part->motor, axis, dParamCFM, 1 / motor->damping);
}

static void set_stop(const OdePart *part, const dQuaternion middle, int axis, dReal angle, const dReal *about)
{
    dVector3 world;
    ode_rotate(world, middle, about);
    dJointSetAMotorAxis(part->stops, axis, 0, world[0], world[1], world[2]);
    dJointSetAMotorAngle(part->stops, axis, angle);
}

/// Each angle is given the axis about which a spin changes it fastest.
static void update_stops(const OdePart *part, const dQuaternion middle, const dQuaternion turn)
{
    const dReal sign = turn[0] < 0 ? -1 : 1;
    const dReal twist_angle = 2 * dAtan2(sign * turn[1], sign * turn[0]);
    dQuaternion twist;
    dQuaternion swing;
    dVector3 angles;
    dQFromAxisAndAngle(twist, 1, 0, 0, twist_angle);
    dQMultiply2(swing, turn, twist);
    ode_rotation_vector(angles, swing);

    const dReal angle = dCalcVectorLength3(angles) + 1e-9;
    const dVector3 about = {0, angles[1] / angle, angles[2] / angle + (angle < 1e-8)};
    const dVector3 toward = {0, about[2], -about[1]};
    const dReal widening = angle / (dSin(angle) + 1e-12);
    dVector3 across;
    ode_rotate(across, swing, toward);
    for (int axis = 1; axis < 3; axis++) {
        dVector3 steepest;
        dAddScaledVectors3(steepest, about, across, about[axis], toward[axis] * widening);
        set_stop(part, middle, axis, angles[axis], steepest);
    }
    const dVector3 halfway = {dCos(angle / 2), toward[1] * dSin(angle / 2), toward[2] * dSin(angle / 2)};
    set_stop(part, middle, 0, twist_angle, halfway);
}

void ode_joint_update(const OdePart *part, const OdePart *parent, dReal step_length)
{
    const dReal *rotation = dBodyGetQuaternion(part->body);
    dQuaternion axes;
    dQuaternion middle;
    dQuaternion turn;
    ode_rotation_load(axes, part->shape.parent_axes);
    dQMultiply0(middle, dBodyGetQuaternion(parent->body), axes);
    dQMultiply1(turn, middle, rotation);
    update_stops(part, middle, turn);

    dQuaternion wanted;
    dQuaternion miss;
    dVector3 error;
    dQMultiply0(wanted, middle, part->target);
    dQMultiply2(miss, wanted, rotation);
    ode_rotation_vector(error, miss);
    for (int axis = 0; axis < 3; axis++) {
        set_parameter(part->motor, axis, dParamVel, part->urgency * error[axis]);
        set_parameter(part->stops, axis, dParamStopERP, STOP_RATE * step_length);
    }
}
