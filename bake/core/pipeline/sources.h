/// The first half of a bake: importing scenes as rigs and takes.
///
/// Call sources_set_character if there is a character, sources_add for each source, and then sources_finish.
#ifndef AMBLE_CORE_PIPELINE_SOURCES_H
#define AMBLE_CORE_PIPELINE_SOURCES_H

#include "core/pipeline/manifest.h"
#include "core/support/log.h"

/// The rig and takes of one source file.
typedef struct SourceFile {
    Source source; ///< With every clip listed, named and given its animation's index.
    Rig *rig;      ///< Files with the same skeleton share one.
    Take *takes;   ///< One for each of the file's animations; empty where no clip uses it.
    int take_count;
    const Transform *zero_pose; ///< The file's own zero pose, which rig_stand replaces in the rig.
    FileSpace space;
    bool stands_by_clips; ///< Its rig's standing pose was measured from motion.
    bool is_character;    ///< Its clips fill only the roles that the sources leave.
    Arena arena;          ///< Holds the takes' frames, so that they can be freed as soon as they are packed.
} SourceFile;

/// Set the first two fields and zero the rest.
typedef struct ImportedSources {
    Arena *arena;
    Log log;
    Source character;        ///< The manifest's, with the units, axes and bones that the import used.
    Import character_import; ///< Its rig is NULL if there is no character.
    SourceFile *files;
    int file_count;
    Arena *scenes; ///< The arenas of the scenes that rigs point into.
    int scene_count;
} ImportedSources;

/// Imports the rig and mesh that the pack will have. The scene must outlive the sources.
bool sources_set_character(ImportedSources *sources, const Scene *scene, Source source, amble_error *error);

/// Imports the takes that a source's clips are cut from. `arena` holds the scene: if a rig comes to depend on
/// it, the sources take it over and leave it empty, so the caller can always free it afterward.
bool sources_add(ImportedSources *sources, Arena *arena, const Scene *scene, Source source,
                 amble_error *error);

/// Adds the character's own clips, unless its file was added as a source too, and finds each rig's standing
/// pose.
bool sources_finish(ImportedSources *sources, const Manifest *manifest, bool character_is_source,
                    amble_error *error);

/// In place of the three calls above: takes every animation of one humanoid that is already imported.
bool sources_from_import(ImportedSources *sources, const Import *import, amble_error *error);

/// The rig to animate: the character's, else the first with a mesh, else the one with the most motion.
/// NULL if there is no file at all.
Rig *sources_target_rig(const ImportedSources *sources);

/// Frees the takes and scenes. Call it after a failure too.
void sources_free(ImportedSources *sources);

#endif
