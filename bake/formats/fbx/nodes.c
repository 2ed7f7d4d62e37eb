// The node tree of an FBX file, in its zero pose.
#include "core/support/geometry.h"
#include "formats/fbx/reader.h"

/// The root's stack turns the file's units and axes into metres with +Y up.
static bool read_root_stack(const FbxReader *reader, FbxStack *stack)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const FbxProperties *settings = &reader->document.settings;
    const double centimetres = fbx_property_number(settings, "UnitScaleFactor", 1);
    if (!(centimetres >= 1e-6 && centimetres <= 1e6))
        return FAIL(reader->error, "GlobalSettings: a unit of %g cm makes no sense; export it again",
                    centimetres);
    Matrix matrix = matrix_from_columns(VEC3_ZERO, VEC3_ZERO, VEC3_ZERO, VEC3_ZERO);
    bool taken[3] = {false};
    for (int ours = 0; ours < 3; ours++) {
        const double theirs = fbx_property_number(settings, keys[ours][0], ours);
        if (!(theirs >= 0 && theirs <= 2) || taken[(int)theirs])
            return FAIL(reader->error, "GlobalSettings: %s is not an axis of its own; export it again",
                        keys[ours][0]);
        taken[(int)theirs] = true;
        matrix.m[4 * (int)theirs + ours] =
            (float)copysign(centimetres / 100, fbx_property_number(settings, keys[ours][1], 1));
    }
    const Transform conversion = matrix_to_transform(&matrix);
    *stack = (FbxStack){.inheritance = FBX_INHERIT_MATRIX, .parent = NO_JOINT};
    stack->factors[FBX_ROTATION] = fbx_quat_to_euler(conversion.rotation, stack->rotation_order);
    stack->factors[FBX_SCALING] = conversion.scale;
    return true;
}

static void add_node(FbxReader *reader, FbxObject *model, const char *name, FbxStack stack)
{
    Scene *scene = reader->scene;
    model->node = scene->node_count;
    reader->models[model->node] = model;
    reader->stacks[model->node] = stack;
    *ARENA_PUSH(reader->arena, scene->nodes, scene->node_count) =
        (Node){.name = name,
               .parent = stack.parent,
               .is_joint = fbx_is(model->subtype, "LimbNode") || fbx_is(model->subtype, "Limb") ||
                           fbx_is(model->subtype, "Root"),
               .scales_by_axis = stack.inheritance != FBX_INHERIT_MATRIX};
}

static bool is_child(const FbxConnection *connection)
{
    return connection->property.size == 0 && fbx_object_is(connection->source, "Model", NULL);
}

/// Adds a model and all below it. One that has several parents goes under the first.
static bool add_model(FbxReader *reader, FbxObject *model, int parent, int depth)
{
    if (model->node != NO_JOINT)
        return true;
    if (reader->scene->node_count == MAX_NODES || depth == MAX_NESTING)
        return FAIL(reader->error, "it is past the limit of %d nodes, nested %d deep", MAX_NODES,
                    MAX_NESTING);
    FbxStack stack = fbx_stack_read(&model->properties);
    stack.parent = parent;
    // The root's scale is the file's unit, which holds for every node.
    if (parent == 0)
        stack.inheritance = FBX_INHERIT_MATRIX;
    add_node(reader, model, fbx_object_name(reader->arena, &reader->document, model), stack);
    for (int i = 0; i < model->source_count; i++)
        if (is_child(&model->sources[i]) &&
            !add_model(reader, model->sources[i].source, model->node, depth + 1))
            return false;
    return true;
}

/// For each object, whether it is some model's child.
static bool *find_children(const FbxReader *reader)
{
    const FbxDocument *document = &reader->document;
    bool *has_parent = ARENA_ARRAY(reader->scratch, bool, document->object_count);
    for (const FbxObject *object = document->objects; object < document->objects + document->object_count;
         object++)
        for (int i = 0; i < object->source_count && fbx_object_is(object, "Model", NULL); i++)
            has_parent[fbx_index(reader, object->sources[i].source)] |= is_child(&object->sources[i]);
    return has_parent;
}

/// The root's children come first, and then the models that the file connects to nothing.
static bool add_models(FbxReader *reader)
{
    const FbxDocument *document = &reader->document;
    const FbxObject *root = document->objects;
    const bool *has_parent = find_children(reader);
    for (int i = 0; i < root->source_count; i++)
        if (is_child(&root->sources[i]) && !has_parent[fbx_index(reader, root->sources[i].source)] &&
            !add_model(reader, root->sources[i].source, 0, 0))
            return false;
    for (int i = 0; i < document->object_count; i++)
        if (fbx_object_is(&document->objects[i], "Model", NULL) && !has_parent[i] &&
            !add_model(reader, &document->objects[i], 0, 0))
            return false;
    for (int i = 0; i < document->object_count; i++)
        if (fbx_object_is(&document->objects[i], "Model", NULL) && document->objects[i].node == NO_JOINT)
            return FAIL(reader->error, "the parents of node \"%.60s\" form a cycle; export it again",
                        fbx_object_name(reader->scratch, document, &document->objects[i]));
    return true;
}

/// Whatever a skin is bound to is a joint, though it may be a null or a mesh.
static void mark_skin_joints(const FbxReader *reader)
{
    const FbxDocument *document = &reader->document;
    for (const FbxObject *object = document->objects; object < document->objects + document->object_count;
         object++) {
        const FbxObject *bone =
            fbx_object_is(object, "Deformer", "Cluster") ? fbx_source(object, "Model", NULL) : NULL;
        if (bone)
            reader->scene->nodes[bone->node].is_joint = true;
    }
}

bool fbx_read_nodes(FbxReader *reader)
{
    Scene *scene = reader->scene;
    const int most_nodes = int_min(reader->document.object_count, MAX_NODES);
    reader->models = ARENA_ARRAY(reader->scratch, const FbxObject *, most_nodes);
    reader->stacks = ARENA_ARRAY(reader->arena, FbxStack, most_nodes);
    FbxStack root;
    if (!read_root_stack(reader, &root))
        return false;
    add_node(reader, reader->document.objects, "", root);
    if (!add_models(reader))
        return false;
    mark_skin_joints(reader);
    Transform *locals = ARENA_ARRAY(reader->scratch, Transform, scene->node_count);
    fbx_stacks_to_locals(reader->stacks, scene->node_count, locals);
    for (int node = 0; node < scene->node_count; node++)
        scene->nodes[node].local = locals[node];
    return true;
}
