// Writes the packet fuzzer's seeds into a folder: a sender's packets through each thing that they can carry.
#include "packet_stage.h"

#include <amble/hit.h>
#include <amble/ik.h>
#include <amble/ragdoll.h>

typedef enum Feat {
    CLIMB,
    ROLL,
    SLIDE,
    FALL,
    RAGDOLL,
    SWING,
    STAGGER,
    LADDER,
    SWIM,
    FEAT_COUNT
} Feat;

enum {
    RUN_UP_TICKS = 36,
    SEED_TICKS = 24, ///< In each file.
    SEEDS_OF_A_FEAT = 4
};

static void play(const amble_context *context, amble_character *character, const char *clip,
                 amble_montage montage)
{
    montage.size = sizeof montage;
    montage.clip = (uint32_t)amble_pack_find_clip(fuzz_pack(), clip);
    REQUIRE(amble_montage_play(context->archetype, character, &montage, NULL));
}

static void begin(Feat feat, const amble_context *context, amble_character *character)
{
    if (feat == SWING) {
        play(context, character, "sword.combo", (amble_montage){.root_motion = 1, .section = "first"});
        play(context, character, "flinch.left", (amble_montage){.slot = AMBLE_SLOT_LAYER, .rate = 2});
    } else if (feat == STAGGER) {
        const amble_impulse hit = {sizeof hit, .bone = "head", .impulse = {30, 0, 0}, .has_point = 1};
        const amble_reach reach = {sizeof reach, .position = {0, 1, 2}, .rotation = {0, 0, 0, 1}};
        amble_character_hit(context->archetype, character, &hit, NULL);
        amble_character_launch(character, &(amble_launch){sizeof(amble_launch), .velocity = {3, 2, 0}}, NULL);
        amble_character_look_at(character, &(amble_look){sizeof(amble_look), .position = {1, 2, 5}}, NULL);
        amble_character_reach(character, AMBLE_HAND_LEFT, &reach, NULL);
    } else if (feat == LADDER) {
        ladder_offer(context->archetype, character,
                     &(Ladder){.foot = {0, 0, 2.4}, .spacing = 0.3f, .rungs = 8});
    } else if (feat == SWIM) {
        swimming_set_surface(context->archetype, character, &(double){2});
    }
}

static void tick(Feat feat, int number, const amble_context *context, amble_character *character)
{
    static const uint32_t BUTTONS[FEAT_COUNT] = {AMBLE_BUTTON_JUMP, AMBLE_BUTTON_ROLL, AMBLE_BUTTON_SLIDE,
                                                 AMBLE_BUTTON_RAGDOLL, AMBLE_BUTTON_RAGDOLL};
    const amble_input input = {sizeof input,
                               {feat == SLIDE ? 1.0f : 0.0f, feat == SLIDE ? 0.0f : 1.0f},
                               .overlay = feat % 2,
                               .buttons = number >= 0 && number < 2 * SEED_TICKS - 9 ? BUTTONS[feat] : 0};
    if (number == 0)
        begin(feat, context, character);
    amble_ragdoll_state body = {.size = sizeof body};
    for (uint32_t i = 0; feat == RAGDOLL && amble_ragdoll_read(context->archetype, character, i, &body); i++)
        amble_ragdoll_write(context->archetype, character, i, &body);
    amble_tick(context, character, &input, NULL);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    const amble_context context = packet_stage(AMBLE_CONTROLLER_LAYERED);
    for (Feat feat = 0; feat < FEAT_COUNT; feat++) {
        amble_character *character = amble_character_create(context.archetype, NULL, NULL);
        amble_sender *sender = amble_sender_create(NULL, NULL);
        int number = -RUN_UP_TICKS;
        for (; number < -3; number++)
            tick(feat, number, &context, character);
        for (int seed = 0; seed < SEEDS_OF_A_FEAT; seed++) {
            char path[4096];
            snprintf(path, sizeof path, "%s/%d-%d", argv[1], (int)feat, seed);
            FILE *file = fopen(path, "wb");
            REQUIRE(file && fputc(seed % CONTROLLER_COUNT, file) != EOF);
            for (int i = 0; i < SEED_TICKS; i++, number++) {
                tick(feat, number, &context, character);
                uint8_t packet[AMBLE_MAX_PACKET_SIZE];
                const size_t size =
                    amble_sender_write(&context, character, sender, 1 + number / 60.0, packet);
                REQUIRE(size == 0 || (fputc((int)size - CHECKSUM_SIZE, file) != EOF &&
                                      fwrite(packet + CHECKSUM_SIZE, size - CHECKSUM_SIZE, 1, file) == 1));
            }
            REQUIRE(fclose(file) == 0);
        }
        amble_sender_destroy(sender);
        amble_character_destroy(context.archetype, character);
    }
    return 0;
}
