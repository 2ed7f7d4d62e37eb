#include "graph/slot.h"

void slot_play(Slot *slot, Montage montage)
{
    if (montage.player.clip == NO_CLIP)
        return;
    if (slot->newer.alpha > 0) {
        slot->dropped_one = slot->older.alpha > 0;
        slot->older = slot->newer;
    }
    slot->newer = (SlotLayer){montage, .active = true, .travels = montage.root_motion};
}

void slot_stop(Slot *slot, float blend_out)
{
    slot->older.active = false;
    slot->older.montage.blend_out = blend_out;
    slot->newer.active = false;
    slot->newer.travels = false;
    slot->newer.montage.blend_out = blend_out;
}

float slot_weight(const Slot *slot)
{
    return lerp(smoothstep(slot->older.alpha), 1, smoothstep(slot->newer.alpha));
}

bool slot_in_window(const Slot *slot, const amble_pack *pack, const char *name)
{
    const Player *player = &slot->newer.montage.player;
    return slot->newer.active && clip_in_window(pack, &pack->clips[player->clip], name, player->time);
}

static PoseRef layer_update(SlotLayer *layer, Graph *graph, PoseRef input, BoneMask parts)
{
    Montage *montage = &layer->montage;
    if (!layer->active && layer->alpha == 0)
        return input;
    const float fade_time = layer->active ? montage->blend_in : montage->blend_out;
    if (fade_time <= graph->dt && layer->alpha != layer->active)
        graph_inertialize(graph, CUT_TIME);
    layer->alpha = move_toward(layer->alpha, layer->active, fade_time > 0 ? graph->dt / fade_time : 1);
    const float left = player_time_left(&montage->player, graph->pack);
    if (left <= (montage->blend_out + graph->dt) * montage->rate)
        layer->active = false;
    if (left <= graph->dt * montage->rate || (!layer->active && layer->alpha == 0))
        layer->travels = false;
    const PoseRef pose = graph_play(graph, &montage->player, montage->rate);
    const float alpha = smoothstep(layer->alpha);
    if (parts == WHOLE_BODY)
        return graph_blend(graph, input, pose, alpha);
    const PoseRef below = graph_to_mesh_space(graph, input);
    const PoseRef above = graph_to_mesh_space(graph, pose);
    return graph_to_local_space(graph, graph_blend_masked(graph, below, above, parts, alpha, 0));
}

PoseRef slot_update(Slot *slot, Graph *graph, PoseRef input, BoneMask parts)
{
    if (slot->dropped_one)
        graph_inertialize(graph, slot->newer.montage.blend_in);
    slot->dropped_one = false;
    if (!slot->newer.active)
        slot->older.active = false;
    const PoseRef below = layer_update(&slot->older, graph, input, parts);
    const PoseRef result = layer_update(&slot->newer, graph, below, parts);
    if (slot->newer.alpha == 1)
        slot->older = (SlotLayer){0};
    return result;
}
