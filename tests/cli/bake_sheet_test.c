#include "cli/bake_sheet.h"
#include "cli/outputs.h"
#include "pipeline/studio.h"
#include "render/palette.h"

Test(bake_sheet, each_clip_has_a_row_with_its_text_and_its_figure)
{
    Studio studio = studio_open();
    Arena *arena = &studio.arena;
    studio_film(&studio, "walk.bvh", "walk.cycle.forward", 1, 1);
    studio_film(&studio, "crouch.bvh", "crouch.cycle.forward", 1, 1);
    succeeded(AMBLE(arena, "bake", "walk.bvh", "crouch.bvh", "--no-starter-clips", "-o", "out.amble",
                    "--sheet", "out.png"));
    const Image sheet = read_picture(arena, "out.png");
    CHECK(sheet.height / CLIP_ROW_HEIGHT == 2);
    for (int row = 1; row <= 2; row++) {
        Image part = sheet;
        part.height = CLIP_ROW_HEIGHT;
        part.pixels += (size_t)(sheet.height - row * CLIP_ROW_HEIGHT) * (size_t)sheet.width * 4;
        CHECK(count_pixels(&part, COLOR_INK, 30) > 100);
        CHECK(count_pixels(&part, COLOR_RIGHT, 60) > 200);
    }
    studio_close(&studio);
}
