#include "controllers/clip_set.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ROLE = 160,
    STAND_INS = 3
};

static const char *const CARDINALS[CARDINAL_COUNT] = {"forward", "backward", "left", "right"};
static const char *const BACKING[SIDE_COUNT] = {"left.backing", "right.backing"};
static const char *const FEET[SIDE_COUNT] = {".left_foot", ".right_foot"};
static const char *const TURNS[SIDE_COUNT][TURN_STEPS] = {{"left_45", "left_90", "left_135", "left_180"},
                                                          {"right_45", "right_90", "right_135", "right_180"}};

/// Each tread's gait, then those that stand in for it.
static const char *const GAITS[TREAD_COUNT][STAND_INS] = {
    {"walk", "run"}, {"run", "walk", "sprint"}, {"sprint", "run", "walk"}, {"crouch", "walk", "run"}};

typedef struct Finder {
    const amble_pack *pack;
    const char *item;
} Finder;

static int find_exactly(const amble_pack *pack, const char *item, const char *role, const char *variant)
{
    char name[2 * LONGEST_ROLE];
    snprintf(name, sizeof name, "%s%s%s%s", item, item[0] ? ":" : "", role, variant);
    return pack_clip_for_role(pack, name);
}

static FootClips find_for_item(const amble_pack *pack, const char *item, const char *role)
{
    FootClips found;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const char *const variants[] = {FEET[side], "", FEET[side_other(side)]};
        found.clips[side] = NO_CLIP;
        for (int i = 0; i < 3 && found.clips[side] == NO_CLIP; i++)
            found.clips[side] = find_exactly(pack, item, role, variants[i]);
    }
    return found;
}

static FootClips find_pair(const Finder *finder, const char *role)
{
    const FootClips own = find_for_item(finder->pack, finder->item, role);
    return own.clips[0] != NO_CLIP || !finder->item[0] ? own : find_for_item(finder->pack, "", role);
}

static int find_one(const Finder *finder, const char *role, int fallback)
{
    const int clip = find_pair(finder, role).clips[0];
    return clip == NO_CLIP ? fallback : clip;
}

/// `way` may be empty.
static FootClips find_move(const Finder *finder, Tread tread, const char *action, const char *way)
{
    FootClips found = {{NO_CLIP, NO_CLIP}};
    // Where there is a crouch at all, an upright clip in its place would stand the body up for a moment.
    const bool keeps_low =
        tread == TREAD_CROUCH && way[0] && find_one(finder, "crouch.cycle.forward", NO_CLIP) != NO_CLIP;
    for (int i = 0; i < (keeps_low ? 1 : STAND_INS) && GAITS[tread][i] && found.clips[0] == NO_CLIP; i++) {
        char role[LONGEST_ROLE];
        snprintf(role, sizeof role, "%s.%s%s%s", GAITS[tread][i], action, way[0] ? "." : "", way);
        found = find_pair(finder, role);
    }
    return found;
}

static void find_tread(const Finder *finder, Tread tread, TreadClips *clips)
{
    for (Cardinal way = 0; way < CARDINAL_COUNT; way++) {
        clips->cycles[way] = find_move(finder, tread, "cycle", CARDINALS[way]).clips[0];
        if (clips->cycles[way] == NO_CLIP) // Warping turns it, or it plays backward.
            clips->cycles[way] = clips->cycles[CARDINAL_FORWARD];
        clips->starts[way] = find_move(finder, tread, "start", CARDINALS[way]);
        clips->stops[way] = find_move(finder, tread, "stop", CARDINALS[way]);
        clips->pivots[way] = find_move(finder, tread, "pivot", CARDINALS[way]);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int backing = find_move(finder, tread, "cycle", BACKING[side]).clips[0];
        clips->backing[side] = backing == NO_CLIP ? clips->cycles[CARDINAL_LEFT + side] : backing;
        for (int step = 0; step < TURN_STEPS; step++) {
            clips->turning_starts[side][step] = find_move(finder, tread, "start", TURNS[side][step]);
            clips->corners[side][step] = find_move(finder, tread, "corner", TURNS[side][step]);
        }
    }
    clips->jump = find_move(finder, tread, "jump", "");
}

static void find_turns(const Finder *finder, const char *stance, StanceClips *clips)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        char role[LONGEST_ROLE];
        snprintf(role, sizeof role, "%s.turn.%s", stance, TURNS[side][1]);
        clips->turns[side] = find_one(finder, role, NO_CLIP);
        snprintf(role, sizeof role, "%s.turn.%s", stance, TURNS[side][TURN_STEPS - 1]);
        clips->half_turns[side] = find_one(finder, role, NO_CLIP);
    }
}

static void find_stances(const Finder *finder, StanceClips *standing, StanceClips *crouched)
{
    standing->idle = find_one(finder, "stand.idle", find_one(finder, "stand.pose", NO_CLIP));
    standing->entry = find_one(finder, "crouch.exit", NO_CLIP);
    crouched->idle = find_one(finder, "crouch.idle", standing->idle);
    crouched->entry = find_one(finder, "crouch.enter", NO_CLIP);
    find_turns(finder, "stand", standing);
    find_turns(finder, "crouch", crouched);
}

/// Takes every variant. An item with its own idle has only its own breaks, which start and end in that idle.
static void find_breaks(const Finder *finder, ClipSet *set)
{
    const amble_pack *pack = finder->pack;
    const bool own = finder->item[0] && find_exactly(pack, finder->item, "stand.idle", "") != NO_CLIP;
    char prefix[LONGEST_ROLE];
    snprintf(prefix, sizeof prefix, "%s%sstand.break", own ? finder->item : "", own ? ":" : "");
    set->break_count = 0;
    for (int i = 0; i < pack->role_count && set->break_count < MAX_BREAKS; i++) {
        const int32_t clip = (int32_t)pack->roles[i].clip;
        bool wanted = strncmp(pack_text(pack, pack->roles[i].name), prefix, strlen(prefix)) == 0;
        for (int k = 0; k < set->break_count; k++)
            wanted = wanted && set->breaks[k] != clip;
        if (wanted)
            set->breaks[set->break_count++] = clip;
    }
}

void clip_set_find(ClipSet *set, const amble_pack *pack, const char *item)
{
    const Finder finder = {pack, item};
    for (Tread tread = 0; tread < TREAD_COUNT; tread++)
        find_tread(&finder, tread, &set->treads[tread]);
    find_stances(&finder, &set->stances[false], &set->stances[true]);
    find_breaks(&finder, set);
    set->standing_jump = find_pair(&finder, "stand.jump");
    set->rise = find_pair(&finder, "air.rise");
    set->apex = find_pair(&finder, "air.apex");
    set->fall = find_one(&finder, "air.fall", set->stances[false].idle);
    set->approach = find_one(&finder, "air.land", NO_CLIP);
    set->recovery = find_one(&finder, "stand.land.light", find_one(&finder, "stand.land", NO_CLIP));
    set->heavy_recovery = find_one(&finder, "stand.land.heavy", set->recovery);
    set->flail = find_one(&finder, "air.flail", set->fall);
}
