//! `book --serve` over HTTP. The browser tests use its pages.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::json;

use crate::Sandbox;

const TRUE: &str = "Feature: Mine\nScenario: S\nGiven a 5×5 lattice\nThen it needs 7 stones\n";

struct Served {
    sandbox: Sandbox,
    server: Child,
    port: String,
}

impl Served {
    fn new() -> Self {
        let sandbox = Sandbox::new()
            .with("own/mine.feature", TRUE)
            .with("own/secret.txt", "secret")
            .with("tmp/.keep", "");
        let mut command = sandbox.command("book own --serve --port 0");
        let mut server = command.env("TMPDIR", sandbox.path("tmp")).spawn().unwrap();
        let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap();
        let port = address.unwrap().strip_prefix("http://127.0.0.1:").unwrap().replace('/', "");
        Self { sandbox, server, port }
    }

    /// `PORT` in the headers stands for the server's own.
    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(format!("127.0.0.1:{}", self.port)).unwrap();
        let (headers, length) = (headers.replace("PORT", &self.port), body.len());
        let common = "Connection: close\r\nContent-Type: application/json";
        let head =
            format!("{request} HTTP/1.1\r\n{headers}\r\n{common}\r\nContent-Length: {length}");
        // A server that refuses a body need not read all of it.
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).ok();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).ok();
        (answer[9..12].parse().unwrap(), answer)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

fn typed(text: &str) -> String {
    json!({ "head": "", "text": text }).to_string()
}

#[rstest]
#[case("Host: 127.0.0.1:PORT", 200)]
#[case("Host: localhost:PORT\r\nOrigin: http://localhost:PORT", 200)]
#[case("Host: example.com:PORT", 403)]
#[case("Host: localhost.example.com:PORT", 403)]
#[case("Host: localhost:1", 403)]
#[case("Host: localhost:PORT\r\nOrigin: http://example.com", 403)]
#[case("Host: localhost:PORT\r\nOrigin: http://localhost:1", 403)]
#[case("Host: localhost:PORT\r\nOrigin: null", 403)]
fn only_its_own_pages_are_answered(#[case] headers: &str, #[case] status: u16) {
    let served = Served::new();
    assert_eq!(served.ask("GET /mine.html", headers, "").0, status);
    assert_eq!(served.ask("POST /gridproof/try", headers, &typed(TRUE)).0, status);
}

#[test]
fn a_long_body_and_a_file_outside_the_book_are_refused() {
    let (served, host) = (Served::new(), "Host: localhost:PORT");
    let long = typed(&format!("{TRUE}#{}", "x".repeat(256 << 10)));
    assert_eq!(served.ask("POST /gridproof/try", host, &long).0, 413);
    for path in ["/secret.txt", "/../own/secret.txt", "/gridproof/../../Cargo.toml"] {
        assert_eq!(served.ask(&format!("GET {path}"), host, "").0, 404, "{path}");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let served = Served::new();
    let ended = served.sandbox.run(&format!("book own --serve --port {}", served.port));
    assert_eq!(ended.status, 2);
    assert!(ended.err.contains(&served.port) && ended.err.contains("--port"), "{}", ended.err);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_nothing_behind() {
    let mut served = Served::new();
    let interrupt = format!("kill -INT {}", served.server.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert!(served.server.wait().unwrap().success());
    let left = walkdir::WalkDir::new(served.sandbox.path("")).min_depth(1).sort_by_file_name();
    let names: Vec<_> =
        left.into_iter().map(|entry| entry.unwrap().file_name().to_owned()).collect();
    assert_eq!(names, ["own", "mine.feature", "secret.txt", "tmp", ".keep"]);
}
