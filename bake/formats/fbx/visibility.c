#include "formats/fbx/visibility.h"

#include "formats/fbx/curve.h"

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

/// Exporters key every property when they bake, so most such curves only repeat the node's own value.
static bool has_keyed_visibility(const FbxReader *reader, const FbxObject *model)
{
    bool differs = false;
    for (int i = 0; i < model->source_count && !differs; i++) {
        const FbxObject *object = fbx_source(model->sources[i].source, "AnimationCurve", NULL);
        if (!object || !fbx_is(model->sources[i].property, "Visibility"))
            continue;
        Arena scratch = {0};
        FbxCurve curve;
        differs = fbx_curve_read(&scratch, &reader->document, object, &curve, NULL) && curve.key_count > 0 &&
                  (curve.key_count > 1 || (fbx_curve_value(&curve, 0) != 0) != is_on(model, "Visibility"));
        arena_free(&scratch);
    }
    return differs;
}

const bool *fbx_visible_meshes(const FbxReader *reader)
{
    const bool *hidden = find_hidden(reader);
    bool *visible = ARENA_ARRAY(reader->scratch, bool, reader->scene->node_count);
    int hidden_count = 0;
    const char *example = NULL;
    for (int node = 1; node < reader->scene->node_count; node++) {
        const FbxObject *model = reader->models[node];
        if (fbx_source(model, "Geometry", "NurbsSurface") ||
            fbx_source(model, "Geometry", "TrimNurbsSurface"))
            scene_note(reader->arena, reader->scene, "NURBS surfaces are left out; export them as polygons");
        if (!fbx_source(model, "Geometry", "Mesh"))
            continue;
        if (has_keyed_visibility(reader, model))
            scene_note(reader->arena, reader->scene, "keys on the visibility of meshes are left out");
        // 3ds Max hides by "Show", which a node's children do not inherit.
        visible[node] = !hidden[node] && is_on(model, "Show");
        if (!visible[node] && hidden_count++ == 0)
            example = reader->scene->nodes[node].name;
    }
    if (example)
        scene_note(reader->arena, reader->scene,
                   hidden_count == 1
                       ? arena_format(reader->arena, "the hidden mesh \"%s\" is left out", example)
                       : arena_format(reader->arena, "%d hidden meshes are left out, such as \"%s\"",
                                      hidden_count, example));
    return visible;
}
