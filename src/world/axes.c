#include "world/axes.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "pack/pack.h"

#include <stdlib.h>

static const double DEGREES_PER_RADIAN = 57.29577951308232;

enum {
    X = AMBLE_AXIS_X,
    Y = AMBLE_AXIS_Y,
    Z = AMBLE_AXIS_Z
};

typedef struct Convention {
    int32_t up, forward, right;
    int32_t pitch_sign;
    double units_per_metre;
    uint32_t angles;
} Convention;

static const Convention PRESETS[] = {
    [AMBLE_AXES_GLTF] = {Y, Z, -X, 1, 1, AMBLE_ANGLES_RADIANS},
    [AMBLE_AXES_UNREAL] = {Z, X, Y, 1, 100, AMBLE_ANGLES_DEGREES},
    [AMBLE_AXES_UNITY] = {Y, Z, X, -1, 1, AMBLE_ANGLES_DEGREES},
    [AMBLE_AXES_GODOT] = {Y, -Z, X, 1, 1, AMBLE_ANGLES_RADIANS},
    [AMBLE_AXES_BLENDER] = {Z, -Y, -X, -1, 1, AMBLE_ANGLES_RADIANS},
    [AMBLE_AXES_Z_UP] = {Z, X, -Y, 1, 1, AMBLE_ANGLES_RADIANS},
};

/// A bit for an axis, or 0 for a value that is none.
static unsigned axis_bit(int32_t axis)
{
    return axis >= -Z && axis <= Z ? 1u << abs(axis) >> 1 : 0;
}

static bool read_convention(const amble_axes_desc *desc, Convention *convention, amble_error *error)
{
    if (desc->preset >= COUNT_OF(PRESETS))
        return FAIL(error, "axes: there is no preset %u: use an AMBLE_AXES_ value", desc->preset);
    const Convention *preset = &PRESETS[desc->preset];
    *convention = (Convention){desc->up ? desc->up : preset->up,
                               desc->forward ? desc->forward : preset->forward,
                               desc->right ? desc->right : preset->right,
                               desc->pitch_sign ? desc->pitch_sign : preset->pitch_sign,
                               desc->units_per_metre != 0 ? desc->units_per_metre : preset->units_per_metre,
                               desc->angles ? desc->angles : preset->angles};
    if ((axis_bit(convention->up) | axis_bit(convention->forward) | axis_bit(convention->right)) != 7)
        return FAIL(error,
                    "axes: up (%d), forward (%d) and right (%d) must be three different AMBLE_AXIS_ values",
                    convention->up, convention->forward, convention->right);
    if (convention->pitch_sign != 1 && convention->pitch_sign != -1)
        return FAIL(error, "axes: pitch_sign is %d, but must be 1 or -1", convention->pitch_sign);
    if (!(convention->units_per_metre >= 1e-6 && convention->units_per_metre <= 1e6))
        return FAIL(error, "axes: units_per_metre is %g, but must be from 1e-6 to 1e6",
                    convention->units_per_metre);
    if (convention->angles > AMBLE_ANGLES_DEGREES)
        return FAIL(error, "axes: angles is %u, but must be an AMBLE_ANGLES_ value", convention->angles);
    return true;
}

static void make_maps(amble_axes *axes, const Convention *host)
{
    const double angle_scale = host->angles == AMBLE_ANGLES_DEGREES ? DEGREES_PER_RADIAN : 1;
    AxisMap in = {.length_ratio = {1, host->units_per_metre}, .angle_scale = 1 / angle_scale};
    AxisMap out = {.length_ratio = {host->units_per_metre, 1}, .angle_scale = angle_scale};
    const int32_t host_axes[3] = {-host->right, host->up, host->forward};
    for (int i = 0; i < 3; i++) {
        const int source = abs(host_axes[i]) - 1;
        in.sources[i] = source;
        out.sources[source] = i;
        in.signs[i] = out.signs[source] = host_axes[i] < 0 ? -1 : 1;
    }
    const bool is_cyclic = in.sources[1] == (in.sources[0] + 1) % 3;
    in.handedness = out.handedness = in.signs[0] * in.signs[1] * in.signs[2] * (is_cyclic ? 1.0f : -1.0f);
    axes->to_amble = in;
    axes->to_host = out;
    axes->host_up = in.sources[1];
    axes->pitch_sign = (float)host->pitch_sign;
}

amble_axes *amble_axes_create(const amble_axes_desc *desc, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_axes *, amble_axes_create(desc, error));
    amble_axes_desc wanted;
    sized_read(&wanted, sizeof wanted, desc);
    if (sized_is_unset(desc) || sized_is_unset(wanted.collision)) {
        error_write(error, "axes: set the size field of the description, and of its collision");
        return NULL;
    }
    Convention convention = {0};
    const amble_allocator allocator = allocator_or_default(wanted.allocator);
    amble_axes *axes = read_convention(&wanted, &convention, error)
                           ? memory_allocate(&allocator, 1, sizeof *axes, error)
                           : NULL;
    if (!axes)
        return NULL;
    axes->allocator = allocator;
    make_maps(axes, &convention);
    sized_read(&axes->host, sizeof axes->host, wanted.collision);
    if (wanted.collision)
        axes->wrapped = axes_callbacks(axes);
    return axes;
}

void amble_axes_destroy(amble_axes *axes)
{
    if (axes)
        memory_release(&axes->allocator, axes);
}

const amble_collision *amble_axes_collision(const amble_axes *axes)
{
    return axes->wrapped.size ? &axes->wrapped : NULL;
}

static const AxisMap *map_of(const amble_axes *axes, uint32_t to)
{
    return to == AMBLE_TO_AMBLE ? &axes->to_amble : &axes->to_host;
}

static double map_length(const AxisMap *map, double length)
{
    return length * map->length_ratio[0] / map->length_ratio[1];
}

/// `sign` is 1 for a direction, and the handedness for an axis of rotation.
static void map_direction(const AxisMap *map, float v[3], float sign)
{
    const float given[3] = {v[0], v[1], v[2]};
    for (int i = 0; i < 3; i++)
        v[i] = sign * map->signs[i] * given[map->sources[i]];
}

static void map_vector(const AxisMap *map, float v[3])
{
    map_direction(map, v, 1);
    for (int i = 0; i < 3; i++)
        v[i] = (float)map_length(map, v[i]);
}

void amble_axes_point(const amble_axes *axes, uint32_t to, double point[3])
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_axes_point(axes, to, point));
    const AxisMap *map = map_of(axes, to);
    const double given[3] = {point[0], point[1], point[2]};
    for (int i = 0; i < 3; i++)
        point[i] = map_length(map, map->signs[i] * given[map->sources[i]]);
}

void amble_axes_vectors(const amble_axes *axes, uint32_t to, float *vectors, size_t count)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_axes_vectors(axes, to, vectors, count));
    for (size_t i = 0; i < count; i++)
        map_vector(map_of(axes, to), &vectors[3 * i]);
}

void amble_axes_directions(const amble_axes *axes, uint32_t to, float *directions, size_t count)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_axes_directions(axes, to, directions, count));
    for (size_t i = 0; i < count; i++)
        map_direction(map_of(axes, to), &directions[3 * i], 1);
}

float amble_axes_length(const amble_axes *axes, uint32_t to, float length)
{
    REENTER_IN_DEFAULT_MODE(float, amble_axes_length(axes, to, length));
    return (float)map_length(map_of(axes, to), length);
}

float amble_axes_yaw(const amble_axes *axes, uint32_t to, float yaw)
{
    REENTER_IN_DEFAULT_MODE(float, amble_axes_yaw(axes, to, yaw));
    const AxisMap *map = map_of(axes, to);
    return (float)(map->angle_scale * map->handedness * yaw);
}

float amble_axes_pitch(const amble_axes *axes, uint32_t to, float pitch)
{
    REENTER_IN_DEFAULT_MODE(float, amble_axes_pitch(axes, to, pitch));
    return (float)(map_of(axes, to)->angle_scale * axes->pitch_sign * pitch);
}

void amble_axes_rotation(const amble_axes *axes, uint32_t to, float rotation[4])
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_axes_rotation(axes, to, rotation));
    map_direction(map_of(axes, to), rotation, map_of(axes, to)->handedness);
}

void amble_axes_transforms(const amble_axes *axes, uint32_t to, amble_transform *transforms, size_t count)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_axes_transforms(axes, to, transforms, count));
    const AxisMap *map = map_of(axes, to);
    for (size_t i = 0; i < count; i++) {
        const amble_transform given = transforms[i];
        map_vector(map, transforms[i].translation);
        map_direction(map, transforms[i].rotation, map->handedness);
        for (int k = 0; k < 3; k++)
            transforms[i].scale[k] = given.scale[map->sources[k]];
    }
}

void amble_axes_matrices(const amble_axes *axes, uint32_t to, amble_matrix *matrices, size_t count)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_axes_matrices(axes, to, matrices, count));
    const AxisMap *map = map_of(axes, to);
    for (size_t i = 0; i < count; i++) {
        const amble_matrix given = matrices[i];
        for (size_t k = 0; k < 3; k++) {
            float *column = &matrices[i].m[4 * k];
            memcpy(column, &given.m[4 * (size_t)map->sources[k]], 3 * sizeof *column);
            map_direction(map, column, map->signs[k]);
        }
        map_vector(map, &matrices[i].m[12]);
    }
}

void amble_axes_winding(const amble_axes *axes, uint32_t *indices, size_t triangle_count)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_axes_winding(axes, indices, triangle_count));
    for (size_t i = 0; i < triangle_count && axes->to_host.handedness < 0; i++) {
        const uint32_t first = indices[3 * i];
        indices[3 * i] = indices[3 * i + 2];
        indices[3 * i + 2] = first;
    }
}

void amble_axes_input(const amble_axes *axes, uint32_t to, amble_input *input)
{
    amble_input whole;
    sized_read(&whole, sizeof whole, input);
    const int up_before = to == AMBLE_TO_AMBLE ? axes->host_up : 1;
    const int up_after = to == AMBLE_TO_AMBLE ? 1 : axes->host_up;
    float move[3] = {0};
    for (int i = 0; i < 2; i++)
        move[i + (i >= up_before)] = whole.move[i];
    amble_axes_directions(axes, to, move, 1);
    for (int i = 0; i < 2; i++)
        whole.move[i] = move[i + (i >= up_after)];
    whole.view_yaw = amble_axes_yaw(axes, to, whole.view_yaw);
    whole.view_pitch = amble_axes_pitch(axes, to, whole.view_pitch);
    sized_write(input, &whole, sizeof whole);
}

void amble_axes_motion(const amble_axes *axes, uint32_t to, amble_motion *motion)
{
    amble_motion whole;
    sized_read(&whole, sizeof whole, motion);
    amble_axes_point(axes, to, whole.position);
    amble_axes_vectors(axes, to, whole.velocity, 1);
    whole.yaw = amble_axes_yaw(axes, to, whole.yaw);
    sized_write(motion, &whole, sizeof whole);
}

void amble_axes_placement(const amble_axes *axes, uint32_t to, amble_placement *placement)
{
    amble_axes_point(axes, to, placement->position);
    placement->yaw = amble_axes_yaw(axes, to, placement->yaw);
}

void amble_axes_frame(const amble_axes *axes, uint32_t to, amble_frame *frame)
{
    amble_axes_point(axes, to, frame->position);
    amble_axes_rotation(axes, to, frame->rotation);
}

void amble_axes_pose(const amble_axes *axes, uint32_t to, const amble_pack *pack, const amble_pose *pose)
{
    amble_pose arrays;
    sized_read(&arrays, sizeof arrays, pose);
    amble_axes_transforms(axes, to, arrays.local, arrays.local ? pack->skeleton.joint_count : 0);
    amble_axes_matrices(axes, to, arrays.model, arrays.model ? pack->skeleton.joint_count : 0);
    amble_axes_matrices(axes, to, arrays.skin, arrays.skin ? pack->skin_count : 0);
}
