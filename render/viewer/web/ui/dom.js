// Making elements. Every name reaches the page through these, as a text node or an attribute.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} [children]
 */
export function fillElement(element, attributes, children = []) {
  for (const name in attributes) element.setAttribute(name, String(attributes[name]));
  if (children.length > 0) element.append(...children);
  return element;
}

/**
 * With its namespace, so that it also works inside an SVG file.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function htmlElement(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/1999/xhtml', tag);
  return /** @type {HTMLElementTagNameMap[K]} */ (fillElement(element, attributes, children));
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svgElement(tag, attributes = {}, ...children) {
  return fillElement(
    document.createElementNS('http://www.w3.org/2000/svg', tag),
    attributes,
    children,
  );
}

/** @type {(attributes: Attributes, text: string, action: () => void) => HTMLButtonElement} */
export function makeButton(attributes, text, action) {
  const button = htmlElement('button', { type: 'button', ...attributes }, text);
  button.addEventListener('click', action);
  return button;
}

/**
 * @param {ParentNode} root
 * @param {string} selector of something that the document is known to have
 */
export function findElement(root, selector) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/**
 * Measures text that needs the browser's fallback fonts.
 * @param {string} family
 * @returns {(text: string, size: number, bold: boolean) => number}
 */
export function browserMeasure(family) {
  const context = /** @type {CanvasRenderingContext2D} */ (htmlElement('canvas').getContext('2d'));
  return (text, size, bold) => {
    context.font = `${bold ? 700 : 400} ${size}px ${family}`;
    return context.measureText(text).width;
  };
}
