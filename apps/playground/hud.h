/// The playground's panels: its status, the controls, the playing clips and the park's signs.
#ifndef AMBLE_PLAYGROUND_HUD_H
#define AMBLE_PLAYGROUND_HUD_H

#include "playground/playground.h"

void hud_compose(Hud *hud, const Playground *playground, Frame *frame);

#endif
