#include "core/pipeline/bake.h"

#include "core/analysis/motion_role.h"
#include "core/analysis/role_tags.h"
#include "core/pipeline/action_cuts.h"
#include "core/pipeline/assign.h"
#include "core/pipeline/conflicts.h"
#include "core/pipeline/default_plan.h"
#include "core/pipeline/defaults.h"
#include "core/pipeline/edits.h"
#include "core/pipeline/missing_clips.h"
#include "core/pipeline/montage_builder.h"
#include "core/pipeline/outrun.h"
#include "core/pipeline/overlay_builder.h"
#include "core/pipeline/sparse.h"
#include "core/pipeline/sub_clips.h"
#include "core/rig/clearance.h"
#include "core/rig/mirror.h"
#include "core/rig/retarget.h"
#include "core/rig/toes.h"
#include "core/starter/props.h"
#include "core/support/log.h"
#include "core/support/role_lookup.h"
#include "core/support/text.h"
#include "pack/action_notifies.h"
#include "pack/format.h"
#include "pack/items.h"

#include <amble/overlay.h>

typedef struct BakeContext {
    Arena *arena;
    Log log;
    const Manifest *manifest;
    Baked *baked;
    Starter starter;
    const Rig *rig;
    Writer writer;
    MotionSet set;
    SubClips sub_clips;
    OverlayBuilder overlays;
    ActionCuts action_cuts;
    Items items;
    Coverage capture; ///< What the takes that motion matching searches cover, without their mirror images.
    UserClip *clips;
    int clip_count;
    Take *unmirrored; ///< Takes with roles, whose mirror images wait until every clip has had its turn.
    int unmirrored_count;
} BakeContext;

static bool fail_at_clip(const UserClip *clip, amble_error *error)
{
    return FAIL_AT(error, "%s: clip \"%s\"", clip->plan->location, clip->plan->name);
}

static bool check_items(BakeContext *context, const ClipPlan *plan, amble_error *error)
{
    for (int i = 0; i < plan->role_count; i++)
        if (!items_add(&context->items, plan->roles[i]))
            return FAIL(error, "role \"%.80s\": a pack can have %d items, with names of 1 to %d bytes",
                        plan->roles[i], MAX_ITEMS - 1, ITEM_NAME_SIZE - 1);
    return true;
}

/// Lists a source file's clips, and classifies each that the manifest gives no role.
static bool recognise_file(BakeContext *context, const SourceFile *file, amble_error *error)
{
    const UserClip *clips = user_clips_of_file(context->arena, file);
    for (int i = 0; i < file->source.clip_count; i++) {
        UserClip *clip = ARENA_PUSH(context->arena, context->clips, context->clip_count);
        *clip = clips[i];
        clip->is_overlay_pose = overlay_builder_wants(&context->overlays, clip->plan->name);
        clip->classification.reason = clip->is_overlay_pose ? "it is an overlay's pose" : "it is additive";
        const bool is_open =
            clip->plan->role_count == 0 && !clip->is_overlay_pose && !clip->plan->reference.is_additive;
        if (!check_items(context, clip->plan, error) ||
            (is_open && !user_clip_recognise(context->arena, clip, error)))
            return fail_at_clip(clip, error);
    }
    return true;
}

static bool add_user_take(BakeContext *context, Arena *arena, const UserClip *clip, Take take,
                          amble_error *error)
{
    const ManifestAnswer mirror = clip->plan->mirror;
    const bool is_capture = clip->is_searched || clip->plan->root == ROOT_DERIVED;
    if (clip->file->is_character && context->capture.total > 0)
        coverage_block(arena, &context->capture, &take);
    else if (is_capture)
        coverage_add(&context->capture, &take);
    if (!motion_set_add(&context->set, &take, false, error))
        return false;
    // A limp must keep to its leg, and a weapon to its hand.
    if (mirror == ANSWER_NO || (mirror == ANSWER_OPEN && (context->manifest->no_mirror || clip->game_tags)))
        return true;
    if (take.role_count > 0 && !is_capture) {
        *ARENA_PUSH(context->arena, context->unmirrored, context->unmirrored_count) = take;
        return true;
    }
    Take image = take_mirror(arena, &take);
    if (take.role_count > 0)
        *ARENA_PUSH(context->arena, context->unmirrored, context->unmirrored_count) = image;
    return take.role_count > 0 || motion_set_add(&context->set, &image, false, error);
}

static bool bake_clip(BakeContext *context, Arena *arena, UserClip *clip, amble_error *error)
{
    ClipPlan *plan = clip->plan;
    Take source;
    if (!user_clip_shape(arena, clip, &source, error))
        return false;
    overlay_builder_offer(&context->overlays, &source);
    Take take = take_retarget(arena, &source, context->rig);
    if (!user_clip_analyse(arena, clip, &take, error))
        return false;
    // Any other clip's tags follow from its role, and must change if the user changes that.
    if (clip->is_searched)
        edits_record_tags(context->arena, plan, &take);
    if (user_clip_is_capture(clip)) {
        starter_complete(context->arena, &context->starter);
        sub_clips_gather(&context->sub_clips, &take);
    }
    action_cuts_gather(&context->action_cuts, clip, &take);
    clip->packed = context->writer.pack.clip_count;
    if (!add_user_take(context, arena, clip, take, error))
        return false;
    for (int i = 0; i < plan->role_count; i++) {
        Take part;
        if (user_clip_part(arena, &take, &plan->roles[i], &part) &&
            !add_user_take(context, arena, clip, part, error))
            return false;
    }
    return true;
}

/// Gives the roles that no whole clip has to the best sub-clips of the long takes.
static bool bake_sub_clips(BakeContext *context, amble_error *error)
{
    const bool mirror = !context->manifest->no_mirror;
    for (SubClip *sub_clip = context->sub_clips.list;
         sub_clip && sub_clip < context->sub_clips.list + context->sub_clips.count; sub_clip++) {
        if (motion_set_find(&context->set, sub_clip->role))
            continue;
        const Take take = sub_clip_with_roles(&context->sub_clips, sub_clip, mirror);
        if (!motion_set_add(&context->set, &take, true, error))
            return false;
        Take image = take_mirror(&sub_clip->arena, &take);
        image.role_count = 0;
        for (int i = 0; i < take.role_count && mirror; i++)
            if (!motion_set_has_name(&context->set, image.roles[i]))
                image.roles[image.role_count++] = image.roles[i];
        if (image.role_count > 0 && !motion_set_add(&context->set, &image, true, error))
            return false;
    }
    return true;
}

/// Bakes the clips of the source files, or with `of_character` those of the character's own file.
static bool bake_source_files(BakeContext *context, ImportedSources *sources, bool of_character,
                              amble_error *error)
{
    const int first = context->clip_count;
    for (const SourceFile *file = sources->files; file && file < sources->files + sources->file_count; file++)
        if (file->is_character == of_character && !recognise_file(context, file, error))
            return false;
    if (context->clip_count == first)
        return true;
    user_clips_set_aside(context->clips + first, context->clip_count - first);
    roles_assign(context->arena, context->clips + first, context->clip_count - first, &context->set);
    for (int i = first; i < context->clip_count; i++) {
        UserClip *clip = &context->clips[i];
        log_step(context->log, "Baking clips", i - first, context->clip_count - first);
        Arena scratch = {0};
        const bool baked =
            bake_clip(context, clip->plan->role_count > 0 ? context->arena : &scratch, clip, error);
        arena_free(&scratch);
        if (!baked)
            return fail_at_clip(clip, error);
        if (i + 1 == context->clip_count || clip[1].file != clip->file)
            arena_free(&sources->files[clip->file - sources->files].arena);
    }
    return true;
}

/// Adds the mirrored clips. One takes a role only if no clip has it, or only the other foot's variant. One
/// that takes none is kept for montages, and for motion matching only if it mirrors capture.
static bool bake_mirror_images(BakeContext *context, amble_error *error)
{
    const int own_count = context->set.count;
    for (int i = 0; i < context->unmirrored_count; i++) {
        const Take *take = &context->unmirrored[i];
        const bool is_capture = take->flags & CLIP_MIRRORED;
        Take image = is_capture ? *take : take_mirror(context->arena, take);
        const MotionSet own = {.entries = context->set.entries, .count = own_count};
        const bool is_plain_capture = is_capture && !role_has_item(take->roles[0]);
        const char **roles = image.roles;
        image.role_count = 0;
        for (int k = 0; k < take->role_count; k++) {
            const RoleEntry *holder = motion_set_find(&own, roles[k]);
            const bool is_other_foot =
                holder && strstr(holder->name, "_foot") && !motion_set_has_name(&own, roles[k]);
            if (!holder || is_other_foot)
                roles[image.role_count++] = roles[k];
        }
        take_add_tags(context->arena, &image, image.role_count > 0 || is_plain_capture ? 0 : TAG_BLOCKED);
        if (!motion_set_add(&context->set, &image, false, error))
            return false;
    }
    return true;
}

static void write_settings(BakeContext *context)
{
    const Manifest *resolved = &context->baked->resolved;
    for (int i = 0; i < resolved->setting_count; i++)
        writer_add_setting(&context->writer, resolved->settings[i].name, resolved->settings[i].value);
}

/// Adds the socket on the tip of the starter sword, unless the manifest has its own socket or its own sword.
static bool add_sword_tip(BakeContext *context, amble_error *error)
{
    const Manifest *manifest = context->manifest;
    SocketPlan tip = {.name = "sword.tip", .overlay = "sword"};
    for (int i = 0; i < manifest->socket_count; i++)
        if (strcmp(manifest->sockets[i].name, tip.name) == 0)
            return true;
    if (manifest_has_overlay(manifest, tip.overlay) || manifest->socket_count >= MAX_SOCKETS)
        return true;
    const amble_pack *pack = &context->writer.pack;
    const PackOverlay *sword = pack_overlay(pack, (uint32_t)amble_pack_find_overlay(pack, tip.overlay));
    tip.position.y = SWORD_LENGTH * sword->prop_size;
    return socket_write(&context->writer, &tip, error);
}

/// Adds the manifest's bone masks, sockets and response curves.
static bool add_tables(BakeContext *context, amble_error *error)
{
    const Manifest *manifest = context->manifest;
    for (int i = 0; i < manifest->mask_count; i++)
        if (!mask_write(&context->writer, &manifest->masks[i], error))
            return false;
    for (int i = 0; i < manifest->socket_count; i++)
        if (!socket_write(&context->writer, &manifest->sockets[i], error))
            return false;
    for (int i = 0; i < manifest->response_curve_count; i++) {
        const CurveEdit *curve = &manifest->response_curves[i];
        CurvePoint *points = ARENA_ARRAY(context->arena, CurvePoint, curve->key_count);
        for (int k = 0; k < curve->key_count; k++)
            points[k] = (CurvePoint){curve->keys[k].time, curve->keys[k].value};
        writer_add_response_curve(&context->writer, curve->name, points, curve->key_count);
    }
    return true;
}

static SearchPlan search_plan(const BakeContext *context)
{
    if (context->manifest->plan.choosers)
        return context->manifest->plan;
    const MotionSet *set = &context->set;
    OwnPaces paces = {0};
    for (RoleGait gait = GAIT_WALK; gait < GAIT_COUNT; gait++) {
        const RoleEntry *main = main_cycle(set, context->rig, gait);
        if (!main || main->is_cut)
            continue;
        int count = 0;
        paces.gaits[gait][count++] = take_pace(main->take);
        for (const RoleEntry *entry = set->entries;
             entry < set->entries + set->count && count < MAX_OWN_PACES; entry++)
            if (entry != main && entry->take && entry->speed > 0 && strcmp(entry->name, main->name) == 0)
                paces.gaits[gait][count++] = take_pace(entry->take);
    }
    return search_plan_for_paces(context->arena, &paces);
}

static bool add_search_plan(BakeContext *context, amble_error *error)
{
    SearchPlan plan = search_plan(context);
    NamedJoint *joints = ARENA_ARRAY(context->arena, NamedJoint, plan.joint_count);
    for (int i = 0; i < plan.joint_count; i++) {
        joints[i] = plan.joints[i];
        if (!writer_find_joint(&context->writer, joints[i].name, &joints[i].joint, error))
            return FAIL_AT(error, "matching.schemas");
    }
    plan.joints = joints;
    plan.facts = context->manifest->facts;
    plan.fact_count = context->manifest->fact_count;
    context->writer.pack.plan = plan;
    return true;
}

static void report_settings(const BakeContext *context)
{
    const Manifest *resolved = &context->baked->resolved;
    const char *settings = "";
    for (int i = 0; i < resolved->setting_count; i++)
        settings = text_listed(
            context->arena, settings,
            arena_format(context->arena, "%s %g", resolved->settings[i].name, resolved->settings[i].value));
    if (settings[0])
        log_note(context->log, "Settings: %s", settings);
}

static void summarise(const BakeContext *context, const Gaps *gaps, FrameCounts frames)
{
    const Manifest *resolved = &context->baked->resolved;
    log_end_steps(context->log);
    report_clips(context->arena, context->baked->outcomes, context->baked->outcome_count, gaps, context->log);
    action_cuts_report(&context->action_cuts, context->log);
    if (context->capture.total > 0)
        coverage_describe(context->arena, &context->capture, context->log);
    report_settings(context);
    for (const char **line = outrun_describe(context->arena, &context->capture, context->manifest); *line;
         line++)
        log_note(context->log, "note: %s", *line);
    conflicts_report(context->manifest, resolved, context->log);
    missing_clips_report(context->arena, &context->writer.pack, context->log);
    log_note(context->log, "Matching: %d frames to choose from; %d with matching.sparse", frames.dense,
             frames.sparse);
}

static void record_resolved(const BakeContext *context, const ImportedSources *sources)
{
    Baked *baked = context->baked;
    baked->resolved.character = sources->character;
    baked->resolved.plan = context->writer.pack.plan;
    for (int i = 0; i < sources->file_count; i++)
        if (!sources->files[i].is_character)
            *ARENA_PUSH(context->arena, baked->resolved.sources, baked->resolved.source_count) =
                sources->files[i].source;
    for (int i = 0; i < context->clip_count; i++)
        *ARENA_PUSH(context->arena, baked->outcomes, baked->outcome_count) =
            clip_outcome(context->arena, &context->clips[i], &context->set);
}

static bool check_traversal_count(const amble_pack *pack, amble_error *error)
{
    int count = 0;
    for (uint32_t clip = 0; clip < (uint32_t)pack->clip_count; clip++) {
        bool traverses = false;
        for (const ClipRole *role = pack->roles; role < pack->roles + pack->role_count; role++)
            traverses |= role->clip == clip &&
                         role_is_kind_of(role_without_item(pack_text(pack, role->name)), "traverse");
        count += traverses;
    }
    return count <= MAX_LEDGE_CLIPS ||
           FAIL(
               error,
               "there are %d traversal clips, with mirror images and the starter set's, over the limit of %d",
               count, MAX_LEDGE_CLIPS);
}

static void start_pack(BakeContext *context, const ImportedSources *sources)
{
    context->starter = starter_begin(context->arena, context->manifest->style);
    if (!context->manifest->no_starter_clips && !context->manifest->body_only)
        starter_complete(context->arena, &context->starter);
    Rig *lead = sources_target_rig(sources);
    if (lead)
        lead->girth = rig_girth(context->arena, lead);
    context->rig = lead ? rig_with_toes(context->arena, lead) : context->starter.rig;
    context->writer = writer_start(context->arena, context->rig);
}

/// The sources only show how the character stands, or give its skeleton.
static bool bake_body(BakeContext *context, const ImportedSources *sources, amble_error *error)
{
    Manifest *resolved = &context->baked->resolved;
    if (!manifest_suits_body(context->manifest, error))
        return false;
    start_pack(context, sources);
    context->writer.pack.plan = (SearchPlan){0};
    if (!add_tables(context, error))
        return false;
    defaults_find_for_body(context->arena, context->rig, context->manifest, resolved);
    write_settings(context);
    record_resolved(context, sources);
    log_end_steps(context->log);
    log_note(context->log, "A body of %d joints, with no clips: play it with --body",
             context->rig->skeleton.joint_count);
    report_settings(context);
    conflicts_report(context->manifest, resolved, context->log);
    return writer_finish(&context->writer, &context->baked->pack, error);
}

static bool bake_sources(BakeContext *context, ImportedSources *sources, amble_error *error)
{
    const bool fills_gaps = !context->manifest->no_starter_clips;
    start_pack(context, sources);
    context->set = (MotionSet){.arena = context->arena, .writer = &context->writer};
    context->sub_clips = (SubClips){.arena = context->arena, .starter = &context->starter};
    context->action_cuts.arena = context->arena;
    context->overlays = overlay_builder_start(context->arena, context->manifest);
    Gaps gaps = {&context->set,     context->rig,      &context->starter,
                 &context->capture, context->manifest, .log = context->log};
    if (!bake_source_files(context, sources, false, error) || !bake_sub_clips(context, error) ||
        !bake_source_files(context, sources, true, error) || !bake_sub_clips(context, error) ||
        !action_cuts_add(&context->action_cuts, &context->set, !context->manifest->no_mirror, error) ||
        !bake_mirror_images(context, error) || (fills_gaps && !gaps_fill(&gaps, error)))
        return false;
    if (context->writer.pack.clip_count == 0)
        return FAIL(error, "there are no clips to bake: give a source, or allow starter clips");
    motion_set_write(&context->set);
    if (!check_traversal_count(&context->writer.pack, error))
        return false;
    if (!overlay_builder_write(&context->overlays, &context->writer, context->rig, &context->starter,
                               fills_gaps, error) ||
        !additives_write(&context->writer, error) || !add_tables(context, error) ||
        (fills_gaps && !add_sword_tip(context, error)))
        return false;
    defaults_find(context->arena, &context->set, context->rig, &context->capture, context->manifest,
                  &context->baked->resolved);
    write_settings(context);
    FrameCounts frames;
    if (!add_search_plan(context, error) || !pack_validate(&context->writer.pack, error) ||
        !sparse_choose(context->arena, &context->writer.pack, &frames, error))
        return false;
    record_resolved(context, sources);
    summarise(context, &gaps, frames);
    return writer_finish(&context->writer, &context->baked->pack, error);
}

bool bake(Arena *arena, const Manifest *manifest, ImportedSources *sources, Log log, Baked *baked,
          amble_error *error)
{
    *baked = (Baked){.resolved = {.style = manifest->style,
                                  .body_only = manifest->body_only,
                                  .no_character_clips = manifest->no_character_clips,
                                  .no_starter_clips = manifest->no_starter_clips,
                                  .no_mirror = manifest->no_mirror,
                                  .facts = manifest->facts,
                                  .fact_count = manifest->fact_count,
                                  .no_mover_fit = manifest->no_mover_fit,
                                  .overlays = manifest->overlays,
                                  .overlay_count = manifest->overlay_count,
                                  .masks = manifest->masks,
                                  .mask_count = manifest->mask_count,
                                  .sockets = manifest->sockets,
                                  .socket_count = manifest->socket_count,
                                  .response_curves = manifest->response_curves,
                                  .response_curve_count = manifest->response_curve_count}};
    BakeContext context = {.arena = arena, .log = log, .manifest = manifest, .baked = baked};
    const bool done =
        manifest->body_only ? bake_body(&context, sources, error) : bake_sources(&context, sources, error);
    sub_clips_free(&context.sub_clips);
    return done;
}
