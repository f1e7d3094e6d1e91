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
            let address = percent_encoding::percent_decode_str(&found[2]).decode_utf8().unwrap();
            let (file, fragment) = address.split_once('#').unwrap_or((&address, ""));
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
    assert_eq!(ended.err, "");
    assert!(assert_links_resolve(&sandbox.path("book")) > 500);
    let ledger = sandbox.read("book/ledger.html");
    assert!(ledger.matches("badge corrected").count() >= 2);
    assert!(ledger.matches("badge confirmed").count() >= 55);
    let unfilled = Regex::new(r"<!-- gridproof|\[[LDOB]\d+\]").unwrap();
    assert!(!pages(&sandbox.path("book")).iter().any(|page| unfilled.is_match(&page.1)));
}

#[test]
fn a_failure_is_shown_as_one() {
    let steps = "And it is covered\nScenario: T\nGiven the lattice: 10\nThen the board is: 01";
    let sandbox = Sandbox::new().with("mine/a.feature", TRUE.replace('7', "6") + steps);
    assert_eq!(sandbox.run("book mine").status, 1);
    let page = sandbox.read("book/mine.html");
    assert!(
        page.contains("badge failed")
            && page.contains("<b>Computed: </b>7 stones")
            && page.contains("5×5 board, 7 white")
            && page.contains("Claimed, and computed")
    );
    assert_eq!(
        ["class=\"halted\"", "class=\"not-run\""].map(|class| page.matches(class).count()),
        [2, 1]
    );
    assert!(assert_links_resolve(&sandbox.path("book")) > 10);
}

#[test]
fn a_users_text_stays_text() {
    let attack = "<img src=x onerror=alert(1)> {{#include /etc/passwd}} [a](javascript:alert(1)) ![b](http://example.com/b.png) \\' `</script>`";
    let feature = format!(
        "Feature: {attack}\n{attack}\n\n## {attack}\n<script>alert(1)</script>\n\n<JaVaScRiPt:alert(1)> [c](java&#9;script:alert(1))\n<!-- gridproof: nothing -->\n\
         Rule: {attack}\n{attack}\nScenario Outline: <label>\n{attack}\n\n\
         Given the template:\n\"\"\"\n<row>\n\"\"\"\nThen it needs 1 overlay\n\
         Examples: {attack}\n| row | label |\n| 1 | {attack} |\n"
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

#[rstest]
fn other_files_beside_an_earlier_book_stay(
    #[values("CNAME", ".DS_Store", "css/notes.txt")] name: &str,
) {
    let sandbox = Sandbox::new().with("a.feature", TRUE);
    assert_eq!(sandbox.run("book a.feature").status, 0);
    let sandbox = sandbox.with(&format!("book/{name}"), "precious");
    assert_eq!(
        (sandbox.run("book a.feature").status, sandbox.read(&format!("book/{name}"))),
        (0, "precious".into())
    );
}

#[test]
fn a_book_of_the_first_release_is_replaced() {
    let manifest = "Files written by `gridproof book`, which it may replace:\n3f5dd4e5 index.html\n3f5dd4e5 old/page.html\n";
    let sandbox = Sandbox::new().with("a.feature", TRUE).with("book/.gridproof-book", manifest);
    let sandbox = sandbox.with("book/index.html", "old").with("book/old/page.html", "old");
    assert_eq!(sandbox.run("book a.feature").status, 0);
    assert!(
        sandbox.read("book/index.html").contains("Ledger")
            && !sandbox.path("book/old/page.html").exists()
    );
}

#[test]
fn a_detour_through_a_missing_folder_hides_no_file() {
    let sandbox = Sandbox::new().with("a.feature", TRUE).with("site/index.html", "precious");
    assert_eq!(sandbox.run("book a.feature --out build/../site").status, 2);
    assert_eq!(
        (sandbox.read("site/index.html").as_str(), sandbox.path("build").exists()),
        ("precious", false)
    );
}

#[test]
fn whatever_cuts_a_build_short_the_next_one_works() {
    let sandbox =
        Sandbox::new().with("a.feature", TRUE).with("b.feature", TRUE.replace("Mine", "Other"));
    let started = std::time::Instant::now();
    assert_eq!(sandbox.run("book a.feature --out timed").status, 0);
    let whole = started.elapsed();
    for (tenths, file) in (4..=11).zip(["a", "b"].iter().cycle()) {
        let mut build = sandbox.command(&format!("book {file}.feature")).spawn().unwrap();
        std::thread::sleep(whole * tenths / 10);
        build.kill().and_then(|()| build.wait()).unwrap();
    }
    let at_once = ["a", "b", "a"]
        .map(|file| sandbox.command(&format!("book {file}.feature")).spawn().unwrap());
    assert_eq!(at_once.map(|build| build.wait_with_output().unwrap().status.code()), [Some(0); 3]);
    assert!(assert_links_resolve(&sandbox.path("book")) > 10);
    assert!(sandbox.path("book/mine.html").exists() != sandbox.path("book/other.html").exists());
    assert!(!sandbox.path("book/.gridproof-book.scratch").exists());
}

#[test]
fn a_build_that_fails_leaves_the_earlier_book_whole() {
    let sandbox =
        Sandbox::new().with("a.feature", TRUE).with("b.feature", format!("@game:chess\n{TRUE}"));
    assert_eq!(sandbox.run("book a.feature").status, 0);
    let before = pages(&sandbox.path("book"));
    assert_eq!(sandbox.run("book b.feature").status, 2);
    assert!(pages(&sandbox.path("book")) == before);
}

#[test]
fn a_users_pictures_and_pages_come_along_and_nothing_from_outside() {
    let prose = "![a board](pictures/my%20board.png) ![far](../secret.png) [notes](notes.md#part-two) [out](../secret.md)";
    let sandbox = Sandbox::new()
        .with("mine/a.feature", TRUE.replacen("Mine\n", &format!("Решётки 5×5\n{prose}\n"), 1))
        .with("mine/notes.md", "# Notes\n## Part two\n[back](a.feature)")
        .with("mine/pictures/my board.png", "picture")
        .with("secret.png", "secret")
        .with("secret.md", "secret");
    assert_eq!(sandbox.run("book mine").status, 0);
    assert!(assert_links_resolve(&sandbox.path("book")) > 10);
    let page = sandbox.read("book/решётки-5x5.html");
    assert!(
        page.contains("notes.html#part-two") && page.contains("not in this book: ../secret.png")
    );
    let pictures = std::fs::read_dir(sandbox.path("book/pictures")).unwrap();
    let pictures: Vec<_> =
        pictures.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    assert_eq!(pictures, [b"picture"]);
}

#[test]
fn a_book_draws_only_so_much() {
    let scenario = |side| {
        format!(
            "Scenario: S\nGiven a {side}×40 Lights Out grid\nThen it has at least 1 self-solving board\n"
        )
    };
    let sandbox = Sandbox::new().with(
        "a.feature",
        format!("Feature: Mine\n{}", (0..300).map(|n| scenario(40 - n % 40)).collect::<String>()),
    );
    assert_eq!(sandbox.run("book a.feature").status, 0);
    assert!(sandbox.read("book/mine.html").len() < 10 << 20);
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

#[test]
fn a_dead_link_is_reported() {
    let page = "# Notes\n\n[a](#notes) [b](#nowhere) [c](gone.md)\n";
    let ended =
        Sandbox::new().with("own/a.feature", TRUE).with("own/notes.md", page).run("book own");
    let warned = ["#notes", "#nowhere", "gone."].map(|link| ended.err.contains(link));
    assert_eq!((ended.status, warned), (0, [false, true, true]), "{}", ended.err);
}

#[test]
fn tags_choose_the_scenarios_and_the_404_page_knows_its_site() {
    let unfinished = "@wip\nScenario: Unfinished\nGiven a 5×5 lattice\nThen it needs 1 stone\n";
    let sandbox = Sandbox::new().with("a.feature", format!("@done\n{TRUE}{unfinished}"));
    assert_eq!(sandbox.run("book a.feature --name ^S$ --site-url /project/").status, 0);
    assert!(!sandbox.read("book/mine.html").contains("Unfinished"));
    assert!(sandbox.read("book/404.html").contains(r#"<base href="/project/">"#));
    assert_eq!(sandbox.run("book a.feature --tags @wip").status, 1);
}
