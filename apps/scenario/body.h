/// A pack's character as it is drawn and measured.
#ifndef AMBLE_SCENARIO_BODY_H
#define AMBLE_SCENARIO_BODY_H

#include "pack/pack.h"
#include "render/model.h"

/// A character at one moment.
typedef struct BodySnapshot {
    double time;
    Point position; ///< The bottom of the capsule.
    float yaw;
    Matrix *models; ///< One for each joint.
    uint32_t held;  ///< The overlay whose object is in the hand, or 0.
    float held_presence;
} BodySnapshot;

Point snapshot_joint(const BodySnapshot *snapshot, int joint);

/// The pack's own mesh, or a solid figure if it has none.
Mesh body_mesh(Arena *arena, const amble_pack *pack);

/// The body as something to draw, with `origin` moved to zero. It fills `skin`, which the prop then uses.
/// The model's mesh is from mesh_with_every_prop.
Prop body_prop(const Model *model, const amble_pack *pack, const BodySnapshot *snapshot, Point origin,
               Matrix *skin);

enum {
    FOOT_ANKLE,
    FOOT_BALL, ///< The ankle again, on a skeleton without toes.
    FOOT_POINTS
};

/// The joints that tell where a foot is, and how high each is when the foot stands flat.
typedef struct FootJoints {
    int joints[FOOT_POINTS];
    float heights[FOOT_POINTS];
} FootJoints;

FootJoints body_foot(const amble_pack *pack, Side side);

/// A foot point that is within this many metres of its standing height may bear weight.
#define TOUCHING_CLEARANCE 0.03f

#endif
