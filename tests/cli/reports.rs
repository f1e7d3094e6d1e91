//! Every format tells the truth, and no report costs the user a file.

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::{Value, json};

use crate::Sandbox;

const MIXED: &str = include_str!("mixed.feature");
const TRUE: &str = "Feature: F\nScenario: S\nGiven a 1×1 lattice\nThen it needs 1 stone\n";

fn mixed() -> Sandbox {
    Sandbox::new().with("a.feature", MIXED)
}

#[test]
fn cucumber_json_has_every_scenario_and_every_step() {
    let features = mixed().run("verify a.feature --format cucumber-json").json();
    let statuses = |scenario: &Value| {
        let steps = scenario["steps"].as_array().unwrap().iter();
        itertools::join(steps.map(|step| step["result"]["status"].as_str().unwrap()), " ")
    };
    let scenarios = features[0]["elements"].as_array().unwrap();
    assert_eq!(
        scenarios.iter().map(statuses).collect::<Vec<_>>(),
        [
            "passed passed",
            "passed failed skipped",
            "passed failed",
            "passed failed passed",
            "passed passed",
            "passed failed",
            "passed passed",
            "passed failed skipped"
        ]
    );
    assert_eq!(
        scenarios[6]["steps"][1]["name"],
        "it needs 6 stones (false, as @refuted expects: 7 stones)"
    );
}

#[test]
fn a_refuted_claim_is_refuted_everywhere() {
    let sandbox = mixed();
    let claim = &sandbox.run("verify a.feature -t @X1 --format json").json()["claims"][0];
    assert_eq!(
        json!([claim["verdict"], claim["scope"], claim["tested"]]),
        json!(["refuted", null, "1 board, 5×5"])
    );
    for (command, words) in [
        ("verify a.feature", "¬ X1  REFUTED: 5×5 needs 6 stones (1 board, 5×5)"),
        ("verify a.feature --format pretty", "That is false, as @refuted expects: 7 stones"),
        (
            "verify a.feature --format junit",
            "The last step is false, as @refuted expects: 7 stones",
        ),
        ("book a.feature", "1 claim: 1 refuted\n"),
    ] {
        let ended = sandbox.run(&format!("{command} -t @X1"));
        assert!(ended.status == 0 && ended.out.contains(words), "{}", ended.out);
    }
    assert!(
        sandbox.read("book/index.html").contains("badge refuted")
            && !sandbox.read("book/index.html").contains("badge confirmed")
    );
}

#[test]
fn pretty_marks_each_step_that_did_not_hold() {
    let text = mixed().run("verify a.feature --format pretty").out;
    let marked: Vec<&str> = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix('✘'))
        .map(|step| step.trim_start_matches(['>', ' ']))
        .collect();
    assert_eq!(
        marked,
        [
            "Then it needs 6 stones",
            "Then it has 1 minimum cover",
            "Then it needs ? stones",
            "Then it needs 3 stones",
            "Then it needs 2 stones"
        ]
    );
}

#[rstest]
#[case(
    "Feature: F\n::error::forged\n  ##[error]forged\nScenario: S\nGiven a 1×1 lattice\nThen ##[warning]forged"
)]
#[case("::stop-commands::forged")]
fn no_problem_carries_a_workflow_command(#[case] feature: &str) {
    let ended = Sandbox::new()
        .with("::notice::x/##[group].feature", feature)
        .run("verify ::notice::x --format github");
    let said = ended.out + &ended.err;
    assert!(said.starts_with("::error file=") && !said.contains("##["), "{said}");
    assert!(
        said.lines()
            .all(|line| !line.trim().starts_with("::") || line.starts_with("::error file=")),
        "{said}"
    );
}

#[rstest]
#[case("json:Makefile", "Makefile: this file exists and is not named .json, so it is left alone")]
#[case("json:.env", ".env: this file exists and is not named .json, so it is left alone")]
#[case(
    "junit:package.json",
    "package.json: this file exists and is not named .xml, so it is left alone"
)]
#[case("text:./mine.txt", "./mine.txt: this file is an input too, so it is left alone")]
#[case("json:new.txt --format junit:./new.txt", "./new.txt: two outputs would go to this one file")]
fn a_report_replaces_no_other_file(#[case] format: &str, #[case] message: &str) {
    let names = ["Makefile", ".env", "package.json", "mine.txt"];
    let sandbox = names.into_iter().fold(Sandbox::new(), |sandbox, name| sandbox.with(name, TRUE));
    let ended = sandbox.run(&format!("verify mine.txt --format {format}"));
    assert_eq!(ended.all(), (2, "", format!("error: {message}\n").as_str()));
    assert_eq!(names.map(|name| sandbox.read(name)), [TRUE; 4]);
}

#[test]
fn a_picture_never_replaces_its_board() {
    let sandbox = Sandbox::new().with("board.svg", "11/11");
    assert_eq!(
        (sandbox.run("ormat solve board.svg --svg board.svg").status, sandbox.read("board.svg")),
        (2, "11/11".into())
    );
}

#[cfg(unix)]
fn in_a_shell(sandbox: &Sandbox, line: &str) -> Option<i32> {
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", line])
        .env("G", &sandbox.program)
        .current_dir(&sandbox.folder)
        .output()
        .unwrap()
        .status
        .code()
}

#[cfg(unix)]
#[rstest]
fn a_stream_is_added_to(
    #[values(
        "/dev/stdout >>ci.log",
        "/dev/stderr 2>>ci.log",
        "/dev/fd/3 3>>ci.log",
        "ci.log >>ci.log"
    )]
    target: &str,
) {
    let sandbox = Sandbox::new().with("a.feature", TRUE).with("ci.log", "earlier\n");
    assert_eq!(
        in_a_shell(&sandbox, &format!("$G verify a.feature --format junit:{target}")),
        Some(0)
    );
    let log = sandbox.read("ci.log");
    assert!(log.starts_with("earlier\n") && log.ends_with("</testsuites>\n"), "{log}");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_no_half_file() {
    let sandbox = mixed();
    let status = in_a_shell(
        &sandbox,
        "trap '' XFSZ; ulimit -f 1; $G verify a.feature --format cucumber-json:new.json",
    );
    assert_eq!((status, std::fs::read_dir(&sandbox.folder).unwrap().count()), (Some(2), 1));
}

#[test]
fn boards_that_a_filter_drops_are_not_said_to_be_checked() {
    let steps = "Given every square lattice up to 12×12\nAnd only those that need 3 stones\nThen it has 10 minimum covers";
    let text = format!("Feature: F\n@M1\nRule: R\nScenario: S\n{steps}");
    let report =
        Sandbox::new().with("a.feature", text).run("verify a.feature --format json").json();
    assert_eq!(report["claims"][0]["tested"], "1 board, 3×3");
}
