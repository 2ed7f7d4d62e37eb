// Characters' own files: baked by the native program, and loaded beside their packs by three.js and three-vrm.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { Archetype, Character, init, Pack, starterPackUrl } from "amble";
import { Figure } from "amble/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { assertNear, CONTROLLERS, DT, jointPosition, native, play } from "./support.js";

/**
 * @typedef {{name?: string, translation: number[], rotation?: number[], children?: number[], extensions?: object}} Node
 */
/** @typedef {{json: any, nodes: Node[], binary: Buffer, index: (name: string) => number}} Model */

await init();
native("starter", "-o", "own.glb");
const starter = await Pack.load(starterPackUrl);
const TRUNK = ["hips", "spine", "chest", "upperChest", "neck", "head"];
const LIMBS = ["UpperLeg", "LowerLeg", "Foot", "Toes", "Shoulder", "UpperArm", "LowerArm", "Hand"];
const BONES = [...TRUNK, ...["left", "right"].flatMap((side) => LIMBS.map((bone) => side + bone))];

/** Bakes the mannequin as changed, and loads the same file. @param {(model: Model) => void} change */
async function bakeAndLoad(change) {
    const glb = readFileSync("own.glb");
    const end = 20 + glb.readUInt32LE(12);
    const json = JSON.parse(glb.subarray(20, end).toString());
    delete json.animations;
    const names = json.nodes.map((/** @type {Node} */ node) => node.name);
    const binary = glb.subarray(end + 8);
    change({ json, nodes: json.nodes, binary, index: (name) => names.indexOf(name) });
    const text = JSON.stringify(json);
    const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const file = Buffer.concat([glb.subarray(0, 20), chunk, glb.subarray(end)]);
    file.writeUInt32LE(file.length, 8);
    file.writeUInt32LE(chunk.length, 12);
    writeFileSync("changed.glb", file);
    native("bake", "--character", "changed.glb", "-o", "changed.amble");
    const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
    const gltf = await loader.parseAsync(new Uint8Array(file).buffer, "");
    return { pack: await Pack.load("changed.amble"), gltf, nodes: await gltf.parser.getDependencies("node") };
}

/** The numbers of an accessor of floats, to be changed in place. @param {Model} model @param {number} index */
function floatsOf({ json, binary }, index) {
    const { bufferView, byteOffset, count } = json.accessors[index];
    const { byteOffset: start, byteStride = 64 } = json.bufferViews[bufferView];
    const at = (/** @type {number} */ element) => binary.byteOffset + start + byteOffset + element * byteStride;
    return Array.from({ length: count }, (_, i) => new Float32Array(binary.buffer, at(i), byteStride / 4));
}

/** @param {Model} model */
function declareVrm1({ json }) {
    const humanBones = Object.fromEntries(BONES.map((bone) => [bone, { node: starter.bone(bone) }]));
    const meta = { name: "Test", authors: ["Amble"], licenseUrl: "https://vrm.dev/licenses/1.0/" };
    json.extensionsUsed = ["VRMC_vrm", "VRMC_node_constraint"];
    json.extensions = { VRMC_vrm: { specVersion: "1.0", meta, humanoid: { humanBones } } };
}

/** Gives every joint other axes, and leaves it where it was. The skin no longer fits. @param {Model} model */
function scrambleAxes({ json, nodes }) {
    const turnOf = (/** @type {number} */ i) => new THREE.Quaternion().setFromEuler(new THREE.Euler(i, 2 * i, 3 * i));
    nodes.forEach((node, parent) => {
        const back = turnOf(parent).invert();
        for (const child of node.children ?? []) {
            nodes[child].translation = new THREE.Vector3(...nodes[child].translation).applyQuaternion(back).toArray();
            nodes[child].rotation = back.clone().multiply(turnOf(child)).toArray();
        }
    });
    Object.assign(nodes[json.scenes[0].nodes.at(-1)], { mesh: undefined, skin: undefined });
}

/**
 * Walks, and checks that each joint of the file is where the library has it and is turned as it is.
 * @param {Awaited<ReturnType<typeof bakeAndLoad>>} loaded
 * @param {import("amble").Controller} [controller]
 */
function walkAndCheck({ pack, gltf, nodes }, figure = Figure.fromScene(pack, gltf.scene), controller = "layered") {
    const character = new Character(new Archetype(pack, { controller }), { position: [4, 0, -3] });
    for (const overlay of ["default", "rifle"]) {
        play(character, 0.9, { move: [0.6, -0.8], overlay });
        figure.update(character);
        gltf.userData.vrm?.update(DT);
        figure.object.updateMatrixWorld();
        pack.joints.forEach(({ name, sourceNode }, joint) => {
            if (sourceNode < 0) return;
            assert.equal(figure.joints[joint], nodes[sourceNode], name);
            const { matrixWorld } = nodes[sourceNode];
            assertNear(matrixWorld.elements.slice(12, 15), jointPosition(character, joint), 2e-4, name);
            const model = figure.object.matrixWorld.clone().invert().multiply(matrixWorld);
            assertNear(model.elements, character.pose.model.subarray(16 * joint, 16 * joint + 16), 5e-4, name);
        });
    }
    assert.ok(Math.hypot(...character.motion.velocity) > 0.5);
    return figure;
}

test("a character in centimetres is as tall as in metres", async () => {
    const loaded = await bakeAndLoad((model) => {
        const { json, nodes } = model;
        for (const node of nodes) node.translation &&= node.translation.map((x) => 100 * x);
        for (const vertex of floatsOf(model, json.meshes[0].primitives[0].attributes.POSITION))
            for (const i of [0, 1, 2]) vertex[i] *= 100;
        for (const matrix of floatsOf(model, json.skins[0].inverseBindMatrices))
            for (const i of [12, 13, 14]) matrix[i] *= 100;
    });
    const figure = walkAndCheck(loaded);
    const character = new Character(new Archetype(loaded.pack));
    play(character, 0.5);
    figure.update(character);
    figure.object.updateMatrixWorld();
    const { min, max } = new THREE.Box3().setFromObject(figure.object, true);
    assertNear([min.y, max.y], [0, 1.8], 0.03);
});

test("joints that share names are told apart", async () => {
    walkAndCheck(
        await bakeAndLoad(({ nodes, index }) => {
            for (const node of nodes) node.name = node.name?.replace(/^(lowerarm|index_\d+)_[lr]$/, "$1");
            nodes[index("spine_02")].name = nodes[index("spine_01")].name;
            nodes[index("pinky_03_l")].name = "pinky\0 and more";
            nodes[index("spine_03")].children?.reverse();
            nodes[nodes.length - 1].name = "head";
        }),
    );
});

test("a VRM with no names walks, also after vrm.update()", async () => {
    walkAndCheck(
        await bakeAndLoad((model) => {
            declareVrm1(model);
            for (const node of model.nodes) {
                delete node.name;
                node.children?.reverse();
            }
        }),
    );
});

test("a VRM 0, which faces the other way, walks whether or not it is turned round", async () => {
    for (const turned of [false, true]) {
        const loaded = await bakeAndLoad(({ json, nodes }) => {
            const humanBones = BONES.map((bone) => ({ bone, node: starter.bone(bone) }));
            json.extensionsUsed = ["VRM"];
            json.extensions = { VRM: { meta: {}, humanoid: { humanBones } } };
            nodes[0].rotation = [0, 1, 0, 0];
        });
        if (turned) loaded.gltf.scene.rotation.y = Math.PI; // As VRMUtils.rotateVRM0 does.
        walkAndCheck(loaded);
    }
});

test("constraints turn joints as three-vrm's do, on every controller", async () => {
    const loaded = await bakeAndLoad((model) => {
        declareVrm1(model);
        scrambleAxes(model);
        const { nodes, index } = model;
        /** @type {[string, string, string | number, object][]} */
        const helpers = [
            ["clavicle_l", "aim", "lowerarm_l", { aimAxis: "PositiveX" }],
            ["clavicle_r", "aim", "hand_r", { aimAxis: "NegativeZ", weight: 0.7 }],
            ["lowerarm_l", "roll", "hand_l", { rollAxis: "Y", weight: 0.5 }],
            ["pelvis", "roll", "thigh_r", { rollAxis: "X" }],
            ["pelvis", "rotation", nodes.length + 5, { weight: 0.6 }],
            ["thigh_l", "rotation", "calf_l", {}],
        ];
        for (const [parent, kind, from, rest] of helpers) {
            const source = typeof from === "string" ? index(from) : from;
            const extensions = {
                VRMC_node_constraint: { specVersion: "1.0", constraint: { [kind]: { source, ...rest } } },
            };
            const rotation = new THREE.Quaternion(0.1, 0.2, -0.3, 0.9).normalize().toArray();
            nodes[index(parent)].children?.push(nodes.length);
            nodes.push({ name: `helper ${nodes.length}`, translation: [0.1, 0, 0.05], rotation, extensions });
        }
    });
    assert.equal(loaded.gltf.userData.vrm.nodeConstraintManager.constraints.size, 6);
    assert.equal(loaded.pack.joints.filter(({ name }) => name.startsWith("helper")).length, 6);
    const figure = Figure.fromScene(loaded.pack, loaded.gltf.scene);
    for (const controller of CONTROLLERS) walkAndCheck(loaded, figure, controller);
});

test("a figure from the pack has the materials and vertex colours that GLTFLoader gives", async () => {
    const { pack, gltf } = await bakeAndLoad(({ json }) => {
        Object.assign(json.materials[0], { alphaMode: "BLEND", doubleSided: false });
        Object.assign(json.materials[1], { alphaMode: "MASK", alphaCutoff: 0.25 });
        Object.assign(json.materials[2], { alphaMode: "MASK", doubleSided: false });
        for (const i of [0, 1]) json.materials[i].pbrMetallicRoughness.baseColorFactor[3] = 0.75;
        // Any four numbers from 0 to 1 will do as colours.
        for (const { attributes } of json.meshes[0].primitives) attributes.COLOR_0 = attributes.WEIGHTS_0;
    });
    const ours = (await Figure.fromPack(pack)).object.getObjectsByProperty("isSkinnedMesh", true);
    const theirs = gltf.scene.getObjectsByProperty("isSkinnedMesh", true);
    const [{ geometry, material: materials }] = /** @type {THREE.Mesh<any, THREE.Material[]>[]} */ (ours);
    assert.equal(theirs.length, 4);
    /** @type {THREE.Mesh<any, THREE.Material>[]} */ (theirs).forEach((mesh, part) => {
        const keys = /** @type {const} */ (["transparent", "opacity", "depthWrite", "alphaTest", "side", "vertexColors"]);
        for (const key of keys) assert.equal(materials[part][key], mesh.material[key], `${key} of part ${part}`);
        const colorAt = (/** @type {any} */ { attributes, index }, /** @type {number} */ corner) =>
            new THREE.Vector4().fromBufferAttribute(attributes.color, index.getX(corner)).toArray();
        const { start, count } = geometry.groups[part];
        for (let i = 0; i < count; i += 5) assertNear(colorAt(geometry, start + i), colorAt(mesh.geometry, i), 1e-6);
    });
});
