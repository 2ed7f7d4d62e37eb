/// What the game has asked of a powered ragdoll, by body part, and the blends toward it.
#ifndef AMBLE_ACTIONS_RAGDOLL_POWER_H
#define AMBLE_ACTIONS_RAGDOLL_POWER_H

#include "pose/physics_asset.h"

enum {
    POWERED_PARTS = PART_LEFT_FINGERS ///< The BodyParts that have bodies.
};

/// All zeros is a part that the animation has.
typedef struct PowerLevel {
    float weight; ///< How much the physics shows, from 0 to 1.
    float slack;  ///< 1 less the motors' strength.
} PowerLevel;

/// Times are in seconds.
typedef struct PartPower {
    PowerLevel now;
    PowerLevel wanted;
    float blend_left;
    float recovery_time; ///< Of a blend back to the animation that follows this one; 0 if none does.
} PartPower;

typedef struct RagdollPower {
    PartPower parts[POWERED_PARTS];
} RagdollPower;

/// Starts a blend of each part in the mask, from the level that it has now.
void power_set(RagdollPower *power, BoneMask parts, PowerLevel wanted, float blend_time, float recovery_time);

/// Advances the blends. Returns whether the pelvis gave way in that time.
bool power_advance(RagdollPower *power, float dt);

/// Whether any part has weight, or is about to.
bool power_is_on(const RagdollPower *power);

/// Whether the pelvis has given way, and stays so until the game says otherwise.
bool power_holds_down(const RagdollPower *power);

/// The level that a segment has, and the one that it is blending to.
PowerLevel power_of_segment(const RagdollPower *power, const Segment *segment);
PowerLevel power_wanted_of_segment(const RagdollPower *power, const Segment *segment);

/// A bit for each segment that follows the animation: the pelvis, and each with no weight that hangs from
/// one.
uint32_t power_kinematic_segments(const RagdollPower *power, const PhysicsAsset *asset);

#endif
