// What the page does with one frame, and how it reports the outcome.
import { findElement, htmlElement } from './dom.js';
import { stackOf } from '../core/graph.js';

/** @import { Box } from '../core/types.js' */
/** @import { Explorer } from './explorer.js' */

const STATUS_MILLISECONDS = 5000;
let statusTimer = 0;

/** @param {string} text */
export function showStatus(text) {
  const status = findElement(document, '#status');
  status.textContent = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => status.replaceChildren(), STATUS_MILLISECONDS);
}

/** @type {(success: string, action: () => Promise<void>) => Promise<void>} */
export async function attempt(success, action) {
  try {
    await action();
    showStatus(success);
  } catch (error) {
    showStatus(`The browser did not allow that: ${error}`);
  }
}

/**
 * A page served over plain HTTP, as CI artifacts often are, has no clipboard API.
 * @param {string} text
 */
async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const holder = htmlElement('textarea', { class: 'unseen' }, text);
  document.body.append(holder);
  holder.select();
  const isCopied = document.execCommand('copy');
  holder.remove();
  focused?.focus({ preventScroll: true });
  if (!isCopied) throw new Error('no access to the clipboard');
}

/**
 * @param {Explorer} explorer
 * @param {(frame: number) => void} openSandwich
 * @returns {Record<string, () => void>} what each button does, by its id
 */
export function frameActions(explorer, openSandwich) {
  const { frames } = explorer.kit;
  /** @param {(box: Box) => void} action */
  const onFrame = (action) => () => {
    const box = explorer.pointing.hover ?? explorer.chosenBox();
    if (box?.span.frame) action(box);
    else showStatus('Click a frame first.');
  };
  /** @param {string} text */
  const copy = (text) => attempt(`Copied ${text}`, () => copyText(text));
  return {
    'open-sandwich': onFrame((box) => openSandwich(box.span.frame)),
    'copy-name': onFrame((box) => copy(frames[box.span.frame].name)),
    'copy-stack': onFrame((box) => copy(stackOf(frames, box))),
  };
}

/**
 * The first click zooms, which can put anything under the second; so the first one's frame counts.
 * @param {Explorer} explorer
 * @param {(frame: number) => void} action
 */
export function onDoubleClick({ svg, painter }, action) {
  let frame = 0;
  /** @param {MouseEvent} event */
  const listener = (event) => {
    if (event.detail < 2) frame = painter.boxAt(event, svg)?.span.frame ?? 0;
    if (event.detail !== 2 || !frame) return;
    event.stopPropagation();
    action(frame);
  };
  document.addEventListener('click', listener, { capture: true });
}
