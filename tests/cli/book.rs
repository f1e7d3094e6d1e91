use std::path::Path;

use pretty_assertions::assert_eq;
use regex::Regex;
use rstest::rstest;

use crate::Sandbox;

const TRUE: &str = "Feature: Mine\nScenario: S\nGiven a 5×5 lattice\nThen it needs 7 stones\n";

fn pages(folder: &Path) -> Vec<(std::path::PathBuf, String)> {
    let files = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let pages = files.filter(|file| file.extension().is_some_and(|extension| extension == "html"));
    pages.map(|page| (page.clone(), std::fs::read_to_string(page).unwrap())).collect()
}

fn assert_links_resolve(folder: &Path) -> usize {
    let (link, mut checked) = (Regex::new(r#"<(\w+) [^>]*?(?:href|src)="([^"]*)""#).unwrap(), 0);
    for (page, html) in pages(folder).into_iter().filter(|page| !page.0.ends_with("404.html")) {
        for found in link.captures_iter(&html) {
            if found[2].contains("//") {
                assert_eq!(&found[1], "a", "{} loads {}", page.display(), &found[2]);
                continue;
            }
            let (file, fragment) = found[2].split_once('#').unwrap_or((&found[2], ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_fragment = || {
                std::fs::read_to_string(&target).unwrap().contains(&format!("id=\"{fragment}\""))
            };
            assert!(
                target.is_file() && (fragment.is_empty() || has_fragment()),
                "{} links to {}",
                page.display(),
                &found[2]
            );
            checked += 1;
        }
    }
    checked
}

#[test]
fn the_explainer_builds_anywhere_and_its_links_resolve() {
    let sandbox = Sandbox::new();
    let ended = sandbox.run("book");
    assert!(
        ended.status == 0 && ended.out.ends_with("The book is at book/index.html\n"),
        "{}{}",
        ended.out,
        ended.err
    );
    assert!(assert_links_resolve(&sandbox.path("book")) > 500);
    let ledger = sandbox.read("book/ledger.html");
    assert!(ledger.matches("badge corrected").count() >= 2);
    assert!(ledger.matches("badge confirmed").count() >= 51);
    let unfilled = Regex::new(r"<!-- gridproof|\[[LDOB]\d+\]").unwrap();
    assert!(!pages(&sandbox.path("book")).iter().any(|page| unfilled.is_match(&page.1)));
}

#[test]
fn a_failure_is_shown_as_one() {
    let sandbox = Sandbox::new().with("mine/a.feature", TRUE.replace('7', "6"));
    assert_eq!(sandbox.run("book mine").status, 1);
    let page = sandbox.read("book/mine.html");
    assert!(
        page.contains("badge failed")
            && page.contains("<b>Computed: </b>7 stones")
            && page.contains("5×5 board, 7 white")
    );
    assert!(assert_links_resolve(&sandbox.path("book")) > 10);
}

#[test]
fn a_users_text_stays_text() {
    let attack = "<img src=x onerror=alert(1)> {{#include /etc/passwd}} [a](javascript:alert(1)) ![b](http://example.com/b.png) \\' `</script>`";
    let feature = format!(
        "Feature: {attack}\n{attack}\n\n## {attack}\n<script>alert(1)</script>\n\n<JaVaScRiPt:alert(1)> [c](java&#9;script:alert(1))\n<!-- gridproof: nothing -->\n\
         Rule: {attack}\n{attack}\nScenario Outline: {attack}\n{attack}\n\
         Given the template:\n\"\"\"\nTitle alert\n<row>\n\"\"\"\nThen it needs 1 overlay\n\
         Examples: {attack}\n| row | {attack} |\n| 1 | {attack} |\n"
    );
    let sandbox = Sandbox::new()
        .with("mine/a.feature", feature)
        .with("mine/README.md", format!("# {attack}\n{attack}"));
    let ended = sandbox.run("book mine");
    assert_eq!(ended.status, 0, "{}", ended.err);
    let live = Regex::new(r#"(?i)<img|<script>alert|href="java|root:"#).unwrap();
    for (page, html) in pages(&sandbox.path("book")) {
        assert_eq!(live.find(&html).map(|found| found.as_str()), None, "{}", page.display());
    }
    let index = std::fs::read_dir(sandbox.path("book")).unwrap().map(|file| file.unwrap().path());
    let index = index
        .filter(|file| file.to_string_lossy().contains("searchindex"))
        .map(std::fs::read_to_string);
    let index: String = index.map(Result::unwrap).collect();
    assert!(
        index.contains("breadcrumbs")
            && !Regex::new(r#""breadcrumbs":"[^"]*<[a-z/]"#).unwrap().is_match(&index)
    );
    assert!(
        sandbox
            .read("book/index.html")
            .contains("&lt;img src=x onerror=alert(1)&gt; {{#include /etc/passwd}}")
    );
}

#[test]
fn an_earlier_book_is_replaced_whole() {
    let sandbox =
        Sandbox::new().with("a.feature", TRUE).with("b.feature", TRUE.replace("Mine", "Index"));
    assert_eq!(
        [sandbox.run("book a.feature").status, sandbox.run("book b.feature").status],
        [0, 0]
    );
    assert!(!sandbox.path("book/mine.html").exists() && sandbox.path("book/index-2.html").exists());
}

#[rstest]
#[case::beside_no_book(false, "notes.txt")]
#[case::a_false_manifest(false, ".gridproof-book")]
#[case::added(true, "css/notes.txt")]
#[case::edited(true, "mine.html")]
fn a_users_file_is_never_deleted(#[case] built_before: bool, #[case] name: &str) {
    let sandbox = Sandbox::new().with("a.feature", TRUE);
    assert!(!built_before || sandbox.run("book a.feature").status == 0);
    let sandbox = sandbox.with(&format!("book/{name}"), "precious");
    let message = format!(
        "error: book/{name} was not written by `gridproof book`, or has been changed, so its folder is left alone: move that file, or choose a new or empty folder with --out\n"
    );
    assert_eq!(sandbox.run("book a.feature").all(), (2, "", message.as_str()));
    assert_eq!(
        (sandbox.read(&format!("book/{name}")).as_str(), sandbox.path("book/index.html").exists()),
        ("precious", built_before)
    );
}

#[test]
fn a_file_is_no_destination() {
    let sandbox = Sandbox::new().with("a.feature", TRUE);
    assert_eq!(
        sandbox.run("book a.feature --out a.feature").all(),
        (2, "", "error: a.feature: Not a directory (os error 20)\n")
    );
    assert_eq!(sandbox.read("a.feature"), TRUE);
}
