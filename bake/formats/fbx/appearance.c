#include "formats/fbx/appearance.h"

static bool is_on(const FbxObject *object, const char *property)
{
    return fbx_property_number(&object->properties, property, 1) != 0;
}

/// For each node, whether it is hidden: by its own visibility, by a display layer, as a coarser level of
/// detail, or with a hidden parent.
static const bool *find_hidden(const FbxReader *reader)
{
    const FbxDocument *document = &reader->document;
    bool *hidden = ARENA_ARRAY(reader->scratch, bool, reader->scene->node_count);
    for (int i = 0; i < document->object_count; i++) {
        const FbxObject *layer = &document->objects[i];
        if (!fbx_object_is(layer, "CollectionExclusive", "DisplayLayer") || is_on(layer, "Show"))
            continue;
        for (int member = 0; member < layer->source_count; member++)
            if (layer->sources[member].source->node != NO_JOINT)
                hidden[layer->sources[member].source->node] = true;
    }
    for (int node = 1; node < reader->scene->node_count; node++) {
        const FbxObject *model = reader->models[node];
        const int parent = reader->scene->nodes[node].parent;
        const bool is_coarser = fbx_is(reader->models[parent]->subtype, "LodGroup") && node != parent + 1;
        hidden[node] |= is_coarser || !is_on(model, "Visibility") ||
                        (hidden[parent] && is_on(model, "Visibility Inheritance"));
    }
    return hidden;
}

const bool *fbx_shown_meshes(const FbxReader *reader)
{
    const bool *hidden = find_hidden(reader);
    bool *shown = ARENA_ARRAY(reader->scratch, bool, reader->scene->node_count);
    int hidden_count = 0;
    const char *example = NULL;
    for (int node = 1; node < reader->scene->node_count; node++) {
        const FbxObject *model = reader->models[node];
        if (!fbx_source(model, "Geometry", "Mesh"))
            continue;
        // 3ds Max hides by "Show", which a node's children do not inherit.
        shown[node] = !hidden[node] && is_on(model, "Show");
        if (!shown[node] && hidden_count++ == 0)
            example = reader->scene->nodes[node].name;
    }
    if (example)
        scene_note(reader->arena, reader->scene,
                   hidden_count == 1
                       ? arena_format(reader->arena, "the hidden mesh \"%s\" is left out", example)
                       : arena_format(reader->arena, "%d hidden meshes are left out, such as \"%s\"", hidden_count,
                                      example));
    return shown;
}

/// A channel may go through several shapes, each of which is whole at a percentage of its own. The channel's
/// percentage falls between two of them, or between the plain mesh and the first, or past the last.
static void weigh_channel(const FbxReader *reader, const FbxObject *channel, FbxArray percentages, float *weights)
{
    const double percentage = fbx_property_number(&channel->properties, "DeformPercent",
                                                  fbx_number(fbx_child(channel->record, "DeformPercent"), 0, 0));
    // The document's root, which is no shape, stands for the plain mesh.
    int shapes[2] = {0, 0};
    double whole_at[2] = {0, 0};
    for (int i = 0, count = 0; i < channel->source_count && (count == 0 || percentage > whole_at[1]); i++) {
        if (!fbx_object_is(channel->sources[i].source, "Geometry", "Shape"))
            continue;
        shapes[0] = shapes[1];
        whole_at[0] = whole_at[1];
        shapes[1] = fbx_index(reader, channel->sources[i].source);
        whole_at[1] = count < percentages.count ? percentages.numbers[count] : 100;
        count++;
    }
    if (whole_at[1] == whole_at[0])
        return;
    weights[shapes[1]] = fbx_float((percentage - whole_at[0]) / (whole_at[1] - whole_at[0]));
    weights[shapes[0]] = 1 - weights[shapes[1]];
}

bool fbx_shape_weights(const FbxReader *reader, float **weights)
{
    const FbxDocument *document = &reader->document;
    *weights = ARENA_ARRAY(reader->scratch, float, document->object_count);
    for (int i = 0; i < document->object_count; i++) {
        const FbxObject *channel = &document->objects[i];
        FbxArray percentages;
        if (!fbx_object_is(channel, "Deformer", "BlendShapeChannel"))
            continue;
        if (!fbx_array(reader->scratch, &document->file, channel->record, "FullWeights", &percentages, reader->error))
            return FAIL_AT(reader->error, "blend shape \"%.60s\"", fbx_object_name(reader->scratch, document, channel));
        weigh_channel(reader, channel, percentages, *weights);
    }
    return true;
}
