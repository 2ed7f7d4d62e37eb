#include "pipeline/manifest.h"
#include "pipeline/manifest_overlays.h"
#include "pipeline/manifest_plan.h"
#include "pipeline/paths.h"
#include "support/text.h"

static void put_answer(Page *page, const char *key, ManifestAnswer answer)
{
    if (answer != ANSWER_OPEN)
        page_put(page, "\"%s\": %s", key, answer == ANSWER_YES ? "true" : "false");
}

static void put_tags(Page *page, const ClipPlan *plan)
{
    page_begin(page, "\"tags\": [");
    for (int i = 0; i < plan->tag_count; i++) {
        const TagEdit *edit = &plan->tags[i];
        const char *names = page_bits(page, edit->tags, TAG_NAMES);
        if (isinf(edit->time.to))
            page_put(page, "{\"from\": %s, \"as\": %s}", page_number(page, edit->time.from), names);
        else
            page_put(page, "{\"from\": %s, \"to\": %s, \"as\": %s}", page_number(page, edit->time.from),
                     page_number(page, edit->time.to), names);
    }
    page_end(page, ']');
}

static void put_cues(Page *page, const char *opening, const TakeCue *cues, int count)
{
    if (count == 0)
        return;
    page_begin(page, opening);
    for (int i = 0; i < count; i++)
        page_put(page, "{\"name\": %s, \"time\": %s, \"duration\": %s}", page_quoted(page, cues[i].name),
                 page_number(page, cues[i].time), page_number(page, cues[i].duration));
    page_end(page, ']');
}

static void put_curves(Page *page, const ClipPlan *plan)
{
    if (plan->curve_count == 0)
        return;
    page_begin(page, "\"curves\": {");
    for (const CurveEdit *curve = plan->curves; curve < plan->curves + plan->curve_count; curve++) {
        page_begin(page, arena_format(&page->arena, "%s: [", page_quoted(page, curve->name)));
        for (int i = 0; i < curve->key_count; i++)
            page_put(page, "[%s, %s]", page_number(page, curve->keys[i].time),
                     page_number(page, curve->keys[i].value));
        page_end(page, ']');
    }
    page_end(page, '}');
}

static void put_clip(Page *page, const ClipPlan *plan)
{
    page_begin(page, "{");
    if (plan->name)
        page_put(page, "\"name\": %s", page_quoted(page, plan->name));
    if (plan->animation_name)
        page_put(page, "\"animation\": %s", page_quoted(page, plan->animation_name));
    else if (plan->animation != NO_ANIMATION)
        page_put(page, "\"animation\": %d", plan->animation);
    if (plan->time.from > 0)
        page_put(page, "\"from\": %s", page_number(page, plan->time.from));
    if (!isinf(plan->time.to))
        page_put(page, "\"to\": %s", page_number(page, plan->time.to));
    put_answer(page, "loop", plan->loops);
    if (plan->root != ROOT_OPEN)
        page_put(page, "\"root\": \"%s\"", ROOT_NAMES[plan->root - 1]);
    put_answer(page, "in_place", plan->in_place);
    put_answer(page, "mirror", plan->mirror);
    if (plan->roles) {
        const char *roles = "";
        for (int i = 0; i < plan->role_count; i++)
            roles = text_listed(&page->arena, roles, page_quoted(page, plan->roles[i]));
        page_put(page, "\"roles\": [%s]", roles);
    }
    put_tags(page, plan);
    put_cues(page, "\"markers\": [", plan->markers, plan->marker_count);
    put_cues(page, "\"events\": [", plan->events, plan->event_count);
    put_curves(page, plan);
    page_end(page, '}');
}

static void put_source(Page *page, const char *opening, const Source *source)
{
    page_begin(page, opening);
    page_put(page, "\"path\": %s", page_quoted(page, path_seen_from(&page->arena, page->path, source->path)));
    if (source->rig.unit > 0)
        page_put(page, "\"unit\": %s", page_number(page, source->rig.unit));
    for (int axis = 0; AXIS_NAMES[axis]; axis++)
        if (vec3_dot(axis_direction(axis), source->rig.up) == 1)
            page_put(page, "\"up\": \"%s\"", AXIS_NAMES[axis]);
    page_begin(page, "\"bones\": {");
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        if (source->rig.bones[bone])
            page_put(page, "\"%s\": %s", bone_name(bone), page_quoted(page, source->rig.bones[bone]));
    page_end(page, '}');
    if (source->clips) {
        page_begin(page, "\"clips\": [");
        for (int i = 0; i < source->clip_count; i++)
            put_clip(page, &source->clips[i]);
        page_end(page, ']');
    }
    put_answer(page, "other_clips", source->no_other_clips ? ANSWER_NO : ANSWER_OPEN);
    page_end(page, '}');
}

bool manifest_write(const Manifest *manifest, const char *path, amble_error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    Page page = {.stream = output.stream, .path = path, .depth = 1, .is_first = true};
    fputc('{', page.stream);
    page_put(&page, "\"version\": %d", MANIFEST_VERSION);
    put_answer(&page, "character_clips", answer_of(!manifest->no_character_clips));
    put_answer(&page, "starter_clips", answer_of(!manifest->no_starter_clips));
    put_answer(&page, "mirror", answer_of(!manifest->no_mirror));
    page_begin(&page, "\"settings\": {");
    for (int i = 0; i < manifest->setting_count; i++)
        page_put(&page, "%s: %s", page_quoted(&page, manifest->settings[i].name),
                 page_number(&page, manifest->settings[i].value));
    page_end(&page, '}');
    if (manifest->character.path)
        put_source(&page, "\"character\": {", &manifest->character);
    page_begin(&page, "\"sources\": [");
    for (int i = 0; i < manifest->source_count; i++)
        put_source(&page, "{", &manifest->sources[i]);
    page_end(&page, ']');
    manifest_put_overlays(&page, manifest);
    if (manifest->plan.choosers)
        manifest_put_plan(&page, &manifest->plan);
    page_end(&page, '}');
    fputc('\n', page.stream);
    arena_free(&page.arena);
    return output_commit(&output, error);
}
