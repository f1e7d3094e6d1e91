//! `cargo bench` times gridproof beside its public peers, then on many shapes through each of its
//! interfaces. `cargo bench -- peers`, `-- sets` or `-- shapes` runs one part. It prints Markdown.

mod measure;
mod sets;

use std::fs;
use std::path::Path;
use std::process::Command;

use gridproof::grid::{Board, Size};
use gridproof::lattice::Position;
use gridproof::ormat::Template;
use gridproof::{Budget, lattice, lights, ormat};
use measure::{Job, Seconds, median, time};

const GRIDPROOF: &str = env!("CARGO_BIN_EXE_gridproof");
const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/benchmark");

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("benchmark");
    fs::create_dir_all(&folder).unwrap();
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wants = |part: &str| asked.is_empty() || asked.iter().any(|word| word == part);
    write_inputs(&folder);
    if wants("peers") {
        peers(&folder);
    }
    if wants("sets") {
        sets::sets(&folder);
    }
    if wants("shapes") {
        shapes(&folder);
        commands(&folder);
    }
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn write_inputs(folder: &Path) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random =
        |side: &str, density: f32| Board::from_fn(size(side), |_, _| rng.f32() < density);
    let triangle = |side: &str| Template::uppity_triangle(size(side)).unwrap().board().clone();
    let band = Board::from_fn(size("2000"), |row, column| row.abs_diff(column) <= 1);
    let boards = [
        ("triangle-7", triangle("7")),
        ("triangle-300", triangle("300")),
        ("triangle-2000", triangle("2000")),
        ("random-300", random("300", 0.5)),
        ("random-2000", random("2000", 0.5)),
        ("sparse-2000", random("2000", 0.01)),
        ("nearly-full-2000", random("2000", 0.999)),
        ("band-2000", band),
        ("one-blank-3", "111/111/110".parse().unwrap()),
        ("two-blanks-5", "01111/10111/11111/11111/11111".parse().unwrap()),
        ("full-6", Board::full(size("6"))),
        ("solvable-10000", lights::press(&Board::empty(size("10000")), &random("10000", 0.5))),
        ("no-holes-13", Board::empty(size("13"))),
        ("holes-13", random("13", 0.025)),
        ("few-19", random("19", 0.01)),
        ("many-19", random("19", 0.2)),
    ];
    for (name, board) in boards {
        fs::write(folder.join(format!("{name}.txt")), format!("{board}\n")).unwrap();
    }
    let rows: String =
        (1..=10_000usize).map(|n| format!("| {n} | {} |\n", n.div_ceil(3))).collect();
    let outline = "Scenario Outline: Paths\nGiven a 1×<n> lattice\nThen it needs <k> stones\nExamples:\n| n | k |";
    fs::write(folder.join("10000-rows.feature"), format!("Feature: Long\n{outline}\n{rows}"))
        .unwrap();
    let prose =
        "The lines of a long description wrap, and many of them begin in this way.\n".repeat(5000);
    let scenario = "Scenario: Short\nGiven a 1×1 lattice\nThen it needs 1 stone";
    fs::write(folder.join("5000-lines.feature"), format!("Feature: Wordy\n{prose}\n{scenario}"))
        .unwrap();
    fs::write(folder.join("records.feature"), include_str!("../records.feature")).unwrap();
}

fn install_peers(folder: &Path) {
    let script = format!(
        "python3 -m venv python && python/bin/pip install -q ortools highspy && cc -O2 '{HERE}/m4ri.c' -o m4ri -lm4ri && cp '{HERE}/peers.py' ."
    );
    let installed = Command::new("sh").args(["-c", &script]).current_dir(folder).status().unwrap();
    assert!(installed.success(), "the peers need: apt-get install libm4ri-dev python3-venv time");
}

fn peers(folder: &Path) {
    install_peers(folder);
    let job = |program, arguments| Job { folder, program, arguments };
    let row = |ours: &Job<'_>, peer: &str, theirs: Seconds, their_memory: usize| {
        let (seconds, memory) = (ours.seconds(), ours.output().1);
        let ratio = theirs.0 / seconds.0;
        let ratio = if ratio < 10.0 { format!("{ratio:.2}") } else { format!("{ratio:.0}") };
        println!(
            "| `{}` | {seconds} | {memory} MB | {peer} | {theirs} | {their_memory} MB | {ratio}× |",
            ours.arguments
        );
    };
    println!(
        "| Job | gridproof | Memory | Peer | Its time | Its memory | Speed-up |\n|---|--:|--:|---|--:|--:|--:|"
    );
    let python = "python/bin/python";
    for (arguments, key, peer, theirs) in [
        ("lattice solve 13", "stones", "CP-SAT", job(python, "peers.py lattice no-holes-13.txt")),
        (
            "lattice solve 13 --holes holes-13.txt",
            "stones",
            "CP-SAT",
            job(python, "peers.py lattice holes-13.txt"),
        ),
        ("lights solve --all-on 200", "press_count", "M4RI", job("./m4ri", "200")),
        (
            "ormat solve --brief triangle-300.txt",
            "minimum",
            "HiGHS",
            job(python, "peers.py ormat triangle-300.txt"),
        ),
        (
            "ormat solve --brief random-300.txt",
            "minimum",
            "HiGHS",
            job(python, "peers.py ormat random-300.txt"),
        ),
    ] {
        let json =
            Job { folder, program: GRIDPROOF, arguments: &format!("{arguments} --format json") }
                .output()
                .0;
        let (answer, mut memory) =
            (serde_json::from_str::<serde_json::Value>(&json).unwrap()[key].to_string(), 0);
        let seconds = median(|| {
            let printed;
            (printed, memory) = theirs.output();
            let (their_answer, seconds) = printed.trim().split_once(' ').unwrap();
            assert_eq!(answer, their_answer, "{arguments}: {peer} disagrees");
            seconds.parse().unwrap()
        });
        row(&job(GRIDPROOF, arguments), peer, seconds, memory);
    }

    let copy = job("tr", "01 10 <solvable-10000.txt >out.txt");
    row(
        &job(GRIDPROOF, "lights solve solvable-10000.txt >out.txt"),
        "`tr 01 10`",
        copy.seconds(),
        copy.output().1,
    );
    let read = |name: &str| Board::read(fs::File::open(folder.join(name)).unwrap()).unwrap();
    assert!(lights::check::clears(&read("solvable-10000.txt"), &read("out.txt")));

    let top_row = median(|| time(|| lights::all_on_top_row(size("10000"))));
    println!(
        "| Top row of all-on 10,000×10,000 | {top_row} | | axpokl/LightsOut | 7 ms, as stated | | {:.1}× |\n",
        0.007 / top_row.0
    );
}

/// One job as a command, as the steps of a scenario, and as a library call.
struct Shape {
    command: String,
    steps: String,
    call: Box<dyn Fn(&Budget)>,
}

fn shapes(folder: &Path) {
    let shape =
        |command: String, steps: String, call: Box<dyn Fn(&Budget)>| Shape { command, steps, call };
    let all_on = |text: &'static str| {
        let steps = format!(
            "Given a {} Lights Out grid\nWhen every light is on\nThen it needs at most mn presses",
            size(text)
        );
        shape(
            format!("lights solve --all-on {text}"),
            steps,
            Box::new(|budget| drop(lights::solve(&Board::full(size(text)), budget).unwrap())),
        )
    };
    let stones = |text: &'static str| {
        let steps = format!("Given a {} lattice\nThen it needs at least 1 stone", size(text));
        shape(
            format!("lattice solve {text}"),
            steps,
            Box::new(|budget| drop(lattice::solve(size(text), budget).unwrap())),
        )
    };
    let position = |option: &'static str, name: &str| {
        let text = fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
        let (board, blank) = (text.parse().unwrap(), Position::new(size("19")));
        let (given, position) = match option {
            "holes" => ("the lattice with holes", blank.with_holes(&board).unwrap()),
            _ => ("the lattice", blank.with_stones(&board).unwrap()),
        };
        shape(
            format!("lattice solve 19 --{option} {name}.txt"),
            format!("Given {given}:\n\"\"\"\n{text}\"\"\"\nThen it needs at least 1 more stone"),
            Box::new(move |budget| drop(lattice::complete(&position, budget).unwrap())),
        )
    };
    let covers = |text: &'static str| {
        let steps = format!("Given a {} lattice\nThen it has at least 1 minimum cover", size(text));
        shape(
            format!("lattice count {text}"),
            steps,
            Box::new(|budget| drop(lattice::count(size(text), budget).unwrap())),
        )
    };
    let template = |verb: &'static str, name: &str| {
        let text = fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
        let check =
            if verb == "solve" { "it can be covered" } else { "it has at least 1 minimum cover" };
        let template = Template::new(text.parse().unwrap()).unwrap();
        let call = move |budget: &Budget| match verb {
            "solve" => drop(ormat::solve(&template, budget).unwrap()),
            _ => drop(ormat::count(&template, budget).unwrap()),
        };
        shape(
            format!("ormat {verb} {name}.txt"),
            format!("Given the template:\n\"\"\"\n{text}\"\"\"\nThen {check}"),
            Box::new(call),
        )
    };
    let census = shape(
        "ormat census 6".into(),
        "Given all 6×6 templates\nThen there is at least 1 ormat".into(),
        Box::new(|budget| drop(ormat::census(6, budget).unwrap())),
    );
    let shapes = ["5", "39", "1x20000", "20000x1", "2047x3071", "19999", "20000"]
        .map(all_on)
        .into_iter()
        .chain(["5", "19", "18x29", "15x20000", "20000x15", "20000"].map(stones))
        .chain([
            position("holes", "few-19"),
            position("holes", "many-19"),
            position("stones", "few-19"),
        ])
        .chain(["19", "22", "8x1000", "1000x8"].map(covers))
        .chain(
            [
                "one-blank-3",
                "triangle-2000",
                "random-2000",
                "sparse-2000",
                "nearly-full-2000",
                "band-2000",
            ]
            .map(|name| template("solve", name)),
        )
        .chain(["two-blanks-5", "full-6", "triangle-7"].map(|name| template("count", name)))
        .chain([census]);

    println!(
        "| Job, with `--brief` | Command | Memory | Scenario | Library |\n|---|--:|--:|--:|--:|"
    );
    for Shape { command, steps, call } in shapes {
        fs::write(folder.join("one.feature"), format!("Feature: F\nScenario: S\n{steps}")).unwrap();
        let job = Job { folder, program: GRIDPROOF, arguments: &format!("{command} --brief") };
        let scenario = Job { folder, program: GRIDPROOF, arguments: "verify one.feature" };
        let library = median(|| time(|| call(&Budget::default())));
        println!(
            "| `{command}` | {} | {} MB | {} | {library} |",
            job.seconds(),
            job.output().1,
            scenario.seconds()
        );
    }
}

fn commands(folder: &Path) {
    println!("\n| Command | Time | Memory |\n|---|--:|--:|");
    for arguments in [
        "verify",
        "verify 10000-rows.feature",
        "verify 5000-lines.feature",
        "verify records.feature:4",
        "book",
        "steps",
        "lattice theorem",
        "lattice solve 20000 >out.txt",
        "lattice check out.txt",
        "lights nullity 20000",
        "lights self-solving 20000",
        "lights self-solving 17 --list >out.txt",
        "ormat solve triangle-300.txt >out.txt",
        "ormat solve random-2000.txt >out.txt",
    ] {
        let job = Job { folder, program: GRIDPROOF, arguments };
        println!("| `{arguments}` | {} | {} MB |", job.seconds(), job.output().1);
    }
    let sizes =
        (1..=29).flat_map(|rows| (rows..=29).map(move |columns| format!("{rows}x{columns}")));
    let solve = |size: String| {
        let output = Command::new(GRIDPROOF).args(["lattice", "solve", &size]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("Computed"), "{size}");
    };
    println!(
        "| `lattice solve`, all 435 sizes within 29×29 | {} | |",
        Seconds(time(|| sizes.for_each(solve)))
    );
}
