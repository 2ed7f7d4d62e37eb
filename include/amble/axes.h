/// Converts between Amble's axes and units and a host engine's: Z-up, left-handed, centimetres, degrees and
/// so on. See docs/integration.md.
///
/// Each call converts in place. Axes are only read after they are made, so any threads may share them.
#ifndef AMBLE_AXES_H
#define AMBLE_AXES_H

#include <amble/world.h>

typedef struct amble_axes amble_axes;

/// The host's axes. Negate one for the opposite direction.
enum {
    AMBLE_AXIS_X = 1,
    AMBLE_AXIS_Y = 2,
    AMBLE_AXIS_Z = 3,
};

// clang-format off
enum {                      // Up  Forward  Right  Lengths  Angles   Positive pitch
    AMBLE_AXES_GLTF = 0,    // +Y  +Z       -X     m        radians  up              Amble's own
    AMBLE_AXES_UNREAL = 1,  // +Z  +X       +Y     cm       degrees  up
    AMBLE_AXES_UNITY = 2,   // +Y  +Z       +X     m        degrees  down
    AMBLE_AXES_GODOT = 3,   // +Y  -Z       +X     m        radians  up
    AMBLE_AXES_BLENDER = 4, // +Z  -Y       -X     m        radians  down
    AMBLE_AXES_Z_UP = 5,    // +Z  +X       -Y     m        radians  up
};
// clang-format on

enum {
    AMBLE_ANGLES_RADIANS = 1,
    AMBLE_ANGLES_DEGREES = 2,
};

/// A preset, and what differs from it. A field that is 0 keeps the preset's value.
typedef struct amble_axes_desc {
    uint32_t size;
    uint32_t preset;        ///< An AMBLE_AXES_ value.
    int32_t up;             ///< An AMBLE_AXIS_ value, or minus one. The three must be different axes.
    int32_t forward;        ///< Where a character at yaw 0 faces.
    int32_t right;          ///< Where its right hand is then. This decides the handedness.
    int32_t pitch_sign;     ///< 1 if positive pitch looks up, or -1 if it looks down.
    double units_per_metre; ///< 100 for centimetres. From 1e-6 to 1e6.
    uint32_t angles;        ///< An AMBLE_ANGLES_ value.
    /// Callbacks that work in the host's axes and units, for amble_axes_collision; or NULL. They are copied.
    const amble_collision *collision;
    const amble_allocator *allocator;
} amble_axes_desc;

/// Returns NULL on failure.
AMBLE_API amble_axes *amble_axes_create(const amble_axes_desc *desc, amble_error *error);
AMBLE_API void amble_axes_destroy(amble_axes *axes);

/// The description's callbacks, wrapped for an amble_context. They live as long as the axes. NULL if it had
/// none.
AMBLE_API const amble_collision *amble_axes_collision(const amble_axes *axes);

/// Which way each call below converts: its `to`.
enum {
    AMBLE_TO_AMBLE = 0,
    AMBLE_TO_HOST = 1,
};

AMBLE_API void amble_axes_point(const amble_axes *axes, uint32_t to, double point[3]);

/// Whatever has a length in it: velocities, offsets, impulses, a mesh's vertices. Three floats for each.
AMBLE_API void amble_axes_vectors(const amble_axes *axes, uint32_t to, float *vectors, size_t count);

/// Directions and normals, which keep their length. Three floats for each.
AMBLE_API void amble_axes_directions(const amble_axes *axes, uint32_t to, float *directions, size_t count);

/// A distance or a speed.
AMBLE_API float amble_axes_length(const amble_axes *axes, uint32_t to, float length);

/// A host's yaw is a rotation about its up axis: to the left if it is right-handed, and otherwise to the
/// right.
AMBLE_API float amble_axes_yaw(const amble_axes *axes, uint32_t to, float yaw);
AMBLE_API float amble_axes_pitch(const amble_axes *axes, uint32_t to, float pitch);

/// A quaternion: x, y, z, w.
AMBLE_API void amble_axes_rotation(const amble_axes *axes, uint32_t to, float rotation[4]);

/// The results do to converted points what the originals did to the original points.
AMBLE_API void amble_axes_transforms(const amble_axes *axes, uint32_t to, amble_transform *transforms,
                                     size_t count);
AMBLE_API void amble_axes_matrices(const amble_axes *axes, uint32_t to, amble_matrix *matrices, size_t count);

/// Reverses each triangle's three indices if the host is left-handed, so that (b - a) x (c - a) stays on the
/// same side of it. It is the same either way.
AMBLE_API void amble_axes_winding(const amble_axes *axes, uint32_t *indices, size_t triangle_count);

/// A host's `move` is along its two level axes: x and y if Z is up, x and z if Y is, and y and z if X is.
AMBLE_API void amble_axes_input(const amble_axes *axes, uint32_t to, amble_input *input);
AMBLE_API void amble_axes_motion(const amble_axes *axes, uint32_t to, amble_motion *motion);
AMBLE_API void amble_axes_placement(const amble_axes *axes, uint32_t to, amble_placement *placement);
AMBLE_API void amble_axes_frame(const amble_axes *axes, uint32_t to, amble_frame *frame);

/// Each array of a pose of that pack. Call it once after each tick that writes the pose.
AMBLE_API void amble_axes_pose(const amble_axes *axes, uint32_t to, const amble_pack *pack,
                               const amble_pose *pose);

#endif
