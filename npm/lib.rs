//! ampgen as WebAssembly. All that crosses the boundary is bytes, which `src/engine.js` hands over.

use std::ffi::OsString;

mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Returns the length of the answer, or for a failure that length with every bit flipped.
        pub unsafe fn call(
            words: *const u8,
            words_length: usize,
            data: *const u8,
            data_length: usize,
        ) -> isize;
        /// Writes the last answer there.
        pub unsafe fn take(place: *mut u8);
    }
}

fn call_host(words: &str, data: &[u8]) -> Result<Vec<u8>, String> {
    // SAFETY: the host reads only within the two slices.
    let length = unsafe { host::call(words.as_ptr(), words.len(), data.as_ptr(), data.len()) };
    let mut answer = vec![0; if length < 0 { !length } else { length } as usize];
    // SAFETY: the host writes as many bytes as it has said.
    unsafe { host::take(answer.as_mut_ptr()) };
    if length < 0 { Err(String::from_utf8_lossy(&answer).into()) } else { Ok(answer) }
}

fn input(name: &str) -> Vec<u8> {
    call_host(name, &[]).unwrap_or_default()
}

/// Runs a command, and returns its exit status.
#[unsafe(no_mangle)]
pub extern "C" fn command() -> u8 {
    ampgen::wasm::HOST.get_or_init(|| call_host);
    let arguments = input("arguments");
    ampgen::run_command_line(String::from_utf8_lossy(&arguments).split('\0').map(OsString::from))
}

/// Runs one of the package's functions.
#[unsafe(no_mangle)]
pub extern "C" fn function() {
    let answer = ampgen::wasm::call(&input("request"), &input("source"));
    call_host("answer", answer.as_bytes()).ok();
}
