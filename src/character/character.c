// Making characters, and reading their results.
#include "character/character.h"

#include "actions/arbiter.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "character/input.h"

#include <string.h>

static const float SWITCH_TIME = 0.35f; ///< Seconds over which a change of controller blends.

size_t amble_character_size(const amble_archetype *archetype)
{
    const int joint_count = archetype->rig.pack->skeleton.joint_count;
    return archetype->list.cosmetic_end + inertializer_size(joint_count) + 2 * pose_size(joint_count);
}

amble_character *amble_character_create(const amble_archetype *archetype, const amble_placement *placement,
                                        amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_character *, amble_character_create(archetype, placement, error));
    const amble_placement start = placement ? *placement : (amble_placement){0};
    if (!placement_is_finite(&start)) {
        error_write(error, "a character's position and yaw must be finite");
        return NULL;
    }
    amble_character *character =
        memory_allocate(&archetype->memory.host, 1, amble_character_size(archetype), error);
    if (!character)
        return NULL;
    NOTE_CALL(character, NULL, GAME_CREATE, .placement = start);
    mover_reset(&character->gameplay.mover, point_load(start.position), wrap_angle(start.yaw));
    return character;
}

void amble_character_destroy(const amble_archetype *archetype, amble_character *character)
{
    if (character)
        memory_release(&archetype->memory.host, character);
}

void character_restart_facing(const amble_archetype *archetype, amble_character *character)
{
    character->gameplay.facing = (Facing){0};
    memset(controller_data(archetype, character).gameplay, 0, archetype->controller->module.gameplay_size);
}

void character_restart_controller(const amble_archetype *archetype, amble_character *character)
{
    character->cosmetic.locomotion.state = (LocomotionState){0};
    memset(controller_data(archetype, character).cosmetic, 0, archetype->list.controller_room);
}

void character_restart_cosmetic(const amble_archetype *archetype, amble_character *character)
{
    Cosmetic *cosmetic = &character->cosmetic;
    Locomotion *locomotion = &cosmetic->locomotion;
    const Gameplay *gameplay = &character->gameplay;
    const uint32_t level = cosmetic->lod.level;
    const uint32_t variant = locomotion->variant;
    const Balance balance = locomotion->balance;
    const size_t end = archetype->list.gameplay_end;
    memset(cosmetic, 0, sizeof *cosmetic);
    memset((char *)character + end, 0, amble_character_size(archetype) - end);

    locomotion->variant = variant;
    locomotion->balance =
        (Balance){.clock = balance.clock, .tempo = balance.tempo, .idle_phase = balance.idle_phase};
    if (level != AMBLE_DETAIL_FULL)
        lod_change(&cosmetic->lod, level, gameplay->mover.position);
    cosmetic->needs_reset = cosmetic->needs_cut = true;
    cosmetic->change_count = gameplay->action.change_count;
    cosmetic->correction.needs_blend = cosmetic->correction.needs_clip = true;

    // It is taken to have been going this way for a while, so that no controller plays a start.
    const Vec3 velocity = vec3_flat(gameplay->mover.velocity);
    locomotion->mass.velocity = locomotion->mass.drift = velocity;
    const float step = 1.0f / 16; // Seconds: more than there are between the history's samples.
    for (int i = 0; i < TRAJECTORY_SAMPLES; i++)
        trajectory_update(&locomotion->trajectory, vec3_scale(velocity, step), step);
}

void character_change_controller(const amble_archetype *to, amble_character *character)
{
    character_restart_facing(to, character);
    character_restart_controller(to, character);
    character->cosmetic.task_list.count = 0;
    // A resimulation shows no change of owner that it has only played again.
    character->cosmetic.correction.needs_blend |= correction_is_resimulating(&character->cosmetic.correction);
    if (!character->gameplay.action.is_active)
        action_note_change(&character->gameplay.action, SWITCH_TIME);
}

bool amble_character_switch(const amble_archetype *from, const amble_archetype *to,
                            amble_character *character, amble_error *error)
{
    if (from->rig.pack != to->rig.pack || from->list.game_hash != to->list.game_hash)
        return FAIL(error,
                    "a character can only switch between archetypes of the same pack and game modules");
    if (from->controller != to->controller)
        character_change_controller(to, character);
    return true;
}

void amble_character_set_seed(amble_character *character, uint32_t seed)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_set_seed(character, seed));
    NOTE_CALL(character, NULL, GAME_SET_SEED, .index = seed);
    Locomotion *locomotion = &character->cosmetic.locomotion;
    balance_seed(&locomotion->balance, seed);
    locomotion->variant = seed;
}

void amble_character_set_detail(amble_character *character, uint32_t level)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_set_detail(character, level));
    Cosmetic *cosmetic = &character->cosmetic;
    character->gameplay.bad_inputs += level > AMBLE_DETAIL_NONE;
    if (level > AMBLE_DETAIL_NONE || level == cosmetic->lod.level)
        return;
    NOTE_CALL(character, NULL, GAME_SET_DETAIL, .index = level);
    if (level == AMBLE_DETAIL_NONE) {
        cosmetic->needs_reset = true;
        cosmetic->needs_cut = true;
        cosmetic->locomotion.history.any = false;
    }
    lod_change(&cosmetic->lod, level, character->gameplay.mover.position);
}

amble_scratch *amble_scratch_create(const amble_allocator *given, amble_error *error)
{
    const amble_allocator allocator = allocator_or_default(given);
    const size_t head = (sizeof(amble_scratch) / MEMORY_ALIGNMENT + 1) * MEMORY_ALIGNMENT;
    amble_scratch *scratch =
        memory_allocate(&allocator, 1, head + (POSE_POOL_SIZE + 1) * pose_size(MAX_JOINTS), error);
    if (scratch) {
        scratch->allocator = allocator;
        scratch->poses = (char *)scratch + head;
        scratch->unmodified = (Pose *)((char *)scratch->poses + POSE_POOL_SIZE * pose_size(MAX_JOINTS));
    }
    return scratch;
}

void amble_scratch_destroy(amble_scratch *scratch)
{
    if (scratch)
        memory_release(&scratch->allocator, scratch);
}

void amble_character_motion(const amble_character *character, amble_motion *motion)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_motion(character, motion));
    const ActionState *action = &character->gameplay.action;
    amble_motion ours = mover_motion(&character->gameplay.mover);
    if (action->drives || action->pending_mode)
        ours.mode = action->pending_mode ? action->pending_mode : action->mode;
    sized_write(motion, &ours, sizeof ours);
}

void amble_character_base_velocity(const amble_character *character, float velocity[3])
{
    vec3_store(velocity, character->gameplay.mover.base_velocity);
}

float amble_character_curve(const amble_character *character, uint32_t curve)
{
    return curve < MAX_CURVES ? character->cosmetic.locomotion.attributes.curves[curve] : 0;
}

uint32_t amble_character_bad_inputs(const amble_character *character)
{
    return character->gameplay.bad_inputs;
}

void amble_character_state(const amble_archetype *archetype, const amble_character *character,
                           amble_state *state)
{
    amble_state ours = {.name = "", .previous = "", .reason = ""};
    const ActionState *state_of_action = &character->gameplay.action;
    if (state_of_action->is_active) {
        const Action *action = owning_action(archetype, character);
        ours.name = action->state_name ? action->state_name(state_of_action) : action->module.name;
    } else if (archetype->controller->describe) {
        archetype->controller->describe(controller_data(archetype, character).cosmetic, &ours);
    }
    sized_write(state, &ours, sizeof ours);
}

static const char *const SLOT_NAMES[AMBLE_SLOT_COUNT] = {"full body", "upper body", "layer 0",
                                                         "layer 1",   "layer 2",    "layer 3"};

static const char *label_text(const amble_archetype *archetype, int label)
{
    if (label >= FIRST_SLOT_LABEL)
        return SLOT_NAMES[label - FIRST_SLOT_LABEL];
    return label == ACTION_LABEL
               ? "action"
               : archetype->controller->label(archetype->setups[archetype->controller_index], label);
}

bool amble_character_playing(const amble_archetype *archetype, const amble_character *character,
                             uint32_t index, amble_playing *playing)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_playing(archetype, character, index, playing));
    AdditiveTrack additives[MAX_ADDITIVE_TRACKS];
    const uint32_t additive_count = (uint32_t)montages_additives(&character->gameplay.montages, additives);
    if (index < additive_count) {
        const AdditiveTrack *entry = &additives[additive_count - 1 - index];
        const amble_playing ours = {0,
                                    (uint32_t)entry->track->clip,
                                    entry->track->time,
                                    entry->track->rate,
                                    entry->weight,
                                    SLOT_NAMES[entry->slot]};
        sized_write(playing, &ours, sizeof ours);
        return true;
    }
    index -= additive_count;
    for (int i = character->cosmetic.task_list.count - 1; i >= 0; i--) {
        const PoseTask *task = &character->cosmetic.task_list.tasks[i];
        if (task->kind != TASK_CLIP || index-- > 0)
            continue;
        const amble_playing ours = {
            .clip = (uint32_t)task->clip,
            .time = task->amount,
            .rate = task->rate,
            .weight = task->weight,
            .label = label_text(archetype, task->label),
        };
        sized_write(playing, &ours, sizeof ours);
        return true;
    }
    return false;
}
