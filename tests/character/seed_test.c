// A crowd that is given the same input does not move as one.
#include "base/memory.h"
#include "character/actor.h"

enum {
    CROWD = 12
};

typedef struct Walker {
    Vec3 resting_head;
    double position[3];
    float stride_angle; ///< Where it is in its stride, in radians.
} Walker;

static float foot_lead(const Actor *actor)
{
    return actor_bone(actor, BONE_FOOT).z - actor_bone(actor, bone_mirror(BONE_FOOT)).z;
}

static Walker walk(uint32_t controller, uint32_t seed)
{
    Actor actor;
    actor_open(&actor, NULL, controller);
    amble_character_set_seed(actor.character, seed);
    actor_hold(&actor, 1);
    Walker walker = {.resting_head = actor_bone(&actor, BONE_HEAD)};
    actor.input.gait = AMBLE_GAIT_WALK;
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 8);
    const float lead = foot_lead(&actor);
    actor_hold(&actor, 0.27f); // About a quarter of a stride.
    walker.stride_angle = atan2f(lead, foot_lead(&actor));
    memcpy(walker.position, actor.motion.position, sizeof walker.position);
    actor_close(&actor);
    return walker;
}

Test(seed, characters_fall_out_of_step_and_their_capsules_do_not)
{
    for (uint32_t controller = 0; controller < 3; controller++) {
        const Walker plain = walk(controller, 0);
        Vec3 sum = VEC3_ZERO;
        float head_spread = 0;
        for (uint32_t seed = 1; seed <= CROWD; seed++) {
            const Walker walker = walk(controller, seed);
            sum = vec3_add(sum, vec3_from_yaw(walker.stride_angle));
            head_spread += vec3_distance(walker.resting_head, plain.resting_head) / CROWD;
            CHECK_VEC3(vec3_of_position(walker.position), vec3_of_position(plain.position), 0);
        }
        // The mean of the phases as unit vectors is 1 for a march.
        CHECK_NEAR(vec3_length(sum) / CROWD, 0, 0.6);
        CHECK(head_spread > 0.01f);
    }
}

Test(seed, the_same_seed_gives_the_same_motion)
{
    CHECK(walk(AMBLE_CONTROLLER_MATCHING, 7).stride_angle == walk(AMBLE_CONTROLLER_MATCHING, 7).stride_angle);
}
