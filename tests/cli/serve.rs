use crate::support::Folder;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(folder: &Folder) -> Self {
        Self::with_flags(folder, &[])
    }

    fn with_flags(folder: &Folder, flags: &[&str]) -> Self {
        let mut child = folder.command(&["serve", "--port", "0"]).args(flags).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: line.split('/').nth(2).unwrap().into() }
    }

    #[track_caller]
    fn answers(&self, path: &str, status: u16, text: &str) {
        self.answers_at(&self.address, path, status, text);
    }

    #[track_caller]
    fn answers_at(&self, host: &str, path: &str, status: u16, text: &str) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(
            answer[9..].starts_with(&status.to_string()) && answer.contains(text),
            "{path}: {answer:.400}"
        );
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn serves_from_memory_under_the_base_path_and_follows_the_config() {
    let folder = Folder::with("ampgen.toml", "site.base_path = 'blog'");
    let server = Server::start(&folder);
    assert!(server.address.starts_with("127.0.0.1:"));
    server.answers("/blog/", 200, "<h1>Small games");
    server.answers("/blog", 302, "Location: /blog/");
    server.answers("/blog/tiny/tron.html?x=1", 200, "game over");
    for missing in ["/blog/no/such/page", "/tron.html", "/blog/../ampgen.toml"] {
        server.answers(missing, 404, "Page not found");
    }
    folder.write("ampgen.toml", "[not_found]\nmesage = 'Gone'");
    server.answers("/x", 500, "did you mean `message`?");
    folder.write("ampgen.toml", "[not_found]\nmessage = 'Gone'");
    server.answers("/x", 404, "Gone");
    assert_eq!(folder.list(""), ["ampgen.toml"]);
}

#[test]
fn answers_six_connections_at_once_and_any_cookie() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut streams: Vec<TcpStream> =
        (0..7).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    // The first stays open and silent, as one that a browser keeps in reserve does.
    for stream in streams[1..].iter_mut().rev() {
        stream
            .write_all(
                b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: a=caf\xc3\xa9; b=\xff\r\n\r\n",
            )
            .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        assert!(
            answer.starts_with("HTTP/1.1 200") && answer.ends_with("</html>\n"),
            "{answer:.200}"
        );
    }
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Folder::new()
        .run(&format!("serve --port {port}"))
        .exits(2)
        .says(&format!("port {port} is already in use"));
}

#[cfg(unix)]
#[test]
fn of_the_owners_folder_it_serves_only_what_a_host_would() {
    let folder = Folder::with("outside/secret.txt", "secret");
    for name in
        [".env", ".git/config", ".well-known/a.txt", "index.html", "sub/index.html", "a.PNG"]
    {
        folder.write(&format!("site/{name}"), format!("in {name}"));
    }
    for (target, link) in [("../outside", "out"), (".git", "git"), ("sub", "alias")] {
        std::os::unix::fs::symlink(target, folder.path("site").join(link)).unwrap();
    }
    let server = Server::with_flags(&folder, &["--root", "site"]);
    for private in
        ["/.env", "/%2eenv", "/.git/config", "/git/config", "/out/secret.txt", "/sub/../.env"]
    {
        server.answers(private, 404, "Page not found");
    }
    server.answers("/.well-known/a.txt", 200, "text/plain");
    server.answers("/a.PNG", 200, "Content-Type: image/png\r");
    server.answers("/", 200, "in index.html");
    server.answers("/sub?a", 302, "Location: /sub/?a\r");
    server.answers_at("LocalHost:1", "/alias/", 200, "in sub/index.html");
    for host in ["other.example", "localhost.other.example:4040", "127.0.0.1.other.example"] {
        server.answers_at(host, "/sub/", 403, "localhost");
    }
}

#[test]
fn a_missing_root_or_logo_is_named() {
    let folder = Folder::with("ampgen.toml", "site.logo = '/img/logo.svg?v=2'");
    folder.run("serve --port 0 --root gone").exits(2).says("cannot read gone");
    folder.write("site/a.txt", "");
    let mut server = Server::with_flags(&folder, &["--root", "site"]);
    let warning = BufReader::new(server.child.stderr.take().unwrap()).lines().next().unwrap();
    assert!(warning.unwrap().contains("site/img/logo.svg is missing"));
}
