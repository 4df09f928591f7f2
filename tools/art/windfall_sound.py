"""The survival game's music, air and effects. Run it with `./dev exec`, which has sndfile-convert to make Ogg files."""

import math
import random
import subprocess
import tempfile
import wave
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from operator import add

from png import SAMPLES

RATE = 22050
TURN = 2 * math.pi / RATE
Sound = list[float]
DICE = random.Random(1)


def hertz(note: float) -> float:
    return 440 * math.pow(2, (note - 69) / 12)


def ring(frequency: float, seconds: float, partials: Sequence[tuple[float, float]] = ((1, 1),)) -> Sound:
    """Something struck. Each partial is a ratio and a volume, and the higher die sooner."""
    count = int(seconds * RATE)
    sound = [0.0] * count
    for ratio, volume in partials:
        step, fall = frequency * ratio * TURN, -6 * math.sqrt(ratio) / count
        if step < 2.8:
            sound = [old + volume * math.sin(step * i) * math.exp(fall * i) for i, old in enumerate(sound)]
    return [sample * i / 40 for i, sample in enumerate(sound[:40])] + sound[40:]


@cache
def harp(note: int) -> Sound:
    return ring(hertz(note), 2.4, ((1, 1), (2, 0.45), (3, 0.2), (4.01, 0.1)))


@cache
def chime(note: int) -> Sound:
    return ring(hertz(note), 2.2, ((1, 1), (4, 0.16), (6.3, 0.04)))


def voice(pitch: Callable[[float], float], seconds: float, partials: Sequence[float], attack: float = 0.1) -> Sound:
    """Something blown or sung, whose frequency follows the share of its length."""
    count = int(seconds * RATE)
    phases = list(accumulate(pitch(i / count) * TURN for i in range(count)))
    sound = [0.0] * count
    for ratio, volume in enumerate(partials, 1):
        sound = [old + volume * math.sin(phase * ratio) for old, phase in zip(sound, phases, strict=True)]
    return [sample * min(1, i / count / attack, (1 - i / count) * 3) for i, sample in enumerate(sound)]


@cache
def flute(note: int, seconds: float) -> Sound:
    pitch = hertz(note)
    return voice(
        lambda t: pitch * (1 + 0.005 * t * math.sin(32 * t * seconds)), seconds, (1, 0.22, 0.1), 0.07 / seconds
    )


@cache
def strings(note: int, seconds: float) -> Sound:
    def bowed(pitch: float) -> Sound:
        return voice(lambda _: pitch, seconds, (1, 0.4, 0.15), 0.4)

    return list(map(add, bowed(hertz(note) * 0.998), bowed(hertz(note) * 1.002)))


def rush(seconds: float, low: float, high: float, fall: float = 5) -> Sound:
    """Noise between two frequencies, which dies away."""
    count = int(seconds * RATE)

    def under(sound: Sound, frequency: float) -> Sound:
        share = 1 - math.exp(-frequency * TURN)
        return list(accumulate(sound, lambda held, sample: held + (sample - held) * share, initial=0.0))[1:]

    hiss = under(under([DICE.uniform(-1, 1) for _ in range(count)], high), high)
    band = [a - b for a, b in zip(hiss, under(hiss, low), strict=True)]
    return scaled([sample * math.exp(-fall * i / count) for i, sample in enumerate(band)], 1)


def scaled(sound: Sound, peak: float) -> Sound:
    factor = peak / max(map(abs, sound))
    return [sample * factor for sample in sound]


def place(track: Sound, seconds: float, sound: Sound, volume: float = 1) -> None:
    """What rings on past the end comes in at the start, so that the track loops."""
    start = int(seconds * RATE) % len(track)
    fits = min(len(sound), len(track) - start)
    track[start : start + fits] = [a + b * volume for a, b in zip(track[start : start + fits], sound, strict=False)]
    if fits < len(sound):
        place(track, 0, sound[fits:], volume)


def mixed(*layers: tuple[float, Sound, float]) -> Sound:
    """Each layer is a time, a sound and a volume."""
    track = [0.0] * max(int(seconds * RATE) + len(sound) for seconds, sound, _ in layers)
    for layer in layers:
        place(track, *layer)
    return track


def hall(track: Sound, delays: Sequence[int]) -> Sound:
    """A loop with its echoes."""
    lead = 2 * RATE
    wet = track
    for delay in delays:
        echo = track[-lead:] + track
        for start in range(delay, len(echo), delay):
            before = echo[start - delay : start]
            echo[start : start + delay] = [
                a + b * 0.72 for a, b in zip(echo[start : start + delay], before, strict=False)
            ]
        wet = [a + b * 0.13 for a, b in zip(wet, echo[lead - delay :], strict=False)]
    return wet


CHORDS = {"D": (50, 4), "e": (52, 3), "f": (54, 3), "G": (43, 4), "A": (45, 4), "b": (47, 3)}


def waltz(
    chords: str, melody: str, tempo: float, lead: Callable[[int, float], Sound], picking: Sequence[int]
) -> list[Sound]:
    """A bar of three for each chord. The melody counts semitones over D, a beat a word; '-' holds and '.' rests."""
    beat, words = 60 / tempo, melody.split()
    track = [0.0] * int(len(chords) * 3 * beat * RATE)
    for bar, name in enumerate(chords):
        root, third = CHORDS[name]
        tones = (0, 7, 12, 12 + third, 19)
        for i, tone in enumerate(picking):
            when = (bar + i / len(picking)) * 3 * beat + DICE.uniform(0, 0.012)
            place(track, when, harp(root + tones[tone]), 0.3 if i == 0 else DICE.uniform(0.13, 0.19))
        for tone in (7, 12 + third):
            place(track, bar * 3 * beat, strings(root + tone, 4 * beat), 0.028)
    for i, word in enumerate(words):
        if word not in "-.":
            held = next(n for n, later in enumerate([*words[i + 1 :], "."], 1) if later != "-")
            place(track, i * beat, lead(74 + int(word), (held + 0.2) * beat), 0.17)
    return [hall(track, delays) for delays in ((1733, 2381, 3163), (1951, 2617, 2903))]


def air(seconds: float, low: float, high: float, volume: float, gusts: float) -> Sound:
    sound = rush(seconds, low, high, 0)
    return [s * volume * (1 + gusts * math.sin(4 * math.pi * i / len(sound))) for i, s in enumerate(sound)]


def chirp(pitch: float, slide: float) -> Sound:
    return voice(lambda t: pitch * (1 + slide * t + 0.08 * math.sin(9 * t)), 0.1, (1,), 0.3)


def birds() -> Sound:
    track = air(16, 120, 500, 0.1, 0.5)
    for start in (0.5, 3.4, 5.1, 8.8, 11.0, 13.9):
        pitch, slide, volume = DICE.uniform(2300, 3800), DICE.uniform(-0.3, 0.4), DICE.uniform(0.05, 0.16)
        call = chirp(pitch, slide)
        for i in range(DICE.randint(2, 6)):
            place(track, start + i * (0.13 + abs(slide) / 4), call, volume)
    return track


def crickets() -> Sound:
    track = air(8, 80, 300, 0.08, 0.4)
    for pitch, count, volume in ((4300, 14, 0.05), (4750, 11, 0.03)):
        for i in range(count * 3):
            place(track, i // 3 * 8 / count + i % 3 * 0.045, ring(pitch, 0.07), volume)
    place(track, 3, voice(lambda t: 390 - 30 * t, 0.5, (1, 0.1), 0.2), 0.06)
    return track


def spattered(track: Sound, count: int, make: Callable[[], Sound], volume: float) -> Sound:
    for _ in range(count):
        place(track, DICE.uniform(0, len(track) / RATE), make(), volume * DICE.uniform(0.3, 1))
    return track


def drip() -> Sound:
    pitch = DICE.uniform(600, 1300)
    return voice(lambda t: pitch * (1 + t), 0.06, (1,))


def effects() -> dict[str, Sound]:
    knock = ((1, 1), (2.3, 0.6), (3.9, 0.3))

    def tune(*notes: int) -> Sound:
        return mixed(*((i * 0.11, chime(note), 1.0) for i, note in enumerate(notes)))

    return {
        "soil": mixed((0, rush(0.16, 150, 1100), 1), (0, ring(95, 0.12), 0.6), (0.04, rush(0.1, 900, 3000), 0.25)),
        "wood": mixed((0, ring(210, 0.16, knock), 1), (0, rush(0.05, 500, 3000), 0.7)),
        "stone": mixed((0, ring(820, 0.09, knock), 0.5), (0, rush(0.1, 700, 5000, 7), 1), (0, ring(140, 0.08), 0.6)),
        "plant": mixed((0, rush(0.14, 1800, 6000, 3), 0.7), (0.06, rush(0.16, 1200, 5000), 1)),
        "swing": [s * math.sin(math.pi * i / 4410) ** 2 for i, s in enumerate(rush(0.2, 400, 1500, 0))],
        "pick_up": voice(lambda t: 520 + 620 * t, 0.08, (1, 0.2)),
        "craft": mixed((0, ring(260, 0.1, knock), 1), (0.1, ring(330, 0.1, knock), 1), (0.2, chime(86), 0.35)),
        "eat": mixed(*((i * 0.14, rush(0.1, 500, 2600 - i * 500), 1.0) for i in range(3))),
        "splash": spattered(rush(0.6, 400, 3500, 4), 8, drip, 0.25),
        "door": mixed(
            (0, voice(lambda t: 170 + 90 * t, 0.2, (0.3, 0.5, 0.6, 0.5, 0.3)), 0.15), (0.18, ring(130, 0.2, knock), 1)
        ),
        "fell": mixed(
            (0, voice(lambda t: 70 + 60 * t, 0.8, [0.5] * 9), 0.08),
            (1.1, rush(0.9, 60, 2500), 1),
            (1.1, ring(58, 0.6), 1),
        ),
        "hurt": mixed((0, voice(lambda t: 300 - 140 * t, 0.2, (1, 0.5, 0.3)), 0.6), (0, rush(0.12, 80, 700), 1)),
        "sheep": voice(lambda t: 290 - 40 * t + 16 * math.sin(38 * t), 0.7, (0.5, 0.6, 1, 0.5, 0.3, 0.5, 0.3)),
        "hen": mixed(
            *(
                (at, voice(lambda t: 520 + 260 * math.sin(3 * t), 0.09, (1, 0.8, 0.6, 0.2)), 1.0)
                for at in (0, 0.15, 0.36)
            )
        ),
        "murk": mixed(
            (
                0,
                voice(lambda t: 84 + 30 * math.sin(3 * t) + 7 * math.sin(90 * t), 0.9, (1, 0.7, 0.8, 0.3, 0.4), 0.4),
                0.4,
            ),
            (0.1, rush(0.8, 300, 900, 2), 0.4),
        ),
        "done": tune(74, 78, 81, 86),
        "dusk": tune(71, 66, 62, 59),
    }


def save(name: str, channels: Sequence[Sound], peak: float | None = None) -> None:
    frames = [sample for frame in zip(*channels, strict=True) for sample in frame]
    path = SAMPLES / f"survival/sound/{name}.ogg"
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(suffix=".wav") as plain:
        with wave.open(plain.name, "wb") as file:
            file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
            file.writeframes(
                array("h", (round(32767 * s) for s in (scaled(frames, peak) if peak else frames))).tobytes()
            )
        subprocess.run(["sndfile-convert", "-vorbis", plain.name, path], check=True)


def main() -> None:
    theme = """0 - 4  7 - 9  9 - 5  7 - -  4 - 7  12 - 9  9 7 5  2 - -
               0 - 4  7 - 12  14 - 12  9 - -  9 7 5  4 - 2  0 - -  - . ."""
    answer = """9 - 12  16 - 14  12 - 9  7 - -  5 - 9  7 4 0  2 - 5  2 - ."""
    chords = "DDGDDbeADDGbGADD"
    save("day", waltz(chords + "bfGDGDeA", f"{theme} {answer}", 92, flute, (0, 1, 2, 3, 2, 1)), 0.6)
    night = """9 . .  4 . 7  5 . .  . . .  9 . 12  11 . 7  4 . .  . . .  2 . 5  4 . 0  -1 . 2  -3 . ."""
    save("night", waltz("bbGGbAffeDAb", night, 66, lambda note, _: chime(note), (0, 1, 3)), 0.45)
    save(
        "flight",
        waltz(
            chords,
            theme,
            120,
            lambda *note: mixed((0, flute(*note), 1), (0, chime(note[0] + 12), 0.5)),
            (0, 1, 2, 3, 4, 3, 4, 3, 2),
        ),
        0.75,
    )
    save("birds", [birds()])
    save("crickets", [crickets()])
    save("rain", [spattered(air(5, 700, 5000, 0.3, 0.1), 90, drip, 0.03)])
    save("cave", [hall(spattered(air(9, 30, 110, 0.25, 0.4), 5, drip, 0.15), (3733, 4381, 5563))])
    save("fire", [spattered(air(4, 60, 400, 0.2, 0.2), 45, lambda: rush(0.02, 1000, 6000), 0.4)])
    for name, sound in effects().items():
        save(name, [sound], 0.7)


if __name__ == "__main__":
    main()
