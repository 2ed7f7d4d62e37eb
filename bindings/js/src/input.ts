import type { Pack } from "./pack.js";
import { Words } from "./runtime.js";
import { checkChoice, checkNumber, checkVector } from "./values.js";

export type Gait = "walk" | "run" | "sprint";
/** Turn toward travel; strafe; strafe and aim; or strafe with the body kept close to the view. */
export type Facing = "movement" | "view" | "aim" | "firstPerson";

/** What the player, or the computer, asks for in one tick. Keep a button true for as long as it is down. */
export interface Input {
    /** World x and z, of length up to 1. The length scales the top speed. */
    move?: readonly [x: number, z: number];
    /** Where the camera looks. */
    viewYaw?: number;
    /** Positive looks up. */
    viewPitch?: number;
    /** The default is "run". */
    gait?: Gait;
    /** The default is "movement". */
    facing?: Facing;
    /** What it holds: one of `Pack.overlays`. */
    overlay?: string;
    crouch?: boolean;
    /** Jumps in the tick in which it goes down, or climbs what is ahead. */
    jump?: boolean;
    /** Rolls in the tick in which it goes down. */
    roll?: boolean;
    /** From a run, slides in the tick in which it goes down. */
    slide?: boolean;
    /** Sinks to the ground, and gets up when it is let go. */
    ragdoll?: boolean;
}

const GAITS = new Words<Gait>("AMBLE_GAIT_", ["walk", "run", "sprint"]);
const FACINGS = new Words<Facing>("AMBLE_FACING_", ["movement", "view", "aim", "firstPerson"]);
const BUTTONS = new Words("AMBLE_BUTTON_", ["crouch", "jump", "roll", "ragdoll", "slide"]);

/** The fields of amble_input. @internal */
export function encodeInput(input: Input, pack: Pack) {
    return {
        move: Array.from(checkVector("move", input.move ?? [0, 0], 2)),
        view_yaw: checkNumber("viewYaw", input.viewYaw ?? 0),
        view_pitch: checkNumber("viewPitch", input.viewPitch ?? 0),
        gait: GAITS.encode("gait", input.gait ?? "run"),
        facing: FACINGS.encode("facing", input.facing ?? "movement"),
        overlay: checkChoice("overlay", input.overlay ?? "default", pack.overlays),
        buttons: BUTTONS.flags(input),
    };
}
