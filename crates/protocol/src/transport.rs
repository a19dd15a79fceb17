//! Lines of text to and from a client, for both protocols.
//!
//! The session takes commands one at a time and searches on its own thread. Meanwhile a second
//! thread goes on reading, and shows each line to the search's *watch*, which may answer it at once
//! or end the search. Lines that were already waiting are shown to the watch too, so what happens
//! depends on the order of the commands and not on their timing.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use aleator_base::{Lines, Result, Stop, lock, refuse};

/// Twice what a `position` with the longest game allowed needs.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// With this much waiting, no more is read until some has been carried out.
const MAX_WAITING_LINES: usize = 10_000;
const MAX_WAITING_BYTES: usize = 8 << 20;

/// A line that is not blank, without the space around it.
pub struct InputLine {
    /// Only the beginning, if the line was too long.
    pub text: String,
    too_long: bool,
}

impl InputLine {
    /// A line that was read by other means.
    pub(crate) fn new(text: &str) -> InputLine {
        let too_long = text.trim_end_matches(['\n', '\r']).len() > MAX_LINE_BYTES;
        InputLine { text: text.trim_start_matches('\u{feff}').trim().to_owned(), too_long }
    }

    /// Refuses a line that was cut short.
    pub fn check_length(&self) -> Result<()> {
        if self.too_long {
            refuse!(Limit, "the line is longer than the limit of {MAX_LINE_BYTES} bytes");
        }
        Ok(())
    }
}

/// What becomes of a line that comes during a search.
pub(crate) enum Reaction {
    /// It waits its turn.
    Wait,
    /// It ends the search, then waits its turn, as do all the lines after it.
    Interrupt,
    /// It gives an endless search its limit, and is done with. If the search has one it waits.
    Release,
    /// It is done with at once, with this reply if any.
    Answer(Option<String>),
}

struct Watch {
    react: Box<dyn Fn(&str) -> Reaction + Send>,
    stop: Stop,
    /// The search has no limit, and so must end when no `stop` can arrive any more.
    endless: bool,
}

#[derive(Default)]
struct Inbox {
    waiting: VecDeque<InputLine>,
    bytes: usize,
    /// Present from the start of a search until it ends or is told to.
    watch: Option<Watch>,
    /// Nothing more will be read.
    closed: bool,
    /// The first fault in reading or writing. It ends the session.
    failure: Option<io::Error>,
}

impl Inbox {
    fn is_full(&self) -> bool {
        self.waiting.len() >= MAX_WAITING_LINES || self.bytes >= MAX_WAITING_BYTES
    }

    fn is_endless(&self) -> bool {
        self.watch.as_ref().is_some_and(|watch| watch.endless)
    }

    fn interrupt(&mut self) {
        if let Some(watch) = self.watch.take() {
            watch.stop.stop();
        }
    }

    /// Ends a search that nobody could stop, or whose answer nobody could read.
    fn interrupt_if_stranded(&mut self) {
        if self.failure.is_some() || self.is_endless() && (self.closed || self.is_full()) {
            self.interrupt();
        }
    }

    fn close(&mut self, failure: Option<io::Error>) {
        self.closed = true;
        self.failure = self.failure.take().or(failure);
        self.interrupt_if_stranded();
    }
}

/// What the two threads share. Whoever needs both locks takes the inbox first.
struct Channel {
    inbox: Mutex<Inbox>,
    changed: Condvar,
    output: Mutex<Box<dyn Write + Send>>,
}

impl Channel {
    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        lock(&self.inbox)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Inbox) -> bool) -> MutexGuard<'_, Inbox> {
        self.changed.wait_while(self.inbox(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, text: impl Display) -> io::Result<()> {
        let text = format!("{text}\n");
        let mut output = lock(&self.output);
        output.write_all(text.as_bytes()).and_then(|()| output.flush())
    }

    /// Shows a line to the watch, and queues it unless that answered it.
    fn deliver(&self, inbox: &mut Inbox, line: InputLine) {
        match inbox.watch.as_ref().map_or(Reaction::Wait, |watch| (watch.react)(&line.text)) {
            Reaction::Wait => {}
            Reaction::Interrupt => inbox.interrupt(),
            Reaction::Release => {
                if let Some(watch) = inbox.watch.as_mut().filter(|watch| watch.endless) {
                    watch.endless = false;
                    return;
                }
            }
            Reaction::Answer(reply) => {
                if let Some(Err(error)) = reply.map(|reply| self.write(reply)) {
                    inbox.close(Some(error));
                }
                return;
            }
        }
        inbox.bytes += line.text.len();
        inbox.waiting.push_back(line);
    }

    fn read_all(&self, input: impl Read) {
        let mut lines = Lines::new(input, MAX_LINE_BYTES);
        let failure = loop {
            let line = match lines.read() {
                Ok(Some(line)) => InputLine { text: line.text(), too_long: line.is_too_long() },
                other => break other.err(),
            };
            if line.text.is_empty() && !line.too_long {
                continue;
            }
            let mut inbox = self.wait_while(|inbox| inbox.is_full() && !inbox.closed);
            if inbox.closed {
                return;
            }
            self.deliver(&mut inbox, line);
            inbox.interrupt_if_stranded();
            drop(inbox);
            self.changed.notify_all();
        };
        self.inbox().close(failure);
        self.changed.notify_all();
    }
}

/// The session's end of a conversation.
pub struct Transport(Arc<Channel>);

impl Transport {
    /// Starts reading. The reading thread is not joined, because a read cannot be interrupted: it
    /// ends with the input, or at the first line after the transport is dropped.
    pub fn open(
        input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<Transport> {
        let output = Mutex::new(Box::new(output) as Box<dyn Write + Send>);
        let shared = Arc::new(Channel { inbox: Mutex::default(), changed: Condvar::new(), output });
        let reader = Arc::clone(&shared);
        thread::Builder::new().spawn(move || reader.read_all(input))?;
        Ok(Transport(shared))
    }

    /// Waits for the next line. Gives `None` at the end of input, and any fault of an earlier send.
    pub(crate) fn receive(&self) -> io::Result<Option<InputLine>> {
        let mut inbox = self.wait_for_line();
        if let Some(error) = inbox.failure.take() {
            return Err(error);
        }
        if inbox.is_full() {
            self.0.changed.notify_all();
        }
        let line = inbox.waiting.pop_front();
        inbox.bytes -= line.as_ref().map_or(0, |line| line.text.len());
        Ok(line)
    }

    /// Waits for the next line, and says whether it is `word` without taking it.
    pub fn next_is(&self, word: &str) -> bool {
        let inbox = self.wait_for_line();
        inbox.waiting.front().is_some_and(|line| line.text.eq_ignore_ascii_case(word))
    }

    fn wait_for_line(&self) -> MutexGuard<'_, Inbox> {
        self.0.wait_while(|inbox| inbox.waiting.is_empty() && !inbox.closed)
    }

    /// The first answer that `pick` has for a waiting line.
    pub(crate) fn find_waiting<T>(&self, pick: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.0.inbox().waiting.iter().find_map(|line| pick(&line.text))
    }

    /// Writes `text` and a newline at once. A fault ends the search, if there is one, and comes
    /// back from the next [`Transport::receive`].
    pub(crate) fn send(&self, text: impl Display) {
        if let Err(error) = self.0.write(text) {
            self.0.inbox().close(Some(error));
            self.0.changed.notify_all();
        }
    }

    /// Shows waiting and new lines to `react` for as long as the result lives. `stop` is set
    /// when the search should end.
    pub(crate) fn watch(
        &self,
        endless: bool,
        stop: &Stop,
        react: impl Fn(&str) -> Reaction + Send + 'static,
    ) -> Watching<'_> {
        let mut inbox = self.0.inbox();
        inbox.watch = Some(Watch { react: Box::new(react), stop: stop.clone(), endless });
        inbox.bytes = 0;
        for line in std::mem::take(&mut inbox.waiting) {
            self.0.deliver(&mut inbox, line);
        }
        inbox.interrupt_if_stranded();
        self.0.changed.notify_all();
        Watching(&self.0)
    }

    /// Runs `job` with a stop that is set as soon as any line comes, or is waiting.
    pub(crate) fn while_idle(&self, job: impl FnOnce(&Stop)) {
        let stop = Stop::default();
        let _watching = self.watch(true, &stop, |_| Reaction::Interrupt);
        job(&stop);
    }
}

impl Drop for Transport {
    fn drop(&mut self) {
        self.0.inbox().close(None);
        self.0.changed.notify_all();
    }
}

/// A search's hold on the input.
pub(crate) struct Watching<'a>(&'a Channel);

impl Watching<'_> {
    /// Waits until an endless search is told to end, or released.
    pub fn wait(&self) {
        drop(self.0.wait_while(|inbox| inbox.is_endless()));
    }

    /// Runs `work`, and tells the search to end once `limit` has passed since its release.
    pub fn after_release<T>(&self, limit: Duration, work: impl FnOnce() -> T) -> T {
        let done = AtomicBool::new(false);
        let working = || !done.load(Ordering::Relaxed);
        thread::scope(|scope| {
            scope.spawn(|| {
                let inbox = self.0.wait_while(|inbox| working() && inbox.is_endless());
                if let Ok((mut inbox, _)) =
                    self.0.changed.wait_timeout_while(inbox, limit, |_| working())
                    && working()
                {
                    inbox.interrupt();
                }
            });
            let result = work();
            // Under the lock, so that the alarm cannot miss it between looking and waiting.
            let inbox = self.0.inbox();
            done.store(true, Ordering::Relaxed);
            drop(inbox);
            self.0.changed.notify_all();
            result
        })
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        self.0.inbox().watch = None;
    }
}
