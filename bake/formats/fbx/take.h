/// An FBX take, which the file calls an "AnimationStack": layers of curves over the nodes' transform stacks.
///
/// No set of glTF keys moves exactly as Euler curves in layers do, so a take is kept as it is and evaluated
/// at whatever time is asked for.
#ifndef AMBLE_FORMATS_FBX_TAKE_H
#define AMBLE_FORMATS_FBX_TAKE_H

#include "formats/fbx/curve.h"
#include "formats/fbx/transform.h"

/// An "AnimationCurveNode": up to three curves that together drive a property.
typedef struct FbxCurves {
    const FbxCurve *axes[3]; ///< NULL where an axis has no keys.
    Vec3 unkeyed;            ///< The values of those axes.
} FbxCurves;

typedef enum FbxBlend {
    FBX_BLEND_ADD,
    FBX_BLEND_REPLACE,
    FBX_BLEND_MIX ///< Replaces what lies below by as much as its weight.
} FbxBlend;

typedef struct FbxLayer {
    FbxBlend blend;
    FbxCurves weight;        ///< In x, from 0 to 100.
    bool composes_rotations; ///< Blends them as rotations, and not angle by angle.
    bool multiplies_scales;
} FbxLayer;

/// What one layer does to one factor of one node.
typedef struct FbxTrack {
    const FbxLayer *layer;
    int node;
    FbxFactor factor;
    FbxCurves curves;
} FbxTrack;

typedef struct FbxTake {
    const FbxStack *stacks; ///< Every node's stack, in the zero pose.
    int node_count;
    FbxTrack *tracks; ///< From the bottom layer up.
    int track_count;
    FbxSpan span; ///< In the file's time. Outside it the pose holds.
} FbxTake;

/// An Animation's `evaluate`. The time counts from the take's start.
void fbx_take_evaluate(const void *source, float time, Transform *locals);

#endif
