//! Makes titles that tell a site's pages apart.

use super::Entry;
use rustc_hash::FxHashMap;

const SEPARATORS: [&str; 9] = [" | ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", "｜"];

/// Takes off the part that half the titles begin or end with. A title that half the pages have goes whole.
pub fn drop_site_name(entries: &mut [Entry]) {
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
    let common = counts.into_iter().filter(|(_, count)| *count > 1 && count * 2 >= titles.len());
    let Some((name, _)) = common.max_by_key(|(end, count)| (*count, end.len(), end.clone())) else {
        return;
    };
    for entry in entries {
        entry.title = entry.title.take().filter(|title| *title != name).map(|title| {
            let rest = title.strip_suffix(&name).or_else(|| title.strip_prefix(&name));
            rest.unwrap_or(&title).into()
        });
    }
}

/// `/guide/getting-started.html` is "Getting started".
pub fn from_address(address: &str) -> String {
    let address = super::address_of(address).trim_end_matches('/');
    let name = address.rsplit('/').next().unwrap_or_default();
    let extensions = [".html", ".htm", ".php"];
    let stem = extensions.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    let words = stem.replace(['-', '_'], " ");
    let mut letters = words.trim().chars();
    letters.next().map_or("/".into(), |first| first.to_uppercase().chain(letters).collect())
}
