//! `aleator serve`: its guards and routes over a socket, and its page in browsers.

mod browser;
mod client;
mod command;
mod front_ends;
mod guards;
mod learn;
#[cfg(target_os = "linux")]
mod load;
#[path = "../protocol/pipe.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod pipe;
mod play;
mod routes;
mod study;
mod tree;

/// Every file of the page, by its path within `page/src`.
fn page_files() -> Vec<(String, String)> {
    let root = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/page/src"));
    let (mut paths, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
            files.push((name, std::fs::read_to_string(path).unwrap()));
        }
    }
    files
}
