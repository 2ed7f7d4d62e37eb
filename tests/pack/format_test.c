// Tests of writing, loading and validating packs.
#include "base/hash.h"
#include "pack/clip.h"
#include "pack/format.h"
#include "pack/sample.h"
#include "pose/constrain.h"
#include "support/program.h"

#include <string.h>

Test(format, poses_come_back_relative_to_the_root)
{
    Sample sample = sample_make();
    const Skeleton *skeleton = &sample.pack->skeleton;
    const Clip *clip = &sample.pack->clips[SAMPLE_ONCE];
    const Take *take = &sample.takes[SAMPLE_ONCE];
    Pose *pose = arena_allocate(&sample.arena, pose_size(skeleton->joint_count), 1);
    for (int frame = 0; frame < SAMPLE_FRAMES; frame++) {
        pose_kernels(simd_best_level())->sample(pose, clip_keys(sample.pack, clip), (float)frame);
        const Transform root = root_transform(clip_root(sample.pack, clip, (float)frame / clip->rate));
        const RigBinding binding = rig_bind(sample.pack, NULL);
        ModelPose model;
        model_pose_begin(&model, &binding, pose);
        for (int joint = 0; joint < skeleton->joint_count; joint++)
            CHECK_VEC3(transform_point(root, model_pose_position(&model, joint)),
                       skeleton_joint_model(skeleton, take_frame(take, frame), joint).translation, 5e-4);
        CHECK(clip_tags(sample.pack, clip, frame) == take->tags[frame]);
    }
    CHECK(pack_clip_for_role(sample.pack, "turn") == SAMPLE_ONCE);
    CHECK(pack_clip_for_role(sample.pack, "tur") == NO_CLIP);
    sample_free(&sample);
}

Test(format, a_host_sees_joints_clips_curves_and_the_mesh)
{
    Sample sample = sample_make();
    const amble_pack *pack = sample.pack;
    amble_joint joint = {.size = sizeof joint};
    CHECK(amble_pack_joint(pack, 3, &joint) && joint.parent == 2);
    CHECK_TEXT(joint.name, "joint 3");
    CHECK(joint.rest.rotation[3] == sample.rig->skeleton.rest[3].rotation.w);
    CHECK(!amble_pack_joint(pack, amble_pack_joint_count(pack), &joint));
    CHECK(amble_pack_find_bone(pack, "head") == BONE_HEAD &&
          amble_pack_find_bone(pack, "leftRingDistal") == -1);
    CHECK(amble_pack_find_bone(pack, "tail") == -1);

    amble_clip clip = {.size = offsetof(amble_clip, name)}; // As a host that knew fewer fields would.
    CHECK(amble_pack_clip(pack, SAMPLE_ONCE, &clip) && clip.duration == 1 && !clip.name);
    CHECK(!amble_pack_clip(pack, SAMPLE_TAKES, &clip));
    CHECK_TEXT(amble_pack_curve_name(pack, CURVE_CONTACT_RIGHT), "contact.right");
    CHECK_TEXT(amble_pack_curve_name(pack, 3), "twist");
    CHECK(!amble_pack_curve_name(pack, 4));

    amble_mesh mesh = {.size = sizeof mesh};
    amble_pack_mesh(pack, &mesh);
    CHECK(mesh.skin_joint_count == 2 && mesh.index_count == 3 && mesh.vertex_count == 3);
    CHECK(mesh.vertices[mesh.indices[0]].position[0] == 2 && mesh.vertices[1].joints[0] == 1);
    amble_skin_joint skin = {.size = sizeof skin};
    CHECK(amble_pack_skin_joint(pack, 1, &skin) && skin.joint == 2 && skin.inverse_bind.m[15] == 1);
    CHECK(!amble_pack_skin_joint(pack, 2, &skin));
    amble_mesh_part part = {.size = sizeof part};
    CHECK(amble_pack_mesh_part(pack, 0, &part) && part.index_count == 3 && part.color[1] == 0.5f);
    CHECK(part.image_size == 6 && memcmp(part.image, "second", 6) == 0);
    CHECK(part.alpha_mode == AMBLE_ALPHA_MASK && part.alpha_cutoff == 0.25f && !part.double_sided);
    CHECK(part.wrap[0] == AMBLE_WRAP_CLAMP && part.wrap[1] == AMBLE_WRAP_MIRROR && part.nearest);
    CHECK(!amble_pack_mesh_part(pack, 1, &part));
    sample_free(&sample);
}

/// Packs on users' disks depend on it.
Test(format, the_checksum_never_changes)
{
    const char text[] = "Amble turns a stick, a skeleton and a world into a character.";
    CHECK(hash_bytes(text, sizeof text - 1) == 0x866de5d22c182517u);
}

static unsigned char *copy_of(Sample *sample)
{
    return ARENA_COPY(&sample->arena, unsigned char, sample->file.data, sample->file.size);
}

static amble_pack *read_repaired(const Sample *sample, unsigned char *file, amble_error *error)
{
    ((PackHeader *)file)->checksum = pack_checksum(file, sample->file.size);
    return amble_pack_read(file, sample->file.size, "hero.amble", NULL, error);
}

static SectionEntry *entry_of(unsigned char *file, const char *tag)
{
    SectionEntry *entry = (SectionEntry *)(file + sizeof(PackHeader));
    while (memcmp(entry->tag, tag, sizeof entry->tag) != 0)
        entry++;
    return entry;
}

Test(format, every_cut_and_every_changed_byte_is_noticed)
{
    Sample sample = sample_make();
    unsigned char *file = copy_of(&sample);
    amble_error error;
    for (size_t at = 0; at < sample.file.size; at++) {
        CHECK(!amble_pack_read(file, at, "hero.amble", NULL, &error));
        CHECK_CONTAINS(error.message, at < 8 ? "hero.amble: is not a pack" : "hero.amble: is cut short");
        file[at] ^= (unsigned char)(1 << at % 8);
        CHECK(!amble_pack_read(file, sample.file.size, "hero.amble", NULL, &error));
        file[at] = sample.file.data[at];
    }
    CHECK_CONTAINS(error.message, "checksum");
    sample_free(&sample);
}

Test(format, unknown_sections_are_skipped_and_missing_ones_are_empty)
{
    Sample sample = sample_make();
    unsigned char *file = copy_of(&sample);
    amble_error error;
    entry_of(file, "ROLE")->tag[0] = '?';
    amble_pack *pack = read_repaired(&sample, file, &error);
    CHECK(pack && pack->role_count == 0 && pack->clip_count == SAMPLE_TAKES);
    amble_pack_destroy(pack);

    entry_of(file, "REST")->tag[0] = '?';
    CHECK(!read_repaired(&sample, file, &error));
    CHECK_CONTAINS(error.message, "section REST has 0 records");
    ((PackHeader *)file)->version++;
    CHECK(!read_repaired(&sample, file, &error));
    CHECK_CONTAINS(error.message, "version 2");
    sample_free(&sample);
}

Test(format, a_pack_from_before_materials_and_joint_sources_has_their_defaults)
{
    Sample sample = sample_make();
    unsigned char *file = copy_of(&sample);
    const char *tags[] = {"JSRC", "CNST", "VCOL", "MATL"};
    for (int i = 0; i < 4; i++)
        entry_of(file, tags[i])->tag[0] = '?';
    amble_pack *pack = read_repaired(&sample, file, NULL);
    amble_joint joint = {.size = sizeof joint};
    CHECK(amble_pack_joint(sample.pack, 3, &joint) && joint.source_node == 6);
    CHECK(amble_pack_joint(pack, 3, &joint) && joint.source_node == -1);
    CHECK_TEXT(joint.source_name, "joint 3");
    amble_mesh mesh = {.size = sizeof mesh};
    amble_pack_mesh(pack, &mesh);
    amble_mesh_part part = {.size = sizeof part};
    CHECK(!mesh.colors && amble_pack_mesh_part(pack, 0, &part));
    CHECK(part.alpha_mode == AMBLE_ALPHA_BLEND && part.double_sided && part.wrap[0] == AMBLE_WRAP_REPEAT);
    amble_pack_destroy(pack);
    sample_free(&sample);
}

Test(format, scales_that_overflow_together_are_refused)
{
    Sample sample = sample_make();
    unsigned char *file = copy_of(&sample);
    Transform *rest = (Transform *)(file + entry_of(file, "REST")->offset);
    for (int joint = 0; joint < 8; joint++)
        rest[joint].scale.y = 1e6f;
    amble_error error;
    CHECK(!read_repaired(&sample, file, &error));
    CHECK_CONTAINS(error.message, "joint 1 is scaled");
    sample_free(&sample);
}

static void check_finite_clip(const amble_pack *pack, const Clip *clip, float time)
{
    static PoseBlock blocks[MAX_JOINTS / LANE_COUNT];
    static Matrix models[MAX_JOINTS];
    const PoseKernels *kernels = pose_kernels(simd_best_level());
    kernels->sample((Pose *)blocks, clip_keys(pack, clip), time * clip->rate);
    const RigBinding binding = rig_bind(pack, kernels);
    ModelPose model;
    model_pose_begin(&model, &binding, (Pose *)blocks);
    pose_constrain(&model);
    kernels->to_model(models, (const Pose *)blocks, &pack->skeleton);
    for (int joint = 0; joint < pack->skeleton.joint_count; joint++)
        CHECK(vec3_is_finite(matrix_point(&models[joint], VEC3_ONE)));
    CHECK(vec3_is_finite(clip_root_step(pack, clip, time, time + 5).position));
    float values[MAX_CURVES] = {0};
    clip_add_curves(pack, clip, time, 1, values);
    for (int i = 0; i < MAX_CURVES; i++)
        CHECK(isfinite(values[i]));
    NotifyIterator walk = clip_notifies_between(pack, clip, clip->events, time, time + 5);
    for (const Notify *notify = notify_next(&walk); notify; notify = notify_next(&walk))
        CHECK(strlen(pack_text(pack, notify->name)) < (size_t)pack->string_size);
}

/// Under the sanitizers, this also shows that nothing is read out of bounds.
Test(format, a_pack_with_any_word_spoilt_and_its_checksum_repaired_is_refused_or_safe)
{
    Sample sample = sample_make();
    const uint32_t spoilers[] = {0, 1, 0x00010001, 0x7f7fffff, 0x7fc00000, 0x4e000000, 0xffffffff};
    unsigned char *file = copy_of(&sample);
    int refused = 0;
    int accepted = 0;
    for (size_t at = 0; at < sample.file.size; at += sizeof(uint32_t)) {
        for (int i = 0; i < 7; i++) {
            memcpy(file + at, &spoilers[i], sizeof(uint32_t));
            amble_pack *pack = read_repaired(&sample, file, NULL);
            for (int clip = 0; pack && clip < pack->clip_count; clip++)
                check_finite_clip(pack, &pack->clips[clip], (float)i / 6);
            *(pack ? &accepted : &refused) += 1;
            amble_pack_destroy(pack);
        }
        memcpy(file + at, sample.file.data + at, sizeof(uint32_t));
    }
    CHECK(refused > 1000 && accepted > 1000);
    sample_free(&sample);
}

static void *refuse(void *user, size_t bytes)
{
    *(size_t *)user = bytes;
    return NULL;
}

static void never_release(void *user, void *memory)
{
    CHECK(!user && !memory);
}

Test(format, files_load_or_say_why_not)
{
    Sample sample = sample_make();
    amble_error error;
    const char *path = scratch_path(&sample.arena, "hero.amble");
    CHECK(!amble_pack_load(path, NULL, &error));
    CHECK_CONTAINS(error.message, "hero.amble: cannot be read");
    CHECK(!amble_pack_load(scratch_path(&sample.arena, "."), NULL, &error));
    CHECK_CONTAINS(error.message, "cannot be read");
    CHECK(!amble_pack_load(scratch_file(&sample.arena, "empty", ""), NULL, &error));
    CHECK_CONTAINS(error.message, "empty: is not a pack");

    CHECK(file_write(path, sample.file, &error));
    amble_pack *pack = amble_pack_load(path, NULL, &error);
    CHECK(pack && pack->clip_count == SAMPLE_TAKES);
    amble_pack_destroy(pack);

    size_t asked = 0;
    const amble_allocator stingy = {sizeof stingy, &asked, refuse, never_release};
    CHECK(!amble_pack_load(path, &stingy, &error) && asked > sample.file.size);
    CHECK_CONTAINS(error.message, "hero.amble: out of memory");
    sample_free(&sample);
}

/// Binding a rig reads every notify's name, whether or not a clip has it.
Test(format, a_notify_that_no_clip_has_is_checked_too)
{
    Sample sample = sample_make();
    unsigned char *file = copy_of(&sample);
    Clip *clips = (Clip *)(file + entry_of(file, "CLIP")->offset);
    for (int i = 0; i < SAMPLE_TAKES; i++)
        clips[i].markers = clips[i].events = (Range){0};
    ((Notify *)(file + entry_of(file, "CUES")->offset))->name = 1u << 30;
    amble_error error;
    CHECK(!read_repaired(&sample, file, &error));
    CHECK_CONTAINS(error.message, "marker or event 0 has no name");
    sample_free(&sample);
}
