//! The subcommand itself, and the files that it serves.

use std::net::{SocketAddr, TcpListener};

use crate::client::{Server, serve};

#[test]
fn it_listens_on_loopback_and_prints_its_address_first() {
    let server = Server::start();
    assert!(server.address.parse::<SocketAddr>().unwrap().ip().is_loopback());
    assert!(server.get("/").text().contains("<title>Aleator</title>"));
}

#[test]
fn a_port_in_use_is_an_error_that_names_it() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = serve(&port).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("listen on port {port}")));
}

#[test]
fn every_file_of_the_page_is_built_in() {
    let server = Server::start();
    for (name, text) in crate::page_files() {
        if !name.ends_with(".d.ts") && !name.starts_with('.') {
            let served = server.get(&format!("/{name}")).text();
            assert!(served == text, "{name} is not served");
        }
    }
}

#[test]
fn no_other_file_is_served() {
    let server = Server::start();
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/mod.rs", "//main.js", "/page/main.js"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}
