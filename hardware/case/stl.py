"""Lays the parts on the printer's bed, and writes their files."""

from pathlib import Path

import numpy as np
from manifold3d import Manifold

from hardware.case.base import base
from hardware.case.lid import fit_test, lid
from hardware.case.sizes import Sizes

HEADER = b"wahoo-pi case, in millimetres".ljust(80)
TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def printable(sizes: Sizes) -> dict[str, Manifold]:
    face_down = (0, 180, 0)
    return {
        "fit-test.stl": _on_the_bed(fit_test(sizes).rotate(face_down)),
        "lid.stl": _on_the_bed(lid(sizes).rotate(face_down)),
        "base.stl": _on_the_bed(base(sizes)),
    }


def write_stl(solid: Manifold, path: Path) -> None:
    # Corners closer than the file can tell apart would open the surface.
    mesh = solid.simplify(0.002).to_mesh()
    corners = mesh.vert_properties[:, :3][mesh.tri_verts]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    triangles = np.zeros(len(corners), TRIANGLE)
    triangles["corners"] = corners
    triangles["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12)
    path.write_bytes(HEADER + len(triangles).to_bytes(4, "little") + triangles.tobytes())


def _on_the_bed(solid: Manifold) -> Manifold:
    x, y, z = solid.bounding_box()[:3]
    return solid.translate((-x, -y, -z))
