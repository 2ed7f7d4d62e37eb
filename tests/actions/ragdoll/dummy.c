#include "actions/ragdoll/dummy.h"

#include <string.h>

void dummy_open(Dummy *dummy, uint32_t controller, bool has_physics)
{
    *dummy = (Dummy){.physics = has_physics ? amble_ode_ragdoll_create(NULL) : NULL};
    actor_open(&dummy->actor, NULL, controller);
}

void dummy_close(Dummy *dummy)
{
    amble_ode_ragdoll_destroy(dummy->physics);
    actor_close(&dummy->actor);
}

void dummy_enter(Dummy *dummy, const StageBox *boxes, int count, StageOptions options)
{
    stage_open(&dummy->stage, boxes, count, options);
    actor_enter(&dummy->actor, &dummy->stage);
}

void dummy_limp(Dummy *dummy, bool limp)
{
    dummy->actor.input.buttons = limp ? AMBLE_BUTTON_RAGDOLL : 0;
}

static Bone watched_bone(int index)
{
    static const Bone LIMBS[] = {BONE_UPPER_LEG, BONE_LOWER_LEG, BONE_FOOT, BONE_TOES,
                                 BONE_UPPER_ARM, BONE_LOWER_ARM, BONE_HAND};
    return index < 2 ? (index ? BONE_HEAD : BONE_HIPS) : bone_on((Side)(index % 2), LIMBS[index / 2 - 1]);
}

/// From the boxes' own numbers, and not from the collision world.
static float depth_of(const Stage *stage, Vec3 place)
{
    float depth = -place.y;
    for (const StageBox *box = stage->boxes; box < stage->boxes + stage->box_count; box++) {
        const float time = (float)stage->time;
        const Vec3 offset = vec3_sub(place, vec3_add_scaled(box->center, box->velocity, time));
        const Vec3 local = quat_rotate(quat_from_axis_angle(VEC3_LEFT, box->slope * DEGREES),
                                       vec3_turn(offset, -(box->yaw + box->spin * time) * DEGREES));
        const float across = minimum(box->size.x / 2 - fabsf(local.x), box->size.z / 2 - fabsf(local.z));
        depth = maximum(depth, minimum(across, box->size.y / 2 - fabsf(local.y)));
    }
    return depth;
}

/// The mannequin's joints have the world's axes in its T-pose, so each hinge is known in its upper bone.
static float bend_of(const Actor *actor, Bone upper, Vec3 hinge)
{
    const int16_t *joints = &actor->pack->skeleton.bones[upper];
    const Vec3 middle = matrix_column(&actor->models[joints[1]], 3);
    return vec3_angle_about(matrix_vector(&actor->models[joints[0]], hinge),
                            vec3_sub(middle, matrix_column(&actor->models[joints[0]], 3)),
                            vec3_sub(matrix_column(&actor->models[joints[2]], 3), middle));
}

static void watch_joints(Dummy *dummy)
{
    memmove(dummy->places[0], dummy->places[1], 3 * sizeof dummy->places[0]);
    for (int i = 0; i < WATCHED_BONES; i++) {
        dummy->places[3][i] = actor_bone(&dummy->actor, watched_bone(i));
        dummy->depth = maximum(dummy->depth, depth_of(&dummy->stage, dummy->places[3][i]));
        if (dummy->tick_count < 4 || dummy->limp_ticks >= 4) // Impacts are no pops.
            continue;
        dummy->pop = maximum(dummy->pop, path_pop(dummy->places[0][i], dummy->places[1][i],
                                                  dummy->places[2][i], dummy->places[3][i]));
    }
    const bool is_down = dummy->actor.motion.mode >= AMBLE_MODE_RAGDOLL;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && is_down; side++) {
        const float knee = bend_of(&dummy->actor, bone_on(side, BONE_UPPER_LEG), VEC3_LEFT);
        const float elbow = bend_of(&dummy->actor, bone_on(side, BONE_UPPER_ARM), vec3(0, side ? 1 : -1, 0));
        dummy->backwards = maximum(dummy->backwards, -minimum(knee, elbow));
    }
}

void dummy_tick(Dummy *dummy)
{
    Actor *actor = &dummy->actor;
    Stage *stage = actor->stage;
    if (stage)
        stage_move_boxes(stage, actor->context.dt);
    if (dummy->physics)
        amble_ode_ragdoll_step(dummy->physics, &actor->context, actor->character);
    actor->stage = NULL; // Its boxes have moved already.
    actor_tick(actor);
    actor->stage = stage;

    static const char LETTERS[] = "gatoru";
    const char mode = LETTERS[actor->motion.mode];
    const size_t length = strlen(dummy->modes);
    if ((length == 0 || dummy->modes[length - 1] != mode) && length + 1 < sizeof dummy->modes)
        dummy->modes[length] = mode;
    dummy->tick_count++;
    dummy->limp_ticks = dummy->physics && mode == 'r' ? dummy->limp_ticks + 1 : 0;
    watch_joints(dummy);
}

void dummy_hold(Dummy *dummy, float seconds)
{
    for (int tick = (int)roundf(seconds / dummy->actor.context.dt); tick > 0; tick--)
        dummy_tick(dummy);
}

float dummy_head_height(const Dummy *dummy)
{
    return actor_bone(&dummy->actor, BONE_HEAD).y - (float)dummy->actor.motion.position[1];
}

amble_ragdoll_state dummy_read(const Dummy *dummy, int index)
{
    amble_ragdoll_state state = {.size = sizeof state};
    CHECK(amble_ragdoll_read(dummy->actor.archetype, dummy->actor.character, (uint32_t)index, &state));
    return state;
}
