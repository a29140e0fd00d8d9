//! Pages broken on purpose, to show that the proof can fail.

use super::prove;
use crate::page::{Page, Provenance};
use crate::site::config::{Config, Game};
use crate::site::pages::PageId;

fn board(width: usize, height: usize, in_a_row: usize) -> Config {
    Config::parse(&format!(
        "[tictactoe]\nwidth = {width}\nheight = {height}\nin_a_row = {in_a_row}"
    ))
    .unwrap()
}

#[track_caller]
fn breaks(config: &Config, game: Game, [working, broken]: [&str; 2], expected: &str) {
    let html = PageId::Game(game).render(config);
    assert!(html.contains(working), "the page no longer holds {working}");
    let html = html.replacen(working, broken, 1);
    let message = prove(&Page::read(&html, Provenance::Generated, 50), game, config).unwrap_err();
    let disproof =
        format!("{}, {}", message.text, message.help.concat().replace("it happens ", ""));
    assert!(disproof.contains(expected), "{disproof}");
}

#[test]
fn a_broken_classic_board_is_disproved_with_the_moves() {
    let check = |change, expected| breaks(&board(3, 3, 3), Game::Tictactoe, change, expected);
    check(
        ["s1:s1||turn", "s1:turn"],
        "a tap on a taken square changes the state, after tapping squares 1, 1 ",
    );
    check(["up:up+!s3*turn", "up:up"], "square 3 should be highlighted");
    check(["down:null,", ""], "restart does not return to the start, after tapping squares 1 ");
    check(["moves==9", "moves==8"], "the status says \"It is a draw\"");
    check(["!!s9||won()", "!!s9"], "square 9 should be disabled");
    check(["marks[s7]||''", "marks[s9]||''"], "square 7 shows \"\", not");
    check([" to move</p>", " begins</p>"], "the static HTML is not what `[text]` gives");
    check(["(square>0?", "(square.join()?"], "throws");
    check(["<button data-cell ", "<button "], "8 squares set state, not 9");
}

#[test]
fn a_weakened_computer_is_disproved() {
    let check = |change, expected| breaks(&board(3, 3, 3), Game::TictactoeSolo, change, expected);
    check(
        [r#""x23456789":5"#, r#""x23456789":2"#],
        "the computer's reply is not its best, after tapping squares 1 ",
    );
    check([r#""x23456789":5,"#, ""], "the computer does not reply");
    check(
        [r#">"hard"</script>"#, r#">"easy"</script>"#],
        "the static HTML is not what `[aria-pressed]` gives",
    );
    check(["{level:'easy'", "{level:'hard'"], "the easy level cannot be beaten");
}

#[test]
fn a_broken_large_board_is_disproved() {
    let check = |change, expected| breaks(&board(6, 5, 4), Game::Tictactoe, change, expected);
    check(["strip.indexOf('oooo')+1", "strip.indexOf('ooooo')+1"], "the status says");
    check(["substr(from,7)", "substr(from,6)"], "should be highlighted");
    check([".length>60", ".length>64"], "not \"It is a draw\"");
}

#[test]
fn every_board_that_the_config_allows_fits_and_is_proved() {
    let sizes = (3..=10).flat_map(|width| {
        (3..=10).flat_map(move |height| (3..=5).map(move |in_a_row| (width, height, in_a_row)))
    });
    let sizes: Vec<_> =
        sizes.filter(|&(width, height, in_a_row)| in_a_row <= usize::max(width, height)).collect();
    sizes.into_iter().for_each(|(width, height, in_a_row)| {
        let config = board(width, height, in_a_row);
        let built = crate::site::build_page(PageId::Game(Game::Tictactoe), &config);
        let proof = built.proof.unwrap_or_else(|| panic!("{:?}", built.diagnostics));
        assert!(
            proof.contains("a draw") || (width, height) == (3, 3),
            "{width}×{height}, {in_a_row}: {proof}"
        );
    });
}
