// Every render derives the whole view from the state. This spares it the parts that cannot differ.

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const sameItems = (a, b) => a.length === b.length && a.every((item, i) => item === b[i]);

export class Memory {
  constructor() {
    /** @type {Map<string, {inputs: unknown[], value: unknown}>} */
    this.entries = new Map();
  }

  /**
   * Keeps the last result under each name, for as long as its inputs are the very same.
   * @template T
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {() => T} make
   */
  keep(name, inputs, make) {
    const entry = this.entries.get(name);
    if (entry && sameItems(entry.inputs, inputs)) return /** @type {T} */ (entry.value);
    const value = make();
    this.entries.set(name, { inputs, value });
    return value;
  }
}
