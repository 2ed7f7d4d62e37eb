// Additive montages, such as flinches and recoil. They go over the overlay, so that a held pose shows them.
#include "modifiers/modifier.h"
#include "montage/montage_pose.h"
#include "pack/overlays.h"

static void add_montages(const ModuleData *module, const Tick *tick)
{
    (void)module;
    AdditiveTrack list[MAX_ADDITIVE_TRACKS];
    const int count = montages_additives(tick->montages, list);
    if (count == 0)
        return;
    PoseEdit *edit = tick->edit;
    const PackOverlay *item = pack_overlay(tick->rig->pack, tick->locomotion->held.overlay);
    const Side side = item && item->hand == SIDE_LEFT ? SIDE_LEFT : SIDE_RIGHT;
    const int hand = skeleton_limb(edit->pose.skeleton, side, BONE_HAND);
    const Quat before = model_pose_get(&edit->pose, hand)->rotation;
    for (int i = 0; i < count; i++)
        additive_track_apply(list[i], tick->rig, edit->pose.local, edit_spare_pose(tick, 0),
                             edit_spare_pose(tick, 1));
    model_pose_begin(&edit->pose, tick->rig, edit->pose.local);
    edit->hand_kick = quat_mul(quat_inverse(before), model_pose_get(&edit->pose, hand)->rotation);
}

const Module ADDITIVE_MONTAGES_MODIFIER = {
    .name = "additive_montages",
    .hooks = {[PHASE_LAYERS] = add_montages},
};
