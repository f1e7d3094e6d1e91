use std::io::Read;

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::{Value, json};

use crate::{Sandbox, run};

/// Each `$ gridproof …` in the file is followed by all that it prints, then its status unless 0.
#[test]
fn the_transcript_holds() {
    let sandbox = Sandbox::new()
        .with("ragged.txt", "111\n11\n")
        .with("binary.dat", b"\x89PNG\r\n\x1a\n\0\0")
        .with("board.txt", "11\n11\n");
    let transcript = include_str!("transcript.txt");
    let replay = |command: &str| {
        let ended = sandbox.run(command);
        assert!(ended.out.is_empty() || ended.err.is_empty(), "{command}");
        assert_eq!(ended.err.is_empty(), ended.status < 2, "{command}");
        let status =
            if ended.status == 0 { String::new() } else { format!("? {}\n", ended.status) };
        format!("$ gridproof {command}\n{}{}{status}", ended.out, ended.err)
    };
    let commands = transcript.lines().filter_map(|line| line.strip_prefix("$ gridproof "));
    assert_eq!(commands.map(replay).collect::<Vec<_>>().join("\n"), transcript);
    assert_eq!(sandbox.read("board.txt"), "11\n11\n");
}

#[rstest]
#[case("lights solve --all-on 3", json!({"solvable": true, "press_count": 5, "fewest": true, "solutions": "1", "presses": ["101", "010", "101"], "witness": null}))]
#[case("lights solve 10", json!({"solvable": false, "press_count": null, "fewest": false, "solutions": "0", "presses": null, "witness": ["11"]}))]
#[case("lights solve --all-on 19 --brief", json!({"solvable": true, "press_count": 141, "fewest": true, "solutions": "65536"}))]
#[case("lights self-solving 2 --basis --list", json!({"count": "4", "dimension": 2, "basis": [["10", "01"], ["01", "10"]], "boards": [["00", "00"], ["10", "01"], ["11", "11"], ["01", "10"]]}))]
#[case("lights self-solving 64 --list --brief", json!({"count": "18446744073709551616", "dimension": 64}))]
#[case("lights nullity 39", json!({"nullity": 32}))]
#[case("lattice solve 1x3", json!({"stones": 1, "proof": "computed", "board": ["010"]}))]
#[case("lattice solve 16x30 --brief", json!({"stones": 111, "proof": "cited"}))]
#[case("lattice solve 16x30 --brief --prove", json!({"stones": 111, "proof": "computed"}))]
#[case("lattice count 5 --cut 2", json!({"stones": 7, "count": "22"}))]
#[case("lattice solve 1x3 --stones 100 --brief", json!({"stones": 2, "proof": "computed"}))]
#[case("lattice solve 1x3 --holes 010", json!({"stones": 2, "proof": "computed", "board": ["101"]}))]
#[case("lattice count 1x4 --stones 0100 --holes 0001 --list", json!({"stones": 1, "count": "1", "boards": [["0100"]]}))]
#[case("lattice check 100", json!({"covered": false, "stones": 1, "uncovered": 1, "minimum": 1, "proof": "computed"}))]
#[case("lattice theorem", json!({"proved": true, "from_side": 23, "ring_depth": 11, "shortfall": 20}))]
#[case("ormat solve 11/11", json!({"coverable": true, "minimum": 2, "reason": "Row 1 has 2 coloured squares, and an overlay dots only one square there.", "overlays": [[0, 1], [1, 0]], "addmat": [[1, 1], [1, 1]]}))]
#[case("ormat count 11/01", json!({"minimum": null, "count": "0"}))]
#[case("ormat census 3", json!({"total": "49", "by_minimum": {"1": "6", "2": "15", "3": "19", "4": "9"}}))]
fn json_answers(#[case] command: &str, #[case] expected: Value) {
    assert_eq!(run(&format!("{command} --format json")).json(), expected);
}

#[rstest]
fn a_printed_placement_reads_back(#[values("9", "70x100")] size: &str) {
    let placement = run(&format!("lattice solve {size}")).out;
    let checked = Sandbox::new().pipe(&placement, "lattice check - --format json").json();
    assert_eq!((&checked["covered"], &checked["stones"]), (&json!(true), &checked["minimum"]));
}

#[rstest]
fn every_puzzle_command_draws(
    #[values(
        "lights solve 10",
        "lights self-solving 3 --list",
        "lights nullity 3",
        "lattice solve 5",
        "lattice count 5",
        "lattice check 010",
        "lattice theorem",
        "ormat solve 11/01",
        "ormat count 11/11",
        "ormat census 3"
    )]
    command: &str,
) {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&format!("{command} --svg out.svg")).status, 0);
    let svg = sandbox.read("out.svg");
    assert_eq!(roxmltree::Document::parse(&svg).unwrap().root_element().tag_name().name(), "svg");
}

#[rstest]
fn holes_are_drawn(#[values("solve", "count", "count --list")] question: &str) {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&format!("lattice {question} 1x3 --holes 010 --svg out.svg")).status, 0);
    assert!(sandbox.read("out.svg").contains("M20 0m1 1h18v18h-18z"));
}

#[cfg(unix)]
#[test]
fn a_link_named_svg_leads_to_no_other_file() {
    let sandbox = Sandbox::new().with("notes.txt", "precious");
    std::os::unix::fs::symlink("notes.txt", sandbox.path("out.svg")).unwrap();
    assert_eq!(
        (sandbox.run("lattice solve 5 --svg out.svg").status, sandbox.read("notes.txt")),
        (2, "precious".into())
    );
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_picture() {
    let sandbox = Sandbox::new().with("out.svg", "earlier");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" lattice solve 50 --brief --svg out.svg";
    let mut shell = std::process::Command::new("sh");
    let ended = shell
        .args(["-c", script])
        .arg(&sandbox.program)
        .current_dir(&sandbox.folder)
        .output()
        .unwrap();
    assert_eq!((ended.status.code(), sandbox.read("out.svg")), (Some(2), "earlier".into()));
}

#[rstest]
#[case("lattice solve 19", json!({"rows": 19, "columns": 19, "depth": 9, "potentials": 3363}))]
#[case("lattice theorem", json!({"from_side": 23, "depth": 11, "potentials": 19_601}))]
fn a_certificate_can_be_taken_away(#[case] command: &str, #[case] expected: Value) {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&format!("{command} --certificate out.json")).status, 0);
    let mut certificate: Value = serde_json::from_str(&sandbox.read("out.json")).unwrap();
    certificate["potentials"] = certificate["potentials"].as_array().unwrap().len().into();
    assert_eq!(certificate, expected);
}

#[test]
fn every_command_has_an_example_that_runs() {
    let commands = [
        "lights solve",
        "lights self-solving",
        "lights nullity",
        "lattice solve",
        "lattice count",
        "lattice check",
        "lattice theorem",
        "ormat solve",
        "ormat count",
        "ormat census",
        "steps",
    ];
    for command in commands {
        let help = run(&format!("{command} --help")).out;
        let example = help.lines().find_map(|line| line.strip_prefix("  gridproof ")).unwrap();
        assert!(example.starts_with(command) && run(example).status == 0, "{example}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("lattice solve 3000").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[rstest]
fn arguments_cannot_steer_the_terminal(
    #[values("ormat solve", "lattice solve", "verify")] command: &str,
) {
    let sandbox = Sandbox::new();
    let ended = sandbox
        .command(&format!("{command} a\x1b[2Jb"))
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(!String::from_utf8(ended.stderr).unwrap().contains("\x1b[2J"));
}
