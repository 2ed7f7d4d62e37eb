/// Names from users' files, made safe for wherever they are written.
#ifndef AMBLE_CORE_SUPPORT_TEXT_H
#define AMBLE_CORE_SUPPORT_TEXT_H

#include "core/support/arena.h"

/// The bytes in the well-formed UTF-8 character that starts the text, or 0 if there is none.
int utf8_length(const char *text);

/// For a terminal: control characters and bytes that are not UTF-8 become \xNN.
const char *text_printable(Arena *arena, const char *text);

/// UTF-8 text as a JSON string, with its quotes, for a message that the user may paste into a manifest.
const char *text_quoted(Arena *arena, const char *text);

/// A list with one more item, after a comma unless the list was "".
const char *text_listed(Arena *arena, const char *list, const char *item);

#endif
