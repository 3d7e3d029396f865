// A chart moves like a map: a drag pans, and the wheel, a pinch or keys zoom.
import { fillElement } from './dom.js';
import { isInControl } from './keyboard.js';

/** @import { Explorer } from './explorer.js' */

const SHORTEST_DRAG = 6;
const KEY_ZOOM = 1.5;
const KEY_PAN = 0.2;
const WHEEL_LINE = 16;

/** @type {(explorer: Explorer, clientX: number) => number} from 0 at the chart's left to 1 at its right */
function shareAt({ svg, kit }, clientX) {
  const { left, width } = svg.getBoundingClientRect();
  const [own, { margin }] = [svg.viewBox.baseVal.width, kit.look];
  return (((clientX - left) * own) / width - margin) / (own - 2 * margin);
}

class Drag {
  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    /** @type {Map<number, PointerEvent>} */
    this.pointers = new Map();
    this.origin = { middle: 0, spread: 0, zoom: explorer.zooms[0], picksStretch: false };
    this.isMoving = false;
  }

  hold() {
    const xs = [...this.pointers.values()].map(({ clientX }) => clientX);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    return { middle: (left + right) / 2, spread: Math.max(right - left, SHORTEST_DRAG) };
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.isPrimary) this.pointers.clear();
    this.isMoving = this.pointers.size > 0;
    if (
      !this.explorer.scene.graph.chart ||
      event.button !== 0 ||
      !(event.target instanceof SVGElement)
    )
      return;
    this.pointers.set(event.pointerId, event);
    this.origin = { ...this.hold(), zoom: this.explorer.zooms[0], picksStretch: event.shiftKey };
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { explorer, origin, pointers } = this;
    const { chart } = explorer.scene.graph;
    const last = pointers.get(event.pointerId);
    if (!last || !chart) return;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!this.isMoving && Math.hypot(across, down) < SHORTEST_DRAG) return;
    // The whole chart has nowhere to go sideways.
    if (!this.isMoving && !origin.zoom.parent && event.pointerType === 'mouse')
      origin.picksStretch ||= Math.abs(across) > Math.abs(down);
    this.isMoving = true;
    pointers.set(event.pointerId, event);
    // What is under the pointers is about to be drawn anew.
    for (const id of pointers.keys()) explorer.svg.setPointerCapture(id);

    const { middle, spread } = this.hold();
    const [from, to] = [shareAt(explorer, origin.middle), shareAt(explorer, middle)];
    if (origin.picksStretch) return this.outline(from, to);
    const value = (origin.zoom.value * origin.spread) / spread;
    const start = origin.zoom.start + from * origin.zoom.value - to * value;
    explorer.address.glide({ zoom: chart.encode({ start, value }) }, true);
    if (event.pointerType === 'mouse') explorer.host.sight.scrollBy(-down);
  }

  /** @type {(from: number, to: number) => void} */
  outline(from, to) {
    const { painter, scene, svg, kit } = this.explorer;
    const [{ y, height }] = scene.rules;
    const room = svg.viewBox.baseVal.width - 2 * kit.look.margin;
    const x = kit.look.margin + room * Math.min(from, to);
    fillElement(painter.ring, { x, y, width: room * Math.abs(to - from), height });
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { explorer, origin } = this;
    const { chart } = explorer.scene.graph;
    if (!this.pointers.delete(event.pointerId) || !chart) return;
    if (origin.picksStretch && this.isMoving) {
      const [from, to] = [origin.middle, event.clientX].map((x) => shareAt(explorer, x));
      const { start, value } = origin.zoom;
      const stretch = {
        start: start + Math.min(from, to) * value,
        value: Math.abs(to - from) * value,
      };
      if (stretch.value > 0) explorer.address.update({ zoom: chart.encode(stretch) });
    }
    this.origin = { ...this.hold(), zoom: explorer.zooms[0], picksStretch: false };
    if (this.pointers.size === 0) explorer.address.settle();
  }
}

/** @type {(explorer: Explorer, share: number) => string | undefined} by a share of what is in view */
function panned({ scene, zooms: [{ start, value }] }, share) {
  return scene.graph.chart?.encode({ start: start + share * value, value });
}

/** @type {(explorer: Explorer, event: WheelEvent) => void} */
function turnWheel(explorer, event) {
  const { scene, zooms, host, svg } = explorer;
  // In somebody's page the wheel is for scrolling. A pinch on a touchpad comes with Ctrl.
  if (
    !scene.graph.chart ||
    !(event.target instanceof SVGElement) ||
    !(host.ownsWindow || event.ctrlKey)
  )
    return;
  event.preventDefault();
  const [across, down] = [event.deltaX, event.deltaY].map(
    (delta) => delta * (event.deltaMode ? WHEEL_LINE : 1),
  );
  const turn = Math.min(Math.max(down * (event.ctrlKey ? 0.01 : 0.003), -0.5), 0.5);
  const zoom =
    event.shiftKey || Math.abs(across) > Math.abs(down)
      ? panned(explorer, (across || down) / svg.getBoundingClientRect().width)
      : scene.graph.chart.scale(zooms[0], Math.exp(turn), shareAt(explorer, event.clientX));
  explorer.address.glide({ zoom: zoom ?? '' });
}

/** @type {(explorer: Explorer, event: KeyboardEvent) => void} */
function pressKey(explorer, event) {
  const { chart } = explorer.scene.graph;
  if (!chart || event.ctrlKey || event.metaKey || event.altKey || isInControl(event)) return;
  const factor = { '+': 1 / KEY_ZOOM, '=': 1 / KEY_ZOOM, '-': KEY_ZOOM }[event.key];
  const arrow = event.shiftKey ? { ArrowLeft: -1, ArrowRight: 1 }[event.key] : undefined;
  const side = arrow ?? { '[': -1, ']': 1 }[event.key];
  const zoom = factor
    ? chart.scale(explorer.zooms[0], factor)
    : side && panned(explorer, side * KEY_PAN);
  if (typeof zoom !== 'string') return;
  event.preventDefault();
  explorer.address[event.repeat ? 'glide' : 'update']({ zoom });
}

/** @param {Explorer} explorer */
export function listenToGestures(explorer) {
  const { svg, host } = explorer;
  const drag = new Drag(explorer);
  svg.addEventListener('pointerdown', (event) => drag.press(event));
  addEventListener('pointermove', (event) => drag.move(event));
  addEventListener('pointerup', (event) => drag.release(event));
  addEventListener('pointercancel', (event) => drag.release(event));
  svg.addEventListener('selectstart', (event) => drag.pointers.size > 0 && event.preventDefault());
  // The click that ends a drag is not one on a frame.
  svg.addEventListener('click', (event) => drag.isMoving && event.stopImmediatePropagation(), true);
  svg.addEventListener('wheel', (event) => turnWheel(explorer, event), { passive: false });
  (host.ownsWindow ? document : svg).addEventListener(
    'keydown',
    (event) => event instanceof KeyboardEvent && pressKey(explorer, event),
  );
  explorer.afterRender.push(
    () => (svg.style.touchAction = explorer.scene.graph.chart ? 'pan-y' : ''),
  );
}
