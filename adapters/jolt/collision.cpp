// The callbacks of amble_collision, answered by Jolt's narrow phase.
#include "convert.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>
#include <cmath>
#include <cstring>

using namespace JPH;

namespace amble_jolt
{
namespace
{

/// To Jolt, a ray that starts on a surface is inside the solid. So rays start this much earlier, in metres.
constexpr float RAY_LEAD = 1e-4f;

/// A capsule that closes on a shape by less than this fraction of its travel is sliding past it. It is above
/// the noise in Jolt's normals.
constexpr float LEAST_APPROACH = 1e-4f;

/// Jolt's capsules need a cylinder, so a sphere is given one this short, in metres.
constexpr float LEAST_HALF_CYLINDER = 1e-6f;

/// Jolt takes a contact's normal from the line to the capsule's axis, which is noise if it is too short. A
/// thinner capsule is padded to this radius, in metres, and the padding is taken off the answer.
constexpr float LEAST_RADIUS = 0.002f;

/// Jolt squares lengths, so a query that is longer, larger or further out than this many metres finds
/// nothing.
constexpr double GREATEST_SIZE = 1e12;

bool is_usable(const double point[3], float size)
{
    return size >= 0 && std::abs(point[0]) + std::abs(point[1]) + std::abs(point[2]) + size < GREATEST_SIZE;
}

bool is_unit(const float direction[3])
{
    return load_vector(direction).IsNormalized(0.01f);
}

bool is_usable(const amble_capsule &capsule)
{
    return is_usable(capsule.bottom, capsule.radius) && is_usable(capsule.bottom, capsule.height);
}

/// An upright capsule on the stack. Queries put the origin at its centre, where floats are finest.
struct Probe {
    explicit Probe(const amble_capsule &capsule)
        : shape(std::max(capsule.height / 2 - capsule.radius, LEAST_HALF_CYLINDER),
                std::max(capsule.radius, LEAST_RADIUS)),
          center(load_point(capsule.bottom) + Vec3(0, std::max(capsule.height / 2, capsule.radius), 0)),
          padding(shape.GetRadius() - capsule.radius)
    {
        shape.SetEmbedded();
    }

    CapsuleShape shape;
    RVec3 center;
    float padding;
};

/// Keeps the best of a query's hits. It describes each as it comes, while Jolt has the body locked.
template <class Collector> class BestHit : public Collector
{
  public:
    BestHit(const Collision &collision, RVec3Arg origin) : collision_(collision), origin_(origin)
    {
    }

    void OnBody(const Body &body) override
    {
        body_ = &body;
    }

    /// The caller's struct may be an older, shorter one.
    bool answer(amble_hit *hit)
    {
        best_.size = hit->size;
        if (found_)
            std::memcpy(hit, &best_, std::min<size_t>(hit->size, sizeof best_));
        return found_;
    }

  protected:
    /// Lower ranks are better. The point is relative to the query's origin.
    void keep(float rank, float distance, Vec3Arg point, Vec3Arg normal, const SubShapeID &part)
    {
        if (rank >= this->GetEarlyOutFraction())
            return;
        this->UpdateEarlyOutFraction(rank);
        found_ = true;
        best_.distance = distance;
        store_point(best_.point, origin_ + point);
        store_vector(best_.normal, normal);
        best_.body = body_number(*body_);
        best_.surface = collision_.surface(*body_, part);
    }

    Vec3 surface_normal(const SubShapeID &part, Vec3Arg point) const
    {
        return body_->GetWorldSpaceSurfaceNormal(part, origin_ + point);
    }

  private:
    const Collision &collision_;
    RVec3 origin_;
    const Body *body_ = nullptr;
    amble_hit best_ = {};
    bool found_ = false;
};

class RayHit final : public BestHit<CastRayCollector>
{
  public:
    RayHit(const Collision &collision, RVec3Arg origin, Vec3Arg direction, float length)
        : BestHit(collision, origin), direction_(direction), length_(length)
    {
    }

    void AddHit(const RayCastResult &hit) override
    {
        const float distance = Clamp(hit.mFraction * (length_ + RAY_LEAD) - RAY_LEAD, 0.0f, length_);
        const Vec3 point = direction_ * distance;
        const Vec3 normal = surface_normal(hit.mSubShapeID2, point);
        const bool is_back_face = normal.Dot(direction_) > 0;
        keep(hit.mFraction, distance, point, is_back_face ? -normal : normal, hit.mSubShapeID2);
    }

  private:
    Vec3 direction_;
    float length_;
};

class SweepHit final : public BestHit<CastShapeCollector>
{
  public:
    SweepHit(const Collision &collision, const Probe &probe, Vec3Arg direction, float length)
        : BestHit(collision, probe.center), direction_(direction), length_(length), padding_(probe.padding)
    {
    }

    void AddHit(const ShapeCastResult &hit) override
    {
        const Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(direction_);
        const float approach = -normal.Dot(direction_);
        if (approach < LEAST_APPROACH)
            return;
        const float gap = std::max(padding_ - (hit.mFraction > 0 ? 0 : hit.mPenetrationDepth), 0.0f);
        const float distance = std::min(hit.mFraction, 1.0f) * length_ + gap / approach;
        if (distance <= length_)
            keep(hit.GetEarlyOutFraction(), distance, hit.mContactPointOn2, normal, hit.mSubShapeID2);
    }

  private:
    Vec3 direction_;
    float length_;
    float padding_;
};

class OverlapHit final : public BestHit<CollideShapeCollector>
{
  public:
    OverlapHit(const Collision &collision, const Probe &probe)
        : BestHit(collision, probe.center), padding_(probe.padding)
    {
    }

    void AddHit(const CollideShapeResult &hit) override
    {
        if (hit.mPenetrationDepth > padding_)
            keep(hit.GetEarlyOutFraction(), hit.mPenetrationDepth - padding_, hit.mContactPointOn2,
                 -hit.mPenetrationAxis.NormalizedOr(-Vec3::sAxisY()), hit.mSubShapeID2);
    }

  private:
    float padding_;
};

/// Narrows a filter to one of Amble's bodies. Body 0 is every static one.
class OneBodyFilter final : public BodyFilter
{
  public:
    OneBodyFilter(const BodyFilter &wider, uint32_t number) : wider_(wider), number_(number)
    {
    }

    bool ShouldCollide(const BodyID &body) const override
    {
        return (number_ == 0 || body == body_id(number_)) && wider_.ShouldCollide(body);
    }

    bool ShouldCollideLocked(const Body &body) const override
    {
        return body_number(body) == number_ && wider_.ShouldCollideLocked(body);
    }

  private:
    const BodyFilter &wider_;
    uint32_t number_;
};

/// Lists the bodies whose bounds are nearest to a point, nearest first.
class NearBodies final : public CollideShapeBodyCollector
{
  public:
    NearBodies(const Collision &collision, Vec3Arg point, float reach, uint32_t *numbers, uint32_t capacity)
        : collision_(collision), point_(point), reach_(reach), numbers_(numbers), capacity_(capacity)
    {
    }

    // The broad phase gives bodies in no fixed order, so ties go by number.
    void AddHit(const BodyID &body) override
    {
        const Rank rank = rank_of(body);
        if (rank.first > reach_)
            return;
        uint32_t slot = count_; // An insertion sort, in which the furthest falls off the end.
        count_ += count_ < capacity_;
        for (; slot > 0 && rank_of(body_id(numbers_[slot - 1])) > rank; slot--)
            if (slot < capacity_)
                numbers_[slot] = numbers_[slot - 1];
        if (slot < capacity_)
            numbers_[slot] = rank.second;
    }

    uint32_t count() const
    {
        return count_;
    }

  private:
    using Rank = std::pair<float, uint32_t>; ///< A body's distance and number.

    /// A body that is static or left out is infinitely far away.
    Rank rank_of(BodyID id) const
    {
        const BodyFilter &filter = collision_.body_filter();
        if (!filter.ShouldCollide(id))
            return {INFINITY, 0};
        const BodyLockRead lock(collision_.system().GetBodyLockInterface(), id);
        if (!lock.SucceededAndIsInBroadPhase() || lock.GetBody().IsStatic() ||
            !filter.ShouldCollideLocked(lock.GetBody()))
            return {INFINITY, 0};
        const Body &body = lock.GetBody();
        return {std::sqrt(body.GetWorldSpaceBounds().GetSqDistanceTo(point_)), body_number(body)};
    }

    const Collision &collision_;
    Vec3 point_;
    float reach_;
    uint32_t *numbers_;
    uint32_t capacity_;
    uint32_t count_ = 0;
};

bool ray(void *user, const double origin[3], const float direction[3], float length, amble_hit *hit)
{
    const Collision &collision = *static_cast<const Collision *>(user);
    if (!is_usable(origin, length) || !is_unit(direction))
        return false;
    const Vec3 along = load_vector(direction);
    RayCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mTreatConvexAsSolid = false;
    RayHit best(collision, load_point(origin), along, length);
    collision.system().GetNarrowPhaseQuery().CastRay(
        RRayCast(load_point(origin) - along * RAY_LEAD, along * (length + RAY_LEAD)), settings, best,
        collision.broad_phase_filter(), collision.layer_filter(), collision.body_filter(),
        collision.shape_filter());
    return best.answer(hit);
}

bool sweep_filtered(const Collision &collision, const BodyFilter &filter, const amble_capsule &capsule,
                    const float direction[3], float length, amble_hit *hit)
{
    if (!is_usable(capsule) || !is_usable(capsule.bottom, length) || !is_unit(direction))
        return false;
    const Probe probe(capsule);
    const Vec3 along = load_vector(direction);
    ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll; // An edge's normal is not a face's.
    settings.mUseShrunkenShapeAndConvexRadius = true;           // The rounded shapes that overlaps meet.
    settings.mReturnDeepestPoint = true;                        // Gives a normal to an overlap at the start.
    SweepHit best(collision, probe, along, length);
    collision.system().GetNarrowPhaseQuery().CastShape(
        RShapeCast(&probe.shape, Vec3::sOne(), RMat44::sTranslation(probe.center), along * length), settings,
        probe.center, best, collision.broad_phase_filter(), collision.layer_filter(), filter,
        collision.shape_filter());
    return best.answer(hit);
}

bool sweep(void *user, const amble_capsule *capsule, const float direction[3], float length, amble_hit *hit)
{
    const Collision &collision = *static_cast<const Collision *>(user);
    return sweep_filtered(collision, collision.body_filter(), *capsule, direction, length, hit);
}

bool sweep_body(void *user, uint32_t body, const amble_capsule *capsule, const float direction[3],
                float length, amble_hit *hit)
{
    const Collision &collision = *static_cast<const Collision *>(user);
    return sweep_filtered(collision, OneBodyFilter(collision.body_filter(), body), *capsule, direction,
                          length, hit);
}

bool overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    const Collision &collision = *static_cast<const Collision *>(user);
    if (!is_usable(*capsule))
        return false;
    const Probe probe(*capsule);
    CollideShapeSettings settings;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
    OverlapHit best(collision, probe);
    collision.system().GetNarrowPhaseQuery().CollideShape(
        &probe.shape, Vec3::sOne(), RMat44::sTranslation(probe.center), settings, probe.center, best,
        collision.broad_phase_filter(), collision.layer_filter(), collision.body_filter(),
        collision.shape_filter());
    return best.answer(hit);
}

bool body_frame(void *user, uint32_t body, amble_frame *frame)
{
    const Collision &collision = *static_cast<const Collision *>(user);
    const BodyLockRead lock(collision.system().GetBodyLockInterface(), body_id(body));
    if (!lock.SucceededAndIsInBroadPhase())
        return false;
    *frame = frame_of(lock.GetBody());
    return true;
}

uint32_t bodies_near(void *user, const double point[3], float reach, uint32_t *bodies, uint32_t capacity)
{
    const Collision &collision = *static_cast<const Collision *>(user);
    if (!is_usable(point, reach))
        return 0;
    const Vec3 center(load_point(point));
    NearBodies list(collision, center, reach, bodies, capacity);
    collision.system().GetBroadPhaseQuery().CollideSphere(center, reach, list, collision.broad_phase_filter(),
                                                          collision.layer_filter());
    return list.count();
}

} // namespace

// A number holds the ID's sequence count too, so it does not pass to a later body in the same slot.
uint32_t body_number(const Body &body)
{
    return body.IsStatic() ? 0 : body.GetID().GetIndexAndSequenceNumber() + 1;
}

BodyID body_id(uint32_t number)
{
    return (number - 1) & BodyID::cBroadPhaseBit ? BodyID() : BodyID(number - 1);
}

Collision::Collision(PhysicsSystem &system, const CollisionSettings &settings)
    : system_(system), settings_(settings),
      default_broad_phase_filter_(system.GetDefaultBroadPhaseLayerFilter(settings.layer)),
      default_layer_filter_(system.GetDefaultLayerFilter(settings.layer)),
      callbacks_(sized<amble_collision>())
{
    callbacks_.user = this;
    callbacks_.ray = ray;
    callbacks_.sweep = sweep;
    callbacks_.overlap = overlap;
    callbacks_.body_frame = body_frame;
    callbacks_.bodies_near = bodies_near;
    callbacks_.sweep_body = sweep_body;
}

const amble_collision *Collision::callbacks() const
{
    return &callbacks_;
}

void Collision::add_own_body(BodyID body)
{
    remove_own_body(body);
    own_bodies_.push_back(body);
}

void Collision::remove_own_body(BodyID body)
{
    own_bodies_.erase(std::remove(own_bodies_.begin(), own_bodies_.end(), body), own_bodies_.end());
}

const BodyIDVector &Collision::own_bodies() const
{
    return own_bodies_;
}

PhysicsSystem &Collision::system() const
{
    return system_;
}

const BroadPhaseLayerFilter &Collision::broad_phase_filter() const
{
    return settings_.broad_phase_filter ? *settings_.broad_phase_filter : default_broad_phase_filter_;
}

const ObjectLayerFilter &Collision::layer_filter() const
{
    return settings_.layer_filter ? *settings_.layer_filter : default_layer_filter_;
}

const BodyFilter &Collision::body_filter() const
{
    return *this;
}

const ShapeFilter &Collision::shape_filter() const
{
    return settings_.shape_filter ? *settings_.shape_filter : default_shape_filter_;
}

uint32_t Collision::surface(const Body &body, const SubShapeID &part) const
{
    return settings_.surface ? settings_.surface(body, part) : 0;
}

bool Collision::ShouldCollide(const BodyID &body) const
{
    return std::find(own_bodies_.begin(), own_bodies_.end(), body) == own_bodies_.end() &&
           (!settings_.body_filter || settings_.body_filter->ShouldCollide(body));
}

bool Collision::ShouldCollideLocked(const Body &body) const
{
    return !body.IsSensor() && (!settings_.body_filter || settings_.body_filter->ShouldCollideLocked(body));
}

} // namespace amble_jolt
