// The options and the work of `amble settings`.
#include "character/modules.h"
#include "cli/command.h"
#include "scenario/simulation.h"

#include <amble/camera.h>

#include <string.h>

/// Such as "0.4; matching 0.15".
static const char *describe_defaults(Arena *arena, const amble_setting *setting)
{
    const char *text = arena_format(arena, "%g", (double)setting->initial);
    for (uint32_t controller = 0; controller_name(controller); controller++)
        for (const Preset *preset = controller_numbered(controller)->presets; preset && preset->name;
             preset++)
            if (strcmp(preset->name, setting->name) == 0)
                text = arena_format(arena, "%s; %s %g", text, controller_name(controller),
                                    (double)preset->value);
    return text;
}

static void write_settings(Call *call, bool (*setting_at)(uint32_t, amble_setting *), int *count)
{
    const char *word = call->operand_count > 0 ? call->operands[0] : "";
    const char *group = "";
    amble_setting setting = {.size = sizeof setting};
    for (uint32_t index = 0; setting_at(index, &setting); index++) {
        if (!strstr(setting.name, word))
            continue;
        ++*count;
        const char *defaults = describe_defaults(&call->arena, &setting);
        const char *range = arena_format(&call->arena, "%g to %g%s%s", (double)setting.low,
                                         (double)setting.high, setting.unit[0] ? " " : "", setting.unit);
        if (!call_has(call, "--markdown")) {
            printf("%s = %s (%s)\n    %s\n", setting.name, defaults, range, setting.help);
            continue;
        }
        const int length = (int)strcspn(setting.name, ".");
        if (strncmp(group, setting.name, (size_t)length + 1) != 0)
            printf("\n## %.*s\n\n| Name | Default | Range | Meaning |\n|---|---|---|---|\n", length,
                   setting.name);
        group = setting.name;
        printf("| `%s` | %s | %s | %s |\n", setting.name, defaults, range, setting.help);
    }
}

static bool run_settings(Call *call, amble_error *error)
{
    if (call_has(call, "--markdown"))
        puts("# Settings\n\n"
             "<!-- Written by `amble settings --markdown`. -->\n\n"
             "A setting starts at its controller's default, and then takes the pack's value, if it has one. "
             "A\n"
             "[manifest](manifest.md) puts values in a pack, and every pack has the three speeds.\n"
             "`amble_archetype_set` changes one in a game, `--set NAME=VALUE` on the command line, and the\n"
             "[sliders](playground.md#settings) as you play. Those of the camera go to `amble_camera_set`.\n"
             "A setting with no unit and a range of 0 to 1 is a share or a switch.");
    int count = 0;
    write_settings(call, amble_setting_at, &count);
    write_settings(call, amble_camera_setting_at, &count);
    return count > 0 || FAIL(error, "no setting has \"%s\" in its name", call->operands[0]);
}

static const Option OPTIONS[] = {
    {.name = "--markdown", .kind = OPTION_FLAG, .help = "Write them as tables"},
    {0},
};

const Command SETTINGS_COMMAND = {
    .name = "settings",
    .summary = "List the tuning values, with their defaults and ranges",
    .operands = "[WORD]",
    .most_operands = 1,
    .details = "With a word, only the settings that have it in their names are listed.\n",
    .options = OPTIONS,
    .run = run_settings,
};
