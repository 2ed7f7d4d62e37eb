// Gathering takes from an FBX document. A take's sources are its layers; a layer's are curve nodes; and a
// curve node, whose sources are curves, is also a source of the property that it drives.
#include "formats/fbx/reader.h"
#include "formats/fbx/take.h"

#include <string.h>

enum {
    MAX_TAKES = 4096,
    MAX_TRACKS = 1 << 20,  ///< In all takes together. Each use of a layer or a curve node counts as one too.
    MAX_ALL_KEYS = 1 << 26 ///< In all curves together.
};

/// A factor that a curve node drives.
typedef struct Target {
    int node;
    FbxFactor factor;
} Target;

/// What is known of a curve or a curve node. Several takes may share one, and it is read once.
typedef struct Shared {
    bool is_read;
    const FbxCurve *curve; ///< A curve's keys, or NULL if it has none.
    FbxCurves curves;      ///< A curve node's. An unkeyed value that it does not give is NaN.
    Target *targets;
    int target_count;
} Shared;

typedef struct TakeReader {
    FbxReader *reader;
    Shared *shared; ///< One for each object.
    int track_count;
    int key_count;
} TakeReader;

static Shared *shared_of(const TakeReader *takes, const FbxObject *object)
{
    return &takes->shared[fbx_index(takes->reader, object)];
}

static void find_targets(const TakeReader *takes)
{
    const FbxReader *reader = takes->reader;
    for (int node = 1; node < reader->scene->node_count; node++) {
        const FbxObject *model = reader->models[node];
        for (int i = 0; i < model->source_count; i++) {
            const FbxFactor factor = fbx_factor_named(model->sources[i].property);
            Shared *shared = shared_of(takes, model->sources[i].source);
            if (factor != FBX_FACTOR_COUNT &&
                fbx_object_is(model->sources[i].source, "AnimationCurveNode", NULL))
                *ARENA_PUSH(reader->scratch, shared->targets, shared->target_count) = (Target){node, factor};
        }
    }
}

static bool count_tracks(TakeReader *takes, int count)
{
    takes->track_count += count;
    return takes->track_count <= MAX_TRACKS ||
           FAIL(takes->reader->error, "the file is past the limit of %d animated properties; split it",
                MAX_TRACKS);
}

static bool read_curve(TakeReader *takes, const FbxObject *object)
{
    const FbxReader *reader = takes->reader;
    Shared *shared = shared_of(takes, object);
    if (shared->is_read)
        return true;
    FbxCurve *curve = ARENA_ARRAY(reader->arena, FbxCurve, 1);
    if (!fbx_curve_read(reader->arena, &reader->document, object, curve, reader->error))
        return false;
    shared->is_read = true;
    shared->curve = curve->key_count > 0 ? curve : NULL;
    takes->key_count += curve->key_count;
    return takes->key_count <= MAX_ALL_KEYS ||
           FAIL(reader->error, "the file is past the limit of %d keys in all; split it", MAX_ALL_KEYS);
}

/// Its curves feed "d|X", "d|Y" and "d|Z"; or one feeds a name such as "d|Weight", which counts as x.
static bool read_curve_node(TakeReader *takes, const FbxObject *object)
{
    Shared *shared = shared_of(takes, object);
    if (shared->is_read)
        return true;
    shared->is_read = true;
    shared->curves.unkeyed = vec3(fbx_float(fbx_property_number(&object->properties, "d|X", NAN)),
                                  fbx_float(fbx_property_number(&object->properties, "d|Y", NAN)),
                                  fbx_float(fbx_property_number(&object->properties, "d|Z", NAN)));
    for (int i = 0; i < object->source_count; i++) {
        const FbxConnection *connection = &object->sources[i];
        if (!fbx_object_is(connection->source, "AnimationCurve", NULL))
            continue;
        if (!read_curve(takes, connection->source))
            return false;
        const int letter =
            connection->property.size ? connection->property.data[connection->property.size - 1] : 0;
        shared->curves.axes[letter == 'Y'   ? 1
                            : letter == 'Z' ? 2
                                            : 0] = shared_of(takes, connection->source)->curve;
    }
    return true;
}

/// An axis that has neither keys nor a value keeps the node's own, or adds nothing to it.
static FbxTrack make_track(const FbxReader *reader, const FbxLayer *layer, Target target, FbxCurves curves)
{
    const bool multiplies = target.factor == FBX_SCALING && layer->multiplies_scales;
    const Vec3 nothing = multiplies ? VEC3_ONE : VEC3_ZERO;
    const Vec3 fallback =
        layer->blend == FBX_BLEND_ADD ? nothing : reader->stacks[target.node].factors[target.factor];
    const Vec3 given = curves.unkeyed;
    curves.unkeyed = vec3(isnan(given.x) ? fallback.x : given.x, isnan(given.y) ? fallback.y : given.y,
                          isnan(given.z) ? fallback.z : given.z);
    return (FbxTrack){layer, target.node, target.factor, curves};
}

static bool read_layer(TakeReader *takes, const FbxObject *object, bool is_base, FbxTake *take)
{
    const FbxReader *reader = takes->reader;
    const FbxProperties *properties = &object->properties;
    const double mode = fbx_property_number(properties, "BlendMode", FBX_BLEND_ADD);
    FbxLayer *layer = ARENA_ARRAY(reader->arena, FbxLayer, 1);
    layer->blend =
        !is_base && (mode == FBX_BLEND_ADD || mode == FBX_BLEND_MIX) ? (FbxBlend)mode : FBX_BLEND_REPLACE;
    layer->weight.unkeyed.x = fbx_float(fbx_property_number(properties, "Weight", 100));
    layer->composes_rotations = fbx_property_number(properties, "RotationAccumulationMode", 0) == 0;
    layer->multiplies_scales = fbx_property_number(properties, "ScaleAccumulationMode", 0) == 0;
    for (int i = 0; i < object->source_count; i++) {
        const FbxObject *source = object->sources[i].source;
        const Shared *shared = shared_of(takes, source);
        if (!count_tracks(takes, int_max(shared->target_count, 1)))
            return false;
        if (fbx_is(object->sources[i].property, "Weight") &&
            fbx_object_is(source, "AnimationCurveNode", NULL)) {
            if (!read_curve_node(takes, source))
                return FAIL_AT(reader->error, "a layer's weight");
            layer->weight.axes[0] = shared->curves.axes[0];
        }
        if (shared->target_count > 0 && !read_curve_node(takes, source))
            return FAIL_AT(reader->error, "node \"%.60s\"", reader->scene->nodes[shared->targets->node].name);
        for (int target = 0; target < shared->target_count; target++)
            *ARENA_PUSH(reader->arena, take->tracks, take->track_count) =
                make_track(reader, layer, shared->targets[target], shared->curves);
    }
    return true;
}

static bool layer_is(const FbxObject *object, const char *state)
{
    return fbx_object_is(object, "AnimationLayer", NULL) &&
           fbx_property_number(&object->properties, state, 0) != 0;
}

/// A solo silences the other layers, but for the base.
static bool read_layers(TakeReader *takes, const FbxObject *object, FbxTake *take)
{
    const FbxObject *base = fbx_source(object, "AnimationLayer", NULL);
    bool any_solo = false;
    for (int i = 0; i < object->source_count; i++)
        any_solo |= layer_is(object->sources[i].source, "Solo");
    for (int i = 0; i < object->source_count; i++) {
        const FbxObject *layer = object->sources[i].source;
        const bool plays = fbx_object_is(layer, "AnimationLayer", NULL) && !layer_is(layer, "Mute") &&
                           (!any_solo || layer == base || layer_is(layer, "Solo"));
        if (plays && !(count_tracks(takes, 1) && read_layer(takes, layer, layer == base, take)))
            return false;
    }
    return true;
}

/// The range that a take states, in its properties or else in the older list of takes. It may be empty.
static FbxSpan stated_range(const FbxReader *reader, const FbxObject *object, const char *name)
{
    const FbxDocument *document = &reader->document;
    FbxSpan ticks = {fbx_property_number(&object->properties, "LocalStart", 0),
                     fbx_property_number(&object->properties, "LocalStop", 0)};
    const FbxRecord *list = fbx_child(&document->file.root, "Takes");
    for (int i = 0; list && i < list->child_count && !(ticks.end > ticks.start); i++) {
        const FbxRecord *times = fbx_child(&list->children[i], "LocalTime");
        if (times && fbx_is(fbx_string(&list->children[i], 0), name))
            ticks = (FbxSpan){fbx_number(times, 0, 0), fbx_number(times, 1, 0)};
    }
    return (FbxSpan){ticks.start / document->ticks_per_second, ticks.end / document->ticks_per_second};
}

typedef struct KeyedTime {
    FbxSpan span; ///< Empty, with its start after its end, if there are no keys.
    bool moves;
} KeyedTime;

static void add_keys(const FbxCurves *curves, double take_end, KeyedTime *keyed)
{
    for (int axis = 0; axis < 3; axis++) {
        const FbxCurve *curve = curves->axes[axis];
        if (!curve)
            continue;
        keyed->span = (FbxSpan){fmin(keyed->span.start, curve->start),
                                fmax(keyed->span.end, fbx_curve_end(curve, take_end))};
        keyed->moves |= curve->key_count > 1;
    }
}

/// A clip is its take's range, less any time after the last key: editors export their whole timeline. Says
/// whether the take has any keys.
static bool find_span(FbxTake *take, FbxSpan range)
{
    const bool has_range = range.end > range.start;
    KeyedTime keyed = {.span = {INFINITY, -INFINITY}};
    for (int i = 0; i < take->track_count; i++) {
        add_keys(&take->tracks[i].curves, has_range ? range.end : -INFINITY, &keyed);
        add_keys(&take->tracks[i].layer->weight, has_range ? range.end : -INFINITY, &keyed);
    }
    take->span = has_range ? (FbxSpan){range.start, fmin(keyed.span.end, range.end)} : keyed.span;
    if (!keyed.moves || take->span.end < take->span.start)
        take->span.end = take->span.start;
    return keyed.span.start <= keyed.span.end;
}

/// A take with no keys on any node is no clip: Mixamo puts an empty one in every file.
static bool read_take(TakeReader *takes, const FbxObject *object, const char *name)
{
    const FbxReader *reader = takes->reader;
    Scene *scene = reader->scene;
    FbxTake *take = ARENA_ARRAY(reader->arena, FbxTake, 1);
    *take = (FbxTake){.stacks = reader->stacks, .node_count = scene->node_count};
    if (!read_layers(takes, object, take))
        return false;
    if (!find_span(take, stated_range(reader, object, name)))
        return true;
    const double end = take->span.end - take->span.start;
    if (!(end <= MAX_SECONDS))
        return FAIL(reader->error, "it ends at %g s, past the limit of %d s; split it", end, MAX_SECONDS);
    *ARENA_PUSH(reader->arena, scene->animations, scene->animation_count) =
        (Animation){.name = name, .end = (float)end, .evaluate = fbx_take_evaluate, .source = take};
    return true;
}

bool fbx_read_takes(FbxReader *reader)
{
    const FbxDocument *document = &reader->document;
    TakeReader takes = {.reader = reader,
                        .shared = ARENA_ARRAY(reader->scratch, Shared, document->object_count)};
    find_targets(&takes);
    int take_count = 0;
    for (int i = 0; i < document->object_count; i++) {
        if (!fbx_object_is(&document->objects[i], "AnimationStack", NULL))
            continue;
        if (++take_count > MAX_TAKES)
            return FAIL(reader->error, "it is past the limit of %d takes; split it", MAX_TAKES);
        const char *name = fbx_object_name(reader->arena, document, &document->objects[i]);
        if (!read_take(&takes, &document->objects[i], name))
            return FAIL_AT(reader->error, "clip \"%.60s\"", name);
    }
    return true;
}
