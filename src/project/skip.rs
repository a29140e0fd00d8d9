//! Why a file is not checked.

use crate::lint::Report;
use crate::markup::ReadError;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Skip {
    /// It shows no sign of AMP, and is no page by its name.
    NoAmp,
    /// It is a whole page that is not AMP, or a message without an AMP part.
    OtherPage,

    // With each of the rest, the file may hold AMP.
    /// It has AMP's handlers or state, in a whole page that is not AMP.
    UnmarkedPage,
    Unreadable(ReadError),
    UnknownLanguage,
    UnknownExtension,
    Markdown,
    Minified,
    Angular,
    AmpRuntime,
}

impl Skip {
    /// Whether the file counts as one with AMP that was not checked.
    pub fn may_hide_amp(self) -> bool {
        !matches!(self, Self::NoAmp | Self::OtherPage)
    }
}

/// What a caller gets that has asked for a report on this one file.
impl From<Skip> for Report {
    fn from(skip: Skip) -> Self {
        let skipped = matches!(skip, Skip::OtherPage | Skip::UnmarkedPage);
        Self {
            skipped,
            not_checked: usize::from(skip.may_hide_amp() && !skipped),
            ..Self::default()
        }
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Unreadable(error) => return error.fmt(formatter),
            Self::NoAmp | Self::OtherPage => "it is not AMP",
            Self::UnmarkedPage => {
                "it has AMP's code, but its `<html>` is not marked as AMP and it loads none of AMP's scripts"
            }
            Self::UnknownLanguage => "it seems to hold AMP, in a language that ampgen cannot read",
            Self::UnknownExtension => {
                "it seems to hold AMP, but a file with its extension is read only if you name it or pass `--include`"
            }
            Self::Markdown => "it is Markdown, which is read only if you name it or pass `--include`",
            Self::Minified => "it is minified, and is read only if you name it or pass `--include`",
            Self::Angular => "it looks like Angular; pass `--dialect` to check it",
            Self::AmpRuntime => "it looks like a copy of AMP's runtime; pass `--dialect` to check it",
        })
    }
}
