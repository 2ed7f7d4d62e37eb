/// The boxes that scenarios and the playground build their worlds from.
#ifndef AMBLE_SCENARIO_BOX_H
#define AMBLE_SCENARIO_BOX_H

#include "render/model.h"

#include <amble/world.h>

typedef struct Box {
    Point center; ///< At time 0.
    Vec3 size;
    float slope; ///< Its top rises toward its own +Z.
    float yaw;   ///< Applied after the slope.
    Vec3 velocity;
    float spin;   ///< Yaw a second.
    float period; ///< If not 0, it swings to and fro in this time, and `velocity` is its fastest.
    Color color;
} Box;

bool box_moves(const Box *box);
Quat box_rotation(const Box *box, double time);

/// The box as part of the fixed world, or alone at the origin of a body; and where that body is.
amble_box box_shape(const Box *box, uint32_t body);
amble_frame box_frame(const Box *box, double time);

/// A point in the box's own frame, and back.
Vec3 box_local(const Box *box, Point position, double time);
Point box_to_world(const Box *box, Vec3 local, double time);

/// The box as something to draw, with `origin` moved to zero.
Prop box_prop(const Box *box, const Model *cube, double time, Point origin);

#endif
