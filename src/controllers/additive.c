#include "controllers/additive.h"

#include "pack/montage_data.h"

static PoseRef play_in_mesh_space(Graph *graph, AdditivePart part)
{
    const AdditiveClip *stated = pack_additive(graph->pack, part.player->clip);
    const PoseRef reference = graph_frame(graph, (int)stated->reference, stated->reference_time);
    const PoseRef pose = graph_to_mesh_space(graph, graph_play(graph, part.player, part.rate));
    return graph_subtract(graph, pose, graph_to_mesh_space(graph, reference));
}

/// Adds those of the parts that are in one space.
static PoseRef add_in_space(Graph *graph, PoseRef pose, const AdditivePart *parts, int count, float alpha,
                            bool in_mesh_space)
{
    PoseRef mixed = REST_POSE;
    float weight = 0;
    float total = 0;
    for (const AdditivePart *part = parts; part < parts + count; part++) {
        if (part->player->clip == NO_CLIP || !(part->weight > 0))
            continue;
        total += part->weight;
        const AdditiveClip *stated = pack_additive(graph->pack, part->player->clip);
        if ((stated && stated->in_mesh_space) != in_mesh_space)
            continue;
        weight += part->weight;
        const PoseRef own = in_mesh_space ? play_in_mesh_space(graph, *part)
                                          : graph_play_additive(graph, part->player, part->rate);
        mixed = graph_blend(graph, mixed, own, part->weight / weight);
    }
    if (weight == 0)
        return pose;
    const PoseRef base = in_mesh_space ? graph_to_mesh_space(graph, pose) : pose;
    const PoseRef sum = graph_add(graph, base, mixed, alpha * (weight / total));
    return in_mesh_space ? graph_to_local_space(graph, sum) : sum;
}

PoseRef additives_record(Graph *graph, PoseRef pose, const AdditivePart *parts, int count, float alpha)
{
    if (!(alpha > 0))
        return pose;
    return add_in_space(graph, add_in_space(graph, pose, parts, count, alpha, false), parts, count, alpha,
                        true);
}
