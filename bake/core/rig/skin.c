#include "core/rig/skin.h"

SkinPoint *skin_points(Arena *arena, const EditPose *pose)
{
    const int count = pose->skeleton->joint_count;
    Matrix *models = ARENA_ARRAY(arena, Matrix, count);
    for (int joint = 0; joint < count; joint++)
        models[joint] = matrix_from_transform(pose->models[joint]);
    return skin_points_under(arena, &edit_pose_rig(pose)->mesh, models);
}

SkinPoint *skin_points_under(Arena *arena, const Mesh *mesh, const Matrix *models)
{
    Matrix *matrices = ARENA_ARRAY(arena, Matrix, mesh->skin_count);
    for (int i = 0; i < mesh->skin_count; i++)
        matrices[i] = matrix_mul(&models[mesh->skin[i].joint], &mesh->skin[i].inverse_bind);
    SkinPoint *points = ARENA_ARRAY(arena, SkinPoint, mesh->vertex_count);
    for (int index = 0; index < mesh->vertex_count; index++) {
        const Vertex *vertex = &mesh->vertices[index];
        int heaviest = 0;
        for (int i = 0; i < 4; i++) {
            const Vec3 moved = matrix_point(&matrices[vertex->joints[i]], vertex->position);
            points[index].position = vec3_add_scaled(points[index].position, moved, vertex->weights[i]);
            heaviest = vertex->weights[i] > vertex->weights[heaviest] ? i : heaviest;
        }
        points[index].joint = (int)mesh->skin[vertex->joints[heaviest]].joint;
    }
    return points;
}
