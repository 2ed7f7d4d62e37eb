#include "controllers/trigger.h"

#include "base/memory.h"
#include "core/support/role_lookup.h"

#include <amble/ragdoll.h>

static const float HALF_TURN = 175 * DEGREES; ///< A whole 180 would leave the side open.

static Trigger on_open_ground(uint32_t facing, InputSpan lead, InputSpan next)
{
    return (Trigger){{lead, next}, .facing = facing};
}

static Trigger dropped_from(float height)
{
    return (Trigger){{{0}, {.seconds = 1.5f + sqrtf(height / 4)}}, .start.y = height};
}

/// Goes on over the edge of a platform.
static Trigger off_platform(float height, InputSpan going)
{
    const float length = going.gait == GAIT_WALK ? 2 : 4;
    return (Trigger){{{0}, {4, going.gait, .stick = going.stick}},
                     .start.y = height,
                     .boxes = {{.center = {0, height / 2, 0}, .size = {4, height, length * going.seconds}}},
                     .box_count = 1};
}

/// Jumps at a box from just before it. With a `drop`, the ground behind the box is that much lower.
static Trigger at_obstacle(float height, float depth, float drop)
{
    return (Trigger){
        {{.seconds = 0.1f}, {1.5f, .buttons = AMBLE_BUTTON_JUMP}},
        .start = {0, drop, 1.4f},
        .boxes = {block(drop + height, depth), {.center = {0, drop / 2, 1}, .size = {4, drop, 2}}},
        .box_count = drop > 0 ? 2 : 1};
}

static Trigger action_trigger(RoleKind kind)
{
    switch (kind) {
    case ROLE_MANTLE:
        return at_obstacle(1.2f, 3, 0);
    case ROLE_VAULT:
        return at_obstacle(1, 0.2f, 2);
    case ROLE_HURDLE:
        return at_obstacle(0.6f, 0.2f, 0);
    case ROLE_CATCH:
        return (Trigger){{{0}, {2, .buttons = AMBLE_BUTTON_JUMP}},
                         .start = {0, 2, 1.5f},
                         .boxes = {block(3.5f, 4)},
                         .box_count = 1};
    case ROLE_ROLL:
        return on_open_ground(AMBLE_FACING_MOVEMENT, (InputSpan){.seconds = 0.6f},
                              (InputSpan){1, .buttons = AMBLE_BUTTON_ROLL});
    case ROLE_SLIDE_ENTER:
    case ROLE_SLIDE_LOOP:
    case ROLE_SLIDE_EXIT:
        return on_open_ground(AMBLE_FACING_MOVEMENT, (InputSpan){1, GAIT_RUN, .stick = 1},
                              (InputSpan){2, .buttons = AMBLE_BUTTON_SLIDE});
    case ROLE_GET_UP_FRONT:
    case ROLE_GET_UP_BACK:
        return (Trigger){{{1, .buttons = AMBLE_BUTTON_RAGDOLL}, {.seconds = 1.5f}},
                         .lies_face_up = kind == ROLE_GET_UP_BACK};
    default:
        return (Trigger){0};
    }
}

/// `ahead` goes straight on in the role's gait.
static Trigger flight_trigger(Role role, int attempt, InputSpan ahead)
{
    const InputSpan still = {0.6f, .gait = role.gait};
    const InputSpan jumping = {2, role.gait, ahead.stick, .buttons = AMBLE_BUTTON_JUMP};
    const InputSpan upward = {2, .buttons = AMBLE_BUTTON_JUMP};
    switch (role.kind) {
    case ROLE_JUMP:
        return on_open_ground(AMBLE_FACING_MOVEMENT, ahead, jumping);
    case ROLE_MOVING_LANDING:
        return attempt % 2 ? off_platform(0.6f + 0.1f * (float)attempt, ahead)
                           : on_open_ground(AMBLE_FACING_MOVEMENT, ahead, jumping);
    case ROLE_APEX:
        return (Trigger){{still, upward}, .jump_speed = 4 + 0.5f * (float)attempt};
    case ROLE_FALL:
    case ROLE_FAST_FALL:
        return attempt % 2 ? off_platform(10, (InputSpan){1, GAIT_WALK + attempt / 2 % 3, .stick = 1})
                           : dropped_from(4 + (float)attempt);
    case ROLE_RISE:
        return (Trigger){{still, upward}, .jump_speed = 10};
    case ROLE_LANDING:
    case ROLE_LIGHT_LANDING:
        return dropped_from(1);
    case ROLE_APPROACH:
    case ROLE_HEAVY_LANDING:
        return dropped_from(4 + (float)attempt / 2);
    case ROLE_FLAIL:
        return dropped_from(40);
    default:
        return action_trigger(role.kind);
    }
}

Trigger trigger_for(Role role, int attempt)
{
    static const float STICKS[] = {1, 0.85f, 0.7f};
    static const float ANGLES[] = {1, 1.23f, 0.88f, 1.15f};
    const float stick = role.gait == GAIT_STAND ? 0 : STICKS[attempt / COUNT_OF(ANGLES) % COUNT_OF(STICKS)];
    const float way = direction_angle(role.direction);
    const float turn = clamp(way * ANGLES[attempt % COUNT_OF(ANGLES)], -HALF_TURN, HALF_TURN);
    const float lead = 1.3f + 0.13f * (float)attempt;
    const InputSpan still = {0.6f, .gait = role.gait};
    const InputSpan resting = {1.5f, .gait = role.gait};
    const InputSpan ahead = {lead, role.gait, .stick = stick};
    const InputSpan going = {lead, role.gait, stick, .heading = way};
    const InputSpan turning = {1, role.gait, stick, .heading = turn};
    // A sprint never strafes.
    const uint32_t strafing = role.gait == GAIT_SPRINT ? AMBLE_FACING_MOVEMENT : AMBLE_FACING_VIEW;
    const uint32_t steering = AMBLE_FACING_MOVEMENT;
    switch (role.kind) {
    case ROLE_IDLE:
    case ROLE_POSE:
        return on_open_ground(steering, resting, resting);
    case ROLE_BREAK:
        return on_open_ground(steering, still, (InputSpan){.seconds = 30});
    case ROLE_CROUCH_ENTER:
        return on_open_ground(steering, (InputSpan){.seconds = 0.6f}, resting);
    case ROLE_CROUCH_EXIT:
        return on_open_ground(steering, resting, (InputSpan){.seconds = 1});
    case ROLE_TURN:
    case ROLE_HALF_TURN:
    case ROLE_ROTATE:
        return on_open_ground(attempt % 2 ? AMBLE_FACING_AIM : strafing, resting,
                              (InputSpan){2, role.gait, .view = turn});
    case ROLE_CYCLE:
    case ROLE_SPRINT_CYCLE:
        return on_open_ground(strafing, going, going);
    case ROLE_BACKING_CYCLE:
        return on_open_ground(strafing, (InputSpan){lead, role.gait, stick, .heading = PI}, going);
    case ROLE_ARC:
        // The path that is predicted straightens out, so the stick must turn faster than the arc does.
        return on_open_ground(
            steering, ahead,
            (InputSpan){2, role.gait, .stick = 1, .turn_rate = way * (0.7f + 0.3f * (float)attempt)});
    case ROLE_START:
    case ROLE_SPRINT_START:
        return on_open_ground(strafing, role.gait == GAIT_CROUCH ? resting : still, going);
    case ROLE_TURNING_START:
    case ROLE_VEERING_START:
        return on_open_ground(steering, still, turning);
    case ROLE_STOP:
    case ROLE_SPRINT_STOP:
        return on_open_ground(strafing, going, resting);
    case ROLE_PIVOT:
        return on_open_ground(strafing, going, (InputSpan){1, role.gait, stick, .heading = way + PI});
    case ROLE_CORNER:
        // The distance controller takes a corner only if the stick goes well against the travel. For a right
        // angle at a walk, the travel must have been off to the other side of the facing.
        if (attempt % 3 == 2)
            return (Trigger){{{lead, role.gait, stick, .heading = copysignf(PI / 4, -way)}, turning},
                             .strafes_in = true};
        return on_open_ground(steering, ahead, turning);
    case ROLE_SHALLOW_CORNER:
        return on_open_ground(steering, ahead, turning);
    case ROLE_SHIFT_DOWN:
        return on_open_ground(steering, ahead, (InputSpan){1, GAIT_WALK, .stick = stick});
    case ROLE_SHIFT_UP:
        return on_open_ground(steering, ahead, (InputSpan){1, GAIT_RUN, .stick = stick});
    case ROLE_TAP:
        return (Trigger){.spans = {still, {0.1f + 0.04f * (float)attempt, role.gait, .stick = 1}, resting}};
    case ROLE_ACCENT:
        return on_open_ground(strafing, still, going);
    case ROLE_SPRINT_ACCENT:
    case ROLE_SPRINT_IMPULSE:
        return on_open_ground(steering, (InputSpan){lead, GAIT_RUN, .stick = 1}, ahead);
    case ROLE_STEP:
        // Too slow for a stop clip.
        return on_open_ground(
            steering, (InputSpan){lead, role.gait, .stick = role.gait == GAIT_STAND ? 0.08f : 0.2f}, resting);
    case ROLE_QUICK_STOP:
        return (Trigger){.spans = {resting, {0.05f, role.gait, .stick = 1}, resting}};
    case ROLE_TRAVERSAL_EXIT:
        return (Trigger){{{.seconds = 0.1f},
                          {0.1f, role.gait, 1, .buttons = AMBLE_BUTTON_JUMP},
                          {3, role.gait, .stick = 1}},
                         .start.z = 1.4f,
                         .boxes = {block(1.2f, 20)},
                         .box_count = 1};
    default:
        return flight_trigger(role, attempt, ahead);
    }
}

void trigger_begin(const Trigger *trigger, Actor *actor, TestWorld *world)
{
    actor_use_pack_settings(actor);
    actor_set(actor, "mover.jump_speed",
              trigger->jump_speed > 0 ? trigger->jump_speed : test_mover_settings().jump_speed);
    begin(actor, world, trigger->boxes, trigger->box_count, (TestWorldOptions){.start = trigger->start});
}

/// As the host's physics, keeps the ragdoll flat on the floor in the pose in which it went limp.
static void lay_down(const Actor *actor, bool face_up)
{
    const bool stands = amble_ragdoll_phase(actor->character) == AMBLE_RAGDOLL_START;
    const Quat topple = quat_from_axis_angle(VEC3_LEFT, !stands ? 0 : face_up ? -PI / 2 : PI / 2);
    amble_ragdoll_state states[AMBLE_RAGDOLL_MAX_BODIES];
    uint32_t count = 0;
    for (; count < COUNT_OF(states); count++) {
        states[count].size = sizeof *states;
        if (!amble_ragdoll_read(actor->archetype, actor->character, count, &states[count]))
            break;
    }
    for (uint32_t i = 0; i < count; i++) {
        amble_ragdoll_state state = {.size = sizeof state, .frame.position = {0, 0.17, 0}};
        quat_store(state.frame.rotation, quat_mul(topple, quat_load(states[i].frame.rotation)));
        amble_ragdoll_write(actor->archetype, actor->character, i, &state);
    }
}

void trigger_tick(const Trigger *trigger, int span, float time, Actor *actor)
{
    const InputSpan *held = &trigger->spans[span];
    const Vec3 stick = vec3_scale(vec3_from_yaw(held->heading + held->turn_rate * time), held->stick);
    actor_push(actor, stick.x, stick.z);
    actor->input.view_yaw = held->view;
    actor->input.facing = span == 0 && trigger->strafes_in ? AMBLE_FACING_VIEW : trigger->facing;
    actor->input.gait = held->gait == GAIT_WALK     ? AMBLE_GAIT_WALK
                        : held->gait == GAIT_SPRINT ? AMBLE_GAIT_SPRINT
                                                    : AMBLE_GAIT_RUN;
    actor->input.buttons = held->buttons | (held->gait == GAIT_CROUCH ? AMBLE_BUTTON_CROUCH : 0);
    if (held->buttons & AMBLE_BUTTON_RAGDOLL)
        lay_down(actor, trigger->lies_face_up);
    actor_tick(actor);
}
