/// Taking a scene's spring bones to its rig.
#ifndef AMBLE_CORE_RIG_IMPORT_SPRINGS_H
#define AMBLE_CORE_RIG_IMPORT_SPRINGS_H

#include "core/rig/import.h"

/// Gives the rig its spring bones, in metres along its own joints' axes. The rig must rest in the file's zero
/// pose. What cannot sway is left out, with a note in the import's scene.
void import_spring_bones(Arena *arena, Import *import);

#endif
