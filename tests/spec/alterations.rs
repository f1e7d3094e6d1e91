//! Every assertion in the shipped features can fail: alter one thing in it, and its scenario must.

use std::ops::Range;
use std::sync::LazyLock;

use cucumber::gherkin::{Scenario, StepType};
use gridproof::grid::Size;
use gridproof::spec::{Case, Options, Source, Suite, Verdict};
use gridproof::steps::parameters::Condition;
use gridproof::steps::vocabulary::Call;
use gridproof::steps::{Fault, Number};
use pretty_assertions::assert_eq;
use regex::Regex;

/// A number next to one of these may be as true as the number itself.
const LOOSE: [&str; 7] = [
    "at least",
    "at most",
    "more than",
    "fewer than",
    "no cover with",
    "no pair of",
    "covered with",
];
const DECLINED: [&str; 6] = [
    "`about` takes",
    "finitely many sizes",
    "this could mean each size",
    "negative",
    "is no overlay",
    "describes no board",
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// A span of one line, and the text to put there.
#[derive(Clone, Debug)]
struct Edit {
    line: usize,
    span: Range<usize>,
    with: String,
}

/// Edits of which at least one must be caught. An exact value has one edit to each of its trials.
type Trial = Vec<Edit>;

#[test]
fn altering_any_number_board_or_example_cell_fails_its_scenario() {
    let options = Options::default();
    // The shipped features are in the numbered folders. A user's own are only run.
    let is_shipped = |source: &Source| {
        source.path["features/".len()..].starts_with(char::is_numeric)
            && source.folder.title != "features"
    };
    let sources: Vec<Source> = Source::built_in().into_iter().filter(is_shipped).collect();
    let survivors_of = |source: &Source| {
        let (trials, is_caught) = (trials(source), |edit: &Edit| is_caught(source, edit, &options));
        let survivors = trials.iter().filter(|trial| !trial.iter().any(is_caught));
        let survivors = survivors.map(|trial| format!("{}: {:?}", source.path, trial[0]));
        (trials.len(), survivors.collect::<Vec<_>>())
    };
    // Threads of our own, since the solvers need rayon's.
    let (tried, survivors): (Vec<usize>, Vec<Vec<String>>) = std::thread::scope(|scope| {
        let threads: Vec<_> =
            sources.iter().map(|source| scope.spawn(|| survivors_of(source))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).unzip()
    });
    assert_eq!(survivors.concat(), [""; 0]);
    assert!(tried.iter().sum::<usize>() > 1000, "only {tried:?} alterations were tried");
}

/// What is `@refuted` is false already, and stays so when altered.
fn trials(source: &Source) -> Vec<Trial> {
    let suite =
        Suite::new(vec![source.clone()]).unwrap().retain(|case| !case.is_refuted()).unwrap();
    let (lines, mut seen, mut trials) =
        (source.text.lines().collect::<Vec<_>>(), Vec::new(), Vec::new());
    for case in suite.cases() {
        let scenario = suite.features()[0].scenario(case);
        for call in &case.calls {
            if !seen.contains(&call.line()) {
                seen.push(call.line());
                trials.extend(step_trials(call, &lines));
            }
        }
        trials.extend(example_trials(case, scenario, &lines));
    }
    trials
}

/// The altered scenario must run and be found false. A refusal counts only where the new number
/// makes a statement that the vocabulary declines to judge, such as `about 3.4 × 11⁷`.
fn is_caught(source: &Source, edit: &Edit, options: &Options) -> bool {
    let is_declined = |message: &str| DECLINED.iter().any(|words| message.contains(words));
    let mut lines: Vec<String> = source.text.lines().map(String::from).collect();
    lines[edit.line - 1].replace_range(edit.span.clone(), &edit.with);
    let suite = match Suite::new(vec![Source::new(&source.path, &lines.join("\n"))]) {
        Ok(suite) => suite,
        Err(refusal) => return is_declined(&refusal.0[0].message),
    };
    let is_row = suite.cases().iter().any(|case| case.line == edit.line);
    let step_lines = suite.cases().iter().flat_map(|case| &case.calls).map(|call| call.line());
    let step_line = step_lines.filter(|&line| line <= edit.line).max();
    let affected = suite.retain(|case| match is_row {
        true => case.line == edit.line,
        false => !case.is_refuted() && case.calls.iter().any(|call| Some(call.line()) == step_line),
    });
    let run = affected.unwrap().run(options);
    if run.verdict() == Verdict::Passed {
        return run.cases().all(|(case, _)| says_the_same(case, source));
    }
    run.cases().filter_map(|case| case.1.stop()).any(|stop| match &stop.fault {
        Fault::False(_) => true,
        Fault::Refused(reason) => is_declined(reason),
        Fault::Asked(_) | Fault::Undecided(_) | Fault::Broken(_) => false,
    })
}

/// On the lengths that a scenario keeps, rounding can hide a change in a formula. Then the altered
/// claim is the same claim, as working out both formulas at each length shows.
fn says_the_same(altered: &Case, source: &Source) -> bool {
    let formula = |case: &Case| {
        let [given, condition, claim] = &case.calls[..] else { return None };
        let (rows, from) =
            given.text().strip_prefix("every lattice with ")?.split_once(" rows, from ")?;
        let lengths = from.strip_suffix(" columns up")?.parse::<usize>().ok()?..1000;
        let condition: Condition =
            condition.text().strip_prefix("only sizes where ")?.parse().ok()?;
        let formula: Number =
            claim.text().strip_prefix("it needs ")?.strip_suffix(" stones")?.parse().ok()?;
        let sizes = lengths.flat_map(|length| Size::new(rows.parse().unwrap_or(0), length));
        let values =
            sizes.filter(|&size| condition.holds(size) == Ok(true)).map(|size| formula.value(size));
        Some((values.collect::<Vec<_>>(), claim.text().to_owned()))
    };
    formula(altered).is_some_and(|(values, text)| {
        let suite = Suite::new(vec![source.clone()]).unwrap();
        let original =
            suite.cases().iter().find(|case| case.line == altered.line).and_then(formula);
        original.is_some_and(|original| original.0 == values && original.1 != text)
    })
}

fn step_trials(call: &Call, lines: &[&str]) -> Vec<Trial> {
    let step = &call.step;
    let (line, text) = (step.position.line, lines[step.position.line - 1]);
    let data = step.docstring.iter().flat_map(|data| line + 2..line + 1 + data.lines().count());
    let holds_numbers = text.contains("equations") || text.contains("the addmat is:");
    let data = data.flat_map(|line| {
        if holds_numbers { digits(line, lines[line - 1]) } else { flips(line, 0, lines[line - 1]) }
    });
    if call.definition.ty != StepType::Then {
        // A given board is an input. Its neighbours may share its answer, but not all of them.
        return Some(data.collect::<Trial>())
            .filter(|trial| !trial.is_empty())
            .into_iter()
            .collect();
    }
    let is_loose = LOOSE.iter().any(|words| text.contains(words));
    data.map(|edit| vec![edit]).chain(numbers(line, 0, text, is_loose)).collect()
}

fn example_trials(case: &Case, outline: &Scenario, lines: &[&str]) -> Vec<Trial> {
    let Some((table, _)) = case.example else { return Vec::new() };
    let (names, row) =
        (&outline.examples[table].table.as_ref().unwrap().rows[0], lines[case.line - 1]);
    let bars: Vec<usize> = row.match_indices('|').map(|bar| bar.0).collect();
    let own_calls = &case.calls[case.calls.len() - outline.steps.len()..];
    let mut trials = Vec::new();
    for (name, bars) in names.iter().zip(bars.windows(2)) {
        let (start, cell) = (bars[0] + 1, &row[bars[0] + 1..bars[1]]);
        let steps = outline.steps.iter().zip(own_calls);
        let users: Vec<StepType> = steps
            .filter(|(step, _)| step.value.contains(&format!("<{name}>")))
            .map(|(_, call)| call.definition.ty)
            .collect();
        if users.contains(&StepType::Then) {
            trials.extend(numbers(case.line, start, cell, false));
        } else if cell.contains('/') {
            trials.push(flips(case.line, start, cell));
        } else if let Some((rows, _)) = cell.split_once('×') {
            let side = rows.trim().parse::<usize>().unwrap();
            let square = |side| Edit {
                line: case.line,
                span: start..bars[1],
                with: format!("{side}×{side}"),
            };
            trials.push(vec![square(side - 1), square(side + 1)]);
        } else if !users.is_empty() {
            trials.extend(
                Some(numbers(case.line, start, cell, true).concat())
                    .filter(|trial| !trial.is_empty()),
            );
        }
    }
    trials
}

/// Each number one higher and one lower. A loose one may be moved as far as it takes.
fn numbers(line: usize, start: usize, text: &str, is_loose: bool) -> Vec<Trial> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9]+(?:[,.][0-9]+)*|[⁰¹²³⁴-⁹]+|\bno (?:cover)?").unwrap());
    let mut trials = Vec::new();
    for number in NUMBER.find_iter(text).filter(|number| number.as_str() != "no cover") {
        let (written, span) = (number.as_str(), number.start() + start..number.end() + start);
        let digit = |symbol: char| {
            symbol.to_digit(10).or(SUPERSCRIPTS.chars().position(|s| s == symbol).map(|d| d as u32))
        };
        let value = written
            .chars()
            .filter_map(digit)
            .fold(0u64, |value, digit| value * 10 + u64::from(digit));
        let spell = |digits: String| match written.split_once('.') {
            _ if written == "no " => digits + " ",
            Some((_, decimals)) if digits.len() > decimals.len() => {
                let (whole, decimals) = digits.split_at(digits.len() - decimals.len());
                format!("{whole}.{decimals}")
            }
            _ if written.is_ascii() => digits,
            _ => digits
                .bytes()
                .map(|b| SUPERSCRIPTS.chars().nth(usize::from(b - b'0')).unwrap())
                .collect(),
        };
        let edit = |digits: String| Edit { line, span: span.clone(), with: spell(digits) };
        let near = [Some(value + 1), value.checked_sub(1)]
            .into_iter()
            .flatten()
            .map(|value| edit(value.to_string()));
        if is_loose {
            let far = [
                (value + 5).to_string(),
                "0".into(),
                format!("{value}9"),
                "9".repeat(15),
                "9".repeat(200),
            ];
            trials.push(near.chain(far.map(edit)).collect());
        } else {
            trials.extend(near.map(|edit| vec![edit]));
        }
    }
    trials
}

/// Each cell of some boards, flipped.
fn flips(line: usize, start: usize, text: &str) -> Vec<Edit> {
    let flip = |(at, cell): (usize, &str)| Edit {
        line,
        span: start + at..start + at + 1,
        with: match cell {
            "0" => "1",
            "1" => "0",
            "#" => ".",
            _ => "#",
        }
        .into(),
    };
    text.match_indices(['0', '1', '#', '.']).map(flip).collect()
}

/// Each index in an equation, or entry in an addmat, one higher.
fn digits(line: usize, text: &str) -> Vec<Edit> {
    let raise = |(at, digit): (usize, &str)| Edit {
        line,
        span: at..at + 1,
        with: (digit.parse::<u8>().unwrap() + 1).to_string(),
    };
    text.split('=')
        .next()
        .unwrap()
        .match_indices(|symbol: char| symbol.is_ascii_digit())
        .map(raise)
        .collect()
}
