// The keys of the graph, in SVG and HTML alike.

/** @import { Box } from '../core/types.js' */
/** @import { Explorer } from './explorer.js' */

/**
 * Sideways, the next box in the row. Up or down, the box that overlaps most in the nearest row.
 * @param {Box[]} boxes
 * @param {Box} from
 * @param {string} key
 * @returns {Box}
 */
function neighbourOf(boxes, from, key) {
  const sign = key === 'ArrowRight' || key === 'ArrowDown' ? 1 : -1;
  const isSideways = key === 'ArrowLeft' || key === 'ArrowRight';
  let [best, nearest, most] = [from, Infinity, 0];
  for (const box of boxes) {
    const overlap = Math.min(box.x + box.width, from.x + from.width) - Math.max(box.x, from.x);
    const distance = sign * (isSideways ? box.x - from.x : box.y - from.y);
    if (distance <= 0 || (isSideways ? box.y !== from.y : overlap <= 0)) continue;
    if (distance < nearest || (distance === nearest && overlap > most))
      [best, nearest, most] = [box, distance, overlap];
  }
  return best;
}

/** @param {Event} event */
export const isInControl = ({ target }) =>
  target instanceof Element && target.matches('input, select, dialog, dialog *');

/**
 * @param {Explorer} explorer
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(explorer, event) {
  const { key } = event;
  const search = () => {
    explorer.toolbar.input.focus();
    explorer.toolbar.input.select();
  };
  if (event.ctrlKey || event.metaKey) return { f: search, i: () => explorer.toggleCase() }[key];
  if (event.altKey || (event.target instanceof Element && event.target.closest('dialog')))
    return undefined;
  if (key === 'Escape') return () => explorer.reset();
  if (key === 'F3') return search;
  if (isInControl(event)) return undefined;

  const anywhere = { '/': search, n: () => explorer.stepMatch(1), N: () => explorer.stepMatch(-1) }[
    key
  ];
  if (anywhere || event.target !== explorer.svg) return anywhere;
  const box = explorer.chosenBox();
  if (!box) return undefined;
  if (key.startsWith('Arrow') && !event.shiftKey)
    return () => explorer.point(neighbourOf(explorer.scene.boxes, box, key));
  return {
    Enter: () => explorer.zoomTo(box),
    Backspace: () => explorer.zoomOut(box.panel),
  }[key];
}

/**
 * @param {Explorer} explorer
 * @param {Document | SVGSVGElement} scope
 */
export function listenToKeys(explorer, scope) {
  scope.addEventListener('keydown', (event) => {
    const action = event instanceof KeyboardEvent && actionFor(explorer, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
