#include "core/starter/carry.h"

#include "core/starter/overlay_poses.h"

// clang-format off
static const struct {
    const char *item;
    WeaponStance hold;
    float steadiness;
    ControlPose stance;
} CARRIES[WEAPON_CARRIES] = {
    // Bladed toward the shoulder that takes the stock, with the left foot leading.
    {"rifle", WEAPON_RELAXED, 0.6f,
     {.hips = {0, -0.04f, -0.015f}, .pelvis = {-18, 7, 0}, .chest = {-6, 8, 0}, .head.pitch = 2, .knees_out = 4,
      .feet = {{{0.02f, 0, 0.1f}, -8, 0}, {{-0.06f, 0, -0.12f}, -16, 0}}}},
    // A pistol in one hand puts that side forward.
    {"pistol", WEAPON_READY, 0.4f,
     {.hips = {0, -0.03f, -0.01f}, .pelvis = {16, 5, 0}, .chest = {6, 6, 0}, .head.pitch = 1, .knees_out = 3,
      .feet = {{{0.055f, 0, -0.15f}, 20, 0}, {{-0.005f, 0, 0.14f}, 12, 0}},
      .arms[SIDE_LEFT] = {.spread = 4, .elbow = 18, .grip = 0.25f}}},
};
// clang-format on

WeaponCarry weapon_carry(Arena *arena, const Rig *mannequin, int index)
{
    const OverlayPlan overlay = starter_overlay(arena, mannequin, starter_overlay_index(CARRIES[index].item));
    const WeaponStancePlan *hold = &overlay.holds[CARRIES[index].hold];
    return (WeaponCarry){CARRIES[index].item, CARRIES[index].stance, CARRIES[index].steadiness,
                         hold->takes[0], hold->two_handed};
}

void carry_pose_arms(const WeaponCarry *carry, const Take *take)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    for (Side side = carry->two_handed ? SIDE_LEFT : SIDE_RIGHT; side < SIDE_COUNT; side++) {
        const int clavicle = skeleton_limb(skeleton, side, BONE_SHOULDER);
        const int top = clavicle != NO_JOINT ? clavicle : skeleton_limb(skeleton, side, BONE_UPPER_ARM);
        for (int joint = top; joint < skeleton->joint_count; joint++) {
            if (joint != top && !skeleton_descends(skeleton, joint, top))
                continue;
            for (int frame = 0; frame < take->frame_count; frame++)
                take_frame(take, frame)[joint] = carry->hold->locals[joint];
        }
    }
}

void starter_add_armed(Arena *arena, Starter *starter, const WeaponCarry *carry, Take take, const char *role,
                       const char *variant)
{
    carry_pose_arms(carry, &take);
    starter_add(arena, starter, take, arena_format(arena, "%s:%s", carry->item, role), variant);
}
