//! Writing records and puzzles in another format.

use std::ops::ControlFlow;

use super::document::{Content, RON, extension_of};
use super::{AnyRecord, AnySession, Document, Games};
use parlour_core::{Error, Options, Place, Result};
use parlour_diagram::Sheet;
use parlour_kit::{Pack, Puzzle, Sink, Written, no_record};

const SVG: &str = "svg";
const HTML: &str = "html";

/// What a puzzle holds of a record, besides its main line.
const IN_PUZZLES: [&str; 3] = ["variations", "comments", "marks"];

/// The text of a new file, and all that it leaves out.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Conversion {
    /// The text.
    pub text: String,
    /// What the format cannot hold, each kind once and in a few words.
    pub dropped: Vec<String>,
    /// The records that were left out as bad.
    pub faults: Vec<Error>,
}

impl Conversion {
    fn add(&mut self, written: Written) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(&written.text);
        written.dropped.into_iter().for_each(|kind| self.leave_out(kind));
    }

    fn leave_out(&mut self, kind: impl Into<String>) {
        let kind = kind.into();
        if !self.dropped.contains(&kind) {
            self.dropped.push(kind);
        }
    }
}

impl Games {
    /// The ending of a file's name, if it is that of saves or of a game's own format.
    pub fn format_of(&self, name: &str) -> Option<&'static str> {
        let ending = extension_of(name);
        let known = self.iter().flat_map(|game| game.extensions());
        known.chain([RON]).find(|known| *known == ending)
    }

    /// Writes a game in the format that has this file ending, or else as a save, with its players.
    ///
    /// # Errors
    /// The format is another game's, or cannot hold this one.
    pub fn write_game(
        &self,
        extension: &str,
        session: &dyn AnySession,
        players: &[String],
    ) -> Result<Written> {
        match self.format_of(&format!(".{extension}")) {
            Some(RON) | None => {
                Ok(session.to_save().with_players(players.to_vec()).to_ron().into())
            }
            Some(extension) => session.write(extension),
        }
    }

    /// Writes puzzles in the format that the ending of `name` calls for: a pack, a printable sheet
    /// in HTML or SVG, or a format of their game. A sheet goes from easy to hard.
    ///
    /// # Errors
    /// The format cannot hold one of them.
    pub fn write_puzzles(&self, name: &str, pack: &Pack) -> Result<Conversion> {
        let mut conversion = Conversion::default();
        let mut sheet = Sheet::new(&pack.title).with_paper(self.paper);
        let extension = extension_of(name);
        let mut puzzles: Vec<_> = pack.puzzles.iter().enumerate().collect();
        if is_sheet(&extension) {
            let rating = |it: &Puzzle| Some(self.get(&it.game).ok()?.assess(it).ok()?.rating);
            puzzles.sort_by_cached_key(|(_, puzzle)| (puzzle.level, rating(puzzle)));
        }
        for (index, puzzle) in puzzles {
            let game = self.files_of(&puzzle.game)?;
            let written = match extension.as_str() {
                RON => Ok(()),
                SVG | HTML => game.add_to_sheet(puzzle, &mut sheet),
                _ => game.write_puzzle(&extension, puzzle).map(|written| conversion.add(written)),
            };
            written.map_err(|error| error.at(Place::Part(format!("puzzle {}", index + 1))))?;
        }
        match extension.as_str() {
            RON => conversion.text = pack.to_ron(),
            SVG => conversion.text = sheet.to_svg(),
            HTML => conversion.text = sheet.to_html(),
            _ if pack.title.is_empty() => {}
            _ => conversion.leave_out("the pack's title"),
        }
        Ok(conversion)
    }
}

impl Document<'_> {
    /// Writes the file in the format that the ending of `name` calls for: all its records, or
    /// only the one of this `number`.
    ///
    /// In RON, problems become a pack and a game becomes a save. Problems become a sheet in HTML
    /// or SVG, and a game its last position in SVG.
    ///
    /// A save or a position holds one game: the first.
    ///
    /// # Errors
    /// The format cannot hold this game, or no record is sound.
    pub fn convert(&self, name: &str, number: Option<usize>) -> Result<Conversion> {
        let target = extension_of(name);
        let mut conversion = Conversion::default();
        let mut faults = Vec::new();
        match &self.content {
            Content::Foreign { game, extension, bytes } if *extension == target => {
                let read = |sink: Sink<'_, _>| {
                    self.numbered(sink, |sink| game.rewrite(extension, bytes, sink))
                };
                self.each(number, &mut faults, read, |_, written| conversion.add(written))?;
            }
            Content::Save(save) if target == RON => {
                self.record(number.unwrap_or(1), &Options::new())?;
                conversion.text = save.to_ron();
            }
            _ => conversion = self.translate(name, number, &mut faults)?,
        }
        Ok(Conversion { faults, ..conversion })
    }

    fn translate(
        &self,
        name: &str,
        number: Option<usize>,
        faults: &mut Vec<Error>,
    ) -> Result<Conversion> {
        let (mut first, mut count) = (None, 0);
        let mut omitted = Vec::new();
        let read = |sink: Sink<'_, _>| self.records(&Options::new(), sink);
        self.each(number, faults, read, |number, record: Box<dyn AnyRecord>| {
            count += 1;
            let new: Vec<_> = record.omitted().iter().filter(|k| !omitted.contains(*k)).collect();
            omitted.extend(new);
            first.get_or_insert((number, record));
        })?;
        let (first_number, first) = first.ok_or_else(|| self.placed(no_record(1, 0)))?;
        if first.is_problem() {
            let (mut puzzles, mut unread) = (Vec::new(), Vec::new());
            let add = |_, puzzle: Option<Puzzle>| puzzles.extend(puzzle);
            let read = self.each(number, &mut unread, |sink| self.puzzles(sink), add);
            if read.is_ok() && !puzzles.is_empty() {
                let games = (count + faults.len()).saturating_sub(puzzles.len() + unread.len());
                *faults = unread;
                return self.write_problems(name, puzzles, games, &omitted);
            }
        }
        let mut conversion =
            write_record(&*self.record(first_number, &Options::new())?, &extension_of(name))?;
        if count > 1 {
            conversion.leave_out(format!("every record but the first of {count}"));
        }
        Ok(conversion)
    }

    fn write_problems(
        &self,
        name: &str,
        puzzles: Vec<Puzzle>,
        games: usize,
        omitted: &[&str],
    ) -> Result<Conversion> {
        let title = if let Content::Pack(pack) = &self.content { &pack.title } else { "" };
        let mut conversion = self.games.write_puzzles(name, &Pack::new(title, puzzles))?;
        if games > 0 {
            conversion.leave_out(format!("{games} whole game(s) among the problems"));
        }
        if !is_sheet(&extension_of(name)) {
            let lost = omitted.iter().filter(|kind| !IN_PUZZLES.contains(kind));
            lost.for_each(|&kind| conversion.leave_out(kind));
        }
        Ok(conversion)
    }

    /// Takes the sound items that are wanted, with their numbers, and sets the bad ones aside unless all are bad.
    fn each<T>(
        &self,
        number: Option<usize>,
        faults: &mut Vec<Error>,
        read: impl FnOnce(Sink<'_, T>) -> Result<()>,
        mut take: impl FnMut(usize, T),
    ) -> Result<()> {
        let (mut count, mut has_sound) = (0, false);
        read(&mut |item| {
            count += 1;
            if number.is_none_or(|number| number == count) {
                has_sound |= item.is_ok();
                item.map_or_else(|fault| faults.push(fault), |item| take(count, item));
            }
            if number == Some(count) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        match (has_sound, faults.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => Err(self.placed(no_record(number.unwrap_or(1), count))),
            (false, false) => Err(faults.remove(0)),
        }
    }
}

fn is_sheet(extension: &str) -> bool {
    [SVG, HTML].contains(&extension)
}

fn write_record(record: &dyn AnyRecord, extension: &str) -> Result<Conversion> {
    let mut conversion = Conversion::default();
    conversion.add(match extension {
        SVG => {
            record.to_session(Some(record.plies()), &Options::new())?.diagram(false).to_svg().into()
        }
        HTML => {
            return Err(Error::new("only problems make an HTML sheet: draw a game as .svg"));
        }
        RON => record.to_session(None, &Options::new())?.to_save().to_ron().into(),
        _ => record.write(extension)?,
    });
    Ok(conversion)
}
