#include "playground/hud.h"

#include "core/support/text.h"
#include "playground/search_cards.h"

#include <amble/traversal.h>

#include <string.h>

enum {
    STATUS_WIDTH = 250,
    CLIPS_WIDTH = 340,
    CONTROLS_WIDTH = 220,
    KEY_WIDTH = 82,
    MAX_CLIP_ROWS = 8,
    MENU_WIDTH = 170,
    MAX_MENU_ROWS = 16,
};

static const float NEAREST_SIGN = 4.5f; ///< A nearer one would hang over the character.
static const float FURTHEST_SIGN = 18;

static const char *describe_time(const Playground *playground, Arena *arena)
{
    const Scenario *scenario = playground->simulation->scenario;
    const bool *on = playground->controls.on;
    const char *pace = on[ACTION_SLOW_MOTION] ? ", slow motion" : "";
    pace = on[ACTION_PAUSE] ? ", paused" : pace;
    if (timeline_is_open(&playground->timeline))
        return arena_format(arena, "Replaying %.2f s%s", playground->interpolated.time, pace);
    if (playground_is_scripted(playground))
        return arena_format(arena, "%.2f of %g s played%s", playground->interpolated.time, scenario->duration,
                            pace);
    return arena_format(arena, "You have control%s", pace);
}

/// Returns where the next card may start.
static int add_status(const Hud *hud, const Playground *playground, Frame *frame)
{
    const Simulation *simulation = playground->simulation;
    const amble_motion *motion = &simulation->motion;
    const bool *on = playground->controls.on;
    amble_state state = {.size = sizeof state};
    amble_character_state(simulation->archetype, simulation->character, &state);
    amble_obstacle obstacle = {.size = sizeof obstacle};
    amble_traversal_read(simulation->character, &obstacle);
    const int rows = 5 + 2 * (state.previous[0] != 0) + 2 * (obstacle.height != 0);
    Card card = card_add(hud, frame, MARGIN, MARGIN, STATUS_WIDTH, rows * ROW + GROUP_GAP);
    card_text(&card, hud->heading, 0, COLOR_TEXT, "Amble");
    card.y += ROW + GROUP_GAP;
    card_row(&card, on[ACTION_PAUSE] || on[ACTION_SLOW_MOTION] ? COLOR_ACCENT : COLOR_TEXT,
             describe_time(playground, &frame->arena));
    card_row(&card, COLOR_DIM,
             arena_format(&frame->arena, "%.1f m/s, %s%s",
                          (double)vec3_length(vec3_flat(vec3_load(motion->velocity))),
                          simulation_mode(simulation), motion->crouched ? ", crouched" : ""));
    card_row(&card, COLOR_DIM,
             timeline_is_open(&playground->timeline)
                 ? "from a recording"
                 : arena_format(&frame->arena, "%.0f \u00b5s a tick at %g Hz", 1e6 * playground->tick_seconds,
                                simulation->scenario->hz));
    card_row(&card, COLOR_TEXT,
             arena_format(&frame->arena, "%s controller%s%s", controller_name(simulation->controller),
                          state.name[0] ? ": " : "", state.name));
    if (state.previous[0]) {
        card_row(&card, COLOR_DIM, arena_format(&frame->arena, "from %s, because", state.previous));
        card_row(&card, COLOR_DIM, state.reason);
    }
    if (obstacle.height != 0) {
        card_row(&card, COLOR_TEXT, obstacle.refusal ? "Last climb refused:" : "Last climb:");
        card_row(&card, COLOR_DIM,
                 obstacle.refusal ? obstacle.text
                                  : arena_format(&frame->arena, "%s, %.2f m high", obstacle.text,
                                                 (double)obstacle.height));
    }
    return card.y + PADDING + 2 * MARGIN;
}

static void add_clips(const Hud *hud, const Simulation *simulation, Frame *frame)
{
    amble_playing playing[MAX_CLIP_ROWS];
    int count = 0;
    for (; count < MAX_CLIP_ROWS; count++) {
        playing[count].size = sizeof(amble_playing);
        if (!amble_character_playing(simulation->archetype, simulation->character, count, &playing[count]))
            break;
    }
    const int row_height = 2 * ROW + GROUP_GAP;
    Card card =
        card_add(hud, frame, MARGIN, -MARGIN, CLIPS_WIDTH, int_max(count, 1) * row_height - GROUP_GAP);
    // The newest is at the bottom, where it stays put as older ones come and go.
    for (int i = count - 1; i >= 0; i--) {
        const amble_playing *clip = &playing[i];
        card_row(&card, COLOR_TEXT, playing_clip_name(simulation->pack, clip));
        card_bar(&card, 0, KEY_WIDTH - 8, COLOR_KEY);
        card_bar(&card, 0, (KEY_WIDTH - 8) * clamp(clip->weight, 0, 1), COLOR_ACCENT);
        card_text(&card, hud->text, KEY_WIDTH, COLOR_DIM,
                  arena_format(&frame->arena, "%.0f%%  %.2f s  \u00d7%.2f  %s", 100.0 * clip->weight,
                               (double)clip->time, (double)clip->rate, clip->label));
        card.y += ROW + GROUP_GAP;
    }
}

/// Beside the status. A longer list scrolls with the choice.
static void add_overlay_menu(const Hud *hud, const Playground *playground, Frame *frame)
{
    const amble_pack *pack = playground->simulation->pack;
    const int rows = int_min(pack->overlay_count + 1, MAX_MENU_ROWS);
    const int first = int_clamp((int)playground->overlay - rows / 2, 0, pack->overlay_count + 1 - rows);
    Card card = card_add(hud, frame, 2 * MARGIN + STATUS_WIDTH, MARGIN, MENU_WIDTH, rows * ROW);
    amble_overlay overlay = {.size = sizeof overlay};
    for (uint32_t index = (uint32_t)first;
         index < (uint32_t)(first + rows) && amble_pack_overlay(pack, index, &overlay); index++)
        card_row(&card, index == playground->overlay ? COLOR_ACCENT : COLOR_DIM, overlay.name);
}

static const char *binding_name(const Controls *controls, InputAction action)
{
    const Binding *binding = &BINDINGS[action];
    return controls->uses_gamepad && binding->button_name ? binding->button_name : binding->key_name;
}

static void write_binding(Card *card, const Controls *controls, InputAction action)
{
    const Hud *hud = card->hud;
    const Binding *binding = &BINDINGS[action];
    const char *name = binding_name(controls, action);
    const bool lit = controls->on[action] && action != ACTION_HELP;
    Rect cap = hud_scaled(hud, PADDING, card->y - 1, 10, ROW - 3);
    cap.width += font_width(hud->text, name);
    image_fill(&card->image, cap, 4 * hud->scale, lit ? COLOR_ACCENT : COLOR_KEY, 1);
    card_text(card, hud->text, 5, lit ? COLOR_PANEL : COLOR_TEXT, name);
    card_text(card, hud->text, KEY_WIDTH, lit ? COLOR_TEXT : COLOR_DIM, binding->help);
    card->y += ROW;
}

static int gap_after(InputAction action)
{
    return action == ACTION_DIE || action == ACTION_SHOULDER || action == ACTION_SLOW_MOTION ||
                   action == ACTION_TARGETS
               ? GROUP_GAP
               : 0;
}

static void add_bindings(const Hud *hud, const Controls *controls, const InputAction *actions, int count,
                         int right, Frame *frame)
{
    int height = count * ROW - 4;
    for (int i = 0; i < count - 1; i++)
        height += gap_after(actions[i]);
    Card card = card_add(hud, frame, -right, MARGIN, CONTROLS_WIDTH, height);
    for (int i = 0; i < count; i++) {
        write_binding(&card, controls, actions[i]);
        card.y += gap_after(actions[i]);
    }
}

static void add_controls(const Hud *hud, const Playground *playground, Frame *frame)
{
    const Controls *controls = &playground->controls;
    InputAction actions[ACTION_COUNT];
    int count = 0;
    for (InputAction action = 0; action < ACTION_POINT; action++) {
        const bool works =
            (action != ACTION_NEXT_STATION && action != ACTION_USE) || playground->park.station_count > 0;
        const bool applies = action < ACTION_NO_MATCHING || action > ACTION_NO_STRIDE ||
                             playground->simulation->controller == AMBLE_CONTROLLER_DISTANCE;
        if (works && applies && (controls->on[ACTION_HELP] || action == ACTION_HELP))
            actions[count++] = action;
    }
    // What does not fit under the first card goes in a second, beside it.
    const int room = (int)((float)frame->height / hud->scale) - 2 * MARGIN - 2 * PADDING - 4 * GROUP_GAP;
    const bool is_wide = (float)frame->width / hud->scale > 4 * CONTROLS_WIDTH;
    const int rows = is_wide ? int_max(room / ROW, (count + 1) / 2) : count;
    for (int first = 0; first < count; first += rows)
        add_bindings(hud, controls, actions + first, int_min(rows, count - first),
                     MARGIN + (first > 0) * (CONTROLS_WIDTH + GROUP_GAP), frame);
}

/// One line of text, centred on the top of a spot in the frame's pixels.
static void add_label(const Hud *hud, Frame *frame, Spot spot, Color color, const char *text)
{
    const Rect inset = hud_scaled(hud, 9, 4, 0, ROW + 3);
    const int width = font_width(hud->text, text) + 2 * inset.x;
    const Image image =
        hud_add_panel(hud, frame, (Rect){(int)spot.x - width / 2, (int)spot.y, width, inset.height});
    font_draw(hud->text, &image, (Rect){inset.x, inset.y, width, 0}, color, text);
}

/// What the use key would do, or else what a key has just done.
static void add_prompt(const Hud *hud, const Playground *playground, Frame *frame)
{
    const Spot spot = {(float)frame->width / 2, 0.93f * (float)frame->height};
    if (playground->reloader && playground->reloader->state == RELOAD_WORKING)
        add_label(hud, frame, spot, COLOR_DIM, playground->reloader->pack_path ? "Loading..." : "Baking...");
    else if (playground->notice_left > 0)
        add_label(hud, frame, spot, COLOR_TEXT, playground->notice.message);
    else if (playground->offer != OFFER_NONE)
        add_label(hud, frame, spot, COLOR_ACCENT,
                  arena_format(&frame->arena, "%s: %s", binding_name(&playground->controls, ACTION_USE),
                               offer_text(playground->offer)));
}

/// It stays until the files are mended. It is broken between words, to fit the window.
static void add_reload_error(const Hud *hud, const Playground *playground, Frame *frame)
{
    const int row = hud_scaled(hud, 0, 0, 0, ROW + 4).height;
    const char *rest = arena_format(&frame->arena, "Not reloaded: %s",
                                    text_printable(&frame->arena, playground->reload_error.message));
    for (Spot spot = {(float)frame->width / 2, 0.72f * (float)frame->height}; *rest; spot.y += (float)row) {
        char *line = arena_format(&frame->arena, "%s", rest);
        for (char *space; font_width(hud->text, line) > frame->width / 2 && (space = strrchr(line, ' '));)
            *space = 0;
        add_label(hud, frame, spot, COLOR_ACCENT, line);
        rest += strlen(line) + (rest[strlen(line)] == ' ');
    }
}

static void add_signs(const Hud *hud, const Park *park, Frame *frame)
{
    const Lens lens = lens_create(&frame->view, frame->width, frame->height);
    for (const Station *station = park->stations; station < park->stations + park->station_count; station++) {
        const Vec3 sign = point_sub(point_add((Point){0, 0, 0}, station->sign), frame->origin);
        if (lens_depth(&lens, sign) < NEAREST_SIGN || vec3_distance(sign, lens.eye) > FURTHEST_SIGN)
            continue;
        add_label(hud, frame, lens_spot(&lens, sign), COLOR_TEXT, station->name);
    }
}

void hud_compose(Hud *hud, const Playground *playground, Frame *frame)
{
    hud_set_scale(hud, frame->scale);
    add_signs(hud, &playground->park, frame);
    const bool *on = playground->controls.on;
    const int below_status = add_status(hud, playground, frame);
    const bool explains =
        on[ACTION_SEARCH] && search_card_add(hud, playground->simulation, below_status, frame);
    const bool rewinds = timeline_is_open(&playground->timeline);
    if (playground->crowd_view.pool && !rewinds && !explains)
        crowd_view_add_card(&playground->crowd_view, hud, frame, below_status);
    if (on[ACTION_SETTINGS] && !rewinds)
        sliders_add_card(&playground->sliders, hud, playground->simulation, frame);
    else if (!explains || !query_card_add(hud, playground->simulation, rewinds ? -MARGIN : MARGIN, frame))
        add_controls(hud, playground, frame);
    if (playground->menu_left > 0 || on[ACTION_LAYERS])
        add_overlay_menu(hud, playground, frame);
    if (on[ACTION_CLIPS])
        add_clips(hud, playground->simulation, frame);
    if (playground->reload_error.message[0])
        add_reload_error(hud, playground, frame);
    if (rewinds)
        timeline_add_card(&playground->timeline, hud, frame);
    else
        add_prompt(hud, playground, frame);
}
