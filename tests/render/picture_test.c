// Tests of the software renderer.
#include "render/picture.h"

#include "render/palette.h"
#include "render/raster.h"
#include "render/swatches.h"
#include "support/check.h"

static const View FROM_ABOVE = {.pitch = -PI / 2, .distance = 10, .span = 4, .parallel = true};

Test(picture, a_triangle_covers_its_area)
{
    Arena arena = {0};
    const Raster raster = raster_create(&arena, &FROM_ABOVE, 400, 400);
    raster_triangle(&raster, (Vec3[]){{-1, 0, -1}, {1.5f, 0, -1}, {0.3f, 0, 1}}, 0, NULL, NULL);
    int covered = 0;
    for (int i = 0; i < 400 * 400; i++)
        covered += isfinite(raster.samples[i].depth) != 0;
    CHECK_NEAR(covered / 1e4, 2.5, 0.01);
    arena_free(&arena);
}

Test(picture, samples_lie_on_their_triangle_even_if_it_reaches_behind_the_eye)
{
    Random random = {1};
    int checked = 0;
    for (int trial = 0; trial < 200; trial++) {
        Arena arena = {0};
        const View view = {.yaw = random_range(&random, -PI, PI), .pitch = -0.3f, .distance = 2, .span = 3};
        const Raster raster = raster_create(&arena, &view, 24, 16);
        const Vec3 corners[] = {random_vec3(&random, 5), random_vec3(&random, 5), random_vec3(&random, 5)};
        raster_triangle(&raster, corners, 0, NULL, NULL);
        for (int y = 0; y < raster.height; y++) {
            for (int x = 0; x < raster.width; x++) {
                const Sample sample = raster.samples[y * raster.width + x];
                if (!isfinite(sample.depth))
                    continue;
                const Vec3 on_edge = vec3_lerp(corners[0], corners[1], sample.second);
                const Vec3 inside = vec3_add_scaled(on_edge, vec3_sub(corners[2], corners[0]), sample.third);
                const Spot spot = {(float)x + 0.5f, (float)y + 0.5f};
                CHECK_VEC3(lens_point(&raster.lens, spot, sample.depth), inside, 1e-3);
                checked++;
            }
        }
        arena_free(&arena);
    }
    CHECK(checked > 5000);
}

static float brightness_at(const Image *image, Vec3 point)
{
    const Lens lens = lens_create(&FROM_ABOVE, image->width, image->height);
    const Spot spot = lens_spot(&lens, point);
    return color_to_linear(image_color(image, (int)spot.x, (int)spot.y)).y;
}

Test(picture, a_box_casts_its_shadow_away_from_the_sun)
{
    Arena arena = {0};
    const Model cube = model_cube(&arena);
    const Transform transform = {{0, 2, 0}, QUAT_IDENTITY, {0.5f, 0.5f, 0.5f}};
    const Prop box = {.model = &cube, .placement = matrix_from_transform(transform), .tint = 0xff0000};
    const Image image = image_create(&arena, 96, 96);
    picture_draw(&image, &(RenderScene){.scenery = &box, .scenery_count = 1, .sun_yaw = 1}, &FROM_ABOVE);

    const Vec3 sun = sun_direction(1);
    const Vec3 shadow = vec3_add_scaled(transform.translation, sun, -2 / sun.y);
    CHECK(brightness_at(&image, shadow) < 0.7f * brightness_at(&image, vec3_scale(shadow, -1)));
    CHECK(brightness_at(&image, transform.translation) < 0.01f);

    // What is cut out casts none.
    cube.mesh.parts[0].color[3] = 0;
    cube.mesh.parts[0].material = (Material){AMBLE_ALPHA_MASK, .alpha_cutoff = 0.5f};
    picture_draw(&image, &(RenderScene){.scenery = &box, .scenery_count = 1, .sun_yaw = 1}, &FROM_ABOVE);
    CHECK(brightness_at(&image, shadow) > 0.9f * brightness_at(&image, vec3_scale(shadow, -1)));
    arena_free(&arena);
}

Test(picture, materials_are_drawn_as_gltf_says)
{
    Arena arena = {0};
    const Frame frame = swatches_frame(&arena);
    const Image image = image_create(&arena, frame.width, frame.height);
    frame_draw(&frame, &image);
    check_swatches(&image);
    arena_free(&arena);
}
