//! The project that a file belongs to: that of the nearest `ampgen.toml` above it.

use crate::config::FILE_NAME;
use crate::diagnostic::Diagnostic;
use crate::editor::OpenFile;
use crate::files::{self, Filter, Selection, system};
use crate::lint::Options;
use crate::lint::settings::Settings;
use crate::project::{Disk, Origin, Project};
use std::path::{Path, PathBuf};

pub struct Workspace {
    /// The config's folder. It is empty for the files that have no config.
    folder: PathBuf,
    /// The config's text as it was last read, or why it could not be.
    toml: Result<String, String>,
    project: Project,
    selection: Selection,
}

/// Searching for fixes takes too long to follow each key press.
#[derive(PartialEq)]
pub enum FixSearch {
    On,
    Off,
}

/// Why a config cannot be used, with its place if it has one.
pub struct ConfigFault {
    pub text: String,
    pub diagnostic: Option<Box<Diagnostic>>,
}

impl From<String> for ConfigFault {
    fn from(text: String) -> Self {
        Self { text, diagnostic: None }
    }
}

/// The folder of the config for a file.
pub fn config_folder(file: &Path) -> &Path {
    let mut folders = file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
    folders.find(|folder| system::is_file(&folder.join(FILE_NAME))).unwrap_or("".as_ref())
}

fn read_settings(toml: &str) -> Result<(Project, Selection), ConfigFault> {
    let settings = Settings::parse(toml)
        .map_err(|it| ConfigFault { text: it.full_message(), diagnostic: Some(it) })?;
    let options = Options::new(settings.max_operands, &settings.allowed, &settings.warned);
    let selection = Selection::new(&settings.include, &settings.exclude, "".as_ref(), true);
    let project = Project::new(options, None).with_files(settings.files);
    project.and_then(|project| Ok((project, selection?))).map_err(|error| error.to_string().into())
}

impl Workspace {
    /// A workspace with the default settings, until it is refreshed.
    pub fn new(folder: &Path) -> Self {
        let (project, selection) = read_settings("").ok().expect("the defaults are valid");
        Self { folder: folder.into(), toml: Ok(String::new()), project, selection }
    }

    pub fn config_path(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }

    pub fn config_text(&self) -> &str {
        self.toml.as_deref().unwrap_or_default()
    }

    /// Reads the config again. None if it has not changed. After a fault, the last good settings stay.
    pub fn refresh(&mut self) -> Option<Result<(), ConfigFault>> {
        let path = self.config_path();
        let toml = match !self.folder.as_os_str().is_empty() && system::is_file(&path) {
            true => files::read_text(&path).map_err(|error| error.to_string()),
            false => Ok(String::new()),
        };
        if toml == self.toml {
            return None;
        }
        self.toml = toml.clone();
        let settings = toml.map_err(Into::into).and_then(|toml| read_settings(&toml));
        Some(settings.map(|settings| (self.project, self.selection) = settings))
    }

    pub fn set_fix_search(&mut self, search: FixSearch) {
        self.project.options.describes_fixes = search == FixSearch::On;
    }

    /// The file as `lint` would take it in the config's folder. None if that would pass it over.
    pub fn open<'a>(&'a self, path: &'a Path, text: &'a str) -> Option<OpenFile<'a>> {
        let below = path.strip_prefix(&self.folder).unwrap_or(path);
        let origin = match self.selection.reason_if_reached(below)? {
            Origin::Found => Origin::Opened,
            origin => origin,
        };
        Some(OpenFile { project: &self.project, path: below, text, origin, disk: self })
    }
}

impl Disk for Workspace {
    fn start_of(&self, path: &Path) -> Vec<u8> {
        files::read_start(&self.folder.join(path))
    }
}
