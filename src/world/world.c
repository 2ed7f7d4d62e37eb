#include "world/world.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

/// In metres from a body's origin. Floats are already 6 cm apart there.
static const float COORDINATE_LIMIT = 1e6f;

static WorldBody empty_body(uint32_t number)
{
    return (WorldBody){.bounds = BOUNDS_EMPTY,
                       .frame = BODY_FRAME_IDENTITY,
                       .number = number,
                       .next_number = number + BODY_LIMIT};
}

static void release_shapes(const amble_world *world, const WorldBody *body)
{
    memory_release(&world->allocator, body->shapes);
    memory_release(&world->allocator, body->nodes);
}

static bool append_body(amble_world *world, amble_error *error)
{
    if (world->body_count == BODY_LIMIT)
        return FAIL(error, "a world holds at most %d bodies", BODY_LIMIT);
    WorldBody *bodies = memory_reserve(&world->allocator, world->bodies, sizeof *bodies, world->body_count,
                                       world->body_count + 1, &world->body_capacity, error);
    if (!bodies)
        return false;
    world->bodies = bodies;
    if (!dynamic_tree_reserve(&world->body_tree, world->body_count + 1, &world->allocator, error))
        return false;
    bodies[world->body_count] = empty_body(world->body_count);
    world->body_count++;
    return true;
}

amble_world *amble_world_create(const amble_world_desc *desc, amble_error *error)
{
    amble_world_desc wanted;
    sized_read(&wanted, sizeof wanted, desc);
    const amble_allocator allocator = allocator_or_default(wanted.allocator);
    amble_world *world = memory_allocate(&allocator, 1, sizeof *world, error);
    if (!world)
        return NULL;
    world->allocator = allocator;
    world->collision = world_callbacks(world);
    TreeQuery *const queries[] = {TREE_QUERY_0, TREE_QUERY_128, TREE_QUERY_256};
    world->query_tree = queries[simd_best_level()];
    world->has_floor = wanted.has_floor != 0;
    world->floor_surface = wanted.floor_surface;
    if (!append_body(world, error)) {
        amble_world_destroy(world);
        return NULL;
    }
    return world;
}

void amble_world_destroy(amble_world *world)
{
    if (!world)
        return;
    for (uint32_t i = 0; i < world->body_count; i++)
        release_shapes(world, &world->bodies[i]);
    for (uint32_t i = 0; i < world->character_count; i++)
        memory_release(&world->allocator, world->characters[i]);
    memory_release(&world->allocator, world->body_tree.nodes);
    memory_release(&world->allocator, world->character_tree.nodes);
    memory_release(&world->allocator, world->characters);
    memory_release(&world->allocator, world->bodies);
    memory_release(&world->allocator, world);
}

uint32_t amble_world_add_body(amble_world *world, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(uint32_t, amble_world_add_body(world, error));
    if (world->free_body == 0)
        return append_body(world, error) ? world->body_count - 1 : 0;
    WorldBody *body = &world->bodies[world->free_body];
    world->free_body = body->next_free;
    *body = empty_body(body->next_number);
    return body->number;
}

/// Checks a body's number, and makes room in it for more shapes.
static bool reserve_shapes(amble_world *world, uint32_t number, uint32_t more, amble_error *error)
{
    WorldBody *body = world_body(world, number);
    if (!body)
        return FAIL(error, "there is no body %u: use 0 or a number from amble_world_add_body", number);
    if (more > TREE_SHAPE_LIMIT - body->shape_count)
        return FAIL(error, "a body holds at most %d shapes: share them among several", TREE_SHAPE_LIMIT);
    Shape *shapes = memory_reserve(&world->allocator, body->shapes, sizeof *shapes, body->shape_count,
                                   body->shape_count + more, &body->shape_capacity, error);
    if (shapes)
        body->shapes = shapes;
    return shapes != NULL;
}

bool amble_world_add_box(amble_world *world, const amble_box *box, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_world_add_box(world, box, error));
    amble_box given;
    sized_read(&given, sizeof given, box);
    const Vec3 center = vec3_load(given.center);
    const Vec3 extent = vec3_load(given.extent);
    const Quat rotation = quat_load(given.rotation);
    if (given.size == 0)
        return FAIL(error, "box: set its size field to sizeof(amble_box)");
    if (!vec3_is_within(center, COORDINATE_LIMIT))
        return FAIL(error, "box: its centre (%g, %g, %g) must be finite and within 1,000 km of the origin",
                    center.x, center.y, center.z);
    if (!vec3_is_within(extent, COORDINATE_LIMIT) || extent.x < 0 || extent.y < 0 || extent.z < 0)
        return FAIL(error, "box: each side of its extent (%g, %g, %g) must be from 0 to 1,000 km", extent.x,
                    extent.y, extent.z);
    if (!isfinite(quat_dot(rotation, rotation)))
        return FAIL(error, "box: its rotation is not finite");
    if (!reserve_shapes(world, given.body, 1, error))
        return FAIL_AT(error, "box");

    WorldBody *body = &world->bodies[given.body % BODY_LIMIT];
    body->shapes[body->shape_count++] = (Shape){
        .box = {center, vec3_scale(extent, 0.5f), quat_normalize(rotation)},
        .surface = given.surface,
        .tag = given.tag,
        .is_box = true,
    };
    return true;
}

static bool read_corner(const amble_triangles *mesh, uint32_t corner, Vec3 *position, amble_error *error)
{
    const uint32_t vertex = mesh->indices ? mesh->indices[corner] : corner;
    if (vertex >= mesh->vertex_count)
        return FAIL(error, "it uses vertex %u, but there are only %u", vertex, mesh->vertex_count);
    *position = vec3_load(&mesh->vertices[3 * (size_t)vertex]);
    if (!vec3_is_within(*position, COORDINATE_LIMIT))
        return FAIL(error, "vertex %u (%g, %g, %g) must be finite and within 1,000 km of the origin", vertex,
                    position->x, position->y, position->z);
    return true;
}

bool amble_world_add_triangles(amble_world *world, const amble_triangles *triangles, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_world_add_triangles(world, triangles, error));
    amble_triangles mesh;
    sized_read(&mesh, sizeof mesh, triangles);
    if (mesh.size == 0)
        return FAIL(error, "triangles: set their size field to sizeof(amble_triangles)");
    if (!mesh.vertices && mesh.triangle_count > 0)
        return FAIL(error, "triangles: the vertices are NULL");
    if (!reserve_shapes(world, mesh.body, mesh.triangle_count, error))
        return FAIL_AT(error, "triangles");

    WorldBody *body = &world->bodies[mesh.body % BODY_LIMIT];
    uint32_t count = body->shape_count;
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        Vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++)
            if (!read_corner(&mesh, 3 * i + k, &corners[k], error))
                return FAIL_AT(error, "triangle %u", i);
        Shape shape = {.surface = mesh.surface, .tag = mesh.tag};
        if (triangle_make(corners[0], corners[1], corners[2], &shape.triangle))
            body->shapes[count++] = shape;
    }
    body->shape_count = count;
    return true;
}

/// Where a body's built shapes lie in the world.
static Bounds body_bounds(const WorldBody *body)
{
    const Bounds own = body->nodes ? tree_bounds(body->nodes) : BOUNDS_EMPTY;
    if (bounds_are_empty(own))
        return own;
    const BodyFrame *frame = &body->frame;
    const Point center = point_add(frame->position, quat_rotate(frame->rotation, bounds_center(own)));
    const Vec3 half = vec3_add(bounds_half(own), rounding_margin(bounds_center(own), bounds_half(own)));
    return bounds_of_box(point_sub(center, (Point){0}), half, frame->rotation);
}

static void update_bounds(amble_world *world, WorldBody *body)
{
    body->bounds = body_bounds(body);
    if (body != world->bodies)
        dynamic_tree_place(&world->body_tree, (uint32_t)(body - world->bodies), body->bounds);
}

/// Closes up the gaps that removed shapes have left.
static void drop_removed_shapes(WorldBody *body)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < body->shape_count; i++)
        if (!body->shapes[i].is_removed)
            body->shapes[count++] = body->shapes[i];
    body->shape_count = count;
}

const amble_collision *amble_world_build(amble_world *world, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(const amble_collision *, amble_world_build(world, error));
    for (WorldBody *body = world->bodies; body < world->bodies + world->body_count; body++) {
        if (body->built_count == body->shape_count)
            continue;
        TreeNode *nodes = tree_build(body->shapes, body->shape_count, &world->allocator, error);
        if (!nodes)
            return NULL;
        drop_removed_shapes(body);
        memory_release(&world->allocator, body->nodes);
        body->nodes = nodes;
        body->built_count = body->shape_count;
        update_bounds(world, body);
    }
    return &world->collision;
}

bool amble_world_move_body(amble_world *world, uint32_t body, const amble_frame *frame)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_world_move_body(world, body, frame));
    WorldBody *moved = world_body(world, body);
    BodyFrame loaded;
    if (body == 0 || !moved || !frame || !body_frame_load(frame, &loaded))
        return false;
    moved->frame = loaded;
    update_bounds(world, moved);
    return true;
}

uint32_t amble_world_remove_shapes(amble_world *world, uint32_t body, uint32_t tag)
{
    REENTER_IN_DEFAULT_MODE(uint32_t, amble_world_remove_shapes(world, body, tag));
    WorldBody *owner = world_body(world, body);
    if (!owner)
        return 0;
    Bounds region = BOUNDS_EMPTY;
    uint32_t count = 0;
    for (uint32_t i = 0; i < owner->shape_count; i++) {
        Shape *shape = &owner->shapes[i];
        if (shape->tag == tag && !shape->is_removed) {
            shape->is_removed = true;
            region = bounds_union(region, shape_bounds(shape));
            count++;
        }
    }
    if (owner->nodes)
        tree_prune(owner->nodes, owner->shapes, region);
    update_bounds(world, owner);
    return count;
}

bool amble_world_remove_body(amble_world *world, uint32_t body)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_world_remove_body(world, body));
    WorldBody *removed = world_body(world, body);
    if (body == 0 || !removed)
        return false;
    release_shapes(world, removed);
    *removed = (WorldBody){.next_number = removed->next_number, .next_free = world->free_body};
    world->free_body = body % BODY_LIMIT;
    update_bounds(world, removed);
    return true;
}
