//! The globs of `include`, `exclude` and `[[lint.files]]`.

use std::fmt;
use std::path::{Path, PathBuf};

/// Patterns as in `.gitignore`: one without a slash matches at any depth, and a folder's name
/// matches all that is in it.
#[derive(Default)]
pub struct Globs {
    patterns: Vec<String>,
}

#[derive(Debug)]
pub struct InvalidGlob {
    pub pattern: String,
    pub cause: fast_glob::Error,
}

impl fmt::Display for InvalidGlob {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "cannot read the glob `{}`: {}", self.pattern, self.cause)
    }
}

impl Globs {
    pub fn new(patterns: &[String]) -> Result<Self, InvalidGlob> {
        let mut expanded = Vec::new();
        for pattern in patterns {
            fast_glob::validate(pattern)
                .map_err(|cause| InvalidGlob { pattern: pattern.clone(), cause })?;
            let pattern = pattern.trim_end_matches('/');
            let depth = if pattern.contains('/') { "" } else { "**/" };
            let relative = pattern.strip_prefix("./").unwrap_or(pattern);
            for pattern in [relative, relative.trim_start_matches('/')] {
                for inside in ["", "/**"] {
                    // A leading `!` would turn the pattern into its opposite.
                    let escape = if pattern.starts_with('!') { "\\" } else { "" };
                    expanded.push(format!("{depth}{escape}{pattern}{inside}"));
                }
            }
        }
        Ok(Self { patterns: expanded })
    }

    /// Whether a glob matches the path as it is given, or by its real place below the config's folder.
    pub fn matches(&self, path: &Path, from_config: impl FnOnce() -> Option<PathBuf>) -> bool {
        let is_match = |path: &Path| {
            let path = path.as_os_str().as_encoded_bytes();
            self.patterns.iter().any(|pattern| fast_glob::glob_match(pattern, path))
        };
        !self.patterns.is_empty()
            && (is_match(path.strip_prefix(".").unwrap_or(path))
                || from_config().is_some_and(|it| is_match(&it)))
    }
}
