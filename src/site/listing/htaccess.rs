//! Reads from Apache's `.htaccess` files whether everybody may see a page. In doubt, they may not.

use super::headers::with_wildcards;
use regress::Regex;

#[derive(Default)]
pub struct Htaccess {
    for_folder: Access,
    /// Each `<Files>` section, with the names that it is for. None stands for every name.
    for_files: Vec<(Option<Regex>, Access)>,
}

/// What one section says. Where it is silent, the folder above decides.
#[derive(Clone, Copy, Default)]
struct Access {
    /// `Require` asks for something of the visitor.
    is_required: Option<bool>,
    /// `Deny from all` or `Allow from all`, of Apache 2.2.
    is_denied: Option<bool>,
    /// `Satisfy any`: passing one of the two is enough.
    is_either_enough: Option<bool>,
}

impl Htaccess {
    /// For a file that cannot be read.
    pub fn closed() -> Self {
        Self::parse("Require all denied")
    }

    pub fn parse(text: &str) -> Self {
        let mut file = Self::default();
        let mut sections: Vec<(String, &str)> = Vec::new();
        for line in text.split(['\n', '\r']).map(str::trim) {
            let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let word = word.trim_end_matches('>').to_lowercase();
            if word.starts_with("</") {
                sections.pop();
            } else if let Some(name) = word.strip_prefix('<') {
                let argument = argument.strip_suffix('>').unwrap_or(argument).trim();
                if name.starts_with("files") {
                    file.for_files.push((names(name, argument), Access::default()));
                }
                sections.push((name.into(), argument));
            } else if sections.iter().all(|(name, argument)| covers_reading(name, argument)) {
                let is_in = |start: &str| sections.iter().any(|(name, _)| name.starts_with(start));
                let is_conditional = sections.iter().any(|(name, _)| name == "if") || is_in("else");
                let access = match file.for_files.last_mut() {
                    Some((_, access)) if is_in("files") => access,
                    _ => &mut file.for_folder,
                };
                if !is_in("requirenone") {
                    access.read(&word, &argument.to_lowercase(), is_conditional);
                }
            }
        }
        file
    }

    /// `files` are those of a page's folders, from the top down, and `name` is the page's own.
    pub fn closes<'a>(files: impl Iterator<Item = &'a Self> + Clone, name: &str) -> bool {
        let is_named =
            |names: &Option<Regex>| names.as_ref().is_none_or(|of| of.find(name).is_some());
        let for_name = files.clone().flat_map(|file| &file.for_files);
        let for_name = for_name.filter(|(names, _)| is_named(names)).map(|(_, access)| *access);
        let sections = files.map(|file| file.for_folder).chain(for_name);
        let access = sections.fold(Access::default(), |outer, inner| Access {
            is_required: inner.is_required.or(outer.is_required),
            is_denied: inner.is_denied.or(outer.is_denied),
            is_either_enough: inner.is_either_enough.or(outer.is_either_enough),
        });
        let (is_required, is_denied) = (access.is_required == Some(true), access.is_denied);
        match access.is_either_enough {
            Some(true) if is_required => is_denied != Some(false),
            _ => is_required || is_denied == Some(true),
        }
    }
}

impl Access {
    /// A condition is not evaluated, so what stands under one can close a page but not open it.
    fn read(&mut self, directive: &str, argument: &str, is_conditional: bool) {
        let words: Vec<&str> = argument.split_whitespace().collect();
        match (directive, &words[..]) {
            // `Require not ip …` keeps out only some.
            ("require", ["not", ..]) => {}
            ("require", ["all", "granted"]) if is_conditional => {}
            ("require", ["all", "granted"]) => _ = self.is_required.get_or_insert(false),
            ("require", _) => self.is_required = Some(true),
            ("deny", ["from", "all"]) => self.is_denied = Some(true),
            ("order", ["allow,deny"]) => _ = self.is_denied.get_or_insert(true),
            _ if is_conditional => {}
            ("allow", ["from", "all"]) => self.is_denied = Some(false),
            ("satisfy", [how]) => self.is_either_enough = Some(*how == "any"),
            _ => {}
        }
    }
}

/// Whether what is in a section holds for a GET request.
fn covers_reading(section: &str, argument: &str) -> bool {
    match section {
        "limit" => argument.contains("GET"),
        "limitexcept" => !argument.contains("GET"),
        _ => true,
    }
}

/// The names that a `<Files>` or `<FilesMatch>` is for, or none if its pattern cannot be read.
fn names(section: &str, argument: &str) -> Option<Regex> {
    let pattern = argument.trim_start_matches('~').trim().trim_matches(['"', '\'']);
    if section == "filesmatch" || argument.starts_with('~') {
        let flags = if pattern.contains("(?i)") { "i" } else { "" };
        Regex::with_flags(&pattern.replace("(?i)", ""), flags).ok()
    } else {
        let regex = with_wildcards(pattern).replace(r"\?", ".").replace(r"\[", "[");
        Regex::new(&format!("^{}$", regex.replace(r"\]", "]"))).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_closed_by_the_nearest_section_that_speaks_of_it() {
        let login = "AuthType Basic\nRequire valid-user";
        for (files, is_closed) in [
            (&[login, "Options -Indexes"][..], true),
            (&["\trequire  user ann\r\n"], true),
            (&["Order allow,deny\nAllow from 10.0.0.1"], true),
            (&["Deny from all", "Require all granted"], true),
            (&["<IfModule a>\n<Files \"a.*\">\nRequire group b\n</Files>\n</IfModule>"], true),
            (&["<FilesMatch \"(?i)\\.HTML$\">\nRequire all denied\n</FilesMatch>"], true),
            (&["<Limit GET POST>\nRequire valid-user\n</Limit>"], true),
            (&[login, "<If \"a\">\nRequire all granted\n</If>"], true),
            (&[login, "Allow from all"], true),
            (&["Require valid-user\nAllow from 10.0.0.1\nSatisfy any"], true),
            (&[login, "Require all granted"], false),
            (&[login, "Satisfy Any\nOrder allow,deny\nAllow from all"], false),
            (&["# Require valid-user\nDeny from 10.0.0.1"], false),
            (&["<Files wp-login.php>\nRequire valid-user\n</Files>"], false),
            (&["<Files ~ \"^\\.ht\">\nDeny from all\n</Files>"], false),
            (&["<LimitExcept GET>\nRequire valid-user\n</LimitExcept>"], false),
            (&["<RequireAll>\nRequire all granted\nRequire not ip 10\n</RequireAll>"], false),
        ] {
            let parsed: Vec<Htaccess> = files.iter().map(|text| Htaccess::parse(text)).collect();
            assert_eq!(Htaccess::closes(parsed.iter(), "a.html"), is_closed, "{files:?}");
        }
    }
}
