//! Packs a script by replacing repeated strings with characters that it does not use.
//!
//! The packed text begins with a dictionary, in which each string is followed by its key. The
//! unpacking loop finds the first key, splits on it, and joins the other pieces with the first.
//! Every key is ASCII that no web charset treats specially.

use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// How much a string's length and its number of uses count, beside the bytes that it saves.
#[derive(Clone, Copy)]
struct Weights {
    length: isize,
    count: isize,
}

/// Greedy choices go wrong in different ways, so each of these is tried.
const WEIGHTS: [Weights; 5] = [
    Weights { length: 0, count: 0 },
    Weights { length: 4, count: 0 },
    Weights { length: 0, count: 4 },
    Weights { length: 0, count: -4 },
    Weights { length: -4, count: 4 },
];

/// Characters that cannot be keys: HTML rewrites the first three, and the rest shift ISO-2022-JP.
const UNSAFE_KEYS: &str = "\0\n\r\x0e\x0f\x1b'\"";

/// `script` packed, or as it is if that is no smaller.
pub fn pack(script: &str) -> String {
    let can_pack = script.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    // Keys lie outside the range that the script uses, so a short pattern finds them all.
    let used = || script.chars().filter(|&c| c != ' ').chain(['(', 'z']);
    let kept = used().min().unwrap_or('(')..=used().max().unwrap_or('z');
    let keys: Vec<char> = ('\0'..='\x7f')
        .filter(|&c| c != ' ' && !kept.contains(&c) && !UNSAFE_KEYS.contains(c))
        .collect();
    let packed = WEIGHTS
        .iter()
        .filter(|_| can_pack)
        .map(|&weights| with_unpacker(&substitute(script, &keys, weights), &kept));
    [script.to_owned()]
        .into_iter()
        .chain(packed)
        .min_by_key(String::len)
        .expect("the script itself is a candidate")
}

/// The dictionary, then the script with keys in it.
fn substitute(script: &str, keys: &[char], weights: Weights) -> String {
    // One line for the script, and one for each string, since those can hold repeats too.
    let mut lines = script.to_owned();
    for key in keys {
        let Some(repeat) = best_repeat(&lines, weights) else { break };
        lines = format!("{}\n{repeat}", lines.replace(repeat, key.encode_utf8(&mut [0; 4])));
    }
    let mut lines = lines.split('\n');
    let body = lines.next().unwrap_or_default();
    let mut waiting: Vec<_> = lines.zip(keys).collect();
    let mut dictionary = String::new();
    // A string must come after the keys in it, or the loop would take one of those for its end.
    while let Some(ready) = waiting
        .iter()
        .position(|(string, _)| !waiting.iter().any(|(_, key)| string.contains(**key)))
    {
        let (string, key) = waiting.remove(ready);
        dictionary.extend(string.chars().chain([*key]));
    }
    dictionary + body
}

fn best_repeat(text: &str, weights: Weights) -> Option<&str> {
    let mut best: Option<(isize, &str)> = None;
    let mut starts: Vec<usize> = (0..text.len()).collect();
    // A string can only repeat where its prefix does, so each length narrows the search.
    for length in 2.. {
        let mut seen: FxHashMap<&str, (isize, usize)> = FxHashMap::default();
        starts.retain(|&start| {
            text.get(start..start + length).is_some_and(|string| !string.contains('\n'))
        });
        for &start in &starts {
            let (count, free_from) = seen.entry(&text[start..start + length]).or_default();
            if start >= *free_from {
                (*count, *free_from) = (*count + 1, start + length);
            }
        }
        starts.retain(|&start| seen[&text[start..start + length]].0 > 1);
        if starts.is_empty() {
            break;
        }
        let length = length as isize;
        for (repeat, (count, _)) in seen {
            // Every use shrinks to one character, and the dictionary gains the string and that character.
            let saving = count * length - count - length - 1;
            if saving > 0 {
                best = best.max(Some((
                    saving * 8 + length * weights.length + count * weights.count,
                    repeat,
                )));
            }
        }
    }
    best.map(|(_, repeat)| repeat)
}

fn with_unpacker(text: &str, kept: &RangeInclusive<char>) -> String {
    let quote = if text.matches('"').count() < text.matches('\'').count() { "\"" } else { "'" };
    let literal = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
    let (low, high) = (kept.start(), kept.end());
    format!(
        "for(_={quote}{literal}{quote};$=/[^ {low}-{high}]/.exec(_);)with(_.split($))_=join(shift());eval(_)"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Reads the finished text as a JavaScript engine would.
    fn unpack(packed: &str) -> String {
        let Some(rest) = packed.strip_suffix("]/.exec(_);)with(_.split($))_=join(shift());eval(_)")
        else {
            return packed.into();
        };
        let (literal, range) = rest.strip_prefix("for(_=").unwrap().rsplit_once(";$=/[^ ").unwrap();
        let kept = range.chars().next().unwrap()..=range.chars().last().unwrap();
        let mut source = literal.chars();
        let quote = source.next().unwrap();
        let mut text: String = std::iter::from_fn(|| match source.next()? {
            '\\' => source.next(),
            c => Some(c).filter(|&c| c != quote),
        })
        .collect();
        while let Some(key) = text.chars().find(|c| *c != ' ' && !kept.contains(c)) {
            let (string, pieces) = text.split_once(key).unwrap();
            text = pieces.replace(key, string);
        }
        text
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn unpacking_gives_the_script_back(words in prop::collection::vec("[ -~]{1,12}", 1..8), order in prop::collection::vec(0..8usize, 0..90)) {
            let script: String = order.iter().map(|index| words[index % words.len()].as_str()).collect();
            let packed = pack(&script);
            prop_assert!(packed.len() <= script.len());
            for charset in ["utf-8", "latin1", "shift_jis", "gbk", "big5", "euc-kr", "iso-2022-jp"] {
                let encoding = encoding_rs::Encoding::for_label(charset.as_bytes()).unwrap();
                prop_assert_eq!(&encoding.decode(packed.as_bytes()).0, &packed);
            }
            prop_assert_eq!(unpack(&packed), script);
        }
    }

    #[test]
    fn packs_only_when_that_is_smaller() {
        assert_eq!(pack("alert(1);alert(1)"), "alert(1);alert(1)");
        assert!(pack(&"alert(1);".repeat(40)).len() < 120);
    }
}
