/// Taking a scene's spring bones to its rig.
#ifndef AMBLE_CORE_RIG_IMPORT_SPRINGS_H
#define AMBLE_CORE_RIG_IMPORT_SPRINGS_H

#include "core/rig/units.h"

/// Gives the rig its spring bones, in metres along its own joints' axes. The rig must rest in the file's zero
/// pose. Returns the scene, with a note on each that cannot sway and is left out.
const Scene *import_spring_bones(Arena *arena, const Scene *scene, const JointTree *tree, const Units *units,
                                 Rig *rig);

#endif
