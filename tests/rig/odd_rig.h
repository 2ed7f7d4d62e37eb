/// Turning a person into the rigs that games have, and checking what the baker makes of them.
#ifndef AMBLE_TESTS_RIG_ODD_RIG_H
#define AMBLE_TESTS_RIG_ODD_RIG_H

#include "rig/person.h"

int node_named(const Scene *scene, const char *name);

int sided_node(Arena *arena, const Scene *scene, Side side, const char *part);

/// Gives a node an earlier parent, and keys that move it as before, as an exporter bakes a constraint.
void reparent(Arena *arena, Scene *scene, int node, int parent);

/// Makes a node no joint. Its children and its vertices go to its parent.
void remove_joint(Arena *arena, Scene *scene, int node);

void remove_pair(Arena *arena, Scene *scene, const char *part);

/// The person with a vertex a little past every joint, on the bone that leads to it.
Scene *fleshed_person(Arena *arena, Build build);

/// The rig's joints and skin go where the file's own matrices take them, in every frame.
void check_moves_as_file(Arena *arena, const Scene *scene, const Import *import, float skin_tolerance);

/// Another person's walk, and its mirror image, go forward on the rig with hanging arms and planted feet.
void check_walks(Arena *arena, Rig *rig);

/// Also checks that the bones, as a written manifest names them, give the same rig again.
Import check_repaired(Arena *arena, const Scene *scene);

const char *bone_joint_name(const Import *import, Bone bone);

#endif
