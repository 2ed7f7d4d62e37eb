// The park. Whatever is drawn in it is also added to Amble's world.
import { World } from "amble";
import { trianglesOf } from "amble/three";
import * as THREE from "three";
import { landscape, sign, tiled, trees } from "./scenery.js";

/** @typedef {import("amble").Vec3} Vec3 */

const [SAND, BLUE, CORAL, VIOLET, GREEN, CHALK] = ["#eac282", "#79aede", "#ec8a6c", "#a595dc", "#62bfa0", "#f1eee8"];
const RADIUS = 27;

export class Level {
    world = new World({ floor: true });
    object = new THREE.Group();
    #time = 0;
    /** @type {{body: number, mesh: THREE.Mesh, move: (mesh: THREE.Mesh, time: number) => void}[]} */
    #platforms = [];

    constructor() {
        this.object.add(landscape(RADIUS));
        this.#mesh(trees(RADIUS + 2));
        this.#terrace();
        this.#ledges();
        this.#walls();
        this.#machines();
    }

    /** @param {Vec3} base The middle of its underside. @param {Vec3} extent @param {string} color */
    #block([x, y, z], extent, color) {
        /** @type {Vec3} */
        const center = [x, y + extent[1] / 2, z];
        this.world.addBox({ center, extent });
        this.object.add(tiled(new THREE.BoxGeometry(...extent).translate(...center), color));
    }

    /** @param {THREE.Object3D} mesh */
    #mesh(mesh) {
        this.world.addTriangles(trianglesOf(mesh));
        this.object.add(mesh);
    }

    /** It rises along +Z. @param {Vec3} crest The middle of its top edge. @param {number} width @param {number} run */
    #ramp([x, height, z], width, run) {
        const side = new THREE.Shape().moveTo(-run, 0).lineTo(0, 0).lineTo(0, height);
        const wedge = new THREE.ExtrudeGeometry(side, { depth: width, bevelEnabled: false });
        this.#mesh(tiled(wedge.rotateY(-Math.PI / 2).translate(x + width / 2, 0, z), BLUE));
    }

    /** Stairs and two slopes lead up to it, and an arch stands on top. */
    #terrace() {
        const [steps, rise, going, edge] = [10, 0.18, 0.3, 11];
        const height = steps * rise;
        for (let step = 1; step <= steps; step++)
            this.#block([0, 0, edge - (steps - step + 0.5) * going], [4, step * rise, going], SAND);
        this.#ramp([3.5, height, edge], 3, 7);
        this.#ramp([6.5, height, edge], 3, 3.2);
        this.#block([0, 0, edge + 3.5], [16, height, 7], CHALK);
        for (const x of [-2, 2]) this.#block([x, height, edge + 5], [0.8, 3.4, 0.8], CHALK);
        this.#block([0, height + 3.4, edge + 5], [5.6, 0.6, 1.2], CORAL);
        this.#block([5.5, height, edge + 5], [3, 1.3, 3], VIOLET);
        this.#block([-6, height, edge + 5], [3, 2.3, 3], VIOLET);
        this.object.add(sign("Stairs", [0, 3.2, edge - 1]), sign("Slopes", [5, 2.7, edge - 2]));
    }

    #ledges() {
        [0.8, 1.25, 1.8].forEach((height, i) => this.#block([-4.25 - 2.5 * i, 0, 9.5], [2.5, height, 3], VIOLET));
        this.#block([-9.5, 0, 13], [3, 3.2, 4], VIOLET);
        this.object.add(sign("Ledges to mantle", [-6.5, 2.7, 8.5]));
    }

    #walls() {
        [0.6, 0.9, 1.1].forEach((height, i) => this.#block([-5 - 4.5 * i, 0, 1.5], [0.3, height, 6], CORAL));
        this.object.add(sign("Walls to vault", [-7, 2, 4]));
        for (const x of [-1.2, 1.2]) this.#block([x, 0, -11], [0.3, 1.4, 4], SAND);
        this.#block([0, 1.4, -11], [2.7, 0.25, 4], SAND);
        this.object.add(sign("Crouch", [0, 2.6, -9]));
    }

    /** @param {Vec3} extent @param {(mesh: THREE.Mesh, time: number) => void} move */
    #platform(extent, move) {
        const body = this.world.addBody();
        const mesh = tiled(new THREE.BoxGeometry(...extent), GREEN);
        this.world.addBox({ body, center: [0, 0, 0], extent });
        this.object.add(mesh);
        this.#platforms.push({ body, mesh, move });
    }

    #machines() {
        this.#platform([4, 0.2, 4], (mesh, time) => {
            mesh.position.set(9, 0.1, 2);
            mesh.rotation.y = 0.5 * time;
        });
        this.#platform([3, 2, 3], (mesh, time) => mesh.position.set(9.55, -0.05 + 0.85 * Math.sin(0.6 * time), 12.5));
        this.object.add(sign("Turntable", [9, 2.4, 2]), sign("Lift", [9.55, 3.2, 12.5]));
    }

    /** Call it before each tick. @param {number} dt */
    advance(dt) {
        this.#time += dt;
        for (const { body, mesh, move } of this.#platforms) {
            move(mesh, this.#time);
            this.world.moveBody(body, mesh.position.toArray(), mesh.quaternion.toArray());
        }
    }
}
