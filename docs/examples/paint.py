"""Each press moves a key on through the rainbow. It uses the stock driver, as on any board."""

import time

import board
from adafruit_neotrellis.neotrellis import NeoTrellis
from adafruit_seesaw.keypad import KeyEvent
from rainbowio import colorwheel

trellis = NeoTrellis(board.I2C(), brightness=0.2)
presses = [0] * 16


def paint(event: KeyEvent) -> None:
    trellis.pixels[event.number] = colorwheel(presses[event.number] * 85 % 255)
    presses[event.number] += 1
    print("Painted key", event.number)


for key in range(16):
    trellis.activate_key(key, NeoTrellis.EDGE_RISING)
    trellis.callbacks[key] = paint

while True:
    trellis.sync()
    time.sleep(0.02)
