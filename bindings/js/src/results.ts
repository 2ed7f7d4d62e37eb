// What a character reports after a tick.
import type { Struct } from "./heap.js";
import type { Pack } from "./pack.js";
import { Words } from "./runtime.js";
import type { Transform, Vec3 } from "./values.js";

/** In the modes after "air", the stick does not move the capsule. Later releases may add modes. */
export type Mode = "ground" | "air" | "traverse" | "roll" | "ragdoll" | "getup" | "slide";

/** The capsule's state. */
export interface Motion {
    mode: Mode;
    /** The bottom of the capsule. */
    position: Vec3;
    /** On the ground, relative to what the character stands on. */
    velocity: Vec3;
    yaw: number;
    /** The body underfoot; 0 for the fixed world or none. */
    groundBody: number;
    crouched: boolean;
}

/**
 * The joints, in the order of `Pack.joints`. Model space has its origin at the bottom of the capsule and turns
 * with its yaw. Matrices go column by column.
 */
export interface Pose {
    /** 10 numbers for each joint, relative to its parent: translation, rotation and scale. */
    readonly local: Float32Array;
    /** 16 for each joint, in model space. */
    readonly model: Float32Array;
    /** 16 for each of `Mesh.skin`: they take the mesh's vertices to model space. */
    readonly skin: Float32Array;
}

interface EventBase {
    /** Its own among the character's events, and the same if a rollback plays it again. */
    id: bigint;
    /** A footstep's position; otherwise the capsule's bottom. */
    position: Vec3;
}

/** Skip kinds that you do not know: later releases may add some. */
export type CharacterEvent =
    | (EventBase & { kind: "footstep"; foot: "left" | "right"; surface: number })
    | (EventBase & { kind: "clip"; name: string; duration: number })
    | (EventBase & { kind: "window_end"; name: string })
    | (EventBase & { kind: "crush"; body: number });

/** An object in a character's hand. */
export interface Held {
    /** Whose object it is. During a change, the old overlay's until that has been put away. */
    overlay: string;
    /** From 0 to 1, as it is taken out. Fade or scale the object by it. */
    presence: number;
    /** From 0 to 1, as it is raised. At 1 it points along the view. */
    aiming: number;
    /** Where it is in model space, with +Z the way it points. */
    model: Transform;
}

const MODES = new Words<Mode>("AMBLE_MODE_", ["ground", "air", "traverse", "roll", "ragdoll", "getup", "slide"]);
const EVENTS = new Words("AMBLE_EVENT_", ["clip", "footstep", "crush", "window_end"]);

/** @internal */
export function readMotion(motion: Struct): Motion {
    return {
        mode: MODES.decode(motion.number("mode")),
        position: motion.vector("position"),
        velocity: motion.vector("velocity"),
        yaw: motion.number("yaw"),
        groundBody: motion.number("ground_body"),
        crouched: motion.number("crouched") !== 0,
    };
}

/** @internal */
export function readEvent(event: Struct): CharacterEvent {
    const kind = EVENTS.decode(event.number("kind"));
    const base = { id: event.bigint("id"), position: event.vector("position") };
    if (kind === "clip") return { kind, name: event.text("name"), duration: event.number("duration"), ...base };
    if (kind === "window_end") return { kind, name: event.text("name"), ...base };
    if (kind === "crush") return { kind, body: event.number("body"), ...base };
    return { kind, foot: event.number("foot") ? "right" : "left", surface: event.number("surface"), ...base };
}

/** @internal */
export function readHeld(held: Struct, pack: Pack): Held {
    return {
        overlay: pack.overlays[held.number("overlay")],
        presence: held.number("presence"),
        aiming: held.number("aiming"),
        model: held.transform("model"),
    };
}
