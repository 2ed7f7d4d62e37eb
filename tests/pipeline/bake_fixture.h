/// Source files to bake, made from the starter set so that the tests need no outside data.
#ifndef AMBLE_TESTS_PIPELINE_BAKE_FIXTURE_H
#define AMBLE_TESTS_PIPELINE_BAKE_FIXTURE_H

#include "core/starter/starter.h"
#include "pack/clip.h"
#include "support/program.h"

typedef struct BakeFixture {
    Arena arena;
    Starter starter;
    amble_pack *pack; ///< The last that bake_fixture_load gave.
} BakeFixture;

BakeFixture bake_fixture_open(void);
void bake_fixture_close(BakeFixture *fixture);

/// Writes the take with a role as a BVH in the scratch folder, on an actor of that size who has no mesh. A
/// loop goes round `laps` times.
void write_role_bvh(BakeFixture *fixture, const char *name, const char *role, float size, int laps);
void write_take_bvh(BakeFixture *fixture, const char *name, const Take *take, float size, int laps);

/// Loads a pack from the scratch folder.
const amble_pack *bake_fixture_load(BakeFixture *fixture, const char *name);

/// Loads a pack from the scratch folder with no fixture. The caller destroys the pack.
amble_pack *scratch_pack(Arena *arena, const char *name);

/// The first clip with a role, which must exist.
const Clip *clip_for(const amble_pack *pack, const char *role);
const char *name_for(const amble_pack *pack, const char *role);

/// From its first frame straight to its last.
float clip_speed(const amble_pack *pack, const Clip *clip);

/// The clip with that name, or NULL.
const Clip *clip_named(const amble_pack *pack, const char *name);

/// NaN if the pack does not set it.
float setting_in(const amble_pack *pack, const char *name);

void check_same_files(Arena *arena, const char *path, const char *other_path);

#endif
