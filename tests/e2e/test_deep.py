"""Hybrids, stretch, long orbits and Julia seeds at depth."""

import tomllib
from decimal import Decimal

from explorer import ExplorerTest, eventually, share_differing
from test_panels import LOOK_HEADER, RIGHT_OF_PANELS, VIEW_HEADER

SPOT = (431, 122)
SHIP = ("--formula", "burning-ship", "--center", "0.53355159357703856176972", "-1.26175074578870311547721")
# The orbit of a point on the real axis that is neither periodic nor escaping never ends by itself.
ENDLESS_ORBIT = ("--center", "-1.4011551890920506004", "0", "--zoom", "1e20000", "--iterations", "1e15")

HYBRID = (242, 130)
FAMILY_X, POWER_X, MORE_X, UP_X, DOWN_X, REMOVE_X = 90, 164, 193, 216, 239, 262
# With the Look panel closed and the view panel open.
STRETCH_SLIDER_Y = 506
ANGLE_FIELD = (246, 536)
AUTOMATIC, MIRROR = (64, 566), (148, 566)


def row_y(row):
    """Of a row of the hybrid editor, from 0."""
    return 160 + 30 * row


def steps_of(shot):
    return [tuple(step.values()) for step in tomllib.loads(shot.toml)["formula"]["steps"]]


class Hybrids(ExplorerTest):
    def pick(self, x, row, item):
        self.click((x, row_y(row)))
        self.click((x, row_y(row) + 32 + 22 * item))

    def test_steps_are_added_changed_reordered_and_removed(self):
        self.start(size=(520, 700))
        plain, ship = ([], 2, [], [1, 0]), (["abs-x", "abs-y"], 2, [], [1, 0])
        celtic = ([], 3, ["abs-x"], [1, 0])
        self.click(HYBRID)
        self.assertEqual(steps_of(self.scene()), [plain, ship])
        self.click((150, row_y(2)))
        self.pick(FAMILY_X, 2, 3)
        self.pick(POWER_X, 2, 1)
        scene = self.scene()
        self.assertEqual(steps_of(scene), [plain, ship, celtic])
        self.assert_screen_settles_on_a_screenshot(RIGHT_OF_PANELS)
        self.click((UP_X, row_y(2)))
        self.click((DOWN_X, row_y(0)))
        self.assertEqual(steps_of(self.scene()), [celtic, plain, ship])
        for _ in range(3):  # the last one stays
            self.click((REMOVE_X, row_y(0)))
        self.assertEqual(self.scene().value("formula", "name"), "burning-ship")

    def test_folds_and_factor(self):
        self.start(size=(520, 700))
        self.click(HYBRID)
        self.click((MORE_X, row_y(0)))
        self.click((250, row_y(1)))
        self.click((110, row_y(2)))
        self.type_into((180, row_y(3)), "0.5")
        self.type_into((180, row_y(4)), "-1.25")
        self.type_into((180, row_y(4)), "99")  # refused
        self.assertEqual(steps_of(self.scene())[0], (["negate-y"], 2, ["abs-x"], [0.5, -1.25]))


class Stretch(ExplorerTest):
    def stretch(self):
        return tomllib.loads(self.scene().toml)["view"].get("stretch", 1)

    def open_view_panel(self):
        self.click(LOOK_HEADER)
        self.click(VIEW_HEADER)

    def test_by_slider_and_typing_and_the_mirror(self):
        self.start(size=(520, 700))
        self.open_view_panel()
        self.click((116, STRETCH_SLIDER_Y))
        self.type_into(ANGLE_FIELD, "33.5")
        self.click(MIRROR)
        scene = self.scene()
        view = tomllib.loads(scene.toml)["view"]
        self.assertAlmostEqual(view["stretch"], 10, delta=2)
        self.assertEqual((view["stretch_angle"], view["mirror"]), (33.5, True))
        self.assert_screen_settles_on_a_screenshot(RIGHT_OF_PANELS)

    def test_automatic_by_key_and_by_button(self):
        self.start(*SHIP, "--zoom", "1e15", "--iterations", "2000", size=(320, 680))
        self.key("a")
        eventually(lambda: self.assertGreater(self.stretch(), 1))
        self.open_view_panel()
        self.type_into((246, STRETCH_SLIDER_Y), "1")
        self.assertEqual(self.stretch(), 1)
        self.click(AUTOMATIC)
        eventually(lambda: self.assertGreater(self.stretch(), 1))


class Depth(ExplorerTest):
    def assert_progress_counts(self):
        for _ in range(3):
            before = self.screen()[-24:, -110:]
            eventually(lambda b=before: self.assertGreater(share_differing(self.screen()[-24:, -110:], b), 0))

    def test_long_orbits_show_their_progress_and_do_not_hold_up_quitting(self):
        self.start(*ENDLESS_ORBIT, size=(480, 300))
        self.assert_progress_counts()
        self.key("a")
        self.assert_progress_counts()
        self.quit()

    def test_j_takes_a_seed_with_every_digit_of_the_place(self):
        self.start("--center", "0", "1", "--zoom", "1e400", size=(480, 300))
        before = self.scene()
        self.xdotool("mousemove", *SPOT, "key", "j")
        for seed, center, offset in zip(self.scene().seed, (0, Decimal(1)), before.offset_of(SPOT), strict=True):
            self.assertLess(abs(seed - center - offset), before.pixel_size() / 10)
