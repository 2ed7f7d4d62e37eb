/// The playground's panels: its status, the controls, the playing clips and the park's signs.
#ifndef AMBLE_PLAYGROUND_HUD_H
#define AMBLE_PLAYGROUND_HUD_H

#include "playground/playground.h"
#include "render/font.h"

/// `Hud hud = {0};` is ready for use. Free its arena afterward.
typedef struct Hud {
    Arena arena;
    float scale; ///< That the fonts were made for.
    const Font *text;
    const Font *heading;
} Hud;

void hud_compose(Hud *hud, const Playground *playground, Frame *frame);

#endif
