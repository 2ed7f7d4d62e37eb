/// The styles that the starter set's idles and gaits can be made in.
#ifndef AMBLE_CORE_STARTER_STYLE_H
#define AMBLE_CORE_STARTER_STYLE_H

typedef enum StarterStyle {
    STARTER_DEFAULT,
    STARTER_RELAXED,
    STARTER_HEAVY,
    STARTER_BRISK,
    STARTER_SNEAKING,
    STARTER_INJURED,
    STARTER_STYLE_COUNT
} StarterStyle;

/// The same names as a list, and as a command's choices.
extern const char *const STARTER_STYLE_NAMES[STARTER_STYLE_COUNT];
#define STARTER_STYLE_CHOICES "default|relaxed|heavy|brisk|sneaking|injured"

#endif
