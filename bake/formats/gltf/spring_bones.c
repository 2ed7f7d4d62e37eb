#include "formats/gltf/spring_bones.h"

#include "base/memory.h"
#include "pack/skeleton.h"

/// VRM 0 gives a chain's last joint a tail of this many metres.
static const float VRM0_LAST_LENGTH = 0.07f;

enum {
    MAX_ENTRIES = 1024 ///< In one list of springs or of groups.
};

/// A set of the scene's colliders, as in a SpringJoint.
typedef struct ColliderSet {
    uint32_t bits[AMBLE_MAX_SPRING_COLLIDERS / 32];
} ColliderSet;

/// What each entry of one of the description's lists stands for. A faulty one stands for no colliders.
typedef struct ColliderSets {
    const char *list;
    ColliderSet *sets;
    size_t count;
} ColliderSets;

typedef struct Reader {
    Gltf gltf; ///< With an error of its own, since no fault here fails the file.
    const char *place;
    const json_t *description;
    ColliderSets colliders;
    ColliderSets groups;
    bool *sways; ///< For each node, whether it is a spring joint already.
    const Matrix *worlds;
    int *first_children; ///< For each node, in the file's order; or NO_JOINT.
} Reader;

/// Reads one entry of a list. An entry that stands for colliders adds them to the set.
typedef bool EntryReader(Reader *reader, const json_t *entry, ColliderSet *set);

// What both versions share

/// Finds a member that must be a list if it is there.
static bool find_list(const Gltf *gltf, const json_t *object, const char *key, const json_t **list)
{
    *list = json_object_get(object, key);
    return !*list || json_is_array(*list) || FAIL(gltf->error, "\"%s\" must be a list", key);
}

/// Reads a number that may be absent, and is no less than 0.
static bool read_amount(const Gltf *gltf, const json_t *json, const char *key, float *value)
{
    return gltf_float(gltf, json, key, value) &&
           (*value >= 0 || FAIL(gltf->error, "\"%s\" is %g, but must not be negative", key, *value));
}

/// Exporters write -1 for a node that is absent.
static bool read_optional_node(const Gltf *gltf, const json_t *reference, int32_t *node)
{
    int found = NO_JOINT;
    const bool good = !reference || json_number_value(reference) == -1 || gltf_node(gltf, reference, &found);
    *node = found;
    return good;
}

/// Adds the colliders of each entry that a member lists by index.
static bool gather_colliders(const Gltf *gltf, const json_t *json, const ColliderSets *from, uint32_t *bits)
{
    const json_t *references;
    if (!find_list(gltf, json, from->list, &references))
        return false;
    for (size_t i = 0; i < json_array_size(references); i++) {
        const json_t *reference = json_array_get(references, i);
        const double index = json_number_value(reference);
        if (!json_is_number(reference) || index < 0 || index >= (double)from->count || index != floor(index))
            return FAIL(gltf->error, "%s[%zu] must be the index of one of the file's %zu", from->list, i,
                        from->count);
        for (int word = 0; word < COUNT_OF(from->sets->bits); word++)
            bits[word] |= from->sets[(size_t)index].bits[word];
    }
    return true;
}

static bool add_collider(const Gltf *gltf, SpringCollider collider, ColliderSet *set)
{
    SpringBones *springs = &gltf->scene->springs;
    const int index = springs->collider_count;
    if (index == AMBLE_MAX_SPRING_COLLIDERS)
        return FAIL(gltf->error, "it is past the limit of %d colliders", AMBLE_MAX_SPRING_COLLIDERS);
    set->bits[index / 32] |= 1u << index % 32;
    *ARENA_PUSH(gltf->arena, springs->colliders, springs->collider_count) = collider;
    return true;
}

static bool add_joint(const Reader *reader, SpringJoint joint)
{
    const Gltf *gltf = &reader->gltf;
    SpringBones *springs = &gltf->scene->springs;
    if (reader->sways[joint.joint])
        return FAIL(gltf->error, "nodes[%d] is already in a spring; put it in only one",
                    gltf->scene->file_indices[joint.joint]);
    if (springs->joint_count == MAX_JOINTS)
        return FAIL(gltf->error, "it is past the limit of %d joints", MAX_JOINTS);
    reader->sways[joint.joint] = true;
    *ARENA_PUSH(gltf->arena, springs->joints, springs->joint_count) = joint;
    return true;
}

/// Reads what the two versions spell alike, with the defaults of both.
static bool read_forces(const Gltf *gltf, const json_t *json, const char *stiffness_key, Vec3 down,
                        SpringJoint *joint)
{
    float gravity = 0;
    joint->radius = 0;
    joint->stiffness = 1;
    joint->drag = 0.5f;
    if (!read_amount(gltf, json, "hitRadius", &joint->radius) ||
        !read_amount(gltf, json, stiffness_key, &joint->stiffness) ||
        !gltf_float(gltf, json, "dragForce", &joint->drag) ||
        !gltf_float(gltf, json, "gravityPower", &gravity))
        return false;
    joint->drag = clamp(joint->drag, 0, 1);
    joint->gravity = vec3_scale(vec3_direction(down, VEC3_ZERO), gravity);
    return true;
}

static bool read_center_and_colliders(const Reader *reader, const json_t *json, SpringJoint *joint)
{
    const Gltf *gltf = &reader->gltf;
    if (!read_optional_node(gltf, json_object_get(json, "center"), &joint->center))
        return FAIL_AT(gltf->error, "center");
    return gather_colliders(gltf, json, &reader->groups, joint->colliders);
}

static void note_fault(const Reader *reader)
{
    const Gltf *gltf = &reader->gltf;
    scene_note(gltf->arena, gltf->scene,
               arena_format(gltf->arena, "some spring bones are left out: %s: %s", reader->place,
                            gltf->error->message));
}

/// Reads each entry of one of the description's lists. A faulty entry leaves nothing behind but its note.
static ColliderSets read_list(Reader *reader, const char *key, EntryReader *read_entry)
{
    const Gltf *gltf = &reader->gltf;
    SpringBones *springs = &gltf->scene->springs;
    const json_t *list;
    if (!find_list(gltf, reader->description, key, &list))
        note_fault(reader);
    ColliderSets found = {.list = key, .count = json_array_size(list)};
    if (found.count > MAX_ENTRIES) {
        error_write(gltf->error, "its %zu %s are past the limit of %d", found.count, key, MAX_ENTRIES);
        note_fault(reader);
        found.count = MAX_ENTRIES;
    }
    found.sets = ARENA_ARRAY(gltf->arena, ColliderSet, found.count);
    for (size_t i = 0; i < found.count; i++) {
        const json_t *entry = json_array_get(list, i);
        const SpringBones before = *springs;
        if (json_is_object(entry) ? read_entry(reader, entry, &found.sets[i])
                                  : FAIL(gltf->error, "it is not an object"))
            continue;
        while (springs->joint_count > before.joint_count)
            reader->sways[springs->joints[--springs->joint_count].joint] = false;
        springs->collider_count = before.collider_count;
        found.sets[i] = (ColliderSet){{0}};
        error_prefix(gltf->error, "%s[%zu]", key, i);
        note_fault(reader);
    }
    return found;
}

// VRM 1

static bool read_vector(const Gltf *gltf, const json_t *json, const char *key, Vec3 *vector)
{
    float numbers[3];
    vec3_store(numbers, *vector);
    const bool good = gltf_floats(gltf, json, key, 3, numbers);
    *vector = vec3_load(numbers);
    return good;
}

static bool read_collider(Reader *reader, const json_t *json, ColliderSet *set)
{
    const Gltf *gltf = &reader->gltf;
    const json_t *capsule = json_object_get(json_object_get(json, "shape"), "capsule");
    const json_t *shape = capsule ? capsule : json_object_get(json_object_get(json, "shape"), "sphere");
    if (!json_is_object(shape))
        return FAIL(gltf->error, "its \"shape\" must have a \"sphere\" or a \"capsule\"");
    if (gltf_extension(json, "VRMC_springBone_extended_collider"))
        scene_note(
            gltf->arena, gltf->scene,
            "spring bones' plane and inside colliders are left out, for the shapes that stand in for them");
    int node;
    if (!gltf_node(gltf, json_object_get(json, "node"), &node))
        return false;
    SpringCollider collider = {.joint = node};
    return read_amount(gltf, shape, "radius", &collider.radius) &&
           read_vector(gltf, shape, "offset", &collider.from) &&
           read_vector(gltf, shape, capsule ? "tail" : "offset", &collider.to) &&
           add_collider(gltf, collider, set);
}

static bool read_group(Reader *reader, const json_t *json, ColliderSet *set)
{
    return gather_colliders(&reader->gltf, json, &reader->colliders, set->bits);
}

/// Finds where a node lies in the frame of another, which must be above it.
static bool find_tail(const Gltf *gltf, int head, int tail, Vec3 *offset)
{
    const Scene *scene = gltf->scene;
    *offset = VEC3_ZERO;
    int node = tail;
    for (; node > head; node = scene->nodes[node].parent)
        *offset = transform_point(scene->nodes[node].local, *offset);
    return (node == head && tail != head) ||
           FAIL(gltf->error, "nodes[%d] does not hang below nodes[%d]; list the joints from root to tip",
                scene->file_indices[tail], scene->file_indices[head]);
}

/// Each joint but the last sways, and has the next for its tail.
static bool read_spring(Reader *reader, const json_t *json, ColliderSet *set)
{
    (void)set;
    const Gltf *gltf = &reader->gltf;
    SpringJoint joint = {0};
    const json_t *joints;
    if (!find_list(gltf, json, "joints", &joints) || !read_center_and_colliders(reader, json, &joint))
        return false;
    if (json_array_size(joints) < 2)
        return FAIL(gltf->error, "it needs at least two \"joints\", since the last is only a tail");
    for (size_t i = 0; i < json_array_size(joints); i++) {
        const json_t *entry = json_array_get(joints, i);
        Vec3 down = {0, -1, 0};
        int node;
        if (!gltf_node(gltf, json_object_get(entry, "node"), &node) ||
            (i > 0 && !(find_tail(gltf, joint.joint, node, &joint.tail) && add_joint(reader, joint))) ||
            !read_vector(gltf, entry, "gravityDir", &down) ||
            !read_forces(gltf, entry, "stiffness", down, &joint))
            return FAIL_AT(gltf->error, "joints[%zu]", i);
        joint.joint = node;
    }
    return true;
}

// VRM 0. Its vectors are objects, in Unity's axes, whose z is the opposite of the nodes'.

static bool read_vrm0_vector(const Gltf *gltf, const json_t *json, const char *key, Vec3 *vector)
{
    const json_t *member = json_object_get(json, key);
    if (!member)
        return true;
    if (!json_is_object(member))
        return FAIL(gltf->error, "\"%s\" must be an object with an x, a y and a z", key);
    *vector = VEC3_ZERO;
    if (!gltf_float(gltf, member, "x", &vector->x) || !gltf_float(gltf, member, "y", &vector->y) ||
        !gltf_float(gltf, member, "z", &vector->z))
        return FAIL_AT(gltf->error, "%s", key);
    vector->z = -vector->z;
    return true;
}

static bool read_vrm0_group(Reader *reader, const json_t *json, ColliderSet *set)
{
    const Gltf *gltf = &reader->gltf;
    int node;
    const json_t *spheres;
    if (!gltf_node(gltf, json_object_get(json, "node"), &node) ||
        !find_list(gltf, json, "colliders", &spheres))
        return false;
    for (size_t i = 0; i < json_array_size(spheres); i++) {
        SpringCollider collider = {.joint = node};
        const json_t *sphere = json_array_get(spheres, i);
        const bool good = read_amount(gltf, sphere, "radius", &collider.radius) &&
                          read_vrm0_vector(gltf, sphere, "offset", &collider.from);
        collider.to = collider.from;
        if (!good || !add_collider(gltf, collider, set))
            return FAIL_AT(gltf->error, "colliders[%zu]", i);
    }
    return true;
}

/// A node's tail is its first child. One that has none carries on in the line from its parent.
static Vec3 vrm0_tail(const Reader *reader, int node)
{
    const Node *nodes = reader->gltf.scene->nodes;
    if (reader->first_children[node] != NO_JOINT)
        return nodes[reader->first_children[node]].local.translation;
    const Transform *local = &nodes[node].local;
    const Vec3 onward = quat_unrotate(local->rotation, local->translation);
    const float length = vec3_length(matrix_vector(&reader->worlds[node], onward));
    return length > 0 ? vec3_scale(onward, VRM0_LAST_LENGTH / length) : VEC3_ZERO;
}

/// Adds a node and all below it. Exporters often list a chain twice, or a part of it, and the first counts.
static bool add_vrm0_tree(const Reader *reader, int node, SpringJoint joint)
{
    const Gltf *gltf = &reader->gltf;
    if (reader->sways[node])
        return true;
    joint.joint = node;
    joint.tail = vrm0_tail(reader, node);
    if (!add_joint(reader, joint))
        return false;
    const json_t *json = json_array_get(gltf_list(gltf, "nodes"), gltf->scene->file_indices[node]);
    const json_t *children = json_object_get(json, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        int child;
        if (!gltf_node(gltf, json_array_get(children, i), &child) || !add_vrm0_tree(reader, child, joint))
            return false;
    }
    return true;
}

static bool read_vrm0_spring(Reader *reader, const json_t *json, ColliderSet *set)
{
    (void)set;
    const Gltf *gltf = &reader->gltf;
    SpringJoint joint = {0};
    Vec3 down = {0, -1, 0};
    const json_t *roots;
    if (!find_list(gltf, json, "bones", &roots) || !read_center_and_colliders(reader, json, &joint) ||
        !read_vrm0_vector(gltf, json, "gravityDir", &down))
        return false;
    // The character faces -Z in the file and +Z in a pack, so its gravity takes the same half turn.
    if (!read_forces(gltf, json, "stiffiness", vec3(-down.x, down.y, -down.z), &joint)) // VRM 0's spelling.
        return false;
    for (size_t i = 0; i < json_array_size(roots); i++) {
        int32_t root;
        if (!read_optional_node(gltf, json_array_get(roots, i), &root) ||
            (root != NO_JOINT && !add_vrm0_tree(reader, root, joint)))
            return FAIL_AT(gltf->error, "bones[%zu]", i);
    }
    return true;
}

static int *find_first_children(const Gltf *gltf)
{
    const Scene *scene = gltf->scene;
    int *children = ARENA_ARRAY(gltf->arena, int, scene->node_count);
    for (int node = 0; node < scene->node_count; node++) {
        const json_t *json = json_array_get(gltf_list(gltf, "nodes"), scene->file_indices[node]);
        if (!gltf_node(gltf, json_array_get(json_object_get(json, "children"), 0), &children[node]))
            children[node] = NO_JOINT;
    }
    return children;
}

void gltf_read_spring_bones(const Gltf *gltf)
{
    const json_t *vrm1 = gltf_extension(gltf->root, "VRMC_springBone");
    const json_t *vrm0 = json_object_get(gltf_extension(gltf->root, "VRM"), "secondaryAnimation");
    if (!vrm1 && !vrm0)
        return;
    amble_error error;
    Reader reader = {.gltf = *gltf,
                     .place = vrm1 ? "VRMC_springBone" : "secondaryAnimation",
                     .description = vrm1 ? vrm1 : vrm0,
                     .sways = ARENA_ARRAY(gltf->arena, bool, gltf->scene->node_count)};
    reader.gltf.error = &error;
    if (vrm1) {
        reader.colliders = read_list(&reader, "colliders", read_collider);
        reader.groups = read_list(&reader, "colliderGroups", read_group);
        read_list(&reader, "springs", read_spring);
    } else {
        reader.worlds = scene_zero_matrices(gltf->arena, gltf->scene);
        reader.first_children = find_first_children(&reader.gltf);
        reader.groups = read_list(&reader, "colliderGroups", read_vrm0_group);
        read_list(&reader, "boneGroups", read_vrm0_spring);
    }
    if (gltf->scene->springs.joint_count == 0) // Colliders alone do nothing.
        gltf->scene->springs.collider_count = 0;
}
