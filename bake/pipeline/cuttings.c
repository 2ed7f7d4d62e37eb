#include "pipeline/cuttings.h"

#include "analysis/cut.h"
#include "pipeline/job.h"

#include <string.h>

static const char *const ACTIONS[] = {
    [CUT_IDLE] = ".idle",  [CUT_CYCLE] = ".cycle.",    [CUT_START] = ".start.",
    [CUT_STOP] = ".stop.", [CUT_REVERSAL] = ".pivot.", [CUT_TURN] = ".turn.",
};

static bool role_suits(const char *role, CutKind kind)
{
    return strstr(role, ACTIONS[kind]) || (kind == CUT_REVERSAL && strstr(role, ".corner."));
}

/// That of the starter's forward cycle in the role's gait; 1 for standing.
static float usual_speed(Arena *arena, const Starter *starter, const char *role)
{
    const Take *cycle =
        starter_find(starter, arena_format(arena, "%.*s.cycle.forward", (int)strcspn(role, "."), role));
    return cycle ? take_pace(cycle) : 1;
}

static Cutting *place_for(Cuttings *cuttings, const char *role)
{
    for (int i = 0; i < cuttings->count; i++)
        if (strcmp(cuttings->list[i].role, role) == 0)
            return &cuttings->list[i];
    Cutting *added = ARENA_PUSH(cuttings->arena, cuttings->list, cuttings->count);
    *added = (Cutting){.role = arena_format(cuttings->arena, "%s", role), .flaw = INFINITY};
    return added;
}

static void keep(Cuttings *cuttings, Cutting *cutting, const Take *whole, Cut cut, float flaw)
{
    arena_free(&cutting->arena);
    cutting->flaw = flaw;
    cutting->foot = cut_foot(whole, cut);
    cutting->take = cut_out(&cutting->arena, whole, cut);
    cutting->take.name =
        arena_format(&cutting->arena, "%s at %.1f s", whole->name, (double)cut.first / whole->rate);
    // Motion matching has these frames in the take already, and gains only by a loop.
    for (int frame = 0; frame < cutting->take.frame_count && !(cutting->take.flags & CLIP_LOOPS); frame++)
        cutting->take.tags[frame] |= TAG_BLOCKED;
    for (; cutting > cuttings->list && cutting[-1].flaw > flaw; cutting--) {
        const Cutting worse = cutting[-1];
        cutting[-1] = cutting[0];
        cutting[0] = worse;
    }
}

void cuttings_gather(Cuttings *cuttings, const Take *take)
{
    Arena scratch = {0};
    int count;
    const Cut *cuts = cuts_find(&scratch, take, &count);
    for (int i = 0; i < count; i++) {
        const Take view = cut_view(&scratch, take, cuts[i]);
        const char *role = take_job(&scratch, &view);
        if (!role || !role_suits(role, cuts[i].kind) || !starter_find(cuttings->starter, role))
            continue;
        const float flaw = cut_flaw(&scratch, take, cuts[i], usual_speed(&scratch, cuttings->starter, role));
        Cutting *best = flaw <= 1 ? place_for(cuttings, role) : NULL;
        if (best && flaw < best->flaw)
            keep(cuttings, best, take, cuts[i], flaw);
    }
    arena_free(&scratch);
}

Take cutting_cast(const Cuttings *cuttings, const Cutting *cutting, bool mirrored)
{
    const char *const feet[SIDE_COUNT] = {"left_foot", "right_foot"};
    const bool has_twin = mirrored && !strstr(cutting->role, "left") && !strstr(cutting->role, "right");
    Take take = cutting->take;
    *ARENA_PUSH(cuttings->arena, take.roles, take.role_count) = cutting->role;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const char *variant = arena_format(cuttings->arena, "%s.%s", cutting->role, feet[side]);
        if (starter_find(cuttings->starter, variant) && (side == cutting->foot || !has_twin))
            *ARENA_PUSH(cuttings->arena, take.roles, take.role_count) = variant;
    }
    return take;
}

void cuttings_free(Cuttings *cuttings)
{
    for (int i = 0; i < cuttings->count; i++)
        arena_free(&cuttings->list[i].arena);
}
