#include "pipeline/bake.h"

#include "analysis/analysis.h"
#include "analysis/coverage.h"
#include "pipeline/edits.h"
#include "pipeline/footage.h"
#include "pipeline/progress.h"
#include "pipeline/writer.h"
#include "rig/mirror.h"

#include <string.h>

typedef struct Bakery {
    Arena *arena;
    FILE *log;
    Manifest *findings;
    const Rig *rig;
    Writer writer;
    Coverage coverage; ///< Of the user's clips, without their mirror images.
} Bakery;

static bool has_clip(const amble_pack *pack, const char *name)
{
    for (int i = 0; i < pack->clip_count; i++)
        if (strcmp(pack_text(pack, pack->clips[i].name), name) == 0)
            return true;
    return false;
}

static const char *unused_name(Bakery *bakery, const char *wanted)
{
    const char *name = wanted;
    for (int number = 2; has_clip(&bakery->writer.pack, name); number++)
        name = arena_format(bakery->arena, "%s %d", wanted, number);
    return name;
}

static bool add_take(Bakery *bakery, Take take, amble_error *error)
{
    if (take.flags & CLIP_MIRRORED)
        take.name = arena_format(bakery->arena, "%s (mirrored)", take.name);
    take.name = unused_name(bakery, take.name);
    return writer_add_take(&bakery->writer, &take, error);
}

static bool bake_clip(Bakery *bakery, Arena *arena, const Take *whole, ClipPlan *plan, amble_error *error)
{
    Take take;
    if (!edits_cut(arena, whole, plan, &take, error))
        return false;
    if (take.rig != bakery->rig)
        return FAIL(error, "its skeleton is not the character's");
    take_analyse(arena, &take);
    edits_tag(plan, &take);
    edits_record_tags(bakery->arena, plan, &take);
    coverage_add(&bakery->coverage, &take);
    const bool mirror =
        plan->mirror == ANSWER_OPEN ? !bakery->findings->no_mirror : plan->mirror == ANSWER_YES;
    return add_take(bakery, take, error) && (!mirror || add_take(bakery, take_mirror(arena, &take), error));
}

static bool bake_reel(Bakery *bakery, Reel *reel, amble_error *error)
{
    for (int i = 0; i < reel->source.clip_count; i++) {
        ClipPlan *plan = &reel->source.clips[i];
        Arena arena = {0};
        const bool baked = bake_clip(bakery, &arena, &reel->takes[plan->animation], plan, error);
        arena_free(&arena);
        if (!baked)
            return FAIL_AT(error, "%s: clip \"%s\"", plan->place, plan->name);
    }
    arena_free(&reel->arena);
    *ARENA_PUSH(bakery->arena, bakery->findings->sources, bakery->findings->source_count) = reel->source;
    return true;
}

/// The speeds that the motion can serve, and then whatever the user set.
static void add_settings(Bakery *bakery, const Manifest *manifest)
{
    const GaitSpeeds speeds = coverage_speeds(&bakery->coverage);
    const NamedValue measured[] = {
        {"speed.walk", speeds.walk}, {"speed.run", speeds.run}, {"speed.sprint", speeds.sprint}};
    Manifest *findings = bakery->findings;
    for (int i = 0; i < 3; i++)
        if (measured[i].value > 0)
            manifest_set(bakery->arena, findings, measured[i].name, measured[i].value);
    for (int i = 0; i < manifest->setting_count; i++)
        manifest_set(bakery->arena, findings, manifest->settings[i].name, manifest->settings[i].value);
    for (int i = 0; i < findings->setting_count; i++)
        writer_add_setting(&bakery->writer, findings->settings[i].name, findings->settings[i].value);
}

static bool bake_footage(Footage *footage, const Manifest *manifest, Baked *baked, amble_error *error)
{
    baked->findings = (Manifest){.character = footage->character,
                                 .no_starter_clips = manifest->no_starter_clips,
                                 .no_mirror = manifest->no_mirror};
    Bakery bakery = {.arena = footage->arena, .log = footage->log, .findings = &baked->findings};
    bakery.rig = footage_lead_rig(footage);
    if (footage->reel_count == 0)
        return FAIL(error, "there are no clips to bake");
    bakery.writer = writer_start(bakery.arena, bakery.rig);
    for (int i = 0; i < footage->reel_count; i++) {
        progress_step(bakery.log, "Baking files", i, footage->reel_count);
        if (!bake_reel(&bakery, &footage->reels[i], error))
            return false;
    }
    add_settings(&bakery, manifest);
    progress_clear(bakery.log);
    if (bakery.log)
        coverage_describe(&bakery.coverage, bakery.log);
    return writer_finish(&bakery.writer, &baked->pack, error);
}

bool bake(Arena *arena, const Manifest *manifest, ReadOptions options, FILE *log, Baked *baked,
          amble_error *error)
{
    Footage footage = {.arena = arena, .options = options, .log = log};
    const bool done =
        footage_read(&footage, manifest, error) && bake_footage(&footage, manifest, baked, error);
    footage_free(&footage);
    progress_clear(log);
    return done;
}
