/// Debug lines, given in character space. Each call does nothing unless its view is switched on.
#ifndef AMBLE_MODULE_DRAW_H
#define AMBLE_MODULE_DRAW_H

#include "module/tick.h"

enum {
    COLOR_WHITE = 0xf2f2f2,
    COLOR_GREY = 0x8a94a3,
    COLOR_GREEN = 0x35d07f,
    COLOR_YELLOW = 0xffc933,
    COLOR_RED = 0xff5a52,
    COLOR_BLUE = 0x3fa7ff
};

static inline bool draw_wanted(const Tick *tick, uint32_t view)
{
    return tick->debug && (tick->debug->views & view);
}

void draw_line(const Tick *tick, uint32_t view, Vec3 from, Vec3 to, uint32_t color);

/// A level circle.
void draw_ring(const Tick *tick, uint32_t view, Vec3 center, float radius, uint32_t color);

void draw_capsule(const Tick *tick);

#endif
