//! Which pages the public list names.

use crate::support::{Folder, Run};
use serde_json::{Value, json};
use std::io::Read;

fn page(title: &str, body: &str) -> String {
    format!("<!doctype html><html><head><title>{title}</title></head><body>{body}</body></html>")
}

fn links(addresses: &[&str]) -> String {
    addresses.iter().map(|address| format!("<a href='{address}'>More</a>")).collect()
}

fn sitemap(root: &str, entry: &str, places: &[&str]) -> String {
    let full = |place: &str| match place.contains("://") {
        true => place.to_owned(),
        false => format!("https://seeds.example/{place}"),
    };
    let entries =
        places.iter().map(|place| format!("<{entry}><loc>{}</loc></{entry}>", full(place)));
    format!("<{root}>{}</{root}>", entries.collect::<String>())
}

fn urlset(places: &[&str]) -> String {
    sitemap("urlset", "url", places)
}

fn index_of(places: &[&str]) -> String {
    sitemap("sitemapindex", "sitemap", places)
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packed = Vec::new();
    let level = flate2::Compression::fast();
    flate2::read::GzEncoder::new(text.as_bytes(), level).read_to_end(&mut packed).unwrap();
    packed
}

/// A site in `www`, whose front page has this body. Each other page is a path, a title and a body.
fn site(front: &str, pages: &[(&str, &str, &str)]) -> Folder {
    let folder = Folder::with("www/404.html", page("Lost", ""));
    for (path, title, body) in [("index.html", "Home", front)].iter().chain(pages) {
        folder.write(&format!("www/{path}"), page(title, body));
    }
    folder
}

fn pages(folder: &Folder, path: &str) -> Value {
    serde_json::from_str::<Value>(&folder.read(path)).unwrap()["pages"].take()
}

/// `embed` and `build` must both list just these titles.
#[track_caller]
fn lists(folder: &Folder, config: &str, expected: &str) -> Run {
    folder.write("ampgen.toml", format!("not_found.sitemap = 'www'\n{config}"));
    folder.run("build --only 404").exits(0);
    let run = folder.run("embed www/404.html --verbose").exits(0);
    for path in ["out/404.ampgen.json", "www/404.ampgen.json"] {
        let pages = pages(folder, path);
        let mut titles =
            Vec::from_iter(pages.as_array().unwrap().iter().map(|it| it[1].as_str().unwrap()));
        titles.sort();
        assert_eq!(titles.join(" "), expected, "{run:#?}");
    }
    run
}

#[test]
fn a_page_is_listed_only_if_a_sitemap_or_a_visitors_link_leads_there() {
    let front = links(&["shop", "https://other.example/foreign.html", "#top", "mailto:a.html"])
        + "<!-- <a href=comment.html> --><template><a href=template.html></template>\
           <link rel=prefetch href=prefetched.html><noscript><a href=/plain.html?a#b></noscript>";
    let mut all = vec![
        (
            "shop/index.html",
            "Shop",
            "<a href=beans#top></a><area href='//www.seeds.example/peas.html'>",
        ),
        ("shop/beans.html", "Beans", "<base href=/deep/><a href=caf%C3%A9/index.html>"),
        ("deep/café/index.html", "Café", ""),
        ("peas.html", "Peas", ""),
        ("plain.html", "Plain", ""),
        ("mapped.html", "Mapped", "<a href=beyond.html>"),
    ];
    let unlinked =
        ["foreign.html", "comment.html", "template.html", "prefetched.html", "beyond.html"];
    all.extend(unlinked.map(|path| (path, "Secret", "")));
    let folder = site(&front, &all);
    folder.write("www/sitemap.xml", urlset(&["mapped.html", "gone/"]));
    lists(&folder, "", "Beans Café Home Mapped Peas Plain Shop")
        .says("comment.html: in no sitemap, and not reached by links")
        .says("/gone/: in the sitemap, but not in the published folder")
        .says("Left 6 pages out of the list.");
    assert!(!folder.run("embed www/404.html").says("Left 6 pages").stderr.contains("comment"));
}

#[test]
fn nothing_is_listed_that_the_site_keeps_from_search_engines_or_behind_a_login() {
    let hidden = [
        ("private/index.html", "Secret", ""),
        ("members/a/salaries.html", "Secret", "<a href=/minutes.html>"),
        ("staging.html", "Secret", "<a href=/visible.html>"),
        ("body.html", "Secret", "<meta name=robots content=noindex>"),
        ("lines.html", "Secret", "<!-- </head> --><META NAME=Robots content='nofollow,\nNONE'>"),
    ];
    let open = [
        ("private/open.html", "Open", ""),
        ("visible.html", "Visible", ""),
        ("minutes.html", "Secret", ""),
    ];
    let front = links(&["private", "private/open.html"]) + &links(&hidden.map(|(path, ..)| path));
    let folder = site(&front, &[&hidden[..], &open].concat());
    folder.write("www/sitemap.xml", urlset(&["private/", "members/a/salaries", "body.html?a"]));
    folder.write(
        "www/robots.txt",
        "\u{feff}User-agent: *\r\nDisallow: /private/\r\nAllow: /*/open.html",
    );
    folder.write("www/members/.htaccess", "AuthType Basic\nRequire valid-user");
    folder.write("www/_headers", "/staging\n  X-Robots-Tag: noindex");
    lists(&folder, "not_found.include = ['/private/**', '/members/**']", "Home Open Visible")
        .says("members/a/salaries.html: behind a login")
        .says("private/index.html: disallowed by robots.txt");
}

#[test]
fn rules_hold_below_a_base_path_however_they_are_written() {
    let pages = ["a.html", "b.html", "c.html", "d.html"];
    let folder = site(&links(&pages), &pages.map(|path| (path, &path[..1], "")));
    folder.write("robots.txt", "User-agent: *\nDisallow: /\nAllow: /www/\nDisallow: /www/a");
    folder.write("www/robots.txt", "User-agent: *\nDisallow: /b\nDisallow: /www/c");
    lists(&folder, "site.base_path = '/www/'", "Home d");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_folder() {
    let folder =
        site(&links(&["out/tax.html", "tax.html", "latest/"]), &[("v2/index.html", "Guide", "")]);
    folder.write("outside/tax.html", page("Secret", ""));
    folder.write("www/sitemap.xml", urlset(&["out/tax.html", "%2e%2e%2foutside/tax.html"]));
    for (target, link) in
        [("../outside", "out"), ("../outside/tax.html", "tax.html"), ("v2", "latest")]
    {
        std::os::unix::fs::symlink(target, folder.path("www").join(link)).unwrap();
    }
    lists(&folder, "", "Guide Home").says("out/tax.html: behind a symbolic link out of");
}

#[test]
fn include_stands_in_for_a_link_and_exclude_wins() {
    let folder = site(
        &links(&["tags/kale", "team/"]),
        &[
            ("tags/kale.html", "Kale", ""),
            ("team/index.html", "Team", "<a href=ann.html>"),
            ("team/ann.html", "Ann", ""),
            ("old/2024/fair.html", "Fair", ""),
            ("old/2019/flood.html", "Flood", ""),
        ],
    );
    let config = "not_found.include = ['/old/**']\nnot_found.exclude = ['/tags/*.html', '/old/2019/**', '/team', '/www/**']";
    lists(&folder, config, "Fair Home").says("`/www/**` in `exclude` matches no page");
    folder.write("ampgen.toml", "not_found.exclude = ['tags']");
    folder.run("embed www/404.html").exits(2).says("begin with `/`");
}

#[test]
fn real_pages_are_not_taken_for_redirects_or_error_pages() {
    let refresh = |content| format!("<meta http-equiv=refresh content='{content}'>");
    let pages = [
        ("preview.html", "Preview", "<meta name=robots content='max-image-preview: none'>"),
        ("slow.html", "Slow", &refresh("1800; url=/logout")),
        ("self.html", "Self", &refresh("5; url=self.html")),
        ("comic/404/index.html", "Comic", ""),
        ("docs/404.html", "Status", ""),
        ("moved.html", "Moved", &refresh("0;URL=\"/new.html\"")),
        ("de/404.html", "Weg", ""),
        ("500.html", "Broken", ""),
        ("us/500/index.html", "Fortune", ""),
    ];
    let all = [&pages[..], &[("new.html", "New", "")]].concat();
    let folder = site(&links(&pages.map(|(path, ..)| path)), &all);
    lists(&folder, "", "Comic Fortune Home New Preview Self Slow Status").says("Left 2 pages out");
}

#[test]
fn a_site_with_few_pages_to_suggest_is_told_why_and_loses_its_old_list() {
    let folder = site("", &[("a.html", "A", ""), ("b.html", "B", "")]);
    folder.run("embed www/404.html").exits(0).says("only 1 page can be").says("`include = [");
    folder.write("www/404.ampgen.json.gz", "old");
    folder.write("www/robots.txt", "User-agent: *\nDisallow: /");
    folder.run("embed www/404.html --check").exits(1).prints("404.ampgen.json is no longer needed");
    folder
        .run("embed www/404.html")
        .exits(0)
        .says("no page can be suggested, since 3 are disallowed");
    assert!(!folder.list("www").iter().any(|name| name.contains(".json")));
    folder.write("www/sitemap.xml", urlset(&["a?x=1&y=2"]));
    folder.run("embed www/404.html").says("www/sitemap.xml: it is not well-formed");
}

#[test]
fn a_sitemap_is_read_as_it_is_written() {
    let build = |files: &[(&str, &[u8])]| {
        let folder = Folder::with("ampgen.toml", format!("not_found.sitemap = '{}'", files[0].0));
        files.iter().for_each(|(name, content)| folder.write(name, content));
        folder.run("build --only 404").exits(0);
        pages(&folder, "out/404.ampgen.json")
    };
    let beans = json!([["beans/", "Beans"]]);
    assert_eq!(build(&[("s.xml.gz", &gzip(&urlset(&["beans/"])))]), beans);
    let nested = [
        ("s.xml", index_of(&["a/middle.xml"]).into_bytes()),
        ("a/middle.xml", index_of(&["s.xml", "part.xml.gz"]).into_bytes()),
        ("part.xml.gz", gzip(&urlset(&["beans/"]))),
    ];
    assert_eq!(build(&nested.each_ref().map(|(name, content)| (*name, &**content))), beans);
    let foreign = urlset(&["https://other.example/a", "https://other.example/b", "", "beans/"]);
    assert_eq!(build(&[("s.xml", foreign.as_bytes())]), json!([["", "/"], ["beans/", "Beans"]]));
    let odd = urlset(&["shop?a=1&amp;b=2", "shop?a=2", "a%2Fb/", "caf%E9/", "100%25/", "what%3F"]);
    let expected = json!([
        ["100%/", "100%"],
        ["a/b/", "B", "a%2Fb/"],
        ["caf\u{fffd}/", "Caf\u{fffd}", "caf%E9/"],
        ["shop", "Shop (a=1&b=2)", "shop?a=1&b=2"],
        ["shop", "Shop (a=2)", "shop?a=2"],
        ["what?", "What?"]
    ]);
    assert_eq!(build(&[("s.xml", odd.as_bytes())]), expected);
}

#[test]
fn without_a_sitemap_at_the_root_robots_txt_names_it_and_no_other_host_is_trusted() {
    let front = links(&["https://other.example/", "https://other.example/about/"]);
    let folder = site(&front, &[("about/index.html", "Secret", ""), ("a.html", "A", "")]);
    lists(&folder, "", "Home");
    folder.write("www/robots.txt", "Sitemap: https://seeds.example/sitemap-0.xml");
    folder.write(
        "www/sitemap-0.xml",
        urlset(&["a.html"]).replace("</urlset>", "<url><loc>b</loc></url></urlset>"),
    );
    lists(&folder, "", "A Home").says("1 place with no full address, such as `b`");
}

#[test]
fn no_list_from_the_last_release_is_left_behind() {
    let old = r#"{"generator":"ampgen","base":"/","pages":[["secret.html","Secret"]]}"#;
    let folder = site("", &[]);
    folder.write("www/de/404.ampgen.json", old);
    folder.run("embed www/404.html").exits(0);
    assert_eq!(pages(&folder, "www/de/404.ampgen.json"), json!([["", "Home"]]));
    folder.write("out/404.ampgen.json", old);
    folder.run("build --only 404").exits(0);
    assert_eq!(folder.list("out"), ["404.html"]);
}

#[test]
fn a_hosts_own_rules_close_a_page_wherever_it_keeps_them() {
    let netlify = "[[redirects]]\nfrom = '/staff/*'\nto = '/x'\n";
    let azure = |rule| format!(r#"{{"routes": [{{"route": "/staff*", {rule}}}]}}"#);
    for (path, rules, is_closed) in [
        ("www/_redirects", "https://a.example/staff/* 200! Role=admin".into(), true),
        ("www/_redirects", "/staff/* /404.html 404!".into(), true),
        ("www/_redirects", "# /staff/* /404.html 404!\n/* /404.html 404".into(), false),
        ("netlify.toml", format!("{netlify}conditions = {{ Role = ['admin'] }}"), true),
        ("www/netlify.toml", format!("{netlify}status = 404\nforce = true"), true),
        ("netlify.toml", format!("{netlify}status = 404"), false),
        ("netlify.toml", "[[headers]]\nfor = '/staff/*'\nvalues.Basic-Auth = 'a:b'".into(), true),
        ("www/staticwebapp.config.json", azure(r#""allowedRoles": ["authenticated"]"#), true),
        ("staticwebapp.config.json", azure(r#""statusCode": 404"#), true),
        ("staticwebapp.config.json", azure(r#""headers": {"X-Robots-Tag": "noindex"}"#), true),
        ("staticwebapp.config.json", azure(r#""allowedRoles": ["anonymous"]"#), false),
    ] {
        let folder = site(&links(&["staff/"]), &[("staff/index.html", "Staff", "")]);
        folder.write(path, rules);
        lists(&folder, "", if is_closed { "Home" } else { "Home Staff" });
    }
}

#[test]
fn a_page_in_a_languages_folder_has_the_rules_and_the_list_of_the_whole_site() {
    let pages_of_site =
        [("de/index.html", "Start", "<a href=team.html>"), ("de/team.html", "Team", "")];
    let folder = site(&links(&["de/"]), &pages_of_site);
    folder.write("www/de/404.html", page("Weg", ""));
    folder.run("embed www/de/404.html").exits(0).says("with 3 pages to suggest");
    assert!(folder.read("www/de/404.html").contains("src=\"/de/404.ampgen.js"));
    folder.write("www/robots.txt", "User-agent: *\nDisallow: /de/team");
    folder.run("embed www/404.html").exits(0);
    assert_eq!(pages(&folder, "www/de/404.ampgen.json"), json!([["", "Home"], ["de/", "Start"]]));
    folder.run("embed www/404.html --check").exits(0);
    folder.run("embed www/de/404.html --base-path /de/").exits(0).says("with 1 page to suggest");
}

#[test]
fn a_sitemap_that_is_kept_elsewhere_yields_to_the_rules_in_the_published_folder() {
    let folder = site("", &[("staff.html", "Secret", "")]);
    folder.write("www/robots.txt", "User-agent: *\nDisallow: /staff");
    folder.write("maps/sitemap.xml", urlset(&["", "staff.html"]));
    folder.write("ampgen.toml", "not_found.sitemap = 'maps/sitemap.xml'");
    folder.run("build --only 404 --out www --force").exits(0);
    assert_eq!(pages(&folder, "www/404.ampgen.json"), json!([["", "Home"]]));
}
