// Shows a part at the end of one of the page's elements, through a shadow tree on that element. The
// page's own tree stays as it is, so no framework's hydration or rendering can meet the part.

export const ELEMENT_NAME = 'ampgen-404';

/** @type {WeakMap<Element, ShadowRoot>} */
const trees = new WeakMap();

/**
 * @param {Element} element
 * @returns {ShadowRoot | undefined} None if a shadow tree would fail, or would hide some of its children.
 */
const treeOn = (element) => {
  const isPlain = !element.localName.includes('-') || element.localName === ELEMENT_NAME;
  try {
    if (!trees.has(element) && isPlain && !element.shadowRoot && !element.querySelector(':scope>[slot]')) {
      const tree = element.attachShadow({ mode: 'open' });
      tree.append(document.createElement('slot'));
      trees.set(element, tree);
    }
  } catch {
    // Only some tags can have one.
  }
  return trees.get(element);
};

/**
 * Puts the parts at the end of `element`, or else of the nearest one around it that can hold them.
 * @param {Element | null} element
 * @param {Element[]} parts
 */
export const mount = (element, ...parts) => {
  const tree = element && treeOn(element);
  if (tree) tree.append(...parts);
  else if (element) mount(element.parentElement, ...parts);
};

/**
 * @param {Element} part
 * @returns {HTMLElement} The element of the page that shows it.
 */
export const hostOf = (part) => /** @type {HTMLElement} */ (/** @type {ShadowRoot} */ (part.getRootNode()).host);
