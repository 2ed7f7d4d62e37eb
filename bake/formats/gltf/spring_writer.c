#include "formats/gltf/spring_writer.h"

static json_t *json_of_vector(Vec3 v)
{
    return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z);
}

static json_t *json_of_collider(const SpringCollider *collider)
{
    json_t *shape =
        json_pack("{so sf}", "offset", json_of_vector(collider->from), "radius", (double)collider->radius);
    const bool is_capsule = vec3_distance(collider->from, collider->to) > 0;
    if (is_capsule)
        json_object_set_new(shape, "tail", json_of_vector(collider->to));
    return json_pack("{si s{so}}", "node", collider->joint, "shape", is_capsule ? "capsule" : "sphere",
                     shape);
}

static json_t *json_of_joint(const SpringJoint *joint)
{
    return json_pack("{si sf sf sf sf so}", "node", joint->joint, "hitRadius", (double)joint->radius,
                     "stiffness", (double)joint->stiffness, "dragForce", (double)joint->drag, "gravityPower",
                     (double)vec3_length(joint->gravity), "gravityDir",
                     json_of_vector(vec3_direction(joint->gravity, vec3(0, -1, 0))));
}

/// A spring with no joints yet. Each collider is a group of its own.
static json_t *json_of_spring(const SpringJoint *root, int collider_count)
{
    json_t *spring = json_pack("{s[]}", "joints");
    json_t *groups = json_array();
    for (int i = 0; i < collider_count; i++)
        if (root->colliders[i / 32] >> i % 32 & 1)
            json_array_append_new(groups, json_integer(i));
    if (json_array_size(groups) > 0)
        json_object_set(spring, "colliderGroups", groups);
    json_decref(groups);
    if (root->center != NO_JOINT)
        json_object_set_new(spring, "center", json_integer(root->center));
    return spring;
}

void gltf_add_spring_bones(json_t *root, const Scene *scene)
{
    const SpringBones *bones = &scene->springs;
    if (bones->joint_count == 0)
        return;
    json_t *colliders = json_array();
    json_t *groups = json_array();
    for (int i = 0; i < bones->collider_count; i++) {
        json_array_append_new(colliders, json_of_collider(&bones->colliders[i]));
        json_array_append_new(groups, json_pack("{s[i]}", "colliders", i));
    }
    json_t *springs = json_array();
    const SpringJoint *end = bones->joints + bones->joint_count;
    for (const SpringJoint *joint = bones->joints; joint < end;) {
        json_t *spring = json_of_spring(joint, bones->collider_count);
        json_t *joints = json_object_get(spring, "joints");
        int node = joint->joint;
        for (; joint < end && joint->joint == node; joint++, node++)
            json_array_append_new(joints, json_of_joint(joint));
        json_array_append_new(joints, json_pack("{si}", "node", node));
        json_array_append_new(springs, spring);
    }
    json_object_set_new(root, "extensionsUsed", json_pack("[s]", "VRMC_springBone"));
    json_object_set_new(root, "extensions",
                        json_pack("{s{ss so so so}}", "VRMC_springBone", "specVersion", "1.0", "colliders",
                                  colliders, "colliderGroups", groups, "springs", springs));
}
