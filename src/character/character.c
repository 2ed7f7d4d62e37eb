// Making characters, and reading their results.
#include "character/character.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "character/actions.h"

#include <string.h>

static const float SWITCH_TIME = 0.35f;

static size_t aligned(size_t size)
{
    const size_t alignment = 16;
    return (size + alignment - 1) / alignment * alignment;
}

void *character_controller_state(amble_character *character)
{
    return (char *)character + aligned(sizeof *character);
}

Inertializer *character_inertializer(amble_character *character)
{
    return (Inertializer *)((char *)character_controller_state(character) +
                            aligned(largest_controller_state()));
}

OffsetBlock *character_ragdoll_gaps(amble_character *character, int joint_count)
{
    return (OffsetBlock *)((char *)character_inertializer(character) + inertializer_size(joint_count));
}

void *character_detail_poses(amble_character *character, int joint_count)
{
    return (char *)character_ragdoll_gaps(character, joint_count) + seam_gaps_size(joint_count);
}

size_t amble_character_size(const amble_archetype *archetype)
{
    const int joint_count = archetype->rig.pack->skeleton.joint_count;
    return aligned(sizeof(amble_character)) + aligned(largest_controller_state()) +
           inertializer_size(joint_count) + seam_gaps_size(joint_count) + detail_poses_size(joint_count);
}

static bool is_finite(const amble_placement *placement)
{
    return vec3_is_finite(point_sub(point_load(placement->position), (Point){0})) && isfinite(placement->yaw);
}

amble_character *amble_character_create(const amble_archetype *archetype, const amble_placement *placement,
                                        amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_character *, amble_character_create(archetype, placement, error));
    const amble_placement start = placement ? *placement : (amble_placement){0};
    if (!is_finite(&start)) {
        error_write(error, "a character's position and yaw must be finite");
        return NULL;
    }
    amble_character *character =
        memory_allocate(&archetype->allocator, 1, amble_character_size(archetype), error);
    if (character)
        mover_reset(&character->mover, point_load(start.position), wrap_angle(start.yaw));
    return character;
}

void amble_character_destroy(const amble_archetype *archetype, amble_character *character)
{
    if (character)
        memory_release(&archetype->allocator, character);
}

bool amble_character_switch(const amble_archetype *from, const amble_archetype *to,
                            amble_character *character, amble_error *error)
{
    if (from->rig.pack != to->rig.pack)
        return FAIL(error, "a character can only switch between archetypes of the same pack");
    if (from->controller != to->controller) {
        memset(character_controller_state(character), 0, largest_controller_state());
        character->task_list.count = 0;
        character->switch_time = SWITCH_TIME;
    }
    return true;
}

void amble_character_set_detail(amble_character *character, uint32_t level)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_set_detail(character, level));
    character->bad_inputs += level > AMBLE_DETAIL_NONE;
    if (level > AMBLE_DETAIL_NONE || level == character->detail.level)
        return;
    if (character->detail.level == AMBLE_DETAIL_NONE)
        inertializer_request(character_inertializer(character), 0);
    if (level == AMBLE_DETAIL_NONE) {
        body_let_go(&character->body);
        character->body.history.any = false;
    }
    detail_change(&character->detail, level, character->mover.position);
}

void amble_character_teleport(amble_character *character, const amble_placement *placement)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_teleport(character, placement));
    if (!is_finite(placement)) {
        character->bad_inputs++;
        return;
    }
    Body *body = &character->body;
    const float yaw = wrap_angle(placement->yaw);
    const float turn = yaw - character->mover.yaw;
    ragdoll_teleport(&character->ragdoll, character->mover.position, point_load(placement->position), turn);
    mover_teleport(&character->mover, point_load(placement->position), yaw);
    character->travel.step = vec3_turn(character->travel.step, turn);
    body->root.offset = vec3_turn(body->root.offset, turn);
    trail_turn(&body->trail, turn);
    character->detail.moved.yaw = wrap_angle(character->detail.moved.yaw + turn);
    feet_teleport(&body->feet, turn);
    actions_teleport(character, turn);
}

amble_scratch *amble_scratch_create(const amble_allocator *given, amble_error *error)
{
    const amble_allocator allocator = allocator_or_default(given);
    const size_t head = aligned(sizeof(amble_scratch)) + MEMORY_ALIGNMENT;
    amble_scratch *scratch =
        memory_allocate(&allocator, 1, head + (POSE_POOL_SIZE + 1) * pose_size(MAX_JOINTS), error);
    if (scratch) {
        scratch->allocator = allocator;
        scratch->poses = (char *)scratch + head / MEMORY_ALIGNMENT * MEMORY_ALIGNMENT;
        scratch->unfinished = (Pose *)((char *)scratch->poses + POSE_POOL_SIZE * pose_size(MAX_JOINTS));
    }
    return scratch;
}

void amble_scratch_destroy(amble_scratch *scratch)
{
    if (scratch) {
        const amble_allocator allocator = scratch->allocator;
        memory_release(&allocator, scratch);
    }
}

void amble_character_motion(const amble_character *character, amble_motion *motion)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_character_motion(character, motion));
    const Mover *mover = &character->mover;
    const Action *action = &character->body.action;
    amble_motion ours = {.mode = action->drives ? action->mode : mover->mode,
                         .yaw = mover->yaw,
                         .ground_body = mover->ground.body,
                         .crouched = mover->crouched};
    if (ragdoll_is_limp(&character->ragdoll))
        ours.mode = AMBLE_MODE_RAGDOLL;
    if (character->body.traversal.run_up_left > 0)
        ours.mode = AMBLE_MODE_TRAVERSE;
    point_store(ours.position, mover->position);
    vec3_store(ours.velocity, mover->velocity);
    sized_write(motion, &ours, sizeof ours);
}

bool amble_character_event(const amble_archetype *archetype, const amble_character *character, uint32_t index,
                           amble_event *event)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_event(archetype, character, index, event));
    if (index >= (uint32_t)character->events.count)
        return false;
    const Event *found = &character->events.list[index];
    amble_event ours = {
        .kind = found->kind,
        .name = found->kind == AMBLE_EVENT_CLIP ? pack_text(archetype->rig.pack, found->name) : "footstep",
        .foot = found->foot,
        .surface = found->surface,
        .id = event_id(found),
    };
    point_store(ours.position, point_add(character->mover.position, found->position));
    sized_write(event, &ours, sizeof ours);
    return true;
}

float amble_character_curve(const amble_character *character, uint32_t curve)
{
    return curve < MAX_CURVES ? character->body.attributes.curves[curve] : 0;
}

uint32_t amble_character_bad_inputs(const amble_character *character)
{
    return character->bad_inputs;
}

void amble_character_state(const amble_archetype *archetype, const amble_character *character,
                           amble_state *state)
{
    amble_state ours = {.name = "", .previous = "", .reason = ""};
    if (character->body.action.shows)
        ours.name = action_name(&character->body.action);
    else if (archetype->controller->describe)
        archetype->controller->describe((const char *)character + aligned(sizeof *character), &ours);
    sized_write(state, &ours, sizeof ours);
}

static const char *label_text(const amble_archetype *archetype, int label)
{
    if (label == ACTION_LABEL)
        return "action";
    return label >= FIRST_SLOT_LABEL ? slot_name(label - FIRST_SLOT_LABEL)
                                     : archetype->controller->label(archetype->setup, label);
}

bool amble_character_playing(const amble_archetype *archetype, const amble_character *character,
                             uint32_t index, amble_playing *playing)
{
    for (int i = character->task_list.count - 1; i >= 0; i--) {
        const PoseTask *task = &character->task_list.tasks[i];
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
