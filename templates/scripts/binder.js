// Runs tic-tac-toe without AMP. The build prints the AMP game's own expressions as the functions here.

/** @typedef {[element: number, property: string, evaluate: () => unknown]} Wire A binding, or with `on` a tap's change of state. */

/**
 * @param {ShadowRoot} tree
 * @param {Wire[]} wires
 */
export const bind = (tree, wires) => {
  const elements = /** @type {NodeListOf<HTMLElement>} */ (tree.querySelectorAll('.game,.game *'));
  const render = () => {
    for (const [index, property, evaluate] of wires.filter((wire) => wire[1] !== 'on')) {
      const [element, value] = [elements[index], String(evaluate())];
      if (property !== 'text') element.setAttribute(property, value);
      // A screen reader would speak text that is only set again.
      else if (element.textContent !== value) element.textContent = value;
    }
  };
  for (const [index, , changeState] of wires.filter((wire) => wire[1] === 'on')) {
    elements[index].onclick = () => {
      changeState();
      render();
    };
  }
  render();
};
