/// Marks that the playground draws on the ground.
#ifndef AMBLE_PLAYGROUND_MARKS_H
#define AMBLE_PLAYGROUND_MARKS_H

#include "playground/frame.h"

void mark_line(Frame *frame, Point from, Point to, Color color);
void mark_ring(Frame *frame, Point center, float radius, Color color);

/// A ring with an arrowhead on the side that it faces.
void mark_spot(Frame *frame, Point center, float yaw, Color color);

#endif
