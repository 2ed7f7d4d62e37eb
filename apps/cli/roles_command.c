// The options and the work of `amble roles`.
#include "cli/command.h"
#include "core/support/text.h"
#include "pack/role.h"

/// What a clip does in each kind of role.
static const char *const DESCRIPTIONS[ROLE_KINDS] = {
    [ROLE_IDLE] = "Standing or crouching still",
    [ROLE_BREAK] = "An idle break, which starts and ends in the idle",
    [ROLE_CROUCH_ENTER] = "Crouching down",
    [ROLE_CROUCH_EXIT] = "Standing up",
    [ROLE_TURN] = "A turn in place",
    [ROLE_HALF_TURN] = "A half turn in place",
    [ROLE_CYCLE] = "Whole strides, with the facing kept",
    [ROLE_SPRINT_CYCLE] = "The sprint",
    [ROLE_BACKING_CYCLE] = "Sideways with the hips turned away, so that the legs go backward",
    [ROLE_ARC] = "A curving stride, in degrees a second",
    [ROLE_START] = "Setting off. The foot is the first to step",
    [ROLE_TURNING_START] = "Setting off while turning",
    [ROLE_VEERING_START] = "The same, by a little",
    [ROLE_STOP] = "Coming to rest. The foot brakes",
    [ROLE_SPRINT_START] = "Setting off into a sprint",
    [ROLE_SPRINT_STOP] = "Coming to rest from one",
    [ROLE_PIVOT] = "Enters going that way and leaves the opposite way, off that foot, with the facing kept",
    [ROLE_CORNER] = "A sharp turn on the move. The foot is the first to land in it",
    [ROLE_SHALLOW_CORNER] = "A shallow one",
    [ROLE_SHIFT_UP] = "From a walk to a run",
    [ROLE_SHIFT_DOWN] = "From a run to a walk",
    [ROLE_TAP] = "A start that is given up at once",
    [ROLE_JUMP] = "From the take-off, off that foot",
    [ROLE_RISE] = "Going up, once the jump has ended",
    [ROLE_APEX] = "Over the top of a jump",
    [ROLE_FALL] = "Falling",
    [ROLE_FLAIL] = "Falling fast, or limp",
    [ROLE_APPROACH] = "The legs reaching for the ground",
    [ROLE_LANDING] = "From touching down",
    [ROLE_LIGHT_LANDING] = "The same, in its place, after a short fall",
    [ROLE_HEAVY_LANDING] = "And after a long one",
    [ROLE_MOVING_LANDING] = "Touching down without breaking stride",
    [ROLE_TRAVERSAL_EXIT] = "Setting off again as a mantle, a vault or a hurdle ends",
    [ROLE_MANTLE] = "Climbing onto a ledge",
    [ROLE_CATCH] = "Catching one from the air",
    [ROLE_VAULT] = "Over an obstacle, on the hands",
    [ROLE_HURDLE] = "Over one, in a stride",
    [ROLE_ROLL] = "A forward roll",
    [ROLE_GET_UP_FRONT] = "From lying face down to standing, after a ragdoll",
    [ROLE_GET_UP_BACK] = "The same from lying face up",
    [ROLE_POSE] = "One frame of the stance, which stands in where there is no idle",
    [ROLE_STEP] = "A shuffle that puts both feet back under the body",
    [ROLE_LEAN] = "One frame, leaning",
    [ROLE_AIM] = "A pose or a sweep of the [aim offset](overlays.md#aim-offsets)",
    [ROLE_LOOK] = "The same, for looking round without aiming",
};

/// The words for the bits that are set, parted by a separator. Bit 0 has none.
static const char *list_words(Arena *arena, uint32_t bits, bool of_gaits, const char *separator)
{
    const char *list = "";
    for (int bit = 1; bits >> bit; bit++)
        if (bits >> bit & 1)
            list = arena_format(arena, "%s%s%s", list, list[0] ? separator : "",
                                of_gaits ? gait_name(bit) : direction_name(bit));
    return list;
}

/// Such as "{walk,run}.cycle.{forward,left}", with the brackets and the separator that are given.
static const char *row_pattern(Arena *arena, const RoleRow *row, const char *brackets, const char *separator)
{
    const char *parts[] = {list_words(arena, row->gaits, true, separator), row->action,
                           list_words(arena, row->directions, false, separator)};
    const char *pattern = "";
    for (int i = 0; i < 3; i++) {
        const char *part = strstr(parts[i], separator)
                               ? arena_format(arena, "%c%s%c", brackets[0], parts[i], brackets[1])
                               : parts[i];
        pattern = part[0] ? arena_format(arena, "%s%s%s", pattern, pattern[0] ? "." : "", part) : pattern;
    }
    return pattern;
}

static void write_pattern(Arena *arena)
{
    static const char *const SUFFIXES[] = {"", "(.(left|right)_foot)?", "(.[0-9]+)?", "(.[^:]+)?"};
    printf("^([^:]+:)?(");
    for (const RoleRow *row = ROLE_TABLE; row < ROLE_TABLE + ROLE_KINDS; row++) {
        printf("%s", row > ROLE_TABLE ? "|" : "");
        const char *pattern =
            arena_format(arena, "%s%s", row_pattern(arena, row, "()", "|"), SUFFIXES[row->suffix]);
        for (; *pattern; pattern++)
            printf(*pattern == '.' ? "[%c]" : "%c", *pattern);
    }
    puts(")$");
}

static const char *players(Arena *arena, uint32_t played_by)
{
    static const char *const NAMES[] = {"matching", "layered", "distance", "actions"};
    const char *list = "";
    for (int bit = 0; played_by >> bit; bit++)
        list = played_by >> bit & 1 ? text_listed(arena, list, NAMES[bit]) : list;
    return list[0] ? list : "montages only";
}

static void write_row(Call *call, const RoleRow *row)
{
    static const char *const SUFFIXES[] = {"", "[.FOOT]", "[.SPEED]", "[.WORD]"};
    static const char *const ROOTS[] = {"stays", "travels", "turns", "flies", "at the obstacle"};
    Arena *arena = &call->arena;
    const char *name =
        arena_format(arena, "%s%s", row_pattern(arena, row, "{}", ", "), SUFFIXES[row->suffix]);
    const char *kind = arena_format(arena, "%s%s%s", row->loops ? "loop" : "once",
                                    row->additive ? ", additive" : "", row->single ? ", one clip" : "");
    printf(call_has(call, "--markdown") ? "| `%s` | %s | %s | %s | %s |\n" : "%s\n    %s (%s; root %s; %s)\n",
           name, DESCRIPTIONS[row - ROLE_TABLE], kind, ROOTS[row->root], players(arena, row->played_by));
}

static bool run_roles(Call *call, amble_error *error)
{
    (void)error;
    if (call_has(call, "--pattern")) {
        write_pattern(&call->arena);
        return true;
    }
    if (call_has(call, "--markdown"))
        puts("# Roles\n\n"
             "<!-- Written by `amble roles --markdown`. -->\n\n"
             "A role is a job that a clip does. The baker [gives your clips theirs](clips.md#roles), and a\n"
             "[manifest](manifest.md#clips) can give any.\n\n"
             "- Braces list choices, and what is in square brackets may be left out.\n"
             "- `FOOT` is `left_foot` or `right_foot`, and `SPEED` is in cm/s.\n"
             "- A name and a colon in front, as in `rifle:run.cycle.forward`, make it an "
             "[item's](overlays.md).\n"
             "- Several clips for one role are [variants](clips.md#variants), unless it takes one clip.\n"
             "- The layered and distance controllers add an additive clip's difference from its own last "
             "frame.\n"
             "- The root of a clip that flies leaves the arc to the capsule. One that should travel or turn, "
             "but was\n"
             "  made on the spot, gets that from its planted feet.\n"
             "- Actions are the traversals, the roll and the ragdoll, under any controller.\n\n"
             "| Role | Clip | Plays | Root | Played by |\n|---|---|---|---|---|");
    for (const RoleRow *row = ROLE_TABLE; row < ROLE_TABLE + ROLE_KINDS; row++)
        write_row(call, row);
    return true;
}

const Command ROLES_COMMAND = {
    .name = "roles",
    .summary = "List the roles that a clip can have, and who plays each",
    .operands = "",
    .details = "",
    .options =
        (const Option[]){
            {.name = "--markdown", .help = "Write them as a table"},
            {.name = "--pattern", .help = "Write the regular expression that the manifest's schema has"},
            {0},
        },
    .run = run_roles,
};
