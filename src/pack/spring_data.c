#include "pack/spring_data.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static bool is_joint(const amble_pack *pack, int32_t joint)
{
    return joint >= 0 && joint < pack->skeleton.joint_count;
}

static bool has_its_colliders(const amble_pack *pack, const SpringJoint *spring)
{
    for (int i = pack->spring_collider_count; i < AMBLE_MAX_SPRING_COLLIDERS; i++)
        if (spring->colliders[i / 32] >> i % 32 & 1)
            return false;
    return true;
}

bool spring_data_validate(const amble_pack *pack, amble_error *error)
{
    if (pack->spring_collider_count > AMBLE_MAX_SPRING_COLLIDERS)
        return FAIL(error, "it has %d spring colliders, over the limit of %d", pack->spring_collider_count,
                    AMBLE_MAX_SPRING_COLLIDERS);
    for (int i = 0; i < pack->spring_collider_count; i++) {
        const SpringCollider *collider = &pack->spring_colliders[i];
        if (!is_joint(pack, collider->joint) || !spring_collider_is_bounded(collider))
            return FAIL(error, "spring collider %d is impossible", i);
    }
    for (int i = 0; i < pack->spring_joint_count; i++) {
        const SpringJoint *spring = &pack->spring_joints[i];
        if (!is_joint(pack, spring->joint) || (i > 0 && spring->joint <= spring[-1].joint) ||
            (spring->center != NO_JOINT && !is_joint(pack, spring->center)) ||
            !spring_joint_is_bounded(spring) || !has_its_colliders(pack, spring))
            return FAIL(error, "spring joint %d is impossible", i);
    }
    return true;
}

bool amble_pack_spring_joint(const amble_pack *pack, uint32_t index, amble_spring_joint *joint)
{
    if (index >= (uint32_t)pack->spring_joint_count)
        return false;
    const SpringJoint *stored = &pack->spring_joints[index];
    amble_spring_joint found = {.joint = stored->joint,
                                .center = stored->center,
                                .radius = stored->radius,
                                .stiffness = stored->stiffness,
                                .drag = stored->drag};
    vec3_store(found.tail, stored->tail);
    vec3_store(found.gravity, stored->gravity);
    memcpy(found.colliders, stored->colliders, sizeof found.colliders);
    sized_write(joint, &found, sizeof found);
    return true;
}

bool amble_pack_spring_collider(const amble_pack *pack, uint32_t index, amble_spring_collider *collider)
{
    if (index >= (uint32_t)pack->spring_collider_count)
        return false;
    const SpringCollider *stored = &pack->spring_colliders[index];
    amble_spring_collider found = {.joint = stored->joint, .radius = stored->radius};
    vec3_store(found.from, stored->from);
    vec3_store(found.to, stored->to);
    sized_write(collider, &found, sizeof found);
    return true;
}
