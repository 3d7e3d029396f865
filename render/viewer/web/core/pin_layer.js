// Pins, call-outs and the list of hot spots as shapes and words, as in layout/pin_layer.c.

/** @import { Flag, Ink, Mark, Pin } from './types.js' */
/** @import { Layout } from './layout.js' */
/** @import { Sky } from './sky.js' */

// Widths, in ems
const WIDEST_CAPTION = 22;
const WIDEST_NOTE = 24;
const WIDEST_LISTED = 32;

export class PinLayer {
  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    this.ruler = layout.ruler;
    this.em = layout.look.em;
    this.small = (this.em * 11) / 12;
    this.diameter = 2 * Math.round((this.em * 2) / 3);
  }

  /** @type {(pin: Pin, room: number, isBold?: boolean) => string} the longest, or else the shortest */
  formWithin({ frame }, room, isBold) {
    const { forms } = this.layout.frames[frame];
    return (
      forms.find((form) => this.ruler.width(form, this.em, isBold) <= room) ??
      forms[forms.length - 1]
    );
  }

  /** @param {Flag} flag */
  wordDisc(flag) {
    const { em, ruler } = this;
    const { pin } = flag;
    const name = this.formWithin(pin, WIDEST_CAPTION * em, true);
    flag.width = flag.height = this.diameter;
    flag.rise = pin.number === 1 || pin.type === 'change' ? Infinity : 5 * flag.height;
    flag.lines = [name, name, this.formWithin(pin, 0)];
    flag.captions = flag.lines.map((text) => em / 3 + ruler.width(text, em, true));
    flag.captions[0] += em / 3 + ruler.width(pin.text, this.small);
  }

  /** @param {Flag} flag */
  wordCallOut(flag) {
    const { em, ruler } = this;
    const most = this.layout.width - em;
    const usual = Math.min(WIDEST_NOTE * em, most);
    const text = flag.pin.type === 'note' ? flag.pin.text : this.formWithin(flag.pin, usual);
    const widest = Math.max(usual, ...text.split(' ').map((word) => ruler.width(word, em)));
    flag.lines = ruler.wrap(text, Math.min(widest, most), em);
    flag.width = Math.max(0, ...flag.lines.map((line) => ruler.width(line, em) + em));
    flag.height = flag.lines.length * this.diameter + Math.round(em / 3);
  }

  /** @type {(sky: Sky, pin: Pin, from: number, to: number, foot: number) => void} */
  add(sky, pin, from, to, foot) {
    const size = { width: 0, height: 0, rise: 0, captions: [], lines: [] };
    const position = { stem: 0, centre: 0, bottom: 0, caption: 0 };
    /** @type {Flag} */
    const flag = { pin, from, to, foot, isDisc: pin.number > 0, ...size, ...position };
    if (foot >= 0 && !sky.findOpening(flag)) {
      flag.from = flag.to = from + Math.min((to - from) / 2, this.em / 6);
      flag.isCovered = to - from > this.em;
    }
    if (flag.isDisc) this.wordDisc(flag);
    else this.wordCallOut(flag);
    sky.flags.push(flag);
  }

  /** @param {Mark} mark */
  mark(mark) {
    this.layout.scene.marks.push(mark);
  }

  /**
   * @type {(pin: Pin, text: string, x: number, middle: number, ink: Ink, isBold?: boolean) => number}
   * where it ends
   */
  write(pin, text, x, middle, ink, isBold) {
    const size = ink === 'muted' ? this.small : this.em;
    const y = this.layout.baseline(middle - this.diameter / 2, this.diameter, size);
    this.layout.scene.words.push({ text, x, y, size, ink, isBold, pin });
    return x + this.ruler.width(text, size, isBold);
  }

  /** @type {(pin: Pin, x: number, middle: number) => void} */
  addDisc(pin, x, middle) {
    const { diameter: side, ruler } = this;
    const [text, size] = [String(pin.number), pin.number > 9 ? 0.75 * this.em : this.small];
    this.mark({
      x,
      y: middle - side / 2,
      width: side,
      height: side,
      ink: 'ink',
      isDisc: true,
      pin,
    });
    const left = x + (side - ruler.width(text, size, true)) / 2;
    const y = middle + (size * ruler.capHeight) / 2;
    this.layout.scene.words.push({ text, x: left, y, size, ink: 'background', isBold: true, pin });
  }

  /** @type {(flag: Flag, foot: number, middle: number) => void} */
  addStem({ stem, centre, width, isDisc, isCovered }, foot, middle) {
    const [thick, side] = [Math.max(this.em / 12, 0.75), this.em / 3];
    const [x, reach] = [stem - thick / 2, Math.abs(centre - stem)];
    this.mark({
      x,
      y: Math.min(foot, middle),
      width: thick,
      height: Math.abs(middle - foot),
      ink: 'ink',
    });
    if (isDisc && reach > width / 2 - thick)
      this.mark({
        x: Math.min(x, centre),
        y: middle - thick / 2,
        width: reach + thick / 2,
        height: thick,
        ink: 'ink',
      });
    if (isCovered)
      this.mark({
        x: stem - side / 2,
        y: foot - side / 2,
        width: side,
        height: side,
        ink: 'ink',
        radius: side / 2,
      });
  }

  /** @type {(flag: Flag, middle: number) => void} */
  addHead({ pin, centre, width, height, isDisc, caption, captions, lines }, middle) {
    const { em, diameter } = this;
    const [x, y] = [centre - width / 2, middle - height / 2];
    if (!isDisc) {
      this.mark({ x, y, width, height, ink: 'bar', radius: em / 4, pin });
      const first = y + (Math.round(em / 3) + diameter) / 2;
      lines.forEach((line, i) =>
        this.write(pin, line, x + em / 2, first + i * diameter, 'background'),
      );
      return;
    }
    this.addDisc(pin, x, middle);
    const chosen = captions.indexOf(Math.abs(caption));
    if (chosen < 0) return;
    const end = this.write(
      pin,
      lines[chosen],
      x + (caption < 0 ? caption : width + em / 3),
      middle,
      'ink',
      true,
    );
    if (chosen === 0) this.write(pin, pin.text, end + em / 3, middle, 'muted');
  }

  /** @type {(sky: Sky, base: number, growsUp: boolean) => void} */
  draw(sky, base, growsUp) {
    /** @param {number} height */
    const yOf = (height) => base + (growsUp ? -height : height);
    const flags = sky.flags.filter(({ isPlaced }) => isPlaced);
    for (const flag of flags)
      this.addStem(flag, yOf(flag.foot), yOf(flag.bottom + flag.height / 2));
    for (const flag of flags) this.addHead(flag, yOf(flag.bottom + flag.height / 2));
  }

  /** @type {(pin: Pin, pins: Pin[], room: number) => string} long, if a short one is another's too */
  listedName(pin, pins, room) {
    const usual = Math.min(WIDEST_LISTED * this.em, room);
    const name = this.formWithin(pin, usual);
    const isShared = pins.some((other) => other !== pin && this.formWithin(other, usual) === name);
    return isShared ? this.formWithin(pin, room) : name;
  }

  /** @param {Pin[]} pins */
  addList(pins) {
    const { em, small, diameter, ruler } = this;
    const { scene, look, width } = this.layout;
    const [height, indent] = [Math.round((em * 5) / 3), diameter + em / 3];
    const room = width - indent;
    let [x, middle] = [look.margin, scene.bottom + Math.round(em / 2) + height / 2];
    for (const pin of pins) {
      const figures = em / 3 + ruler.width(pin.text, small);
      const name = this.listedName(pin, pins, Math.max(room - figures, room / 2));
      if (x > look.margin && ruler.width(name, em) > look.margin + room - figures - x)
        [x, middle] = [look.margin, middle + height];
      this.addDisc(pin, x, middle);
      x = this.write(pin, ruler.fit([name], room, em) || '…', x + indent, middle, 'ink');
      if (x + figures > look.margin + width)
        [x, middle] = [look.margin + diameter, middle + height];
      x = this.write(pin, ruler.fit([pin.text], room, small), x + em / 3, middle, 'muted');
      x = Math.round(x + 1.25 * em);
      scene.bottom = middle + height / 2;
    }
  }
}
