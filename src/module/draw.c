#include "module/draw.h"

enum {
    SEGMENTS_IN_A_QUARTER = 4
};

void draw_line(const Tick *tick, uint32_t view, Vec3 from, Vec3 to, uint32_t color)
{
    amble_debug *debug = tick->debug;
    if (!draw_wanted(tick, view) || debug->line_count >= debug->line_capacity)
        return;
    amble_line *line = &debug->lines[debug->line_count++];
    point_store(line->from, point_add(tick->mover->position, from));
    point_store(line->to, point_add(tick->mover->position, to));
    line->color = color;
}

/// From `start` round toward `across`, both given from the centre.
static void draw_arc(const Tick *tick, uint32_t view, Vec3 center, Vec3 start, Vec3 across, int quarters,
                     uint32_t color)
{
    Vec3 from = vec3_add(center, start);
    for (int i = 1; draw_wanted(tick, view) && i <= quarters * SEGMENTS_IN_A_QUARTER; i++) {
        const float angle = (float)i * (PI / 2 / SEGMENTS_IN_A_QUARTER);
        const Vec3 to = vec3_add_scaled(vec3_add_scaled(center, start, cosine(angle)), across, sine(angle));
        draw_line(tick, view, from, to, color);
        from = to;
    }
}

void draw_ring(const Tick *tick, uint32_t view, Vec3 center, float radius, uint32_t color)
{
    draw_arc(tick, view, center, vec3(radius, 0, 0), vec3(0, 0, radius), 4, color);
}

void draw_capsule(const Tick *tick)
{
    const uint32_t view = AMBLE_VIEW_CAPSULE;
    if (!draw_wanted(tick, view))
        return;
    const Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    const uint32_t color = tick_is_grounded(tick) ? COLOR_WHITE : COLOR_YELLOW;
    const Vec3 low = {0, capsule.radius, 0};
    const Vec3 high = {0, capsule.height - capsule.radius, 0};
    draw_ring(tick, view, low, capsule.radius, color);
    draw_ring(tick, view, high, capsule.radius, color);
    for (int quarter = 0; quarter < 4; quarter++) {
        const Vec3 out =
            vec3_scale(vec3_from_yaw(tick->mover->yaw + (float)quarter * PI / 2), capsule.radius);
        draw_line(tick, view, vec3_add(low, out), vec3_add(high, out), quarter == 0 ? COLOR_RED : color);
        draw_arc(tick, view, high, out, low, 1, color);
        draw_arc(tick, view, low, out, vec3_scale(low, -1), 1, color);
    }
}
