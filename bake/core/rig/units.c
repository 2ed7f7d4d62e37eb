#include "core/rig/units.h"

// Lengths here are of a leg, from hip to ankle, in metres.
static const float USUAL_LEG = 0.85f;
static const float SHORTEST_DECLARED_LEG = 0.05f;
static const float LONGEST_DECLARED_LEG = 5;

/// The first unit that gives a leg in its range wins. The commonest units may also hold a child or a giant.
static const struct {
    float unit;
    float shortest;
    float longest;
} KNOWN_UNITS[] = {
    {1, 0.4f, 1.3f},         {0.001f, 0.4f, 1.3f},
    {0.1f, 0.68f, 1.05f},    {0.0254f / 0.45f, 0.68f, 1.05f}, // CMU's unit.
    {0.0254f, 0.68f, 1.05f}, {0.3048f, 0.68f, 1.05f},
    {0.01f, 0.4f, 1.3f},
};

enum {
    POSES_FOR_UP = 24
};

// Votes for an up axis, beside the 1 that it gets if the body is upright along it in every pose.
static const float VOTE_ZERO_POSE = 0.6f;
/// The vote for an axis along which the body's lowest joint stays near zero.
static const float VOTE_FLOOR = 0.75f;
static const float VOTE_Y = 0.3f;
static const float VOTE_DECLARED = 1.1f;

static float leg_length(const JointTree *tree, const int16_t *bones)
{
    float total = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int16_t *leg = &bones[limb_bone(side, LIMB_LEG)];
        total += joint_tree_distance(tree, leg[0], leg[1]) + joint_tree_distance(tree, leg[1], leg[2]);
    }
    return total / SIDE_COUNT;
}

static float guess_unit(float leg)
{
    for (size_t i = 0; i < sizeof KNOWN_UNITS / sizeof KNOWN_UNITS[0]; i++) {
        const float metres = leg * KNOWN_UNITS[i].unit;
        if (metres >= KNOWN_UNITS[i].shortest && metres <= KNOWN_UNITS[i].longest)
            return KNOWN_UNITS[i].unit;
    }
    return USUAL_LEG / leg;
}

static bool is_upright(const Vec3 *positions, const int16_t *bones, Bone top, Vec3 up)
{
    const Vec3 feet = vec3_lerp(positions[bones[BONE_FOOT]], positions[bones[bone_mirror(BONE_FOOT)]], 0.5f);
    return vec3_dot(vec3_direction(vec3_sub(positions[bones[top]], feet), VEC3_ZERO), up) > 0.75f;
}

static bool is_on_floor(const Vec3 *positions, const int16_t *bones, Vec3 up, float leg)
{
    float lowest = INFINITY;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (bones[bone] != NO_JOINT)
            lowest = minimum(lowest, vec3_dot(positions[bones[bone]], up));
    return fabsf(lowest) < 0.2f * leg;
}

static Vec3 guess_up(Arena *arena, const JointTree *tree, const int16_t *bones, float leg)
{
    static const Vec3 AXES[] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {-1, 0, 0}};
    const Scene *scene = tree->scene;
    const Vec3 *zero_pose = joint_tree_positions(arena, tree, NULL, 0);
    const Vec3 *poses[POSES_FOR_UP];
    for (int i = 0; i < POSES_FOR_UP; i++)
        poses[i] = joint_tree_sample(arena, tree, i, POSES_FOR_UP);
    size_t best = 0;
    float most_votes = 0;
    for (size_t axis = 0; axis < sizeof AXES / sizeof AXES[0]; axis++) {
        float votes = axis > 0 ? 0 : scene->units_known ? VOTE_DECLARED : VOTE_Y;
        votes += is_upright(zero_pose, bones, BONE_HIPS, AXES[axis]) ? VOTE_ZERO_POSE : 0;
        for (int i = 0; i < POSES_FOR_UP; i++) {
            votes += is_upright(poses[i], bones, BONE_HEAD, AXES[axis]) ? 1.0f / POSES_FOR_UP : 0;
            votes += is_on_floor(poses[i], bones, AXES[axis], leg) ? VOTE_FLOOR / POSES_FOR_UP : 0;
        }
        if (votes > most_votes) {
            most_votes = votes;
            best = axis;
        }
    }
    return AXES[best];
}

Units units_find(Arena *arena, const JointTree *tree, const int16_t *bones, const RigOptions *options)
{
    const bool declared = tree->scene->units_known;
    const float leg = leg_length(tree, bones);
    Units units = {options->unit, options->up, EVIDENCE_USER, EVIDENCE_USER};
    if (units.unit == 0) {
        const bool believable = declared && leg >= SHORTEST_DECLARED_LEG && leg <= LONGEST_DECLARED_LEG;
        units.unit = believable ? 1 : guess_unit(leg);
        units.unit_evidence = believable ? EVIDENCE_FILE : EVIDENCE_SHAPE;
    }
    if (vec3_length(units.up) == 0) {
        units.up = guess_up(arena, tree, bones, leg);
        units.up_evidence = declared && units.up.y == 1 ? EVIDENCE_FILE : EVIDENCE_SHAPE;
    }
    return units;
}

Quat units_rotation(const Units *units)
{
    return quat_between(units->up, VEC3_UP);
}
