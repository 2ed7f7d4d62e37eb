/// Between Amble's arrays and Jolt's vectors, in a Jolt of either precision.
#ifndef AMBLE_JOLT_CONVERT_H
#define AMBLE_JOLT_CONVERT_H

#include "amble_jolt.h"

namespace amble_jolt
{

inline JPH::Vec3 load_vector(const float v[3])
{
    return {v[0], v[1], v[2]};
}

inline JPH::RVec3 load_point(const double p[3])
{
    return {JPH::Real(p[0]), JPH::Real(p[1]), JPH::Real(p[2])};
}

/// All zero is no rotation.
inline JPH::Quat load_rotation(const float q[4])
{
    const JPH::Quat rotation(q[0], q[1], q[2], q[3]);
    return rotation.LengthSq() > 0 ? rotation.Normalized() : JPH::Quat::sIdentity();
}

inline void store_vector(float out[3], JPH::Vec3Arg v)
{
    for (JPH::uint i = 0; i < 3; i++)
        out[i] = v[i];
}

inline void store_point(double out[3], JPH::RVec3Arg p)
{
    for (JPH::uint i = 0; i < 3; i++)
        out[i] = p[i];
}

inline amble_frame frame_of(const JPH::Body &body)
{
    const JPH::Quat q = body.GetRotation();
    amble_frame frame = {{}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
    store_point(frame.position, body.GetPosition());
    return frame;
}

/// One of Amble's structs, zeroed and with its `size` set.
template <class Struct> Struct sized()
{
    Struct result = {};
    result.size = sizeof result;
    return result;
}

/// A setting's value, in its own unit.
inline float setting(const amble_archetype *archetype, const char *name)
{
    float value = 0;
    amble_archetype_get(archetype, name, &value);
    return value;
}

} // namespace amble_jolt

#endif
