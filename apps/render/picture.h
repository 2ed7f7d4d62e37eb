/// Lit, shadowed and anti-aliased pictures of a scene, drawn without a window or a graphics card.
#ifndef AMBLE_RENDER_PICTURE_H
#define AMBLE_RENDER_PICTURE_H

#include "render/model.h"
#include "render/view.h"

/// Fills the image. Where the floor or the scenery hides the actor, the actor shows through.
void picture_draw(const Image *image, const RenderScene *scene, const View *view);

#endif
