#include "base/validator.h"

#include <float.h>
#include <math.h>
#include <string.h>

static size_t offset_of(const Validator *validator, const void *field)
{
    return (size_t)((const char *)field - (const char *)validator->state);
}

void validate_require(Validator *validator, const void *field, bool holds)
{
    if (!holds && !validator->failed) {
        validator->failed = true;
        validator->fault = offset_of(validator, field);
    }
}

void validate_any(Validator *validator, const void *field, size_t size, void *out)
{
    const size_t offset = offset_of(validator, field);
    for (size_t byte = offset; byte < offset + size && byte < VALIDATOR_REACH; byte++)
        validator->checked[byte / 8] |= (uint8_t)(1 << byte % 8);
    if (out)
        memcpy(out, validator->copy + offset, size);
}

int32_t validate_range(Validator *validator, const void *field, int32_t low, int32_t high)
{
    int32_t value;
    validate_any(validator, field, sizeof value, &value);
    const bool good = value >= low && value <= high;
    validate_require(validator, field, good);
    return good ? value : low;
}

int32_t validate_index(Validator *validator, const void *field, int32_t count)
{
    return validate_range(validator, field, 0, count - 1);
}

int32_t validate_byte(Validator *validator, const void *field, int32_t count)
{
    uint8_t value;
    validate_any(validator, field, sizeof value, &value);
    validate_require(validator, field, value < count);
    return value < count ? value : 0;
}

int32_t validate_clip(Validator *validator, const void *field)
{
    return validate_range(validator, field, -1, validator->clip_count - 1);
}

bool validate_flag(Validator *validator, const bool *flag)
{
    return validate_byte(validator, flag, 2);
}

void validate_flags(Validator *validator, const bool *first, const bool *last)
{
    for (const bool *flag = first; flag <= last; flag++)
        validate_flag(validator, flag);
}

void validate_doubles(Validator *validator, const void *field, size_t size)
{
    for (size_t offset = 0; offset < size; offset += sizeof(double)) {
        double value;
        validate_any(validator, (const char *)field + offset, sizeof value, &value);
        validate_require(validator, field, fabs(value) <= FLT_MAX);
    }
}

bool validate_finish(Validator *validator, size_t size)
{
    const uint32_t exponent = 0x7f800000;
    for (size_t offset = 0; offset + sizeof(float) <= size; offset += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, validator->copy + offset, sizeof bits);
        if ((bits & exponent) == exponent)
            validate_require(validator, (const char *)validator->state + offset,
                             offset < VALIDATOR_REACH &&
                                 (validator->checked[offset / 8] >> offset % 8 & 0xf));
    }
    return !validator->failed;
}
