// `./dev rapier` writes Rapier's answers with rapier_answers.js, and names the file in AMBLE_RAPIER_ANSWERS.
#include "formats/json/reader.h"
#include "support/check.h"
#include "world/collision.h"

#include <stdlib.h>

static const double limit = 100;

static float read_float(Field object, const char *key)
{
    return (float)field_number(field_get(object, key), 0, -limit, limit);
}

static Vec3 read_vec3(Field object, const char *key)
{
    float values[3] = {0};
    field_floats(field_get(object, key), values, 3, limit);
    return vec3_load(values);
}

static amble_world *read_world(Field root)
{
    amble_world *world = amble_world_create(NULL, NULL);
    const Field boxes = field_get(root, "boxes");
    for (int i = 0; i < field_count(boxes); i++) {
        amble_box box = {.size = sizeof box};
        field_floats(field_get(field_at(boxes, i), "center"), box.center, 3, limit);
        field_floats(field_get(field_at(boxes, i), "extent"), box.extent, 3, limit);
        field_floats(field_get(field_at(boxes, i), "rotation"), box.rotation, 4, limit);
        CHECK(amble_world_add_box(world, &box, NULL));
    }
    const Field triangles = field_get(root, "triangles");
    for (int i = 0; i < field_count(triangles); i++) {
        float corners[9] = {0};
        field_floats(field_at(triangles, i), corners, 9, limit);
        const amble_triangles mesh = {
            .size = sizeof mesh, .vertex_count = 3, .triangle_count = 1, .vertices = corners};
        CHECK(amble_world_add_triangles(world, &mesh, NULL));
    }
    return world;
}

typedef struct Tally {
    int count;
    int beyond_millimetre;
    int beyond_centimetre;
} Tally;

static void tally(Tally *errors, float error)
{
    errors->count++;
    errors->beyond_millimetre += !(error <= 1e-3f);
    errors->beyond_centimetre += !(error <= 1e-2f);
}

/// The error is measured along the normal, since a graze magnifies it along the travel.
static void compare(Tally *errors, Field query, const char *kind, const Hit *hit)
{
    const Field theirs = field_get(query, kind);
    if (!hit && !field_exists(theirs))
        return;
    const float length = read_float(query, "length");
    const float their_distance = field_exists(theirs) ? read_float(theirs, "distance") : length;
    const float our_distance = hit ? hit->distance : length;
    const Vec3 normal = hit && our_distance <= their_distance ? hit->normal : read_vec3(theirs, "normal");
    tally(errors, fabsf((our_distance - their_distance) * vec3_dot(normal, read_vec3(query, "direction"))));
}

/// Rapier's capsule queries iterate to within a few millimetres, and can take a near miss for a hit.
static void judge(const char *kind, Tally errors)
{
    fprintf(stderr, "%s: of %d hits, %d differ from Rapier's by over 1 mm and %d by over 1 cm\n", kind,
            errors.count, errors.beyond_millimetre, errors.beyond_centimetre);
    CHECK(errors.count > 1000);
    CHECK(errors.beyond_millimetre <= errors.count / 100 && errors.beyond_centimetre <= errors.count / 1000);
}

Test(rapier, rays_sweeps_and_overlaps_agree)
{
    const char *path = getenv("AMBLE_RAPIER_ANSWERS");
    if (!path)
        cr_skip_test("run ./dev rapier");
    Arena arena = {0};
    Document document;
    amble_error error;
    CHECK(document_load(&document, &arena, path, 1 << 26, &error));
    const Field root = document_root(&document);
    const Field queries = field_get(root, "queries");
    amble_world *world = read_world(root);
    const amble_collision *collision = amble_world_build(world, NULL);

    Tally rays = {0};
    Tally sweeps = {0};
    Tally overlaps = {0};
    for (int i = 0; i < field_count(queries); i++) {
        const Field query = field_at(queries, i);
        const Point center = point_add((Point){0}, read_vec3(query, "center"));
        const Vec3 travel = vec3_scale(read_vec3(query, "direction"), read_float(query, "length"));
        const float height = read_float(root, "height");
        const Capsule capsule = {point_add(center, vec3(0, -height / 2, 0)), read_float(root, "radius"),
                                 height};
        const float their_depth = read_float(query, "depth");
        Hit hit = {0};
        if (collision_overlap(collision, capsule, &hit) || their_depth > 0) {
            // Once the axis is inside, any way out will do, and the two libraries choose differently.
            tally(&overlaps,
                  fabsf(minimum(hit.distance, capsule.radius) - minimum(their_depth, capsule.radius)));
            continue;
        }
        compare(&rays, query, "ray", collision_ray(collision, center, travel, &hit) ? &hit : NULL);
        compare(&sweeps, query, "sweep", collision_sweep(collision, capsule, travel, &hit) ? &hit : NULL);
    }
    CHECK(document_close(&document));
    judge("rays", rays);
    judge("sweeps", sweeps);
    judge("overlaps", overlaps);
    amble_world_destroy(world);
    arena_free(&arena);
}
