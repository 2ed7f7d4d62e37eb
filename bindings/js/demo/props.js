// Things to hold, each named after its overlay and modelled about its grip.
import * as THREE from "three";
import { solid } from "./scenery.js";

const [WOOD, STEEL, FLAME] = ["#9a6a42", "#3d4552", "#ffa433"];

/** @param {import("amble").Vec3} center @param {import("amble").Vec3} extent @param {string} color */
const bar = (center, extent, color) => solid(new THREE.BoxGeometry(...extent).translate(...center), color);

export function makeProps() {
    const flame = new THREE.ConeGeometry(0.05, 0.2, 6).translate(0, 0.44, 0);
    const parts = {
        torch: [
            bar([0, 0.07, 0], [0.028, 0.42, 0.028], WOOD),
            bar([0, 0.3, 0], [0.06, 0.08, 0.06], STEEL),
            new THREE.Mesh(flame, new THREE.MeshBasicMaterial({ color: FLAME })),
        ],
        rifle: [
            bar([0, 0, 0], [0.028, 0.11, 0.04], STEEL),
            bar([0, 0.082, 0.065], [0.038, 0.064, 0.25], STEEL),
            bar([0, 0.066, -0.155], [0.03, 0.08, 0.19], WOOD),
            bar([0, 0.085, 0.29], [0.044, 0.05, 0.2], WOOD),
            bar([0, 0.09, 0.5], [0.018, 0.018, 0.24], STEEL),
        ],
        pistol: [bar([0, 0, 0], [0.028, 0.11, 0.042], WOOD), bar([0, 0.066, 0.068], [0.028, 0.036, 0.2], STEEL)],
        sword: [
            bar([0, -0.015, 0], [0.024, 0.18, 0.03], WOOD),
            bar([0, 0.075, 0], [0.022, 0.018, 0.19], STEEL),
            bar([0, 0.41, 0], [0.01, 0.66, 0.046], STEEL),
        ],
    };
    return Object.entries(parts).map(([name, meshes]) => Object.assign(new THREE.Group().add(...meshes), { name }));
}
