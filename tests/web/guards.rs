//! What the server refuses, and how its work is bounded.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{Response, Server};

/// The longest search allowed. Anything that had to wait for one would take this long.
const LONGEST: Duration = Duration::from_secs(30);
/// How many analyses run at once.
const ANALYSES: usize = 3;

fn analysis(time: Duration) -> Value {
    json!({ "line": { "variant": "sixspells" }, "ms": time.as_millis() })
}

fn fill_with_analyses(server: &Server) -> Vec<Response> {
    (0..ANALYSES).map(|_| server.begin("search", &analysis(LONGEST))).collect()
}

#[test]
fn only_a_local_host_is_answered() {
    let server = Server::start();
    let port = server.address.split_once(':').unwrap().1;
    let status = |hosts: &str| {
        server.send(&format!("GET / HTTP/1.1\r\nHost: {}", hosts.replace("PORT", port)), b"").status
    };
    for host in ["127.0.0.1:PORT", "localhost:PORT", "LocalHost:8000"] {
        assert_eq!(status(host), 200, "{host}");
    }
    for host in [
        "board.example:PORT",
        "localhost.example:PORT",
        "127.0.0.1.example",
        "localhost:PORT@board.example",
        "localhost:PORT\r\nHost: board.example",
        "",
    ] {
        assert_eq!(status(host), 403, "{host}");
    }
    assert_eq!(server.send("GET / HTTP/1.0", b"").status, 403);
}

#[test]
fn only_its_own_page_may_call() {
    let server = Server::start();
    let host = &server.address;
    let status = |origin: &str| {
        let head = format!("POST /api/import HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}");
        server.send(&head, b"").status
    };
    assert_eq!(status(&format!("http://{host}")), 200);
    let longer = format!("http://{host}.example");
    for origin in ["http://board.example", "null", "http://127.0.0.1", &longer, ""] {
        assert_eq!(status(origin), 403, "{origin}");
    }
}

#[test]
fn the_page_may_reach_nothing_else() {
    let head = Server::start().get("/").head;
    assert!(head.contains("content-security-policy: default-src 'self';"), "{head}");
    assert!(head.contains("frame-ancestors 'none'") && !head.contains("access-control"), "{head}");
}

#[test]
fn a_large_request_is_refused_whether_or_not_it_says_its_size() {
    let server = Server::start();
    let head = format!("POST /api/import HTTP/1.1\r\nHost: {}", server.address);
    let announced = server.send(&format!("{head}\r\nContent-Length: 1000000000000"), b"");
    assert_eq!(announced.status, 413);
    assert!(announced.text().contains("at most 4 MB"));

    let size = (4 << 20) + 1;
    let chunk = format!("{size:x}\r\n{}", " ".repeat(size));
    let chunked = server.send(&format!("{head}\r\nTransfer-Encoding: chunked"), chunk.as_bytes());
    assert_eq!(chunked.status, 413);
}

#[test]
fn search_time_is_limited() {
    let server = Server::start();
    let refusal = server.refusal("search", &analysis(LONGEST + Duration::from_millis(1)));
    assert!(refusal.contains("at most 30000 ms"), "{refusal}");
    let endless = server.begin("search", &json!({ "line": { "variant": "diced" } }));
    assert_eq!(endless.status, 400);
}

#[test]
fn a_search_stops_when_its_page_has_gone() {
    let server = Server::start();
    let began = Instant::now();
    drop(fill_with_analyses(&server));
    // These begin only as the first ones end.
    let next = fill_with_analyses(&server);
    assert!(next.iter().all(|response| response.status == 200));
    assert!(began.elapsed() < LONGEST);
}

#[test]
fn analyses_wait_for_each_other_but_no_game_waits_for_them() {
    let server = Server::start();
    let began = Instant::now();
    let running = fill_with_analyses(&server);
    std::thread::scope(|scope| {
        let waiting = scope.spawn(|| server.begin("search", &analysis(LONGEST)).status);
        let line = json!({ "variant": "diced" });
        assert_eq!(server.call("turn", &json!({ "line": line, "roll": "21" }))["roll"], "21");
        let request = json!({ "line": line, "roll": "21", "ms": 300, "level": 10 });
        assert!(server.call("search", &request)["lines"][0]["move"].is_string());
        assert!(began.elapsed() < LONGEST);

        assert!(!waiting.is_finished());
        drop(running);
        assert_eq!(waiting.join().unwrap(), 200);
    });
}
