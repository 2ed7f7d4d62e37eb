#include "character/journal.h"

#include "base/memory.h"

#include "pack/pack.h"

#include <stddef.h>

#define PARAMETER(name, type, member)                                                          \
    {                                                                                          \
        name, PARAMETER_##type, offsetof(GameCall, member), sizeof(((GameCall *)NULL)->member) \
    }
// NOLINTNEXTLINE(bugprone-macro-parentheses): a member's path cannot have them.
#define OF(type, owner, member) PARAMETER(#member, type, owner.member)
#define POINTS(name)                                                                   \
    {                                                                                  \
        name, PARAMETER_POINTS, offsetof(GameCall, path.point_count), sizeof(uint32_t) \
    }
#define PARAMETERS(...) \
    (const Parameter[]) \
    {                   \
        __VA_ARGS__,    \
        {               \
            0           \
        }               \
    }
#define NONE            \
    (const Parameter[]) \
    {                   \
        {               \
            0           \
        }               \
    }

// clang-format off
const Signature GAME_CALLS[GAME_CALL_COUNT] = {
    [GAME_CREATE] = {"amble_character_create", PARAMETERS(
        OF(DOUBLES, placement, position), OF(FLOATS, placement, yaw))},
    [GAME_SET_SEED] = {"amble_character_set_seed", PARAMETERS(PARAMETER("seed", INTEGER, index))},
    [GAME_SET_DETAIL] = {"amble_character_set_detail", PARAMETERS(PARAMETER("level", INTEGER, index))},
    [GAME_TELEPORT] = {"amble_character_teleport", PARAMETERS(
        OF(DOUBLES, placement, position), OF(FLOATS, placement, yaw))},
    [GAME_PLAY] = {"amble_montage_play", PARAMETERS(
        OF(INTEGER, montage, slot), OF(CLIP, montage, clip), OF(FLOATS, montage, rate),
        OF(FLOATS, montage, start_time), OF(FLOATS, montage, blend_in),
        OF(FLOATS, montage, blend_out), OF(INTEGER, montage, root_motion),
        OF(TEXT, montage, mask), OF(TEXT, montage, section), OF(INTEGER, montage, ending))},
    [GAME_STOP] = {"amble_montage_stop", PARAMETERS(
        PARAMETER("slot", INTEGER, index), PARAMETER("blend_out", FLOATS, value))},
    [GAME_QUEUE] = {"amble_montage_queue", PARAMETERS(
        PARAMETER("slot", INTEGER, index), PARAMETER("after", TEXT, after), OF(TEXT, montage, section),
        OF(INTEGER, montage, ending))},
    [GAME_SEEK] = {"amble_montage_seek", PARAMETERS(
        PARAMETER("slot", INTEGER, index), OF(TEXT, montage, section), PARAMETER("time", FLOATS, value))},
    [GAME_SET_RATE] = {"amble_montage_set_rate", PARAMETERS(
        PARAMETER("slot", INTEGER, index), PARAMETER("rate", FLOATS, value))},
    [GAME_WARP] = {"amble_montage_warp", PARAMETERS(
        OF(INTEGER, warp, body), OF(TEXT, warp, window), OF(DOUBLES, warp, position),
        OF(FLOATS, warp, yaw), OF(INTEGER, warp, turns), OF(FLOATS, warp, from),
        OF(FLOATS, warp, to), OF(INTEGER, warp, vertical))},
    [GAME_LAUNCH] = {"amble_character_launch", PARAMETERS(
        OF(FLOATS, launch, velocity), OF(INTEGER, launch, replaces_horizontal),
        OF(INTEGER, launch, replaces_vertical))},
    [GAME_SET_SPEED_SCALE] = {"amble_character_set_speed_scale", PARAMETERS(PARAMETER("scale", FLOATS, value))},
    [GAME_GO_TO] = {"amble_character_go_to", PARAMETERS(
        POINTS("points"), OF(FLOATS, path, yaw), OF(INTEGER, path, turns), OF(INTEGER, path, body))},
    [GAME_END_PATH] = {"amble_character_go_to", NONE},
    [GAME_AVOID] = {"amble_character_avoid", PARAMETERS(PARAMETER("velocity", FLOATS, vector))},
    [GAME_INTERACT] = {"amble_character_interact", PARAMETERS(
        {"clips", PARAMETER_CLIPS, offsetof(GameCall, interaction.clip_count), sizeof(uint32_t)},
        OF(DOUBLES, interaction, position), OF(FLOATS, interaction, yaw),
        OF(INTEGER, interaction, body), OF(TEXT, interaction, window), POINTS("approach"),
        OF(FLOATS, interaction, rate), OF(INTEGER, interaction, ending),
        OF(INTEGER, interaction, waits))},
    [GAME_BEGIN_INTERACTION] = {"amble_interaction_begin", NONE},
    [GAME_HIT] = {"amble_character_hit", PARAMETERS(
        OF(TEXT, impulse, bone), OF(FLOATS, impulse, impulse), OF(INTEGER, impulse, has_point),
        OF(DOUBLES, impulse, point))},
    [GAME_LOOK] = {"amble_character_look_at", PARAMETERS(
        OF(INTEGER, look, parts), OF(DOUBLES, look, position), OF(FLOATS, look, weight),
        OF(FLOATS, look, blend_time))},
    [GAME_END_LOOK] = {"amble_character_look_at", NONE},
    [GAME_REACH] = {"amble_character_reach", PARAMETERS(
        PARAMETER("hand", INTEGER, index), OF(INTEGER, reach, arm_only), OF(DOUBLES, reach, position),
        OF(FLOATS, reach, rotation), OF(FLOATS, reach, weight), OF(FLOATS, reach, blend_time))},
    [GAME_END_REACH] = {"amble_character_reach", PARAMETERS(PARAMETER("hand", INTEGER, index))},
    [GAME_SET_POWER] = {"amble_ragdoll_set_power", PARAMETERS(
        OF(INTEGER, power, parts), OF(FLOATS, power, weight), OF(FLOATS, power, strength),
        OF(FLOATS, power, blend_time), OF(FLOATS, power, recovery_time))},
    [GAME_WRITE_RAGDOLL] = {"amble_ragdoll_write", NONE},
    [GAME_RESTORE] = {"amble_character_restore", NONE},
    [GAME_RESTORE_GAMEPLAY] = {"amble_gameplay_restore", PARAMETERS(PARAMETER("resimulated_ticks", INTEGER, index))},
    [GAME_LOAD] = {"amble_save_load", NONE},
    [GAME_RELOAD] = {"amble_character_reload", NONE},
};
// clang-format on

/// How a call starts. Its arguments follow, in the order of its parameters.
typedef struct EntryHead {
    uint8_t number;
    uint8_t size;   ///< Of the arguments, in bytes. It is 0 if they did not fit.
    uint16_t given; ///< A bit for each parameter that is not left out.
} EntryHead;

/// Goes through a call's arguments, either way, so that the layout is written down once.
typedef struct Coder {
    const uint8_t *from; ///< The bytes that are read, or else NULL.
    uint8_t *to;         ///< The bytes that are written, or else NULL.
    size_t done;
    size_t room;
    const amble_pack *pack;
    JournalEntry *entry; ///< The one that is read, or else NULL.
    bool has_failed;
} Coder;

static void code_bytes(Coder *coder, void *value, size_t size)
{
    coder->has_failed |= size > coder->room - coder->done;
    if (coder->has_failed)
        return;
    if (coder->from)
        memcpy(value, coder->from + coder->done, size);
    else
        memcpy(coder->to + coder->done, value, size);
    coder->done += size;
}

static void code_text(Coder *coder, const char **text)
{
    if (!coder->from) {
        code_bytes(coder, (char *)*text, strlen(*text) + 1);
        return;
    }
    const char *start = (const char *)coder->from + coder->done;
    coder->has_failed |= !memchr(start, 0, coder->room - coder->done);
    *text = coder->has_failed ? "" : start;
    coder->done += coder->has_failed ? 0 : strlen(start) + 1;
}

static void code_clip(Coder *coder, uint32_t *clip, uint32_t index)
{
    const amble_pack *pack = coder->pack;
    const char *name = coder->from ? NULL : pack_text(pack, pack->clips[*clip].name);
    code_text(coder, &name);
    if (!coder->from)
        return;
    const int32_t found = amble_pack_find_clip(pack, name);
    coder->entry->clip_names[index] = name;
    coder->entry->lacks_clip |= found < 0;
    *clip = (uint32_t)found;
}

static uint32_t code_count(Coder *coder, uint32_t *count, uint32_t most)
{
    uint8_t byte = (uint8_t)*count;
    code_bytes(coder, &byte, sizeof byte);
    coder->has_failed |= byte > most;
    return *count = coder->has_failed ? 0 : byte;
}

static void code_argument(Coder *coder, const Parameter *parameter, GameCall *call)
{
    void *value = (char *)call + parameter->offset;
    if (parameter->type == PARAMETER_TEXT) {
        code_text(coder, value);
    } else if (parameter->type == PARAMETER_CLIP) {
        code_clip(coder, value, 0);
    } else if (parameter->type == PARAMETER_POINTS) {
        const size_t count = code_count(coder, value, AMBLE_PATH_MAX_POINTS);
        code_bytes(coder, (double *)call->path.points, 3 * sizeof(double) * count);
    } else if (parameter->type == PARAMETER_CLIPS) {
        const uint32_t count = code_count(coder, value, AMBLE_INTERACTION_MAX_CLIPS);
        for (uint32_t i = 0; i < count; i++) {
            amble_interaction_clip *clip = (amble_interaction_clip *)&call->interaction.clips[i];
            code_clip(coder, &clip->clip, i);
            code_bytes(coder, clip->offset, sizeof clip->offset);
            code_bytes(coder, &clip->yaw, sizeof clip->yaw);
        }
    } else {
        code_bytes(coder, value, parameter->size);
    }
}

bool parameter_is_given(const Parameter *parameter, const GameCall *call)
{
    return parameter->type == PARAMETER_CLIP ||
           !bytes_are_zero((const char *)call + parameter->offset, parameter->size);
}

void journal_add(Journal *journal, const amble_pack *pack, const GameCall *given)
{
    const size_t start = journal->used + sizeof(EntryHead);
    if (start > JOURNAL_ROOM)
        return;
    GameCall call = *given;
    EntryHead head = {.number = (uint8_t)call.number};
    Coder coder = {.to = journal->bytes + start, .room = JOURNAL_ROOM - start, pack};
    const Parameter *parameters = GAME_CALLS[call.number].parameters;
    for (int i = 0; parameters[i].name; i++) {
        if (!parameter_is_given(&parameters[i], &call))
            continue;
        head.given |= (uint16_t)(1u << i);
        code_argument(&coder, &parameters[i], &call);
    }
    head.size = coder.has_failed ? 0 : (uint8_t)coder.done;
    memcpy(journal->bytes + journal->used, &head, sizeof head);
    journal->used = (uint8_t)(start + head.size);
}

bool journal_read(const uint8_t **next, const uint8_t *end, const amble_pack *pack, JournalEntry *entry)
{
    EntryHead head;
    do {
        if ((size_t)(end - *next) < sizeof head)
            return false;
        memcpy(&head, *next, sizeof head);
        if ((size_t)(end - *next) < sizeof head + head.size)
            return false;
        *next += sizeof head + head.size;
    } while (head.number >= GAME_CALL_COUNT);

    GameCall *call = &entry->call;
    memset(entry, 0, sizeof *entry);
    call->number = (GameCallNumber)head.number;
    call->path.points = entry->points[0];
    if (call->number == GAME_INTERACT)
        call->interaction.clips = entry->clips;
    Coder coder = {.from = *next - head.size, .room = head.size, pack, entry};
    const Parameter *parameters = GAME_CALLS[call->number].parameters;
    for (int i = 0; parameters[i].name; i++) {
        if (head.given >> i & 1)
            code_argument(&coder, &parameters[i], call);
        else
            coder.has_failed |= parameters[i].type == PARAMETER_CLIP;
    }
    entry->has_arguments = !coder.has_failed;
    return true;
}
