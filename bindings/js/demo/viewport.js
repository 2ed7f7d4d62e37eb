// The renderer, the sky and the light.
import * as THREE from "three";

const HORIZON = "#e3edf3";
const ZENITH = "#4f97dc";
const TO_SUN = new THREE.Vector3(-14, 20, -13);
const SHADOW_REACH = 20; // Metres to each side of the character.
const SHADOW_SIZE = 2048;

/** @param {number} width @param {number} height @param {(pen: CanvasRenderingContext2D) => void} draw */
export function paint(width, height, draw) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    draw(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
    const texture = new THREE.CanvasTexture(canvas);
    texture.colorSpace = THREE.SRGBColorSpace;
    return texture;
}

function makeSky() {
    const map = paint(1, 256, (pen) => {
        const fade = pen.createLinearGradient(0, 70, 0, 126);
        fade.addColorStop(0, ZENITH);
        fade.addColorStop(1, HORIZON);
        pen.fillStyle = fade;
        pen.fillRect(0, 0, 1, 256);
    });
    const material = new THREE.MeshBasicMaterial({ map, side: THREE.BackSide, fog: false, depthWrite: false });
    return new THREE.Mesh(new THREE.SphereGeometry(300, 24, 16), material);
}

function makeSun() {
    const sun = new THREE.DirectionalLight("#fff0d8", 2.1);
    const [near, far] = [-SHADOW_REACH, SHADOW_REACH];
    Object.assign(sun.shadow.camera, { left: near, right: far, bottom: near, top: far, near: -10, far: 70 });
    Object.assign(sun.shadow, { normalBias: 0.04, bias: -0.0002 });
    sun.shadow.mapSize.setScalar(SHADOW_SIZE);
    sun.castShadow = true;
    return sun;
}

export class Viewport {
    scene = new THREE.Scene();
    camera = new THREE.PerspectiveCamera(60, 1, 0.08, 400);
    #renderer;
    #sky = makeSky();
    #sun = makeSun();

    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
        this.#renderer.shadowMap.enabled = true;
        this.scene.fog = new THREE.Fog(HORIZON, 25, 130);
        this.scene.add(this.#sky, this.#sun, this.#sun.target, new THREE.HemisphereLight("#d6e6ff", "#e0cfb4", 1.9));
        addEventListener("resize", () => this.#fit());
        this.#fit();
    }

    #fit() {
        this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        this.#renderer.setSize(innerWidth, innerHeight, false);
        this.camera.aspect = innerWidth / innerHeight;
    }

    /** @param {THREE.Vector3} focus The middle of what has shadows. */
    draw(focus) {
        // The sun follows in whole texels of its shadow map, or the shadows' edges would crawl.
        const texel = (2 * SHADOW_REACH) / SHADOW_SIZE;
        const turn = this.#sun.shadow.camera.quaternion;
        const target = this.#sun.target.position.copy(focus).applyQuaternion(turn.clone().invert());
        target.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(turn);
        this.#sun.position.addVectors(target, TO_SUN);
        this.#sky.position.copy(this.camera.position);
        this.#renderer.render(this.scene, this.camera);
    }
}
