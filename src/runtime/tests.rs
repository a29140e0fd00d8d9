use super::network::{HttpMethod, Reply, Request};
use super::{
    CannedNetwork, CannedResponse, Key, OwnedPage, RunFault, Selector, Session, SessionError,
};
use crate::page::Provenance;

fn open(body: &str) -> Session {
    let network = CannedNetwork(vec![
        [CannedResponse::new("/order", None, Reply::Answer { status: 200, body: "{}".into() })]
            .into(),
    ]);
    Session::open(OwnedPage::read(body, Provenance::Finished), network, 800)
}

fn css(text: &str) -> Selector {
    Selector::parse(text).unwrap()
}

fn request(method: HttpMethod, url: &str, fields: &[(&str, &str)]) -> Request {
    let fields = fields.iter().map(|&(name, value)| (name.into(), value.into()));
    Request { method, url: url.into(), fields: fields.collect(), gap: None }
}

const FIELDS: &str = "<input name=name><input name=off disabled>\
    <select name=size><option>S<option>L<option disabled>XL</select><button>Send</button>";

#[test]
fn a_request_has_its_method_address_and_fields() {
    let fields = [("name", "A & B"), ("size", "L")];
    for (attributes, method, url) in [
        ("method=post action-xhr=/order", HttpMethod::Post, "https://scenario.test/order"),
        (
            "action-xhr=a/../order#top",
            HttpMethod::Get,
            "https://scenario.test/order?name=A%20%26%20B&size=L",
        ),
    ] {
        let mut session = open(&format!("<form {attributes}>{FIELDS}</form>"));
        session.fill(&css("input"), "A & B").unwrap();
        session.select(&css("select"), "L").unwrap();
        session.tap(&css("button")).unwrap();
        assert_eq!(Vec::from_iter(session.requests()), [&request(method, url, &fields)]);
        assert!(session.take_log().is_empty());
    }
}

#[test]
fn a_request_without_an_answer_is_logged_whole() {
    let mut session = open("<amp-state id=a src='//Shop.example:443/a b?c=1'></amp-state>");
    let expected = request(HttpMethod::Get, "https://shop.example/a%20b?c=1", &[("c", "1")]);
    assert_eq!(expected.endpoint(), "https://shop.example/a b");
    assert_eq!(session.take_log()[0].fault, RunFault::Unanswered(expected.into()));
}

#[test]
fn a_gesture_that_a_visitor_could_not_make_fails_with_its_reason() {
    let mut session = open(&format!(
        "{FIELDS}<p id=outer hidden><b></b></p><i on=tap:box></i><a href=/away></a>\
        <amp-lightbox id=box layout=nodisplay></amp-lightbox>"
    ));
    let hidden = "`b` is hidden, since `#outer` is, by AMP's rule `[hidden] { display: none }`";
    assert_eq!(session.tap(&css("b")).unwrap_err().to_string(), hidden);
    let disabled = SessionError::Disabled { target: "[name=off]".into() };
    assert_eq!(session.fill(&css("[name=off]"), "a"), Err(disabled));
    assert_eq!(session.fill(&css("i"), "a"), Err(SessionError::NotFillable { tag: "i".into() }));
    let disabled = SessionError::DisabledOption { value: "XL".into() };
    assert_eq!(session.select(&css("select"), "XL"), Err(disabled));

    session.tap(&css("i")).unwrap();
    let covered = SessionError::Covered { target: "a".into(), by: "#box".into() };
    assert_eq!(session.tap(&css("a")), Err(covered));
    session.press(Key::Escape, None).unwrap();
    session.tap(&css("a")).unwrap();
    assert_eq!(
        session.query(&css("a")),
        Err(SessionError::LeftPage { destination: "/away".into() })
    );
}

#[test]
fn a_snapshot_brings_back_the_state_the_tree_and_the_requests() {
    let mut session = open(
        "<form method=post action-xhr=/order on='submit:AMP.setState({n: n + 1})'>\
        <button [text]=n>0</button></form>",
    );
    let button = session.query(&css("button")).unwrap().unwrap();
    let seen = |session: &mut Session| {
        let state = session.state("n").unwrap().to_json();
        (state, session.shown_text(button).unwrap(), session.requests().count())
    };
    session.tap(&css("button")).unwrap();
    let snapshot = session.snapshot();
    session.tap(&css("button")).unwrap();
    assert_eq!(seen(&mut session), ("2".into(), "2".into(), 2));
    session.restore(&snapshot);
    assert_eq!(seen(&mut session), ("1".into(), "1".into(), 1));
}
