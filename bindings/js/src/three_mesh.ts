// A three.js skeleton and SkinnedMesh, made from a pack.
import * as THREE from "three";
import type { Mesh, MeshPart } from "./mesh.js";
import type { Pack } from "./pack.js";
import { AmbleError, type Transform } from "./values.js";

const WRAPPINGS = {
    repeat: THREE.RepeatWrapping,
    clamp: THREE.ClampToEdgeWrapping,
    mirror: THREE.MirroredRepeatWrapping,
};

export function place(object: THREE.Object3D, { translation, rotation, scale }: Transform): void {
    object.position.fromArray(translation);
    object.quaternion.fromArray(rotation);
    object.scale.fromArray(scale);
}

export function buildBones(pack: Pack, root: THREE.Object3D): THREE.Bone[] {
    const bones: THREE.Bone[] = [];
    for (const { name, parent, rest } of pack.joints) {
        const bone = new THREE.Bone();
        bone.name = name;
        place(bone, rest);
        (bones[parent] ?? root).add(bone);
        bones.push(bone);
    }
    return bones;
}

function buildGeometry(mesh: Mesh): THREE.BufferGeometry {
    const geometry = new THREE.BufferGeometry()
        .setAttribute("position", new THREE.BufferAttribute(mesh.positions, 3))
        .setAttribute("normal", new THREE.BufferAttribute(mesh.normals, 3))
        .setAttribute("uv", new THREE.BufferAttribute(mesh.uvs, 2))
        .setAttribute("skinIndex", new THREE.BufferAttribute(mesh.joints, 4))
        .setAttribute("skinWeight", new THREE.BufferAttribute(mesh.weights, 4))
        .setIndex(new THREE.BufferAttribute(mesh.indices, 1));
    if (mesh.colors) geometry.setAttribute("color", new THREE.BufferAttribute(mesh.colors, 4));
    mesh.parts.forEach((part, index) => geometry.addGroup(part.firstIndex, part.indexCount, index));
    return geometry;
}

async function decode(image: Uint8Array): Promise<THREE.Texture> {
    const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
    const bitmap = await createImageBitmap(new Blob([image.slice()]), options).catch((cause: Error) => {
        throw new AmbleError(`one of the pack's images cannot be decoded: ${cause.message}`, { cause });
    });
    const texture = new THREE.Texture(bitmap);
    texture.colorSpace = THREE.SRGBColorSpace;
    texture.flipY = false;
    return texture;
}

/** Copies share their image, and those with equal samplers share it on the graphics card too. */
function withSampler(texture: THREE.Texture, { wrap, nearest }: MeshPart): THREE.Texture {
    const copy = texture.clone();
    [copy.wrapS, copy.wrapT] = wrap.map((mode) => WRAPPINGS[mode]);
    copy.magFilter = nearest ? THREE.NearestFilter : THREE.LinearFilter;
    copy.needsUpdate = true;
    return copy;
}

/** Node decodes no images, so there the materials have only their colours. */
async function buildMaterials({ parts, colors }: Mesh): Promise<THREE.MeshStandardMaterial[]> {
    const textures = new Map<Uint8Array | null, THREE.Texture>();
    for (const { image } of parts)
        if (image && !textures.has(image) && typeof createImageBitmap === "function")
            textures.set(image, await decode(image));
    return parts.map((part) => {
        const [red, green, blue, alpha] = part.color;
        const texture = textures.get(part.image);
        return new THREE.MeshStandardMaterial({
            color: new THREE.Color(red, green, blue),
            opacity: alpha,
            transparent: part.alphaMode === "blend",
            depthWrite: part.alphaMode !== "blend",
            alphaTest: part.alphaMode === "mask" ? part.alphaCutoff : 0,
            side: part.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
            vertexColors: colors !== null,
            map: texture ? withSampler(texture, part) : null,
            roughness: 0.6,
        });
    });
}

/** Also returns what is to be disposed of with it. */
export async function buildSkinnedMesh(mesh: Mesh, bones: THREE.Bone[]) {
    const materials = await buildMaterials(mesh);
    const skinned = new THREE.SkinnedMesh(buildGeometry(mesh), materials);
    const skeleton = new THREE.Skeleton(
        mesh.skin.map(({ joint }) => bones[joint]),
        mesh.skin.map(({ inverseBind }) => new THREE.Matrix4().fromArray(inverseBind)),
    );
    skinned.bind(skeleton, new THREE.Matrix4());
    skinned.castShadow = skinned.receiveShadow = true;
    const textures = materials.flatMap(({ map }) => map ?? []);
    return { skinned, resources: [skinned.geometry, skeleton, ...materials, ...textures] };
}
