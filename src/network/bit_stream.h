/// Writes or reads values bit by bit, so that one function can describe a format for both directions.
///
/// Each call takes the value to write, and returns it as a reader gets it: rounded, and within its range.
/// When reading, the argument is not used. After a fault, values are still in range, and mean nothing.
#ifndef AMBLE_NETWORK_BIT_STREAM_H
#define AMBLE_NETWORK_BIT_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Set one of the two pointers and the size, and zero the rest.
typedef struct BitStream {
    const uint8_t *in;
    uint8_t *out;
    size_t size;           ///< In bytes.
    size_t position;       ///< In bits.
    bool has_run_out;      ///< The bytes have ended.
    const char *bad_value; ///< The name of the first value that was read out of range, or NULL.
} BitStream;

/// How a real number is stored: as a whole number of steps, in an exponential-Golomb code.
typedef struct Quantity {
    const char *name;
    float step;
    int order;   ///< Up to about 2 to this power steps take one bit more than this. Each doubling takes two.
    float limit; ///< The largest size, which is a whole number of steps.
    bool is_signed;
} Quantity;

/// Notes a fault unless the condition holds, and returns the condition.
bool stream_require(BitStream *stream, bool holds, const char *name);

/// The low bits of a value, up to 63 of them.
uint64_t stream_bits(BitStream *stream, uint64_t value, int count);

static inline bool stream_flag(BitStream *stream, bool value)
{
    return stream_bits(stream, value, 1) != 0;
}

/// From 0 to count - 1, in as many bits as the last takes. A count of 0 is a fault, and gives 0.
int stream_index(BitStream *stream, int value, int count, const char *name);

/// From 0 to `most`, where small values are likelier. `order` is as in Quantity.
uint32_t stream_count(BitStream *stream, uint32_t value, int order, uint32_t most, const char *name);

float stream_real(BitStream *stream, float value, const Quantity *quantity);

/// The same, but one value takes one bit.
float stream_usual(BitStream *stream, float value, float usual, const Quantity *quantity);

/// An angle in radians, as a fraction of a turn.
float stream_angle(BitStream *stream, float angle, int bits);

/// A number of any size up to `limit`, which is under 2^44 steps. Four bits give its length.
double stream_wide(BitStream *stream, double value, double step, double limit, const char *name);

/// Fills the last byte with zeros, and returns how many bytes there have been.
size_t stream_finish(BitStream *stream);

#endif
