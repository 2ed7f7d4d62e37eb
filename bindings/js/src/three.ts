// The three.js adapter.
import * as THREE from "three";
import type { View } from "./camera.js";
import type { Character } from "./character.js";
import { Pack } from "./pack.js";
import type { Pose } from "./results.js";
import { findJoints, matrixWithin } from "./three_joints.js";
import { buildBones, buildSkinnedMesh, place } from "./three_mesh.js";
import { NormalizedRig } from "./three_vrm.js";
import { AmbleError, checkClass, refuse } from "./values.js";
import type { Triangles } from "./world.js";

/** A scene that lacks one of these is some other character's. */
const NEEDED_BONES = ["hips", "head", "leftHand", "rightHand", "leftFoot", "rightFoot"];

/** A node, and the joint that drives it. */
interface Link {
    node: THREE.Object3D;
    joint: number;
    /** Whether the node hangs where the joint does, so that the local transform serves as it is. */
    sameParent: boolean;
}

/** Draws a character in three.js. */
export class Figure {
    /** Add this to your scene. It stands at the bottom of the capsule, and turns with it. */
    readonly object: THREE.Group;
    /** The node for each of `Pack.joints`, or null where your scene has none. */
    readonly joints: readonly (THREE.Object3D | null)[];
    /** Add a held object to this, pointing along +Z. It grows as it is taken out, and is hidden in empty hands. */
    readonly socket = new THREE.Group();
    readonly #pack: Pack;
    /** Parents come before their children. */
    readonly #links: Link[] = [];
    readonly #normalizedRig: NormalizedRig | null;
    #resources: { dispose(): void }[] = [];

    /** Builds bones and a SkinnedMesh from the pack's own mesh, colours and textures. */
    static async fromPack(pack: Pack): Promise<Figure> {
        const mesh = checkClass("a figure's pack", pack, Pack).readMesh();
        if (!mesh) throw new AmbleError("the pack has no mesh: bake it with --character, or use Figure.fromScene");
        const object = new THREE.Group();
        const bones = buildBones(pack, object);
        const { skinned, resources } = await buildSkinnedMesh(mesh, bones);
        const figure = new Figure(pack, object.add(skinned), bones);
        figure.#resources = resources;
        return figure;
    }

    /** Drives your own copy of the pack's character, such as `gltf.scene` or `vrm.scene`, still in its rest pose. */
    static fromScene(pack: Pack, scene: THREE.Object3D): Figure {
        checkClass("a figure's pack", pack, Pack);
        if (!scene?.isObject3D) refuse("a figure's scene", "an Object3D, such as gltf.scene", scene);
        const joints = findJoints(pack, scene);
        const missing = NEEDED_BONES.map((bone) => pack.bone(bone)).filter((joint) => !joints[joint]);
        if (missing.length > 0) {
            const names = missing.map((joint) => `"${pack.joints[joint].name}"`).join(", ");
            throw new AmbleError(`the scene lacks the joints ${names}: bake the pack with its file as --character`);
        }
        return new Figure(pack, new THREE.Group().add(scene), joints);
    }

    private constructor(pack: Pack, object: THREE.Group, joints: (THREE.Object3D | null)[]) {
        this.#pack = pack;
        this.object = object.add(this.socket);
        this.joints = joints;
        this.socket.visible = false;
        this.#normalizedRig = NormalizedRig.find(pack, object, joints);
        object.traverse((node) => {
            // three.js measures a skinned mesh once, and a climb or a fall leaves those bounds.
            if ("isSkinnedMesh" in node) node.frustumCulled = false;
            const joint = joints.indexOf(node);
            if (joint < 0) return;
            const { parent } = pack.joints[joint];
            this.#links.push({ node, joint, sameParent: node.parent === (parent < 0 ? object : joints[parent]) });
        });
    }

    /** Takes the character's position, pose and held object from its last tick. */
    update(character: Character): void {
        if (character?.archetype?.pack !== this.#pack) refuse("the character", "one of the figure's pack", character);
        const { motion, held, pose } = character;
        this.object.position.fromArray(motion.position);
        this.object.rotation.set(0, motion.yaw, 0);
        for (const link of this.#links) this.#poseNode(link, pose);
        this.#normalizedRig?.follow();
        this.socket.visible = held !== null;
        if (held) {
            place(this.socket, held.model);
            this.socket.scale.multiplyScalar(held.presence);
        }
    }

    #poseNode({ node, joint, sameParent }: Link, pose: Pose): void {
        if (sameParent) {
            node.position.fromArray(pose.local, 10 * joint);
            node.quaternion.fromArray(pose.local, 10 * joint + 3);
            node.scale.fromArray(pose.local, 10 * joint + 7);
            return;
        }
        const parentModel = matrixWithin(node.parent, this.object);
        const model = new THREE.Matrix4().fromArray(pose.model, 16 * joint);
        parentModel.invert().multiply(model).decompose(node.position, node.quaternion, node.scale);
    }

    /** Takes the figure out of the scene, and frees what `fromPack` made. Your own meshes stay yours. */
    dispose(): void {
        this.object.removeFromParent();
        for (const resource of this.#resources.splice(0)) resource.dispose();
    }
}

/** Gives a camera a view's position, direction and field of view. Set its `aspect` first. */
export function applyView(camera: THREE.PerspectiveCamera, view: View): void {
    camera.position.fromArray(view.position);
    // A three.js camera looks along its own -Z, and its field of view runs from top to bottom.
    camera.rotation.set(view.pitch, view.yaw + Math.PI, 0, "YXZ");
    camera.fov = THREE.MathUtils.radToDeg(2 * Math.atan(Math.tan(view.fieldOfView / 2) / camera.aspect));
    camera.updateProjectionMatrix();
}

function worldMatrices(mesh: THREE.Mesh): THREE.Matrix4[] {
    if (!("isInstancedMesh" in mesh)) return [mesh.matrixWorld];
    const { count, instanceMatrix } = mesh as THREE.InstancedMesh;
    return Array.from({ length: count }, (_, i) =>
        new THREE.Matrix4().fromArray(instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld),
    );
}

/** Every mesh in and under an object, where it now is in the world, for `World.addTriangles`. */
export function trianglesOf(object: THREE.Object3D): Triangles {
    const vertices: number[] = [];
    const point = new THREE.Vector3();
    object.updateWorldMatrix(true, true);
    object.traverse((node) => {
        if (!("isMesh" in node)) return;
        const mesh = node as THREE.Mesh;
        const { index, attributes } = mesh.geometry;
        const corners = (index ?? attributes.position)?.count ?? 0;
        for (const matrix of worldMatrices(mesh))
            for (let corner = 0; corner < corners - (corners % 3); corner++) {
                mesh.getVertexPosition(index ? index.getX(corner) : corner, point).applyMatrix4(matrix);
                vertices.push(point.x, point.y, point.z);
            }
    });
    return { vertices };
}
