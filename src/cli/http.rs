//! Just enough HTTP for a preview: one request on each connection, and a thread for each.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

/// The longest head of a request. Browsers send every cookie of localhost to every port, so it can be large.
const MAX_HEAD_BYTES: usize = 1 << 20;
/// How long a connection may be silent. A browser opens some that it never uses.
const IDLE_TIME: Duration = Duration::from_secs(60);

pub struct Response {
    pub status: &'static str,
    pub headers: Vec<String>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn new(status: &'static str, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: vec![format!("Content-Type: {media_type}")], body: body.into() }
    }

    pub fn text(status: &'static str, text: impl Into<String>) -> Self {
        Self::new(status, "text/plain; charset=utf-8", text.into())
    }

    pub fn redirect(location: &str) -> Self {
        Self {
            status: "302 Found",
            headers: vec![format!("Location: {location}")],
            body: Vec::new(),
        }
    }
}

/// A file's `Content-Type`. HTML and XML get no charset, since that would overrule the one that they declare.
pub fn media_type(file: &str) -> &'static str {
    match &*file.rsplit('.').next().unwrap_or_default().to_ascii_lowercase() {
        "html" | "htm" => "text/html",
        "xhtml" => "application/xhtml+xml",
        "css" => "text/css; charset=utf-8",
        "js" | "mjs" | "cjs" => "text/javascript; charset=utf-8",
        "json" | "map" => "application/json",
        "webmanifest" => "application/manifest+json",
        "txt" => "text/plain; charset=utf-8",
        "md" => "text/markdown; charset=utf-8",
        "csv" => "text/csv; charset=utf-8",
        "vtt" => "text/vtt",
        "xml" | "xsl" => "application/xml",
        "rss" => "application/rss+xml",
        "atom" => "application/atom+xml",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        "ico" => "image/x-icon",
        "woff" => "font/woff",
        "woff2" => "font/woff2",
        "ttf" => "font/ttf",
        "otf" => "font/otf",
        "mp3" => "audio/mpeg",
        "ogg" => "audio/ogg",
        "wav" => "audio/wav",
        "mp4" => "video/mp4",
        "webm" => "video/webm",
        "wasm" => "application/wasm",
        "pdf" => "application/pdf",
        "zip" => "application/zip",
        "gz" => "application/gzip",
        _ => "application/octet-stream",
    }
}

/// Whether a request names this machine as its host.
/// Any web site can make its own name lead to 127.0.0.1 and then read the answers, so no other request is answered.
fn is_for_this_machine(request: &httparse::Request) -> bool {
    let mut hosts =
        request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case("host"));
    hosts.all(|header| {
        let host = String::from_utf8_lossy(header.value).trim().to_ascii_lowercase();
        let port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = port.map_or(&*host, |(name, _)| name);
        ["127.0.0.1", "[::1]", "localhost"].contains(&name) || name.ends_with(".localhost")
    })
}

/// Answers each request with what `respond` gives for its target, for ever.
pub fn serve(listener: &TcpListener, respond: impl Fn(&str) -> Response + Sync) {
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            // A browser that has gone away is no fault of ours.
            scope.spawn(|| answer(stream, &respond).ok());
        }
    });
}

fn answer(mut stream: TcpStream, respond: impl Fn(&str) -> Response) -> io::Result<()> {
    stream.set_read_timeout(Some(IDLE_TIME))?;
    let mut head = Vec::new();
    let (response, has_body) = loop {
        let mut chunk = [0; 1 << 14];
        match stream.read(&mut chunk)? {
            0 => return Ok(()),
            length => head.extend_from_slice(&chunk[..length]),
        }
        let mut headers = [httparse::EMPTY_HEADER; 256];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head) {
            Ok(httparse::Status::Complete(_)) => {
                let response = if is_for_this_machine(&request) {
                    respond(request.path.unwrap_or_default())
                } else {
                    Response::text(
                        "403 Forbidden",
                        "Ask for this preview at localhost or 127.0.0.1.\n",
                    )
                };
                break (response, request.method != Some("HEAD"));
            }
            Ok(httparse::Status::Partial) if head.len() < MAX_HEAD_BYTES => {}
            _ => break (Response::text("400 Bad Request", "This is not an HTTP request.\n"), true),
        }
    };
    let Response { status, headers, body } = response;
    let head = format!(
        "HTTP/1.1 {status}\r\n{}\r\nContent-Length: {}\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
        headers.join("\r\n"),
        body.len()
    );
    stream.write_all(&[head.as_bytes(), if has_body { &body } else { b"" }].concat())?;
    // Closing with a request's body unread would reset the connection, and lose the response.
    stream.shutdown(std::net::Shutdown::Write)?;
    io::copy(&mut stream, &mut io::sink()).map(drop)
}
