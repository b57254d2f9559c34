"""Choosing an entry of one of Fractint's files."""

import tomllib

import numpy as np
from explorer import ExplorerTest, eventually

SIZE = (720, 400)
FILTER = (400, 95)
CARDS = [(130, 175), (350, 175), (570, 175)]
FIRST_FUNCTION = (180, 160)
SECOND_CHOICE = (180, 220)
FAILURE = (255, 133, 125)


class Entries(ExplorerTest):
    def card(self, number):
        x, y = CARDS[number]
        return self.screen()[y - 55 : y + 45, x - 95 : x + 95]

    def await_picture(self, number):
        eventually(lambda: self.assertLess(self.screen()[46:50, 30:600].max(), 48))  # the dialog's upper margin
        eventually(lambda: self.assertGreater(self.card(number).std(), 25))

    def formula(self):
        return tomllib.loads(self.scene().toml)["formula"]

    def test_one_of_thousands_of_formulas_is_found_and_its_function_chosen(self):
        entries = [f"F{n} {{ z = 0: z = fn1(z)*z + pixel + {n}/1e5, |z| <= 4 }}\r\n" for n in range(3000)]
        (self.home / "many.frm").write_text("".join(entries))
        self.start(self.home / "many.frm", size=SIZE)
        self.await_picture(2)
        self.type_into(FILTER, "f2718")
        eventually(lambda: self.assertLess(self.card(1).std(), 10))
        self.click(CARDS[0])
        self.await_log("Opened F2718")
        self.assertIn("2718/1e5", self.formula()["text"].replace(" ", ""))

        self.click(FIRST_FUNCTION)
        self.click(SECOND_CHOICE)
        self.assertIn("cos", self.scene().toml)
        self.key("f")
        self.xdotool("type", "--delay", 1, "0")
        self.key("Escape")
        self.assertIn("40", self.formula()["text"])
        self.assertIn("cos", self.scene().toml)

    def test_a_parameter_set_says_why_it_does_not_open_or_what_is_left_out(self):
        place = "center-mag=-0.5/0/0.7 maxiter=50"
        (self.home / "two.par").write_text(
            f"Clouds {{ reset type=plasma }}\n100%s {{ reset type=mandel {place} symmetry=xaxis }}\n"
        )
        self.answer_dialogs("two.par")
        self.start("--center", 3, 3, size=SIZE)
        self.key("ctrl+o")
        self.await_picture(1)
        self.assertTrue(np.all(self.card(0) == FAILURE, axis=2).any())
        self.click(CARDS[0])
        self.await_log("plasma")
        self.click(CARDS[1])
        self.await_log("Left out: symmetry=xaxis")
        self.assertEqual(self.scene().value("look", "curve"), "bands")
        self.key("ctrl+z")
        self.assertEqual(self.scene().center, (3, 3))
        self.key("ctrl+shift+o")
        self.await_picture(1)
        self.click(CARDS[1])
        self.await_log("Opened 100%s", 2)
