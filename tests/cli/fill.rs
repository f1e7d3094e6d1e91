//! `?`, and `verify --fill`.

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::json;

use crate::Sandbox;

const ASKED: &str = "\
Feature: Is it? # no
  Scenario: One board
    Given a 12×12 lattice
    # Why? Because.
    Then it needs ? stones
    And it has ? minimum covers
    And it needs 35 stones

  Scenario Outline: Rows <why>
    Given a <size> lattice
    Then it has <covers> minimum covers
    And it needs <k> stones
    And it has ? white stones

    Examples:
      | why  | size  | covers |  k |
      | one? | 12×12 | ?      |  ? | # both?
      | two  | 1×1   | 1      |  1 |
      | long | 14×14 | ?      | 47 |

  Scenario: A range
    Given every full template up to 5×5
    Then it has ? minimum covers in turn
";

const FILLED: &str = "\
Feature: Is it? # no
  Scenario: One board
    Given a 12×12 lattice
    # Why? Because.
    Then it needs 35 stones
    And it has 21,600 minimum covers
    And it needs 35 stones

  Scenario Outline: Rows <why>
    Given a <size> lattice
    Then it has <covers> minimum covers
    And it needs <k> stones
    And it has 0 white stones

    Examples:
      | why  | size  | covers  |  k |
      | one? | 12×12 | 21,600  | 35 | # both?
      | two  | 1×1   | 1       |  1 |
      | long | 14×14 | 540,360 | 47 |

  Scenario: A range
    Given every full template up to 5×5
    Then it has 1, 1, 2, 24, 1,344 minimum covers in turn
";

fn scenario(steps: &str) -> String {
    format!("Feature: F\nScenario: S\n{}\n", steps.replace(" | ", "\n"))
}

#[rstest]
#[case::plain(|text: &str| text.into())]
#[case::windows(|text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")).into_bytes())]
#[case::old_mac(|text: &str| text.replace('\n', "\r").into_bytes())]
#[case::utf16_le(|text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::utf16_be(|text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect())]
fn only_the_questions_change(#[case] saved: fn(&str) -> Vec<u8>) {
    let sandbox = Sandbox::new().with("a.feature", saved(ASKED));
    assert_eq!(sandbox.run("verify a.feature").status, 1);
    let ended = sandbox.run("verify a.feature --fill");
    assert_eq!((ended.status, ended.err.as_str()), (0, "Filled 7 answers in a.feature.\n"));
    assert_eq!(std::fs::read(sandbox.path("a.feature")).unwrap(), saved(FILLED));
    assert_eq!(sandbox.run("verify a.feature").status, 0);
}

#[rstest]
#[case("Given a 60×60 lattice | Then it has ? minimum covers", "", 3, "it is undecided")]
#[case("Given all 2×2 ormats | Then it needs ? overlays", "", 1, "it has several values")]
#[case(
    "Given a 1×1 lattice | Then it needs 2 stones | And it has ? minimum covers",
    "",
    1,
    "an earlier step stopped its scenario"
)]
#[case(
    "Given a 1×<n> lattice | Then it needs ? stones | Examples: | |n| | |1| | |4|",
    "",
    1,
    "the rows or scenarios that ask it have different answers"
)]
#[case(
    "Given a 1×<n> lattice | Then it needs ? stones | Examples: | |n| | |1| | |4|",
    ":7",
    1,
    "rows or scenarios that did not run ask it too"
)]
#[case(
    "Then 1 comes to 1 | @refuted | Scenario: T | Given a 1×1 lattice | Then it needs ? stones",
    ":7",
    1,
    "its step is tagged @refuted, and the answer would make it true"
)]
fn what_is_not_one_amount_stays(
    #[case] steps: &str,
    #[case] line: &str,
    #[case] status: i32,
    #[case] reason: &str,
) {
    let sandbox = Sandbox::new().with("a.feature", scenario(steps));
    let ended = sandbox.run(&format!("verify a.feature{line} --fill"));
    assert!(ended.err.ends_with(&format!("stays: {reason}.\n")), "{}", ended.err);
    assert_eq!((ended.status, sandbox.read("a.feature")), (status, scenario(steps)));
}

#[test]
fn a_number_that_someone_wrote_is_never_mended() {
    let steps = |covers| {
        scenario(&format!(
            "Given a 5×5 lattice | Then it has {covers} minimum covers | And it needs 6 stones"
        ))
    };
    let sandbox = Sandbox::new().with("a.feature", steps("?"));
    assert_eq!(
        (sandbox.run("verify a.feature --fill").status, sandbox.read("a.feature")),
        (1, steps("22"))
    );
}

/// The second input is a pipe, so the run cannot begin until the test has changed the first.
#[cfg(unix)]
#[test]
fn a_file_that_changed_meanwhile_is_left_alone() {
    let asked = scenario("Given a 5×5 lattice | Then it needs ? stones");
    let sandbox = Sandbox::new().with("a.feature", &asked);
    assert!(
        std::process::Command::new("mkfifo")
            .arg(sandbox.path("b.feature"))
            .status()
            .unwrap()
            .success()
    );
    let verify = sandbox.command("verify a.feature b.feature --fill").spawn().unwrap();
    let mut pipe = std::fs::File::create(sandbox.path("b.feature")).unwrap();
    let sandbox = sandbox.with("a.feature", format!("{asked}# An edit"));
    std::io::Write::write_all(&mut pipe, asked.replace('?', "7").as_bytes()).unwrap();
    drop(pipe);
    let ended = verify.wait_with_output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&ended.stderr),
        "a.feature is left as it was: it has changed since it was run.\n"
    );
    assert_eq!(
        (ended.status.code(), sandbox.read("a.feature")),
        (Some(1), format!("{asked}# An edit"))
    );
}

#[test]
fn json_has_every_value_and_the_terminal_counts_what_it_leaves_out() {
    let steps = "Given every lattice up to 1×100 | Then it needs ? stones | And it needs 1 stone";
    let sandbox = Sandbox::new().with("a.feature", scenario(steps));
    let (report, text) =
        (sandbox.run("verify a.feature --format json").json(), sandbox.run("verify a.feature").out);
    let values: Vec<String> = (1..=100usize).map(|length| length.div_ceil(3).to_string()).collect();
    let answer = &report["answers"][0];
    assert_eq!(
        json!([answer["path"], answer["line"], answer["values"]]),
        json!(["a.feature", 4, values])
    );
    assert_eq!(report["failures"][0]["sizes"].as_array().unwrap().len(), 97);
    assert!(
        text.contains("at 1×40, 14 stones\n             and 60 more\n")
            && text.contains("; and 89 more sizes\n"),
        "{text}"
    );
}

#[test]
fn one_value_is_not_written_where_a_list_must_stand() {
    let asked = scenario("Given a 5×5 lattice | Then it needs ? stones in turn");
    let sandbox = Sandbox::new().with("a.feature", &asked);
    assert_eq!(
        (sandbox.run("verify a.feature --fill").status, sandbox.read("a.feature")),
        (1, asked)
    );
}
