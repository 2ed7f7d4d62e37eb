#include "core/starter/style.h"

const char *const STARTER_STYLE_NAMES[STARTER_STYLE_COUNT + 1] = {"default", "relaxed",  "heavy",
                                                                  "brisk",   "sneaking", "injured"};

const StyleRow STYLE_TABLE[STARTER_STYLE_COUNT] = {
    [STARTER_DEFAULT] = {1.3f, 3, 5.5f},
    [STARTER_RELAXED] = {1.1f, 2.6f, 5, {.chest.pitch = -4}},
    [STARTER_HEAVY] = {1.1f, 2.5f, 4.2f, {.chest.pitch = 6}},
    [STARTER_BRISK] = {1.6f, 3.5f, 6, {.chest.pitch = 2}},
    [STARTER_SNEAKING] = {0.8f, 2.4f, 4.2f, {.chest.pitch = 25}},
    [STARTER_INJURED] = {0.85f, 2.3f, 3.7f, {.chest.pitch = 12}},
};
