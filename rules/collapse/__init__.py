"""Collapse: Curvature on boards whose outer rings fall, one after another.

`stages` has the schedule and the boards between the falls. The geometries stay whole, and a
position names its `holes`.
"""
