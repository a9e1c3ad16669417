//! `--out-dir`: the files of a reply, written to a folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use super::exit::Error;

pub(super) struct OutFolder<'a> {
    path: &'a Path,
    /// The files of an earlier run. Left there, old answers would stand beside new puzzles.
    earlier: Vec<PathBuf>,
    is_forced: bool,
}

impl<'a> OutFolder<'a> {
    /// Refuses a folder that holds the files of an earlier run, unless `is_forced`.
    pub(super) fn new(path: &'a Path, is_forced: bool) -> Result<Self, Error> {
        let mut earlier = match fs::read_dir(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            entries => entries
                .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
                .map_err(|error| Error::at(path, error))?,
        };
        earlier.retain(|file| is_of_pack(file));
        refuse_earlier(&earlier.iter().collect(), is_forced)?;
        Ok(Self { path, earlier, is_forced })
    }

    /// Puts the files of `archive` in place of the earlier ones.
    pub(super) fn fill(self, archive: Vec<u8>) -> Result<(), Error> {
        let mut archive = zip::ZipArchive::new(Cursor::new(archive)).map_err(io::Error::from)?;
        let mut paths = Vec::new();
        for index in 0..archive.len() {
            // The archive may come from a server, which must not choose where its files go.
            let name = archive.by_index(index).map_err(io::Error::from)?.enclosed_name();
            paths.push(self.path.join(name.unwrap_or_default().file_name().unwrap_or_default()));
        }
        // A file that `--by-label` has named is known to be of an earlier run only now.
        let mut earlier = BTreeSet::from_iter(&self.earlier);
        earlier.extend(paths.iter().filter(|path| path.is_file()));
        refuse_earlier(&earlier, self.is_forced)?;

        fs::create_dir_all(self.path).map_err(|error| Error::at(self.path, error))?;
        for file in earlier {
            fs::remove_file(file).map_err(|error| Error::at(file, error))?;
        }
        for (index, path) in paths.iter().enumerate() {
            let mut file = archive.by_index(index).map_err(io::Error::from)?;
            let written =
                File::create_new(path).and_then(|mut copy| io::copy(&mut file, &mut copy));
            written.map_err(|error| Error::at(path, error))?;
        }
        Ok(())
    }
}

fn refuse_earlier(earlier: &BTreeSet<&PathBuf>, is_forced: bool) -> Result<(), Error> {
    match earlier.first().filter(|_| !is_forced) {
        Some(first) => Err(Error::Told(format!(
            "{} is there already; choose another folder, or let --force delete the {} puzzle(s) \
             and answer(s) in this one",
            first.display(),
            earlier.len()
        ))),
        None => Ok(()),
    }
}

/// Whether a file is named as `puzzle-007.svg` or `answer-012.png` are.
fn is_of_pack(file: &Path) -> bool {
    let stem = file.file_stem().and_then(|stem| stem.to_str()?.split_once('-'));
    file.extension().is_some_and(|ending| ["svg", "png", "pdf"].iter().any(|own| ending == *own))
        && matches!(stem, Some(("puzzle" | "answer", number)) if number.parse::<u32>().is_ok())
}
