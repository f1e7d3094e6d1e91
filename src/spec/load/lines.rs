//! Accounts for every line of a file, so that none is dropped in silence.

use super::keywords::{Header, Keywords};
use crate::spec::Problem;
use crate::words::counted;

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Blank,
    Comment,
    Tags,
    Header(Header),
    Prose,
    /// Prose in a fence or after `>`, which may hold anything.
    Quoted,
    Step {
        is_conjunction: bool,
    },
    /// Its quotes too.
    Docstring,
    /// Of a step's table, or the header of some examples.
    Row,
    ExampleRow,
    /// It belongs nowhere, and has been reported.
    Stray,
}

/// What each line is, and whether the headers stand in an order that can be parsed.
pub fn account_for(
    texts: &[&str],
    keywords: &Keywords,
    problems: &mut Vec<Problem>,
) -> (Vec<Line>, bool) {
    let mut reader = Reader {
        texts,
        keywords,
        problems,
        lines: Vec::new(),
        block: None,
        content: None,
        columns: 0,
        is_in_order: true,
    };
    while let Some(text) = texts.get(reader.lines.len()) {
        let kind = reader.classify(text.trim()).unwrap_or_else(|problem| {
            reader.problems.push(problem);
            Line::Stray
        });
        reader.lines.push(kind);
        if matches!(kind, Line::Step { .. } | Line::Docstring | Line::Row | Line::ExampleRow) {
            reader.content = Some(kind);
        }
    }
    if reader.block.is_none() && reader.problems.is_empty() {
        reader.problems.push(Problem::new("there is no `Feature:` in this file"));
    }
    (reader.lines, reader.is_in_order && reader.block.is_some())
}

/// The line of the header, or the example row, that holds a line. All count from 1.
pub fn holder(lines: &[Line], line: usize) -> Option<usize> {
    let opens = |index: &usize| matches!(lines[*index], Line::Header(header) if header != Header::Background);
    let index = match lines.get(line.checked_sub(1)?)? {
        Line::ExampleRow => Some(line - 1),
        Line::Tags => (line..lines.len()).find(opens),
        _ => (0..line).rfind(opens).or((line..lines.len()).find(opens)),
    };
    index.map(|index| index + 1)
}

/// The tags of a line that holds nothing else, without their `@`.
pub fn tags(text: &str) -> Option<Vec<&str>> {
    let words = text.split_whitespace().take_while(|word| !word.starts_with('#'));
    let tags: Vec<&str> = words.map(|word| word.strip_prefix('@')).collect::<Option<_>>()?;
    let tags: Vec<&str> = tags.iter().flat_map(|tags| tags.split('@')).collect();
    (text.starts_with('@') && !tags.contains(&"")).then_some(tags)
}

/// A row as far as its last bar, how many cells that is, and what follows.
pub fn split_row(text: &str) -> (&str, usize, &str) {
    let (mut bars, mut end, mut is_escaped) = (0usize, 0, false);
    for (at, byte) in text.bytes().enumerate() {
        if byte == b'|' && !is_escaped {
            (bars, end) = (bars + 1, at + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (&text[..end], bars.saturating_sub(1), &text[end..])
}

struct Reader<'a> {
    texts: &'a [&'a str],
    keywords: &'a Keywords,
    problems: &'a mut Vec<Problem>,
    lines: Vec<Line>,
    /// The latest header, and the latest step, docstring or row beneath it.
    block: Option<Header>,
    content: Option<Line>,
    /// The width of the latest table.
    columns: usize,
    is_in_order: bool,
}

impl Reader<'_> {
    fn here(&self, message: impl Into<String>) -> Problem {
        Problem::at(self.lines.len() + 1, message)
    }

    fn classify(&mut self, text: &str) -> Result<Line, Problem> {
        let takes_steps =
            matches!(self.block, Some(Header::Background | Header::Scenario | Header::Outline));
        let follows_step = matches!(self.content, Some(Line::Step { .. }));
        let fence = ["\"\"\"", "```", "~~~"].into_iter().find(|fence| text.starts_with(fence));
        if let Some((keyword, header, _)) = self.keywords.header(text) {
            self.open(keyword, header);
            return Ok(Line::Header(header));
        }
        match (text.chars().next(), fence) {
            (None, _) => Ok(Line::Blank),
            (Some('#'), _) => self.comment(text),
            (Some('@'), _) if tags(text).is_some() => self.tags(text),
            _ if self.block.is_none() => {
                self.is_in_order = false;
                Err(self.here(format!(
                    "a feature file begins with `{}:`",
                    self.keywords.word_for(Header::Feature)
                )))
            }
            (_, Some(fence @ ("\"\"\"" | "```"))) if follows_step => self.docstring(text, fence),
            (_, Some(fence))
                if self.content.is_none() && fence != "\"\"\"" && !text[3..].contains(fence) =>
            {
                self.fenced(fence, Line::Quoted)
            }
            (_, Some(fence @ "\"\"\"")) => {
                let problem = self.here("no step reads this docstring");
                self.fenced(fence, Line::Stray).and(Err(problem))
            }
            (Some('|'), _)
                if self.block == Some(Header::Examples)
                    || follows_step
                    || self.content == Some(Line::Row) =>
            {
                self.row(text)
            }
            (Some('|'), _) if takes_steps => Err(self
                .here("no step reads this table")
                .help("put `Examples:` above a table of values")),
            _ if self.block == Some(Header::Examples) && is_unopened_row(text) => {
                Err(self.unopened_row())
            }
            _ if takes_steps && let Some((keyword, _)) = self.keywords.step(text) => {
                self.step(keyword)
            }
            (Some('>'), _) if self.content.is_none() => Ok(Line::Quoted),
            _ if self.content.is_none() => Ok(Line::Prose),
            _ if !takes_steps => {
                Err(self.here("only rows that begin with | may follow in a table of examples"))
            }
            _ => Err(self.not_a_step(text)),
        }
    }

    fn open(&mut self, keyword: &str, header: Header) {
        use Header::{Background, Examples, Feature, Outline, Rule, Scenario};
        let complaint = match (self.block, header) {
            (None, Feature) => None,
            (None, _) => Some("a `Feature:` line must come before this"),
            (_, Feature) => Some("a file holds one feature"),
            (Some(Feature | Rule), Background)
            | (Some(Scenario | Outline | Examples), Examples) => None,
            (_, Background) => Some("one background may come before the first scenario"),
            (_, Examples) => Some("these examples follow no scenario"),
            (_, Rule | Scenario | Outline) => None,
        };
        if let Some(complaint) = complaint {
            self.is_in_order = false;
            self.problems.push(self.here(complaint).unless_prose(keyword));
        }
        (self.block, self.content) = (Some(header), None);
    }

    fn step(&mut self, keyword: &str) -> Result<Line, Problem> {
        let above = self.lines.iter().rposition(|&line| line != Line::Comment);
        if let Some(above) = above.filter(|&above| self.lines[above] == Line::Prose) {
            let problem =
                Problem::at(above + 1, "this line is not a step, but it stands right above one");
            self.problems.push(
                problem.help(
                    "begin a step with its keyword, or put an empty line beneath a description",
                ),
            );
        }
        Ok(Line::Step { is_conjunction: self.keywords.is_conjunction(keyword) })
    }

    fn comment(&self, text: &str) -> Result<Line, Problem> {
        let is_cells = text.chars().all(|symbol| "#.01-_xX* ".contains(symbol));
        let touches_step =
            matches!(self.lines.last(), Some(Line::Step { .. } | Line::Docstring | Line::Stray));
        let is_drawn = text.contains(['.', '0']) && !text.contains(' ');
        match self.block {
            Some(Header::Examples) if is_unopened_row(text) => Err(self.unopened_row()),
            _ if is_cells && self.content.is_some() && (touches_step || is_drawn) => Err(self
                .here("this comment is only cells, which nothing would read")
                .help("a board goes in a docstring, between lines of \"\"\"")),
            _ => Ok(Line::Comment),
        }
    }

    fn tags(&self, text: &str) -> Result<Line, Problem> {
        let leads_up =
            |text: &&str| text.is_empty() || text.starts_with('#') || tags(text).is_some();
        let next = self.texts[self.lines.len()..]
            .iter()
            .map(|text| text.trim())
            .find(|text| !leads_up(text));
        if next
            .and_then(|next| self.keywords.header(next))
            .is_none_or(|header| header.1 == Header::Background)
        {
            return Err(self.here("these tags stand before no feature, rule, scenario or examples"));
        }
        for tag in tags(text).unwrap_or_default() {
            let is_slip_for =
                |known: &&str| tag.len() < 20 && strsim::damerau_levenshtein(tag, known) == 1;
            if tag.ends_with([',', ';']) {
                return Err(self.here("only spaces go between tags"));
            } else if let Some(known) = ["corrected", "refuted"].into_iter().find(is_slip_for) {
                return Err(self
                    .here(format!("`@{tag}` would mark nothing"))
                    .help(format!("write `@{known}`")));
            }
        }
        Ok(Line::Tags)
    }

    fn docstring(&mut self, opening: &str, fence: &str) -> Result<Line, Problem> {
        // A media type is a word. Anything else here would be cells that get lost.
        let media_type = opening[fence.len()..].trim();
        let is_word = media_type == "xml"
            || media_type.starts_with(|c: char| c.is_alphabetic() && !"xX".contains(c));
        if !media_type.is_empty() && !is_word {
            self.problems
                .push(self.here(format!("a docstring begins on the line after its {fence}")));
        }
        self.fenced(fence, Line::Docstring)
    }

    /// Passes the lines from an opening fence, and returns what the closing one is.
    fn fenced(&mut self, fence: &str, kind: Line) -> Result<Line, Problem> {
        let mut body = self.texts[self.lines.len() + 1..].iter().map(|text| text.trim());
        let ends = |text: &str| {
            text == fence || kind != Line::Quoted && self.keywords.header(text).is_some()
        };
        let len = body
            .position(ends)
            .filter(|len| self.texts[self.lines.len() + 1 + len].trim() == fence);
        self.is_in_order &= len.is_some();
        let len = len.ok_or_else(|| {
            self.here(format!("this needs a closing {fence} on a line of its own"))
        })?;
        self.lines.extend(std::iter::repeat_n(kind, len + 1));
        Ok(kind)
    }

    fn row(&mut self, text: &str) -> Result<Line, Problem> {
        let (_, cells, rest) = split_row(text);
        if cells == 0 || !rest.is_empty() && !rest.starts_with(" #") {
            return Err(self.here("this row must end with |"));
        }
        if !matches!(self.content, Some(Line::Row | Line::ExampleRow)) {
            self.columns = cells;
            return Ok(Line::Row);
        }
        if cells != self.columns {
            return Err(self.here(format!(
                "this row has {}, but the first row has {}",
                counted(cells, "cell"),
                self.columns
            )));
        }
        Ok(if self.block == Some(Header::Examples) { Line::ExampleRow } else { Line::Row })
    }

    fn unopened_row(&self) -> Problem {
        self.here("this looks like a row, but it does not begin with |")
    }

    fn not_a_step(&self, text: &str) -> Problem {
        let word = text.split([' ', '\t', ':']).next().unwrap_or_default();
        let known = self
            .keywords
            .steps
            .iter()
            .map(|keyword| keyword.trim_end())
            .chain(self.keywords.headers());
        let near = known.filter(|known| known.len() > 1 && super::prose::is_slip_for(word, known));
        match near.min_by_key(|known| !known.eq_ignore_ascii_case(word)) {
            Some(known) if known == text => self.here("this step says nothing"),
            Some(known) if known != word => self.here(format!("`{word}` is not a keyword")).help(format!("write `{known}`")),
            _ => self.here("this line is not a step").help("begin a step with its keyword and a space, a header with its keyword and a colon, and a comment with #"),
        }
    }
}

/// A row without its first bar, even one such as `#.# | 2 |`, but not a row commented out.
fn is_unopened_row(text: &str) -> bool {
    text.ends_with('|') && !text.trim_start_matches(['#', ' ']).starts_with('|')
}
