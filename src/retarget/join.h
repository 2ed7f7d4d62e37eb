/// What the steps of amble_pack_join share. The *source* is the character that the clips were baked for.
#ifndef AMBLE_RETARGET_JOIN_H
#define AMBLE_RETARGET_JOIN_H

#include "base/error.h"
#include "retarget/retargeter.h"

typedef struct Joiner {
    const amble_pack *clips;
    const amble_pack *body;
    amble_pack *joined;
    Retargeter *retargeter;
    Transfer transfer;
    RigBinding rig; ///< The joined pack's.

    // Room to work in, for the source and for the body.
    Pose *source_pose;
    Pose *pose;
    EditPose source_edit;
    EditPose edit;

    Region scratch; ///< Freed when the join is over.
    amble_error *error;
} Joiner;

/// Zeroed room that lasts as long as the joined pack, or NULL.
static inline void *joiner_allocate(const Joiner *joiner, int count, size_t item_size)
{
    return memory_allocate(&joiner->joined->memory.allocator, (size_t)count, item_size, joiner->error);
}

/// The same, filled from `items`.
static inline void *joiner_copy(const Joiner *joiner, const void *items, int count, size_t item_size)
{
    void *copy = joiner_allocate(joiner, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, (size_t)count * item_size) : copy;
}

/// A name of the body's among the joined pack's strings, which are the clips' and then the body's.
static inline uint32_t joiner_body_name(const Joiner *joiner, uint32_t name)
{
    return (uint32_t)joiner->clips->string_size + name;
}

static inline void edit_pose_from_pose(EditPose *edit, const Pose *pose)
{
    for (int joint = 0; joint < edit->skeleton->joint_count; joint++)
        edit->locals[joint] = pose_get(pose, joint);
    skeleton_models(edit->skeleton, edit->locals, edit->models);
}

/// Refuses a skeleton that loads, but that is too unlike a humanoid to retarget from or to.
bool join_check_skeleton(const amble_pack *pack, const EditPose *rest, amble_error *error);

/// Whether the two are one body under other meshes. If so, each joint's driver becomes its namesake.
bool join_match_names(Joiner *joiner);

/// Gives the joined pack the clips' overlays, posed on the body.
bool join_overlays(Joiner *joiner);

/// Moves whatever the clips' pack has on its joints to the body's: masks, sockets and the joints of schemas.
bool join_attachments(Joiner *joiner);

/// A transform that is relative to a joint of the source, as one that is relative to `*joint` of the body.
Transform join_attach(const Joiner *joiner, int source_joint, Transform offset, int *joint);

bool join_settings(Joiner *joiner);

#endif
