//! Which of an `<amp-autocomplete>`'s items fit what has been typed.

/// Whether an item fits the text. Both are in lower case.
pub type Filter = fn(item: &str, typed: &str) -> bool;

/// The filter that a `filter` attribute names.
pub fn filter_named(name: &str) -> Option<Filter> {
    Some(match name {
        "" | "none" => |_, _| true,
        "substring" => |item, typed| item.contains(typed),
        "prefix" => |item, typed| item.starts_with(typed),
        "token-prefix" => has_words,
        "fuzzy" => |item, typed| {
            let mut rest = item.chars();
            typed.chars().all(|wanted| rest.any(|c| c == wanted))
        },
        _ => return None,
    })
}

/// Whether each typed word is one of the item's, of which the last need only be begun.
fn has_words(item: &str, typed: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c| "`~(){}_|+-;:'\",[]\\/ ".contains(c))
            .map(|word| word.replace('.', ""))
            .collect()
    };
    let (mut unused, mut whole) = (words(item), words(typed));
    let begun = whole.pop().unwrap_or_default();
    let mut take = |word: &String| {
        unused.iter().position(|own| own == word).map(|index| unused.swap_remove(index)).is_some()
    };
    whole.iter().filter(|word| !word.is_empty()).all(&mut take)
        && (begun.is_empty() || unused.iter().any(|own| own.starts_with(&begun)))
}

#[cfg(test)]
#[test]
fn each_filter_takes_what_its_name_says() {
    let fitting = |name: &str| {
        let filter = filter_named(name).unwrap();
        ["st", "louis", "uis", "louis s", "sls", "louis louis"]
            .map(|typed| filter("st. louis", typed))
    };
    assert_eq!(fitting("prefix"), [true, false, false, false, false, false]);
    assert_eq!(fitting("substring"), [true, true, true, false, false, false]);
    assert_eq!(fitting("token-prefix"), [true, true, false, true, false, false]);
    assert_eq!(fitting("fuzzy"), [true, true, true, false, true, false]);
}
