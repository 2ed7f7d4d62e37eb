import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Archetype, Camera, Character, init, Pack, starterPackUrl, World } from "amble";
import { applyView, Figure, trianglesOf } from "amble/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { assertNear, DT, jointPosition, native, play } from "./support.js";

await init();
const pack = await Pack.load(starterPackUrl);
const character = new Character(new Archetype(pack, { controller: "layered" }), { position: [4, 0, -3] });
play(character, 1.3, { move: [0.6, -0.8], overlay: "torch" });

native("starter", "-o", "mannequin.glb");
const loadScene = async () =>
    (await new GLTFLoader().parseAsync(new Uint8Array(readFileSync("mannequin.glb")).buffer, "")).scene;

/** @param {Figure} figure */
function assertBonesMatch(figure) {
    figure.update(character);
    figure.object.updateMatrixWorld();
    figure.joints.forEach((node, joint) => {
        if (!node) return;
        assertNear(
            new THREE.Vector3().setFromMatrixPosition(node.matrixWorld).toArray(),
            jointPosition(character, joint),
            1e-4,
            node.name,
        );
        const model = figure.object.matrixWorld.clone().invert().multiply(node.matrixWorld);
        assertNear(model.elements, character.pose.model.subarray(16 * joint, 16 * joint + 16), 1e-4, node.name);
    });
}

test("a figure from the pack has the library's bones and skin", async () => {
    const figure = await Figure.fromPack(pack);
    assert.ok(figure.joints.every((node) => node instanceof THREE.Bone));
    assertBonesMatch(figure);
    const skinned = figure.object.children.find((child) => child instanceof THREE.SkinnedMesh);
    const mesh = pack.readMesh();
    assert.ok(skinned && mesh && mesh.positions.length > 3000);
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex += 7) {
        const expected = new THREE.Vector3();
        for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
            const skin = new THREE.Matrix4().fromArray(character.pose.skin, 16 * mesh.joints[i]);
            expected.addScaledVector(
                new THREE.Vector3().fromArray(mesh.positions, 3 * vertex).applyMatrix4(skin),
                mesh.weights[i],
            );
        }
        assertNear(skinned.getVertexPosition(vertex, new THREE.Vector3()).toArray(), expected.toArray(), 1e-4);
    }
    assert.ok(figure.socket.visible);
    assertNear(
        figure.socket.getWorldPosition(new THREE.Vector3()).toArray(),
        jointPosition(character, pack.bone("leftHand")),
        0.15,
    );
});

test("a glTF scene is driven by its joints' names", async () => {
    const figure = Figure.fromScene(pack, await loadScene());
    assert.ok(figure.joints.every(Boolean));
    assertBonesMatch(figure);
});

test("a scene may be scaled, hang its joints elsewhere and lack some", async () => {
    const scene = await loadScene();
    const node = (/** @type {string} */ name) => scene.getObjectByName(name) ?? assert.fail(name);
    scene.scale.setScalar(0.01);
    scene.rotation.x = 1;
    node("foot_r").add(node("thigh_l"));
    Object.assign(node("spine_02"), { name: "extra", userData: {} });
    const figure = Figure.fromScene(pack, scene);
    assert.equal(figure.joints.filter((joint) => !joint).length, 1);
    assertBonesMatch(figure);
    node("hand_l").removeFromParent();
    assert.throws(() => Figure.fromScene(pack, scene), /lacks the joints "hand_l"/);
});

test("a three.js camera looks where the view does, and as wide", () => {
    const [yaw, pitch] = [0.7, -0.3];
    character.tick(DT, { viewYaw: yaw, viewPitch: pitch });
    const view = new Camera().update(DT, character);
    const camera = new THREE.PerspectiveCamera(50, 2);
    applyView(camera, view);
    const ahead = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    assertNear(camera.getWorldDirection(new THREE.Vector3()).toArray(), ahead, 1e-6);
    assertNear([camera.projectionMatrix.elements[0]], [1 / Math.tan(view.fieldOfView / 2)], 1e-6);
});

test("meshes and instances become solid where they are drawn", () => {
    const instances = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), undefined, 2);
    instances.setMatrixAt(1, new THREE.Matrix4().makeTranslation(10, 1, 0));
    const level = new THREE.Group().add(instances, new THREE.Mesh(new THREE.BoxGeometry(2, 1, 2)).translateX(-10));
    level.position.y = 3;
    const world = new World();
    world.addTriangles(trianglesOf(level));
    for (const [x, top] of [
        [0, 4],
        [10, 5],
        [-10, 3.5],
    ]) {
        const faller = new Character(character.archetype, { world, position: [x, 6, 0] });
        play(faller, 1.5);
        assertNear(faller.motion.position, [x, top, 0], 0.03);
    }
});
