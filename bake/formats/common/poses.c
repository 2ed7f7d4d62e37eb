#include "formats/common/poses.h"

#include <string.h>

static const float STILL = 1e-6f; ///< A value that changes by less than this fraction counts as at rest.

static void store_property(float *out, Transform transform, Property property)
{
    if (property == PROPERTY_ROTATION)
        memcpy(out, &transform.rotation, sizeof transform.rotation);
    else
        vec3_store(out, property == PROPERTY_TRANSLATION ? transform.translation : transform.scale);
}

static bool leaves_rest(const Scene *scene, const Transform *locals, Channel channel)
{
    float rest[4] = {0};
    store_property(rest, scene->nodes[channel.node].local, channel.property);
    for (int key = 0; key < channel.key_count; key++) {
        float value[4] = {0};
        store_property(value, locals[(size_t)key * scene->node_count + channel.node], channel.property);
        for (int i = 0; i < 4; i++)
            if (fabsf(value[i] - rest[i]) > STILL * fabsf(rest[i]))
                return true;
    }
    return false;
}

static const float *gather(Arena *arena, const Scene *scene, const Transform *locals, Channel channel)
{
    const int width = property_width(channel.property);
    float *values = ARENA_ARRAY(arena, float, channel.key_count *width);
    for (int key = 0; key < channel.key_count; key++)
        store_property(values + key * width, locals[(size_t)key * scene->node_count + channel.node],
                       channel.property);
    return values;
}

void scene_add_poses(Arena *arena, Scene *scene, const char *name, const Transform *locals,
                     const float *times, int key_count)
{
    Animation *animation = ARENA_PUSH(arena, scene->animations, scene->animation_count);
    animation->name = name;
    for (int node = 0; node < scene->node_count; node++) {
        for (Property property = PROPERTY_TRANSLATION; property <= PROPERTY_SCALE; property++) {
            Channel channel = {node, property, INTERPOLATION_LINEAR, key_count, times, NULL};
            if ((node == 0 && property != PROPERTY_SCALE) || leaves_rest(scene, locals, channel)) {
                channel.values = gather(arena, scene, locals, channel);
                animation_add_channel(arena, animation, channel);
            }
        }
    }
}
