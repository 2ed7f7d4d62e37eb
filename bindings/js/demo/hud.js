// The cards over the picture.

const ABOUT = {
    matching: "Searches all of the motion for the frame that fits best.",
    layered: "Blends a few loops to follow a capsule that answers at once.",
    distance: "Times starts, stops and pivots by the ground covered.",
};
const DOING = {
    air: "In the air",
    traverse: "Climbing",
    roll: "Rolling",
    slide: "Sliding",
    ragdoll: "Fallen",
    getup: "Getting up",
};
const STILL = 0.1; // Metres a second.

/** @param {string} id @param {string} text */
export function write(id, text) {
    const element = document.getElementById(id);
    if (element && element.textContent !== text) element.textContent = text;
}

/** @param {(controller: import("amble").Controller) => void} choose */
export function onControllerClick(choose) {
    for (const button of document.querySelectorAll("button"))
        button.onclick = () => choose(/** @type {import("amble").Controller} */ (button.value));
}

/** @param {import("amble").Character} character @param {Set<string>} switches */
export function showState(character, switches) {
    const { controller } = character.archetype;
    const { mode, velocity, crouched } = character.motion;
    const speed = Math.hypot(velocity[0], velocity[2]);
    const held = character.held?.overlay ?? "nothing";
    write("about", ABOUT[controller]);
    write("doing", mode !== "ground" ? DOING[mode] : crouched ? "Crouching" : speed > STILL ? "Moving" : "Standing");
    write("speed", `${speed.toFixed(1)} m/s`);
    write("holding", held[0].toUpperCase() + held.slice(1));
    for (const button of document.querySelectorAll("button"))
        button.setAttribute("aria-pressed", String(button.value === controller));
    for (const key of document.querySelectorAll("[data-switch]"))
        key.classList.toggle("on", switches.has(key.getAttribute("data-switch") ?? ""));
}
