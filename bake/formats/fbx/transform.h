/// FBX's transform stack: the factors that together position a node in its parent.
#ifndef AMBLE_FORMATS_FBX_TRANSFORM_H
#define AMBLE_FORMATS_FBX_TRANSFORM_H

#include "formats/fbx/document.h"

/// From the outermost to the innermost. Rotations are Euler angles in degrees. Each can be animated.
typedef enum FbxFactor {
    FBX_TRANSLATION,
    FBX_ROTATION_OFFSET,
    FBX_ROTATION_PIVOT,
    FBX_PRE_ROTATION,
    FBX_ROTATION,
    FBX_POST_ROTATION,
    FBX_SCALING_OFFSET,
    FBX_SCALING_PIVOT,
    FBX_SCALING,
    FBX_FACTOR_COUNT
} FbxFactor;

/// A node's InheritType.
typedef enum FbxInheritance {
    FBX_INHERIT_BY_AXIS, ///< Its scale and its parent's multiply axis by axis, however it is turned.
    FBX_INHERIT_MATRIX,
    FBX_INHERIT_NO_SCALE ///< Maya's "segment scale compensate": its parent's scale moves it, and no more.
} FbxInheritance;

typedef struct FbxStack {
    Vec3 factors[FBX_FACTOR_COUNT];
    int rotation_order;      ///< FBX_ROTATION's order: 0 to 5 for XYZ, XZY, YZX, YXZ, ZXY and ZYX.
    bool has_rotation_space; ///< Without it, the pre- and post-rotations do not count.
    FbxInheritance inheritance;
    int parent; ///< A node of the scene.
} FbxStack;

/// The factor that a property of that name sets, or FBX_FACTOR_COUNT.
FbxFactor fbx_factor_named(Bytes property);

/// Leaves the parent at 0.
FbxStack fbx_stack_read(const FbxProperties *properties);

/// The local transform of every node in the scene, from its stack and its parent's.
void fbx_stacks_to_locals(const FbxStack *stacks, int count, Transform *locals);

/// Moves a node's mesh, but neither the node nor its children.
Matrix fbx_geometric_transform(const FbxProperties *properties);

Quat fbx_euler_to_quat(Vec3 degrees, int order);
Vec3 fbx_quat_to_euler(Quat rotation, int order);

#endif
