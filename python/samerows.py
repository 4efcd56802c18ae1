"""The client of `samerows serve`, with ready reward functions for verl and TRL.

It is one file and needs only the standard library: install it with pip, or copy it.
SAMEROWS_URL names the server, and SAMEROWS_TOKEN holds its token if it has one.
"""

from __future__ import annotations

import functools
import http.client
import json
import os
import random
import re
import socket
import time
import urllib.parse
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any, Optional, TypedDict, Union, cast

__version__ = "0.1.0"
__all__ = [
    "Client",
    "Completion",
    "Preview",
    "Reward",
    "SamerowsError",
    "TrlReward",
    "Verdict",
    "Vote",
    "verl_score",
    "verl_score_batch",
]

Completion = Union[str, Sequence[Mapping[str, Any]], None]
"""What a model wrote: text, or messages with a role and content."""

_DEFAULT_URL = "http://127.0.0.1:8765"
_REQUEST_BYTES = 4 << 20
_TRY_AGAIN = (429, 502, 503, 504)
_DB_NAMES = ("db", "db_id", "database")
_GOLD_NAMES = ("gold", "gold_sql", "ground_truth", "sql", "SQL", "query")


class _Judged(TypedDict):
    id: Any
    position: int
    outcome: str


class Verdict(_Judged, total=False):
    """One line of `samerows judge`."""

    member: str
    message: str


class _Rewarded(TypedDict):
    reward: Optional[float]
    outcome: str


class Reward(_Rewarded, total=False):
    """What a completion earned. `reward` is None where `masked` names a useless gold."""

    masked: str
    member: str
    message: str
    sql: str


class Vote(TypedDict):
    """The positions that agree, largest cluster first. With none there is no winner."""

    winner: Optional[int]
    sql: Optional[str]
    clusters: list[list[int]]


class _Shown(TypedDict):
    text: str
    columns: list[str]
    rows: list[list[str]]
    truncated: bool


class Preview(_Shown, total=False):
    """The start of a result. `text` is for the model; `outcome` is there if the query failed."""

    outcome: str
    message: str


class SamerowsError(Exception):
    """The server refused a request, or with a `status` of None, gave no answer."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """Talks to one server over reused connections. It is safe across threads, forks and pickling.

    A lost connection or an overloaded server is tried again up to `retries` times, with pauses
    that add up to about half a minute by default. A request that takes over `timeout` seconds is
    given up, which stops its queries. Bad SQL never raises: it gets an outcome.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | None = None,
        timeout: float = 600,
        retries: int = 12,
    ) -> None:
        self._idle: list[http.client.HTTPConnection] = []
        self._pid = os.getpid()
        self._target = urllib.parse.urlsplit(url or os.environ.get("SAMEROWS_URL") or _DEFAULT_URL)
        # The token may be the URL's password, which no message must show.
        self.url = self._target._replace(netloc=self._target.netloc.rpartition("@")[2]).geturl()
        token = token or urllib.parse.unquote(self._target.password or "")
        if self._target.scheme not in ("http", "https") or not self._target.hostname:
            raise ValueError(f"expected a URL such as {_DEFAULT_URL}, not {self.url!r}")
        if retries < 0 or timeout <= 0:
            raise ValueError("retries must be at least 0, and timeout above 0")
        self._timeout = timeout
        self._retries = retries
        self._headers = {"Content-Type": "application/x-ndjson"}
        token = (token or os.environ.get("SAMEROWS_TOKEN") or "").strip()
        if token:
            self._headers["Authorization"] = "Bearer " + token

    def rewards(
        self,
        dbs: Iterable[str],
        golds: Iterable[str],
        completions: Iterable[Completion],
        *,
        preset: str | None = None,
        partial_credit: float | None = None,
    ) -> list[Reward]:
        """Scores a batch, given as three columns of one length, and keeps its order."""
        if any(isinstance(column, str) for column in (dbs, golds, completions)):
            raise TypeError("rewards takes lists; for one completion, call reward")
        names, queries, texts = list(dbs), list(golds), list(completions)
        if not len(names) == len(queries) == len(texts):
            raise ValueError(f"{len(names)} dbs, {len(queries)} golds, {len(texts)} completions")
        # One line for each gold lets the server run equal candidates once.
        groups: dict[tuple[str, str], list[int]] = {}
        for row, key in enumerate(zip(names, queries)):
            if not (isinstance(key[0], str) and isinstance(key[1], str)):
                raise TypeError(f"row {row}: the db and the gold must be text, not {key!r:.200}")
            groups.setdefault(key, []).append(row)
        answers = self._post(
            _path("/v1/rewards", preset=preset, partial_credit=partial_credit),
            (
                {"db": db, "gold": gold, "completions": [texts[row] for row in rows]}
                for (db, gold), rows in groups.items()
            ),
        )
        by_row = dict(zip((row for rows in groups.values() for row in rows), answers))
        for answer in answers:
            del answer["id"], answer["position"]
        return [by_row[row] for row in range(len(texts))]

    def reward(
        self,
        db: str,
        gold: str,
        completion: Completion,
        *,
        preset: str | None = None,
        partial_credit: float | None = None,
    ) -> Reward:
        """Scores one completion."""
        return self.rewards(
            [db], [gold], [completion], preset=preset, partial_credit=partial_credit
        )[0]

    def judge(self, pairs: Iterable[Mapping[str, Any]]) -> list[Verdict]:
        """Judges clean SQL: it takes and returns the lines of `samerows judge`."""
        # A large batch goes in parts, and the server would number each part from 0.
        return self._post("/v1/judge", (_with_id(pair, n) for n, pair in enumerate(pairs)))

    def vote(
        self, db: str, completions: Iterable[Completion], *, preset: str | None = None
    ) -> Vote:
        """Finds the result that most completions agree on, with no gold."""
        line = {"db": db, "completions": list(completions)}
        answer = self._post(_path("/v1/vote", preset=preset), [line])[0]
        return Vote(winner=answer["winner"], sql=answer.get("sql"), clusters=answer["clusters"])

    def preview(
        self, db: str, sql: str, *, max_rows: int | None = None, max_characters: int | None = None
    ) -> Preview:
        """Runs a query in the sandbox and returns the start of its result."""
        path = _path("/v1/preview", max_rows=max_rows, max_characters=max_characters)
        answer = self._post(path, [{"db": db, "sql": sql}])[0]
        del answer["id"]
        return cast(Preview, answer)

    def warm(self, dbs: Iterable[str], golds: Iterable[str]) -> list[str | None]:
        """Runs golds ahead of training. For each, returns why it would be masked, or None."""
        names, queries = list(dbs), list(golds)
        if len(names) != len(queries):
            raise ValueError(f"{len(names)} dbs, {len(queries)} golds")
        lines = ({"db": db, "gold": gold} for db, gold in zip(names, queries))
        return [answer.get("masked") for answer in self._post("/v1/warm", lines)]

    def close(self) -> None:
        """Closes the idle connections. A later call opens new ones."""
        idle, self._idle = self._idle, []
        for connection in idle:
            connection.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __del__(self) -> None:
        if hasattr(self, "_idle"):
            self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_idle": []}

    def _post(self, path: str, lines: Iterable[Mapping[str, Any]]) -> list[Any]:
        answers: list[Any] = []
        for body in _bodies(lines):
            reply = self._request(path, body)
            # One parse is several times as fast as one for each line.
            answers += json.loads(b"[" + reply.rstrip().replace(b"\n", b",") + b"]")
        return answers

    def _request(self, path: str, body: bytes) -> bytes:
        attempt = 0
        while True:
            try:
                status, reply = self._exchange(path, body)
            except (OSError, http.client.HTTPException) as cause:
                error = SamerowsError(
                    f"no answer from {self.url}: {cause}; is `samerows serve` running?"
                )
                # A socket's own timeout has no errno, and its request would only be slow again.
                if isinstance(cause, socket.timeout) and cause.errno is None:
                    raise SamerowsError(f"{self.url}: no answer in {self._timeout} s") from cause
            else:
                if status == 200:
                    return reply
                error = SamerowsError(f"{status} from {self.url}: {_cause(reply)}", status)
                if status not in _TRY_AGAIN:
                    raise error
            if attempt == self._retries:
                raise error
            # Not the global generator, whose sequence a seeded trainer relies on.
            time.sleep(min(5, 0.1 * 2 ** min(attempt, 6)) * random.SystemRandom().uniform(0.5, 1))
            attempt += 1

    def _exchange(self, path: str, body: bytes) -> tuple[int, bytes]:
        if self._pid != os.getpid():
            # A forked child must not read its parent's replies.
            self.close()
            self._pid = os.getpid()
        try:
            idle = self._idle.pop()
        except IndexError:
            return self._send(self._connect(), path, body)
        try:
            return self._send(idle, path, body)
        except ConnectionError:
            # The server closes a connection that stays idle, which is no failure.
            return self._send(self._connect(), path, body)

    def _connect(self) -> http.client.HTTPConnection:
        host, port = self._target.hostname or "", self._target.port
        if self._target.scheme == "https":
            return http.client.HTTPSConnection(host, port or 443, timeout=self._timeout)
        return http.client.HTTPConnection(host, port or 80, timeout=self._timeout)

    def _send(
        self, connection: http.client.HTTPConnection, path: str, body: bytes
    ) -> tuple[int, bytes]:
        try:
            connection.request("POST", self._target.path.rstrip("/") + path, body, self._headers)
            response = connection.getresponse()
            reply = response.read()
        except BaseException:
            # Also on Ctrl-C: closing is what tells the server to stop the queries.
            connection.close()
            raise
        self._idle.append(connection)
        return response.status, reply


class TrlReward:
    """A reward function for TRL: `GRPOTrainer(reward_funcs=TrlReward())`.

    It reads the gold and the database from the data set's columns, by their usual names or the
    ones given. A useless gold gives None, which TRL leaves out of the group's baseline.
    """

    def __init__(
        self,
        client: Client | None = None,
        *,
        preset: str | None = None,
        partial_credit: float | None = None,
        db_column: str | None = None,
        gold_column: str | None = None,
    ) -> None:
        self.__name__ = "samerows" if preset is None else f"samerows_{preset}"
        self._client = client or Client()
        self._preset = preset
        self._partial_credit = partial_credit
        self._db_names = (db_column,) if db_column else _DB_NAMES
        self._gold_names = (gold_column,) if gold_column else _GOLD_NAMES

    def __call__(self, completions: Sequence[Completion], **columns: Any) -> list[float | None]:
        if "query" in self._gold_names and any(
            isinstance(cell, Mapping) for cell in columns.get("sql", ())
        ):
            # In Spider's files it holds a parse tree, and the gold is in `query`.
            del columns["sql"]
        rewards = self._client.rewards(
            _field(columns, self._db_names, "the data set"),
            _field(columns, self._gold_names, "the data set"),
            completions,
            preset=self._preset,
            partial_credit=self._partial_credit,
        )
        return [reward["reward"] for reward in rewards]


def verl_score(
    data_source: str,
    solution_str: str,
    ground_truth: Any,
    extra_info: Mapping[str, Any] | None = None,
    **settings: Any,
) -> dict[str, float]:
    """verl's reward function for one response. It takes the settings of `verl_score_batch`."""
    return verl_score_batch(
        [data_source], [solution_str], [ground_truth], [extra_info], **settings
    )[0]


def verl_score_batch(
    data_sources: Iterable[str],
    solution_strs: Iterable[str],
    ground_truths: Iterable[Any],
    extra_infos: Iterable[Mapping[str, Any] | None] | None = None,
    *,
    url: str | None = None,
    preset: str | None = None,
    partial_credit: float | None = None,
    **from_verl: Any,
) -> list[dict[str, float]]:
    """verl's reward function for its `batch` manager.

    A ground truth is the gold SQL, with the database in `extra_info["db_id"]`, or a dict of both.
    verl has no place for a missing number. So with a useless gold the whole group gets a `score`
    of 0, which is no advantage, and `masked` is 1.
    """
    dbs, golds = [], []
    extras = repeat(None) if extra_infos is None else extra_infos
    for truth, extra in zip(ground_truths, extras):
        fields = dict(truth) if isinstance(truth, Mapping) else {"gold": truth}
        golds.append(_field(fields, _GOLD_NAMES, "ground_truth"))
        dbs.append(_field({**(extra or {}), **fields}, _DB_NAMES, "extra_info"))
    rewards = _shared_client(url).rewards(
        dbs, golds, solution_strs, preset=preset, partial_credit=partial_credit
    )
    return [
        {
            "score": reward["reward"] or 0.0,
            "acc": float(reward["outcome"] == "match" and reward["reward"] is not None),
            "masked": float(reward["reward"] is None),
        }
        for reward in rewards
    ]


def _shared_client(url: str | None) -> Client:
    return _client_for(url or os.environ.get("SAMEROWS_URL"), os.environ.get("SAMEROWS_TOKEN"))


@functools.lru_cache(maxsize=None)
def _client_for(url: str | None, _token_in_environment: str | None) -> Client:
    """The token only keys the cache, since a client reads it when it is made."""
    return Client(url)


def _field(fields: Mapping[str, Any], names: Sequence[str], where: str) -> Any:
    for name in names:
        if fields.get(name) is not None:
            return fields[name]
    raise ValueError(f"{where} needs one of the fields {list(names)}; it has {list(fields)}")


def _with_id(pair: Mapping[str, Any], place: int) -> Mapping[str, Any]:
    # The server ignores case, spaces, and any underscore or dash that does not lead.
    names = {re.sub(r"\s|(?<=.)[_-]", "", str(name)).lower() for name in pair}
    known = ("id", "questionid", "instanceid", "qid", "index", "idx")
    return {**pair, "id": place} if names.isdisjoint(known) else pair


def _path(route: str, **parameters: object) -> str:
    given = {name: value for name, value in parameters.items() if value is not None}
    return f"{route}?{urllib.parse.urlencode(given)}" if given else route


def _plain(value: Any) -> Any:
    """Lets NumPy's arrays and numbers, and any mapping, be written as JSON."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def _bodies(lines: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    """Joins lines into bodies that stay far below the server's limit."""
    held: list[str] = []
    size = 0
    for line in map(_encode, lines):
        if held and size + len(line) > _REQUEST_BYTES:
            yield "\n".join(held).encode()
            held, size = [], 0
        held.append(line)
        size += len(line) + 1
    if held:
        yield "\n".join(held).encode()


def _cause(reply: bytes) -> str:
    try:
        return str(json.loads(reply)["error"])
    except (ValueError, KeyError, TypeError):
        return reply[:200].decode(errors="replace")
