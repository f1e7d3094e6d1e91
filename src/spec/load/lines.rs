//! Accounts for every line of a file, so that none is dropped in silence.

use itertools::Itertools;

use super::keywords::{Header, Keywords};
use crate::grid::Board;
use crate::spec::Problem;
use crate::steps::vocabulary;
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

impl Line {
    /// Whether it is a header other than that of examples, which belong to their outline.
    pub fn opens_a_block(self) -> bool {
        matches!(self, Self::Header(header) if header != Header::Examples)
    }

    /// Whether it is a header, a step or a step's data.
    pub fn is_run(self) -> bool {
        matches!(
            self,
            Self::Header(_) | Self::Step { .. } | Self::Docstring | Self::Row | Self::ExampleRow
        )
    }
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
    let (bars, end) = cell_ends(text).fold((0usize, 0), |(bars, _), at| (bars + 1, at + 1));
    (&text[..end], bars.saturating_sub(1), &text[end..])
}

/// Where a row has the bars that no backslash escapes.
pub fn cell_ends(row: &str) -> impl Iterator<Item = usize> {
    let mut is_escaped = false;
    row.bytes().positions(move |byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'|' && !was_escaped
    })
}

/// The indices of the header and rows of the examples that hold a line, which counts from 1.
pub fn examples_round(lines: &[Line], line: usize) -> Vec<usize> {
    let is_header = |&index: &usize| matches!(lines[index], Line::Header(_));
    let block = ((0..line).rfind(is_header).map_or(0, |header| header + 1)..lines.len())
        .take_while(|index| !is_header(index));
    block.filter(|&index| matches!(lines[index], Line::Row | Line::ExampleRow)).collect()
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
        let mut runs = ['"', '`', '~']
            .into_iter()
            .map(|mark| &text[..text.len() - text.trim_start_matches(mark).len()]);
        let fence = runs.find(|run| run.len() >= 3);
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
                if self.content.is_none()
                    && fence != "\"\"\""
                    && !text[fence.len()..].contains(fence) =>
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
            (Some('|'), _) if takes_steps && !self.is_in_a_markdown_table() => Err(self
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

    /// A table in a description has a rule beneath its header. A table of values has none.
    fn is_in_a_markdown_table(&self) -> bool {
        let is_rule = |text: &&str| {
            text.contains("--") && text.chars().all(|symbol| "|-: \t".contains(symbol))
        };
        let (above, below) = (self.lines.len().saturating_sub(1), self.lines.len() + 1);
        let goes_on = self.lines[above] == Line::Prose && self.texts[above].trim().starts_with('|');
        self.content.is_none() && (goes_on || self.texts.get(below).is_some_and(is_rule))
    }

    /// A comment that is a row which lost its first bar, or cells that a step would have read, is data.
    fn comment(&self, text: &str) -> Result<Line, Problem> {
        let above = self.lines.len().saturating_sub(1);
        let is_row = |text: &&str| text.starts_with('|');
        let row_beside = [above, above + 2]
            .into_iter()
            .filter_map(|at| Some(self.texts.get(at)?.trim()))
            .find(is_row);
        let is_a_bar_short =
            |row: &str| text.ends_with('|') && split_row(text).1 + 1 == split_row(row).1;
        let is_cells =
            self.content.is_some() && text.chars().all(|symbol| "#.01-_xX* ".contains(symbol));
        let is_drawn = text.contains(['.', '0']) && !text.contains(' ');
        let touches_a_board = || {
            let step =
                self.lines.iter().rposition(|line| !matches!(line, Line::Docstring | Line::Stray));
            let step = step.filter(|&step| matches!(self.lines[step], Line::Step { .. }));
            step.and_then(|step| self.keywords.step(self.texts[step].trim()))
                .is_some_and(|step| vocabulary::takes_data(step.1))
        };
        let is_in_examples = self.block == Some(Header::Examples);
        if is_in_examples && is_unopened_row(text)
            || row_beside.is_some_and(is_a_bar_short) && (is_in_examples || self.content.is_some())
        {
            Err(self.unopened_row())
        } else if is_cells && (is_drawn || touches_a_board()) {
            Err(self
                .here("this comment is only cells, which nothing would read")
                .help("a board goes in a docstring, between lines of \"\"\""))
        } else {
            Ok(Line::Comment)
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
            let word = tag.split(['(', ':', '=']).next().unwrap_or_default();
            let is_slip_for =
                |known: &&str| tag != *known && super::prose::is_slip_for(word, known);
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
        // A media type begins with a word. Anything else here would be cells that get lost.
        let media_type = opening[fence.len()..].trim();
        let word =
            media_type.split(|symbol: char| !symbol.is_alphabetic()).next().unwrap_or_default();
        let is_word =
            !word.chars().all(|letter| "xXoO".contains(letter)) && Board::from_rows(word).is_err();
        if !media_type.is_empty() && !is_word {
            self.problems
                .push(self.here(format!("a docstring begins on the line after its {fence}")));
        }
        self.fenced(fence, Line::Docstring)
    }

    /// Passes the lines from an opening fence, and returns what the closing one is. It was left open
    /// if another fence opens first, or a header comes that stands further left than it does.
    fn fenced(&mut self, fence: &str, kind: Line) -> Result<Line, Problem> {
        let (opening, body) = (self.texts[self.lines.len()], &self.texts[self.lines.len() + 1..]);
        let ends = |text: &&str| {
            text.trim().starts_with(fence)
                || indent(text) < indent(opening) && self.keywords.header(text.trim()).is_some()
        };
        let len = body.iter().position(ends).filter(|&len| body[len].trim() == fence);
        self.is_in_order &= len.is_some();
        let len = len.ok_or_else(|| {
            self.here(format!("this needs a closing {fence} on a line of its own"))
        })?;
        self.lines.extend(std::iter::repeat_n(kind, len + 1));
        Ok(kind)
    }

    fn row(&mut self, text: &str) -> Result<Line, Problem> {
        let (_, cells, rest) = split_row(text);
        if cells == 0
            || !rest.is_empty() && !rest.trim_start().starts_with('#')
            || rest.starts_with('#')
        {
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

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
