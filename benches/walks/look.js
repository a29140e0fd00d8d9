// What a reader sees of a page, and what they could do next. `look` is sent to the page alone.

/** @typedef {Record<string, unknown>} Fact An `expect` or `request` step that holds. */
/** @typedef {{tap?: string, fill?: string, select?: string, press?: string, in?: string, value?: string}} Gesture */
/** @typedef {{gesture: Gesture, weight: number}} Choice */

/**
 * @param {{html: string, last: string}} given The page's source, and the selector of the last gesture.
 * @returns {{facts: Fact[], choices: Choice[]}}
 */
export function look({ html, last }) {
  const COUNTED = ['[selected]', '[expanded]', 'details[open]', ':checked', 'amp-list [role=listitem]', 'amp-autocomplete [role=option]'];
  const AMP_CLASSES = ['amp-carousel-button-next', 'amp-carousel-button-prev', 'amp-image-lightbox-caption'];
  const TAPPED = `[on*="tap:"], form button, button[form], summary, label, [option], [role=option], amp-image-lightbox,
    :is(amp-sidebar, amp-lightbox) a[href^="#"], [type=slides] .amp-carousel-button:not(.amp-disabled),
    amp-accordion > section > :first-child, amp-autocomplete input, input:is([type=checkbox], [type=radio], [type=submit], [type=reset])`;
  const WORDS = ['a', 'Pe', 'new y', '12345', 'Ann Lee', ''];
  /** @type {Record<string, string[]>} What is typed in each type of field. */
  const TEXTS = {
    ...Object.fromEntries(['text', 'textarea', 'search', 'tel', 'password'].map((type) => [type, WORDS])),
    email: ['ann@shop.example', 'bo@shop.example', 'ann'],
    url: ['https://shop.example/'],
    number: ['2', '3', '40', ''],
    range: ['1', '3'],
    date: ['2031-05-04'],
  };
  const { made } = /** @type {import('./rest.js').Watched} */ (/** @type {Window} */ (window)).walk;
  const words = new Set(html.split(/[^\w-]+/));
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];

  /** @type {Set<Node | null>} The elements that show, as docs/scenarios.md defines it. */
  const shown = new Set();
  const displayed = new Set(all('html'));
  for (const element of all('body, body *')) {
    const { display, visibility } = getComputedStyle(element);
    const parent = /** @type {Element} */ (element.parentElement);
    const isInSelect = parent.closest('select');
    if (display === 'contents' ? displayed.has(parent) : element.checkVisibility()) displayed.add(element);
    const isSeen = displayed.has(element) && visibility === 'visible' && !element.closest('amp-carousel [aria-hidden=true]');
    if (isInSelect ? shown.has(parent) : isSeen) shown.add(element);
  }
  const textIn = (/** @type {Element} */ element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let text = '';
    while (texts.nextNode()) {
      const { parentElement: holder, nodeValue } = texts.currentNode;
      if (shown.has(holder) && !holder?.matches('details:not([open])')) text += nodeValue;
    }
    return text.split(/\s+/).join(' ').trim();
  };

  // An element is named as a test's author would name it: by what the source has, and not by AMP's own markup.
  const isPublic = (/** @type {string} */ name) => AMP_CLASSES.includes(name) || (words.has(name) && !/^(i-amphtml|-?\d|-$)/.test(name));
  const classesOf = (/** @type {Element} */ element) => [...element.classList].filter(isPublic).map((name) => `.${name}`);
  const isAmps = (/** @type {Element} */ element) =>
    (made.has(element) || element.closest('i-amphtml-sizer, .i-amphtml-loading-container, amp-img > img, amp-image-lightbox *, iframe')) &&
    !element.matches(`[role=listitem], [role=option], [id^=rendered-message], .${AMP_CLASSES.join(', .')}`);
  /** @type {Map<Element | null, string>} */
  const names = new Map([[document.body, 'body']]);
  for (const element of all('body *:not(script, style, template, br, option, svg *)').filter((it) => !isAmps(it))) {
    const tag = CSS.escape(element.localName);
    const attribute = (/** @type {string} */ key) => element.getAttribute(key) ?? '';
    const keys = ['name', 'option', 'for', 'value', 'data-value', 'alt', 'src'].filter((key) => /^[^'\\\n]{1,120}$/.test(attribute(key)));
    const marks = [...classesOf(element), ...keys.map((key) => `${tag}[${key}='${attribute(key)}']`), tag];
    let outer = element.parentElement;
    while (!names.has(outer)) outer = outer?.parentElement ?? document.body;
    const within = names.get(outer) + (outer === element.parentElement ? ' > ' : ' ');
    const place = [...(element.parentElement?.children ?? [])].filter((it) => it.localName === element.localName).indexOf(element) + 1;
    const ids = words.has(attribute('id')) && attribute('id') ? [`#${CSS.escape(attribute('id'))}`] : [];
    const candidates = [...ids, ...marks, ...marks.map((mark) => within + mark), `${within}${tag}:nth-of-type(${place})`];
    const name = candidates.find((selector) => all(selector).length === 1);
    if (name) names.set(element, name);
  }

  const counted = new Set([...COUNTED, ...[...names.keys()].flatMap((element) => classesOf(/** @type {Element} */ (element)))]);
  /** @type {Fact[]} */
  const facts = [...counted].map((expect) => ({ expect, count: all(expect).length }));
  /** @type {Choice[]} */
  const choices = [];
  const overlay = all('amp-lightbox, amp-sidebar, amp-image-lightbox').findLast((it) => shown.has(it));
  const lastPart = all(last)[0]?.closest('form, amp-autocomplete');
  for (const [node, name] of names) {
    const element = /** @type {HTMLInputElement} */ (node);
    const [isShown, isField] = [shown.has(element), element.matches('input, select, textarea')];
    const hasText = element.matches('amp-carousel') || [...element.childNodes].some((it) => it instanceof Text && it.data.trim());
    const text = isShown && hasText ? textIn(element) : '';
    // That its parent is hidden says enough of most elements.
    if (!isShown && !shown.has(element.parentElement) && !isField) continue;
    facts.push({
      expect: name,
      ...(text && text.length < 300 ? { text } : { visible: isShown }),
      ...(isField && (/^(checkbox|radio)$/.test(element.type) ? { checked: element.checked } : { value: element.value })),
      ...((isField || element.matches('button')) && { disabled: element.matches(':disabled') }),
      ...(element.matches('amp-img[src]:is([\\[src\\]], [data-amp-bind-src])') && { attribute: 'src', value: element.getAttribute('src') }),
    });
    if (element.matches('[option]')) facts.push({ expect: `${name}[selected]`, count: Number(element.matches('[selected]')) });

    const isBlocked = element.closest(':disabled, [disabled], [inert], a[href]:not([href^="#"])') || (overlay && !overlay.contains(element));
    if (!isShown || isBlocked) continue;
    // A walk keeps to the form that it has begun, and mends its faults, or few forms would be sent.
    const pull = (lastPart?.contains(element) ? 5 : 1) * (isField && element.matches(':invalid') ? 4 : 1);
    const offer = (/** @type {number} */ weight, /** @type {Gesture[]} */ gestures) =>
      choices.push(...gestures.map((gesture) => ({ gesture, weight: (weight * pull) / gestures.length })));
    if (element.matches(TAPPED) && getComputedStyle(element).pointerEvents !== 'none') {
      offer(element.matches('label, :checked, [selected]') ? 0.3 : 1, [{ tap: name }]);
    }
    if (element.matches(`form input:not([type=file], [type=color]), textarea, :is(${TAPPED}):is(button, summary, [tabindex])`)) {
      offer(0.2, [{ press: 'Enter', in: name }]);
    }
    if (isField && !element.readOnly) offer(1, (TEXTS[element.type] ?? []).map((value) => ({ fill: name, value })));
    if (node instanceof HTMLSelectElement) {
      offer(1, [...node.options].filter((it) => !it.matches(':disabled, :checked')).map(({ value }) => ({ select: name, value })));
    }
  }
  if (overlay || lastPart?.matches('amp-autocomplete')) choices.push({ gesture: { press: 'Escape' }, weight: 0.7 });
  return { facts, choices };
}
