// Two yards with one gate between them, as triangles that both Amble and Recast read. Their axes are the
// same.
#ifndef EXAMPLE_NAVIGATION_LEVEL_H
#define EXAMPLE_NAVIGATION_LEVEL_H

#include <array>
#include <vector>

using Vector = std::array<float, 3>;

struct Level {
    std::vector<float> vertices; ///< x, y and z for each.
    std::vector<int> indices;    ///< Three for each triangle, anticlockwise from outside.

    int vertex_count() const
    {
        return static_cast<int>(vertices.size() / 3);
    }

    int triangle_count() const
    {
        return static_cast<int>(indices.size() / 3);
    }

    void add_box(const Vector &low, const Vector &high)
    {
        const int first = vertex_count();
        for (int corner = 0; corner < 8; corner++)
            for (int axis = 0; axis < 3; axis++)
                vertices.push_back(corner >> axis & 1 ? high[axis] : low[axis]);
        const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                 {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
        for (const auto &face : faces)
            for (const int corner : {0, 1, 2, 0, 2, 3})
                indices.push_back(first + face[corner]);
    }
};

constexpr float TERRACE_HEIGHT = 0.3f;

inline Level make_level()
{
    Level level;
    level.add_box({-16, -1, -8}, {16, 0, 8});         // The ground.
    level.add_box({-0.3f, 0, -8}, {0.3f, 3, -1.25f}); // The wall, with a gate 2.5 m wide.
    level.add_box({-0.3f, 0, 1.25f}, {0.3f, 3, 8});
    level.add_box({-6, 0, -0.8f}, {-4.8f, 3, 0.8f}); // Pillars.
    level.add_box({4, 0, 2}, {5, 3, 3});
    level.add_box({4, 0, -3}, {5, 3, -2});
    level.add_box({7.5f, 0, -8}, {16, TERRACE_HEIGHT / 2, 8}); // Two steps up to a terrace.
    level.add_box({7.9f, 0, -8}, {16, TERRACE_HEIGHT, 8});
    return level;
}

#endif
