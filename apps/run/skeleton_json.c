#include "run/skeleton_json.h"

void json_put_joints(json_t *object, const amble_pack *pack)
{
    json_t *names = json_array();
    json_t *parents = json_array();
    for (int joint = 0; joint < pack->skeleton.joint_count; joint++) {
        json_array_append_new(names, json_of_text(pack_joint_name(pack, joint)));
        json_array_append_new(parents, json_integer(pack->skeleton.parents[joint]));
    }
    json_put(object, "joints", names);
    json_put(object, "parents", parents);
}

json_t *json_of_bones(const Skeleton *skeleton)
{
    json_t *bones = json_object();
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        if (skeleton->bones[bone] != NO_JOINT)
            json_put(bones, bone_name(bone), json_integer(skeleton->bones[bone]));
    return bones;
}
