// The trunk's part in balance: it leans into acceleration and into a climb, folds in a landing, sways in a
// loop, and lets the shoulders follow hips that strafe. The user's lean poses are added where there are some.
#include "base/memory.h"
#include "modifiers/modifier.h"
#include "module/draw.h"
#include "pose/additive_pose.h"

typedef struct LeanSettings {
    float angle;
    float half_life;
} LeanSettings;

#define FIELD(name) offsetof(LeanSettings, name)
#define USUAL_DEGREES 30

static const Setting SETTINGS[] = {
    {"lean.angle", FIELD(angle), USUAL_DEGREES, 0, 60, "degrees",
     "The furthest that the body leans; 0 turns leaning off. Lean poses are at their full weight at 30."},
    {"lean.half_life", FIELD(half_life), 0.14f, 0.01f, 2, "s", "How fast it leans and straightens."},
    {0},
};

enum {
    LEAN_SIDES = 4 ///< From DIRECTION_FORWARD to DIRECTION_RIGHT.
};

static const Vec3 SIDE_DIRECTIONS[LEAN_SIDES] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}};

typedef struct LeanSetup {
    /// Additives. An item has the plain one where it lacks its own.
    const Pose *poses[MAX_ITEMS][LEAN_SIDES];
    bool has_any;
} LeanSetup;

typedef struct Lean {
    Spring3 tilt;    ///< Toward where the head goes, along the world's axes, and as long as its angle.
    Spring twist;    ///< The yaw by which the chest gives way toward the hips.
    float air_drop;  ///< How far the clips had lowered the hips as the last flight ended.
    Spring unturn;   ///< The yaw by which the hips give way toward the view.
    float chest_yaw; ///< From the view, in the last pose, but for those two.
    float hips_yaw;
} Lean;

// Fractions of the angle of the force that the ground gives, or of the ground's own slope.
static const float TRUNK_LEAN = 0.85f;
static const float BACKWARD_LEAN = 0.6f; ///< Of that: people lean back less readily than forward.
static const float CLIMBING_LEAN = 0.45f;
static const float REQUESTED_LEAN = 10 * DEGREES; ///< For a PostProcess.lean of 1.
static const float SHOVE_LEAN = 9 * DEGREES;      ///< Against a shove, for each m/s.
static const float BOW_PER_SINK =
    1.3f; ///< Radians that the trunk folds as the hips sink by their own height.

// The sway of a loop: a standing body shifts its weight, and a moving one varies from stride to stride.
static const float STANDING_SWAY = 0.035f; ///< A typical adult's metres.
static const float STRIDE_TILT = 1.6f * DEGREES;
static const float STRIDE_TWIST = 4 * DEGREES;

static const float WIDEST_CHEST = 43 * DEGREES; ///< From the view, for a strafing body.
static const float TWIST_HALF_LIFE = 0.16f;     ///< Slow enough to leave the swing of each stride alone.
static const float PELVIS_FRACTION = 0.75f;     ///< Of the chest's lean.
static const float HEAD_FRACTION = 0.4f;        ///< People keep their eyes nearer to level than their trunk.
static const float LEAST_TILT = 1e-4f;          ///< Radians. Less is not worth solving for.
static const float MOST_POSE_WEIGHT = 2;        ///< Past this, an exaggerated pose comes apart.

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    LeanSetup *setup = memory;
    const size_t size = pose_size(rig->pack->skeleton.joint_count);
    for (int item = 0; item < rig->items.count; item++) {
        for (int side = 0; side < LEAN_SIDES; side++) {
            const int clip = rig_item_clip(
                rig, item, role_name((Role){ROLE_LEAN, GAIT_STAND, DIRECTION_FORWARD + side}).text);
            setup->poses[item][side] = setup->poses[0][side];
            if (clip == NO_CLIP || rig->pack->clips[clip].flags & CLIP_GENERATED)
                continue;
            Pose *pose = memory_allocate(allocator, 2, size, error);
            if (!pose)
                return false;
            const ClipFrame reference =
                additive_reference(rig->pack, clip, stance_frame(rig, item, GAIT_STAND));
            additive_pose_make(pose, rig, (ClipFrame){clip, 0}, reference, (Pose *)((char *)pose + size));
            setup->poses[item][side] = pose;
            setup->has_any = true;
        }
    }
    return true;
}

static Vec3 wanted_tilt(const Tick *tick)
{
    const Locomotion *locomotion = tick->locomotion;
    const float yaw = visible_root(&locomotion->root, tick).yaw;
    const Vec3 force = locomotion->balance.tilt;
    const Vec3 way = vec3_direction(force, VEC3_ZERO);
    const float backward = maximum(-vec3_dot(way, vec3_from_yaw(yaw)), 0);
    const float angle = arc_tangent(vec3_length(force), 1) * TRUNK_LEAN * lerp(1, BACKWARD_LEAN, backward);
    const Vec3 balance = vec3_scale(way, angle * (1 - locomotion->post.lean_cut));
    const Vec3 requested =
        vec3_add_scaled(vec3_scale(vec3_turn(vec3_flat(locomotion->post.lean), yaw), REQUESTED_LEAN),
                        locomotion->balance.shove, -SHOVE_LEAN * tick->weight->amount);
    const float climb =
        locomotion->post.in_action ? 0 : arc_tangent(maximum(locomotion->terrain.grade, 0), 1);
    return vec3_add_scaled(vec3_add(balance, requested), vec3_direction(locomotion->mass.velocity, VEC3_ZERO),
                           CLIMBING_LEAN * tick->weight->amount * climb);
}

static bool strafes(const Tick *tick)
{
    return tick->intent->facing == AMBLE_FACING_VIEW && !tick_holds_view(tick) &&
           tick->locomotion->state.has_input && tick->weight->amount > 0 &&
           tick->locomotion->montage_weights[PART_SPINE] == 0;
}

static void draw_balance(const Tick *tick)
{
    if (!draw_wanted(tick, AMBLE_VIEW_BALANCE))
        return;
    const Vec3 below = tick->locomotion->root.position;
    const float height = mass_height(&tick->rig->metrics) - tick->locomotion->balance.sink.value;
    const Vec3 center = vec3_add_scaled(below, VEC3_UP, height);
    const Vec3 support = vec3_add_scaled(below, tick->locomotion->mass.acceleration, -height / EARTH_GRAVITY);
    draw_ring(tick, AMBLE_VIEW_BALANCE, center, height / 4, COLOR_WHITE);
    if (!tick_is_grounded(tick))
        return;
    draw_line(tick, AMBLE_VIEW_BALANCE, center, support, COLOR_RED);
    draw_ring(tick, AMBLE_VIEW_BALANCE, support, height / 12, COLOR_RED);
}

static void update(const ModuleData *module, const Tick *tick)
{
    const LeanSettings *settings = module->settings;
    Lean *lean = module->cosmetic;
    const float weight = tick_unmasked(tick, CURVE_MASK_LEAN) * (1 - full_body_montage_weight(tick));
    spring3_update(&lean->tilt, vec3_scale(vec3_limit(wanted_tilt(tick), settings->angle), weight),
                   spring_step(settings->half_life, tick->dt));
    const float limit = strafes(tick) ? tick->weight->twist_limit : PI;
    const float unturn = -move_toward(lean->hips_yaw, 0, limit + WIDEST_CHEST);
    const float twist = -move_toward(wrap_angle(lean->chest_yaw - lean->hips_yaw - unturn), 0, limit);
    const SpringStep step = spring_step(TWIST_HALF_LIFE, tick->dt);
    spring_update(&lean->unturn, unturn, step);
    spring_update(&lean->twist, twist, step);
    draw_balance(tick);
}

/// The angle that the body leans toward a side that has a pose; 0 for any other side.
static float posed_lean(const ModuleData *module, const Tick *tick, int side)
{
    const LeanSetup *setup = module->setup;
    if (!setup->poses[tick->locomotion->item][side])
        return 0;
    const Vec3 way = vec3_turn(SIDE_DIRECTIONS[side], tick->edit->root.yaw);
    return maximum(vec3_dot(((const Lean *)module->cosmetic)->tilt.value, way), 0);
}

static void add_poses(const ModuleData *module, const Tick *tick)
{
    const LeanSetup *setup = module->setup;
    if (!setup->has_any)
        return;
    float weights[LEAN_SIDES];
    for (int side = 0; side < LEAN_SIDES; side++)
        weights[side] = minimum(posed_lean(module, tick, side) / (USUAL_DEGREES * DEGREES), MOST_POSE_WEIGHT);
    Pose *mixed = edit_spare_pose(tick, 0);
    const float weight =
        additive_poses_mix(mixed, tick->rig, setup->poses[tick->locomotion->item], weights, LEAN_SIDES);
    if (weight < LEAST_TILT)
        return;
    additive_pose_apply(tick->edit->pose.local, tick->rig, mixed, weight);
    model_pose_begin(&tick->edit->pose, tick->rig, tick->edit->pose.local);
}

/// Lowers the hips for balance, and for as much of a landing as the clips have not already taken up.
static float sink_hips(Lean *lean, const Tick *tick)
{
    const Balance *balance = &tick->locomotion->balance;
    PoseEdit *edit = tick->edit;
    const float own =
        tick->rig->metrics.hips_height + edit->root.position.y - model_pose_bone(&edit->pose, BONE_HIPS).y;
    if (!tick_is_grounded(tick))
        lean->air_drop = minimum(own, tick->rig->metrics.hips_height / 8);
    // The deeper of the two, with the corner between them rounded off.
    const float wanted = maximum(balance->landing.value, 0);
    const float taken = maximum(own - lean->air_drop, 0);
    const float landing = (wanted - taken + sqrtf(square(wanted - taken) + wanted * taken / 2)) / 2;
    edit->sink = landing + balance->sink.value * ramp(own, tick->rig->metrics.hips_height / 5,
                                                      tick->rig->metrics.hips_height / 25);
    return landing;
}

static void set_goals(const ModuleData *module, const Tick *tick)
{
    Lean *lean = module->cosmetic;
    const Balance *balance = &tick->locomotion->balance;
    const RigMetrics *metrics = &tick->rig->metrics;
    PoseEdit *edit = tick->edit;
    Vec3 tilt = lean->tilt.value;
    for (int side = 0; ((const LeanSetup *)module->setup)->has_any && side < LEAN_SIDES; side++)
        tilt = vec3_add_scaled(tilt, vec3_turn(SIDE_DIRECTIONS[side], edit->root.yaw),
                               -posed_lean(module, tick, side));
    float twist = lean->twist.value;
    if (edit->limb_weight > 0) { // These need planted feet.
        const float striding = balance->striding;
        Vec3 own = {0, 0, BOW_PER_SINK * sink_hips(lean, tick) / metrics->hips_height};
        if (balance->sway > 0 && striding > 0) {
            own = vec3_add_scaled(own, vec3(balance_noise(balance, 23), 0, balance_noise(balance, 31)),
                                  striding * STRIDE_TILT);
            twist += striding * edit->limb_weight * STRIDE_TWIST * balance_noise(balance, 27);
        }
        if (balance->sway > 0 && striding < 1)
            edit->sway =
                vec3_turn(vec3(balance_noise(balance, 7), 0, balance_noise(balance, 5) / 2), edit->root.yaw),
            edit->sway = vec3_scale(edit->sway, (1 - striding) * STANDING_SWAY * metrics->size);
        tilt = vec3_add_scaled(tilt, vec3_turn(own, edit->root.yaw), edit->limb_weight);
        // The hips go back as the trunk goes forward, which leaves the centre of mass where it was.
        const RootOffset *root = &tick->locomotion->root;
        const Vec3 hips = vec3_flat(model_pose_bone(&edit->pose, BONE_HIPS));
        const Vec3 wanted = vec3_add(hips, vec3_add_scaled(edit->sway, tilt, -0.23f * metrics->hips_height));
        const float posed = vec3_length(vec3_flat(vec3_sub(hips, root->position)));
        const float start = maximum(root->limit + 0.06f * metrics->size, posed);
        edit->sway =
            vec3_sub(vec3_limit(wanted, ik_soften(vec3_length(wanted), start,
                                                  maximum(root->limit + 0.085f * metrics->size, posed))),
                     hips);
    }
    if (vec3_length(tilt) + fabsf(twist) + fabsf(lean->unturn.value) < LEAST_TILT)
        return;
    const Quat body = quat_from_vector(vec3_cross(VEC3_UP, tilt));
    edit->goals.spine = (SpineGoal){
        quat_mul(quat_nlerp(QUAT_IDENTITY, body, PELVIS_FRACTION), quat_from_yaw(lean->unturn.value)),
        quat_mul(body, quat_from_yaw(twist)), quat_nlerp(QUAT_IDENTITY, body, HEAD_FRACTION)};
}

static float yaw_across(ModelPose *pose, Bone left)
{
    return vec3_yaw(vec3_sub(model_pose_bone(pose, left), model_pose_bone(pose, bone_mirror(left))));
}

static void measure_wring(const ModuleData *module, const Tick *tick)
{
    Lean *lean = module->cosmetic;
    ModelPose *pose = &tick->edit->pose;
    if (strafes(tick)) {
        const float across = tick->edit->root.yaw + PI / 2;
        lean->chest_yaw = wrap_angle(yaw_across(pose, BONE_UPPER_ARM) - across - lean->twist.value);
        lean->hips_yaw = wrap_angle(yaw_across(pose, BONE_UPPER_LEG) - across - lean->unturn.value);
    }
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Spring3 *tilt = &((Lean *)module->cosmetic)->tilt;
    *tilt = (Spring3){vec3_turn(tilt->value, teleport->yaw_delta),
                      vec3_turn(tilt->velocity, teleport->yaw_delta)};
}

const Module LEAN_MODIFIER = {
    .name = "lean",
    .settings = SETTINGS,
    .settings_size = sizeof(LeanSettings),
    .setup_size = sizeof(LeanSetup),
    .cosmetic_size = sizeof(Lean),
    .create = create,
    .hooks = {[PHASE_POST_UPDATE] = update,
              [PHASE_LAYERS] = add_poses,
              [PHASE_SPINE_GOALS] = set_goals,
              [PHASE_POST_IK] = measure_wring},
    .teleport = teleport,
};
