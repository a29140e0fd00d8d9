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

/** What a call rejects with when its input cannot be used. */
export interface AmpgenError extends Error {
  kind: 'syntax' | 'evaluation' | 'input';
}

/** Checks a page, a template or a saved email. Bytes are decoded as a file would be. */
export function lint(source: string | Uint8Array, options?: Options): Promise<Report>;

/** The source with every fix made. */
export function fix(source: string, options?: Options): Promise<string>;

/** An expression's size, as AMP counts it. */
export function count(expression: string): Promise<number>;

/** An expression's value. The state is an object, or its JSON. */
export function evaluate(expression: string, state?: object | string): Promise<unknown>;
