// A character that walks forward for three seconds. Usage: walk PACK
#include <amble/amble.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    amble_error error;
    amble_pack *pack = amble_pack_load(argc > 1 ? argv[1] : "starter.amble", NULL, &error);
    const amble_archetype_desc desc = {.size = sizeof desc, .pack = pack};
    amble_archetype *archetype = pack ? amble_archetype_create(&desc, &error) : NULL;
    amble_character *character = archetype ? amble_character_create(archetype, NULL, &error) : NULL;
    amble_scratch *scratch = character ? amble_scratch_create(NULL, &error) : NULL;
    if (!scratch) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    static amble_matrix joints[AMBLE_MAX_JOINTS];
    const amble_pose pose = {.size = sizeof pose, .model = joints};
    const amble_context context = {
        .size = sizeof context, .dt = 1.0f / 60, .archetype = archetype, .scratch = scratch};
    const amble_input input = {.size = sizeof input, .move = {0, 1}, .gait = AMBLE_GAIT_WALK};
    for (int tick = 0; tick < 180; tick++)
        amble_tick(&context, character, &input, &pose);

    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(character, &motion);
    printf("Walked %.1f m, with the head %.1f m up.\n", motion.position[2],
           joints[amble_pack_find_bone(pack, "head")].m[13]);

    amble_scratch_destroy(scratch);
    amble_character_destroy(archetype, character);
    amble_archetype_destroy(archetype);
    amble_pack_destroy(pack);
}
