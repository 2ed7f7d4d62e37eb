#include "core/pipeline/action_cuts.h"

#include "core/analysis/action_clip.h"
#include "core/analysis/analysis.h"
#include "core/pipeline/report.h"
#include "core/rig/mirror.h"
#include "core/support/role_lookup.h"

#include <string.h>

/// Analyses the cut's poses alone, as if a manifest had given them the role.
static bool cut_take(Arena *arena, const Take *whole, ActionCut *cut, amble_error *error)
{
    Take *take = &cut->take;
    *take = (Take){.name = arena_format(arena, "%s at %.1f s", whole->name, (double)cut->from),
                   .rig = whole->rig,
                   .frame_count = cut->action.last - cut->action.first + 1,
                   .rate = whole->rate};
    take->locals = ARENA_COPY(arena, Transform, take_frame(whole, cut->action.first),
                              take->frame_count * whole->rig->skeleton.joint_count);
    if (!take_analyse_action(arena, take, role_parse(cut->action.role).kind, error))
        return false;
    take_analyse(arena, take);
    return true;
}

static bool has_glitch(const Take *take, const FoundAction *action)
{
    int spoilt = 0;
    for (int frame = action->first; frame <= action->last; frame++)
        spoilt += (take->tags[frame] & TAG_GLITCH) != 0;
    return 2 * spoilt > action->last - action->first;
}

void action_cuts_gather(ActionCuts *cuts, const UserClip *clip, const Take *take)
{
    Arena *arena = cuts->arena;
    for (int i = 0; i < clip->actions.count; i++) {
        ActionCut *cut = ARENA_PUSH(arena, cuts->list, cuts->count);
        FoundAction *action = &cut->action;
        *action = clip->actions.list[i];
        cut->plan = clip->plan;
        cut->from = clip->plan->time.from + (float)action->first / take->rate;
        cut->to = clip->plan->time.from + (float)action->last / take->rate;
        amble_error error = {"most of it is tagged as a glitch"};
        const bool is_spoilt =
            action->role && (has_glitch(take, action) || !cut_take(arena, take, cut, &error));
        // The clip's own texts last only while it is being baked.
        action->description =
            arena_format(arena, is_spoilt ? "%s, but %s" : "%s", action->description, error.message);
        action->remedy = arena_format(arena, "%s", action->role ? "a cleaner take" : action->remedy);
        action->role = is_spoilt ? NULL : action->role;
    }
}

/// The name of the clip that has a role on either foot, or NULL.
static const char *holder_of(const MotionSet *set, const char *role)
{
    const RoleEntry *entry = motion_set_find(set, arena_format(set->arena, "%s.left_foot", role));
    entry = entry ? entry : motion_set_find(set, arena_format(set->arena, "%s.right_foot", role));
    return entry ? motion_set_clip_name(set, entry) : NULL;
}

static bool is_best(const ActionCuts *cuts, const ActionCut *cut)
{
    for (const ActionCut *other = cuts->list; other < cuts->list + cuts->count; other++)
        if (other->action.role && strcmp(other->action.role, cut->action.role) == 0 &&
            other->action.cost < cut->action.cost)
            return false;
    return true;
}

static bool add_cut(Arena *arena, const ActionCut *cut, MotionSet *set, bool mirror, amble_error *error)
{
    Take take = cut->take;
    *ARENA_PUSH(arena, take.roles, take.role_count) =
        arena_format(arena, "%s.%s_foot", cut->action.role, cut->action.foot == SIDE_LEFT ? "left" : "right");
    const Take image = mirror ? take_mirror(arena, &take) : take;
    *ARENA_PUSH(arena, take.roles, take.role_count) = cut->action.role;
    return motion_set_add(set, &take, false, error) && (!mirror || motion_set_add(set, &image, false, error));
}

bool action_cuts_add(ActionCuts *cuts, MotionSet *set, bool mirror, amble_error *error)
{
    for (int pass = 0; pass < 2; pass++) { // The best take their roles, and then the rest learn who has them.
        for (int i = 0; i < cuts->count; i++) {
            ActionCut *cut = &cuts->list[i];
            if (!cut->action.role || is_best(cuts, cut) != (pass == 0))
                continue;
            cut->holder = holder_of(set, cut->action.role);
            if (!cut->holder && !add_cut(cuts->arena, cut, set, mirror, error))
                return false;
        }
    }
    return true;
}

/// Whether the advice that follows a take's next stretch will do for this one too.
static bool shares_remedy(const ActionCuts *cuts, const ActionCut *cut)
{
    return cut + 1 < cuts->list + cuts->count && cut[1].plan == cut->plan && !cut[1].action.role &&
           strcmp(cut[1].action.remedy, cut->action.remedy) == 0;
}

static void report_unused(const ActionCuts *cuts, const ActionCut *cut, Log log)
{
    Arena *arena = cuts->arena;
    const FoundAction *action = &cut->action;
    const char *span =
        arena_format(arena, "%s, %.1f to %.1f s", cut->plan->name, (double)cut->from, (double)cut->to);
    const char *clip = arena_format(arena, "\"animation\": %s, \"from\": %.2f, \"to\": %.2f",
                                    manifest_animation(arena, cut->plan), (double)cut->from, (double)cut->to);
    if (action->role) {
        log_note(log, "  %-28s %s, but \"%s\" has %s", span, action->description, cut->holder, action->role);
        log_note(log, "  %-28s to use it instead: {%s, \"roles\": [\"%s.%s_foot\"]}", "", clip, action->role,
                 action->foot == SIDE_LEFT ? "left" : "right");
    } else {
        log_note(log, "  %-28s %s", span, action->description);
        if (!shares_remedy(cuts, cut))
            log_note(log, "  %-28s record %s; or, for a montage: {%s, \"name\": \"...\"}", "", action->remedy,
                     clip);
    }
}

void action_cuts_report(const ActionCuts *cuts, Log log)
{
    const char *heading = "Traversals and rolls cut from capture:";
    for (int i = 0; i < cuts->count; i++) {
        const ActionCut *cut = &cuts->list[i];
        if (!cut->action.role || cut->holder)
            continue;
        if (heading)
            log_note(log, "%s", heading);
        heading = NULL;
        log_note(log, "  %-28s %-22s %s", cut->take.name, cut->action.role, cut->action.description);
    }
    heading = "Climbs, leaps and rolls that no action plays:";
    for (int i = 0; i < cuts->count; i++) {
        if (cuts->list[i].action.role && !cuts->list[i].holder)
            continue;
        if (heading)
            log_note(log, "%s", heading);
        heading = NULL;
        report_unused(cuts, &cuts->list[i], log);
    }
}
