#include "formats/manifest/write.h"

#include "formats/io/destination.h"
#include "formats/io/output.h"
#include "formats/io/paths.h"
#include "formats/json/writer.h"
#include "formats/manifest/facts.h"
#include "formats/manifest/montages.h"
#include "formats/manifest/overlays.h"
#include "formats/manifest/plan.h"
#include "formats/manifest/table.h"

static json_t *json_of_answer(ManifestAnswer answer)
{
    return answer == ANSWER_OPEN ? NULL : json_boolean(answer == ANSWER_YES);
}

static json_t *json_of_end(Interval time)
{
    return isinf(time.to) ? NULL : json_of_float(time.to);
}

static json_t *json_of_tags(const ClipPlan *plan, const Manifest *manifest)
{
    json_t *list = json_array();
    for (int i = 0; i < plan->tag_count; i++) {
        const TagEdit *edit = &plan->tags[i];
        json_array_append_new(list, json_pack("{so so* so}", "from", json_of_float(edit->time.from), "to",
                                              json_of_end(edit->time), "as",
                                              json_of_manifest_bits(edit->tags, TAG_NAMES, manifest)));
    }
    return list;
}

static json_t *json_of_notifies(const TakeNotify *notifies, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{so so so}", "name", json_of_text(notifies[i].name), "time",
                                              json_of_float(notifies[i].time), "duration",
                                              json_of_float(notifies[i].duration)));
    return json_unless_empty(list);
}

static json_t *json_of_curves(const CurveEdit *list, int count)
{
    json_t *curves = json_object();
    for (int i = 0; i < count; i++) {
        const CurveEdit *curve = &list[i];
        json_t *keys = json_array();
        for (const CurveKey *key = curve->keys; key < curve->keys + curve->key_count; key++)
            json_array_append_new(keys,
                                  json_pack("[oo]", json_of_float(key->time), json_of_float(key->value)));
        json_put(curves, curve->name, keys);
    }
    return json_unless_empty(curves);
}

static json_t *json_of_sections(const ClipPlan *plan)
{
    json_t *sections = json_object();
    for (int i = 0; i < plan->section_count; i++) {
        const TakeSection *section = &plan->sections[i];
        json_put(sections, section->name,
                 json_pack("{so so* ss*}", "from", json_of_float(section->from), "to",
                           json_of_end((Interval){section->from, section->to}), "next", section->next));
    }
    return json_unless_empty(sections);
}

static json_t *json_of_clip(const ClipPlan *plan, const Manifest *manifest)
{
    json_t *clip = json_object();
    if (plan->name)
        json_put(clip, "name", json_of_text(plan->name));
    if (plan->animation_name)
        json_put(clip, "animation", json_of_text(plan->animation_name));
    else if (plan->animation != NO_ANIMATION)
        json_put(clip, "animation", json_integer(plan->animation));
    if (plan->time.from > 0)
        json_put(clip, "from", json_of_float(plan->time.from));
    json_put(clip, "to", json_of_end(plan->time));
    json_put(clip, "loop", json_of_answer(plan->loops));
    if (plan->root != ROOT_OPEN)
        json_put(clip, "root", json_string(ROOT_NAMES[plan->root - 1]));
    json_put(clip, "in_place", json_of_answer(plan->in_place));
    json_put(clip, "mirror", json_of_answer(plan->mirror));
    if (plan->roles) {
        json_t *roles = json_array();
        for (int i = 0; i < plan->role_count; i++)
            json_array_append_new(roles, json_of_text(plan->roles[i]));
        json_put(clip, "roles", roles);
    }
    json_put(clip, "tags", json_of_tags(plan, manifest));
    json_put(clip, "markers", json_of_notifies(plan->markers, plan->marker_count));
    json_put(clip, "events", json_of_notifies(plan->events, plan->event_count));
    json_put(clip, "curves", json_of_curves(plan->curves, plan->curve_count));
    json_put(clip, "sections", json_of_sections(plan));
    json_put(clip, "additive", json_of_additive(plan->reference));
    return clip;
}

/// `home` is the manifest's path.
static json_t *json_of_source(Arena *arena, const char *home, const Source *source, const Manifest *manifest)
{
    json_t *object = json_pack("{ss}", "path", path_seen_from(arena, home, source->path));
    if (source->rig.unit > 0)
        json_put(object, "unit", json_of_float(source->rig.unit));
    for (int axis = 0; AXIS_NAMES[axis]; axis++)
        if (vec3_dot(axis_direction(axis), source->rig.up) == 1)
            json_put(object, "up", json_string(AXIS_NAMES[axis]));
    json_t *bones = json_object();
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        if (source->rig.bones[bone])
            json_put(bones, bone_name(bone), json_of_text(source->rig.bones[bone]));
    json_put(object, "bones", bones);
    if (source->game_tags)
        json_put(object, "when", json_of_manifest_bits(source->game_tags, TAG_NAMES, manifest));
    if (source->clips) {
        json_t *clips = json_array();
        for (int i = 0; i < source->clip_count; i++)
            json_array_append_new(clips, json_of_clip(&source->clips[i], manifest));
        json_put(object, "clips", clips);
    }
    if (source->no_other_clips)
        json_put(object, "other_clips", json_false());
    return object;
}

json_t *manifest_to_json(const Manifest *manifest, const char *path)
{
    Destination destination;
    const char *home = !destination_find(path, &destination, NULL) ? path
                       : destination.is_stream                     ? NULL
                                                                   : destination.path;
    Arena arena = {0};
    json_t *settings = json_of_values(manifest->settings, manifest->setting_count);
    json_t *sources = json_array();
    for (int i = 0; i < manifest->source_count; i++)
        json_array_append_new(sources, json_of_source(&arena, home, &manifest->sources[i], manifest));

    json_t *root =
        json_pack("{si sb sb ss sb so}", "version", MANIFEST_VERSION, "character_clips",
                  !manifest->no_character_clips, "starter_clips", !manifest->no_starter_clips, "style",
                  STARTER_STYLE_NAMES[manifest->style], "mirror", !manifest->no_mirror, "settings", settings);
    if (manifest->body_only)
        json_put(root, "body_only", json_true());
    if (manifest->no_mover_fit)
        json_put(root, "fit_mover", json_false());
    json_put(root, "facts", json_of_facts(manifest));
    if (manifest->character.path)
        json_put(root, "character", json_of_source(&arena, home, &manifest->character, manifest));
    json_put(root, "sources", sources);
    json_put(root, "overlays", json_unless_empty(json_of_overlays(manifest)));
    json_put(root, "masks", json_unless_empty(json_of_masks(manifest)));
    json_put(root, "sockets", json_unless_empty(json_of_sockets(manifest)));
    json_put(root, "response_curves",
             json_of_curves(manifest->response_curves, manifest->response_curve_count));
    if (manifest->plan.choosers)
        json_put(root, "matching", json_of_plan(manifest));
    arena_free(&arena);
    return root;
}
