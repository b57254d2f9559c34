"""The panels, worked by mouse and keyboard."""

from decimal import Decimal

from explorer import ExplorerTest, eventually, share_differing

RIGHT_OF_PANELS = 290

# Where the controls lie at the start.
BURNING_SHIP = (165, 100)
POWER_FIELD = (246, 160)
JULIA_HEADER = (150, 198)
LOOK_HEADER = (150, 230)
# With the Look panel closed, and then the palette panel open.
PALETTE_HEADER = (150, 262)
SECOND_SWATCH = (98, 288)
DENSITY_FIELD = (246, 394)
# With the Julia panel open.
FIRST_PRESET = (60, 226)
SEED_RE_FIELD = (180, 316)
SEED_RE_SLIDER_Y = 341
FINE = (80, 420)
# With the Look panel closed, and then one of these two open.
ITERATIONS_HEADER = (150, 326)
FIXED = (210, 354)
LIMIT_FIELD = (180, 384)
LIMIT_SLIDER_Y = 414
VIEW_HEADER = (150, 358)
CENTER_RE_FIELD = (180, 386)
ZOOM_FIELD = (180, 446)
ROTATION_FIELD = (246, 476)
RESET = (232, 566)


class Panels(ExplorerTest):
    def test_input_over_a_panel_never_reaches_the_fractal(self):
        self.start()
        before = self.scene()
        for x, y in ((120, 48), (600, 14), (400, self.size[1] - 10)):
            self.wheel((x, y), 3)
            self.xdotool("mousedown", 1, "mousemove", 500, 200, "mouseup", 1)
        after = self.scene_at_rest()
        self.assertEqual((after.center, after.zoom), (before.center, before.zoom))

    def test_tab_hides_the_panels_and_f1_lists_the_controls(self):
        self.start()
        picture = self.screenshot().pixels

        def assert_covered(area):
            eventually(lambda: self.assertGreater(share_differing(self.screen()[area], picture[area]), 0.5))

        assert_covered((slice(20, 300), slice(20, 280)))
        self.key("Tab")
        self.assert_screen_shows(picture)
        self.key("F1")
        assert_covered((slice(100, 300), slice(200, 440)))
        self.key("Escape")
        self.assert_screen_shows(picture)

    def test_a_swatch_recolours_the_same_view(self):
        self.start()
        before = self.screenshot()
        self.click(LOOK_HEADER)
        self.click(PALETTE_HEADER)
        self.click(SECOND_SWATCH)
        after = self.screenshot()
        self.assertNotEqual(after.value("palette", "name"), before.value("palette", "name"))
        self.assertEqual((after.center, after.zoom), (before.center, before.zoom))
        self.assertGreater(share_differing(after.pixels, before.pixels), 0.5)
        self.assert_screen_shows(after.pixels, RIGHT_OF_PANELS)

    def test_formula_and_power(self):
        self.start()
        self.click(BURNING_SHIP)
        self.type_into(POWER_FIELD, "3")
        shot = self.screenshot()
        self.assertEqual((shot.value("formula", "name"), shot.value("formula", "power")), ("burning-ship", "3"))
        self.assertTrue(shot.path.name.startswith("burning-ship-3_"), shot.path)
        self.assert_screen_settles_on_a_screenshot(RIGHT_OF_PANELS)

    def test_the_seed_by_preset_slider_and_typing(self):
        self.start(size=(480, 800))
        self.click(JULIA_HEADER)
        self.click(FIRST_PRESET)
        preset = self.scene()
        self.assertEqual(preset.seed, (Decimal("-0.8"), Decimal("0.156")))

        self.xdotool("mousemove", 60, SEED_RE_SLIDER_Y, "mousedown", 1, "mousemove", 170, SEED_RE_SLIDER_Y)
        held = self.scene()
        self.assertAlmostEqual(float(held.seed[0]), 0.35, delta=0.08)
        self.assertEqual(held.seed[1], preset.seed[1])
        self.assert_screen_settles_on_a_screenshot(RIGHT_OF_PANELS)
        self.xdotool("mouseup", 1)

        typed = "-0.790000000000000000000000000001"
        self.type_into(SEED_RE_FIELD, typed)
        self.click(FINE)
        self.click((220, SEED_RE_SLIDER_Y))
        fine = self.scene().seed[0]
        self.assertAlmostEqual(float(fine), -0.784, delta=0.001)
        self.assertEqual(fine.as_tuple().exponent, Decimal(typed).as_tuple().exponent)
        self.click(FINE)
        self.click((170, SEED_RE_SLIDER_Y))
        coarse = self.scene().seed[0]
        self.assertAlmostEqual(float(coarse), 0.35, delta=0.08)
        self.assertEqual(coarse.as_tuple().exponent, Decimal(typed).as_tuple().exponent)

    def test_the_limit_reaches_1e15_by_a_logarithmic_slider_and_by_typing(self):
        self.start("--center", "3", "3", size=(640, 620))  # where every point escapes
        self.click(LOOK_HEADER)
        self.click(ITERATIONS_HEADER)
        for x, limit in ((32, 10), (149, 10**8), (271, 10**15)):
            self.click((x, LIMIT_SLIDER_Y))
            scene = self.scene()
            self.assertEqual(
                (scene.value("iterations", "automatic"), scene.number("iterations", "limit")), ("false", limit)
            )
        self.type_into(LIMIT_FIELD, "999999999999999")
        self.assertEqual(self.screenshot().number("iterations", "limit"), 10**15 - 1)

    def test_fixing_the_limit_before_the_first_picture_gives_a_usable_one(self):
        self.start("--center", "0.25", "0", "--zoom", "1e20000", size=(640, 620))  # the cusp's orbit takes minutes
        for control in (LOOK_HEADER, ITERATIONS_HEADER, FIXED):
            self.click(control)
        scene = self.scene()
        self.assertEqual((scene.value("iterations", "automatic"), scene.number("iterations", "limit")), ("false", 1024))

    def test_typed_view_keeps_every_digit(self):
        self.start(size=(640, 680))
        home = self.scene()
        self.click(LOOK_HEADER)
        self.click(VIEW_HEADER)
        digits = "-0.74364388703715870475219150611477412345"
        self.type_into(CENTER_RE_FIELD, digits)
        self.type_into(ZOOM_FIELD, "2.5e1")
        self.type_into(ROTATION_FIELD, "30")
        scene = self.scene()
        self.assertEqual((scene.center[0], scene.zoom, scene.number("view", "rotation")), (Decimal(digits), 25, 30))
        self.assert_screen_settles_on_a_screenshot(RIGHT_OF_PANELS)
        self.click(RESET)
        reset = self.scene()
        self.assertEqual((reset.center, reset.zoom, reset.number("view", "rotation")), (home.center, home.zoom, 0))

    def test_a_decimal_comma_is_read_and_bad_text_is_refused(self):
        self.start("--zoom", "1.5", size=(640, 680))
        self.click(LOOK_HEADER)
        self.click(PALETTE_HEADER)
        self.type_into(DENSITY_FIELD, "0,5")
        self.assertEqual(self.screenshot().number("look", "density"), Decimal("0.5"))
        for text in ("-3", "js+"):  # the letters are shortcuts outside a field
            self.type_into(DENSITY_FIELD, text)
        shot = self.screenshot()
        self.assertEqual((shot.number("look", "density"), shot.seed, shot.zoom), (Decimal("0.5"), None, Decimal("1.5")))
        self.assertEqual(len(list(self.pictures.iterdir())), 2)

        def assert_reason_shown():
            below = self.screen()[DENSITY_FIELD[1] + 16 : DENSITY_FIELD[1] + 36, 20:280]
            self.assertGreater((below[..., 0] > below[..., 2] + 60).sum(), 100)

        eventually(assert_reason_shown)

    def test_a_refusal_lasts_until_the_user_moves_on(self):
        self.start("--center", "3", "3", "--palette", "#808080")

        def await_red(wanted):
            def check():
                field = self.screen()[POWER_FIELD[1] - 14 : POWER_FIELD[1] + 36, 20:280]
                self.assertEqual((field[..., 0] > field[..., 2] + 60).sum() > 20, wanted)

            eventually(check)

        for name, move_on in {
            "Escape": lambda: self.key("Escape"),
            "Escape in the field": lambda: (self.click(POWER_FIELD), self.key("Escape")),
            "formula": lambda: self.click(BURNING_SHIP),
            "undo": lambda: self.key("ctrl+z"),
            "Home": lambda: self.key("Home"),
            "hiding": lambda: self.key("Tab", "Tab"),
        }.items():
            with self.subTest(name):
                self.type_into(POWER_FIELD, "99")
                self.key("plus")
                self.scene_at_rest()
                await_red(True)
                move_on()
                await_red(False)
                self.click(POWER_FIELD)
                self.display.clipboard.clear()
                self.key("ctrl+a", "ctrl+c", "Return")
                self.assertEqual(self.await_clipboard(), "2")
