#include "core/pipeline/sources.h"

#include "base/spelling.h"
#include "core/analysis/clip_name.h"
#include "core/rig/standing.h"

#include <string.h>

static const float SAME_RATE = 1e-3f; ///< Rates that are nearer than this differ only by rounding.

/// The rig options that would give what an import found, for the resolved manifest.
static RigOptions options_found(Arena *arena, const Import *import)
{
    RigOptions options = {.unit = import->units.unit, .up = import->units.up};
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const int joint = import->rig->skeleton.bones[bone];
        if (joint != NO_JOINT)
            options.bones[bone] = arena_format(arena, "%s", import->rig->names[joint]);
    }
    return options;
}

/// Imports a scene's humanoid, and fills in what the source left open.
static bool import_rig(ImportedSources *sources, Arena *arena, const Scene *scene, Source *source,
                       Import *import, amble_error *error)
{
    if (!rig_import(arena, scene, &source->rig, import, error))
        return false;
    for (int i = 0; i < import->scene->note_count; i++)
        log_note(sources->log, "%s: %s", scene->path, import->scene->notes[i]);
    RigOptions found = options_found(sources->arena, import);
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        if (!found.bones[bone])
            found.bones[bone] = source->rig.bones[bone];
    source->rig = found;
    return true;
}

/// Settles which of the scene's animations a clip is cut from.
static bool find_animation(const Scene *scene, ClipPlan *plan, amble_error *error)
{
    if (plan->animation_name) {
        Spelling spelling = {.given = plan->animation_name};
        for (plan->animation = 0; plan->animation < scene->animation_count; plan->animation++) {
            if (strcmp(scene->animations[plan->animation].name, plan->animation_name) == 0)
                return true;
            spelling_offer(&spelling, scene->animations[plan->animation].name);
        }
        return FAIL(error, "%s has no animation \"%s\"; did you mean \"%s\"?", scene->path,
                    plan->animation_name, spelling.nearest);
    }
    if (plan->animation == NO_ANIMATION && scene->animation_count > 1)
        return FAIL(error, "%s has %d animations; say which with \"animation\"", scene->path,
                    scene->animation_count);
    plan->animation = int_max(plan->animation, 0);
    return plan->animation < scene->animation_count ||
           FAIL(error, "%s has no animation %d; they count from 0 to %d", scene->path, plan->animation,
                scene->animation_count - 1);
}

/// The longest animation that only an exporter has named, or NO_ANIMATION.
static int longest_unnamed(const Scene *scene)
{
    int longest = NO_ANIMATION;
    float duration = -1;
    for (int i = 0; i < scene->animation_count; i++) {
        const Animation *animation = &scene->animations[i];
        if (clip_name_is_generic(animation->name) && animation->end - animation->start > duration) {
            duration = animation->end - animation->start;
            longest = i;
        }
    }
    return longest;
}

/// The name of a clip that the manifest does not name. A file's only animation takes the file's name, and so
/// does one that is called "Take 001" or the like.
static const char *default_clip_name(Arena *arena, const Scene *scene, int animation, int unnamed)
{
    const char *stem = scene->stem;
    const char *name = scene->animations[animation].name;
    if (scene->animation_count == 1 || (animation == unnamed && name[0]))
        return arena_format(arena, "%s", stem);
    return name[0] ? arena_format(arena, "%s", name) : arena_format(arena, "%s %d", stem, animation);
}

static bool has_own_name(const Scene *scene, int animation)
{
    const char *name = scene->animations[animation].name;
    for (int i = 0; i < scene->animation_count; i++)
        if (i != animation && strcmp(scene->animations[i].name, name) == 0)
            return false;
    return name[0] && scene->animation_count > 1;
}

static bool plan_clips(Arena *arena, const Scene *scene, Source *source, amble_error *error)
{
    ClipPlan *plans = ARENA_ARRAY(arena, ClipPlan, source->clip_count + scene->animation_count);
    bool *is_listed = ARENA_ARRAY(arena, bool, scene->animation_count);
    for (int i = 0; i < source->clip_count; i++) {
        plans[i] = source->clips[i];
        if (!find_animation(scene, &plans[i], error))
            return FAIL_AT(error, "%s", plans[i].location);
        is_listed[plans[i].animation] = true;
    }
    source->clips = plans;
    for (int i = 0; i < scene->animation_count && !source->no_other_clips; i++)
        if (!is_listed[i])
            plans[source->clip_count++] =
                (ClipPlan){.location = source->path, .animation = i, .time = {0, INFINITY}};
    const int unnamed = longest_unnamed(scene);
    for (ClipPlan *plan = plans; plan < plans + source->clip_count; plan++) {
        if (!plan->name)
            plan->name = default_clip_name(arena, scene, plan->animation, unnamed);
        if (has_own_name(scene, plan->animation))
            plan->animation_name = arena_format(arena, "%s", scene->animations[plan->animation].name);
    }
    return true;
}

/// The rig of an earlier file with the same skeleton, or else this one.
static Rig *shared_rig(const ImportedSources *sources, Rig *rig)
{
    for (const SourceFile *file = sources->files; file < sources->files + sources->file_count; file++) {
        const bool would_lose_mesh =
            file->rig && file->rig->mesh.vertex_count == 0 && rig->mesh.vertex_count > 0;
        if (file->rig && !would_lose_mesh && rig_same(file->rig, rig))
            return file->rig;
    }
    return rig;
}

/// A take's exact frame rate. Sampling keeps both ends of an animation, so its frames come a little faster or
/// slower than TAKE_RATE.
static float true_rate(const Take *take, const Animation *animation)
{
    const float rate = (float)(take->frame_count - 1) / (animation->end - animation->start);
    return take->frame_count > 2 && fabsf(rate / take->rate - 1) > SAME_RATE ? rate : take->rate;
}

/// Imports the takes that the source's clips are cut from.
static bool add_file(ImportedSources *sources, const Import *import, Rig *rig, Source source,
                     amble_error *error)
{
    const Scene *scene = import->scene;
    const Skeleton *skeleton = &import->rig->skeleton;
    SourceFile *file = ARENA_PUSH(sources->arena, sources->files, sources->file_count);
    *file = (SourceFile){.source = source, .rig = rig, .take_count = scene->animation_count};
    file->takes = ARENA_ARRAY(sources->arena, Take, file->take_count);
    file->zero_pose = ARENA_COPY(&file->arena, Transform, skeleton->rest, skeleton->joint_count);
    file->space.is_capture = !scene->units_known;
    for (int i = 0; i < source.clip_count; i++) {
        const int animation = source.clips[i].animation;
        Take *take = &file->takes[animation];
        if (!take->rig && !take_import(&file->arena, import, animation, take, error))
            return false;
        take->rig = rig;
        take->name = arena_format(sources->arena, "%s", take->name);
        take->rate = true_rate(take, &scene->animations[animation]);
    }
    return true;
}

bool sources_add(ImportedSources *sources, Arena *arena, const Scene *scene, Source source,
                 amble_error *error)
{
    if (scene->animation_count == 0) {
        if (!source.is_in_folder)
            return FAIL(error, "%s: has no animation; if it is the character, give it with --character",
                        source.path);
        log_note(sources->log, "%s: has no animation, so it is passed over", source.path);
        return true;
    }
    Import import;
    if (!plan_clips(sources->arena, scene, &source, error) ||
        !import_rig(sources, arena, scene, &source, &import, error))
        return false;
    Rig *rig = shared_rig(sources, import.rig);
    if (rig == import.rig) {
        *ARENA_PUSH(sources->arena, sources->scenes, sources->scene_count) = *arena;
        *arena = (Arena){0};
    }
    return add_file(sources, &import, rig, source, error);
}

/// The takes that have been imported, of one rig.
static Take *takes_of_rig(const ImportedSources *sources, const Rig *rig, int *count)
{
    Take *takes = NULL;
    *count = 0;
    for (const SourceFile *file = sources->files; file < sources->files + sources->file_count; file++)
        for (int i = 0; i < file->take_count; i++)
            if (file->takes[i].rig == rig)
                *ARENA_PUSH(sources->arena, takes, *count) = file->takes[i];
    return takes;
}

/// Finds each rig's standing pose once, from all of its takes, and where its files have the floor and the
/// front.
static void stand_rigs(ImportedSources *sources)
{
    for (SourceFile *file = sources->files; file < sources->files + sources->file_count; file++) {
        const SourceFile *first = sources->files;
        while (first->rig != file->rig)
            first++;
        if (first != file) {
            file->space = first->space;
            continue;
        }
        int take_count;
        const Take *takes = takes_of_rig(sources, file->rig, &take_count);
        if (file->rig != sources->character_import.rig)
            file->stands_by_clips = rig_stand(sources->arena, file->rig, takes, take_count);
        if (take_count > 0)
            file->space = file_space_measure(file->zero_pose, takes, take_count, file->space.is_capture);
    }
}

/// Finds the character's standing pose. Without a mesh, only its motion shows how it stands.
static bool stand_character(ImportedSources *sources, const Import *import, amble_error *error)
{
    const int take_count = import->rig->mesh.vertex_count > 0 ? 0 : import->scene->animation_count;
    Arena scratch = {0};
    Take *takes = ARENA_ARRAY(&scratch, Take, take_count);
    bool imported = true;
    for (int i = 0; imported && i < take_count; i++)
        imported = take_import(&scratch, import, i, &takes[i], error);
    if (imported)
        rig_stand(sources->arena, import->rig, takes, take_count);
    arena_free(&scratch);
    return imported;
}

/// Adds the character's own animations as the last source file.
static bool add_character_clips(ImportedSources *sources, const Import *import, bool is_wanted,
                                amble_error *error)
{
    const Scene *scene = import->scene;
    if (scene->animation_count == 0)
        return true;
    if (!is_wanted) {
        log_note(
            sources->log,
            "%s: its own %d animations are left out; a manifest takes them with \"character_clips\": true",
            scene->path, scene->animation_count);
        return true;
    }
    if (!plan_clips(sources->arena, scene, &sources->character, error) ||
        !add_file(sources, import, import->rig, sources->character, error))
        return false;
    sources->files[sources->file_count - 1].is_character = true;
    return true;
}

bool sources_set_character(ImportedSources *sources, const Scene *scene, Source source, amble_error *error)
{
    sources->character = source;
    return import_rig(sources, sources->arena, scene, &sources->character, &sources->character_import, error);
}

bool sources_finish(ImportedSources *sources, const Manifest *manifest, bool character_is_source,
                    amble_error *error)
{
    const Import *character = &sources->character_import;
    if (character->rig && !character_is_source &&
        !add_character_clips(sources, character, !manifest->no_character_clips, error))
        return false;
    if (character->rig && !stand_character(sources, character, error))
        return false;
    stand_rigs(sources);
    return true;
}

bool sources_from_import(ImportedSources *sources, const Import *import, amble_error *error)
{
    Source source = {.path = import->scene->path};
    if (!plan_clips(sources->arena, import->scene, &source, error) ||
        !add_file(sources, import, import->rig, source, error))
        return false;
    stand_rigs(sources);
    return true;
}

static float rig_seconds(const ImportedSources *sources, const Rig *rig)
{
    float seconds = 0;
    for (const SourceFile *file = sources->files; file < sources->files + sources->file_count; file++)
        for (int i = 0; i < file->take_count; i++)
            if (file->takes[i].rig == rig)
                seconds += take_duration(&file->takes[i]);
    return seconds;
}

Rig *sources_target_rig(const ImportedSources *sources)
{
    if (sources->character_import.rig)
        return sources->character_import.rig;
    Rig *lead = NULL;
    for (const SourceFile *file = sources->files; file < sources->files + sources->file_count; file++) {
        if (file->rig->mesh.vertex_count > 0)
            return file->rig;
        if (!lead || (file->rig != lead && rig_seconds(sources, file->rig) > rig_seconds(sources, lead)))
            lead = file->rig;
    }
    return lead;
}

void sources_free(ImportedSources *sources)
{
    for (int i = 0; i < sources->file_count; i++)
        arena_free(&sources->files[i].arena);
    for (int i = 0; i < sources->scene_count; i++)
        arena_free(&sources->scenes[i]);
}
