//! Times whole processes, and reads their peak memory from GNU time.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Quick jobs are repeated for about this long, and the median is kept.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Seconds(pub f64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..0.0001 => write!(f, "{:.1} µs", self.0 * 1e6),
            ..0.01 => write!(f, "{:.1} ms", self.0 * 1e3),
            ..1.0 => write!(f, "{:.0} ms", self.0 * 1e3),
            _ => write!(f, "{:.1} s", self.0),
        }
    }
}

pub fn median(mut seconds_of_a_run: impl FnMut() -> f64) -> Seconds {
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || started.elapsed() < PATIENCE && times.len() < 51 {
        times.push(seconds_of_a_run());
    }
    times.sort_by(f64::total_cmp);
    Seconds(times[times.len() / 2])
}

pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed().as_secs_f64()
}

/// A command line, where `<FILE` and `>FILE` redirect.
pub struct Job<'a> {
    pub folder: &'a Path,
    pub program: &'a str,
    pub arguments: &'a str,
}

impl Job<'_> {
    fn command(&self, wrapper: &[&str]) -> Command {
        let mut words =
            wrapper.iter().copied().chain([self.program]).chain(self.arguments.split(' '));
        let mut command = Command::new(words.next().unwrap());
        command.current_dir(self.folder).stdout(Stdio::piped()).stderr(Stdio::piped());
        for word in words {
            match word.split_at(1) {
                ("<", file) => command.stdin(File::open(self.folder.join(file)).unwrap()),
                (">", file) => command.stdout(File::create(self.folder.join(file)).unwrap()),
                _ => command.arg(word),
            };
        }
        command
    }

    /// What it prints, and its peak memory in MB.
    pub fn output(&self) -> (String, usize) {
        let output = self.command(&["time", "-f", "%M"]).output().expect("GNU time is installed");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{} {}: {errors}", self.program, self.arguments);
        let kilobytes: usize = errors.lines().last().unwrap().parse().unwrap();
        (String::from_utf8(output.stdout).unwrap(), kilobytes.div_ceil(1000))
    }

    pub fn seconds(&self) -> Seconds {
        median(|| {
            let mut command = self.command(&[]);
            time(|| assert!(command.output().unwrap().status.success()))
        })
    }
}
