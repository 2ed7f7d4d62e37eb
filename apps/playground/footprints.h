/// Outlines where feet have stood. One that slides leaves red outlines beside the first. They are taken from
/// joint positions and rays alone, and ride on whatever they were made on.
#ifndef AMBLE_PLAYGROUND_FOOTPRINTS_H
#define AMBLE_PLAYGROUND_FOOTPRINTS_H

#include "playground/frame.h"
#include "scenario/simulation.h"

enum {
    MAX_FOOTPRINTS = 160,
    COLOR_SLIDE = 0xe0202a,
};

/// In the frame of its body.
typedef struct Footprint {
    uint32_t body;
    Point ball;
    Vec3 along; ///< From under the ankle to the ball.
    Vec3 normal;
    Color color;
} Footprint;

typedef struct Stance {
    float seconds; ///< For which the foot has been down.
    bool printed;
    Footprint last;
} Stance;

/// `Footprints footprints = {0};` has none.
typedef struct Footprints {
    Footprint prints[MAX_FOOTPRINTS]; ///< A ring.
    int count;                        ///< Ever made.
    Stance stances[SIDE_COUNT];
} Footprints;

/// Call it after each tick.
void footprints_update(Footprints *footprints, const Simulation *simulation);

/// `time` is the frame's, which may lie between ticks.
void footprints_draw(const Footprints *footprints, const Simulation *simulation, double time, Frame *frame);

#endif
