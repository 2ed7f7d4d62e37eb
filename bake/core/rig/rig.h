/// A humanoid in metres with +Y up, and its motion at an even frame rate.
#ifndef AMBLE_CORE_RIG_RIG_H
#define AMBLE_CORE_RIG_RIG_H

#include "core/scene/scene.h"
#include "core/support/signal.h"
#include "pack/skeleton.h"

/// What a joint was in its file.
typedef struct JointOrigin {
    const char *name; ///< It may be empty, or the same as another's.
    int node;         ///< Its index in a glTF's "nodes", or -1.
} JointOrigin;

typedef struct Rig {
    Skeleton skeleton;  ///< Its rest pose is how this character, or this actor, really stands.
    const char **names; ///< The joints' names. Each is unique and not empty.
    const bool *added;  ///< For each joint, whether the file lacks it: see core/rig/repair.h. NULL for none.
    const JointOrigin *origins; ///< For each joint that was not added. NULL if the rig has no file.
    Constraint *constraints;
    int constraint_count;
    const Eye *eyes; ///< Left and right, or NULL.
    SpringBones springs;
    bool rest_is_reference; ///< The file's format says that its zero pose stands, as VRM's does.
    /// Where the rest pose was measured from takes: the pose that the rig was modelled in, if that stands
    /// too.
    const Transform *modelled;
    const struct Girth *girth;            ///< The mesh's cross-sections, as rig_girth gave them; or NULL.
    Mesh mesh;                            ///< May be empty.
    Vec3 hinges[SIDE_COUNT * LIMB_COUNT]; ///< See EditPose.
} Rig;

static inline bool rig_joint_is_added(const Rig *rig, int joint)
{
    return rig->added && rig->added[joint];
}

enum {
    TAKE_RATE = 30 ///< Frames a second, unless a take needs more.
};

typedef struct TakeCurve {
    const char *name;
    float *values; ///< One for each frame.
} TakeCurve;

typedef struct TakeNotify {
    const char *name;
    float time;
    float duration;
} TakeNotify;

/// See ClipSection.
typedef struct TakeSection {
    const char *name;
    float from;
    float to;
    const char *next; ///< Another of the take's sections, or NULL.
} TakeSection;

/// The reference pose of an additive take.
typedef struct TakeReference {
    bool is_additive;
    bool in_mesh_space;
    const char *clip; ///< NULL for the take itself.
    float time;       ///< Seconds into that clip.
} TakeReference;

/// A *take* is a clip before it is packed. Analysis works out whichever of root, contacts and tags are NULL.
typedef struct Take {
    const char *name;
    const Rig *rig;
    uint32_t flags; ///< CLIP_ bits.
    int frame_count;
    float rate;
    Transform *locals;           ///< Frame by frame, joint by joint. Travel through the world is in them.
    Root *root;                  ///< For each frame: the ground under the body, and the way it faces.
    float *contacts[SIDE_COUNT]; ///< For each frame: 1 while that foot bears weight, else 0.
    uint32_t *tags;              ///< For each frame: TAG_ bits.
    TakeCurve *curves;           ///< The curves other than the contacts.
    TakeNotify *markers;
    TakeNotify *events;
    TakeSection *sections;
    TakeReference reference;
    const char **roles; ///< The roles that it plays, such as "run.stop.left".
    int curve_count;
    int marker_count;
    int event_count;
    int section_count;
    int role_count;
} Take;

static inline Transform *take_frame(const Take *take, int frame)
{
    return take->locals + (size_t)frame * (size_t)take->rig->skeleton.joint_count;
}

/// Whether a foot bears weight in a frame, and did not in the one before.
static inline bool take_foot_lands(const Take *take, Side side, int frame)
{
    return take->contacts[side][frame] >= 0.5f && take->contacts[side][frame - 1] < 0.5f;
}

static inline float take_duration(const Take *take)
{
    return (float)(take->frame_count - 1) / take->rate;
}

static inline Timeline take_timeline(Arena *arena, const Take *take)
{
    return (Timeline){arena, take->frame_count, take->rate, take->flags & CLIP_LOOPS};
}

#endif
