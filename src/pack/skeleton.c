#include "pack/skeleton.h"

void skeleton_count_inner(Skeleton *skeleton)
{
    skeleton->inner_count = 0;
    while (skeleton->parents[skeleton->joint_count - 1 - skeleton->inner_count] != NO_JOINT)
        skeleton->inner_count++;
}

void skeleton_models(const Skeleton *skeleton, const Transform *locals, Transform *models)
{
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        models[joint] = parent == NO_JOINT ? locals[joint] : transform_mul(models[parent], locals[joint]);
    }
}

Transform skeleton_joint_model(const Skeleton *skeleton, const Transform *locals, int joint)
{
    Transform model = locals[joint];
    for (int above = skeleton->parents[joint]; above != NO_JOINT; above = skeleton->parents[above])
        model = transform_mul(locals[above], model);
    return model;
}

bool skeleton_descends(const Skeleton *skeleton, int joint, int ancestor)
{
    while (joint > ancestor)
        joint = skeleton->parents[joint];
    return joint == ancestor;
}
