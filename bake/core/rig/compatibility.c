#include "core/rig/compatibility.h"

#include "core/rig/edit_pose.h"
#include "retarget/same_body.h"

#include <string.h>

const int *rig_joint_map(Arena *arena, const Rig *source, const Rig *target)
{
    int *joint_map = ARENA_ARRAY(arena, int, target->skeleton.joint_count);
    const EditPose source_rest = edit_pose_make(arena, source);
    const EditPose target_rest = edit_pose_make(arena, target);
    return same_body(&(NamedRest){&source_rest, source->names, source->added},
                     &(NamedRest){&target_rest, target->names, target->added}, joint_map)
               ? joint_map
               : NULL;
}

bool rig_same(const Rig *a, const Rig *b)
{
    const Skeleton *first = &a->skeleton;
    const Skeleton *second = &b->skeleton;
    if (first->joint_count != second->joint_count ||
        memcmp(first->parents, second->parents, sizeof *first->parents * (size_t)first->joint_count) != 0 ||
        memcmp(first->bones, second->bones, sizeof *first->bones * BONE_COUNT) != 0)
        return false;
    for (int joint = 0; joint < first->joint_count; joint++) {
        const Vec3 scale = first->rest[joint].scale;
        if (strcmp(a->names[joint], b->names[joint]) != 0 ||
            vec3_distance(scale, second->rest[joint].scale) > 1e-3f * vec3_length(scale))
            return false;
    }
    Arena scratch = {0};
    const bool same = rig_joint_map(&scratch, a, b) != NULL;
    arena_free(&scratch);
    return same;
}
