/// Sending the character to a spot that is clicked, or along a path that is drawn with the pointer.
#ifndef AMBLE_PLAYGROUND_ROUTE_H
#define AMBLE_PLAYGROUND_ROUTE_H

#include "playground/controls.h"
#include "playground/frame.h"
#include "scenario/simulation.h"

#include <amble/movement.h>

/// All zero is none.
typedef struct Route {
    Point points[AMBLE_PATH_MAX_POINTS];
    int count;
    float yaw;       ///< The facing at the end, which is toward the camera.
    bool is_drawing; ///< The pointer is still down.
} Route;

/// Call it between ticks, once for each poll of the controls. The lens is of the whole window, and measures
/// from `origin`. The stick ends any path, the walk to an interaction included.
void route_obey(Route *route, const Controls *controls, const Lens *lens, Point origin,
                const Simulation *simulation);

/// Draws what is left of the path, and its end.
void route_draw(const Route *route, const Simulation *simulation, Frame *frame);

#endif
