/// A loaded pack: typed views of the file's sections. Loading has checked every index, range and number.
#ifndef AMBLE_PACK_PACK_H
#define AMBLE_PACK_PACK_H

#include "base/memory.h"
#include "pack/constraint.h"
#include "pack/helper_joint.h"
#include "pack/mesh.h"
#include "pack/role.h"
#include "pack/search_plan.h"
#include "pack/skeleton.h"
#include "pack/spring_bone.h"

#include <amble/pack.h>

typedef struct PackOverlay PackOverlay; ///< See pack/overlays.h.
typedef struct OverlayPose OverlayPose;
typedef struct OverlayMotion OverlayMotion;
typedef struct ClipSection ClipSection; ///< See pack/montage_data.h.
typedef struct AdditiveClip AdditiveClip;
typedef struct PackSocket PackSocket;
typedef struct PackResponseCurve PackResponseCurve; ///< See pack/response_curve.h.
typedef struct CurvePoint CurvePoint;
typedef struct Eye Eye;                 ///< See pack/eyes.h.
typedef struct Girth Girth;             ///< See pack/girth.h.
typedef struct SharedClips SharedClips; ///< See rig/shared_clips.h.

struct amble_pack {
    Skeleton skeleton;
    const uint32_t *joint_names;
    const JointSource *joint_sources; ///< One for each joint, or none.
    const Constraint *constraints;
    const HelperJoint *helpers;
    const Vec3 *hinges; ///< One for each limb, as limb_index orders them, or none. See EditPose.
    const Girth *girth; ///< One, or none.
    const Eye *eyes;
    const SpringJoint *spring_joints;
    const SpringCollider *spring_colliders;
    const char *strings;

    const Clip *clips;
    const unsigned char *keys;
    const Root *roots;
    const uint32_t *curve_names;
    const Curve *curves;
    const uint16_t *samples;
    const Notify *notifies; ///< Markers and events.
    const Span *spans;
    const ClipRole *roles;
    const ClipSection *sections;
    const AdditiveClip *additives;
    const uint32_t *mask_names;
    const float *mask_weights; ///< Mask by mask, joint by joint.
    const PackSocket *sockets;
    const PackSetting *settings;
    const PackResponseCurve *response_curves;
    const CurvePoint *curve_points;
    SearchPlan plan;
    const PackOverlay *overlays;
    const OverlayPose *overlay_poses;
    const OverlayMotion *overlay_motions; ///< One for each overlay pose, or none.
    const Quat *overlay_rotations;

    const Vertex *vertices;
    const VertexColor *colors; ///< One for each vertex, or none.
    const uint32_t *indices;
    const PackPart *parts;
    const Material *materials; ///< One for each part, or none: see pack_material.
    const SkinJoint *skin;
    const Range *images; ///< Each is a PNG or JPEG file among the image bytes.
    const unsigned char *image_bytes;

    int bone_count;
    int joint_source_count;
    int constraint_count;
    int helper_count;
    int hinge_count;
    int girth_count;
    int eye_count;
    int spring_joint_count;
    int spring_collider_count;
    int string_size;
    int clip_count;
    int key_size;
    int root_count;
    int curve_name_count;
    int curve_count;
    int sample_count;
    int notify_count;
    int span_count;
    int role_count;
    int section_count;
    int additive_count;
    int mask_count;
    int mask_weight_count;
    int socket_count;
    int setting_count;
    int response_curve_count;
    int curve_point_count;
    int overlay_count;
    int overlay_pose_count;
    int overlay_motion_count;
    int overlay_rotation_count;
    int vertex_count;
    int color_count;
    int index_count;
    int part_count;
    int material_count;
    int skin_count;
    int image_count;
    int image_size;

    size_t file_size;
    uint64_t identity;
    amble_allocator allocator;

    // A joined pack has no file. Its views are of the two packs that were joined, and of its own memory.
    const SharedClips *shared; ///< NULL for any other pack. The keys are then for another skeleton.
    Region memory;
    amble_pack *owned[2]; ///< NULL, or packs that are destroyed with this one.
};

enum {
    NO_CLIP = -1
};

/// The text of a record's `name`.
static inline const char *pack_text(const amble_pack *pack, uint32_t name)
{
    return pack->strings + name;
}

static inline const char *pack_joint_name(const amble_pack *pack, int joint)
{
    return pack_text(pack, pack->joint_names[joint]);
}

/// In a pack that stores no materials, a part is blended if its colour has alpha.
Material pack_material(const amble_pack *pack, int part);

/// What snapshots and recordings know the pack by: the file's checksum, or a hash of those of a joined pair.
static inline uint64_t pack_identity(const amble_pack *pack)
{
    return pack->identity;
}

/// A body has no clips, and plays only once it is joined to a pack that has.
static inline bool pack_is_body(const amble_pack *pack)
{
    return pack->clip_count == 0;
}

/// The first clip for a role, such as "run.stop.left", or NO_CLIP. It compares names, so keep the answer.
int pack_clip_for_role(const amble_pack *pack, const char *role);

static inline int pack_clip_of(const amble_pack *pack, Role role)
{
    return pack_clip_for_role(pack, role_name(role).text);
}

/// The clip for one of a role's variants, counted from 0 and wrapping round; or NO_CLIP.
int pack_role_variant(const amble_pack *pack, const char *role, int variant);

/// The most clips that any role has.
int pack_most_variants(const amble_pack *pack);

/// The index of a curve's name, or -1 if no clip has it.
int pack_curve_index(const amble_pack *pack, const char *name);

#endif
