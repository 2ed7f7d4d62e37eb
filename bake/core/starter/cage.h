/// Box modelling: a cage grows as tubes of quads, each from an open edge of what is there already.
#ifndef AMBLE_CORE_STARTER_CAGE_H
#define AMBLE_CORE_STARTER_CAGE_H

#include "core/starter/surface.h"

enum {
    MAX_LOOP_POINTS = 16,
    MAX_TUBE_LOOPS = 16
};

/// An edge loop. Its points go anticlockwise round the way that a tube would grow from it; clockwise on the
/// right side, which is the left's mirror image. The tube's seam in the texture starts at the first.
typedef struct Loop {
    int points[MAX_LOOP_POINTS];
    int count;
} Loop;

/// A cross-section of the left side or of the centre line, with the size that it has once it is subdivided.
typedef struct Section {
    Vec3 center;
    float seam_radius;  ///< Toward the seam. With a radius of 0, the section is a point that closes the tube.
    float cross_radius; ///< At right angles to that.
    float link;         ///< A position along the tube's joints: 1.5 is weighted evenly to joints 1 and 2.
    float squareness;   ///< From 0, an ellipse, to 1, a rectangle.
    float pitch;        ///< Degrees by which it is tipped about +X.
} Section;

typedef struct Tube {
    const Section *sections;
    int section_count;
    Vec3 along;
    Vec3 seam;   ///< From the centre of a section toward its first point, at right angles to `along`.
    float phase; ///< Turns the points round the section, in steps from one point to the next.
    Side side;
    int material;
    int joints[7];
} Tube;

/// A tube's edge loops, from the one that it grew from.
typedef struct Loops {
    Loop loops[MAX_TUBE_LOOPS];
    int count;
} Loops;

/// A block of a tube's faces. A row lies between one loop and the next, and a column between two points.
typedef struct Patch {
    int row;
    int column;
    int rows;
    int columns;
} Patch;

/// Adds the points round one of a tube's sections, and no faces.
Loop cage_ring(Surface *cage, const Tube *tube, Section section, int count);

/// Grows a tube from a loop through its sections. It is one chart of the texture, slit along its seam.
Loops cage_extrude(Surface *cage, Loop from, const Tube *tube);

/// Takes the corners off a loop: each point goes a fraction of the way to the middle of its neighbours.
void cage_round_loop(Surface *cage, const Loop *loop, float amount);

void cage_paint(Surface *cage, const Loops *tube, Patch patch, int material);

/// Cuts a patch out, and gives the edge of the hole, from the second point of its first loop.
Loop cage_cut(Surface *cage, const Loops *tube, Patch patch);

#endif
