#include "formats/fbx/fbx.h"

#include "formats/fbx/reader.h"

/// A "Character" only names the bones of a humanoid.
static void note_constraints(const FbxReader *reader)
{
    const FbxDocument *document = &reader->document;
    for (const FbxObject *object = document->objects; object < document->objects + document->object_count;
         object++)
        if (fbx_object_is(object, "Constraint", NULL) && !fbx_is(object->subtype, "Character")) {
            scene_note(reader->arena, reader->scene,
                       arena_format(reader->arena,
                                    "its constraints, such as \"%s\", are left out; export it with the "
                                    "animation baked to keep their effect",
                                    fbx_object_name(reader->scratch, document, object)));
            return;
        }
}

bool fbx_read(Arena *arena, Bytes file, const ReadOptions *options, Scene *scene, amble_error *error)
{
    Arena scratch = {0};
    FbxReader reader = {.arena = arena, .scratch = &scratch, .scene = scene, .error = error};
    scene->format = "FBX";
    scene->units_known = true;
    const bool good = fbx_document_read(&scratch, file, &reader.document, error) && fbx_read_nodes(&reader) &&
                      fbx_read_takes(&reader) && (options->skip_mesh || fbx_read_mesh(&reader, options));
    if (good)
        note_constraints(&reader);
    arena_free(&scratch);
    return good;
}
