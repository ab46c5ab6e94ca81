//! Says what each line of a file or a pasted example is, and takes off its labels.

use std::collections::BTreeMap;

use super::error::Error;
use super::label::{self, Kind, Label};
use super::lists;
use super::source::{Source, first_line};
use super::words;

pub(crate) enum Line<'a> {
    Blank,
    /// A rule, a border or a code fence.
    Frame(&'a str),
    Comment(&'a str),
    /// A label that starts a case.
    Heading(Label<'a>),
    /// A title, column names or prose.
    Text(&'a str),
    /// Text straight after data, where it may be a damaged row or case.
    Stray(&'a str),
    /// An answer, its line, and whether it is the first under its heading.
    Answer(String, usize, bool),
    /// Cells, which may be damaged.
    Data(&'a str, Option<Label<'a>>),
    /// A list or a JSON object, which may span lines.
    List(&'a str, Option<Label<'a>>),
}

/// How a problem's lines look.
pub(crate) struct Syntax {
    /// Whether text is meant as cells, even if it cannot be read.
    pub(crate) is_data: fn(&str) -> bool,
    /// Whether text under `Output` can be an answer.
    pub(crate) is_answer: fn(&str) -> bool,
    /// Whether text is an answer without any heading.
    pub(crate) is_bare_answer: fn(&str) -> bool,
}

/// What is remembered from one line to the next.
#[derive(Default)]
pub(crate) struct Scanner {
    section: Section,
    has_data: bool,
    /// Whether no blank line, fence or heading has come since the last data.
    follows_data: bool,
    /// The error for a line that may be a damaged case, unless a case follows and makes it a
    /// title. That must happen before its label comes again, or at once if it has none.
    unproven_title: Option<(Error, Option<String>)>,
    /// The error for each heading such as `Case 2` that has no case yet, by its series.
    empty_headings: BTreeMap<String, Error>,
}

#[derive(Default)]
enum Section {
    #[default]
    Cases,
    /// Under `Output`, with its line. The number in `Output 2` is the answer unless one follows.
    Answer(String, usize),
    /// Under `Explanation`, or under `Stdout` if the flag is set. The error is for data there.
    Remarks(bool, Option<Error>),
}

/// The scan of one line.
struct Scan<'s, 'a> {
    state: &'s mut Scanner,
    syntax: &'s Syntax,
    source: &'s Source<'a>,
    found: Vec<Line<'a>>,
}

pub(crate) const HOW_TO_MARK: &str =
    "put `Input:` or `Case 2` above a case, and `#` before a remark";
const OUTSIDE: &str = "this stands outside the brackets of a list";
const NOT_AN_ANSWER: &str = "this stands as an answer, but looks like a case";

impl Scanner {
    /// Reads the first line of `source`, and any more that its lists span. Returns the rest too.
    pub(crate) fn next<'a>(
        &mut self,
        source: &Source<'a>,
        syntax: &Syntax,
    ) -> Result<(Vec<Line<'a>>, &'a str), Error> {
        let mut scan = Scan { state: self, syntax, source, found: Vec::new() };
        let rest = source.after(scan.line(first_line(source.text))?);
        Ok((scan.found, rest.strip_prefix('\n').unwrap_or(rest)))
    }

    /// Whether a line of data may go unscanned, and be reported to [`Self::saw_data`].
    pub(crate) fn is_among_cases(&self) -> bool {
        matches!(self.section, Section::Cases)
    }

    pub(crate) fn saw_data(&mut self) {
        (self.has_data, self.follows_data, self.unproven_title) = (true, true, None);
        self.empty_headings.clear();
    }

    /// Ends the input.
    pub(crate) fn finish(&mut self) -> Result<Option<Line<'static>>, Error> {
        let last = self.end_titles()?;
        let empty = self.empty_headings.values().min_by_key(|error| error.line());
        empty.map_or(Ok(last), |error| Err(error.clone()))
    }

    /// Ends the stretch in which a case could still follow a title.
    fn end_titles(&mut self) -> Result<Option<Line<'static>>, Error> {
        self.unproven_title.take().map_or(Ok(()), |(error, _)| Err(error))?;
        self.leave_section()
    }

    fn leave_section(&mut self) -> Result<Option<Line<'static>>, Error> {
        Ok(match std::mem::take(&mut self.section) {
            Section::Answer(text, line) if !text.is_empty() => Some(Line::Answer(text, line, true)),
            Section::Answer(..) => Some(Line::Heading(Label { name: "", kind: Kind::Answer })),
            Section::Remarks(_, Some(error)) => return Err(error),
            _ => None,
        })
    }
}

impl<'a> Scan<'_, 'a> {
    /// Returns the last part that it read.
    fn line(&mut self, mut line: &'a str) -> Result<&'a str, Error> {
        let (text, is_fence) = (line.trim(), words::is_fence(line.trim()));
        if is_fence || words::is_frame(text) {
            self.state.follows_data &= !is_fence;
            self.found.push(Line::Frame(text));
        } else if words::is_blank(text) && !(self.syntax.is_data)(line) {
            self.state.follows_data = false;
            self.refuse_title(None)?;
            self.found.push(Line::Blank);
        } else if !self.is_remark(text) {
            let mut is_tail = false;
            while let Some(list) = self.part(line, is_tail)? {
                let glue = [' ', '\t', ',', ';', ')', '`', '"', '*', '.'];
                (line, is_tail) =
                    (first_line(self.source.after(list).trim_start_matches(glue)), true);
            }
        }
        Ok(line)
    }

    /// Whether a line is under `Explanation` or `Stdout`. Data there is refused, unless an answer
    /// follows and shows that a solution printed it.
    fn is_remark(&mut self, line: &str) -> bool {
        let is_due = matches!(self.state.section, Section::Remarks(_, None));
        let data = if is_due { self.data_in_remark(line) } else { None };
        let Section::Remarks(is_stdout, error) = &mut self.state.section else { return false };
        match label::split(line).map(|(label, _)| label.kind) {
            Some(Kind::Answer) if *is_stdout => *error = None,
            Some(Kind::Answer | Kind::Case | Kind::Remarks) => {}
            _ => {
                *error = error.take().or(data);
                return true;
            }
        }
        false
    }

    /// The error for a remark that may be a case. A flat list within a sentence is prose.
    fn data_in_remark(&self, line: &str) -> Option<Error> {
        let value = label::split(line).map_or(line, |(_, value)| value).trim_matches('`');
        let is_list = lists::find(self.source, value).is_some_and(|at| {
            at == 0
                || value.ends_with(['[', ','])
                || (value.ends_with(']') && value[at..].contains("[["))
        });
        let is_data = (self.syntax.is_data)(value) && !value.contains(['<', '≤', '=', '>', '→']);
        let message = "this may be another case, or part of the remarks above it";
        (!value.is_empty() && (is_list || is_data) && !words::is_comment(value))
            .then(|| self.source.error(value, message).help(HOW_TO_MARK))
    }

    /// Reads a line, or its tail after a list. Returns the list that it stopped at, if any.
    fn part(&mut self, line: &'a str, is_tail: bool) -> Result<Option<&'a str>, Error> {
        let (text, syntax) = (line.trim().trim_start_matches("> "), self.syntax);
        let is_awaited = matches!(self.state.section, Section::Answer(..));
        let after_arrow = ["->", "=>", "→"].iter().find_map(|arrow| text.strip_prefix(arrow));
        if (syntax.is_bare_answer)(text) || (is_awaited && (syntax.is_answer)(text)) {
            return self.answer(text, is_awaited);
        } else if let Some(value) = after_arrow {
            return self.answer(value.trim(), true);
        }
        let (mut label, mut value, mut next) = (None, line, label::split(text));
        let is_heading = |(label, rest): (Label<'_>, &str)| {
            label.kind == Kind::Number
                || (rest.is_empty()
                    && matches!(label.kind, Kind::Case | Kind::Answer | Kind::Remarks))
        };
        if words::is_comment(text) && !next.is_some_and(is_heading) {
            // A case that is commented out is not lost.
            let inside = text.trim_start_matches(['#', '/', ' ', '\t']);
            if inside.contains("[[") || (syntax.is_data)(inside) {
                self.state.empty_headings.clear();
            }
            self.found.push(Line::Comment(text));
            return Ok(None);
        }
        self.found.extend(self.state.leave_section()?);
        for _ in 0..4 {
            let Some((found, rest)) = next else { break };
            if let Some(error) =
                found.series().and_then(|key| self.state.empty_headings.remove(&key))
            {
                return Err(error);
            }
            match found.kind {
                // Above the first case, `ans =` may be a mere name.
                Kind::Answer if self.state.has_data || (syntax.is_answer)(rest.trim()) => {
                    return self.labelled_answer(rest, text.contains([':', '=']));
                }
                Kind::Remarks => {
                    let data = self.data_in_remark(rest.trim());
                    self.state.section = Section::Remarks(text.contains("Stdout"), data);
                    return Ok(None);
                }
                Kind::Case | Kind::Solution => self.heading(found)?,
                _ => {}
            }
            let is_case = |label: &Label<'_>| label.kind == Kind::Case && found.kind == Kind::Other;
            (label, value, next) =
                (label.filter(is_case).or(Some(found)), rest, label::split(rest));
        }
        self.value(line, words::without_comment(value), label, is_tail)
    }

    /// Reads what follows a line's labels.
    fn value(
        &mut self,
        line: &'a str,
        value: &'a str,
        label: Option<Label<'a>>,
        is_tail: bool,
    ) -> Result<Option<&'a str>, Error> {
        let (source, text) = (self.source, value.trim());
        let start = lists::find(source, text);
        let before = start.map_or(value, |at| text[..at].trim_matches(['-', '*', '`', '"', ' ']));
        let count = |one, other| memchr::memchr2_iter(one, other, before.as_bytes()).count();
        let is_data = (self.syntax.is_data)(before);
        if let Some(at) = before.find([']', '}']).filter(|_| count(b']', b'}') > count(b'[', b'{'))
        {
            return Err(source.error(&before[at..=at], "this bracket closes no list"));
        } else if is_data && (is_tail || start.is_some()) {
            return Err(source.error(before, OUTSIDE));
        } else if let Some(at) = start {
            let list = lists::take(source, source.starting_at(&text[at..]))?;
            self.state.saw_data();
            self.found.push(Line::List(list, label));
            return Ok(Some(list));
        }
        match label {
            _ if is_data => {
                self.state.saw_data();
                self.found.push(Line::Data(value, label));
            }
            Some(label) if label.kind == Kind::Row && label.is_numbered() && text.is_empty() => {
                return Err(source.error(label.name, "this row has no cells"));
            }
            Some(label)
                if words::is_blank(value) || matches!(label.kind, Kind::Case | Kind::Size) =>
            {
                self.heading(label)?;
                let empty = label.series().map(|series| (series, self.no_case(line)));
                self.state.empty_headings.extend(empty);
                // `Input: lost` and `mat =` may be damaged cases, and `3.` a number.
                let is_open = line.trim_end().ends_with('=') || label.name.contains("Input");
                if is_open || !words::is_blank(value) || words::is_number(label.name) {
                    self.needs_case(line, Some(label));
                }
            }
            _ if is_tail => {}
            _ if self.state.follows_data => self.found.push(Line::Stray(line)),
            _ => {
                if self.state.has_data && line.split_whitespace().nth(2).is_none() {
                    self.needs_case(line, None);
                }
                self.found.push(Line::Text(line));
            }
        }
        Ok(None)
    }

    fn heading(&mut self, label: Label<'a>) -> Result<(), Error> {
        self.state.follows_data = false;
        self.found.push(Line::Heading(label));
        self.refuse_title(None).and(self.refuse_title(Some(label)))
    }

    fn needs_case(&mut self, line: &str, label: Option<Label<'_>>) {
        let error = self.no_case(line);
        self.state.unproven_title.get_or_insert((error, label.map(letters)));
    }

    fn no_case(&self, line: &str) -> Error {
        let error = self.source.expected(line.trim(), "a case, or a title with a case under it");
        error.help(HOW_TO_MARK)
    }

    fn refuse_title(&mut self, label: Option<Label<'_>>) -> Result<(), Error> {
        let title = self.state.unproven_title.take_if(|title| title.1 == label.map(letters));
        title.map_or(Ok(()), |(error, _)| Err(error))
    }

    fn labelled_answer(
        &mut self,
        value: &'a str,
        has_colon: bool,
    ) -> Result<Option<&'a str>, Error> {
        let value = value.trim_matches(['*', '`', ' ', '\t']);
        let mut numbers = words::words(value).filter(|word| words::is_number(word));
        let number = numbers.next().filter(|_| !has_colon && numbers.next().is_none());
        if self.state.has_data && (words::is_blank(value) || number.is_some()) {
            self.state.end_titles()?;
            self.state.section =
                Section::Answer(number.unwrap_or("").to_owned(), self.source.line(value));
            self.state.follows_data = false;
            return Ok(None);
        }
        self.answer(value, true)
    }

    fn answer(&mut self, value: &'a str, is_first: bool) -> Result<Option<&'a str>, Error> {
        let (source, start) = (self.source, lists::find(self.source, value));
        let list =
            start.map(|at| lists::take(source, source.starting_at(&value[at..]))).transpose()?;
        let is_board =
            value.len() > 80 && (self.syntax.is_data)(value) && !(self.syntax.is_answer)(value);
        if list.map_or(is_board, lists::is_nested) {
            return Err(source.error(value, NOT_AN_ANSWER).help(HOW_TO_MARK));
        }
        let line = if let Section::Answer(_, line) = self.state.section {
            line
        } else {
            source.line(value)
        };
        self.state.end_titles()?;
        self.state.follows_data = true;
        self.found.push(Line::Answer(list.unwrap_or(value).to_owned(), line, is_first));
        Ok(list)
    }
}

/// What `Case 2` and `Case 3` have in common.
fn letters(label: Label<'_>) -> String {
    label.name.matches(words::is_letter).collect()
}
