#include "playground/sliders.h"

#include "formats/manifest/update.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 440,
    TRACK_INDENT = 190,
    TRACK_WIDTH = 130,
    HEAD_HEIGHT = ROW + GROUP_GAP,
    MOST_ROWS = 24,
    KEY_STEPS = 40, ///< From one end of a slider to the other.
};

/// Indices of settings.
typedef struct Page {
    int first;
    int count;
} Page;

static amble_setting setting_at(int index)
{
    amble_setting setting = {.size = sizeof setting, .name = ""};
    amble_setting_at((uint32_t)index, &setting);
    return setting;
}

static int group_length(const char *name)
{
    return (int)strcspn(name, ".");
}

/// Neighbours in the table whose names start alike. A long group is shown a page at a time.
static Page page_of(int index)
{
    const char *name = setting_at(index).name;
    const size_t length = (size_t)group_length(name) + 1;
    int first = index;
    int end = index + 1;
    while (first > 0 && strncmp(setting_at(first - 1).name, name, length) == 0)
        first--;
    while (strncmp(setting_at(end).name, name, length) == 0)
        end++;
    first += (index - first) / MOST_ROWS * MOST_ROWS;
    return (Page){first, int_min(end - first, MOST_ROWS)};
}

/// Ranges are wide, so a slider is bent to put the default near its middle.
static float bend_of(const amble_setting *setting)
{
    const float fraction = (setting->initial - setting->low) / (setting->high - setting->low);
    return fraction > 0 ? clamp(log2f(1 / fraction), 1, 6) : 1;
}

static float value_of(const Simulation *simulation, const amble_setting *setting)
{
    float value = 0;
    amble_archetype_get(simulation->archetype, setting->name, &value);
    return value;
}

static float slider_fraction(const Simulation *simulation, const amble_setting *setting)
{
    return powf(ramp(value_of(simulation, setting), setting->low, setting->high), 1 / bend_of(setting));
}

static void slide(Simulation *simulation, const amble_setting *setting, float fraction)
{
    char rounded[32];
    snprintf(rounded, sizeof rounded, "%.3g",
             (double)lerp(setting->low, setting->high, powf(clamp(fraction, 0, 1), bend_of(setting))));
    amble_archetype_set(simulation->archetype, setting->name,
                        clamp(strtof(rounded, NULL), setting->low, setting->high), NULL);
}

static bool is_changed(const Simulation *simulation, int index)
{
    const amble_setting setting = setting_at(index);
    return value_of(simulation, &setting) != simulation->first_settings[index];
}

/// Whether the pack or the scenario gives the setting, so that it does not start at the controller's default.
static bool is_given(const Simulation *simulation, const char *name)
{
    const amble_pack *pack = simulation->pack;
    bool found = false;
    for (int i = 0; i < pack->setting_count; i++)
        found |= strcmp(pack_text(pack, pack->settings[i].name), name) == 0;
    for (int i = 0; i < simulation->scenario->setting_count; i++)
        found |= strcmp(simulation->scenario->settings[i].name, name) == 0;
    return found;
}

static void save(Sliders *sliders, const Simulation *simulation)
{
    Arena arena = {0};
    Manifest changes = {0};
    Manifest resets = {0};
    for (int i = 0; i < setting_count(); i++) {
        const amble_setting setting = setting_at(i);
        const float value = value_of(simulation, &setting);
        if (is_changed(simulation, i))
            manifest_set(&arena, &changes, setting.name, value);
        else if (sliders->is_touched[i])
            manifest_set(&arena, &resets, setting.name, is_given(simulation, setting.name) ? value : NAN);
        sliders->is_touched[i] |= is_changed(simulation, i);
    }
    if (may_write(sliders->manifest, &SETTINGS_FILE, sliders->force, &sliders->news) &&
        manifest_save_settings(sliders->manifest, &changes, &resets, &sliders->news))
        error_write(&sliders->news, "Saved %d changed settings in %s", changes.setting_count,
                    sliders->manifest);
    arena_free(&arena);
}

static void obey_pointer(Sliders *sliders, const Controls *controls, Spot screen, Simulation *simulation)
{
    const Page page = page_of(sliders->chosen);
    const float x = controls->pointer[0] * screen.x - (screen.x - MARGIN - WIDTH + PADDING);
    const float row = (controls->pointer[1] * screen.y - (MARGIN + PADDING + HEAD_HEIGHT)) / ROW;
    if (controls->pressed[ACTION_POINT] && x >= 0 && row >= 0 && row < (float)page.count) {
        sliders->chosen = page.first + (int)row;
        sliders->dragging = x >= TRACK_INDENT - GROUP_GAP && x <= TRACK_INDENT + TRACK_WIDTH + GROUP_GAP;
    }
    const amble_setting setting = setting_at(sliders->chosen);
    if (sliders->dragging)
        slide(simulation, &setting, (x - TRACK_INDENT) / TRACK_WIDTH);
    sliders->dragging &= controls->on[ACTION_POINT];
}

void sliders_update(Sliders *sliders, const Controls *controls, Spot screen, Simulation *simulation)
{
    const bool *pressed = controls->pressed;
    const int count = setting_count();
    const Page page = page_of(sliders->chosen);
    if (pressed[ACTION_NEXT_GROUP])
        sliders->chosen = (page.first + page.count) % count;
    if (pressed[ACTION_LAST_GROUP])
        sliders->chosen = page_of((page.first + count - 1) % count).first;
    sliders->chosen =
        (sliders->chosen + pressed[ACTION_NEXT_SETTING] - pressed[ACTION_LAST_SETTING] + count) % count;

    const amble_setting setting = setting_at(sliders->chosen);
    const int steps = pressed[ACTION_MORE] - pressed[ACTION_LESS];
    if (steps != 0)
        slide(simulation, &setting, slider_fraction(simulation, &setting) + (float)steps / KEY_STEPS);
    if (pressed[ACTION_RESET]) {
        amble_archetype_set(simulation->archetype, setting.name, simulation->first_settings[sliders->chosen],
                            NULL);
        simulation->is_pinned[sliders->chosen] = false;
        sliders->is_touched[sliders->chosen] = true;
    }
    if (pressed[ACTION_SAVE])
        save(sliders, simulation);
    obey_pointer(sliders, controls, screen, simulation);
}

/// Breaks the text between words, and always takes two rows.
static void write_paragraph(Card *card, Arena *arena, Color color, const char *text)
{
    const int room = hud_scaled(card->hud, 0, 0, WIDTH - 2 * PADDING, 0).width;
    char *first = arena_format(arena, "%s", text);
    for (char *space; font_width(card->hud->text, first) > room && (space = strrchr(first, ' '));)
        *space = 0;
    const char *rest = text + strlen(first);
    card_row(card, color, first);
    card_row(card, color, rest + (*rest == ' '));
}

void sliders_add_card(const Sliders *sliders, const Hud *hud, const Simulation *simulation, Frame *frame)
{
    Arena *arena = &frame->arena;
    const Page page = page_of(sliders->chosen);
    const amble_setting chosen = setting_at(sliders->chosen);
    const int prefix = group_length(chosen.name);
    Card card =
        card_add(hud, frame, -MARGIN, MARGIN, WIDTH, HEAD_HEIGHT + (page.count + 4) * ROW + 2 * GROUP_GAP);
    card_text(&card, hud->heading, 0, COLOR_TEXT, arena_format(arena, "%.*s", prefix, chosen.name));
    card.y += HEAD_HEIGHT;
    for (int index = page.first; index < page.first + page.count; index++) {
        const amble_setting setting = setting_at(index);
        const Color color = index == sliders->chosen ? COLOR_ACCENT : COLOR_DIM;
        card_cell(&card, 0, TRACK_INDENT - GROUP_GAP, color, setting.name + prefix + 1);
        card_bar(&card, TRACK_INDENT, TRACK_WIDTH, COLOR_KEY);
        card_bar(&card, TRACK_INDENT, TRACK_WIDTH * slider_fraction(simulation, &setting), color);
        card_text(&card, hud->text, TRACK_INDENT + TRACK_WIDTH + GROUP_GAP,
                  is_changed(simulation, index) ? COLOR_ACCENT : COLOR_TEXT,
                  arena_format(arena, "%.3g %s", (double)value_of(simulation, &setting), setting.unit));
        card.y += ROW;
    }
    card.y += GROUP_GAP;
    write_paragraph(&card, arena, COLOR_TEXT, chosen.help);
    card.y += GROUP_GAP;
    write_paragraph(&card, arena, COLOR_DIM,
                    sliders->news.message[0]
                        ? sliders->news.message
                        : "Drag a slider, or use Page Up and Down, then - and =. [ and ] change "
                          "the group, Backspace resets, Enter saves.");
}
