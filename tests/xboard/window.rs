//! XBoard on a virtual screen of its own, worked by mouse and keyboard.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use aleator::{Move, Position, Square, Variant};
use tempfile::TempDir;

const FLAGS: &str = "-size 49 -animateMoving false -depth 1 -debug \
    -nameOfDebugFile log -saveGameFile game.pgn";

pub struct Window {
    screen: Child,
    xboard: Child,
    display: String,
    pub folder: TempDir,
    /// The files of holdings on each side of the board.
    margin: i32,
    flipped: bool,
    /// How many of the engine's lines have been dealt with.
    heard: usize,
}

/// Tries until there is an answer. Only a hang uses up the time.
pub fn eventually<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Ok(answer) => return answer,
            Err(state) => assert!(started.elapsed() < Duration::from_secs(30), "{state}"),
        }
        thread::sleep(Duration::from_millis(20));
    }
}

impl Window {
    /// Runs `aleator xboard`.
    pub fn open(variant: Variant, side: &str, seed: u64) -> Window {
        let mut screen = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 900x620x24 -nolisten tcp".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(screen.stdout.take().unwrap()).lines().next().unwrap();
        let (display, folder) = (format!(":{}", number.unwrap()), tempfile::tempdir().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_aleator"));
        command
            .args(format!("xboard --variant {variant} --color {side} --seed {seed} --").split(' '));
        command.args(FLAGS.split(' ')).args(["-soundProgram", "true"]);
        command.current_dir(folder.path()).env("HOME", folder.path()).env("DISPLAY", &display);
        let xboard = command.stderr(Stdio::null()).spawn().unwrap();
        let margin = if variant == Variant::SixSpells { 2 } else { 0 };
        let flipped = side == "black";
        let window = Window { screen, xboard, display, folder, margin, flipped, heard: 0 };
        window.await_log("pong");
        window
    }

    fn run(&self, program: &str, arguments: &str) -> String {
        let mut command = Command::new(program);
        let output = command.args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("the tool is installed").stdout).into_owned()
    }

    fn log(&self) -> String {
        let mut log = fs::read_to_string(self.folder.path().join("log")).unwrap_or_default();
        log.truncate(log.rfind('\n').unwrap_or(0));
        log
    }

    pub fn await_log(&self, text: &str) {
        eventually(|| match self.log() {
            log if log.contains(text) => Ok(()),
            log => Err(format!("no {text:?} in XBoard's log (is it installed?):\n{log}")),
        });
    }

    /// The engine's lines up to the next that `is_last`, as XBoard logged them.
    pub fn hear(&mut self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let lines = eventually(|| {
            let log = self.log();
            let said = log.lines().filter_map(|line| Some(line.split_once("<first : ")?.1));
            let mut said: Vec<_> = said.skip(self.heard).map(str::to_owned).collect();
            let last = said.iter().position(|line| is_last(line)).ok_or(log.clone())?;
            said.truncate(last + 1);
            Ok(said)
        });
        self.heard += lines.len();
        lines
    }

    /// With no window manager, keys go to whatever is under the mouse.
    pub fn press(&self, keys: &str) {
        self.run("xdotool", &format!("mousemove 200 338 key {keys}"));
    }

    /// Sets up a position as a user would, which leaves XBoard with no engine playing.
    pub fn paste(&self, fen: &str) {
        let file = self.folder.path().join("start.fen");
        fs::write(&file, fen).unwrap();
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard"]).arg(file).env("DISPLAY", &self.display);
        xclip.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
        eventually(|| (self.clipboard() == fen).then_some(()).ok_or("xclip failed".to_owned()));
        self.press("ctrl+shift+v");
        self.await_log(">first : setboard");
    }

    fn clipboard(&self) -> String {
        self.run("xclip", "-out -selection clipboard")
    }

    /// Moves a dialog that the engine has opened off the board.
    pub fn clear_note(&self) {
        let id = eventually(|| {
            let ids = self.run("xdotool", "search --onlyvisible --name ^Note$");
            ids.lines().next().map(str::to_owned).ok_or("no note appeared".to_owned())
        });
        self.run("xdotool", &format!("windowmove --sync {id} 420 400"));
    }

    /// Files and ranks count from 0 at a1, and go on into the holdings.
    fn click(&self, file: i32, rank: i32) {
        let (file, rank) = if self.flipped { (7 - file, 7 - rank) } else { (file, rank) };
        let pitch = if self.margin > 0 { 33 } else { 50 };
        let shape = self.run(
            "xdotool",
            "search --onlyvisible --maxdepth 1 --class xboard getwindowgeometry --shell %1",
        );
        let height = shape.lines().find_map(|line| line.strip_prefix("HEIGHT=")).unwrap();
        let x = pitch * (file + self.margin) + pitch / 2;
        let y = height.parse::<i32>().unwrap() - pitch * rank - pitch / 2;
        self.run("xdotool", &format!("mousemove {x} {y} click 1"));
    }

    /// Clicks a piece or its place in the palette, waits for the marks, and clicks the target.
    pub fn make(&mut self, mv: Move) {
        let at = |square: Square| (i32::from(square.file()), i32::from(square.rank()));
        let (file, rank) = match mv.dropped() {
            Some(piece) if self.flipped => (-2, 7 - piece as i32),
            Some(piece) => (9, piece as i32),
            None => at(mv.from().unwrap()),
        };
        self.click(file, rank);
        self.hear(|line| line.starts_with("highlight") && line.contains(char::is_uppercase));
        self.click(at(mv.to()).0, at(mv.to()).1);
    }

    /// The board that XBoard copies to the clipboard is that of `position`, and so is the turn.
    pub fn assert_shows(&self, position: &Position, with_turn: bool) {
        let core = |fen: &str| {
            let turn = fen.split(' ').nth(1).filter(|_| with_turn).unwrap_or_default();
            format!("{} {turn}", fen.split(['[', ' ']).next().unwrap())
        };
        eventually(|| {
            self.press("ctrl+shift+c");
            let shown = self.clipboard();
            let same = core(&shown) == core(&position.to_string());
            same.then_some(()).ok_or_else(|| format!("{}\n{shown}\nis not\n{position}", self.log()))
        });
    }
}

impl Drop for Window {
    /// XBoard exits when its screen goes, and the engine when XBoard does.
    fn drop(&mut self) {
        // Unlike a kill, this signal lets the server remove its socket.
        self.run("kill", &self.screen.id().to_string());
        let _ = self.screen.wait();
        let _ = self.xboard.wait();
    }
}
