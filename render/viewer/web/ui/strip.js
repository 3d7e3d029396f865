// The strip of activity over time, which shows the range and is a chart's minimap.
import { activityOf, showsThreads } from '../core/activity.js';
import { ticksOf } from '../core/axis.js';
import { findElement } from './dom.js';
import { Memory } from '../core/memory.js';
import { RangePicker } from './range_picker.js';

/** @import { Band } from '../core/activity.js' */
/** @import { Range, State } from '../core/types.js' */
/** @import { Explorer } from './explorer.js' */
/** @import { Model } from '../core/model.js' */
/** @import { Timeline } from '../core/timeline.js' */

// In pixels
const ALL_HEIGHT = 40;
const THREAD_HEIGHT = 18;
const AXIS_HEIGHT = 16;
const BAR_WIDTH = 3;
const TICK_SPACING = 90;

/** @type {(band: Band, bar: number) => number} */
const heightOfBar = ({ layers }, bar) => layers.reduce((sum, { bins }) => sum + bins[bar], 0);

export class Strip {
  /**
   * @param {Model} model
   * @param {Explorer} explorer
   * @param {Timeline} timeline
   */
  constructor(model, explorer, timeline) {
    this.model = model;
    this.explorer = explorer;
    this.timeline = timeline;
    this.memory = new Memory();
    this.element = findElement(document, '#strip');
    this.canvas = /** @type {HTMLCanvasElement} */ (findElement(this.element, 'canvas'));
    this.picker = new RangePicker(model, explorer, timeline, this.element);
  }

  /** @type {(context: CanvasRenderingContext2D, bands: Band[], width: number, height: number) => void} */
  drawBands(context, bands, width, height) {
    const { painter } = this.explorer;
    const bars = [...(bands[0]?.layers[0].bins.keys() ?? [])];
    const most = Math.max(...bands.flatMap((band) => bars.map((bar) => heightOfBar(band, bar))));
    // Each edge is on a whole pixel of the screen, so that no seam shows.
    const scale = devicePixelRatio;
    const edges = [...bars, bars.length].map(
      (bar) => Math.round((bar * width * scale) / bars.length) / scale,
    );
    bands.forEach(({ name, layers }, i) => {
      const tops = bars.map(() => (i + 1) * height);
      for (const { colour, bins } of layers) {
        context.fillStyle = painter.pick(colour);
        for (const bar of bars) {
          const size = (bins[bar] / most) * (height - 2);
          if (size > 0)
            context.fillRect(edges[bar], (tops[bar] -= size), edges[bar + 1] - edges[bar], size);
        }
      }
      context.fillStyle = painter.pick(painter.colours.rule);
      context.fillRect(0, (i + 1) * height, width, 1);
      context.fillStyle = painter.pick(painter.colours.ink);
      context.fillText(this.explorer.kit.ruler.fit([name], width / 2, 11), 4, (i + 1) * height - 5);
    });
  }

  /** @type {(context: CanvasRenderingContext2D, width: number, top: number) => void} */
  drawAxis(context, width, top) {
    const { painter } = this.explorer;
    const { from, to, clock } = this.timeline.data;
    context.fillStyle = painter.pick(painter.colours.muted);
    for (const { time, text } of ticksOf(clock, from, to - from, TICK_SPACING / width)) {
      const x = Math.round((width * (time - from)) / (to - from));
      context.fillRect(x, top, 1, 5);
      if (x + 4 + context.measureText(text).width <= width) context.fillText(text, x + 4, top + 13);
    }
  }

  /** @type {(bands: Band[], width: number) => void} */
  draw(bands, width) {
    const { canvas } = this;
    const each = bands.length > 1 ? THREAD_HEIGHT : ALL_HEIGHT;
    const height = Math.max(bands.length, 1) * each;
    [canvas.width, canvas.height] = [width, height + AXIS_HEIGHT].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    canvas.style.height = `${height + AXIS_HEIGHT}px`;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `11px ${this.explorer.svg.getAttribute('font-family')}`;
    this.drawBands(context, bands, width, each);
    this.drawAxis(context, width, height);
  }

  /** @type {(id: string, range: Range | null) => void} */
  place(id, range) {
    const { from, to } = this.timeline.data;
    const mark = findElement(this.element, id);
    mark.hidden = !range;
    const [left, right] = (range ?? []).map((time) => (100 * (time - from)) / (to - from));
    if (range) Object.assign(mark.style, { left: `${left}%`, width: `${right - left}%` });
  }

  /** @param {State} state */
  show(state) {
    const { model, memory, explorer, timeline } = this;
    const isTimed = model.timelineFor(state) !== null;
    this.element.hidden = !isTimed;
    this.picker.show(state, isTimed);
    if (!isTimed) return;

    const width = memory.keep('width', [innerWidth], () => this.element.clientWidth);
    const { metric, thread, isHidden } = model.choiceFor(state);
    const inputs = [
      metric,
      thread,
      isHidden,
      model.slotsFor(state),
      showsThreads(model, state),
      width,
    ];
    const bands = memory.keep('bands', inputs, () =>
      activityOf(model, state, timeline, Math.ceil(width / BAR_WIDTH)),
    );
    memory.keep('canvas', [bands, explorer.painter.isDark, document.fonts.status], () =>
      this.draw(bands, width),
    );
    this.place('#range', model.rangeFor(state));
    this.place('#window', this.picker.window());
  }
}
