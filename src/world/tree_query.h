/// The traversal behind TreeQuery, which tree_query_*.c compile once for each vector width.
#include "math/simd_lanes.h"
#include "world/tree.h"

/// The probe's bounding box along one axis, prepared for slab tests against a node's children.
typedef struct SlabAxis {
    Lanes front;             ///< The box's leading side where it starts, in every lane.
    Lanes back;              ///< Its trailing side.
    Lanes inverse_direction; ///< Metres of travel for each metre along the axis.
    int near_side;           ///< Which side of a child the probe meets first: 0 is the low one.
    float low, high;         ///< The extent of the probe's segment where it starts, without the radius.
} SlabAxis;

SIMD_INLINE SlabAxis slab_axis(double start, float axis, float radius, float direction)
{
    const float center = (float)start + axis / 2;
    const float half = fabsf(axis) / 2 + (fabsf(center) + fabsf(axis) + radius + 1) * RELATIVE_ROUNDING;
    const float inverse_direction = finite_reciprocal(direction);
    const float ahead = copysignf(half + radius, inverse_direction);
    return (SlabAxis){lanes_all(center + ahead),
                      lanes_all(center - ahead),
                      lanes_all(inverse_direction),
                      inverse_direction < 0,
                      center - half,
                      center + half};
}

typedef struct SlabInterval {
    Lanes entry, exit;
} SlabInterval;

SIMD_INLINE SlabInterval slab_interval(const TreeNode *node, const SlabAxis slabs[3], int axis)
{
    const SlabAxis *slab = &slabs[axis];
    const Lanes near = lanes_load(node->sides[slab->near_side][axis]);
    const Lanes far = lanes_load(node->sides[!slab->near_side][axis]);
    return (SlabInterval){lanes_mul(lanes_sub(near, slab->front), slab->inverse_direction),
                          lanes_mul(lanes_sub(far, slab->back), slab->inverse_direction)};
}

/// One bit for each child that the probe reaches within a distance, and how far it goes before it does.
SIMD_INLINE unsigned children_reached(const TreeNode *node, const SlabAxis slabs[3], float distance,
                                      Lanes *travels)
{
    const SlabInterval x = slab_interval(node, slabs, 0);
    const SlabInterval y = slab_interval(node, slabs, 1);
    const SlabInterval z = slab_interval(node, slabs, 2);
    const Lanes exit =
        lanes_mul(lanes_min(lanes_min(x.exit, y.exit), z.exit), lanes_all(1 + RELATIVE_ROUNDING));
    *travels = lanes_max(lanes_max(x.entry, y.entry), lanes_max(z.entry, lanes_all(0)));
    return lanes_at_most(*travels, lanes_min(exit, lanes_all(distance)));
}

/// Each child's squared distance from the probe's segment. A capsule's bounds reach many children at once:
/// this tells which it is likely to touch, and which lie only in their corners.
SIMD_INLINE Lanes children_distances(const TreeNode *node, const SlabAxis slabs[3])
{
    Lanes sums = lanes_all(0);
    for (int axis = 0; axis < 3; axis++) {
        const Lanes below = lanes_sub(lanes_load(node->sides[0][axis]), lanes_all(slabs[axis].high));
        const Lanes above = lanes_sub(lanes_all(slabs[axis].low), lanes_load(node->sides[1][axis]));
        const Lanes gaps = lanes_max(lanes_max(below, above), lanes_all(0));
        sums = lanes_add_scaled(sums, gaps, gaps);
    }
    return sums;
}

typedef struct Visit {
    TreeChild child;
    float travel;
    float distance;
} Visit;

/// Adds some children to a stack, with the nearest on top. Returns the new top.
SIMD_INLINE Visit *push_children(Visit *top, const TreeNode *node, unsigned children, Lanes travels,
                                 Lanes distances)
{
    float travel_of[LANE_COUNT];
    float distance_of[LANE_COUNT];
    lanes_store(travel_of, travels);
    lanes_store(distance_of, distances);
    for (const Visit *first = top; children; children &= children - 1) {
        const int lane = lowest_bit(children);
        Visit *entry = top++;
        for (; entry > first && entry[-1].distance < distance_of[lane]; entry--)
            *entry = entry[-1];
        *entry = (Visit){node->children[lane], travel_of[lane], distance_of[lane]};
    }
    return top;
}

SIMD_INLINE bool is_out_of_reach(const Visit *visit, const Probe *probe, const Hit *hit)
{
    return visit->travel > hit->distance ||
           visit->distance > square(probe->radius + hit->distance) * (1 + 4 * RELATIVE_ROUNDING);
}

SIMD_INLINE bool try_shape(const Shape *shape, ShapeQuery *query, const Probe *probe, Hit *hit)
{
    const bool found = query == shape_ray && !shape->is_box ? triangle_ray(&shape->triangle, probe, hit)
                                                            : query(shape, probe, hit);
    if (found)
        hit->surface = shape->surface;
    return found;
}

SIMD_INLINE bool traverse(const TreeNode *nodes, const Shape *shapes, ShapeQuery *query, const Probe *probe,
                          Hit *hit)
{
    const SlabAxis slabs[3] = {slab_axis(probe->start.x, probe->axis.x, probe->radius, probe->direction.x),
                               slab_axis(probe->start.y, probe->axis.y, probe->radius, probe->direction.y),
                               slab_axis(probe->start.z, probe->axis.z, probe->radius, probe->direction.z)};
    Visit pending[TREE_DEPTH_LIMIT * LANE_COUNT];
    Visit *top = pending;
    TreeChild child = {0, IS_NODE};
    bool found = false;
    for (;;) {
        while (child.second == IS_NODE) {
            const TreeNode *node = &nodes[child.first];
            Lanes travels;
            const unsigned children = children_reached(node, slabs, hit->distance, &travels);
            if (children & (children - 1)) {
                top = push_children(top, node, children, travels, children_distances(node, slabs));
                child = (--top)->child;
            } else {
                child = children ? node->children[lowest_bit(children)] : (TreeChild){NO_SHAPE, NO_SHAPE};
            }
        }
        for (; child.first != NO_SHAPE; child = (TreeChild){child.second, NO_SHAPE})
            found |= try_shape(&shapes[child.first], query, probe, hit);
        while (top > pending && is_out_of_reach(&top[-1], probe, hit))
            top--;
        if (top == pending)
            return found;
        child = (--top)->child;
    }
}

/// Rays get a copy of the traversal to themselves, in which the query is a constant.
SIMD_KERNEL bool query_tree(const TreeNode *nodes, const Shape *shapes, ShapeQuery *query, const Probe *probe,
                            Hit *hit)
{
    if (query != shape_ray)
        return traverse(nodes, shapes, query, probe, hit);
    const Probe ray = {.start = probe->start, .direction = probe->direction};
    return traverse(nodes, shapes, shape_ray, &ray, hit);
}

TreeQuery *const SIMD_NAME(TREE_QUERY) = query_tree;
