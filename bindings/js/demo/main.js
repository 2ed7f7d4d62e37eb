import { write } from "./hud.js";

import("./game.js").catch((error) => {
    write("about", `The demo cannot start: ${error.message}`);
    throw error;
});
