#include "core/pipeline/conflicts.h"

#include "base/memory.h"
#include "core/support/log.h"

#include <amble/amble.h>

#include <string.h>

const StrafeLimit STRAFE_LIMITS[STRAFE_LIMIT_COUNT] = {{"speed.walk", "speed.walk_sideways"},
                                                       {"speed.walk", "speed.walk_backward"},
                                                       {"speed.run", "speed.run_sideways"},
                                                       {"speed.run", "speed.run_backward"}};

/// A rule that one setting should be at least another, or at least twice it.
typedef struct Ordering {
    const char *greater;
    const char *lesser;
    const char *outcome; ///< What happens if the rule is broken, for the note.
    bool is_twice;
} Ordering;

static const Ordering ORDERINGS[] = {
    {"speed.run", "speed.walk", "running is slower than walking", false},
    {"speed.sprint", "speed.run", "sprinting is slower than running", false},
    {"mover.height", "mover.crouched_height", "the capsule crouches at its standing height", false},
    {"mover.height", "mover.radius", "the capsule is as tall as it is wide", true},
    {"mover.crouched_height", "mover.radius", "the crouched capsule is as tall as it is wide", true},
    {"traversal.highest", "traversal.lowest", "no ledge is climbed from the ground", false},
    {"traversal.highest_catch", "traversal.lowest", "no ledge is caught", false},
    {"layered.rotate_limit", "layered.rotate_angle", "the body is dragged round before it steps", false},
    {"distance.turn_limit", "distance.turn_angle", "the body is dragged round before it steps", false},
    {"distance.crouched_turn_limit", "distance.turn_angle", "the body is dragged round before it steps",
     false},
};

static float value_of(const Manifest *all, const char *name)
{
    amble_setting setting = {.size = sizeof setting, .name = ""};
    uint32_t index = 0;
    while (strcmp(setting.name, name) != 0 && amble_setting_at(index, &setting))
        index++;
    return manifest_setting(all, name, setting.initial);
}

static void check(Ordering ordering, const Manifest *given, const Manifest *all, Log log)
{
    const float greater = value_of(all, ordering.greater);
    const float lesser = value_of(all, ordering.lesser);
    const bool is_given = manifest_sets(given, ordering.greater) || manifest_sets(given, ordering.lesser);
    if (is_given && greater < (ordering.is_twice ? 2 * lesser : lesser))
        log_note(log, "note: %s (%g) is below %s%s (%g), so %s", ordering.greater, (double)greater,
                 ordering.is_twice ? "twice " : "", ordering.lesser, (double)lesser, ordering.outcome);
}

void conflicts_report(const Manifest *given, const Manifest *all, Log log)
{
    if (given->no_starter_clips && given->style != STARTER_DEFAULT)
        log_note(log, "note: the style \"%s\" is for starter clips, and they are left out",
                 STARTER_STYLE_NAMES[given->style]);
    for (int i = 0; i < COUNT_OF(ORDERINGS); i++)
        check(ORDERINGS[i], given, all, log);
    for (const StrafeLimit *strafe = STRAFE_LIMITS; strafe < STRAFE_LIMITS + STRAFE_LIMIT_COUNT; strafe++)
        check((Ordering){strafe->speed, strafe->limit, "that gait never reaches the limit", false}, given,
              all, log);
}
