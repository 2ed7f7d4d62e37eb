/// A camera that follows a character: from behind, over a shoulder, or through its eyes.
///
/// It only reads the character's results, so it can run at the display's rate on interpolated values.
/// A camera belongs to one thread at a time.
#ifndef AMBLE_CAMERA_H
#define AMBLE_CAMERA_H

#include <amble/amble.h>

typedef struct amble_camera amble_camera;

/// Bits of amble_camera_subject.flags.
enum {
    AMBLE_CAMERA_FIRST_PERSON = 1 << 0,
    AMBLE_CAMERA_LEFT_SHOULDER = 1 << 1,
    AMBLE_CAMERA_CUT = 1 << 2, ///< Jumps to its position, with no lag or blend. Set it after a teleport.
};

/// What the camera follows in one frame.
typedef struct amble_camera_subject {
    uint32_t size;
    uint32_t flags;                   ///< AMBLE_CAMERA_ bits.
    double head[3];                   ///< The head joint, in the world.
    const amble_motion *motion;       ///< Its position, stance and mode are used.
    const amble_input *input;         ///< Its view aims the camera; its gait and facing choose the framing.
    const amble_collision *collision; ///< NULL is an endless floor at y = 0.
} amble_camera_subject;

/// Where to draw from. The camera has no roll.
typedef struct amble_camera_view {
    uint32_t size;
    float first_person; ///< From 0 to 1 through the blend. Hide the character's head while it is above 0.
    double position[3];
    float yaw;
    float pitch;         ///< Positive looks up.
    float field_of_view; ///< Horizontal, in radians.
} amble_camera_view;

/// Returns NULL on failure.
AMBLE_API amble_camera *amble_camera_create(const amble_allocator *allocator, amble_error *error);
AMBLE_API void amble_camera_destroy(amble_camera *camera);

/// Changes one "camera." setting. An unknown name or a value out of range changes nothing and returns false.
AMBLE_API bool amble_camera_set(amble_camera *camera, const char *name, float value, amble_error *error);

/// As amble_setting_at, for the "camera." settings.
AMBLE_API bool amble_camera_setting_at(uint32_t index, amble_setting *setting);

/// Advances by dt. The first update is a cut. A subject that is not finite leaves the view as it was.
AMBLE_API void amble_camera_update(amble_camera *camera, const amble_camera_subject *subject, float dt,
                                   amble_camera_view *view);

#endif
