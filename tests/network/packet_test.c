// The packets' bytes: the codes that they are made of, and what a remote does with bad ones.
#include "network/scenes.h"

#include "network/bit_stream.h"
#include "network/packet.h"
#include "support/failing_allocator.h"

#include <ladder.h>

#include <stdlib.h>
#include <string.h>

static const BroadcastPlan PERFECT = {.controller = AMBLE_CONTROLLER_LAYERED};

Test(packet, codes_have_their_stated_lengths_and_errors)
{
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const int order = random_below(&random, 9);
        const Quantity quantity = {"test", 1.0f / 64, order, 512, true};
        const uint32_t count = random_bits(&random) >> random_below(&random, 32);
        const float real = random_range(&random, -600, 600);
        const float angle = random_range(&random, -10, 10);
        const double wide = ldexp(random_range(&random, -1, 1), random_below(&random, 33));
        uint8_t bytes[64];
        BitStream streams[] = {{.out = bytes, .size = sizeof bytes}, {.in = bytes, .size = sizeof bytes}};
        for (BitStream *stream = streams; stream < streams + 2; stream++) {
            const bool writes = stream->out != NULL;
            CHECK(stream_count(stream, writes ? count : 0, order, UINT32_MAX, "count") == count);
            CHECK_NEAR((double)stream->position, 2 * floor(log2(count + ldexp(1, order))) + 1 - order, 0);
            CHECK_NEAR(stream_real(stream, writes ? real : 0, &quantity), clamp(real, -512, 512), 1.0 / 128);
            CHECK_NEAR(wrap_angle(stream_angle(stream, writes ? angle : 0, 10) - angle), 0, PI / 1020);
            CHECK_NEAR(stream_wide(stream, writes ? wide : 0, 1.0 / 512, 1e10, "wide"), wide, 1.0 / 1024);
            stream_finish(stream);
            CHECK(!stream->bad_value && !stream->has_run_out);
        }
    }
}

/// An allocator that remembers its one block, so that a test can see whether an opaque object has changed.
typedef struct Witness {
    unsigned char *block;
    unsigned char *copy;
    size_t size;
} Witness;

static void *allocate_witnessed(void *user, size_t size)
{
    Witness *seen = user;
    *seen = (Witness){calloc(1, size), malloc(size), size};
    return seen->block;
}

static void release_witnessed(void *user, void *memory)
{
    free(((Witness *)user)->copy);
    free(memory);
}

static Witness witness;

static amble_remote *witnessed_remote(void)
{
    const amble_allocator allocator = {sizeof allocator, &witness, allocate_witnessed, release_witnessed};
    return amble_remote_create(&(amble_remote_desc){sizeof(amble_remote_desc), .allocator = &allocator},
                               NULL);
}

/// Returns the message of a refusal, which must have changed nothing, or NULL.
static const char *refusal(const amble_archetype *archetype, amble_remote *remote, const uint8_t *bytes,
                           size_t size)
{
    static amble_error error;
    void *exact = memcpy(malloc(size + (size == 0)), bytes, size); // So that ASan sees a read past the end.
    memcpy(witness.copy, witness.block, witness.size);
    const bool is_taken = amble_remote_read(archetype, remote, exact, size, &error);
    free(exact);
    CHECK(is_taken || same_bits(witness.copy, witness.block, witness.size));
    return is_taken ? NULL : error.message;
}

/// A packet with a montage and some events.
static Broadcast *open_in_mid_swing(void)
{
    Broadcast *broadcast = scene_open("ladder", PERFECT);
    broadcast_play(broadcast, "sword.combo", (amble_montage){.root_motion = 1, .section = "first"});
    broadcast_hold(broadcast, 0.4f);
    return broadcast;
}

Test(packet, one_that_is_cut_short_or_corrupt_is_refused)
{
    Broadcast *broadcast = open_in_mid_swing();
    const amble_archetype *archetype = broadcast->owner.archetype;
    amble_remote *remote = witnessed_remote();
    const SentPacket sent = broadcast->last_sent;
    CHECK(!refusal(archetype, remote, sent.bytes, sent.size));
    for (size_t size = 0; size < sent.size + 4; size++) {
        SentPacket cut = sent;
        memset(cut.bytes + sent.size, 0, 4);
        CHECK(size == sent.size || refusal(archetype, remote, cut.bytes, size));
        if (size <= CHECKSUM_SIZE || size == sent.size)
            continue;
        packet_seal(archetype, cut.bytes, size);
        CHECK_CONTAINS(refusal(archetype, remote, cut.bytes, size),
                       size < sent.size ? "cut short, at" : "ends after");
    }
    for (size_t bit = 0; bit < 8 * sent.size; bit++) {
        SentPacket flipped = sent;
        flipped.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        CHECK_CONTAINS(refusal(archetype, remote, flipped.bytes, sent.size), "checksum");
    }
    static const uint8_t HUGE_PACKET[AMBLE_MAX_PACKET_SIZE + 1];
    CHECK_CONTAINS(refusal(archetype, remote, HUGE_PACKET, sizeof HUGE_PACKET), "1025");
    CHECK(!amble_remote_read(archetype, remote, NULL, sent.size, NULL));

    Broadcast *without_modules = scene_open("roam", PERFECT);
    CHECK_CONTAINS(refusal(without_modules->owner.archetype, remote, sent.bytes, sent.size), "game modules");
    broadcast_close(without_modules);
    amble_remote_destroy(remote);
    broadcast_close(broadcast);
}

Test(packet, a_forged_one_is_refused_or_plays_safely)
{
    Broadcast *broadcast = open_in_mid_swing();
    Actor *spectator = &broadcast->spectator;
    const amble_archetype *archetype = spectator->archetype;
    amble_remote *remote = witnessed_remote();
    SentPacket forged = broadcast->last_sent;
    memset(forged.bytes + CHECKSUM_SIZE, 0xff, 3);
    packet_seal(archetype, forged.bytes, forged.size);
    CHECK_TEXT(refusal(archetype, remote, forged.bytes, forged.size), "the packet's time is out of range");

    Packet packet = {.module.index = (uint32_t)archetype->game.first};
    memcpy(packet.module.state, &(Ladder){.spacing = NAN, .rungs = 8}, sizeof(Ladder));
    forged.size = packet_write(archetype, &packet, &(EventLog){0}, 0, forged.bytes);
    CHECK_CONTAINS(refusal(archetype, remote, forged.bytes, forged.size), "game's module");

    Random random = {2};
    int refusals = 0;
    const int tries = 400;
    for (int i = 0; i < tries; i++) {
        broadcast->has_joined = false; // The spectator gets these instead.
        broadcast->link.loss = 1;
        broadcast->in_flight_count = 0;
        if (i % 60 == 0)
            broadcast_play(broadcast, "sword.combo", (amble_montage){.root_motion = 1});
        broadcast_tick(broadcast);
        forged = broadcast->last_sent;
        forged.bytes[6 + random_below(&random, (int)forged.size - 6)] ^=
            (uint8_t)(1 << random_below(&random, 8));
        packet_seal(archetype, forged.bytes, forged.size);
        refusals += refusal(archetype, remote, forged.bytes, forged.size) != NULL;
        amble_remote_follow(&spectator->context, spectator->character, remote);
        amble_animate(&spectator->context, spectator->character);
        amble_evaluate(&spectator->context, spectator->character,
                       &(amble_pose){sizeof(amble_pose), .model = spectator->models});
        CHECK(vec3_is_finite(actor_bone(spectator, BONE_HEAD)));
    }
    CHECK(refusals > tries / 10 && refusals < tries * 9 / 10);
    amble_remote_destroy(remote);
    broadcast_close(broadcast);
}

Test(packet, a_far_world_costs_a_few_bytes_and_no_precision)
{
    Broadcast *broadcast = scene_open("roam", PERFECT);
    const amble_placement far = {.position = {-123456.789, 0, 98765.4321}};
    broadcast->owner.context.collision = broadcast->spectator.context.collision = NULL;
    ON_BOTH(broadcast, (amble_character_teleport(character, &far), true));
    broadcast_hold(broadcast, 1);
    CHECK_VEC3(point_sub(point_load(broadcast->spectator.motion.position), point_load(far.position)),
               VEC3_ZERO, 0.002f);
    CHECK(broadcast->largest_packet <= 24);
    broadcast_close(broadcast);
}

Test(packet, a_sender_checks_its_description_and_allocates_once)
{
    amble_error error = {""};
    const float rates[] = {4, 61, -20, NAN};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        CHECK(
            !amble_sender_create(&(amble_sender_desc){sizeof(amble_sender_desc), .rate = rates[i]}, &error));
        CHECK_CONTAINS(error.message, "from 5 to 60");
    }
    FailingAllocator counts = {.failing_call = 0};
    const amble_allocator allocator = failing_allocator(&counts);
    const amble_sender_desc desc = {sizeof desc, .allocator = &allocator};
    CHECK(!amble_sender_create(&desc, &error));
    amble_sender *sender = amble_sender_create(&desc, &error);
    Broadcast *broadcast = open_in_mid_swing();
    const amble_context *context = &broadcast->owner.context;
    uint8_t bytes[AMBLE_MAX_PACKET_SIZE];
    CHECK(amble_sender_write(context, broadcast->server, sender, NAN, bytes) == 0);
    CHECK(amble_sender_write(NULL, broadcast->server, sender, 0, bytes) == 0);
    CHECK(amble_sender_write(context, broadcast->server, sender, 0, bytes) > 0);
    amble_sender_destroy(sender);
    CHECK(counts.calls == 2 && counts.outstanding == 0);
    broadcast_close(broadcast);
}
