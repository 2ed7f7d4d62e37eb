// Finding a pack's joints among the nodes of a host's own scene.
import * as THREE from "three";
import type { Joint, Pack } from "./pack.js";

/** These add to a similarity, in which a node that has only a joint's name counts 1, and an exact match 2. */
const FOR_SAME_PARENT = 1.5;
const FOR_BEING_A_BONE = 0.25;

/** A joint, and those that hang from it. */
interface Branch {
    index: number;
    joint: Joint;
    /** What a loader may have called its node. */
    names: Set<string>;
    children: Branch[];
    size: number;
}

/** The top joints. */
function branchesOf(pack: Pack): Branch[] {
    const tops: Branch[] = [];
    const branches = pack.joints.map((joint, index): Branch => {
        const names = [joint.name, joint.sourceName];
        const sanitized = names.map((name) => THREE.PropertyBinding.sanitizeNodeName(name));
        return { index, joint, names: new Set([...names, ...sanitized.filter(Boolean)]), children: [], size: 1 };
    });
    for (const branch of [...branches].reverse()) {
        const parent: Branch | undefined = branches[branch.joint.parent];
        (parent?.children ?? tops).unshift(branch);
        if (parent) parent.size += branch.size;
    }
    return tops;
}

/**
 * GLTFLoader changes names to make them unique and plain, and keeps the file's own in userData. A node that had none
 * is left with none, unless it is a mesh.
 */
function hasName({ names }: Branch, node: THREE.Object3D): boolean {
    const own: unknown = node.userData.name;
    if (typeof own === "string") return names.has(own.split("\0")[0]);
    return names.has(node.name) || (names.has("") && "isMesh" in node);
}

/** How well a node and all below it stand for a joint and all below it, by names and by where each rests. */
function similarity(branch: Branch, node: THREE.Object3D): number {
    if (!hasName(branch, node)) return 0;
    const { translation, rotation } = branch.joint.rest;
    const distance = node.position.distanceTo(new THREE.Vector3(...translation));
    const angle = node.quaternion.angleTo(new THREE.Quaternion(...rotation));
    let sum = 1 + 1 / (1 + distance + angle / 100);
    for (const child of branch.children) sum += Math.max(0, ...node.children.map((other) => similarity(child, other)));
    return sum;
}

/** The node of each joint, or null. Where a name is shared or missing, the shape of the tree decides. */
export function findJoints(pack: Pack, scene: THREE.Object3D): (THREE.Object3D | null)[] {
    const found: (THREE.Object3D | null)[] = pack.joints.map(() => null);
    const free = new Set<THREE.Object3D>();
    scene.traverse((node) => free.add(node));

    const choose = (branch: Branch, parent: THREE.Object3D | null) => {
        let [best, most] = [null as THREE.Object3D | null, 0];
        for (const node of free) {
            const isChild = parent !== null && node.parent === parent;
            // With no name to go by, only a child of the parent's node will do.
            if (!hasName(branch, node) || (parent && !isChild && !branch.joint.sourceName)) continue;
            const score =
                similarity(branch, node) + (isChild ? FOR_SAME_PARENT : 0) + ("isBone" in node ? FOR_BEING_A_BONE : 0);
            if (score > most) [best, most] = [node, score];
        }
        return best;
    };
    // A larger branch is surer of its node, so it chooses first. So does a bone before a mesh that took its name.
    const isRenamed = ({ joint }: Branch) => Number(joint.name !== joint.sourceName);
    const visit = (siblings: Branch[], parent: THREE.Object3D | null) => {
        for (const branch of siblings.sort((a, b) => b.size - a.size || isRenamed(a) - isRenamed(b))) {
            const node = (found[branch.index] = choose(branch, parent));
            if (node) free.delete(node);
            visit(branch.children, node);
        }
    };
    visit(branchesOf(pack), null);
    return found;
}

/** From a node's space to that of one of its ancestors. */
export function matrixWithin(node: THREE.Object3D | null, ancestor: THREE.Object3D | null): THREE.Matrix4 {
    const matrix = new THREE.Matrix4();
    for (let above = node; above && above !== ancestor; above = above.parent) {
        if (above.matrixAutoUpdate) above.updateMatrix();
        matrix.premultiply(above.matrix);
    }
    return matrix;
}
