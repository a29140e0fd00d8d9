//! Pages broken on purpose, to show that the proof can fail.

use super::prove;
use crate::page::{Page, Provenance};
use crate::site::config::{Config, Game};
use crate::site::pages::PageId;
use crate::site::pages::embedded::amp_parts;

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
    let message = prove(&Page::read(&html, Provenance::Finished, 50), game, config).unwrap_err();
    let disproof =
        format!("{}, {}", message.text, message.help.concat().replace("it happens ", ""));
    assert!(disproof.contains(expected), "{disproof}");
}

#[test]
fn a_broken_classic_board_is_disproved_with_the_moves() {
    let check = |change, expected| breaks(&board(3, 3, 3), Game::Tictactoe, change, expected);
    check(
        ["counters[at]||won()?", "won()?"],
        "a tap on a closed square changes the state, after tapping squares 1, 1 ",
    );
    check(["counters[at]||won()?", "counters[at]?"], "a tap on a closed square changes the state");
    check(["1,0,0,0,0,1,0,1]", "1,0,0,0,0,1,0,0]"], "square 3 should be highlighted");
    check(
        ["{counters:start}", "{counters:counters}"],
        "restart does not return to the start, after tapping squares 1 ",
    );
    check(["slice(0,10)", "slice(0,9)"], "the status says \"It is a draw\"");
    check(["!!counters[9]||won()", "!!counters[9]"], "square 9 should be marked `aria-disabled`");
    check(["marks[counters[7]]||''", "marks[counters[9]]||''"], "square 7 shows \"\", not");
    check([" to move</p>", " begins</p>"], "the static HTML is not what `[text]` gives");
    check(["(counters[at]>0?", "(counters[at].join()?"], "throws");
    check(["<button data-cell ", "<button "], "8 squares set state, not 9");
}

#[test]
fn a_page_that_overlapping_taps_could_corrupt_is_disproved() {
    breaks(
        &board(3, 3, 3),
        Game::TictactoeSolo,
        ["{level:level,board:play(81)}", "{board:play(81)}"],
        "a tap does not set `level`",
    );
    breaks(
        &board(4, 4, 3),
        Game::Tictactoe,
        ["{strip:start}", "{strip:start,moves:0}"],
        "a tap does not set `moves`",
    );
    let config = board(3, 3, 3);
    let html =
        PageId::Game(Game::Tictactoe).render(&config).replace("{counters:", "{last:{},counters:");
    let message =
        prove(&Page::read(&html, Provenance::Finished, 50), Game::Tictactoe, &config).unwrap_err();
    assert!(message.text.starts_with("`last` is an object"), "{message:?}");
}

#[test]
fn a_weakened_computer_is_disproved() {
    let check = |change, expected| breaks(&board(3, 3, 3), Game::TictactoeSolo, change, expected);
    check(["replies[level]", "replies.easy"], "too weak for the hard level");
    check(["replies[level]", "replies.hard"], "the easy level cannot be beaten");
    // Only the highest draws reach past the amounts.
    check(["random()*4", "random()*4.1"], "the computer does not reply");
    check(["level=='easy'?board:0", "0"], "choosing the easy level changes the game");
    check(["level=='hard'?board:0", "board"], "choosing the hard level does not start a game");
    check(
        [r#">"easy"</script>"#, r#">"hard"</script>"#],
        "the static HTML is not what `[aria-pressed]` gives",
    );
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

#[test]
fn the_games_for_an_owners_page_pass_the_same_proofs() {
    let solo = Config::parse("").unwrap();
    for (mut config, game) in [
        (solo, Game::TictactoeSolo),
        (board(3, 3, 3), Game::Tictactoe),
        (board(4, 3, 3), Game::Tictactoe),
    ] {
        config.not_found.game = Some(game);
        let page = PageId::Game(game).render(&config);
        let html =
            format!("{}<body>{}", page.split("<body>").next().unwrap(), amp_parts(&config).block);
        assert!(html.contains(r#"id="ampgen_marks""#));
        prove(&Page::read(&html, Provenance::Finished, 50), game, &config).unwrap();
    }
}
