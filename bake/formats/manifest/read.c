#include "formats/manifest/read.h"

#include "base/settings.h"
#include "base/spelling.h"
#include "core/pipeline/defaults.h"
#include "core/support/role_lookup.h"
#include "formats/io/paths.h"
#include "formats/json/reader.h"
#include "formats/manifest/facts.h"
#include "formats/manifest/montages.h"
#include "formats/manifest/overlays.h"
#include "formats/manifest/plan.h"
#include "formats/manifest/table.h"
#include "pack/items.h"
#include "pack/response_curve.h"

#include <amble/amble.h>

#include <float.h>
#include <string.h>

static const float LARGEST_CURVE_VALUE = 1e6f;
static const int MAX_CLIP_SECTIONS = 256;

static const char *read_name(Field field)
{
    const char *name = field_text(field, NULL);
    if (name && !name[0])
        field_fail(field, "must not be empty");
    return name;
}

static ManifestAnswer read_answer(Field field)
{
    return field_exists(field) ? answer_of(field_bool(field, false)) : ANSWER_OPEN;
}

static float read_time(Field field, float fallback)
{
    return (float)field_number(field, fallback, 0, MAX_SECONDS);
}

static Interval read_interval(Field object)
{
    const Interval time = {read_time(field_get(object, "from"), 0),
                           read_time(field_get(object, "to"), INFINITY)};
    if (time.to <= time.from)
        field_fail(field_get(object, "to"), "must be later than \"from\"");
    return time;
}

static TagEdit read_tag_edit(Field object, const Manifest *manifest)
{
    field_check_keys(object, KEYS("from", "to", "as"));
    TagEdit edit = {.time = read_interval(object)};
    edit.tags = manifest_read_bits(field_require(field_get(object, "as")), TAG_NAMES, manifest);
    return edit;
}

static TakeNotify *read_notifies(Field list, int *count)
{
    *count = field_count(list);
    TakeNotify *notifies = ARENA_ARRAY(list.document->arena, TakeNotify, *count);
    for (int i = 0; i < *count; i++) {
        const Field notify = field_at(list, i);
        field_check_keys(notify, KEYS("name", "time", "duration"));
        notifies[i].name = read_name(field_require(field_get(notify, "name")));
        notifies[i].time = read_time(field_require(field_get(notify, "time")), 0);
        notifies[i].duration = read_time(field_get(notify, "duration"), 0);
    }
    return notifies;
}

/// Reads a curve, given as a number or as a list of [time, value] pairs.
static CurveEdit read_curve(Field curves, const char *name)
{
    const Field field = field_get(curves, name);
    const bool is_constant = json_is_number(field.value);
    CurveEdit curve = {.name = name, .key_count = is_constant ? 1 : field_count(field)};
    curve.keys = ARENA_ARRAY(field.document->arena, CurveKey, curve.key_count);
    if (!name[0] || curve.key_count == 0)
        field_fail(field, "needs a name, and a number or at least one [time, value]");
    if (is_constant) {
        curve.keys[0].value = (float)field_number(field, 0, -LARGEST_CURVE_VALUE, LARGEST_CURVE_VALUE);
        return curve;
    }
    for (int i = 0; i < curve.key_count; i++) {
        float pair[2] = {0};
        field_floats(field_at(field, i), pair, 2, LARGEST_CURVE_VALUE);
        curve.keys[i] = (CurveKey){pair[0], pair[1]};
        if (i > 0 && pair[0] <= curve.keys[i - 1].time)
            field_fail(field_at(field, i), "must be later than the key before it");
    }
    return curve;
}

static const char *read_role(Field field)
{
    const char *name = read_name(field);
    if (!name || role_exists(role_parse(name)))
        return name;
    Spelling spelling = {.given = role_without_item(name)};
    for (Role role = NO_ROLE; role_next(&role);)
        spelling_offer(&spelling, arena_format(field.document->arena, "%s", role_name(role).text));
    field_fail(field, "unknown role \"%.80s\"; did you mean \"%s\"?", spelling.given, spelling.nearest);
    return name;
}

static void read_roles(Field list, ClipPlan *plan)
{
    if (!field_exists(list))
        return;
    plan->role_count = field_count(list);
    plan->roles = ARENA_ARRAY(list.document->arena, const char *, plan->role_count);
    for (int i = 0; i < plan->role_count; i++)
        plan->roles[i] = read_role(field_at(list, i));
}

static void read_sections(Field sections, ClipPlan *plan)
{
    const char **names = field_keys(sections);
    for (const char **name = names; *name && !sections.document->failed; name++) {
        const Field field = field_get(sections, *name);
        field_check_keys(field, KEYS("from", "to", "next"));
        const Interval time = read_interval(field);
        const int next = field_choice(field_get(field, "next"), -1, names);
        *ARENA_PUSH(sections.document->arena, plan->sections, plan->section_count) =
            (TakeSection){*name, time.from, time.to, next < 0 ? NULL : names[next]};
        if (plan->section_count > MAX_CLIP_SECTIONS)
            field_fail(sections, "holds more than the limit of %d", MAX_CLIP_SECTIONS);
    }
}

static ClipPlan read_clip(Field clip, const Manifest *manifest)
{
    Arena *arena = clip.document->arena;
    field_check_keys(clip, KEYS("animation", "name", "from", "to", "loop", "root", "in_place", "mirror",
                                "roles", "tags", "markers", "events", "curves", "sections", "additive"));
    ClipPlan plan = {.location = field_location(clip)};
    const Field animation = field_get(clip, "animation");
    if (json_is_string(animation.value))
        plan.animation_name = read_name(animation);
    else
        plan.animation = field_integer(animation, NO_ANIMATION, 0, INT32_MAX);
    plan.name = read_name(field_get(clip, "name"));
    plan.time = read_interval(clip);
    plan.loops = read_answer(field_get(clip, "loop"));
    plan.root = (RootSource)(field_choice(field_get(clip, "root"), -1, ROOT_NAMES) + 1);
    plan.in_place = read_answer(field_get(clip, "in_place"));
    plan.mirror = read_answer(field_get(clip, "mirror"));
    read_roles(field_get(clip, "roles"), &plan);
    const Field tags = field_get(clip, "tags");
    for (int i = 0; i < field_count(tags); i++)
        *ARENA_PUSH(arena, plan.tags, plan.tag_count) = read_tag_edit(field_at(tags, i), manifest);
    plan.markers = read_notifies(field_get(clip, "markers"), &plan.marker_count);
    plan.events = read_notifies(field_get(clip, "events"), &plan.event_count);
    const Field curves = field_get(clip, "curves");
    for (const char **name = field_keys(curves); *name; name++)
        *ARENA_PUSH(arena, plan.curves, plan.curve_count) = read_curve(curves, *name);
    read_sections(field_get(clip, "sections"), &plan);
    plan.reference = manifest_read_additive(field_get(clip, "additive"));
    return plan;
}

static RigOptions read_rig(Field source)
{
    RigOptions rig = {.unit = (float)field_number(field_get(source, "unit"), 0, 1e-9, 1e9)};
    const int up = field_choice(field_get(source, "up"), -1, AXIS_NAMES);
    rig.up = up < 0 ? VEC3_ZERO : axis_direction(up);
    const Field bones = field_get(source, "bones");
    const char *names[BONE_COUNT + 1] = {0};
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        names[bone] = bone_name(bone);
        rig.bones[bone] = field_text(field_get(bones, names[bone]), NULL);
    }
    field_check_keys(bones, names);
    return rig;
}

static const char *read_path(Field field)
{
    const char *path = read_name(field);
    return path ? path_beside(field.document->arena, field.document->path, path) : NULL;
}

/// Reads a source, given as a path alone or as an object.
static Source read_source(Field field, int version, const Manifest *manifest)
{
    if (json_is_string(field.value))
        return (Source){.path = read_path(field)};
    field_check_keys(field, KEYS("path", "unit", "up", "bones", "when", "clips", "other_clips"));
    Source source = {.path = read_path(field_require(field_get(field, "path")))};
    source.rig = read_rig(field);
    const Field when = field_get(field, "when");
    if (field_count(when) > 0 && manifest->fact_count == 0)
        field_fail(when, "names a fact, but the manifest has no \"facts\"");
    else
        source.game_tags = manifest_read_bits(when, (const char *const[]){NULL}, manifest);
    const Field clips = field_get(field, "clips");
    if (field_exists(clips)) {
        source.clip_count = field_count(clips);
        source.clips = ARENA_ARRAY(field.document->arena, ClipPlan, source.clip_count);
        for (int i = 0; i < source.clip_count; i++)
            source.clips[i] = read_clip(field_at(clips, i), manifest);
    }
    source.no_other_clips = !field_bool(field_get(field, "other_clips"), version > 1 || !source.clips);
    return source;
}

static float read_setting_value(Field field, const amble_setting *setting)
{
    const Setting row = {
        .name = setting->name, .low = setting->low, .high = setting->high, .unit = setting->unit};
    const float value = (float)field_number(field, setting->initial, -FLT_MAX, FLT_MAX);
    float stored;
    amble_error cause;
    if (!setting_write(&row, &stored, value, &cause))
        field_fail(document_root(field.document), "%s", cause.message);
    return value;
}

static float read_setting(Field settings, const char *name)
{
    Spelling spelling = {.given = name};
    amble_setting setting = {.size = sizeof setting};
    for (uint32_t index = 0; amble_setting_at(index, &setting); index++) {
        if (strcmp(setting.name, name) == 0)
            return read_setting_value(field_get(settings, name), &setting);
        spelling_offer(&spelling, setting.name);
    }
    field_fail(settings, "unknown setting \"%.80s\"; did you mean \"%s\"?", name, spelling.nearest);
    return 0;
}

static CurveEdit read_response_curve(Field curves, const char *name)
{
    const CurveEdit curve = read_curve(curves, name);
    const ResponseCurveRow *row = response_curve_row(name);
    Spelling spelling = {.given = name};
    for (const ResponseCurveRow *known = RESPONSE_CURVES; known->name; known++)
        spelling_offer(&spelling, known->name);
    if (!row)
        field_fail(curves, "unknown curve \"%.80s\"; did you mean \"%s\"?", name, spelling.nearest);
    if (curve.key_count > MAX_CURVE_POINTS)
        field_fail(field_get(curves, name), "holds more than the limit of %d points", MAX_CURVE_POINTS);
    for (int i = 0; row && i < curve.key_count; i++)
        if (curve.keys[i].value < row->low || curve.keys[i].value > row->high)
            field_fail(field_get(curves, name), "has the value %g, but must keep from %g to %g",
                       curve.keys[i].value, row->low, row->high);
    return curve;
}

static void read_style(Field field, Manifest *manifest)
{
    const char *name = field_text(field, NULL);
    for (StarterStyle style = 0; name && style < STARTER_STYLE_COUNT; style++) {
        if (strcmp(name, STARTER_STYLE_NAMES[style]) == 0) {
            manifest->style = style;
            manifest->has_style = true;
            return;
        }
    }
    if (name)
        field_fail(field, "is \"%.80s\", but must be %s", name, STARTER_STYLE_CHOICES);
}

/// Version 1 left a character's own clips out, and gave every body the same capsule and mover.
static void migrate_version_1(Arena *arena, Manifest *manifest)
{
    manifest->no_character_clips = !manifest->character.clips;
    manifest->no_mover_fit = true;
    defaults_keep_adult_capsule(arena, manifest);
}

/// Version 1's choosers know no databases of sprints, fillers, falls or shifts, and expect those frames in
/// the others.
static void migrate_version_1_plan(Arena *arena, SearchPlan *plan)
{
    DatabaseRule *databases = ARENA_COPY(arena, DatabaseRule, plan->databases, plan->database_count);
    for (int i = 0; i < plan->database_count; i++)
        databases[i].without_tags &= ~(uint32_t)(TAG_SPRINT | TAG_FILLER | TAG_FALL | TAG_SHIFT);
    plan->databases = databases;
}

void manifest_from_json(Document *document, Manifest *manifest)
{
    Arena *arena = document->arena;
    const Field root = document_root(document);
    const Field version = field_get(root, "version");
    const int number = field_integer(version, 1, 1, INT32_MAX);
    if (number > MANIFEST_VERSION)
        field_fail(version, "is newer than %d, so it needs a newer amble", MANIFEST_VERSION);
    field_check_keys(root, KEYS("$schema", "version", "character", "sources", "body_only", "character_clips",
                                "starter_clips", "style", "mirror", "fit_mover", "settings", "overlays",
                                "masks", "sockets", "response_curves", "facts", "matching", "checksums"));
    field_text(field_get(root, "$schema"), NULL);
    const Field checksums = field_get(root, "checksums");
    for (const char **entry = field_keys(checksums); *entry; entry++)
        field_text(field_get(checksums, *entry), NULL);

    manifest_read_facts(field_get(root, "facts"), manifest);
    const Field character = field_get(root, "character");
    if (field_exists(character))
        manifest->character = read_source(character, number, manifest);
    const Field sources = field_get(root, "sources");
    for (int i = 0; i < field_count(sources); i++)
        *ARENA_PUSH(arena, manifest->sources, manifest->source_count) =
            read_source(field_at(sources, i), number, manifest);
    if (number == 1 && (field_exists(character) || field_exists(sources)))
        migrate_version_1(arena, manifest);
    manifest->body_only = field_bool(field_get(root, "body_only"), manifest->body_only);
    manifest->no_character_clips =
        !field_bool(field_get(root, "character_clips"), !manifest->no_character_clips);
    manifest->no_starter_clips = !field_bool(field_get(root, "starter_clips"), !manifest->no_starter_clips);
    read_style(field_get(root, "style"), manifest);
    manifest->no_mirror = !field_bool(field_get(root, "mirror"), !manifest->no_mirror);
    manifest->no_mover_fit = !field_bool(field_get(root, "fit_mover"), !manifest->no_mover_fit);
    const Field settings = field_get(root, "settings");
    for (const char **name = field_keys(settings); *name && !document->failed; name++)
        manifest_set(arena, manifest, *name, read_setting(settings, *name));
    manifest_read_overlays(field_get(root, "overlays"), manifest);
    manifest_read_masks(field_get(root, "masks"), manifest);
    manifest_read_sockets(field_get(root, "sockets"), manifest);
    const Field curves = field_get(root, "response_curves");
    for (const char **name = field_keys(curves); *name && !document->failed; name++)
        TABLE_PUT(arena, manifest->response_curves, manifest->response_curve_count,
                  read_response_curve(curves, *name));
    if (field_exists(field_get(root, "matching")))
        manifest->plan = manifest_read_plan(field_get(root, "matching"), manifest);
    if (number == 1 && field_exists(field_get(root, "matching")))
        migrate_version_1_plan(arena, &manifest->plan);
}

bool manifest_read(Arena *arena, const char *path, Manifest *manifest, amble_error *error)
{
    Document document;
    if (!document_load(&document, arena, path, MAX_MANIFEST_BYTES, error))
        return false;
    manifest_from_json(&document, manifest);
    return document_close(&document);
}
