#include "game_axes.h"

#include <amble/axes.h>

static void convert_numbers(Game *game, const amble_axes *axes, uint32_t to)
{
    double point[] = {1.25, -3.5, 7.125};
    float vectors[] = {0.1f, 2.3f, -4.7f, 0.6f, 0, 0.8f};
    float rotation[] = {0.1f, 0.7f, -0.1f, 0.7f};
    uint32_t triangle[] = {0, 1, 2};
    amble_axes_point(axes, to, point);
    amble_axes_vectors(axes, to, vectors, 1);
    amble_axes_directions(axes, to, vectors + 3, 1);
    amble_axes_rotation(axes, to, rotation);
    amble_axes_winding(axes, triangle, 1);
    const float scalars[] = {amble_axes_length(axes, to, 1.7f), amble_axes_yaw(axes, to, 2.9f),
                             amble_axes_pitch(axes, to, 0.3f)};
    HASH(game, point);
    HASH(game, vectors);
    HASH(game, rotation);
    HASH(game, triangle);
    HASH(game, scalars);
}

static void convert_structs(Game *game, const amble_axes *axes, uint32_t to)
{
    amble_transform transform = {{0.1f, 0.2f, 0.3f}, {0.1f, 0.7f, -0.1f, 0.7f}, {1, 2, 3}};
    amble_input input = {sizeof input, .move = {0.3f, 0.7f}, .view_yaw = 1.1f, .view_pitch = 0.3f};
    amble_placement placement = {{1.25, -3.5, 7.125}, 0.7f};
    amble_frame frame = {{1.25, -3.5, 7.125}, {0.1f, 0.7f, -0.1f, 0.7f}};
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(game->player, &motion);
    amble_axes_transforms(axes, to, &transform, 1);
    amble_axes_input(axes, to, &input);
    amble_axes_placement(axes, to, &placement);
    amble_axes_frame(axes, to, &frame);
    amble_axes_motion(axes, to, &motion);
    amble_axes_matrices(axes, to, game->models, 1);
    amble_axes_pose(axes, to, game->pack, &(amble_pose){sizeof(amble_pose), .model = game->models});
    HASH(game, transform);
    HASH(game, input);
    HASH(game, placement.position);
    HASH(game, placement.yaw);
    HASH(game, frame);
    HASH(game, motion.position);
    HASH(game, motion.velocity);
    hash_in(game, game->models, amble_pack_joint_count(game->pack) * sizeof *game->models);
}

// The built-in world stands in for the host's, as if it were in feet.
void axes_convert_all(Game *game)
{
    const amble_axes_desc desc = {sizeof desc, AMBLE_AXES_UNITY, .units_per_metre = 3.28125,
                                  .collision = game->context.collision};
    amble_axes *axes = amble_axes_create(&desc, &game->error);
    SUCCEED(game, axes);
    for (uint32_t to = AMBLE_TO_AMBLE; to <= AMBLE_TO_HOST; to++) {
        convert_numbers(game, axes, to);
        convert_structs(game, axes, to);
    }
    amble_context context = game->context;
    context.recorder = NULL;
    context.collision = amble_axes_collision(axes);
    amble_tick(&context, game->copy, &(amble_input){sizeof(amble_input), .move = {0.3f, 0.7f}}, NULL);
    const uint64_t state = amble_character_hash(game->archetype, game->copy);
    HASH(game, state);
    amble_axes_destroy(axes);
}
