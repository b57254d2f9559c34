"""Undo, redo, copy and paste."""

from explorer import ExplorerTest, eventually

PLAIN = ("--center", "3", "3", "--zoom", "4")  # where every point escapes at once
POWER_FIELD = (246, 160)


def place(shot):
    return shot.center, shot.zoom, shot.seed, shot.number("view", "rotation")


class Undo(ExplorerTest):
    def test_each_gesture_is_one_step(self):
        self.start(*PLAIN, size=(480, 300))
        self.key("Tab")
        drag = ("mousemove", 300, 100, "mousedown", 1, "mousemove", 330, 120, "mousemove", 360, 150, "mouseup", 1)
        places = [place(self.scene())]
        for gesture in (lambda: self.wheel((400, 100), 5), lambda: self.xdotool(*drag), lambda: self.key("Home")):
            gesture()
            places.append(place(self.scene_at_rest()))
        self.assertEqual(len(set(places)), 4)
        for key, index in (("ctrl+z", 2), ("ctrl+z", 1), ("ctrl+z", 0), ("ctrl+shift+z", 1), ("ctrl+y", 2)):
            self.key(key)
            self.assertEqual(place(self.scene()), places[index], (key, index))

    def test_a_run_of_the_autopilot_is_one_step(self):
        self.start("--center", "-0.75", "0.1", "--zoom", "20", size=(240, 160))
        self.key("Tab")
        before = self.scene()
        self.key("space")
        for factor in (1.1, 1.5):
            eventually(lambda factor=factor: self.assertGreater(self.scene().zoom / before.zoom, factor))
        self.key("ctrl+z")
        self.assertEqual(place(self.scene_at_rest()), place(before))

    def test_a_slider_drag_is_one_step(self):
        self.start(*PLAIN, size=(400, 400))
        y = POWER_FIELD[1]
        self.xdotool("mousemove", 130, y, "mousedown", 1)
        held = self.scene().number("formula", "power")
        self.xdotool("mousemove", 180, y, "mouseup", 1)
        self.assertTrue(2 < held < self.scene().number("formula", "power"))
        self.key("ctrl+z")
        self.assertEqual(self.scene().number("formula", "power"), 2)


class Clipboard(ExplorerTest):
    def test_a_scene_copied_in_one_copy_is_pasted_in_another(self):
        digits = "3.00000000000000000000000000000000000001"
        self.start("--center", digits, "3", "--rotate", "20", "--palette", "grey", size=(320, 240))
        self.key("ctrl+c")
        copied = self.screenshot()
        self.start(*PLAIN, size=(320, 240))
        before = self.screenshot()
        self.key("ctrl+v")
        pasted = self.screenshot()
        self.assertEqual(
            (place(pasted), pasted.value("palette", "name")), (place(copied), copied.value("palette", "name"))
        )
        self.key("ctrl+z")
        self.assertEqual(place(self.screenshot()), place(before))

    def test_other_text_is_refused(self):
        self.start(*PLAIN, size=(400, 400))
        before = self.screenshot()
        self.click(POWER_FIELD)
        self.key("ctrl+a", "ctrl+c", "Escape", "ctrl+v")
        self.await_log("Not pasted: the text is not a scene: line 1")
        self.assertEqual(place(self.screenshot()), place(before))
