#include "run/sheet.h"

#include "render/palette.h"
#include "render/strip.h"
#include "scenario/held.h"
#include "scenario/scenery.h"

#include <string.h>

enum {
    MARGIN = 6,
    TITLE_HEIGHT = 40,
    OVERVIEW_HEIGHT = 400,
};

Sheet sheet_plan(const Scenario *scenario, double from, double to, int frame_count)
{
    const int final_tick = scenario_tick_count(scenario) - 1;
    Sheet sheet = {.first_tick = int_clamp((int)(from * scenario->hz + 0.5) - 1, 0, final_tick)};
    sheet.last_tick = int_clamp((int)(to * scenario->hz + 0.5) - 1, sheet.first_tick, final_tick);
    const int span = sheet.last_tick - sheet.first_tick;
    sheet.frame_count = int_min(frame_count, span + 1);
    for (int i = 0; i < sheet.frame_count; i++)
        sheet.frames[i].tick =
            sheet.first_tick + (int)((double)span * i / int_max(sheet.frame_count - 1, 1) + 0.5);
    return sheet;
}

void sheet_add(Sheet *sheet, Arena *arena, const Simulation *simulation)
{
    for (int i = 0; i < sheet->frame_count; i++) {
        SheetFrame *frame = &sheet->frames[i];
        if (frame->tick != simulation->tick_count - 1)
            continue;
        frame->snapshot = simulation->now;
        frame->snapshot.models =
            ARENA_COPY(arena, Matrix, simulation->now.models, simulation->pack->skeleton.joint_count);
        const float speed = vec3_length(vec3_flat(vec3_load(simulation->motion.velocity)));
        frame->title = arena_format(arena, "%d.  %.3f s   %.1f m/s  %s", i + 1, simulation->now.time,
                                    (double)speed, simulation_mode(simulation));
        frame->caption = simulation_state(arena, simulation);
    }
}

/// On stairs, a foot may be well below the capsule.
static Root ground_under(const Track *track, const SheetFrame *frame, Point origin)
{
    Point ground = frame->snapshot.position;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const TrackedSole *ball = &track->ticks[frame->tick].soles[side][FOOT_BALL];
        ground.y = fmin(ground.y, ball->position.y - track->feet[side].heights[FOOT_BALL]);
    }
    return (Root){point_sub(ground, origin), frame->snapshot.yaw};
}

static void draw_frames(const Sheet *sheet, Arena *arena, const Image *image, const Font *font,
                        const amble_pack *pack, const Track *track)
{
    const Scenario *scenario = track->scenario;
    const Mesh mesh = body_mesh(arena, pack);
    const Mesh equipped = mesh_with_every_prop(arena, &mesh, pack);
    const Model body = model_create(arena, &equipped);
    const SceneryModels models = scenery_models(arena);
    const float height = standing_height(&pack->skeleton, &mesh);
    Matrix *skin = ARENA_ARRAY(arena, Matrix, equipped.skin_count);
    const int prop_count = scenery_prop_count(scenario);
    Prop *props = ARENA_ARRAY(arena, Prop, prop_count);
    for (int i = 0; i < sheet->frame_count; i++) {
        const SheetFrame *frame = &sheet->frames[i];
        const BodySnapshot *snapshot = &frame->snapshot;
        const Point origin = render_origin(snapshot->position);
        const Prop actor = body_prop(&body, pack, snapshot, origin, skin);
        scenery_props(scenario, &models, snapshot->time, origin, props);
        strip_draw(image, font, TITLE_HEIGHT + OVERVIEW_HEIGHT, i,
                   &(StripFrame){.scene = {.actor = &actor, .scenery = props, .scenery_count = prop_count},
                                 .root = ground_under(track, frame, origin),
                                 .height = height,
                                 .title = frame->title,
                                 .caption = frame->caption});
    }
}

Image sheet_draw(const Sheet *sheet, Arena *arena, const amble_pack *pack, const Track *track,
                 const Quality *quality)
{
    const Image image =
        image_create(arena, STRIP_WIDTH, TITLE_HEIGHT + OVERVIEW_HEIGHT + strip_height(sheet->frame_count));
    image_fill(&image, (Rect){0, 0, image.width, image.height}, 0, COLOR_PAPER, 1);
    const char *folder_end = strrchr(track->scenario->path, '/');
    const char *title =
        arena_format(arena, "%s at %g Hz      foot slip %.2f cm/s      sole penetration %.2f cm",
                     folder_end ? folder_end + 1 : track->scenario->path, track->scenario->hz,
                     100.0 * quality->slip, 100.0 * quality->sink.value);
    font_draw(font_create(arena, 24), &image, (Rect){MARGIN, MARGIN, image.width, TITLE_HEIGHT}, COLOR_INK,
              title);

    const Font *font = font_create(arena, STRIP_FONT_HEIGHT);
    const Image overview = image_create(arena, STRIP_WIDTH / 2 - 4, OVERVIEW_HEIGHT);
    sheet_draw_map(sheet, &overview, font, track);
    image_paste(&image, &overview, 2, TITLE_HEIGHT);
    sheet_draw_chart(sheet, &overview, font, track);
    image_paste(&image, &overview, STRIP_WIDTH / 2 + 2, TITLE_HEIGHT);
    draw_frames(sheet, arena, &image, font, pack, track);
    return image;
}
