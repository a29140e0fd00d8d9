use crate::support::{Folder, ampgen};

#[test]
fn count_prints_the_size_alone() {
    for (args, size) in [
        (&["count", "a.b + 1"][..], "5\n"),
        (&["count", "-1"], "2\n"),
        (&["count", "--", "--a"], "3\n"),
        (&["count", ""], "1\n"),
    ] {
        let run = ampgen(args).exits(0);
        assert_eq!((&*run.stdout, &*run.stderr), (size, ""));
    }
}

#[test]
fn the_tree_shows_where_the_size_goes() {
    insta::assert_snapshot!(ampgen(&["count", "{n: a.b + c + 1, m: f(x)}", "--tree"]).exits(0).stdout, @"
    17  {n: a.b + c + 1, m: f(x)}
     9  ├─ n: a.b + c + 1
     7  │  └─ a.b + c + 1
     3  │     ├─ a.b
     1  │     ├─ c
     1  │     └─ 1
     6  └─ m: f(x)
     4     └─ f(x)
    ");
}

#[test]
fn a_syntax_error_is_a_finding() {
    for command in ["count", "eval"] {
        assert_eq!(
            ampgen(&[command, "a === b"])
                .exits(1)
                .says("<expression>:1:3")
                .says("write `==`")
                .stdout,
            ""
        );
    }
}

#[test]
fn eval_reads_state_inline_or_from_a_file() {
    let folder = Folder::with("state.json", "\u{feff}{\"a\": [3, 10, 2]}");
    assert_eq!(folder.run("eval a.sort() --state @state.json").exits(0).stdout, "[10,2,3]\n");
    assert_eq!(
        folder.run(r#"eval {x:n/0,y:-0} --state {"n":1}"#).exits(0).stdout,
        "{\"x\":{\"$\":\"Infinity\"},\"y\":0}\n"
    );
    folder.run("eval keys(a)").exits(1).says("`keys` cannot take null");
    folder.run("eval 1 --state [1]").exits(2).says("must be a JSON object");
    folder.run("eval 1 --state {").exits(2).says("invalid JSON");
    folder.run("eval 1 --state @none.json").exits(2).says("cannot read none.json");
}

#[test]
fn eval_refuses_a_huge_value() {
    ampgen(&["eval", &format!("'{}'.split('').reduce(s => s + s)", "x".repeat(60))])
        .exits(1)
        .says("too large");
}
