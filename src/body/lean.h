/// Leaning into turns and changes of speed. The body tips over its feet, so it needs no poses.
#ifndef AMBLE_BODY_LEAN_H
#define AMBLE_BODY_LEAN_H

#include "base/settings.h"
#include "body/tick.h"
#include "math/spring.h"

typedef struct LeanSettings {
    float angle;
    float half_life;
} LeanSettings;

extern const Setting lean_setting_table[];

/// In the character's frame: the way that it leans, of length up to 1.
typedef Spring3 Lean;

/// The capsule's measured acceleration in its own frame (x is left), as a share of what the mover can do:
/// of its push while it speeds up, and of its braking while it slows. Horizontal, of length up to 1.
Vec3 relative_acceleration(const Tick *tick);

void lean_update(Lean *lean, const LeanSettings *settings, Vec3 wanted, float dt);

/// Tips a pose about its root and keeps the head nearer to level. Returns the rotation vector, which foot
/// placement takes back out of the feet.
Vec3 lean_apply(const Lean *lean, const LeanSettings *settings, const Skeleton *skeleton, Pose *pose);

#endif
