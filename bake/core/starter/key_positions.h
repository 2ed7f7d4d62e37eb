/// For key poses that travel: positions in the clip's own space, instead of offsets from standing.
#ifndef AMBLE_CORE_STARTER_KEY_POSITIONS_H
#define AMBLE_CORE_STARTER_KEY_POSITIONS_H

#include "core/starter/keyed.h"

// clang-format off
#define POSITION(x, y, z) {(float)(x), (float)(y), (float)(z)}

/// Opens a key: its time, and the height and travel of the root.
#define AT(time, y, z) (float)(time), .root = POSITION(0, y, z)

/// The hips' position, and the pitch of the pelvis, the chest and the head.
#define TRUNK(x, y, z, pelvis_pitch, chest_pitch, head_pitch) \
    .hips = POSITION(x, (y) - 0.98, z), .pelvis.pitch = (pelvis_pitch), .chest.pitch = (chest_pitch), \
    .head.pitch = (head_pitch)

/// The ball of a foot and its pitch. Standing at ease, it is 0.13 to the side and 0.1 ahead of the root.
#define LEFT_FOOT(x, y, z, tip) .feet[SIDE_LEFT].ball = POSITION((x) - 0.13, y, (z) - 0.1), .feet[SIDE_LEFT].pitch = (tip)
#define RIGHT_FOOT(x, y, z, tip) .feet[SIDE_RIGHT].ball = POSITION((x) + 0.13, y, (z) - 0.1), .feet[SIDE_RIGHT].pitch = (tip)
#define FEET_TURNED(turn) .feet[SIDE_LEFT].yaw = (turn), .feet[SIDE_RIGHT].yaw = (turn)

#define ARM(raised, out, bent) {.swing = (raised), .spread = (out), .elbow = (bent), .grip = 0.2f}

/// A palm that lies flat at a position. `raised` is about the swing that points the arm at it, and `flare`
/// turns the elbow out.
#define PALM(x, y, z, raised, flare, shrugged, hunched) \
    {.swing = (raised), .twist = (flare), .elbow = 40, .shrug = (shrugged), .hunch = (hunched), \
     .grip = -0.8f, .palm_down = 1, .on_target = 1, .target = POSITION(x, (y) + 0.035, z)}
// clang-format on

#endif
