// The example module's spring bones, as `amble run` exports them, against three-vrm's on the same body.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { native } from "./support.js";

const TICKS = 300;
const INPUT = [
    { t: 0.5, move: [0, 1] },
    { t: 1.5, move: [1, 0], gait: "sprint" },
    { t: 2.5, do: "jump" },
    { t: 4, move: [0, 0] },
];

/** @param {string} path */
function load(path) {
    const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
    return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

test("a ponytail and a skirt swing as three-vrm swings them", async (context) => {
    native("starter", "--dressed", "-o", "dressed.glb");
    native("bake", "--character", "dressed.glb", "-o", "dressed.amble");
    writeFileSync("dressed.json", JSON.stringify({ duration: TICKS / 60, input: INPUT }));
    native("run", "dressed.json", "--pack", "dressed.amble", "-o", "dressed_run.glb");
    const [theirs, ours] = await Promise.all([load("dressed.glb"), load("dressed_run.glb")]);
    const springs = theirs.userData.vrmSpringBoneManager;
    // three-vrm measures a link to where its end was before the links above it moved. The specification's
    // links keep their length.
    for (const joint of springs.joints) {
        const update = joint.update.bind(joint);
        joint.update = (/** @type {number} */ dt) => {
            joint.child.matrixWorld.multiplyMatrices(joint.bone.matrixWorld, joint.child.matrix);
            update(dt);
        };
    }
    const mixer = new THREE.AnimationMixer(ours.scene);
    mixer.clipAction(ours.animations[0]).play();
    const twinOf = (/** @type {THREE.Object3D} */ node) => ours.scene.getObjectByName(node.name) ?? assert.fail();
    const root = theirs.scene.getObjectByName("root") ?? assert.fail();

    let worst = 0;
    let widest = 0;
    for (let tick = 1; tick < TICKS; tick++) {
        mixer.setTime(tick / 60);
        ours.scene.updateMatrixWorld();
        root.traverse((node) => {
            if (/^(ponytail|skirt)/.test(node.name)) return;
            const twin = twinOf(node);
            (node === root ? twin.matrixWorld : twin.matrix).decompose(node.position, node.quaternion, node.scale);
        });
        theirs.scene.updateMatrixWorld();
        if (tick === 1) {
            springs.reset();
            continue;
        }
        springs.update(1 / 60);
        for (const { bone, child } of springs.joints) {
            const twin = twinOf(bone);
            const tail = child.position.clone().applyMatrix4(bone.matrixWorld);
            worst = Math.max(worst, tail.distanceTo(child.position.clone().applyMatrix4(twin.matrixWorld)));
            widest = Math.max(widest, twin.quaternion.angleTo(new THREE.Quaternion()));
        }
    }
    context.diagnostic(`the tails differ by at most ${(1000 * worst).toFixed(3)} mm`);
    assert.ok(widest > 0.5, `the widest swing is ${widest} radians`);
    assert.ok(worst < 0.001, `a tail is ${worst} m from three-vrm's`);
});
