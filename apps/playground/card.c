#include "playground/card.h"

static const float PANEL_OPACITY = 0.86f;

static int pixels(const Hud *hud, float size)
{
    return (int)(size * hud->scale + 0.5f);
}

void hud_set_scale(Hud *hud, float scale)
{
    if (hud->scale == scale)
        return;
    arena_free(&hud->arena);
    hud->scale = scale;
    hud->text = font_create(&hud->arena, pixels(hud, 14));
    hud->heading = font_create(&hud->arena, pixels(hud, 22));
}

Rect hud_scaled(const Hud *hud, int x, int y, int width, int height)
{
    return (Rect){pixels(hud, (float)x), pixels(hud, (float)y), pixels(hud, (float)width),
                  pixels(hud, (float)height)};
}

Image hud_add_panel(const Hud *hud, Frame *frame, Rect rect)
{
    const Image image = image_create(&frame->arena, rect.width, rect.height);
    image_fill(&image, (Rect){0, 0, rect.width, rect.height}, 8 * hud->scale, COLOR_PANEL, PANEL_OPACITY);
    *ARENA_PUSH(&frame->arena, frame->panels, frame->panel_count) = (Panel){image, rect.x, rect.y};
    return image;
}

Card card_add(const Hud *hud, Frame *frame, int x, int y, int width, int height)
{
    Rect rect = hud_scaled(hud, x, y, width, height + 2 * PADDING);
    rect.x += x < 0 ? frame->width - rect.width : 0;
    rect.y += y < 0 ? frame->height - rect.height : 0;
    return (Card){hud, hud_add_panel(hud, frame, rect), PADDING};
}

void card_text(const Card *card, const Font *font, int indent, Color color, const char *text)
{
    Rect room = hud_scaled(card->hud, PADDING + indent, card->y, 0, ROW);
    room.width = card->image.width - room.x - pixels(card->hud, PADDING);
    font_draw(font, &card->image, room, color, text);
}

void card_cell(const Card *card, int indent, int width, Color color, const char *text)
{
    font_draw(card->hud->text, &card->image, hud_scaled(card->hud, PADDING + indent, card->y, width, ROW),
              color, text);
}

void card_bar(const Card *card, float indent, float width, Color color)
{
    Rect bar = hud_scaled(card->hud, 0, card->y + 5, 0, 6);
    bar.x = pixels(card->hud, PADDING + indent);
    bar.width = pixels(card->hud, PADDING + indent + width) - bar.x;
    image_fill(&card->image, bar, minimum(3 * card->hud->scale, (float)bar.width / 2), color, 1);
}

void card_row(Card *card, Color color, const char *text)
{
    card_text(card, card->hud->text, 0, color, text);
    card->y += ROW;
}
