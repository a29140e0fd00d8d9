// Finds the game a place that leaves the owner's layout as it is.

/**
 * Whether the block stands beside the owner's content, or spills out of a box of fixed height.
 * @param {HTMLElement} block
 * @param {HTMLElement} parent
 * @returns {boolean}
 */
const isCramped = (block, parent) => {
  const { display, flexDirection, flexWrap } = getComputedStyle(parent);
  const isInRow = display.endsWith('flex') && flexDirection.startsWith('row') && flexWrap === 'nowrap';
  const [own, around] = [block, parent].map((element) => element.getBoundingClientRect());
  // What spills out of a plain body covers nothing.
  const spills = own.bottom > around.bottom + 1 && (parent !== document.body || display !== 'block');
  return !parent.hasAttribute('data-ampgen') && (isInRow || spills);
};

/**
 * Moves the block out of a layout that has no room for it, such as a message centred in the window.
 * @param {HTMLElement} block
 */
export const makeRoom = (block) => {
  for (let parent = block.parentElement; parent && !block.style.position && isCramped(block, parent); parent = block.parentElement) {
    if (parent === document.body) Object.assign(block.style, { position: 'absolute', left: 0, right: 0, padding: '0 16px' });
    else parent.after(block);
  }
  if (!block.style.position) return;
  const content = document.createRange();
  content.selectNodeContents(document.body);
  content.setEndBefore(block);
  const gap = content.getBoundingClientRect().bottom - block.getBoundingClientRect().top;
  block.style.top = parseFloat(getComputedStyle(block).top) + gap + 'px';
};

/**
 * Lines the game up with the page's heading, unless that is centred.
 * @param {HTMLElement} block
 * @param {HTMLElement} column
 */
export const align = (block, column) => {
  const heading = [...document.querySelectorAll('h1')].findLast((found) => found.offsetWidth);
  if (!heading || block.style.position) return;
  const words = document.createRange();
  words.selectNodeContents(heading);
  const [own, theirs] = [block, words].map((part) => part.getBoundingClientRect());
  const [start, end] = getComputedStyle(block).direction === 'rtl'
    ? [own.right - theirs.right, theirs.left - own.left]
    : [theirs.left - own.left, own.right - theirs.right];
  const isCentred = getComputedStyle(heading).textAlign.includes('center') || (start > 40 && Math.abs(start - end) < 4);
  const indent = Math.max(0, Math.min(start, own.width / 2));
  column.style.marginInline = isCentred ? '' : indent + 'px ' + Math.min(indent, 16) + 'px';
};
