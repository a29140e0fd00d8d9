//! Just enough HTTP for a preview: one request on each connection, and a thread for each.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

/// Browsers send every cookie of localhost to every port, so a head can be large.
const MAX_HEAD_BYTES: usize = 1 << 20;
/// A browser opens connections that it may never use.
const IDLE_TIME: Duration = Duration::from_secs(60);

pub struct Response {
    pub status: &'static str,
    pub headers: Vec<String>,
    pub body: Vec<u8>,
}

impl Response {
    pub fn new(status: &'static str, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self {
            status,
            headers: vec![format!("Content-Type: {media_type}; charset=utf-8")],
            body: body.into(),
        }
    }
}

/// Those that a browser does not work out from the content.
pub fn media_type(file: &str) -> &'static str {
    match file.rsplit('.').next().unwrap_or_default() {
        "html" | "htm" => "text/html",
        "css" => "text/css",
        "js" | "mjs" => "text/javascript",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    }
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
                break (respond(request.path.unwrap_or_default()), request.method != Some("HEAD"));
            }
            Ok(httparse::Status::Partial) if head.len() < MAX_HEAD_BYTES => {}
            _ => {
                break (
                    Response::new(
                        "400 Bad Request",
                        "text/plain",
                        "This is not an HTTP request.\n",
                    ),
                    true,
                );
            }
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
