// Turns keys and drags into Amble's input.

const TURN_RATE = 2.2; // Radians a second, for the arrow keys.
const DRAG_RATE = 0.005; // Radians a pixel.
const STEEPEST_LOOK = 1.2;
const FIRST_PITCH = -0.16;

const SWITCH_KEYS = { KeyX: "walk", KeyC: "crouch", KeyF: "strafe", KeyV: "firstPerson", KeyQ: "leftShoulder" };

export class Controls {
    /** The switches that are on. @type {Set<string>} */
    switches = new Set();
    #yaw = 0;
    #pitch = FIRST_PITCH;
    #down = new Set();
    /** Keys that went down since the last tick, so that a tap between two frames is not lost. */
    #tapped = new Set();

    /**
     * @param {HTMLElement} surface What is dragged to look about.
     * @param {Record<string, () => void>} commands What to call when a key goes down, by its code.
     */
    constructor(surface, commands) {
        const actions = { ...commands };
        for (const [code, name] of Object.entries(SWITCH_KEYS))
            actions[code] = () => this.switches.delete(name) || this.switches.add(name);

        addEventListener("keydown", (event) => {
            if (event.ctrlKey || event.metaKey || event.altKey) return;
            if (/^(Space|Arrow)/.test(event.code)) event.preventDefault();
            if (event.repeat) return;
            this.#down.add(event.code);
            this.#tapped.add(event.code);
            actions[event.code]?.();
        });
        addEventListener("keyup", (event) => this.#down.delete(event.code));
        addEventListener("blur", () => this.#down.clear());
        surface.addEventListener("pointerdown", (event) => surface.setPointerCapture(event.pointerId));
        surface.addEventListener("pointermove", (event) => {
            if (event.buttons) this.#look(-event.movementX * DRAG_RATE, -event.movementY * DRAG_RATE);
        });
    }

    resetView() {
        this.#yaw = 0;
        this.#pitch = FIRST_PITCH;
    }

    /** @param {number} left @param {number} up */
    #look(left, up) {
        this.#yaw += left;
        this.#pitch = Math.min(Math.max(this.#pitch + up, -STEEPEST_LOOK), STEEPEST_LOOK);
    }

    /** @param {string} code */
    #has(code) {
        return this.#down.has(code) || this.#tapped.has(code);
    }

    /** @param {string} plus @param {string} minus */
    #axis(plus, minus) {
        return Number(this.#has(plus)) - Number(this.#has(minus));
    }

    /** @returns {import("amble").Facing} */
    #facing() {
        if (this.#has("KeyZ")) return "aim";
        if (this.switches.has("firstPerson")) return "firstPerson";
        return this.switches.has("strafe") ? "view" : "movement";
    }

    /** Call it once for each tick. @param {number} dt @returns {import("amble").Input} */
    read(dt) {
        const turn = TURN_RATE * dt;
        this.#look(turn * this.#axis("ArrowLeft", "ArrowRight"), turn * this.#axis("ArrowUp", "ArrowDown"));
        const [ahead, left] = [this.#axis("KeyW", "KeyS"), this.#axis("KeyA", "KeyD")];
        const heading = this.#yaw + Math.atan2(left, ahead);
        const sprints = this.#has("ShiftLeft") || this.#has("ShiftRight");
        /** @type {import("amble").Input} */
        const input = {
            move: ahead || left ? [Math.sin(heading), Math.cos(heading)] : [0, 0],
            viewYaw: this.#yaw,
            viewPitch: this.#pitch,
            gait: sprints ? "sprint" : this.switches.has("walk") ? "walk" : "run",
            facing: this.#facing(),
            crouch: this.switches.has("crouch"),
            jump: this.#has("Space"),
            roll: this.#has("KeyE"),
            ragdoll: this.#has("KeyG"),
        };
        this.#tapped.clear();
        return input;
    }
}
