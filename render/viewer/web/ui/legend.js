// The page's legend, whose entries hide and show their group.
import { disableControl } from './controls.js';
import { fillElement, findElement, htmlElement, makeButton } from './dom.js';
import { hiddenGroups } from '../core/model.js';
import { formatShare } from '../core/text.js';

/** @import { Explorer } from './explorer.js' */
/** @import { Model } from '../core/model.js' */

/** @type {(self: number, total: number) => string} */
export const legendShare = (self, total) =>
  !self ? '' : self <= total / 200 ? '<1%' : formatShare(self, total, 0);

/** @param {string} colour */
export function makeSwatch(colour) {
  const swatch = htmlElement('i');
  swatch.style.background = colour;
  return swatch;
}

export class Legend {
  /**
   * @param {Model} model
   * @param {Explorer} explorer
   */
  constructor(model, explorer) {
    this.model = model;
    this.explorer = explorer;
    this.element = findElement(document, '#legend');
    // Made once, so that a button keeps the focus when it is pressed.
    this.buttons = model.packed.colours.groups.map(({ name }) =>
      makeButton({}, '', () => this.toggle(name)),
    );
    if (model.packed.colours.groups.some(({ name }) => name)) return;
    disableControl(this.buttons[0], 'Its frames are all of one group.');
    this.element.append(fillElement(this.buttons[0], {}, ['No groups']));
  }

  /** @param {string} name */
  toggle(name) {
    const { address } = this.explorer;
    const hidden = hiddenGroups(address.state);
    const names = hidden.includes(name)
      ? hidden.filter((other) => other !== name)
      : [...hidden, name];
    address.update({ hide: names.join(';') });
  }

  show() {
    const {
      model,
      explorer: { address, painter },
    } = this;
    const key = model.keyFor(address.state);
    this.element.hidden = key !== null;
    findElement(document, '#key').replaceChildren(
      ...(key ?? []).map(({ name, colour }) =>
        htmlElement('span', {}, makeSwatch(painter.pick(colour)), name),
      ),
    );
    const shown = model.legendFor(address.state).map(({ name, group, self }) => {
      const swatch = makeSwatch(painter.pick(model.packed.colours.groups[group].colour));
      const isShown = !hiddenGroups(address.state).includes(name);
      const share = htmlElement(
        'span',
        { class: 'fw-muted' },
        legendShare(self, model.totalFor(address.state)),
      );
      const title = `${isShown ? 'Hide' : 'Show'} ${name}. The figure is its self share.`;
      fillElement(this.buttons[group], { 'aria-pressed': String(isShown), title }).replaceChildren(
        swatch,
        `${name} `,
        share,
      );
      return this.buttons[group];
    });
    const isSame =
      shown.length === this.element.children.length &&
      shown.every((b, i) => b === this.element.children[i]);
    if (!isSame && !this.buttons[0].disabled) this.element.replaceChildren(...shown);
  }
}
