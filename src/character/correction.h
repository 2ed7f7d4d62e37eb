/// A correction: gameplay state has been restored, and the ticks since then are played again.
///
/// Those *resimulated* ticks leave cosmetic state alone. After the last, the capsule is compared with the one
/// that was on screen. The difference becomes an offset that fades, and the animate and evaluate passes see a
/// capsule with that offset added. So the body never jumps, and its legs walk the error off.
#ifndef AMBLE_CHARACTER_CORRECTION_H
#define AMBLE_CHARACTER_CORRECTION_H

#include "math/spring.h"
#include "module/module.h"

typedef struct CorrectionSettings {
    float half_life;
    float blend_time;
    float teleport_distance;
} CorrectionSettings;

extern const Module CORRECTION; ///< Holds the settings.

/// The prediction, as it was before the restore.
typedef struct Prediction {
    Point position;
    Vec3 velocity;
    Vec3 knock;
    Vec3 limbs; ///< The sum of a simulated ragdoll's bones' directions; otherwise zero.
    float yaw;
    uint32_t mode;
    uint32_t action_hash;  ///< Of which action plays which clip.
    uint32_t pose_hash;    ///< Of all the action's state that a pose is sampled from.
    uint32_t montage_hash; ///< Likewise, of the montages'.
} Prediction;

typedef struct Correction {
    Prediction predicted; ///< While there are ticks left.
    Spring3 offset;       ///< From the capsule to the one that is shown.
    Spring yaw_offset;
    uint32_t move_count; ///< Moves that were not resimulated. It tells how far back a snapshot is.
    uint32_t ticks_left; ///< To be resimulated.
    bool is_resimulated; ///< The latest move was.
    bool has_offset;
    bool needs_blend;  ///< The next pose comes from other clips or times than were predicted.
    bool needs_clip;   ///< The action's clip is to be chosen again.
    bool needs_offset; ///< The montages were wrong, and the modifiers follow those with no blend.
    bool had_change;   ///< At the restore, a change of action had yet to be animated.
    uint8_t unused[2];
} Correction;

/// Whether the next move is one that is played again.
static inline bool correction_is_resimulating(const Correction *correction)
{
    return correction->ticks_left > 0;
}

/// Whether the animate pass must do nothing, and the evaluate pass give the last pose again.
static inline bool correction_holds_pose(const Correction *correction)
{
    return correction->is_resimulated || correction_is_resimulating(correction);
}

/// Fades the offset over a move that is not resimulated, and adds that to what the capsule has done.
void correction_fade(Correction *correction, const CorrectionSettings *settings, float dt,
                     MovementDelta *moved);

/// Drops the offset at once.
void correction_cut(Correction *correction);

/// From the capsule to where the body is shown. While ticks are left, that is where it was predicted.
Vec3 correction_offset(const Correction *correction, const Mover *mover);

/// The capsule as it is shown.
Mover correction_shown_mover(const Correction *correction, const Mover *mover);

void correction_validate(Validator *validator, const Correction *correction);

#endif
