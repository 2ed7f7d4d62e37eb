#include "playground/snapshots.h"

#include <string.h>

void snapshot_copy(BodySnapshot *out, const BodySnapshot *snapshot, int joint_count)
{
    Matrix *models = out->models;
    memcpy(models, snapshot->models, (size_t)joint_count * sizeof(Matrix));
    *out = *snapshot;
    out->models = models;
}

// Joints turn little in one tick, so their matrices can be blended as they are.
void snapshot_blend(BodySnapshot *out, const BodySnapshot *before, const BodySnapshot *now, float alpha,
                    int joint_count)
{
    out->time = before->time + alpha * (now->time - before->time);
    out->position =
        point_add(before->position, vec3_scale(point_sub(now->position, before->position), alpha));
    out->held = now->held;
    out->held_presence = now->held_presence;
    out->yaw = before->yaw + alpha * wrap_angle(now->yaw - before->yaw);
    for (int joint = 0; joint < joint_count; joint++)
        for (int i = 0; i < 16; i++)
            out->models[joint].m[i] = lerp(before->models[joint].m[i], now->models[joint].m[i], alpha);
}
