"""A real JupyterLab on loopback, and a notebook in it that a test can run and question."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lessonlib.commands.start import menus_in
from tests.site.build import cells_of

PATIENCE = 120  # seconds that a slow machine may take to start the server or to run a lesson

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # follow the browser's light or dark
    "docmanager-extension/plugin": {"autosave": False},
}
OPTIONS = [
    "--no-browser",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port=0",
    "--ServerApp.allow_root=True",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
FOLDERS = [
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]


def until(read, accept=bool):
    """Call `read` until its answer is accepted or patience runs out, and give the last answer."""
    deadline = time.monotonic() + PATIENCE
    while not accept(answer := read()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return answer


@contextmanager
def jupyterlab(folder, language="en"):
    """Serve `folder`, apart from the user's own Jupyter. Gives a function from file to address."""
    # On Windows a kernel can outlive its server, and keep a file open.
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        own = {name: Path(temporary, name) for name in FOLDERS}
        for plugin, values in SETTINGS.items():
            file = own["JUPYTERLAB_SETTINGS_DIR"] / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        environment = os.environ | {name: str(path) for name, path in own.items()}
        environment.pop("MPLBACKEND", None)
        environment |= menus_in(language)
        log = Path(temporary, "log")
        with log.open("w") as output:
            command = [sys.executable, "-m", "jupyterlab", *OPTIONS]
            server = subprocess.Popen(
                command, cwd=folder, env=environment, stdout=output, stderr=output
            )
        try:
            until(lambda: b"Control-C" in log.read_bytes() or server.poll() is not None)
            started = list(own["JUPYTER_RUNTIME_DIR"].glob("jpserver-*.json"))
            assert started, f"JupyterLab did not start:\n{log.read_text(errors='replace')}"
            info = json.loads(started[0].read_bytes())
            yield lambda name: f"{info['url']}lab/tree/{name}?reset&token={info['token']}"
        finally:
            server.terminate()  # which also stops its kernels
            try:
                server.wait(PATIENCE)
            except subprocess.TimeoutExpired:  # It can hang if a kernel was still starting.
                server.kill()


def assert_the_menus_have_what_the_lessons_name(page, lessons):
    """Each **Menu → Item** in the notebooks of this folder."""
    prose = " ".join("".join(c["source"]) for n in lessons.glob("*.ipynb") for c in cells_of(n))
    named = set(re.findall(r"\*\*(\w+) → ([^*]+)\*\*", " ".join(prose.split())))
    assert named
    for menu, item in named:
        page.get_by_role("menuitem", name=menu, exact=True).click()
        labels = page.locator(".lm-Menu .lm-Menu-itemLabel")
        labels.first.wait_for()
        assert item in [label.removesuffix("…") for label in labels.all_inner_texts()]
        page.keyboard.press("Escape")


class Notebook:
    """A notebook open in `page`, with its kernel ready."""

    PANEL = "window.jupyterapp?.shell.currentWidget"

    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        page.wait_for_function(
            f"() => {self.PANEL}?.sessionContext?.session?.kernel?.status === 'idle'",
            timeout=1000 * PATIENCE,
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")

    def run_all(self):
        """Run every cell afresh, as the menu does. An error in a cell fails the test."""
        self.page.evaluate("() => jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
        self.page.evaluate("() => { window.ran = false; }")
        self.page.evaluate(
            """() => void jupyterapp.commands.execute('notebook:run-all-cells')
                .catch(() => {})
                .finally(() => (window.ran = true))"""
        )
        self.page.wait_for_function("() => window.ran", timeout=1000 * PATIENCE)
        errors = [output for output in self.outputs() if output["output_type"] == "error"]
        assert not errors, f"{errors[0]['ename']}: {errors[0]['evalue']}"

    def cells(self):
        return [(cell["cell_type"], cell["source"]) for cell in self._cells()]

    def outputs(self):
        return [output for cell in self._cells() for output in cell.get("outputs", [])]

    def _cells(self):
        text = self.page.evaluate(f"() => JSON.stringify({self.PANEL}.model.toJSON().cells)")
        return json.loads(text)

    def python(self, expression):
        """The value of an expression in the notebook's kernel, by way of JSON."""
        wrapped = f"__import__('IPython').display.JSON([{expression}])"
        result = self._ask("", {"value": wrapped})["user_expressions"]["value"]
        assert result["status"] == "ok", result
        return result["data"]["application/json"][0]

    def execute(self, code):
        self._ask(code, {})

    def _ask(self, code, expressions):
        reply = self.page.evaluate(
            f"""async ([code, user_expressions]) => {{
                const {{ kernel }} = {self.PANEL}.sessionContext.session;
                const request = {{ code, user_expressions, store_history: false }};
                return (await kernel.requestExecute(request).done).content;
            }}""",
            [code, expressions],
        )
        assert reply["status"] == "ok", reply
        return reply

    def close(self):
        """Stop the kernel, so that a lesson's memory is freed before the next one runs."""
        self.page.evaluate(f"() => {self.PANEL}.sessionContext.shutdown()")
