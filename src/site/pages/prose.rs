//! Writes the owner's text as HTML that reads in the right order.

use crate::site::config::Config;
use crate::site::config::placeholders::OF_VISIT;
use askama::filters::{Html, Safe, escape};

#[derive(Clone, Copy)]
pub struct Prose {
    is_right_to_left: bool,
}

impl Prose {
    pub fn of(config: &Config) -> Self {
        Self { is_right_to_left: config.site.is_right_to_left }
    }

    /// The owner's text as HTML. On a right-to-left page, a browser would show `C++` as `++C`, and reverse
    /// the groups of a phone number. So each left-to-right run is isolated.
    pub fn html(self, text: &str) -> Safe<String> {
        Safe(if !self.is_right_to_left {
            escaped(text)
        } else if text.contains(is_right_to_left) {
            runs(text).map(isolate_within).collect()
        } else {
            isolated(&escaped(text))
        })
    }

    /// The owner's text as HTML, with an empty element for the script to fill at `{path}` and `{referrer}`.
    pub fn with_visit(self, text: &str) -> Safe<String> {
        Safe(OF_VISIT.iter().fold(self.html(text).0, |html, name| {
            html.replace(
                &format!("{{{name}}}"),
                &format!(r#"<bdi dir="ltr" data-ampgen-visit="{name}"></bdi>"#),
            )
        }))
    }
}

fn escaped(text: &str) -> String {
    let Ok(escaped) = escape(text, Html);
    escaped.to_string()
}

fn isolated(html: &str) -> String {
    format!(r#"<bdi dir="ltr">{html}</bdi>"#)
}

fn is_right_to_left(c: char) -> bool {
    matches!(c as u32, 0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfeff | 0x10800..=0x10fff | 0x1e800..=0x1efff)
        && !c.is_numeric()
}

/// `text`, cut wherever right-to-left letters begin or end.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let kind = is_right_to_left(text.chars().next()?);
        let run;
        (run, text) =
            text.split_at(text.find(|c| is_right_to_left(c) != kind).unwrap_or(text.len()));
        Some(run)
    })
}

/// Isolates a left-to-right run, less the punctuation at its ends, which belongs to the sentence around it.
fn isolate_within(run: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() && !is_right_to_left(c);
    let has_pair = |[open, close]: [char; 2]| {
        run.trim_start_matches(|c| !is_word(c)).contains(close)
            && run.trim_end_matches(|c| !is_word(c)).contains(open)
            && !(run.trim_start().starts_with(open) && run.trim_end().ends_with(close))
    };
    let is_kept = |c: char, marks: &str| {
        is_word(c) || marks.contains(c) || ("()".contains(c) && has_pair(['(', ')']))
    };
    let rest = run.trim_start_matches(|c| !is_kept(c, "+#@$/{"));
    let core = rest.trim_end_matches(|c| !is_kept(c, "+#%/}"));
    if !core.contains(is_word) {
        return escaped(run);
    }
    let [before, after] = [&run[..run.len() - rest.len()], &rest[core.len()..]].map(escaped);
    before + &isolated(&escaped(core)) + &after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn left_to_right_runs_are_isolated_without_the_sentences_punctuation() {
        let marked = |text| {
            let html = Prose { is_right_to_left: true }.html(text).0;
            html.replace(r#"<bdi dir="ltr">"#, "«").replace("</bdi>", "»")
        };
        assert_eq!(marked("C++ <3"), "«C++ &#60;3»");
        assert_eq!(marked("اتصل على +971 4 123 4567."), "اتصل على «+971 4 123 4567».");
        assert_eq!(marked("למדו C++, או (Go) היום"), "למדו «C++», או («Go») היום");
        assert_eq!(marked("هاتف: (04) 123 4567"), "هاتف: «(04) 123 4567»");
    }
}
