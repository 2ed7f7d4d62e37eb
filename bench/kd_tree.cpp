#include "kd_tree.h"

#include <nanoflann.hpp>

namespace
{

/// The quickest of 10, 16, 32 and 64 on motion features.
constexpr int LEAF_SIZE = 16;

struct Rows {
    const float *values;
    size_t row_count;
    size_t column_count;

    size_t kdtree_get_point_count() const
    {
        return row_count;
    }

    float kdtree_get_pt(size_t row, size_t column) const
    {
        return values[row * column_count + column];
    }

    template <class Box> bool kdtree_get_bbox(Box &) const
    {
        return false;
    }
};

using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Adaptor<float, Rows>, Rows>;

} // namespace

struct KdTree {
    Rows rows;
    Tree tree;

    explicit KdTree(Rows given) : rows(given), tree(int(rows.column_count), rows, {LEAF_SIZE})
    {
    }
};

KdTree *kd_tree_create(const float *rows, int row_count, int column_count)
{
    return new KdTree({rows, size_t(row_count), size_t(column_count)});
}

void kd_tree_destroy(KdTree *tree)
{
    delete tree;
}

int kd_tree_nearest(const KdTree *tree, const float *query)
{
    uint32_t row = 0;
    float cost = 0;
    tree->tree.knnSearch(query, 1, &row, &cost);
    return int(row);
}
