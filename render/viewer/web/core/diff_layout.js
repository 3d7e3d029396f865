// A diff's boxes, and what is absent beside them, as in layout/panel.c and diff_encoding.c.
import {
  UNCHANGED,
  deltaOf,
  describeSides,
  directionOfBox,
  figureOfChange,
  levelOfBox,
} from './change.js';
import { Layout, tooltipOf } from './layout.js';
import { changeOf } from './spans.js';
import { describeValue, formatShare, formatValue } from './text.js';
import { twinOf } from './zoom.js';

/** @import { Box, Diff, Span } from './types.js' */

const HATCH_STEP = 7;
const FAINT_OPACITY = 0.8;

/** @type {(x: number, y: number, width: number, height: number) => string} as layout/hatch.h */
function hatchOf(x, y, width, height) {
  let path = '';
  for (let reach = HATCH_STEP / 2; reach < width + height && height > 0; reach += HATCH_STEP) {
    const across = Math.min(reach, width);
    const size = Math.min(across, height - reach + across).toFixed(2);
    path += `M${(x + across).toFixed(2)} ${(y + reach - across).toFixed(2)}l-${size} ${size}`;
  }
  return path;
}

export class DiffLayout extends Layout {
  get diff() {
    return /** @type {Diff} */ (this.scene.graph.diff);
  }

  /**
   * Beside a zoom is what is absent under the same path.
   * @type {Layout['partsOf']}
   */
  partsOf(panel, zoom) {
    const [own] = super.partsOf(panel, zoom);
    const other = this.scene.graph.beside?.panels.find(({ key }) => key === panel.key);
    if (!other) return [own];
    const twin = twinOf(this.frames, other, zoom);
    if (!twin?.value || twin.value < this.leastValue(zoom.value + twin.value)) return [own];

    const room = this.width - (zoom.value > 0 ? Math.round(this.look.em / 2) : 0);
    const width = room * (twin.value / (zoom.value + twin.value));
    const absent = { panel: other, zoom: twin, left: own.left + this.width - width, width };
    return zoom.value > 0 ? [{ ...own, width: room - width }, absent] : [absent];
  }

  /** @type {Layout['addBackdrop']} */
  addBackdrop({ panel, left, width }, top, height) {
    if (panel.isAbsent) this.scene.hatch += hatchOf(left, top, width, height);
  }

  /**
   * A caller that is still there, and only leads to what is absent.
   * @param {Pick<Box, 'panel' | 'span'>} box
   */
  isContext({ panel, span }) {
    return panel.isAbsent && changeOf(panel.walk, span)[this.diff.shown] > 0;
  }

  /**
   * Scaled weights are found on neither side, so they are given as shares.
   * @type {(span: Span, format: typeof formatValue) => string}
   */
  absentAmount({ value }, format) {
    const [{ scales }, { metric, total }] = [this.diff, this.scene.graph];
    return scales[0] === scales[1] ? format(value, metric) : formatShare(value, total, 1);
  }

  /** @param {Box} box */
  describe(box) {
    const { diff, scene } = this;
    const { name, panel, span } = box;
    const change = changeOf(panel.walk, span);
    if (diff.isDifference) return `${name} (${describeSides(diff, change, scene.graph.metric)})`;
    if (panel.isAbsent) {
      const where = this.isContext(box) ? `in ${diff.absent} stacks` : diff.absent;
      return `${name} (${where}: ${this.absentAmount(span, describeValue)})`;
    }
    const delta = deltaOf(diff, change);
    const sign = delta > 0 ? '+' : delta < 0 ? '-' : '';
    const signed = `; ${sign}${formatShare(Math.abs(delta), scene.graph.total, 2)})`;
    const plain = tooltipOf(scene.graph, { name, span }, this.look.rounds);
    return span.frame ? plain.replace(/\)$/, signed) : plain;
  }

  /** @param {Box} box */
  dress(box) {
    const level = this.isContext(box) ? UNCHANGED : levelOfBox(this.diff, box);
    box.fill = this.diff.levels[level].colour;
    box.isGrey = level === UNCHANGED;
    box.opacity = box.panel.isAbsent ? FAINT_OPACITY : undefined;
    box.describe = () => this.describe(box);
  }

  /** @type {Layout['mayHaveEdge']} */
  mayHaveEdge(box) {
    return !this.isContext(box) && levelOfBox(this.diff, box) !== UNCHANGED;
  }

  /** @type {Layout['addBox']} */
  addBox(...args) {
    super.addBox(...args);
    this.dress(this.scene.boxes[this.scene.boxes.length - 1]);
  }

  /**
   * A change matters more than a long form of the name.
   * @type {Layout['setLabel']}
   */
  setLabel(box, forms, pad, room, size, mark) {
    const { shareSize } = this.look;
    const figure = box.role !== 'bar' && box.span.frame && this.figureOf(box);
    const words = box.panel.isAbsent && !box.span.frame ? [this.diff.absent] : forms;
    if (figure) {
      const rest = room - (this.ruler.width(figure, shareSize) + 1.01 * shareSize);
      if (rest > room / 2 || this.ruler.width(words[words.length - 1], size) <= rest)
        super.setLabel(box, words, pad, rest, size, mark);
    }
    if (!box.label) super.setLabel(box, words, pad, room, size, mark);
  }

  /** @type {Layout['figureOf']} */
  figureOf(box) {
    const { panel, span } = box;
    if (panel.isAbsent && !span.frame) return this.absentAmount(span, formatValue);
    if (this.isContext(box) || !directionOfBox(this.diff, box)) return '';
    return figureOfChange(this.diff, changeOf(panel.walk, span), this.scene.graph.metric);
  }

  /** @type {Layout['barFigures']} */
  barFigures(box) {
    const { metric, selfChange = [] } = this.scene.graph;
    this.dress(box);
    return [changeOf(box.panel.walk, box.span), selfChange].map((change) => [
      describeSides(this.diff, change, metric),
      figureOfChange(this.diff, change, metric, change === selfChange),
    ]);
  }
}
