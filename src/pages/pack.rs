//! Packs a script by replacing repeated strings with characters that it does not use.
//!
//! Each step appends the character and the string it stands for. To undo a step, split on the
//! character: the last piece is the string, and joins the others. Only printable ASCII is added,
//! so the result reads the same in any charset.

use rustc_hash::FxHashMap;

/// Greedy choices go wrong in different ways, so try several tastes for long or frequent strings.
const TASTES: [(isize, isize); 5] = [(0, 0), (4, 0), (0, 4), (0, -4), (-4, 4)];

/// `script` packed, or as it is if that is no smaller.
pub fn pack(script: &str) -> String {
    let can_pack = script.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let packed =
        TASTES.iter().filter(|_| can_pack).map(|&taste| with_unpacker(&substitute(script, taste)));
    [script.to_owned()]
        .into_iter()
        .chain(packed)
        .min_by_key(String::len)
        .expect("the script itself is a candidate")
}

struct Packed {
    text: String,
    /// In the order they are undone.
    keys: String,
}

fn substitute(script: &str, taste: (isize, isize)) -> Packed {
    let mut packed = Packed { text: script.into(), keys: String::new() };
    // `<` could form a tag inside the script, and the others would need escaping.
    for key in ('!'..='~').filter(|&c| !script.contains(c) && !"<'\"\\".contains(c)) {
        let Some(repeat) = best_repeat(&packed.text, taste) else { break };
        packed.text =
            format!("{}{key}{repeat}", packed.text.replace(repeat, key.encode_utf8(&mut [0; 4])));
        packed.keys.insert(0, key);
    }
    packed
}

fn best_repeat(text: &str, (for_length, for_count): (isize, isize)) -> Option<&str> {
    let mut best: Option<(isize, &str)> = None;
    let mut starts: Vec<usize> = (0..text.len()).collect();
    // A string can only repeat where its prefix does, so each length narrows the search.
    for length in 2.. {
        let mut seen: FxHashMap<&str, (isize, usize)> = FxHashMap::default();
        starts.retain(|start| start + length <= text.len());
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
            // Each use costs a key; the string is kept once, with its key here and in the list.
            let saving = count * length - count - length - 2;
            if saving > 0 {
                best =
                    best.max(Some((saving * 8 + length * for_length + count * for_count, repeat)));
            }
        }
    }
    best.map(|(_, repeat)| repeat)
}

fn with_unpacker(Packed { text, keys }: &Packed) -> String {
    let quote = if text.matches('"').count() < text.matches('\'').count() { "\"" } else { "'" };
    let literal = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
    format!("_={quote}{literal}{quote};for($ of'{keys}')with(_.split($))_=join(pop());eval(_)")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Reads the finished text as a JavaScript engine would.
    fn unpack(packed: &str) -> String {
        let Some(rest) = packed.strip_suffix("')with(_.split($))_=join(pop());eval(_)") else {
            return packed.into();
        };
        let (literal, keys) = rest.rsplit_once(";for($ of'").unwrap();
        let (quote, mut source) = (literal.chars().nth(2).unwrap(), literal[3..].chars());
        let text: String = std::iter::from_fn(|| match source.next()? {
            '\\' => source.next(),
            c => Some(c).filter(|&c| c != quote),
        })
        .collect();
        keys.chars().fold(text, |text, key| {
            let (pieces, repeat) = text.rsplit_once(key).unwrap();
            pieces.replace(key, repeat)
        })
    }

    proptest! {
        #![proptest_config(crate::expr::tests::seeded(300))]

        #[test]
        fn unpacking_gives_the_script_back(words in prop::collection::vec("[ -~]{1,12}", 1..8), order in prop::collection::vec(0..8usize, 0..90)) {
            let script: String = order.iter().map(|index| words[index % words.len()].as_str()).collect();
            let packed = pack(&script);
            prop_assert!(packed.len() <= script.len());
            prop_assert!(packed.bytes().all(|byte| matches!(byte, b' '..=b'~')));
            prop_assert_eq!(unpack(&packed), script);
        }
    }

    #[test]
    fn packs_only_when_that_is_smaller() {
        assert_eq!(pack("alert(1);alert(1)"), "alert(1);alert(1)");
        assert!(pack(&"alert(1);".repeat(40)).len() < 120);
    }
}
