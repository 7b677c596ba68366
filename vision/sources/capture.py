"""Opening OpenCV captures quietly."""

import os

import cv2

# We report faults ourselves. These libraries' own messages would repeat them, and can hold a URL's password.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)

_TIMEOUT_MS = 5000


def open_file(path: str) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(path, cv2.CAP_FFMPEG)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def open_stream(url: str) -> cv2.VideoCapture:
    settings = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: _TIMEOUT_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: _TIMEOUT_MS,
        cv2.CAP_PROP_N_THREADS: 1,  # Each further decoding thread holds back a frame.
    }
    return cv2.VideoCapture(url, cv2.CAP_FFMPEG, [number for pair in settings.items() for number in pair])


def open_camera(index: int) -> cv2.VideoCapture:
    """Ask for 1080p, which most USB cameras give at full speed only as MJPG. They may settle for less."""
    capture = cv2.VideoCapture(index)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    return capture
