#include "playground/search_cards.h"

#include "base/memory.h"
#include "pack/search_plan.h"

#include <amble/matching.h>

#include <string.h>

enum {
    SEARCH_WIDTH = 340,
    QUERY_WIDTH = 470,
    COST_WIDTH = 52,
    BAR_WIDTH = 120,
    SHOWN_CANDIDATES = 4,
    MOST_CHOOSERS = 5,
};

static const Color CHANNEL_COLORS[] = {0x5aa9ff, 0x62d6c4, 0xb5e06a, 0xffd75e,
                                       0xf2f4f7, 0xff8c6b, 0xe58bff, 0xa7b1c0};
_Static_assert(COUNT_OF(CHANNEL_COLORS) == FEATURE_KINDS, "each kind of feature needs a colour");

static int channel_of(const amble_feature_cost *feature)
{
    int kind = 0;
    while (kind < FEATURE_KINDS - 1 && strcmp(FEATURE_NAMES[kind], feature->name) != 0)
        kind++;
    return kind;
}

static bool read_candidate(const Simulation *simulation, int rank, amble_candidate *candidate)
{
    candidate->size = sizeof *candidate;
    return amble_character_candidate(simulation->archetype, simulation->character,
                                     simulation->context.scratch, (uint32_t)rank, candidate);
}

/// A line for each chooser in which rows fired. Returns how many.
static int describe_rows(Arena *arena, const Simulation *simulation, const char *lines[MOST_CHOOSERS])
{
    amble_search_row row = {.size = sizeof row};
    const char *chooser = NULL;
    int count = 0;
    for (uint32_t i = 0; amble_character_search_row(simulation->archetype, simulation->character, i, &row);
         i++) {
        if (count > 0 && row.chooser == chooser)
            lines[count - 1] = arena_format(arena, "%s, %s", lines[count - 1], row.result);
        else if (count < MOST_CHOOSERS)
            lines[count++] = arena_format(arena, "%s: %s", chooser = row.chooser, row.result);
    }
    return count;
}

static void write_candidate(Card *card, Arena *arena, const amble_pack *pack,
                            const amble_candidate *candidate, float full_bar, Color color)
{
    const amble_playing clip = {.clip = candidate->clip};
    card_cell(card, 0, COST_WIDTH, color, arena_format(arena, "%.3f", (double)candidate->cost));
    card_text(card, card->hud->text, COST_WIDTH, color,
              arena_format(arena, "%.2f s in %s", (double)candidate->time, playing_clip_name(pack, &clip)));
    card->y += ROW - 3;
    float costs[FEATURE_KINDS] = {0};
    for (uint32_t i = 0; i < candidate->feature_count; i++)
        costs[channel_of(&candidate->features[i])] += candidate->features[i].cost;
    float indent = 0;
    for (int kind = 0; kind < FEATURE_KINDS; kind++) {
        const float width = BAR_WIDTH * costs[kind] / full_bar;
        card_bar(card, indent, width, CHANNEL_COLORS[kind]);
        indent += width;
    }
    card_text(card, card->hud->text, BAR_WIDTH + GROUP_GAP, COLOR_DIM,
              arena_format(arena, "%s, bias %+.2f", candidate->continuing ? "playing" : candidate->database,
                           (double)candidate->bias));
    card->y += ROW;
}

bool search_card_add(const Hud *hud, const Simulation *simulation, int top, Frame *frame)
{
    static const char *const INTERRUPTS[] = {"", ", new databases only", ", interrupting"};
    amble_search search = {.size = sizeof search};
    if (!amble_character_search(simulation->archetype, simulation->character, &search))
        return false;
    Arena *arena = &frame->arena;
    const char *rows[MOST_CHOOSERS];
    const int row_count = describe_rows(arena, simulation, rows);
    amble_candidate candidates[SHOWN_CANDIDATES];
    int count = 0;
    float full_bar = 1e-3f;
    for (; count < SHOWN_CANDIDATES && read_candidate(simulation, count, &candidates[count]); count++)
        full_bar = maximum(full_bar, candidates[count].cost - candidates[count].bias);

    Card card = card_add(hud, frame, MARGIN, top, SEARCH_WIDTH,
                         (2 + row_count) * ROW + count * (2 * ROW - 3) + GROUP_GAP);
    card_row(&card, COLOR_TEXT,
             arena_format(arena, "Searched at a pace of %.1f m/s%s", (double)search.pace,
                          INTERRUPTS[search.interrupt]));
    card_row(&card, COLOR_ACCENT, search.facts);
    for (int i = 0; i < row_count; i++)
        card_row(&card, COLOR_DIM, rows[i]);
    card.y += GROUP_GAP;
    for (int i = 0; i < count; i++)
        write_candidate(&card, arena, simulation->pack, &candidates[i], full_bar,
                        i == 0 ? COLOR_ACCENT : COLOR_TEXT);
    return true;
}

static const char *describe_vector(Arena *arena, const float values[3])
{
    return arena_format(arena, "%+.1f %+.1f %+.1f", (double)values[0], (double)values[1], (double)values[2]);
}

static void write_query_row(Card *card, Color color, const char *const cells[4])
{
    static const int COLUMNS[] = {0, 165, 285, 405, QUERY_WIDTH - 2 * PADDING};
    for (int i = 0; i < 4; i++)
        card_cell(card, COLUMNS[i], COLUMNS[i + 1] - COLUMNS[i], i == 0 ? color : COLOR_TEXT, cells[i]);
    card->y += ROW;
}

bool query_card_add(const Hud *hud, const Simulation *simulation, int y, Frame *frame)
{
    amble_candidate best;
    if (!read_candidate(simulation, 0, &best))
        return false;
    Arena *arena = &frame->arena;
    Card card = card_add(hud, frame, -MARGIN, y, QUERY_WIDTH, (int)(best.feature_count + 1) * ROW);
    write_query_row(&card, COLOR_TEXT, (const char *[]){"Feature", "Query", "Winner", "Cost"});
    for (const amble_feature_cost *feature = best.features; feature < best.features + best.feature_count;
         feature++) {
        const char *name = feature->bone
                               ? arena_format(arena, "%s %s", feature->name, feature->bone)
                               : arena_format(arena, "%s %.2f s", feature->name, (double)feature->time);
        write_query_row(&card, CHANNEL_COLORS[channel_of(feature)],
                        (const char *[]){name, describe_vector(arena, feature->query),
                                         describe_vector(arena, feature->frame),
                                         arena_format(arena, "%.3f", (double)feature->cost)});
    }
    return true;
}
