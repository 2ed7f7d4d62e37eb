#include "core/scene/scene.h"

#include "core/support/geometry.h"

#include <string.h>

int key_before(const float *times, int key_count, float time)
{
    int low = 0;
    int high = key_count - 1;
    // Most channels are evenly spaced, so a guess saves the search.
    const int guess = (int)(ramp(time, times[low], times[high]) * (float)high);
    if (guess < high && times[guess] <= time && time < times[guess + 1])
        return guess;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        if (times[middle] <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static const float *key_value(const Channel *channel, int key)
{
    const int index = channel->interpolation == INTERPOLATION_CUBIC ? 3 * key + 1 : key;
    return channel->values + property_width(channel->property) * index;
}

static void blend_linear(const Channel *channel, int key, float alpha, float *value)
{
    const float *from = key_value(channel, key);
    const float *to = key_value(channel, key + 1);
    if (channel->property == PROPERTY_ROTATION) {
        const Quat rotation = quat_slerp(quat_load(from), quat_load(to), alpha);
        memcpy(value, &rotation, sizeof rotation);
    } else {
        vec3_store(value, vec3_lerp(vec3_load(from), vec3_load(to), alpha));
    }
}

/// A Hermite spline. A key's in-tangent lies just before its value, and its out-tangent just after.
static void blend_cubic(const Channel *channel, int key, float alpha, float *value)
{
    const int width = property_width(channel->property);
    const float *from = key_value(channel, key);
    const float *to = key_value(channel, key + 1);
    const float span = channel->times[key + 1] - channel->times[key];
    const float leaving = span * alpha * square(1 - alpha);
    const float arriving = span * square(alpha) * (alpha - 1);
    for (int i = 0; i < width; i++)
        value[i] =
            lerp(from[i], to[i], smoothstep(alpha)) + leaving * from[i + width] + arriving * to[i - width];
}

static void sample_channel(const Channel *channel, float time, float *value)
{
    const float *times = channel->times;
    const int last = channel->key_count - 1;
    const bool inside = time > times[0] && time < times[last];
    const int key = inside ? key_before(times, channel->key_count, time) : time >= times[last] ? last : 0;
    if (!inside || time == times[key] || channel->interpolation == INTERPOLATION_STEP)
        memcpy(value, key_value(channel, key), property_width(channel->property) * sizeof(float));
    else if (channel->interpolation == INTERPOLATION_CUBIC)
        blend_cubic(channel, key, ramp(time, times[key], times[key + 1]), value);
    else
        blend_linear(channel, key, ramp(time, times[key], times[key + 1]), value);
}

void channel_apply(const Channel *channel, float time, Transform *local)
{
    float value[4] = {0};
    sample_channel(channel, time, value);
    if (channel->property == PROPERTY_ROTATION)
        local->rotation = quat_normalize(quat_load(value));
    else if (channel->property == PROPERTY_TRANSLATION)
        local->translation = vec3_load(value);
    else
        local->scale = vec3_load(value);
}

/// From an aimed node to its source, along the axes of the node's parent.
static Vec3 way_to_source(const Scene *scene, const Transform *locals, const Constraint *constraint)
{
    Vec3 source = VEC3_ZERO;
    for (int node = constraint->source; node != NO_JOINT; node = scene->nodes[node].parent)
        source = transform_point(locals[node], source);
    Vec3 position = locals[constraint->joint].translation;
    Quat above = QUAT_IDENTITY;
    for (int node = scene->nodes[constraint->joint].parent; node != NO_JOINT;
         node = scene->nodes[node].parent) {
        position = transform_point(locals[node], position);
        above = quat_mul(locals[node].rotation, above);
    }
    return quat_unrotate(above, vec3_sub(source, position));
}

static void constrain(const Scene *scene, const Constraint *constraint, Transform *locals)
{
    Quat *rotation = &locals[constraint->joint].rotation;
    *rotation = constraint->rest;
    *rotation = constraint->kind == CONSTRAINT_AIM
                    ? constraint_aim(constraint, way_to_source(scene, locals, constraint))
                    : constraint_copy(constraint, locals[constraint->source].rotation);
}

void scene_sample(const Scene *scene, const Animation *animation, float time, Transform *locals)
{
    for (int node = 0; node < scene->node_count; node++)
        locals[node] = scene->nodes[node].local;
    for (int i = 0; animation && i < animation->channel_count; i++)
        channel_apply(&animation->channels[i], time, &locals[animation->channels[i].node]);
    if (animation && animation->evaluate)
        animation->evaluate(animation->source, time, locals);
    for (int i = 0; animation && i < scene->constraint_count; i++)
        constrain(scene, &scene->constraints[i], locals);
}

/// A node that scales by axis is rotated in its parent's frame with that one's scale taken off, and then
/// takes the scale on.
void scene_world_matrices(const Scene *scene, const Transform *locals, Matrix *worlds)
{
    Arena scratch = {0};
    Matrix *unscaled = ARENA_ARRAY(&scratch, Matrix, scene->node_count);
    Vec3 *scales = ARENA_ARRAY(&scratch, Vec3, scene->node_count);
    for (int node = 0; node < scene->node_count; node++) {
        const int parent = scene->nodes[node].parent;
        const bool by_axis = scene->nodes[node].scales_by_axis;
        const Matrix *frame = parent == NO_JOINT ? &MATRIX_IDENTITY
                              : by_axis          ? &unscaled[parent]
                                                 : &worlds[parent];
        const Vec3 inherited = by_axis ? scales[parent] : VEC3_ONE;
        const Matrix rigid = matrix_from_transform(
            (Transform){vec3_mul(inherited, locals[node].translation), locals[node].rotation, VEC3_ONE});
        unscaled[node] = matrix_mul(frame, &rigid);
        scales[node] = vec3_mul(inherited, locals[node].scale);
        const Matrix scaling = matrix_from_transform((Transform){VEC3_ZERO, QUAT_IDENTITY, scales[node]});
        worlds[node] = matrix_mul(&unscaled[node], &scaling);
    }
    arena_free(&scratch);
}

Matrix *scene_matrices_at(Arena *arena, const Scene *scene, const Animation *animation, float time)
{
    Transform *locals = ARENA_ARRAY(arena, Transform, scene->node_count);
    Matrix *worlds = ARENA_ARRAY(arena, Matrix, scene->node_count);
    scene_sample(scene, animation, time, locals);
    scene_world_matrices(scene, locals, worlds);
    return worlds;
}

// A normal goes by the inverse's transpose. The columns' cross products are that, times the determinant.
void vertex_transform(Vertex *vertex, const Matrix *matrix)
{
    const Vec3 x = matrix_column(matrix, 0);
    const Vec3 y = matrix_column(matrix, 1);
    const Vec3 z = matrix_column(matrix, 2);
    const Matrix cofactors =
        matrix_from_columns(vec3_cross(y, z), vec3_cross(z, x), vec3_cross(x, y), VEC3_ZERO);
    const Vec3 normal = vec3_direction(matrix_vector(&cofactors, vertex->normal), VEC3_ZERO);
    vertex->normal = vec3_scale(normal, matrix_determinant(matrix) < 0 ? -1 : 1);
    vertex->position = matrix_point(matrix, vertex->position);
}

void animation_add_channel(Arena *arena, Animation *animation, Channel channel)
{
    const float start = channel.times[0];
    const float end = channel.times[channel.key_count - 1];
    animation->start = animation->channel_count ? minimum(animation->start, start) : start;
    animation->end = animation->channel_count ? maximum(animation->end, end) : end;
    *ARENA_PUSH(arena, animation->channels, animation->channel_count) = channel;
}

void scene_note(Arena *arena, Scene *scene, const char *note)
{
    enum {
        MOST_NOTES = 100 // Nobody reads more, and each is compared with all before it.
    };
    for (int i = 0; i < scene->note_count; i++)
        if (strcmp(scene->notes[i], note) == 0)
            return;
    if (scene->note_count < MOST_NOTES)
        *ARENA_PUSH(arena, scene->notes, scene->note_count) = note;
}

Mesh mesh_growable_copy(Arena *arena, const Mesh *mesh)
{
    Mesh copy = {.images = mesh->images, .image_count = mesh->image_count};
    for (int i = 0; i < mesh->vertex_count; i++)
        *ARENA_PUSH(arena, copy.vertices, copy.vertex_count) = mesh->vertices[i];
    for (int i = 0; i < mesh->index_count; i++)
        *ARENA_PUSH(arena, copy.indices, copy.index_count) = mesh->indices[i];
    for (int i = 0; i < mesh->part_count; i++)
        *ARENA_PUSH(arena, copy.parts, copy.part_count) = mesh->parts[i];
    for (int i = 0; i < mesh->skin_count; i++)
        *ARENA_PUSH(arena, copy.skin, copy.skin_count) = mesh->skin[i];
    return copy;
}

Scene *scene_copy(Arena *arena, const Scene *scene)
{
    Scene *copy = ARENA_COPY(arena, Scene, scene, 1);
    copy->notes = NULL;
    copy->note_count = 0;
    for (int i = 0; i < scene->note_count; i++)
        *ARENA_PUSH(arena, copy->notes, copy->note_count) = scene->notes[i];
    return copy;
}
