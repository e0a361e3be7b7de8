"""Boards on screen: layouts, the camera, drawing and picking."""
