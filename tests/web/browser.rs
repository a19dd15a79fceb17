//! The page in a real browser. The tests themselves are in `browser/`.

use std::process::Command;

#[test]
#[ignore = "needs chromium, node and `npm ci`"]
fn the_page_works_in_chromium() {
    let status = Command::new("node")
        .args(["--test-reporter=spec", "tests/web/browser/all.js"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("ALEATOR", env!("CARGO_BIN_EXE_aleator"))
        .status()
        .expect("node is installed");
    assert!(status.success());
}
