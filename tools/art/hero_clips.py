"""The hero's clips: one for each state of the stock locomotion machine, a swim and a wave.

A pose is a table of numbers, in metres and degrees, which are 0 where left out. It says where the feet are, and the
legs are bent to fit, so a foot on the ground keeps pace with the speed that its clip is made for.
"""

import math
from collections.abc import Callable
from itertools import pairwise

from glb import Frame, Quat, Vec, add, euler, inverse, multiply, rotate

HIP = (0.095, 0.8)
KNEE = 0.45
ANKLE = 0.1
SIDES = (("L", 1.0), ("R", -1.0))
FRAMES_A_SECOND = 40

Pose = dict[str, float]
Motion = Callable[[float], Pose]
"""From a share of the clip's length."""


def mix(a: Pose, b: Pose, share: float) -> Pose:
    eased = share * share * (3 - 2 * share)
    return {key: a.get(key, 0) + (b.get(key, 0) - a.get(key, 0)) * eased for key in a | b}


def keyed(*keys: tuple[float, Pose]) -> Motion:
    def at(phase: float) -> Pose:
        (start, a), (end, b) = next(pair for pair in pairwise(keys) if phase <= pair[1][0])
        return mix(a, b, (phase - start) / (end - start))

    return at


def both(**numbers: float) -> Pose:
    return {f"{name}.{side}": value for name, value in numbers.items() for side, _ in SIDES}


def sides(**numbers: tuple[float, float]) -> Pose:
    return {f"{name}.{side}": pair[i] for name, pair in numbers.items() for i, (side, _) in enumerate(SIDES)}


def wave(phase: float) -> float:
    return math.sin(2 * math.pi * phase)


def bend_leg(pose: Pose, side: str, x: float, hips: Quat, shift: Vec) -> dict[str, Quat]:
    pitch = pose.get(f"toe.{side}", 0)
    # The ankle rises as the foot rolls onto its toe or its heel.
    roll = math.sin(math.radians(pitch)) * (0.13 if pitch > 0 else -0.05)
    foot = (x * (HIP[0] + 0.015), ANKLE + pose.get(f"lift.{side}", 0) + roll - HIP[1], pose.get(f"step.{side}", 0))
    to_foot = add(rotate(inverse(hips), add(foot, shift, -1)), (x * HIP[0], 0, 0), -1)
    reach = math.hypot(*to_foot)
    bend = math.degrees(math.acos(min(reach / (HIP[1] - ANKLE), 0.999)))
    aim = euler(math.degrees(math.atan2(-to_foot[2], -to_foot[1])), 0, math.degrees(math.asin(to_foot[0] / reach)))
    thigh, shin = multiply(aim, euler(-bend)), euler(2 * bend)
    sole = multiply(inverse(multiply(hips, multiply(thigh, shin))), euler(pitch, x * 5))
    return {f"thigh.{side}": thigh, f"shin.{side}": shin, f"foot.{side}": sole}


def frame(pose: Pose) -> Frame:
    def get(name: str) -> float:
        return pose.get(name, 0)

    shift = (get("sway"), get("rise"), 0.0)
    hips = euler(get("lean") * 0.5, -get("twist") * 0.6, get("sway") * 80)
    rotations = {
        "hips": hips,
        "chest": euler(get("lean") * 0.5, get("twist") * 1.6, -get("sway") * 110),
        "head": euler(get("nod") - get("lean") * 0.7, get("look") - get("twist") * 0.9),
        "scarf": euler(get("wind") - 20, get("flutter") * 0.5 - 12),
        "scarf_tip": euler(get("wind") * 1.6 - 58 + get("flutter"), get("flutter")),
    }
    for side, x in SIDES:
        rotations[f"arm.{side}"] = euler(-get(f"swing.{side}"), 0, x * get(f"spread.{side}"))
        rotations[f"forearm.{side}"] = euler(-get(f"elbow.{side}"), 0, x * get(f"flap.{side}"))
        rotations |= bend_leg(pose, side, x, hips, shift)
    return Frame(rotations, {"hips": shift})


def idle(phase: float) -> Pose:
    breath = wave(2 * phase)
    body = {"rise": -0.014 + 0.006 * breath, "sway": 0.012 * wave(phase), "lean": 1 - breath, "flutter": 3 * breath}
    body |= {"look": 14 * wave(phase) ** 3}
    return body | both(spread=4 + 1.5 * breath, elbow=14 + 3 * breath, swing=-3) | sides(step=(0.04, -0.04))


def footfall(phase: float, stride: float, stance: float, lift: float, kick: float) -> tuple[float, float, float]:
    """How far ahead and how high a foot is, and its pitch. It lands at phase 0, and is down for `stance`."""
    half = stride * stance / 2
    if phase < stance:
        share = phase / stance
        return half * (0.85 - 2 * share), 0, -16 * max(1 - share * 4, 0) + 38 * max(share * 2.5 - 1.5, 0) ** 2
    share = (phase - stance) / (1 - stance)
    ahead = half * (-0.15 - math.cos(math.pi * share)) - kick * wave(share) * 0.55
    height = lift * math.sin(math.pi * share) + kick * math.sin(math.pi * share) * (1 - share) * 1.6
    return ahead, height, 38 - 54 * share + kick * 160 * math.sin(math.pi * share) * (1 - share)


def gait(phase: float, stride: float, stance: float, lift: float, kick: float) -> Pose:
    left, right = (footfall((phase + late) % 1, stride, stance, lift, kick) for late in (0, 0.5))
    return sides(step=(left[0], right[0]), lift=(left[1], right[1]), toe=(left[2], right[2]))


def walk(phase: float) -> Pose:
    """For 1.5 m/s, over 0.72 s."""
    swing = wave(phase + 0.25)
    body = {"rise": -0.04 - 0.02 * wave(2 * phase + 0.2), "sway": 0.016 * wave(phase), "lean": 5, "twist": 6 * swing}
    body |= {"wind": 10, "flutter": 7 * wave(2 * phase)}
    arms = both(spread=7) | sides(swing=(-28 * swing, 28 * swing), elbow=(24 - 12 * swing, 24 + 12 * swing))
    return body | arms | gait(phase, 1.5 * 0.72, 0.55, 0.08, 0)


def run(phase: float) -> Pose:
    """For 5 m/s, over 0.56 s."""
    swing = wave(phase + 0.32)
    body = {"rise": -0.055 - 0.04 * wave(2 * phase), "sway": 0.01 * wave(phase), "lean": 18, "twist": 11 * swing}
    body |= {"wind": 28, "flutter": 14 * wave(2 * phase + 0.3)}
    arms = both(spread=14) | sides(swing=(4 - 52 * swing, 4 + 52 * swing), elbow=(80 - 14 * swing, 80 + 14 * swing))
    return body | arms | gait(phase, 5 * 0.56, 0.24, 0.12, 0.2)


def airborne(phase: float) -> Pose:
    flail = wave(phase)
    body = {"lean": 4, "nod": 8, "wind": 48, "flutter": 12 * wave(2 * phase)}
    arms = both(elbow=30, flap=15) | sides(spread=(62 + 8 * flail, 62 - 8 * flail), swing=(10 * flail, -10 * flail))
    return body | arms | both(toe=28) | sides(lift=(0.14 + 0.04 * flail, 0.04 - 0.03 * flail), step=(0.1, -0.08))


def leaping(phase: float) -> Pose:
    flail = wave(phase)
    body = {"lean": 10, "twist": 10, "wind": 40, "flutter": 14 * wave(2 * phase)}
    arms = both(spread=34 + 5 * flail) | sides(swing=(-45 + 6 * flail, 60 - 6 * flail), elbow=(35, 65))
    return body | arms | sides(step=(0.27 + 0.03 * flail, -0.36 + 0.03 * flail), lift=(0.17, 0.16), toe=(0, 65))


def paddling(phase: float) -> Pose:
    pull, kick = wave(phase), wave(2 * phase)
    body = {"rise": 0.02 * pull, "lean": 42, "wind": 10, "flutter": 8 * pull}
    arms = both(swing=75 + 25 * wave(phase + 0.25), spread=42 + 30 * pull, elbow=30 - 20 * wave(phase + 0.25), toe=75)
    legs = sides(step=(-0.3 + 0.16 * kick, -0.3 - 0.16 * kick), lift=(0.06 - 0.05 * kick, 0.06 + 0.05 * kick))
    return body | arms | legs


def all_clips() -> dict[str, tuple[float, list[Frame]]]:
    def setting_off(phase: float) -> Pose:
        striding = mix(walk(0.65 + 0.35 * phase), run(0.65 + 0.35 * phase), 0.4)
        return mix(idle(0), striding, min(phase * 1.8, 1)) | {"lean": 14 * math.sin(phase * 2.2)}

    crouch = {"rise": -0.19, "lean": 28, "nod": 10, "wind": 30} | both(swing=22, spread=24, elbow=45)
    stretch = {"rise": 0.03, "lean": -4, "nod": -10} | both(swing=105, spread=28, elbow=25, toe=42)
    spring = leaping(0) | sides(step=(0.22, -0.26), lift=(0.34, 0), toe=(15, 50), swing=(-55, 85))
    braking = idle(0) | {"rise": -0.07, "lean": -7, "wind": 35} | both(swing=18, elbow=42, spread=12)
    raised = idle(0) | {"spread.R": 118, "swing.R": 12, "elbow.R": 10, "flap.R": 30, "nod": -5}
    greeting = [(0.2 + i * 0.12, raised | {"flap.R": 55 if i % 2 else 5}) for i in range(6)]
    motions: dict[str, tuple[float, Motion]] = {
        "idle": (4, idle),
        "walk_start": (0.22, setting_off),
        "walk": (0.72, walk),
        "run": (0.56, run),
        "walk_stop": (0.4, keyed((0, walk(0.05)), (0.4, braking | sides(step=(0.14, -0.1))), (1, idle(0)))),
        "jump_start_idle": (0.4, keyed((0, mix(idle(0), crouch, 0.5)), (0.35, stretch), (1, airborne(0)))),
        "jump_start_run": (0.36, keyed((0, run(0.65)), (0.4, spring), (1, leaping(0)))),
        "jump_loop_idle": (0.8, airborne),
        "jump_loop_run": (0.8, leaping),
        "jump_end_idle": (0.4, keyed((0, mix(idle(0), crouch, 0.3)), (0.32, crouch), (1, idle(0)))),
        "jump_end_run": (0.26, keyed((0, run(0.5)), (0.3, run(0.62) | {"rise": -0.17, "lean": 27}), (1, run(0.95)))),
        "swim": (1.3, paddling),
        "wave": (1.4, keyed((0, idle(0)), *greeting, (1, idle(0)))),
    }
    clips = {}
    for name, (seconds, motion) in motions.items():
        count = min(round(seconds * FRAMES_A_SECOND), 48)
        clips[name] = (seconds, [frame(motion(i / count)) for i in range(count + 1)])
    return clips
