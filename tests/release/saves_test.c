// Saved games in format version 1, which every later release must open whole, with its own starter pack.
// They are never made again once released. Until then, AMBLE_WRITE_SAVES=1 has these tests write them.
#include "core/support/text.h"
#include "save/fields.h"
#include "save/moments.h"

#include <stdlib.h>

#define FOLDER AMBLE_SOURCE "/tests/release/2/saves"

Test(release, saves_of_version_1_go_on_as_a_live_character_does)
{
    Arena arena = {0};
    static Actor live;
    static Actor loaded;
    static TestWorld worlds[2];
    moment_actor_open(&live, NULL, AMBLE_CONTROLLER_LAYERED);
    moment_actor_open(&loaded, NULL, AMBLE_CONTROLLER_LAYERED);
    for (const Moment *moment = MOMENTS; moment->name; moment++) {
        const char *path = arena_format(&arena, FOLDER "/%s.save", moment->name);
        moment_reach(moment, &live, &worlds[0]);
        if (getenv("AMBLE_WRITE_SAVES"))
            CHECK(file_write(path, actor_save(&arena, &live), NULL));
        moment_join(&loaded, &worlds[1], &live);
        CHECK_TEXT(actor_load(&arena, &loaded, read_whole(&arena, path)), "");
        CHECK(loaded.motion.mode == moment->mode);
        actor_tick(&live);
        actor_tick(&loaded);
        for (int i = 0; i < WATCHED_BONES; i++)
            CHECK_VEC3(actor_bone(&loaded, watched_bone(i)), actor_bone(&live, watched_bone(i)),
                       moment->pose_error + 0.1f);
        CHECK_TEXT(moment_play_out(&arena, &loaded), moment_play_out(&arena, &live));
        CHECK_VEC3(vec3_of_position(loaded.motion.position), vec3_of_position(live.motion.position), 0.1);
    }
    actor_close(&live);
    actor_close(&loaded);
    arena_free(&arena);
}

/// A save holds only the fields that are in use, so all of them are listed too, with their types.
Test(release, every_field_of_version_1_is_still_known)
{
    Arena arena = {0};
    static Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const amble_allocator *allocator = &actor.archetype->memory.host;
    StateSchema *schema = schema_describe(actor.archetype, FOR_THIS_PACK, allocator, NULL);
    const char *today = "";
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->field_count; field++)
        if (!strpbrk(field->name, "123456789")) // An array's first element stands for the rest.
            today = arena_format(&arena, "%s%s %d\n", today, field->name, (int)field->type);
    const char *path = AMBLE_SOURCE "/tests/release/2/fields.txt";
    if (getenv("AMBLE_WRITE_SAVES"))
        CHECK(file_write(path, (Bytes){(const unsigned char *)today, strlen(today)}, NULL));
    today = arena_format(&arena, "\n%s", today);
    int count = 0;
    for (const char *line = file_text(&arena, path); *line; line += strcspn(line, "\n") + 1, count++)
        CHECK_CONTAINS(today, arena_format(&arena, "\n%.*s\n", (int)strcspn(line, "\n"), line));
    CHECK(count > 200);
    memory_release(allocator, schema);
    actor_close(&actor);
    arena_free(&arena);
}
