"""The replay page and the GIF, of a model whose every position is known."""

import io
import unittest

from browser import HERE, Image, PageTest, shoal, webdriver

BLUE, VERMILION, WHITE = (0, 114, 178), (213, 94, 0), (255, 255, 255)


def colour_at(picture, x, y, size=10):
    """The space fills 96% of the picture, with y upwards."""
    return picture.getpixel(tuple(round(picture.width * (0.5 + 0.96 * (at / size - 0.5))) for at in (x, size - y)))


class ReplayTest(PageTest):
    def simulate(self, text, *options):
        (self.folder / "e.yaml").write_text(text)
        page = self.folder / f"{self.id()}.html"
        shoal("simulate", self.folder / "e.yaml", "--page", page, *options)
        self.open(page)

    def march(self, *options):
        self.simulate(f"model: {HERE / 'march'}", *options)

    def step(self):
        return int(self.find(".clock").text.split()[1])

    def check_step_60(self, picture):
        self.assertEqual([colour_at(picture, 7, y) for y in (3, 5, 7)], [BLUE, WHITE, BLUE])
        self.assertEqual(colour_at(picture, 5, 9), VERMILION)
        red, green, blue = colour_at(picture, 5, 5)  # the cross, where the middle one died
        self.assertTrue(red == green == blue < 160)
        red, green, blue = colour_at(picture, 9, 1)  # the warm cell
        self.assertTrue(red > green > blue and blue < 130)
        self.assertEqual([colour_at(picture, 9, 9), colour_at(picture, 1, 1)], [WHITE, WHITE])

    def test_agents_deaths_fields_and_metrics_are_those_of_the_step(self):
        self.march()
        self.slide("Time", 60)
        self.assertEqual(self.find(".clock").text, "step 60 of 80")
        self.check_step_60(self.picture())
        strips = dict(strip.text.split("\n") for strip in self.find_all(".strip"))
        self.assertEqual(strips, {"height": "120", "front": "7", "walker: alive": "2"})
        self.assertIn("fitness 7 · height 81", self.find(".stages").text)
        self.check_step_60(Image.open(io.BytesIO(self.download("PNG"))).convert("RGB"))

    def test_the_gif_loops_and_shows_what_the_page_does(self):
        self.march("--gif", self.folder / "a.gif", "--gif-size", 600, "--gif-frames", 41)
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual((gif.size, gif.n_frames, gif.info["loop"]), ((600, 600), 41, 0))
            gif.seek(30)
            self.check_step_60(gif.convert("RGB"))

    def test_it_plays_pauses_steps_and_keeps_to_its_speed(self):
        self.march()
        self.until(lambda: self.step() > 0)
        self.press("Pause")
        self.assertEqual(self.find(".transport button").text, "Play")
        self.slide("Time", 10)
        self.find(".stage").send_keys(webdriver.Keys.ARROW_RIGHT)
        self.assertEqual(self.step(), 11)

        # With a clock of the test's own, a second at normal speed is an eighth of the episode.
        self.browser.execute_script("window.requestAnimationFrame = (tick) => { window.tick = tick; return 1; }")
        for speed, steps in (("1", 10), ("4", 40)):
            self.slide("Time", 0)
            self.choose("Speed", f"{speed}\N{MULTIPLICATION SIGN}")
            self.press("Play")
            self.browser.execute_script("for (let now = 0; now <= 1000; now += 100) tick(now)")
            self.assertEqual(self.step(), steps)

    def test_trails_species_and_fields_can_be_hidden(self):
        self.march()
        self.slide("Time", 60)
        self.assertNotEqual(colour_at(self.picture(), 6.6, 3), WHITE)
        self.slide("Trails", 0)
        self.assertEqual(colour_at(self.picture(), 6.6, 3), WHITE)
        self.control("heat").click()
        self.control("statue").click()
        picture = self.picture()
        self.assertEqual([colour_at(picture, *at) for at in ((9, 1), (5, 9), (7, 3))], [WHITE, WHITE, BLUE])
        self.slide("Zoom", 2)
        self.assertEqual(colour_at(self.picture(), 9, 1), BLUE)

    def test_an_agent_that_crosses_a_periodic_edge_leaves_no_trail_across_the_space(self):
        (self.folder / "start.csv").write_text("x,y,heading_x,heading_y\n0.98,0.5,1,0\n")
        self.simulate("{model: flock, params: {agents: 1, steps: 20}}", "--start", self.folder / "start.csv")
        self.slide("Time", 20)
        picture = self.picture()
        self.assertEqual([colour_at(picture, x, 0.5, size=1) for x in (0.06, 0.5)], [BLUE, WHITE])

    def test_dragging_turns_a_space_of_three_dimensions(self):
        self.simulate("{model: couzin, params: {agents: 16, steps: 20, burn_in: 0}}")
        self.slide("Time", 20)
        before = self.picture()
        webdriver.ActionChains(self.browser).drag_and_drop_by_offset(self.find(".stage"), 120, 40).perform()
        self.assertNotEqual(self.picture(), before)
        webdriver.ActionChains(self.browser).double_click(self.find(".stage")).perform()
        self.assertEqual(self.picture(), before)


if __name__ == "__main__":
    unittest.main()
