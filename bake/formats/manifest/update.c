#include "formats/manifest/update.h"

#include "formats/io/destination.h"
#include "formats/io/file.h"
#include "formats/io/output.h"
#include "formats/json/writer.h"
#include "formats/manifest/read.h"

const FileKind SETTINGS_FILE = {.name = "a manifest"};

/// A document's numbers are all reals, which would be written back as 2.0.
static json_t *copy_with_integers(json_t *value)
{
    if (json_is_number(value))
        return json_of_number(json_number_value(value));
    json_t *copy = json_copy(value);
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(copy, i, copy_with_integers(json_array_get(value, i)));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        json_put(copy, json_object_iter_key(at), copy_with_integers(json_object_iter_value(at)));
    return copy;
}

bool manifest_reopen(Arena *arena, const char *path, json_t **root, Manifest *manifest, amble_error *error)
{
    *root = NULL;
    Destination destination;
    if (!destination_find(path, &destination, error))
        return false;
    if (!destination.exists || destination.is_stream || destination.status.st_size == 0)
        return true;
    Bytes bytes;
    Document document;
    if (!file_peek(arena, path, MAX_MANIFEST_BYTES, &bytes, error) ||
        !document_parse(&document, arena, path, bytes, error))
        return false;
    manifest_from_json(&document, manifest);
    if (!document.failed)
        *root = copy_with_integers(document.root);
    return document_close(&document);
}

bool manifest_save(const char *path, json_t *root, amble_error *error)
{
    Output output;
    if (!output_open(&output, path, error)) {
        json_decref(root);
        return false;
    }
    json_print(root, output.stream);
    return output_commit(&output, error);
}

bool manifest_save_settings(const char *path, const Manifest *changes, const Manifest *resets,
                            amble_error *error)
{
    Arena arena = {0};
    json_t *root;
    const bool opened = manifest_reopen(&arena, path, &root, &(Manifest){0}, error);
    arena_free(&arena);
    if (!opened)
        return false;
    root = root ? root : json_pack("{si}", "version", MANIFEST_VERSION);
    if (!json_object_get(root, "settings"))
        json_put(root, "settings", json_object());
    json_t *settings = json_object_get(root, "settings");
    for (int i = 0; i < changes->setting_count; i++)
        json_put(settings, changes->settings[i].name, json_of_float(changes->settings[i].value));
    for (int i = 0; i < resets->setting_count; i++) {
        const NamedValue *reset = &resets->settings[i];
        if (isnan(reset->value))
            json_object_del(settings, reset->name);
        else if (json_object_get(settings, reset->name))
            json_put(settings, reset->name, json_of_float(reset->value));
    }
    return manifest_save(path, root, error);
}
