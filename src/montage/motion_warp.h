/// Motion warping: spreading a correction over a window of a clip, so that its root arrives at a target.
#ifndef AMBLE_MONTAGE_MOTION_WARP_H
#define AMBLE_MONTAGE_MOTION_WARP_H

#include "base/validator.h"
#include "pack/clip.h"
#include "world/collision.h"

/// A span of a clip, in seconds.
typedef struct Window {
    float from;
    float to;
} Window;

static inline bool windows_overlap(Window a, Window b)
{
    return a.from < b.to && b.from < a.to;
}

/// The span of the clip's first notify with that name. Returns false, and leaves the window, if it has none.
bool clip_window(const amble_pack *pack, const Clip *clip, const char *name, Window *window);

typedef enum WarpAxes {
    WARP_HORIZONTAL,
    WARP_VERTICAL
} WarpAxes;

/// How much of a correction has been made by a time, from 0 to 1. It keeps pace with the root's own travel
/// along those axes, so a body that stands does not slide; if the root hardly travels, with the clock.
float warp_progress(const amble_pack *pack, const Clip *clip, Window window, WarpAxes axes, float time);

/// A position and a yaw that are held in a collision body's frame, and so move with it.
typedef struct BodyRelativeTransform {
    Point position;
    float yaw;
    uint32_t body;
} BodyRelativeTransform;

BodyRelativeTransform body_relative_make(const amble_collision *collision, uint32_t body, Point position,
                                         float yaw);

/// Where it is in the world now. Returns false, and writes nothing, if the body is gone.
bool body_relative_to_world(const BodyRelativeTransform *base, const amble_collision *collision,
                            Point *position, float *yaw);

extern const StateField BODY_RELATIVE_FIELDS[];

enum {
    MAX_WARP_TARGETS = 4
};

/// Where a montage's root is to be at the end of a window. One whose window is empty is no target.
typedef struct WarpTarget {
    BodyRelativeTransform base;
    Point position; ///< In the world, when it was last followed.
    Window window;
    float yaw;
    bool turns;       ///< Whether the yaw counts.
    bool is_vertical; ///< Whether the height does.
    uint8_t unused[2];
} WarpTarget;

/// Keeps up with the targets' bodies, but for one. A target whose body is gone stays where it was.
void warp_targets_follow(WarpTarget targets[MAX_WARP_TARGETS], const amble_collision *collision,
                         uint32_t except);

/// What to add to the root's step over some of a clip, in the world, for a capsule that is at `position` and
/// `yaw` to be on the target when the window ends.
Root warp_correction(const WarpTarget *target, const amble_pack *pack, const Clip *clip, Window step,
                     Point position, float yaw);

#endif
