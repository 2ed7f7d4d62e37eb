// Poses the hips and the trunk for balance: they tip as the lean asks, sink to brace and to land, sway in a
// loop, and turn toward each other where a strafe would wring the spine.
#include "modifiers/modifier.h"
#include "module/draw.h"

/// Yaws are in radians.
typedef struct Posture {
    Spring chest_turn; ///< By which the chest gives way toward the hips.
    Spring hips_turn;  ///< By which the hips give way toward the root's facing.
    float chest_yaw;   ///< From that facing in the last pose, without the turn.
    float hips_yaw;
    float air_drop; ///< Metres by which the clips had lowered the hips as the last flight ended.
    float sideways; ///< How much of the push is to a side, from 0 to 1.
} Posture;

// Fractions of the chest's tilt. People keep their eyes nearer to level than their trunk.
static const float PELVIS_TILT = 0.75f;
static const float HEAD_TILT = 0.4f;
static const float LEAST_TURN = 1e-4f; ///< Radians. Less is not worth solving for.

// The trunk's angle, with the clips' own, from which less is added, and that a sprinter does not pass.
static const float EASY_LEAN = 35 * DEGREES;
static const float STEEPEST_LEAN = 50 * DEGREES;

// In heights of the hips.
static const float HIPS_PER_TILT = 0.23f; ///< Back, for each radian, which leaves the centre of mass still.
static const float STANDING_HIPS_PER_TILT = 0.115f; ///< Less, as a body that sets off tips from its ankles.
static const float UPRIGHT_DROP = 0.04f; ///< A pose that is lower than this has begun to sink of itself,
static const float SUNK_DROP = 0.15f;    ///< and one that is this low needs no more.
static const float MOST_AIR_DROP = 0.125f;

// Radians that the trunk folds forward, for each height of the hips that they sink.
static const float LANDING_BOW = 1.3f;
static const float CUTTING_BOW = 2.6f; ///< In a cut: a sharp turn with a push to the side.

// A cut comes or goes in this many seconds at the quickest, and more slowly under a push of less than this
// many g. One that reverses has any direction as it passes through zero.
static const float CUTTING_TIME = 0.08f;
static const float FULL_PUSH = 0.1f;

// A typical adult's metres past root.limit, from which the hips are held in, and at which they stop. A game
// sets that limit to keep the body near its capsule, so a lean must not carry the hips far outside it.
static const float HIPS_HELD_FROM = 0.02f;
static const float HIPS_HELD_AT = 0.085f;

// A standing body shifts its weight, and a moving one varies from stride to stride.
static const float STANDING_SWAY = 0.035f; ///< A typical adult's metres.
static const float STRIDE_TILT = 1.6f * DEGREES;
static const float STRIDE_TWIST = 4 * DEGREES;

// Swings in a minute. Those of a stride are about half of its own rate, so that neighbours differ the most.
enum {
    SIDEWAYS_SWAYS = 7,
    FORWARD_SWAYS = 5,
    STRIDE_ROLLS = 23,
    STRIDE_TWISTS = 27,
    STRIDE_PITCHES = 31
};

static const float WIDEST_CHEST = 43 * DEGREES; ///< From the facing, for a strafing body.
static const float TURN_HALF_LIFE = 0.16f;      ///< Slow enough to leave the swing of each stride alone.

static bool strafes(const Tick *tick)
{
    return tick->intent->facing == AMBLE_FACING_VIEW && !tick_holds_view(tick) &&
           tick->locomotion->state.has_input && tick->weight->amount > 0 &&
           tick->locomotion->montage_weights[PART_SPINE] == 0;
}

static void draw_balance(const Tick *tick)
{
    const Vec3 below = tick->locomotion->root.position;
    const float height = mass_height(&tick->rig->metrics) - tick->locomotion->balance.sink.value;
    const Vec3 center = vec3_add_scaled(below, VEC3_UP, height);
    const Vec3 support = vec3_add_scaled(below, tick->locomotion->mass.acceleration, -height / EARTH_GRAVITY);
    draw_ring(tick, AMBLE_VIEW_BALANCE, center, height / 4, COLOR_WHITE);
    if (!tick_is_grounded(tick))
        return;
    draw_line(tick, AMBLE_VIEW_BALANCE, center, support, COLOR_RED);
    draw_ring(tick, AMBLE_VIEW_BALANCE, support, height / 12, COLOR_RED);
}

static void update(const ModuleData *module, const Tick *tick)
{
    Posture *posture = module->cosmetic;
    const float limit = strafes(tick) ? tick->weight->twist_limit : PI;
    const float most = tick->locomotion->attributes.added_twist; // The user's own strafe is shown as it is.
    const float hips_turn = clamp(-move_toward(posture->hips_yaw, 0, limit + WIDEST_CHEST), -most, most);
    const float twist = wrap_angle(posture->chest_yaw - posture->hips_yaw - hips_turn);
    const SpringStep step = spring_step(TURN_HALF_LIFE, tick->dt);
    spring_update(&posture->hips_turn, hips_turn, step);
    spring_update(&posture->chest_turn, clamp(-move_toward(twist, 0, limit), -most, most), step);
    if (draw_wanted(tick, AMBLE_VIEW_BALANCE))
        draw_balance(tick);
}

/// How much of a landing the clips have not taken up, given how far they have lowered the hips.
static float landing_left(Posture *posture, float drop, const Tick *tick)
{
    if (!tick_is_grounded(tick))
        posture->air_drop = minimum(drop, MOST_AIR_DROP * tick->rig->metrics.hips_height);
    // The deeper of the two is shown, with the corner between them rounded off.
    const float wanted = maximum(tick->locomotion->balance.landing.value, 0);
    const float taken = maximum(drop - posture->air_drop, 0);
    return (wanted - taken + sqrtf(square(wanted - taken) + wanted * taken / 2)) / 2;
}

/// A soft limit that begins at `from` and ends at `to`, but leaves whatever the clips have posed.
static float limit_past_posed(float wanted, float posed, float from, float to)
{
    return ik_soften(wanted, maximum(from, posed), maximum(to, posed));
}

/// Shortens a shift of the hips, or adds one, so that they keep near the capsule as the root does.
static Vec3 hold_in(Vec3 hips, Vec3 shift, const Tick *tick)
{
    const RootOffset *root = &tick->locomotion->root;
    const float size = minimum(tick->rig->metrics.size, 1);
    const float posed = vec3_length(vec3_flat(vec3_sub(hips, root->position)));
    const Vec3 wanted = vec3_add(vec3_flat(hips), shift);
    const float held = limit_past_posed(vec3_length(wanted), posed, root->limit + HIPS_HELD_FROM * size,
                                        root->limit + HIPS_HELD_AT * size);
    return vec3_sub(vec3_limit(wanted, held), vec3_flat(hips));
}

/// Shortens a tilt for a trunk that the clips have already bent that way.
static Vec3 tilt_left(Vec3 tilt, Vec3 hips, PoseEdit *edit)
{
    const float angle = vec3_length(tilt);
    if (angle < LEAST_TURN)
        return tilt;
    const Vec3 trunk = vec3_sub(model_pose_bone(&edit->pose, BONE_HEAD), hips);
    const float posed = arc_tangent(vec3_dot(trunk, tilt) / angle, trunk.y);
    return vec3_limit(tilt, limit_past_posed(posed + angle, posed, EASY_LEAN, STEEPEST_LEAN) - posed);
}

/// Moves the hips over the feet, and adds to the tilt. Gives a further yaw for the chest.
static float shift_hips(Posture *posture, const Tick *tick)
{
    const Balance *balance = &tick->locomotion->balance;
    const float height = tick->rig->metrics.hips_height;
    PoseEdit *edit = tick->edit;
    const Vec3 hips = model_pose_bone(&edit->pose, BONE_HIPS);
    const float drop = height + edit->root.position.y - hips.y;
    const float landing = landing_left(posture, drop, tick);
    const float swaying = balance->sway * (1 - tick->locomotion->montage_weights[PART_SPINE]);
    const float striding = swaying * balance->striding;
    const float standing = swaying - striding;
    const Vec3 push = vec3_direction(balance->tilt, VEC3_ZERO);
    posture->sideways =
        move_toward(posture->sideways, fabsf(vec3_dot(push, vec3_turn(VEC3_LEFT, edit->root.yaw))),
                    square(ramp(vec3_length(balance->tilt), 0, FULL_PUSH)) * tick->dt / CUTTING_TIME);
    const float cutting = balance->sink.value * posture->sideways;
    Vec3 tilt = {0, 0, (LANDING_BOW * landing + CUTTING_BOW * cutting) / height};
    Vec3 sway = VEC3_ZERO;
    if (striding > 0)
        tilt = vec3_add_scaled(
            tilt, vec3(balance_noise(balance, STRIDE_ROLLS), 0, balance_noise(balance, STRIDE_PITCHES)),
            striding * STRIDE_TILT);
    if (standing > 0)
        sway = vec3_scale(
            vec3(balance_noise(balance, SIDEWAYS_SWAYS), 0, balance_noise(balance, FORWARD_SWAYS) / 2),
            standing * STANDING_SWAY * tick->rig->metrics.size);
    edit->tilt = vec3_add_scaled(tilt_left(edit->tilt, hips, edit), vec3_turn(tilt, edit->root.yaw),
                                 edit->limb_weight);
    const float back = lerp(STANDING_HIPS_PER_TILT, HIPS_PER_TILT, balance->striding) * height;
    edit->hips_shift =
        hold_in(hips, vec3_add_scaled(vec3_turn(sway, edit->root.yaw), edit->tilt, -back), tick);
    edit->hips_shift.y = -landing - balance->sink.value * ramp(drop / height, SUNK_DROP, UPRIGHT_DROP);
    return striding > 0 ? striding * edit->limb_weight * STRIDE_TWIST * balance_noise(balance, STRIDE_TWISTS)
                        : 0;
}

static void set_goals(const ModuleData *module, const Tick *tick)
{
    Posture *posture = module->cosmetic;
    PoseEdit *edit = tick->edit;
    const float hips_turn = posture->hips_turn.value;
    const float chest_turn =
        posture->chest_turn.value + (edit->limb_weight > 0 ? shift_hips(posture, tick) : 0);
    if (vec3_length(edit->tilt) + fabsf(chest_turn) + fabsf(hips_turn) < LEAST_TURN)
        return;
    const Quat tilt = quat_from_vector(vec3_cross(VEC3_UP, edit->tilt));
    edit->goals.spine = (SpineGoal){
        .pelvis = quat_mul(quat_nlerp(QUAT_IDENTITY, tilt, PELVIS_TILT), quat_from_yaw(hips_turn)),
        .chest = quat_mul(tilt, quat_from_yaw(chest_turn)),
        .head = quat_nlerp(QUAT_IDENTITY, tilt, HEAD_TILT),
    };
}

/// The yaw, from the root's, of the part of the body that a bone and its mirror image span.
static float yaw_across(PoseEdit *edit, Bone left)
{
    const Vec3 across =
        vec3_sub(model_pose_bone(&edit->pose, left), model_pose_bone(&edit->pose, bone_mirror(left)));
    return vec3_yaw(across) - PI / 2 - edit->root.yaw;
}

static void measure_twist(const ModuleData *module, const Tick *tick)
{
    Posture *posture = module->cosmetic;
    if (!strafes(tick))
        return;
    posture->chest_yaw = wrap_angle(yaw_across(tick->edit, BONE_UPPER_ARM) - posture->chest_turn.value);
    posture->hips_yaw = wrap_angle(yaw_across(tick->edit, BONE_UPPER_LEG) - posture->hips_turn.value);
}

const Module POSTURE_MODIFIER = {
    .name = "posture",
    .cosmetic_size = sizeof(Posture),
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_SPINE_GOALS] = set_goals, [PHASE_POST_IK] = measure_twist},
};
