/// Texture coordinates: from charts that are roughly unrolled to an atlas.
#ifndef AMBLE_CORE_STARTER_UNWRAP_H
#define AMBLE_CORE_STARTER_UNWRAP_H

#include "core/starter/surface.h"

/// Relaxes the charts of a surface of quads until each quad has nearly its true shape, and packs them into
/// the unit square, all at one scale.
void surface_unwrap(Surface *surface);

#endif
