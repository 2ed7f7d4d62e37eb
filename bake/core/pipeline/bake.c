#include "core/pipeline/bake.h"

#include "core/analysis/motion_role.h"
#include "core/analysis/role_tags.h"
#include "core/pipeline/assign.h"
#include "core/pipeline/conflicts.h"
#include "core/pipeline/default_plan.h"
#include "core/pipeline/defaults.h"
#include "core/pipeline/edits.h"
#include "core/pipeline/missing_clips.h"
#include "core/pipeline/overlay_builder.h"
#include "core/pipeline/sparse.h"
#include "core/pipeline/sub_clips.h"
#include "core/rig/clearance.h"
#include "core/rig/mirror.h"
#include "core/rig/retarget.h"
#include "core/rig/toes.h"
#include "core/support/log.h"
#include "core/support/text.h"
#include "pack/format.h"
#include "pack/items.h"

typedef struct Baker {
    Arena *arena;
    Log log;
    const Manifest *manifest;
    Baked *baked;
    Starter starter;
    const Rig *rig;
    Writer writer;
    MotionSet set;
    Cuttings cuttings;
    Outfit outfit;
    Items items;
    Coverage capture; ///< Of the takes that motion matching searches, without their mirror images.
    UserClip *clips;
    int clip_count;
    Take *unmirrored; ///< Takes with roles, whose mirror images wait until every clip has had its turn.
    int unmirrored_count;
} Baker;

static bool fail_at_clip(const UserClip *clip, amble_error *error)
{
    return FAIL_AT(error, "%s: clip \"%s\"", clip->plan->place, clip->plan->name);
}

static bool check_items(Baker *baker, const ClipPlan *plan, amble_error *error)
{
    for (int i = 0; i < plan->role_count; i++)
        if (!items_add(&baker->items, plan->roles[i]))
            return FAIL(error, "role \"%.80s\": a pack can have %d items, with names of 1 to %d bytes",
                        plan->roles[i], MAX_ITEMS - 1, ITEM_NAME_SIZE - 1);
    return true;
}

/// Lists a reel's clips, and gives a verdict to each that the manifest gives no role.
static bool recognise_reel(Baker *baker, const Reel *reel, amble_error *error)
{
    const UserClip *clips = user_clips_of_reel(baker->arena, reel);
    for (int i = 0; i < reel->source.clip_count; i++) {
        UserClip *clip = ARENA_PUSH(baker->arena, baker->clips, baker->clip_count);
        *clip = clips[i];
        clip->is_overlay_pose = outfit_wants(&baker->outfit, clip->plan->name);
        clip->verdict.reason = "it is an overlay's pose";
        const bool is_open = clip->plan->role_count == 0 && !clip->is_overlay_pose;
        if (!check_items(baker, clip->plan, error) ||
            (is_open && !user_clip_recognise(baker->arena, clip, error)))
            return fail_at_clip(clip, error);
    }
    return true;
}

static bool add_user_take(Baker *baker, Arena *arena, const UserClip *clip, Take take, amble_error *error)
{
    const ManifestAnswer mirror = clip->plan->mirror;
    const bool is_capture = clip->is_searched || clip->plan->root == ROOT_DERIVED;
    if (clip->reel->is_character && baker->capture.total > 0)
        coverage_block(arena, &baker->capture, &take);
    else if (is_capture)
        coverage_add(&baker->capture, &take);
    if (!motion_set_add(&baker->set, &take, false, error))
        return false;
    if (mirror == ANSWER_NO || (mirror == ANSWER_OPEN && baker->manifest->no_mirror))
        return true;
    if (take.role_count > 0 && !is_capture) {
        *ARENA_PUSH(baker->arena, baker->unmirrored, baker->unmirrored_count) = take;
        return true;
    }
    Take image = take_mirror(arena, &take);
    if (take.role_count > 0)
        *ARENA_PUSH(baker->arena, baker->unmirrored, baker->unmirrored_count) = image;
    return take.role_count > 0 || motion_set_add(&baker->set, &image, false, error);
}

static bool bake_clip(Baker *baker, Arena *arena, UserClip *clip, amble_error *error)
{
    ClipPlan *plan = clip->plan;
    Take source;
    if (!user_clip_shape(arena, clip, &source, error))
        return false;
    outfit_offer(&baker->outfit, &source);
    Take take = take_retarget(arena, &source, baker->rig);
    if (!user_clip_analyse(arena, clip, &take, error))
        return false;
    // Any other clip's tags follow from its role, and must change if the user changes that.
    if (clip->is_searched)
        edits_record_tags(baker->arena, plan, &take);
    if (clip->is_searched && !(take.flags & CLIP_LOOPS))
        cuttings_gather(&baker->cuttings, &take);
    clip->packed = baker->writer.pack.clip_count;
    if (!add_user_take(baker, arena, clip, take, error))
        return false;
    for (int i = 0; i < plan->role_count; i++) {
        Take part;
        if (user_clip_part(arena, &take, &plan->roles[i], &part) &&
            !add_user_take(baker, arena, clip, part, error))
            return false;
    }
    return true;
}

/// Gives the roles that no whole clip has to the best parts of the long takes.
static bool bake_cuttings(Baker *baker, amble_error *error)
{
    const bool mirror = !baker->manifest->no_mirror;
    for (Cutting *cutting = baker->cuttings.list;
         cutting && cutting < baker->cuttings.list + baker->cuttings.count; cutting++) {
        if (motion_set_find(&baker->set, cutting->role))
            continue;
        const Take take = cutting_cast(&baker->cuttings, cutting, mirror);
        if (!motion_set_add(&baker->set, &take, true, error))
            return false;
        Take image = take_mirror(&cutting->arena, &take);
        image.role_count = 0;
        for (int i = 0; i < take.role_count && mirror; i++)
            if (!motion_set_has_name(&baker->set, image.roles[i]))
                image.roles[image.role_count++] = image.roles[i];
        if (image.role_count > 0 && !motion_set_add(&baker->set, &image, true, error))
            return false;
    }
    return true;
}

/// Bakes the reels of the sources, or else the character's.
static bool bake_reels(Baker *baker, Footage *footage, bool of_character, amble_error *error)
{
    const int first = baker->clip_count;
    for (const Reel *reel = footage->reels; reel && reel < footage->reels + footage->reel_count; reel++)
        if (reel->is_character == of_character && !recognise_reel(baker, reel, error))
            return false;
    if (baker->clip_count == first)
        return true;
    roles_assign(baker->arena, baker->clips + first, baker->clip_count - first, &baker->set);
    for (int i = first; i < baker->clip_count; i++) {
        UserClip *clip = &baker->clips[i];
        log_step(baker->log, "Baking clips", i - first, baker->clip_count - first);
        Arena scratch = {0};
        const bool baked =
            bake_clip(baker, clip->plan->role_count > 0 ? baker->arena : &scratch, clip, error);
        arena_free(&scratch);
        if (!baked)
            return fail_at_clip(clip, error);
        if (i + 1 == baker->clip_count || clip[1].reel != clip->reel)
            arena_free(&footage->reels[clip->reel - footage->reels].arena);
    }
    return true;
}

/// A mirror image takes a role only where the cell is empty, or is the other foot's. One that takes none is
/// kept for montages, and for motion matching only if it is of capture.
static bool bake_mirror_images(Baker *baker, amble_error *error)
{
    const int own_count = baker->set.count;
    for (int i = 0; i < baker->unmirrored_count; i++) {
        const Take *take = &baker->unmirrored[i];
        const bool is_capture = take->flags & CLIP_MIRRORED;
        Take image = is_capture ? *take : take_mirror(baker->arena, take);
        const MotionSet own = {.entries = baker->set.entries, .count = own_count};
        const char **roles = image.roles;
        image.role_count = 0;
        for (int k = 0; k < take->role_count; k++) {
            const RoleEntry *holder = motion_set_find(&own, roles[k]);
            const bool is_other_foot =
                holder && strstr(holder->name, "_foot") && !motion_set_has_name(&own, roles[k]);
            if (!holder || is_other_foot)
                roles[image.role_count++] = roles[k];
        }
        take_add_tags(baker->arena, &image, image.role_count > 0 || is_capture ? 0 : TAG_BLOCKED);
        if (!motion_set_add(&baker->set, &image, false, error))
            return false;
    }
    return true;
}

static void add_settings(Baker *baker)
{
    Manifest *findings = &baker->baked->findings;
    defaults_find(baker->arena, &baker->set, baker->rig, &baker->capture, baker->manifest, findings);
    for (int i = 0; i < findings->setting_count; i++)
        writer_add_setting(&baker->writer, findings->settings[i].name, findings->settings[i].value);
}

static SearchPlan search_plan(const Baker *baker)
{
    if (baker->manifest->plan.choosers)
        return baker->manifest->plan;
    const MotionSet *set = &baker->set;
    OwnPaces paces = {0};
    for (RoleGait gait = GAIT_WALK; gait < GAIT_COUNT; gait++) {
        const RoleEntry *main = main_cycle(set, baker->rig, gait);
        if (!main || main->is_cut)
            continue;
        int count = 0;
        paces.gaits[gait][count++] = take_pace(main->take);
        for (const RoleEntry *entry = set->entries;
             entry < set->entries + set->count && count < MAX_OWN_PACES; entry++)
            if (entry != main && entry->take && entry->speed > 0 && strcmp(entry->name, main->name) == 0)
                paces.gaits[gait][count++] = take_pace(entry->take);
    }
    return search_plan_for_paces(baker->arena, &paces);
}

static void summarise(const Baker *baker, const Gaps *gaps, FrameCounts frames)
{
    const Manifest *findings = &baker->baked->findings;
    log_end_steps(baker->log);
    report_clips(baker->arena, baker->baked->outcomes, baker->baked->outcome_count, gaps, baker->log);
    if (baker->capture.total > 0)
        coverage_describe(baker->arena, &baker->capture, baker->log);
    const char *settings = "";
    for (int i = 0; i < findings->setting_count; i++)
        settings = text_listed(
            baker->arena, settings,
            arena_format(baker->arena, "%s %g", findings->settings[i].name, findings->settings[i].value));
    if (settings[0])
        log_note(baker->log, "Settings: %s", settings);
    conflicts_report(baker->manifest, findings, baker->log);
    shortfalls_report(baker->arena, &baker->writer.pack, baker->log);
    log_note(baker->log, "Matching: %d frames to choose from; %d with matching.sparse", frames.dense,
             frames.sparse);
}

static void record_findings(const Baker *baker, const Footage *footage)
{
    Baked *baked = baker->baked;
    baked->findings.character = footage->character;
    baked->findings.plan = baker->writer.pack.plan;
    for (int i = 0; i < footage->reel_count; i++)
        if (!footage->reels[i].is_character)
            *ARENA_PUSH(baker->arena, baked->findings.sources, baked->findings.source_count) =
                footage->reels[i].source;
    for (int i = 0; i < baker->clip_count; i++)
        *ARENA_PUSH(baker->arena, baked->outcomes, baked->outcome_count) =
            clip_outcome(baker->arena, &baker->clips[i], &baker->set);
}

static bool bake_footage(Baker *baker, Footage *footage, amble_error *error)
{
    const bool fills_gaps = !baker->manifest->no_starter_clips;
    baker->starter = starter_create(baker->arena);
    Rig *lead = footage_lead_rig(footage);
    if (lead)
        rig_measure_girth(baker->arena, lead);
    baker->rig = lead ? rig_with_toes(baker->arena, lead) : baker->starter.rig;
    baker->writer = writer_start(baker->arena, baker->rig);
    baker->set = (MotionSet){.arena = baker->arena, .writer = &baker->writer};
    baker->cuttings = (Cuttings){.arena = baker->arena, .starter = &baker->starter};
    baker->outfit = outfit_start(baker->arena, baker->manifest);
    Gaps gaps = {&baker->set, baker->rig, &baker->starter, &baker->capture, .log = baker->log};
    if (!bake_reels(baker, footage, false, error) || !bake_cuttings(baker, error) ||
        !bake_reels(baker, footage, true, error) || !bake_cuttings(baker, error) ||
        !bake_mirror_images(baker, error) || (fills_gaps && !gaps_fill(&gaps, error)))
        return false;
    if (baker->writer.pack.clip_count == 0)
        return FAIL(error, "there are no clips to bake: give a source, or allow starter clips");
    motion_set_write(&baker->set);
    if (!outfit_write(&baker->outfit, &baker->writer, baker->rig, &baker->starter, fills_gaps, error))
        return false;
    add_settings(baker);
    baker->writer.pack.plan = search_plan(baker);
    FrameCounts frames;
    if (!pack_validate(&baker->writer.pack, error) ||
        !sparse_choose(baker->arena, &baker->writer.pack, &frames, error))
        return false;
    record_findings(baker, footage);
    summarise(baker, &gaps, frames);
    return writer_finish(&baker->writer, &baker->baked->pack, error);
}

bool bake(Arena *arena, const Manifest *manifest, Footage *footage, Log log, Baked *baked, amble_error *error)
{
    *baked = (Baked){.findings = {.no_character_clips = manifest->no_character_clips,
                                  .no_starter_clips = manifest->no_starter_clips,
                                  .no_mirror = manifest->no_mirror,
                                  .overlays = manifest->overlays,
                                  .overlay_count = manifest->overlay_count}};
    Baker baker = {.arena = arena, .log = log, .manifest = manifest, .baked = baked};
    const bool done = bake_footage(&baker, footage, error);
    cuttings_free(&baker.cuttings);
    return done;
}
