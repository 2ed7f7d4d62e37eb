#include "core/rig/rigify.h"

#include <string.h>

#define DEFORMING "DEF-"

enum {
    MOST_NODES = 4 * MAX_JOINTS ///< The searches here are slow, and a rig this large is refused anyway.
};

/// Where a loose bone belongs, by the start of its name; "%s" is its own side. Whatever is not listed belongs
/// to the face.
static const struct {
    const char *start;
    const char *parent;
} HOMES[] = {
    {"thigh", "spine"},      {"pelvis", "spine"},        {"shoulder", "spine.003"},
    {"breast", "spine.003"}, {"spine.004", "spine.003"}, {"upper_arm", "shoulder%s"},
    {"palm", "hand%s"},      {"thumb", "hand%s"},        {"f_", "hand%s"},
    {"", "spine.006"},
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static int find_deforming(const Scene *scene, const char *name)
{
    for (int node = 0; node < scene->node_count; node++)
        if (starts_with(scene->nodes[node].name, DEFORMING) &&
            strcmp(scene->nodes[node].name + strlen(DEFORMING), name) == 0)
            return node;
    return NO_JOINT;
}

static bool hangs_from(const int *parents, int node, int ancestor)
{
    while (node != NO_JOINT && node != ancestor)
        node = parents[node];
    return node == ancestor;
}

static bool is_loose(const Scene *scene, int node)
{
    int above = scene->nodes[node].parent;
    while (above != NO_JOINT && !starts_with(scene->nodes[above].name, DEFORMING))
        above = scene->nodes[above].parent;
    return above == NO_JOINT;
}

int *rigify_parents(Arena *arena, const Scene *scene)
{
    int *parents = ARENA_ARRAY(arena, int, scene->node_count);
    for (int node = 0; node < scene->node_count; node++)
        parents[node] = scene->nodes[node].parent;
    const int hips = find_deforming(scene, "spine");
    if (hips == NO_JOINT || scene->node_count > MOST_NODES)
        return parents;
    for (int node = 0; node < scene->node_count; node++) {
        const char *name = scene->nodes[node].name;
        if (!starts_with(name, DEFORMING) || !is_loose(scene, node))
            continue;
        size_t row = 0;
        while (!starts_with(name + strlen(DEFORMING), HOMES[row].start))
            row++;
        const int home =
            find_deforming(scene, arena_format(arena, HOMES[row].parent, strstr(name, ".L") ? ".L" : ".R"));
        if (node != hips && home != NO_JOINT && !hangs_from(parents, home, node))
            parents[node] = home;
    }
    return parents;
}
