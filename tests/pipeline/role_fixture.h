/// The first half of a bake, which gives a file's clips their roles. It is quick, since it makes no starter
/// clips.
#ifndef AMBLE_TESTS_PIPELINE_ROLE_FIXTURE_H
#define AMBLE_TESTS_PIPELINE_ROLE_FIXTURE_H

#include "core/pipeline/user_clip.h"
#include "rig/keyframer.h"

typedef struct RoleFixture {
    Arena arena;
    ImportedSources sources;
    UserClip *clips; ///< In the order of the specs.
} RoleFixture;

/// Writes the clips to a GLB with that name in the scratch folder, and reads them back.
void role_fixture_open(RoleFixture *role_fixture, const char *file, TestBody body, const ClipSpec *specs,
                       int count);
void role_fixture_close(RoleFixture *role_fixture);

/// A clip's roles, parted by ", "; or "".
const char *role_fixture_roles(RoleFixture *role_fixture, int clip);

/// A clip with its root, contacts and tags, as it would be packed. Ask for each only once.
Take role_fixture_take(RoleFixture *role_fixture, int clip);

#endif
