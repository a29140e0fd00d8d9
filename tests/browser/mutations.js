// Seeded changes to an AMP email: those that senders and their tools make, and plain damage.

import { pick } from './mistakes.js';

const words = (text) => text.trim().split(/\s+/);

const TAGS = words(`a abbr article aside b big blockquote br button caption center code col colgroup dd del details div dl dt em fieldset figure
  font footer form h1 h2 h6 head header hr html i iframe img input ins label legend li link main mark menu meta meter nav noscript o:p ol optgroup option
  output p picture pre progress q s script section select small span strike strong style sub summary svg table tbody td template textarea th thead time title tr u ul
  video body amp-accordion amp-anim amp-autocomplete amp-bind-macro amp-carousel amp-fit-text amp-iframe amp-image-lightbox amp-img amp-layout amp-lightbox amp-list
  amp-selector amp-sidebar amp-state amp-timeago amp-video my-card`);

const ATTRIBUTES = words(`action action-xhr align alt amp amp-custom animate aria-label aria-details async autofocus autoexpand autoplay background bgcolor binding
  border cellpadding charset cite class colspan content controls credentials crossorigin custom-element custom-template data-id data-a:b datetime defer delay
  disabled download expanded fallback fetch-error for height heights hidden href http-equiv id lang layout loading loop media method multiple name noloading nonce
  on onclick open option placeholder rel required role selected side sizes slide src srcset start style submit-error submit-success submitting tabindex target
  template title toolbar toolbar-target type valign validation-for value visible-when-invalid width xmlns [class] [text] [href] [src] [hidden] [disabled] [value]
  [slide] [width] [open] [title] [selected] [aria-label] [placeholder]`);

const VALUES = [
  '', ' ', 'a b', 'tap:a.show', 'tap:a.show;\nchange:a.hide', 'color: red', 'https://a.example/b c', ' https://a.example ', 'https://a example/',
  ...words(`0 1 2 -1 1.5 100 100% 10px 2em 1e3 auto true hidden async fixed fixed-height responsive intrinsic fill flex-item container nodisplay fluid FIXED
  _blank _self post GET put text password file submit button slides left utf-8 UTF-8 latin1 viewport stylesheet noopener amp-mustache text/plain application/json
  application/ld+json text/css module anonymous valueMissing tagName i-amphtml-a amp amp-list amp-bind 2026-03-01T09:30Z 2026-03-01 # #top /a a.png //a.example/b
  http://a.example https://a.example HTTPS://A.EXAMPLE https://a.example:8080/ https://a.example:99999/ https://a..example https://.a https:// https:/a https://u:p@a.example
  https://[::1]/ https://a_b.example https://a.example/?__amp_source_origin=a www.a.example/b mailto:a@b.example tel:+1 sms:+1 javascript:a() data:image/png,a cid:a
  ftp://a.example https://a.example/&amp;b {{a}} {{{a}}} {{&a}} {{>a}} {{#a}}b{{/a}} https://a.example/{{a}} {{a}}/b {{a}}{{b}} *|A|* %%a%%`),
];

const DECLARATIONS = `color: red; color: red !important; COLOR:RED; mso-line-height-rule: exactly; -webkit-text-size-adjust: none; -webkit-appearance: none; --a: 1; *zoom: 1
  ; _height: 1px; color; color red; : red; content: "a"; font-family: 'a; font-family: "a;b"; cursor: pointer; cursor: default; visibility: collapse; z-index: 100; z-index: 999
  ; z-index: auto; transition: all 1s; transition: opacity 1s, color 1s; transition: 1s; filter: none; filter: blur(1px); background: url(a.png); background: url()
  ; background: url(http://a.example/b.png); background: url('https://a.example/b.png'); background: url(data:image/png,a); background: url(a b); animation: a 1s
  ; position: absolute; width: calc(1px + (2px)); width: calc(1px; color: {{a}}; {{a}}; /* a */ top: 0; /* a; a { top: 0 }; }; @apply a`.split(/\s*;\s+/).slice(0, -1);

const RULES = `a{top:0} | a:hover{} | a::before{} | a:after{} | a:not([data-a]){} | a[data-a]{} | a[type="a" i]{} | [class~=a]>b+i~u *{} | a,{} | >a{} | a:nth-child(2n+1){} | :root{} | #a.b{} | .1a{}
  | a{} ; b{} | } | { | a | @media (max-width:600px){a{top:0}} | @media only screen and (min-width:1px),all{} | @media print{} | @media (prefers-color-scheme:dark){} | @media (width<600px){}
  | @media (min-width:1px) or (hover){} | @media screen and (-webkit-min-device-pixel-ratio:2){} | @media screen{@media all{a{top:0!important}}} | @MEDIA all{} | @media screen{top:0}
  | @font-face{font-family:a} | @import url(https://a.example/b.css); | @keyframes a{} | @supports (top:0){} | @page{margin:0} | @charset "utf-8"; | <!-- a --> | .i-amphtml-a{} | /* a */ | /* a`.split(/\s+\|\s+/);

const script = (name, version = '0.1', kind = 'element') =>
  `<script async custom-${kind}="amp-${name}" src="https://cdn.ampproject.org/v0/amp-${name}-${version}.js"></script>`;

const MARKUP = [
  ...words('accordion anim bind carousel fit-text form lightbox list selector sidebar timeago video').map((name) => script(name)),
  script('carousel', '0.2'), script('bind', 'latest'), script('lightbox', 'latest'), script('mustache', '0.2', 'template'), script('mustache', '0.2'),
  '<img src="https://a.example/o.gif" width="1" height="1">', '<amp-img src="https://a.example/o.gif" width="1" height="1"></amp-img>',
  '<amp-img src="https://a.example/o.gif" width="1" height="1"/>', '<amp-layout width="2" height="1" layout="responsive"></amp-layout>',
  '<!--[if mso]><v:rect><img src="a"><![endif]-->', '<![endif]>', '<?xml version="1.0"?>', '<!doctype html>', 'Hello', '&nbsp;', '<meta charset="utf-8">',
  '<meta name="viewport" content="width=device-width">', '<meta http-equiv="X-UA-Compatible" content="IE=edge">', '<title>Hello</title>', '<style>a{}</style>',
  '<style amp-custom>a{}</style>', '<style amp4email-boilerplate>body{visibility:hidden}</style>', '<script>a()</script>', '<script type="application/ld+json">{}</script>',
  '<script async src="https://cdn.ampproject.org/v0.js"></script>', '<template type="amp-mustache" id="row"><a href="{{a}}">{{b}}</a></template>',
  '<script type="text/plain" template="amp-mustache"><img></script>', '<amp-state id="more"><script type="application/json">1</script></amp-state>',
  '<form method="post" action-xhr="https://a.example"><div submit-success></div></form>', '<table><tr><td>a</td></tr></table>', '<td background="a">',
  '<select><option>a</option><img></select>', '<section><h2>a</h2><p>b</p></section>', '<details><summary>a</summary></details>', '<html lang="en"><body class="a">',
];

/** Replaces one match of `pattern`, chosen at random. */
function change(html, pattern, random, replacement) {
  const match = pick([...html.matchAll(pattern)], random);
  return match ? html.slice(0, match.index) + replacement(...match) + html.slice(match.index + match[0].length) : html;
}

const START_TAG = /<([a-z][\w-]*)([^<>]*)>/g;
const ATTRIBUTE = / ([\w[\]-]+)="([^"]*)"/g;
const LINE = /^.+\n/gm;

export const MUTATIONS = {
  'a new attribute': (html, random) => change(html, START_TAG, random, (_, name, rest) => `<${name} ${pick(ATTRIBUTES, random)}="${pick(VALUES, random)}"${rest}>`),
  'another value': (html, random) => change(html, ATTRIBUTE, random, (_, name) => ` ${name}="${pick(VALUES, random)}"`),
  'a lost attribute': (html, random) => change(html, / [\w⚡[\]-]+(="[^"]*")?(?=[^<>]*>)/gu, random, () => ''),
  'another tag': (html, random) => change(html, /<([a-z][\w-]*)([^<>]*>[^<]*)(<\/\1>)?/g, random, (_, __, rest, end) => {
    const name = pick(TAGS, random);
    return `<${name}${rest}${end ? `</${name}>` : ''}`;
  }),
  'a stray tag': (html, random) => change(html, />/g, random, () => `><${pick(['', '/'], random)}${pick(TAGS, random)}>`),
  'a lost tag': (html, random) => change(html, /<[^<>]+>/g, random, () => ''),
  'more markup': (html, random) => change(html, />(?=\s*<)/g, random, () => `>${pick(MARKUP, random)}`),
  'a moved line'(html, random) {
    let moved = '';
    const without = change(html, LINE, random, (line) => ((moved = line), ''));
    return change(pick([html, without], random), LINE, random, (line) => line + moved);
  },
  'an inline style': (html, random) => change(html, START_TAG, random, (_, name, rest) => `<${name} style="${pick(DECLARATIONS, random).replaceAll('"', '&quot;')}"${rest}>`),
  'a declaration': (html, random) => change(html, /(?<=[a-z)\]] ?)\{(?!\{)/g, random, () => `{${pick(DECLARATIONS, random)};`),
  'a rule': (html, random) => change(html, /(?<=<style amp-custom>)|(?=<\/style>\s*<\/head>)/g, random, () => pick(RULES, random)),
  'a typo': (html, random) => change(html, /[^]/gu, random, (own) => pick(['', own + own, own.toUpperCase(), ...' "\'<>/=:;{}(),.-a1\n'], random)),
};
