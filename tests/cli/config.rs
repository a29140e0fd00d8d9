use crate::support::{Folder, ampgen, project};

#[track_caller]
fn not_found_page(toml: impl AsRef<[u8]>) -> String {
    let folder = Folder::with("ampgen.toml", toml);
    folder.run("build --only 404").exits(0);
    folder.read("out/404.html")
}

#[test]
fn init_writes_a_working_config_and_never_overwrites() {
    let folder = Folder::new();
    folder.run("init").exits(0);
    let starter = folder.read("ampgen.toml");
    let uncommented = starter
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|rest| rest.contains(" = ")).unwrap_or(line));
    assert!(not_found_page(uncommented.collect::<Vec<_>>().join("\n")).contains("/contact/"));
    folder.write("ampgen.toml", "# mine");
    folder.run("init").exits(2).says("already exists");
    assert_eq!((folder.read("ampgen.toml"), folder.list("").len()), ("# mine".into(), 1));
}

#[test]
fn a_config_with_every_released_key_still_opens() {
    let page = not_found_page(std::fs::read(project("tests/cases/config/v1.toml")).unwrap());
    for expected in [
        "<html amp lang=\"de\">",
        "Seite nicht gefunden",
        "href=\"/blog/404.html\"",
        "href=\"https://example.com/\"",
        "--accent:#0b6e4f",
        "Impressum",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
}

#[test]
fn a_released_translation_shows_no_new_english() {
    let folder =
        Folder::with("ampgen.toml", std::fs::read(project("tests/cases/config/v1.toml")).unwrap());
    let unbundled = folder.read("ampgen.toml").replace("lang = \"de\"", "lang = \"gsw\"");
    let mut translated = unbundled.split("[text]").next().unwrap().to_owned() + "[text]\n";
    translated += "turn = '{mark} ist dran'\nwin = '{mark} gewinnt'\ntron_ready = 'Los'\ncomputer = 'Rechner'\ntiny_editions = 'Winzig'\n";
    folder.write("ampgen.toml", &translated);
    folder.run("build").exits(0);
    let [solo, tron, index] =
        ["tictactoe-solo", "tron", "index"].map(|page| folder.read(&format!("out/{page}.html")));
    assert!(
        solo.contains(" gewinnt")
            && solo.contains(" ist dran")
            && !solo.contains("You win")
            && !solo.contains("Your move")
    );
    assert!(
        tron.contains(r#"data-you="""#)
            && !tron.contains(">Hard<")
            && index.contains("(i, j, k, l)")
    );
    folder.write("ampgen.toml", translated + "solo_win = 'Du gewinnst'");
    folder.run("build --only tictactoe-solo").exits(0);
    assert!(folder.read("out/tictactoe-solo.html").contains("Du gewinnst"));
}

#[test]
fn a_link_may_be_a_pair() {
    assert!(not_found_page("site.links = [['Blog', '/blog/']]").contains("href=\"/blog/\">Blog"));
}

#[test]
fn a_mistake_is_an_error_with_its_line_and_a_suggestion() {
    for (toml, expected) in [
        ("[site]\ntitel = 'x'", "did you mean `title`?"),
        ("[site]\nmessage = 'x'", "under `[not_found]`"),
        ("\n[notfound]", "did you mean `not_found`?"),
        ("[not_found]\ngame = 'memroy'", "did you mean `memory`?"),
        ("[not_found]\ngame = 'chess'", "choose from tictactoe-solo, tictactoe, tron, memory"),
        ("[not_found]\ngame = 3", "expected a string"),
        ("[tictactoe]\nwidth = '4'", "drop the quotes"),
        ("[tictactoe]\nwidth = 11", "from 3 to 10"),
        ("[tictactoe]\nin_a_row = 4", "at most 3, or `width` or `height` to at least 4"),
        ("[tictactoe]\nmarks = ['X', 'X']", "the same"),
        ("[tictactoe]\nmarks = ['X']", "two marks"),
        ("[tictactoe]\nlevel = 'medium'", "choose from easy, hard"),
        ("[email]\ngame_url = '/play'", "not a full address"),
        ("[site]\ntitle = 404", "in quotes"),
        ("[site]\ntitle = My site", "quoted"),
        ("[site]\ntitle = “Mine”", "curly quotes"),
        ("[site]\ntitle =\u{a0}'Mine'", "no-break space"),
        ("[site]\ntitle = \"a\\bc\"", "U+0008"),
        ("[site]\nlang = 'de_DE'", "pt-BR"),
        ("[site]\naccent = 'red;}'", "hex colour"),
        ("[site]\nhome = ' JavaScript:alert(1)'", "`javascript:` link is not allowed"),
        ("[site]\nlinks = [{text = 'a', url = 'about.html'}]", "relative"),
        ("[site]\nbase_path = 'https://example.com/blog'", "not a full address"),
        ("[site]\nbase_path = '/a/../b'", "`..`"),
        ("[lint]\nallow = 'x'", "brackets"),
        ("[lint]\nallow = ['operand-limt']", "`operand-limit`"),
        ("[site]\nlogo = 'logo.svg'", "from `/` or `https://`"),
        ("[not_found]\nsearch = '/search'", "no `{query}`"),
        ("[memory]\ncards = [{emoji = 'a', name = 'A'}]", "at least 8 cards"),
        ("[memory]\ncards = [{emoji = 'a'}]", "needs `name`"),
        ("\n[languages.german]", "not a language tag"),
        ("[site]\naccent = #123", "colour in quotes"),
        ("[site]\nlanguage = 'de'", "did you mean `lang`?"),
        ("[site]\ncolor = '#123'", "did you mean `accent`?"),
        ("[text]\nanimals = 'Hund, Katze'", "16 animals"),
        ("\nmax_operands = 0", "at least 1"),
    ] {
        let folder = Folder::with("ampgen.toml", toml);
        folder.run("build").exits(2).says("ampgen.toml:2:").says(expected);
        assert_eq!(folder.list(""), ["ampgen.toml"]);
    }
    ampgen(&["build", "--config", "gone.toml"]).exits(2).says("cannot read gone.toml");
    Folder::with("ampgen.toml", b"\nsite.title = '\xe9'")
        .run("build")
        .exits(2)
        .says("ampgen.toml:2: this is not UTF-8");
}

#[test]
fn a_bom_crlf_and_any_spelling_of_the_base_path_give_one_page() {
    let expected = not_found_page("[site]\nbase_path = '/repo/'\n");
    assert!(expected.contains("href=\"/repo/\"") && expected.contains("href=\"/repo/404.html\""));
    for toml in ["\u{feff}[site]\r\nbase_path = 'repo'\r\n", "site.base_path = '/repo'"] {
        assert!(not_found_page(toml) == expected);
    }
}

#[test]
fn the_language_sets_the_direction_unless_told_otherwise() {
    let is_rtl = |keys: &str| {
        not_found_page(format!("not_found.game = 'tron'\n[site]\n{keys}")).contains(" dir=\"rtl\"")
    };
    assert_eq!(
        [
            "lang = 'he'",
            "lang = 'az-Arab'",
            "dir = 'rtl'",
            "lang = 'de'",
            "lang = 'ar'\ndir = 'ltr'"
        ]
        .map(is_rtl),
        [true, true, true, false, false]
    );
}

#[test]
fn hosting_prints_the_base_path_policy_and_check_for_every_host() {
    let folder = Folder::with("ampgen.toml", "site.base_path = 'blog'");
    for host in "nginx apache caddy github-pages gitlab-pages netlify cloudflare-pages cloudflare-workers vercel firebase s3 azure".split(' ') {
        folder.run(&format!("hosting {host}")).exits(0).prints("# Trap: ").prints("worker-src blob:").prints("https://example.com/blog/no/such/page");
    }
    folder.run("hosting nginx --base-path docs").exits(0).prints("example.com/docs/no/such/page");
    folder.run("hosting ngnix").exits(2).says("nginx");
}

#[test]
fn the_policy_does_not_depend_on_colours_or_text() {
    let policy = |keys: &str| {
        let folder = Folder::with("ampgen.toml", format!("not_found.game = 'tron'\n{keys}"));
        folder.run("hosting nginx").exits(0).prints("sha256-").stdout
    };
    assert_eq!(
        policy(""),
        policy("site = {accent = '#c33', lang = 'ar'}\nnot_found.message = '{path}'")
    );
}

#[test]
fn a_base_path_may_be_in_any_script() {
    let page = not_found_page("site.base_path = '/हिन्दी/'");
    let encoded = "/%E0%A4%B9%E0%A4%BF%E0%A4%A8%E0%A5%8D%E0%A4%A6%E0%A5%80/";
    assert!(
        page.contains(encoded) && page == not_found_page(format!("site.base_path = '{encoded}'"))
    );
}

#[test]
fn a_doubtful_placeholder_is_a_warning() {
    for (line, expected) in [
        ("text.win = '{marc} gewinnt'", "did you mean `{mark}`?"),
        ("text.turn = '{Zeichen} ist dran'", "takes `{mark}`"),
        ("text.turn = '{mark ist dran'", "malformed placeholder `{mark`"),
        ("text.turn = '{{mark}}'", "malformed placeholder `{{mark}}`"),
        ("text.turn = '{ mark }'", "malformed placeholder `{ mark }`"),
        ("text.home = 'Home {user}'", "takes none"),
        ("not_found.message = 'No {url}'", "takes `{path}`, `{referrer}`"),
        ("site.links = [['Report', '/r?from={referer}']]", "did you mean `{referrer}`?"),
    ] {
        Folder::with("ampgen.toml", line)
            .run("build --only tron")
            .exits(0)
            .says("warning")
            .says(expected);
    }
    let sound = "text.square = '{row}{column} row {content}, a column :-}'";
    assert!(
        !Folder::with("ampgen.toml", sound).run("build --only tron").stderr.contains("warning")
    );
}

#[test]
fn a_bundled_language_fills_in_and_another_is_warned_of() {
    let folder = Folder::with("ampgen.toml", "site.lang = 'pt-BR'\ntext.home = 'Início!'");
    assert!(!folder.run("build --only 404").exits(0).stderr.contains("warning"));
    let page = folder.read("out/404.html");
    assert!(page.contains("Novo jogo") && page.contains("In&#237;cio!"));
    folder.write("ampgen.toml", "site.lang = 'sv'\ntext.home = 'Hem'\nnot_found.game = 'memory'");
    let warning = folder
        .run("build --only 404")
        .exits(0)
        .says("title, message, not_found, invitation")
        .says("animals")
        .stderr;
    assert!(!warning.contains("tron") && !warning.contains("home"), "{warning}");
}

#[test]
fn one_config_gives_each_language_its_page() {
    let toml = "site.base_path = 'b'\nnot_found = {game = 'tron', message = 'Gone!'}\n[languages.en]\n[languages.de]\ntext.home = 'Heim'";
    let folder = Folder::with("ampgen.toml", toml);
    folder.run("build --only 404").exits(0).prints("de/404.html");
    let [root, english, german] =
        ["", "en/", "de/"].map(|at| folder.read(&format!("out/{at}404.html")));
    assert!(
        root.contains("Gone!") && english.contains("Gone!") && english.contains("href=\"/b/en/\"")
    );
    assert!(german.contains("gibt es nicht") && german.contains("href=\"/b/de/\">Heim"));
    folder
        .run("hosting netlify")
        .prints("/b/en/* /b/en/404.html 404\n/b/de/* /b/de/404.html 404\n/b/*");
    assert!(
        !folder
            .run("hosting nginx --embedded")
            .prints("rewrite ^ /b/de/404.html")
            .stdout
            .contains("location = /b/de/")
    );
}
