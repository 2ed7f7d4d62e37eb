#include "formats/gltf/constraint.h"

#include <string.h>

#define EXTENSION "VRMC_node_constraint"

typedef enum Visit {
    VISIT_NOT_NEEDED, ///< The node has no constraint, or it has been listed.
    VISIT_WAITING,
    VISIT_STARTED
} Visit;

/// A node's constraint, and how far the ordering has got with it.
typedef struct NodeConstraint {
    Constraint constraint;
    Visit visit;
} NodeConstraint;

/// Reads "X" or, with a sign, "PositiveX" and "NegativeX".
static bool read_axis(const Gltf *gltf, const json_t *json, const char *key, bool is_signed, Vec3 *axis)
{
    const char *name = gltf_text(json, key);
    const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 6; i++) {
        const char *sign = !is_signed ? "" : i < 3 ? "Positive" : "Negative";
        if (strcmp(name, arena_format(gltf->arena, "%s%c", sign, "XYZ"[i % 3])) == 0) {
            *axis = vec3_scale(axes[i % 3], i < 3 ? 1 : -1);
            return true;
        }
    }
    return FAIL(gltf->error, "\"%s\" is \"%.20s\", but must be %s", key, name,
                is_signed ? "from PositiveX to NegativeZ" : "X, Y or Z");
}

static bool read_constraint(const Gltf *gltf, const json_t *json, Constraint *constraint)
{
    int source;
    if (!gltf_node(gltf, json_object_get(json, "source"), &source))
        return FAIL_AT(gltf->error, "source");
    if (source == constraint->joint)
        return FAIL(gltf->error, "the node is its own source; give it another");
    if (!gltf_float(gltf, json, "weight", &constraint->weight))
        return false;
    constraint->source = source;
    constraint->weight = clamp(constraint->weight, 0, 1);
    constraint->rest = gltf->scene->nodes[constraint->joint].local.rotation;
    constraint->source_rest = gltf->scene->nodes[source].local.rotation;
    const bool aims = constraint->kind == CONSTRAINT_AIM;
    return constraint->kind == CONSTRAINT_ROTATION ||
           read_axis(gltf, json, aims ? "aimAxis" : "rollAxis", aims, &constraint->axis);
}

static bool read_node_constraint(const Gltf *gltf, int node, NodeConstraint *entry)
{
    static const char *const KINDS[CONSTRAINT_KINDS] = {"roll", "aim", "rotation"};
    const json_t *extension =
        gltf_extension(json_array_get(gltf_list(gltf, "nodes"), gltf->scene->file_indices[node]), EXTENSION);
    for (uint32_t kind = 0; kind < CONSTRAINT_KINDS; kind++) {
        const json_t *json = json_object_get(json_object_get(extension, "constraint"), KINDS[kind]);
        if (json) {
            *entry =
                (NodeConstraint){{.kind = kind, .joint = node, .weight = 1, .axis = VEC3_UP}, VISIT_WAITING};
            return read_constraint(gltf, json, &entry->constraint);
        }
    }
    if (extension)
        scene_note(gltf->arena, gltf->scene,
                   "constraints other than VRM 1.0's roll, aim and rotation are left out");
    return true;
}

/// Lists a node's constraint after those of the nodes that it reads: a copy reads its source's rotation, and
/// an aim those of all the ancestors of both. False at a cycle.
static bool list_in_order(const Gltf *gltf, NodeConstraint *entries, int node)
{
    NodeConstraint *entry = &entries[node];
    if (entry->visit != VISIT_WAITING)
        return entry->visit == VISIT_NOT_NEEDED;
    entry->visit = VISIT_STARTED;
    Scene *scene = gltf->scene;
    const bool aims = entry->constraint.kind == CONSTRAINT_AIM;
    if (!aims && !list_in_order(gltf, entries, entry->constraint.source))
        return false;
    const int ends[] = {node, entry->constraint.source};
    for (int i = 0; aims && i < 2; i++)
        for (int above = scene->nodes[ends[i]].parent; above != NO_JOINT; above = scene->nodes[above].parent)
            if (above != node && !list_in_order(gltf, entries, above))
                return false;
    entry->visit = VISIT_NOT_NEEDED;
    *ARENA_PUSH(gltf->arena, scene->constraints, scene->constraint_count) = entry->constraint;
    return true;
}

static bool fail_at_node(const Gltf *gltf, int node)
{
    error_prefix(gltf->error, EXTENSION);
    return gltf_fail_at(gltf, "nodes", gltf->scene->file_indices[node]);
}

bool gltf_read_constraints(const Gltf *gltf)
{
    const int node_count = gltf->scene->node_count;
    NodeConstraint *entries = ARENA_ARRAY(gltf->arena, NodeConstraint, node_count);
    int count = 0;
    for (int node = 0; node < node_count; node++) {
        if (!read_node_constraint(gltf, node, &entries[node]))
            return fail_at_node(gltf, node);
        count += entries[node].visit == VISIT_WAITING;
    }
    if (count > MAX_JOINTS)
        return FAIL(gltf->error, "its %d constraints are past the limit of %d", count, MAX_JOINTS);
    for (int node = 0; node < node_count; node++) {
        if (!list_in_order(gltf, entries, node)) {
            error_write(gltf->error, "its source leads to constraints that depend on each other; remove one");
            return fail_at_node(gltf, node);
        }
    }
    return true;
}
