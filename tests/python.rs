//! The Python package: builds it into `target/tmp/python`, and runs `python/tests` on that.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn run(command: &mut Command) {
    let status = command.current_dir(ROOT).status();
    assert!(status.as_ref().is_ok_and(|status| status.success()), "{command:?}: {status:?}");
}

#[test]
#[ignore = "needs Python, with chess, numpy, open-spiel and pytest"]
fn the_python_package_passes_its_tests() {
    // With the whole workspace and a test among the targets, every crate has the features that it
    // has under `cargo test`, and so none is compiled again.
    let mut build = Command::new(env!("CARGO"));
    build.args(["build", "--workspace", "--lib", "--test", "python"]);
    build.args((!cfg!(debug_assertions)).then_some("--release"));
    run(build.env("PYO3_BUILD_EXTENSION_MODULE", "1"));

    let program = Path::new(env!("CARGO_BIN_EXE_aleator"));
    let site = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    let package = site.join("aleator");
    let _ = fs::remove_dir_all(&site);
    fs::create_dir_all(&package).unwrap();
    let sources = fs::read_dir(Path::new(ROOT).join("python/aleator")).unwrap();
    for source in sources.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        fs::copy(&source, package.join(source.file_name().unwrap())).unwrap();
    }
    let library = program.with_file_name(format!("{DLL_PREFIX}aleator_native{DLL_SUFFIX}"));
    let module = if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" };
    fs::copy(library, package.join(module)).unwrap();

    let mut pytest = Command::new("python3");
    run(pytest.args(["-m", "pytest", "-q"]).env("PYTHONPATH", site).env("ALEATOR", program));
}
