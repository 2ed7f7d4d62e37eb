#include "montage/montage_pose.h"

#include "pose/additive.h"

/// From the lowest to the highest.
static int slot_at_height(int height)
{
    return height < AMBLE_SLOT_LAYER ? AMBLE_SLOT_UPPER_BODY - height : height;
}

static PoseRef record_track(const SlotTrack *track, float weight, Graph *graph, PoseRef under)
{
    const JointMask *mask = &graph->rig->masks[track->mask];
    const PoseRef pose = graph_silent_play(graph, (Player){track->clip, track->time},
                                           track->time < track->end ? track->rate : 0);
    if (mask->is_whole)
        return graph_blend(graph, under, pose, weight);
    if (mask->parts[PART_SPINE] == 0) // A limb or the head goes with the trunk that it is on.
        return graph_blend_joints(graph, under, pose, track->mask, weight);
    const PoseRef below = graph_to_mesh_space(graph, under);
    const PoseRef above = graph_to_mesh_space(graph, pose);
    return graph_to_local_space(graph, graph_blend_joints(graph, below, above, track->mask, weight));
}

PoseRef montages_record(const Montages *montages, Graph *graph, PoseRef base)
{
    for (int height = 0; montages->busy_slots && height < AMBLE_SLOT_COUNT; height++) {
        const Slot *slot = &montages->slots[slot_at_height(height)];
        graph->label = (uint8_t)(FIRST_SLOT_LABEL + slot_at_height(height));
        for (int i = SLOT_TRACKS - 1; i >= 0; i--)
            if (slot->tracks[i].alpha > 0 && slot->tracks[i].additive == NOT_ADDITIVE)
                base = record_track(&slot->tracks[i], slot_track_weight(slot, i), graph, base);
    }
    return base;
}

void montages_weigh_parts(const Montages *montages, const RigBinding *rig, float weights[PART_COUNT])
{
    for (BodyPart part = 0; part < PART_COUNT; part++)
        weights[part] = 0;
    for (int index = 0; montages->busy_slots >> index; index++) {
        const Slot *slot = &montages->slots[index];
        for (int i = 0; i < SLOT_TRACKS; i++) {
            if (slot->tracks[i].alpha <= 0 || slot->tracks[i].additive != NOT_ADDITIVE)
                continue;
            const float weight = slot_track_weight(slot, i);
            for (BodyPart part = 0; part < PART_COUNT; part++)
                weights[part] = lerp(weights[part], 1, weight * rig->masks[slot->tracks[i].mask].parts[part]);
        }
    }
}

int montages_additives(const Montages *montages, AdditiveTrack list[MAX_ADDITIVE_TRACKS])
{
    int count = 0;
    for (int index = 0; montages->busy_slots >> index; index++) {
        const Slot *slot = &montages->slots[index];
        for (int i = SLOT_TRACKS - 1; i >= 0; i--)
            if (slot->tracks[i].alpha > 0 && slot->tracks[i].additive != NOT_ADDITIVE)
                list[count++] = (AdditiveTrack){&slot->tracks[i], index, slot_track_weight(slot, i)};
    }
    return count;
}

void montages_add_curves(const Montages *montages, const RigBinding *rig, float curves[MAX_CURVES])
{
    const amble_pack *pack = rig->pack;
    AdditiveTrack list[MAX_ADDITIVE_TRACKS];
    const int count = montages_additives(montages, list);
    for (int i = 0; i < count; i++) {
        const SlotTrack *track = list[i].track;
        const AdditiveClip *stated = &pack->additives[track->additive - 1];
        float change[MAX_CURVES] = {0};
        clip_add_curves(pack, &pack->clips[track->clip], track->time, list[i].weight, change);
        clip_add_curves(pack, &pack->clips[stated->reference], stated->reference_time, -list[i].weight,
                        change);
        for (int curve = 0; curve < pack->curve_name_count; curve++)
            curves[curve] += rig->foot_curves >> curve & 1 ? 0 : change[curve];
    }
}

void additive_track_apply(AdditiveTrack entry, const RigBinding *rig, Pose *pose, Pose *spare,
                          Pose *other_spare)
{
    const amble_pack *pack = rig->pack;
    const AdditiveClip *stated = &pack->additives[entry.track->additive - 1];
    pose_sample(rig, &pack->clips[entry.track->clip], entry.track->time, spare);
    pose_sample(rig, &pack->clips[stated->reference], stated->reference_time, other_spare);
    pose_add_difference(pose, rig, spare, other_spare, stated->in_mesh_space, entry.weight,
                        rig->masks[entry.track->mask].joints);
}
