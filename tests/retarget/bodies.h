/// Small packs to join: the clips of a plain adult, and bodies of other builds.
#ifndef AMBLE_TESTS_RETARGET_BODIES_H
#define AMBLE_TESTS_RETARGET_BODIES_H

#include "pose/model_pose.h"
#include "rig/keyframer.h"
#include "support/program.h"

/// Short and wide, with other axes, a longer back, fingers and helper joints.
#define DWARF                    \
    ((Build){.axes = 7,          \
             .thigh = -0.2f,     \
             .foot = 0.04f,      \
             .hip_width = 0.06f, \
             .more_spine = 2,    \
             .fingers = true,    \
             .helpers = true,    \
             .girth = 0.33f})

/// Bakes a manifest that is spelt with single quotes, in the scratch folder. The caller destroys the pack.
amble_pack *bake_json(Arena *arena, const char *json);

/// Writes body.glb, and bakes it with no clips. `keys` are more of the manifest's, each after a comma.
amble_pack *bake_body(Arena *arena, Build build, const char *keys);

/// Bakes "Idle", "Walk", "Run" and "Wave", the overlay "pole", the mask "arm" and the sockets "hat" and
/// "tip": on their own actor, or on the last body.glb.
amble_pack *bake_clips(Arena *arena, bool on_body, const char *keys);

amble_pack *must_join(const amble_pack *clips, const amble_pack *body);

/// A pack's poses, one at a time.
typedef struct Sampler {
    RigBinding rig;
    Pose *local;
    ModelPose model;
} Sampler;

Sampler *sampler_make(Arena *arena, const amble_pack *pack);
ModelPose *sampler_pose(Sampler *sampler, const Clip *clip, float time);

#endif
