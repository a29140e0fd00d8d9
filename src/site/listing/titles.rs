//! Makes titles that tell a site's pages apart.

use super::Entry;
use crate::text::url::decode;
use rustc_hash::FxHashMap;

const SEPARATORS: [&str; 9] = [" | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", "｜"];

/// Takes the site's name off each title, and drops a title that is only that. Gives the names that it found.
pub fn drop_site_name(entries: &mut [Entry], front_url: &str) -> Vec<String> {
    let front = entries.iter().find(|entry| entry.url == front_url).and_then(|it| it.title.clone());
    let bare = |name: String| {
        SEPARATORS
            .iter()
            .fold(name, |name, it| name.trim_start_matches(it).trim_end_matches(it).into())
    };
    let names = Vec::from_iter(drop_common_end(entries).map(bare).into_iter().chain(front));
    for entry in entries.iter_mut().filter(|entry| entry.url != front_url) {
        entry.title.take_if(|title| names.contains(title));
        // Some generators put the name only on a few kinds of page.
        let is_name = |part: &str| names.iter().any(|name| name == part);
        let rest = |title: &str| {
            SEPARATORS.iter().find_map(|separator| {
                let after = title.split_once(separator).filter(|it| is_name(it.0)).map(|it| it.1);
                let before = title.rsplit_once(separator).filter(|it| is_name(it.1)).map(|it| it.0);
                after.or(before).map(String::from)
            })
        };
        entry.title = entry.title.as_deref().and_then(rest).or(entry.title.take());
    }
    names
}

/// Takes off the part that half the titles begin or end with, and gives it. A title that half the pages have goes whole.
fn drop_common_end(entries: &mut [Entry]) -> Option<String> {
    let ends = |title: &str| {
        let cuts = SEPARATORS.iter().flat_map(|separator| title.match_indices(separator));
        let ends = cuts.flat_map(|(at, separator)| [&title[at..], &title[..at + separator.len()]]);
        ends.chain([title]).map(str::to_owned).collect::<Vec<_>>()
    };
    let titles: Vec<&str> = entries.iter().filter_map(|entry| entry.title.as_deref()).collect();
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for end in titles.iter().flat_map(|title| ends(title)) {
        *counts.entry(end).or_default() += 1;
    }
    // A front page often has the name alone.
    let is_a_title = |end: &str| {
        let cut = |separator| end.strip_prefix(separator).or(end.strip_suffix(separator));
        titles.len() == 2
            && SEPARATORS.into_iter().filter_map(cut).any(|name| titles.contains(&name))
    };
    let common = counts
        .into_iter()
        .filter(|(end, count)| (*count > 1 || is_a_title(end)) && count * 2 >= titles.len());
    let (name, _) = common.max_by_key(|(end, count)| (*count, end.len(), end.clone()))?;
    for entry in entries {
        entry.title = entry.title.take().filter(|title| *title != name).map(|title| {
            let rest = title.strip_suffix(&name).or_else(|| title.strip_prefix(&name));
            rest.unwrap_or(&title).into()
        });
    }
    Some(name)
}

/// `/guide/getting-started.html` is "Getting started", and `/catalog?item=73` is "Catalog (item=73)".
pub fn from_address(url: &str) -> String {
    match url.split_once('?') {
        Some((path, query)) => format!("{} ({})", from_address(path), decode(query)),
        None => from_path(&decode(url)),
    }
}

fn from_path(path: &str) -> String {
    let address = super::address_of(path).trim_end_matches('/');
    let name = address.rsplit('/').next().unwrap_or_default();
    let extensions = [".html", ".htm", ".php"];
    let stem = extensions.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    let words = stem.replace(['-', '_'], " ");
    let mut letters = words.trim().chars();
    letters.next().map_or("/".into(), |first| first.to_uppercase().chain(letters).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_front_pages_title_is_taken_off_a_single_page() {
        let pages =
            [("/", "Crumb"), ("/a", "Crumb - Recipes"), ("/b", "Rye"), ("/c", "Oats - Why")];
        let mut entries = pages.map(|(url, title)| Entry {
            url: url.into(),
            file: None,
            title: Some(title.into()),
        });
        drop_site_name(&mut entries, "/");
        assert_eq!(
            entries.map(|entry| entry.title.unwrap()),
            ["Crumb", "Recipes", "Rye", "Oats - Why"]
        );
    }

    #[test]
    fn two_pages_are_enough_to_show_the_name() {
        for (second, expected) in [("Install - My Docs", "Install"), ("A - B", "A - B")] {
            let mut entries = ["My Docs", second].map(|title| Entry {
                url: String::new(),
                file: None,
                title: Some(title.into()),
            });
            drop_common_end(&mut entries);
            assert_eq!(entries.map(|entry| entry.title.unwrap()), ["My Docs", expected]);
        }
    }
}
