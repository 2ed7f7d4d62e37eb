/// Rows of poses, each seen from the side and from the front.
#ifndef AMBLE_RENDER_STRIP_H
#define AMBLE_RENDER_STRIP_H

#include "pack/skeleton.h"
#include "render/font.h"
#include "render/model.h"

enum {
    STRIP_COLUMNS = 8,
    STRIP_WIDTH = 1920,
    STRIP_FONT_HEIGHT = 16,
};

typedef struct StripFrame {
    RenderScene scene;
    Root root;    ///< The ground under the actor, and the way that counts as its front.
    float height; ///< The actor's standing height, in metres.
    const char *title;
    const char *caption;
} StripFrame;

/// The pixels that this many frames take, in rows of STRIP_COLUMNS.
int strip_height(int frame_count);

/// Draws the frame that has this index in a strip whose top edge is at `top`.
void strip_draw(const Image *image, const Font *font, int top, int index, const StripFrame *frame);

/// The height of a mesh's highest vertex in the rest pose.
float standing_height(const Skeleton *skeleton, const Mesh *mesh);

#endif
