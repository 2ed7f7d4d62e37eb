// Leaning into acceleration, into a climb and against a shove. The user's lean poses are added where there
// are some. Toward any other side, the trunk tips.
#include "base/memory.h"
#include "modifiers/modifier.h"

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
    Spring3 tilt; ///< Toward where the head goes, along the world's axes, and as long as its angle.
} Lean;

// Fractions of the angle of the force that the ground gives, or of the ground's own slope.
static const float TRUNK_LEAN = 0.85f;
static const float BACKWARD_LEAN = 0.6f; ///< Of that: people lean back less readily than forward.
static const float CLIMBING_LEAN = 0.45f;
static const float REQUESTED_LEAN = 10 * DEGREES; ///< For a PostProcess.lean of 1.
static const float SHOVE_LEAN = 9 * DEGREES;      ///< Against a shove, for each m/s.
static const float LEAST_TILT = 1e-4f;            ///< Radians. Less is not worth solving for.
static const float MOST_POSE_WEIGHT = 2;          ///< Past this, an exaggerated pose comes apart.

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
    // A knock-back is one blow, and leaves nothing to lean on.
    const float resistance = mover_is_knocked(tick->mover) ? 0 : SHOVE_LEAN * tick->weight->amount;
    const Vec3 requested =
        vec3_add_scaled(vec3_scale(vec3_turn(vec3_flat(locomotion->post.lean), yaw), REQUESTED_LEAN),
                        locomotion->balance.shove, -resistance);
    const float climb =
        locomotion->post.in_action ? 0 : arc_tangent(maximum(locomotion->terrain.grade, 0), 1);
    return vec3_add_scaled(vec3_add(balance, requested), vec3_direction(locomotion->mass.velocity, VEC3_ZERO),
                           CLIMBING_LEAN * tick->weight->amount * climb);
}

static void update(const ModuleData *module, const Tick *tick)
{
    const LeanSettings *settings = module->settings;
    Lean *lean = module->cosmetic;
    const float weight = tick_unmasked(tick, CURVE_MASK_LEAN) * (1 - full_body_montage_weight(tick));
    spring3_update(&lean->tilt, vec3_scale(vec3_limit(wanted_tilt(tick), settings->angle), weight),
                   spring_step(settings->half_life, tick->dt));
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

static void set_tilt(const ModuleData *module, const Tick *tick)
{
    Vec3 tilt = ((const Lean *)module->cosmetic)->tilt.value;
    for (int side = 0; ((const LeanSetup *)module->setup)->has_any && side < LEAN_SIDES; side++)
        tilt = vec3_add_scaled(tilt, vec3_turn(SIDE_DIRECTIONS[side], tick->edit->root.yaw),
                               -posed_lean(module, tick, side));
    tick->edit->tilt = tilt;
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Spring3 *tilt = &((Lean *)module->cosmetic)->tilt;
    Vec3 *const vectors[] = {&tilt->value, &tilt->velocity};
    vec3_turn_each(vectors, COUNT_OF(vectors), teleport->yaw_delta);
}

const Module LEAN_MODIFIER = {
    .name = "lean",
    .settings = SETTINGS,
    .settings_size = sizeof(LeanSettings),
    .setup_size = sizeof(LeanSetup),
    .cosmetic_size = sizeof(Lean),
    .create = create,
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_LAYERS] = add_poses, [PHASE_SPINE_GOALS] = set_tilt},
    .teleport = teleport,
};
