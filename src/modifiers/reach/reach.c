#include "modifiers/reach/reach.h"

#include "module/draw.h"

#define FIELD(name) offsetof(ReachSettings, name)

static const Setting SETTINGS[] = {
    {"reach.blend_time", FIELD(blend_time), 0.55f, 0.01f, 5, "s",
     "How long a hand takes to go half a metre toward a target, or back."},
    {"reach.bend_limit", FIELD(bend_limit), 80, 0, 90, "degrees",
     "How far forward the trunk bends to help a reach. It bends half as far to a side."},
    {"reach.twist_limit", FIELD(twist_limit), 50, 0, 90, "degrees", "How far the trunk twists."},
    {"reach.sink_limit", FIELD(sink_limit), 0.58f, 0, 1, "m",
     "How far the hips sink below their standing height, for a low target."},
    {"reach.shoulder_limit", FIELD(shoulder_limit), 20, 0, 45, "degrees", "How far the clavicle swings."},
    {0},
};

// In arm lengths.
static const float USUAL_MOVE = 0.9f;
static const float LONGEST_MOVE = 2; ///< From its pose, however far off the target is.
static const float FASTEST_MOVE = 9; ///< In a second, after a moving target.
static const float FURTHEST = 4.5f;  ///< A target that is further off is only pointed at.

// The bow that keeps a hand's path in front of the chest, also in arm lengths.
static const float BOW_DEPTH = 0.75f;
static const float BOW_WIDTH = 0.85f;
static const float BOW_INWARD = 0.2f; ///< Of its middle, from the shoulder.
static const float BOW_END = 1.4f;    ///< Further ahead than this, paths are straight.

// A target is given up at this swing from the middle of the arm's range, or this many arm lengths behind.
static const float GIVE_UP_SWING = 150 * DEGREES;
static const float GIVE_UP_BEHIND = 1.8f;
static const float TAKE_UP = 0.9f; ///< Of those, so that a reach does not dither.

static const float LOWEST_WRIST = 0.04f; ///< A typical adult's metres above the floor.

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings, (void)allocator, (void)error;
    ReachSetup *setup = memory;
    const Skeleton *skeleton = &rig->pack->skeleton;
    setup->chest = rig->arm_parents[SIDE_LEFT];
    setup->chest_rest = skeleton_joint_model(skeleton, skeleton->rest, setup->chest).rotation;
    arms_measure(setup, rig);
    return true;
}

static float bow_at(Vec3 offset, Side side)
{
    const float spread = square(offset.x + side_sign(side) * BOW_INWARD) + square(offset.y);
    return BOW_DEPTH / square(1 + spread / square(BOW_WIDTH));
}

/// *Path coordinates* are an offset from the resting shoulder in arm lengths, less a bow round the front of
/// the body. A straight line in them is a natural arc, and does not cut through the chest or the head.
static Vec3 path_coordinates(const ArmSetup *arm, Side side, Vec3 point)
{
    Vec3 path = vec3_scale(vec3_sub(point, arm->shoulder), 1 / arm->length);
    const float bow = bow_at(path, side);
    path.z -= bow * ramp(path.z, BOW_END, bow);
    return path;
}

Vec3 reach_point(const ModuleData *module, Side side, Root root)
{
    const ArmSetup *arm = &((const ReachSetup *)module->setup)->arms[side];
    Vec3 path = pursuit_value(&((const Reach *)module->cosmetic)->hands[side].wrist);
    path.z += bow_at(path, side) * ramp(path.z, BOW_END, 0);
    return root_advance(root, (Root){.position = vec3_add_scaled(arm->shoulder, path, arm->length)}).position;
}

static void follow_target(const ModuleData *module, Side side, const Tick *tick)
{
    const ReachSettings *settings = module->settings;
    const ArmSetup *arm = &((const ReachSetup *)module->setup)->arms[side];
    const ReachGoal *goal = (const ReachGoal *)module->gameplay + side;
    Reach *reach = module->cosmetic;
    HandReach *hand = &reach->hands[side];
    PoseEdit *edit = tick->edit;
    hand->is_active = goal->target.weight > 0 || !pursuit_is_idle(&hand->wrist);
    if (!hand->is_active) {
        *hand = (HandReach){0};
        return;
    }
    const Vec3 point =
        root_step(edit->root, (Root){.position = ik_target_point(&goal->target, tick)}).position;
    const Vec3 posed =
        root_step(edit->root, (Root){.position = ik_target(&edit->goals, IK_ARM + side)}).position;
    Vec3 offset = vec3_limit(vec3_sub(point, arm->shoulder), FURTHEST * arm->length);
    offset.y = maximum(offset.y, LOWEST_WRIST * tick->rig->metrics.size - arm->shoulder.y);
    const Vec3 wanted = path_coordinates(arm, side, vec3_add(arm->shoulder, offset));

    const PostProcess *post = &tick->locomotion->post;
    const bool yields = post->action_drives || post->has_fallen;
    const float behind =
        maximum(arm_swing(offset, side) / GIVE_UP_SWING, -offset.z / (GIVE_UP_BEHIND * arm->length));
    hand->is_behind = behind > (hand->is_behind ? TAKE_UP : 1);
    hand->is_given_up = hand->is_behind || yields;
    const float own_time = goal->target.blend_time > 0 ? goal->target.blend_time : settings->blend_time;
    const float time = yields ? minimum(own_time, YIELD_TIME) : own_time;
    const Vec3 move = vec3_sub(path_coordinates(arm, side, posed), wanted);
    pursuit_update(&hand->wrist, wanted, hand->is_given_up ? 0 : goal->target.weight,
                   vec3_add(wanted, vec3_limit(move, LONGEST_MOVE)),
                   (PursuitPace){reach->is_stale ? 0 : time, USUAL_MOVE, FASTEST_MOVE}, tick->dt);
}

static void begin(const ModuleData *module, const Tick *tick)
{
    const ReachGoal *goals = module->gameplay;
    Reach *reach = module->cosmetic;
    if (!reach->is_active && !reach->is_stale &&
        goals[SIDE_LEFT].target.weight + goals[SIDE_RIGHT].target.weight == 0)
        return;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        follow_target(module, side, tick);
        tick->locomotion->reach_weights[side] = 0;
    }
    trunk_help(module, tick);
    if (reach->is_active)
        arms_hang(reach, tick);
    reach->is_stale = false;
}

static void pose_arms(const ModuleData *module, const Tick *tick)
{
    Reach *reach = module->cosmetic;
    if (!reach->is_active)
        return;
    reach->lacks_feet = !tick->edit->goals.has_goal[IK_LEG];
    trunk_part_knees(reach, tick);
    arms_pose(module, tick);
}

static void draw_target(const ReachGoal *goal, bool is_given_up, Vec3 wrist, const Tick *tick)
{
    const float size = 0.1f * tick->rig->metrics.size;
    const Vec3 point = ik_target_point(&goal->target, tick);
    draw_ring(tick, AMBLE_VIEW_IK, point, size / 2, is_given_up ? COLOR_GREY : COLOR_YELLOW);
    draw_line(tick, AMBLE_VIEW_IK, wrist, point, is_given_up ? COLOR_GREY : COLOR_RED);
    if (!reach_has_rotation(goal))
        return;
    draw_line(tick, AMBLE_VIEW_IK, point,
              vec3_add_scaled(point, quat_rotate(goal->rotation, VEC3_FORWARD), size), COLOR_BLUE);
    draw_line(tick, AMBLE_VIEW_IK, point, vec3_add_scaled(point, quat_rotate(goal->rotation, VEC3_UP), size),
              COLOR_GREEN);
}

static void measure_errors(const ModuleData *module, const Tick *tick)
{
    Reach *reach = module->cosmetic;
    for (Side side = SIDE_LEFT; reach->is_active && side < SIDE_COUNT; side++) {
        const ReachGoal *goal = (const ReachGoal *)module->gameplay + side;
        if (goal->target.weight == 0)
            continue;
        const Vec3 wrist = model_pose_bone(&tick->edit->pose, bone_on(side, BONE_HAND));
        reach->hands[side].error = vec3_distance(wrist, ik_target_point(&goal->target, tick));
        if (draw_wanted(tick, AMBLE_VIEW_IK))
            draw_target(goal, reach->hands[side].is_given_up, wrist, tick);
    }
}

static void reset(const ModuleData *module)
{
    *(Reach *)module->cosmetic = (Reach){.is_stale = true};
}

static const StateField GOAL_FIELDS[] = {
    {MEMBER(ReachGoal, target.position), FIELD_DOUBLE},
    {MEMBER(ReachGoal, target.weight), FIELD_FLOAT, .high = 1},
    {MEMBER(ReachGoal, target.blend_time), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(ReachGoal, rotation), FIELD_FLOAT, .low = -2, .high = 2},
    {MEMBER(ReachGoal, arm_only), FIELD_INT, .count = 2},
    {MEMBER(ReachGoal, unused), FIELD_UNUSED},
    {0},
};

static const StateField FIELDS[] = {
    {"0", SIDE_LEFT * sizeof(ReachGoal), sizeof(ReachGoal), .type = FIELD_STRUCT, GOAL_FIELDS},
    {"1", SIDE_RIGHT * sizeof(ReachGoal), sizeof(ReachGoal), .type = FIELD_STRUCT, GOAL_FIELDS},
    {0},
};

static void validate(const ModuleData *module, Validator *validator)
{
    const Reach *reach = module->cosmetic;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        validate_flags(validator, &reach->hands[side].is_active, &reach->hands[side].has_arm);
    validate_flags(validator, &reach->is_active, &reach->is_stale);
}

const Module REACH_MODIFIER = {
    .name = "reach",
    .settings = SETTINGS,
    .settings_size = sizeof(ReachSettings),
    .setup_size = sizeof(ReachSetup),
    .gameplay_size = sizeof(ReachGoal[SIDE_COUNT]),
    .fields = FIELDS,
    .cosmetic_size = sizeof(Reach),
    .create = create,
    .hooks = {[PHASE_SPINE_GOALS] = begin, [PHASE_CONTACTS] = pose_arms, [PHASE_POST_IK] = measure_errors},
    .reset = reset,
    .validate = validate,
};
