//! The page in real browsers. The tests themselves are in `page/tests`.

use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn run(tests: &str, variables: &[(&str, &str)]) {
    let status = Command::new("node")
        .args(["--test-reporter=spec", tests])
        .current_dir(ROOT)
        .env("ALEATOR", env!("CARGO_BIN_EXE_aleator"))
        .envs(variables.iter().copied())
        .status()
        .expect("node is installed");
    assert!(status.success(), "{tests} failed with {variables:?}");
}

#[test]
#[ignore = "needs node and `npm ci --prefix page`"]
fn the_pages_formats_and_patches_hold() {
    run("page/tests/plain.js", &[]);
}

#[test]
#[ignore = "needs chromium, node and `npm ci --prefix page`"]
fn the_page_works_in_chromium() {
    run("page/tests/all.js", &[]);
}

#[test]
#[ignore = "needs three browsers, node, `npm ci --prefix page` and what `wasm/build` needs"]
fn the_static_build_works_in_chromium_firefox_and_webkit() {
    let site = concat!(env!("CARGO_TARGET_TMPDIR"), "/site");
    let mut build = Command::new(Path::new(ROOT).join("wasm/build"));
    assert!(build.args(["--quick", site]).status().expect("bash is installed").success());
    for browser in ["chromium", "firefox"] {
        let chosen = [("ALEATOR_SITE", site), ("ALEATOR_QUICK", "1"), ("ALEATOR_BROWSER", browser)];
        run("page/tests/all.js", &chosen);
    }
    run("page/tests/webkit.js", &[("ALEATOR_SITE", site)]);
}
