// Fuzzes the pack loader, and the joining of what it loads: as a body, as clips, and as both.
#include "fuzz.h"

#include "montage/playhead.h"
#include "pack/clip.h"
#include "pack/format.h"
#include "pack/items.h"
#include "pose/constrain.h"
#include "pose/layering.h"
#include "search/chooser.h"

#include <amble/montage.h>
#include <amble/overlay.h>

#include <string.h>

/// Makes the size and the checksum right, so that the checks behind them get their turn.
static void *mend_header(Arena *arena, const uint8_t *data, size_t size)
{
    PackHeader *header = arena_copy(arena, data, size, 1);
    if (size >= sizeof *header) {
        header->size = (uint32_t)size;
        header->checksum = pack_checksum(header, size);
    }
    return header;
}

/// Touches every byte, for the sanitizer to see.
static void touch(Arena *arena, const void *bytes, size_t size)
{
    arena_copy(arena, bytes, size, 1);
}

static void touch_text(Arena *arena, const char *text)
{
    touch(arena, text, strlen(text));
}

static void play_clip(Arena *arena, const amble_pack *pack, const Clip *clip, float time)
{
    const int joint_count = pack->skeleton.joint_count;
    const PoseKernels *kernels = pose_kernels(simd_best_level());
    Pose *pose = arena_allocate(arena, pose_size(joint_count), 1);
    Matrix *models = ARENA_ARRAY(arena, Matrix, joint_count);
    const RigBinding binding = rig_bind(pack, kernels);
    pose_sample(&binding, clip, time, pose);
    for (int joint = 0; joint < joint_count; joint++)
        REQUIRE(vec3_is_finite(pose_get(pose, joint).translation) && isfinite(pose_rotation(pose, joint).w));
    ModelPose model;
    model_pose_begin(&model, &binding, pose);
    pose_constrain(&model);
    kernels->to_model(models, pose, &pack->skeleton);
    kernels->skin(ARENA_ARRAY(arena, Matrix, pack->skin_count), models, pack->skin, pack->skin_count);

    float curves[MAX_CURVES] = {0};
    clip_add_curves(pack, clip, time, 1, curves);
    clip_root_step(pack, clip, 0, time);
    clip_tags(pack, clip, clip_frame_time(clip, time).frame);
    NotifyIterator walk =
        clip_notifies_between(pack, clip, time < 0 ? clip->markers : clip->events, time, time + 1);
    for (const Notify *notify = notify_next(&walk); notify; notify = notify_next(&walk))
        touch_text(arena, pack_text(pack, notify->name));
}

static void wear_overlays(Arena *arena, const amble_pack *pack)
{
    amble_overlay overlay = {.size = sizeof overlay};
    for (uint32_t i = 0; amble_pack_overlay(pack, i, &overlay); i++)
        touch_text(arena, overlay.name);
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    const size_t size = pose_size(pack->skeleton.joint_count);
    Pose *pose = arena_allocate(arena, 1, size);
    LayerBlock *blocks = ARENA_ARRAY(arena, LayerBlock, joint_block_count(pack->skeleton.joint_count));
    pose_from_transforms(pose, pack->skeleton.rest, pack->skeleton.joint_count);
    for (int i = 0; i < pack->overlay_pose_count; i++) {
        layering_prepare(blocks, &binding, &pack->overlay_poses[i]);
        pose_layer(pose, &binding, &pack->overlay_poses[i], blocks, pack->overlay_poses[i].layers);
    }
}

static void use_montage_data(Arena *arena, const amble_pack *pack)
{
    const RigBinding binding = rig_bind(pack, NULL);
    JointMask *masks = ARENA_ARRAY(arena, JointMask, joint_mask_count(pack));
    joint_masks_build(masks, pack, &binding.parts);
    REQUIRE(joint_mask_find(masks, pack, "head") >= 0);
    for (int i = 0; i < pack->section_count; i++) {
        Playhead playhead = {.clip = (int32_t)pack->sections[i].clip};
        float seconds = 2;
        Window played;
        playhead_enter(&playhead, pack, i, 0);
        playhead_step(&playhead, pack, &seconds, &played);
        REQUIRE(played.from <= played.to && playhead.time <= clip_duration(&pack->clips[playhead.clip]));
    }
    amble_socket socket = {.size = sizeof socket};
    for (uint32_t i = 0; amble_pack_socket(pack, i, &socket); i++)
        touch_text(arena, pack_joint_name(pack, (int)socket.joint));
}

static void use_as_a_host(Arena *arena, const amble_pack *pack)
{
    amble_joint joint = {.size = sizeof joint};
    for (uint32_t i = 0; amble_pack_joint(pack, i, &joint); i++) {
        touch_text(arena, joint.name);
        touch_text(arena, joint.source_name);
    }
    amble_clip clip = {.size = sizeof clip};
    for (uint32_t i = 0; amble_pack_clip(pack, i, &clip); i++)
        touch_text(arena, clip.name);
    for (uint32_t i = 0; amble_pack_curve_name(pack, i); i++)
        touch_text(arena, amble_pack_curve_name(pack, i));
    amble_mesh mesh = {.size = sizeof mesh};
    amble_pack_mesh(pack, &mesh);
    if (mesh.colors)
        touch(arena, mesh.colors, mesh.vertex_count * sizeof(VertexColor));
    amble_mesh_part part = {.size = sizeof part};
    for (uint32_t i = 0; amble_pack_mesh_part(pack, i, &part); i++) {
        touch(arena, part.image, part.image_size);
        for (uint32_t corner = 0; corner < part.index_count; corner++)
            for (int influence = 0; influence < 4; influence++)
                REQUIRE(mesh.vertices[mesh.indices[part.first_index + corner]].joints[influence] <
                        mesh.skin_joint_count);
    }
}

static void use(Arena *arena, const amble_pack *pack)
{
    use_as_a_host(arena, pack);
    wear_overlays(arena, pack);
    use_montage_data(arena, pack);
    REQUIRE(pack_items(pack).count <= MAX_ITEMS);
    for (int fact = 0; fact < FACT_COUNT && !pack_is_body(pack); fact++)
        chooser_choose(&pack->plan, UINT32_MAX, FACT_MOVING ^ 1u << fact, 1);
    REQUIRE(pack_clip_for_role(pack, "idle") < pack->clip_count);
    for (int i = 0; i < pack->setting_count; i++)
        touch_text(arena, pack_text(pack, pack->settings[i].name));
    for (const Clip *clip = pack->clips; clip < pack->clips + pack->clip_count; clip++)
        for (int step = -1; step < 4; step++)
            play_clip(arena, pack, clip, clip_duration(clip) * 0.4f * (float)step);
}

static void use_joined(Arena *arena, const amble_pack *clips, const amble_pack *body)
{
    amble_error error = {""};
    amble_pack *joined = amble_pack_join(clips, body, NULL, &error);
    REQUIRE(joined || error.message[0]);
    if (joined)
        use(arena, joined);
    amble_pack_destroy(joined);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static amble_pack *clips;
    static amble_pack *body;
    if (!clips) {
        clips = amble_pack_load(FIXTURES "/pack.amble", NULL, NULL);
        body = amble_pack_load(FIXTURES "/body.amble", NULL, NULL);
        REQUIRE(clips && body);
    }
    Arena arena = {0};
    amble_error error = {""};
    amble_pack *pack = amble_pack_read(mend_header(&arena, data, size), size, "input", NULL, &error);
    REQUIRE(pack || error.message[0]);
    if (pack) {
        use(&arena, pack);
        use_joined(&arena, clips, pack);
        use_joined(&arena, pack, body);
        use_joined(&arena, pack, pack);
    }
    amble_pack_destroy(pack);
    arena_free(&arena);
    return 0;
}
