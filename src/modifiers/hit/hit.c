#include "modifiers/hit/hit.h"

#include "base/memory.h"
#include "math/oscillator.h"
#include "module/reload.h"
#include "pack/overlays.h"

typedef struct HitSettings {
    float frequency;
    float damping;
    float tension;
    float limit;
    float launch;
} HitSettings;

#define FIELD(name) offsetof(HitSettings, name)

static const Setting SETTINGS[] = {
    {"hit.frequency", FIELD(frequency), 0.9f, 0.2f, 5, "Hz",
     "How fast an adult's trunk springs back from a hit. A lower one also rocks further."},
    {"hit.damping", FIELD(damping), 0.65f, 0.2f, 0.99f, "",
     "The trunk's damping ratio. With less it sways on after a hit."},
    {"hit.tension", FIELD(tension), 0.2f, 0, 10, "",
     "How much joints resist a hit. At 0 the struck part takes it, and at 10 the body moves as one."},
    {"hit.limit", FIELD(limit), 1.5f, 0, 5, "m/s",
     "The largest impulse, for each kilogram of an adult; 0 turns hit reactions off."},
    {"hit.launch", FIELD(launch), 0.3f, 0, 1, "",
     "The fraction of a launch's horizontal momentum that strikes the chest; 0 suits a dash."},
    {0},
};

/// A joint's spring, as multiples of the trunk's frequency and damping ratio. Light parts swing faster and
/// for longer.
typedef struct Muscle {
    float frequency;
    float damping;
} Muscle;

static const Muscle MUSCLES[SEGMENT_KINDS] = {
    [SEGMENT_PELVIS] = {0.85f, 1},      [SEGMENT_BELLY] = {1.1f, 1},      [SEGMENT_CHEST] = {1.3f, 0.9f},
    [SEGMENT_HEAD] = {1.7f, 0.7f},      [SEGMENT_THIGH] = {1.4f, 1},      [SEGMENT_SHIN] = {1.7f, 1},
    [SEGMENT_UPPER_ARM] = {1.1f, 0.7f}, [SEGMENT_FOREARM] = {1.4f, 0.7f}, [SEGMENT_HAND] = {2.4f, 0.8f},
};

/// In radians a second, for an adult: the fastest that a joint is set turning, by one blow or by several.
static const float FASTEST_SPIN = 9;
static const float FASTEST_SLIDE = 2; ///< The same for the pelvis, in m/s.

/// The fewest seconds in which a blow may take an adult's joint to its limit.
static const float STOPPING_TIME = 0.08f;

/// The fraction of a launch's blow that throws out each arm, and the angle from straight ahead at which it
/// goes.
static const float ARMS_OUT = 0.25f;
static const float ARMS_OUT_ANGLE = 60 * DEGREES;

/// The springs have stopped after this many of the slowest one's time constants: at 1/8000 of their swing.
static const float TIME_CONSTANTS = 9;

/// An ankle is planted up to the first height, and free from the second, in leg lengths over its height at
/// rest.
static const float PLANTED_HEIGHT = 0.05f;
static const float LIFTED_HEIGHT = 0.12f;

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    HitSetup *setup = memory;
    const Skeleton *skeleton = &rig->pack->skeleton;
    Pose *pose = memory_allocate(allocator, 1, pose_size(skeleton->joint_count), error);
    if (!pose)
        return false;
    const int standing = pack_clip_of(rig->pack, (Role){ROLE_POSE, GAIT_STAND, DIRECTION_NONE});
    pose_from_transforms(pose, skeleton->rest, skeleton->joint_count);
    if (standing != NO_CLIP)
        pose_sample(rig, &rig->pack->clips[standing], 0, pose);
    ModelPose model;
    model_pose_begin(&model, rig, pose);
    ragdoll_read_joints(&setup->standing, rig->physics_asset, &model, (Point){0});
    setup->standing = ragdoll_pose_of_joints(setup->standing, rig->physics_asset);
    setup->linkage = linkage_make(rig->physics_asset);
    memory_release(allocator, pose);
    return true;
}

/// How much faster than an adult's a body's pendulums swing.
static float tempo(const RigBinding *rig)
{
    return 1 / sqrtf(rig->metrics.size);
}

/// The trunk's natural frequency, in radians a second.
static float trunk_rate(const HitSettings *settings, const RigBinding *rig)
{
    return 2 * PI * settings->frequency * tempo(rig);
}

static float settling_time(const HitSettings *settings, const RigBinding *rig)
{
    const Muscle slowest = MUSCLES[SEGMENT_UPPER_ARM];
    return TIME_CONSTANTS /
           (slowest.frequency * trunk_rate(settings, rig) * slowest.damping * settings->damping);
}

static void find_planted_feet(Support *support, const RigBinding *rig, const Mover *mover,
                              const RagdollPose *pose)
{
    Vec3 joints[MAX_SEGMENTS];
    linkage_joints(rig->physics_asset, pose->rotations, joints);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && mover->mode == AMBLE_MODE_GROUND; side++) {
        const LegMetrics *leg = &rig->metrics.legs[side];
        const float height = point_sub(pose->hips, mover->position).y +
                             joints[rig->physics_asset->indices[SEGMENT_FOOT][side]].y -
                             leg->sole_heights[SOLE_HEEL];
        support->planted[side] = ramp(height / leg->length, LIFTED_HEIGHT, PLANTED_HEIGHT);
    }
}

/// The ground would take all of a blow to a planted foot. It is moved up to the knee, which can give.
static Blow raise_to_knee(Blow blow, const PhysicsAsset *asset, const RagdollPose *pose,
                          const Support *support)
{
    const Segment *segment = &asset->segments[blow.segment];
    if (segment->kind == SEGMENT_FOOT) {
        blow.point =
            vec3_add(blow.point, quat_rotate(pose->rotations[segment->parent], segment->joint_offset));
        blow.segment = segment->parent;
    }
    if (asset->segments[blow.segment].kind == SEGMENT_SHIN)
        blow.point = vec3_scale(blow.point, 1 - support->planted[segment->side]);
    return blow;
}

void hit_add(const ModuleData *module, const RigBinding *rig, const Mover *mover, const RagdollPose *pose,
             Blow blow)
{
    const HitSettings *settings = module->settings;
    const Linkage *linkage = &((const HitSetup *)module->setup)->linkage;
    HitReaction *reaction = module->cosmetic;
    Support support = {.armature = settings->tension,
                       .fastest_spin = FASTEST_SPIN * tempo(rig),
                       .stopping_time = STOPPING_TIME / tempo(rig)};
    find_planted_feet(&support, rig, mover, pose);
    const float limit = settings->limit / tempo(rig);
    blow.impulse = vec3_limit(blow.impulse, limit);
    float rates[MAX_FREEDOMS];
    blow = raise_to_knee(blow, linkage->asset, pose, &support);
    const float energy = linkage_respond(linkage, pose->rotations, &support, blow, rates);
    // The same impulse gives a light part more energy. None gets more than the largest would give half the
    // body.
    const float scale = energy > square(limit) ? limit / sqrtf(energy) : 1;

    for (int i = 0; i < linkage->count; i++) {
        const Freedom freedom = linkage->freedoms[i];
        const Segment *segment = &linkage->asset->segments[freedom.segment];
        const bool is_leg = segment->kind == SEGMENT_THIGH || segment->kind == SEGMENT_SHIN;
        // Foot IK bends a planted leg, from the motion of the pelvis.
        const float rate = scale * rates[i] * (is_leg ? 1 - support.planted[segment->side] : 1);
        const float fastest = freedom.slides ? FASTEST_SLIDE / tempo(rig) : support.fastest_spin;
        reaction->springs[i].velocity = clamp(reaction->springs[i].velocity + rate, -fastest, fastest);
    }
    reaction->time_left = settling_time(settings, rig);
}

void hit_record(const ModuleData *module, const RigBinding *rig, Bone bone, Vec3 point, Vec3 impulse)
{
    HitRecord *record = &((HitReaction *)module->cosmetic)->record;
    const float limit = ((const HitSettings *)module->settings)->limit / tempo(rig);
    *record = (HitRecord){vec3_add(record->total, vec3_limit(impulse, limit)), point, bone};
}

static void strike_middle(const ModuleData *module, const Tick *tick, const RagdollPose *pose, int segment,
                          Vec3 impulse)
{
    const Vec3 middle =
        quat_rotate(pose->rotations[segment], tick->rig->physics_asset->segments[segment].center);
    hit_add(module, tick->rig, tick->mover, pose, (Blow){segment, middle, impulse});
}

/// A launch drives the chest ahead of the hips. A body that stays on its feet throws its arms out for
/// balance.
static void add_launch(const ModuleData *module, const Tick *tick)
{
    const PhysicsAsset *asset = tick->rig->physics_asset;
    const float yaw = tick->mover->yaw + tick->locomotion->root.yaw;
    const Vec3 impulse =
        vec3_scale(vec3_flat(tick->moved->launch), ((const HitSettings *)module->settings)->launch);
    RagdollPose pose = ((const HitSetup *)module->setup)->standing;
    ragdoll_pose_carry(&pose, (Point){0}, tick->mover->position, yaw);
    strike_middle(module, tick, &pose, asset->indices[SEGMENT_CHEST][SIDE_LEFT], impulse);
    if (!tick_is_grounded(tick) || tick->locomotion->held.overlay != DEFAULT_OVERLAY)
        return;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 outward = vec3_from_yaw(yaw + (side == SIDE_LEFT ? ARMS_OUT_ANGLE : -ARMS_OUT_ANGLE));
        strike_middle(module, tick, &pose, asset->indices[SEGMENT_FOREARM][side],
                      vec3_scale(outward, ARMS_OUT * minimum(vec3_length(impulse), 1)));
    }
}

static void advance(const ModuleData *module, const Tick *tick)
{
    HitReaction *reaction = module->cosmetic;
    if (tick->moved->launch.x != 0 || tick->moved->launch.z != 0)
        add_launch(module, tick);
    if (reaction->time_left == 0)
        return;
    reaction->time_left -= tick->dt;
    if (reaction->time_left <= 0) {
        *reaction = (HitReaction){0};
        return;
    }
    tick->locomotion->post.is_rocked = true;
    const HitSettings *settings = module->settings;
    const Linkage *linkage = &((const HitSetup *)module->setup)->linkage;
    const float rate = trunk_rate(settings, tick->rig);
    OscillatorStep steps[SEGMENT_KINDS];
    for (SegmentKind kind = 0; kind < SEGMENT_KINDS; kind++)
        if (kind != SEGMENT_FOOT)
            steps[kind] = oscillator_step(MUSCLES[kind].frequency * rate,
                                          MUSCLES[kind].damping * settings->damping, tick->dt);
    for (int i = 0; i < linkage->count; i++)
        oscillator_update(&reaction->springs[i],
                          steps[linkage->asset->segments[linkage->freedoms[i].segment].kind]);
}

static void validate(const ModuleData *module, Validator *validator)
{
    validate_index(validator, &((const HitReaction *)module->cosmetic)->record.bone, BONE_COUNT);
}

/// Another number of bodies has other degrees of freedom.
static bool reload_state(const ModuleData *module, const Reload *reload)
{
    (void)module;
    return reload->from->physics_asset->count == reload->to->physics_asset->count;
}

const Module HIT_MODIFIER = {
    .name = "hit",
    .settings = SETTINGS,
    .settings_size = sizeof(HitSettings),
    .setup_size = sizeof(HitSetup),
    .reload = reload_state,
    .cosmetic_size = sizeof(HitReaction),
    .create = create,
    .hooks = {[PHASE_POST_UPDATE] = advance, [PHASE_SPINE_GOALS] = hit_offset_pose},
    .validate = validate,
};
