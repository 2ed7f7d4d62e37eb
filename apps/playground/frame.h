/// Everything that one frame of the playground shows, whichever renderer draws it.
#ifndef AMBLE_PLAYGROUND_FRAME_H
#define AMBLE_PLAYGROUND_FRAME_H

#include "render/model.h"
#include "render/view.h"
#include "scenario/box.h"

typedef struct Line {
    Vec3 from;
    Vec3 to;
    Color color;
    bool on_top; ///< Seen through whatever is before it.
} Line;

/// A small image laid over the view, with its top left corner at (x, y).
typedef struct Panel {
    Image image;
    int x;
    int y;
} Panel;

typedef struct Frame {
    Arena arena; ///< Holds all that is made for this frame alone.
    int width;
    int height;
    float scale;       ///< The size of text and lines: 1 on a window 720 pixels high.
    int model_version; ///< It changes whenever a model that has been drawn does.
    Point origin;      ///< The world position that everything here is measured from.
    RenderScene scene;
    Prop *props; ///< The scene's scenery, as frame_add_prop lists it.
    View view;
    bool from_inside; ///< The eye is in the actor's head, so only its shadow is drawn.
    Vec3 focus;       ///< Where shadows are sharpest.
    Line *lines;
    int line_count;
    Panel *panels;
    int panel_count;
} Frame;

#define LINE_WIDTH 2.0f ///< In pixels, at a scale of 1.

void frame_add_prop(Frame *frame, Prop prop);

/// A box that is not ruled as the scenario's are.
void frame_add_box(Frame *frame, const Box *box, const Model *cube, double time);

void frame_add_line(Frame *frame, Point from, Point to, Color color, bool on_top);

/// Draws it without a graphics card, into an image of its size.
void frame_draw(const Frame *frame, const Image *image);

#endif
