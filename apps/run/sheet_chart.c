// The contact sheet's chart of the feet over time.
#include "run/sheet.h"

#include "render/palette.h"

enum {
    LEFT_MARGIN = 48,
    RIGHT_MARGIN = 14,
    HEADING_HEIGHT = 26,
    AXIS_HEIGHT = 24,
    COLOR_PLOT = 0xffffff,
    COLOR_RULE = 0xd9dde3,
};

/// A signal's value at a tick, or NAN where it has none.
typedef float Signal(const Track *track, int tick, Side side);

typedef struct Plot {
    const char *heading;
    Signal *signal;
    float low;
    float high;
    bool has_sides;
} Plot;

static float capsule_speed(const Track *track, int tick, Side side)
{
    (void)side;
    const TrackTick *now = &track->ticks[tick];
    if (tick == 0 || now->teleported)
        return NAN;
    return vec3_length(vec3_flat(point_sub(now->position, now[-1].position))) * (float)track->scenario->hz;
}

static float sole_height(const Track *track, int tick, Side side)
{
    const TrackedSole *soles = track->ticks[tick].soles[side];
    return 100 * minimum(soles[FOOT_ANKLE].clearance, soles[FOOT_BALL].clearance);
}

static float foot_slip(const Track *track, int tick, Side side)
{
    const float slip = track_slip(track, tick, side);
    return slip >= 0 ? 100 * slip : NAN;
}

static Spot plot_spot(const Sheet *sheet, const Plot *plot, Rect area, int tick, float value)
{
    const float across =
        (float)(tick - sheet->first_tick) / (float)int_max(sheet->last_tick - sheet->first_tick, 1);
    return (Spot){(float)area.x + across * (float)area.width,
                  (float)area.y + ramp(value, plot->high, plot->low) * (float)area.height};
}

static void draw_number(const Image *image, const Font *font, Spot top_right, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.4g", value);
    const int width = font_width(font, text);
    font_draw(font, image, (Rect){(int)top_right.x - width, (int)top_right.y, width, 0}, COLOR_FAINT_INK,
              text);
}

static void draw_rules(const Sheet *sheet, const Image *image, const Font *font, const Plot *plot, Rect area)
{
    image_fill(image, area, 0, COLOR_PLOT, 1);
    for (int i = 0; i < sheet->frame_count; i++) {
        const Spot top = plot_spot(sheet, plot, area, sheet->frames[i].tick, plot->high);
        image_fill(image, (Rect){(int)top.x, area.y, 1, area.height}, 0, COLOR_RULE, 1);
    }
    const float levels[] = {0, plot->high / 2, plot->high};
    for (int i = 0; i < 3; i++) {
        const Spot left = plot_spot(sheet, plot, area, sheet->first_tick, levels[i]);
        image_fill(image, (Rect){area.x, (int)left.y, area.width, 1}, 0, COLOR_RULE, 1);
        draw_number(image, font, (Spot){left.x - 8, left.y - 8}, levels[i]);
    }
}

static void draw_signal(const Sheet *sheet, const Image *image, const Track *track, const Plot *plot,
                        Rect area)
{
    for (int side = 0; side < (plot->has_sides ? SIDE_COUNT : 1); side++) {
        for (int tick = sheet->first_tick; tick < sheet->last_tick; tick++) {
            const float before = plot->signal(track, tick, side);
            const float after = plot->signal(track, tick + 1, side);
            if (!isnan(before) && !isnan(after))
                image_stroke(image, plot_spot(sheet, plot, area, tick, before),
                             plot_spot(sheet, plot, area, tick + 1, after), 1.6f,
                             plot->has_sides ? side_color(side) : COLOR_INK);
        }
    }
}

void sheet_draw_chart(const Sheet *sheet, const Image *image, const Font *font, const Track *track)
{
    float top_speed = 1;
    for (int tick = sheet->first_tick; tick <= sheet->last_tick; tick++)
        top_speed = maximum(capsule_speed(track, tick, SIDE_LEFT), top_speed);
    const Plot plots[] = {
        {"Speed of the capsule, m/s", capsule_speed, 0, ceilf(top_speed), false},
        {"Height of each sole, cm (left is blue, right is orange)", sole_height, -4, 20, true},
        {"Slip of each foot while it bears weight, cm/s", foot_slip, 0, 30, true},
    };
    image_fill(image, (Rect){0, 0, image->width, image->height}, 0, COLOR_PAPER, 1);
    const int band = (image->height - AXIS_HEIGHT) / 3;
    Rect area = {LEFT_MARGIN, 0, image->width - LEFT_MARGIN - RIGHT_MARGIN, band - HEADING_HEIGHT};
    for (int i = 0; i < 3; i++) {
        area.y = i * band + HEADING_HEIGHT;
        font_draw(font, image, (Rect){area.x, i * band + 6, area.width, 0}, COLOR_INK, plots[i].heading);
        draw_rules(sheet, image, font, &plots[i], area);
        draw_signal(sheet, image, track, &plots[i], area);
    }
    for (int i = 0; i < sheet->frame_count; i += 1 + (sheet->frame_count - 1) / DEFAULT_SHEET_FRAMES) {
        const Spot foot = plot_spot(sheet, &plots[0], area, sheet->frames[i].tick, 0);
        draw_number(image, font, (Spot){foot.x + RIGHT_MARGIN, foot.y + 4},
                    round(100 * sheet->frames[i].snapshot.time) / 100);
    }
}
