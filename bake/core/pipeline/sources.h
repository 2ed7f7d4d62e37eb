/// The first half of a bake: reading a manifest's files into rigs and takes.
#ifndef AMBLE_CORE_PIPELINE_SOURCES_H
#define AMBLE_CORE_PIPELINE_SOURCES_H

#include "core/pipeline/manifest.h"
#include "formats/read.h"

/// One file's motion.
typedef struct Reel {
    Source source; ///< With every clip listed, named and given its animation's index.
    Rig *rig;      ///< Files with the same skeleton share one.
    Take *takes;   ///< One for each of the file's animations; empty where no clip uses it.
    int take_count;
    const Transform *zero_pose; ///< The file's own, which the rig gives up when it is stood.
    FileSpace space;
    bool stands_by_clips; ///< Its rig's standing pose was measured from motion.
    bool is_character;    ///< Its clips fill only the roles that the sources leave.
    Arena arena;          ///< Holds the takes' frames, so that they can be freed as soon as they are packed.
} Reel;

typedef struct Footage {
    Arena *arena;
    ReadOptions options;
    FILE *log; ///< For progress and notes; may be NULL.
    Source character;
    Rig *character_rig; ///< NULL if the manifest has no character.
    Reel *reels;
    int reel_count;
    Arena *scenes; ///< Those that rigs point into.
    int scene_count;
} Footage;

/// Fills a footage that has its first three fields. Its rigs stand as their actors do, and its sources hold
/// the units, axes and bones that were used.
bool footage_read(Footage *footage, const Manifest *manifest, amble_error *error);

/// The same for one humanoid that has been imported already, with all of its scene's animations.
bool footage_of_import(Footage *footage, const Import *import, amble_error *error);

/// The rig to animate: the character's, else the first with a mesh, else the one with the most motion.
/// NULL if there is no file at all.
Rig *footage_lead_rig(const Footage *footage);

/// Call it after a failure too.
void footage_free(Footage *footage);

#endif
