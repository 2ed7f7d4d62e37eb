#include "replay/game_calls.h"

#include "character/character.h"

/// Gives a struct of the call its `size`.
#define SIZED(member) (call.member.size = sizeof call.member, &call.member)

bool game_call_make(const JournalEntry *entry, const amble_context *context, amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    GameCall call = entry->call;
    if (!entry->has_arguments || entry->lacks_clip)
        return false;
    switch (call.number) {
    case GAME_SET_SEED:
        amble_character_set_seed(character, call.index);
        return true;
    case GAME_SET_DETAIL:
        amble_character_set_detail(character, call.index);
        return true;
    case GAME_TELEPORT:
        amble_character_teleport(character, &call.placement);
        return true;
    case GAME_PLAY:
        return amble_montage_play(archetype, character, SIZED(montage), NULL);
    case GAME_STOP:
        amble_montage_stop(character, call.index, call.value);
        return true;
    case GAME_QUEUE:
        return amble_montage_queue(archetype, character, call.index, call.after, call.montage.section,
                                   call.montage.ending, NULL);
    case GAME_SEEK:
        return amble_montage_seek(archetype, character, call.index, call.montage.section, call.value, NULL);
    case GAME_SET_RATE:
        return amble_montage_set_rate(character, call.index, call.value, NULL);
    case GAME_WARP:
        return amble_montage_warp(context, character, SIZED(warp), NULL);
    case GAME_LAUNCH:
        return amble_character_launch(character, SIZED(launch), NULL);
    case GAME_SET_SPEED_SCALE:
        return amble_character_set_speed_scale(character, call.value, NULL);
    case GAME_GO_TO:
        return amble_character_go_to(context, character, SIZED(path), NULL);
    case GAME_END_PATH:
        return amble_character_go_to(context, character, NULL, NULL);
    case GAME_AVOID:
        return amble_character_avoid(character, call.vector, NULL);
    case GAME_INTERACT:
        call.interaction.approach = call.path.point_count > 0 ? SIZED(path) : NULL;
        return amble_character_interact(context, character, SIZED(interaction), NULL);
    case GAME_BEGIN_INTERACTION:
        return amble_interaction_begin(character, NULL);
    case GAME_HIT:
        return amble_character_hit(archetype, character, SIZED(impulse), NULL);
    case GAME_LOOK:
        return amble_character_look_at(character, SIZED(look), NULL);
    case GAME_END_LOOK:
        return amble_character_look_at(character, NULL, NULL);
    case GAME_REACH:
        return amble_character_reach(character, call.index, SIZED(reach), NULL);
    case GAME_END_REACH:
        return amble_character_reach(character, call.index, NULL, NULL);
    case GAME_SET_POWER:
        return amble_ragdoll_set_power(archetype, character, SIZED(power), NULL);
    default:
        return false;
    }
}
