#include "network/bit_stream.h"

#include "math/scalar.h"

enum {
    LONGEST_PREFIX = 33, ///< Zeros before the code of a 32-bit number.
    WIDTH_STEP = 3       ///< A wide number has a multiple of this many bits.
};

bool stream_require(BitStream *stream, bool holds, const char *name)
{
    if (!holds && !stream->bad_value && !stream->has_run_out)
        stream->bad_value = name;
    return holds;
}

uint64_t stream_bits(BitStream *stream, uint64_t value, int count)
{
    stream->has_run_out |= stream->position + (size_t)count > 8 * stream->size;
    if (stream->has_run_out)
        return 0;
    uint64_t result = 0;
    for (int done = 0; done < count;) {
        const size_t byte = stream->position / 8;
        const int used = (int)(stream->position % 8);
        const int taken = int_min(8 - used, count - done);
        const uint64_t bits =
            (stream->out ? value >> done : (uint64_t)stream->in[byte] >> used) & ((1u << taken) - 1);
        if (stream->out)
            stream->out[byte] = (uint8_t)((used > 0 ? stream->out[byte] : 0u) | bits << used);
        result |= bits << done;
        done += taken;
        stream->position += (size_t)taken;
    }
    return result;
}

static int bit_length(uint64_t value)
{
    int length = 0;
    for (; value > 0; value >>= 1)
        length++;
    return length;
}

int stream_index(BitStream *stream, int value, int count, const char *name)
{
    const int last = int_max(count - 1, 0);
    const uint64_t index =
        stream_bits(stream, (uint64_t)int_clamp(value, 0, last), bit_length((uint64_t)last));
    return stream_require(stream, (int64_t)index < count, name) ? (int)index : 0;
}

uint32_t stream_count(BitStream *stream, uint32_t value, int order, uint32_t most, const char *name)
{
    const uint64_t bias = (uint64_t)1 << order;
    const uint64_t biased = (value < most ? value : most) + bias;
    const int wanted = bit_length(biased) - 1 - order;
    int zeros = 0;
    while (zeros < LONGEST_PREFIX && !stream->has_run_out && !stream_flag(stream, zeros == wanted))
        zeros++;
    const uint64_t count = (bias << zeros) + stream_bits(stream, biased, order + zeros) - bias;
    return stream_require(stream, count <= most, name) ? (uint32_t)count : 0;
}

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
static uint64_t zigzag(int64_t value)
{
    return value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value;
}

static int64_t unzigzag(uint64_t code)
{
    return code & 1 ? -(int64_t)(code / 2) - 1 : (int64_t)(code / 2);
}

/// NaN becomes 0.
static int64_t nearest_step(double value, double step, double limit)
{
    const double size = fabs(value) < limit ? fabs(value) : fabs(value) >= limit ? limit : 0;
    const int64_t steps = (int64_t)(size / step + 0.5);
    return value < 0 ? -steps : steps;
}

float stream_real(BitStream *stream, float value, const Quantity *quantity)
{
    const bool is_signed = quantity->is_signed;
    const int64_t steps =
        nearest_step(is_signed ? value : maximum(value, 0), quantity->step, quantity->limit);
    const int64_t most = nearest_step(quantity->limit, quantity->step, quantity->limit);
    const uint32_t code =
        stream_count(stream, (uint32_t)(is_signed ? zigzag(steps) : (uint64_t)steps), quantity->order,
                     (uint32_t)(is_signed ? 2 * most : most), quantity->name);
    return (float)(is_signed ? unzigzag(code) : code) * quantity->step;
}

float stream_usual(BitStream *stream, float value, float usual, const Quantity *quantity)
{
    return stream_flag(stream, fabsf(value - usual) > quantity->step / 2)
               ? stream_real(stream, value, quantity)
               : usual;
}

float stream_angle(BitStream *stream, float angle, int bits)
{
    const float step = 2 * PI / (float)(1 << bits);
    const int64_t steps = nearest_step(wrap_angle(angle), step, PI);
    return wrap_angle((float)stream_bits(stream, (uint64_t)steps, bits) * step);
}

double stream_wide(BitStream *stream, double value, double step, double limit, const char *name)
{
    const uint64_t code = zigzag(nearest_step(value, step, limit));
    const uint64_t groups =
        stream_bits(stream, (uint64_t)(bit_length(code) + WIDTH_STEP - 1) / WIDTH_STEP, 4);
    const double result = (double)unzigzag(stream_bits(stream, code, (int)groups * WIDTH_STEP)) * step;
    return stream_require(stream, fabs(result) <= limit, name) ? result : 0;
}

size_t stream_finish(BitStream *stream)
{
    stream_require(stream, stream_bits(stream, 0, (int)((8 - stream->position % 8) % 8)) == 0, "padding");
    return stream->position / 8;
}
