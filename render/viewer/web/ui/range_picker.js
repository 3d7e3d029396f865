// Picking a range of time: by a drag on the strip, or by typing its ends.
import { findElement } from './dom.js';
import { NO_RANGE } from '../core/state.js';
import { formatInstant } from '../core/text.js';

/** @import { Range, State } from '../core/types.js' */
/** @import { Explorer } from './explorer.js' */
/** @import { Model } from '../core/model.js' */
/** @import { Timeline } from '../core/timeline.js' */

// In pixels
const SHORTEST_PICK = 4;
const REACH = 6;
const GRIP_HEIGHT = 16;

/** @type {Record<string, number>} */
const NANOSECONDS_IN = { ns: 1, us: 1e3, µs: 1e3, ms: 1e6, s: 1e9, '': 1e9, m: 6e10, h: 3.6e12 };

export class RangePicker {
  /**
   * @param {Model} model
   * @param {Explorer} explorer
   * @param {Timeline} timeline
   * @param {HTMLElement} strip
   */
  constructor(model, explorer, timeline, strip) {
    this.model = model;
    this.explorer = explorer;
    this.timeline = timeline;
    this.strip = strip;
    this.fields = ['#from', '#to'].map(
      (id) => /** @type {HTMLInputElement} */ (findElement(document, id)),
    );
    /** @type {{x: number, isMoving: boolean, move: (time: number) => State} | null} */
    this.drag = null;
    const { address } = explorer;

    strip.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      strip.setPointerCapture(event.pointerId);
      this.drag = { x: event.clientX, isMoving: false, move: this.moverFor(event) };
    });
    strip.addEventListener('pointermove', ({ clientX }) => {
      const { drag } = this;
      if (drag && (drag.isMoving ||= Math.abs(clientX - drag.x) >= SHORTEST_PICK))
        address.glide(drag.move(this.timeAt(clientX)), true);
    });
    strip.addEventListener('pointerup', ({ clientX }) => {
      if (this.drag?.isMoving === false) address.update(this.click(this.timeAt(clientX)));
    });
    for (const type of ['pointerup', 'pointercancel'])
      strip.addEventListener(type, () => {
        this.drag = null;
        address.settle();
      });
    for (const field of this.fields) field.addEventListener('change', () => this.readFields());
    findElement(document, '#whole').addEventListener('click', () => address.update(NO_RANGE));
  }

  /** @param {number} clientX as a round figure */
  timeAt(clientX) {
    const { from, to } = this.timeline.data;
    const { left, width } = this.strip.getBoundingClientRect();
    const power = Math.floor(Math.log10((to - from) / width));
    const grain = 10 ** Math.max(power, 0);
    return Math.round((from + ((clientX - left) / width) * (to - from)) / grain) * grain;
  }

  /** @returns {Range | null} the stretch that a chart is zoomed to */
  window() {
    const { scene, zooms } = this.explorer;
    const start = (scene.graph.chart?.data.start ?? NaN) + zooms[0].start;
    return zooms[0].parent && !isNaN(start) ? [start, start + zooms[0].value] : null;
  }

  /** @type {(ends: number[]) => State} no change if they hold no time */
  pick(ends) {
    const { timeline, explorer } = this;
    const [from, to] = ends.map((time) => timeline.snap(time)).sort((a, b) => a - b);
    if (!(from < to)) return {};
    const range = { from: String(from), to: String(to) };
    return {
      ...(timeline.rangeOf(range) ? range : NO_RANGE),
      ...(explorer.scene.graph.chart && { zoom: '' }),
    };
  }

  /** @type {(start: number, length: number) => State} */
  slideWindow(start, length) {
    const { chart } = this.explorer.scene.graph;
    return chart ? { zoom: chart.encode({ start: start - chart.data.start, value: length }) } : {};
  }

  /**
   * A drag moves a chart's window, an end of the range or, on the axis, all of it. Elsewhere it
   * picks a new range.
   * @type {(event: PointerEvent) => (time: number) => State}
   */
  moverFor({ clientX, clientY }) {
    const { from, to } = this.timeline.data;
    const { width, bottom } = this.strip.getBoundingClientRect();
    const [first, reach] = [this.timeAt(clientX), (REACH * (to - from)) / width];
    const [window, range] = [this.window(), this.model.rangeFor(this.explorer.address.state)];
    if (window && first > window[0] - reach && first < window[1] + reach)
      return (time) => this.slideWindow(window[0] + time - first, window[1] - window[0]);
    if (range && clientY > bottom - GRIP_HEIGHT && first >= range[0] && first <= range[1])
      return (time) => {
        const shift = Math.min(Math.max(time - first, from - range[0]), to - range[1]);
        return this.pick(range.map((end) => end + shift));
      };
    const near = range?.findIndex((end) => Math.abs(end - first) <= reach) ?? -1;
    return (time) => this.pick([range && near >= 0 ? range[1 - near] : first, time]);
  }

  /** @type {(time: number) => State} moves a chart's window there; or, outside the range, ends that */
  click(time) {
    const [window, range] = [this.window(), this.model.rangeFor(this.explorer.address.state)];
    if (range && (time < range[0] || time > range[1])) return NO_RANGE;
    const length = window ? window[1] - window[0] : 0;
    return window ? this.slideWindow(time - length / 2, length) : {};
  }

  /** @param {string} text such as "1.5s", "250 ms" or "25%"; NaN if it is no time */
  parse(text) {
    const { to, clock } = this.timeline.data;
    const [, number, unit] = /^\s*([\d.]+)\s*(\S*)\s*$/.exec(text.toLowerCase()) ?? [];
    if (unit === '%') return Math.round((Number(number) * to) / 100);
    if (clock.unit !== 'nanoseconds') return unit ? NaN : Number(number);
    return Math.round(Number(number) * NANOSECONDS_IN[unit]);
  }

  readFields() {
    const { from, to } = this.timeline.data;
    const range = this.model.rangeFor(this.explorer.address.state) ?? [from, to];
    const ends = this.fields.map(({ value, defaultValue }, i) =>
      value === defaultValue ? range[i] : value.trim() ? this.parse(value) : [from, to][i],
    );
    const changes = ends[0] < ends[1] ? this.pick(ends) : {};
    const isWrong = Object.keys(changes).length === 0;
    for (const field of this.fields) field.setAttribute('aria-invalid', String(isWrong));
    findElement(document, '#time-note').textContent = isWrong
      ? 'Give times such as 1.5s, 250ms or 25%, in order.'
      : '';
    this.explorer.address.update(changes);
  }

  /** @type {(state: State, isTimed: boolean) => void} */
  show(state, isTimed) {
    const { from, to, clock } = this.timeline.data;
    const range = this.model.rangeFor(state);
    this.fields.forEach((field, i) => {
      field.disabled = !isTimed;
      field.placeholder = formatInstant([from, to][i], to - from, clock);
      field.value = field.defaultValue = range
        ? formatInstant(range[i], range[1] - range[0], clock)
        : '';
      field.removeAttribute('aria-invalid');
    });
    for (const id of ['#compare', '#whole'])
      findElement(document, id).toggleAttribute('disabled', !range);
    findElement(document, '#time-note').textContent = isTimed
      ? 'Drag on the strip to pick a range.'
      : 'This metric has no time, so all of it is shown.';
  }
}
