//! The page's API for a worker in the browser. `page/static/worker.js` is the other half.
//!
//! The worker calls [`call`], and all else is asked of it from here, so it never has to allocate
//! in this module's memory.

use std::time::Duration;

use aleator_web::browser::{Host, answer};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random_word() -> u32;
    /// Gets an input ready for `copy_input`, and gives its length.
    fn open_input(name: *const u8, length: usize) -> usize;
    fn copy_input(to: *mut u8);
    fn send_line(text: *const u8, length: usize);
    fn report_panic(text: *const u8, length: usize);
}

/// The request's `route` or `body`, or a file.
fn input(name: &str) -> Vec<u8> {
    // SAFETY: the worker only reads the name, and then writes as many bytes as it has announced.
    unsafe {
        let mut bytes = vec![0; open_input(name.as_ptr(), name.len())];
        copy_input(bytes.as_mut_ptr());
        bytes
    }
}

/// Answers the request that the worker holds, a line of JSON at a time.
#[unsafe(no_mangle)]
pub extern "C" fn call() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // SAFETY: the worker only reads the text.
        unsafe { report_panic(text.as_ptr(), text.len()) }
    }));
    let clock = || Duration::from_secs_f64(milliseconds() / 1000.0);
    let seed = || u64::from(random_word()) << 32 | u64::from(random_word());
    Host { clock, seed, file: input }.install();
    // SAFETY: the worker only reads the line.
    let send = |line: &str| unsafe { send_line(line.as_ptr(), line.len()) };
    answer(&String::from_utf8_lossy(&input("route")), &input("body"), &send);
}
