// Joined packs, against the same clips baked onto the body.
#include "core/support/geometry.h"
#include "formats/gltf/glb_writer.h"
#include "pack/format.h"
#include "pack/montage_data.h"
#include "pipeline/bake_fixture.h"
#include "retarget/bodies.h"

#include <amble/amble.h>
#include <amble/montage.h>

typedef struct Packs {
    Arena arena;
    amble_pack *clips;
    amble_pack *body;
    amble_pack *joined;
    amble_pack *baked;
} Packs;

static Packs packs_open(Build build, const char *clips_keys, const char *body_keys)
{
    Packs packs = {0};
    packs.body = bake_body(&packs.arena, build, body_keys);
    packs.clips = bake_clips(&packs.arena, false, clips_keys);
    packs.baked = bake_clips(&packs.arena, true, clips_keys);
    packs.joined = must_join(packs.clips, packs.body);
    return packs;
}

static void packs_close(Packs *packs)
{
    amble_pack_destroy(packs->joined);
    amble_pack_destroy(packs->baked);
    amble_pack_destroy(packs->body);
    amble_pack_destroy(packs->clips);
    arena_free(&packs->arena);
}

/// The most by which some joints differ from the baked ones.
typedef struct Gap {
    float distance;
    float angle;
} Gap;

/// Over every frame of a clip, and the joints of some parts of the body.
static Gap worst_gap(Packs *packs, const char *name, BoneMask parts)
{
    Sampler *joined = sampler_make(&packs->arena, packs->joined);
    Sampler *baked = sampler_make(&packs->arena, packs->baked);
    const Clip *clip = clip_named(packs->joined, name);
    Gap gap = {0};
    for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
        ModelPose *got = sampler_pose(joined, clip, (float)frame / clip->rate);
        ModelPose *want = sampler_pose(baked, clip_named(packs->baked, name), (float)frame / clip->rate);
        for (int joint = 0; joint < got->skeleton->joint_count; joint++) {
            const Transform *a = model_pose_get(got, joint);
            const Transform *b = model_pose_get(want, joint);
            CHECK(vec3_is_finite(a->translation) && quat_is_unit(a->rotation));
            if (parts >> joined->rig.parts.parts[joint] & 1)
                gap = (Gap){maximum(gap.distance, vec3_distance(a->translation, b->translation)),
                            maximum(gap.angle, quat_angle(a->rotation, b->rotation))};
        }
    }
    return gap;
}

enum {
    TRUNK = 1 << PART_SPINE | 1 << PART_HEAD,
    ARMS = 1 << PART_LEFT_ARM | 1 << PART_RIGHT_ARM
};

static Build random_build(Random *random, int index)
{
    const Vec3 more = random_vec3(random, 1);
    return (Build){.axes = (uint64_t)index + 1,
                   .arm_drop = 0.3f * (1 + more.x),
                   .thigh = 0.2f * more.y,
                   .foot = 0.03f * more.z,
                   .hip_width = 0.03f * more.x,
                   .more_spine = index % 3,
                   .no_toes = index == 3,
                   .fingers = index % 2,
                   .helpers = index < 4};
}

Test(join, any_build_moves_as_if_the_clips_were_baked_onto_it)
{
    Random random = {22};
    for (int index = 0; index < 5; index++) {
        Packs packs = packs_open(random_build(&random, index), "", "");
        CHECK(packs.joined->keys == packs.clips->keys && packs.body->key_size == 0);
        CHECK((packs.body->helper_count > 0) == (index < 4));
        for (const char *const *name = (const char *[]){"Idle", "Walk", "Run", "Wave", NULL}; *name; name++) {
            const Gap upper = worst_gap(&packs, *name, TRUNK | ARMS);
            const Gap lower = worst_gap(&packs, *name, LOWER_BODY);
            CHECK_NEAR(upper.angle, 0, 0.1f * DEGREES);
            CHECK_NEAR(maximum(upper.distance, lower.distance), 0, 0.012);
        }
        const Clip *walk = clip_named(packs.joined, "Walk");
        const Clip *baked_walk = clip_named(packs.baked, "Walk");
        CHECK_NEAR(clip_speed(packs.joined, walk), clip_speed(packs.baked, baked_walk), 0.005);
        CHECK_NEAR(setting_in(packs.joined, "speed.run"), setting_in(packs.baked, "speed.run"), 0.02);
        const uint32_t swing = (uint32_t)pack_curve_index(packs.joined, "swing.left");
        float furthest[2] = {0};
        for (int frame = 0; frame < 30; frame++) {
            furthest[0] = maximum(furthest[0], clip_curve(packs.joined, walk, swing, (float)frame / 30));
            furthest[1] = maximum(furthest[1], clip_curve(packs.baked, baked_walk, swing, (float)frame / 30));
        }
        CHECK(furthest[1] > 0.5f);
        CHECK_NEAR(furthest[0], furthest[1], 0.05);
        packs_close(&packs);
    }
}

Test(join, a_planted_foot_stays_where_it_is)
{
    Arena arena = {0};
    CHECK(glb_write(scratch_path(&arena, "walk.glb"), person_scene(&arena, (Build){.seconds = 2}), NULL));
    amble_pack *clips = bake_json(&arena, "{'version': 2, 'sources': ['walk.glb'], 'starter_clips': false}");
    amble_pack *body = bake_body(&arena, DWARF, "");
    amble_pack *joined = must_join(clips, body);
    Sampler *sampler = sampler_make(&arena, joined);
    const Clip *clip = &joined->clips[0];
    int planted = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Vec3 before = VEC3_ZERO;
        for (int frame = 0; frame < (int)clip->frame_count - 1; frame++) {
            const float time = (float)frame / clip->rate;
            const Vec3 ball =
                transform_point(root_transform(clip_root(joined, clip, time)),
                                model_pose_bone(sampler_pose(sampler, clip, time), bone_on(side, BONE_TOES)));
            if (frame > 0 && walk_is_planted(side, frame - 1)) {
                CHECK_VEC3(ball, before, 0.002);
                CHECK_NEAR(ball.y, BALL_HEIGHT, 0.005);
                planted++;
            }
            before = ball;
        }
    }
    CHECK(planted > 20);
    amble_pack_destroy(joined);
    amble_pack_destroy(body);
    amble_pack_destroy(clips);
    arena_free(&arena);
}

Test(join, a_wide_body_holds_its_arms_out)
{
    Packs packs = packs_open(DWARF, "", "");
    const float with_girth = worst_gap(&packs, "Walk", ARMS).angle;
    amble_pack_destroy(packs.joined);
    packs.body->girth_count = 0;
    packs.joined = must_join(packs.clips, packs.body);
    const float without = worst_gap(&packs, "Walk", ARMS).angle;
    CHECK(without > 10 * DEGREES && with_girth < 2 * DEGREES);
    packs_close(&packs);
}

Test(join, the_same_skeleton_with_other_joints_copies_the_motion)
{
    Packs packs = packs_open((Build){.helpers = true, .fingers = true}, "", "");
    CHECK(packs.joined->skeleton.joint_count > packs.clips->skeleton.joint_count);
    CHECK(packs.joined->roots == packs.clips->roots);
    CHECK_NEAR(worst_gap(&packs, "Run", WHOLE_BODY).distance, 0, 0.001);
    CHECK_NEAR(worst_gap(&packs, "Wave", WHOLE_BODY).angle, 0, 0.2f * DEGREES);
    packs_close(&packs);
}

Test(join, overlays_masks_and_sockets_are_as_if_baked)
{
    Build build = DWARF;
    build.girth = 0;
    Packs packs = packs_open(build, "", "");
    const amble_pack *got = packs.joined;
    const amble_pack *want = packs.baked;
    CHECK(got->overlay_pose_count == want->overlay_pose_count && got->overlay_pose_count > 0);
    const OverlayPose *pose = got->overlay_poses;
    CHECK_VEC3(pose->off_hand_position, want->overlay_poses->off_hand_position, 0.002);
    CHECK_NEAR(quat_angle(pose->off_hand_rotation, want->overlay_poses->off_hand_rotation), 0, DEGREES);
    const RigBinding *rig = &sampler_make(&packs.arena, got)->rig;
    for (int joint = 0; joint < got->skeleton.joint_count; joint++) {
        CHECK(pack_mask_weights(got, 0)[joint] == pack_mask_weights(want, 0)[joint]);
        if ((TRUNK | ARMS) >> rig->parts.parts[joint] & 1)
            CHECK_NEAR(quat_angle(got->overlay_rotations[pose->first_rotation + joint],
                                  want->overlay_rotations[want->overlay_poses->first_rotation + joint]),
                       0, DEGREES);
    }
    CHECK_VEC3(got->overlays->socket.translation, want->overlays->socket.translation, 0.002);
    CHECK_NEAR(quat_angle(got->overlays->socket.rotation, want->overlays->socket.rotation), 0, DEGREES);
    for (int i = 0; i < 2; i++) {
        CHECK(got->sockets[i].joint == want->sockets[i].joint);
        CHECK_VEC3(got->sockets[i].offset.translation, want->sockets[i].offset.translation, 0.002);
    }
    packs_close(&packs);
}

static float final_setting(const amble_pack *pack, const char *name)
{
    const amble_archetype_desc desc = {sizeof desc, AMBLE_CONTROLLER_LAYERED, .pack = pack};
    amble_archetype *archetype = amble_archetype_create(&desc, NULL);
    float value = NAN;
    CHECK(archetype && amble_archetype_get(archetype, name, &value));
    amble_archetype_destroy(archetype);
    return value;
}

Test(join, the_body_has_its_own_capsule_settings_and_sockets)
{
    Packs packs = packs_open((Build){.thigh = 0.05f},
                             ", 'settings': {'mover.radius': 0.5, 'mover.jump_speed': 6, 'lean.angle': 5}",
                             ", 'settings': {'speed.walk': 0.9}, 'sockets': {'belt': {'joint': 'hips'},"
                             " 'hat': {'joint': 'head', 'position': [0, 0.3, 0]}}");
    CHECK(final_setting(packs.joined, "mover.radius") == 0.3f &&
          final_setting(packs.joined, "speed.walk") == 0.9f);
    CHECK(final_setting(packs.joined, "mover.jump_speed") == 6);
    CHECK_NEAR(final_setting(packs.joined, "lean.angle"), 5, 1e-4);
    const int hat = amble_pack_find_socket(packs.joined, "hat");
    CHECK(hat == amble_pack_find_socket(packs.clips, "hat") &&
          amble_pack_find_socket(packs.joined, "belt") == 2);
    CHECK_NEAR(packs.joined->sockets[hat].offset.translation.y, 0.3, 1e-4);

    // The jump of a pack with a fitted capsule is no one's choice, and a full pack's speeds are for its own
    // clips.
    amble_pack *giant = bake_body(&packs.arena, (Build){.thigh = 0.5f}, "");
    amble_pack *full = bake_clips(&packs.arena, true, "");
    amble_pack *shrunk = must_join(full, packs.body);
    amble_pack *grown = must_join(packs.clips, full);
    CHECK(setting_in(giant, "mover.jump_speed") > 4.5f && final_setting(shrunk, "mover.jump_speed") == 4.2f);
    CHECK(final_setting(grown, "mover.height") == setting_in(giant, "mover.height"));
    CHECK(final_setting(grown, "mover.jump_speed") == setting_in(giant, "mover.jump_speed"));
    amble_pack *const made[] = {grown, shrunk, full, giant};
    for (int i = 0; i < COUNT_OF(made); i++)
        amble_pack_destroy(made[i]);
    packs_close(&packs);
}

static void check_refused(const amble_pack *clips, const amble_pack *body, const char *reason)
{
    amble_error error = {""};
    CHECK(!amble_pack_join(clips, body, NULL, &error));
    CHECK_CONTAINS(error.message, reason);
}

Test(join, wrong_pairs_are_refused)
{
    Packs packs = packs_open(DWARF, "", "");
    check_refused(NULL, packs.body, "needs both");
    check_refused(packs.body, packs.clips, "wrong way round");
    check_refused(packs.body, packs.body, "has no clips");
    check_refused(packs.joined, packs.body, "clips are already joined");
    check_refused(packs.clips, packs.joined, "body is already joined");
    amble_error error = {""};
    CHECK(!amble_archetype_create(&(amble_archetype_desc){sizeof(amble_archetype_desc), .pack = packs.body},
                                  &error));
    CHECK_CONTAINS(error.message, "amble_pack_join");

    amble_pack odd = *packs.body;
    Transform *rest = ARENA_COPY(&packs.arena, Transform, odd.skeleton.rest, odd.skeleton.joint_count);
    int16_t *bones = ARENA_COPY(&packs.arena, int16_t, odd.skeleton.bones, BONE_COUNT);
    odd.skeleton.rest = rest;
    odd.skeleton.bones = bones;
    rest[0].scale = vec3_scale(rest[0].scale, 200);
    check_refused(packs.clips, &odd, "the limit is 100");
    rest[bones[BONE_HIPS]].scale = VEC3_ZERO;
    check_refused(packs.clips, &odd, "scaled to nothing");
    odd.skeleton.rest = packs.body->skeleton.rest;
    bones[BONE_HAND] = bones[BONE_HEAD];
    check_refused(packs.clips, &odd, "its leftHand does not hang from its leftLowerArm");
    packs_close(&packs);
}

/// Spoils a word of the sections that joining reads, and mends the checksum. NULL if that does not load.
static amble_pack *spoilt_copy(Random *random, unsigned char *file, size_t size)
{
    static const char TAGS[][5] = {"JPAR", "REST", "REST", "BONE", "HELP",
                                   "HNGE", "GRTH", "SOCK", "OPOS", "OVLY"};
    static const uint32_t WORDS[] = {0,          1,          0x00010002, 0x00050003,
                                     0x3f800000, 0x0da00000, 0x44000000, 0xce000000};
    PackHeader *header = (PackHeader *)file;
    const SectionEntry *entry = (const SectionEntry *)(header + 1);
    for (const char *tag = TAGS[random_below(random, COUNT_OF(TAGS))]; memcmp(entry->tag, tag, 4) != 0;)
        entry++;
    if (entry->size < 4)
        return NULL;
    unsigned char *word = file + entry->offset + sizeof(uint32_t) * random_below(random, entry->size / 4);
    uint32_t kept;
    memcpy(&kept, word, sizeof kept);
    memcpy(word, &WORDS[random_below(random, COUNT_OF(WORDS))], sizeof kept);
    header->checksum = pack_checksum(file, size);
    amble_pack *pack = amble_pack_read(file, size, "spoilt", NULL, NULL);
    memcpy(word, &kept, sizeof kept);
    return pack;
}

Test(join, a_spoilt_pack_is_refused_or_gives_finite_poses)
{
    Arena arena = {0};
    Random random = {5};
    const char *paths[] = {AMBLE_SOURCE "/tests/release/2/pack.amble",
                           AMBLE_SOURCE "/tests/release/2/body.amble"};
    const Bytes files[] = {read_whole(&arena, paths[0]), read_whole(&arena, paths[1])};
    amble_pack *sound[] = {amble_pack_load(paths[0], NULL, NULL), amble_pack_load(paths[1], NULL, NULL)};
    int counts[2] = {0};
    for (int trial = 0; trial < 1500; trial++) {
        Arena scratch = {0};
        const int which = trial % 2;
        amble_pack *spoilt = spoilt_copy(&random, (unsigned char *)files[which].data, files[which].size);
        amble_pack *joined =
            amble_pack_join(which ? sound[0] : spoilt, which ? spoilt : sound[1], NULL, NULL);
        counts[joined != NULL] += spoilt != NULL;
        ModelPose *pose = joined ? sampler_pose(sampler_make(&scratch, joined), joined->clips, 0.3f) : NULL;
        for (int joint = 0; pose && joint < pose->skeleton->joint_count; joint++)
            CHECK(vec3_is_finite(model_pose_position(pose, joint)) &&
                  isfinite(model_pose_get(pose, joint)->rotation.w));
        amble_pack_destroy(joined);
        amble_pack_destroy(spoilt);
        arena_free(&scratch);
    }
    CHECK(counts[0] > 20 && counts[1] > 200);
    amble_pack_destroy(sound[0]);
    amble_pack_destroy(sound[1]);
    arena_free(&arena);
}
