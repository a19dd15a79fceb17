"""The Python of `docs/python.md`."""

import doctest
import re
import shlex
import subprocess
import sys


def blocks(root, language):
    text = (root / "docs/python.md").read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_session_at_the_prompt_goes_as_shown(root, monkeypatch):
    # Three dots would be read as a prompt. Outputs are compared in ASCII, with escapes.
    monkeypatch.setattr(
        doctest, "ELLIPSIS_MARKER", "…".encode("ascii", "backslashreplace").decode()
    )
    session = "\n".join(blocks(root, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 and tried > 30


def test_the_bot_plays_its_match(root, folder, program):
    [bot] = blocks(root, "python")
    [command] = [block for block in blocks(root, "sh") if "arg=bot.py" in block]
    (folder / "bot.py").write_text(bot)
    words = shlex.split(command.replace("\\\n", "").replace("python3", shlex.quote(sys.executable)))
    done = subprocess.run([program, *words[1:]], capture_output=True, text=True, check=True)
    assert "warning" not in done.stderr and "python" in done.stdout
