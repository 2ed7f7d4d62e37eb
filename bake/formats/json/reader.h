/// Reading JSON so that every complaint names the file and the key's path.
///
/// A document keeps its first error, and a getter that fails, or whose field is absent, gives its fallback.
/// So a reader takes all that it wants, and checks once:
///
///     const Field start = field_get(document_root(&document), "start");
///     const double yaw = field_number(field_get(start, "yaw"), 0, -360, 360);
///     return document_close(&document);
///
/// To write JSON, see formats/json/writer.h.
#ifndef AMBLE_FORMATS_JSON_READER_H
#define AMBLE_FORMATS_JSON_READER_H

#include "base/error.h"
#include "core/support/arena.h"
#include "core/support/bytes.h"

#include <jansson.h>

typedef struct Document {
    const char *path;
    json_t *root;
    Arena *arena; ///< Holds the texts that getters return.
    amble_error *error;
    bool failed;
} Document;

/// Parses an object. It may follow a byte-order mark. There is nothing to close after a failure.
bool document_parse(Document *document, Arena *arena, const char *path, Bytes bytes, amble_error *error);

/// As document_parse, for a file that a program wrote and nobody can correct by hand. Of keys that repeat the
/// last counts, as in a browser, and a text ends at its first zero character.
bool document_parse_exported(Document *document, Arena *arena, const char *path, Bytes bytes,
                             amble_error *error);

/// As document_parse, from a file of at most `limit` bytes.
bool document_load(Document *document, Arena *arena, const char *path, size_t limit, amble_error *error);

/// Frees the document, and returns false if any getter failed.
bool document_close(Document *document);

/// A value's location in a document, and the value if there is one.
typedef struct Field {
    Document *document;
    json_t *value;  ///< NULL if there is nothing there.
    char path[112]; ///< Such as "boxes[2].size".
} Field;

Field document_root(Document *document);

/// Fails the document with "file: path: message", unless it has failed already. Returns false.
bool field_fail(Field field, const char *format, ...);

static inline bool field_exists(Field field)
{
    return field.value != NULL;
}

/// Returns the field, and fails the document if it is absent.
Field field_require(Field field);

// Objects and lists. An absent one is empty.

Field field_get(Field object, const char *key);

/// Fails, and suggests the nearest, if the object has a key that is not in the list, which ends with NULL.
void field_check_keys(Field object, const char *const *known);

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/// The object's keys in the file's order, ended by NULL.
const char **field_keys(Field object);

int field_count(Field list);
Field field_at(Field list, int index);

// Values.

bool field_bool(Field field, bool fallback);
double field_number(Field field, double fallback, double low, double high);
int field_integer(Field field, int fallback, int low, int high);
const char *field_text(Field field, const char *fallback);

/// The index of the field's text in a list that ends with NULL.
int field_choice(Field field, int fallback, const char *const *choices);

/// A list of such texts, as one bit for each index.
uint32_t field_bits(Field list, const char *const *choices);

/// Reads a list of exactly `count` numbers from -limit to limit. An absent one leaves the values alone.
void field_floats(Field list, float *values, int count, double limit);
void field_doubles(Field list, double *values, int count, double limit);

#endif
