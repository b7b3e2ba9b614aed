"""A plain model of the rules: what the console and the lights must show after each press."""

from memory_core.generator import Generator
from memory_core.grid import Grid
from sim.hardware.keypad import key_names, mounting

COLORS = ["red", "blue", "green", "yellow", "purple", "cyan", "orange", "pink"]
FACES = [color + rhythm for rhythm in ("", ", slow", ", fast", ", wink") for color in COLORS]


class Model:
    def __init__(self, seed, size="4x4", players=1, pairs=None):
        self.all_keys = key_names(size)
        self.pairs = pairs or len(self.all_keys) // 2
        self.players = players
        self._keys = [self.all_keys[key] for key in Grid(mounting(size)).central_keys(self.pairs)]
        self._generator = Generator(seed)
        self.deal()

    def deal(self):
        deck = FACES[: self.pairs] * 2
        self._generator.shuffle(deck)
        self._generator.below(1)  # the computer's seed
        self.cards = dict(zip(self._keys, deck, strict=True))
        self.first, self.missed = None, ()
        self.turn, self.attempts, self.scores = 0, 0, [0, 0]

    def mate(self, key):
        return next(k for k, face in self.cards.items() if face == self.cards[key] and k != key)

    def miss(self):
        """Two keys that do not match."""
        first = next(iter(self.cards))
        return first, next(k for k, face in self.cards.items() if face != self.cards[first])

    def pair(self):
        first = next(iter(self.cards))
        return first, self.mate(first)

    def press(self, key):
        """The starts of the lines that this press must print."""
        if key not in self.cards:
            return ["Already matched. Pick another card."]
        if key == self.first:
            return ["Same card. Pick another card."]
        lines, first, self.missed = [f"{key}: {self.cards[key]}"], self.first, ()
        self.first = None if first else key
        if not first:
            return lines
        self.attempts += 1
        if self.cards[first] == self.cards[key]:
            del self.cards[first], self.cards[key]
            self.scores[self.turn] += 1
        else:
            self.missed, self.turn = (first, key), (self.turn + 1) % self.players
        verdict = "No match." if self.missed else "Match!"
        left, right = self.scores
        if self.players == 1:
            lines.append(f"{verdict} Matches: {left}, attempts: {self.attempts}")
            result = f"You won! {self.pairs} pairs in {self.attempts} attempts."
        else:
            turn = f" {('Left', 'Right')[self.turn]} to play." if self.cards else ""
            lines.append(f"{verdict} Left: {left}, right: {right}.{turn}")
            side = "Left" if left > right else "Right"
            result = f"{side} wins {max(left, right)} to {min(left, right)}!"
            result = f"Tie at {left} each!" if left == right else result
        return lines if self.cards else [*lines, result]

    def looks(self):
        """Every key's look, once a miss and a match have had their time."""
        looks = {key: "dark" if key in self.cards else "white" for key in self.all_keys}
        if self.first:
            looks[self.first] = self.cards[self.first].split(",")[0]
        return looks


def game_lines(lines):
    """A console without the keypad's own news, or what depends on earlier games."""
    kept = [line for line in lines if not line.startswith(("Keypad", "Tile", "Best:"))]
    return [line.partition(" Rating:")[0] for line in kept]


def lights(sim):
    return {key: sim.look(key) for key in sim.board.keypad.keys}
