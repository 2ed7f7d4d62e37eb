#include "pipeline/manifest.h"
#include "pipeline/paths.h"
#include "support/text.h"

#include <stdarg.h>
#include <stdlib.h>

/// Lays JSON out for people: each member on a line of its own, with small ones kept to that line.
typedef struct Page {
    FILE *stream;
    const char *path;
    Arena arena;
    int depth;
    bool is_first;
} Page;

static void start_line(Page *page)
{
    fprintf(page->stream, "%s\n%*s", page->is_first ? "" : ",", 2 * page->depth, "");
    page->is_first = false;
}

static void put(Page *page, const char *format, ...)
{
    start_line(page);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(page->stream, format, arguments);
    va_end(arguments);
}

static void begin(Page *page, const char *opening)
{
    put(page, "%s", opening);
    page->depth++;
    page->is_first = true;
}

static void end(Page *page, char bracket)
{
    page->depth--;
    if (!page->is_first)
        fprintf(page->stream, "\n%*s", 2 * page->depth, "");
    fputc(bracket, page->stream);
    page->is_first = false;
}

static const char *quoted(Page *page, const char *text)
{
    return text_json(&page->arena, text);
}

/// The fewest digits that read back as the same float.
static const char *number(Page *page, float value)
{
    for (int digits = 6;; digits++) {
        const char *text = arena_format(&page->arena, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value || digits == 9)
            return text;
    }
}

static void put_answer(Page *page, const char *key, Answer answer)
{
    if (answer != ANSWER_OPEN)
        put(page, "\"%s\": %s", key, answer == ANSWER_YES ? "true" : "false");
}

static void put_tags(Page *page, const ClipPlan *plan)
{
    begin(page, "\"tags\": [");
    for (int i = 0; i < plan->tag_count; i++) {
        const TagEdit *edit = &plan->tags[i];
        const char *names = "";
        for (int tag = 0; tag < TAG_COUNT; tag++)
            if (edit->tags >> tag & 1)
                names = text_listed(&page->arena, names, quoted(page, TAG_NAMES[tag]));
        if (isinf(edit->time.to))
            put(page, "{\"from\": %s, \"as\": [%s]}", number(page, edit->time.from), names);
        else
            put(page, "{\"from\": %s, \"to\": %s, \"as\": [%s]}", number(page, edit->time.from),
                number(page, edit->time.to), names);
    }
    end(page, ']');
}

static void put_cues(Page *page, const char *opening, const TakeCue *cues, int count)
{
    if (count == 0)
        return;
    begin(page, opening);
    for (int i = 0; i < count; i++)
        put(page, "{\"name\": %s, \"time\": %s, \"duration\": %s}", quoted(page, cues[i].name),
            number(page, cues[i].time), number(page, cues[i].duration));
    end(page, ']');
}

static void put_curves(Page *page, const ClipPlan *plan)
{
    if (plan->curve_count == 0)
        return;
    begin(page, "\"curves\": {");
    for (const CurveEdit *curve = plan->curves; curve < plan->curves + plan->curve_count; curve++) {
        begin(page, arena_format(&page->arena, "%s: [", quoted(page, curve->name)));
        for (int i = 0; i < curve->key_count; i++)
            put(page, "[%s, %s]", number(page, curve->keys[i].time), number(page, curve->keys[i].value));
        end(page, ']');
    }
    end(page, '}');
}

static void put_clip(Page *page, const ClipPlan *plan)
{
    begin(page, "{");
    if (plan->name)
        put(page, "\"name\": %s", quoted(page, plan->name));
    if (plan->animation_name)
        put(page, "\"animation\": %s", quoted(page, plan->animation_name));
    else if (plan->animation != NO_ANIMATION)
        put(page, "\"animation\": %d", plan->animation);
    if (plan->time.from > 0)
        put(page, "\"from\": %s", number(page, plan->time.from));
    if (!isinf(plan->time.to))
        put(page, "\"to\": %s", number(page, plan->time.to));
    put_answer(page, "loop", plan->loops);
    put_answer(page, "in_place", plan->in_place);
    put_answer(page, "mirror", plan->mirror);
    if (plan->roles) {
        const char *roles = "";
        for (int i = 0; i < plan->role_count; i++)
            roles = text_listed(&page->arena, roles, quoted(page, plan->roles[i]));
        put(page, "\"roles\": [%s]", roles);
    }
    put_tags(page, plan);
    put_cues(page, "\"markers\": [", plan->markers, plan->marker_count);
    put_cues(page, "\"events\": [", plan->events, plan->event_count);
    put_curves(page, plan);
    end(page, '}');
}

static void put_source(Page *page, const char *opening, const Source *source)
{
    begin(page, opening);
    put(page, "\"path\": %s", quoted(page, path_seen_from(&page->arena, page->path, source->path)));
    if (source->rig.unit > 0)
        put(page, "\"unit\": %s", number(page, source->rig.unit));
    for (int axis = 0; AXIS_NAMES[axis]; axis++)
        if (vec3_dot(axis_direction(axis), source->rig.up) == 1)
            put(page, "\"up\": \"%s\"", AXIS_NAMES[axis]);
    begin(page, "\"bones\": {");
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        if (source->rig.bones[bone])
            put(page, "\"%s\": %s", bone_name(bone), quoted(page, source->rig.bones[bone]));
    end(page, '}');
    if (source->clips) {
        begin(page, "\"clips\": [");
        for (int i = 0; i < source->clip_count; i++)
            put_clip(page, &source->clips[i]);
        end(page, ']');
    }
    end(page, '}');
}

bool manifest_write(const Manifest *manifest, const char *path, amble_error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    Page page = {.stream = output.stream, .path = path, .depth = 1, .is_first = true};
    fputc('{', page.stream);
    put(&page, "\"version\": %d", MANIFEST_VERSION);
    put_answer(&page, "starter_clips", answer_of(!manifest->no_starter_clips));
    put_answer(&page, "mirror", answer_of(!manifest->no_mirror));
    begin(&page, "\"settings\": {");
    for (int i = 0; i < manifest->setting_count; i++)
        put(&page, "%s: %s", quoted(&page, manifest->settings[i].name),
            number(&page, manifest->settings[i].value));
    end(&page, '}');
    if (manifest->character.path)
        put_source(&page, "\"character\": {", &manifest->character);
    begin(&page, "\"sources\": [");
    for (int i = 0; i < manifest->source_count; i++)
        put_source(&page, "{", &manifest->sources[i]);
    end(&page, ']');
    end(&page, '}');
    fputc('\n', page.stream);
    arena_free(&page.arena);
    return output_commit(&output, error);
}
