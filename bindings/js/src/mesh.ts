import type { Pointer } from "./exports.js";
import type { Struct } from "./heap.js";
import { runtime, Words } from "./runtime.js";

/** What a part's alpha does, as in glTF. */
export type AlphaMode = "opaque" | "mask" | "blend";

/** What a texture does outside coordinates from 0 to 1. */
export type Wrap = "repeat" | "clamp" | "mirror";

/** Triangles that share a material. Their colour is the product of the part's, the texture's and the vertices'. */
export interface MeshPart {
    firstIndex: number;
    indexCount: number;
    /** Linear red, green, blue and alpha. */
    color: [red: number, green: number, blue: number, alpha: number];
    /** The base colour texture as a PNG or JPEG file. Parts that share one have the same array. */
    image: Uint8Array | null;
    alphaMode: AlphaMode;
    /** With "mask", nothing is drawn where the alpha is below this. */
    alphaCutoff: number;
    doubleSided: boolean;
    wrap: [u: Wrap, v: Wrap];
    /** Whether the texture is magnified without smoothing, as pixel art is. */
    nearest: boolean;
}

/** Its skinning matrix is its joint's model matrix times its inverse bind matrix. */
export interface SkinJoint {
    /** An index into `Pack.joints`. */
    joint: number;
    /** 16 numbers, column by column. */
    inverseBind: number[];
}

/** A skinned mesh, as in the character's file. */
export interface Mesh {
    /** Three for each vertex. */
    positions: Float32Array;
    /** Three for each vertex. */
    normals: Float32Array;
    /** Two for each vertex, with 0, 0 at the top left of the image. */
    uvs: Float32Array;
    /** Linear red, green, blue and alpha for each vertex, or null if all are white. */
    colors: Float32Array | null;
    /** Four indices into `skin` for each vertex. */
    joints: Uint16Array;
    /** Four for each vertex, which sum to 1. */
    weights: Float32Array;
    /** Three for each triangle, counter-clockwise. */
    indices: Uint32Array;
    parts: MeshPart[];
    skin: SkinJoint[];
}

const ALPHA_MODES = new Words<AlphaMode>("AMBLE_ALPHA_", ["opaque", "mask", "blend"]);
const WRAPS = new Words<Wrap>("AMBLE_WRAP_", ["repeat", "clamp", "mirror"]);

function readParts(pack: Pointer): MeshPart[] {
    const { c, heap } = runtime();
    const images = new Map<Pointer, Uint8Array>();
    const read = (part: Struct): MeshPart => {
        const image = part.number("image");
        if (image && !images.has(image)) images.set(image, heap.bytes(image, part.number("image_size")));
        return {
            firstIndex: part.number("first_index"),
            indexCount: part.number("index_count"),
            color: part.numbers("color", 4) as MeshPart["color"],
            image: images.get(image) ?? null,
            alphaMode: ALPHA_MODES.decode(part.number("alpha_mode")),
            alphaCutoff: part.number("alpha_cutoff"),
            doubleSided: part.number("double_sided") !== 0,
            wrap: part.numbers("wrap", 2).map((wrap) => WRAPS.decode(wrap)) as MeshPart["wrap"],
            nearest: part.number("nearest") !== 0,
        };
    };
    return runtime().list("amble_mesh_part", (index, part) => c.amble_pack_mesh_part(pack, index, part), read);
}

function readSkin(pack: Pointer): SkinJoint[] {
    return runtime().list(
        "amble_skin_joint",
        (index, item) => runtime().c.amble_pack_skin_joint(pack, index, item),
        (item) => ({ joint: item.number("joint"), inverseBind: item.numbers("inverse_bind.m", 16) }),
    );
}

export function describeMesh(pack: Pointer): Struct {
    const mesh = runtime().struct("amble_mesh");
    runtime().c.amble_pack_mesh(pack, mesh.address);
    return mesh;
}

export function readMesh(pack: Pointer): Mesh | null {
    const { heap } = runtime();
    const mesh = describeMesh(pack);
    const count = mesh.number("vertex_count");
    if (count === 0) return null;
    const [first, stride] = [mesh.number("vertices"), heap.value("amble_vertex")];
    const column = <T extends Float32Array | Uint16Array>(Type: new (n: number) => T, name: string, width: number) => {
        const values = new Type(count * width);
        for (let i = 0; i < count; i++)
            values.set(heap.struct("amble_vertex", first + i * stride).numbers(name, width), i * width);
        return values;
    };
    const colors = mesh.number("colors");
    return {
        positions: column(Float32Array, "position", 3),
        normals: column(Float32Array, "normal", 3),
        uvs: column(Float32Array, "uv", 2),
        colors: colors ? new Float32Array(heap.bytes(colors, 16 * count).buffer) : null,
        joints: column(Uint16Array, "joints", 4),
        weights: column(Float32Array, "weights", 4),
        indices: new Uint32Array(heap.bytes(mesh.number("indices"), 4 * mesh.number("index_count")).buffer),
        parts: readParts(pack),
        skin: readSkin(pack),
    };
}
