/// Poses that hold something: what an overlay is made from, and how one body's grip is fitted to another.
#ifndef AMBLE_CORE_RIG_HOLDING_H
#define AMBLE_CORE_RIG_HOLDING_H

#include "core/rig/edit_pose.h"
#include "retarget/grip.h"

typedef struct LayerEdit {
    const char *name; ///< One of LAYER_NAMES. A list ends with a row that has none.
    float value;
} LayerEdit;

/// The poses that a weapon stance can have. All but the first are optional.
typedef enum StancePose {
    POSE_STANDING,
    POSE_CROUCHED,
    POSE_WALKING,
    POSE_RUNNING,
    POSE_SPRINTING,
    POSE_CROUCH_WALKING,
    STANCE_POSES
} StancePose;

typedef struct WeaponStancePlan {
    const char *clips[STANCE_POSES]; ///< The clips' names. Any may be NULL.
    const Take *takes[STANCE_POSES]; ///< Their first frames, on any rig, with a root.
    const LayerEdit *layers;         ///< The layer weights that differ from the defaults; may be NULL.
    bool two_handed;
} WeaponStancePlan;

typedef struct OverlayPlan {
    const char *name;
    const char *location; ///< Where the manifest has it, for messages; NULL for one of the starter set.
    const char *prop;     ///< May be NULL.
    int hand;             ///< A Side, or NO_HAND.
    /// The object in the highest standing weapon stance, in the character's frame: metres from the palm, for
    /// a body of the mannequin's size, and its yaw, pitch and roll in degrees.
    Vec3 socket_position;
    Vec3 socket_angles;
    WeaponStancePlan holds[WEAPON_STANCES];
} OverlayPlan;

/// The rotation of a yaw to the left, then a pitch up, then a roll to the right, in degrees.
Quat socket_rotation(Vec3 angles);

/// arm_solve, for a caller that has no rest pose at hand.
void edit_pose_solve_arm(EditPose *pose, Side side, Vec3 wrist, Quat hand, Vec3 elbow);

/// One frame of a take, as a take that holds still.
Take take_single_frame(Arena *arena, const Take *take, int frame);

/// Retargets a single-frame take. If it is two-handed, the palms keep their offset from each other, in
/// proportion to the arms.
Take single_frame_retarget(Arena *arena, const Take *frame_take, const Rig *target, bool two_handed);

/// The length of the two arms together, at rest.
float rig_arm_length(const Rig *rig);

#endif
