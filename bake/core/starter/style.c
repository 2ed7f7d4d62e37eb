#include "core/starter/style.h"

const char *const STARTER_STYLE_NAMES[STARTER_STYLE_COUNT] = {"default", "relaxed",  "heavy",
                                                              "brisk",   "sneaking", "injured"};
