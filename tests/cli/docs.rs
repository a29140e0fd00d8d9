//! Keeps the manual and the help true.

use crate::support::{Folder, ampgen, project};

fn manual(name: &str) -> String {
    std::fs::read_to_string(project(name)).unwrap()
}

fn blocks<'a>(markdown: &'a str, language: &str) -> Vec<&'a str> {
    markdown
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn the_rule_reference_is_what_explain_prints() {
    let list = ampgen(&["explain"]).stdout;
    let pages: Vec<String> = list
        .lines()
        .map(|line| ampgen(&["explain", line.split(' ').next().unwrap()]).stdout)
        .collect();
    let expected =
        format!("# Rules\n\n`ampgen explain RULE` prints the same text.\n\n{}", pages.join("\n"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(project("docs/rules.md"), &expected).unwrap();
    }
    assert!(manual("docs/rules.md") == expected, "run this test with UPDATE_DOCS=1");
}

#[test]
fn the_config_reference_has_every_key_and_every_text() {
    let reference = manual("docs/config.md");
    for table in [
        "",
        "[site]",
        "[not_found]",
        "[tictactoe]",
        "[memory]",
        "[email]",
        "[languages.de]",
        "[lint]",
    ] {
        let refusal = Folder::with("ampgen.toml", format!("{table}\nnot_a_key_at_all = 1"))
            .run("build")
            .exits(2)
            .stderr;
        for key in refusal.split_once("choose from ").unwrap().1.trim().split(", ") {
            assert!(
                reference.contains(&format!("| `{key}` |"))
                    || reference.contains(&format!("## `[{key}]`")),
                "{key} is not documented"
            );
        }
    }
    assert!(reference.contains(&ampgen(&["init", "--text"]).exits(0).stdout));
}

#[test]
fn every_config_in_the_manual_is_accepted() {
    let pages = [
        "README.md",
        "docs/config.md",
        "docs/deploying.md",
        "docs/embedding.md",
        "docs/linting.md",
        "docs/templates.md",
    ]
    .map(manual);
    let configs: Vec<&str> = pages.iter().flat_map(|page| blocks(page, "toml")).collect();
    assert!(configs.len() >= 3);
    for config in configs {
        Folder::with("ampgen.toml", config).run("build --only tron").exits(0);
    }
}

#[test]
fn the_readme_shows_a_real_diagnostic() {
    let printed = Folder::with("cart.html", manual("docs/examples/cart.html"))
        .run("lint cart.html")
        .exits(1)
        .stdout;
    assert!(manual("README.md").contains(&printed), "{printed}");
}

#[test]
fn every_page_of_the_manual_that_is_named_exists() {
    let pages = std::fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    for file in pages.chain(["README.md", "tests/run", "tests/setup", "benches/run"].map(project)) {
        let text = std::fs::read_to_string(&file).unwrap();
        let words = text.split(|c: char| !c.is_alphanumeric() && !"./-".contains(c));
        for name in words
            .map(|word| word.trim_end_matches('.'))
            .filter(|word| word.ends_with(".md") && !word.starts_with('.'))
        {
            assert!(
                project(name).exists() || file.with_file_name(name).exists(),
                "{file:?} names {name}"
            );
        }
    }
}

#[test]
fn the_size_table_is_right() {
    let page = manual("docs/operands.md");
    let rows: Vec<Vec<&str>> = page
        .lines()
        .map(|line| line.split(" | ").collect::<Vec<_>>())
        .filter(|cells| cells.len() == 4 && cells[2].starts_with('`'))
        .collect();
    assert!(rows.len() >= 10);
    for cells in rows {
        assert_eq!(
            ampgen(&["count", cells[2].trim_matches('`')]).stdout.trim(),
            cells[3].trim_end_matches(" |"),
            "{}",
            cells[2]
        );
    }
}

#[test]
fn each_help_is_short_and_has_an_example() {
    for command in
        "build embed test lint lsp explain count eval explore init serve hosting completions"
            .split(' ')
    {
        let help = ampgen(&[command, "--help"])
            .exits(0)
            .prints(&format!("Example:\n  ampgen {command}"))
            .stdout;
        assert!(help.lines().count() <= 30, "{help}");
    }
    for shell in ["bash", "zsh", "fish"] {
        ampgen(&["completions", shell]).exits(0).prints("max-operands");
    }
}

#[test]
fn the_tutorial_leads_to_a_passing_test() {
    let tutorial = manual("docs/scenarios.md");
    let folder = Folder::with("rsvp.html", blocks(&tutorial, "html")[0]);
    folder.run("lint --deny-warnings rsvp.html").exits(0);
    let scenario = blocks(&tutorial, "toml")[0];
    folder.write("rsvp.amptest.toml", scenario);
    assert!(tutorial.contains(&folder.run("test").exits(0).stdout));
    folder.write("rsvp.amptest.toml", scenario.replace("text = \"Seat 12", "text = \"Seat 21"));
    let failure = folder.run("test").exits(1).stdout;
    assert!(tutorial.contains(failure.split("\n\n").next().unwrap()), "{failure}");
}

#[test]
fn the_recipes_for_a_router_are_the_ones_that_are_tested() {
    for (language, file) in
        [("jsx", "react-router/src/NotFound.jsx"), ("vue", "vue-router/src/NotFound.vue")]
    {
        let tested = manual(&format!("tests/cases/sites/{file}"));
        assert_eq!(
            Vec::from_iter(
                blocks(&manual("docs/embedding.md"), language).iter().map(|it| it.trim())
            ),
            [tested.trim()]
        );
    }
}
