#include "world/tree.h"

#include "base/memory.h"
#include "pack/keys.h"

enum {
    LEAF_SIZE = 2,
    BIN_COUNT = 16,
    /// Below this depth shapes are split in halves, so that even the most of them end within the limit.
    HALVING_DEPTH = TREE_DEPTH_LIMIT - 12,
};

typedef struct Item {
    Bounds bounds;
    int32_t shape;
} Item;

/// Items that will lie under one child.
typedef struct Group {
    Item *items;
    uint32_t count;
} Group;

typedef struct Builder {
    const amble_allocator *allocator;
    amble_error *error;
    TreeNode *nodes;
    int32_t node_count;
    uint32_t capacity;
} Builder;

/// Equal slices of the shapes' centres along one axis.
typedef struct Slicing {
    Vec3 low;
    Vec3 bins_per_metre; ///< Zero but for that axis.
} Slicing;

typedef struct Bin {
    Bounds bounds;
    uint32_t count;
} Bin;

static Slicing slice_longest_axis(Bounds centers)
{
    const Vec3 size = vec3_sub(centers.high, centers.low);
    const float longest = maximum(size.x, maximum(size.y, size.z));
    const Vec3 axis = longest == size.x ? VEC3_LEFT : longest == size.z ? VEC3_FORWARD : VEC3_UP;
    return (Slicing){centers.low, vec3_scale(axis, longest > 1e-9f ? BIN_COUNT / longest : 0)};
}

static int bin_of(const Slicing *slicing, Bounds bounds)
{
    const float position = vec3_dot(vec3_sub(bounds_center(bounds), slicing->low), slicing->bins_per_metre);
    return int_min((int)position, BIN_COUNT - 1);
}

static Bin bin_merge(Bin a, Bin b)
{
    return (Bin){bounds_union(a.bounds, b.bounds), a.count + b.count};
}

/// The chance that a query reaches some bounds goes with their area.
static float bin_cost(Bin bin)
{
    const Vec3 half = bounds_half(bin.bounds);
    return (half.x * half.y + half.y * half.z + half.z * half.x) * (float)bin.count;
}

/// The first bin of the second child, or 0 if the shapes all fall in one bin.
static int cheapest_split(const Item *items, uint32_t count, const Slicing *slicing)
{
    Bin bins[BIN_COUNT];
    for (int i = 0; i < BIN_COUNT; i++)
        bins[i] = (Bin){BOUNDS_EMPTY, 0};
    for (uint32_t i = 0; i < count; i++) {
        const Bounds bounds = items[i].bounds;
        Bin *bin = &bins[bin_of(slicing, bounds)];
        *bin = bin_merge(*bin, (Bin){bounds, 1});
    }

    Bin onward[BIN_COUNT];
    onward[BIN_COUNT - 1] = bins[BIN_COUNT - 1];
    for (int i = BIN_COUNT - 2; i > 0; i--)
        onward[i] = bin_merge(bins[i], onward[i + 1]);

    int best = 0;
    float best_cost = INFINITY;
    Bin before = bins[0];
    for (int i = 1; i < BIN_COUNT && onward[i].count > 0; i++) {
        const float cost = bin_cost(before) + bin_cost(onward[i]);
        if (cost < best_cost) {
            best = i;
            best_cost = cost;
        }
        before = bin_merge(before, bins[i]);
    }
    return best;
}

/// Moves the first child's items to the front, and returns how many they are.
static uint32_t partition(Group group)
{
    Item *items = group.items;
    Bounds centers = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < group.count; i++)
        centers = bounds_with_point(centers, bounds_center(items[i].bounds));
    const Slicing slicing = slice_longest_axis(centers);
    const int split = cheapest_split(items, group.count, &slicing);
    if (split == 0)
        return group.count / 2;
    uint32_t front = 0;
    for (uint32_t i = 0; i < group.count; i++) {
        if (bin_of(&slicing, items[i].bounds) < split) {
            const Item item = items[i];
            items[i] = items[front];
            items[front++] = item;
        }
    }
    return front;
}

/// Splits the largest group again and again. It stops when each would fit a full subtree of the height
/// below, since splitting further would leave the lowest nodes, which are most of them, nearly empty.
static int split_among_children(Group whole, int depth, Group groups[LANE_COUNT])
{
    uint32_t fitting = LEAF_SIZE;
    while (fitting * LANE_COUNT < whole.count)
        fitting *= LANE_COUNT;
    groups[0] = whole;
    int count = 1;
    for (; count < LANE_COUNT; count++) {
        Group *largest = &groups[0];
        for (int i = 1; i < count; i++)
            largest = groups[i].count > largest->count ? &groups[i] : largest;
        if (largest->count <= (depth == 0 ? LEAF_SIZE : fitting))
            break;
        const uint32_t front = depth < HALVING_DEPTH ? partition(*largest) : largest->count / 2;
        groups[count] = (Group){largest->items + front, largest->count - front};
        largest->count = front;
    }
    return count;
}

static Bounds child_bounds(const TreeNode *node, int lane)
{
    return (Bounds){lane_get(node->sides[0], lane), lane_get(node->sides[1], lane)};
}

static void set_child_bounds(TreeNode *node, int lane, Bounds bounds)
{
    lane_set(node->sides[0], lane, bounds.low);
    lane_set(node->sides[1], lane, bounds.high);
}

Bounds tree_bounds(const TreeNode *node)
{
    Bounds bounds = BOUNDS_EMPTY;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        bounds = bounds_union(bounds, child_bounds(node, lane));
    return bounds;
}

static bool add_node(Builder *builder, Group whole, int depth)
{
    TreeNode *nodes = memory_reserve(builder->allocator, builder->nodes, sizeof *nodes, builder->node_count,
                                     builder->node_count + 1, &builder->capacity, builder->error);
    if (!nodes)
        return false;
    builder->nodes = nodes;
    const int32_t index = builder->node_count++;
    Group groups[LANE_COUNT];
    const int count = split_among_children(whole, depth, groups);
    TreeNode node;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const Group group = lane < count ? groups[lane] : (Group){0};
        Bounds bounds = BOUNDS_EMPTY;
        for (uint32_t i = 0; i < group.count; i++)
            bounds = bounds_union(bounds, group.items[i].bounds);
        set_child_bounds(&node, lane, bounds);
        node.children[lane] = group.count > LEAF_SIZE
                                  ? (TreeChild){builder->node_count, IS_NODE}
                                  : (TreeChild){group.count > 0 ? group.items[0].shape : NO_SHAPE,
                                                group.count > 1 ? group.items[1].shape : NO_SHAPE};
        if (group.count > LEAF_SIZE && !add_node(builder, group, depth + 1))
            return false;
    }
    builder->nodes[index] = node;
    return true;
}

TreeNode *tree_build(const Shape *shapes, uint32_t count, const amble_allocator *allocator,
                     amble_error *error)
{
    Item *items = memory_allocate(allocator, count, sizeof *items, error);
    if (!items)
        return NULL;
    int32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        items[kept] = (Item){shape_bounds(&shapes[i]), kept};
        kept += !shapes[i].is_removed;
    }
    Builder builder = {.allocator = allocator, .error = error};
    const bool built = add_node(&builder, (Group){items, (uint32_t)kept}, 0);
    memory_release(allocator, items);
    if (!built)
        memory_release(allocator, builder.nodes);
    return built ? builder.nodes : NULL;
}

/// Returns the bounds of the shapes that are left.
static Bounds prune_leaf(TreeChild *leaf, const Shape *shapes)
{
    const int32_t held[LEAF_SIZE] = {leaf->second, leaf->first};
    Bounds bounds = BOUNDS_EMPTY;
    *leaf = (TreeChild){NO_SHAPE, NO_SHAPE};
    for (int i = 0; i < LEAF_SIZE; i++) {
        if (held[i] != NO_SHAPE && !shapes[held[i]].is_removed) {
            *leaf = (TreeChild){held[i], leaf->first};
            bounds = bounds_union(bounds, shape_bounds(&shapes[held[i]]));
        }
    }
    return bounds;
}

static Bounds prune_node(TreeNode *nodes, TreeNode *node, const Shape *shapes, Bounds region)
{
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        TreeChild *child = &node->children[lane];
        if (bounds_overlap(child_bounds(node, lane), region))
            set_child_bounds(node, lane,
                             child->second == IS_NODE
                                 ? prune_node(nodes, &nodes[child->first], shapes, region)
                                 : prune_leaf(child, shapes));
    }
    return tree_bounds(node);
}

void tree_prune(TreeNode *nodes, const Shape *shapes, Bounds region)
{
    prune_node(nodes, nodes, shapes, region);
}
