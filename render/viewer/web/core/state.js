// The state of a view, and what each action changes in it. All else is derived from the state.

/** @import { State } from './types.js' */

/** `chosen` is the current match, or the call that a click keeps. */
export const NO_ZOOM = { zoom: '', callers: '', absent: '', chosen: '' };
export const NO_RANGE = { from: '', to: '', compare: '' };

/** @param {State} state */
export const isSplit = ({ split, highlight }) => Boolean(split || highlight);

/** @param {State} state */
export const hiddenGroups = ({ hide }) => (hide ? hide.split(';') : []);

/**
 * A zoom is a path from the root, which only a flame and an icicle share. A sandwich remembers
 * what it was opened from.
 * @type {(state: State, defaults: State, view: string) => State}
 */
export function changeView(state, defaults, view) {
  if (view === state.view) return {};
  const isForward = [view, state.view].every((each) => each === 'flame' || each === 'icicle');
  const { back, function: name, at, state: part } = defaults;
  return {
    view,
    ...(!isForward && NO_ZOOM),
    ...(view === 'chart' && { compare: '' }),
    ...(view === 'sandwich' ? { back: state.view } : { back, function: name, at, state: part }),
  };
}

/**
 * Undoes the zoom, the search and the sandwich; or, if there are none, the range.
 * @type {(state: State, defaults: State) => State} empty if nothing is left to undo
 */
export function reset(state, defaults) {
  const back = state.back === 'sandwich' ? defaults.back : state.back;
  const first = {
    ...NO_ZOOM,
    search: '',
    highlight: '',
    ...(state.view === 'sandwich' && changeView(state, defaults, back)),
  };
  /** @param {State} changes */
  const matters = (changes) =>
    Object.keys(changes).some((key) => (state[key] ?? '') !== changes[key]);
  return [first, NO_RANGE].find(matters) ?? {};
}
