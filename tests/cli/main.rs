//! The command line as its users see it: messages verbatim, JSON keys, and exit statuses.

mod book;
mod fill;
mod own_puzzle;
mod own_step;
mod puzzles;
mod reports;
mod serve;
mod verify;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// An empty folder to run the binary in.
struct Sandbox {
    folder: tempfile::TempDir,
    program: PathBuf,
}

struct Ended {
    status: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            program: env!("CARGO_BIN_EXE_gridproof").into(),
        }
    }

    /// The same folder, with one of the examples in place of gridproof.
    fn running(self, example: &str) -> Self {
        let program = self
            .program
            .with_file_name(format!("examples/{example}{}", std::env::consts::EXE_SUFFIX));
        assert!(
            program.exists(),
            "`cargo test` builds it, and so does `cargo build --example {example}`"
        );
        Self { program, ..self }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split(' ')).current_dir(&self.folder).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Ended {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &str) -> Ended {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ended {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ended {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    fn all(&self) -> (i32, &str, &str) {
        (self.status, &self.out, &self.err)
    }
}

fn run(arguments: &str) -> Ended {
    Sandbox::new().run(arguments)
}
