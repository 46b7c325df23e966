//! `parlour review`.

use std::path::{Path, PathBuf};

use clap::Command;
use parlour::any::{AnySession, Games};
use parlour::review::Report;
use parlour::{Budget, Context, Pack, Replaced, Result, Scope};

use crate::args::{self, Call, budget, context, options, path, positional, valued};
use crate::console::Console;
use crate::exit::{Exit, usage};
use crate::files::{Target, warn_of_dropped};
use crate::output::note;
use crate::start::{self, Start};
use crate::{analysis, interrupt, progress, words};

/// The flags that name a file to write, each with its line of help.
const OUTPUTS: [(&str, &str); 3] = [
    ("out", "Writes the game with the marks and better lines"),
    ("graph", "Draws the chances as SVG"),
    ("puzzles", "Writes a proved puzzle of each mistake"),
];

pub(super) fn command(games: &Games) -> Command {
    let example = "review game.pdn --out marked.pdn --puzzles mistakes.ron";
    let command = args::command("review", "Judges every move of a game", example)
        .arg(path(positional("FILE", "A save, PDN, SGF or Solvitaire JSON; - for stdin")))
        .args([start::index(), args::encoding(), args::seed()])
        .args(OUTPUTS.map(|(name, help)| path(valued(name, "FILE", help))))
        .arg(args::force())
        .args(budget::flags());
    games.iter().fold(command, |command, game| options::add(command, game, &[Scope::Display]))
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let file: PathBuf = call.required("FILE")?;
    let start = Start::resume(call, &file)?;
    let session = &*start.session;
    let context = context(start.options.clone(), start.seed(call));
    let analyser = start.game.analyser(&context)?;
    let [out, graph, puzzles] = targets(call)?;
    // A format that cannot hold them is found out before the long work.
    if let Some(target) = &out {
        written(call, &start, session, target)?;
    }
    let budget = budget::for_one(call);
    call.read_engine(start.game);
    call.refuse_unread()?;
    analysis::admit_peeking(call.out, start.game)?;

    let cancel = interrupt::listen();
    let budget = budget.with_cancel(cancel.clone());
    let report = analysis::review(analyser, session, &budget)?;
    // The files are still wanted when nobody reads the lines any more.
    let printed = print(call, &start, &report);
    if let Some(mut target) = out {
        let mut marked = session.fork();
        report.annotate(&mut *marked)?;
        let contents = written(call, &start, &*marked, &target)?;
        target.write(&contents.bytes)?;
        warn_of_dropped(&target.name(), &contents.dropped);
    }
    if let Some(mut target) = graph {
        target.write(report.to_svg())?;
    }
    if let Some(target) = puzzles {
        let title = format!("Mistakes in {}", stem(&file));
        write_puzzles(call, &start, &report, (&context, &budget), title, target)?;
    }
    printed.map(|()| interrupt::exit(&cancel))
}

/// The file that each of [`OUTPUTS`] names.
fn targets(call: &Call<'_>) -> Result<[Option<Target>; 3]> {
    let paths = OUTPUTS.map(|(name, _)| call.value::<PathBuf>(name));
    let named: Vec<_> = paths.iter().flatten().collect();
    if (1..named.len()).any(|at| named[..at].contains(&named[at])) {
        return Err(usage("give --out, --graph and --puzzles different files"));
    }
    let mut console = Console::new(call.out);
    let mut target =
        |path: Option<PathBuf>| path.map(|path| Target::new(call, &mut console, &path)).transpose();
    let [out, graph, puzzles] = paths;
    Ok([target(out)?, target(graph)?, target(puzzles)?])
}

fn print(call: &Call<'_>, start: &Start<'_>, report: &Report) -> Result<()> {
    if !call.out.is_json {
        return call.out.say(analysis::review_text(report, &*start.session)?);
    }
    let mut cursor = start.session.fork();
    for mut judged in report.moves.iter().cloned() {
        if start.has_display_options() {
            cursor.go_to(judged.parent)?;
            judged.mv = cursor.show_move(&judged.mv)?;
            judged.best = cursor.show_move(&judged.best)?;
            judged.line = words::line(&*cursor, &judged.line);
        }
        call.out.report(&judged, String::new)?;
    }
    Ok(())
}

/// The game in the format that the target's ending names, or else in the one that it came in.
/// In the file that it came from, it replaces its own record alone.
fn written(
    call: &Call<'_>,
    start: &Start<'_>,
    session: &dyn AnySession,
    target: &Target,
) -> Result<Replaced> {
    let (name, loaded) = (target.name(), start.loaded.as_ref());
    let origin = loaded.and_then(|it| it.origin.as_ref());
    if let Some(origin) = origin.filter(|it| it.is_at(Path::new(&name))) {
        return origin.reopen(call)?.replace(origin.number, session);
    }
    let named = call.games.format_of(&name);
    let extension = named.or(loaded.map(|it| it.extension)).unwrap_or_default();
    let players = loaded.map_or(&[][..], |it| &it.players);
    Ok(call.games.write_game(extension, session, players)?.into())
}

fn write_puzzles(
    call: &Call<'_>,
    start: &Start<'_>,
    report: &Report,
    (context, budget): (&Context, &Budget),
    title: String,
    mut target: Target,
) -> Result<()> {
    let spinner = progress::spinner("making puzzles");
    let puzzles = report.puzzles(start.game, &*start.session, context, budget)?;
    drop(spinner);
    let (name, count) = (target.name(), words::count(puzzles.len(), "puzzle"));
    let conversion = call.games.write_puzzles(&name, &Pack::new(title, puzzles))?;
    target.deliver(&conversion)?;
    note(format_args!("Wrote {count} to {name}"));
    Ok(())
}

fn stem(file: &Path) -> String {
    match file.file_stem().filter(|_| file != "-") {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => "a game".to_owned(),
    }
}
