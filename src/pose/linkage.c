// Solves (M + A) rates = J' impulse, for the mass matrix M, the joints' armatures A and the Jacobian J of the
// point that is struck. Masses are fractions of the whole body's.
#include "pose/linkage.h"

/// A planted ankle is a point of this many times the body's mass.
static const float PLANTED_MASS = 4;

/// A joint's least armature, as in Support. Armatures are raised by factors, so none may be 0.
static const float LEAST_ARMATURE = 0.01f;

/// Radians that a joint may go past its limit, since clips take some that far.
static const float JOINT_GIVE = 3 * DEGREES;

enum {
    MOST_SOLVES = 8
};

/// Only the lower triangle is used.
typedef struct MassMatrix {
    float at[MAX_FREEDOMS][MAX_FREEDOMS];
} MassMatrix;

/// A linkage in some pose.
typedef struct PosedLinkage {
    const Linkage *linkage;
    const Quat *rotations;
    uint32_t fixed;
    Vec3 joints[MAX_SEGMENTS];
    JointRoom rooms[MAX_SEGMENTS];
} PosedLinkage;

/// How a point of a segment moves for a unit rate of each freedom that carries it.
typedef struct Jacobian {
    int count;
    int freedoms[MAX_FREEDOMS];
    Vec3 velocities[MAX_FREEDOMS];
    Vec3 spins[MAX_FREEDOMS]; ///< In the segment's own frame.
} Jacobian;

Linkage linkage_make(const PhysicsAsset *asset)
{
    Linkage linkage = {.asset = asset};
    for (int axis = 0; axis < 3; axis++)
        linkage.freedoms[linkage.count++] = (Freedom){0, axis, true};
    for (int index = 0; index < asset->count; index++) {
        const SegmentKind kind = asset->segments[index].kind;
        const bool is_hinge = kind == SEGMENT_SHIN || kind == SEGMENT_FOREARM;
        for (int axis = is_hinge ? 2 : 0; axis < 3 && kind != SEGMENT_FOOT; axis++)
            linkage.freedoms[linkage.count++] = (Freedom){index, axis, false};
    }
    return linkage;
}

void linkage_joints(const PhysicsAsset *asset, const Quat rotations[MAX_SEGMENTS], Vec3 joints[MAX_SEGMENTS])
{
    joints[0] = VEC3_ZERO;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        joints[index] =
            vec3_add(joints[segment->parent], quat_rotate(rotations[segment->parent], segment->joint_offset));
    }
}

JointRoom joint_room(const Segment *segment, Quat parent_rotation, Quat rotation)
{
    const Vec3 angles = segment_angles(segment, parent_rotation, rotation);
    const Vec3 range = vec3_add_scaled(segment->limits, VEC3_ONE, JOINT_GIVE);
    return (JointRoom){vec3_add(range, angles), vec3_sub(range, angles)};
}

/// `point` is from the segment's joint.
static void find_jacobian(Jacobian *jacobian, const PosedLinkage *posed, int segment, Vec3 point)
{
    const Linkage *linkage = posed->linkage;
    const uint32_t carriers = linkage_chain(linkage->asset, segment) & ~posed->fixed;
    jacobian->count = 0;
    for (int i = 0; i < linkage->count; i++) {
        const Freedom freedom = linkage->freedoms[i];
        if (!(carriers >> freedom.segment & 1))
            continue;
        const Vec3 axis = freedom_axis(freedom, posed->rotations[freedom.segment]);
        const Vec3 lever = vec3_add(vec3_sub(posed->joints[segment], posed->joints[freedom.segment]), point);
        const int column = jacobian->count++;
        jacobian->freedoms[column] = i;
        jacobian->velocities[column] = freedom.slides ? axis : vec3_cross(axis, lever);
        jacobian->spins[column] = freedom.slides ? VEC3_ZERO : quat_unrotate(posed->rotations[segment], axis);
    }
}

/// `inertia` is about the segment's own axes, for each kilogram.
static void add_mass(MassMatrix *matrix, const Jacobian *jacobian, float mass, Vec3 inertia)
{
    for (int row = 0; row < jacobian->count; row++)
        for (int column = 0; column <= row; column++)
            matrix->at[jacobian->freedoms[row]][jacobian->freedoms[column]] +=
                mass * (vec3_dot(jacobian->velocities[row], jacobian->velocities[column]) +
                        vec3_dot(vec3_mul(jacobian->spins[row], inertia), jacobian->spins[column]));
}

static void add_masses(MassMatrix *matrix, const PosedLinkage *posed, const Support *support)
{
    const PhysicsAsset *asset = posed->linkage->asset;
    Jacobian jacobian;
    for (int index = 0; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        find_jacobian(&jacobian, posed, index, quat_rotate(posed->rotations[index], segment->center));
        add_mass(matrix, &jacobian, segment->mass_fraction, segment_inertia(segment));
        if (segment->kind != SEGMENT_FOOT)
            continue;
        find_jacobian(&jacobian, posed, index, VEC3_ZERO);
        add_mass(matrix, &jacobian, PLANTED_MASS * support->planted[segment->side], VEC3_ZERO);
    }
}

/// By an LDL' factorisation. A freedom with no mass to move gets no rate.
static void solve(const MassMatrix *matrix, const float *armatures, const float *impulses, int count,
                  float *rates)
{
    MassMatrix lower; // L, with the inverse of D on its diagonal.
    for (int row = 0; row < count; row++) {
        float scaled[MAX_FREEDOMS]; // This row of L D.
        float pivot = matrix->at[row][row] + armatures[row];
        rates[row] = impulses[row];
        for (int column = 0; column < row; column++) {
            scaled[column] = matrix->at[row][column];
            for (int k = 0; k < column; k++)
                scaled[column] -= scaled[k] * lower.at[column][k];
            lower.at[row][column] = scaled[column] * lower.at[column][column];
            pivot -= scaled[column] * lower.at[row][column];
            rates[row] -= lower.at[row][column] * rates[column];
        }
        lower.at[row][row] = pivot > 0 ? 1 / pivot : 0;
    }
    for (int row = count; row > 0;) {
        row--;
        rates[row] *= lower.at[row][row];
        for (int below = row + 1; below < count; below++)
            rates[row] -= lower.at[below][row] * rates[below];
    }
}

/// The fastest that a joint's freedom may turn, in the direction of a rate.
static float fastest_rate(const PosedLinkage *posed, const Support *support, Freedom freedom, float rate)
{
    if (support->stopping_time == 0)
        return support->fastest_spin;
    const JointRoom *room = &posed->rooms[freedom.segment];
    const float angle = vec3_dot(rate < 0 ? room->below : room->above, freedom_axis(freedom, QUAT_IDENTITY));
    return minimum(support->fastest_spin, angle / support->stopping_time);
}

/// Raises the armature of each joint that turns too fast. Returns whether there was one.
static bool stiffen(const PosedLinkage *posed, const Support *support, const float *rates, float *armatures)
{
    bool found = false;
    for (int i = 0; i < posed->linkage->count; i++) {
        const Freedom freedom = posed->linkage->freedoms[i];
        if (freedom.segment == 0)
            continue;
        const float excess = fabsf(rates[i]) / fastest_rate(posed, support, freedom, rates[i]);
        if (excess > 1) {
            armatures[i] *= 1 + excess;
            found = true;
        }
    }
    return found;
}

float linkage_respond(const Linkage *linkage, const Quat rotations[MAX_SEGMENTS], const Support *support,
                      Blow blow, float rates[MAX_FREEDOMS])
{
    PosedLinkage posed = {linkage, rotations, .fixed = support->fixed};
    linkage_joints(linkage->asset, rotations, posed.joints);
    for (int index = 1; index < linkage->asset->count; index++) {
        const Segment *segment = &linkage->asset->segments[index];
        posed.rooms[index] = joint_room(segment, rotations[segment->parent], rotations[index]);
    }
    MassMatrix matrix = {0};
    add_masses(&matrix, &posed, support);

    Jacobian struck;
    float impulses[MAX_FREEDOMS] = {0};
    find_jacobian(&struck, &posed, blow.segment, blow.point);
    for (int column = 0; column < struck.count; column++)
        impulses[struck.freedoms[column]] = vec3_dot(struck.velocities[column], blow.impulse);

    float armatures[MAX_FREEDOMS] = {0};
    for (int i = 0; i < linkage->count; i++) {
        const int index = linkage->freedoms[i].segment;
        if (index > 0)
            armatures[i] =
                maximum(support->armature, LEAST_ARMATURE) * linkage->asset->segments[index].subtree_inertia;
    }
    int solves = 0;
    do
        solve(&matrix, armatures, impulses, linkage->count, rates);
    while (++solves < MOST_SOLVES && stiffen(&posed, support, rates, armatures));
    float energy = 0;
    for (int i = 0; i < linkage->count; i++)
        energy += impulses[i] * rates[i] / 2;
    return energy;
}
