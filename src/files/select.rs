//! Which files a walk takes, by their names.

use super::walk::Filter;
use super::{extension_of, system};
use crate::markup::Named;
use crate::markup::template::{Dialect, is_other_language};
use std::path::{Path, PathBuf};

const DEPENDENCY_FOLDERS: &[&str] =
    &[".git", "node_modules", "bower_components", "site-packages", ".yarn", ".bundle"];
/// `vendor` holds dependencies if one of these is beside it or in it.
const VENDOR_MARKS: &[&str] = &["../composer.json", "../Gemfile", "../go.mod", "autoload.php"];
/// Markup that is seldom AMP.
const OTHER_MARKUP: &[&str] = &["amp", "shtml", "xhtml"];

/// Why a file is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    /// The user named it.
    Named,
    /// It is a page or an email by its name.
    Page,
    /// It is a template or a program, which is checked if it shows signs of AMP.
    Source,
    /// It cannot be checked, and is only counted if it shows signs of AMP.
    OtherLanguage,
}

/// Patterns as in `.gitignore`: one without a slash matches at any depth, and a folder's name
/// matches all that is in it.
#[derive(Default)]
pub struct Globs {
    patterns: Vec<String>,
    base: PathBuf,
}

#[derive(Debug)]
pub struct InvalidGlob {
    pub pattern: String,
    pub cause: fast_glob::Error,
}

impl Globs {
    pub fn new(patterns: &[String], base: &Path) -> Result<Self, InvalidGlob> {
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
        Ok(Self { patterns: expanded, base: base.into() })
    }

    /// A path is matched as it is given, and by its real place below the base folder.
    pub fn matches(&self, path: &Path) -> bool {
        let is_match = |path: &Path| {
            let path = path.as_os_str().as_encoded_bytes();
            self.patterns.iter().any(|pattern| fast_glob::glob_match(pattern, path))
        };
        let is_real_match = || {
            let real = system::real_path(path).unwrap_or_else(|_| path.into());
            real.strip_prefix(&self.base).is_ok_and(is_match)
        };
        !self.patterns.is_empty()
            && (is_match(path.strip_prefix(".").unwrap_or(path)) || is_real_match())
    }
}

#[derive(Default)]
pub struct Selection {
    pub exclude: Globs,
    pub include: Globs,
    /// The dependency folders that a pattern of `include` names.
    wanted_folders: Vec<&'static str>,
    /// Named files are treated as if a walk had found them.
    pub filters_named: bool,
}

impl Selection {
    pub fn new(
        include: &[String],
        exclude: &[String],
        base: &Path,
        filters_named: bool,
    ) -> Result<Self, InvalidGlob> {
        let is_named = |folder: &&str| {
            include.iter().flat_map(|glob| glob.split('/')).any(|part| part == *folder)
        };
        Ok(Self {
            exclude: Globs::new(exclude, base)?,
            include: Globs::new(include, base)?,
            wanted_folders: DEPENDENCY_FOLDERS
                .iter()
                .copied()
                .chain(["vendor"])
                .filter(is_named)
                .collect(),
            filters_named,
        })
    }
}

impl Filter for Selection {
    type Reason = Reason;

    fn named(&self) -> Option<Reason> {
        (!self.filters_named).then_some(Reason::Named)
    }

    fn enters(&self, folder: &Path) -> bool {
        let is_wanted = self.wanted_folders.iter().any(|name| folder.ends_with(name));
        (is_wanted || !holds_dependencies(folder)) && !self.exclude.matches(folder)
    }

    fn reason(&self, file: &Path) -> Option<Reason> {
        let name = super::lowercase_name(file);
        let extension = extension_of(&name);
        let is_source = |dialect: &Dialect| !dialect.is_prose && !name.ends_with(".min.js");
        let is_dependency =
            || !self.wanted_folders.is_empty() && file.ancestors().any(holds_dependencies);
        match () {
            _ if super::is_stdin(file) => Some(Reason::Named),
            _ if self.exclude.matches(file) => None,
            _ if !self.include.matches(file) && is_dependency() => None,
            _ if Named::by_extension(extension) != Named::Nothing => Some(Reason::Page),
            _ if extension == "txt" && super::read::is_saved_message(file) => Some(Reason::Page),
            _ if self.include.matches(file) || Dialect::for_file(&name).any(is_source) => {
                Some(Reason::Source)
            }
            _ if OTHER_MARKUP.contains(&extension) => Some(Reason::Source),
            _ => is_other_language(extension).then_some(Reason::OtherLanguage),
        }
    }
}

fn holds_dependencies(folder: &Path) -> bool {
    DEPENDENCY_FOLDERS.iter().any(|name| folder.ends_with(name))
        || (folder.ends_with("vendor")
            && VENDOR_MARKS.iter().any(|mark| system::exists(&folder.join(mark))))
}

/// Takes the files whose names end so.
pub struct Ending(pub &'static str);

impl Filter for Ending {
    type Reason = ();

    fn named(&self) -> Option<()> {
        Some(())
    }

    fn enters(&self, folder: &Path) -> bool {
        !holds_dependencies(folder)
    }

    fn reason(&self, file: &Path) -> Option<()> {
        super::lowercase_name(file).ends_with(self.0).then_some(())
    }
}

/// Takes the files that a host would serve. It follows no link to a folder, which may lead anywhere.
pub struct Served;

fn is_hidden(path: &Path) -> bool {
    super::lowercase_name(path).starts_with('.')
}

impl Filter for Served {
    type Reason = ();

    fn named(&self) -> Option<()> {
        None
    }

    fn enters(&self, path: &Path) -> bool {
        !is_hidden(path)
            && !path.ends_with("node_modules")
            && (!system::is_link(path) || system::is_file(path))
    }

    fn reason(&self, file: &Path) -> Option<()> {
        (!is_hidden(file)).then_some(())
    }
}
