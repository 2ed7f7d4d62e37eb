#include "pipeline/bake_fixture.h"

#include "pack/pack_edit.h"

#include <string.h>

BakeFixture bake_fixture_open(void)
{
    BakeFixture fixture = {0};
    fixture.starter = starter_create(&fixture.arena, STARTER_DEFAULT);
    return fixture;
}

void bake_fixture_close(BakeFixture *fixture)
{
    amble_pack_destroy(fixture->pack);
    arena_free(&fixture->arena);
}

/// Also lists the joints in the file's order.
static void write_joint(FILE *stream, const Rig *rig, int joint, float size, int **order)
{
    const Vec3 offset = vec3_scale(rig->skeleton.rest[joint].translation, size);
    fprintf(stream, "%s %s\n{\nOFFSET %f %f %f\n", joint ? "JOINT" : "ROOT", rig->names[joint], offset.x,
            offset.y, offset.z);
    fputs("CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n", stream);
    *(*order)++ = joint;
    for (int child = joint + 1; child < rig->skeleton.joint_count; child++)
        if (rig->skeleton.parents[child] == joint)
            write_joint(stream, rig, child, size, order);
    fputs("}\n", stream);
}

static void write_channels(FILE *stream, Transform local, float size)
{
    const Vec3 position = vec3_scale(local.translation, size);
    const Vec3 x = quat_rotate(local.rotation, VEC3_LEFT);
    // What is left once the first two turns are undone, which stays exact where they line up.
    const float about_z = atan2f(x.y, x.x);
    const float about_y = atan2f(-x.z, hypotf(x.x, x.y));
    const Quat two = quat_mul(quat_from_axis_angle(VEC3_FORWARD, about_z), quat_from_yaw(about_y));
    const float about_x = quat_twist(quat_mul(quat_inverse(two), local.rotation), VEC3_LEFT);
    fprintf(stream, "%f %f %f %f %f %f ", position.x, position.y, position.z, about_z / DEGREES,
            about_y / DEGREES, about_x / DEGREES);
}

void write_role_bvh(BakeFixture *fixture, const char *name, const char *role, float size, int laps)
{
    const Take *take = starter_find(&fixture->starter, role);
    cr_assert_not_null(take, "no starter take is %s", role);
    write_take_bvh(fixture, name, take, size, laps);
}

void write_take_bvh(BakeFixture *fixture, const char *name, const Take *take, float size, int laps)
{
    const int steps = take->frame_count - 1;
    const float centimetres = 100 * size;
    Output output;
    CHECK(output_open(&output, scratch_path(&fixture->arena, name), NULL));
    int order[MAX_JOINTS] = {0};
    fputs("HIERARCHY\n", output.stream);
    write_joint(output.stream, take->rig, 0, centimetres, &(int *){order});
    fprintf(output.stream, "MOTION\nFrames: %d\nFrame Time: %.8f\n", laps * steps + 1, 1 / take->rate);
    const Vec3 lap_travel = vec3_sub(take->root[steps].position, take->root[0].position);
    for (int frame = 0; frame <= laps * steps; frame++) {
        const int lap = int_min(frame / steps, laps - 1);
        for (int i = 0; i < take->rig->skeleton.joint_count; i++) {
            Transform local = take_frame(take, frame - lap * steps)[order[i]];
            local.translation = vec3_add_scaled(local.translation, lap_travel, i == 0 ? (float)lap : 0);
            write_channels(output.stream, local, centimetres);
        }
        fputc('\n', output.stream);
    }
    CHECK(output_commit(&output, NULL));
}

const amble_pack *bake_fixture_load(BakeFixture *fixture, const char *name)
{
    amble_pack_destroy(fixture->pack);
    fixture->pack = scratch_pack(&fixture->arena, name);
    return fixture->pack;
}

amble_pack *scratch_pack(Arena *arena, const char *name)
{
    amble_error error = {""};
    amble_pack *pack = amble_pack_load(scratch_path(arena, name), NULL, &error);
    CHECK_TEXT(error.message, "");
    return pack;
}

const Clip *clip_for(const amble_pack *pack, const char *role)
{
    return &pack->clips[clip_with_role(pack, role)];
}

const char *name_for(const amble_pack *pack, const char *role)
{
    return pack_text(pack, clip_for(pack, role)->name);
}

float clip_speed(const amble_pack *pack, const Clip *clip)
{
    return vec3_length(clip_root_step(pack, clip, 0, clip_duration(clip)).position) / clip_duration(clip);
}

const Clip *clip_named(const amble_pack *pack, const char *name)
{
    const int32_t clip = amble_pack_find_clip(pack, name);
    return clip < 0 ? NULL : &pack->clips[clip];
}

float setting_in(const amble_pack *pack, const char *name)
{
    for (int i = 0; i < pack->setting_count; i++)
        if (strcmp(pack_text(pack, pack->settings[i].name), name) == 0)
            return pack->settings[i].value;
    return NAN;
}

void check_same_files(Arena *arena, const char *path, const char *other_path)
{
    const Bytes one = read_whole(arena, path);
    const Bytes other = read_whole(arena, other_path);
    cr_assert(one.size == other.size && memcmp(one.data, other.data, one.size) == 0, "%s and %s differ", path,
              other_path);
}
