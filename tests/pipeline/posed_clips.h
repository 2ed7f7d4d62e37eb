/// A user's own poses and short clips, written from key poses as BVH files, with the manifest that lists
/// them.
#ifndef AMBLE_TESTS_PIPELINE_POSED_CLIPS_H
#define AMBLE_TESTS_PIPELINE_POSED_CLIPS_H

#include "character/actor.h"
#include "core/starter/keyed.h"
#include "pipeline/bake_fixture.h"

typedef struct PosedClips {
    BakeFixture fixture;
    const char *sources; ///< The manifest's, so far.
} PosedClips;

/// Starts with the user's idle, which is the mannequin's still stance.
PosedClips posed_clips_open(void);

/// `keys` are the clip's further keys in the manifest, spelt with single quotes.
void posed_clips_add_take(PosedClips *clips, const char *name, const Take *take, const char *keys);
void posed_clips_add(PosedClips *clips, const char *name, KeyedClip clip, const char *keys);
void posed_clips_add_pose(PosedClips *clips, const char *name, ControlPose pose, const char *keys);

/// Writes "m.json", with more keys of its own, and gives that name.
const char *posed_clips_manifest(PosedClips *clips, const char *keys);

/// Bakes that manifest into "m.amble".
void posed_clips_bake(PosedClips *clips, const char *keys);

void posed_clips_actor(PosedClips *clips, Actor *actor, uint32_t controller);

#endif
