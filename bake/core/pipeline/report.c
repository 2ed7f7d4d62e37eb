#include "core/pipeline/report.h"

#include "core/support/log.h"
#include "core/support/role_lookup.h"
#include "core/support/text.h"

/// Why a role that the manifest gives will not be seen, or NULL.
static const char *idle_role_note(Arena *arena, const UserClip *clip, const char *name, const MotionSet *set)
{
    const RoleRow *row = &ROLE_TABLE[role_parse(name).kind];
    for (const RoleEntry *entry = set->entries; row->single && entry < set->entries + set->count; entry++)
        if (strcmp(entry->name, name) == 0 && entry->clip < clip->packed)
            return arena_format(arena, "%s takes one clip, and has \"%s\"", name,
                                motion_set_clip_name(set, entry));
    return NULL;
}

static const char *describe_root(const ClipPlan *plan)
{
    if (plan->in_place == ANSWER_YES)
        return "made on the spot";
    return plan->root == ROOT_AUTHORED  ? "authored root"
           : plan->root == ROOT_DERIVED ? "derived root"
                                        : "no root motion";
}

const char *manifest_animation(Arena *arena, const ClipPlan *plan)
{
    return plan->animation_name ? text_quoted(arena, plan->animation_name)
                                : arena_format(arena, "%d", plan->animation);
}

static const char *manifest_line(Arena *arena, const UserClip *clip)
{
    const Role role = role_exists(clip->classification.nearest) ? clip->classification.nearest
                                                                : (Role){ROLE_BREAK, GAIT_STAND, 0};
    return arena_format(arena, "{\"animation\": %s, \"roles\": [\"%s\"]}",
                        manifest_animation(arena, clip->plan), role_name(role).text);
}

ClipOutcome clip_outcome(Arena *arena, const UserClip *clip, const MotionSet *set)
{
    const ClipPlan *plan = clip->plan;
    ClipOutcome outcome = {clip->packed, clip->file->source.path, "", clip->classification.reason, NULL};
    if (clip->has_given_roles)
        outcome.reason = plan->role_count > 0 ? "the manifest" : "the manifest gives it no role";
    for (int i = 0; i < plan->role_count; i++) {
        const char *note = idle_role_note(arena, clip, plan->roles[i], set);
        outcome.use = text_listed(arena, outcome.use, plan->roles[i]);
        outcome.reason = note ? arena_format(arena, "%s, but %s", outcome.reason, note) : outcome.reason;
    }
    if (plan->role_count == 0 && clip->is_overlay_pose) {
        outcome.use = "overlay pose";
        outcome.reason = "the manifest";
    } else if (plan->role_count == 0 && !clip->is_searched &&
               (plan->reference.is_additive || plan->section_count + plan->event_count > 0)) {
        outcome.use = plan->reference.is_additive ? "additive montage" : "montage";
        outcome.reason = "the manifest";
    } else if (plan->role_count == 0) {
        outcome.use = clip->is_searched ? "motion matching" : "unused";
        outcome.fix = clip->is_searched ? NULL : manifest_line(arena, clip);
    }
    outcome.reason =
        arena_format(arena, "%s (%s, %s%s)", outcome.reason, plan->loops == ANSWER_YES ? "loop" : "once",
                     describe_root(plan), clip->lost_bind_pose ? ", first frame dropped as a T-pose" : "");
    return outcome;
}

/// Lists the roles of one kind of clip that the baker made from the user's.
static void report_made(const MotionSet *set, const char *title, bool cuts, Log log)
{
    for (const RoleEntry *entry = set->entries; entry && entry < set->entries + set->count; entry++) {
        const bool is_listed = cuts ? entry->is_cut && !strstr(entry->name, "_foot")
                                    : !entry->is_cut && entry->take && entry->flags & CLIP_MIRRORED;
        if (!is_listed)
            continue;
        log_note(log, "%-9s %-26s %s", title, entry->name, motion_set_clip_name(set, entry));
        title = "";
    }
}

/// Lists either the clips that are used or those that are not, and gives whether there were any.
static bool report_outcomes(Arena *arena, const ClipOutcome *outcomes, int count, bool unused,
                            const amble_pack *pack, Log log)
{
    const char *heading = NULL;
    for (const ClipOutcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        if ((outcome->fix != NULL) != unused)
            continue;
        const bool shares_file = (outcome > outcomes && outcome[-1].file == outcome->file) ||
                                 (outcome + 1 < outcomes + count && outcome[1].file == outcome->file);
        const char *file = shares_file ? arena_format(arena, " of %s", outcome->file) : "";
        if (!heading || strcmp(heading, file) != 0)
            log_note(log, "%s%s:", unused ? "Unused clips" : "Clips", file);
        heading = file;
        log_note(log, "  %-28s %-22s %s", pack_text(pack, pack->clips[outcome->clip].name), outcome->use,
                 outcome->reason);
        if (unused)
            log_note(log, "  %-28s %-22s to use it: %s", "", "", outcome->fix);
    }
    return heading != NULL;
}

void report_clips(Arena *arena, const ClipOutcome *outcomes, int count, const Gaps *gaps, Log log)
{
    const amble_pack *pack = &gaps->set->writer->pack;
    if (report_outcomes(arena, outcomes, count, true, pack, log))
        log_note(log,
                 "Those can still be played as montages. To give one a role, put its line in a manifest's "
                 "\"clips\" for its file, or add --write-manifest and edit its entry.");
    report_outcomes(arena, outcomes, count, false, pack, log);
    report_made(gaps->set, "Cut:", true, log);
    report_made(gaps->set, "Mirrored:", false, log);
    if (gaps->warped_count > 0)
        log_note(log, "Warped:   %d cycles from yours, for other speeds, directions and curves",
                 gaps->warped_count);
    if (gaps->starter_count > 0)
        log_note(log, "Starter:  %d clips fill the other roles%s; `amble inspect` lists them",
                 gaps->starter_count, gaps->is_styled ? ", with your posture and arms" : "");
    if (gaps->armed_count > 0)
        log_note(log, "          %d more stand and move with a weapon", gaps->armed_count);
    if (gaps->montage_count > 0)
        log_note(log, "          %d combat clips are there for montages", gaps->montage_count);
    if (gaps->blocked_count > 0)
        log_note(log, "          motion matching prefers your capture to %d generated clips",
                 gaps->blocked_count);
}
