// Spring bones on their way from a file, through the rig's repairs, into a pack.
#include "base/memory.h"
#include "core/rig/import.h"
#include "core/support/geometry.h"
#include "formats/sample.h"
#include "pack/format.h"
#include "pack/sample.h"

static Scene dressed_scene(Arena *arena)
{
    succeeded(AMBLE(arena, "starter", "--dressed", "-o", "dressed.glb"));
    return must_read_file(arena, scratch_path(arena, "dressed.glb"));
}

static const Rig *imported(Arena *arena, const Scene *scene, const RigOptions *options, Import *import)
{
    amble_error error;
    cr_assert(rig_import(arena, scene, options, import, &error), "%s", error.message);
    return import->rig;
}

static Vec3 at_rest(const Rig *rig, int joint, Vec3 offset)
{
    const Transform model = skeleton_joint_model(&rig->skeleton, rig->skeleton.rest, joint);
    return vec3_add(model.translation, quat_rotate(model.rotation, offset));
}

/// Checks that the springs of one rig are those of another, once both are in the world.
static void check_same_springs(const Rig *got, const Rig *want, Vec3 scale)
{
    CHECK(got->springs.joint_count == want->springs.joint_count && want->springs.joint_count > 0);
    for (int i = 0; i < want->springs.joint_count; i++) {
        const SpringJoint *a = &got->springs.joints[i];
        const SpringJoint *b = &want->springs.joints[i];
        CHECK_VEC3(at_rest(got, a->joint, a->tail), vec3_mul(at_rest(want, b->joint, b->tail), scale), 1e-4);
        CHECK_VEC3(a->gravity, b->gravity, 1e-5);
        CHECK_NEAR(a->radius, b->radius, 1e-6);
        CHECK_NEAR(a->stiffness, b->stiffness, 1e-5);
    }
    for (int i = 0; i < want->springs.collider_count; i++) {
        const SpringCollider *a = &got->springs.colliders[i];
        const SpringCollider *b = &want->springs.colliders[i];
        CHECK_VEC3(at_rest(got, a->joint, a->from), vec3_mul(at_rest(want, b->joint, b->from), scale), 1e-4);
        CHECK_VEC3(at_rest(got, a->joint, a->to), vec3_mul(at_rest(want, b->joint, b->to), scale), 1e-4);
        CHECK_NEAR(a->radius, b->radius, 1e-6);
    }
}

Test(spring_import, centimetres_and_z_up_come_out_as_metres_and_y_up)
{
    Arena arena = {0};
    Scene scene = dressed_scene(&arena);
    Import import;
    const Rig *plain = imported(&arena, &scene, NULL, &import);
    const Quat to_z_up = quat_from_axis_angle(VEC3_LEFT, PI / 2);
    scene.nodes[0].local.rotation = to_z_up;
    for (int node = 0; node < scene.node_count; node++)
        scene.nodes[node].local.translation = vec3_scale(scene.nodes[node].local.translation, 100);
    for (SpringJoint *s = scene.springs.joints; s < scene.springs.joints + scene.springs.joint_count; s++) {
        s->tail = vec3_scale(s->tail, 100);
        s->gravity = quat_rotate(to_z_up, vec3_scale(s->gravity, 100));
        s->radius *= 100;
        s->stiffness *= 100;
    }
    for (int i = 0; i < scene.springs.collider_count; i++) {
        SpringCollider *c = &scene.springs.colliders[i];
        *c = (SpringCollider){c->joint, vec3_scale(c->from, 100), vec3_scale(c->to, 100), 100 * c->radius};
    }
    const RigOptions options = {.unit = 0.01f, .up = VEC3_FORWARD};
    check_same_springs(imported(&arena, &scene, &options, &import), plain, VEC3_ONE);
    scene.mesh = (Mesh){0}; // The unit then goes into the translations, and not into the top joint's scale.
    check_same_springs(imported(&arena, &scene, &options, &import), plain, VEC3_ONE);
    arena_free(&arena);
}

Test(spring_import, a_mirrored_and_stretched_armature_takes_its_springs_along)
{
    Arena arena = {0};
    Scene scene = dressed_scene(&arena);
    Import import;
    const Rig *plain = imported(&arena, &scene, NULL, &import);
    scene.nodes[0].local.scale = vec3(-1.2f, 1, 0.8f);
    check_same_springs(imported(&arena, &scene, NULL, &import), plain, scene.nodes[0].local.scale);
    arena_free(&arena);
}

Test(spring_import, one_on_the_humanoid_or_with_no_length_is_left_out_with_a_note)
{
    Arena arena = {0};
    Scene scene = dressed_scene(&arena);
    scene.springs.joints[0].joint = scene.nodes[scene.springs.joints[0].joint].parent;
    scene.springs.joints[1].tail = VEC3_ZERO;
    Import import;
    CHECK(imported(&arena, &scene, NULL, &import)->springs.joint_count == scene.springs.joint_count - 2);
    const char **notes = import.scene->notes + import.scene->note_count - 2;
    CHECK_CONTAINS(notes[0], "\"head\" is left out, as it would move the humanoid's own bones");
    CHECK_CONTAINS(notes[1], "\"ponytail_00_1\" is left out, as it has no length");
    arena_free(&arena);
}

Test(spring_import, a_host_and_inspect_see_them_in_the_pack)
{
    Sample sample = sample_make();
    amble_spring_joint joint = {.size = sizeof joint};
    amble_spring_collider collider = {.size = sizeof collider};
    CHECK(amble_pack_spring_joint(sample.pack, 1, &joint) &&
          !amble_pack_spring_joint(sample.pack, 2, &joint));
    CHECK(joint.joint == 5 && joint.center == 1 && joint.drag == 0.25f && joint.colliders[0] == 1);
    CHECK(joint.tail[1] == -0.1f && joint.gravity[0] == 2 && joint.stiffness == 3 && joint.radius == 0.02f);
    CHECK(amble_pack_spring_collider(sample.pack, 0, &collider) && collider.to[2] == 0.3f);
    CHECK(!amble_pack_spring_collider(sample.pack, 1, &collider) && collider.joint == 2);
    const char *path = scratch_path(&sample.arena, "hero.amble");
    CHECK(file_write(path, sample.file, NULL));
    CHECK_CONTAINS(succeeded(AMBLE(&sample.arena, "inspect", path)).output,
                   "Spring bones: 2 joints, 1 collider");
    sample_free(&sample);
}

Test(spring_import, loading_refuses_each_impossible_spring)
{
    Sample sample = sample_make();
    for (int fault = 0; fault < 8; fault++) {
        amble_pack pack = *sample.pack;
        SpringJoint joints[] = {pack.spring_joints[0], pack.spring_joints[1]};
        SpringCollider collider = pack.spring_colliders[0];
        pack.spring_joints = joints;
        pack.spring_colliders = &collider;
        joints[1].joint = fault == 0   ? joints[0].joint
                          : fault == 1 ? pack.skeleton.joint_count
                                       : joints[1].joint;
        joints[1].center = fault == 2 ? -2 : 1;
        joints[1].tail = fault == 3 ? VEC3_ZERO : joints[1].tail;
        joints[1].drag = fault == 4 ? NAN : 1;
        joints[1].colliders[7] = fault == 5;
        collider.joint = fault == 6 ? -1 : 0;
        collider.radius = fault == 7 ? -1 : 0;
        amble_error error;
        CHECK(!pack_validate(&pack, &error));
        CHECK_CONTAINS(error.message, fault < 6 ? "spring joint 1" : "spring collider 0");
    }
    sample_free(&sample);
}
