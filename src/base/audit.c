#include "base/audit.h"

#include <float.h>
#include <math.h>
#include <string.h>

static size_t offset_of(const Audit *audit, const void *field)
{
    return (size_t)((const char *)field - (const char *)audit->state);
}

void audit_require(Audit *audit, const void *field, bool holds)
{
    if (!holds && !audit->failed) {
        audit->failed = true;
        audit->fault = offset_of(audit, field);
    }
}

void audit_any(Audit *audit, const void *field, size_t size, void *out)
{
    const size_t offset = offset_of(audit, field);
    for (size_t byte = offset; byte < offset + size && byte < AUDIT_REACH; byte++)
        audit->named[byte / 8] |= (uint8_t)(1 << byte % 8);
    if (out)
        memcpy(out, audit->copy + offset, size);
}

int32_t audit_range(Audit *audit, const void *field, int32_t low, int32_t high)
{
    int32_t value;
    audit_any(audit, field, sizeof value, &value);
    const bool good = value >= low && value <= high;
    audit_require(audit, field, good);
    return good ? value : low;
}

int32_t audit_index(Audit *audit, const void *field, int32_t count)
{
    return audit_range(audit, field, 0, count - 1);
}

int32_t audit_byte(Audit *audit, const void *field, int32_t count)
{
    uint8_t value;
    audit_any(audit, field, sizeof value, &value);
    audit_require(audit, field, value < count);
    return value < count ? value : 0;
}

int32_t audit_clip(Audit *audit, const void *field)
{
    return audit_range(audit, field, -1, audit->clip_count - 1);
}

bool audit_flag(Audit *audit, const bool *flag)
{
    return audit_byte(audit, flag, 2);
}

void audit_flags(Audit *audit, const bool *first, const bool *last)
{
    for (const bool *flag = first; flag <= last; flag++)
        audit_flag(audit, flag);
}

void audit_doubles(Audit *audit, const void *field, size_t size)
{
    for (size_t offset = 0; offset < size; offset += sizeof(double)) {
        double value;
        audit_any(audit, (const char *)field + offset, sizeof value, &value);
        audit_require(audit, field, fabs(value) <= FLT_MAX);
    }
}

bool audit_finish(Audit *audit, size_t size)
{
    const uint32_t exponent = 0x7f800000;
    for (size_t offset = 0; offset + sizeof(float) <= size; offset += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, audit->copy + offset, sizeof bits);
        if ((bits & exponent) == exponent)
            audit_require(audit, (const char *)audit->state + offset,
                          offset < AUDIT_REACH && (audit->named[offset / 8] >> offset % 8 & 0xf));
    }
    return !audit->failed;
}
