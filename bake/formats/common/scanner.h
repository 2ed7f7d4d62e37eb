/// Words and numbers from a text, with the line that each is on. The C locale plays no part.
#ifndef AMBLE_FORMATS_COMMON_SCANNER_H
#define AMBLE_FORMATS_COMMON_SCANNER_H

#include "base/error.h"
#include "core/support/arena.h"
#include "core/support/bytes.h"

typedef struct Scanner {
    const char *at;
    const char *end; ///< Points at a zero byte.
    int line;
} Scanner;

Scanner scanner_start(Bytes text);

/// Moves past spaces and line ends of any kind, and says whether anything is left.
bool scanner_skip_space(Scanner *scanner);

/// Takes the next word if it is this one, in either letter case.
bool scanner_accept(Scanner *scanner, const char *word);

/// Takes the next word if it is a finite decimal number.
bool scanner_number(Scanner *scanner, double *number);

/// Takes the next words, up to the end of their line or a "{" that a space follows. There may be none.
const char *scanner_name(Scanner *scanner, Arena *arena);

/// Says, with the line, that something else was expected instead of the next word. Gives false.
bool scanner_expected(Scanner *scanner, const char *expected, amble_error *error);

#endif
