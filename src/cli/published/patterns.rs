//! The globs of `include` and `exclude` under `[not_found]`.

use crate::project::InvalidGlob;
use crate::site::config::BasePath;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Patterns(Vec<Pattern>);

struct Pattern {
    written: String,
    globs: Vec<String>,
    has_matched: AtomicBool,
}

impl Patterns {
    /// Compiles the patterns. With `covers_inside`, one for a folder also matches all that is in it.
    pub fn new(patterns: &[String], covers_inside: bool) -> Result<Self, InvalidGlob> {
        let pattern = |written: &String| {
            fast_glob::validate(written)
                .map_err(|cause| InvalidGlob { pattern: written.clone(), cause })?;
            let glob = crate::text::url::decode(written).into_owned();
            let inside = (covers_inside && glob != "/")
                .then(|| glob.trim_end_matches('/').to_owned() + "/**");
            let globs = inside.into_iter().chain([glob]).collect();
            Ok(Pattern { written: written.clone(), globs, has_matched: false.into() })
        };
        patterns.iter().map(pattern).collect::<Result<_, _>>().map(Self)
    }

    /// Whether a pattern matches one of `paths`, which are decoded and from the host's root.
    pub fn match_any(&self, paths: &[String], base: &BasePath) -> bool {
        let inner =
            || paths.iter().filter_map(|path| path.strip_prefix(base.0.trim_end_matches('/')));
        let matching = self.0.iter().filter(|pattern| {
            inner().any(|path| pattern.globs.iter().any(|glob| fast_glob::glob_match(glob, path)))
        });
        matching.map(|pattern| pattern.has_matched.store(true, Ordering::Relaxed)).count() > 0
    }

    /// The patterns that have matched nothing so far.
    pub fn unused(&self) -> Vec<String> {
        let unused = self.0.iter().filter(|pattern| !pattern.has_matched.load(Ordering::Relaxed));
        unused.map(|pattern| pattern.written.clone()).collect()
    }
}
