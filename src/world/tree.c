#include "world/tree.h"

#include "base/memory.h"

enum {
    LEAF_SIZE = 2,
    BIN_COUNT = 16,
    /// Below this depth shapes are split in halves, so that even the most of them end within the limit.
    HALVING_DEPTH = TREE_DEPTH_LIMIT - 28,
};

typedef struct Builder {
    Shape *shapes;
    TreeNode *nodes;
    uint32_t node_count;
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
    const float place = vec3_dot(vec3_sub(bounds_center(bounds), slicing->low), slicing->bins_per_metre);
    return int_min((int)place, BIN_COUNT - 1);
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
static int cheapest_split(const Shape *shapes, uint32_t count, const Slicing *slicing)
{
    Bin bins[BIN_COUNT];
    for (int i = 0; i < BIN_COUNT; i++)
        bins[i] = (Bin){BOUNDS_EMPTY, 0};
    for (uint32_t i = 0; i < count; i++) {
        const Bounds bounds = shape_bounds(&shapes[i]);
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

/// Moves the first child's shapes to the front, and returns how many they are.
static uint32_t partition(Shape *shapes, uint32_t count, Bounds centers)
{
    const Slicing slicing = slice_longest_axis(centers);
    const int split = cheapest_split(shapes, count, &slicing);
    if (split == 0)
        return count / 2;
    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(&slicing, shape_bounds(&shapes[i])) < split) {
            const Shape shape = shapes[i];
            shapes[i] = shapes[front];
            shapes[front++] = shape;
        }
    }
    return front;
}

static void build_node(Builder *builder, TreeNode *node, uint32_t first, uint32_t count, int depth)
{
    Shape *shapes = builder->shapes + first;
    Bounds centers = BOUNDS_EMPTY;
    *node = (TreeNode){BOUNDS_EMPTY, first, count};
    for (uint32_t i = 0; i < count; i++) {
        const Bounds bounds = shape_bounds(&shapes[i]);
        node->bounds = bounds_union(node->bounds, bounds);
        centers = bounds_with_point(centers, bounds_center(bounds));
    }
    if (count <= LEAF_SIZE)
        return;

    const uint32_t front = depth < HALVING_DEPTH ? partition(shapes, count, centers) : count / 2;
    node->first = builder->node_count;
    node->count = 0;
    builder->node_count += 2;
    build_node(builder, &builder->nodes[node->first], first, front, depth + 1);
    build_node(builder, &builder->nodes[node->first + 1], first + front, count - front, depth + 1);
}

TreeNode *tree_build(Shape *shapes, uint32_t count, const amble_allocator *allocator, amble_error *error)
{
    // The node after the root is left empty, so that each pair of children shares a cache line.
    Builder builder = {shapes, memory_allocate(allocator, 2 * (size_t)count, sizeof(TreeNode), error), 2};
    if (builder.nodes)
        build_node(&builder, builder.nodes, 0, count, 0);
    return builder.nodes;
}

/// The probe's own bounds, on their way through the tree.
typedef struct Course {
    Bounds start;
    Vec3 pace; ///< Travel for each metre along an axis.
} Course;

/// How far the probe goes before it reaches some bounds; infinity if it never does.
static inline float travel_to(const Course *course, const Bounds *bounds)
{
    const Vec3 first = vec3_mul(vec3_sub(bounds->low, course->start.high), course->pace);
    const Vec3 second = vec3_mul(vec3_sub(bounds->high, course->start.low), course->pace);
    const float entry = maximum(maximum(minimum(first.x, second.x), minimum(first.y, second.y)),
                                maximum(minimum(first.z, second.z), 0));
    const float exit =
        minimum(minimum(maximum(first.x, second.x), maximum(first.y, second.y)), maximum(first.z, second.z));
    const float rounding = 1.000001f;
    return entry <= exit * rounding ? entry : INFINITY;
}

static Course course_of(const Probe *probe)
{
    const Vec3 center = vec3_add_scaled(point_sub(probe->start, (Point){0}), probe->axis, 0.5f);
    const Vec3 half = vec3_add_scaled(vec3_scale(VEC3_ONE, probe->radius), vec3_absolute(probe->axis), 0.5f);
    const Vec3 direction = probe->direction;
    return (Course){
        bounds_around(center, vec3_add(half, rounding_margin(center, half))),
        {finite_reciprocal(direction.x), finite_reciprocal(direction.y), finite_reciprocal(direction.z)},
    };
}

typedef struct Visit {
    const TreeNode *node;
    float travel;
} Visit;

bool tree_query(const TreeNode *nodes, const Shape *shapes, ShapeQuery *query, const Probe *probe, Hit *hit)
{
    const Course course = course_of(probe);
    Visit pending[TREE_DEPTH_LIMIT];
    int pending_count = 0;
    Visit visit = {nodes, travel_to(&course, &nodes->bounds)};
    bool found = false;
    for (;;) {
        const TreeNode *node = visit.node;
        if (visit.travel <= hit->distance && node->count == 0) {
            const TreeNode *children = &nodes[node->first];
            const Visit first = {&children[0], travel_to(&course, &children[0].bounds)};
            const Visit second = {&children[1], travel_to(&course, &children[1].bounds)};
            const bool in_order = first.travel <= second.travel;
            visit = in_order ? first : second;
            pending[pending_count] = in_order ? second : first;
            pending_count += pending[pending_count].travel <= hit->distance;
            continue;
        }
        for (uint32_t i = 0; i < node->count && visit.travel <= hit->distance; i++) {
            if (query(&shapes[node->first + i], probe, hit)) {
                hit->surface = shapes[node->first + i].surface;
                found = true;
            }
        }
        if (pending_count == 0)
            return found;
        visit = pending[--pending_count];
    }
}
