#include "core/pipeline/sub_clips.h"

#include "core/analysis/cut.h"
#include "core/analysis/motion_role.h"

#include <string.h>

static const float WIDEST_SLANT = 20 * DEGREES;

static bool role_suits(Role role, CutKind kind)
{
    static const RoleKind KINDS[] = {
        [CUT_IDLE] = ROLE_IDLE, [CUT_CYCLE] = ROLE_CYCLE,    [CUT_START] = ROLE_START,
        [CUT_STOP] = ROLE_STOP, [CUT_REVERSAL] = ROLE_PIVOT, [CUT_TURN] = ROLE_TURN};
    const char *action = ROLE_TABLE[role.kind].action;
    return strcmp(action, ROLE_TABLE[KINDS[kind]].action) == 0 ||
           (kind == CUT_REVERSAL && strcmp(action, ROLE_TABLE[ROLE_CORNER].action) == 0);
}

/// That of the starter's forward cycle in the role's gait; 1 for standing.
static float usual_speed(const Starter *starter, RoleGait gait)
{
    const Take *cycle = starter_find(starter, role_name((Role){ROLE_CYCLE, gait, DIRECTION_FORWARD}).text);
    return cycle ? take_pace(cycle) : 1;
}

/// A stride that is cut on a slant is one that wanders, and no strafe.
static bool is_square(Role role, const Take *view)
{
    return role.kind != ROLE_CYCLE ||
           (role.direction <= DIRECTION_RIGHT &&
            fabsf(wrap_angle(take_heading(view) - direction_angle(role.direction))) < WIDEST_SLANT);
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
        const Role role = take_motion_role(&view, (RoleHint){0});
        if (!role_exists(role) || !role_suits(role, cuts[i].kind) || !is_square(role, &view))
            continue;
        const float flaw = cut_flaw(&scratch, take, cuts[i], usual_speed(cuttings->starter, role.gait));
        Cutting *best = flaw <= 1 ? place_for(cuttings, role_name(role).text) : NULL;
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
    if (has_twin && ROLE_TABLE[role_parse(cutting->role).kind].suffix == SUFFIX_FOOT)
        *ARENA_PUSH(cuttings->arena, take.roles, take.role_count) =
            arena_format(cuttings->arena, "%s.%s", cutting->role, feet[cutting->foot]);
    return take;
}

void cuttings_free(Cuttings *cuttings)
{
    for (int i = 0; i < cuttings->count; i++)
        arena_free(&cuttings->list[i].arena);
}
