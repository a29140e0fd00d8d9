//! A page that runs in a unit test.

use super::error::{Error, ErrorKind, check_length};
use crate::markup::{self, Content, Named};
use crate::page::Provenance;
use crate::runtime::{
    CannedNetwork, CannedResponse, DEFAULT_WIDTH, HttpMethod, Key, NodeId, OwnedPage, Reply,
    Request, Selector, Session, SessionError,
};
use crate::scenario::{Failure, TestStep, Visitor, Wording, check_runtime};
use crate::text::Source;
use crate::text::wording::quoted;

static IN_RUST: Wording = Wording {
    allow_errors: "allow_errors",
    add_response: |url| format!("add a response for {url}"),
};

/// How to [`open`] a page. The default has no responses, and a window 800 pixels wide.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenOptions {
    /// What answers the page's requests. Those for one address and method take turns, and the last goes on.
    pub responses: Vec<Response>,
    /// The window's width in pixels, for media queries.
    pub width: u32,
    /// Whether a step may make AMP log an error.
    pub allow_errors: bool,
}

impl Default for OpenOptions {
    fn default() -> Self {
        Self { responses: Vec::new(), width: DEFAULT_WIDTH, allow_errors: false }
    }
}

/// The answer to requests for one address.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// It answers any query, unless it has one itself.
    pub url: String,
    /// `GET` or `POST`. Without it, either.
    pub method: Option<String>,
    /// The HTTP status.
    pub status: u16,
    /// The body. Without it, the server never answers.
    pub body: Option<String>,
}

impl Response {
    /// A response with status 200.
    pub fn json(url: &str, body: &str) -> Self {
        Self { body: Some(body.into()), ..Self::pending(url) }
    }

    /// A response that never comes.
    pub fn pending(url: &str) -> Self {
        Self { url: url.into(), method: None, status: 200, body: None }
    }

    fn canned(&self) -> Result<CannedResponse, Error> {
        let wrong = |what: String| {
            Error::new(ErrorKind::Input, format!("the response for {} has {what}", self.url))
        };
        let method = self.method.as_deref().map(|name| {
            HttpMethod::named(name).ok_or_else(|| {
                wrong(format!("the method {}, and AMP sends only GET and POST", quoted(name)))
            })
        });
        if !(200..600).contains(&self.status) {
            return Err(wrong(format!("the status {}, which is not from 200 to 599", self.status)));
        }
        let answer = |body: &str| Reply::Answer { status: self.status.into(), body: body.into() };
        Ok(CannedResponse::new(
            &self.url,
            method.transpose()?,
            self.body.as_deref().map_or(Reply::Pending, answer),
        ))
    }
}

/// What a page has asked of a server.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SentRequest {
    /// `GET` or `POST`.
    pub method: &'static str,
    /// The full address, with its query.
    pub url: String,
    /// The names and values of a POST's body, or else of the query, in order.
    pub fields: Vec<(String, String)>,
}

/// A page on ampgen's simulation of AMP. Each method takes a CSS selector, and fails where the same
/// step of a scenario would.
pub struct OpenPage {
    session: Session,
    allows_errors: bool,
    wording: &'static Wording,
}

/// Loads an AMP page or email, or the AMP part of a saved message. Nothing is ever sent.
///
/// ```
/// let html = r#"<html amp4email>
///     <script async src="https://cdn.ampproject.org/v0.js"></script>
///     <script async src="https://cdn.ampproject.org/v0/amp-form-0.1.js"></script>
///     <form method="post" action-xhr="https://shop.example/order">
///       <input name="name"><p submit-success>Thanks</p>
///     </form>"#;
/// let mut options = ampgen::OpenOptions::default();
/// options.responses.push(ampgen::Response::json("https://shop.example/order", "{}"));
/// let mut page = ampgen::open(html, &options)?;
/// assert!(page.text("p").is_err());
/// page.fill("input", "Ann")?;
/// page.press("Enter", Some("input"))?;
/// assert_eq!(page.text("p")?, "Thanks");
/// assert_eq!(page.requests()[0].fields, [("name".into(), "Ann".into())]);
/// # Ok::<(), ampgen::Error>(())
/// ```
pub fn open(html: &str, options: &OpenOptions) -> Result<OpenPage, Error> {
    // The mark overrules any charset that the text declares.
    let marked = ["\u{feff}", html.trim_start_matches('\u{feff}')].concat();
    OpenPage::load(marked.as_bytes(), options, &IN_RUST)
}

fn selector(text: &str) -> Result<Selector, Error> {
    let complaint = || format!("{} is not a CSS selector that ampgen can match", quoted(text));
    Selector::parse(text).ok_or_else(|| Error::new(ErrorKind::Input, complaint()))
}

impl OpenPage {
    pub(crate) fn load(
        file: &[u8],
        options: &OpenOptions,
        wording: &'static Wording,
    ) -> Result<Self, Error> {
        let wrong = |complaint: &str| Error::new(ErrorKind::Input, complaint);
        check_length(file)?;
        let page =
            match markup::read(file, Named::Nothing).map_err(|error| wrong(&error.to_string()))? {
                Content::Html(html) => OwnedPage::read(html.text, Provenance::Finished),
                Content::Email(email) => {
                    let first = email
                        .map_parts(|part| OwnedPage::read(part.text, Provenance::EmailPart))
                        .next();
                    first.ok_or_else(|| wrong("the message has no AMP part"))?
                }
            };
        check_runtime(&page).map_err(wrong)?;
        if options.width == 0 {
            return Err(wrong("the width must be above 0"));
        }
        let responses = options.responses.iter().map(Response::canned).collect::<Result<_, _>>()?;
        let session = Session::open(page, CannedNetwork(vec![responses]), options.width);
        let mut page = Self { session, allows_errors: options.allow_errors, wording };
        page.visit(|visitor| visitor.check_load())?;
        Ok(page)
    }

    /// Clicks an element. That also ticks a box, opens a `<details>` or submits a form.
    pub fn tap(&mut self, target: &str) -> Result<(), Error> {
        self.step(TestStep::Tap(selector(target)?))
    }

    /// Replaces a field's text, and leaves the field.
    pub fn fill(&mut self, target: &str, text: &str) -> Result<(), Error> {
        self.step(TestStep::Fill { target: selector(target)?, text: text.into() })
    }

    /// Picks an `<option>` by its value.
    pub fn select(&mut self, target: &str, value: &str) -> Result<(), Error> {
        self.step(TestStep::Select { target: selector(target)?, value: value.into() })
    }

    /// Presses `Escape` or `Enter`. Enter needs the element that has the focus.
    pub fn press(&mut self, key: &str, target: Option<&str>) -> Result<(), Error> {
        let complaint = match Key::ALL.into_iter().find(|known| known.name() == key) {
            Some(Key::Enter) if target.is_none() => {
                "Enter needs the element that has the focus".into()
            }
            Some(key) => {
                return self
                    .step(TestStep::Press { key, target: target.map(selector).transpose()? });
            }
            None => format!("the key {} is neither `Escape` nor `Enter`", quoted(key)),
        };
        Err(Error::new(ErrorKind::Input, complaint))
    }

    /// The text that shows in an element, with white space trimmed and collapsed. The element must show.
    pub fn text(&mut self, target: &str) -> Result<String, Error> {
        self.ask_of_first(target, |session, node, target| {
            session.check_shows(node, target)?;
            session.shown_text(node)
        })
    }

    /// Whether any match shows. An id that is nowhere in the page is an error.
    pub fn visible(&mut self, target: &str) -> Result<bool, Error> {
        let target = selector(target)?;
        self.ask(|session| Ok(session.one_that_shows(&session.query_all(&target)?)?.is_some()))
    }

    /// How many elements match. An id that is nowhere in the page is an error.
    pub fn count(&mut self, target: &str) -> Result<usize, Error> {
        let target = selector(target)?;
        self.ask(|session| Ok(session.query_all(&target)?.len()))
    }

    /// A field's live value. Other elements have none.
    pub fn value(&mut self, target: &str) -> Result<Option<String>, Error> {
        self.ask_of_first(target, |session, node, _| Ok(session.dom().value(node)))
    }

    /// The value of an element's attribute, if it has that.
    pub fn attribute(&mut self, target: &str, name: &str) -> Result<Option<String>, Error> {
        let name = name.to_ascii_lowercase();
        self.ask_of_first(target, |session, node, _| {
            Ok(session.dom()[node].get(&name).map(Into::into))
        })
    }

    /// The value of an expression with the page's state and macros, as [`evaluate`](crate::evaluate) gives it.
    pub fn state(&mut self, expression: &str) -> Result<String, Error> {
        self.ask(|session| Ok(session.state(expression)?.to_json()))
    }

    /// The requests so far, in order.
    pub fn requests(&self) -> Vec<SentRequest> {
        let public = |it: &Request| SentRequest {
            method: it.method.name(),
            url: it.url.clone(),
            fields: it.fields.clone(),
        };
        self.session.requests().map(public).collect()
    }

    fn step(&mut self, step: TestStep) -> Result<(), Error> {
        self.visit(|visitor| visitor.step(&step))
    }

    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut Session) -> Result<T, SessionError>,
    ) -> Result<T, Error> {
        self.visit(|visitor| question(visitor.session).map_err(|error| visitor.failure(error)))
    }

    fn ask_of_first<T>(
        &mut self,
        target: &str,
        question: impl FnOnce(&Session, NodeId, &Selector) -> Result<T, SessionError>,
    ) -> Result<T, Error> {
        let target = selector(target)?;
        self.ask(|session| {
            question(
                session,
                session.query(&target)?.ok_or_else(|| session.no_match(&target))?,
                &target,
            )
        })
    }

    fn visit<T>(
        &mut self,
        run: impl FnOnce(&mut Visitor) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        let page = self.session.page().clone();
        let place = |offset: usize| {
            let place = Source::new(page.get().document.source).locate(offset);
            format!("line {}, column {}", place.line, place.column)
        };
        let Self { session, allows_errors, wording } = self;
        run(&mut Visitor { session, allows_errors: *allows_errors, place: &place, wording })
            .map_err(|failure| {
                Error::new(
                    ErrorKind::Step,
                    Vec::from_iter([failure.text].into_iter().chain(failure.help)).join("; "),
                )
            })
    }
}
