#include "actions/ragdoll/ragdoll.h"

#include "base/memory.h"
#include "module/reload.h"

#define FIELD(name) offsetof(RagdollSettings, name)

static const Setting SETTINGS[] = {
    {"ragdoll.mass", FIELD(mass), 0, 0, 100000, "kg", "The whole body's; 0 goes by its size."},
    {"ragdoll.tone", FIELD(tone), 0.25f, 0, 10, "Hz", "How firmly limp joints seek a relaxed pose."},
    {"ragdoll.brace", FIELD(brace), 0.4f, 0, 10, "Hz",
     "How firmly it curls up and guards itself as it starts to fall."},
    {"ragdoll.power", FIELD(power), 8, 0, 30, "Hz",
     "How firmly a powered ragdoll follows the animation at full strength."},
    {"ragdoll.flail", FIELD(flail), 2.5f, 0, 10, "Hz", "How firmly joints follow the flail at full speed."},
    {"ragdoll.flail_speed", FIELD(flail_speed), 10, 0.1f, 200, "m/s", "The speed of the hardest flail."},
    {"ragdoll.landing_speed", FIELD(landing_speed), 0, 0, 200, "m/s",
     "A faster fall ends in a ragdoll; 0 is never."},
    {"ragdoll.rest_time", FIELD(rest_time), 1.2f, 0, 60, "s", "How long it lies still after such a fall."},
    {"getup.rate", FIELD(getup_rate), 1, 0.1f, 5, "", "How fast the get-up clips play."},
    {"getup.blend_time", FIELD(getup_blend), 0.55f, 0.05f, 3, "s",
     "How long the ragdoll's last pose takes to fade."},
    {0},
};

static void make_relaxed_pose(Pose *pose, const RigBinding *rig)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const int standing = pack_clip_of(rig->pack, (Role){ROLE_POSE, GAIT_STAND, DIRECTION_NONE});
    pose_from_transforms(pose, skeleton->rest, skeleton->joint_count);
    if (standing != NO_CLIP)
        pose_sample(rig, &rig->pack->clips[standing], 0, pose);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (!skeleton_descends(skeleton, joint, skeleton_limb(skeleton, SIDE_LEFT, BONE_HAND)) &&
            !skeleton_descends(skeleton, joint, skeleton_limb(skeleton, SIDE_RIGHT, BONE_HAND)))
            pose_set(pose, joint, skeleton->rest[joint]);
}

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    RagdollSetup *setup = memory;
    setup->relaxed = memory_allocate(allocator, 1, pose_size(rig->pack->skeleton.joint_count), error);
    if (!setup->relaxed)
        return false;
    setup->asset = rig->physics_asset;
    if (!ragdoll_clips_measure(&setup->clips, rig, setup->relaxed, allocator, error)) // As a spare, so far.
        return false;
    make_relaxed_pose(setup->relaxed, rig);
    return true;
}

static void reset(const ModuleData *module)
{
    RagdollCosmetic *cosmetic = module->cosmetic;
    cosmetic->was_limp = false;
}

static const StateField PART_FIELDS[] = {
    {MEMBER(PartPower, now.weight), FIELD_FLOAT, .high = 1},
    {MEMBER(PartPower, now.slack), FIELD_FLOAT, .high = 1},
    {MEMBER(PartPower, wanted.weight), FIELD_FLOAT, .high = 1},
    {MEMBER(PartPower, wanted.slack), FIELD_FLOAT, .high = 1},
    {MEMBER(PartPower, blend_left), FIELD_FLOAT},
    {MEMBER(PartPower, recovery_time), FIELD_FLOAT},
    {0},
};

static const StateField FIELDS[] = {
    {MEMBER(Ragdoll, bodies.pose.hips), FIELD_DOUBLE},
    {ELEMENTS(Ragdoll, bodies.pose.rotations), FIELD_FLOAT, .low = -2, .high = 2, .is_by_segment = true},
    {MEMBER(Ragdoll, bodies.velocity), FIELD_FLOAT},
    {ELEMENTS(Ragdoll, bodies.spins), FIELD_FLOAT, .is_by_segment = true},
    {MEMBER(Ragdoll, bodies.unused), FIELD_UNUSED},
    {ELEMENTS(Ragdoll, power.parts), FIELD_STRUCT, PART_FIELDS},
    {MEMBER(Ragdoll, rest), FIELD_STRUCT, BODY_RELATIVE_FIELDS},
    {MEMBER(Ragdoll, state), FIELD_INT, .count = RAGDOLL_FALLBACK + 1},
    {MEMBER(Ragdoll, lying_side), FIELD_INT, .count = LYING_COUNT},
    {MEMBER(Ragdoll, item), FIELD_ITEM},
    {MEMBER(Ragdoll, limp_for), FIELD_FLOAT},
    {MEMBER(Ragdoll, cooldown), FIELD_FLOAT},
    {MEMBER(Ragdoll, still_for), FIELD_FLOAT},
    {MEMBER(Ragdoll, time_since_physics), FIELD_FLOAT},
    {MEMBER(Ragdoll, flail_strength), FIELD_FLOAT, .high = 1},
    {MEMBER(Ragdoll, flail_phase), FIELD_FLOAT, .high = 1},
    {MEMBER(Ragdoll, hips_height), FIELD_FLOAT},
    {MEMBER(Ragdoll, getup_time), FIELD_FLOAT},
    {MEMBER(Ragdoll, lowest_time), FIELD_FLOAT},
    {MEMBER(Ragdoll, steering_left), FIELD_FLOAT},
    {MEMBER(Ragdoll, slide), FIELD_FLOAT},
    {MEMBER(Ragdoll, has_bodies), FIELD_FLAG},
    {MEMBER(Ragdoll, was_written), FIELD_FLAG},
    {MEMBER(Ragdoll, host_has_bodies), FIELD_FLAG},
    {MEMBER(Ragdoll, stunned), FIELD_FLAG},
    {MEMBER(Ragdoll, has_sought_room), FIELD_FLAG},
    {MEMBER(Ragdoll, was_down), FIELD_FLAG},
    {MEMBER(Ragdoll, is_powered), FIELD_FLAG},
    {MEMBER(Ragdoll, unused), FIELD_UNUSED},
    {0},
};

static void validate(const ModuleData *module, Validator *validator)
{
    const RagdollCosmetic *cosmetic = module->cosmetic;
    for (int i = 0; i < COUNT_OF(cosmetic->history.poses); i++)
        VALIDATE_DOUBLES(validator, cosmetic->history.poses[i].hips);
    validate_index(validator, &cosmetic->history.newer, 2);
    validate_index(validator, &cosmetic->history.has_any, 2);
    validate_flag(validator, &cosmetic->was_limp);
}

/// The history is in the joints' own axes. The bodies' axes mean the same on any skeleton.
static bool reload_state(const ModuleData *module, const Reload *reload)
{
    RagdollHistory *history = &((RagdollCosmetic *)module->cosmetic)->history;
    const PhysicsAsset *asset = reload->to->physics_asset;
    for (int i = 0; i < COUNT_OF(history->poses) && !reload->has_same_skeleton; i++) {
        const RagdollPose bodies = ragdoll_pose_of_joints(history->poses[i], reload->from->physics_asset);
        for (int index = 0; index < asset->count; index++) {
            const Segment *segment = &asset->segments[index];
            const int was = reload->from->physics_asset->indices[segment->kind][segment->side];
            history->poses[i].rotations[index] = quat_mul(bodies.rotations[was], quat_inverse(segment->axes));
        }
    }
    return true;
}

/// Only an item's own get-up has it in hand.
static HandUse hand_use(const ModuleData *module, const Tick *tick)
{
    const Ragdoll *ragdoll = module->gameplay;
    const GetUp *getup =
        ((const RagdollSetup *)module->setup)->clips.getups[ragdoll->item][ragdoll->lying_side];
    const bool holds = tick->action->mode == AMBLE_MODE_GETUP && getup->is_items_own;
    return (HandUse){{!holds, !holds}, holds};
}

/// A limp body needs no clip, and the fallback finds its own in each move.
static bool refit(const ModuleData *module, const ActionRefit *refit)
{
    Ragdoll *ragdoll = module->gameplay;
    const GetUp *getup =
        ((const RagdollSetup *)module->setup)->clips.getups[ragdoll->item][ragdoll->lying_side];
    const bool plays_getup = getup->clip != NO_CLIP && refit->action->clip == getup->clip;
    if (plays_getup) {
        ragdoll->getup_time = refit->retime(refit, ragdoll->getup_time);
        ragdoll->lowest_time = refit->retime(refit, ragdoll->lowest_time);
    }
    return plays_getup || refit->action->mode == AMBLE_MODE_RAGDOLL;
}

static const char *state_name(const ActionState *action)
{
    return action->mode == AMBLE_MODE_GETUP ? "getup" : "ragdoll";
}

/// The bodies come from the pose on screen, until the host's physics has them and the capsule follows that.
static void keep_local(void *gameplay, bool is_owner, const LocalState *local)
{
    Ragdoll *ragdoll = gameplay;
    const Bodies *own = local_own(local, &ragdoll->bodies);
    KEEP_LOCAL(local, ragdoll->host_has_bodies);
    if (ragdoll->state == RAGDOLL_SIMULATED) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are meant.
        ragdoll->host_has_bodies &= own && memcmp(own, &ragdoll->bodies, sizeof *own) == 0;
        return;
    }
    KEEP_LOCAL(local, ragdoll->bodies);
    KEEP_LOCAL(local, ragdoll->has_bodies);
    if (ragdoll->state != RAGDOLL_INACTIVE)
        return;
    KEEP_LOCAL(local, ragdoll->time_since_physics);
    KEEP_LOCAL(local, ragdoll->was_written);
    if (is_owner)
        return;
    KEEP_LOCAL(local, ragdoll->rest);
    KEEP_LOCALS(local, ragdoll->lying_side, ragdoll->limp_for);
    KEEP_LOCALS(local, ragdoll->still_for, ragdoll->slide);
    KEEP_LOCALS(local, ragdoll->stunned, ragdoll->was_down);
}

const Action RAGDOLL_ACTION = {
    .module = {.name = "ragdoll",
               .kind = MODULE_ACTION,
               .settings = SETTINGS,
               .settings_size = sizeof(RagdollSettings),
               .setup_size = sizeof(RagdollSetup),
               .gameplay_size = sizeof(Ragdoll),
               .fields = FIELDS,
               .cosmetic_size = sizeof(RagdollCosmetic),
               .create = create,
               .hooks = {[PHASE_BASE_POSE] = ragdoll_make_base_pose,
                         [PHASE_CONTACTS] = ragdoll_fit_limbs,
                         [PHASE_POST_IK] = ragdoll_finish_pose},
               .teleport = ragdoll_teleport,
               .keep_local = keep_local,
               .reset = reset,
               .reload = reload_state,
               .validate = validate},
    .priority = ACTION_FORCED,
    .before_move = ragdoll_before_move,
    .move = ragdoll_move,
    .hand_use = hand_use,
    .state_name = state_name,
    .refit = refit,
};
