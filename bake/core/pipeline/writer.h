/// Making a pack file from a rig and its takes.
#ifndef AMBLE_CORE_PIPELINE_WRITER_H
#define AMBLE_CORE_PIPELINE_WRITER_H

#include "core/rig/rig.h"
#include "pack/montage_data.h"
#include "pack/overlays.h"
#include "pack/response_curve.h"

typedef struct Writer {
    Arena *arena;
    amble_pack pack;           ///< The pack so far.
    TakeReference *references; ///< For each clip. They may name later clips, so they are written last.
    int reference_count;
} Writer;

/// The names of the built-in curves, in the order of Side.
extern const char *const CONTACT_CURVES[SIDE_COUNT];

/// Starts a pack with the rig's skeleton and mesh. The rig must outlive the writer.
Writer writer_start(Arena *arena, const Rig *rig);

/// Adds an analysed take of that rig as the next clip, without its roles. The take may then be freed.
bool writer_add_take(Writer *writer, const Take *take, amble_error *error);

void writer_add_role(Writer *writer, const char *role, int clip);
void writer_add_setting(Writer *writer, const char *name, float value);

void writer_add_additive(Writer *writer, AdditiveClip additive);

/// Takes a weight for each joint.
void writer_add_mask(Writer *writer, const char *name, const float *weights);

void writer_add_socket(Writer *writer, const char *name, int joint, Transform offset);

void writer_add_response_curve(Writer *writer, const char *name, const CurvePoint *points, int count);

/// These two give the index that other records know it by. The first takes a transform for each joint.
uint32_t writer_add_rotations(Writer *writer, const Transform *locals);
int32_t writer_add_overlay_pose(Writer *writer, const OverlayPose *pose, const OverlayMotion *motion);

void writer_add_overlay(Writer *writer, const char *name, const char *prop, PackOverlay overlay);

/// The file's bytes, in the writer's arena. It fails rather than make a pack that would not load.
bool writer_finish(Writer *writer, Bytes *file, amble_error *error);

/// Finds a joint by its own name, or else by the VRM bone that it plays.
bool writer_find_joint(const Writer *writer, const char *name, int *joint, amble_error *error);

#endif
