//! A file of any game and format.

use super::files::Files;
use super::{AnyRecord, AnySession, Games};
use parlour_core::{Error, Options, Place, Result};
use parlour_kit::text::{Decoded, check_size, decode};
use parlour_kit::versioned_ron::Head;
use parlour_kit::{Pack, Puzzle, Replaced, Save, Sink, Written, no_record, nth_record};

/// The ending of saves and packs.
pub(super) const RON: &str = "ron";

/// This much of a file is enough to tell its format.
const HEAD_BYTES: usize = 1 << 16;

/// A file whose format is known, made by [`Games::open`]. Its errors name the file and the record.
pub struct Document<'a> {
    pub(super) games: &'a Games,
    name: String,
    warning: Option<String>,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    Save(Box<Save>),
    Pack(Pack),
    Foreign { game: &'a dyn Files, extension: &'static str, bytes: &'a [u8] },
}

/// A file's content, and any warning about its bytes.
type Identified<'a> = (Content<'a>, Option<String>);

/// The ending of a file's name, in lower case.
pub(super) fn extension_of(name: &str) -> String {
    name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

impl Games {
    /// Finds out what a file holds, from its bytes and the ending of its `name`.
    ///
    /// # Errors
    /// It is empty, too large, of no known format, or a save or pack that cannot be read.
    pub fn open<'a>(&'a self, name: &str, bytes: &'a [u8]) -> Result<Document<'a>> {
        let content = Content::identify(self, &extension_of(name), bytes);
        let (content, warning) = content.map_err(|error| error.at(Place::File(name.to_owned())))?;
        Ok(Document { games: self, name: name.to_owned(), warning, content })
    }
}

impl Document<'_> {
    /// The name of the file's game, unless it is a pack, which may mix them.
    pub fn game(&self) -> Option<&str> {
        match &self.content {
            Content::Save(save) => Some(save.game()),
            Content::Pack(_) => None,
            Content::Foreign { game, .. } => Some(game.name()),
        }
    }

    /// The ending of the file's format, whatever its name has.
    pub fn extension(&self) -> &'static str {
        match &self.content {
            Content::Save(_) | Content::Pack(_) => RON,
            Content::Foreign { extension, .. } => extension,
        }
    }

    /// Where a save or a pack had bad bytes, if it did. Other formats warn with each record.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Who plays each side, if the file is a save that says.
    pub fn players(&self) -> &[String] {
        match &self.content {
            Content::Save(save) => save.players(),
            Content::Pack(_) | Content::Foreign { .. } => &[],
        }
    }

    /// Reads and replays the main line of each record. The rule options given override the file's.
    ///
    /// # Errors
    /// A fault of the whole file. The sink gets those of single records.
    pub fn records(&self, options: &Options, sink: Sink<'_, Box<dyn AnyRecord>>) -> Result<()> {
        self.numbered(sink, |sink| self.read(options, sink))
    }

    fn read(&self, options: &Options, sink: Sink<'_, Box<dyn AnyRecord>>) -> Result<()> {
        match &self.content {
            Content::Save(save) => {
                let game = self.games.get(save.game());
                let _ = sink(game.and_then(|game| game.read_save(save, options)));
                Ok(())
            }
            Content::Pack(pack) => {
                let read = |puzzle| self.replay(puzzle, options);
                let _ = pack.puzzles.iter().map(read).try_for_each(sink);
                Ok(())
            }
            Content::Foreign { game, extension, bytes } => {
                game.read(extension, bytes, options, sink)
            }
        }
    }

    /// The record with this number, counted from 1, with its comments and variations.
    ///
    /// # Errors
    /// There is none, or it is bad.
    pub fn record(&self, number: usize, options: &Options) -> Result<Box<dyn AnyRecord>> {
        let record = match &self.content {
            Content::Foreign { game, extension, bytes } => {
                game.read_whole(extension, bytes, number, options)
            }
            Content::Save(_) | Content::Pack(_) => nth_record(number, |sink| {
                self.read(options, &mut |it| sink(it.map_err(|it| it.at(Place::Record(number)))))
            }),
        };
        record.map_err(|error| self.placed(error))
    }

    /// The file with `session` in place of the record with this number, and all else as it was.
    ///
    /// A record that has a result keeps its main line, and other moves become a variation.
    ///
    /// # Errors
    /// There is no such record, the file is a pack, or its format cannot hold the game.
    pub fn replace(&self, number: usize, session: &dyn AnySession) -> Result<Replaced> {
        let mut session = session.fork();
        if session.is_record_finished() {
            session.keep();
        }
        let replaced = match &self.content {
            Content::Foreign { game, extension, bytes } => {
                game.replace(extension, bytes, number, &*session)
            }
            Content::Save(_) if number != 1 => Err(no_record(number, 1)),
            Content::Save(save) => {
                let text = session.to_save().with_players(save.players().to_vec()).to_ron();
                Ok(Written::from(text).into())
            }
            Content::Pack(_) => Err(Error::new("a pack holds puzzles, and no game")),
        };
        replaced.map_err(|error| self.placed(error))
    }

    /// Reads each record as a checked puzzle, or as `None` if it is a whole game.
    ///
    /// # Errors
    /// A fault of the whole file. The sink gets those of single records.
    pub fn puzzles(&self, sink: Sink<'_, Option<Puzzle>>) -> Result<()> {
        let checked = |puzzle: Puzzle| self.replay(&puzzle, &Options::new()).map(|_| puzzle);
        self.numbered(sink, |sink| match &self.content {
            Content::Save(_) => {
                let _ = sink(Ok(None));
                Ok(())
            }
            Content::Pack(pack) => {
                let mut puzzles = pack.puzzles.iter().cloned().map(checked);
                let _ = puzzles.try_for_each(|puzzle| sink(puzzle.map(Some)));
                Ok(())
            }
            Content::Foreign { game, extension, bytes } => {
                game.read_puzzles(extension, bytes, &mut |puzzle| {
                    sink(puzzle.and_then(|puzzle| puzzle.map(checked).transpose()))
                })
            }
        })
    }

    fn replay(&self, puzzle: &Puzzle, options: &Options) -> Result<Box<dyn AnyRecord>> {
        self.games.files_of(&puzzle.game)?.read_puzzle(puzzle, options)
    }

    /// Runs a reader, and gives each of its errors their place.
    pub(super) fn numbered<T>(
        &self,
        sink: Sink<'_, T>,
        read: impl FnOnce(Sink<'_, T>) -> Result<()>,
    ) -> Result<()> {
        let mut number = 0;
        let read = read(&mut |item| {
            number += 1;
            sink(item.map_err(|error| self.placed(error.at(Place::Record(number)))))
        });
        read.map_err(|error| self.placed(error))
    }

    pub(super) fn placed(&self, error: Error) -> Error {
        error.at(Place::File(self.name.clone()))
    }
}

impl<'a> Content<'a> {
    /// The file's ending decides, unless its text plainly is of another format.
    fn identify(games: &'a Games, ending: &str, bytes: &'a [u8]) -> Result<Identified<'a>> {
        check_size(bytes.len() as u64)?;
        let head = decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
        if bytes.len() <= HEAD_BYTES && head.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        if Head::of(&head).version.is_some() {
            return Content::stored(bytes);
        }
        let formats =
            || games.files().flat_map(|game| game.formats().into_iter().map(move |f| (game, f.1)));
        let is_recognised = |(game, ext): &(&dyn Files, _)| game.recognise(&head) == Some(*ext);
        let named = formats().find(|&(_, extension)| extension == ending);
        match named.filter(is_recognised).or_else(|| formats().find(is_recognised)).or(named) {
            Some((game, extension)) => Ok((Content::Foreign { game, extension, bytes }, None)),
            None if ending == RON => Content::stored(bytes),
            None => {
                let known = games.files().flat_map(Files::formats);
                let known: String = known.map(|(name, _)| format!(", {name}")).collect();
                Err(Error::new(format!("this is none of: a save, a puzzle pack{known}")))
            }
        }
    }

    fn stored(bytes: &[u8]) -> Result<Identified<'a>> {
        let Decoded { text, warning, .. } = Decoded::new(bytes, None);
        let content = if Head::of(&text).has_puzzles {
            Content::Pack(Pack::from_ron(&text)?)
        } else {
            Content::Save(Box::new(Save::from_ron(&text)?))
        };
        Ok((content, warning))
    }
}
