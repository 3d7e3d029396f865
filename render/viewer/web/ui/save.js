// The current view as a file of its own, with the title, caption and legend that a picture needs.
import { fillElement, htmlElement, svgElement } from './dom.js';
import { legendShare } from './legend.js';
import { Painter } from './painter.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Model } from '../core/model.js' */

// Canvases fail past this in some browsers.
const LARGEST_SIDE = 16384;

/**
 * @param {Model} model
 * @param {Explorer} explorer
 * @param {string[]} lines the title, then the lines under it
 * @param {number} width
 */
function makeHeader(model, { kit: { look, ruler }, painter, address }, lines, width) {
  const { colours } = model.packed;
  const header = svgElement('g', {
    class: 'fw-header',
    'font-size': look.em,
    fill: painter.pick(colours.ink),
  });
  let y = look.margin;
  lines.forEach((line, i) => {
    const size = i ? look.em : (look.em * 4) / 3;
    /** @type {Record<string, string | number>} */
    const style = i
      ? { fill: painter.pick(colours.muted) }
      : { 'font-size': size, 'font-weight': 700 };
    const text = ruler.fit([line], width - 2 * look.margin, size, !i);
    header.append(svgElement('text', { x: look.margin, y: y + 1.1 * size, ...style }, text));
    y += 1.5 * size;
  });

  let x = width;
  y -= 1.25 * look.em;
  const groups = model
    .legendFor(address.state)
    .filter(({ name }) => !model.hiddenFor(address.state).includes(name))
    .map(({ name, colour, self }) => ({
      name: `${name} ${legendShare(self, model.totalFor(address.state))}`.trimEnd(),
      colour,
    }));
  for (const { name: text, colour } of model.keyFor(address.state) ?? groups) {
    const size = 1.2 * look.em + ruler.width(text, look.em);
    if (x + size > width - look.margin) [x, y] = [look.margin, y + 1.5 * look.em];
    const [side, fill] = [0.8 * look.em, painter.pick(colour)];
    header.append(
      svgElement('rect', { x, y: y + 0.35 * look.em, width: side, height: side, rx: 2.5, fill }),
    );
    header.append(svgElement('text', { x: x + 1.2 * look.em, y: y + 1.1 * look.em }, text));
    x += size + 1.25 * look.em;
  }
  return { header, bottom: Math.ceil(y + 2 * look.em) };
}

/** @type {(model: Model, explorer: Explorer, lines: string[]) => {markup: string, width: number, height: number}} */
function snapshot(model, explorer, lines) {
  const { svg, painter, kit } = explorer;
  const { width } = svg.viewBox.baseVal;
  const { header, bottom } = makeHeader(model, explorer, lines, width);
  // The page keeps a zoom as tall as the whole, so that the root stays in place. A file need not.
  const scene = explorer.layOut(explorer.scene.graph, width, bottom, [0]);
  const height = Math.ceil(scene.bottom) + kit.look.margin;
  const layers = [painter.remarkLayer, painter.frameLayer, painter.shareLayer, painter.pinLayer];
  const fonts = svg.querySelector('style')?.textContent?.match(/@font-face\{.*\}/g) ?? [];
  const copy = svgElement(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'text-rendering': 'geometricPrecision' },
    svgElement('style', {}, fonts.join('\n')),
    svgElement('rect', { width, height, fill: painter.background.getAttribute('fill') ?? '' }),
    header,
    ...layers.map((layer) => layer.cloneNode()),
  );
  const copier = new Painter(copy, model.packed, kit.frames);
  copier.isDark = painter.isDark;
  copier.draw(scene);
  copier.light(explorer.search?.flags ?? null);
  copier.ring.remove();
  fillElement(copy, { 'font-family': svg.getAttribute('font-family') ?? '' });
  return { markup: new XMLSerializer().serializeToString(copy), width, height };
}

/** @type {(blob: Blob, name: string) => void} */
function download(blob, name) {
  const href = URL.createObjectURL(blob);
  htmlElement('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Model} model
 * @param {Explorer} explorer
 * @param {string[]} lines the title, then the lines under it
 * @param {'svg' | 'png'} format
 */
export async function saveView(model, explorer, lines, format) {
  const { markup, width, height } = snapshot(model, explorer, lines);
  if (format === 'svg')
    return download(new Blob([markup], { type: 'image/svg+xml' }), 'flamegraph.svg');

  const image = htmlElement('img', { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const scale = Math.min(2, LARGEST_SIDE / Math.max(width, height));
  const canvas = htmlElement('canvas', {
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error('the picture is too large for this browser');
  return download(blob, 'flamegraph.png');
}
