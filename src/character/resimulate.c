// The start and the end of a resimulation: what was predicted, and how the pose gets from that to the truth.
#include "character/tick.h"

#include "actions/ragdoll/ragdoll.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "character/gameplay_fields.h"
#include "character/local_fields.h"
#include "character/teleport.h"

#include <amble/network.h>

// Two falls are alike if they differ by less than these: metres at the capsule, and radians over all limbs.
static const float LIKE_POSITION = 0.02f;
static const float LIKE_LIMBS = 0.5f;

static uint32_t hash_action(const ActionState *action)
{
    const uint32_t what[] = {action->owner, action->mode, (uint32_t)action->clip};
    return action->is_active ? (uint32_t)hash_bytes(what, sizeof what) : 0;
}

static uint32_t hash_pose_sources(const amble_archetype *archetype, const amble_character *character)
{
    const Gameplay *gameplay = &character->gameplay;
    const ActionState *action = &gameplay->action;
    uint64_t parts[3] = {hash_action(action)};
    if (action->is_active) {
        GameplayCopy shared;
        memcpy(&shared, gameplay, gameplay_values_size(archetype));
        modules_keep_local(archetype, &shared.gameplay, NULL);
        parts[1] = hash_bytes(&action->time, sizeof action->time);
        parts[2] = hash_bytes(module_data_in(archetype, &shared.gameplay, (int)action->owner).gameplay,
                              owning_action(archetype, character)->module.gameplay_size);
    }
    return (uint32_t)hash_bytes(parts, sizeof parts);
}

static uint32_t hash_montages(const Montages *montages)
{
    uint64_t parts[AMBLE_SLOT_COUNT];
    for (int i = 0; i < AMBLE_SLOT_COUNT; i++)
        parts[i] = hash_bytes(montages->slots[i].tracks, sizeof montages->slots[i].tracks);
    return (uint32_t)hash_bytes(parts, sizeof parts);
}

static Vec3 sum_limbs(const amble_archetype *archetype, const amble_character *character)
{
    const Ragdoll *ragdoll = built_in_gameplay(character, &RAGDOLL_ACTION.module);
    Vec3 sum = VEC3_ZERO;
    for (int index = 0; ragdoll->state == RAGDOLL_SIMULATED && index < archetype->physics_asset.count;
         index++)
        sum = vec3_add(sum, quat_rotate(ragdoll->bodies.pose.rotations[index], vec3(1, 0, 0)));
    return sum;
}

static Prediction prediction_of(const amble_archetype *archetype, const amble_character *character)
{
    const Mover *mover = &character->gameplay.mover;
    return (Prediction){mover->position,
                        mover->velocity,
                        mover->knock,
                        sum_limbs(archetype, character),
                        mover->yaw,
                        mover->mode,
                        hash_action(&character->gameplay.action),
                        hash_pose_sources(archetype, character),
                        hash_montages(&character->gameplay.montages)};
}

static void correct_capsule(const amble_archetype *archetype, amble_character *character,
                            const Prediction *was)
{
    const CorrectionSettings *settings = archetype_settings(archetype, CORRECTION_INDEX);
    Correction *correction = &character->cosmetic.correction;
    const Mover *mover = &character->gameplay.mover;
    const Vec3 error = point_sub(was->position, mover->position);
    if (vec3_length(error) == 0 && was->yaw == mover->yaw)
        return;
    correction->offset.value = vec3_add(correction->offset.value, error);
    correction->yaw_offset.value = wrap_angle(correction->yaw_offset.value + was->yaw - mover->yaw);
    correction->has_offset = true;
    if (vec3_length(correction->offset.value) <= settings->teleport_distance)
        return;
    const Teleport jump = {point_add(mover->position, correction->offset.value), mover->position,
                           -correction->yaw_offset.value, true};
    correction_cut(correction);
    cosmetic_teleport(archetype, character, &jump);
}

/// Lets the body react to a blow or a landing that it has yet to show.
static void report_surprises(Cosmetic *cosmetic, const Mover *mover, const Prediction *was)
{
    const bool is_knocked = vec3_length(mover->knock) > 2 * vec3_length(was->knock);
    if (!is_knocked && mover->mode == was->mode)
        return;
    MovementDelta *moved = unseen_movement(cosmetic);
    if (is_knocked)
        moved->launch = vec3_add(moved->launch, vec3_sub(mover->knock, was->knock));
    if (mover->mode == AMBLE_MODE_GROUND && was->mode == AMBLE_MODE_AIR) {
        moved->landed = true;
        moved->landing_speed = maximum(moved->landing_speed, -was->velocity.y);
    }
}

/// Physics never repeats a fall to the bit, so each state corrects it a little. If each started the blend
/// again, the offset of the first would never fade.
static bool can_keep_blend(const Inertializer *inertializer, const Prediction *was, const Prediction *now)
{
    return vec3_length(was->limbs) > 0 && vec3_length(now->limbs) > 0 &&
           inertializer_is_blending(inertializer) &&
           vec3_length(point_sub(was->position, now->position)) < LIKE_POSITION &&
           vec3_length(vec3_sub(was->limbs, now->limbs)) < LIKE_LIMBS;
}

static void settle(const amble_archetype *archetype, amble_character *character)
{
    Cosmetic *cosmetic = &character->cosmetic;
    Correction *correction = &cosmetic->correction;
    const Prediction was = correction->predicted;
    const Prediction now = prediction_of(archetype, character);
    correction->predicted = (Prediction){0};
    correct_capsule(archetype, character, &was);
    report_surprises(cosmetic, &character->gameplay.mover, &was);
    const bool montages_differ = now.montage_hash != was.montage_hash;
    correction->needs_offset |= montages_differ;
    correction->needs_blend |= (montages_differ || now.pose_hash != was.pose_hash) &&
                               !can_keep_blend(character_inertializer(archetype, character), &was, &now);
    correction->needs_clip |= now.action_hash != was.action_hash;
    // The count is the server's now. A change that was waiting to be shown still is.
    cosmetic->change_count = character->gameplay.action.change_count - correction->had_change;
    correction->had_change = false;
}

void resimulation_prepare(const amble_archetype *archetype, amble_character *character)
{
    Cosmetic *cosmetic = &character->cosmetic;
    if (correction_is_resimulating(&cosmetic->correction))
        return;
    cosmetic->correction.predicted = prediction_of(archetype, character);
    cosmetic->correction.had_change = cosmetic->change_count != character->gameplay.action.change_count;
}

void resimulation_begin(const amble_archetype *archetype, amble_character *character, uint32_t tick_count)
{
    Correction *correction = &character->cosmetic.correction;
    correction->ticks_left = tick_count;
    if (tick_count == 0)
        settle(archetype, character);
}

void resimulation_end_move(const amble_archetype *archetype, amble_character *character)
{
    montages_publish(&character->gameplay.montages);
    if (--character->cosmetic.correction.ticks_left == 0)
        settle(archetype, character);
}

void amble_character_correction(const amble_character *character, float offset[3])
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_correction(character, offset));
    vec3_store(offset, correction_offset(&character->cosmetic.correction, &character->gameplay.mover));
}
