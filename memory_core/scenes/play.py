"""The game in progress: picks in, cards and console lines out."""

from __future__ import annotations

from memory_core import colors, rules
from memory_core.display import RIPPLE
from memory_core.faces import SLOT_MS, Faces
from memory_core.generator import Generator
from memory_core.grid import NO_KEY, TILE_KEYS
from memory_core.opponent import RECALL, Opponent
from memory_core.scenes import Scene
from memory_core.scenes.cues import PULSE, Dips, TurnPulse
from memory_core.scenes.result import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_core.game import Game

_MATCH_MS = 600
_BOTH_SEE_MS = 600  # between two people, no pick ends a miss sooner
_FULL_COLOR_MS = 250  # before a picked card joins its rhythm
_COMPUTER_MS = 1000  # before each of its picks
_RIPPLE_AFTER_MS = 10_000
_RIPPLE_EVERY_MS = 5000
_RIPPLE_MS = 1500
_MOST_LIT = 4  # a match and a miss


class Play(Scene):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._clock = game.clock
        self._draw = game.display.draw
        self._faces = Faces(game.choices["cards"], game.settings["colors"])
        self.load = (
            _MOST_LIT * max(self._faces.load, colors.load(colors.MATCHED))
            + (TILE_KEYS - _MOST_LIT) * colors.load(colors.MATCHED)
            + colors.load(PULSE)
        )

        pairs, players = game.choices["pairs"], game.choices["players"]
        keys = game.grid.central_keys(pairs)
        deck = [pair % self._faces.count for pair in range(pairs)] * 2
        game.generator.shuffle(deck)
        cards = bytearray([rules.NO_CARD] * game.grid.keys)
        for key, face in zip(keys, deck):
            cards[key] = face
        self._table = rules.Table(cards, 1 if players == "1" else 2)
        # Drawn for every deal, so that a seed gives the same deals whoever plays them.
        guesses = Generator(game.generator.below(1 << 64))
        self._opponent = Opponent(keys, RECALL[players], guesses) if players in RECALL else None
        self._wait_ms = _BOTH_SEE_MS if players == "2" else 0
        self._miss_ms = max(game.settings["reveal_ms"], self._wait_ms)

        self._dips = Dips(game)
        self._pulse = TurnPulse(game)
        self._missed: tuple[int, ...] = ()
        self._matched: tuple[int, ...] = ()  # the pair that still shows its color
        self._matched_face = self._matched_at = 0
        self._picked = NO_KEY
        self._picked_at = self._slot = self._ripples = 0
        self._result: Result | None = None

        game.messages.append(f"New game: {pairs} pairs.")
        if players != "1":
            game.messages[-1] += " Left to play."
        elif game.record.best(pairs):
            game.messages.append(f"Best: {game.record.best(pairs)} attempts.")

    def under_way(self) -> bool:
        return self._table.under_way()

    def enter(self) -> None:
        self._picked_at = self._clock.now  # after a pause, the computer gives a moment

    def press(self, key: int) -> None:
        if self._result:
            return
        both_looking = self._missed and self._clock.since(self._picked_at) < self._wait_ms
        if both_looking or (self._opponent and self._table.turn == rules.RIGHT):
            self._dips.start(key, 1)
        else:
            self._pick(key)

    def tick(self) -> None:
        table, clock = self._table, self._clock
        if self._matched and clock.since(self._matched_at) >= _MATCH_MS:
            if self._result:
                self._game.show(self._result)
                return
            self._end_match()
        if self._missed and clock.since(self._picked_at) >= self._miss_ms:
            self._end_miss()
            self._picked_at = clock.now
        if self._opponent and table.turn == rules.RIGHT and table.pairs_left and not self._missed:
            if clock.since(self._picked_at) >= _COMPUTER_MS:
                self._game.active_at = clock.now
                self._pick(self._opponent.choose(table.first))
        self._dips.tick()
        if table.players == 2:
            self._pulse.tick(table.turn)
        slot = clock.now // SLOT_MS % 8
        if slot != self._slot:
            self._slot = slot
            self._next_slot()

    def color(self, key: int) -> int:
        table = self._table
        if key == table.first or key in self._missed:
            fresh = key == self._picked and self._clock.since(self._picked_at) < _FULL_COLOR_MS
            steady = fresh or key == self._dips.key
            color = self._faces.color(table.cards[key], 0 if steady else self._slot)
        elif key in self._matched:
            color = self._faces.color(self._matched_face)
        else:
            color = colors.MATCHED if table.cards[key] == rules.NO_CARD else colors.DARK
        if key == self._dips.key:
            return self._dips.over(color)
        return colors.add(color, PULSE) if key == self._pulse.key else color

    def _pick(self, key: int) -> None:
        table, say = self._table, self._game.messages.append
        first, face = table.first, table.cards[key]
        outcome = table.pick(key)
        if outcome in (rules.ALREADY_MATCHED, rules.SAME_CARD):
            self._dips.start(key, 2)
            why = "Same card." if outcome == rules.SAME_CARD else "Already matched."
            say(why + " Pick another card.")
            return
        say(f"{self._game.grid.name(key)}: {self._faces.name(face)}")
        self._picked, self._picked_at = key, self._clock.now
        self._dips.cancel(key)
        self._end_miss()
        if self._opponent:
            self._opponent.see(key, face)
        if outcome == rules.MISS:
            self._missed = (first, key)
            say("No match. " + self._score())
        elif outcome == rules.MATCH:
            self._end_match()
            self._matched, self._matched_face = (first, key), face
            self._matched_at = self._clock.now
            self._draw(first)
            say("Match! " + self._score())
            if self._opponent:
                self._opponent.see_match(first, key)
            if not table.pairs_left:
                self._result = Result(self._game, table, self._faces)
        self._draw(key)

    def _score(self) -> str:
        table = self._table
        left, right = table.scores
        if table.players == 1:
            return f"Matches: {left}, attempts: {table.attempts}"
        turn = (" Left to play.", " Right to play.")[table.turn] if table.pairs_left else ""
        return f"Left: {left}, right: {right}.{turn}"

    def _end_miss(self) -> None:
        missed, self._missed = self._missed, ()
        for key in missed:
            self._draw(key)

    def _end_match(self) -> None:
        matched, self._matched = self._matched, ()
        for key in matched:
            self._draw(key)

    def _next_slot(self) -> None:
        for key in self._missed:
            self._draw(key)
        if self._table.first != NO_KEY:
            self._draw(self._table.first)
        elif self._table.pairs_left == self._table.pairs:
            # With every card face down, the pad looks like a dead battery.
            idle_ms = self._clock.since(self._game.active_at)
            ripples = idle_ms // _RIPPLE_EVERY_MS
            if ripples != self._ripples and idle_ms >= _RIPPLE_AFTER_MS:
                self._game.display.sweep(RIPPLE, _RIPPLE_MS)
            self._ripples = ripples
