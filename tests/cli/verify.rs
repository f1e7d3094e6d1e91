use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::json;

use crate::{Sandbox, run};

const MINE: &str = "\
Feature: Mine <&>
  Scenario: Small \"board\" \x1b[2J
    Given a 3×3 lattice
    Then it needs 3 stones

  @M1
  Rule: Paths
    Scenario Outline: <b> & co
      Given a 1×<n> lattice
      Then it needs <stones> stones

      Examples:
        | n | stones |
        | 3 | 1      |
        | 6 | 3      |

  @M2
  Rule: Out of reach
    Scenario: Huge
      Given a 60×60 lattice
      Then it has 1 minimum cover
";

fn mine() -> Sandbox {
    Sandbox::new().with("mine.feature", MINE)
}

#[test]
fn the_built_in_claims_hold_from_any_folder() {
    let ended = run("verify --format json");
    let report = ended.json();
    let verdicts = report["claims"]
        .as_array()
        .unwrap()
        .iter()
        .map(|claim| format!("{} {}", claim["id"], claim["verdict"]).replace('"', ""));
    let ids = [("L", 8), ("D", 18), ("O", 21), ("B", 10)]
        .into_iter()
        .flat_map(|(letter, last)| (1..=last).map(move |n| format!("{letter}{n}")));
    let expected = ids.map(|id| {
        format!(
            "{id} {}",
            if ["D5", "D17"].contains(&id.as_str()) { "corrected" } else { "confirmed" }
        )
    });
    let verdicts: std::collections::BTreeSet<String> = verdicts.collect();
    assert!({ expected }.all(|verdict| verdicts.contains(&verdict)), "{verdicts:?}");
    assert_eq!((ended.status, &report["failed"]), (0, &json!(0)));
    let claim = |id: &str| {
        report["claims"].as_array().unwrap().iter().find(|claim| claim["id"] == id).unwrap()
    };
    let provenance = |id: &str| json!([claim(id)["source"]["document"], claim(id)["scope"]]);
    assert_eq!(
        ["D12", "L8", "B3"].map(provenance),
        [
            json!(["Lattice puzzle", "complete"]),
            json!([
                "Find number of solutions to special \"Lights Out!\" puzzle scenarios",
                "sampled"
            ]),
            json!([null, "complete"]),
        ]
    );
    assert_eq!(
        ended.err,
        "These were the built-in features. Name files or folders to run your own.\n"
    );
}

#[test]
fn a_bare_verify_warns_of_the_folder_that_it_did_not_run() {
    let ended = Sandbox::new().with("features/mine.feature", MINE).run("verify -t @D2");
    assert!(
        ended.status == 0 && ended.err.contains("NOT the ones in the features/ folder"),
        "{}",
        ended.err
    );
}

#[test]
fn corrections_stand_out() {
    let expected = "\
The lattice puzzle
  ✓ D12 19×19 needs 84 stones (complete: 2 boards, the largest 19×19)
  ≠ D5  CORRECTED: The 84 stones of 19×19 need no search: a pattern and four small corners give them (complete: 89 boards, the largest 1000×1000)

2 claims of the sources: 1 confirmed, 1 corrected (2 complete)
8 scenarios: 8 passed, 0 failed
";
    let sandbox = Sandbox::new();
    let ended = sandbox.command("verify --tags").arg("@D5 or @D12").output().unwrap();
    assert_eq!(String::from_utf8(ended.stdout).unwrap(), expected);
}

#[test]
fn a_failure_shows_where_what_was_claimed_and_what_was_computed() {
    let expected = "\
mine.feature
  ✓ Small \"board\" ␛[2J (1 board, 3×3)
  ✗ M1  FAILED: Paths (2 boards, the largest 1×6)
  ? M2  UNDECIDED: Out of reach (no board)

FAILED <b> & co (n = 6, stones = 3)
  at mine.feature:10, with the example at line 15
  claimed:   it needs 3 stones
  computed:  2 stones

  A best answer: 2 stones; waste 4, a diamond for each unit
  · ● · · ● ·

UNDECIDED Huge
  at mine.feature:21
  claimed:   it has 1 minimum cover
  undecided: the job needs more than its memory budget of 3072 MiB

2 claims: 1 failed, 1 undecided
4 scenarios: 2 passed, 1 failed, 1 undecided
";
    assert_eq!(mine().run("verify mine.feature").all(), (1, expected, ""));
}

#[rstest]
#[case("--name Small", 0)]
#[case("--tags @M1", 1)]
#[case("--tags @M2", 3)]
#[case("--tags M2", 2)]
#[case("--name (", 2)]
#[case("-t @M1", 1)]
#[case("--dry-run", 0)]
#[case(&format!("--tags {}@M1", "(".repeat(20_000)), 2)]
fn statuses(#[case] filter: &str, #[case] status: i32) {
    assert_eq!(mine().run(&format!("verify . {filter}")).status, status);
}

#[rstest]
#[case(":3", [1, 0, 0])]
#[case(":7", [1, 1, 0])]
#[case(":10", [1, 1, 0])]
#[case(":15", [0, 1, 0])]
#[case(":2:14", [2, 0, 0])]
#[case(" --fail-fast", [2, 1, 0])]
fn a_part_of_a_file_can_be_run(#[case] rest: &str, #[case] counts: [usize; 3]) {
    let report = mine().run(&format!("verify mine.feature{rest} --format json")).json();
    assert_eq!(json!([report["passed"], report["failed"], report["undecided"]]), json!(counts));
}

#[test]
fn a_scenario_may_wait_for_its_steps() {
    let waiting = "@wip\nScenario: Later\nGiven a torus\nThen all is well";
    let sandbox = Sandbox::new()
        .with("a.feature", format!("{}\n{waiting}", MINE.split("@M1").next().unwrap()));
    let status =
        |tags| sandbox.command("verify a.feature --tags").arg(tags).output().unwrap().status.code();
    assert_eq!([status("not @wip"), status("@wip")], [Some(0), Some(2)]);
}

#[test]
fn reports_go_to_files_beside_the_terminals() {
    let sandbox = mine();
    let ended = sandbox.run("verify mine.feature --format junit:a.xml --format cucumber-json:b.json --format pretty:c.txt");
    assert_eq!(ended.all(), sandbox.run("verify mine.feature").all());
    assert_eq!(
        roxmltree::Document::parse(&sandbox.read("a.xml"))
            .unwrap()
            .root_element()
            .attribute("tests"),
        Some("4")
    );
    let features: serde_json::Value = serde_json::from_str(&sandbox.read("b.json")).unwrap();
    let ends = features[0]["elements"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| json!([case["tags"][0]["name"], case["steps"][1]["result"]["status"]]));
    assert_eq!(
        ends.collect::<serde_json::Value>(),
        json!([[null, "passed"], ["@M1", "passed"], ["@M1", "failed"], ["@M2", "failed"]])
    );
    assert!(
        sandbox.read("c.txt").contains("✘  Then it needs 3 stones"),
        "{}",
        sandbox.read("c.txt")
    );
    assert_eq!(sandbox.run("verify mine.feature --format junit:mine.feature").status, 2);
    assert_eq!(sandbox.read("mine.feature"), MINE);
}

#[test]
fn github_gets_an_annotation_for_each_failure() {
    let out = mine().run("verify mine.feature --format github").out;
    let places: Vec<&str> = out
        .lines()
        .filter_map(|line| line.strip_prefix("::error ")?.split(",title").next())
        .collect();
    assert_eq!(places, ["file=mine.feature,line=15", "file=mine.feature,line=21"]);
    assert!(out.ends_with("4 scenarios: 2 passed, 1 failed, 1 undecided\n"));
}

#[test]
fn junit_names_are_unique() {
    let rule = |name| {
        format!("Rule: {name}\nScenario: Small\nGiven a 1×1 lattice\nThen it needs 1 stone\n")
    };
    let feature = format!("Feature: F\n{}", ["A", "B", "B"].map(rule).concat());
    let xml = Sandbox::new().with("a.feature", feature).run("verify a.feature --format junit").out;
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document
        .descendants()
        .filter(|node| node.has_tag_name("testcase") && node.has_attribute("time"));
    let names: Vec<_> =
        cases.map(|case| ["classname", "name"].map(|key| case.attribute(key).unwrap())).collect();
    assert_eq!(names, [["F", "Small"], ["F", "B: Small"], ["F", "Small at a:11"]]);
}

#[rstest]
#[case("", "", true)]
#[case("NO_COLOR", "1", false)]
fn colour_can_be_forced_and_refused(
    #[case] name: &str,
    #[case] value: &str,
    #[case] coloured: bool,
) {
    let sandbox = mine();
    let mut command = sandbox.command("verify mine.feature");
    command
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .envs([(name, value)].into_iter().filter(|pair| !pair.0.is_empty()));
    assert_eq!(command.output().unwrap().stdout.contains(&0x1b), coloured);
}

#[test]
fn junit_has_a_case_for_each_scenario_and_row() {
    let ended = mine().run("verify mine.feature --format junit");
    let document = roxmltree::Document::parse(&ended.out).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let cases: Vec<_> = cases
        .map(|case| {
            (
                case.attribute("name").unwrap(),
                case.first_element_child().map(|child| child.tag_name().name()),
            )
        })
        .collect();
    let expected = [
        ("Small \"board\" ␛[2J", None),
        ("<b> & co (n = 3, stones = 1)", None),
        ("<b> & co (n = 6, stones = 3)", Some("failure")),
        ("Huge", Some("error")),
    ];
    assert_eq!((ended.status, cases), (1, expected.to_vec()));
    let totals = ["tests", "failures", "errors"]
        .map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(totals, ["4", "1", "1"]);
}

#[test]
fn a_problem_points_into_its_line_and_no_format_reads_as_a_pass() {
    let sandbox = Sandbox::new().with(
        "typo.feature",
        "Feature: F\n  Scenario: S\n    Given a 5×5 lattice\n    Then it neds 6 stones\n",
    );
    let expected = "\
error: no step reads `it neds 6 stones`
 --> typo.feature:4:5
  |
4 |     Then it neds 6 stones
  |     ^^^^^^^^^^^^^^^^^^^^^
  |
  = help: the nearest step is `it needs {amount} stone(s)`, as in `it needs 84 stones`
          it means: That many stones make a cover, and no fewer do.
";
    assert_eq!(sandbox.run("verify typo.feature").all(), (2, "", expected));
    let report = sandbox.run("verify typo.feature --format json").json();
    assert_eq!(
        (&report["passed"], &report["failed"], &report["problems"][0]["line"]),
        (&json!(0), &json!(1), &json!(4))
    );
    let xml = sandbox.run("verify typo.feature --format junit").out;
    assert_eq!(
        roxmltree::Document::parse(&xml).unwrap().root_element().attribute("errors"),
        Some("1")
    );
}

#[rstest]
#[case("verify empty", "empty: there is no .feature file in this folder")]
#[case("verify missing", "missing: No such file or directory (os error 2)")]
#[case("verify mine.feature --tags @none", "no scenario is selected, so nothing would be proved")]
#[case(
    "verify notepad",
    "notepad/mine.feature.txt: this file would not be run: end its name in .feature"
)]
#[case(
    "verify latin.feature",
    "latin.feature: line 2 is not text in UTF-8 or UTF-16: save the file as UTF-8"
)]
#[case("verify huge.feature", "huge.feature: a feature file may be at most 4 MiB")]
fn nothing_to_run_is_no_pass(#[case] command: &str, #[case] message: &str) {
    let sandbox = mine()
        .with("empty/notes.md", "")
        .with("notepad/mine.feature.txt", MINE)
        .with("latin.feature", b"Feature: F\n5\xd75")
        .with("huge.feature", vec![b'#'; (4 << 20) + 1]);
    assert_eq!(sandbox.run(command).all(), (2, "", format!("error: {message}\n").as_str()));
}

#[test]
fn every_example_that_steps_prints_passes() {
    let (listed, text) = (run("steps --format json").json(), run("steps").out);
    let mut feature = String::from("Feature: Examples\n");
    for step in listed.as_array().unwrap() {
        let [keyword, pattern, meaning, example, scenario] =
            ["keyword", "pattern", "meaning", "example", "scenario"]
                .map(|key| step[key].as_str().unwrap());
        assert!(text.contains(&format!(
            "{keyword} {pattern}\n    {meaning}\n      {}\n",
            scenario.replace('\n', "\n      ")
        )));
        assert!(!example.is_empty() && scenario.contains(example));
        feature += &format!("Scenario: {pattern}\n{scenario}\n");
    }
    let report =
        Sandbox::new().with("all.feature", feature).run("verify all.feature --format json").json();
    assert_eq!(
        (&report["passed"], &report["failed"]),
        (&json!(listed.as_array().unwrap().len()), &json!(0))
    );
}

/// The manual's and the README's features are run as they stand, and again once they are filled in.
#[rstest]
fn the_documented_features_pass(
    #[values("README.md", "docs/src/manual/add-a-scenario.md")] page: &str,
) {
    let text = std::fs::read_to_string(page).unwrap();
    let blocks: Vec<&str> =
        text.split("```gherkin\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let header = if block.contains("Feature:") { "" } else { "Feature: F\n" };
        let sandbox = Sandbox::new().with("page.feature", format!("{header}{block}"));
        for command in ["verify page.feature --fill", "verify page.feature"] {
            let ended = sandbox.run(command);
            assert_eq!(ended.status, 0, "{}{}", ended.out, ended.err);
        }
    }
}
