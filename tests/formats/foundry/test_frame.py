import pytest
import shapely

from holdtheline.formats import Frame
from holdtheline.refusal import Refused
from tests.formats.inputs import scene, wall

FEET = {"type": 1, "size": 100, "distance": 5, "units": "ft"}


def frame(ruleset="d6", square=None, **fields):
    return Frame(scene(**fields), ruleset, square)


def region(*shapes, zone="room"):
    return {"_id": "hall", "shapes": list(shapes), "flags": {"hold-the-line": {"zone": zone}}}


def box(x, y, width, height, **fields):
    return {"type": "rectangle", "x": x, "y": y, "width": width, "height": height} | fields


@pytest.mark.parametrize(
    ("fields", "corner"),
    [
        ({"padding": 0}, (0, 0)),
        ({"padding": None}, (500, 300)),
        ({"padding": 0.25, "grid": 150, "width": 11100, "height": 7350}, (2850, 1950)),
        ({"padding": 0.25, "shiftX": 100, "shiftY": -20}, (400, 320)),
        ({"padding": 0.25, "background": {"offsetX": -48, "offsetY": None}}, (548, 300)),
        ({"padding": 0.25, "grid": FEET | {"type": 4}}, (519.6, 300)),
        ({"padding": 0.25, "grid": FEET | {"type": 2}}, (550, 259.8)),
        ({"padding": 0.25, "grid": FEET | {"type": 4}, "flags": {"core": {"legacyHex": True}}}, (500, 300)),
    ],
)
def test_the_origin_is_the_corner_of_the_picture_inside_the_padding(fields, corner):
    assert frame(**fields).pixels((0, 0)) == pytest.approx(corner, abs=0.1)


@pytest.mark.parametrize(
    ("ruleset", "distance", "units", "square", "says"),
    [
        ("d6", 5, "ft", 1.524, "the scene's own 5 ft"),
        ("d6", 5, " Feet. ", 1.524, "own"),
        ("d6", 2, "Mètres", 2, "own"),
        ("d6", 1, "", 1.5, "gives no scale"),
        ("d6", 3, "cubits", 1.5, 'cannot use the scene\'s 3 "cubits"'),
        ("indoor", 5, "ft", 1, "one square is 1 in"),
        ("indoor", 2, '"', 2, "own"),
    ],
)
def test_the_scale_is_the_scenes_own_where_the_ruleset_can_use_it(ruleset, distance, units, square, says):
    scaled = frame(ruleset, grid=FEET | {"distance": distance, "units": units})
    assert scaled.square == pytest.approx(square)
    assert says in str(scaled.notes[0])


@pytest.mark.parametrize("square", [0, -1, float("nan"), float("inf")])
def test_an_impossible_square_is_refused(square):
    with pytest.raises(Refused, match="--square"):
        frame(square=square)


@pytest.mark.parametrize(
    ("fields", "ours"),
    [
        ({}, {}),
        ({"ds": 1}, {}),
        ({"door": 1}, {"door": "closed"}),
        ({"door": 1, "ds": 1}, {"door": "open"}),
        ({"door": 2, "ds": 2}, {"door": "locked", "secret": True}),
        ({"sight": 0}, {"blocks": ("move",)}),
        ({"sight": 30, "threshold": {"sight": 10}}, {"blocks": ("move",)}),
        ({"sight": 30, "threshold": {"sight": None}}, {}),
        ({"move": 0}, {"blocks": ("sight",)}),
        ({"sight": 10}, {"limited": True}),
        ({"sight": None, "move": 1, "sense": 2}, {"limited": True}),
        ({"sight": None, "move": 1, "sense": 0}, {"blocks": ("move",)}),
        ({"dir": 1}, {"one_way": "left"}),
        ({"dir": 2}, {"one_way": "right"}),
        ({"flags": {"hold-the-line": {"cover": "heavy"}}}, {"cover": "heavy"}),
        ({"flags": {"hold-the-line": {"cover": ""}}}, {}),
    ],
)
def test_each_kind_of_wall_keeps_its_id_and_its_meaning(fields, ours):
    converted = frame().wall(wall(_id="abc", **fields))
    assert converted.model_dump(exclude_defaults=True) == {"id": "abc", "from": (0, 0), "to": (1, 0)} | ours


def test_a_wall_that_stops_only_sound_is_nothing():
    assert frame().wall(wall(move=0, sight=0, sound=20)) is None


@pytest.mark.parametrize(
    ("fields", "reach"),
    [
        ({"config": {"bright": 10, "dim": 20}}, (2, 4)),
        ({"bright": 10, "dim": None}, (2, 2)),
        ({"config": {"bright": None, "dim": 5}}, (0, 1)),
        ({"config": {"dim": 5}, "hidden": True}, None),
        ({"config": {"dim": 5, "negative": True}}, None),
        ({"config": {"dim": 5, "darkness": {"min": 0.5, "max": 1}}}, None),
    ],
)
def test_a_light_that_is_on_is_a_lamp_with_radii_in_our_unit(fields, reach):
    lamp = frame(square=1, grid=FEET).lamp({"x": 100, "y": 200} | fields)
    assert (lamp and (lamp.bright, lamp.dim)) == reach


@pytest.mark.parametrize(
    ("fields", "light"),
    [
        ({"darkness": 0}, "bright"),
        ({"darkness": 0.9}, "dark"),
        ({"darkness": 0.9, "globalLight": True}, "dim"),
        ({"darkness": 0.9, "globalLight": True, "globalLightThreshold": 0.5}, "dark"),
        ({"environment": {"darknessLevel": 0.5}}, "dim"),
    ],
)
def test_the_light_follows_the_darkness_level(fields, light):
    assert frame(**fields).light == light


def test_a_token_stands_at_its_centre_and_faces_south_without_rotation():
    token = frame(square=1, grid=FEET).token({"_id": "t", "x": 100, "y": 200, "width": 2, "height": 2, "elevation": 10})
    assert (token["id"], token["at"], token["size"], token["elevation"], token["facing"]) == ("t", [2, 3], 2, 2, 90)


@pytest.mark.parametrize("grid_type", range(6))
def test_a_token_converts_back_to_the_very_same_pixels(grid_type):
    padded = frame(padding=0.25, shiftX=13, grid=FEET | {"type": grid_type, "size": 140})
    document = {"x": 1237, "y": 911, "width": 2, "height": 2, "rotation": 300, "elevation": 15}
    token = padded.token(document)
    cells = padded.cells(token["size"])
    back = {"rotation": padded.rotation(token["facing"]), "elevation": padded.elevation(token["elevation"])}
    assert padded.position(token["at"], cells, cells) | {"width": cells, "height": cells} | back == document


@pytest.mark.parametrize(
    ("shapes", "area"),
    [
        ([box(0, 0, 400, 200), box(200, 0, 400, 200)], 12),
        ([box(0, 0, 100, 100), box(500, 0, 100, 100, rotation=45)], 2),
        ([box(0, 0, 400, 400), box(100, 100, 200, 200, hole=True)], 12),
        ([{"type": "circle", "x": 500, "y": 500, "radius": 100}], 3.14),
        ([{"type": "ellipse", "x": 500, "y": 500, "radiusX": 200, "radiusY": 100}], 6.28),
        ([{"type": "polygon", "points": [0, 0, 200, 200, 200, 0, 0, 200]}], 2),
    ],
)
def test_a_region_with_a_kind_becomes_zones_that_cover_it(shapes, area):
    zones = frame().zones(region(*shapes))
    assert (zones[0].id, zones[0].kind) == ("hall", "room")
    assert len({zone.id for zone in zones}) == len(zones)
    assert sum(shapely.Polygon(zone.polygon).area for zone in zones) == pytest.approx(area, rel=0.01)


def test_a_region_without_a_kind_is_no_zone():
    assert frame().zones(region(box(0, 0, 100, 100), zone=None)) == []


def test_a_malformed_document_is_refused_by_field():
    with pytest.raises(Refused, match=r"wall\.c"):
        frame().wall({"c": [1, 2]})
