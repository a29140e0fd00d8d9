//! Why a page is left out of the list.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    Excluded,
    OutsideRoot,
    Login,
    Disallowed,
    NoindexHeader,
    NoindexTag,
    Redirect,
    Fragment,
    Unreadable,
    Unlinked,
    OtherHost,
    NoFile,
    ErrorPage,
    /// The 404 page itself, which is not counted, since nobody expects it to suggest itself.
    NotFoundPage,
}

impl Omission {
    /// The reason in words, to follow the name of one page or a number of them.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Excluded => "matched by `exclude`",
            Self::OutsideRoot => "behind a symbolic link out of the published folder",
            Self::Login => "behind a login or closed, by .htaccess or the host's rules",
            Self::Disallowed => "disallowed by robots.txt",
            Self::NoindexHeader => "marked `noindex` by .htaccess or the host's rules",
            Self::NoindexTag => "marked `noindex` in a `<meta>`",
            Self::Redirect => "only a redirect",
            Self::Fragment => "not a whole page",
            Self::Unreadable => "unreadable, or over 16 MiB",
            Self::Unlinked => "in no sitemap, and not reached by links from the front page",
            Self::OtherHost => "on another host",
            Self::NoFile => "in the sitemap, but not in the published folder",
            Self::ErrorPage | Self::NotFoundPage => "an error page or a fallback",
        }
    }

    /// What an owner can do, if most of a site is left out for this reason.
    pub fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Unlinked => {
                "Publish a sitemap.xml, or name the public pages under `[not_found]`, as in `include = [\"/docs/**\"]`."
            }
            Self::NoFile => {
                "If a server makes those pages, name the sitemap as `sitemap` under `[not_found]`."
            }
            Self::OutsideRoot => "Publish copies of those files, not symbolic links.",
            Self::Login | Self::Disallowed | Self::NoindexHeader | Self::NoindexTag => {
                "The list is public, so it never names those. If this build is a preview, run this on the one that you publish."
            }
            _ => return None,
        })
    }
}
