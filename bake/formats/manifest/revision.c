#include "formats/manifest/revision.h"

#include "base/hash.h"
#include "core/support/log.h"
#include "core/support/text.h"
#include "formats/io/destination.h"
#include "formats/io/output.h"
#include "formats/io/paths.h"
#include "formats/json/writer.h"
#include "formats/manifest/read.h"
#include "formats/manifest/update.h"
#include "formats/manifest/write.h"
#include "formats/read.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SOURCE_PREFIX "sources/"

/// A source that the user has edited, added or removed.
typedef struct Kept {
    Source source;
    json_t *json;   ///< As the user left it; NULL if it was removed.
    PathList files; ///< Its file, or those of its folder.
    bool is_placed;
} Kept;

/// Release 1.0 wrote no checksums, but always these keys.
static bool is_written_manifest(Bytes file)
{
    const char *text = (const char *)file.data;
    bool has_every_key = true;
    for (const char *const *key =
             KEYS("\"version\"", "\"starter_clips\"", "\"mirror\"", "\"settings\"", "\"sources\"");
         *key; key++)
        has_every_key &= strstr(text, *key) != NULL;
    return has_every_key || strstr(text, "\"checksums\"");
}

const FileKind MANIFEST_FILE = {"a manifest", MAX_MANIFEST_BYTES, is_written_manifest};

static const char *source_entry(Arena *arena, const json_t *source)
{
    const json_t *path = json_is_string(source) ? source : json_object_get(source, "path");
    return arena_format(arena, SOURCE_PREFIX "%s", json_string_value(path));
}

/// Whether each member of a member is an entry.
static bool is_table(const char *key)
{
    for (const char *const *table = KEYS("settings", "overlays", "masks", "sockets", "response_curves");
         *table; table++)
        if (strcmp(key, *table) == 0)
            return true;
    return false;
}

/// Folds a value into an entry's checksum. How the value was laid out plays no part.
static void add_to_checksum(Arena *arena, json_t *checksums, const char *entry, json_t *value)
{
    json_t *both = json_pack("[O? O]", json_object_get(checksums, entry), value);
    char *text = json_dumps(both, JSON_COMPACT | JSON_SORT_KEYS);
    json_put(checksums, entry,
             json_string(arena_format(arena, "%016" PRIx64, hash_bytes(text, strlen(text)))));
    free(text);
    json_decref(both);
}

static json_t *checksums_of(Arena *arena, json_t *root)
{
    json_t *checksums = json_object();
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        if (is_table(key))
            for (void *row = json_object_iter(value); row; row = json_object_iter_next(value, row))
                add_to_checksum(arena, checksums,
                                arena_format(arena, "%s/%s", key, json_object_iter_key(row)),
                                json_object_iter_value(row));
        else if (strcmp(key, "sources") == 0)
            for (size_t i = 0; i < json_array_size(value); i++)
                add_to_checksum(arena, checksums, source_entry(arena, json_array_get(value, i)),
                                json_array_get(value, i));
        else if (strcmp(key, "version") != 0 && strcmp(key, "checksums") != 0)
            add_to_checksum(arena, checksums, key, value);
    }
    return checksums;
}

/// `edited` is the set of the entries that are the user's.
static json_t *edited_members(Arena *arena, json_t *object, const char *prefix, const json_t *edited)
{
    json_t *members = json_object();
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        if (!prefix[0] && is_table(key))
            json_put(
                members, key,
                json_unless_empty(edited_members(arena, value, arena_format(arena, "%s/", key), edited)));
        else if (json_object_get(edited, arena_format(arena, "%s%s", prefix, key)))
            json_object_set(members, key, value);
    }
    return members;
}

static bool list_files(Arena *arena, const char *path, PathList *files, amble_error *error)
{
    if (path_is_folder(path))
        return path_list_folder(arena, path, scene_is_source_name, files, error);
    *ARENA_PUSH(arena, files->paths, files->count) = path;
    return true;
}

static bool keep_source(Revision *revision, Source source, json_t *json, amble_error *error)
{
    Kept *kept = ARENA_PUSH(revision->arena, revision->kept, revision->kept_count);
    *kept = (Kept){.source = source, .json = json_incref(json)};
    return list_files(revision->arena, source.path, &kept->files, error);
}

/// Fills the revision from an earlier manifest, which is given both as JSON and as it was read.
static bool find_edits(Revision *revision, json_t *root, const Manifest *earlier, amble_error *error)
{
    Arena *arena = revision->arena;
    json_t *written = json_object_get(root, "checksums");
    json_t *present = checksums_of(arena, root);
    json_t *edited = json_copy(present);
    bool listed = true;
    revision->checksums = json_object();
    for (void *at = json_object_iter(written); at; at = json_object_iter_next(written, at)) {
        const char *entry = json_object_iter_key(at);
        if (json_equal(json_object_iter_value(at), json_object_get(present, entry))) {
            json_object_del(edited, entry);
        } else if (strncmp(entry, SOURCE_PREFIX, strlen(SOURCE_PREFIX)) == 0) {
            json_object_set(revision->checksums, entry, json_object_iter_value(at));
            const Source removed = {.path =
                                        path_beside(arena, revision->path, entry + strlen(SOURCE_PREFIX))};
            listed =
                listed && (json_object_get(present, entry) || keep_source(revision, removed, NULL, error));
        }
    }
    revision->edits = edited_members(arena, root, "", edited);
    for (int i = 0; listed && i < earlier->source_count; i++) {
        json_t *source = json_array_get(json_object_get(root, "sources"), (size_t)i);
        if (json_object_get(edited, source_entry(arena, source)))
            listed = keep_source(revision, earlier->sources[i], source, error);
    }
    const char *entries = "";
    for (void *at = json_object_iter(edited); at; at = json_object_iter_next(edited, at))
        entries = text_listed(arena, entries, json_object_iter_key(at));
    if (!written)
        log_note(revision->log, "%s: has no checksums, so all of it is kept; delete it to start anew",
                 revision->path);
    else if (entries[0])
        log_note(revision->log, "%s: your edits are kept, and baked: %s", revision->path, entries);
    json_decref(edited);
    json_decref(present);
    return listed;
}

static bool stands_for(const Kept *kept, const char *path)
{
    for (int i = 0; i < kept->files.count; i++)
        if (paths_are_one_file(kept->files.paths[i], path))
            return true;
    return false;
}

static void position(Revision *revision, Kept *kept, Manifest *manifest)
{
    if (kept->json && !kept->is_placed)
        *ARENA_PUSH(revision->arena, manifest->sources, manifest->source_count) = kept->source;
    kept->is_placed = true;
}

/// Adds a file to the sources; or whatever the user has put in its stead, which may be nothing.
static void place_file(Revision *revision, Source file, Manifest *manifest)
{
    bool is_listed = false;
    bool is_removed = false;
    for (int i = 0; i < revision->kept_count; i++) {
        Kept *kept = &revision->kept[i];
        if (!stands_for(kept, file.path))
            continue;
        position(revision, kept, manifest);
        *(kept->json ? &is_listed : &is_removed) = true;
    }
    if (!is_listed && is_removed)
        log_note(revision->log, "%s: is left out, since you removed it from %s", file.path, revision->path);
    else if (!is_listed)
        *ARENA_PUSH(revision->arena, manifest->sources, manifest->source_count) = file;
}

static bool merge_sources(Revision *revision, Manifest *manifest, amble_error *error)
{
    const Manifest given = *manifest;
    manifest->sources = NULL;
    manifest->source_count = 0;
    for (int i = 0; i < given.source_count; i++) {
        Source source = given.sources[i];
        PathList files = {0};
        if (!list_files(revision->arena, source.path, &files, error))
            return false;
        source.is_in_folder = path_is_folder(source.path);
        // The bake says what is wrong with such a folder.
        if (source.is_in_folder && (files.count == 0 || source.clips))
            files = (PathList){&given.sources[i].path, 1};
        for (int file = 0; file < files.count; file++) {
            source.path = files.paths[file];
            place_file(revision, source, manifest);
        }
    }
    for (int i = 0; i < revision->kept_count; i++)
        position(revision, &revision->kept[i], manifest);
    return true;
}

/// Applies the user's edits to the manifest, all but those of its sources.
static bool apply_edits(Revision *revision, Manifest *manifest, amble_error *error)
{
    const char *character = manifest->character.path;
    json_put(revision->edits, "version", json_integer(MANIFEST_VERSION));
    Document document = {revision->path, revision->edits, revision->arena, error, false};
    manifest_from_json(&document, manifest);
    if (character && character != manifest->character.path &&
        !paths_are_one_file(character, manifest->character.path))
        return FAIL(
            error,
            "%s: has your edits for the character %s, not for %s; remove its \"character\", or delete "
            "it to start anew",
            revision->path, manifest->character.path, character);
    return !document.failed;
}

bool revision_take_edits(Revision *revision, Manifest *manifest, amble_error *error)
{
    json_t *root;
    Manifest earlier = {0};
    Destination destination;
    if (!destination_find(revision->path, &destination, error))
        return false;
    if (destination.is_stream || !file_is_of_kind(revision->path, &MANIFEST_FILE))
        return true;
    if (!manifest_reopen(revision->arena, revision->path, &root, &earlier, error))
        return false;
    if (json_integer_value(json_object_get(root, "version")) < MANIFEST_VERSION) {
        json_t *migrated = manifest_to_json(&earlier, revision->path);
        json_object_update_missing(migrated, root);
        json_decref(root);
        root = migrated;
    }
    // What the command turns off stays off, and its style wins.
    if (manifest->body_only)
        json_object_del(root, "body_only");
    if (manifest->no_character_clips)
        json_object_del(root, "character_clips");
    if (manifest->no_starter_clips)
        json_object_del(root, "starter_clips");
    if (manifest->has_style)
        json_object_del(root, "style");
    if (manifest->no_mirror)
        json_object_del(root, "mirror");
    revision->earlier = earlier;
    const bool taken = find_edits(revision, root, &earlier, error) &&
                       apply_edits(revision, manifest, error) &&
                       (revision->kept_count == 0 || merge_sources(revision, manifest, error));
    json_decref(root);
    return taken;
}

/// The resolved manifest's sources in their order, but with the user's own in place of those that came of
/// them.
static json_t *revised_sources(Revision *revision, const Manifest *resolved, json_t *found, json_t *fresh)
{
    json_t *sources = json_array();
    bool *is_written = ARENA_ARRAY(revision->arena, bool, revision->kept_count);
    for (int i = 0; i < resolved->source_count; i++) {
        bool is_users = false;
        for (int k = 0; k < revision->kept_count; k++) {
            const Kept *kept = &revision->kept[k];
            if (!kept->json || !stands_for(kept, resolved->sources[i].path))
                continue;
            if (!is_written[k])
                json_array_append(sources, kept->json);
            is_users = is_written[k] = true;
        }
        if (!is_users) {
            json_array_append(sources, json_array_get(found, (size_t)i));
            json_array_append(fresh, json_array_get(found, (size_t)i));
        }
    }
    return sources;
}

static bool lists(const Manifest *manifest, const char *path)
{
    for (int i = 0; i < manifest->source_count; i++)
        if (paths_are_one_file(manifest->sources[i].path, path))
            return true;
    return manifest->character.path && paths_are_one_file(manifest->character.path, path);
}

static void note_departures(const Revision *revision, const Manifest *resolved)
{
    const Manifest *earlier = &revision->earlier;
    for (int i = -1; i < earlier->source_count; i++) {
        const char *path = i < 0 ? earlier->character.path : earlier->sources[i].path;
        if (path && !path_is_folder(path) && !lists(resolved, path))
            log_note(revision->log, "%s: no longer lists %s, which this command does not bake",
                     revision->path, path);
    }
}

bool revision_write(Revision *revision, const Manifest *resolved, amble_error *error)
{
    note_departures(revision, resolved);
    json_t *root = manifest_to_json(resolved, revision->path);
    json_t *fresh = json_array();
    json_t *sources = revised_sources(revision, resolved, json_object_get(root, "sources"), fresh);
    json_put(root, "sources", fresh);
    json_t *checksums = checksums_of(revision->arena, root);
    json_put(root, "sources", sources);

    // The user's entries get no checksum that could match.
    json_t *edits = revision->edits;
    json_t *edited = checksums_of(revision->arena, edits);
    for (void *at = json_object_iter(edited); at; at = json_object_iter_next(edited, at))
        json_object_del(checksums, json_object_iter_key(at));
    json_decref(edited);
    json_object_update_missing(checksums, revision->checksums);
    for (void *at = json_object_iter(edits); at; at = json_object_iter_next(edits, at)) {
        const char *key = json_object_iter_key(at);
        if (is_table(key))
            json_object_update(json_object_get(root, key), json_object_iter_value(at));
        else
            json_object_set(root, key, json_object_iter_value(at));
    }
    json_put(root, "checksums", checksums);
    return manifest_save(revision->path, root, error);
}

void revision_close(Revision *revision)
{
    json_decref(revision->edits);
    json_decref(revision->checksums);
    for (int i = 0; i < revision->kept_count; i++)
        json_decref(revision->kept[i].json);
}
