"""The terminal itself: a drawing above, a line to type on, and a footer. Home of prompt_toolkit."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions
from prompt_toolkit.formatted_text import FormattedText, StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import print_formatted_text
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import CompletionsToolbar

from tabletop_repl.spans import DIM, Spans, clean

_STYLE = Style.from_dict(
    {
        "dim": "fg:#8a8a8a nobold",  # Some themes make bright black the background's colour.
        "strong": "bold",
        "accent": "fg:ansicyan",
        "legal": "fg:ansigreen",
        "back": "fg:ansiblue",
        "named": "reverse",
        "chips": "fg:ansiyellow",
        "badge": "fg:ansimagenta",
        "refusal": "fg:ansiyellow bold",
        "talk": "fg:ansimagenta italic",
        "completion-toolbar": "bg:default fg:ansicyan",
        "completion-toolbar.arrow": "bg:default fg:ansicyan",
        "completion-toolbar.completion": "bg:default fg:ansicyan",
        "completion-toolbar.completion.current": "bg:default fg:ansicyan reverse",
    }
)
_ROWS_BELOW = 2  # the line to type on, and the footer


class Screen(Completer):
    """Calls `draw(cells, rows)` for what to show, and gives each entered line to `enter`."""

    def __init__(
        self,
        draw: Callable[[int, int], Sequence[Spans]],
        enter: Callable[[str], None],
        complete: Callable[[str], list[str]],
        footer: Callable[[], str],
    ) -> None:
        self._draw, self._enter, self._complete = draw, enter, complete
        self.prompt: Spans = []
        self._input = BufferControl(self._new_buffer(), [BeforeInput(lambda: _flat([self.prompt]))])
        advice = FormattedTextControl(lambda: [(DIM, footer())])
        parts = HSplit(
            [
                Window(FormattedTextControl(self._drawing)),
                Window(self._input, height=1),
                ConditionalContainer(Window(advice, height=1), ~has_completions),
                CompletionsToolbar(),
            ]
        )
        self.app: Application[None] = Application(
            Layout(parts, self._input),
            style=_STYLE,
            key_bindings=self._keys(),
            full_screen=True,
            erase_when_done=True,
            refresh_interval=1,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        )

    @property
    def size(self) -> tuple[int, int]:
        """Cells and rows for the drawing. The last column stays empty, lest a terminal wrap."""
        size = self.app.output.get_size()
        return max(size.columns - 1, 20), max(size.rows - _ROWS_BELOW, 1)

    def forget(self) -> None:
        """Drops all that was typed, for the next person at the keyboard."""
        self._input.buffer = self._new_buffer()
        self.app.clipboard = type(self.app.clipboard)()

    def print(self, lines: Sequence[Spans]) -> None:
        """Writes to the ordinary screen, where it stays after the game."""
        print_formatted_text(
            FormattedText(_flat(lines)),
            style=_STYLE,
            output=self.app.output,
            color_depth=self.app.color_depth,
        )

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed or event.completion_requested:
            start = re.split(r"[\s,]", typed)[-1]
            for word in self._complete(typed):
                yield Completion(word, -len(start))

    def _new_buffer(self) -> Buffer:
        def accept(buffer: Buffer) -> bool:
            self._enter(buffer.text)
            return False

        return Buffer(
            completer=self,
            history=InMemoryHistory(),
            complete_while_typing=True,
            accept_handler=accept,
            multiline=False,
        )

    def _drawing(self) -> StyleAndTextTuples:
        return _flat(self._draw(*self.size))

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("c-c")
        def clear(event: KeyPressEvent) -> None:
            event.current_buffer.reset()

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            event.current_buffer.reset()
            self._enter("/quit")

        @keys.add("tab")
        def complete(event: KeyPressEvent) -> None:
            # The usual binding drops a Tab that arrives in the same breath as the letters.
            buffer = event.current_buffer
            if not buffer.complete_state:
                found = self.get_completions(buffer.document, CompleteEvent(False, True))
                if words := list(found):
                    buffer.complete_state = CompletionState(buffer.document, words)
            buffer.complete_next()

        @keys.add("enter")
        def accept(event: KeyPressEvent) -> None:
            event.current_buffer.validate_and_handle()

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            *whole, unfinished = re.split(r"\r\n|\r|\n", event.data)
            for line in whole:
                event.current_buffer.insert_text(clean(line))
                event.current_buffer.validate_and_handle()
            event.current_buffer.insert_text(clean(unfinished))

        return keys


def _flat(lines: Sequence[Spans]) -> StyleAndTextTuples:
    spans: StyleAndTextTuples = []
    for line in lines:
        spans += [*line, ("", "\n")]
    return spans[:-1]
