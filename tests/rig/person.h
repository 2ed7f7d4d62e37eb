/// People of any build, as files would hold them, with a walk that is known in closed form.
#ifndef AMBLE_TESTS_RIG_PERSON_H
#define AMBLE_TESTS_RIG_PERSON_H

#include "core/rig/edit_pose.h"
#include "core/rig/import.h"
#include "support/check.h"

/// Zero gives an adult in a T-pose, in metres, with Mixamo's names and no clip.
typedef struct Build {
    /// Formats, parted by commas, for: hips, spine (%d), neck, head; then (%s) thigh, shin, foot, toes,
    /// collarbone, upper arm, forearm, hand; then the words for left and right.
    const char *names;
    uint64_t axes; ///< Seeds each joint's axes; 0 leaves them along the world's.
    float unit;
    bool z_up;
    float yaw;
    float floor;
    float arm_drop; ///< From the T-pose.
    bool heap;      ///< The zero pose has no rotations, so that with other axes it is no pose at all.

    // Metres more than usual.
    float thigh;
    float left_shin;
    float foot;
    float hip_width;

    int more_spine;
    bool no_toes;
    bool no_legs;
    bool on_all_fours;
    bool fingers;
    bool helpers; ///< Twist joints, IK targets, a tail and a sword.
    bool wings;   ///< Longer than the arms.
    float girth;  ///< The radius of a mesh round the trunk, or 0 for no mesh.

    float seconds; ///< The length of a walk along +Z, one second to a cycle.
    bool in_place;
    float wrist_roll;
} Build;

#define WALK_SPEED 0.8f
#define ANKLE_HEIGHT 0.09f
#define BALL_HEIGHT 0.02f

/// Whether the ball of a foot is planted from this frame of the walk to the next.
bool walk_is_planted(Side side, int frame);

Scene *person_scene(Arena *arena, Build build);

Import must_import(Arena *arena, const Scene *scene, const RigOptions *options);

/// Imported and stood. Without a clip, the take has only its rig.
Take stood_take(Arena *arena, const Scene *scene);
Take person(Arena *arena, Build build);

int joint_named(const Rig *rig, const char *name);
EditPose edit_pose_at(Arena *arena, const Take *take, int frame);

/// The furthest that a planted ball moves in a frame, in metres.
float worst_slip(Arena *arena, const Take *take, bool mirrored);

/// Every joint below the hips keeps its distance from its parent.
void check_lengths(Arena *arena, const Take *take);

#endif
