// A montage's notifies against a plain reference, over random clips, sections, rates, blends, stops, seeks,
// LODs and tick rates. The reference knows no weights or ticks: it walks a clip one small cell at a time.
#include "base/memory.h"
#include "core/support/text.h"
#include "montage/montage_edit.h"

#include <stdlib.h>
#include <string.h>

enum {
    CELLS_IN_A_SECOND = 120,
    CLIPS = 4,
    EVENTS = 10,
    SECTIONS = 3,
    SLOTS = 3,
    NONE = -1
};

/// From one cell's start to another's. An instant has no length.
typedef struct Cells {
    int first;
    int end;
    int next; ///< The section that follows a section.
} Cells;

typedef struct RandomClip {
    int index;
    int length;
    bool loops;
    Cells events[EVENTS];
    Cells sections[SECTIONS];
} RandomClip;

/// How often each thing has happened in a slot.
typedef struct Tally {
    int begun[CLIPS][EVENTS];
    int ended[CLIPS][EVENTS];
    int finished;
    int interrupted;
} Tally;

typedef struct Reference {
    const RandomClip *clip; ///< NULL while nothing runs.
    int number;             ///< That clip's among the random ones.
    int cell;
    double fraction; ///< Of that cell.
    double rate;
    int section;
    int next;
    uint32_t ending;
    bool is_open[EVENTS];
    bool was_open[EVENTS]; ///< At any moment of this tick.
    double finished_ago;   ///< In cells; INFINITY unless it has finished in this tick.
    Tally tally;
} Reference;

static const char *const EVENT_NAMES[EVENTS] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
static const char *const SECTION_NAMES[SECTIONS] = {"a", "b", "c"};

static void set_open(Reference *reference, int event, bool is_open)
{
    if (reference->is_open[event] != is_open)
        (is_open ? reference->tally.begun : reference->tally.ended)[reference->number][event]++;
    reference->is_open[event] = is_open;
}

static bool repeats(const Reference *reference)
{
    return reference->ending == AMBLE_ENDING_LOOP || (reference->ending == AMBLE_ENDING_DEFAULT &&
                                                      reference->section == NONE && reference->clip->loops);
}

static Cells span_of(const RandomClip *clip, int section)
{
    return section == NONE ? (Cells){0, clip->length, NONE} : clip->sections[section];
}

static void jump(Reference *reference, int section, int cell, double fraction)
{
    reference->section = section;
    reference->next = repeats(reference) ? NONE : span_of(reference->clip, section).next;
    reference->cell = span_of(reference->clip, section).first + cell;
    reference->fraction = fraction;
    for (int i = 0; i < EVENTS; i++) {
        const Cells event = reference->clip->events[i];
        set_open(reference, i, event.first < reference->cell + fraction && reference->cell < event.end);
    }
}

static void end(Reference *reference, int *count)
{
    if (!reference->clip)
        return;
    for (int i = 0; i < EVENTS; i++)
        set_open(reference, i, false);
    ++*count;
    reference->clip = NULL;
}

static void fire_at_cell(Reference *reference)
{
    for (int i = 0; i < EVENTS; i++) {
        const Cells event = reference->clip->events[i];
        if (event.first == reference->cell && event.end > event.first)
            set_open(reference, i, true);
        else if (event.first == reference->cell)
            reference->tally.begun[reference->number][i]++;
    }
}

static void leave_cell(Reference *reference, double cells_left)
{
    const RandomClip *clip = reference->clip;
    reference->cell++;
    reference->fraction = 0;
    for (int i = 0; i < EVENTS; i++)
        if (clip->events[i].end == reference->cell)
            set_open(reference, i, false);
    if (reference->cell == clip->length)
        fire_at_cell(reference);
    if (reference->cell < span_of(clip, reference->section).end)
        return;
    if (reference->next != NONE || repeats(reference)) {
        jump(reference, reference->next == NONE ? reference->section : reference->next, 0, 0);
        return;
    }
    end(reference, &reference->tally.finished);
    reference->finished_ago = cells_left;
}

static void advance(Reference *reference, double dt)
{
    memcpy(reference->was_open, reference->is_open, sizeof reference->was_open);
    reference->finished_ago = INFINITY;
    double left = dt * reference->rate * CELLS_IN_A_SECOND;
    while (left > 0 && reference->clip) {
        if (reference->fraction == 0)
            fire_at_cell(reference);
        for (int i = 0; i < EVENTS; i++)
            reference->was_open[i] |= reference->is_open[i];
        const double room = 1 - reference->fraction;
        reference->fraction += left;
        left -= room;
        if (left >= 0)
            leave_cell(reference, left);
    }
}

/// Within rounding of a cell's edge, a float may be on either side of it.
static bool is_clear(const Reference *reference)
{
    const double margin = 0.02;
    return reference->clip ? reference->fraction > margin && reference->fraction < 1 - margin
                           : reference->finished_ago > margin;
}

// The trial

typedef struct Trial {
    Random random;
    Actor actor;
    RandomClip clips[CLIPS];
    Reference references[SLOTS];
    Tally tallies[SLOTS];
    int comparisons;
    int event_count;
    int overflows;
} Trial;

static int by_first(const void *a, const void *b)
{
    return ((const Cells *)a)->first - ((const Cells *)b)->first;
}

/// Often at an end of the clip, where blends are.
static int random_cell(Random *random, int length)
{
    const int kind = random_below(random, 4);
    return kind == 0   ? random_below(random, 4)
           : kind == 1 ? length - random_below(random, 4)
                       : random_below(random, length + 1);
}

static Labelled labelled(const char *name, Cells cells)
{
    return (Labelled){name, (float)cells.first / CELLS_IN_A_SECOND, (float)cells.end / CELLS_IN_A_SECOND,
                      cells.next};
}

static void label_clip(Arena *arena, amble_pack *pack, RandomClip *clip, Random *random)
{
    for (int i = 0; i < EVENTS; i++) {
        const int first = random_cell(random, clip->length);
        const int lengths[] = {0, 3, 1 + random_below(random, clip->length)}; // Three cells are 25 ms.
        clip->events[i] =
            (Cells){first, int_min(first + lengths[random_below(random, 3)], clip->length), NONE};
    }
    qsort(clip->events, EVENTS, sizeof(Cells), by_first);
    Labelled events[EVENTS];
    Labelled sections[SECTIONS];
    for (int i = 0; i < EVENTS; i++)
        events[i] = labelled(EVENT_NAMES[i], clip->events[i]);
    for (int i = 0; i < SECTIONS; i++) { // They often share their edges with events.
        const int first = int_min(clip->events[random_below(random, EVENTS)].end, clip->length - 24);
        const int end = int_max(clip->events[random_below(random, EVENTS)].first, first + 24);
        clip->sections[i] = (Cells){first, end, random_below(random, SECTIONS + 1) - 1};
        sections[i] = labelled(SECTION_NAMES[i], clip->sections[i]);
    }
    edit_set_events(arena, pack, clip->index, events, EVENTS);
    edit_add_sections(arena, pack, clip->index, sections, SECTIONS);
}

static void choose_clips(Trial *trial, Arena *arena)
{
    amble_pack *pack = trial->actor.pack;
    pack->section_count = 0;
    for (int i = 0; i < CLIPS;) {
        const int index = random_below(&trial->random, pack->clip_count / CLIPS) * CLIPS + i;
        const Clip *clip = &pack->clips[index];
        if (clip->rate != 30 || clip->frame_count < 10 || clip->frame_count > 70)
            continue;
        trial->clips[i] = (RandomClip){index, (int)(clip->frame_count - 1) * 4, .loops = clip_loops(clip)};
        label_clip(arena, pack, &trial->clips[i++], &trial->random);
    }
}

static float random_blend(Random *random)
{
    const float blends[] = {0, -1, random_range(random, 0.01f, 2)};
    return blends[random_below(random, 3)];
}

static const char *section_name(int section)
{
    return section == NONE ? NULL : SECTION_NAMES[section];
}

static void play(Trial *trial, uint32_t slot, int section)
{
    Random *random = &trial->random;
    Reference *reference = &trial->references[slot];
    const int number = random_below(random, CLIPS);
    const RandomClip *clip = &trial->clips[number];
    const Cells span = span_of(clip, section);
    const int cell = random_below(random, 2) * random_below(random, span.end - span.first);
    const double fraction = cell > 0 ? 0.5 : 0;
    amble_montage montage = {sizeof montage, slot, (uint32_t)clip->index, .section = section_name(section),
                             .start_time = (float)((cell + fraction) / CELLS_IN_A_SECOND)};
    montage.rate = random_range(random, 0.3f, 3);
    montage.blend_in = random_blend(random);
    montage.blend_out = random_blend(random);
    montage.ending = (uint32_t)random_below(random, AMBLE_ENDING_LOOP + 1);
    CHECK(amble_montage_play(trial->actor.archetype, trial->actor.character, &montage, NULL));
    end(reference, &reference->tally.interrupted);
    *reference =
        (Reference){clip, number, .rate = montage.rate, .ending = montage.ending, .tally = reference->tally};
    jump(reference, section, cell, fraction);
}

static void seek(Trial *trial, uint32_t slot, int section)
{
    Reference *reference = &trial->references[slot];
    const Cells span = span_of(reference->clip, section);
    const int cell = random_below(&trial->random, span.end - span.first);
    CHECK(amble_montage_seek(trial->actor.archetype, trial->actor.character, slot, section_name(section),
                             ((float)cell + 0.5f) / CELLS_IN_A_SECOND, NULL));
    const Reference before = *reference;
    jump(reference, section, cell, 0.5);
    reference->next = section == before.section ? before.next : reference->next;
}

static void give_command(Trial *trial, uint32_t slot)
{
    Random *random = &trial->random;
    Actor *actor = &trial->actor;
    Reference *reference = &trial->references[slot];
    const int section = random_below(random, SECTIONS + 1) - 1;
    const int command = reference->clip ? random_below(random, 6) : 0;
    if (command == 0) {
        play(trial, slot, section);
    } else if (command == 1) {
        amble_montage_stop(actor->character, slot, random_blend(random));
        end(reference, &reference->tally.interrupted);
    } else if (command == 2) {
        seek(trial, slot, section);
    } else if (command == 3) {
        reference->next = section;
        reference->ending = (uint32_t)random_below(random, AMBLE_ENDING_LOOP + 1);
        CHECK(amble_montage_queue(actor->archetype, actor->character, slot, NULL, section_name(section),
                                  reference->ending, NULL));
    } else if (command == 4) {
        const float rate =
            reference->fraction > 0 && random_below(random, 4) == 0 ? 0 : random_range(random, 0.3f, 3);
        reference->rate = rate;
        CHECK(amble_montage_set_rate(actor->character, slot, rate, NULL));
    } else {
        amble_character_set_detail(actor->character, (uint32_t)random_below(random, AMBLE_DETAIL_NONE + 1));
    }
}

/// Counts the tick's events. A window's beginnings and ends must take turns.
static void count_events(Trial *trial)
{
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(trial->actor.archetype, trial->actor.character, i, &event);
         i++) {
        if (event.slot < 0)
            continue;
        Tally *tally = &trial->tallies[event.slot];
        trial->event_count++;
        tally->finished += event.kind == AMBLE_EVENT_MONTAGE_FINISHED;
        tally->interrupted += event.kind == AMBLE_EVENT_MONTAGE_INTERRUPTED;
        if (event.kind != AMBLE_EVENT_CLIP && event.kind != AMBLE_EVENT_WINDOW_END)
            continue;
        int *begun = &tally->begun[event.clip % CLIPS][event.name[0] - '0'];
        int *ended = &tally->ended[event.clip % CLIPS][event.name[0] - '0'];
        ++*(event.kind == AMBLE_EVENT_CLIP ? begun : ended);
        if (event.kind == AMBLE_EVENT_WINDOW_END || event.duration > 0)
            CHECK(*begun - *ended == (event.kind == AMBLE_EVENT_CLIP));
    }
}

static void compare(Trial *trial, uint32_t slot, bool began_clear, const char *where)
{
    const Reference *reference = &trial->references[slot];
    if (memcmp(&trial->tallies[slot], &reference->tally, sizeof(Tally)) != 0)
        cr_assert_fail("%s: slot %u has other events", where, slot);
    for (int i = 0; i < EVENTS && began_clear; i++)
        if (amble_montage_in_window(trial->actor.archetype, trial->actor.character, slot, EVENT_NAMES[i]) !=
            reference->was_open[i])
            cr_assert_fail("%s: slot %u polls window %d wrongly", where, slot, i);
    trial->comparisons++;
}

static void run(Trial *trial, Arena *arena, int seed)
{
    Actor *actor = &trial->actor;
    const float hz =
        seed < 2 ? 10 + 230 * (float)seed : 10 * exponential(random_range(&trial->random, 0, logarithm(24)));
    const char *where = arena_format(arena, "seed %d at %g Hz", seed, hz);
    actor->context.dt = 1 / hz;
    for (int tick = 0; (float)tick < 6 * hz; tick++) {
        bool began_clear[SLOTS];
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            began_clear[slot] = tick == 0 || is_clear(&trial->references[slot]);
            for (int i = 0;
                 i < 3 && began_clear[slot] && random_range(&trial->random, 0, 1) < (i ? 0.3f : 2 / hz); i++)
                give_command(trial, slot);
        }
        amble_tick(&actor->context, actor->character, &actor->input, NULL);
        if (actor->character->gameplay.montages.events.lost > 0) { // Short loops in long ticks can overflow.
            trial->overflows++;
            return;
        }
        count_events(trial);
        for (uint32_t slot = 0; slot < SLOTS; slot++) {
            advance(&trial->references[slot], actor->context.dt);
            if (is_clear(&trial->references[slot]))
                compare(trial, slot, began_clear[slot], where);
        }
    }
}

Test(notify_reference, every_notify_comes_once_whatever_the_weights_and_the_tick_rate)
{
    static Trial trial;
    actor_open(&trial.actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_pack unedited = *trial.actor.pack;
    for (int seed = 0; seed < 150; seed++) {
        Arena arena = {0};
        trial.random = (Random){(uint64_t)seed + 1};
        memset(trial.references, 0, sizeof trial.references);
        memset(trial.tallies, 0, sizeof trial.tallies);
        choose_clips(&trial, &arena);
        run(&trial, &arena, seed);
        *trial.actor.pack = unedited;
        amble_character_destroy(trial.actor.archetype, trial.actor.character);
        trial.actor.character = amble_character_create(trial.actor.archetype, NULL, NULL);
        arena_free(&arena);
    }
    CHECK(trial.comparisons > 100000 && trial.event_count > 20000 && trial.overflows < 3);
    actor_close(&trial.actor);
}
