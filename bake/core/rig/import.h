/// From what a file holds to a humanoid and its takes.
#ifndef AMBLE_CORE_RIG_IMPORT_H
#define AMBLE_CORE_RIG_IMPORT_H

#include "core/rig/compatibility.h"
#include "core/rig/joint_frames.h"

/// What the user says of a file. Whatever is zero gets worked out. Calls accept NULL in its place.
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

typedef struct Units {
    float unit; ///< Metres in one unit of the scene.
    Vec3 up;    ///< In the scene's axes.
    Evidence unit_evidence;
    Evidence up_evidence;
} Units;

typedef struct Import {
    const Scene *scene; ///< The given one, with any joints that were added and a note on each repair.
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

/// What takes a scene's own coordinates to metres with +Y up. It is the identity if the file declares its
/// units, however odd, or holds no humanoid to measure.
Transform scene_to_metres(const Scene *scene);

#endif
