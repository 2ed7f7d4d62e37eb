/// Settings that are each in range, but that get in each other's way.
#ifndef AMBLE_CORE_PIPELINE_CONFLICTS_H
#define AMBLE_CORE_PIPELINE_CONFLICTS_H

#include "core/pipeline/manifest.h"
#include "core/support/log.h"

enum {
    STRAFE_LIMIT_COUNT = 4
};

/// A gait's speed, and a setting that limits it in some direction.
typedef struct StrafeLimit {
    const char *speed;
    const char *limit;
} StrafeLimit;

extern const StrafeLimit STRAFE_LIMITS[STRAFE_LIMIT_COUNT];

/// Logs what comes of each conflict that a setting of `given` is in. `all` has the values that hold, where
/// they are not the defaults.
void conflicts_report(const Manifest *given, const Manifest *all, Log log);

#endif
