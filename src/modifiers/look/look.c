// The spine takes its share of a look as a goal. The head is turned last, from wherever all else has left it,
// which cancels the clips' own glances and the sway of the gait.
#include "modifiers/look/look.h"

#include "module/draw.h"
#include "pose/physics_asset.h"
#include "pose/warp.h"

#include <amble/ik.h>

typedef struct LookSettings {
    float blend_time;
    float yaw_limit;
    float pitch_limit;
    float give_up;
    float neck_limit;
    float spine_fraction;
} LookSettings;

/// Rotations are in the rest pose's model space.
typedef struct LookSetup {
    int chest;
    Quat chest_rest;
    Quat head_rest;
    Quat eye_rests[SIDE_COUNT];
} LookSetup;

#define FIELD(name) offsetof(LookSettings, name)

static const Setting SETTINGS[] = {
    {"look.blend_time", FIELD(blend_time), 0.5f, 0.01f, 5, "s",
     "How long the head takes to turn 60 degrees toward a target, or back."},
    {"look.yaw_limit", FIELD(yaw_limit), 115, 0, 150, "degrees",
     "How far to a side of the body's facing the head turns to look."},
    {"look.pitch_limit", FIELD(pitch_limit), 75, 0, 85, "degrees", "How far up or down."},
    {"look.give_up", FIELD(give_up), 140, 20, 175, "degrees",
     "How far to a side a target goes before the look is given up."},
    {"look.neck_limit", FIELD(neck_limit), 80, 0, 120, "degrees",
     "How far the head turns to a side on the chest. It nods and tilts less, in proportion."},
    {"look.spine_share", FIELD(spine_fraction), 0.5f, 0, 1, "",
     "The fraction of a look, past its first 25 degrees, that the spine takes."},
    {0},
};

static const float USUAL_TURN = 60 * DEGREES;
static const float FASTEST_TURN = 300 * DEGREES;  ///< In a second, after a moving target.
static const float TAKE_UP_MARGIN = 15 * DEGREES; ///< Inside look.give_up, so that a look does not dither.

static const Vec3 NECK_RANGE = {0.85f, 1, 0.6f}; ///< Of look.neck_limit: nodding, turning and tilting.
static const float FASTEST_NECK = 420 * DEGREES; ///< In a second.
static const float EASY_NECK = 0.8f;             ///< Of its range.
static const float SPINE_LIMIT = 60 * DEGREES;
static const float WRUNG_TWIST = 30 * DEGREES; ///< A strafe that adds this much leaves the spine none.
static const float HEAD_ALONE = 25 * DEGREES;  ///< The spine has little part in a smaller look.
static const float SPINE_PITCH = 0.7f;         ///< Of look.spine_share.
static const float SPINE_HALF_LIFE = 0.08f;
static const float LEAST_WEIGHT = 1e-4f;

// A target that is nearly overhead, underfoot or inside the head has no steady yaw, and counts as ahead.
static const float STEEP_SLOPE = 0.25f; ///< Its distance from the head's axis, over its height.
static const float NEAREST = 0.15f;     ///< A typical adult's metres.

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings, (void)allocator, (void)error;
    const Skeleton *skeleton = &rig->pack->skeleton;
    LookSetup *setup = memory;
    setup->chest = asset_segment(rig->physics_asset, SEGMENT_CHEST, SIDE_LEFT)->joint;
    setup->chest_rest = skeleton_joint_model(skeleton, skeleton->rest, setup->chest).rotation;
    setup->head_rest = skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_HEAD]).rotation;
    for (int i = 0; i < rig->pack->eye_count; i++)
        setup->eye_rests[i] =
            skeleton_joint_model(skeleton, skeleton->rest, rig->pack->eyes[i].joint).rotation;
    return true;
}

/// A direction's yaw and pitch, as x and y.
static Vec3 angles_toward(Vec3 way, float size)
{
    const float flat = vec3_length(vec3_flat(way));
    way.z += 2 * maximum(STEEP_SLOPE * fabsf(way.y) + NEAREST * size - flat, 0);
    return vec3(vec3_yaw(way), arc_tangent(way.y, flat + maximum(NEAREST * size - vec3_length(way), 0)), 0);
}

/// How a joint has turned from its rest pose.
static Quat turn_of(ModelPose *pose, int joint, Quat rest)
{
    return quat_mul(model_pose_get(pose, joint)->rotation, quat_inverse(rest));
}

/// A pursuit may swing past a target that turns back.
static Vec3 head_angles(const Look *look, const LookSettings *settings)
{
    const Vec3 angles = pursuit_value(&look->head);
    return vec3(clamp(angles.x, -settings->yaw_limit, settings->yaw_limit),
                clamp(angles.y, -settings->pitch_limit, settings->pitch_limit), 0);
}

static bool action_has_head(const Tick *tick)
{
    const PostProcess *post = &tick->locomotion->post;
    return post->has_fallen || post->on_obstacle || (post->action_drives && post->off_feet);
}

static void follow_target(const ModuleData *module, const Tick *tick)
{
    const LookSettings *settings = module->settings;
    const LookGoal *goal = module->gameplay;
    Look *look = module->cosmetic;
    const Root root = tick->edit->root;
    const Vec3 point = root_step(root, (Root){.position = ik_target_point(&goal->target, tick)}).position;
    const Vec3 angles = angles_toward(vec3_sub(point, look->head_position), tick->rig->metrics.size);
    const bool yields = action_has_head(tick);
    look->is_behind = fabsf(angles.x) > settings->give_up - (look->is_behind ? TAKE_UP_MARGIN : 0);
    look->is_given_up = look->is_behind || yields;

    const float own_time = goal->target.blend_time > 0 ? goal->target.blend_time : settings->blend_time;
    const float time = yields ? minimum(own_time, YIELD_TIME) : own_time;
    const bool turns_head = !look->is_given_up && goal->parts != AMBLE_LOOK_WITH_EYES;
    pursuit_update(&look->head, soft_limit_each(angles, vec3(settings->yaw_limit, settings->pitch_limit, 0)),
                   turns_head ? goal->target.weight : 0, VEC3_ZERO,
                   (PursuitPace){look->is_stale ? 0 : time, USUAL_TURN, FASTEST_TURN}, tick->dt);

    // A weapon's aim keeps the chest, and so does an action.
    const bool turns_spine = goal->parts == AMBLE_LOOK_WITH_SPINE && !tick_holds_view(tick) &&
                             !tick->locomotion->post.action_drives;
    Vec3 spine = head_angles(look, settings);
    // A sideways strafe has used up the spine's twist, and the posture modifier would take back any more.
    const float wrung = tick->intent->facing == AMBLE_FACING_VIEW
                            ? ramp(tick->locomotion->attributes.added_twist, 0, WRUNG_TWIST)
                            : 0;
    spine.z = turns_spine ? pursuit_weight(&look->head) * (1 - wrung) : 0;
    look->spine = vec3_lerp(spine, look->spine, look->is_stale ? 0 : decay(SPINE_HALF_LIFE, tick->dt));
}

/// The spine takes its fraction of an angle, or more where the neck would strain.
static float spine_part(float angle, float fraction, float neck_limit)
{
    const float size = fabsf(angle);
    const float shared = fraction * (size - ik_soften(size, HEAD_ALONE / 2, HEAD_ALONE));
    const float needed = fraction > 0 ? size - EASY_NECK * neck_limit : 0;
    return copysignf(soft_limit(maximum(shared, needed), SPINE_LIMIT), angle);
}

static void set_spine_goal(const ModuleData *module, const Tick *tick)
{
    const LookSettings *settings = module->settings;
    const LookSetup *setup = module->setup;
    const Vec3 spine = ((const Look *)module->cosmetic)->spine;
    PoseEdit *edit = tick->edit;
    SpineGoal *goal = &edit->goals.spine;
    const Quat chest = quat_mul(goal->chest, turn_of(&edit->pose, setup->chest, setup->chest_rest));
    const Vec3 up = quat_rotate(chest, VEC3_UP);
    const Vec3 ahead = vec3_from_yaw(edit->root.yaw + spine.x);

    // A chest that is turned round or tipped over, as in a montage, has no yaw to go by and is left alone.
    const Vec3 left = quat_rotate(chest, VEC3_LEFT);
    const float chest_yaw = wrap_angle(vec3_yaw(left) - PI / 2 - edit->root.yaw);
    const float weight = spine.z * tick_unmasked(tick, CURVE_MASK_AIM) * smoothstep(ramp(up.y, 0, 0.5f)) *
                         smoothstep(ramp(fabsf(chest_yaw), PI, PI / 2));
    const float yaw = spine_part(spine.x - chest_yaw, settings->spine_fraction, settings->neck_limit);
    const float pitch =
        spine_part(spine.y + arc_tangent(vec3_dot(up, ahead), up.y), SPINE_PITCH * settings->spine_fraction,
                   NECK_RANGE.x * settings->neck_limit);
    const Quat turn = quat_mul(quat_from_axis_angle(vec3_cross(ahead, VEC3_UP), weight * pitch),
                               quat_from_axis_angle(up, weight * yaw));
    goal->chest = quat_mul(turn, goal->chest);
    goal->head = quat_mul(turn, goal->head);
}

static void begin(const ModuleData *module, const Tick *tick)
{
    Look *look = module->cosmetic;
    const bool has_target = ((const LookGoal *)module->gameplay)->target.weight > 0;
    if (!has_target && !look->is_active) {
        look->is_stale = false;
        return;
    }
    if (!look->is_active)
        look->head_position =
            root_step(tick->edit->root, (Root){.position = model_pose_bone(&tick->edit->pose, BONE_HEAD)})
                .position;
    look->is_active = true;
    follow_target(module, tick);
    if (!has_target && pursuit_is_idle(&look->head) && look->spine.z + look->gaze.weight < LEAST_WEIGHT)
        *look = (Look){0};
    else
        set_spine_goal(module, tick);
}

static void turn_head(const ModuleData *module, float weight, const Tick *tick)
{
    const LookSettings *settings = module->settings;
    const LookSetup *setup = module->setup;
    Look *look = module->cosmetic;
    PoseEdit *edit = tick->edit;
    ModelPose *pose = &edit->pose;
    const Vec3 angles = head_angles(look, settings);
    const Quat chest = turn_of(pose, setup->chest, setup->chest_rest);
    const Quat posed = turn_of(pose, pose->skeleton->bones[BONE_HEAD], setup->head_rest);
    const Quat wanted = quat_mul(edit->head_kick, look_rotation(edit->root.yaw + angles.x, angles.y));

    // Between rotation vectors on the chest, the way is never round the back.
    const Vec3 from = quat_to_vector(quat_mul(quat_inverse(chest), posed));
    const Vec3 to = soft_limit_each(quat_to_vector(quat_mul(quat_inverse(chest), wanted)),
                                    vec3_scale(NECK_RANGE, settings->neck_limit));
    if (look->is_stale || weight < LEAST_WEIGHT)
        look->neck = to;
    const Vec3 neck = vec3_lerp(from, push_follow(&look->neck, to, FASTEST_NECK * tick->dt), weight);
    const Quat turn = quat_mul(quat_mul(chest, quat_from_vector(neck)), quat_inverse(posed));
    warp_chain(pose, asset_segment(pose->rig->physics_asset, SEGMENT_HEAD, SIDE_LEFT)->bone, BONE_HEAD,
               quat_to_vector(turn));
}

static void finish(const ModuleData *module, const Tick *tick)
{
    Look *look = module->cosmetic;
    if (!look->is_active)
        return;
    const LookSetup *setup = module->setup;
    const IkTarget *target = &((const LookGoal *)module->gameplay)->target;
    PoseEdit *edit = tick->edit;
    const float allowed = snapshot_fade(edit) * tick_unmasked(tick, CURVE_MASK_AIM);
    turn_head(module, pursuit_weight(&look->head) * allowed, tick);
    look->is_stale = false;

    const Vec3 head = model_pose_bone(&edit->pose, BONE_HEAD);
    const Quat turn = turn_of(&edit->pose, edit->pose.skeleton->bones[BONE_HEAD], setup->head_rest);
    const Vec3 point = ik_target_point(target, tick);
    const Vec3 way = quat_unrotate(turn, vec3_sub(point, head));
    look->head_position = root_step(edit->root, (Root){.position = head}).position;
    look->error = arc_tangent(sqrtf(square(way.x) + square(way.y)), way.z);
    if (tick->rig->pack->eye_count > 0) {
        gaze_update(&look->gaze, point, target->weight > 0 && !look->is_given_up, turn, tick);
        gaze_apply(&look->gaze, setup->eye_rests, allowed, turn, &edit->pose);
    }
    if (target->weight > 0) {
        draw_line(tick, AMBLE_VIEW_IK, head, point, look->is_given_up ? COLOR_GREY : COLOR_YELLOW);
        draw_line(tick, AMBLE_VIEW_IK, head,
                  vec3_add_scaled(head, quat_rotate(turn, VEC3_FORWARD), tick->rig->metrics.size / 2),
                  COLOR_GREEN);
    }
}

static void reset(const ModuleData *module)
{
    *(Look *)module->cosmetic = (Look){.is_stale = true};
}

static const StateField FIELDS[] = {
    {MEMBER(LookGoal, target.position), FIELD_DOUBLE},
    {MEMBER(LookGoal, target.weight), FIELD_FLOAT, .high = 1},
    {MEMBER(LookGoal, target.blend_time), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(LookGoal, parts), FIELD_INT, .count = AMBLE_LOOK_WITH_EYES + 1},
    {MEMBER(LookGoal, unused), FIELD_UNUSED},
    {0},
};

static void validate(const ModuleData *module, Validator *validator)
{
    const Look *look = module->cosmetic;
    validate_flags(validator, &look->is_active, &look->is_stale);
}

const Module LOOK_MODIFIER = {
    .name = "look",
    .settings = SETTINGS,
    .settings_size = sizeof(LookSettings),
    .setup_size = sizeof(LookSetup),
    .gameplay_size = sizeof(LookGoal),
    .fields = FIELDS,
    .cosmetic_size = sizeof(Look),
    .create = create,
    .hooks = {[PHASE_SPINE_GOALS] = begin, [PHASE_CONTACTS] = finish},
    .reset = reset,
    .validate = validate,
};
