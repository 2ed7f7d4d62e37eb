#include "actions/ragdoll/ragdoll.h"

#include "base/memory.h"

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

static void validate(const ModuleData *module, Validator *validator)
{
    const Ragdoll *ragdoll = module->gameplay;
    const RagdollCosmetic *cosmetic = module->cosmetic;
    VALIDATE_DOUBLES(validator, ragdoll->bodies.pose.hips);
    validate_index(validator, &ragdoll->state, RAGDOLL_FALLBACK + 1);
    validate_index(validator, &ragdoll->lying_side, LYING_COUNT);
    validate_index(validator, &ragdoll->item, MAX_ITEMS);
    validate_flags(validator, &ragdoll->has_bodies, &ragdoll->is_powered);
    body_relative_validate(validator, &ragdoll->rest);
    for (int i = 0; i < COUNT_OF(cosmetic->history.poses); i++)
        VALIDATE_DOUBLES(validator, cosmetic->history.poses[i].hips);
    validate_index(validator, &cosmetic->history.newer, 2);
    validate_index(validator, &cosmetic->history.has_any, 2);
    validate_flag(validator, &cosmetic->was_limp);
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

static const char *state_name(const ActionState *action)
{
    return action->mode == AMBLE_MODE_GETUP ? "getup" : "ragdoll";
}

const Action RAGDOLL_ACTION = {
    .module = {.name = "ragdoll",
               .kind = MODULE_ACTION,
               .settings = SETTINGS,
               .settings_size = sizeof(RagdollSettings),
               .setup_size = sizeof(RagdollSetup),
               .gameplay_size = sizeof(Ragdoll),
               .cosmetic_size = sizeof(RagdollCosmetic),
               .create = create,
               .hooks = {[PHASE_BASE_POSE] = ragdoll_make_base_pose,
                         [PHASE_CONTACTS] = ragdoll_fit_limbs,
                         [PHASE_POST_IK] = ragdoll_finish_pose},
               .teleport = ragdoll_teleport,
               .reset = reset,
               .validate = validate},
    .priority = ACTION_FORCED,
    .before_move = ragdoll_before_move,
    .move = ragdoll_move,
    .hand_use = hand_use,
    .state_name = state_name,
};
