use crate::support::{Folder, project};
use serde_json::{Value, json};
use std::io::Write;

const PAGE: &str = "<!doctype html><html lang=en><title>Lost</title><body><main><h1>Lost</h1></main><footer></footer></body></html>";
const AMP_PAGE: &str = r#"<!doctype html><html amp><head><script async src="https://cdn.ampproject.org/v0.js"></script><style amp-custom>p{top:0}</style></head><body></body></html>"#;

fn site(page: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with("404.html", page);
    folder.write("about/index.html", "<title>About</title>");
    folder
}

fn list(folder: &Folder, path: &str) -> Value {
    serde_json::from_str(&folder.read(path)).unwrap()
}

#[test]
fn a_page_gets_one_script_at_the_end_of_its_head_or_else_its_body() {
    for [before, after] in [
        ["<HEAD><!-- </head> --><title>a</title>", "</HEAD><body><main></main></body>"],
        ["<body><script>'</body>'</script>\r\n", "</body>\r\n</html>"],
        ["\u{feff}<h1>é</h1>", ""],
    ] {
        let folder = site([before, after].concat());
        folder.run("embed 404.html").exits(0);
        let page = folder.read("404.html");
        let added = page.strip_prefix(before).unwrap().strip_suffix(after).unwrap();
        assert!(added.starts_with("<script defer ") && added.matches('<').count() == 2, "{added}");
    }
}

#[test]
fn an_amp_page_gets_the_game_at_the_marker_or_else_main_or_else_body() {
    for [before, after] in [
        ["<main><section data-ampgen>a", "</section></main>"],
        ["<!-- <main></main> --><main hidden></main><MAIN>a", "</MAIN>b"],
        ["<div role=main>", "</div>"],
        ["<p>a</p>", ""],
    ] {
        let folder = site(AMP_PAGE.replace("</body>", &format!("{before}{after}</body>")));
        folder.run("embed 404.html").exits(0);
        let page = folder.read("404.html");
        assert!(page.contains(&format!("<body>{before}<div data-ampgen-embed")));
        assert!(page.ends_with(&format!("</div></div></div>{after}</body></html>")));
    }
}

#[test]
fn the_script_keeps_its_place_and_what_the_owner_has_added_to_it() {
    let edited = |address: &str| {
        format!("<body><script nonce=a data-ampgen-embed {address} defer></script><h1>Lost</h1>")
    };
    let folder = site(edited("src=old.js"));
    folder.run("embed 404.html").exits(0);
    let page = folder.read("404.html");
    assert_eq!(
        page,
        edited(&page[page.find("src=\"/404.ampgen.js?v=").unwrap()..page.find(" defer").unwrap()])
    );
}

#[test]
fn each_games_script_is_within_15_kib_gzipped_and_names_no_other_host() {
    for game in ["tictactoe-solo", "tictactoe", "tron", "memory", "none"] {
        // Of the built-in languages, Russian takes the most bytes.
        let folder = site(PAGE.replace("lang=en", "lang=ru"));
        folder.write("ampgen.toml", "not_found.include = ['/**']");
        folder.run(&format!("embed 404.html --game {game}")).exits(0);
        let script = folder.read("404.ampgen.js");
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        gzip.write_all(script.as_bytes()).unwrap();
        let size = gzip.finish().unwrap().len();
        assert!(size <= 15 << 10, "{game}: {size}");
        assert!(script.is_ascii() && !script.contains("://"), "{game}");
        assert_eq!(script.contains(r#""game":"""#), game == "none");
    }
}

#[test]
fn without_a_game_a_page_loads_no_amp_bind_and_the_generated_one_no_amp() {
    let folder = site(AMP_PAGE);
    folder.write("ampgen.toml", "not_found.game = 'none'");
    folder.run("embed 404.html").exits(0);
    assert!(!folder.read("404.html").contains("amp-bind"));
    folder.run("build --only 404").exits(0);
    assert!(!folder.read("out/404.html").contains("ampproject"));
}

#[test]
fn a_page_that_only_loads_the_element_is_still_listed() {
    let folder = Folder::with(
        "index.html",
        "<title>Home</title><body><div id=app></div><script src=app.js></script>",
    );
    for _ in 0..2 {
        folder.run("embed index.html --element").exits(0);
        assert_eq!(list(&folder, "index.ampgen.json")["pages"], json!([["", "Home"]]));
    }
    folder.run("embed index.html").exits(0).says("is empty until its scripts run");
}

#[test]
fn a_page_is_linked_as_the_site_spells_it_and_a_fallback_not_at_all() {
    let folder = site(PAGE.replace("<title>", "<base href=/book/><link href=a.css><title>"));
    folder.write("index.html", "<title>Home</title><a href=about></a><a href=pricing></a><a href=faq/index.html></a><a href=200.html></a>");
    ["a.css", "pricing.html", "faq/index.html", "200.html"]
        .iter()
        .for_each(|it| folder.write(it, "<title></title>"));
    folder.run("embed 404.html").exits(0).says("site at /book/ ");
    let list = list(&folder, "404.ampgen.json");
    let paths = list["pages"].as_array().unwrap().iter().map(|page| page[0].as_str().unwrap());
    assert_eq!(Vec::from_iter(paths), ["", "about", "faq/", "pricing"]);
}

#[test]
fn a_second_run_replaces_the_first_and_changes_nothing_if_nothing_differs() {
    for page in [PAGE, AMP_PAGE] {
        let [once, twice] = [site(page), site(page)];
        twice.run("embed 404.html --check").exits(1).prints("404.html is stale");
        twice.run("embed 404.html").exits(0);
        let game = if page == PAGE { "tron" } else { "tictactoe" };
        for folder in [&once, &twice] {
            folder.run(&format!("embed 404.html --game {game}")).exits(0);
        }
        assert_eq!(
            (once.read("404.html"), once.list("")),
            (twice.read("404.html"), twice.list(""))
        );
        twice.run(&format!("embed 404.html --game {game}")).exits(0).says("0 files changed");
        twice.run(&format!("embed 404.html --game {game} --check")).exits(0);
        twice.run("lint --deny-warnings .").exits(0);
    }
}

/// The page with `text` just before the last `end`.
fn with_before(page: &str, end: &str, text: &str) -> String {
    let (before, after) = page.split_at(page.rfind(end).unwrap());
    [before, text, after].concat()
}

#[track_caller]
fn refuses_edit(folder: &Folder, edited: &str) {
    folder.write("404.html", edited);
    folder.run("embed 404.html").exits(2).says("has been edited");
    assert_eq!(folder.read("404.html"), edited);
    folder.run("embed 404.html --force").exits(0);
    assert!(!folder.read("404.html").contains("Mine"));
}

#[test]
fn an_edit_of_ampgens_parts_is_refused_and_any_other_is_kept() {
    for page in [AMP_PAGE, &AMP_PAGE.replace("<style amp-custom>p{top:0}</style>", "")] {
        let folder = site(page);
        folder.run("embed 404.html").exits(0);
        let first = folder.read("404.html");
        for edited in [
            with_before(&first, "</div>", "<p>Mine</p>"),
            with_before(&first, "</div>", "<!-- Mine -->"),
            first.replace("have a game", "have Mine"),
            first.replace("<div data-ampgen-embed", "<div class=Mine data-ampgen-embed"),
            first.replace("{all:revert}", "{all:Mine}"),
        ] {
            if edited != first {
                refuses_edit(&folder, &edited);
                assert_eq!(folder.read("404.html"), first);
            }
        }
        let edited =
            with_before(&first, "</body>", "<p>Mine</p>").replace("</style>", "i{top:0}</style>");
        folder.write("404.html", edited.replace('\n', "\r\n"));
        folder.run("embed 404.html").exits(0);
        assert_eq!(folder.read("404.html"), edited);
    }
}

#[test]
fn a_page_from_the_last_release_needs_no_flag_unless_it_was_edited() {
    for name in ["plain", "memory", "amp", "configured-arabic-tron", "configured-amp"] {
        let case = |name: &str| {
            std::fs::read_to_string(project("tests/cases/embedded").join(name)).unwrap()
        };
        let released = case(&format!("{name}.html"));
        let folder = site(&released);
        if name.starts_with("configured") {
            folder.write("ampgen.toml", case("configured.toml"));
        }
        folder.write("404.ampgen.html", "<meta name=generator content=ampgen>");
        folder.run("embed 404.html").exits(0);
        assert_eq!(folder.read("404.html").matches("data-ampgen-embed").count(), 1);
        assert!(!folder.path("404.ampgen.html").exists());
        assert!(!folder.read("404.html").contains("/*ampgen"));
        for edited in [
            with_before(&released, "</div>", "<p>Mine</p>"),
            with_before(&released, "</div>", "<img src=Mine>"),
            released.replacen("\n<p>", "\n<p>Mine ", 1),
            released.replacen("\n<p>", "\n<p>555 ", 1),
            released.replacen("\n<p>", "\n<p class=Mine>", 1),
        ] {
            refuses_edit(&folder, &edited);
        }
        if name == "amp" {
            refuses_edit(
                &folder,
                &with_before(&released, "/*}ampgen*/", "#ampgen_game#ampgen_game{color:Mine}"),
            );
            let edited = with_before(&released, "/*}ampgen*/", ".mine{top:0}");
            folder.write(
                "404.html",
                with_before(&edited, "</style>", "#ampgen_game#ampgen_game i{top:0}"),
            );
            folder.run("embed 404.html").exits(0);
            let page = folder.read("404.html");
            assert!(page.contains(".mine{top:0}#ampgen_game#ampgen_game i{top:0}</style>"));
        }
    }
}

#[test]
fn styles_are_found_again_after_a_minifier() {
    let folder = site(AMP_PAGE);
    folder.run("embed 404.html").exits(0);
    let first = folder.read("404.html");
    refuses_edit(&folder, &first.replacen("p{top:0}", "p,", 1));
    assert_eq!(
        folder.read("404.html").matches("#ampgen_game").count(),
        first.matches("#ampgen_game").count()
    );
    assert!(folder.read("404.html").contains("<style amp-custom>p{all:revert}"));
}

#[cfg(unix)]
#[test]
fn a_page_that_is_also_another_is_refused() {
    for link in [std::os::unix::fs::symlink, std::fs::hard_link] {
        let folder = Folder::with("index.html", PAGE);
        link(folder.path("index.html"), folder.path("404.html")).unwrap();
        folder.run("embed 404.html --force").exits(2).says("the same file as index.html");
        assert_eq!((folder.read("index.html"), folder.list("").len()), (PAGE.into(), 2));
    }
}

#[test]
fn a_compressed_copy_never_stays_behind_the_page() {
    let folder = site(PAGE);
    folder.write("404.html.gz", "old");
    folder.write("404.html.br", "old");
    folder.run("embed 404.html").exits(2).says("404.html.br");
    assert_eq!(folder.read("404.html"), PAGE);
    folder.run("embed 404.html --force").exits(0);
    let copy = std::io::read_to_string(flate2::read::GzDecoder::new(&*folder.bytes("404.html.gz")));
    assert_eq!(copy.unwrap(), folder.read("404.html"));
    assert!(!folder.path("404.html.br").exists());
}

#[test]
fn a_page_keeps_its_encoding() {
    let latin = b"<meta charset=windows-1252><body>caf\xe9</body>\xff";
    let folder = site(latin);
    folder.run("embed 404.html").exits(0);
    let page = folder.bytes("404.html");
    assert!(page.starts_with(&latin[..37]) && page.ends_with(&latin[37..]));
    folder.write(
        "404.html",
        format!("\u{feff}{PAGE}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    folder.run("embed 404.html").exits(0);
    folder.run("embed 404.html --check").exits(0);
}

#[test]
fn a_page_that_cannot_take_a_game_is_refused_and_nothing_is_written() {
    let stylish = AMP_PAGE.replace("p{top:0}", &"p{top:0}".repeat(9200));
    for (page, flags, expected) in [
        (&*AMP_PAGE.replace("<body></body>", ""), "", "no `<main>` or `<body>`"),
        ("{% extends 'a.html' %}<h1>Lost</h1>", "", "still a template, since it has `{% extends"),
        ("---\nlayout: page\n---\n<h1>Lost</h1>", "", "still a template"),
        ("<body>{{ partial \"head\" . }}", "", "still a template"),
        (AMP_PAGE, " --element", "`--element` needs"),
        ("<body><p data-ampgen></p>", "", "on a `<div>`"),
        ("<body><img data-ampgen>", "", "on a `<div>`"),
        ("<body><!-- never closed", "", "never closed"),
        ("<meta name=generator content=ampgen><body>", "", "`ampgen build` wrote it"),
        ("<html amp4email><body>", "", "an AMP email"),
        (AMP_PAGE, " --game tron", "AMP forbids the script"),
        (&stylish, "", "AMP allows 75,000"),
        (PAGE, " gone.html", "cannot read gone.html"),
        (PAGE, " --root about", "not in about"),
    ] {
        let folder = site(page);
        folder.run(&format!("embed 404.html{flags}")).exits(2).says(expected);
        assert_eq!((folder.read("404.html"), folder.list("").len()), (page.into(), 2));
    }
    let folder = site(PAGE);
    folder.write("404.ampgen.js", "mine");
    folder.run("embed 404.html").exits(2).says("did not write 404.ampgen.js");
}

#[test]
fn the_list_has_titles_and_no_redirect_or_hidden_page() {
    let folder = site(PAGE);
    for (path, html) in [
        ("index.html", "<title>Home | Shop</title>"),
        ("about/index.html", "<title>\n About &amp; us | Shop</title>"),
        ("a b#.html", "<title>Odd | Shop</title><meta http-equiv=refresh content=30>"),
        ("untitled.html", "<head></head><h1>A <em>heading</em><a>¶</a></h1>"),
        ("old.html", "<title>Old</title><META HTTP-EQUIV=Refresh content='0; url=/about/'>"),
        ("draft.html", "<title>Draft</title><meta name=robots content='follow, NOINDEX'>"),
        ("google1.html", "google-site-verification"),
        ("de/404.html", "<title>Weg</title>"),
        (".cache/a.html", "<title>Cached</title>"),
    ] {
        folder.write(path, html);
    }
    folder.write("ampgen.toml", "not_found.include = ['/**']");
    folder.run("embed 404.html").exits(0).says("4 pages to suggest");
    let expected = json!([
        ["", "Home"],
        ["a b#.html", "Odd"],
        ["about/", "About & us"],
        ["untitled.html", "A heading"]
    ]);
    assert_eq!(list(&folder, "404.ampgen.json")["pages"], expected);
}

#[test]
fn the_base_path_comes_from_the_flag_the_config_or_the_site() {
    let linked = |url: &str| site(PAGE.replace("<h1>", &format!("<a href='{url}'></a><h1>")));
    linked("/a/b/about/").run("embed 404.html").says("site at /a/b/ ");
    linked("https://example.com/a/about/").run("embed 404.html").says("site at /a/ ");
    let folder = linked("/shop/");
    folder.run("embed 404.html").says("site at / ").says("pass `--base-path`");
    folder.write("index.html", "<title>Home</title><a href=/shop/>");
    folder.run("embed 404.html").says("site at /shop/ ");
    let folder = site(PAGE);
    let redirect = "<link rel=canonical href=/en/><meta http-equiv=refresh content='0; url=/en/'>";
    folder.write("index.html", format!("<head>{redirect}</head>"));
    folder.run("embed 404.html").says("site at / ");
    linked("/about/").run("embed 404.html --base-path c").says("site at /c/ ");
    let folder = linked("https://other.example/x/about/");
    folder.write(
        "sitemap.xml",
        "<urlset><url><loc>https://example.com/s/about/</loc></url></urlset>",
    );
    folder.run("embed 404.html").says("site at /s/ ");
    folder.write("ampgen.toml", "site.base_path = '/d/'");
    folder.run("embed 404.html").says("site at /d/ ").says("links say that it is served at /s/");
    assert!(folder.read("404.html").contains("src=\"/d/404.ampgen.js?v="));
}

#[test]
fn each_page_gets_its_own_language_and_the_config_still_wins() {
    let folder = site(PAGE);
    folder.write("de/404.html", PAGE.replace("lang=en", "lang=de_AT"));
    folder.write("sv/404.html", PAGE.replace("lang=en", "lang=sv"));
    folder.write("ampgen.toml", "text.restart = 'Again!'\nnot_found.include = ['/about/']");
    folder
        .run("embed 404.html de/404.html sv/404.html --game tron")
        .exits(0)
        .says("sv/404.html: ampgen has no texts in `sv`");
    let german = folder.read("de/404.ampgen.js");
    assert!(
        german.contains("Meinten Sie")
            && german.contains("Again!")
            && german.contains("/de/404.ampgen.json")
    );
}

#[test]
fn texts_in_another_language_a_missing_direction_and_a_missed_page_are_warned_of() {
    let folder = site(PAGE);
    folder.write("de/404.html", PAGE.replace("lang=en", "lang=de"));
    folder.write("ar/404.html", PAGE.replace("lang=en", "lang=ar"));
    let config = "not_found.message = 'Sorry'\nsite.links = [['Help', '/help']]\n";
    folder.write("ampgen.toml", config);
    folder
        .run("embed de/404.html ar/404.html --root .")
        .exits(0)
        .says("de/404.html: it is in `de`, and these show as the config has them in `en`: message, links")
        .says("has no `dir=\"rtl\"`")
        .says("404.html was not named");
    assert!(!folder.read("ar/404.ampgen.js").contains("text-align:right"));
    folder.write("ampgen.toml", format!("{config}[languages.de]\nlinks = [['Hilfe', '/hilfe']]"));
    let run = folder.run("embed 404.html de/404.html").exits(0);
    assert!(!run.stderr.contains("show as") && !run.stderr.contains("not named"), "{}", run.stderr);
}

#[test]
fn a_title_that_is_only_the_sites_gives_way_to_the_heading() {
    let folder = Folder::with("404.html", PAGE);
    folder.write("ampgen.toml", "not_found.include = ['/**']");
    let logo = "<title>Blog</title><h1>Blog</h1>";
    for (name, html) in
        [("index", logo), ("about", &format!("{logo}<main><h1>Me</h1></main>")), ("tags", logo)]
    {
        folder.write(&format!("{name}.html"), html);
    }
    (1..5).for_each(|n| folder.write(&format!("z{n}.html"), format!("<title>Post {n}</title>")));
    folder.run("embed 404.html").exits(0);
    let pages = &list(&folder, "404.ampgen.json")["pages"];
    assert_eq!(
        [0, 1, 2, 3].map(|index| pages[index][1].as_str().unwrap()),
        ["Blog", "Me", "Tags", "Post 1"]
    );
}

#[test]
fn the_generated_page_takes_its_list_from_a_sitemap() {
    let folder = Folder::with(
        "conf/ampgen.toml",
        "site.base_path = 's'\nnot_found.sitemap = '../www/sitemap.xml'",
    );
    let build = || folder.run("build --only 404 --out www --config conf/ampgen.toml");
    build().exits(2).says("cannot read conf/../www/sitemap.xml");
    folder.write("www/sitemap.xml", "<urlset><url>");
    build().exits(2).says("not well-formed");
    folder.write("www/sitemap.xml", "<sitemapindex><sitemap><loc>https://a.example/s/en/sitemap.xml</loc></sitemap></sitemapindex>");
    folder.write(
        "www/en/sitemap.xml",
        "\u{feff}\n<?xml version='1.0'?><urlset xmlns='a' xmlns:i='i'>
         <url><loc> https://a.example/s/faq </loc><i:image><i:loc>https://a.example/s/a.png</i:loc></i:image></url>
         <url><loc><![CDATA[https://a.example/s/crème-brûlée/]]></loc></url><url><loc>https://a.example/s/old/</loc></url></urlset>",
    );
    folder.write("www/faq.html", "<title>Questions</title>");
    folder.write("www/old/index.html", "<title>Old</title><meta name=robots content=noindex>");
    build().exits(0).says("not marked as AMP");
    let expected = json!([["crème-brûlée/", "Crème brûlée"], ["faq", "Questions"]]);
    assert_eq!(list(&folder, "www/404.ampgen.json")["pages"], expected);
    assert!(folder.read("www/404.html").contains("<html lang"));
}

#[test]
fn a_page_whose_own_policy_would_block_the_script_or_the_list_is_refused() {
    for (policy, blocking) in [
        ("default-src 'none'; style-src 'self'", Some("default-src")),
        ("default-src 'self'; SCRIPT-SRC 'sha256-a' 'unsafe-inline'", Some("script-src")),
        ("script-src 'self' 'strict-dynamic'", Some("script-src")),
        ("default-src 'self'; connect-src 'none'", Some("connect-src")),
        ("default-src 'none'; script-src 'self' 'sha256-a'; connect-src https:", None),
        ("img-src 'none'", None),
    ] {
        let folder =
            site(format!("<meta http-equiv=Content-Security-Policy content=\"{policy}\">{PAGE}"));
        folder.write("ampgen.toml", "not_found.include = ['/**']");
        let run = folder.run("embed 404.html");
        match blocking {
            Some(name) => run.exits(2).says(&format!("`{name}` in its Content-Security-Policy")),
            None => run.exits(0),
        };
    }
}
