#include "pack/spring_bone.h"

static bool is_amount(float x)
{
    return x >= 0 && x <= LARGEST_SPRING_VALUE;
}

bool spring_joint_is_bounded(const SpringJoint *spring)
{
    return vec3_is_within(spring->tail, LARGEST_SPRING_VALUE) && vec3_length(spring->tail) >= 1e-5f &&
           is_amount(spring->radius) && is_amount(spring->stiffness) && spring->drag >= 0 &&
           spring->drag <= 1 && vec3_is_within(spring->gravity, LARGEST_SPRING_VALUE);
}

bool spring_collider_is_bounded(const SpringCollider *collider)
{
    return vec3_is_within(collider->from, LARGEST_SPRING_VALUE) &&
           vec3_is_within(collider->to, LARGEST_SPRING_VALUE) && is_amount(collider->radius);
}
