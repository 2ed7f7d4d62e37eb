import { readBytes } from "./files.js";
import { type Mesh, readMesh } from "./mesh.js";
import { Handle, runtime } from "./runtime.js";
import { checkBytes, checkClass, type Transform } from "./values.js";

/** Where the package keeps the starter pack: a mannequin with a full set of clips. */
export const starterPackUrl: URL = new URL("./starter.amble", import.meta.url);

export interface Joint {
    /** As in the character's file, but made unique and not empty. */
    readonly name: string;
    /** The file's own, which may be empty or shared. For a joint that the baker added, `name`. */
    readonly sourceName: string;
    /** Its index in a glTF or VRM file's `nodes`, or -1. */
    readonly sourceNode: number;
    /** An earlier index, or -1 for a top joint. */
    readonly parent: number;
    /** Relative to the parent, standing upright at the origin and facing +Z. */
    readonly rest: Transform;
}

function readPack(bytes: ArrayBuffer | ArrayBufferView, name: string): Handle {
    const { c, heap } = runtime();
    const data = checkBytes("a pack's bytes", bytes);
    const pack = runtime().attempt((error) =>
        heap.lend(data, (copy) =>
            heap.lend(String(name), (text) => c.amble_pack_read(copy, data.length, text, 0, error)),
        ),
    );
    return new Handle("Pack", pack, c.amble_pack_destroy);
}

/** A skeleton, its mesh and its clips, as `amble bake` writes them. */
export class Pack {
    readonly joints: readonly Joint[];
    /** The names that `Input.overlay` takes. The first is "default". */
    readonly overlays: readonly string[];
    /** @internal */
    readonly handle: Handle;

    /** Loads from a URL or, in Node, a path. */
    static async load(source: string | URL): Promise<Pack> {
        return new Pack(await readBytes(source), String(source));
    }

    /** A pack in which `body` plays the clips of `clips`. Both last for as long as it does. */
    static join(clips: Pack, body: Pack): Pack {
        const { c } = runtime();
        const parts = [checkClass("the clips", clips, Pack).handle, checkClass("the body", body, Pack).handle];
        const joined = runtime().attempt((error) => c.amble_pack_join(parts[0].use(), parts[1].use(), 0, error));
        for (const part of parts) part.hold();
        return new Pack(
            new Handle("Pack", joined, () => {
                c.amble_pack_destroy(joined);
                for (const part of parts) part.release();
            }),
        );
    }

    /** Copies and validates a pack's bytes. Messages call it by `name`. */
    constructor(bytes: ArrayBuffer | ArrayBufferView, name?: string);
    /** @internal */
    constructor(handle: Handle);
    constructor(source: ArrayBuffer | ArrayBufferView | Handle, name = "the pack") {
        const { c } = runtime();
        this.handle = source instanceof Handle ? source : readPack(source, name);
        const pack = this.handle.address;
        this.joints = runtime().list(
            "amble_joint",
            (index, joint) => c.amble_pack_joint(pack, index, joint),
            (joint) => ({
                name: joint.text("name"),
                sourceName: joint.text("source_name"),
                sourceNode: joint.number("source_node"),
                parent: joint.number("parent"),
                rest: joint.transform("rest"),
            }),
        );
        this.overlays = runtime().list(
            "amble_overlay",
            (index, overlay) => c.amble_pack_overlay(pack, index, overlay),
            (overlay) => overlay.text("name"),
        );
    }

    /** The index of the joint that plays a VRM humanoid bone, such as "leftHand", or -1. */
    bone(name: string): number {
        const { c, heap } = runtime();
        return heap.lend(String(name), (text) => c.amble_pack_find_bone(this.handle.use(), text));
    }

    /** A new copy of the mesh, or null if the pack has none. */
    readMesh(): Mesh | null {
        return readMesh(this.handle.use());
    }

    /** Frees the pack, once its archetypes have gone too. */
    dispose(): void {
        this.handle.dispose();
    }
}
