// The header and footer of an SVG, broken into more lines in a window that is too narrow for them.
import { fillElement } from './dom.js';

/** @import { Explorer } from './explorer.js' */

/** @type {(element: Element, name: string) => number} */
const numberIn = (element, name) => Number(element.getAttribute(name));

/** @type {(element: Element, across: number, down: number) => Element} */
function movedCopy(element, across, down) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  return fillElement(copy, {
    x: numberIn(element, 'x') + across,
    y: numberIn(element, 'y') + down,
  });
}

/**
 * @param {Element} layer of lines of text, and of a legend's swatches and words
 * @param {Explorer['kit']} kit
 * @returns {(width: number) => number} lays it out for a width, and gives the height that this adds
 */
export function reflowOf(layer, { look, ruler }) {
  const [swatches, texts] = ['rect', 'text'].map((tag) => [...layer.querySelectorAll(tag)]);
  /** @param {Element} text */
  const styleOf = (text) =>
    /** @type {const} */ ([
      numberIn(text, 'font-size') || numberIn(layer, 'font-size'),
      text.hasAttribute('font-weight'),
    ]);
  const entries = swatches.map((swatch) => [swatch]);
  const lines = texts.filter((text) => {
    const own = entries.filter(
      ([swatch]) =>
        numberIn(swatch, 'x') < numberIn(text, 'x') &&
        Math.abs(numberIn(swatch, 'y') + numberIn(swatch, 'height') - numberIn(text, 'y')) <
          look.em / 2,
    );
    return !own.at(-1)?.push(text);
  });
  /** @param {Element} text */
  const rightOf = (text) =>
    numberIn(text, 'x') + ruler.width(text.textContent ?? '', ...styleOf(text));

  return (width) => {
    const room = width - 2 * look.margin;
    const isRoomy =
      width >= look.width || texts.every((text) => rightOf(text) <= width - look.margin);
    if (isRoomy) return layer.replaceChildren(...swatches, ...texts), 0;
    let added = 0;
    const parts = lines.flatMap((line) => {
      const [size, isBold] = styleOf(line);
      return ruler.wrap(line.textContent ?? '', room, size, isBold).map((text, i) => {
        added += i ? Math.round(1.5 * size) : 0;
        const part = movedCopy(line, look.margin - numberIn(line, 'x'), added);
        for (const name of ['textLength', 'text-anchor']) part.removeAttribute(name);
        part.textContent = text;
        return part;
      });
    });
    let [x, y] = [look.margin, entries.length && numberIn(swatches[0], 'y') + added];
    for (const entry of entries) {
      const [left, top] = ['x', 'y'].map((name) => numberIn(entry[0], name));
      const size = rightOf(entry[entry.length - 1]) - left;
      if (x > look.margin && x + size > width - look.margin)
        [x, y] = [look.margin, y + 1.5 * look.em];
      parts.push(...entry.map((part) => movedCopy(part, x - left, y - top)));
      [x, added] = [x + size + look.em, y - top];
    }
    layer.replaceChildren(...parts);
    return added;
  };
}
