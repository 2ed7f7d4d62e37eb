// Saving tuned settings into a manifest that may hold much else.
#include "pipeline/manifest.h"

#include "support/json.h"

#include <float.h>
#include <stdlib.h>
#include <unistd.h>

/// 0.3 and not 0.30000001192.
static json_t *json_float(float value)
{
    char text[32];
    snprintf(text, sizeof text, "%.*g", FLT_DIG, (double)value);
    return json_real(strtod(text, NULL));
}

static bool write_json(const char *path, const json_t *root, amble_error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    json_dumpf(root, output.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG));
    fputc('\n', output.stream);
    return output_commit(&output, error);
}

static bool save(Arena *arena, const char *path, const Manifest *changes, amble_error *error)
{
    Document document;
    Manifest present = {0};
    const bool exists = access(path, F_OK) == 0;
    if (exists ? !manifest_read(arena, path, &present, error) ||
                     !document_load(&document, arena, path, MAX_MANIFEST_BYTES, error)
               : !document_parse(&document, arena, path, (Bytes){(const unsigned char *)"{}", 2}, error))
        return false;
    if (!exists)
        json_object_set_new(document.root, "version", json_integer(MANIFEST_VERSION));
    if (!json_object_get(document.root, "settings"))
        json_object_set_new(document.root, "settings", json_object());
    for (int i = 0; i < changes->setting_count; i++)
        json_object_set_new(json_object_get(document.root, "settings"), changes->settings[i].name,
                            json_float(changes->settings[i].value));
    const bool written = write_json(path, document.root, error);
    return document_close(&document) && written;
}

bool manifest_save_settings(const char *path, const Manifest *changes, amble_error *error)
{
    Arena arena = {0};
    const bool saved = save(&arena, path, changes, error);
    arena_free(&arena);
    return saved;
}
