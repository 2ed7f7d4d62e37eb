// three-vrm keeps a second, "normalized" rig in the scene, and its `vrm.update()` poses the real bones from that one.
// So a figure poses both.
import * as THREE from "three";
import type { Pack } from "./pack.js";
import { matrixWithin } from "./three_joints.js";

const SEGMENTS = ["Proximal", "Intermediate", "Distal"];
const LIMBS = [
    ...["UpperLeg", "LowerLeg", "Foot", "Toes", "Shoulder", "UpperArm", "LowerArm", "Hand"],
    ...["ThumbMetacarpal", "ThumbProximal", "ThumbDistal"],
    ...["Index", "Middle", "Ring", "Little"].flatMap((finger) => SEGMENTS.map((segment) => finger + segment)),
];
/** Of bones that rest at one position, the earlier here is the earlier in the normalized rig. */
const BONES = [
    ...["hips", "spine", "chest", "upperChest", "neck", "head"],
    ...["left", "right"].flatMap((side) => LIMBS.map((bone) => side + bone)),
];
const SAME_POSITION = 1e-4;

/** A real bone, and the normalized one whose rotation is the bone's turn from rest along the model's axes. */
interface BonePair {
    bone: THREE.Object3D;
    normalized: THREE.Object3D;
    /** These two go on either side of the bone's local rotation. */
    before: THREE.Quaternion;
    after: THREE.Quaternion;
}

export class NormalizedRig {
    readonly #root: THREE.Object3D;
    readonly #hips: THREE.Object3D | null;
    readonly #pairs: BonePair[] = [];

    /** Null unless three-vrm loaded the scene, which must still be in its rest pose. */
    static find(pack: Pack, scene: THREE.Object3D, joints: readonly (THREE.Object3D | null)[]): NormalizedRig | null {
        const root = scene.getObjectByName("VRMHumanoidRig");
        const bones = BONES.map((name) => joints[pack.bone(name)] ?? null);
        return root ? new NormalizedRig(root, bones) : null;
    }

    private constructor(root: THREE.Object3D, bones: (THREE.Object3D | null)[]) {
        this.#root = root;
        this.#hips = bones[0];
        const free = new Map<THREE.Object3D, THREE.Vector3>();
        root.traverse((node) => free.set(node, this.#positionOf(node)));
        for (const bone of bones) {
            if (!bone) continue;
            const position = this.#positionOf(bone);
            const [normalized] =
                [...free].find(
                    ([node, other]) =>
                        node.name === `Normalized_${bone.name}` && other.distanceTo(position) < SAME_POSITION,
                ) ?? [];
            if (!normalized) continue;
            free.delete(normalized);
            const before = new THREE.Quaternion();
            matrixWithin(bone.parent, root.parent).decompose(new THREE.Vector3(), before, new THREE.Vector3());
            this.#pairs.push({ bone, normalized, before, after: before.clone().multiply(bone.quaternion).invert() });
        }
    }

    #positionOf(node: THREE.Object3D): THREE.Vector3 {
        return new THREE.Vector3().setFromMatrixPosition(matrixWithin(node, this.#root.parent));
    }

    /** Takes the pose that the real bones now have. */
    follow(): void {
        for (const { bone, normalized, before, after } of this.#pairs) {
            normalized.quaternion.multiplyQuaternions(before, bone.quaternion).multiply(after);
            if (bone === this.#hips) normalized.position.copy(this.#positionOf(bone));
        }
    }
}
