/// The debugger for motion matching: the rows that fired, the best candidates, and the query.
#ifndef AMBLE_PLAYGROUND_SEARCH_CARDS_H
#define AMBLE_PLAYGROUND_SEARCH_CARDS_H

#include "playground/card.h"
#include "scenario/simulation.h"

/// Each returns false, and adds nothing, if the character has made no search. The first goes on the left,
/// from `top` down, and the second on the right, at a `y` as for card_add.
bool search_card_add(const Hud *hud, const Simulation *simulation, int top, Frame *frame);
bool query_card_add(const Hud *hud, const Simulation *simulation, int y, Frame *frame);

#endif
