//! The protocol's life cycle, the open documents, and when their findings are sent.

use super::answers::{Answerer, FIX_ALL, diagnostic};
use super::document::Document;
use super::rule_pages::RulePages;
use super::transport::{Malformed, notification, response};
use super::uri;
use super::workspace::{ConfigFault, FixSearch, Workspace, config_folder};
use crate::config::FILE_NAME;
use crate::files;
use crate::project::Verdict;
use indexmap::IndexMap;
use lsp_server::{ErrorCode, Message};
use lsp_types::{self as lsp, MessageType, Position, Range, Uri};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

type Refusal = (ErrorCode, String);

/// The requests about a document that are answered.
const FEATURES: &[&str] =
    &["diagnostic", "inlayHint", "hover", "definition", "completion", "codeAction"];

#[derive(Default)]
pub struct Server {
    /// The messages to send.
    pub outbox: Vec<Value>,
    pub is_shut_down: bool,
    /// The client's capabilities, once it has sent `initialize`.
    client: Option<Value>,
    documents: IndexMap<Uri, OpenDocument>,
    /// By the folder of each config.
    workspaces: BTreeMap<PathBuf, Workspace>,
    rule_pages: RulePages,
    requests_sent: u32,
}

struct OpenDocument {
    document: Document,
    version: Value,
    path: PathBuf,
    config_folder: PathBuf,
    /// What was last logged of the parts that are not checked.
    shortfall: Option<String>,
}

#[derive(Deserialize)]
struct Change {
    range: Option<Range>,
    text: String,
}

/// One of a message's parameters, by its JSON pointer.
fn param<'v, T: Deserialize<'v>>(params: &'v Value, pointer: &str) -> Result<T, Refusal> {
    T::deserialize(params.pointer(pointer).unwrap_or(&Value::Null)).map_err(|error| {
        (ErrorCode::InvalidParams, format!("wrong parameter at {pointer}: {error}"))
    })
}

impl Server {
    /// Says whether to wait for another message.
    pub fn handle(&mut self, message: Result<Message, Malformed>) -> bool {
        match message {
            Err(Malformed { id, code, text }) => self.outbox.push(response(id, Err((code, text)))),
            Ok(Message::Request(request)) => {
                let result = self.answer(&request.method, &request.params);
                self.outbox.push(response(json!(request.id), result));
            }
            Ok(Message::Notification(it)) if it.method == "exit" => return false,
            Ok(Message::Notification(it)) if self.client.is_some() && !self.is_shut_down => {
                if let Err((_, text)) = self.on_notification(&it.method, &it.params) {
                    self.log(MessageType::Error, format!("{}: {text}", it.method));
                }
            }
            Ok(_) => {}
        }
        true
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let refuse = |code, text: &str| Err((code, text.into()));
        match method {
            _ if self.is_shut_down => {
                return refuse(ErrorCode::InvalidRequest, "the server is shut down");
            }
            "initialize" if self.client.is_some() => {
                return refuse(ErrorCode::InvalidRequest, "the server is initialized already");
            }
            "initialize" => return Ok(self.initialize(params)),
            _ if self.client.is_none() => {
                return refuse(ErrorCode::ServerNotInitialized, "send `initialize` first");
            }
            "shutdown" => {
                self.is_shut_down = true;
                return Ok(Value::Null);
            }
            _ => {}
        }
        let position = || param::<Position>(params, "/position");
        let range = || param::<Range>(params, "/range");
        let feature = method.strip_prefix("textDocument/").filter(|it| FEATURES.contains(it));
        let feature =
            feature.ok_or((ErrorCode::MethodNotFound, format!("there is no method `{method}`")))?;
        let uri = param::<Uri>(params, "/textDocument/uri")?;
        self.refresh_configs();
        if feature == "diagnostic" {
            return Ok(json!({"kind": "full", "items": self.findings(&uri)}));
        }
        let search = if feature == "codeAction" { FixSearch::On } else { FixSearch::Off };
        let Some(mut answerer) = self.answerer(&uri, search) else { return Ok(Value::Null) };
        Ok(match feature {
            "inlayHint" => json!(answerer.hints(range()?)),
            "hover" => json!(answerer.hover(position()?)),
            "definition" => json!(answerer.definitions(position()?)),
            "completion" => json!(answerer.completions(position()?)),
            _ => {
                let only = param::<Option<Vec<String>>>(params, "/context/only")?;
                json!(answerer.actions(range()?, only.as_deref()))
            }
        })
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.client = Some(params.get("capabilities").cloned().unwrap_or_default());
        let mut capabilities = json!({
            "textDocumentSync": {"openClose": true, "change": lsp::TextDocumentSyncKind::Incremental, "save": true},
            "inlayHintProvider": true,
            "hoverProvider": true,
            "definitionProvider": true,
            "completionProvider": {"triggerCharacters": [".", ":", "[", "(", "{", "\"", ";", ","]},
            "codeActionProvider": {"codeActionKinds": ["quickfix", FIX_ALL]},
        });
        if self.client_pulls() {
            capabilities["diagnosticProvider"] = json!({"identifier": "ampgen", "interFileDependencies": false, "workspaceDiagnostics": false});
        }
        json!({"capabilities": capabilities, "serverInfo": {"name": "ampgen", "version": env!("CARGO_PKG_VERSION")}})
    }

    fn client_has(&self, pointer: &str) -> bool {
        let value = self.client.as_ref().and_then(|it| it.pointer(pointer));
        value.is_some_and(|it| it.is_object() || *it == true)
    }

    fn client_pulls(&self) -> bool {
        self.client_has("/textDocument/diagnostic")
    }

    fn on_notification(&mut self, method: &str, params: &Value) -> Result<(), Refusal> {
        let uri = || param::<Uri>(params, "/textDocument/uri");
        let version = params.pointer("/textDocument/version").cloned().unwrap_or_default();
        match method {
            "initialized"
                if self.client_has("/workspace/didChangeWatchedFiles/dynamicRegistration") =>
            {
                let options = json!({"watchers": [{"globPattern": format!("**/{FILE_NAME}")}]});
                let watch = json!({"id": "config", "method": "workspace/didChangeWatchedFiles", "registerOptions": options});
                self.request("client/registerCapability", Some(json!({"registrations": [watch]})));
            }
            "textDocument/didOpen" => {
                let (uri, document) = (uri()?, Document::new(param(params, "/textDocument/text")?));
                // A buffer that was never saved is read as a page.
                let path = uri::to_path(&uri).unwrap_or("untitled.html".into());
                let config_folder = config_folder(&path).into();
                self.documents.insert(
                    uri.clone(),
                    OpenDocument { document, version, path, config_folder, shortfall: None },
                );
                self.publish_after_change(&uri);
            }
            "textDocument/didChange" => {
                let (uri, changes) = (uri()?, param::<Vec<Change>>(params, "/contentChanges")?);
                let not_open = || (ErrorCode::InvalidParams, format!("{} is not open", uri.0));
                let open = self.documents.get_mut(&uri).ok_or_else(not_open)?;
                for Change { range, text } in changes {
                    match range {
                        Some(range) => open.document.replace(range, &text),
                        None => open.document = Document::new(text),
                    }
                }
                open.version = version;
                self.publish_after_change(&uri);
            }
            "textDocument/didClose" => {
                let uri = uri()?;
                self.documents.shift_remove(&uri);
                self.push_findings(&uri);
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                _ = self.refresh_configs()
            }
            _ => {}
        }
        Ok(())
    }

    fn publish_after_change(&mut self, uri: &Uri) {
        if !self.refresh_configs() {
            self.push_findings(uri);
        }
    }

    /// Reads each open document's config again, since not every editor watches files. If one has
    /// changed, all findings are sent anew, and this says so.
    fn refresh_configs(&mut self) -> bool {
        let mut has_changed = false;
        for open in self.documents.values_mut() {
            let folder = config_folder(&open.path);
            has_changed |= std::mem::replace(&mut open.config_folder, folder.into()) != folder;
            self.workspaces.entry(folder.into()).or_insert_with(|| Workspace::new(folder));
        }
        self.workspaces
            .retain(|folder, _| self.documents.values().any(|it| it.config_folder == *folder));
        let changes = self
            .workspaces
            .iter_mut()
            .filter_map(|(folder, it)| Some((folder.clone(), it.refresh()?)));
        for (folder, result) in Vec::from_iter(changes) {
            self.report_config(&folder, result.err());
            has_changed = true;
        }
        if has_changed {
            Vec::from_iter(self.documents.keys().cloned())
                .iter()
                .for_each(|uri| self.push_findings(uri));
            for (capability, feature) in [("diagnostics", "diagnostic"), ("inlayHint", "inlayHint")]
            {
                if self.client_has(&format!("/workspace/{capability}/refreshSupport")) {
                    self.request(&format!("workspace/{feature}/refresh"), None);
                }
            }
        }
        has_changed
    }

    /// Marks a config's fault in the config itself, or takes an earlier mark away.
    fn report_config(&mut self, folder: &Path, fault: Option<ConfigFault>) {
        let workspace = &self.workspaces[folder];
        let (path, document) =
            (workspace.config_path(), Document::new(workspace.config_text().into()));
        let uri = uri::from_path(&path);
        let placed = fault.as_ref().and_then(|it| it.diagnostic.as_deref());
        let diagnostics =
            Vec::from_iter(placed.map(|it| diagnostic(it, &uri, &document, &mut self.rule_pages)));
        self.outbox.push(notification(
            "textDocument/publishDiagnostics",
            json!({"uri": uri, "diagnostics": diagnostics}),
        ));
        if let Some(ConfigFault { text, .. }) = fault {
            let message = format!(
                "{}: {text}. Until that is mended, ampgen keeps its earlier settings.",
                files::display(&path)
            );
            self.outbox.push(notification(
                "window/showMessage",
                json!({"type": MessageType::Error, "message": message}),
            ));
        }
    }

    fn push_findings(&mut self, uri: &Uri) {
        // What is said of a config stands until the config changes.
        if !self.client_pulls() && !uri.0.ends_with(&format!("/{FILE_NAME}")) {
            let mut params = json!({"uri": uri, "diagnostics": self.findings(uri)});
            if let Some(open) = self.documents.get(uri) {
                params["version"] = open.version.clone();
            }
            self.outbox.push(notification("textDocument/publishDiagnostics", params));
        }
    }

    fn findings(&mut self, uri: &Uri) -> Vec<lsp::Diagnostic> {
        let Some(Answerer { document, file, rule_pages, .. }) = self.answerer(uri, FixSearch::Off)
        else {
            return Vec::new();
        };
        let (found, shortfall) = match file.check() {
            Ok(Verdict::Checked(report)) => {
                let reasons = Vec::from_iter(report.shortfalls().iter().map(ToString::to_string));
                (
                    report.diagnostics,
                    (!reasons.is_empty())
                        .then(|| format!("partly checked: {}", reasons.join("; "))),
                )
            }
            Ok(Verdict::Skipped(skip)) => {
                (Vec::new(), skip.may_hide_amp().then(|| format!("not checked: {skip}")))
            }
            Err(error) => (Vec::new(), Some(format!("not checked: {error}"))),
        };
        let diagnostics =
            found.iter().map(|it| diagnostic(it, uri, document, rule_pages)).collect();
        let open = &mut self.documents[uri];
        if std::mem::replace(&mut open.shortfall, shortfall.clone()) != shortfall
            && let Some(shortfall) = shortfall
        {
            let message = format!("{}: {shortfall}", files::display(&open.path));
            self.log(MessageType::Info, message);
        }
        diagnostics
    }

    /// None for a document that is not open, or that its config excludes.
    fn answerer<'a>(&'a mut self, uri: &'a Uri, search: FixSearch) -> Option<Answerer<'a>> {
        let OpenDocument { document, path, config_folder, .. } = self.documents.get(uri)?;
        let workspace = self.workspaces.get_mut(config_folder)?;
        workspace.set_fix_search(search);
        Some(Answerer {
            uri,
            document,
            file: workspace.open(path, &document.text)?,
            rule_pages: &mut self.rule_pages,
        })
    }

    /// Sends a request whose answer does not matter.
    fn request(&mut self, method: &str, params: Option<Value>) {
        self.requests_sent += 1;
        let mut message = json!({"jsonrpc": "2.0", "id": self.requests_sent, "method": method});
        if let Some(params) = params {
            message["params"] = params;
        }
        self.outbox.push(message);
    }

    fn log(&mut self, level: MessageType, message: String) {
        self.outbox
            .push(notification("window/logMessage", json!({"type": level, "message": message})));
    }
}
