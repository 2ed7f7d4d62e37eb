#include "world/dynamic_tree.h"

#include "base/memory.h"

enum {
    HEIGHT_LIMIT = 48 ///< Siblings' heights differ by at most 1, so even 2^32 leaves make a lower tree.
};

/// Metres by which a new leaf is larger than its item. More gives fewer moves to make, and more candidates.
static const float LEAF_MARGIN = 0.5f;

/// A leaf always keeps this margin, in metres, which covers the rounding of a search near the origin.
static const float LEAST_MARGIN = 0.01f;

bool dynamic_tree_reserve(DynamicTree *tree, uint32_t count, const amble_allocator *allocator,
                          amble_error *error)
{
    DynamicNode *nodes = memory_reserve(allocator, tree->nodes, sizeof *nodes, tree->node_count,
                                        2 * count + 1, &tree->capacity, error);
    if (!nodes)
        return false;
    tree->nodes = nodes;
    for (tree->node_count |= 1; tree->node_count < 2 * count + 1; tree->node_count += 2) {
        nodes[tree->node_count + 1].parent = tree->unused_branch;
        tree->unused_branch = tree->node_count + 1;
    }
    return true;
}

/// Puts a node where another is, under that one's parent.
static void replace_node(DynamicTree *tree, uint32_t old, uint32_t node)
{
    const uint32_t parent = tree->nodes[old].parent;
    uint32_t *siblings = tree->nodes[parent].children;
    *(parent ? &siblings[siblings[1] == old] : &tree->root) = node;
    tree->nodes[node].parent = parent;
}

static void set_children(DynamicNode *nodes, uint32_t branch, uint32_t first, uint32_t second)
{
    nodes[branch] = (DynamicNode){bounds_union(nodes[first].bounds, nodes[second].bounds),
                                  {first, second},
                                  nodes[branch].parent,
                                  1 + int_max(nodes[first].height, nodes[second].height)};
    nodes[first].parent = nodes[second].parent = branch;
}

/// Width plus height plus depth. Unlike an area, it does not favour flat bounds that reach far.
static float girth(Bounds bounds)
{
    return vec3_dot(vec3_sub(bounds.high, bounds.low), VEC3_ONE);
}

/// Fits a branch to its children. Where that keeps the balance, or makes smaller bounds and does not upset
/// it, the lower child first changes places with one of the taller's children.
static void refit(DynamicNode *nodes, uint32_t branch)
{
    const uint32_t *children = nodes[branch].children;
    const bool second_is_taller = nodes[children[1]].height > nodes[children[0]].height;
    const uint32_t tall = children[second_is_taller];
    uint32_t low = children[!second_is_taller];
    const int excess = nodes[tall].height - nodes[low].height;
    float least_girth = excess > 1 ? INFINITY : girth(nodes[tall].bounds);
    int rising = -1;
    for (int i = 0; i < 2 && excess > 0; i++) {
        const DynamicNode *leaving = &nodes[nodes[tall].children[i]];
        const DynamicNode *staying = &nodes[nodes[tall].children[!i]];
        const float new_girth = girth(bounds_union(nodes[low].bounds, staying->bounds));
        if (leaving->height >= staying->height && new_girth < least_girth) {
            least_girth = new_girth;
            rising = i;
        }
    }
    if (rising >= 0) {
        const uint32_t risen = nodes[tall].children[rising];
        set_children(nodes, tall, low, nodes[tall].children[!rising]);
        low = risen;
    }
    set_children(nodes, branch, tall, low);
}

static void refit_upward(DynamicNode *nodes, uint32_t branch)
{
    for (; branch; branch = nodes[branch].parent)
        refit(nodes, branch);
}

static void remove_leaf(DynamicTree *tree, uint32_t leaf)
{
    DynamicNode *nodes = tree->nodes;
    const uint32_t branch = nodes[leaf].parent;
    nodes[leaf].height = 0;
    if (!branch) {
        tree->root = 0;
        return;
    }
    replace_node(tree, branch, nodes[branch].children[nodes[branch].children[0] == leaf]);
    refit_upward(nodes, nodes[branch].parent);
    nodes[branch].parent = tree->unused_branch;
    tree->unused_branch = branch;
}

/// How badly some bounds would sit under a node: by how much it would grow, and then how far off they are.
static float misfit(const DynamicNode *node, Bounds bounds)
{
    const float tie_breaker = 0.01f;
    const Vec3 apart = vec3_absolute(vec3_sub(bounds_center(node->bounds), bounds_center(bounds)));
    return girth(bounds_union(node->bounds, bounds)) - girth(node->bounds) +
           tie_breaker * vec3_dot(apart, VEC3_ONE);
}

static void insert_leaf(DynamicTree *tree, uint32_t leaf, Bounds bounds)
{
    DynamicNode *nodes = tree->nodes;
    nodes[leaf] = (DynamicNode){.bounds = bounds, .height = 1};
    uint32_t sibling = tree->root;
    if (!sibling) {
        tree->root = leaf;
        return;
    }
    while (nodes[sibling].height > 1) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[misfit(&nodes[children[1]], bounds) < misfit(&nodes[children[0]], bounds)];
    }
    const uint32_t branch = tree->unused_branch;
    tree->unused_branch = nodes[branch].parent;
    replace_node(tree, sibling, branch);
    set_children(nodes, branch, sibling, leaf);
    refit_upward(nodes, nodes[branch].parent);
}

void dynamic_tree_place(DynamicTree *tree, uint32_t item, Bounds bounds)
{
    const uint32_t leaf = 2 * item + 1;
    const DynamicNode *node = &tree->nodes[leaf];
    if (node->height > 0) {
        if (!bounds_are_empty(bounds) && bounds_contain(node->bounds, bounds_grown(bounds, LEAST_MARGIN)) &&
            bounds_contain(bounds_grown(bounds, 4 * LEAF_MARGIN), node->bounds))
            return;
        remove_leaf(tree, leaf);
    }
    if (!bounds_are_empty(bounds))
        insert_leaf(tree, leaf, bounds_grown(bounds, LEAF_MARGIN));
}

/// The separating-axis test of a box against the endless line that another sweeps.
static bool is_beside_line(const SearchVolume *volume, Bounds bounds)
{
    const Vec3 center = bounds_center(bounds);
    const Vec3 start = bounds_center(volume->start);
    const Vec3 sizes = vec3_add(bounds_half(bounds), bounds_half(volume->start));
    const Vec3 half = vec3_add_scaled(
        sizes, rounding_margin(vec3_add(vec3_absolute(center), vec3_absolute(start)), sizes), 4);
    const Vec3 apart = vec3_absolute(vec3_cross(volume->direction, vec3_sub(center, start)));
    const Vec3 along = vec3_absolute(volume->direction);
    return apart.x > half.y * along.z + half.z * along.y || apart.y > half.z * along.x + half.x * along.z ||
           apart.z > half.x * along.y + half.y * along.x;
}

static bool add_candidate(Candidates *candidates, uint32_t item)
{
    if (candidates->count == CANDIDATE_CAPACITY)
        return false;
    int at = candidates->count++;
    for (; at > 0 && candidates->items[at - 1] > item; at--)
        candidates->items[at] = candidates->items[at - 1];
    candidates->items[at] = item;
    return true;
}

bool dynamic_tree_search(const DynamicTree *tree, const SearchVolume *volume, Candidates *candidates)
{
    // A short line fills most of its bounds, and is not worth testing.
    const float long_line = 4;
    const bool is_long = girth(volume->bounds) > girth(volume->start) + long_line &&
                         vec3_dot(volume->direction, volume->direction) > 0;
    const Bounds reach = volume->bounds;
    uint32_t pending[HEIGHT_LIMIT];
    pending[0] = tree->root;
    candidates->count = 0;
    for (int count = tree->root != 0; count > 0;) {
        const uint32_t index = pending[--count];
        const DynamicNode *node = &tree->nodes[index];
        if (!bounds_overlap(reach, node->bounds) || (is_long && is_beside_line(volume, node->bounds)))
            continue;
        if (node->height > 1) {
            pending[count++] = node->children[0];
            pending[count++] = node->children[1];
        } else if (!add_candidate(candidates, index / 2)) {
            return false;
        }
    }
    return true;
}
