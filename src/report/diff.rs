//! Writes edits as a unified diff. It works on bytes, in which a line ends at 0x0A whatever the
//! encoding, because that is how `patch` and `git apply` read it.
//!
//! The edits say where the changes are, so nothing is searched, and the time is linear.

use crate::markup::charset::{ByteEdit, edited};
use std::io::Write;
use std::ops::Range;

const CONTEXT: usize = 3;

/// Lines of the original, and those that replace them.
struct LineChange {
    old: Range<usize>,
    new: Vec<Vec<u8>>,
}

pub fn unified(path: &[u8], original: &[u8], edits: &[ByteEdit]) -> Vec<u8> {
    let lines: Vec<&[u8]> = split_lines(original).collect();
    let changes = changes(original, &lines, edits);
    let name = header_name(path);
    let mut diff = [b"--- ", &name[..], b"\n+++ ", &name[..], b"\n"].concat();
    let mut growth = 0;
    for hunk in changes.chunk_by(|a, b| b.old.start - a.old.end <= 2 * CONTEXT) {
        let first = hunk[0].old.start.saturating_sub(CONTEXT);
        let end = (hunk[hunk.len() - 1].old.end + CONTEXT).min(lines.len());
        let added: isize =
            hunk.iter().map(|change| change.new.len() as isize - change.old.len() as isize).sum();
        let old_count = (end - first) as isize;
        writeln!(
            diff,
            "@@ -{},{old_count} +{},{} @@",
            first + 1,
            first as isize + 1 + growth,
            old_count + added
        )
        .expect("vectors accept writes");
        growth += added;
        let mut copied = first;
        for change in hunk {
            push_lines(&mut diff, b' ', &lines[copied..change.old.start]);
            push_lines(&mut diff, b'-', &lines[change.old.clone()]);
            push_lines(&mut diff, b'+', &change.new);
            copied = change.old.end;
        }
        push_lines(&mut diff, b' ', &lines[copied..end]);
    }
    diff
}

fn split_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

fn changes(original: &[u8], lines: &[&[u8]], edits: &[ByteEdit]) -> Vec<LineChange> {
    let mut starts = vec![0];
    starts.extend(lines.iter().scan(0, |offset, line| {
        *offset += line.len();
        Some(*offset)
    }));
    let line_of =
        |offset: usize| (starts.partition_point(|&start| start <= offset) - 1).min(lines.len() - 1);
    let mut changes: Vec<LineChange> = Vec::new();
    for group in edits.chunk_by(|a, b| line_of(a.range.end) == line_of(b.range.start)) {
        let old = line_of(group[0].range.start)..line_of(group[group.len() - 1].range.end) + 1;
        let bytes = edited(original, starts[old.start]..starts[old.end], group);
        let new: Vec<Vec<u8>> = split_lines(&bytes).map(Vec::from).collect();
        for change in without_unchanged(lines, old, new) {
            match changes.last_mut().filter(|last| last.old.end == change.old.start) {
                Some(last) => {
                    last.old.end = change.old.end;
                    last.new.extend(change.new);
                }
                None => changes.push(change),
            }
        }
    }
    changes
}

/// A change of lines, less the lines that it leaves as they are.
fn without_unchanged(lines: &[&[u8]], old: Range<usize>, mut new: Vec<Vec<u8>>) -> Vec<LineChange> {
    if new.len() == old.len() {
        let changed = old.zip(new).filter(|(index, line)| lines[*index] != *line);
        return changed
            .map(|(index, line)| LineChange { old: index..index + 1, new: vec![line] })
            .collect();
    }
    let leading = lines[old.clone()].iter().zip(&new).take_while(|(a, b)| *a == b).count();
    new.drain(..leading);
    let rest = &lines[old.start + leading..old.end];
    let trailing = rest.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| *a == b).count();
    new.truncate(new.len() - trailing);
    vec![LineChange { old: old.start + leading..old.end - trailing, new }]
}

fn push_lines(diff: &mut Vec<u8>, sign: u8, lines: &[impl AsRef<[u8]>]) {
    for line in lines.iter().map(AsRef::as_ref) {
        diff.push(sign);
        diff.extend_from_slice(line);
        if !line.ends_with(b"\n") {
            diff.extend_from_slice(b"\n\\ No newline at end of file\n");
        }
    }
}

/// A path as a diff's header has it.
/// One with a space or a special character is quoted as in C, which `patch` and Git read.
fn header_name(path: &[u8]) -> Vec<u8> {
    let is_special = |byte: u8| byte.is_ascii_control() || b"\"\\".contains(&byte);
    if !path.iter().any(|&byte| byte == b' ' || is_special(byte)) {
        return path.into();
    }
    let escaped = path.iter().flat_map(|&byte| {
        if is_special(byte) { format!("\\{byte:03o}").into_bytes() } else { vec![byte] }
    });
    [b'"'].into_iter().chain(escaped).chain([b'"']).collect()
}
