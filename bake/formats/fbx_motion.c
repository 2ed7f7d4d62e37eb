// Folding each chain of FBX factors into one transform, at rest and at every key.
#include "formats/fbx_document.h"

#include "support/signal.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIVOT_RATE = 60 ///< Keys a second for a node that swings about a pivot, since its path is an arc.
};

static Transform link_transform(const Link *link, float time)
{
    Transform local = link->rest;
    for (int property = 0; link->keys && property < 3; property++)
        if (link->channels[property].key_count > 0)
            channel_apply(&link->channels[property], time, &local);
    return local;
}

/// Only translations follow the scale in a chain, so the product is exact.
static Transform fold_chain(const Fbx *fbx, int node, float time)
{
    const Chain *chain = &fbx->chains[node];
    const Link *own = &fbx->links[chain->own_link];
    Transform product = TRANSFORM_IDENTITY;
    Quat correction = QUAT_IDENTITY;
    for (const Link *link = &fbx->links[chain->first_link]; link <= own; link++) {
        const Transform factor = link_transform(link, time);
        if (link->is_post_rotation)
            correction = quat_mul(factor.rotation, factor.rotation);
        product = transform_mul(product, factor);
    }
    if (!own->keys)
        return product;
    // Keys on the real node already hold all of its helpers, but with the post-rotation backward.
    Transform whole = link_transform(own, time);
    whole.rotation = quat_mul(whole.rotation, correction);
    return whole;
}

static bool is_uniform(Vec3 scale)
{
    const float tolerance = 1e-3f * fabsf(scale.x);
    return fabsf(scale.y - scale.x) <= tolerance && fabsf(scale.z - scale.x) <= tolerance;
}

static bool compensates_scale(const Fbx *fbx, int node)
{
    return fbx->chains[node].inheritance == INHERIT_NO_PARENT_SCALE && fbx->scene->nodes[node].parent > 0;
}

/// The local transform as glTF would mean it. `inexact` is set if the node needs a shear to be right.
static Transform node_local(const Fbx *fbx, int node, float time, bool *inexact)
{
    Transform local = fold_chain(fbx, node, time);
    const int parent = fbx->scene->nodes[node].parent;
    if (parent <= 0 || fbx->chains[node].inheritance == INHERIT_ALL)
        return local;
    const Transform above = fold_chain(fbx, parent, time);
    if (compensates_scale(fbx, node))
        local.scale = vec3_mul(local.scale, transform_inverse(above).scale);
    *inexact |= !is_uniform(above.scale) && quat_angle(local.rotation, QUAT_IDENTITY) > 1 * DEGREES;
    return local;
}

static void note_inexact(const Fbx *fbx, int node)
{
    scene_note(fbx->arena, fbx->scene,
               arena_format(fbx->arena,
                            "\"%s\" is scaled unevenly, and its children inherit that in a way that is only "
                            "approximated; if they look wrong, export it as glTF",
                            fbx->scene->nodes[fbx->scene->nodes[node].parent].name));
}

static bool load_channel(const Fbx *fbx, Arena *scratch, const struct aiNodeAnim *keys, double rate,
                         Channel *channel)
{
    const Property property = channel->property;
    const unsigned counts[] = {keys->mNumPositionKeys, keys->mNumRotationKeys, keys->mNumScalingKeys};
    const struct aiVectorKey *vectors = property == PROPERTY_SCALE ? keys->mScalingKeys : keys->mPositionKeys;
    if (counts[property] > MAX_KEYS)
        return FAIL(fbx->error, "it is past the limit of %d keys; split the clip", MAX_KEYS);
    const int width = property_width(property);
    channel->key_count = (int)counts[property];
    float *times = ARENA_ARRAY(scratch, float, channel->key_count);
    float *values = ARENA_ARRAY(scratch, float, width * channel->key_count);
    for (int key = 0; key < channel->key_count; key++) {
        const bool rotates = property == PROPERTY_ROTATION;
        const double time = (rotates ? keys->mRotationKeys[key].mTime : vectors[key].mTime) / rate;
        if (!(fabs(time) <= MAX_SECONDS) || (key > 0 && (float)time < times[key - 1]))
            return FAIL(fbx->error, "a key at %g s is out of order, or past the limit of %d s", time,
                        MAX_SECONDS);
        times[key] = (float)time;
        if (rotates) {
            const struct aiQuaternion q = keys->mRotationKeys[key].mValue;
            memcpy(values + width * key, &(Quat){q.x, q.y, q.z, q.w}, sizeof(Quat));
        } else {
            const struct aiVector3D v = vectors[key].mValue;
            vec3_store(values + width * key, vec3(v.x, v.y, v.z));
        }
    }
    channel->times = times;
    channel->values = values;
    return true;
}

static bool load_links(const Fbx *fbx, Arena *scratch, const struct aiAnimation *source)
{
    for (int i = 0; i < fbx->link_count; i++)
        fbx->links[i].keys = NULL;
    const double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 1;
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        Link *link = fbx_find_link(fbx, &source->mChannels[i]->mNodeName);
        if (!link || link->node == 0)
            continue;
        link->keys = source->mChannels[i];
        for (int property = 0; property < 3; property++) {
            link->channels[property] = (Channel){.property = (Property)property};
            if (!load_channel(fbx, scratch, link->keys, rate, &link->channels[property]))
                return FAIL_AT(fbx->error, "node \"%.60s\"", fbx->scene->nodes[link->node].name);
        }
    }
    return true;
}

typedef struct Times {
    float *times;
    int count;
} Times;

static void add_times(Arena *scratch, const Channel *channel, Times *times)
{
    for (int key = 0; key < channel->key_count; key++)
        *ARENA_PUSH(scratch, times->times, times->count) = channel->times[key];
}

static bool changes(const Channel *channel)
{
    const int width = property_width(channel->property);
    for (int i = width; i < width * channel->key_count; i++)
        if (channel->values[i] != channel->values[i - width])
            return true;
    return false;
}

/// Sorts the times, and drops any that is no real distance from the one before.
static void sort_times(Times *times)
{
    const float least_gap = 1e-5f;
    qsort(times->times, times->count, sizeof(float), compare_floats);
    int kept = 1;
    for (int i = 1; i < times->count; i++)
        if (times->times[i] - times->times[kept - 1] > least_gap)
            times->times[kept++] = times->times[i];
    times->count = kept;
}

/// The times of every key that moves a node against its parent.
static Times key_times(const Fbx *fbx, Arena *scratch, int node)
{
    Times times = {0};
    const Chain *chain = &fbx->chains[node];
    for (int link = chain->first_link; link <= chain->own_link; link++)
        for (int property = 0; fbx->links[link].keys && property < 3; property++)
            add_times(scratch, &fbx->links[link].channels[property], &times);
    if (compensates_scale(fbx, node)) {
        const Chain *above = &fbx->chains[fbx->scene->nodes[node].parent];
        for (int link = above->first_link; link <= above->own_link; link++)
            if (fbx->links[link].keys && changes(&fbx->links[link].channels[PROPERTY_SCALE]))
                add_times(scratch, &fbx->links[link].channels[PROPERTY_SCALE], &times);
    }
    if (times.count > 0)
        sort_times(&times);
    return times;
}

/// A gap of over a second turns no further than a short one can, so it gets no more keys.
static void fill_gaps(Arena *scratch, Times *times)
{
    const Times sparse = *times;
    *times = (Times){0};
    for (int key = 0; key < sparse.count; key++) {
        const float gap = key + 1 < sparse.count ? sparse.times[key + 1] - sparse.times[key] : 0;
        const int steps = int_clamp((int)(gap * PIVOT_RATE + 0.5f), 1, PIVOT_RATE);
        for (int step = 0; step < steps; step++)
            *ARENA_PUSH(scratch, times->times, times->count) =
                sparse.times[key] + gap * (float)step / (float)steps;
    }
}

/// Whether a node goes far between two keys that are far apart, so that the curve between them matters.
static bool has_sparse_motion(const Fbx *fbx, int node, Times times)
{
    const float long_gap = 0.15f;
    const float large_turn = 5 * DEGREES;
    const float large_share = 0.1f; // Of the distance from the parent.
    for (int key = 1; key < times.count; key++) {
        if (times.times[key] - times.times[key - 1] < long_gap)
            continue;
        const Transform from = fold_chain(fbx, node, times.times[key - 1]);
        const Transform to = fold_chain(fbx, node, times.times[key]);
        if (quat_angle(from.rotation, to.rotation) > large_turn ||
            vec3_distance(from.translation, to.translation) >
                1e-3f + large_share * vec3_length(to.translation))
            return true;
    }
    return false;
}

static bool add_channels(const Fbx *fbx, int node, Times times, Animation *animation)
{
    Vec3 *translations = ARENA_ARRAY(fbx->arena, Vec3, times.count);
    Quat *rotations = ARENA_ARRAY(fbx->arena, Quat, times.count);
    Vec3 *scales = ARENA_ARRAY(fbx->arena, Vec3, times.count);
    bool inexact = false;
    for (int key = 0; key < times.count; key++) {
        const Transform local = node_local(fbx, node, times.times[key], &inexact);
        if (!vec3_is_finite(local.translation) || !vec3_is_finite(local.scale) ||
            !isfinite(quat_dot(local.rotation, local.rotation)))
            return FAIL(fbx->error, "node \"%.60s\": the key at %g s is not finite; export it again",
                        fbx->scene->nodes[node].name, times.times[key]);
        translations[key] = local.translation;
        rotations[key] = local.rotation;
        scales[key] = local.scale;
    }
    if (inexact)
        note_inexact(fbx, node);
    const float *values[] = {(float *)translations, (float *)rotations, (float *)scales};
    const float *kept_times = ARENA_COPY(fbx->arena, float, times.times, times.count);
    for (int property = 0; property < 3; property++)
        animation_add_channel(fbx->arena, animation,
                              (Channel){node, (Property)property, INTERPOLATION_LINEAR, times.count,
                                        kept_times, values[property]});
    return true;
}

static bool read_node_keys(const Fbx *fbx, int node, Animation *animation)
{
    Arena scratch = {0};
    Times times = key_times(fbx, &scratch, node);
    if (has_sparse_motion(fbx, node, times))
        scene_note(fbx->arena, fbx->scene,
                   arena_format(fbx->arena,
                                "clip \"%s\" has keys far apart, which are joined by straight lines; if its "
                                "curves are smooth or stepped, export it baked, or as glTF",
                                animation->name));
    if (!fbx->links[fbx->chains[node].own_link].keys)
        fill_gaps(&scratch, &times);
    const bool good = times.count == 0 || add_channels(fbx, node, times, animation);
    arena_free(&scratch);
    return good;
}

static bool read_animation(const Fbx *fbx, const struct aiAnimation *source)
{
    Scene *scene = fbx->scene;
    Animation *animation = ARENA_PUSH(fbx->arena, scene->animations, scene->animation_count);
    animation->name = fbx_name(fbx->arena, &source->mName);
    Arena scratch = {0};
    bool good = load_links(fbx, &scratch, source);
    for (int node = 0; good && node < scene->node_count; node++)
        good = read_node_keys(fbx, node, animation);
    arena_free(&scratch);
    return good || FAIL_AT(fbx->error, "clip \"%.60s\"", animation->name);
}

bool fbx_read_motion(Fbx *fbx)
{
    for (int node = 0; node < fbx->scene->node_count; node++) {
        bool inexact = false;
        fbx->scene->nodes[node].local = node_local(fbx, node, 0, &inexact);
        if (inexact)
            note_inexact(fbx, node);
    }
    for (unsigned i = 0; i < fbx->source->mNumAnimations; i++)
        if (!read_animation(fbx, fbx->source->mAnimations[i]))
            return false;
    return true;
}
