//! The one way to write a file.
//!
//! A command never writes to one of its own inputs, however the path is spelled, nor over a file
//! that it does not recognise as its own. A crash or a full disk leaves the old file whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::printable;

/// How much of a file is looked at to see whose it is.
const HEAD_BYTES: u64 = 4096;
/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;
/// How the name of a file that is being written starts and ends.
const DRAFT: (&str, &str) = (".aleator-", ".draft");
/// Far longer than it takes to lock a draft after making it.
const TIME_TO_LOCK: Duration = Duration::from_secs(60);

/// Writes a new file, whole or not at all.
pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    check_free(path)?;
    let write = || draft(path, bytes)?.persist_noclobber(path).map_err(|failure| failure.error);
    write().map(drop).with_context(|| unwritable(path))
}

/// Writes over a file that the caller knows to be its own, or creates it. A link to it stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<File> {
        let target = resolve(path);
        let draft = draft(&target, bytes)?;
        if let Ok(old) = target.metadata() {
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(target).map_err(|failure| failure.error)
    };
    write().map(drop).with_context(|| unwritable(path))
}

/// Creates a file, or replaces one that is empty or that `is_ours` knows by its first bytes.
pub fn write(path: &Path, bytes: &[u8], is_ours: impl Fn(&[u8]) -> bool) -> Result<()> {
    if !path.is_file() {
        return create(path, bytes);
    }
    check_ours(path, is_ours)?;
    replace(path, bytes)
}

/// Opens a file that grows, or a device or a pipe, to be added to. A file can be read too.
pub fn append_shared(path: &Path) -> Result<File> {
    // Windows locks only a file that is open for more than appending.
    let is_plain = path.is_file() || !path.exists();
    let file = File::options().read(is_plain).append(true).create(true).open(path);
    file.with_context(|| unwritable(path))
}

/// The same, with a file locked against any other `writer`, such as "match".
pub fn append(path: &Path, writer: &str) -> Result<File> {
    let file = append_shared(path)?;
    if file.metadata()?.is_file() {
        lock(&file, path, writer)?;
    }
    Ok(file)
}

/// Cuts off the torn end of a file that is open for appending.
pub fn truncate(path: &Path, length: u64) -> io::Result<()> {
    // Windows cannot shorten a file through a handle that appends.
    File::options().write(true).open(path)?.set_len(length)
}

/// Refuses a name that anything has, even a link that leads nowhere.
pub fn check_free(path: &Path) -> Result<()> {
    let is_free = path.symlink_metadata().is_err();
    ensure!(is_free, "{} exists already; choose another name", path.display());
    Ok(())
}

/// Refuses a file with something in it, unless `is_ours` knows it by its first bytes.
pub fn check_ours(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<()> {
    let mut head = Vec::new();
    if path.is_file() {
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        read.with_context(|| unwritable(path))?;
    }
    ensure!(
        head.is_empty() || is_ours(&head),
        "{} exists already, and this command did not make it; choose another name",
        path.display()
    );
    Ok(())
}

/// Refuses an output that is one of the command's inputs. `-` is standard input.
pub fn check_not_input<P: AsRef<Path>>(
    output: &Path,
    inputs: impl IntoIterator<Item = P>,
) -> Result<()> {
    for input in inputs {
        let is_same = match input.as_ref() == Path::new("-") {
            true => is_behind(Handle::stdin(), output),
            false => is_same_file(output, input.as_ref()),
        };
        ensure!(!is_same, "{} is an input of this command; choose another name", output.display());
    }
    Ok(())
}

/// Refuses an input that the shell has also made the standard output, as `>>` does. `-` is standard
/// input.
pub fn check_not_stdout(input: &Path) -> Result<()> {
    let is_same = match input == Path::new("-") {
        true => Handle::stdin().is_ok_and(|stdin| {
            let is_file = stdin.as_file().metadata().is_ok_and(|data| data.is_file());
            is_file && Handle::stdout().is_ok_and(|stdout| stdout == stdin)
        }),
        false => is_behind(Handle::stdout(), input),
    };
    ensure!(!is_same, "{} is both the input and the output", input.display());
    Ok(())
}

/// Whether a file is still as it was written.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    let may_be = path.metadata().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64);
    may_be && fs::read(path).is_ok_and(|held| held == bytes)
}

/// Whether two paths lead to one regular file, or would once it was made.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    match a.is_file() {
        true => is_behind(Handle::from_path(a), b),
        false => !a.exists() && resolve(a) == resolve(b),
    }
}

fn is_behind(handle: io::Result<Handle>, path: &Path) -> bool {
    // Opening a pipe would wait for ever.
    path.is_file() && handle.is_ok_and(|own| Handle::from_path(path).is_ok_and(|it| it == own))
}

/// Keeps other processes off a file that is replaced, and so cannot hold a lock itself.
pub struct Lock {
    file: File,
    /// The lock's file, if it was made for this lock.
    made: Option<PathBuf>,
}

impl Lock {
    /// Locks `PATH.lock`. If that exists it may be anyone's, and is neither changed nor removed.
    pub fn beside(path: &Path, writer: &str) -> Result<Lock> {
        let name = with_suffix(path, ".lock");
        let (file, made) = match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                ensure!(name.is_file(), "{} is in the way; choose another name", name.display());
                // NFS locks only a file that is open for writing.
                let file = File::options().read(true).write(true).open(&name);
                (file.with_context(|| unwritable(&name))?, None)
            }
            created => (created.with_context(|| unwritable(path))?, Some(name)),
        };
        lock(&file, path, writer)?;
        Ok(Lock { file, made })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let Some(path) = &self.made else { return };
        let is_empty = self.file.metadata().is_ok_and(|data| data.len() == 0);
        if is_empty && is_behind(self.file.try_clone().and_then(Handle::from_file), path) {
            // One left behind does no harm.
            let _ = fs::remove_file(path);
        }
    }
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn lock(file: &File, path: &Path, writer: &str) -> Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another {writer} is writing {}", path.display()),
        // Some network file systems have no locks, and work goes ahead on them.
        Err(TryLockError::Error(error)) => {
            let path = printable(&path.to_string_lossy()).into_owned();
            let advice = format!("let no other {writer} write it meanwhile");
            let _ = writeln!(io::stderr(), "warning: cannot lock {path} ({error}); {advice}");
        }
        Ok(()) => {}
    }
    Ok(())
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a path leads, whether or not the file is there yet.
fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder(&path).join(target);
    }
    match (folder(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// The bytes, safe on disk under a fresh name beside `path`. Dropping it removes it.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    clear_drafts(folder(path));
    // Made by hand, it has the usual permissions and an error has no name of ours in it.
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT.0).suffix(DRAFT.1);
    let mut draft = builder.make_in(folder(path), |name| File::create_new(name))?;
    // Where there are no locks, no draft is ever taken to be abandoned.
    let _ = draft.as_file().lock();
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Removes the drafts of programs that were killed. A living one locks its draft before writing.
fn clear_drafts(folder: &Path) {
    let is_abandoned = |entry: &fs::DirEntry| -> io::Result<bool> {
        let data = entry.metadata()?;
        let is_old = data.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
        let open = || File::options().write(true).open(entry.path());
        Ok(data.is_file() && (data.len() > 0 || is_old) && open()?.try_lock().is_ok())
    };
    let is_draft = |name: &str| name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft) && is_abandoned(&entry).unwrap_or(false)
        {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_drafts_of_dead_programs_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let living = draft(&path("a"), b"half").unwrap();
        let (file, dead) = draft(&path("b"), b"half").unwrap().keep().unwrap();
        drop(file);
        fs::write(path(".aleator-config"), "a user's").unwrap();
        replace(&path("c"), b"whole").unwrap();
        let stay = [living.path(), &dead, &path(".aleator-config")].map(Path::exists);
        assert_eq!(stay, [true, false, true]);
    }

    #[test]
    fn files_are_opened_as_windows_and_nfs_need_for_locking() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        assert_eq!(append(&path("new"), "match").unwrap().read(&mut [0]).unwrap(), 0);
        fs::write(path("old.lock"), "kept").unwrap();
        let lock = Lock::beside(&path("old"), "run").unwrap();
        assert!(lock.file.set_len(4).is_ok() && Lock::beside(&path("old"), "run").is_err());
        drop(lock);
        assert_eq!(fs::read(path("old.lock")).unwrap(), b"kept");
    }
}
