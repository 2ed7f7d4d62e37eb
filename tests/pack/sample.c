#include "pack/sample.h"

enum {
    SAMPLE_JOINTS = BONE_HAND + 1
};

Root sample_root(float time)
{
    const double angle = time * M_PI / 2;
    return (Root){{SAMPLE_RADIUS * (1 - (float)cos(angle)), 0, SAMPLE_RADIUS * (float)sin(angle)},
                  (float)angle};
}

static Mesh make_mesh(Arena *arena)
{
    Mesh mesh = {0};
    for (uint32_t i = 0; i < 3; i++) {
        *ARENA_PUSH(arena, mesh.vertices, mesh.vertex_count) =
            (Vertex){.position = {(float)i, 1, 2}, .normal = VEC3_UP, .joints = {i % 2}, .weights = {1}};
        *ARENA_PUSH(arena, mesh.indices, mesh.index_count) = 2 - i;
    }
    *ARENA_PUSH(arena, mesh.parts, mesh.part_count) =
        (MeshPart){{0, 3},
                   {1, 0.5f, 0, 0.75f},
                   1,
                   {AMBLE_ALPHA_MASK, 0.25f, true, {AMBLE_WRAP_CLAMP, AMBLE_WRAP_MIRROR}, true}};
    mesh.colors = ARENA_ARRAY(arena, VertexColor, mesh.vertex_count);
    *ARENA_PUSH(arena, mesh.skin, mesh.skin_count) = (SkinJoint){4, MATRIX_IDENTITY};
    *ARENA_PUSH(arena, mesh.skin, mesh.skin_count) = (SkinJoint){2, MATRIX_IDENTITY};
    *ARENA_PUSH(arena, mesh.images, mesh.image_count) = (Bytes){(const unsigned char *)"first", 5};
    *ARENA_PUSH(arena, mesh.images, mesh.image_count) = (Bytes){(const unsigned char *)"second", 6};
    return mesh;
}

/// Two chains, so that there are two top joints.
static Rig *make_rig(Arena *arena, Random *random)
{
    int16_t *parents = ARENA_ARRAY(arena, int16_t, SAMPLE_JOINTS);
    int16_t *bones = ARENA_ARRAY(arena, int16_t, BONE_COUNT);
    Transform *rest = ARENA_ARRAY(arena, Transform, SAMPLE_JOINTS);
    const char **names = ARENA_ARRAY(arena, const char *, SAMPLE_JOINTS);
    JointOrigin *origins = ARENA_ARRAY(arena, JointOrigin, SAMPLE_JOINTS);
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        bones[bone] = NO_JOINT;
    for (int joint = 0; joint < SAMPLE_JOINTS; joint++) {
        parents[joint] = (int16_t)(joint == BONE_SHOULDER ? NO_JOINT : joint - 1);
        bones[joint] = bones[bone_mirror(joint)] = (int16_t)joint;
        rest[joint].translation = random_vec3(random, 0.2f);
        rest[joint].rotation = random_quat(random);
        rest[joint].scale = VEC3_ONE;
        names[joint] = arena_format(arena, "joint %d", joint);
        origins[joint] = (JointOrigin){"joint", 2 * joint};
    }
    Constraint *constraints = ARENA_ARRAY(arena, Constraint, CONSTRAINT_KINDS);
    for (int kind = 0; kind < CONSTRAINT_KINDS; kind++)
        constraints[kind] = (Constraint){
            kind, 3 + kind, BONE_HAND, 0.5f, VEC3_UP, rest[3 + kind].rotation, rest[BONE_HAND].rotation};
    const SpringJoint springs[] = {{4, NO_JOINT, {0.1f, 0, 0}, .drag = 1},
                                   {5,
                                    1,
                                    {0, -0.1f, 0},
                                    .radius = 0.02f,
                                    .stiffness = 3,
                                    .drag = 0.25f,
                                    .gravity = {2, 0, 0},
                                    .colliders = {1}}};
    const SpringCollider collider = {2, VEC3_ZERO, {0, 0, 0.3f}, 0.1f};
    const Rig rig = {
        .skeleton = {.joint_count = SAMPLE_JOINTS, .parents = parents, .rest = rest, .bones = bones},
        .names = names,
        .origins = origins,
        .constraints = constraints,
        .constraint_count = CONSTRAINT_KINDS,
        .springs = {ARENA_COPY(arena, SpringJoint, springs, 2),
                    ARENA_COPY(arena, SpringCollider, &collider, 1), 2, 1},
        .mesh = make_mesh(arena)};
    return ARENA_COPY(arena, Rig, &rig, 1);
}

static Take make_take(Arena *arena, Random *random, const Rig *rig, const char *name, uint32_t flags)
{
    Take take = {.name = name, .rig = rig, .flags = flags, .frame_count = SAMPLE_FRAMES, .rate = 10};
    take.locals = ARENA_ARRAY(arena, Transform, SAMPLE_FRAMES * SAMPLE_JOINTS);
    take.root = ARENA_ARRAY(arena, Root, SAMPLE_FRAMES);
    take.tags = ARENA_ARRAY(arena, uint32_t, SAMPLE_FRAMES);
    take.contacts[SIDE_LEFT] = ARENA_ARRAY(arena, float, SAMPLE_FRAMES);
    take.contacts[SIDE_RIGHT] = ARENA_ARRAY(arena, float, SAMPLE_FRAMES);
    float *lean = ARENA_ARRAY(arena, float, SAMPLE_FRAMES);
    for (int frame = 0; frame < SAMPLE_FRAMES; frame++) {
        take.root[frame] = sample_root((float)frame / take.rate);
        take.tags[frame] = frame < 3 ? TAG_IDLE : frame < 10 ? TAG_WALK | TAG_CROUCH : TAG_RUN;
        take.contacts[SIDE_LEFT][frame] = frame < 5;
        take.contacts[SIDE_RIGHT][frame] = 1;
        lean[frame] = 3 * (float)frame - 10;
        for (int joint = 0; joint < SAMPLE_JOINTS; joint++) {
            take_frame(&take, frame)[joint] = rig->skeleton.rest[joint];
            take_frame(&take, frame)[joint].rotation = random_quat(random);
        }
    }
    *ARENA_PUSH(arena, take.curves, take.curve_count) = (TakeCurve){flags ? "lean" : "twist", lean};
    *ARENA_PUSH(arena, take.markers, take.marker_count) = (TakeNotify){"step", 0.5f, 0};
    *ARENA_PUSH(arena, take.events, take.event_count) = (TakeNotify){"c", 1, 0};
    *ARENA_PUSH(arena, take.events, take.event_count) = (TakeNotify){"a", 0, 0};
    *ARENA_PUSH(arena, take.events, take.event_count) = (TakeNotify){"b", 0.25f, 0.5f};
    *ARENA_PUSH(arena, take.sections, take.section_count) = (TakeSection){"again", 0.25f, 0.5f, "again"};
    return take;
}

static void add_overlay(Writer *writer)
{
    const uint32_t rest = writer_add_rotations(writer, writer->pack.skeleton.rest);
    const OverlayPose pose = {rest, rest, .off_hand_rotation = QUAT_IDENTITY, .layers = {1, 1, 1, 1, 1, 1}};
    const int32_t index = writer_add_overlay_pose(writer, &pose, &(OverlayMotion){.clip = 0});
    writer_add_overlay(writer, "lamp", "torch",
                       (PackOverlay){.prop_size = 1,
                                     .hand = SIDE_LEFT,
                                     .socket = TRANSFORM_IDENTITY,
                                     .poses = {{index, index}, {NO_POSE, NO_POSE}, {index, index}}});
}

Sample sample_make(void)
{
    Sample sample = {0};
    Random random = {1};
    amble_error error = {""};
    sample.rig = make_rig(&sample.arena, &random);
    sample.takes[SAMPLE_LOOP] = make_take(&sample.arena, &random, sample.rig, "loop", CLIP_LOOPS);
    sample.takes[SAMPLE_ONCE] = make_take(&sample.arena, &random, sample.rig, "once", 0);
    Writer writer = writer_start(&sample.arena, sample.rig);
    for (int i = 0; i < SAMPLE_TAKES; i++)
        CHECK(writer_add_take(&writer, &sample.takes[i], &error));
    writer_add_role(&writer, "turn", SAMPLE_ONCE);
    writer_add_role(&writer, "turn.left", SAMPLE_LOOP);
    writer_add_setting(&writer, "speed.walk", 1.25f);
    add_overlay(&writer);
    writer_add_additive(&writer, (AdditiveClip){SAMPLE_ONCE, SAMPLE_LOOP, 0.5f, 1});
    writer_add_mask(&writer, "root", (float[MAX_JOINTS]){1});
    writer_add_socket(&writer, "hat", 1, TRANSFORM_IDENTITY);
    writer_add_response_curve(&writer, "braking", (CurvePoint[]){{0, 1}, {3, 2}}, 2);
    if (writer_finish(&writer, &sample.file, &error))
        sample.pack = amble_pack_read(sample.file.data, sample.file.size, "sample", NULL, &error);
    cr_assert_not_null(sample.pack, "%s", error.message);
    return sample;
}

void sample_free(Sample *sample)
{
    amble_pack_destroy(sample->pack);
    arena_free(&sample->arena);
}
