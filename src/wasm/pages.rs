//! The pages that JavaScript has opened, each known to it by a number.

use crate::api::{Error, ErrorKind, OpenOptions, OpenPage, Response};
use crate::runtime::fields_as_json;
use crate::scenario::Wording;
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::BTreeMap;

static IN_JAVASCRIPT: Wording = Wording {
    allow_errors: "allowErrors: true",
    add_response: |url| format!("add `{{url: '{url}', json: …}}` to `responses`"),
};

thread_local! {
    static PAGES: RefCell<BTreeMap<usize, OpenPage>> = const { RefCell::new(BTreeMap::new()) };
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub struct PageOptions {
    #[serde(default)]
    responses: Vec<ResponseOptions>,
    width: Option<u32>,
    #[serde(default)]
    allow_errors: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct ResponseOptions {
    url: String,
    method: Option<String>,
    status: Option<u16>,
    json: Option<Value>,
    #[serde(default)]
    pending: bool,
}

/// A method of a page, with its arguments.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PageCall {
    Tap([String; 1]),
    Fill([String; 2]),
    Select([String; 2]),
    Press(Vec<String>),
    Text([String; 1]),
    Visible([String; 1]),
    Count([String; 1]),
    Value([String; 1]),
    Attribute([String; 2]),
    State([String; 1]),
    Requests([String; 0]),
    Close([String; 0]),
}

impl ResponseOptions {
    fn response(self) -> Result<Response, Error> {
        let body = match (self.json, self.pending) {
            (None, true) if self.status.is_none() => None,
            (None, false) if self.status.is_some() => Some(String::new()),
            // As in a scenario, a string is the body as it is written.
            (Some(Value::String(written)), false) => Some(written),
            (Some(json), false) => Some(json.to_string()),
            _ => {
                let text = format!(
                    "the response for {} needs `json` or a `status`, or else `pending`",
                    self.url
                );
                return Err(Error::new(ErrorKind::Input, text));
            }
        };
        Ok(Response {
            url: self.url,
            method: self.method,
            status: self.status.unwrap_or(200),
            body,
        })
    }
}

/// Gives the page's number.
pub fn open(file: &[u8], given: PageOptions) -> Result<String, Error> {
    let options = OpenOptions {
        responses: given
            .responses
            .into_iter()
            .map(ResponseOptions::response)
            .collect::<Result<_, _>>()?,
        width: given.width.unwrap_or(OpenOptions::default().width),
        allow_errors: given.allow_errors,
    };
    let page = OpenPage::load(file, &options, &IN_JAVASCRIPT)?;
    PAGES.with_borrow_mut(|pages| {
        let id = pages.last_key_value().map_or(0, |(last, _)| last + 1);
        pages.insert(id, page);
        Ok(id.to_string())
    })
}

/// Gives the result as JSON.
pub fn answer(id: usize, call: PageCall) -> Result<String, Error> {
    PAGES.with_borrow_mut(|pages| {
        let page = pages.get_mut(&id).expect("a page is closed only when nothing refers to it");
        let value = match call {
            PageCall::Tap([target]) => json!(page.tap(&target)?),
            PageCall::Fill([target, text]) => json!(page.fill(&target, &text)?),
            PageCall::Select([target, value]) => json!(page.select(&target, &value)?),
            PageCall::Press(words) => {
                json!(page.press(words.first().map_or("", |key| key), words.get(1).map(|target| &**target))?)
            }
            PageCall::Text([target]) => json!(page.text(&target)?),
            PageCall::Visible([target]) => json!(page.visible(&target)?),
            PageCall::Count([target]) => json!(page.count(&target)?),
            PageCall::Value([target]) => json!(page.value(&target)?),
            PageCall::Attribute([target, name]) => json!(page.attribute(&target, &name)?),
            PageCall::State([expression]) => return page.state(&expression),
            PageCall::Requests([]) => Value::from_iter(page.requests().into_iter().map(|sent| {
                json!({"method": sent.method, "url": sent.url, "fields": fields_as_json(&sent.fields)})
            })),
            PageCall::Close([]) => json!(pages.remove(&id).is_some()),
        };
        Ok(value.to_string())
    })
}
