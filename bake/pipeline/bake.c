#include "pipeline/bake.h"

#include "analysis/analysis.h"
#include "analysis/phases.h"
#include "analysis/stunts.h"
#include "base/memory.h"
#include "pack/format.h"
#include "pack/physique.h"
#include "pipeline/audition.h"
#include "pipeline/cast.h"
#include "pipeline/cuttings.h"
#include "pipeline/edits.h"
#include "pipeline/footage.h"
#include "pipeline/job.h"
#include "pipeline/outfit.h"
#include "pipeline/progress.h"
#include "pipeline/shortfalls.h"
#include "pipeline/sparse.h"
#include "pipeline/writer.h"
#include "rig/cycle.h"
#include "rig/mirror.h"
#include "rig/retarget.h"
#include "support/text.h"

#include <string.h>

typedef struct Bakery {
    Arena *arena;
    FILE *log;
    const Manifest *manifest;
    Manifest *findings;
    Starter starter;
    Audition audition;
    const Rig *rig;
    Writer writer;
    Cast cast;
    Cuttings cuttings;
    Outfit outfit;
    Coverage coverage; ///< Of the user's clips, without their mirror images.
    int starter_count;
    int blocked_count;
} Bakery;

static bool has_clip(const amble_pack *pack, const char *name)
{
    for (int i = 0; i < pack->clip_count; i++)
        if (strcmp(pack_text(pack, pack->clips[i].name), name) == 0)
            return true;
    return false;
}

/// Packs a take under a name that no other clip has.
static bool add_take(Bakery *bakery, Arena *arena, Take take, amble_error *error)
{
    const bool is_image = (take.flags & (CLIP_MIRRORED | CLIP_STARTER)) == CLIP_MIRRORED;
    const char *wanted = arena_format(arena, "%s%s", take.name, is_image ? " (mirrored)" : "");
    take.name = wanted;
    for (int number = 2; has_clip(&bakery->writer.pack, take.name); number++)
        take.name = arena_format(arena, "%s %d", wanted, number);
    cast_add(bakery->arena, &bakery->cast, &take, bakery->writer.pack.clip_count);
    return writer_add_take(&bakery->writer, &take, error);
}

static Take fit_to_character(const Bakery *bakery, Arena *arena, const Take *take)
{
    return take->rig == bakery->rig ? *take : take_retarget(arena, take, bakery->rig);
}

// The user's clips

/// The planned part of an animation on its own rig, with its loop closed and its travel added. What the plan
/// left open about those is filled in.
static bool shape_take(Arena *arena, const Reel *reel, ClipPlan *plan, Take *take, amble_error *error)
{
    if (!edits_cut(arena, &reel->takes[plan->animation], plan, take, error))
        return false;
    if (plan->roles && roles_are_stunts(plan->roles, plan->role_count))
        plan->loops = plan->in_place = ANSWER_NO;
    if (plan->loops == ANSWER_OPEN)
        plan->loops = answer_of(take_is_loop(take));
    if (plan->loops == ANSWER_YES)
        take_close_loop(arena, take);
    if (plan->in_place != ANSWER_NO)
        plan->in_place = answer_of(vec3_length(take_add_travel(take)) > 0);
    return edits_label(arena, plan, take, error);
}

static bool audition_clip(Bakery *bakery, Arena *arena, const Reel *reel, ClipPlan *plan, amble_error *error)
{
    if (plan->roles)
        return audition_reserve(&bakery->audition, plan, error);
    plan->roles = ARENA_ARRAY(bakery->arena, const char *, 0);
    Take take;
    if (!shape_take(arena, reel, plan, &take, error))
        return false;
    if (take_may_have_job(&take) && !outfit_wants(&bakery->outfit, plan->name)) {
        take_analyse_clip(arena, &take);
        edits_tag(plan, &take);
        audition_try(&bakery->audition, plan, &take);
    }
    return true;
}

/// Lays the manifest's tags and the role's over the analysis. Phases depend on the other tags, so they are
/// found afresh for every frame that the manifest gives none.
static void settle_tags(const Bakery *bakery, Arena *arena, const ClipPlan *plan, Take *take)
{
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] &= ~PHASE_TAGS;
    take_tag_spare_idle(take);
    if (take->role_count == 0 &&
        outfit_wants(&bakery->outfit, plan->name)) // Matching must not stand like that.
        for (int frame = 0; frame < take->frame_count; frame++)
            take->tags[frame] |= TAG_FIDGET;
    edits_tag(plan, take);
    take_tag_as_cast(&bakery->starter, take);

    Take found = *take;
    found.tags = ARENA_ARRAY(arena, uint32_t, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        found.tags[frame] = take->tags[frame] & ~PHASE_TAGS;
    phases_tag(&found);
    for (int frame = 0; frame < take->frame_count; frame++)
        if (!(take->tags[frame] & PHASE_TAGS))
            take->tags[frame] = found.tags[frame];
}

static bool bake_clip(Bakery *bakery, Arena *arena, const Reel *reel, ClipPlan *plan, amble_error *error)
{
    Take source;
    if (!shape_take(arena, reel, plan, &source, error))
        return false;
    outfit_offer(&bakery->outfit, &source);
    Take take = fit_to_character(bakery, arena, &source);
    take.roles = plan->roles;
    take.role_count = plan->role_count;
    if (roles_are_stunts(take.roles, take.role_count) && !take_analyse_stunt(arena, &take, error))
        return false;
    take_analyse_clip(arena, &take);
    settle_tags(bakery, arena, plan, &take);
    edits_record_tags(bakery->arena, plan, &take);
    coverage_add(&bakery->coverage, &take);
    if (take.role_count == 0 && !(take.flags & CLIP_LOOPS))
        cuttings_gather(&bakery->cuttings, &take);
    const bool mirror =
        plan->mirror == ANSWER_OPEN ? !bakery->manifest->no_mirror : plan->mirror == ANSWER_YES;
    return add_take(bakery, arena, take, error) &&
           (!mirror || add_take(bakery, arena, take_mirror(arena, &take), error));
}

/// Gives each step memory that lasts for one clip.
static bool for_each_clip(Bakery *bakery, const Reel *reel,
                          bool (*step)(Bakery *, Arena *, const Reel *, ClipPlan *, amble_error *),
                          amble_error *error)
{
    for (int i = 0; i < reel->source.clip_count; i++) {
        ClipPlan *plan = &reel->source.clips[i];
        Arena arena = {0};
        const bool done = step(bakery, &arena, reel, plan, error);
        arena_free(&arena);
        if (!done)
            return FAIL_AT(error, "%s: clip \"%s\"", plan->place, plan->name);
    }
    return true;
}

static bool bake_reels(Bakery *bakery, Footage *footage, amble_error *error)
{
    for (int i = 0; i < footage->reel_count; i++)
        if (!for_each_clip(bakery, &footage->reels[i], audition_clip, error))
            return false;
    audition_decide(&bakery->audition);
    for (int i = 0; i < footage->reel_count; i++) {
        Reel *reel = &footage->reels[i];
        progress_step(bakery->log, "Baking files", i, footage->reel_count);
        if (!for_each_clip(bakery, reel, bake_clip, error))
            return false;
        arena_free(&reel->arena);
        *ARENA_PUSH(bakery->arena, bakery->findings->sources, bakery->findings->source_count) = reel->source;
    }
    return true;
}

/// Gives the roles that no whole clip has to the best parts of the others.
static bool bake_cuttings(Bakery *bakery, amble_error *error)
{
    const bool mirror = !bakery->manifest->no_mirror;
    const int first_casting = bakery->cast.count;
    for (int i = 0; i < bakery->cuttings.count; i++) {
        Cutting *cutting = &bakery->cuttings.list[i];
        if (cast_has_kind(&bakery->cast, cutting->role))
            continue;
        const Take take = cutting_cast(&bakery->cuttings, cutting, mirror);
        const Take image = take_mirror(&cutting->arena, &take);
        if (!add_take(bakery, &cutting->arena, take, error))
            return false;
        if (mirror && cast_lacks_any(&bakery->cast, &image) &&
            !add_take(bakery, &cutting->arena, image, error))
            return false;
    }
    for (int i = first_casting; i < bakery->cast.count; i++)
        bakery->cast.castings[i].is_cut = true;
    return true;
}

// Starter clips

static bool bake_starter_take(Bakery *bakery, Arena *arena, const Take *source, amble_error *error)
{
    if (cast_supersede(bakery->arena, &bakery->cast, source) || bakery->manifest->no_starter_clips)
        return true;
    Take take = fit_to_character(bakery, arena, source);
    take.flags |= CLIP_STARTER;
    take_analyse(arena, &take);
    bakery->starter_count++;
    bakery->blocked_count += cast_block_covered(arena, &bakery->coverage, &take);
    return add_take(bakery, arena, take, error) || FAIL_AT(error, "starter clip \"%s\"", take.name);
}

static bool bake_starter(Bakery *bakery, amble_error *error)
{
    bool baked = true;
    for (int i = 0; baked && i < bakery->starter.take_count; i++) {
        if (!bakery->manifest->no_starter_clips)
            progress_step(bakery->log, "Fitting starter clips", i, bakery->starter.take_count);
        Arena arena = {0};
        baked = bake_starter_take(bakery, &arena, &bakery->starter.takes[i], error);
        arena_free(&arena);
    }
    return baked;
}

// Settings and the summary

/// The speed of the user's own cycle, else of the user's motion where that is what plays, else of the
/// starter's.
static float gait_speed(const Bakery *bakery, const char *cycle_role, MotionKind kind, float measured)
{
    const Casting *cycle = cast_find(&bakery->cast, cycle_role);
    if (!cycle || ((cycle->flags & CLIP_STARTER || cycle->is_cut) && coverage_has(&bakery->coverage, kind)))
        return measured;
    return cycle->pace * physique_measure(&bakery->rig->skeleton).size;
}

static void add_settings(Bakery *bakery)
{
    const GaitSpeeds measured = coverage_speeds(&bakery->coverage);
    const NamedValue speeds[] = {
        {"speed.walk", gait_speed(bakery, "walk.cycle.forward", MOTION_WALK, measured.walk)},
        {"speed.run", gait_speed(bakery, "run.cycle.forward", MOTION_RUN, measured.run)},
        {"speed.sprint", gait_speed(bakery, "sprint.cycle.forward", MOTION_RUN, measured.sprint)},
    };
    Manifest *findings = bakery->findings;
    const Manifest *manifest = bakery->manifest;
    float top_speed = 0;
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        // A gait that has no motion goes no faster than the one below it.
        top_speed = maximum(top_speed, roundf(100 * speeds[i].value) / 100);
        if (top_speed > 0)
            manifest_set(bakery->arena, findings, speeds[i].name, top_speed);
        // Nor is it slower than one that the manifest sets.
        for (int given = 0; given < manifest->setting_count; given++)
            if (strcmp(manifest->settings[given].name, speeds[i].name) == 0)
                top_speed = manifest->settings[given].value;
    }
    for (int i = 0; i < manifest->setting_count; i++)
        manifest_set(bakery->arena, findings, manifest->settings[i].name, manifest->settings[i].value);
    for (int i = 0; i < findings->setting_count; i++)
        writer_add_setting(&bakery->writer, findings->settings[i].name, findings->settings[i].value);
}

static void summarise(const Bakery *bakery)
{
    const amble_pack *pack = &bakery->writer.pack;
    progress_clear(bakery->log);
    if (bakery->log && pack->clip_count > bakery->starter_count)
        coverage_describe(&bakery->coverage, bakery->log);
    const char *settings = "";
    for (int i = 0; i < pack->setting_count; i++)
        settings = text_listed(bakery->arena, settings,
                               arena_format(bakery->arena, "%s %g", pack_text(pack, pack->settings[i].name),
                                            pack->settings[i].value));
    if (settings[0])
        progress_note(bakery->log, "Settings: %s", settings);
    const char *title = "Yours:";
    int starter_roles = 0;
    for (int i = 0; i < bakery->cast.count; i++) {
        const Casting *casting = &bakery->cast.castings[i];
        starter_roles += (casting->flags & CLIP_STARTER) != 0;
        if (casting->flags & CLIP_STARTER || casting->is_inherited ||
            (casting->is_cut && strstr(casting->role, "_foot")))
            continue;
        progress_note(bakery->log, "%-9s %-24s %s", title, casting->role,
                      pack_text(pack, pack->clips[casting->clip].name));
        title = "";
    }
    if (bakery->starter_count > 0)
        progress_note(bakery->log, "Starter:  %d clips play %s %d roles; `amble inspect` lists them",
                      bakery->starter_count, title[0] ? "all" : "the other", starter_roles);
    if (bakery->blocked_count > 0)
        progress_note(bakery->log, "          motion matching prefers your motion to %d of them",
                      bakery->blocked_count);
}

static bool bake_footage(Bakery *bakery, Footage *footage, Bytes *file, amble_error *error)
{
    bakery->findings->character = footage->character;
    bakery->starter = starter_create(bakery->arena);
    bakery->rig = footage_lead_rig(footage);
    if (!bakery->rig)
        bakery->rig = bakery->starter.rig;
    bakery->writer = writer_start(bakery->arena, bakery->rig);
    bakery->audition = (Audition){.arena = bakery->arena, .starter = &bakery->starter};
    bakery->cuttings = (Cuttings){.arena = bakery->arena, .starter = &bakery->starter};
    bakery->outfit = outfit_start(bakery->arena, bakery->manifest);
    if (!bake_reels(bakery, footage, error) || !bake_cuttings(bakery, error) || !bake_starter(bakery, error))
        return false;
    if (bakery->writer.pack.clip_count == 0)
        return FAIL(error, "there are no clips to bake: give a source, or allow starter clips");
    for (int i = 0; i < bakery->cast.count; i++)
        writer_add_role(&bakery->writer, bakery->cast.castings[i].role, bakery->cast.castings[i].clip);
    if (!outfit_write(&bakery->outfit, &bakery->writer, bakery->rig, &bakery->starter,
                      !bakery->manifest->no_starter_clips, error))
        return false;
    add_settings(bakery);
    if (bakery->manifest->plan.choosers)
        bakery->writer.pack.plan = bakery->manifest->plan;
    bakery->findings->plan = bakery->writer.pack.plan;
    FrameCounts frames;
    if (!pack_validate(&bakery->writer.pack, error) ||
        !sparse_choose(bakery->arena, &bakery->writer.pack, &frames, error))
        return false;
    summarise(bakery);
    shortfalls_report(bakery->arena, &bakery->writer.pack, bakery->log);
    if (bakery->log)
        fprintf(bakery->log, "Matching: %d frames to choose from; %d with matching.sparse\n", frames.dense,
                frames.sparse);
    return writer_finish(&bakery->writer, file, error);
}

bool bake(Arena *arena, const Manifest *manifest, ReadOptions options, FILE *log, Baked *baked,
          amble_error *error)
{
    baked->findings = (Manifest){.no_starter_clips = manifest->no_starter_clips,
                                 .no_mirror = manifest->no_mirror,
                                 .overlays = manifest->overlays,
                                 .overlay_count = manifest->overlay_count};
    Bakery bakery = {.arena = arena, .log = log, .manifest = manifest, .findings = &baked->findings};
    Footage footage = {.arena = arena, .options = options, .log = log};
    const bool done =
        footage_read(&footage, manifest, error) && bake_footage(&bakery, &footage, &baked->pack, error);
    cuttings_free(&bakery.cuttings);
    footage_free(&footage);
    progress_clear(log);
    return done;
}
