// Dresses the frame that keeps AMP's runtime away from the page, and fits it to its game.

const INHERITED = ['color', 'font-family', 'font-size', 'font-weight', 'letter-spacing'];

/**
 * The `@font-face` rules of a style sheet, with addresses that work from another document.
 * @param {CSSStyleSheet} sheet
 * @returns {string[]}
 */
const fontsOf = (sheet) => {
  try {
    return [...sheet.cssRules].flatMap((rule) => {
      if (rule instanceof CSSImportRule) return rule.styleSheet ? fontsOf(rule.styleSheet) : [];
      if (!(rule instanceof CSSFontFaceRule)) return [];
      return rule.cssText.replace(/url\("([^"]*)"/g, (_, url) => 'url("' + new URL(url, sheet.href ?? document.baseURI) + '"');
    });
  } catch {
    // Another origin's sheet cannot be read. A font service's holds nothing but fonts.
    return sheet.href?.includes('family=') ? ['@import url(' + JSON.stringify(sheet.href) + ');'] : [];
  }
};

/**
 * @param {HTMLIFrameElement} frame
 * @returns {HTMLElement | null | undefined}
 */
const gameIn = (frame) => frame.contentDocument?.getElementById('ampgen_game');

/**
 * @param {HTMLIFrameElement} frame
 * @param {Record<string, string>} theme
 */
export const dressFrame = (frame, theme) => {
  const game = gameIn(frame);
  if (!game) return;
  const around = getComputedStyle(/** @type {Element} */ (frame.parentElement));
  for (const name of INHERITED) game.style.setProperty(name, around.getPropertyValue(name));
  for (const [name, value] of Object.entries(theme)) game.style.setProperty(name, value);
  game.style.setProperty('--window', innerHeight + 'px');
  // A frame is see-through only while its colour scheme is that of its element.
  frame.style.colorScheme = game.ownerDocument.documentElement.style.colorScheme = 'light';
};

/**
 * @param {HTMLIFrameElement} frame
 * @param {() => void} restyle
 */
export const connectFrame = (frame, restyle) => {
  /** @type {HTMLElement} */
  let known;
  const connect = () => {
    const game = gameIn(frame);
    if (!game || game === known) return;
    known = game;
    const inner = game.ownerDocument;
    const rules = [...document.styleSheets].flatMap(fontsOf).sort((one, other) => Number(other.startsWith('@i')) - Number(one.startsWith('@i')));
    inner.head.appendChild(inner.createElement('style')).textContent = rules.join('');
    restyle();
    new ResizeObserver(() => (frame.style.height = game.offsetHeight + 'px')).observe(game);
  };
  // `load` waits for AMP's CDN, which may be slow or blocked.
  const watch = setInterval(connect, 50);
  frame.addEventListener('load', () => {
    clearInterval(watch);
    connect();
    // A site's headers may forbid the frame, or its styles and AMP. No game is better than a broken one.
    const game = gameIn(frame);
    if (!game || getComputedStyle(game).paddingTop === '0px') for (const part of [frame.previousElementSibling, frame]) part?.remove();
  });
  setTimeout(clearInterval, 30000, watch);
  connect();
};
