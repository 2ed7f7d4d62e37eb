#include "cli/command.h"
#include "core/support/text.h"
#include "pack/role.h"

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
           name, row->about, kind, ROOTS[row->root], players(arena, row->played_by));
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
