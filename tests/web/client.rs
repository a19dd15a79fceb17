//! A server of the test's own, and just enough HTTP to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub struct Server {
    child: Child,
    /// Such as `127.0.0.1:40123`.
    pub address: String,
}

pub fn serve(port: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
    command.args(["serve", "--no-open", "--port", port]);
    command
}

impl Server {
    pub fn start() -> Server {
        Server::run(serve("0"))
    }

    pub fn run(mut command: Command) -> Server {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address =
            url.trim().strip_prefix("http://").expect("a URL first").trim_end_matches('/');
        Server { child, address: address.to_owned() }
    }

    /// The most memory that it has held, in bytes.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() << 10
    }

    /// Sends a request as it stands, and reads the head of the response.
    pub fn send(&self, head: &str, body: &[u8]) -> Response {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(90))).unwrap();
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n").as_bytes()).unwrap();
        stream.write_all(body).unwrap();
        let mut stream = BufReader::new(stream);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(stream.read_line(&mut head).unwrap(), 0, "the head ends early: {head}");
        }
        Response { status: head[9..12].parse().unwrap(), head, stream }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.address), b"")
    }

    pub fn post(&self, route: &str, body: &[u8]) -> Response {
        let (host, length) = (&self.address, body.len());
        let head =
            format!("POST /api/{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}");
        self.send(&head, body)
    }

    /// Returns once the call is running.
    pub fn begin(&self, route: &str, request: &Value) -> Response {
        self.post(route, request.to_string().as_bytes())
    }

    pub fn call(&self, route: &str, request: &Value) -> Value {
        self.begin(route, request).answer()
    }

    pub fn refusal(&self, route: &str, request: &Value) -> String {
        let answer = self.call(route, request);
        answer["error"].as_str().unwrap_or_else(|| panic!("not refused: {answer}")).to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Dropping one closes its connection.
pub struct Response {
    pub status: u16,
    pub head: String,
    stream: BufReader<TcpStream>,
}

impl Response {
    pub fn text(mut self) -> String {
        let mut text = String::new();
        self.stream.read_to_string(&mut text).unwrap();
        text
    }

    /// Every line of an answer. Each is a chunk of its own, between lines that give sizes.
    pub fn answers(self) -> Vec<Value> {
        let status = self.status;
        let text = self.text();
        assert_eq!(status, 200, "{text}");
        let objects = text.lines().filter(|line| line.starts_with('{'));
        objects.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn answer(self) -> Value {
        self.answers().pop().expect("an answer")
    }
}
