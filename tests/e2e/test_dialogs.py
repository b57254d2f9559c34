"""How dialogs, cards and the list of controls share a small window."""

import numpy as np
from explorer import ExplorerTest, eventually

SIZE = (800, 600)
# Margins, which hold no control.
EDITOR = np.s_[60:280, 301:306]
POSTER_FOOT = np.s_[380:410, 780:785]
UNDER_EDITOR = np.s_[340:420, 301:306]
BOOKMARKS = np.s_[60:100, 780:785]
LEFT_OF_HELP = np.s_[480:560, 64:70]
COPY_UNDER_EDITOR = (560, 434)


class Dialogs(ExplorerTest):
    def setUp(self):
        super().setUp()
        self.start("--center", -1.75, 0, "--zoom", 20, "--iterations", 400, "--palette", "#ffffff", size=SIZE)

    def assert_covered(self, *areas, bare=()):
        def check():
            screen = self.screen()
            for area in (*areas, *bare):
                self.assertEqual(screen[area].max() < 64, area in areas, area)

        eventually(check)

    def test_one_dialog_is_open_and_escape_closes_what_lies_on_top(self):
        self.key("e")
        self.assert_covered(EDITOR, bare=[POSTER_FOOT])
        self.key("ctrl+p")
        self.assert_covered(POSTER_FOOT, bare=[EDITOR])
        self.key("F1")
        self.assert_covered(LEFT_OF_HELP, bare=[POSTER_FOOT])
        self.key("Escape")
        self.assert_covered(POSTER_FOOT, bare=[LEFT_OF_HELP])
        self.key("ctrl+b", "Escape")
        self.assert_covered(BOOKMARKS, bare=[POSTER_FOOT, EDITOR])
        self.key("Escape")
        self.assert_covered(bare=[BOOKMARKS])

    def test_the_card_of_a_minibrot_moves_under_the_gradient_editor(self):
        self.key("m")
        self.await_log("Minibrot of period 3 ")
        self.key("e")
        self.assert_covered(EDITOR, UNDER_EDITOR)
        self.display.clipboard.clear()
        self.click(COPY_UNDER_EDITOR)
        self.assertRegex(self.await_clipboard(), r"^-1\.754877\d+ 0$")
