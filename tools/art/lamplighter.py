"""The platformer's level, as Tiled would save it, and all its pictures."""

import json
import random
from itertools import accumulate

import lamplighter_tiles as tiles
from lamplighter_props import props, save_pictures
from lamplighter_tiles import MIRRORED, SIDE, TOPS, Pixels, pixels_of
from paint import CLEAR
from png import SAMPLES, Color, save

Json = dict[str, object]
Cell = tuple[int, int]
WIDTH, HEIGHT, COLUMNS = 128, 25, 16
FLIP_X = 1 << 31
FIRST_PROP = 1001
PROPS = props()

# The lie of the land from the left: a letter for each column, and + or - for a cell's step up or down.
PROFILE = "___________ab_/_____`BA______++++++_________``BA____        ___________+++_____+++++++++" + "_" * 35
PROFILE += "---------______ab" + "_" * 15
CAVE = range(68, 108)


def land() -> dict[Cell, str]:
    cells: dict[Cell, str] = {}
    x, top = 0, 19
    for letter in PROFILE:
        top -= letter in "+/a"
        if letter not in "+- ":
            cells |= {(x, y): "#" if y > top or letter == "_" else letter for y in range(top, HEIGHT)}
        top += letter in "-`A"
        x += letter not in "+-"
    roof = [
        17,
        17,
        17,
        17,
        16,
        16,
        16,
        15,
        15,
        15,
        16,
        16,
        17,
        17,
        16,
        15,
        15,
        14,
        14,
        14,
        15,
        15,
        16,
        16,
        17,
        17,
        16,
        16,
    ]
    for x, top in zip(CAVE, [*roof, 16, 16, 16, 16, 16, 16, 17, 17, 17, 13, 13, 13], strict=True):
        for y in range(13 if x == 69 else top, 23 if is_pit(x) else 22):
            del cells[x, y]
    return cells | {(x, y): "=" for x in range(120, 125) for y in range(8, 12)}


def is_pit(x: int) -> bool:
    return x in (76, 77) or 82 <= x <= 91 or 96 <= x <= 101


def flag(name: str, value: bool = True) -> Json:
    return {"name": name, "type": "bool", "value": value}


def collision(*corners: Cell) -> Json:
    shape = {"id": 1, "x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in corners]}
    return {"objectgroup": {"type": "objectgroup", "name": "", "draworder": "index", "objects": [shape]}}


class Level:
    def __init__(self) -> None:
        self.cells = land()
        self.ids: dict[Pixels, int] = {}
        self.details: dict[int, Json] = {}
        self.layers: dict[str, dict[Cell, int]] = {name: {} for name in ("Cave", "Plants", "Ground", "Thorns", "Water")}
        self.objects: dict[str, list[Json]] = {"Scenery": [], "Things": []}
        self.last_object = 0

    def tile(self, pixels: Pixels, details: Json | None = None) -> int:
        number = self.ids.setdefault(pixels, len(self.ids) + 1)
        if details:
            self.details[number] = details
        return number

    def lay_ground(self, x: int, y: int, dice: random.Random) -> None:
        def letter(dx: int, dy: int) -> str:
            return self.cells.get((max(0, min(WIDTH - 1, x + dx)), min(HEIGHT - 1, y + dy)), " ")

        own, is_cave = letter(0, 0), x in range(66, 110) and y > 14
        if own == "=":
            side = (letter(-1, 0) == "=") - (letter(1, 0) == "=")
            self.layers["Ground"][x, y] = self.tile(
                tiles.masonry(letter(0, -1) == " ", side), {"properties": [flag("solid")]}
            )
            return
        way = -1 if own in "`BA" else 1
        around = "".join(letter(dx * way, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)).replace("=", "#")
        around = around.translate(MIRRORED) if way < 0 else around
        if own == " ":
            if letter(0, 1) in "#/b`B" and not is_cave:
                self.layers["Plants"][x, y] = self.tile(tiles.ground(around, False, 0))
            if letter(0, 1) == "#" and not is_cave and dice.random() < 0.55:
                self.layers["Plants"][x, y] = self.tile(tiles.growth(dice.randrange(6)))
            if letter(0, -1) == "#" and dice.random() < 0.5:
                self.layers["Plants"][x, y] = self.tile(tiles.growth(dice.randrange(6, 9)))
            return
        left, right = TOPS[around[4]]
        slope = collision(*dict.fromkeys([(0, left), (SIDE, right), (SIDE, SIDE), (0, SIDE)]))
        pixels = tiles.ground(around, is_cave, dice.randrange(6) if around == "#" * 9 else 0)
        number = self.tile(pixels, {"properties": [flag("solid")]} if own == "#" else slope)
        self.layers["Ground"][x, y] = number | (FLIP_X if way < 0 else 0)

    def lay_tiles(self) -> None:
        dice = random.Random(7)
        ground = self.layers["Ground"]
        plank = self.tile(
            pixels_of(tiles.plank), {"properties": [flag("one_way")], **collision((0, 0), (16, 0), (16, 4), (0, 4))}
        )
        ladder = self.tile(pixels_of(tiles.ladder), {"properties": [flag("ladder")]})
        thorns = self.tile(pixels_of(tiles.thorns), collision((3, 10), (13, 10), (13, 16), (3, 16)))
        for y in range(HEIGHT):
            for x in range(WIDTH):
                self.lay_ground(x, y, dice)
        ground |= {
            (x, y): plank for xs, y in ((range(21, 24), 15), (range(17, 20), 13), (range(114, 117), 10)) for x in xs
        }
        ground |= {(x, y): ladder for x, ys in ((69, range(13, 22)), (119, range(8, 12))) for y in ys}
        self.layers["Thorns"] = {(x, 22): thorns for x in CAVE if is_pit(x)}
        wall = self.tile(pixels_of(tiles.cave_wall))
        self.layers["Cave"] = {(x, y): wall for x in CAVE for y in range(13, 23) if (x, y) not in self.cells}
        for y in range(20, HEIGHT):
            frames = [self.tile(tiles.water(frame, y == 20)) for frame in range(4)]
            self.details[frames[0]] = {"animation": [{"tileid": one - 1, "duration": 140} for one in frames]}
            self.layers["Water"] |= {(x, y): frames[0] for x in range(46, 54)}

    def add(self, layer: str, x: float, y: float, fields: Json, **properties: float | str | bool) -> int:
        """At a place in cells. A property's __ stands for a dot."""
        self.last_object += 1
        kinds = {bool: "bool", int: "int", float: "float", str: "string"}
        listed = [
            {
                "name": name.replace("__", "."),
                "type": "object" if name == "joint__to" else kinds[type(value)],
                "value": value,
            }
            for name, value in properties.items()
        ]
        self.objects[layer].append(
            {
                "id": self.last_object,
                "x": x * SIDE,
                "y": y * SIDE,
                **fields,
                **({"properties": listed} if listed else {}),
            }
        )
        return self.last_object

    def prop(self, name: str, x: float, y: float, layer: str = "Things", **properties: float | str | bool) -> int:
        """By the middle of its foot."""
        size = {"width": PROPS[name].width, "height": PROPS[name].height}
        return self.add(layer, x, y, {"gid": FIRST_PROP + list(PROPS).index(name), **size}, **properties)

    def place_objects(self) -> None:
        scenery = {
            "maple": [(2, 19), (33, 13), (56, 16), (115.5, 12)], "oak": [(17.5, 17), (43.5, 16), (126, 12)],
            "bush": [(8, 19), (23.8, 19), (30.5, 13), (63.5, 16), (66.5, 13), (109.5, 13), (117.5, 12)],
            "fence": [(5, 19), (36.5, 13), (45, 16), (55, 16)], "hoist": [(58.5, 16)],
        }  # fmt: skip
        for name, places in scenery.items():
            for x, y in places:
                self.prop(name, x, y, "Scenery")
        self.add("Things", 5.5, 19, {"type": "hero", "name": "hero", "point": True})
        self.add("Things", 50, 20, {"type": "river", "point": True})
        self.add("Things", 46, 20.5, {"type": "deep", "width": 128, "height": 64})
        self.add("Things", 68, 15, {"type": "cave", "width": 640, "height": 128})
        for x in (-1, WIDTH):
            self.add("Things", x, -8, {"name": "edge", "width": SIDE, "height": (HEIGHT + 8) * SIDE}, solid=True)
        for x, y in ((9.5, 19), (35, 13), (67.5, 13), (73.5, 22), (93.5, 22), (110.5, 13)):
            self.prop("lantern", x, y)
        for column, height in ((13.5, 16.5), (17.5, 12), (19, 12), (22.5, 14), (26.5, 13), (26.5, 11.5), (40, 13.5),
                               (48.5, 14.5), (51.5, 14.5), (64, 12), (77, 19.5), (85, 20), (87, 18.8), (89, 20),
                               (99, 19.5), (106.5, 16), (114.8, 9), (116.2, 9)):  # fmt: skip
            self.prop("firefly", column, height)
        for x, y, reach in ((17.5, 17, 28), (80, 22, 20), (115.5, 12, 32)):
            self.add("Things", x, y, {"type": "beetle", "point": True}, reach=reach)
        for x, y in ((71.2, 22), (81.2, 22), (87, 23), (95, 22), (103.5, 22)):
            self.prop("crystal", x, y)
        self.prop("mushroom", 26.5, 19)
        self.prop("crate", 59.3, 15.2)
        self.prop("great_lamp", 122.5, 8)
        self.prop("lift", 83.25, 22 + 7 / 16, right=120, seconds=2.6)
        self.prop("lift", 106.5, 22 + 7 / 16, down=-144, seconds=2.8)
        self.add("Things", 99, 22, {"type": "swing", "point": True})
        self.add("Things", 46, 16, {"type": "bridge", "width": 128, "height": 5})
        hints = ((7, "Light every lantern on the way to the tower"), (24, "Hold jump to go higher"),
                 (59, "That rope looks frayed"), (69.5, "Down climbs down"))  # fmt: skip
        for x, text in hints:
            self.add("Things", x - 2.5, 8, {"type": "hint", "width": 80, "height": 176}, text=text)

    def save_tilesets(self) -> None:
        painted, rows = list(self.ids), -(-len(self.ids) // COLUMNS)

        def tile_pixel(x: int, y: int) -> Color:
            index = y // SIDE * COLUMNS + x // SIDE
            return painted[index][y % SIDE * SIDE + x % SIDE] if index < len(painted) else CLEAR

        save("platformer/art/tiles.png", COLUMNS * SIDE, rows * SIDE, tile_pixel)
        image = {"image": "art/tiles.png", "imagewidth": COLUMNS * SIDE, "imageheight": rows * SIDE}
        listed = [{"id": number - 1, **details} for number, details in sorted(self.details.items())]
        write("tiles.tsj", {**tileset("tiles", SIDE, SIDE, COLUMNS, COLUMNS * rows), **image, "tiles": listed})

        lefts = [0, *accumulate(one.width for one in PROPS.values())]
        owners = [(one, x) for one in PROPS.values() for x in range(one.width)]
        save("platformer/art/props.png", lefts[-1], 88, lambda x, y: owners[x][0].at(owners[x][1], y))
        listed = [
            {"id": i, "type": name, "image": "art/props.png", "imagewidth": lefts[-1], "imageheight": 88,
             "x": lefts[i], "y": 0, "width": one.width, "height": one.height}
            for i, (name, one) in enumerate(PROPS.items())
        ]  # fmt: skip
        firefly = list(PROPS).index("firefly")
        listed[firefly]["animation"] = [{"tileid": firefly + i, "duration": 130} for i in (0, 1)]
        write("props.tsj", {**tileset("props", 72, 88, 0, len(PROPS)), "objectalignment": "bottom", "tiles": listed})

    def save_map(self) -> None:
        def picture(name: str, rate_x: float, rate_y: float, x: int, y: int) -> Json:
            fields = {"parallaxx": rate_x, "parallaxy": rate_y, "offsetx": x, "offsety": y, "repeatx": True}
            return {"type": "imagelayer", "name": name, "image": f"art/{name}.png", **fields}

        def cells(name: str, *properties: Json) -> Json:
            data = [self.layers[name].get((x, y), 0) for y in range(HEIGHT) for x in range(WIDTH)]
            return {
                "type": "tilelayer",
                "name": name,
                "width": WIDTH,
                "height": HEIGHT,
                "data": data,
                "properties": properties,
            }

        def objects(name: str) -> Json:
            return {"type": "objectgroup", "name": name, "draworder": "index", "objects": self.objects[name]}

        layers = [
            picture("sky", 0, 0, -160, -90), picture("clouds", 0.05, 0.02, 0, -72),
            picture("mountains", 0.1, 0.08, -200, -14),
            picture("far_forest", 0.22, 0.18, 0, 40), picture("near_forest", 0.42, 0.36, 0, 76), cells("Cave"),
            objects("Scenery"), cells("Water"), cells("Plants"), cells("Thorns", flag("solid", False)), cells("Ground"),
            objects("Things"),
        ]  # fmt: skip
        write("level.tmj", {
            "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
            "infinite": False, "width": WIDTH, "height": HEIGHT, "tilewidth": SIDE, "tileheight": SIDE,
            "nextlayerid": len(layers) + 1, "nextobjectid": self.last_object + 1,
            "tilesets": [{"firstgid": 1, "source": "tiles.tsj"}, {"firstgid": FIRST_PROP, "source": "props.tsj"}],
            "layers": [{"id": i, "x": 0, "y": 0, "opacity": 1, "visible": True, **one}
                       for i, one in enumerate(layers, 1)],
        })  # fmt: skip


def tileset(name: str, width: int, height: int, columns: int, count: int) -> Json:
    sizes = {
        "tilewidth": width,
        "tileheight": height,
        "columns": columns,
        "tilecount": count,
        "margin": 0,
        "spacing": 0,
    }
    return {"type": "tileset", "version": "1.10", "name": name, **sizes}


def write(name: str, contents: Json) -> None:
    """A line for each key, and for each item of a list."""

    def text(value: object) -> str:
        if not isinstance(value, list):
            return json.dumps(value)
        return "[\n" + ",\n".join("  " + json.dumps(item, separators=(",", ":")) for item in value) + "\n ]"

    lines = ",\n".join(f' "{key}": {text(value)}' for key, value in contents.items())
    (SAMPLES / "platformer" / name).write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    save_pictures()
    level = Level()
    level.lay_tiles()
    level.place_objects()
    level.save_tilesets()
    level.save_map()
