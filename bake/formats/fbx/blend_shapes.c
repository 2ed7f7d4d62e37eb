#include "formats/fbx/blend_shapes.h"

#include <stdlib.h>

typedef struct Shaper {
    const FbxReader *reader;
    const FbxObject *geometry;
    FbxArray *vertices;
    int shape_count;
} Shaper;

/// A shape lists the vertices that it moves, and by how much. The mask, if there is one, has a percentage for
/// each of them.
static bool add_shape(const Shaper *shaper, const FbxRecord *shape, double weight, FbxArray mask)
{
    if (!shape || weight == 0)
        return true;
    const FbxReader *reader = shaper->reader;
    const FbxFile *file = &reader->document.file;
    FbxArray *vertices = shaper->vertices;
    Arena scratch = {0};
    FbxArray indices = {0};
    FbxArray moves = {0};
    const bool good = (vertices->count > 0 || fbx_array(reader->scratch, file, shaper->geometry->record,
                                                        "Vertices", vertices, reader->error)) &&
                      fbx_array(&scratch, file, shape, "Indexes", &indices, reader->error) &&
                      fbx_array(&scratch, file, shape, "Vertices", &moves, reader->error);
    for (int i = 0; i < moves.count && i / 3 < indices.count; i++) {
        const double position = 3 * indices.numbers[i / 3] + i % 3;
        if (position >= 0 && position < vertices->count)
            vertices->numbers[(int)position] +=
                weight * moves.numbers[i] * fbx_array_at(mask, i / 3, 100) / 100;
    }
    arena_free(&scratch);
    return good;
}

/// One of the shapes that a channel goes through.
typedef struct InBetween {
    double percentage;      ///< The channel's percentage at which this shape has full weight.
    const FbxRecord *shape; ///< NULL for the plain mesh.
} InBetween;

static int compare_in_betweens(const void *a, const void *b)
{
    const double first = ((const InBetween *)a)->percentage;
    const double second = ((const InBetween *)b)->percentage;
    return (first > second) - (first < second);
}

static bool count_shapes(Shaper *shaper, int count)
{
    shaper->shape_count += count;
    return shaper->shape_count <= MAX_MORPH_WEIGHTS ||
           FAIL(shaper->reader->error, "it is past the limit of %d blend shapes", MAX_MORPH_WEIGHTS);
}

/// Blends the two shapes that the channel's percentage lies between, or the nearest two.
static bool add_channel(Shaper *shaper, Arena *scratch, const FbxObject *channel)
{
    const FbxReader *reader = shaper->reader;
    FbxArray full;
    if (!fbx_array(scratch, &reader->document.file, channel->record, "FullWeights", &full, reader->error))
        return false;
    InBetween *stops = ARENA_ARRAY(scratch, InBetween, channel->source_count + 1);
    int count = 1;
    for (int i = 0; i < channel->source_count; i++)
        if (fbx_object_is(channel->sources[i].source, "Geometry", "Shape"))
            stops[count++].shape = channel->sources[i].source->record;
    if (!count_shapes(shaper, int_max(count - 1, 1)))
        return false;
    // Blender has one shape to a channel, and puts a mask where the in-betweens' percentages belong.
    const FbxArray mask = full.count >= count ? full : (FbxArray){0};
    for (int i = 1; i < count; i++)
        stops[i].percentage = mask.count ? 100 : fbx_array_at(full, i - 1, 100);
    qsort(stops, count, sizeof *stops, compare_in_betweens);
    const double percentage = fbx_property_number(
        &channel->properties, "DeformPercent", fbx_number(fbx_child(channel->record, "DeformPercent"), 0, 0));
    const InBetween *low = stops;
    while (low + 2 < stops + count && percentage > low[1].percentage)
        low++;
    if (count == 1 || low[1].percentage == low->percentage)
        return true;
    const double weight = (percentage - low->percentage) / (low[1].percentage - low->percentage);
    return add_shape(shaper, low->shape, 1 - weight, mask) && add_shape(shaper, low[1].shape, weight, mask);
}

static bool add_deformer(Shaper *shaper, const FbxObject *deformer)
{
    bool good = true;
    for (int i = 0; good && i < deformer->source_count; i++) {
        const FbxObject *channel = deformer->sources[i].source;
        if (fbx_source(fbx_source(channel, "AnimationCurveNode", NULL), "AnimationCurve", NULL))
            scene_note(shaper->reader->arena, shaper->reader->scene,
                       "blend shapes stay at their default weights: their animation is left out");
        Arena scratch = {0};
        good = add_channel(shaper, &scratch, channel);
        arena_free(&scratch);
    }
    return good;
}

/// FBX 2011 keeps a shape inside the geometry, whose property of the same name is its percentage.
static bool add_inner_shape(Shaper *shaper, const FbxRecord *shape)
{
    const Bytes name = fbx_string(shape, 0);
    const char *property = arena_format(shaper->reader->scratch, "%.*s", (int)name.size, name.data);
    const double percentage = fbx_property_number(&shaper->geometry->properties, property, 0);
    return count_shapes(shaper, 1) && add_shape(shaper, shape, percentage / 100, (FbxArray){0});
}

bool fbx_shaped_vertices(const FbxReader *reader, const FbxObject *geometry, FbxArray *vertices)
{
    *vertices = (FbxArray){0};
    Shaper shaper = {.reader = reader, .geometry = geometry, .vertices = vertices};
    for (int i = 0; i < geometry->source_count; i++)
        if (fbx_object_is(geometry->sources[i].source, "Deformer", "BlendShape") &&
            !add_deformer(&shaper, geometry->sources[i].source))
            return false;
    for (int i = 0; i < geometry->record->child_count; i++)
        if (fbx_is(geometry->record->children[i].name, "Shape") &&
            !add_inner_shape(&shaper, &geometry->record->children[i]))
            return false;
    return true;
}
