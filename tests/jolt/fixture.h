/// What the tests of adapters/jolt share: a character in a Jolt world.
#ifndef AMBLE_TESTS_JOLT_FIXTURE_H
#define AMBLE_TESTS_JOLT_FIXTURE_H

#include "scenario/jolt_world.h"

#include <convert.h>

#include <criterion/criterion.h>

#include <optional>
#include <vector>

using namespace JPH;
using namespace amble_jolt;

#define CHECK(condition) check_that(bool(condition), #condition, __FILE__, __LINE__)
#define CHECK_NEAR(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define CHECK_VEC3(got, want, tolerance) CHECK_NEAR(Vec3((got) - (want)).Length(), 0, tolerance)

/// These end the test at a failure. NaN fails.
void check_that(bool holds, const char *what, const char *file, int line);
void check_near(double got, double want, double tolerance, const char *what, const char *file, int line);

/// A seeded generator that is the same with every standard library.
class Random
{
  public:
    explicit Random(uint64_t seed) : state_(seed)
    {
    }
    float between(float low, float high);
    Vec3 vector(float low, float high);
    Vec3 direction();
    Quat rotation();

  private:
    uint64_t state_;
};

/// Who moves the capsule.
enum class Moved {
    BY_AMBLE,
    BY_JOLT
};

/// The starter character at the origin, on a floor.
struct Game {
    explicit Game(Moved moved, uint32_t controller = AMBLE_CONTROLLER_DISTANCE,
                  const MoverSettings &settings = {}, uint max_bodies = 256);
    ~Game();

    BodyID add_box(Vec3Arg center, Vec3Arg extent, EMotionType motion = EMotionType::Static,
                   ObjectLayer layer = JoltWorld::LEVEL);
    void set(const char *name, float value);
    void teleport(Vec3Arg position);
    void push_stick(float x, float z);

    void tick();
    void play(float seconds);

    /// Plays until the character is in a mode, which it must reach within some seconds.
    void play_until(uint32_t mode, float seconds);

    amble_motion motion() const;
    RVec3 position() const;
    RVec3 bone(const char *name) const; ///< In the world.
    BodyInterface &bodies();
    std::vector<char> snapshot() const;
    void restore(const std::vector<char> &snapshot);

    JoltWorld world;
    Collision collision;
    Ragdoll ragdoll;
    std::optional<Mover> mover;
    amble_pack *pack;
    amble_archetype *archetype;
    amble_character *character;
    amble_context context = sized<amble_context>();
    amble_input input = sized<amble_input>();
    std::vector<amble_matrix> models;
};

#endif
