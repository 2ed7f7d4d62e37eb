/// Root motion extraction for clips that were made for a game, whose root comes from the file. Raw capture
/// has its root derived instead: see ground.h.
#ifndef AMBLE_CORE_ANALYSIS_ROOT_MOTION_H
#define AMBLE_CORE_ANALYSIS_ROOT_MOTION_H

#include "core/rig/rig.h"

typedef enum RootSource {
    ROOT_OPEN,     ///< To be worked out.
    ROOT_AUTHORED, ///< The motion of the file's root joint, or else the travel of its hips. The facing is
                   ///< kept.
    ROOT_DERIVED,  ///< A smoothed path under the hips, facing as the body does.
    ROOT_NONE      ///< It stays on the spot, facing as it was made.
} RootSource;

/// Where a file has its character when no clip moves it.
typedef struct FileSpace {
    Root origin;         ///< The origin, on the floor. Its yaw is along one of the file's axes.
    int root_joint;      ///< The last joint above the hips that lies on the floor, or NO_JOINT.
    Transform root_rest; ///< That joint's model transform in the file's zero pose.
    bool is_capture;     ///< Its format is made for motion capture.
} FileSpace;

/// Needs the file's own zero pose, and at least one of its takes, on a rig that has its standing pose.
FileSpace file_space_measure(const Transform *zero_pose, const Take *takes, int take_count, bool is_capture);

/// Which source suits a take. CLIP_LOOPS must be settled. Unless it `may_turn`, a body that ends up facing
/// elsewhere over the same spot has only changed its stance.
RootSource take_root_source(const Take *take, const FileSpace *space, bool may_turn);

/// Gives a take its root, unless that is to be derived. With ROOT_NONE, any travel is taken out of its poses.
void take_lay_root(Arena *arena, Take *take, const FileSpace *space, RootSource source, bool may_turn);

/// After take_close_loop, spreads over the root whatever would leave a seam in the poses relative to it.
void take_close_root(Take *take);

/// Moves the root up or down to where the soles really rest, if that is near. Animators miss the floor by a
/// centimetre or two, and skeletons differ.
void take_settle_root(Take *take);

/// Takes the arc of a jump out of the poses: the root rises by as much as the hips are above standing.
void take_lift_root(Take *take);

#endif
