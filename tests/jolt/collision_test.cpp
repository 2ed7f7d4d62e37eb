// Jolt's answers to amble_collision, against the built-in world's and against the header's rules.
#include "fixture.h"

#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include <algorithm>
#include <cmath>

namespace
{

using Answer = std::optional<amble_hit>;

/// Asks one world's callbacks. A capsule is given by its bottom.
struct Asker {
    const amble_collision *world;

    Answer ray(Vec3Arg origin, Vec3Arg direction, float length) const
    {
        const amble_capsule from = capsule(origin, 0, 0);
        const Float3 along(direction[0], direction[1], direction[2]);
        auto hit = sized<amble_hit>();
        return world->ray(world->user, from.bottom, &along.x, length, &hit) ? Answer(hit) : std::nullopt;
    }

    Answer sweep(const amble_capsule &shape, Vec3Arg direction, float length,
                 std::optional<uint32_t> body = std::nullopt) const
    {
        const Float3 along(direction[0], direction[1], direction[2]);
        auto hit = sized<amble_hit>();
        const bool found = body ? world->sweep_body(world->user, *body, &shape, &along.x, length, &hit)
                                : world->sweep(world->user, &shape, &along.x, length, &hit);
        return found ? Answer(hit) : std::nullopt;
    }

    Answer overlap(const amble_capsule &shape) const
    {
        auto hit = sized<amble_hit>();
        return world->overlap(world->user, &shape, &hit) ? Answer(hit) : std::nullopt;
    }

    std::vector<uint32_t> near(Vec3Arg point, float reach, uint32_t capacity) const
    {
        std::vector<uint32_t> bodies(capacity);
        bodies.resize(
            world->bodies_near(world->user, capsule(point, 0, 0).bottom, reach, bodies.data(), capacity));
        return bodies;
    }

    static amble_capsule capsule(Vec3Arg bottom, float radius = 0.3f, float height = 1.8f)
    {
        return {{bottom[0], bottom[1], bottom[2]}, radius, height};
    }
};

uint32_t number_of(JoltWorld &world, BodyID body)
{
    return body_number(BodyLockRead(world.system.GetBodyLockInterface(), body).GetBody());
}

/// The same clutter in both worlds: a floor, fixed boxes, boxes on bodies, and loose triangles. Each box has
/// its own surface type, and the triangles share one.
struct Twins {
    static constexpr uint32_t BOXES = 40;

    explicit Twins(Random &random)
    {
        const amble_world_desc desc = {sizeof desc, 1, 0, nullptr};
        builtin = amble_world_create(&desc, nullptr);
        jolt.add_floor();
        for (uint32_t surface = 1; surface <= BOXES; surface++)
            add_box(random, surface, surface % 3 == 0);
        add_triangles(random);
        expected.world = amble_world_build(builtin, nullptr);
    }

    ~Twins()
    {
        amble_world_destroy(builtin);
    }

    static Vec3 somewhere(Random &random)
    {
        return random.vector(-1, 1) * Vec3(8, 2.5f, 8) + Vec3(0, 2.4f, 0);
    }

    void add_box(Random &random, uint32_t surface, bool moves)
    {
        const Vec3 center = somewhere(random);
        const Vec3 extent = random.vector(0.05f, 3);
        const Quat rotation = random.rotation();
        const BodyID body =
            jolt.add(JoltWorld::box(extent), RVec3(center), rotation,
                     moves ? EMotionType::Kinematic : EMotionType::Static, JoltWorld::LEVEL, surface);
        const amble_frame frame = frame_of(BodyLockRead(jolt.system.GetBodyLockInterface(), body).GetBody());
        auto box = sized<amble_box>();
        box.surface = surface;
        store_vector(box.extent, extent);
        if (moves) {
            box.body = amble_world_add_body(builtin, nullptr);
            amble_world_move_body(builtin, box.body, &frame);
            numbers.push_back(number_of(jolt, body));
        } else {
            store_vector(box.center, center);
            std::copy_n(frame.rotation, 4, box.rotation);
        }
        CHECK(amble_world_add_box(builtin, &box, nullptr));
    }

    void add_triangles(Random &random)
    {
        TriangleList list;
        std::vector<float> vertices;
        for (int i = 0; i < 60; i++) {
            const Vec3 center = somewhere(random);
            Triangle triangle;
            for (Float3 &corner : triangle.mV) {
                (center + random.vector(-1.5f, 1.5f)).StoreFloat3(&corner);
                vertices.insert(vertices.end(), {corner.x, corner.y, corner.z});
            }
            list.push_back(triangle);
        }
        jolt.add(MeshShapeSettings(list).Create().Get(), RVec3::sZero(), Quat::sIdentity(),
                 EMotionType::Static, JoltWorld::LEVEL, BOXES + 1);
        const auto count = uint32_t(list.size());
        const amble_triangles mesh = {sizeof mesh, 0, BOXES + 1, 3 * count, count, vertices.data(), nullptr};
        CHECK(amble_world_add_triangles(builtin, &mesh, nullptr));
    }

    /// Counts a pair of answers as the same if they are within 1 mm along the normal, and 2 degrees.
    void compare(const Answer &got, const Answer &wanted, Vec3Arg direction)
    {
        hits += got || wanted;
        if (!got || !wanted) {
            differences += got || wanted;
            return;
        }
        const Vec3 normal = load_vector(wanted->normal);
        const float approach = direction.IsNearZero() ? 1 : -normal.Dot(direction);
        differences +=
            !(std::abs(got->distance - wanted->distance) * approach < 1e-3f &&
              load_vector(got->normal).Dot(normal) > Cos(DegreesToRadians(2)) &&
              std::abs(Vec3(load_point(got->point) - load_point(wanted->point)).Dot(normal)) < 1e-3f &&
              got->surface == wanted->surface && got->body == numbers[wanted->body]);
    }

    /// A query that grazes an edge may go either way.
    void check_agreement(const char *queries, int least_hits, double greatest_fraction) const
    {
        cr_log_info("%s: %d of %d hits differ", queries, differences, hits);
        CHECK(hits >= least_hits);
        CHECK_NEAR(differences, 0, hits * greatest_fraction);
    }

    JoltWorld jolt{64};
    Collision collision{jolt.system, JoltWorld::collision_settings()};
    amble_world *builtin;
    Asker actual = {collision.callbacks()};
    Asker expected = {};
    std::vector<uint32_t> numbers = {0}; ///< Jolt's, for each of the built-in world's bodies.
    int hits = 0;
    int differences = 0;
};

/// A third are spheres, and one in ten has next to no radius.
amble_capsule random_capsule(Random &random)
{
    const float radius =
        random.between(0, 1) < 0.1f ? random.between(0, 0.003f) : random.between(0.02f, 0.5f);
    const float height = 2 * radius + std::max(random.between(-0.7f, 1.4f), 0.0f);
    return Asker::capsule(Twins::somewhere(random), radius, height);
}

/// A box 2 m wide at the origin, with no floor.
struct OneBox {
    JoltWorld jolt{16};
    Collision collision{jolt.system, JoltWorld::collision_settings()};
    Asker ask = {collision.callbacks()};

    BodyID add(EMotionType motion, ObjectLayer layer = JoltWorld::LEVEL, float x = 0)
    {
        return jolt.add(JoltWorld::box(Vec3::sReplicate(2)), RVec3(x, 0, 0), Quat::sIdentity(), motion,
                        layer);
    }

    /// How many of the five queries that could find the box do so.
    static int finders(const Asker &ask, uint32_t number)
    {
        const amble_capsule above = Asker::capsule({0, 2, 0});
        return ask.ray({0, 2, 0}, {0, -1, 0}, 2).has_value() + ask.sweep(above, {0, -1, 0}, 2).has_value() +
               ask.sweep(above, {0, -1, 0}, 2, number).has_value() +
               ask.overlap(Asker::capsule({0, 0.9f, 0})).has_value() + int(ask.near({0, 2, 0}, 2, 4).size());
    }
};

} // namespace

Test(jolt_collision, rays_agree_with_the_builtin_world)
{
    Random random(1);
    Twins twins(random);
    for (int i = 0; i < 20000; i++) {
        const Vec3 origin = Twins::somewhere(random);
        const Vec3 direction = random.direction();
        const float length = random.between(0, 6);
        twins.compare(twins.actual.ray(origin, direction, length),
                      twins.expected.ray(origin, direction, length), direction);
    }
    twins.check_agreement("rays", 5000, 0.002);
}

Test(jolt_collision, sweeps_agree_with_the_builtin_world)
{
    Random random(2);
    Twins twins(random);
    for (int i = 0; i < 20000; i++) {
        const amble_capsule capsule = random_capsule(random);
        const Vec3 direction = random.direction();
        const float length = random.between(0, 4);
        const auto body = uint32_t(random.between(0, float(twins.numbers.size())));
        if (twins.expected.overlap(capsule))
            continue;
        twins.compare(twins.actual.sweep(capsule, direction, length),
                      twins.expected.sweep(capsule, direction, length), direction);
        twins.compare(twins.actual.sweep(capsule, direction, length, twins.numbers[body]),
                      twins.expected.sweep(capsule, direction, length, body), direction);
    }
    twins.check_agreement("sweeps", 4000, 0.01);
}

Test(jolt_collision, sweeps_that_start_in_an_overlap_agree_on_whether_they_are_stopped)
{
    Random random(3);
    Twins twins(random);
    for (int i = 0; i < 20000; i++) {
        const amble_capsule capsule = random_capsule(random);
        const Vec3 direction = random.direction();
        if (!twins.expected.overlap(capsule))
            continue;
        const auto is_stopped = [&](const Asker &world) {
            const Answer hit = world.sweep(capsule, direction, 1);
            return hit && hit->distance == 0;
        };
        twins.hits++;
        twins.differences += is_stopped(twins.actual) != is_stopped(twins.expected);
    }
    twins.check_agreement("sweeps from an overlap", 4000, 0.01);
}

Test(jolt_collision, overlaps_agree_with_the_builtin_world)
{
    Random random(4);
    Twins twins(random);
    for (int i = 0; i < 20000; i++) {
        const amble_capsule capsule = random_capsule(random);
        const Answer wanted = twins.expected.overlap(capsule);
        if (!wanted || wanted->distance < capsule.radius)
            twins.compare(twins.actual.overlap(capsule), wanted, Vec3::sZero());
    }
    twins.check_agreement("overlaps", 2000, 0.01);
}

// Once the capsule's axis crosses a triangle there are several ways out, and Jolt may find a shorter one.
Test(jolt_collision, the_way_out_of_a_deep_overlap_ends_it)
{
    Random random(6);
    Twins twins(random);
    for (int i = 0; i < 20000; i++) {
        amble_capsule capsule = random_capsule(random);
        const Answer wanted = twins.expected.overlap(capsule);
        if (!wanted || wanted->distance < capsule.radius || wanted->distance < 1e-3f)
            continue;
        const amble_hit got = twins.actual.overlap(capsule).value();
        store_point(capsule.bottom, load_point(capsule.bottom) + load_vector(got.normal) * got.distance);
        const Answer left = twins.expected.overlap(capsule);
        const bool is_box = wanted->surface <= Twins::BOXES;
        twins.hits++;
        twins.differences += got.distance > wanted->distance + 1e-3f ||
                             (is_box && got.distance < wanted->distance - 1e-3f) ||
                             (is_box && left && left->surface == got.surface && left->distance > 1e-3f);
    }
    twins.check_agreement("deep overlaps", 1000, 0.01);
}

Test(jolt_collision, near_bodies_and_their_frames_agree_with_the_builtin_world)
{
    Random random(5);
    Twins twins(random);
    for (int i = 0; i < 2000; i++) {
        const Vec3 point = Twins::somewhere(random);
        const float reach = random.between(0, 8);
        const auto capacity = uint32_t(random.between(0, 6));
        std::vector<uint32_t> wanted = twins.expected.near(point, reach, capacity);
        for (uint32_t &body : wanted)
            body = twins.numbers[body];
        twins.hits += !wanted.empty();
        twins.differences += twins.actual.near(point, reach, capacity) != wanted;
    }
    twins.check_agreement("near bodies", 1000, 0.002);

    for (uint32_t body = 1; body < twins.numbers.size(); body++) {
        amble_frame got;
        amble_frame wanted;
        CHECK(twins.actual.world->body_frame(twins.actual.world->user, twins.numbers[body], &got));
        CHECK(twins.expected.world->body_frame(twins.expected.world->user, body, &wanted));
        CHECK_VEC3(load_point(got.position), load_point(wanted.position), 1e-6);
        CHECK(load_rotation(got.rotation).IsClose(load_rotation(wanted.rotation), 1e-10f));
    }
}

Test(jolt_collision, a_start_on_or_inside_a_solid_follows_the_rules)
{
    OneBox box;
    box.add(EMotionType::Static);
    CHECK(!box.ask.ray({0, 0.5f, 0}, {0, 1, 0}, 5));
    CHECK(!box.ask.ray({0, 1, 0}, {0, 1, 0}, 5));
    CHECK_NEAR(box.ask.ray({0, 1, 0}, {0, -1, 0}, 5).value().distance, 0, 1e-6);

    const amble_capsule sunk = Asker::capsule({0, 0.95f, 0});
    CHECK(box.ask.sweep(sunk, Vec3(1, -0.1f, 0).Normalized(), 0.5f).value().distance == 0);
    CHECK(!box.ask.sweep(sunk, {1, 0, 0}, 0.5f));
    CHECK(!box.ask.sweep(sunk, {0, 1, 0}, 0.5f));
    CHECK_NEAR(box.ask.overlap(sunk).value().distance, 0.05, 1e-5);
}

Test(jolt_collision, a_capsule_with_no_radius_gets_the_surfaces_normal)
{
    OneBox box;
    box.add(EMotionType::Static);
    const amble_hit hit = box.ask.sweep(Asker::capsule({0, 1.3f, 0}, 0, 0), {0.8f, -0.6f, 0}, 1).value();
    CHECK_NEAR(hit.distance, 0.5, 2e-4);
    CHECK_VEC3(load_vector(hit.normal), Vec3::sAxisY(), 1e-3);
    CHECK(!box.ask.overlap(Asker::capsule({0, 1.001f, 0}, 0, 0)));
}

Test(jolt_collision, own_bodies_sensors_and_other_layers_are_left_out)
{
    OneBox box;
    const BodyID body = box.add(EMotionType::Kinematic);
    const uint32_t number = number_of(box.jolt, body);
    CHECK(OneBox::finders(box.ask, number) == 5);
    box.collision.add_own_body(body);
    CHECK(OneBox::finders(box.ask, number) == 0);
    box.collision.remove_own_body(body);
    CHECK(OneBox::finders(box.ask, number) == 5);

    BodyInterface &bodies = box.jolt.system.GetBodyInterface();
    bodies.SetIsSensor(body, true);
    CHECK(OneBox::finders(box.ask, number) == 0);
    bodies.SetIsSensor(body, false);
    bodies.SetObjectLayer(body, JoltWorld::DEBRIS);
    CHECK(OneBox::finders(box.ask, number) == 0);
}

Test(jolt_collision, a_games_own_filters_are_used)
{
    OneBox box;
    const BodyID body = box.add(EMotionType::Dynamic, JoltWorld::DEBRIS);
    const auto finders = [&](const CollisionSettings &settings) {
        const Collision collision(box.jolt.system, settings);
        return OneBox::finders({collision.callbacks()}, number_of(box.jolt, body));
    };
    const BroadPhaseLayerFilter every_broad_phase_layer;
    const ObjectLayerFilter every_layer;
    CollisionSettings settings = JoltWorld::collision_settings();
    settings.broad_phase_filter = &every_broad_phase_layer;
    CHECK(finders(settings) == 0);
    settings.layer_filter = &every_layer;
    CHECK(finders(settings) == 5);

    const IgnoreSingleBodyFilter not_this_body(body);
    settings.body_filter = &not_this_body;
    CHECK(finders(settings) == 0);

    struct NoShape : ShapeFilter {
        bool ShouldCollide(const Shape *, const SubShapeID &) const override
        {
            return false;
        }
        bool ShouldCollide(const Shape *, const SubShapeID &, const Shape *,
                           const SubShapeID &) const override
        {
            return false;
        }
    } no_shape;
    settings.body_filter = nullptr;
    settings.shape_filter = &no_shape;
    CHECK(finders(settings) == 1); // Near bodies go by their bounds.
}

Test(jolt_collision, a_number_does_not_pass_to_the_next_body)
{
    OneBox box;
    const amble_collision &world = *box.collision.callbacks();
    const BodyID first = box.add(EMotionType::Kinematic);
    const uint32_t number = number_of(box.jolt, first);
    CHECK(number != 0 && body_id(number) == first && body_id(0).IsInvalid());
    amble_frame frame;
    box.jolt.system.GetBodyInterface().RemoveBody(first);
    CHECK(!world.body_frame(world.user, number, &frame));
    box.jolt.system.GetBodyInterface().DestroyBody(first);
    CHECK(box.add(EMotionType::Kinematic).GetIndex() == first.GetIndex());
    for (const uint32_t gone : {number, 0x7FFFFFFFU, 0x80000001U, 0xFFFFFFFFU}) {
        CHECK(!world.body_frame(world.user, gone, &frame));
        CHECK(!box.ask.sweep(Asker::capsule({0, 2, 0}), {0, -1, 0}, 2, gone));
    }
}

Test(jolt_collision, nonsense_finds_nothing)
{
    OneBox box;
    box.add(EMotionType::Kinematic);
    const Vec3 down(0, -1, 0);
    for (const float bad : {NAN, INFINITY, -INFINITY, 1e30f, -1e30f}) {
        CHECK(!box.ask.ray({0, bad, 0}, down, 2) && !box.ask.ray({0, 2, 0}, {0, bad, 0}, 2));
        CHECK(!box.ask.ray({0, 2, 0}, down, bad) && !box.ask.sweep(Asker::capsule({0, 2, 0}), down, bad));
        CHECK(box.ask.near({bad, 0, 0}, 2, 4).empty() && box.ask.near({0, 0, 0}, bad, 4).empty());
        for (const amble_capsule &capsule : {Asker::capsule({bad, 0, 0}), Asker::capsule({0, 0, 0}, bad),
                                             Asker::capsule({0, 0, 0}, 0.3f, bad)})
            CHECK(!box.ask.overlap(capsule) && !box.ask.sweep(capsule, down, 1));
    }
    CHECK(!box.ask.ray({0, 2, 0}, Vec3::sZero(), 2));
}

Test(jolt_collision, a_tick_allocates_nothing_in_jolt)
{
    Game game(Moved::BY_AMBLE);
    game.add_box({0, 0.1f, 2}, {2, 0.2f, 2}, EMotionType::Kinematic);
    game.push_stick(0, 1);
    const AllocateFunction allocate = std::exchange(Allocate, nullptr);
    const AlignedAllocateFunction aligned_allocate = std::exchange(AlignedAllocate, nullptr);
    for (int i = 0; i < 50; i++)
        amble_tick(&game.context, game.character, &game.input, nullptr);
    Allocate = allocate;
    AlignedAllocate = aligned_allocate;
    CHECK_NEAR(game.position().GetY(), 0.2, 1e-3);
}
