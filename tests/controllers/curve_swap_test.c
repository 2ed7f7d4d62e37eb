// Every response curve, and every clip curve that a controller reads, changes the motion in the way that the
// manual says, on each controller that its row names and on no other. The same input is played with the
// curve at one value and then at another, and some measure of the motion must rise.
#include "controllers/assets.h"
#include "controllers/trigger.h"

typedef enum Measure {
    SPEED,
    TRAVEL_YAW,
    CAPSULE_YAW,
    BODY_YAW,  ///< From the capsule's.
    PLAY_RATE, ///< Of the clips with the role, by their weights.
    WEIGHT,    ///< Of the clips with the role.
    FORWARD_LEAN,
    WARP,
    CLIP_COUNT
} Measure;

typedef struct Swap {
    Trigger trigger;
    Measure measure; ///< Its mean over the trigger's second span.
    float lesser;    ///< The curve's value that gives less of it.
    float greater;
    float least_rise;
    const char *role;    ///< Text in the roles of the clips that are measured.
    const char *carrier; ///< Likewise of those that carry a clip curve.
} Swap;

static float measure(const Actor *actor, const Swap *swap)
{
    const Cosmetic *cosmetic = &actor->character->cosmetic;
    float sum = 0;
    switch (swap->measure) {
    case SPEED:
        return vec3_length(vec3_load(actor->motion.velocity));
    case TRAVEL_YAW:
        return vec3_yaw(vec3_load(actor->motion.velocity));
    case CAPSULE_YAW:
        return actor->motion.yaw;
    case BODY_YAW:
        return cosmetic->locomotion.root.yaw;
    case WEIGHT:
        return role_weight(actor, swap->role);
    case FORWARD_LEAN:
        return cosmetic->locomotion.post.lean.z;
    default:
        break;
    }
    for (const PoseTask *task = cosmetic->task_list.tasks;
         task < cosmetic->task_list.tasks + cosmetic->task_list.count; task++) {
        if (swap->measure == WARP && task->kind == TASK_ORIENT)
            sum += task->weight * fabsf(task->amount);
        else if (swap->measure != WARP && task->kind == TASK_CLIP &&
                 clip_has_role(actor->pack, task->clip, swap->role))
            sum += swap->measure == CLIP_COUNT ? 1 : task->weight * task->rate;
    }
    return sum;
}

static float play(amble_pack *pack, uint32_t controller, const Swap *swap)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, pack, controller);
    trigger_begin(&swap->trigger, &actor, &world);
    float sum = 0;
    int ticks = 0;
    for (int span = 0; span < 2; span++) {
        for (ticks = 0, sum = 0; (float)ticks * actor.context.dt < swap->trigger.spans[span].seconds;
             ticks++) {
            trigger_tick(&swap->trigger, span, (float)ticks * actor.context.dt, &actor);
            sum += measure(&actor, swap);
        }
    }
    actor_close(&actor);
    return sum / (float)ticks;
}

/// One of `response` and `curve` is past the end of its table.
static void check_swap(const Swap *swap, Response response, KnownCurve curve)
{
    const char *name = response < RESPONSES ? RESPONSE_CURVES[response].name : KNOWN_CURVE_TABLE[curve].name;
    const uint32_t read_by =
        response < RESPONSES ? RESPONSE_CURVES[response].read_by : KNOWN_CURVE_TABLE[curve].read_by;
    cr_assert(swap->least_rise > 0, "%s has no test", name);
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        float means[2];
        for (int i = 0; i < 2; i++) {
            Arena arena = {0};
            amble_pack *pack = starter_pack_load();
            // No item is held, and an archetype is quicker to make without them.
            assets_tag(&arena, pack, ":", TAG_BLOCKED);
            edit_drop_roles(&arena, pack, ":");
            if (response == RESPONSE_FAST_FALL)
                assets_copy(&arena, pack, "air.fall", "air.fast_fall");
            const float value = i ? swap->greater : swap->lesser;
            if (response < RESPONSES)
                assets_set_response(&arena, pack, response, (ResponseCurve)CURVE_THROUGH({0, value}));
            else
                assets_set_curve(&arena, pack, swap->carrier, KNOWN_CURVE_TABLE[curve].name, value, value);
            means[i] = play(pack, controller, swap);
            arena_free(&arena);
        }
        cr_expect(read_by >> controller & 1 ? means[1] - means[0] >= swap->least_rise : means[1] == means[0],
                  "%s takes its measure from %g to %g on %s", name, means[0], means[1],
                  CONTROLLER_NAMES[controller]);
    }
}

static Trigger spans(uint32_t facing, InputSpan lead, InputSpan next)
{
    return (Trigger){{lead, next}, .facing = facing};
}

static Swap movement_swap(Response response, RoleGait gait)
{
    const InputSpan going = {1.5f, gait, .stick = 1};
    const uint32_t facing = AMBLE_FACING_MOVEMENT;
    if (response == RESPONSE_ACCELERATION)
        return (Swap){spans(facing, (InputSpan){0.6f, .gait = gait}, (InputSpan){0.1f, gait, .stick = 1}),
                      SPEED, 0.2f, 1, .least_rise = 0.2f};
    if (response == RESPONSE_BRAKING)
        return (Swap){spans(facing, going, (InputSpan){0.1f, .gait = gait}), SPEED, 2, 0.2f,
                      .least_rise = 0.2f};
    return (Swap){spans(facing, going, (InputSpan){0.1f, gait, 1, .heading = PI / 2}), TRAVEL_YAW, 0, 4,
                  .least_rise = 0.1f};
}

static Swap rotation_swap(uint32_t facing)
{
    const InputSpan turning = {0.3f, GAIT_RUN, 1, PI / 2, .view = PI / 2};
    return (Swap){spans(facing, (InputSpan){1, GAIT_RUN, .stick = 1}, turning), CAPSULE_YAW, 1, 30,
                  .least_rise = 0.2f};
}

/// A longer stride needs a lower play rate.
static Swap stride_swap(RoleGait gait)
{
    const InputSpan going = {1, gait, .stick = 1};
    return (Swap){spans(AMBLE_FACING_MOVEMENT, going, going), PLAY_RATE, 1.25f, 0.5f, 1, .role = "cycle"};
}

static Swap yaw_offset_swap(float heading)
{
    const InputSpan going = {1.5f, GAIT_WALK, 1, .heading = heading};
    return (Swap){spans(AMBLE_FACING_VIEW, going, going), BODY_YAW, -15, 15, .least_rise = 28 * DEGREES};
}

static const Trigger RUNNING_JUMP = {
    .spans = {{1.5f, GAIT_RUN, .stick = 1}, {0.3f, GAIT_RUN, 1, .buttons = AMBLE_BUTTON_JUMP}}};
/// A drop of 8 m takes 1.28 s, and one of 3 m takes 0.78.
static const Trigger FALLING = {{{.seconds = 1}, {.seconds = 0.2f}}, .start.y = 8};
static const Trigger LANDING = {{{.seconds = 0.85f}, {.seconds = 0.3f}}, .start.y = 3};

static Swap response_swap(Response response)
{
    switch (response) {
    case RESPONSE_ACCELERATION:
    case RESPONSE_BRAKING:
    case RESPONSE_FRICTION:
        return movement_swap(response, GAIT_RUN);
    case RESPONSE_CROUCH_ACCELERATION:
    case RESPONSE_CROUCH_BRAKING:
    case RESPONSE_CROUCH_FRICTION:
        return movement_swap(response - RESPONSE_CROUCH_ACCELERATION + RESPONSE_ACCELERATION, GAIT_CROUCH);
    case RESPONSE_ROTATION_MOVEMENT:
        return rotation_swap(AMBLE_FACING_MOVEMENT);
    case RESPONSE_ROTATION_VIEW:
        return rotation_swap(AMBLE_FACING_VIEW);
    case RESPONSE_ROTATION_AIM:
        return rotation_swap(AMBLE_FACING_AIM);
    case RESPONSE_ROTATE_IN_PLACE:
        return (Swap){
            spans(AMBLE_FACING_AIM, (InputSpan){.seconds = 0.5f}, (InputSpan){0.4f, .view = PI / 2}),
            PLAY_RATE,
            0.5f,
            2,
            0.5f,
            .role = "turn"};
    case RESPONSE_WALK_STRIDE:
        return stride_swap(GAIT_WALK);
    case RESPONSE_RUN_STRIDE:
        return stride_swap(GAIT_RUN);
    case RESPONSE_CROUCH_STRIDE:
        return stride_swap(GAIT_CROUCH);
    case RESPONSE_YAW_OFFSET_FORWARD:
        return yaw_offset_swap(0);
    case RESPONSE_YAW_OFFSET_BACKWARD:
        return yaw_offset_swap(PI);
    case RESPONSE_YAW_OFFSET_LEFT:
        return yaw_offset_swap(PI / 2);
    case RESPONSE_YAW_OFFSET_RIGHT:
        return yaw_offset_swap(-PI / 2);
    case RESPONSE_JUMP_RATE:
        return (Swap){RUNNING_JUMP, PLAY_RATE, 0.5f, 1.2f, 0.4f, .role = "jump"};
    case RESPONSE_JUMP_BLEND:
        return (Swap){RUNNING_JUMP, WEIGHT, 0, 2, 0.7f, .role = "run.jump"};
    case RESPONSE_AIR_LEAN:
        return (Swap){RUNNING_JUMP, FORWARD_LEAN, -1, 1, .least_rise = 1};
    case RESPONSE_FAST_FALL:
        return (Swap){FALLING, WEIGHT, 0, 1, 0.2f, .role = "air.fast_fall"};
    case RESPONSE_FLAIL:
        return (Swap){FALLING, WEIGHT, 0, 1, 0.5f, .role = "air.flail"};
    case RESPONSE_LANDING_REACH:
        return (Swap){FALLING, WEIGHT, 0.1f, 10, 0.4f, .role = "stand.land"};
    case RESPONSE_LANDING_WEIGHT:
        return (Swap){LANDING, WEIGHT, 0, 1, 0.8f, .role = "stand.land"};
    case RESPONSE_LANDING_HEAVINESS:
        return (Swap){LANDING, WEIGHT, 0, 1, 0.8f, .role = "stand.land.heavy"};
    default:
        return (Swap){0};
    }
}

static void check_responses(Response first, Response end)
{
    for (Response response = first; response < end; response++) {
        const Swap swap = response_swap(response);
        check_swap(&swap, response, KNOWN_CURVES);
    }
}

Test(curve_swap, each_response_curve_of_the_capsule_does_what_it_says)
{
    check_responses(0, RESPONSE_ROTATE_IN_PLACE);
}

Test(curve_swap, each_response_curve_of_the_pose_does_what_it_says)
{
    check_responses(RESPONSE_ROTATE_IN_PLACE, RESPONSES);
}

/// The curves before `mask.warping` are the modifiers', which are the same under every controller.
static Swap clip_curve_swap(KnownCurve curve)
{
    const InputSpan running = {1.5f, GAIT_RUN, .stick = 1};
    const InputSpan sprinting = {2, GAIT_SPRINT, .stick = 1};
    const InputSpan slanting = {1.5f, GAIT_RUN, 1, .heading = 30 * DEGREES};
    const InputSpan sideways = {2, GAIT_WALK, 1, .heading = PI / 2};
    switch (curve) {
    case CURVE_MASK_WARPING:
        return (Swap){spans(AMBLE_FACING_VIEW, running, slanting), WARP, 1, 0, 0.02f, .carrier = ""};
    case CURVE_MASK_SPRINT:
        return (Swap){
            spans(AMBLE_FACING_MOVEMENT, sprinting, sprinting), WEIGHT, 1, 0, 0.7f, "sprint.cycle", ""};
    case CURVE_MASK_LANDING:
        return (Swap){FALLING, WEIGHT, 1, 0, 0.1f, ".land", ""};
    case CURVE_MASK_TURN:
        return (Swap){
            spans(AMBLE_FACING_VIEW, (InputSpan){.seconds = 1}, (InputSpan){1.5f, .view = 65 * DEGREES}),
            WEIGHT,
            1,
            0,
            0.3f,
            "turn",
            "idle"};
    case CURVE_HIPS_BIAS:
        return (Swap){spans(AMBLE_FACING_VIEW, sideways, sideways), WEIGHT, 0, 1, 0.8f, "backing", ""};
    case CURVE_MATCHING_BIAS:
        return (Swap){spans(AMBLE_FACING_MOVEMENT, running, running),
                      WEIGHT,
                      0,
                      -5,
                      0.8f,
                      "forward.205",
                      "forward.205"};
    case CURVE_CONTINUING_BIAS:
        return (Swap){spans(AMBLE_FACING_MOVEMENT, running, running), CLIP_COUNT, 0, 5, 1, "", ""};
    default:
        return (Swap){0};
    }
}

Test(curve_swap, each_clip_curve_of_the_controllers_does_what_it_says)
{
    for (KnownCurve curve = CURVE_MASK_WARPING; curve < KNOWN_CURVES; curve++) {
        const Swap swap = clip_curve_swap(curve);
        check_swap(&swap, RESPONSES, curve);
    }
}
