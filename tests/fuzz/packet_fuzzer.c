// Gives each packet of the input its checksum, so that the reader gets its turn, and shows whatever that
// accepts.
#include "packet_stage.h"

#include "save/snapshot.h"

#include <string.h>

enum {
    MOST_PACKETS = 24
};

static void show(const amble_context *context, amble_character *character, amble_remote *remote)
{
    static Matrix models[MAX_JOINTS];
    amble_remote_follow(context, character, remote);
    amble_animate(context, character);
    amble_evaluate(context, character, &(amble_pose){sizeof(amble_pose), .model = models});
    REQUIRE(isfinite(amble_remote_time(remote)));
    for (int joint = 0; joint < fuzz_pack()->skeleton.joint_count; joint++)
        REQUIRE(vec3_is_finite(matrix_point(&models[joint], VEC3_ONE)));
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(context->archetype, character, i, &event); i++)
        REQUIRE(strlen(event.name) < SIZE_MAX);
    for (uint32_t slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        amble_montage_read(context->archetype, character, slot, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const float STEPS[] = {1.0f / 20, 1.0f / 30, 1.0f / 7, 0};
    if (size == 0)
        return 0;
    amble_context context = packet_stage(data[0] % CONTROLLER_COUNT);
    context.dt = STEPS[data[0] / CONTROLLER_COUNT % COUNT_OF(STEPS)];
    amble_character *character = amble_character_create(context.archetype, NULL, NULL);
    amble_remote *remote =
        amble_remote_create(&(amble_remote_desc){sizeof(amble_remote_desc), .delay = 0.1f}, NULL);
    amble_error error = {""};
    bool has_any = false;
    for (size_t at = 1, count = 0; at < size && data[at] < size - at && count < MOST_PACKETS;
         at += 1u + data[at], count++) {
        const size_t length = CHECKSUM_SIZE + (size_t)data[at];
        uint8_t *packet = malloc(length);
        memcpy(packet + CHECKSUM_SIZE, data + at + 1, data[at]);
        packet_seal(context.archetype, packet, length);
        error.message[0] = 0;
        const bool is_taken = amble_remote_read(context.archetype, remote, packet, length, &error);
        REQUIRE(is_taken || error.message[0]);
        free(packet);
        has_any |= is_taken;
        if (is_taken)
            show(&context, character, remote);
    }
    for (int tick = 0; has_any && tick < 3; tick++)
        show(&context, character, remote);
    // A game may save the spectator's character, or take it over.
    REQUIRE(character_check(context.archetype, character, character, &error) || puts(error.message) < 0);
    amble_tick(&context, character, NULL, NULL);
    amble_remote_destroy(remote);
    amble_character_destroy(context.archetype, character);
    return 0;
}
