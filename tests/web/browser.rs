//! The page in a real browser. The tests themselves are in `page/tests`.

use std::process::Command;

#[test]
#[ignore = "needs chromium, node and `npm ci --prefix page`"]
fn the_page_works_in_chromium() {
    let status = Command::new("node")
        .args(["--test-reporter=spec", "page/tests/all.js"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("ALEATOR", env!("CARGO_BIN_EXE_aleator"))
        .status()
        .expect("node is installed");
    assert!(status.success());
}
