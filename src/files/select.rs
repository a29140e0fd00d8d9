//! Which files a walk takes, by their names.

use super::path::{is_stdin, lowercase_name, real_path_from};
use super::system;
use super::walk::Filter;
use crate::project::{Globs, InvalidGlob, Origin};
use std::path::{Path, PathBuf};

const DEPENDENCY_FOLDERS: &[&str] =
    &[".git", "node_modules", "bower_components", "site-packages", ".yarn", ".bundle"];
/// `vendor` holds dependencies if one of these is beside it or in it.
const VENDOR_MARKS: &[&str] = &["../composer.json", "../Gemfile", "../go.mod", "autoload.php"];

#[derive(Default)]
pub struct Selection {
    exclude: Globs,
    include: Globs,
    /// The real path of the config's folder.
    base: PathBuf,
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
            exclude: Globs::new(exclude)?,
            include: Globs::new(include)?,
            base: base.into(),
            wanted_folders: DEPENDENCY_FOLDERS
                .iter()
                .copied()
                .chain(["vendor"])
                .filter(is_named)
                .collect(),
            filters_named,
        })
    }

    fn matches(&self, globs: &Globs, path: &Path) -> bool {
        globs.matches(path, || real_path_from(&self.base, path))
    }
}

impl Filter for Selection {
    type Reason = Origin;

    fn named(&self) -> Option<Origin> {
        (!self.filters_named).then_some(Origin::Named)
    }

    fn enters(&self, folder: &Path) -> bool {
        let is_wanted = self.wanted_folders.iter().any(|name| folder.ends_with(name));
        (is_wanted || !holds_dependencies(folder)) && !self.matches(&self.exclude, folder)
    }

    fn reason(&self, file: &Path) -> Option<Origin> {
        if is_stdin(file) {
            Some(Origin::Named)
        } else if self.matches(&self.exclude, file) {
            None
        } else if self.matches(&self.include, file) {
            Some(Origin::Included)
        } else {
            let is_dependency =
                !self.wanted_folders.is_empty() && file.ancestors().any(holds_dependencies);
            (!is_dependency).then_some(Origin::Found)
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
        lowercase_name(file).ends_with(self.0).then_some(())
    }
}

/// Takes the files that a host would serve. It follows no link to a folder, which may lead anywhere.
pub struct Served;

fn is_hidden(path: &Path) -> bool {
    lowercase_name(path).starts_with('.')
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
