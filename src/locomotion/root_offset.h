/// Root offset (Offset Root Bone in Unreal): the *visible root*, from which the pose is drawn, goes with the
/// centre of mass, and may follow the clips' root motion a little way from that.
#ifndef AMBLE_LOCOMOTION_ROOT_OFFSET_H
#define AMBLE_LOCOMOTION_ROOT_OFFSET_H

#include "locomotion/mass.h"
#include "module/module.h"

typedef struct RootSettings {
    float limit;
    float half_life;
    float release_half_life;
    float correction;
    float turn_half_life;
    float step_half_life;
} RootSettings;

extern const Module ROOT_OFFSET; ///< Holds the settings.

typedef enum OffsetMode {
    OFFSET_RELEASE,     ///< Moves with the capsule, and the offset fades.
    OFFSET_HOLD,        ///< Moves with the capsule, and keeps its offset.
    OFFSET_INTERPOLATE, ///< Moves by root motion, and the offset fades.
    OFFSET_ACCUMULATE,  ///< Moves by root motion alone.
    OFFSET_SPRING       ///< For rotation: a release that takes over the body's rate of turn.
} OffsetMode;

/// What a controller asks of the root in one tick.
typedef struct RootModes {
    uint32_t translation; ///< These two are OffsetModes.
    uint32_t rotation;
    float turn_limit;    ///< If not 0, a body that lags the capsule this far is dragged round.
    float view_rate;     ///< The drag can always keep up with this steady turn of the view.
    float hips_rate;     ///< How fast the pose is turning the hips on the root.
    uint32_t is_on_feet; ///< It can turn no faster than `weight.turn_speed`.
} RootModes;

typedef struct RootOffset {
    Vec3 position;  ///< In character space.
    Vec3 offset;    ///< The horizontal part of that which the clips' root motion has led to.
    Vec3 wall_push; ///< And the part that keeps the body out of walls.
    float limit;    ///< The furthest that it may be from the capsule.
    float yaw;      ///< From the capsule's yaw.
    float yaw_rate; ///< The rate of `yaw` while it springs; otherwise the body's turn rate.
    uint8_t unused[3];
    bool springs;
    float turn_rate;   ///< The root's, over the ground, in radians a second.
    Spring yaw_lag;    ///< Yaw that the body has yet to make up after the root has begun a sudden turn.
    Spring height_lag; ///< Height that the body has yet to make up after the capsule has stepped.
    Root step;         ///< How the visible root moved over the ground in the last tick, in its own frame.
    Vec3 velocity;     ///< Horizontal, over the ground, along the world's axes.
} RootOffset;

void root_offset_update(RootOffset *root, const RootSettings *settings, RootModes modes, Root motion,
                        const Mass *mass, const Terrain *terrain, bool is_cut, const Tick *tick);

/// The furthest that this body strays from its capsule, in metres.
static inline float root_limit(const RootSettings *settings, const Tick *tick)
{
    return settings->limit * minimum(tick->rig->metrics.size, 1);
}

/// The visible root in character space.
static inline Root visible_root(const RootOffset *root, const Tick *tick)
{
    return (Root){root->position, tick->mover->yaw + root->yaw + root->yaw_lag.value};
}

#endif
