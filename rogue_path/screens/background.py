"""Work that may be slow, kept off the thread that draws.

Textual's own workers are waited for when the application ends, so a long search there would hold up quitting.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Generic, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

from rogue_path.errors import OUT_OF_MEMORY, RoguePathError, Words

Question = TypeVar("Question")
Answer = TypeVar("Answer")

CheckIn = Callable[..., None]
"""A long job calls such a function now and then, with any arguments. It ends the job if the answer is unwanted."""


class Answered(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Answered)


class _Unwanted(Exception):
    pass


def _raise(error: Exception) -> None:
    raise error


class BackgroundJob(Generic[Question, Answer]):
    """Works on the latest question only, and sends `Answered` to its listener. Stale answers are dropped."""

    def __init__(self, listener: MessagePump, work: Callable[[Question, CheckIn], Answer]) -> None:
        self._listener = listener
        self._work = work
        self._lock = threading.Lock()
        self._is_running = False
        self._question: Question | None = None
        self._waiting_since = 0.0
        self.is_waiting = False
        self.answer: Answer | None = None
        """The latest answer. While `is_waiting`, it belongs to an earlier question."""
        self.problem: Words | None = None
        """Why there is no answer."""

    def ask(self, question: Question | None) -> None:
        """Start work on a question, unless it is the one in hand. None withdraws the question."""
        with self._lock:
            if question == self._question:
                return
            if not self.is_waiting:
                self._waiting_since = monotonic()
            self._question, self.problem = question, None
            self.is_waiting = question is not None
            if question is None:
                self.answer = None
            elif not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, daemon=True).start()

    def forget_answer_if_stale_for(self, seconds: float) -> None:
        with self._lock:
            if self.is_waiting and monotonic() - self._waiting_since >= seconds:
                self.answer = None

    def _run(self) -> None:
        while (question := self._next_question()) is not None:
            try:
                self._settle(question)
            except _Unwanted:
                continue
            except Exception as error:  # a bug, which would otherwise look like an answer that never comes
                self._listener.call_later(_raise, error)
                return

    def _next_question(self) -> Question | None:
        with self._lock:
            self._is_running = self.is_waiting
            return self._question if self.is_waiting else None

    def _settle(self, question: Question) -> None:
        def check_in(*_: object) -> None:
            if self._question is not question:
                raise _Unwanted

        answer, problem = None, None
        try:
            answer = self._work(question, check_in)
        except RoguePathError as error:
            problem = error.words
        except MemoryError:
            problem = OUT_OF_MEMORY
        with self._lock:
            check_in()
            self.answer, self.problem, self.is_waiting = answer, problem, False
        with suppress(RuntimeError):  # the application has ended
            self._listener.post_message(Answered())
