//! The system's calls, by way of the JavaScript that runs the WebAssembly. `native.rs` says what each
//! does, and `npm/src/system.cjs` is the other side.

use super::{Kind, Readers, Status, Stream};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Takes a call's name and arguments, parted by NUL, and its data. It fails with the code of the
/// error, its number and its text, parted by spaces.
pub type Host = fn(&str, &[u8]) -> Result<Vec<u8>, String>;

/// The function that calls Node.js. It is set once, before a command runs.
pub static HOST: OnceLock<Host> = OnceLock::new();

/// The errors that Node.js words otherwise than the binary does.
const ERRORS: &[(&str, ErrorKind, &str)] = &[
    ("ENOENT", ErrorKind::NotFound, "No such file or directory"),
    ("EACCES", ErrorKind::PermissionDenied, "Permission denied"),
    ("EPERM", ErrorKind::PermissionDenied, "Operation not permitted"),
    ("EEXIST", ErrorKind::AlreadyExists, "File exists"),
    ("EISDIR", ErrorKind::IsADirectory, "Is a directory"),
    ("ENOTDIR", ErrorKind::NotADirectory, "Not a directory"),
    ("ELOOP", ErrorKind::Other, "Too many levels of symbolic links"),
    ("ENOSPC", ErrorKind::StorageFull, "No space left on device"),
    ("EPIPE", ErrorKind::BrokenPipe, "Broken pipe"),
];

fn call(words: &[&str], data: &[u8]) -> io::Result<Vec<u8>> {
    let host = HOST.get().ok_or(ErrorKind::Unsupported)?;
    host(&words.join("\0"), data).map_err(|failure| {
        let mut parts = failure.splitn(3, ' ');
        let [code, number, text] = [(); 3].map(|()| parts.next().unwrap_or_default());
        let known = ERRORS.iter().find(|(known, ..)| *known == code);
        let (kind, text) = known.map_or((ErrorKind::Other, text), |&(_, kind, text)| (kind, text));
        io::Error::new(kind, format!("{text} (os error {number})"))
    })
}

fn ask(name: &str, path: &Path) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&call(&[name, &path.to_string_lossy()], &[])?).into())
}

fn kind_of(text: &str) -> Kind {
    match text.as_bytes().first() {
        Some(b'f') => Kind::File,
        Some(b'd') => Kind::Folder,
        Some(b'l') => Kind::Link,
        _ => Kind::Other,
    }
}

pub fn is_windows() -> bool {
    static IS_WINDOWS: OnceLock<bool> = OnceLock::new();
    *IS_WINDOWS.get_or_init(|| call(&["platform"], &[]).is_ok_and(|name| name == b"win32"))
}

/// A path as the user has written it. WebAssembly knows only forward slashes, so the host rewrites one of Windows.
pub fn path(written: &OsStr) -> PathBuf {
    ask("path", written.as_ref()).map_or(written.into(), Into::into)
}

pub fn is_absolute(path: &Path) -> bool {
    path.has_root() || (is_windows() && path.as_os_str().as_encoded_bytes().get(1) == Some(&b':'))
}

pub fn temporary_folder() -> PathBuf {
    ask("temporaryFolder", "".as_ref()).unwrap_or_default().into()
}

pub fn variable(name: &str) -> Option<OsString> {
    ask("variable", name.as_ref()).ok().filter(|value| !value.is_empty()).map(Into::into)
}

pub fn status(path: &Path) -> io::Result<Status> {
    let text = ask("status", path)?;
    Ok(Status {
        kind: kind_of(&text),
        is_read_only: &text[1..2] == "r",
        hard_links: text[2..].parse().unwrap_or(1),
    })
}

pub fn is_link(path: &Path) -> bool {
    ask("ownKind", path).is_ok_and(|text| kind_of(&text) == Kind::Link)
}

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    ask("realPath", path).map(Into::into)
}

pub fn list(folder: &Path) -> io::Result<Vec<(OsString, Kind)>> {
    Ok(ask("list", folder)?
        .split_terminator('\0')
        .map(|entry| (entry[1..].into(), kind_of(entry)))
        .collect())
}

pub fn read(path: Option<&Path>, limit: u64) -> io::Result<Vec<u8>> {
    match path {
        Some(path) => call(&["read", &limit.to_string(), &path.to_string_lossy()], &[]),
        None => call(&["read", &limit.to_string()], &[]),
    }
}

pub fn make_folders(path: &Path) -> io::Result<()> {
    ask("makeFolders", path).map(drop)
}

pub fn create(path: &Path, readers: Readers) -> io::Result<()> {
    ask(if readers == Readers::Owner { "createPrivate" } else { "create" }, path).map(drop)
}

pub fn try_open(path: &Path) -> io::Result<()> {
    ask("tryOpen", path).map(drop)
}

pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    call(&["overwrite", &path.to_string_lossy()], bytes).map(drop)
}

/// Fails, since Node.js cannot copy extended attributes or access lists. So a file is always overwritten.
pub fn copy_metadata(_original: &Path, _copy: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    call(&["rename", &from.to_string_lossy(), &to.to_string_lossy()], &[]).map(drop)
}

pub fn remove(path: &Path) -> io::Result<()> {
    ask("remove", path).map(drop)
}

pub fn has_colours(stream: Stream) -> bool {
    let holds = |question: &[&str]| call(question, &[]).is_ok_and(|answer| !answer.is_empty());
    !holds(&["variable", "NO_COLOR"])
        && (holds(&["variable", "CLICOLOR_FORCE"])
            || holds(&["hasColours", &(stream as u8).to_string()]))
}

pub fn print(stream: Stream, bytes: &[u8], has_styles: bool) -> io::Result<()> {
    let plain = (has_styles && !bytes.is_empty() && !has_colours(stream))
        .then(|| anstream::adapter::strip_bytes(bytes).into_vec());
    call(&["print", &(stream as u8).to_string()], plain.as_deref().unwrap_or(bytes)).map(drop)
}
