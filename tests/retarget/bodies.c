#include "retarget/bodies.h"

#include "formats/driver/bake_files.h"
#include "formats/gltf/glb_writer.h"
#include "formats/manifest/read.h"

amble_pack *bake_json(Arena *arena, const char *json)
{
    amble_error error = {""};
    Manifest manifest = {0};
    Baked baked = {0};
    cr_assert(manifest_read(arena, scratch_json(arena, "m.json", json), &manifest, &error) &&
                  bake_files(arena, &manifest, (ReadOptions){0}, (Log){0}, &baked, &error),
              "%s", error.message);
    amble_pack *pack = amble_pack_read(baked.pack.data, baked.pack.size, "baked", NULL, &error);
    cr_assert(pack, "%s", error.message);
    return pack;
}

amble_pack *bake_body(Arena *arena, Build build, const char *keys)
{
    Scene *scene = person_scene(arena, build);
    if (build.girth > 0)
        mesh_add_triangles(arena, &scene->mesh);
    CHECK(glb_write(scratch_path(arena, "body.glb"), scene, NULL));
    return bake_json(
        arena, arena_format(arena, "{'version': 2, 'character': 'body.glb', 'body_only': true%s}", keys));
}

amble_pack *bake_clips(Arena *arena, bool on_body, const char *keys)
{
    keyframe_file(arena, "clips.glb", (TestBody){.build.fingers = true},
                  SPECS({"Idle", .motion = SPEC_IDLE},
                        {"Walk", SPEC_CYCLE, .speed = 1.3f, .root_motion = IN_HIPS},
                        {"Run", SPEC_CYCLE, .speed = 3.2f, .root_motion = IN_HIPS},
                        {"Wave", SPEC_GESTURE, .stoop = 0.4f}, {"Hold", .arms_ahead = 1}));
    return bake_json(
        arena,
        arena_format(arena,
                     "{'version': 2, 'sources': ['clips.glb'], 'starter_clips': false, 'mirror': false,"
                     " 'overlays': {'pole': {'hand': 'right', 'two_handed': true, 'relaxed': 'Hold'}},"
                     " 'masks': {'arm': {'leftUpperArm': 1, 'leftHand': 0.5}},"
                     " 'sockets': {'hat': {'joint': 'head'}, 'tip': {'overlay': 'pole'}}%s%s}",
                     on_body ? ", 'character': 'body.glb'" : "", keys));
}

amble_pack *must_join(const amble_pack *clips, const amble_pack *body)
{
    amble_error error = {""};
    amble_pack *joined = amble_pack_join(clips, body, NULL, &error);
    cr_assert(joined, "%s", error.message);
    return joined;
}

Sampler *sampler_make(Arena *arena, const amble_pack *pack)
{
    Sampler *sampler = ARENA_ARRAY(arena, Sampler, 1);
    sampler->rig = rig_bind(pack, pose_kernels(simd_best_level()));
    sampler->local = arena_allocate(arena, 1, pose_size(pack->skeleton.joint_count));
    return sampler;
}

ModelPose *sampler_pose(Sampler *sampler, const Clip *clip, float time)
{
    pose_sample(&sampler->rig, clip, time, sampler->local);
    model_pose_begin(&sampler->model, &sampler->rig, sampler->local);
    return &sampler->model;
}
