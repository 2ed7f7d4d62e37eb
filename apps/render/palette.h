/// The colours and the light that sheets and the playground share.
#ifndef AMBLE_RENDER_PALETTE_H
#define AMBLE_RENDER_PALETTE_H

#include "pack/humanoid.h"
#include "render/image.h"

enum {
    COLOR_LEFT = 0x2f8fe0,
    COLOR_RIGHT = 0xf08a2c,
    COLOR_BODY = 0xe6e3dc,
    COLOR_JOINT = 0x4a5362,
    COLOR_FLOOR = 0xb9c0c8,
    COLOR_BOX = 0x8fa6b8,
    COLOR_MOVING_BOX = 0x74b59a,
    COLOR_HORIZON = 0xdde6ee,
    COLOR_PAPER = 0xf6f7f9,
    COLOR_INK = 0x1d2430,
    COLOR_FAINT_INK = 0x66707f,
};

/// Toward the sun; of unit length.
static inline Vec3 sun_direction(float sun_yaw)
{
    return vec3_turn(vec3(0, 0.8f, 0.6f), sun_yaw);
}

// Linear light: from the sun, and from all round on surfaces that face up and down.
#define SUN_LIGHT ((Vec3){0.72f, 0.68f, 0.60f})
#define SKY_LIGHT ((Vec3){0.46f, 0.50f, 0.58f})
#define GROUND_LIGHT ((Vec3){0.26f, 0.25f, 0.25f})

static inline Color side_color(Side side)
{
    return side == SIDE_LEFT ? COLOR_LEFT : COLOR_RIGHT;
}

#endif
