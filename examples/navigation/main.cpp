// Twenty characters change sides through one gate. Detour finds their paths and steers them round each other;
// Amble walks the paths, keeps the capsules apart, and stops each on its spot.
// Usage: navigation PACK [SEED [PATHS.svg]]
#include "navmesh.h"

#include <amble/batch.h>
#include <amble/movement.h>
#include <amble/world.h>

#include <DetourCommon.h>
#include <DetourObstacleAvoidance.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>

namespace
{

constexpr int COUNT = 20;
constexpr int TICK_RATE = 60;
constexpr int TIME_LIMIT = 120;  ///< Seconds.
constexpr int SETTLING_TIME = 1; ///< Seconds for the last to arrive to finish stepping round.
constexpr float DEGREES = 3.14159265f / 180;

// The capsule's radius is 0.3 m. Paths keep further than that from walls, and steering from other characters.
constexpr Walker WALKER = {0.4f, 1.8f, 0.45f};
constexpr float STEERING_RADIUS = 0.33f;

constexpr float SIGHT = 3;       ///< Metres within which a character steers round others and walls.
constexpr float HORIZON = 1.2f;  ///< Seconds that it looks ahead. With more, a crowd dithers at the gate.
constexpr int REPLAN_TICKS = 20; ///< Steering takes it off its path, so it gets a new one this often.
constexpr int MOST_EDGES = 8;

// What the program checks, in metres and radians.
constexpr float DISTANCE_LIMIT = 0.02f;
constexpr float ANGLE_LIMIT = 10 * DEGREES;
constexpr float OVERLAP_LIMIT = 0.001f;

amble_error error;

/// Throws Amble's last error, unless a call's result says that all is well.
template <typename Result> Result require(Result result)
{
    if (!result)
        throw std::runtime_error(error.message);
    return result;
}

template <typename Handle> using Owned = std::unique_ptr<Handle, void (*)(Handle *)>;

/// One of Amble's structs, zeroed but for its size.
template <typename Struct> Struct sized()
{
    Struct value{};
    value.size = sizeof value;
    return value;
}

struct Agent {
    amble_character *character;
    uint32_t number; ///< In the world.
    uint32_t gait;
    Vector goal;
    float goal_yaw;

    // As the last tick left them.
    amble_motion motion;
    amble_movement movement;
    std::vector<amble_matrix> joints;
    std::vector<Vector> trail; ///< Where it has been after each tick.

    bool has_arrived() const
    {
        return movement.path_status == AMBLE_PATH_ARRIVED;
    }
};

class Crowd
{
  public:
    Crowd(const amble_pack *loaded, uint32_t controller, const Level &level);
    ~Crowd();

    void add(const Vector &start, const Vector &goal, float goal_yaw, uint32_t gait);
    void tick();
    float setting(const char *name) const;
    float hips_twist(const std::vector<amble_matrix> &joints) const;
    float idle_twist() const;

    NavMesh navmesh;
    std::vector<Agent> agents;

  private:
    void observe(Agent &agent);
    void plan(const Agent &agent, const Vector &start);
    void steer(const Agent &agent);

    const amble_pack *pack;
    Owned<amble_archetype> archetype{nullptr, amble_archetype_destroy};
    Owned<amble_scratch> scratch{require(amble_scratch_create(nullptr, &error)), amble_scratch_destroy};
    Owned<amble_world> world{require(amble_world_create(nullptr, &error)), amble_world_destroy};
    amble_context context = sized<amble_context>();
    dtObstacleAvoidanceQuery avoidance;
    size_t ticks = 0;
};

Crowd::Crowd(const amble_pack *loaded, uint32_t controller, const Level &level)
    : navmesh(level, WALKER), pack(loaded)
{
    auto desc = sized<amble_archetype_desc>();
    desc.controller = controller;
    desc.pack = pack;
    archetype.reset(require(amble_archetype_create(&desc, &error)));

    const std::vector<uint32_t> indices(level.indices.begin(), level.indices.end());
    auto mesh = sized<amble_triangles>();
    mesh.vertex_count = level.vertex_count();
    mesh.triangle_count = level.triangle_count();
    mesh.vertices = level.vertices.data();
    mesh.indices = indices.data();
    require(amble_world_add_triangles(world.get(), &mesh, &error));

    context.dt = 1.0f / TICK_RATE;
    context.archetype = archetype.get();
    context.scratch = scratch.get();
    context.collision = require(amble_world_build(world.get(), &error));
    if (!avoidance.init(COUNT, MOST_EDGES))
        throw std::bad_alloc();
}

Crowd::~Crowd()
{
    for (const Agent &agent : agents)
        amble_character_destroy(archetype.get(), agent.character);
}

float Crowd::setting(const char *name) const
{
    float value = 0;
    amble_archetype_get(archetype.get(), name, &value);
    return value;
}

/// How far the line between the hip joints is turned from square, in a pose's model space.
float Crowd::hips_twist(const std::vector<amble_matrix> &joints) const
{
    const float *left = &joints[amble_pack_find_bone(pack, "leftUpperLeg")].m[12];
    const float *right = &joints[amble_pack_find_bone(pack, "rightUpperLeg")].m[12];
    return std::atan2(right[2] - left[2], left[0] - right[0]);
}

/// The same for a character that has only ever stood. Many an idle stands side on.
float Crowd::idle_twist() const
{
    std::vector<amble_matrix> joints(amble_pack_joint_count(pack));
    auto pose = sized<amble_pose>();
    pose.model = joints.data();
    const auto input = sized<amble_input>();
    amble_character *character = require(amble_character_create(archetype.get(), nullptr, &error));
    amble_tick(&context, character, &input, &pose);
    amble_character_destroy(archetype.get(), character);
    return hips_twist(joints);
}

void Crowd::add(const Vector &start, const Vector &goal, float goal_yaw, uint32_t gait)
{
    const amble_placement placement = {{start[0], start[1], start[2]}, goal_yaw};
    agents.emplace_back();
    Agent &agent = agents.back();
    agent.character = require(amble_character_create(archetype.get(), &placement, &error));
    agent.number = require(amble_world_add_character(world.get(), archetype.get(), agent.character, &error));
    agent.joints.resize(amble_pack_joint_count(pack));
    agent.gait = gait;
    agent.goal = goal;
    agent.goal_yaw = goal_yaw;
    amble_character_set_seed(agent.character, agent.number);
    plan(agent, start);
    observe(agent);
}

/// Tells the world, and this program, where a character now is.
void Crowd::observe(Agent &agent)
{
    amble_world_update_character(world.get(), agent.number, archetype.get(), agent.character);
    agent.motion = sized<amble_motion>();
    agent.movement = sized<amble_movement>();
    amble_character_motion(agent.character, &agent.motion);
    amble_character_movement(archetype.get(), agent.character, &agent.movement);
    const double *at = agent.motion.position;
    agent.trail.push_back({static_cast<float>(at[0]), static_cast<float>(at[1]), static_cast<float>(at[2])});
}

/// Hands Detour's path to Amble.
void Crowd::plan(const Agent &agent, const Vector &start)
{
    std::vector<double> points;
    for (const Vector &corner : navmesh.find_path(start, agent.goal))
        points.insert(points.end(), corner.begin(), corner.end());
    auto path = sized<amble_path>();
    path.point_count = static_cast<uint32_t>(points.size() / 3);
    path.points = points.data();
    path.yaw = agent.goal_yaw;
    path.turns = 1;
    require(amble_character_go_to(&context, agent.character, &path, &error));
}

/// Asks Detour for a velocity that is near the path's, and runs into nobody soon.
void Crowd::steer(const Agent &agent)
{
    const float *position = agent.trail.back().data();
    avoidance.reset();
    for (const Agent &other : agents)
        if (&other != &agent && dtVdist(position, other.trail.back().data()) < SIGHT)
            avoidance.addCircle(other.trail.back().data(), STEERING_RADIUS, other.motion.velocity,
                                other.movement.path_velocity);
    if (avoidance.getObstacleCircleCount() == 0)
        return;
    for (const Edge &edge : navmesh.edges_near(agent.trail.back(), SIGHT))
        avoidance.addSegment(edge[0].data(), edge[1].data());

    dtObstacleAvoidanceParams params{}; // The weights are DetourCrowd's defaults.
    params.velBias = 0.4f;
    params.weightDesVel = 2;
    params.weightCurVel = 0.75f;
    params.weightSide = 0.75f;
    params.weightToi = 2.5f;
    params.horizTime = HORIZON;
    params.adaptiveDivs = 7;
    params.adaptiveRings = 2;
    params.adaptiveDepth = 5;
    // Nobody need look further ahead than their goal.
    const float speed = dtVlen(agent.movement.path_velocity);
    if (speed * HORIZON > agent.movement.path_distance)
        params.horizTime = agent.movement.path_distance / speed;
    Vector velocity{};
    avoidance.sampleVelocityAdaptive(position, STEERING_RADIUS, speed, agent.motion.velocity,
                                     agent.movement.path_velocity, velocity.data(), &params);
    require(amble_character_avoid(agent.character, velocity.data(), &error));
}

void Crowd::tick()
{
    std::vector<amble_character *> characters;
    std::vector<amble_input> inputs;
    std::vector<const amble_collision *> collisions;
    std::vector<amble_pose> poses;
    for (Agent &agent : agents) {
        if (!agent.has_arrived()) {
            if ((ticks + agent.number) % REPLAN_TICKS == 0)
                plan(agent, agent.trail.back());
            steer(agent);
        }
        characters.push_back(agent.character);
        inputs.push_back(sized<amble_input>());
        inputs.back().gait = agent.gait;
        poses.push_back(sized<amble_pose>());
        poses.back().model = agent.joints.data();
        collisions.push_back(amble_world_character_collision(world.get(), agent.number));
    }
    auto batch = sized<amble_batch>();
    batch.count = static_cast<uint32_t>(agents.size());
    batch.characters = characters.data();
    batch.inputs = inputs.data();
    batch.poses = poses.data();
    batch.collisions = collisions.data();
    amble_tick_batch(&context, &batch);
    for (Agent &agent : agents)
        observe(agent);
    ticks++;
}

/// Each starts on a spot of a rough grid, and is sent to one of the other yard's, in a shuffled order.
void populate(Crowd &crowd, unsigned seed)
{
    std::mt19937 random(seed);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    const auto spot = [&](float side, int index) {
        const float x = side * (index % 2 ? 10.0f : 13.0f) + between(-0.5f, 0.5f);
        const int row = index / 2 - 2;
        const float z = 2.8f * static_cast<float>(row) + between(-0.5f, 0.5f);
        return Vector{x, side > 0 ? TERRACE_HEIGHT : 0, z};
    };
    for (const float side : {-1.0f, 1.0f}) {
        std::vector<int> goals;
        for (int i = 0; i < COUNT / 2; i++)
            goals.insert(goals.begin() + static_cast<int>(random() % (goals.size() + 1)), i);
        for (int i = 0; i < COUNT / 2; i++) {
            const Vector start = spot(side, i);
            const Vector goal = spot(-side, goals[i]);
            crowd.add(start, goal, between(-180, 180) * DEGREES, i % 4 ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN);
        }
    }
}

/// The least distance between two capsules' axes, at any tick.
float closest_approach(const std::vector<Agent> &agents)
{
    float least = INFINITY;
    for (size_t i = 0; i < agents.size(); i++)
        for (size_t k = 0; k < i; k++)
            for (size_t tick = 0; tick < agents[i].trail.size(); tick++)
                least =
                    std::min(least, dtVdist2D(agents[i].trail[tick].data(), agents[k].trail[tick].data()));
    return least;
}

/// Draws the level and the trails from above, in metres.
void write_plot(const char *path, const Level &level, const std::vector<Agent> &agents)
{
    std::ofstream svg(path);
    svg << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-16 -8 32 16' width='1280' height='640'>\n";
    for (size_t i = 0; i < level.vertices.size(); i += 8 * 3) {
        const float *low = &level.vertices[i];
        const float *high = low + 7 * 3;
        svg << "<rect x='" << low[0] << "' y='" << low[2] << "' width='" << high[0] - low[0] << "' height='"
            << high[2] - low[2] << "' fill='"
            << (high[1] > 1   ? "gray"
                : high[1] > 0 ? "linen"
                              : "white")
            << "'/>\n";
    }
    for (const Agent &agent : agents) {
        const char *color = agent.goal[0] > 0 ? "royalblue" : "orangered";
        svg << "<polyline fill='none' stroke-width='0.03' stroke='" << color << "' points='";
        for (const Vector &point : agent.trail)
            svg << point[0] << ',' << point[2] << ' ';
        svg << "'/>\n<circle r='0.15' cx='" << agent.goal[0] << "' cy='" << agent.goal[2] << "' fill='"
            << color << "'/>\n";
    }
    if (!(svg << "</svg>\n" << std::flush))
        throw std::runtime_error(std::string("cannot write ") + path);
}

bool play(const amble_pack *pack, uint32_t controller, unsigned seed, const char *plot)
{
    const Level level = make_level();
    Crowd crowd(pack, controller, level);
    populate(crowd, seed);
    int ticks = 0;
    int arrived = 0;
    for (; arrived < COUNT && ticks < TIME_LIMIT * TICK_RATE; ticks++) {
        crowd.tick();
        arrived = static_cast<int>(std::count_if(crowd.agents.begin(), crowd.agents.end(),
                                                 [](const Agent &agent) { return agent.has_arrived(); }));
    }
    for (int i = 0; i < SETTLING_TIME * TICK_RATE; i++)
        crowd.tick();
    const float idle_twist = crowd.idle_twist();
    float distance = 0;
    float angle = 0;
    for (const Agent &agent : crowd.agents) {
        distance = std::max(distance, dtVdist(agent.trail.back().data(), agent.goal.data()));
        const float body_yaw = agent.motion.yaw + crowd.hips_twist(agent.joints) - idle_twist;
        for (const float yaw : {agent.motion.yaw, body_yaw})
            angle = std::max(angle, std::abs(std::remainder(yaw - agent.goal_yaw, 360 * DEGREES)));
    }
    const float gap = closest_approach(crowd.agents) - 2 * crowd.setting("mover.radius");
    std::printf(
        "Controller %u: %d of %d arrived in %.1f s, within %.1f mm and %.1f degrees. Least gap: %.1f mm.\n",
        controller, arrived, COUNT, static_cast<double>(ticks) / TICK_RATE, 1000.0 * distance,
        angle / DEGREES, 1000.0 * gap);
    if (plot)
        write_plot(plot, level, crowd.agents);
    return arrived == COUNT && distance <= DISTANCE_LIMIT && angle <= ANGLE_LIMIT && gap >= -OVERLAP_LIMIT;
}

} // namespace

int main(int argc, char **argv)
{
    try {
        const Owned<amble_pack> pack(
            require(amble_pack_load(argc > 1 ? argv[1] : "starter.amble", nullptr, &error)),
            amble_pack_destroy);
        const auto seed = static_cast<unsigned>(argc > 2 ? std::strtoul(argv[2], nullptr, 10) : 1);
        bool passed = true;
        for (uint32_t controller = 0; controller <= AMBLE_CONTROLLER_DISTANCE; controller++)
            passed &= play(pack.get(), controller, seed, argc > 3 && controller == 0 ? argv[3] : nullptr);
        return passed ? 0 : 1;
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
