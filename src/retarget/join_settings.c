// A joined pack's settings: the clips', with speeds to suit the body's legs, and then the body's.
#include "retarget/join.h"

#include "mover/settings.h"
#include "pack/capsule_settings.h"

static bool states(const amble_pack *pack, const char *name)
{
    for (int i = 0; i < pack->setting_count; i++)
        if (strcmp(pack_text(pack, pack->settings[i].name), name) == 0)
            return true;
    return false;
}

/// CAPSULE_SETTINGS if it is none of them.
static int find_capsule_setting(const char *name)
{
    int setting = 0;
    while (setting < CAPSULE_SETTINGS && strcmp(capsule_setting_name(setting), name) != 0)
        setting++;
    return setting;
}

// A later setting replaces an earlier one of the same name.
bool join_settings(Joiner *joiner)
{
    const amble_pack *clips = joiner->clips;
    const amble_pack *body = joiner->body;
    PackSetting *settings =
        joiner_allocate(joiner, clips->setting_count + body->setting_count, sizeof *settings);
    if (!settings)
        return false;
    int count = 0;
    // The baker states a height whenever it fits the capsule. Without one, a jump or a step is the game's
    // choice.
    const int first_kept =
        states(clips, capsule_setting_name(CAPSULE_HEIGHT)) ? CAPSULE_SETTINGS : CAPSULE_STEP;
    for (int i = 0; i < clips->setting_count; i++) {
        PackSetting setting = clips->settings[i];
        const char *name = pack_text(clips, setting.name);
        const Setting *speed =
            strncmp(name, "speed.", strlen("speed.")) == 0 ? setting_find(mover_setting_table, name) : NULL;
        if (speed)
            setting.value = minimum(setting.value * joiner->retargeter->shared.scale, speed->high);
        if (find_capsule_setting(name) >= first_kept)
            settings[count++] = setting;
    }
    // A full pack's other settings go with its own clips.
    for (int i = 0; i < body->setting_count; i++) {
        const PackSetting setting = body->settings[i];
        if (pack_is_body(body) || find_capsule_setting(pack_text(body, setting.name)) < CAPSULE_SETTINGS)
            settings[count++] = (PackSetting){joiner_body_name(joiner, setting.name), setting.value};
    }
    joiner->joined->settings = settings;
    joiner->joined->setting_count = count;
    return true;
}
