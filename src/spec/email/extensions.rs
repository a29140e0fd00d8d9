//! The extensions that an email may load.

use super::attributes::{ASYNC, CROSS_ORIGIN, JAVASCRIPT};
use super::{TAG, TagSpec, any};

/// An extension's address is this, its name, a hyphen, its version and `.js`.
pub const FOLDER: &str = "https://cdn.ampproject.org/v0/";

pub struct ExtensionSpec {
    pub name: &'static str,
    /// The attribute of its `<script>` that names it.
    pub attribute: &'static str,
    /// The versions to choose from.
    pub versions: &'static str,
    /// Others that pass.
    pub other_versions: &'static str,
    pub may_be_unused: bool,
    pub may_repeat: bool,
}

const fn extension(name: &'static str) -> ExtensionSpec {
    ExtensionSpec {
        name,
        attribute: "custom-element",
        versions: "0.1",
        other_versions: "",
        may_be_unused: false,
        may_repeat: false,
    }
}

pub const EXTENSIONS: &[ExtensionSpec] = &[
    ExtensionSpec { may_be_unused: true, may_repeat: true, ..extension("amp-accordion") },
    extension("amp-anim"),
    extension("amp-autocomplete"),
    ExtensionSpec { may_be_unused: true, ..extension("amp-bind") },
    ExtensionSpec { versions: "0.1 0.2", ..extension("amp-carousel") },
    ExtensionSpec { may_be_unused: true, may_repeat: true, ..extension("amp-fit-text") },
    ExtensionSpec { may_be_unused: true, may_repeat: true, ..extension("amp-form") },
    ExtensionSpec { other_versions: "latest", ..extension("amp-image-lightbox") },
    ExtensionSpec { other_versions: "latest", ..extension("amp-lightbox") },
    extension("amp-list"),
    ExtensionSpec {
        attribute: "custom-template",
        versions: "0.2",
        other_versions: "0.1",
        ..extension("amp-mustache")
    },
    ExtensionSpec { may_be_unused: true, ..extension("amp-selector") },
    extension("amp-sidebar"),
    extension("amp-timeago"),
];

/// An extension's `<script>`. Its `src` and the attribute that names it depend on the extension.
pub static SCRIPT: TagSpec = TagSpec {
    names: "script",
    parent: Some("head"),
    attributes: &[ASYNC, CROSS_ORIGIN, JAVASCRIPT, any("src custom-element custom-template")],
    ..TAG
};

/// An attribute that needs an extension, whatever its tag needs: the tag, the attribute and the extension.
pub const NEEDED_BY_ATTRIBUTE: (&str, &str, &str) = ("textarea", "autoexpand", "amp-form");
