//! Reads from Apache's `.htaccess` files whether everybody may see a page. In doubt, they may not.

use super::Omission;
use super::headers::with_wildcards;
use super::page::says_noindex;
use regress::Regex;

#[derive(Default)]
pub struct Htaccess {
    for_folder: Access,
    /// The sections that hold for some pages only, which Apache applies after every folder's own.
    for_some: Vec<(Pages, Access)>,
}

/// The pages that a section holds for.
enum Pages {
    Named(Regex),
    At(Regex),
    /// Its condition cannot be judged, so it can close a page but not open one.
    Unknown,
    /// It is for other requests than a visitor's, such as a robot's or a POST.
    OtherRequests,
}

/// What one section says. Where it is silent, the one before it decides.
#[derive(Clone, Copy, Default)]
struct Access {
    /// `Require` asks for something of the visitor.
    is_required: Option<bool>,
    by_host: Option<HostAccess>,
    /// `Satisfy any`: passing one of the two is enough.
    is_either_enough: Option<bool>,
    is_noindex: Option<bool>,
}

/// `Order`, `Deny from all` and `Allow from all`, of Apache 2.2. Their own order does not matter.
#[derive(Clone, Copy, Default)]
struct HostAccess {
    /// `Order allow,deny`: a visitor has to be allowed, and not denied.
    is_strict: bool,
    denies_all: bool,
    allows_all: bool,
}

impl HostAccess {
    fn is_denied(self) -> bool {
        match self.is_strict {
            true => self.denies_all || !self.allows_all,
            false => self.denies_all && !self.allows_all,
        }
    }
}

impl Htaccess {
    /// Rules that close every page, for a file that cannot be read.
    pub fn closed() -> Self {
        Self::parse("Require all denied")
    }

    pub fn parse(text: &str) -> Self {
        let mut file = Self::default();
        // For each open section, the index in `for_some` of the one that its directives go to.
        let mut open: Vec<Option<usize>> = Vec::new();
        let lines = text.split(['\n', '\r']).map(str::trim);
        for line in lines.clone() {
            let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let word = word.trim_end_matches('>').to_lowercase();
            let current = open.last().copied().flatten();
            if word.starts_with("</") {
                open.pop();
            } else if let Some(name) = word.strip_prefix('<') {
                let is_void =
                    current.is_some_and(|it| matches!(file.for_some[it].0, Pages::OtherRequests));
                let pages =
                    Pages::of(name, argument.trim_end_matches('>').trim()).filter(|_| !is_void);
                open.push(pages.is_some().then_some(file.for_some.len()).or(current));
                file.for_some.extend(pages.map(|pages| (pages, Access::default())));
            } else if let Some((_, variable)) =
                argument.split_once("env=").filter(|_| word == "deny")
            {
                let by_host = Some(HostAccess { denies_all: true, ..HostAccess::default() });
                let denied = Access { by_host, ..Access::default() };
                let marked =
                    lines.clone().filter_map(|line| Pages::marked_by(line, variable.trim()));
                file.for_some.extend(marked.map(|pages| (pages, denied)));
            } else {
                let (is_unsure, access) = match current.map(|index| &mut file.for_some[index]) {
                    Some((pages, access)) => (matches!(pages, Pages::Unknown), access),
                    None => (false, &mut file.for_folder),
                };
                access.read(&word, &argument.to_lowercase(), is_unsure);
            }
        }
        file
    }

    /// Why Apache keeps a page from visitors, if it does.
    /// `files` are those of a page's folders, from the top down, and `path` is the page's file, from the host's root.
    pub fn omission<'a>(
        files: impl Iterator<Item = &'a Self> + Clone,
        path: &str,
    ) -> Option<Omission> {
        let for_some = files.clone().flat_map(|file| &file.for_some);
        let for_page = for_some.filter(|(pages, _)| pages.include(path)).map(|(_, access)| *access);
        let sections = files.map(|file| file.for_folder).chain(for_page);
        let access = sections.fold(Access::default(), |outer, inner| Access {
            is_required: inner.is_required.or(outer.is_required),
            by_host: inner.by_host.or(outer.by_host),
            is_either_enough: inner.is_either_enough.or(outer.is_either_enough),
            is_noindex: inner.is_noindex.or(outer.is_noindex),
        });
        let is_required = access.is_required == Some(true);
        let is_denied = access.by_host.map(HostAccess::is_denied);
        let is_closed = match access.is_either_enough {
            Some(true) if is_required => is_denied != Some(false),
            _ => is_required || is_denied == Some(true),
        };
        if is_closed {
            Some(Omission::Login)
        } else {
            (access.is_noindex == Some(true)).then_some(Omission::NoindexHeader)
        }
    }
}

impl Pages {
    /// The pages that a section holds for. None for one that leaves out no page, such as `<IfModule>`.
    fn of(section: &str, argument: &str) -> Option<Self> {
        let unquoted = argument.trim_start_matches('~').trim().trim_matches(['"', '\'']);
        Some(match section {
            "filesmatch" => regex(unquoted).map_or(Self::Unknown, Self::Named),
            "files" if argument.starts_with('~') => {
                regex(unquoted).map_or(Self::Unknown, Self::Named)
            }
            "files" => {
                let glob = with_wildcards(unquoted).replace(r"\?", ".").replace(r"\[", "[");
                regex(&format!("^{}$", glob.replace(r"\]", "]"))).map_or(Self::Unknown, Self::Named)
            }
            "if" => Self::under_condition(unquoted),
            "elseif" | "else" => Self::Unknown,
            "limit" if !argument.contains("GET") => Self::OtherRequests,
            "limitexcept" if argument.contains("GET") => Self::OtherRequests,
            "requirenone" => Self::OtherRequests,
            _ => return None,
        })
    }

    /// The pages that meet a condition. Only one test of the address, the browser's name or the referrer is understood.
    fn under_condition(condition: &str) -> Self {
        let test = condition.split_once("=~").filter(|_| condition.matches("%{").count() == 1);
        match test.map(|(subject, pattern)| (subject.trim(), pattern.trim())) {
            Some(("%{HTTP_USER_AGENT}" | "%{HTTP_REFERER}", _)) => Self::OtherRequests,
            Some(("%{REQUEST_URI}", pattern)) => {
                // It is written as `/…/` or `m#…#`, with flags after it.
                let inside = pattern.trim_start_matches('m').split_at_checked(1);
                let body = inside.and_then(|(mark, rest)| rest.rsplit_once(mark));
                body.and_then(|(body, _)| regex(body)).map_or(Self::Unknown, Self::At)
            }
            _ => Self::Unknown,
        }
    }

    /// The pages for which a `SetEnvIf Request_URI` line sets this variable.
    fn marked_by(line: &str, variable: &str) -> Option<Self> {
        let [directive, subject, pattern, variables @ ..] =
            &Vec::from_iter(line.split_whitespace())[..]
        else {
            return None;
        };
        let is_it = directive.to_lowercase().starts_with("setenvif")
            && subject.eq_ignore_ascii_case("Request_URI")
            && variables
                .iter()
                .any(|set| set.split('=').next() == Some(variable.trim_start_matches('!')));
        let known = regex(pattern.trim_matches('"')).filter(|_| !variable.starts_with('!'));
        is_it.then(|| known.map_or(Self::Unknown, Self::At))
    }

    fn include(&self, path: &str) -> bool {
        match self {
            Self::Named(regex) => regex.find(path.rsplit('/').next().unwrap_or(path)).is_some(),
            Self::At(regex) => {
                [path, super::address_of(path)].iter().any(|it| regex.find(it).is_some())
            }
            Self::Unknown => true,
            Self::OtherRequests => false,
        }
    }
}

/// Compiles one of Apache's patterns. Case is ignored, which can only close more pages.
fn regex(pattern: &str) -> Option<Regex> {
    Regex::with_flags(&pattern.replace("(?i)", ""), "i").ok()
}

impl Access {
    /// Takes in one directive. With `is_conditional`, it can close a page but not open it.
    fn read(&mut self, directive: &str, argument: &str, is_conditional: bool) {
        let words: Vec<&str> = argument.split_whitespace().collect();
        match (directive, &words[..]) {
            // `Require not ip …` keeps out only some.
            ("require", ["not", ..]) => {}
            ("require", ["all", "granted"]) if is_conditional => {}
            ("require", ["all", "granted"]) => _ = self.is_required.get_or_insert(false),
            ("require", _) => self.is_required = Some(true),
            ("deny", ["from", "all"]) => self.by_host.get_or_insert_default().denies_all = true,
            ("order", ["allow,deny" | "mutual-failure"]) => {
                self.by_host.get_or_insert_default().is_strict = true;
            }
            ("header", _)
                if argument.contains("x-robots-tag")
                    && says_noindex(&argument.replace('"', " ")) =>
            {
                self.is_noindex = Some(true);
            }
            _ if is_conditional => {}
            ("header", _) if argument.contains("x-robots-tag") => self.is_noindex = Some(false),
            ("allow", ["from", "all"]) => self.by_host.get_or_insert_default().allows_all = true,
            ("satisfy", [how]) => self.is_either_enough = Some(*how == "any"),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_closed_by_the_nearest_section_that_speaks_of_it() {
        let login = "AuthType Basic\nRequire valid-user";
        let by_variable = "SetEnvIf Request_URI PATH auth=1\nRequire valid-user\nOrder allow,deny\n\
                           Allow from all\nDeny from env=auth\nSatisfy any";
        for (files, is_closed) in [
            (&[login, "Options -Indexes"][..], true),
            (&["\trequire  user ann\r\n"], true),
            (&["Order allow,deny\nAllow from 10.0.0.1"], true),
            (&["Order allow,deny\nDeny from all\nAllow from all"], true),
            (&["Order deny,allow\nAllow from all\nDeny from all"], false),
            (&["Deny from all", "Require all granted"], true),
            (&["<IfModule a>\n<Files \"a.*\">\nRequire group b\n</Files>\n</IfModule>"], true),
            (&["<FilesMatch \"(?i)\\.HTML$\">\nRequire all denied\n</FilesMatch>"], true),
            (&["<Limit GET POST>\nRequire valid-user\n</Limit>"], true),
            (&[login, "<If \"a\">\nRequire all granted\n</If>"], true),
            (&[login, "Allow from all"], true),
            (&["Require valid-user\nAllow from 10.0.0.1\nSatisfy any"], true),
            (&["<If \"%{REQUEST_URI} =~ m#^/x/#\">\nRequire valid-user\n</If>"], true),
            (&["<If \"%{HTTP_HOST} == 'a'\">\nRequire valid-user\n</If>"], true),
            (&[&by_variable.replace("PATH", "^/x/")], true),
            (&[&by_variable.replace("PATH", "^/y/")], false),
            (&["<If \"%{REQUEST_URI} =~ m#^/y/#\">\nRequire valid-user\n</If>"], false),
            (&["<If \"%{HTTP_USER_AGENT} =~ /Bot/\">\nRequire all denied\n</If>"], false),
            (&[login, "Require all granted"], false),
            (&[login, "Satisfy Any\nOrder allow,deny\nAllow from all"], false),
            (&["# Require valid-user\nDeny from 10.0.0.1"], false),
            (&["<Files wp-login.php>\nRequire valid-user\n</Files>"], false),
            (&["<Files ~ \"^\\.ht\">\nDeny from all\n</Files>"], false),
            (&["<LimitExcept GET>\nRequire valid-user\n</LimitExcept>"], false),
            (&["<RequireAll>\nRequire all granted\nRequire not ip 10\n</RequireAll>"], false),
        ] {
            let parsed: Vec<Htaccess> = files.iter().map(|text| Htaccess::parse(text)).collect();
            let omission = Htaccess::omission(parsed.iter(), "/x/a.html");
            assert_eq!(omission, is_closed.then_some(Omission::Login), "{files:?}");
        }
        let header =
            Htaccess::parse("<Files a.html>\nHeader set X-Robots-Tag \"noindex\"\n</Files>");
        let omissions =
            ["/a.html", "/b.html"].map(|it| Htaccess::omission([&header].into_iter(), it));
        assert_eq!(omissions, [Some(Omission::NoindexHeader), None]);
    }
}
