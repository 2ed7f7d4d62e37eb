// A move whose outcome is known. The record's mode says when an action begins and ends, today's action
// chooses its clip and keeps its time, and the capsule then goes where it went in release 1.0.
#include "replay/version_1_migration.h"

#include "actions/ragdoll/ragdoll.h"
#include "actions/traversal/traversal.h"
#include "base/memory.h"

amble_motion v1_motion(const V1Motion *recorded)
{
    const bool is_in_air = recorded->mode == AMBLE_MODE_AIR ||
                           (recorded->mode != AMBLE_MODE_GROUND && recorded->velocity[1] != 0);
    amble_motion motion = {.size = sizeof motion,
                           .mode = is_in_air ? AMBLE_MODE_AIR : AMBLE_MODE_GROUND,
                           .yaw = recorded->yaw,
                           .ground_body = recorded->ground_body,
                           .crouched = recorded->crouched};
    memcpy(motion.position, recorded->position, sizeof motion.position);
    memcpy(motion.velocity, recorded->velocity, sizeof motion.velocity);
    return motion;
}

static bool drives(const ActionState *action, uint32_t mode)
{
    return action->drives && action->mode == mode;
}

static void *state_of(const Migration *migration, const Action *action)
{
    return module_data_of(migration->context.archetype, migration->character, &action->module).gameplay;
}

/// The input with a fresh press of the button that leads to the recorded mode, and of no other.
static amble_input ask_for_mode(Migration *migration, amble_input input)
{
    const uint32_t mode = migration->record.motion.mode;
    Gameplay *gameplay = &migration->character->gameplay;
    const bool is_new = !drives(&gameplay->action, mode);
    const bool rolls = mode == AMBLE_MODE_ROLL && is_new && (input.buttons & AMBLE_BUTTON_ROLL);
    input.buttons = (input.buttons & AMBLE_BUTTON_CROUCH) | (rolls ? AMBLE_BUTTON_ROLL : 0) |
                    (mode == AMBLE_MODE_TRAVERSE && is_new ? AMBLE_BUTTON_JUMP : 0) |
                    (mode == AMBLE_MODE_RAGDOLL ? AMBLE_BUTTON_RAGDOLL : 0);
    gameplay->intent.roll_is_down = false;
    gameplay->mover.jump = (Jump){0};
    return input;
}

/// Runs the actions, on a capsule that is thrown away. Returns whether one has made the move, and leaves the
/// rest of it to amble_follow.
static bool act(Migration *migration, const amble_input *given, amble_motion *motion)
{
    amble_character *character = migration->character;
    Gameplay *gameplay = &character->gameplay;
    Cosmetic *cosmetic = &character->cosmetic;
    const Mover mover = gameplay->mover;
    const MovementDelta moved = cosmetic->moved;
    const bool moved_was_seen = cosmetic->moved_was_seen;
    const Root lod_moved = cosmetic->lod.moved;

    // Release 1.0 looked for a ledge from where the last move had ended, and fell with no search for room.
    gameplay->mover.velocity = vec3_load(migration->old.mover.velocity);
    gameplay->mover.base_velocity = VEC3_ZERO;
    gameplay->mover.bodies = (NearBodies){0};
    ((Ragdoll *)state_of(migration, &RAGDOLL_ACTION))->has_sought_room = true;

    const bool climbs = migration->record.motion.mode == AMBLE_MODE_TRAVERSE ||
                        drives(&gameplay->action, AMBLE_MODE_TRAVERSE);
    const amble_collision world = (climbs ? v1_world_as_asked : v1_world_floor)(&migration->world);
    const amble_context context = v1_context(migration, &world);
    const amble_input input = ask_for_mode(migration, *given);
    const bool has_acted = amble_act(&context, character, &input);

    if (drives(&gameplay->action, AMBLE_MODE_TRAVERSE) &&
        migration->record.motion.mode == AMBLE_MODE_TRAVERSE)
        motion->mode = gameplay->mover.mode; // A body that hangs is level too.
    gameplay->mover = mover;
    gameplay->left_to_host = true;
    cosmetic->moved = moved;
    cosmetic->moved_was_seen = moved_was_seen;
    cosmetic->lod.moved = lod_moved;
    return has_acted;
}

/// The last record shows a fall only as it was a tick before the ground, which may be too slow for a roll.
static void land_hard_enough(Migration *migration)
{
    Mover *mover = &migration->character->gameplay.mover;
    float speed = 0;
    amble_archetype_get(migration->context.archetype, "roll.landing_speed", &speed);
    mover->base_velocity.y = 0;
    mover->velocity.y = minimum(mover->velocity.y, -speed);
}

static void follow(Migration *migration, const amble_input *input, const amble_motion *motion, bool has_acted)
{
    amble_character *character = migration->character;
    Gameplay *gameplay = &character->gameplay;
    const bool is_placed = has_acted && !gameplay->action.steers && gameplay->action.mode != AMBLE_MODE_ROLL;
    if (migration->record.motion.mode == AMBLE_MODE_ROLL && !has_acted &&
        gameplay->mover.mode == AMBLE_MODE_AIR)
        land_hard_enough(migration);
    const Montages montages = gameplay->montages;
    const MovementDelta moved = *unseen_movement(&character->cosmetic);
    const amble_collision world = v1_world_underfoot(&migration->world);
    const amble_context context = v1_context(migration, &world);
    amble_follow(&context, character, input, motion);
    if (has_acted) // They have advanced once already.
        gameplay->montages = montages;
    if (!is_placed)
        return;
    // A capsule that an action places takes no steps, and neither jumps nor lands.
    MovementDelta *now = &character->cosmetic.moved;
    gameplay->mover.report = (MoverReport){.carry = gameplay->mover.report.carry};
    now->step_rise = moved.step_rise;
    now->landing_speed = moved.landing_speed;
    now->landed = moved.landed;
    now->jumped = moved.jumped;
}

/// Ends an action that had ended by now, and holds on to one that had not.
static void agree_with_mode(Migration *migration)
{
    const uint32_t mode = migration->record.motion.mode;
    ActionState *action = &migration->character->gameplay.action;
    if (action->steers && mode != AMBLE_MODE_TRAVERSE) {
        ((Traversal *)state_of(migration, &TRAVERSAL_ACTION))->run_up_left = 0;
        action->steers = false;
        action->pending_mode = 0;
    }
    if (action->mode == AMBLE_MODE_RAGDOLL || action->pending_mode)
        return;
    if (action->mode == mode)
        action->drives = action->is_active;
    else if (drives(action, AMBLE_MODE_GETUP) && mode == AMBLE_MODE_GROUND)
        action_release(action);
    else if (action->drives)
        action_end(action);
}

void v1_move(Migration *migration)
{
    amble_input input = {0};
    memcpy(&input, migration->arguments.input, sizeof migration->arguments.input);
    input.size = sizeof input;
    input.buttons &= V1_BUTTONS;
    amble_motion motion = v1_motion(&migration->record.motion);
    migration->world.has_floor = motion.mode == AMBLE_MODE_GROUND;
    migration->world.floor = motion.position[1];
    migration->world.floor_body = motion.ground_body;

    const ActionState *action = &migration->character->gameplay.action;
    const ActionState before = *action;
    v1_montages_before_move(migration);
    follow(migration, &input, &motion, act(migration, &input, &motion));
    agree_with_mode(migration);
    const bool has_begun = action->drives && !drives(&before, action->mode);
    if (has_begun && action->mode != AMBLE_MODE_GETUP)
        v1_montages_stop(migration, action->mode == AMBLE_MODE_RAGDOLL ? CUT_TIME : action->change_time);
}
