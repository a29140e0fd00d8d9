//! The settings with which a site generator's source begins.

pub fn has_front_matter(source: &str) -> bool {
    let mut lines = source.trim_start().lines().map(str::trim_end);
    let fence = lines.next().filter(|line| ["---", "+++"].contains(line));
    fence.is_some_and(|fence| lines.any(|line| line == fence))
}
