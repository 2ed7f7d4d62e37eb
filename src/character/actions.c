#include "character/actions.h"

bool actions_move(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    (void)archetype;
    Action *action = &character->body.action;
    if (action->drives)
        return true;
    action_play_tail(action, tick);
    return false;
}
