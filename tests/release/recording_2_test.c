// A recording in format version 2, which every later release must open whole. It is of tests/replay/story.c,
// and has a line beside it for what the game saw in each tick. Once it has been released it is never made
// again.
#include "replay/story.h"

#include <stdlib.h>

#define FIXTURE(name) AMBLE_SOURCE "/tests/release/2/" name

static void write_fixture(Arena *arena, const amble_pack *pack)
{
    const Story *story = story_record(arena, pack);
    FILE *lines = fopen(FIXTURE("story.txt"), "w");
    CHECK(lines && file_write(FIXTURE("story.rec"), story->file, NULL));
    for (const Sight *sight = story->sights; sight < story->sights + story->tick_count; sight++)
        fprintf(lines, "%u %.9g %.9g %.9g %.3f %.3f %.3f %.3f %.3f %.3f %.1f %s\n", sight->mode,
                sight->position.x, sight->position.y, sight->position.z, sight->head.x, sight->head.y,
                sight->head.z, sight->hand.x, sight->hand.y, sight->hand.z, sight->slack, sight->story);
    CHECK(fclose(lines) == 0);
}

static Vec3 read_vector(char **next)
{
    float values[3];
    for (int i = 0; i < 3; i++)
        values[i] = strtof(*next, next);
    return vec3_load(values);
}

static const Story *read_fixture(Arena *arena)
{
    Story *story = ARENA_ARRAY(arena, Story, 1);
    story->file = read_whole(arena, FIXTURE("story.rec"));
    for (char *next = (char *)file_text(arena, FIXTURE("story.txt")); *next; next = strchr(next, '\n') + 1) {
        Sight *sight = &story->sights[story->tick_count++];
        sight->mode = (uint32_t)strtoul(next, &next, 10);
        sight->position = read_vector(&next);
        sight->head = read_vector(&next);
        sight->hand = read_vector(&next);
        sight->slack = strtof(next, &next);
        memcpy(sight->story, next + 1, strcspn(next + 1, "\r\n"));
    }
    return story;
}

Test(release, a_recording_of_version_2_opens_whole)
{
    Arena arena = {0};
    amble_pack *pack = amble_pack_load(STORY_PACK, NULL, NULL);
    if (getenv("AMBLE_REMAKE_RECORDING"))
        write_fixture(&arena, pack);
    const Story *story = read_fixture(&arena);
    story_check_modes(story);
    // A later release may animate the body somewhat otherwise. If this one claims the file but computes
    // another tick, raise STATE_VERSION.
    story_check(story, pack, story->file, 0.15f);
    story_check(story, pack, recording_disowned(&arena, story->file), 0.15f);
    amble_pack_destroy(pack);
    arena_free(&arena);
}
