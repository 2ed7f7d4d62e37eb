/// The user's overrides for importing a rig, and where each fact about an imported rig came from.
#ifndef AMBLE_CORE_RIG_OPTIONS_H
#define AMBLE_CORE_RIG_OPTIONS_H

#include "math/vector.h"
#include "pack/humanoid.h"

/// The user's overrides for one file. Whatever is zero gets worked out. Calls accept NULL for no overrides.
typedef struct RigOptions {
    const char *bones[BONE_COUNT]; ///< The name of the joint for each role; "" for none.
    float unit;                    ///< Metres in one unit of the scene.
    Vec3 up;                       ///< The scene's up axis, as a unit vector.
} RigOptions;

/// How something came to be known.
typedef enum Evidence {
    EVIDENCE_SHAPE,
    EVIDENCE_NAME,
    EVIDENCE_FILE,
    EVIDENCE_USER,
    EVIDENCE_ADDED ///< The file has no such joint.
} Evidence;

#endif
