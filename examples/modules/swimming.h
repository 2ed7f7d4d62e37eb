/// Swimming: a controller with its own movement, on the public headers alone. See docs/modules.md.
#ifndef AMBLE_EXAMPLES_SWIMMING_H
#define AMBLE_EXAMPLES_SWIMMING_H

#include <amble/module.h>

enum {
    MODE_SWIM = AMBLE_MODE_GAME + 1
};

extern const amble_module SWIMMING_MODULE;

/// Tells a character the height of the water's surface where it is, between ticks; NULL is no water. Returns
/// false for a height that is not finite, or an archetype without the module.
bool swimming_set_surface(const amble_archetype *archetype, amble_character *character, const double *height);

#endif
