#include "pose/parts.h"

static BodyPart part_of_bone(Bone bone)
{
    if (bone < BONE_UPPER_LEG)
        return bone == BONE_HIPS ? PART_PELVIS : bone < BONE_NECK ? PART_SPINE : PART_HEAD;
    const Side side = bone < BONE_FIRST_RIGHT ? SIDE_LEFT : SIDE_RIGHT;
    const Bone left = side == SIDE_LEFT ? bone : bone_mirror(bone);
    const BodyPart part = left < BONE_SHOULDER ? PART_LEFT_LEG
                          : left < BONE_THUMB  ? PART_LEFT_ARM
                                               : PART_LEFT_FINGERS;
    return (BodyPart)((int)part + (int)side);
}

void parts_map(PartMap *map, const Skeleton *skeleton)
{
    *map = (PartMap){0};
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        if (parent != NO_JOINT) {
            map->parts[joint] = map->parts[parent];
            map->spine_places[joint] = map->spine_places[parent];
        }
        for (Bone bone = 0; bone < BONE_COUNT; bone++) {
            if (skeleton->bones[bone] != joint)
                continue;
            map->parts[joint] = (uint8_t)part_of_bone(bone);
            if (map->parts[joint] == PART_SPINE)
                map->spine_places[joint] = (uint8_t)++map->spine_length;
        }
        const bool is_finger = parent != NO_JOINT && (map->parts[joint] >= PART_LEFT_FINGERS ||
                                                      map->body_parents[parent] == SKIPPED_JOINT);
        map->body_parents[joint] = (int16_t)(is_finger ? SKIPPED_JOINT : parent);
    }
}

void parts_spread(const PartMap *map, const float part_weights[PART_COUNT], float *joint_weights,
                  int joint_count)
{
    for (int joint = 0; joint < joint_count; joint++) {
        joint_weights[joint] = part_weights[map->parts[joint]];
        if (map->parts[joint] == PART_SPINE)
            joint_weights[joint] = lerp(part_weights[PART_PELVIS], part_weights[PART_SPINE],
                                        (float)map->spine_places[joint] / (float)map->spine_length);
    }
}
