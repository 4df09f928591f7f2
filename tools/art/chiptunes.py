"""The sound effects and music of the retro, shooter, platformer and adventure samples."""

import math
import random
import wave
from collections.abc import Callable, Sequence

from png import SAMPLES

RATE = 16000
Wave = Callable[[float], float]
HISS = random.Random(1).choices((-1.0, 1.0), k=4096)


def pulse(phase: float) -> float:
    return 1.0 if phase % 1 < 0.25 else -1 / 3


def triangle(phase: float) -> float:
    return 4 * abs(phase % 1 - 0.5) - 1


def bell(phase: float) -> float:
    return 0.8 * math.sin(2 * math.pi * phase) + 0.2 * math.sin(6 * math.pi * phase)


def hiss(phase: float) -> float:
    return HISS[int(phase) % len(HISS)]


def tone(shape: Wave, note: float, seconds: float, volume: float, slide: float = 0) -> list[float]:
    """`note` is a MIDI number, which moves by `slide` semitones while the tone dies away."""
    samples, phase, count = [], 0.0, int(seconds * RATE)
    for i in range(count):
        phase += 440 * 2 ** ((note + slide * i / count - 69) / 12) / RATE
        samples.append(shape(phase) * volume * min(1, i / 24) * math.sqrt(1 - i / count) ** 3)
    return samples


def place(track: list[float], seconds: float, samples: Sequence[float]) -> None:
    """What rings on past the end comes in at the start, so that the track loops."""
    for i, sample in enumerate(samples, int(seconds * RATE)):
        track[i % len(track)] += sample


def tune(chords: Sequence[int], melody: str, tempo: float) -> list[float]:
    """A bar for each chord's root. The melody counts semitones above A, an eighth note a word; '-' is a rest."""
    eighth = 30 / tempo
    track = [0.0] * int(len(chords) * 8 * eighth * RATE)

    def play(beat: float, samples: list[float]) -> None:
        place(track, beat * eighth, samples)

    for beat, word in enumerate(melody.split()):
        root = chords[beat // 8]
        third = 3 if root % 12 in (0, 5) else 4
        play(beat, tone(triangle, 33 + root + 12 * (beat % 2), eighth, 0.3))
        for half in (0, 1):
            play(beat + half / 2, tone(pulse, 57 + root + (0, third, 7, 12)[(beat * 2 + half) % 4], eighth / 2, 0.08))
        play(beat, tone(hiss, 112, 0.14, 0.16, -10) if beat % 4 == 2 else tone(hiss, 126, 0.03, 0.06))
        if beat % 4 == 0:
            play(beat, tone(triangle, 52, 0.12, 0.34, -26))
        if word != "-":
            play(beat, tone(pulse, 69 + int(word), eighth * 1.8, 0.2))
            play(beat + 1.5, tone(pulse, 69 + int(word), eighth * 1.8, 0.05))
    return track


def lullaby(chords: Sequence[int], melody: str, tempo: float) -> list[float]:
    """As `tune`, but in three time with a quarter note a word, on soft bells and with no drums."""
    quarter = 60 / tempo
    track = [0.0] * int(len(chords) * 3 * quarter * RATE)
    for beat, word in enumerate(melody.split()):
        root = chords[beat // 3]
        chord = (0, 7, 15 if root % 12 in (0, 5) else 16)
        place(track, beat * quarter, tone(bell, 45 + root + chord[beat % 3], 3 * quarter, 0.17))
        if word != "-":
            place(track, beat * quarter, tone(bell, 69 + int(word), 2.5 * quarter, 0.3))
    return track


def save(name: str, samples: Sequence[float]) -> None:
    path = SAMPLES / f"{name}.wav"
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, RATE, 0, "NONE", ""))
        file.writeframes(bytes(128 + round(127 * max(-1, min(1, sample))) for sample in samples))


def platformer() -> None:
    evening = """7 - 10  15 - 14  12 - 15  10 - -  8 - 12  15 14 12  10 - 7  5 - -
                 7 - 10  15 - 19  17 - 15  12 - 15  14 12 10  8 - 5  7 - 5  3 - -"""
    save("platformer/sound/music", lullaby([3, 3, 8, 3, 8, 5, 3, 10, 3, 0, 5, 8, 10, 5, 10, 3], evening, 138))
    save("platformer/sound/jump", tone(triangle, 62, 0.13, 0.5, 12))
    save("platformer/sound/land", tone(hiss, 90, 0.06, 0.2, -10))
    save("platformer/sound/spring", tone(bell, 50, 0.3, 0.8, 26))
    save("platformer/sound/firefly", tone(bell, 91, 0.06, 0.4) + tone(bell, 96, 0.25, 0.4))
    save(
        "platformer/sound/lantern",
        [s for note in (72, 79, 84) for s in tone(bell, note, 0.1 + (note == 84) * 0.6, 0.6)],
    )
    save("platformer/sound/snap", tone(hiss, 112, 0.16, 0.6, -30))
    save("platformer/sound/hurt", tone(triangle, 66, 0.4, 0.8, -24))
    rush = random.Random(2).choices((-0.5, 0.5), k=RATE)
    save("platformer/sound/river", [sum(rush[i - j] for j in range(8)) / 8 for i in range(RATE)])


def main() -> None:
    platformer()
    cruise = """7 - 10 - 15 - 14 10  14 - 10 - 5 - 7 10  12 - 7 - 3 - 7 12  12 - 8 - 15 14 12 8
                7 - 10 - 15 - 17 19  17 - 14 - 10 - 14 17  15 - 12 - 8 - 12 15  14 - 10 - 14 - - -"""
    attack = """0 - 0 3 7 - 5 3  8 - 7 - 3 - 0 3  10 - 7 - 3 - 7 10  5 - 2 - -2 - 2 5
                12 - 12 10 7 - 10 12  15 - 12 - 8 - 12 15  17 - 12 - 8 - 12 8  11 - 14 - 11 - 7 -"""
    save("retro/sound/music", tune([3, 10, 0, 8, 3, 10, 8, 10], cruise, 144))
    save("retro/sound/ring", tone(pulse, 83, 0.06, 0.5) + tone(pulse, 88, 0.25, 0.5))
    save("shooter/sound/music", tune([0, 8, 3, 10, 0, 8, 5, 7], attack, 160))
    save("shooter/sound/shot", tone(pulse, 92, 0.1, 0.3, -26))
    save("shooter/sound/blast", tone(hiss, 104, 0.5, 0.6, -40))
    save("shooter/sound/hurt", tone(pulse, 56, 0.35, 0.7, -22))
    dusk = """10 - 7  5 - 10  7 - 3  0 - 3  7 10 15  14 - 10  12 - 15  10 - -
              12 - 15  19 - 15  17 - 12  14 - 10  15 12 7  8 - 12  10 7 5  3 - -"""
    save("adventure/sound/music", lullaby([3, 10, 0, 8, 3, 10, 8, 10, 0, 3, 5, 10, 0, 8, 10, 3], dusk, 112))
    vigil = """0 - 3 - 7 - 3 -  8 - 7 - 3 - 0 -  5 - 8 - 12 - 8 5  7 - 11 - 14 - 11 7"""
    save("adventure/sound/vigil", tune([0, 8, 5, 7], vigil, 132))
    save("adventure/sound/bleat", [s for i in range(7) for s in tone(pulse, 70 - i / 3, 0.07, 0.4 - i / 25, -1)])
    save("adventure/sound/dig", tone(hiss, 98, 0.14, 0.5, -18))
    save("adventure/sound/step", tone(hiss, 92, 0.05, 0.16, -8))
    save("adventure/sound/build", tone(triangle, 55, 0.12, 0.8, -14))
    save("adventure/sound/pop", tone(bell, 62, 0.18, 0.7, 22))
    save("adventure/sound/hurt", tone(triangle, 64, 0.3, 0.8, -20))
    save(
        "adventure/sound/ember",
        [s for note in (72, 76, 79, 84) for s in tone(bell, note, 0.9 if note == 84 else 0.13, 0.6)],
    )
    for name in ("retro/sound/fanfare", "shooter/sound/fanfare"):
        notes = ((72, 0.11), (76, 0.11), (79, 0.11), (84, 0.22), (79, 0.11), (84, 0.6))
        save(name, [sample for note, seconds in notes for sample in tone(pulse, note, seconds, 0.5)])


if __name__ == "__main__":
    main()
