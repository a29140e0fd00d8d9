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
        let mut child = folder.command(&["serve", "--port", "0"]).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: line.split('/').nth(2).unwrap().into() }
    }

    #[track_caller]
    fn answers(&self, path: &str, status: u16, text: &str) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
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
