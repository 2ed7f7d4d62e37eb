// When the jump button jumps: the jump buffer, coyote time and air jumps.
#include "mover/sweeper.h"

void sweeper_try_jump(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    Jump *jump = &mover->jump;
    const MoverSettings *settings = sweeper->settings;
    const bool grounded = mover->mode == AMBLE_MODE_GROUND;
    const bool has_footing = grounded || jump->coyote_left > 0;
    jump->coyote_left = grounded ? settings->coyote_time : maximum(jump->coyote_left - dt, 0);
    jump->air_jumps = grounded ? 0 : jump->air_jumps;
    if (!mover_wants_jump(mover, sweeper->intent) || sweeper->intent->is_busy || mover->crushed ||
        settings->jump_speed == 0 || (!has_footing && jump->air_jumps + 1 > settings->air_jumps))
        return;
    mover_consume_jump(mover, sweeper->intent);
    mover_take_off(mover);
    mover->velocity.y = maximum(mover->velocity.y, settings->jump_speed);
    mover->report.jumped = true;
    jump->hold_left = settings->jump_hold;
    jump->coyote_left = 0;
    jump->air_jumps += !has_footing;
}

void sweeper_buffer_jump(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    Jump *jump = &mover->jump;
    if (sweeper->intent->jump && !jump->was_down)
        jump->buffer_left = sweeper->settings->jump_buffer;
    jump->was_down = sweeper->intent->jump;
    // A press that was waiting at a landing is answered in the next step, however long this one was.
    if (!mover->report.landed || sweeper->intent->is_busy)
        jump->buffer_left = maximum(jump->buffer_left - dt, 0);
}
