"""The X display that the tests use: the one in DISPLAY if HADAL_TEST_DISPLAY is set, or else an Xvfb of their own."""

import atexit
import ctypes
import functools
import os
import subprocess
from ctypes import POINTER, byref, c_char_p, c_int, c_long, c_uint, c_ulong, c_void_p

import numpy as np

Z_PIXMAP = 2
XA_RESOURCE_MANAGER = 23
XA_STRING = 31
SELECTION_NOTIFY = 31


class XImage(ctypes.Structure):
    _fields_ = [
        *((name, c_int) for name in ("width", "height", "xoffset", "format")),
        ("data", c_void_p),
        *((name, c_int) for name in ("byte_order", "unit", "bit_order", "pad", "depth", "bytes_per_line")),
    ]


def load_xlib():
    xlib = ctypes.CDLL("libX11.so.6")
    for name, result, arguments in (
        ("XOpenDisplay", c_void_p, [c_char_p]),
        ("XDefaultRootWindow", c_ulong, [c_void_p]),
        ("XGetImage", POINTER(XImage), [c_void_p, c_ulong, c_int, c_int, c_uint, c_uint, c_ulong, c_int]),
        ("XDestroyImage", c_int, [POINTER(XImage)]),
        ("XChangeProperty", c_int, [c_void_p, c_ulong, c_ulong, c_ulong, c_int, c_int, c_char_p, c_int]),
        ("XSetInputFocus", c_int, [c_void_p, c_ulong, c_int, c_ulong]),
        ("XInternAtom", c_ulong, [c_void_p, c_char_p, c_int]),
        ("XCreateSimpleWindow", c_ulong, [c_void_p, c_ulong, c_int, c_int, c_uint, c_uint, c_uint, c_ulong, c_ulong]),
        ("XGetSelectionOwner", c_ulong, [c_void_p, c_ulong]),
        ("XSetSelectionOwner", c_int, [c_void_p, c_ulong, c_ulong, c_ulong]),
        ("XConvertSelection", c_int, [c_void_p, *[c_ulong] * 5]),
        ("XCheckTypedEvent", c_int, [c_void_p, c_int, c_void_p]),
        ("XGetWindowProperty", c_int, [c_void_p, c_ulong, c_ulong, c_long, c_long, c_int, c_ulong, *[c_void_p] * 5]),
        ("XFree", c_int, [c_void_p]),
        ("XSync", c_int, [c_void_p, c_int]),
    ):
        function = getattr(xlib, name)
        function.restype, function.argtypes = result, arguments
    return xlib


def start_xvfb():
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    atexit.register(server.terminate)
    with server.stdout:
        return ":" + server.stdout.readline().strip()


class Clipboard:
    """No call waits for another program."""

    def __init__(self, xlib, connection, root):
        self._xlib, self._connection = xlib, connection
        self._name, self._text = (xlib.XInternAtom(connection, name, 0) for name in (b"CLIPBOARD", b"UTF8_STRING"))
        self._window = xlib.XCreateSimpleWindow(connection, root, 0, 0, 1, 1, 0, 0, 0)

    def clear(self):
        self._xlib.XSetSelectionOwner(self._connection, self._name, 0, 0)
        self._xlib.XSync(self._connection, 1)

    def ask(self):
        """Asks its owner for the text, and returns whether it has one."""
        owned = self._xlib.XGetSelectionOwner(self._connection, self._name) != 0
        if owned:
            self._xlib.XConvertSelection(self._connection, self._name, self._text, self._name, self._window, 0)
        return owned

    def answer(self):
        """None until it has come."""
        if not self._xlib.XCheckTypedEvent(self._connection, SELECTION_NOTIFY, (c_long * 24)()):
            return None
        data, unused = c_char_p(), [byref(c_ulong()) for _ in range(4)]
        self._xlib.XGetWindowProperty(
            self._connection, self._window, self._name, 0, 1 << 24, 1, 0, *unused, byref(data)
        )
        text = data.value
        self._xlib.XFree(data)
        if text is None:  # refused, as Wine does while its clipboard changes
            self.ask()
            return None
        return text.decode()


class Display:
    def __init__(self):
        self.name = os.environ["DISPLAY"] if os.environ.get("HADAL_TEST_DISPLAY") else start_xvfb()
        self._xlib = load_xlib()
        self._connection = self._xlib.XOpenDisplay(self.name.encode())
        if not self._connection:
            raise RuntimeError(f"cannot open display '{self.name}'")
        self._root = self._xlib.XDefaultRootWindow(self._connection)
        self.clipboard = Clipboard(self._xlib, self._connection, self._root)

    def xdotool(self, *arguments, check=True):
        return subprocess.run(
            ["xdotool", *map(str, arguments)],
            env={**os.environ, "DISPLAY": self.name},
            check=check,
            capture_output=True,
            text=True,
            timeout=60,
        ).stdout

    def size(self):
        return tuple(map(int, self.xdotool("getdisplaygeometry").split()))

    def grab(self, width, height):
        """The top left of the screen, as rows of RGB."""
        image = self._xlib.XGetImage(self._connection, self._root, 0, 0, width, height, 0xFFFFFF, Z_PIXMAP)
        data = ctypes.string_at(image.contents.data, image.contents.bytes_per_line * height)
        self._xlib.XDestroyImage(image)
        return np.frombuffer(data, np.uint8).reshape(height, -1, 4)[:, :width, 2::-1].astype(int)

    def set_scale(self, scale):
        """For programs started from now on."""
        text = f"Xft.dpi:\t{96 * scale:g}\n".encode()
        self._xlib.XChangeProperty(self._connection, self._root, XA_RESOURCE_MANAGER, XA_STRING, 8, 0, text, len(text))
        self._xlib.XSync(self._connection, 0)

    def focus(self, window):
        """0 takes the focus from every window."""
        self._xlib.XSetInputFocus(self._connection, window, 0, 0)
        self._xlib.XSync(self._connection, 0)


@functools.cache
def display():
    return Display()
