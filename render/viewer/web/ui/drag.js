// Dragging across a chart zooms to that stretch of time.
import { fillElement } from './dom.js';

/** @import { Explorer } from './explorer.js' */

const SHORTEST_DRAG = 6;

/** @param {Explorer} explorer */
export function listenToDrags(explorer) {
  const { svg, painter, kit } = explorer;
  let [from, isDragging] = [NaN, false];
  /** @param {MouseEvent} event */
  const xOf = ({ clientX }) =>
    new DOMPoint(clientX).matrixTransform(svg.getScreenCTM()?.inverse()).x;

  svg.addEventListener('mousedown', (event) => {
    const isOnChart = explorer.scene.graph.chart && event.target instanceof SVGElement;
    [from, isDragging] = [isOnChart && event.button === 0 ? xOf(event) : NaN, false];
  });
  addEventListener('mousemove', (event) => {
    const width = Math.abs(xOf(event) - from);
    if (!(isDragging ||= width >= SHORTEST_DRAG) || isNaN(width)) return;
    const { y, height } = explorer.scene.rules[0];
    fillElement(painter.ring, { x: Math.min(from, xOf(event)), y, width, height });
  });
  addEventListener('mouseup', (event) => {
    const { chart } = explorer.scene.graph;
    const [left, right] = [Math.min(from, xOf(event)), Math.max(from, xOf(event))];
    from = NaN;
    if (!isDragging || !chart || isNaN(left)) return;
    const { margin } = kit.look;
    const [zoom] = explorer.zooms;
    const pace = zoom.value / (svg.viewBox.baseVal.width - 2 * margin);
    // The address gets round figures.
    const grain = 10 ** Math.floor(Math.log10(pace));
    /** @param {number} time */
    const round = (time) => Math.round(time / grain) * grain;
    const stretch = {
      start: round(zoom.start + (left - margin) * pace),
      value: round((right - left) * pace),
    };
    explorer.address.update({ zoom: chart.encode(stretch) });
  });
  // The click that ends a drag is not one on a frame.
  svg.addEventListener('click', (event) => isDragging && event.stopImmediatePropagation(), true);
}
