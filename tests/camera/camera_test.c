// Tests of the follow camera.
#include "world/test_world.h"

#include <amble/camera.h>

/// A camera on a figure whose head is 1.6 m above its feet.
typedef struct CameraFixture {
    amble_camera *camera;
    amble_motion motion;
    amble_input input;
    amble_camera_subject subject;
    amble_camera_view view;
} CameraFixture;

static Vec3 film(CameraFixture *fixture, Vec3 velocity, float seconds, int frames)
{
    if (!fixture->camera)
        fixture->camera = amble_camera_create(NULL, NULL);
    fixture->motion.size = sizeof fixture->motion;
    fixture->input.size = sizeof fixture->input;
    fixture->view.size = sizeof fixture->view;
    fixture->subject.size = sizeof fixture->subject;
    fixture->subject.motion = &fixture->motion;
    fixture->subject.input = &fixture->input;
    const float dt = seconds / (float)frames;
    Point feet = point_load(fixture->motion.position);
    for (int i = 0; i < frames; i++) {
        feet = point_add(feet, vec3_scale(velocity, dt));
        point_store(fixture->motion.position, feet);
        point_store(fixture->subject.head, point_add(feet, vec3(0, 1.6f, 0)));
        amble_camera_update(fixture->camera, &fixture->subject, dt, &fixture->view);
    }
    return point_sub(point_load(fixture->view.position), feet);
}

static Vec3 film_still(CameraFixture *fixture, float seconds)
{
    return film(fixture, VEC3_ZERO, seconds, 10);
}

Test(camera, starts_behind_the_character_and_looks_where_the_view_does)
{
    CameraFixture fixture = {.motion.position = {5000, 0, -5000}, .input.view_yaw = PI / 2};
    CHECK_VEC3(film_still(&fixture, 0), vec3(-3.25f, 1.5f, 0), 1e-4);
    fixture.input.view_pitch = -PI / 2;
    CHECK_VEC3(film_still(&fixture, 2), vec3(0.2f, 1.3f + 3.25f, 0), 1e-4);
    CHECK_NEAR(fixture.view.yaw, PI / 2, 1e-5);
    CHECK_NEAR(fixture.view.field_of_view, PI / 2, 1e-5);
    amble_camera_destroy(fixture.camera);
}

Test(camera, keeps_its_distance_from_a_body_that_lies_on_triangles)
{
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {0, 0.5f, 0}, .size = {20, 1, 20}}, 1,
                    (TestWorldOptions){.as_mesh = true});
    CameraFixture fixture = {.motion.position = {0, 1, 0}, .subject.collision = world.collision};
    film_still(&fixture, 0);
    fixture.subject.head[1] = 1.1;
    for (int frame = 0; frame < 60; frame++)
        amble_camera_update(fixture.camera, &fixture.subject, 1.0f / 30, &fixture.view);
    CHECK(fixture.view.position[1] > 1.3 && fixture.view.position[2] < -3);
    amble_camera_destroy(fixture.camera);
    test_world_close(&world);
}

Test(camera, trails_by_its_own_rate_on_each_axis_at_any_frame_rate)
{
    for (int frames = 1; frames <= 256; frames *= 4) {
        CameraFixture fixture = {.input.facing = AMBLE_FACING_VIEW};
        const Vec3 at_rest = film_still(&fixture, 0);
        const Vec3 lag = {-2 * (1 - expf(-3)) / 6, -3 * (1 - expf(-7.5f)) / 15, -4 * (1 - expf(-2)) / 4};
        CHECK_VEC3(film(&fixture, vec3(2, 3, 4), 0.5f, frames), vec3_add(at_rest, lag), 1e-3);
        fixture.subject.flags = AMBLE_CAMERA_CUT;
        CHECK_VEC3(film(&fixture, vec3(100, 0, 0), 1, 1), at_rest, 1e-4);
        amble_camera_destroy(fixture.camera);
    }
}

Test(camera, turns_the_short_way_across_the_seam)
{
    CameraFixture fixture = {.input.view_yaw = 3.1f};
    film_still(&fixture, 0);
    fixture.input.view_yaw = -3.1f;
    film_still(&fixture, 0.03f);
    CHECK(fabsf(fixture.view.yaw) > 3.1f);
    amble_camera_destroy(fixture.camera);
}

Test(camera, swaps_shoulders_and_changes_person_in_their_times)
{
    CameraFixture fixture = {.input.facing = AMBLE_FACING_AIM};
    CHECK_NEAR(film_still(&fixture, 0).x, -0.7, 1e-4);
    fixture.subject.flags = AMBLE_CAMERA_LEFT_SHOULDER;
    CHECK_NEAR(film_still(&fixture, 0.25f).x, 0, 1e-4);
    CHECK_NEAR(film_still(&fixture, 0.25f).x, 0.7, 1e-4);
    fixture.subject.flags = AMBLE_CAMERA_FIRST_PERSON;
    CHECK_VEC3(film_still(&fixture, 0.1f), vec3(0, 1.68f, 0.12f), 1e-4);
    CHECK_NEAR(fixture.view.first_person, 1, 1e-5);
    amble_camera_destroy(fixture.camera);
}

Test(camera, stops_at_a_wall_at_once_and_leaves_it_slowly)
{
    const TestBox wall = {.center = {0, 2, -1.5f}, .size = {4, 4, 1}};
    TestWorld world;
    test_world_open(&world, &wall, 1, (TestWorldOptions){0});
    CameraFixture fixture = {.subject.collision = world.collision};
    CHECK_NEAR(film_still(&fixture, 0).z, -0.85, 1e-4);
    fixture.subject.collision = NULL;
    CHECK_NEAR(film_still(&fixture, 0.15f).z, (-0.85 - 3.25) / 2, 1e-3);
    fixture.input.view_pitch = 1.4f;
    CHECK_NEAR(film_still(&fixture, 3).y, 0.15, 1e-3);
    amble_camera_destroy(fixture.camera);
    test_world_close(&world);
}

Test(camera, nonsense_changes_nothing)
{
    CameraFixture fixture = {0};
    const Vec3 at_rest = film_still(&fixture, 0);
    amble_camera_update(fixture.camera, &fixture.subject, NAN, &fixture.view);
    fixture.input.view_yaw = NAN;
    CHECK_VEC3(film_still(&fixture, 1), at_rest, 0);

    amble_error error;
    CHECK(!amble_camera_set(fixture.camera, "camera.distanse", 2, &error));
    CHECK_CONTAINS(error.message, "camera.distanse");
    CHECK(!amble_camera_set(fixture.camera, "camera.distance", NAN, &error));
    CHECK(amble_camera_set(fixture.camera, "camera.distance", 2, &error));
    fixture.input.view_yaw = 0;
    CHECK_NEAR(film_still(&fixture, 1).z, -6.5, 1e-4);
    amble_camera_destroy(fixture.camera);
}

Test(camera, frames_a_ragdoll_and_follows_a_climb_loosely)
{
    CameraFixture fallen = {.motion.mode = AMBLE_MODE_RAGDOLL};
    CHECK_VEC3(film_still(&fallen, 0), vec3(0, 0.8f + 0.25f + 0.5f, -3.2f), 1e-4);
    CameraFixture climbing = {.motion.mode = AMBLE_MODE_TRAVERSE};
    const float resting = film_still(&climbing, 0).y;
    CHECK_NEAR(film(&climbing, VEC3_UP, 4, 240).y, resting - 1.0f / 4, 0.01);
    amble_camera_destroy(fallen.camera);
    amble_camera_destroy(climbing.camera);
}
