//! Gherkin behaves as it does in any Cucumber, however the file was saved.

use gridproof::spec::{Filter, Options, Run, Scope, Source, Status, Suite, Verdict};
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{load, run, scenario};

const FEATURE: &str = r#"# A comment
@all
Feature: Everything at once
  Rules of thumb are prose. Examples too, and Scenarios.
  @someone wrote this line.

  When a stone is placed, it covers five points.
  But not at the edge: there it covers four.

  Background:
    Given a 5×5 lattice

  Scenario: Loose
    * it needs 7 stones

  @X1 @corrected
  Rule: Named
    Background:
      When I swap the stone at row 1, column 1

    Scenario Outline: Row <k> <remark>
      Then it has 1 white stone
      But it needs <k> stones

      Examples:
        | k | remark |
        # between rows
        | 7 | a \| b |

      @wrong
      Examples: Too few
        | k |

        | 6 |

    Example: Docstring
      The given of the background is replaced.

      Given the template:
        """
        ###
        ###
        ##.
        """
      Then it needs 4 overlays
"#;

fn results(run: &Run) -> Vec<(usize, String, Verdict)> {
    run.cases().map(|(case, outcome)| (case.line, case.name.clone(), outcome.verdict())).collect()
}

#[test]
fn cases_have_their_own_lines_names_and_verdicts() {
    let run = run(FEATURE);
    let expected = [
        (13, "Loose", Verdict::Passed),
        (28, "Row 7 a | b", Verdict::Passed),
        (34, "Row 6 <remark>", Verdict::Failed),
        (36, "Docstring", Verdict::Passed),
    ];
    assert_eq!(
        results(&run),
        expected.map(|(line, name, verdict)| (line, name.to_owned(), verdict))
    );
    assert_eq!(run.cases().nth(1).unwrap().0.values.as_deref(), Some("k = 7, remark = a | b"));
    let claims: Vec<_> =
        run.claims().iter().map(|claim| (claim.id, claim.name, claim.status())).collect();
    assert_eq!(claims, [(None, "Loose", Status::Confirmed), (Some("X1"), "Named", Status::Failed)]);
    assert!(
        run.features()[0]
            .gherkin
            .description
            .as_ref()
            .unwrap()
            .contains("this line.\n\nWhen a stone")
    );
}

#[rstest]
#[case::byte_order_mark(format!("\u{feff}{FEATURE}").into_bytes())]
#[case::utf16_le(format!("\u{feff}{FEATURE}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::utf16_be(format!("\u{feff}{FEATURE}").encode_utf16().flat_map(u16::to_be_bytes).collect())]
#[case::crlf(FEATURE.replace('\n', "\r\n").into_bytes())]
#[case::cr(FEATURE.replace('\n', "\r").into_bytes())]
#[case::tabs(FEATURE.replace("  ", "\t").into_bytes())]
#[case::no_break_spaces(FEATURE.replace(' ', "\u{a0}").into_bytes())]
#[case::trailing_spaces(FEATURE.replace('\n', " \t\n").into_bytes())]
#[case::no_final_newline(FEATURE.trim_end().into())]
#[case::media_type(FEATURE.replacen("\"\"\"", "\"\"\"text", 1).into_bytes())]
#[case::backticks(FEATURE.replace("\"\"\"", "```").into_bytes())]
fn every_way_of_saving_gives_one_result(#[case] bytes: Vec<u8>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let saved = Suite::new(vec![Source::read(file.path()).unwrap()]).unwrap();
    assert_eq!(results(&saved.run(&Options::default())), results(&run(FEATURE)));
}

#[rstest]
#[case(Some("@all"), None, &[13, 28, 34, 36])]
#[case(Some("@X1 and not @wrong"), None, &[28, 36])]
#[case(None, Some("^Row 6|Loose"), &[13, 34])]
#[case(Some("not @wrong"), Some("Named"), &[28, 36])]
#[case(Some("@missing"), None, &[])]
fn filters(#[case] tags: Option<&str>, #[case] name: Option<&str>, #[case] lines: &[usize]) {
    let filter = Filter {
        tags: tags.map(|tags| tags.parse().unwrap()),
        name: name.map(|name| name.parse().unwrap()),
        ..Filter::default()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, FEATURE).unwrap();
    let selected = Suite::load_selected(&[file.path().into()], &filter).ok();
    let selected: Option<Vec<usize>> =
        selected.map(|suite| suite.cases().iter().map(|case| case.line).collect());
    assert_eq!(selected.as_deref(), Some(lines).filter(|lines| !lines.is_empty()));
}

#[rstest]
#[case("They need 7 stones.")]
#[case("Sometimes it cannot be solved")]
#[case("If you press the corners\nthen the middle goes dark.")]
#[case("Given any board, chase the lights.\nThen look at the last row.")]
#[case("> Then it needs 6 stones")]
#[case("Write `Then it needs 6 stones` to see it fail.")]
#[case("```\nThen it needs 6 stones\n```")]
#[case("| a | table |\n|---|---|")]
#[case("```\n#.#\n.#.\n```\n## A heading")]
fn ordinary_prose_is_kept(#[case] prose: &str) {
    let suite = load(&format!(
        "Feature: F\n{prose}\n# A comment\nScenario: S\nGiven a 1×1 lattice\nThen it needs 1 stone"
    ));
    assert_eq!(suite.unwrap().features()[0].gherkin.description.as_deref(), Some(prose));
}

#[test]
fn a_claim_that_ran_in_part_says_so() {
    let run =
        load(FEATURE).unwrap().retain(|case| case.line != 34).unwrap().run(&Options::default());
    let claims: Vec<_> =
        run.claims().iter().map(|claim| (claim.status(), claim.is_partial)).collect();
    assert_eq!(claims, [(Status::Confirmed, false), (Status::Corrected, true)]);
}

#[rstest]
#[case("fr", "Fonctionnalité", "Scénario", "Soit ", "Alors ")]
#[case("de", "Funktionalität", "Szenario", "Angenommen ", "Dann ")]
#[case("ru", "Функция", "Сценарий", "Дано ", "Тогда ")]
#[case("ja", "機能", "シナリオ", "前提", "ならば")]
#[case("hi", "रूप लेख", "परिदृश्य", "अगर ", "तब ")]
fn keywords_may_be_in_any_language(
    #[case] language: &str,
    #[case] feature: &str,
    #[case] scenario: &str,
    #[case] given: &str,
    #[case] then: &str,
) {
    let scenario =
        |stones| format!("{scenario}: S\n{given}a 5×5 lattice\n{then}it needs {stones} stones\n");
    let run = run(&format!("# language: {language}\n{feature}: F\n{}{}", scenario(7), scenario(6)));
    let verdicts: Vec<Verdict> = run.cases().map(|case| case.1.verdict()).collect();
    assert_eq!(verdicts, [Verdict::Passed, Verdict::Failed]);
}

#[rstest]
#[case("", "a 5×5 lattice", None, "1 board, 5×5")]
#[case("", "every square lattice from 5×5 up", None, "every square from 5×5 up")]
#[case("", "every lattice with 7 rows, from 4 columns up", None, "every length from 4 up")]
#[case(
    "",
    "every lattice with 7 rows\nAnd only sizes where n > 3",
    None,
    "every length where n > 3"
)]
#[case(
    "@complete",
    "every square lattice from 5×5 to 9×9",
    Some(Scope::Complete),
    "5 boards, the largest 9×9"
)]
#[case(
    "@sampled",
    "a 5×5 lattice\nWhen I take each minimum cover",
    Some(Scope::Sampled),
    "22 boards, the largest 5×5"
)]
#[case(
    "@sampled",
    "a 5×5 lattice\nThen it has 22 minimum covers",
    Some(Scope::Sampled),
    "1 board, 5×5"
)]
fn a_claim_says_how_far_it_was_tested(
    #[case] tag: &str,
    #[case] given: &str,
    #[case] scope: Option<Scope>,
    #[case] tested: &str,
) {
    let run = run(&format!(
        "Feature: F\n@M1 {tag}\nRule: R\nSource (Part one): Seven\nat least.\n\nScenario: S\nGiven {given}\nThen it needs at least 7 stones"
    ));
    let (claim, citation) = (&run.claims()[0], run.claims()[0].citation().unwrap());
    assert_eq!(
        (claim.status(), claim.scope(), claim.tested().to_string()),
        (Status::Confirmed, scope, tested.into())
    );
    assert_eq!([citation.section, citation.says], ["Part one", "Seven at least."]);
}

#[rstest]
#[case::undecided("Given a 60×60 lattice\nThen it has 1 minimum cover", None)]
#[case::refused("Given a 5×5 lattice\nThen it is solvable", None)]
#[case::asked("Given a 5×5 lattice\nThen it needs ? stones", None)]
#[case::false_throughout("Given a 5×5 lattice\nThen it needs 6 stones", Some(Scope::Complete))]
fn only_what_was_decided_is_complete(#[case] steps: &str, #[case] scope: Option<Scope>) {
    assert_eq!(
        run(&format!("Feature: F\n@M1 @complete\nRule: R\nScenario: S\n{steps}")).claims()[0]
            .scope(),
        scope
    );
}

#[test]
fn a_claim_is_refuted_only_if_all_its_scenarios_are() {
    let wrong = "Scenario: Wrong\nGiven a 5×5 lattice\nThen it needs 6 stones\n";
    let right = "Scenario: Right\nGiven a 5×5 lattice\nThen it needs 7 stones\n";
    let text = format!(
        "Feature: F\n@refuted\n{wrong}@M1 @refuted\nRule: A\n{wrong}@M2 @complete\nRule: B\n@refuted\n{wrong}{right}"
    );
    let run =
        load(&text).unwrap().retain(|case| case.is_refuted()).unwrap().run(&Options::default());
    let claims: Vec<_> = run.claims().iter().map(|claim| (claim.status(), claim.scope())).collect();
    assert_eq!(
        claims,
        [(Status::Refuted, None), (Status::Refuted, None), (Status::Confirmed, None)]
    );
}

#[rstest]
#[case::rules_of_dashes("Scenario: S\nGiven a 1×1 lattice\nThen it needs 1 stone\n# -----\n#\n")]
#[case::a_rows_comment(
    "Scenario: S\nGiven a 1×<n> lattice\nThen it needs 1 stone\nExamples:\n| n |\n| 3 |  # one\n# | 4 |"
)]
#[case::a_fence_of_four(
    "````text\n```\nThen it needs 6 stones\n````\nScenario: S\nGiven a 1×1 lattice\nThen it needs 1 stone"
)]
#[case::a_markdown_table(
    "Scenario: Add a 3x3 lattice\n| n | k |\n|---|---|\n| 3 | 3 |\n\nGiven a 3×3 lattice\nThen it needs 3 stones"
)]
#[case::a_comparison(
    "Scenario: S\nGiven every square lattice up to 9×9\nAnd only sizes where n <= <most>\nThen it needs n stones\nExamples:\n| most |\n| 4 |"
)]
#[case::a_header_in_a_docstring(
    "Scenario: S\n  Then the note reads:\n    \"\"\"\n    Rule: two\n    \"\"\""
)]
#[case::an_optional_phrase("Scenario: S\nThen it wins\nAnd it wins in exactly one move")]
#[case::a_wrapped_list(
    "- one thing\n  and another\nScenario: S\nGiven a 1×1 lattice\nThen it needs 1 stone"
)]
fn ordinary_gherkin_passes(#[case] text: &str) {
    assert_eq!(run(&format!("Feature: F\n{text}")).verdict(), Verdict::Passed);
}

#[cucumber::then("the note reads:")]
fn note(_: &mut gridproof::GridWorld, step: &cucumber::gherkin::Step) {
    assert_eq!(step.docstring.as_deref().map(str::trim), Some("Rule: two"));
}

#[cucumber::then(expr = "it wins( in exactly one move)")]
fn wins(_: &mut gridproof::GridWorld) {}

#[test]
fn each_document_lists_all_its_claims_and_each_names_its_source() {
    let run = Suite::load(&[])
        .unwrap()
        .retain(|case| case.scenario == 0 && case.example.is_none_or(|at| at == (0, 1)));
    let run =
        run.unwrap().run(&Options { timeout: std::time::Duration::ZERO, ..Options::default() });
    let mut cited = 0;
    for claim in
        run.claims().iter().filter(|claim| claim.feature.source.folder.document().is_some())
    {
        let listing = format!("\n- [{}]", claim.id.unwrap());
        assert!(claim.feature.source.folder.introduction.contains(&listing), "{listing}");
        cited += usize::from(claim.citation().is_some());
    }
    assert_eq!(cited, 47);
}

#[test]
fn results_stay_with_their_rows_in_a_long_table() {
    let rows: String = (1..=1000usize)
        .map(|n| format!("|{n}|{}|\n", if n == 777 { 0 } else { n.div_ceil(3) }))
        .collect();
    let run = run(&format!(
        "{}\n{rows}",
        scenario("Given a 1×<n> lattice | Then it needs <k> stones | Examples: | |n|k|")
    ));
    let failed: Vec<_> = run
        .cases()
        .filter(|case| case.1.stop().is_some())
        .map(|case| case.0.values.clone())
        .collect();
    assert_eq!((failed, run.count(Verdict::Passed)), (vec![Some("n = 777, k = 0".into())], 999));
}

#[test]
fn no_shuffle_of_lines_makes_the_loader_panic() {
    let mut rng = fastrand::Rng::with_seed(12);
    let lines: Vec<&str> = FEATURE.lines().collect();
    let mut loaded = 0;
    for _ in 0..2000 {
        let mut text = lines.clone();
        for _ in 0..rng.usize(1..4) {
            let (line, other) = (rng.usize(..text.len()), *rng.choice(&lines).unwrap());
            text[line] = &other[..other.floor_char_boundary(rng.usize(..2 * other.len() + 1))];
        }
        match load(&text.join("\n")) {
            Ok(_) => loaded += 1,
            Err(problems) => assert!(problems.to_string().contains("test.feature")),
        }
    }
    assert!((100..1900).contains(&loaded), "{loaded}");
}
