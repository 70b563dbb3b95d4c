"""Every style sheet, script and template keeps to what Safari has in iOS 16.4."""

from pathlib import Path

import pytest

from tests.compat.markup import lacking_in_template
from tests.compat.scripts import lacking_in_script
from tests.compat.styles import lacking_in_styles
from tests.compat.support import MODULES

CHECKOUT = Path(__file__).parents[2]
FINDERS = {".css": lacking_in_styles, ".js": lacking_in_script, ".html": lacking_in_template}

# Where these are ignored, a page looks a little plainer and works the same.
HARMLESS = {
    ":-moz-progress-bar",
    ":selection",
    "<details name>",
    "<link rel=icon>",
    "cursor: crosshair",
    "cursor: grab",
    "cursor: not-allowed",
    "cursor: pointer",
    "field-sizing",
    "resize",
    "scrollbar-width",
    "text-decoration: dotted",
    "text-size-adjust",
    "text-wrap",
    "user-select",
}
# Each of these is used only after a test for it, or is a name of the script's own.
GUARDED = {
    "htmx.min.js": {".delay", ".moveBefore", "document.startViewTransition", "navigation"},
    "saving.js": {"the beforeunload event"},  # It only repeats the page's own warning.
}

pytestmark = pytest.mark.skipif(
    not MODULES.exists(), reason="Install Node.js, and run npm install in tests/compat."
)


@pytest.mark.parametrize("suffix", FINDERS)
def test_nothing_needs_a_newer_safari(suffix):
    paths = [p for top in ("static", "templates") for p in (CHECKOUT / top).rglob(f"*{suffix}")]
    faults = [
        f"{path.relative_to(CHECKOUT)}: {feature}"
        for path in paths
        for feature in FINDERS[suffix](path.read_text(encoding="utf-8"))
        if feature not in HARMLESS | GUARDED.get(path.name, set())
    ]
    assert paths
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("a { --ink: light-dark(red, blue) }", {"light-dark()"}),
        ("a { b { color: red } }", {"nesting"}),
        ("a { &:hover { color: red } }", {"nesting"}),
        ("a { @media print { color: red } }", {"nesting"}),
        ("@media print { a:not(:popover-open) { color: red } }", {":popover-open"}),
        ("a { field-sizing: content }", {"field-sizing"}),
        ("a { backdrop-filter: blur(1px) }", {"backdrop-filter"}),
        (
            "a { text-transform: math-auto; width: calc(2rcap) }",
            {"text-transform: math-auto", "rcap"},
        ),
        ("@starting-style { a { opacity: 0 } }", {"@starting-style"}),
        ("@media (scripting: none) { a { opacity: 0 } }", {"@media scripting"}),
        ("@supports (field-sizing: content) { a { field-sizing: content } }", set()),
        ("a:has(b) { height: 1dvh; color: color-mix(in srgb, red, blue) }", set()),
    ],
)
def test_the_check_of_styles(text, lacking):
    assert lacking_in_styles(text) == lacking


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("menu?.hidePopover(); menu.popover = 'auto'", {".hidePopover", ".popover"}),
        ("Object.groupBy(a, b); AbortSignal.any(a)", {"Object.groupBy", "AbortSignal.any"}),
        ("navigator.vibrate(1); a.union(b)", {"navigator.vibrate", ".union"}),
        ("requestIdleCallback(a); new CloseWatcher()", {"requestIdleCallback", "CloseWatcher"}),
        ("a.values().map(b); Object.values(a).filter(b)", {"values().map"}),
        ("a.addEventListener('scrollend', b)", {"the scrollend event"}),
        ("menu.hidePopover?.(); a.at(-1); dialog.showModal(); AbortSignal.timeout(1)", set()),
    ],
)
def test_the_check_of_scripts(text, lacking):
    assert lacking_in_script(text) == lacking


def test_the_check_of_syntax():
    [fault] = lacking_in_script("/[a--b]/v")
    assert "Invalid regular expression flag" in fault


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ('<div id="{{ a }}"{% if b > 1 %} popover{% endif %}>', {"<div popover>"}),
        ('<button popovertarget="a">', {"<button popovertarget>"}),
        ('<search><details name="a">', {"<search>", "<details name>"}),
        ('<p hidden="until-found">', {"<p hidden=until-found>"}),
        ('<dialog inert><input type="number" hx-get="/">', set()),
    ],
)
def test_the_check_of_templates(text, lacking):
    assert lacking_in_template(text) == lacking
