#include "character/teleport.h"

#include "actions/arbiter.h"
#include "base/float_mode.h"
#include "character/gameplay_fields.h"
#include "character/input.h"
#include "character/local_fields.h"

#include <string.h>

/// Room for a copy of any one module's cosmetic state.
typedef struct CosmeticCopy {
    _Alignas(8) unsigned char bytes[sizeof(GameModuleState) + AMBLE_MAX_MODULE_COSMETIC];
} CosmeticCopy;

/// A hook moves both kinds of state, so it is given a copy of a kind that must stay. `spare` may be NULL.
static void tell_modules(const amble_archetype *archetype, const amble_character *character,
                         Gameplay *gameplay, CosmeticCopy *spare, const Teleport *teleport)
{
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        if (!module->teleport || !archetype_runs(archetype, i))
            continue;
        ModuleData data = module_data(archetype, character, i);
        data.gameplay = module_data_in(archetype, gameplay, i).gameplay;
        if (spare)
            data.cosmetic = memcpy(spare, data.cosmetic, module->cosmetic_size);
        module->teleport(&data, teleport);
    }
}

static void turn_cosmetic(Cosmetic *cosmetic, float yaw_delta)
{
    Spring3 *offset = &cosmetic->correction.offset;
    if (cosmetic->correction.has_offset)
        *offset = (Spring3){vec3_turn(offset->value, yaw_delta), vec3_turn(offset->velocity, yaw_delta)};
    cosmetic->moved.step = vec3_turn(cosmetic->moved.step, yaw_delta);
    locomotion_rotate(&cosmetic->locomotion, yaw_delta);
    cosmetic->lod.moved.yaw = wrap_angle(cosmetic->lod.moved.yaw + yaw_delta);
}

void amble_character_teleport(amble_character *character, const amble_placement *placement)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_teleport(character, placement));
    NOTE_CALL(character, NULL, GAME_TELEPORT, .placement = *placement);
    Gameplay *gameplay = &character->gameplay;
    if (!placement_is_finite(placement)) {
        gameplay->bad_inputs++;
        return;
    }
    const Point position = point_load(placement->position);
    const float yaw = wrap_angle(placement->yaw);
    const float yaw_delta = yaw - gameplay->mover.yaw;
    const Teleport earlier = gameplay->teleport;
    gameplay->teleport = (Teleport){earlier.is_pending ? earlier.from : gameplay->mover.position, position,
                                    earlier.yaw_delta + yaw_delta, true};
    mover_teleport(&gameplay->mover, position, yaw);
    arbiter_teleport(&gameplay->action);
    montages_end_warps(&gameplay->montages);
    path_disturb(&gameplay->path);
    if (!correction_is_resimulating(&character->cosmetic.correction))
        turn_cosmetic(&character->cosmetic, yaw_delta);
}

void gameplay_finish_teleport(const amble_archetype *archetype, const amble_character *character,
                              Gameplay *gameplay)
{
    CosmeticCopy spare;
    GameplayCopy before;
    memcpy(&before, gameplay, gameplay_values_size(archetype));
    tell_modules(archetype, character, gameplay, &spare, &gameplay->teleport);
    modules_keep_local(archetype, gameplay, &before.gameplay);
    gameplay->teleport = (Teleport){0};
}

void teleport_finish(const amble_archetype *archetype, amble_character *character)
{
    Gameplay *gameplay = &character->gameplay;
    if (correction_is_resimulating(&character->cosmetic.correction)) {
        gameplay_finish_teleport(archetype, character, gameplay);
        return;
    }
    tell_modules(archetype, character, gameplay, NULL, &gameplay->teleport);
    gameplay->teleport = (Teleport){0};
}

void cosmetic_teleport(const amble_archetype *archetype, amble_character *character, const Teleport *teleport)
{
    GameplayCopy copy;
    memcpy(&copy, &character->gameplay, gameplay_values_size(archetype));
    turn_cosmetic(&character->cosmetic, teleport->yaw_delta);
    tell_modules(archetype, character, &copy.gameplay, NULL, teleport);
    modules_keep_local(archetype, &character->gameplay, &copy.gameplay);
}
