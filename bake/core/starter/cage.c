#include "core/starter/cage.h"

Loop cage_ring(Surface *cage, const Tube *tube, Section section, int count)
{
    Loop loop = {.count = section.seam_radius > 0 ? count : 1};
    const Quat tip = quat_from_axis_angle(VEC3_LEFT, section.pitch * DEGREES);
    const Vec3 seam = quat_rotate(tip, tube->seam);
    const Vec3 cross = quat_rotate(tip, vec3_cross(tube->along, tube->seam));
    const float shrinkage = cosine(PI / (float)count); // Subdivision cuts a polygon's corners off.
    const int link = (int)section.link;
    for (int i = 0; i < loop.count; i++) {
        const float angle = 2 * PI * ((float)i + tube->phase) / (float)count;
        const float x = cosine(angle);
        const float y = sine(angle);
        const float reach = 1 / (shrinkage * lerp(1, maximum(fabsf(x), fabsf(y)), section.squareness));
        Vec3 position = vec3_add_scaled(section.center, seam, reach * section.seam_radius * x);
        position = vec3_add_scaled(position, cross, reach * section.cross_radius * y);
        loop.points[i] = cage->point_count;
        SurfacePoint *point = ARENA_PUSH(cage->arena, cage->points, cage->point_count);
        point->position = vec3_on(tube->side, position);
        point->weights[tube->joints[link]] = 1 - (section.link - (float)link);
        if (section.link > (float)link)
            point->weights[tube->joints[link + 1]] = section.link - (float)link;
    }
    return loop;
}

static Vec3 loop_position(const Surface *cage, const Loop *loop, int index)
{
    return cage->points[loop->points[index % loop->count]].position;
}

/// Unrolls a loop into a row of wedges, centred on the chart, with its first point at both ends. Gives the
/// index of the first.
static int add_wedges(Surface *cage, const Loop *loop, Side side, int chart, float v)
{
    const int first = cage->wedge_count;
    float along[MAX_LOOP_POINTS + 1] = {0};
    for (int i = 0; i < loop->count; i++)
        along[i + 1] =
            along[i] + vec3_distance(loop_position(cage, loop, i), loop_position(cage, loop, i + 1));
    for (int i = 0; i <= loop->count; i++)
        *ARENA_PUSH(cage->arena, cage->wedges, cage->wedge_count) =
            (Wedge){loop->points[i < loop->count ? i : 0], chart,
                    vec3_on(side, vec3(along[i] - along[loop->count] / 2, v, 0))};
    return first;
}

/// Adds a face whose corners are in order for the left side.
static void add_face(Surface *cage, const Tube *tube, int corner_count, const int *wedges)
{
    Face *face = ARENA_PUSH(cage->arena, cage->faces, cage->face_count);
    *face = (Face){corner_count, .material = tube->material};
    for (int i = 0; i < corner_count; i++)
        face->wedges[i] = wedges[tube->side == SIDE_LEFT ? i : corner_count - 1 - i];
}

/// Closes a loop with a fan of triangles, which is a round chart of its own.
static void add_cap(Surface *cage, const Tube *tube, const Loop *loop, int tip)
{
    const int center = cage->wedge_count;
    const int chart = cage->chart_count++;
    *ARENA_PUSH(cage->arena, cage->wedges, cage->wedge_count) = (Wedge){tip, chart, VEC3_ZERO};
    for (int i = 0; i < loop->count; i++) {
        const float angle = 2 * PI * (float)i / (float)loop->count;
        const float radius = vec3_distance(loop_position(cage, loop, i), cage->points[tip].position);
        *ARENA_PUSH(cage->arena, cage->wedges, cage->wedge_count) =
            (Wedge){loop->points[i], chart,
                    vec3_on(tube->side, vec3(radius * cosine(angle), radius * sine(angle), 0))};
        add_face(cage, tube, 3, (int[]){center + 1 + i, center + 1 + (i + 1) % loop->count, center});
    }
}

Loops cage_extrude(Surface *cage, Loop from, const Tube *tube)
{
    Loops made = {{from}, 1};
    const int chart = cage->chart_count++;
    float v = 0;
    int row = add_wedges(cage, &from, tube->side, chart, v);
    for (const Section *section = tube->sections; section < tube->sections + tube->section_count; section++) {
        const Loop *before = &made.loops[made.count - 1];
        const Loop loop = cage_ring(cage, tube, *section, from.count);
        if (loop.count == 1) {
            add_cap(cage, tube, before, loop.points[0]);
            break;
        }
        for (int i = 0; i < from.count; i++)
            v += vec3_distance(loop_position(cage, before, i), loop_position(cage, &loop, i)) /
                 (float)from.count;
        const int next = add_wedges(cage, &loop, tube->side, chart, v);
        for (int i = 0; i < from.count; i++)
            add_face(cage, tube, 4, (int[]){row + i, row + i + 1, next + i + 1, next + i});
        row = next;
        made.loops[made.count++] = loop;
    }
    return made;
}

void cage_round_loop(Surface *cage, const Loop *loop, float amount)
{
    Vec3 rounded[MAX_LOOP_POINTS];
    for (int i = 0; i < loop->count; i++) {
        const Vec3 between =
            vec3_lerp(loop_position(cage, loop, i + loop->count - 1), loop_position(cage, loop, i + 1), 0.5f);
        rounded[i] = vec3_lerp(loop_position(cage, loop, i), between, amount);
    }
    for (int i = 0; i < loop->count; i++)
        cage->points[loop->points[i]].position = rounded[i];
}

static int point_at(const Loops *tube, int row, int column)
{
    return tube->loops[row].points[column % tube->loops[row].count];
}

static bool patch_has_face(const Surface *cage, const Loops *tube, Patch patch, const Face *face)
{
    int found = 0;
    for (int i = 0; i < face->corner_count; i++)
        for (int row = patch.row; row <= patch.row + patch.rows; row++)
            for (int column = patch.column; column <= patch.column + patch.columns; column++)
                found += point_at(tube, row, column) == face_point(cage, face, i);
    return found == 4;
}

void cage_paint(Surface *cage, const Loops *tube, Patch patch, int material)
{
    for (Face *face = cage->faces; face < cage->faces + cage->face_count; face++)
        if (patch_has_face(cage, tube, patch, face))
            face->material = material;
}

Loop cage_cut(Surface *cage, const Loops *tube, Patch patch)
{
    for (Face *face = cage->faces; face < cage->faces + cage->face_count; face++)
        if (patch_has_face(cage, tube, patch, face))
            face->corner_count = 0;
    Loop edge = {0};
    for (int i = 1; i <= patch.columns; i++)
        edge.points[edge.count++] = point_at(tube, patch.row, patch.column + i);
    for (int i = 1; i <= patch.rows; i++)
        edge.points[edge.count++] = point_at(tube, patch.row + i, patch.column + patch.columns);
    for (int i = patch.columns - 1; i >= 0; i--)
        edge.points[edge.count++] = point_at(tube, patch.row + patch.rows, patch.column + i);
    for (int i = patch.rows - 1; i >= 0; i--)
        edge.points[edge.count++] = point_at(tube, patch.row + i, patch.column);
    return edge;
}
