/// Importing a scene as a humanoid rig and its takes.
#ifndef AMBLE_CORE_RIG_IMPORT_H
#define AMBLE_CORE_RIG_IMPORT_H

#include "core/rig/compatibility.h"
#include "core/rig/joint_frames.h"
#include "core/rig/units.h"

typedef struct Import {
    const Scene *scene; ///< The given scene, with any joints that were added and a note on each repair.
    Rig *rig;           ///< It rests in the file's own pose until rig_stand has measured it.
    JointTree tree;     ///< Its joints are the rig's.
    const JointFrame *frames;
    Units units;
    Evidence bone_evidence[BONE_COUNT];
} Import;

/// Finds the humanoid in a scene. The error names the file, what is missing and the fix.
bool rig_import(Arena *arena, const Scene *scene, const RigOptions *options, Import *import,
                amble_error *error);

/// Samples one of the scene's animations into at least two frames. The take's rig may then be swapped for
/// any that rig_same accepts.
bool take_import(Arena *arena, const Import *import, int animation, Take *take, amble_error *error);

/// The transform from a scene's own coordinates to metres with +Y up. It is the identity if the file declares
/// its units, however odd, or holds no humanoid to measure.
Transform scene_to_metres(const Scene *scene);

#endif
