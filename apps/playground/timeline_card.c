// Drawing the timeline.
#include "playground/timeline.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum {
    LEFT_ROOM = 364,  ///< For the status and the search. The card is at the top, where it hides no feet.
    RIGHT_ROOM = 244, ///< For the controls.
    LEAST_WIDTH = 420,
    LIST_ROWS = 4,
    HEIGHT = (LIST_ROWS + 2) * ROW + 2 * GROUP_GAP,
    TIME_WIDTH = 52,
    CURVES_WIDTH = 190,
    CURVE_NAME_WIDTH = 140,
};

Rect timeline_rect(Spot screen)
{
    const int width = int_max((int)screen.x - LEFT_ROOM - RIGHT_ROOM, LEAST_WIDTH);
    const int height = HEIGHT + 2 * PADDING;
    return (Rect){int_max((int)screen.x - RIGHT_ROOM - width, 0), MARGIN, width, height};
}

static Color color_of(const char *name)
{
    static const Color COLORS[] = {0x5b8def, 0x46b38a, 0xc678dd, 0xe06c75, 0x56b6c2,
                                   0xb5a642, 0x8a93e8, 0x7fb069, 0xd98cb3, 0x7d8ca3};
    return COLORS[hash_bytes(name, strlen(name)) % COUNT_OF(COLORS)];
}

static void draw_strip(const ReplayTimeline *timeline, const Card *card, int width)
{
    const int count = timeline->replay_view.tick_count;
    const float scale = card->hud->scale;
    const Rect strip = hud_scaled(card->hud, PADDING, card->y, width, ROW);
    for (int i = 0; i < timeline->transition_count; i++) {
        const Transition *transition = &timeline->transitions[i];
        const int end = i + 1 < timeline->transition_count ? transition[1].tick : count;
        const int left = (int)((int64_t)strip.width * transition->tick / count);
        const int right = (int)((int64_t)strip.width * end / count);
        image_fill(&card->image, (Rect){strip.x + left, strip.y, right - left, strip.height}, 0,
                   color_of(transition->name), 1);
    }
    const int head = (int)((int64_t)strip.width * timeline->replay_view.tick / int_max(count - 1, 1));
    const int reach = (int)(4 * scale);
    image_fill(&card->image,
               (Rect){strip.x + head - reach / 2, strip.y - reach, reach, strip.height + 2 * reach}, scale,
               COLOR_TEXT, 1);
}

static void list_transitions(const ReplayTimeline *timeline, Card card, int width, Arena *arena)
{
    const int latest = timeline_transition_at(timeline, timeline->replay_view.tick);
    for (int i = latest; i >= 0 && i > latest - LIST_ROWS; i--, card.y += ROW) {
        const Transition *transition = &timeline->transitions[i];
        card_bar(&card, 0, 8, color_of(transition->name));
        card_cell(&card, 14, TIME_WIDTH, COLOR_DIM, arena_format(arena, "%.2f", transition->time));
        card_cell(&card, 14 + TIME_WIDTH, width - 14 - TIME_WIDTH, i == latest ? COLOR_TEXT : COLOR_DIM,
                  arena_format(arena, "%s%s%s", transition->name, transition->reason[0] ? ": " : "",
                               transition->reason));
    }
}

/// Those that are not zero. A pack's first curves are the feet's.
static void list_curves(const Simulation *view, Card card, int indent, Arena *arena)
{
    int rows = 0;
    for (uint32_t curve = 0; amble_pack_curve_name(view->pack, curve) && rows < LIST_ROWS; curve++) {
        const float value = amble_character_curve(view->character, curve);
        if (fabsf(value) < 0.005f)
            continue;
        card_cell(&card, indent, CURVE_NAME_WIDTH - 4, COLOR_DIM, amble_pack_curve_name(view->pack, curve));
        card_cell(&card, indent + CURVE_NAME_WIDTH, CURVES_WIDTH - CURVE_NAME_WIDTH, COLOR_TEXT,
                  arena_format(arena, "%.2f", (double)value));
        card.y += ROW;
        rows++;
    }
}

void timeline_add_card(const ReplayTimeline *timeline, const Hud *hud, Frame *frame)
{
    const ReplayView *replay_view = &timeline->replay_view;
    const Rect rect =
        timeline_rect((Spot){(float)frame->width / hud->scale, (float)frame->height / hud->scale});
    const int width = rect.width - 2 * PADDING;
    Card card = card_add(hud, frame, rect.x, rect.y, rect.width, HEIGHT);
    draw_strip(timeline, &card, width);
    card.y += ROW + GROUP_GAP;
    card_cell(&card, 0, width, COLOR_ACCENT,
              arena_format(&frame->arena,
                           "Tick %d of %d.  Drag, or step with , and .  Home, End: by state.  P: play",
                           replay_view->tick + 1, replay_view->tick_count));
    card.y += ROW + GROUP_GAP;
    list_transitions(timeline, card, width - CURVES_WIDTH - PADDING, &frame->arena);
    list_curves(&replay_view->view, card, width - CURVES_WIDTH, &frame->arena);
}
