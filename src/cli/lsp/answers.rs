//! The editor's answers, in the protocol's words.

use super::document::Document;
use super::rule_pages::RulePages;
use crate::diagnostic::{Diagnostic, Severity};
use crate::editor::{self, Choice, ChoiceKind, OpenFile, QuickFix};
use crate::text::{Edit, Span};
use lsp_types::{self as lsp, CodeActionKind, CompletionItemKind, Position, Range, Uri};

pub const FIX_ALL: &str = "source.fixAll.ampgen";

pub fn diagnostic(
    found: &Diagnostic,
    uri: &Uri,
    document: &Document,
    rule_pages: &mut RulePages,
) -> lsp::Diagnostic {
    let related = found.labels.iter().map(|label| lsp::DiagnosticRelatedInformation {
        location: lsp::Location {
            uri: uri.clone(),
            range: document.range(Span::new(label.region.offset, label.region.end_offset)),
        },
        message: label.message.clone(),
    });
    lsp::Diagnostic {
        range: document.range(Span::new(found.offset, found.end_offset)),
        severity: Some(match found.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String(found.rule.into())),
        code_description: rule_pages.address(found.rule).map(|href| lsp::CodeDescription { href }),
        source: Some("ampgen".into()),
        message: lsp::Message::String(found.full_message()),
        related_information: Some(related.collect()).filter(|_| !found.labels.is_empty()),
        ..lsp::Diagnostic::default()
    }
}

/// Answers requests about one open document.
pub struct Answerer<'a> {
    pub uri: &'a Uri,
    pub document: &'a Document,
    pub file: OpenFile<'a>,
    pub rule_pages: &'a mut RulePages,
}

impl Answerer<'_> {
    pub fn hints(&self, range: Range) -> Vec<lsp::InlayHint> {
        let shown = self.document.span(range);
        let sizes = editor::sizes(&self.file).into_iter().filter(|(at, _)| shown.touches(*at));
        let hint = |(at, label)| lsp::InlayHint {
            position: self.document.position(at),
            label: lsp::Label::String(label),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        };
        sizes.map(hint).collect()
    }

    pub fn hover(&self, position: Position) -> Option<lsp::Hover> {
        let hover = editor::hover(&self.file, self.document.offset(position))?;
        // The fence is longer than any that the user's text can hold.
        let fenced = |code: String| {
            format!("{0}typescript\n{code}\n{0}\n", "`".repeat(3 + code.matches('`').count()))
        };
        let value = hover.code.map(fenced).unwrap_or_default() + &hover.text;
        Some(lsp::Hover {
            contents: lsp::Contents::MarkupContent(lsp::MarkupContent {
                kind: lsp::MarkupKind::Markdown,
                value,
            }),
            range: Some(self.document.range(hover.span)),
        })
    }

    pub fn definitions(&self, position: Position) -> Vec<lsp::Location> {
        let spans = editor::definitions(&self.file, self.document.offset(position)).into_iter();
        spans
            .map(|span| lsp::Location { uri: self.uri.clone(), range: self.document.range(span) })
            .collect()
    }

    pub fn completions(&self, position: Position) -> Vec<lsp::CompletionItem> {
        let (span, choices) =
            editor::complete(&self.file, self.document.offset(position)).unwrap_or_default();
        let item = |(index, Choice { text, kind, detail }): (usize, Choice)| lsp::CompletionItem {
            kind: Some(match kind {
                ChoiceKind::Variable => CompletionItemKind::Variable,
                ChoiceKind::Key => CompletionItemKind::Field,
                ChoiceKind::Function => CompletionItemKind::Function,
                ChoiceKind::Method => CompletionItemKind::Method,
                ChoiceKind::Id => CompletionItemKind::Reference,
                ChoiceKind::Event => CompletionItemKind::Event,
                ChoiceKind::Property => CompletionItemKind::Property,
            }),
            detail: Some(detail).filter(|it| !it.is_empty()),
            sort_text: Some(format!("{index:05}")),
            text_edit: Some(lsp::CompletionItemTextEdit::TextEdit(
                self.text_edit(Edit::new(span, &text)),
            )),
            label: text,
            ..lsp::CompletionItem::default()
        };
        choices.into_iter().enumerate().map(item).collect()
    }

    /// `only` lists the kinds that the editor wants, if it does not want all.
    pub fn actions(&mut self, range: Range, only: Option<&[String]>) -> Vec<lsp::CodeAction> {
        let is_asked_for = |kind: &str| {
            let covers = |wanted: &String| format!("{kind}.").starts_with(&format!("{wanted}."));
            only.is_none_or(|kinds| kinds.iter().any(covers))
        };
        let fixes = if is_asked_for("quickfix") {
            editor::quick_fixes(&self.file, self.document.span(range))
        } else {
            Vec::new()
        };
        let kind_of_fix_all = if is_asked_for(FIX_ALL) {
            Some(CodeActionKind::Custom(FIX_ALL.into()))
        } else {
            // A menu of only quick fixes has it too, beside one that it would make.
            fixes.iter().any(|fix| fix.is_safe).then_some(CodeActionKind::QuickFix)
        };
        let mut actions = Vec::from_iter(fixes.into_iter().map(|fix| self.quick_fix(fix)));
        let all = kind_of_fix_all
            .map(|kind| (kind, editor::fix_all(&self.file)))
            .filter(|it| !it.1.is_empty());
        actions.extend(all.map(|(kind, edits)| {
            self.action("Fix all that ampgen can in this file".into(), kind, edits)
        }));
        actions
    }

    fn quick_fix(&mut self, fix: QuickFix) -> lsp::CodeAction {
        lsp::CodeAction {
            diagnostics: Some(vec![diagnostic(
                &fix.diagnostic,
                self.uri,
                self.document,
                self.rule_pages,
            )]),
            is_preferred: Some(fix.is_safe),
            ..self.action(fix.title, CodeActionKind::QuickFix, fix.edits)
        }
    }

    fn action(&self, title: String, kind: CodeActionKind, edits: Vec<Edit>) -> lsp::CodeAction {
        let changes =
            [(self.uri.clone(), edits.into_iter().map(|edit| self.text_edit(edit)).collect())];
        let edit =
            lsp::WorkspaceEdit { changes: Some(changes.into()), ..lsp::WorkspaceEdit::default() };
        lsp::CodeAction { title, kind: Some(kind), edit: Some(edit), ..lsp::CodeAction::default() }
    }

    fn text_edit(&self, edit: Edit) -> lsp::TextEdit {
        lsp::TextEdit { range: self.document.range(edit.span), new_text: edit.text }
    }
}
