//! Wrong usage, config or I/O: everything that exits with 2.

use crate::config::OUT_FOLDER;
use crate::diagnostic::{Diagnostic, Severity};
use crate::expr::eval::StateError;
use crate::files::FileError;
use crate::report::human;
use crate::site::embed::Refusal;
use crate::site::listing::sitemap::SitemapError;
use crate::text::wording::UnknownName;
use std::{fmt, io};

pub enum Error {
    File(FileError),
    Config {
        path: String,
        diagnostic: Box<Diagnostic>,
    },
    UnknownName(UnknownName),
    Output(io::Error),
    Threads(rayon::ThreadPoolBuildError),
    StateFlag(StateError),
    NoOutFolder,
    NoFiles,
    Glob(crate::project::InvalidGlob),
    NoAmpFiles,
    NothingChecked,
    NoTests {
        filter: Option<String>,
    },
    NotScenario {
        path: String,
    },
    NoServer,
    NotAmp {
        path: String,
    },
    NoAmpPart {
        path: String,
    },
    /// Files that `build` would have to replace, but did not write.
    OwnersFiles {
        paths: Vec<String>,
        builds_all: bool,
    },
    Embed {
        path: String,
        refusal: Refusal,
    },
    OutsideRoot {
        path: String,
        root: String,
    },
    /// A file in the way of one that `embed` puts beside a page.
    InTheWay {
        path: String,
    },
    /// The page to embed in is the same file as `other`.
    SharedPage {
        path: String,
        other: String,
    },
    /// A compressed copy of a file that would change, in a format that ampgen cannot write.
    CompressedCopy {
        path: String,
    },
    Sitemap {
        path: String,
        error: SitemapError,
    },
    /// A part that a sitemap's index names.
    MissingSitemap {
        index: String,
        url: String,
    },
    Listen {
        port: u16,
        error: io::Error,
    },
}

impl Error {
    pub fn render(&self) -> String {
        match self {
            Self::Config { path, diagnostic } => human::styled(path, diagnostic),
            _ => human::unplaced(Severity::Error, &self.to_string()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Self::Config { diagnostic, .. } => diagnostic.full_message(),
            Self::File(error) => error.to_string(),
            Self::UnknownName(error) => error.to_string(),
            Self::Output(error) => format!("cannot write the output: {error}"),
            Self::Threads(error) => format!("cannot start threads: {error}"),
            Self::StateFlag(error) => format!("cannot use --state: {error}"),
            Self::NoOutFolder => format!(
                "nothing to check: there is no `{OUT_FOLDER}` folder; name a file or folder, as in `ampgen lint .`"
            ),
            Self::NoFiles => {
                "nothing to check: found no page or email, and no template or program with AMP"
                    .into()
            }
            Self::Glob(glob) => glob.to_string(),
            Self::NothingChecked => "no file with AMP could be checked; `--verbose` says why".into(),
            Self::NoAmpFiles => "nothing to check: no file is AMP".into(),
            Self::NoTests { filter: Some(text) } => format!("no test has `{text}` in its name"),
            Self::NoTests { filter: None } => {
                "found no test: a file named `*.amptest.toml` with a `[[test]]` in it".into()
            }
            Self::NotScenario { path } => format!(
                "{path} is a page, not a test\nName it as `page` in a file that ends in `.amptest.toml`, with the steps to take."
            ),
            Self::NoServer => "`serve` needs the native ampgen binary, and this is the npm package\nRun `ampgen build`, and open the pages in `out`.".into(),
            Self::NotAmp { path } => format!("{path} is not an AMP page"),
            Self::NoAmpPart { path } => format!("{path} has no AMP part"),
            Self::OwnersFiles { paths, builds_all } => format!(
                "ampgen did not write {}, so nothing was written\n\
                 Choose other pages with `--only` or another folder with `--out`, or replace it with `--force`.{}",
                paths.join(", "),
                if *builds_all { " For the 404 page alone: `--only 404`." } else { "" }
            ),
            Self::Embed { path, refusal } => format!("cannot embed in {path}: {refusal}"),
            Self::OutsideRoot { path, root } => {
                format!("{path} is not in {root}; name the published folder with `--root`")
            }
            Self::InTheWay { path } => {
                format!("ampgen did not write {path}, so nothing was written; move that file away")
            }
            Self::SharedPage { path, other } => format!(
                "{path} is the same file as {other}, which would get the game too, so nothing was written\nPut a copy in place of the link."
            ),
            Self::CompressedCopy { path } => format!(
                "a server would go on sending {path}, which ampgen cannot compress again, so nothing was written\nRun ampgen before you compress the site, or remove such copies with `--force`."
            ),
            Self::Sitemap { path, error } => format!("cannot use {path}: {error}"),
            Self::MissingSitemap { index, url } => {
                format!("{index} names the sitemap {url}, which is not in its folder")
            }
            Self::Listen { port, error } if error.kind() == io::ErrorKind::AddrInUse => {
                format!("port {port} is already in use; choose another with `--port`")
            }
            Self::Listen { port, error } => format!("cannot listen on port {port}: {error}"),
        };
        formatter.write_str(&message)
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}
