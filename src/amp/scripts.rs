//! Which of AMP's scripts a page loads. A browser goes by a script's address, whatever it declares.

use crate::spec::documents::CDN_HOST;
use crate::text::url;

#[derive(Clone, Default)]
pub struct Scripts {
    has_runtime: bool,
    /// Each extension's name and version. The version is empty if the address does not give it.
    extensions: Vec<(String, String)>,
}

/// What an address leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script<'a> {
    Runtime,
    Extension {
        name: &'a str,
        version: &'a str,
    },
    /// It is meant for AMP's CDN, which has no such file.
    Missing,
    /// It is a file of the site's own, under a name that says nothing.
    Unknown,
}

impl<'a> Script<'a> {
    pub fn at(address: &'a str) -> Self {
        let (origin, rest) = url::split_origin(address.trim());
        let host = origin.rsplit('/').next().unwrap_or_default();
        let path = url::without_query(rest);
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let stem = file.strip_suffix(".js").or(file.strip_suffix(".mjs")).unwrap_or_default();
        let stem = stem.strip_suffix(".max").unwrap_or(stem);
        let is_version =
            |text: &str| text == "latest" || (text.contains('.') && text.parse::<f32>().is_ok());
        let script = match stem.rsplit_once('-') {
            _ if stem == "v0" => Self::Runtime,
            Some((name, version)) if name.starts_with("amp-") && is_version(version) => {
                Self::Extension { name, version }
            }
            _ => Self::Unknown,
        };
        if host.eq_ignore_ascii_case(CDN_HOST) {
            match script {
                Self::Extension { name: "amp-bind", version }
                    if !["0.1", "latest"].contains(&version) =>
                {
                    Self::Missing
                }
                Self::Extension { .. } if !folder.ends_with("/v0") => Self::Missing,
                Self::Unknown => Self::Missing,
                _ => script,
            }
        } else if host.len().abs_diff(CDN_HOST.len()) < 3
            && strsim::osa_distance(host, CDN_HOST) < 3
        {
            Self::Missing
        } else {
            script
        }
    }
}

impl Scripts {
    /// Takes in a `<script>`. Where its address is not known or says nothing, the extension that it
    /// `declares` in `custom-element` or `custom-template` is taken on trust.
    pub fn add(&mut self, address: Option<&str>, declares: Option<&str>) {
        match address.map_or(Script::Unknown, Script::at) {
            Script::Runtime => self.has_runtime = true,
            Script::Extension { name, version } => {
                self.extensions.push((name.into(), version.into()))
            }
            Script::Unknown => {
                self.extensions.extend(declares.map(|name| (name.into(), String::new())))
            }
            Script::Missing => {}
        }
    }

    pub fn has_runtime(&self) -> bool {
        self.has_runtime
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.extensions.iter().map(|(name, _)| &**name)
    }

    pub fn loads(&self, extension: &str) -> bool {
        self.version(extension).is_some()
    }

    pub fn version(&self, extension: &str) -> Option<&str> {
        self.extensions.iter().find(|(name, _)| name == extension).map(|(_, version)| &**version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_address_of_a_script_says_what_it_loads() {
        let loads_bind = |address: &str| {
            let mut scripts = Scripts::default();
            scripts
                .add(Some(&address.replace("CDN", "https://cdn.ampproject.org")), Some("amp-bind"));
            scripts.loads("amp-bind")
        };
        let right = "CDN/v0/amp-bind-0.1.js CDN/lts/v0/amp-bind-latest.mjs?a=1 /v0/amp-bind-0.1.max.js /all.js";
        let wrong = "CDN/v0/amp-bnd-0.1.js CDN/v0/amp-bind.js CDN/amp-bind-0.1.js CDN/v0/amp-bind-0.2.js \
                     CDN/v0.js https://cdn.amproject.org/v0/amp-bind-0.1.js /v0/amp-binder-0.1.js";
        assert_eq!(Vec::from_iter(right.split(' ').filter(|it| !loads_bind(it))), [""; 0]);
        assert_eq!(Vec::from_iter(wrong.split(' ').filter(|it| loads_bind(it))), [""; 0]);
    }
}
