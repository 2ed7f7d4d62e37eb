/// Finding the known name that a misspelt one was meant to be.
#ifndef AMBLE_BASE_SPELLING_H
#define AMBLE_BASE_SPELLING_H

/// Start with `{.given = name}`, offer every known name, then read `nearest`.
typedef struct Spelling {
    const char *given;
    const char *nearest; ///< NULL until a name has been offered.
    int distance;        ///< Edits between the two, ignoring letter case.
} Spelling;

void spelling_offer(Spelling *spelling, const char *known);

#endif
