/// nanoflann's exact k-d tree, as a peer for the search index. Only with BENCH_HAS_NANOFLANN.
#ifndef AMBLE_BENCH_KD_TREE_H
#define AMBLE_BENCH_KD_TREE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KdTree KdTree;

/// The rows must outlive the tree.
KdTree *kd_tree_create(const float *rows, int row_count, int column_count);
void kd_tree_destroy(KdTree *tree);

/// The nearest row.
int kd_tree_nearest(const KdTree *tree, const float *query);

#ifdef __cplusplus
}
#endif

#endif
