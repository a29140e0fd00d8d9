export interface Options {
  /** Decides the template language, and whether it is a saved email. It is the report's `path`. */
  filename?: string;
  /** The largest expression allowed: 50 by default, and today's AMP takes 250. */
  maxOperands?: number;
  /** Rules to switch off. */
  allow?: string[];
  /** Rules to switch on that are off by default, or `all`. */
  warn?: string[];
  /** The template language, such as `liquid`, or `none`. */
  dialect?: string;
}

/** Lines and columns count from 1. The end column is one past the last character. */
export interface Region {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface Diagnostic extends Region {
  rule: string;
  severity: 'error' | 'warning';
  message: string;
  /** Other places that the message speaks of. */
  labels?: (Region & { message: string })[];
  /** Present if these edits, which `fix` would make, remove it. */
  fix?: { edits: (Region & { text: string })[] };
}

export interface Expression {
  line: number;
  column: number;
  kind: 'binding' | 'action' | 'macro';
  attribute: string;
  /** Null if it does not parse. */
  operands: number | null;
  templated: boolean;
}

/** One entry of `files` in `ampgen lint --format json`. */
export interface Report {
  path: string;
  expressions: Expression[];
  diagnostics: Diagnostic[];
  /** How many findings there are beyond those listed. */
  unlisted?: number;
  /** How many pieces of code a template hides. */
  not_checked?: number;
  /** The document is not AMP, so nothing was checked. */
  skipped?: true;
}

/** What a call rejects with, or a page's method throws. */
export interface AmpgenError extends Error {
  kind: 'syntax' | 'evaluation' | 'input' | 'step';
}

/** Checks a page, a template or a saved email. Bytes are decoded as a file would be. */
export function lint(source: string | Uint8Array, options?: Options): Promise<Report>;

/** The source with every fix made. */
export function fix(source: string, options?: Options): Promise<string>;

/** An expression's size, as AMP counts it. */
export function count(expression: string): Promise<number>;

/** An expression's value. The state is an object, or its JSON. */
export function evaluate(expression: string, state?: object | string): Promise<unknown>;

/** The answer to requests for one address. Those with the same `url` and `method` take turns, and the last goes on. */
export interface Response {
  /** It answers any query, unless it has one itself. */
  url: string;
  /** Without it, either. */
  method?: 'GET' | 'POST';
  /** 200 by default. */
  status?: number;
  /** The body: any value, or a string of JSON as it is to be sent. */
  json?: unknown;
  /** The server never answers. */
  pending?: boolean;
}

export interface OpenOptions {
  /** A request that none of these answers makes the step throw. */
  responses?: readonly Response[];
  /** The window's width in pixels, for media queries: 800 by default. */
  width?: number;
  /** Lets a step go on though AMP would log an error, as it does for a response with an error's status. */
  allowErrors?: boolean;
}

export interface Request {
  method: 'GET' | 'POST';
  /** The full address, with its query. */
  url: string;
  /** Those of a POST's body, or else of the query. A name that is sent twice has a list. */
  fields: Record<string, string | string[]>;
}

/** A page on a simulation of AMP. Each method throws where the same step of a scenario would fail. */
export interface Page {
  /** Clicks the first match. That also ticks a box, opens a `<details>` or submits a form. */
  tap(selector: string): void;
  /** Replaces a field's text, and leaves the field. */
  fill(selector: string, text: string): void;
  /** Picks an `<option>` by its value. */
  select(selector: string, value: string): void;
  /** Enter needs the element that has the focus. */
  press(key: 'Escape' | 'Enter', selector?: string): void;
  /** The text that shows in the first match, with white space trimmed and collapsed. It throws if that is hidden. */
  text(selector: string): string;
  /** Whether any match shows. It throws for an id that is nowhere in the page. */
  visible(selector: string): boolean;
  /** How many elements match. It throws for an id that is nowhere in the page. */
  count(selector: string): number;
  /** A field's live value. */
  value(selector: string): string | null;
  attribute(selector: string, name: string): string | null;
  /** The value of an expression, with the page's state and macros. */
  state(expression: string): unknown;
  /** The requests so far, in order. */
  requests(): Request[];
}

/** Loads an AMP page or email, or the AMP part of a saved message. Nothing is ever sent. */
export function open(html: string | Uint8Array, options?: OpenOptions): Promise<Page>;
