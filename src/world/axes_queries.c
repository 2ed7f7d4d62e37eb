// Collision callbacks that convert each query to a host's axes, and its answer back.
#include "world/axes.h"

static amble_capsule convert_capsule(const amble_axes *axes, uint32_t to, amble_capsule capsule)
{
    amble_axes_point(axes, to, capsule.bottom);
    capsule.radius = amble_axes_length(axes, to, capsule.radius);
    capsule.height = amble_axes_length(axes, to, capsule.height);
    return capsule;
}

/// The arguments of a ray or a sweep, in the host's axes. A ray starts at the capsule's bottom.
typedef struct HostCast {
    amble_capsule capsule;
    float direction[3];
    float length;
} HostCast;

static HostCast host_cast(const amble_axes *axes, amble_capsule capsule, const float direction[3],
                          float length)
{
    HostCast cast = {convert_capsule(axes, AMBLE_TO_HOST, capsule),
                     {direction[0], direction[1], direction[2]},
                     amble_axes_length(axes, AMBLE_TO_HOST, length)};
    amble_axes_directions(axes, AMBLE_TO_HOST, cast.direction, 1);
    return cast;
}

static amble_capsule capsule_at(const double point[3])
{
    return (amble_capsule){.bottom = {point[0], point[1], point[2]}};
}

/// Returns true.
static bool convert_hit(const amble_axes *axes, amble_hit *hit)
{
    hit->distance = amble_axes_length(axes, AMBLE_TO_AMBLE, hit->distance);
    amble_axes_point(axes, AMBLE_TO_AMBLE, hit->point);
    amble_axes_directions(axes, AMBLE_TO_AMBLE, hit->normal, 1);
    return true;
}

static bool axes_ray(void *user, const double origin[3], const float direction[3], float length,
                     amble_hit *hit)
{
    const amble_axes *axes = user;
    const HostCast cast = host_cast(axes, capsule_at(origin), direction, length);
    return axes->host.ray(axes->host.user, cast.capsule.bottom, cast.direction, cast.length, hit) &&
           convert_hit(axes, hit);
}

static bool axes_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                       amble_hit *hit)
{
    const amble_axes *axes = user;
    const HostCast cast = host_cast(axes, *capsule, direction, length);
    return axes->host.sweep(axes->host.user, &cast.capsule, cast.direction, cast.length, hit) &&
           convert_hit(axes, hit);
}

static bool axes_sweep_body(void *user, uint32_t body, const amble_capsule *capsule, const float direction[3],
                            float length, amble_hit *hit)
{
    const amble_axes *axes = user;
    const HostCast cast = host_cast(axes, *capsule, direction, length);
    return axes->host.sweep_body(axes->host.user, body, &cast.capsule, cast.direction, cast.length, hit) &&
           convert_hit(axes, hit);
}

static bool axes_overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    const amble_axes *axes = user;
    const amble_capsule theirs = convert_capsule(axes, AMBLE_TO_HOST, *capsule);
    return axes->host.overlap(axes->host.user, &theirs, hit) && convert_hit(axes, hit);
}

static bool axes_body_frame(void *user, uint32_t body, amble_frame *frame)
{
    const amble_axes *axes = user;
    const bool exists = axes->host.body_frame(axes->host.user, body, frame);
    if (exists)
        amble_axes_frame(axes, AMBLE_TO_AMBLE, frame);
    return exists;
}

static uint32_t axes_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                 uint32_t capacity)
{
    const amble_axes *axes = user;
    const amble_capsule theirs = convert_capsule(axes, AMBLE_TO_HOST, capsule_at(point));
    return axes->host.bodies_near(axes->host.user, theirs.bottom,
                                  amble_axes_length(axes, AMBLE_TO_HOST, reach), bodies, capacity);
}

static uint32_t axes_neighbors(void *user, const amble_capsule *capsule, float reach,
                               amble_neighbor *neighbors, uint32_t capacity)
{
    const amble_axes *axes = user;
    const amble_capsule theirs = convert_capsule(axes, AMBLE_TO_HOST, *capsule);
    const uint32_t count =
        axes->host.neighbors(axes->host.neighbors_user, &theirs,
                             amble_axes_length(axes, AMBLE_TO_HOST, reach), neighbors, capacity);
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        neighbors[i].capsule = convert_capsule(axes, AMBLE_TO_AMBLE, neighbors[i].capsule);
        amble_axes_vectors(axes, AMBLE_TO_AMBLE, neighbors[i].base_velocity, 1);
    }
    return count;
}

amble_collision axes_callbacks(amble_axes *axes)
{
    const amble_collision *host = &axes->host;
    return (amble_collision){
        .size = sizeof(amble_collision),
        .user = axes,
        .ray = host->ray ? axes_ray : NULL,
        .sweep = host->sweep ? axes_sweep : NULL,
        .overlap = host->overlap ? axes_overlap : NULL,
        .body_frame = host->body_frame ? axes_body_frame : NULL,
        .bodies_near = host->bodies_near ? axes_bodies_near : NULL,
        .sweep_body = host->sweep_body ? axes_sweep_body : NULL,
        .neighbors = host->neighbors ? axes_neighbors : NULL,
        .neighbors_user = axes,
    };
}
