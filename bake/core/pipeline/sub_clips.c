#include "core/pipeline/sub_clips.h"

#include "core/analysis/cut.h"
#include "core/analysis/motion_role.h"
#include "core/style/foot_slide.h"
#include "core/support/role_lookup.h"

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

/// The speed of the starter's forward cycle in a gait; 1 for standing.
static float usual_speed(const Starter *starter, RoleGait gait)
{
    const Take *cycle = starter_find(starter, role_name((Role){ROLE_CYCLE, gait, DIRECTION_FORWARD}).text);
    return cycle ? take_pace(cycle) : 1;
}

/// Whether a cut travels squarely in its role's direction. A stride that goes on a slant is one that wanders,
/// and no strafe.
static bool is_square(Role role, const Take *view)
{
    return role.kind != ROLE_CYCLE ||
           (role.direction <= DIRECTION_RIGHT &&
            fabsf(wrap_angle(take_heading(view) - direction_angle(role.direction))) < WIDEST_SLANT);
}

static SubClip *entry_for(SubClips *sub_clips, const char *role)
{
    for (int i = 0; i < sub_clips->count; i++)
        if (strcmp(sub_clips->list[i].role, role) == 0)
            return &sub_clips->list[i];
    SubClip *added = ARENA_PUSH(sub_clips->arena, sub_clips->list, sub_clips->count);
    *added = (SubClip){.role = arena_format(sub_clips->arena, "%s", role), .cost = INFINITY};
    return added;
}

static void keep(SubClips *sub_clips, SubClip *sub_clip, const Take *whole, Cut cut, float cost)
{
    arena_free(&sub_clip->arena);
    sub_clip->cost = cost;
    sub_clip->foot = cut_foot(whole, cut);
    sub_clip->take = cut_out(&sub_clip->arena, whole, cut);
    if (cut.kind != CUT_IDLE) // Straightening a path and closing a seam both drag the feet.
        take_remove_foot_slide(&sub_clip->take);
    sub_clip->take.name =
        arena_format(&sub_clip->arena, "%s at %.1f s", whole->name, (double)cut.first / whole->rate);
    // Motion matching has these frames in the take already, and gains only by a loop.
    for (int frame = 0; frame < sub_clip->take.frame_count && !(sub_clip->take.flags & CLIP_LOOPS); frame++)
        sub_clip->take.tags[frame] |= TAG_BLOCKED;
    for (; sub_clip > sub_clips->list && sub_clip[-1].cost > cost; sub_clip--) {
        const SubClip worse = sub_clip[-1];
        sub_clip[-1] = sub_clip[0];
        sub_clip[0] = worse;
    }
}

void sub_clips_gather(SubClips *sub_clips, const Take *take)
{
    Arena scratch = {0};
    int count;
    const Cut *cuts = cuts_find(&scratch, take, &count);
    for (int i = 0; i < count; i++) {
        const Take view = cut_view(&scratch, take, cuts[i]);
        const Role role = take_motion_role(&view, (RoleHint){0});
        if (!role_exists(role) || !role_suits(role, cuts[i].kind) || !is_square(role, &view))
            continue;
        const float cost = cut_cost(&scratch, take, cuts[i], usual_speed(sub_clips->starter, role.gait));
        SubClip *best = cost <= 1 ? entry_for(sub_clips, role_name(role).text) : NULL;
        if (best && cost < best->cost)
            keep(sub_clips, best, take, cuts[i], cost);
    }
    arena_free(&scratch);
}

Take sub_clip_with_roles(const SubClips *sub_clips, const SubClip *sub_clip, bool mirrored)
{
    const char *const feet[SIDE_COUNT] = {"left_foot", "right_foot"};
    const bool has_twin = mirrored && !strstr(sub_clip->role, "left") && !strstr(sub_clip->role, "right");
    Take take = sub_clip->take;
    *ARENA_PUSH(sub_clips->arena, take.roles, take.role_count) = sub_clip->role;
    if (has_twin && ROLE_TABLE[role_parse(sub_clip->role).kind].suffix == SUFFIX_FOOT)
        *ARENA_PUSH(sub_clips->arena, take.roles, take.role_count) =
            arena_format(sub_clips->arena, "%s.%s", sub_clip->role, feet[sub_clip->foot]);
    return take;
}

void sub_clips_free(SubClips *sub_clips)
{
    for (int i = 0; i < sub_clips->count; i++)
        arena_free(&sub_clips->list[i].arena);
}
