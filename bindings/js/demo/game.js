// One character in the park. This is all that uses Amble from frame to frame.
import { Archetype, Camera, Character, init, Pack, starterPackUrl } from "amble";
import { applyView, Figure } from "amble/three";
import { Controls } from "./controls.js";
import { onControllerClick, showState } from "./hud.js";
import { Level } from "./level.js";
import { makeProps } from "./props.js";
import { Viewport } from "./viewport.js";

const LONGEST_TICK = 1 / 50;
const LONGEST_FRAME = 0.25; // Time beyond this, as in a hidden tab, is dropped.

await init();
const pack = await Pack.load(starterPackUrl);
const archetypes = {
    matching: new Archetype(pack, { controller: "matching" }),
    layered: new Archetype(pack, { controller: "layered" }),
    distance: new Archetype(pack, { controller: "distance" }),
};
const level = new Level();
export const character = new Character(archetypes.matching, { world: level.world });
export const figure = await Figure.fromPack(pack);
const camera = new Camera();
camera.set("camera.distance", 1.35);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const viewport = new Viewport(canvas);
const props = makeProps();
viewport.scene.add(level.object, figure.object);
figure.socket.add(...props);

const overlays = ["default", ...props.map((prop) => prop.name)];
let overlay = 0;
let cut = false;

const controls = new Controls(canvas, {
    Digit1: () => character.switchTo(archetypes.matching),
    Digit2: () => character.switchTo(archetypes.layered),
    Digit3: () => character.switchTo(archetypes.distance),
    KeyO: () => (overlay = (overlay + 1) % overlays.length),
    KeyR: () => {
        character.teleport({ position: [0, 0, 0], yaw: 0 });
        controls.resetView();
        cut = true;
    },
});
onControllerClick((controller) => character.switchTo(archetypes[controller]));

/** Amble takes any step, so the ticks fill the frame and nothing is interpolated. @param {number} seconds */
function simulate(seconds) {
    const ticks = Math.ceil(seconds / LONGEST_TICK);
    const dt = seconds / ticks;
    for (let tick = 0; tick < ticks; tick++) {
        level.advance(dt);
        character.tick(dt, { ...controls.read(dt), overlay: overlays[overlay] });
    }
}

/** @param {number} seconds */
function draw(seconds) {
    const { switches } = controls;
    const framing = { firstPerson: switches.has("firstPerson"), leftShoulder: switches.has("leftShoulder"), cut };
    const view = camera.update(seconds, character, framing);
    cut = false;
    applyView(viewport.camera, view);
    figure.update(character);
    if (view.firstPerson > 0) figure.joints[pack.bone("head")]?.scale.setScalar(0.001);
    for (const prop of props) prop.visible = prop.name === character.held?.overlay;
    showState(character, switches);
    viewport.draw(figure.object.position);
}

/** @param {number} before @param {number} now In milliseconds. */
function frame(before, now) {
    const seconds = Math.min((now - before) / 1000, LONGEST_FRAME);
    simulate(seconds);
    draw(seconds);
    requestAnimationFrame((next) => frame(now, next));
}

level.advance(0);
requestAnimationFrame((now) => frame(now, now));
