"""The outline of a region, from the shapes that it adds and cuts out."""

from collections.abc import Iterable

import shapely
from shapely import affinity

from holdtheline.formats.foundry.documents import Shape

KNOWN_SHAPES = ("rectangle", "circle", "ellipse", "polygon")


def outlines(shapes: Iterable[Shape]) -> list[shapely.Polygon]:
    """Plain polygons that together cover the region, in pixels."""
    area: shapely.geometry.base.BaseGeometry = shapely.Polygon()
    for shape in shapes:
        piece = shapely.make_valid(_polygon(shape), method="structure", keep_collapsed=False)
        area = area.difference(piece) if shape.hole else area.union(piece)
    parts = [part for part in shapely.get_parts(area) if part.area]
    # A zone has no holes, so a part that has some is cut into triangles.
    return [
        piece
        for part in parts
        for piece in (shapely.get_parts(shapely.constrained_delaunay_triangles(part)) if part.interiors else [part])
    ]


def _polygon(shape: Shape) -> shapely.Geometry:
    if shape.type == "polygon" and len(shape.points) >= 6:
        return shapely.Polygon(zip(shape.points[::2], shape.points[1::2], strict=False))
    if shape.type in ("circle", "ellipse"):
        oval = affinity.scale(shapely.Point(shape.x, shape.y).buffer(1, quad_segs=8), shape.radius_x, shape.radius_y)
        return affinity.rotate(oval, shape.rotation, origin=(shape.x, shape.y))
    if shape.type == "rectangle":
        # From version 14 a rectangle is placed and turned by its anchor; before, it turned about its centre.
        left, top = shape.x - (shape.anchor_x or 0) * shape.width, shape.y - shape.anchor_y * shape.height
        box = shapely.box(left, top, left + shape.width, top + shape.height)
        return affinity.rotate(box, shape.rotation, origin="center" if shape.anchor_x is None else (shape.x, shape.y))
    return shapely.Polygon()
