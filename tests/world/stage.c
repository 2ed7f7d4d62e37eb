#include "world/stage.h"

MoverSettings stage_settings(void)
{
    MoverSettings settings;
    settings_reset(mover_setting_table, &settings);
    settings.walk_speed = 1.3f;
    settings.run_speed = 3;
    settings.sprint_speed = 3.8f;
    return settings;
}

void add_box_mesh(amble_world *world, const amble_box *box)
{
    static const uint32_t indices[36] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
    const Quat rotation = quat_normalize(quat_load(box->rotation));
    float vertices[8][3];
    for (int i = 0; i < 8; i++) {
        const Vec3 side = {i & 4 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 1 ? 0.5f : -0.5f};
        const Vec3 corner = quat_rotate(rotation, vec3_mul(side, vec3_load(box->extent)));
        vec3_store(vertices[i], vec3_add(vec3_load(box->center), corner));
    }
    const amble_triangles mesh = {sizeof mesh, box->body, box->surface, 8, 12, &vertices[0][0], indices};
    CHECK(amble_world_add_triangles(world, &mesh, NULL));
}

static void add_box(Stage *stage, int index)
{
    const StageBox *box = &stage->boxes[index];
    const bool moves = box->spin != 0 || vec3_length(box->velocity) > 0;
    const Quat turn =
        quat_mul(quat_from_yaw(box->yaw * DEGREES), quat_from_axis_angle(VEC3_LEFT, -box->slope * DEGREES));
    amble_box solid = {
        .size = sizeof solid,
        .body = moves ? amble_world_add_body(stage->world, NULL) : 0,
        .surface = (uint32_t)index + 1,
        .rotation = {turn.x, turn.y, turn.z, turn.w},
    };
    if (!moves)
        vec3_store(solid.center, point_sub(point_add(stage->options.origin, box->center), (Point){0}));
    vec3_store(solid.extent, box->size);
    if (stage->options.as_mesh)
        add_box_mesh(stage->world, &solid);
    else
        CHECK(amble_world_add_box(stage->world, &solid, NULL));
    stage->bodies[index] = solid.body;
}

void stage_open(Stage *stage, const StageBox *boxes, int count, StageOptions options)
{
    *stage = (Stage){.options = options, .box_count = count, .settings = stage_settings()};
    stage->world =
        amble_world_create(&(amble_world_desc){.size = sizeof(amble_world_desc), .has_floor = 1}, NULL);
    for (int i = 0; i < count; i++) {
        stage->boxes[i] = boxes[i];
        add_box(stage, i);
    }
    stage->collision = amble_world_build(stage->world, NULL);
    stage_move_boxes(stage, 0);
    mover_reset(&stage->mover, point_add(options.origin, options.start), 0);
}

void stage_close(Stage *stage)
{
    amble_world_destroy(stage->world);
}

void stage_move_boxes(Stage *stage, float dt)
{
    stage->time += dt;
    for (int i = 0; i < stage->box_count; i++) {
        const StageBox *box = &stage->boxes[i];
        if (stage->bodies[i] == 0)
            continue;
        const Quat turn = quat_from_yaw((float)fmod(box->spin * stage->time, 360) * DEGREES);
        amble_frame frame = {.rotation = {turn.x, turn.y, turn.z, turn.w}};
        const Vec3 center = vec3_add_scaled(box->center, box->velocity, (float)stage->time);
        point_store(frame.position, point_add(stage->options.origin, center));
        CHECK(amble_world_move_body(stage->world, stage->bodies[i], &frame));
    }
}

void stage_tick(Stage *stage, MoverIntent intent, float dt)
{
    const bool was_blocked = stage->mover.blocked;
    stage_move_boxes(stage, dt);
    mover_step(&stage->mover, &stage->settings, stage->collision, &intent, dt);
    stage->air_ticks += stage->mover.mode == AMBLE_MODE_AIR;
    stage->landings += stage->mover.report.landed;
    stage->block_changes += stage->mover.blocked != was_blocked;
    stage->step_rise += stage->mover.report.step_rise;
}

void stage_hold(Stage *stage, MoverIntent intent, float seconds)
{
    const float rate = stage->options.rate ? (float)stage->options.rate : 60;
    for (long tick = lroundf(seconds * rate); tick > 0; tick--)
        stage_tick(stage, intent, 1 / rate);
}

Vec3 stage_position(const Stage *stage)
{
    return point_sub(stage->mover.position, stage->options.origin);
}

int stair_boxes(StageBox *boxes, int steps, float rise, float run)
{
    const float half_length = (float)steps * run + 1;
    for (int i = 0; i < steps; i++) {
        const float height = (float)(i + 1) * rise;
        boxes[i] = (StageBox){.center = {0, height / 2, 2 + half_length},
                              .size = {40, height, 2 * (half_length - (float)i * run)}};
    }
    return steps;
}

StageBox ramp_box(float degrees, float height)
{
    const float thickness = 0.5f;
    const Vec3 along = {0, sine(degrees * DEGREES), cosine(degrees * DEGREES)};
    const Vec3 normal = {0, along.z, -along.y};
    const float length = height / along.y;
    const Vec3 top = vec3_add_scaled(vec3(0, 0, 2), along, length / 2);
    return (StageBox){.center = vec3_add_scaled(top, normal, -thickness / 2),
                      .size = {40, thickness, length},
                      .slope = degrees};
}
