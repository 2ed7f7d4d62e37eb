import { writeSetting } from "./archetype.js";
import { Character } from "./character.js";
import { Handle, runtime, Words } from "./runtime.js";
import { checkClass, checkNumber, type Vec3 } from "./values.js";

export interface Framing {
    firstPerson?: boolean;
    leftShoulder?: boolean;
    /** Goes straight to its position, with no lag or blend. Set it after a teleport. */
    cut?: boolean;
}

/** Where to draw from. The camera has no roll. */
export interface View {
    position: Vec3;
    yaw: number;
    /** Positive looks up. */
    pitch: number;
    /** From left to right, in radians. */
    fieldOfView: number;
    /** From 0 to 1 through the blend. Hide the character's head while it is above 0. */
    firstPerson: number;
}

const FLAGS = new Words("AMBLE_CAMERA_", ["firstPerson", "leftShoulder", "cut"]);

function headInWorld(character: Character): Vec3 {
    const { position, yaw } = character.motion;
    const [x, y, z] = character.pose.model.subarray(16 * character.archetype.head + 12);
    const [sine, cosine] = [Math.sin(yaw), Math.cos(yaw)];
    return [position[0] + x * cosine + z * sine, position[1] + y, position[2] - x * sine + z * cosine];
}

/** Follows a character from behind, over a shoulder or through its eyes, and keeps out of its world's walls. */
export class Camera {
    readonly #handle: Handle;

    constructor() {
        const { c } = runtime();
        const camera = runtime().attempt((error) => c.amble_camera_create(0, error));
        this.#handle = new Handle("Camera", camera, c.amble_camera_destroy);
    }

    /** Changes a setting whose name starts with "camera.". */
    set(name: string, value: number): void {
        writeSetting(runtime().c.amble_camera_set, this.#handle.use(), name, value);
    }

    /** Advances by `dt` seconds. The character's last input aims it. The first update is a cut. */
    update(dt: number, character: Character, framing: Framing = {}): View {
        checkNumber("dt", dt);
        checkClass("the camera's character", character, Character);
        const subject = runtime()
            .struct("amble_camera_subject")
            .write({
                flags: FLAGS.flags(framing),
                head: headInWorld(character),
                motion: character.motionStruct().address,
                input: character.inputStruct().address,
                collision: character.world?.collision() ?? 0,
            });
        const view = runtime().struct("amble_camera_view");
        runtime().c.amble_camera_update(this.#handle.use(), subject.address, dt, view.address);
        return {
            position: view.vector("position"),
            yaw: view.number("yaw"),
            pitch: view.number("pitch"),
            fieldOfView: view.number("field_of_view"),
            firstPerson: view.number("first_person"),
        };
    }

    dispose(): void {
        this.#handle.dispose();
    }
}
