// Counts typing mistakes.

/**
 * How many letters were added, dropped, changed or swapped, or Infinity if more than `most`.
 * @param {string} typed
 * @param {string} meant
 * @param {number} most
 * @param {number} at Where the part of `typed` to compare begins.
 * @param {number} from The same for `meant`.
 * @returns {number}
 */
export const typos = (typed, meant, most, at = 0, from = 0) => {
  const surplus = Math.abs(typed.length - at - meant.length + from);
  if (surplus > most) return Infinity;
  for (; at < typed.length && typed.charCodeAt(at) === meant.charCodeAt(from); at++) from++;
  if (at === typed.length || from === meant.length) return surplus;
  if (!most) return Infinity;
  const isSwap = typed.charCodeAt(at) === meant.charCodeAt(from + 1) && typed.charCodeAt(at + 1) === meant.charCodeAt(from);
  // A last mistake has to make up the difference in length, which leaves one kind to try.
  const added = Math.sign(typed.length - at - meant.length + from);
  return 1 + Math.min(
    most > 1 || !added ? typos(typed, meant, most - 1, at + 1, from + 1) : Infinity,
    most > 1 || added > 0 ? typos(typed, meant, most - 1, at + 1, from) : Infinity,
    most > 1 || added < 0 ? typos(typed, meant, most - 1, at, from + 1) : Infinity,
    isSwap ? typos(typed, meant, most - 1, at + 2, from + 2) : Infinity,
  );
};

/**
 * How many mistakes a name can have and still be recognised.
 * @param {string} name
 * @returns {number}
 */
export const tolerance = (name) => (name.length < 8 ? 1 : 2);
