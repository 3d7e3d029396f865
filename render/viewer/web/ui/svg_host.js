// The viewer inside an SVG: one view, with the toolbar set between the header and the graph.
import { unpackFrames } from '../core/data.js';
import { fillElement, findElement, svgElement } from './dom.js';
import { Explorer } from './explorer.js';
import { shareLeftOut } from '../core/graph.js';
import { formatShare } from '../core/text.js';

/** @import { Frame, Graph, Packed } from '../core/types.js' */

const TOOLBAR_HEIGHT = 58;

/**
 * @param {Element} layer of small lines of text
 * @returns {(kit: Explorer['kit'], width: number) => number} breaks those that are too long for a
 *   width, and gives the height that this adds
 */
function wrapperOf(layer) {
  const lines = [...layer.children];
  return ({ look, ruler }, width) => {
    const size = (look.em * 11) / 12;
    let added = 0;
    const parts = lines.flatMap((line) =>
      ruler.wrap(line.textContent ?? '', width - 2 * look.margin, size).map((text, i) => {
        added += i ? Math.round(1.5 * size) : 0;
        const part = /** @type {Element} */ (line.cloneNode());
        part.removeAttribute('textLength');
        return fillElement(part, { y: Number(line.getAttribute('y')) + added }, [text]);
      }),
    );
    layer.replaceChildren(...parts);
    return added;
  };
}

/**
 * Brings to life the picture that the running script is in.
 * @param {(packed: Packed, frames: Frame[]) => Graph} makeGraph
 */
export function animate(makeGraph) {
  const svg = document.currentScript?.closest('svg');
  if (!svg) return null;
  /** @type {Packed} */
  const packed = JSON.parse(findElement(svg, '.fw-data').textContent ?? '');
  const { look } = packed;
  const frames = unpackFrames(packed);
  const graph = makeGraph(packed, frames);
  const ownsWindow = svg.parentNode === document;
  // An <object> takes its size from the picture, so only a window of its own is filled.
  const fillsWindow = ownsWindow && parent === window;
  const holder = svgElement('foreignObject', { height: TOOLBAR_HEIGHT, overflow: 'visible' });
  const footer = findElement(svg, '.fw-footer');
  const wrapFooter = wrapperOf(footer);
  let scale = 1;
  const follow = () =>
    fillElement(holder, { y: Math.max(look.graphTop, ownsWindow ? scrollY / scale : 0) });

  const explorer = new Explorer(svg, packed, frames, {
    defaults: {},
    ownsWindow,
    graphFor: () => graph,
    room() {
      // The header is not laid out again: in a window too narrow for it, everything shrinks.
      const width = fillsWindow
        ? Math.max(svg.clientWidth, Math.ceil(look.wordsRight) + look.margin)
        : look.width;
      scale = fillsWindow ? svg.clientWidth / width : 1;
      return { width, top: look.graphTop + TOOLBAR_HEIGHT };
    },
    onLayout({ bottom }, width) {
      const shift = bottom - look.graphBottom;
      const height = Math.ceil(look.height + shift + wrapFooter(explorer.kit, width));
      fillElement(svg, { height: height * scale, viewBox: `0 0 ${width} ${height}` });
      fillElement(explorer.painter.background, { width, height });
      fillElement(footer, { transform: `translate(0 ${shift})` });
      fillElement(holder, { width });
      follow();
    },
    onState() {
      const { painter, toolbar } = explorer;
      toolbar.element.dataset.theme = painter.isDark ? 'dark' : 'light';
      const { ground } = packed.colours;
      if (ownsWindow && ground) svg.style.background = painter.pick(ground);
    },
  });
  // The header's colours are fixed, or follow the reader by themselves.
  explorer.address.state.theme = packed.start.theme;

  const leftOut = shareLeftOut(graph);
  if (leftOut > 0)
    explorer.toolbar.hint = `Click to zoom. ${formatShare(leftOut, 1, 1)} of the weight ends in frames left out; --detail all keeps them.`;
  if (graph.chart) explorer.toolbar.hint = 'Click a call, or drag across the chart, to zoom.';
  // The page around it may have a #search of its own.
  for (const control of ownsWindow ? [] : explorer.toolbar.row.querySelectorAll('input, button'))
    control.removeAttribute('id');
  holder.append(explorer.toolbar.element);
  svg.append(holder);
  if (fillsWindow) fillElement(svg, { width: '100%' });
  addEventListener('scroll', follow);
  explorer.start();
  // Once more, since a scroll bar may just have taken some of the width.
  explorer.render();
  return explorer;
}
