#include "release/shown.h"

#include <amble/debug.h>
#include <amble/montage.h>
#include <amble/overlay.h>
#include <amble/traversal.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_notify(Shown *shown, const char *name, size_t length)
{
    const size_t used = strlen(shown->notifies);
    snprintf(shown->notifies + used, sizeof shown->notifies - used, "%.*s ", (int)length, name);
}

static bool skip_word(char **text, const char *word)
{
    const bool is_next = strncmp(*text, word, strlen(word)) == 0;
    *text += is_next ? strlen(word) : 0;
    return is_next;
}

static float read_number(char **text)
{
    return strtof(*text, text);
}

static Vec3 read_vec3(char **text)
{
    const float x = read_number(text);
    const float y = read_number(text);
    return vec3(x, y, read_number(text));
}

static ShownClip read_clip(char **text)
{
    const int clip = (int)read_number(text);
    return (ShownClip){true, clip, read_number(text), 0};
}

static Shown read_line(char **text)
{
    Shown shown = {.mode = (uint32_t)read_number(text)};
    shown.position = read_vec3(text);
    if (skip_word(text, " kind"))
        shown.kind = (uint32_t)read_number(text);
    if (skip_word(text, " held")) {
        shown.overlay = (uint32_t)read_number(text);
        read_number(text);
    }
    if (skip_word(text, " action"))
        shown.action = read_clip(text);
    while (skip_word(text, " montage")) {
        ShownClip *montage = &shown.montages[read_number(text) > 0];
        *montage = read_clip(text);
        montage->weight = read_number(text);
    }
    for (; skip_word(text, " event "); *text += strcspn(*text, " \n"))
        add_notify(&shown, *text, strcspn(*text, " \n"));
    shown.has_joints = skip_word(text, " joints");
    for (int i = 0; shown.has_joints && i < SHOWN_JOINTS; i++)
        shown.joints[i] = vec3_scale(read_vec3(text), 1e-3f);
    CHECK(skip_word(text, "\n"));
    return shown;
}

Shown *shown_read(Arena *arena, const char *path, int *count)
{
    char *text = (char *)file_text(arena, path);
    *count = 0;
    for (const char *next = text; *next; next++)
        *count += *next == '\n';
    Shown *ticks = ARENA_ARRAY(arena, Shown, *count);
    for (int i = 0; i < *count; i++)
        ticks[i] = read_line(&text);
    return ticks;
}

static void note_clips(Shown *shown, const amble_archetype *archetype, const amble_character *character)
{
    amble_playing playing = {.size = sizeof playing};
    for (uint32_t i = 0; amble_character_playing(archetype, character, i, &playing); i++)
        if (strcmp(playing.label, "action") == 0)
            shown->action = (ShownClip){true, (int)playing.clip, playing.time, 0};
    amble_montage_state state = {.size = sizeof state};
    for (uint32_t slot = 0; slot < SHOWN_SLOTS; slot++)
        if (amble_montage_read(archetype, character, slot, &state))
            shown->montages[slot] = (ShownClip){true, (int)state.clip, state.time, state.weight};
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(archetype, character, i, &event); i++)
        if (event.kind == AMBLE_EVENT_CLIP)
            add_notify(shown, event.name, strlen(event.name));
}

Shown shown_in_replay(amble_replay *replay, const amble_pack *pack, uint32_t tick)
{
    static const char *const BONES[SHOWN_JOINTS] = {"hips",      "head",     "leftHand",
                                                    "rightHand", "leftFoot", "rightFoot"};
    amble_matrix models[256];
    const amble_pose pose = {.size = sizeof pose, .model = models};
    amble_moment moment = {.size = sizeof moment};
    amble_error error = {""};
    models[0].m[15] = 0; // It stays so if no pose is written.
    cr_assert(amble_replay_seek(replay, tick, &pose, NULL, &moment, &error), "%s", error.message);

    amble_motion motion = {.size = sizeof motion};
    amble_obstacle obstacle = {.size = sizeof obstacle};
    amble_held held = {.size = sizeof held};
    amble_character_motion(moment.character, &motion);
    amble_traversal_read(moment.character, &obstacle);
    Shown shown = {.mode = motion.mode,
                   .position = point_sub(point_load(motion.position), (Point){0}),
                   .kind = motion.mode == AMBLE_MODE_TRAVERSE ? obstacle.kind : 0,
                   .overlay = amble_character_held(moment.character, &held) ? held.overlay : 0,
                   .has_joints = models[0].m[15] != 0};
    note_clips(&shown, moment.archetype, moment.character);
    for (int i = 0; shown.has_joints && i < SHOWN_JOINTS; i++)
        shown.joints[i] = vec3_load(&models[amble_pack_find_bone(pack, BONES[i])].m[12]);
    return shown;
}
