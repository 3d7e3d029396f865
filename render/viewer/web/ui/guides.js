// A chart's axis and the names of its threads, which stay in view while the rest scrolls.
import { svgElement } from './dom.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Text } from '../core/types.js' */

/** @type {(explorer: Explorer) => SVGElement[]} for those whose own rows are out of sight */
function makeGuides({ scene: { guides }, host, kit: { look, ruler }, painter, svg }) {
  if (!guides) return [];
  const { top, bottom } = host.sight.bounds();
  const [ink, muted, ground] = [
    painter.colours.ink,
    painter.colours.muted,
    painter.colours.background,
  ].map((colour) => painter.pick(colour));
  const [height, { width }] = [1.5 * look.em, svg.viewBox.baseVal];
  /** @type {(y: number, from?: number) => boolean} */
  const isInSight = (y, from = top) => y >= from - 1 && y + look.em <= bottom;
  /** @type {(text: Text, y: number, fill: string) => SVGElement} */
  const label = ({ text, x, y: baseline, size }, y, fill) =>
    svgElement('text', { x, y: y + baseline, 'font-size': size, fill }, text);

  const parts = [];
  const hasAxis = guides.axes.some((y) => isInSight(y));
  const first = Math.max(top, guides.lanes[0]?.top ?? Infinity);
  if (!hasAxis && first < (guides.lanes.at(-1)?.bottom ?? 0))
    parts.push(
      svgElement('rect', { y: first, width, height, fill: ground }),
      ...guides.ticks.map((tick) => label(tick, first, muted)),
    );
  const from = hasAxis ? top : first + height;
  for (const lane of guides.lanes) {
    const y = Math.max(lane.top, from);
    if (isInSight(lane.base, from) || y + height > Math.min(lane.bottom, bottom)) continue;
    const text = ruler.fit([lane.name], width / 2, look.em);
    const size = { width: ruler.width(text, look.em) + look.em, height };
    parts.push(
      svgElement('rect', { x: look.margin, y, ...size, rx: 3, fill: ground, stroke: muted }),
      label({ text, x: look.margin + look.em / 2, y: 1.1 * look.em, size: look.em }, y, ink),
    );
  }
  return parts;
}

/** @param {Explorer} explorer */
export function keepGuidesInSight(explorer) {
  const layer = svgElement('g', { class: 'fw-guides', 'pointer-events': 'none' });
  explorer.painter.pinLayer.after(layer);
  const draw = () => layer.replaceChildren(...makeGuides(explorer));
  explorer.afterRender.push(draw);
  addEventListener('scroll', draw, true);
}
