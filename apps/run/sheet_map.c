// The contact sheet's map: the path and the footprints from above.
#include "run/sheet.h"

#include "render/palette.h"
#include "render/picture.h"
#include "scenario/scenery.h"

static const float LONGEST_SHOWN_TELEPORT = 20;
static const float BORDER = 0.9f; ///< Metres round the path.
static const float FOOT_WIDTH = 0.08f;

typedef struct Map {
    const Image *image;
    const Track *track;
    int first_tick;
    int last_tick;
    Point origin;
    Lens lens;
} Map;

/// The map ends at a far teleport, which would shrink everything else to nothing.
static int last_shown_tick(const Sheet *sheet, const Track *track)
{
    for (int i = sheet->first_tick; i < sheet->last_tick; i++) {
        const Vec3 step = point_sub(track->ticks[i + 1].position, track->ticks[i].position);
        if (track->ticks[i + 1].teleported && vec3_length(step) > LONGEST_SHOWN_TELEPORT)
            return i;
    }
    return sheet->last_tick;
}

/// Looks straight down, with the path's longer side across the picture.
static View view_of_path(const Map *map)
{
    Vec3 low = point_sub(map->track->ticks[map->first_tick].position, map->origin);
    Vec3 high = low;
    for (int i = map->first_tick; i <= map->last_tick; i++) {
        const Vec3 at = point_sub(map->track->ticks[i].position, map->origin);
        low = vec3(minimum(low.x, at.x), 0, minimum(low.z, at.z));
        high = vec3(maximum(high.x, at.x), maximum(high.y, at.y), maximum(high.z, at.z));
    }
    const Vec3 size = vec3_sub(high, low);
    const float longer = maximum(size.x, size.z) + 2 * BORDER;
    const float shorter = minimum(size.x, size.z) + 2 * BORDER;
    return (View){.target = vec3_lerp(low, high, 0.5f),
                  .yaw = size.z >= size.x ? PI / 2 : PI,
                  .pitch = -PI / 2,
                  .distance = high.y + 20,
                  .span = maximum(shorter, longer * (float)map->image->height / (float)map->image->width),
                  .parallel = true};
}

static Spot spot_of(const Map *map, Point position)
{
    return lens_spot(&map->lens, point_sub(position, map->origin));
}

/// A foot is printed in every tick in which it bears weight, so a slide shows as a smear.
static void draw_footprints(const Map *map)
{
    const float width = maximum(FOOT_WIDTH * map->lens.zoom, 3);
    for (int i = map->first_tick; i <= map->last_tick; i++) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const TrackedSole *soles = map->track->ticks[i].soles[side];
            if (track_slip(map->track, i, side) < 0)
                continue;
            const int back = soles[FOOT_ANKLE].clearance < TOUCHING_CLEARANCE ? FOOT_ANKLE : FOOT_BALL;
            const int front = soles[FOOT_BALL].clearance < TOUCHING_CLEARANCE ? FOOT_BALL : FOOT_ANKLE;
            image_stroke(map->image, spot_of(map, soles[back].position), spot_of(map, soles[front].position),
                         width, side_color(side));
        }
    }
}

static void draw_path(const Map *map)
{
    const TrackTick *ticks = map->track->ticks;
    for (int i = map->first_tick + 1; i <= map->last_tick; i++)
        if (!ticks[i].teleported)
            image_stroke(map->image, spot_of(map, ticks[i - 1].position), spot_of(map, ticks[i].position),
                         1.2f, COLOR_INK);
}

/// Marks each frame's position, and numbers those that are clear of the ones before.
static void draw_frame_marks(const Map *map, const Sheet *sheet, const Font *font)
{
    Spot spots[MAX_SHEET_FRAMES];
    int count = 0;
    for (int i = 0; i < sheet->frame_count && sheet->frames[i].tick <= map->last_tick; i++) {
        const Spot spot = spot_of(map, sheet->frames[i].snapshot.position);
        image_stroke(map->image, spot, spot, 6, COLOR_INK);
        bool clear = true;
        for (int other = 0; other < count; other++)
            clear = clear && hypotf(spot.x - spots[other].x, spot.y - spots[other].y) > 24;
        if (!clear)
            continue;
        spots[count++] = spot;
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        font_draw(font, map->image, (Rect){(int)spot.x + 4, (int)spot.y - 30, 40, 0}, COLOR_INK, number);
    }
}

void sheet_draw_map(const Sheet *sheet, const Image *image, const Font *font, const Track *track)
{
    Map map = {.image = image,
               .track = track,
               .first_tick = sheet->first_tick,
               .last_tick = last_shown_tick(sheet, track),
               .origin = render_origin(track->ticks[sheet->first_tick].position)};
    const View view = view_of_path(&map);
    map.lens = lens_create(&view, image->width, image->height);

    Arena arena = {0};
    const Scenario *scenario = track->scenario;
    const double start = track->ticks[map.first_tick].time;
    const SceneryModels models = scenery_models(&arena);
    const int prop_count = scenery_prop_count(scenario);
    Prop *props = ARENA_ARRAY(&arena, Prop, prop_count);
    scenery_props(scenario, &models, start, map.origin, props);
    picture_draw(image,
                 &(RenderScene){.scenery = props, .scenery_count = prop_count, .sun_yaw = view.yaw + PI / 4},
                 &view);
    draw_footprints(&map);
    draw_path(&map);
    draw_frame_marks(&map, sheet, font);
    const char *caption =
        arena_format(&arena, "From above, %.2f to %.2f s. %s is to the right; bold lines are 1 m apart.",
                     start, track->ticks[map.last_tick].time, view.yaw == PI ? "+X" : "+Z");
    font_draw(font, image, (Rect){8, 6, image->width - 16, 0}, COLOR_INK, caption);
    arena_free(&arena);
}
