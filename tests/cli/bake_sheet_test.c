// Tests of `amble bake --sheet`.
#include "cli/bake_sheet.h"
#include "cli/outputs.h"
#include "pipeline/bake_fixture.h"
#include "render/palette.h"

Test(bake_sheet, each_clip_has_a_row_with_its_text_and_its_figure)
{
    BakeFixture fixture = bake_fixture_open();
    Arena *arena = &fixture.arena;
    write_role_bvh(&fixture, "walk.bvh", "walk.cycle.forward", 1, 1);
    write_role_bvh(&fixture, "crouch.bvh", "crouch.cycle.forward", 1, 1);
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
    bake_fixture_close(&fixture);
}
