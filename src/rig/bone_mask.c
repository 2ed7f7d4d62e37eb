#include "rig/bone_mask.h"

#include <string.h>

static BodyPart part_of_bone(Bone bone)
{
    if (bone < BONE_UPPER_LEG)
        return bone == BONE_HIPS ? PART_PELVIS : bone < BONE_NECK ? PART_SPINE : PART_HEAD;
    const Side side = bone_side(bone);
    const Bone left = bone_on_left(bone);
    const BodyPart part = left < BONE_SHOULDER ? PART_LEFT_LEG
                          : left < BONE_THUMB  ? PART_LEFT_ARM
                                               : PART_LEFT_FINGERS;
    return (BodyPart)((int)part + (int)side);
}

void body_part_map_build(BodyPartMap *map, const Skeleton *skeleton)
{
    *map = (BodyPartMap){0};
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        if (parent != NO_JOINT) {
            map->parts[joint] = map->parts[parent];
            map->weight_indices[joint] = map->weight_indices[parent];
        }
        for (Bone bone = 0; bone < BONE_COUNT; bone++) {
            if (skeleton->bones[bone] != joint)
                continue;
            map->parts[joint] = (uint8_t)part_of_bone(bone);
            map->weight_indices[joint] =
                map->parts[joint] == PART_SPINE ? PART_COUNT + map->spine_length++ : map->parts[joint];
        }
        if (map->parts[joint] < PART_LEFT_ARM)
            map->armless_joints[map->armless_count++] = (int16_t)joint;
        const bool is_finger = parent != NO_JOINT && (map->parts[joint] >= PART_LEFT_FINGERS ||
                                                      map->body_parents[parent] == SKIPPED_JOINT);
        map->body_parents[joint] = (int16_t)(is_finger ? SKIPPED_JOINT : parent);
    }
}

void joint_weights_from_parts(const BodyPartMap *map, const float part_weights[PART_COUNT],
                              float *joint_weights, int joint_count)
{
    float weights[PART_COUNT + BONE_NECK - BONE_SPINE];
    memcpy(weights, part_weights, sizeof(float) * PART_COUNT);
    for (int bone = 0; bone < map->spine_length; bone++)
        weights[PART_COUNT + bone] = lerp(part_weights[PART_PELVIS], part_weights[PART_SPINE],
                                          (float)(bone + 1) / (float)map->spine_length);
    for (int joint = 0; joint < joint_count; joint++)
        joint_weights[joint] = weights[map->weight_indices[joint]];
}
