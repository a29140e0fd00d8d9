//! The changes that an editor offers for a finding.

use super::open_file::OpenFile;
use crate::diagnostic::{Diagnostic, Fix};
use crate::lint::{Report, allow_comment, find_rule};
use crate::text::wording::quoted;
use crate::text::{Edit, Span, apply_edits};

/// Each guess is tried out on the whole file, so only this many findings of a selection get theirs.
const MOST_FINDINGS: usize = 8;

pub struct QuickFix {
    pub title: String,
    pub edits: Vec<Edit>,
    pub diagnostic: Diagnostic,
    /// It is the rule's own, which `--fix` would make.
    pub is_safe: bool,
}

/// The changes for the findings that touch `selection`. The file's project must describe its fixes.
pub fn quick_fixes(file: &OpenFile, selection: Span) -> Vec<QuickFix> {
    let report = file.report();
    let touches =
        |it: &&Diagnostic| it.offset <= selection.end() && selection.start() <= it.end_offset;
    let (mut fixes, mut allowances) = (Vec::new(), Vec::new());
    for (index, diagnostic) in report.diagnostics.iter().filter(touches).enumerate() {
        let new = |title, edits, is_safe| QuickFix {
            title,
            edits,
            diagnostic: diagnostic.clone(),
            is_safe,
        };
        let tried = |(title, edit): (String, Edit)| {
            (index < MOST_FINDINGS && removes(file, &report, diagnostic, &edit))
                .then(|| new(title, vec![edit], false))
        };
        match &diagnostic.fix {
            Some(fix) => fixes.push(new(fix.title.clone(), edits_of(fix), true)),
            None => fixes.extend(suggested(file.text, diagnostic).and_then(tried)),
        }
        allowances.extend(allowance(file.text, diagnostic).and_then(tried));
    }
    allowances.dedup_by(|next, kept| {
        next.title == kept.title && next.edits[0].span == kept.edits[0].span
    });
    fixes.into_iter().chain(allowances).collect()
}

/// The edits that `--fix` would make.
pub fn fix_all(file: &OpenFile) -> Vec<Edit> {
    let edits = file.project.fix(&file.source()).unwrap_or_default().into_iter();
    edits.map(|edit| Edit::new(edit.range.into(), String::from_utf8_lossy(&edit.bytes))).collect()
}

fn edits_of(fix: &Fix) -> Vec<Edit> {
    let edits = fix.edits.iter();
    edits
        .map(|edit| Edit::new(Span::new(edit.region.offset, edit.region.end_offset), &edit.text))
        .collect()
}

/// "Did you mean", as a change of the last such word in the finding.
fn suggested(text: &str, diagnostic: &Diagnostic) -> Option<(String, Edit)> {
    let suggestion = diagnostic.suggestion.as_ref()?;
    let marked = text.get(diagnostic.offset..diagnostic.end_offset)?.to_ascii_lowercase();
    let written = suggestion.written.to_ascii_lowercase();
    let is_whole = |&(at, _): &(usize, &str)| {
        !marked[..at].ends_with(char::is_alphanumeric)
            && !marked[at + written.len()..].starts_with(char::is_alphanumeric)
    };
    let (at, _) = marked.rmatch_indices(&written).find(is_whole)?;
    let edit = Edit::new(Span::sized(diagnostic.offset + at, written.len()), &suggestion.meant);
    Some((format!("Change to {}", quoted(&suggestion.meant)), edit))
}

/// A comment before the element, on a line of its own if the element begins one.
fn allowance(text: &str, diagnostic: &Diagnostic) -> Option<(String, Edit)> {
    let offset = diagnostic.comment_offset?;
    let before = text.get(..offset)?.trim_end_matches([' ', '\t']);
    let line_end = ["\r\n", "\n"].into_iter().find(|end| before.ends_with(end));
    let gap = line_end.map(|end| [end, &text[before.len()..offset]].concat()).unwrap_or_default();
    let edit = Edit::new(Span::sized(offset, 0), allow_comment(diagnostic.rule) + &gap);
    Some((format!("Allow `{}` on this element", diagnostic.rule), edit))
}

/// Whether an edit takes a finding away, without breaking any code or hiding it from the rules.
fn removes(file: &OpenFile, before: &Report, diagnostic: &Diagnostic, edit: &Edit) -> bool {
    let text = apply_edits(file.text, std::slice::from_ref(edit));
    let after = OpenFile { text: &text, ..*file }.report();
    let is_moved = edit.span.is_empty() && edit.span.start() <= diagnostic.offset;
    let offset = diagnostic.offset + if is_moved { edit.text.len() } else { 0 };
    let is_it = |it: &Diagnostic| it.offset == offset && it.message == diagnostic.message;
    let refused = |report: &Report| {
        let rules = report.diagnostics.iter().filter_map(|it| find_rule(it.rule).ok());
        rules.filter(|rule| rule.finds_refused_code).count()
    };
    !after.diagnostics.iter().any(is_it)
        && after.not_checked <= before.not_checked
        && refused(&after) <= refused(before)
}
