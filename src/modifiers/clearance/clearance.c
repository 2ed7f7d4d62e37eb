// Keeps the body out of the world whenever it may reach out of its capsule: in an action, a montage, a crouch
// or a jump, and until the blend out of one is over. In plain locomotion, foot and hand IK see to that.
#include "modifiers/clearance/depenetration.h"
#include "montage/montages.h"

typedef struct ClearanceState {
    Depenetration pushes;
    float body_left;  ///< Seconds for which the whole body is still watched.
    float trunk_left; ///< The same for all but the legs.
    float flesh;
    bool is_pushing;
    bool is_stale; ///< The last pose was not kept clear, so the flesh has nothing to grow from.
    uint8_t unused[2];
} ClearanceState;

static const float SETTLING_TIME = 0.6f; ///< Seconds.

// Fractions of each part's radius that are kept clear. Flesh is soft, so the rest may penetrate; and where a
// game's montage touches the floor, it is meant to.
static const float FLESH = 0.8f;
static const float MONTAGE_FLESH = 0.3f;
static const float FASTEST_FLESH_CHANGE = 4; ///< Per second.

// The capsule that holds whatever the trunk and the arms of a body on its feet can reach, in a typical
// adult's metres.
static const float REACH_BOTTOM = 0.15f;
static const float REACH_RADIUS = 1;
static const float REACH_HEIGHT = 2.3f;

static void update(const ModuleData *module, const Tick *tick)
{
    ClearanceState *state = module->cosmetic;
    const float montage = full_body_montage_weight(tick);
    // A low LOD makes no queries in a jump, but its feet and hands have nothing else to keep them out of a
    // wall.
    const bool is_unsettled =
        tick->skip_cosmetic_queries ? tick->mover->walls.count > 0 : !tick_is_grounded(tick);
    const bool watches_body = tick->locomotion->post.in_action || montage > 0 || is_unsettled;
    // A crouch, a hit or a reach carries the head outside the capsule.
    const float *reaches = tick->locomotion->reach_weights;
    const bool leans_out = tick->mover->crouched || tick->locomotion->post.is_rocked ||
                           reaches[SIDE_LEFT] + reaches[SIDE_RIGHT] > 0;
    const bool watches_trunk =
        watches_body || (leans_out && !tick->skip_cosmetic_queries) || tick->montages->busy_slots != 0;
    state->body_left = watches_body ? SETTLING_TIME : maximum(state->body_left - tick->dt, 0);
    state->trunk_left = watches_trunk ? SETTLING_TIME : maximum(state->trunk_left - tick->dt, 0);
    const bool is_fitted = tick->locomotion->post.on_obstacle && montage == 0;
    const float flesh = state->trunk_left == 0 || is_fitted ? 0 : lerp(FLESH, MONTAGE_FLESH, montage);
    state->flesh = move_toward(state->flesh, flesh, state->is_stale ? 1 : FASTEST_FLESH_CHANGE * tick->dt);
    state->is_stale = false;
}

/// One query that spares a body on its feet all the others.
static bool is_anything_near(const Tick *tick)
{
    const float size = tick->rig->metrics.size;
    const Capsule reach = {point_raise(tick->mover->position, REACH_BOTTOM * size), REACH_RADIUS * size,
                           REACH_HEIGHT * size};
    Hit hit;
    return collision_overlap(tick->collision, reach, &hit);
}

static void keep_clear(const ModuleData *module, const Tick *tick)
{
    ClearanceState *state = module->cosmetic;
    const PoseEdit *edit = tick->edit;
    if (state->body_left == 0 && !state->is_pushing &&
        (state->flesh + state->trunk_left == 0 || !is_anything_near(tick)))
        return;
    if (!edit->is_simulated && (state->flesh > 0 || state->is_pushing))
        state->is_pushing =
            depenetrate(&state->pushes, (Clearance){state->flesh, state->body_left == 0}, tick);

    // Where a push was looked for and none was wanted, nothing is inside, unless an action has moved the
    // limbs.
    const bool is_unsure = state->is_pushing || tick->locomotion->post.on_obstacle ||
                           (state->trunk_left > 0 && state->flesh < MONTAGE_FLESH);
    // Physics takes over once it has got the bodies out of whatever they began in.
    const bool is_beginning = inertializer_snapshot_progress(edit->inertializer) < 1;
    if ((edit->is_simulated ? is_beginning : is_unsure) && !tick->mover->crushed)
        limit_penetration(tick);
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Depenetration *pushes = &((ClearanceState *)module->cosmetic)->pushes;
    pushes->trunk = vec3_turn(pushes->trunk, teleport->yaw_delta);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        pushes->elbows[side] = vec3_turn(pushes->elbows[side], teleport->yaw_delta);
        pushes->wrists[side] = vec3_turn(pushes->wrists[side], teleport->yaw_delta);
        pushes->fingertips[side] = vec3_turn(pushes->fingertips[side], teleport->yaw_delta);
        pushes->ankles[side] = vec3_turn(pushes->ankles[side], teleport->yaw_delta);
    }
}

static void reset(const ModuleData *module)
{
    ClearanceState *state = module->cosmetic;
    state->pushes = (Depenetration){0};
    state->is_stale = true;
}

static void validate(const ModuleData *module, Validator *validator)
{
    const ClearanceState *state = module->cosmetic;
    validate_flags(validator, &state->is_pushing, &state->is_stale);
}

const Module CLEARANCE_MODIFIER = {
    .name = "clearance",
    .cosmetic_size = sizeof(ClearanceState),
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_CONTACTS] = keep_clear},
    .teleport = teleport,
    .reset = reset,
    .validate = validate,
};
