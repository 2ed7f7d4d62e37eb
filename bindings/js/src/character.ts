import { Archetype } from "./archetype.js";
import type { Pointer } from "./exports.js";
import type { Struct } from "./heap.js";
import { encodeInput, type Input } from "./input.js";
import { describeMesh } from "./mesh.js";
import type { CharacterEvent, Held, Motion, Pose } from "./results.js";
import { readEvent, readHeld, readMotion } from "./results.js";
import { Handle, runtime } from "./runtime.js";
import { checkBytes, checkClass, checkNumber, checkVector, refuse, type Vec3 } from "./values.js";
import { World } from "./world.js";

export interface Placement {
    /** The bottom of the capsule. */
    position?: Readonly<Vec3>;
    yaw?: number;
}

export interface CharacterOptions extends Placement {
    /** Without one, there is an endless floor at y = 0. */
    world?: World;
}

function writePlacement({ position = [0, 0, 0], yaw = 0 }: Placement): Pointer {
    if (!Array.from(checkVector("position", position, 3)).every(Number.isFinite))
        refuse("position", "finite", position);
    if (!Number.isFinite(yaw)) refuse("yaw", "a finite number", yaw);
    return runtime().struct("amble_placement").write({ position, yaw }).address;
}

export class Character {
    /** As the last tick left it. The arrays stay the same, and each tick overwrites them. */
    readonly pose: Pose;
    readonly world: World | null;
    #archetype: Archetype;
    #input: ReturnType<typeof encodeInput>;
    readonly #handle: Handle;
    /** Where C writes the pose's three arrays, one after another. */
    readonly #poseMemory: Pointer;
    readonly #poseFloats: Float32Array;

    /** Makes a character at rest. */
    constructor(archetype: Archetype, options: CharacterOptions = {}) {
        const { c, heap } = runtime();
        const address = checkClass("a character's archetype", archetype, Archetype).handle.use();
        this.#archetype = archetype;
        this.#input = encodeInput({}, archetype.pack);
        this.world = options.world ? checkClass("world", options.world, World) : null;
        this.world?.handle.use();

        const joints = archetype.pack.joints.length;
        const skinJoints = describeMesh(archetype.pack.handle.address).number("skin_joint_count");
        const floats = (this.#poseFloats = new Float32Array(10 * joints + 16 * (joints + skinJoints)));
        const [model, skin] = [10 * joints, (10 + 16) * joints];
        this.pose = {
            local: floats.subarray(0, model),
            model: floats.subarray(model, skin),
            skin: floats.subarray(skin),
        };

        const placement = writePlacement(options);
        const create = () => runtime().attempt((error) => c.amble_character_create(address, placement, error));
        this.#poseMemory = heap.allocate(floats.byteLength);
        // A stand-in makes the first pose, which leaves the character itself just as C would.
        const standIn = create();
        this.#tick(standIn, 0);
        c.amble_character_destroy(address, standIn);

        this.#handle = new Handle("Character", create(), (character) => {
            c.amble_character_destroy(this.#archetype.handle.address, character);
            c.free(this.#poseMemory);
            this.#archetype.handle.release();
            this.world?.handle.release();
        });
        archetype.handle.hold();
        this.world?.handle.hold();
    }

    get archetype(): Archetype {
        return this.#archetype;
    }

    /** Moves, animates and poses the character through `dt` seconds. A negative or non-finite step counts as 0. */
    tick(dt: number, input: Input = {}): void {
        const character = this.#handle.use();
        checkNumber("dt", dt);
        this.#input = encodeInput(input, this.#archetype.pack);
        this.#tick(character, dt);
    }

    #tick(character: Pointer, dt: number): void {
        const { c, heap, scratch } = runtime();
        const context = runtime()
            .struct("amble_context")
            .write({ dt, scratch, archetype: this.#archetype.handle.address, collision: this.world?.collision() ?? 0 });
        const start = this.#poseMemory;
        const pose = runtime()
            .struct("amble_pose")
            .write({
                local: start,
                model: start + this.pose.model.byteOffset,
                skin: start + this.pose.skin.byteOffset,
            });
        c.amble_tick(context.address, character, this.inputStruct().address, pose.address);
        this.#poseFloats.set(heap.views.f32.subarray(start / 4, start / 4 + this.#poseFloats.length));
    }

    /** A new copy each time. */
    get motion(): Motion {
        return readMotion(this.motionStruct());
    }

    /** Those of the last tick. */
    get events(): CharacterEvent[] {
        const [archetype, character] = [this.#archetype.handle.address, this.#handle.use()];
        const describe = (index: number, event: Pointer) =>
            runtime().c.amble_character_event(archetype, character, index, event);
        return runtime().list("amble_event", describe, readEvent);
    }

    /** Null if the hands are empty, as they are during a climb or a roll. */
    get held(): Held | null {
        const held = runtime().struct("amble_held");
        const holds = runtime().c.amble_character_held(this.#handle.use(), held.address);
        return holds ? readHeld(held, this.#archetype.pack) : null;
    }

    /** Moves the character at once. Its velocity and pose are kept, turned with it, and so is what you leave out. */
    teleport(placement: Placement): void {
        const now = this.motion;
        const { position = now.position, yaw = now.yaw } = placement;
        runtime().c.amble_character_teleport(this.#handle.use(), writePlacement({ position, yaw }));
    }

    /** Hands the character to another archetype of the same pack, and blends into its controller. */
    switchTo(archetype: Archetype): void {
        const to = checkClass("the archetype to switch to", archetype, Archetype).handle.use();
        const from = this.#archetype.handle;
        runtime().attempt((error) => runtime().c.amble_character_switch(from.address, to, this.#handle.use(), error));
        this.#archetype = archetype;
        archetype.handle.hold();
        from.release();
    }

    /** The whole state, as the same bytes that the C library writes on any platform. */
    save(): Uint8Array {
        const { c, heap } = runtime();
        const [archetype, character] = [this.#archetype.handle.address, this.#handle.use()];
        const size = c.amble_snapshot_size(archetype);
        const snapshot = heap.allocate(size);
        try {
            c.amble_character_save(archetype, character, snapshot);
            return heap.bytes(snapshot, size);
        } finally {
            c.free(snapshot);
        }
    }

    /** Takes what any character of the same pack, controller and release saved. `pose` follows at the next tick. */
    restore(snapshot: ArrayBuffer | ArrayBufferView): void {
        const { c, heap } = runtime();
        const [archetype, character] = [this.#archetype.handle.address, this.#handle.use()];
        const bytes = checkBytes("a snapshot", snapshot);
        runtime().attempt((error) =>
            heap.lend(bytes, (copy) => c.amble_character_restore(archetype, character, copy, bytes.length, error)),
        );
    }

    dispose(): void {
        this.#handle.dispose();
    }

    /** The last tick's input. @internal */
    inputStruct(): Struct {
        return runtime().struct("amble_input").write(this.#input);
    }

    /** @internal */
    motionStruct(): Struct {
        const motion = runtime().struct("amble_motion");
        runtime().c.amble_character_motion(this.#handle.use(), motion.address);
        return motion;
    }
}
