#include "core/starter/mannequin.h"
#include "core/starter/overlay_poses.h"
#include "support/check.h"

/// The mannequin with short arms on wide shoulders.
static const Rig *stocky_rig(Arena *arena, const Rig *mannequin)
{
    Rig *rig = ARENA_COPY(arena, Rig, mannequin, 1);
    Transform *rest = ARENA_COPY(arena, Transform, rig->skeleton.rest, MANNEQUIN_JOINTS);
    const char **names = ARENA_ARRAY(arena, const char *, MANNEQUIN_JOINTS);
    for (int joint = 0; joint < MANNEQUIN_JOINTS; joint++)
        names[joint] = arena_format(arena, "stocky %d", joint);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Transform *arm = &rest[mannequin_joint(limb_bone(side, LIMB_ARM))];
        arm[0].translation.x *= 1.4f;
        arm[1].translation.x *= 0.7f;
        arm[2].translation.x *= 0.9f;
    }
    *rig = (Rig){.skeleton = rig->skeleton, .names = names};
    rig->skeleton.rest = rest;
    return rig;
}

/// From the right palm to the left, along the right hand's axes.
static Vec3 grip_of(Arena *arena, const Take *take)
{
    EditPose pose = edit_pose_make(arena, take->rig);
    edit_pose_load(&pose, take->locals);
    return quat_unrotate(edit_pose_rotation(&pose, bone_on(SIDE_RIGHT, BONE_HAND)),
                         vec3_sub(edit_pose_palm(&pose, SIDE_LEFT), edit_pose_palm(&pose, SIDE_RIGHT)));
}

Test(holding, a_grip_is_the_same_standing_and_crouched_and_scales_to_another_build)
{
    Arena arena = {0};
    const Rig *mannequin = mannequin_rig(&arena);
    const Rig *stocky = stocky_rig(&arena, mannequin);
    const float size = (0.7f * 0.29f + 0.9f * 0.255f) / (0.29f + 0.255f);
    int count = 0;
    for (int index = 0; index < STARTER_OVERLAYS; index++) {
        const OverlayPlan plan = starter_overlay(&arena, mannequin, index);
        for (const WeaponStancePlan *hold = plan.holds; hold < plan.holds + WEAPON_STANCES; hold++) {
            for (int stance = 0; stance < 2 && hold->two_handed; stance++, count++) {
                const Take fitted = single_frame_retarget(&arena, hold->takes[stance], stocky, true);
                CHECK_VEC3(grip_of(&arena, &fitted), vec3_scale(grip_of(&arena, hold->takes[0]), size),
                           0.002);
            }
        }
    }
    CHECK(count == 22);
    arena_free(&arena);
}
