/// Writing a bake's resolved manifest, over an earlier one that the user may have edited.
///
/// A manifest is a set of entries: each setting, each overlay, the sources with one path, and each other
/// member. A written one has a checksum of each. An entry that no longer matches is the user's: it takes part
/// in the bake, and is written back as it stands. So does the removal of a source. The rest is found anew.
#ifndef AMBLE_FORMATS_MANIFEST_REVISION_H
#define AMBLE_FORMATS_MANIFEST_REVISION_H

#include "core/pipeline/manifest.h"
#include "core/support/log.h"
#include "formats/io/output.h"

#include <jansson.h>

/// A manifest that a bake wrote, whether or not it has been edited since.
extern const FileKind MANIFEST_FILE;

/// Fill the first three fields, and close it afterward.
typedef struct Revision {
    Arena *arena;
    const char *path;
    Log log;
    Manifest earlier;
    json_t *edits;     ///< The earlier manifest, with only the user's entries.
    json_t *checksums; ///< The earlier ones of the sources that the user has edited or removed.
    struct Kept *kept; ///< Those sources.
    int kept_count;
} Revision;

/// Lays the user's entries in the file, if it is a written manifest, over what is to be baked.
bool revision_take_edits(Revision *revision, Manifest *manifest, amble_error *error);

bool revision_write(Revision *revision, const Manifest *resolved, amble_error *error);
void revision_close(Revision *revision);

#endif
