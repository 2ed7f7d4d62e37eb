// Reading a GLB with other people's code: Khronos's validator, and three.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import validator from "gltf-validator";
import { AnimationMixer, Box3, LoopOnce, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const SEVERITY_WARNING = 1;

/** Fails on any error or warning. */
export async function validate(path) {
    const report = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
    const faults = report.issues.messages.filter((message) => message.severity <= SEVERITY_WARNING);
    assert.deepEqual(faults.slice(0, 5), []);
}

export function load(path) {
    // Node cannot decode images, and the validator has already looked at them.
    const blankTextures = () => ({ name: "blank_textures", loadTexture: async () => new Texture() });
    return new GLTFLoader().register(blankTextures).parseAsync(new Uint8Array(readFileSync(path)).buffer, "");
}

/** Gives a function that poses the scene at a time of a clip, and returns world positions by name. */
export function player(gltf) {
    const mixer = new AnimationMixer(gltf.scene);
    return (clip, time) => {
        const action = mixer.stopAllAction().clipAction(clip).setLoop(LoopOnce);
        action.clampWhenFinished = true;
        action.play();
        mixer.setTime(time);
        gltf.scene.updateMatrixWorld(true);
        const positions = new Map();
        // three.js changes a node's name to suit itself, and keeps the file's here.
        gltf.scene.traverse((node) => positions.set(node.userData.name, node.getWorldPosition(new Vector3())));
        return positions;
    };
}

/** The box round the skinned vertices as they are now posed. It is empty if there is no mesh. */
export function skinBounds(gltf) {
    return new Box3().setFromObject(gltf.scene, true);
}
