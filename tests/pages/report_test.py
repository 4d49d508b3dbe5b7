"""The report, against the CSV files that it is made from."""

import json
import statistics
import unittest
from xml.etree import ElementTree

from browser import HERE, PageTest, rows_of, shoal

FLOCK = "model: flock\nparams: {agents: 12, steps: 15, radius: 0.3}\nevolution: {population: 10, generations: 6}\n"
LABELS = ["</script><script>window.harm = 1</script>", '<img src=x onerror="window.harm = 1">', "=1+1, <!-- & é"]


class ReportTest(PageTest):
    def report(self, text, *sets, status=0):
        self.out = self.folder / self.id()
        (self.folder / "e.yaml").write_text(text)
        shoal("run", self.folder / "e.yaml", "--out", self.out, *(f"--set={each}" for each in sets), status=status)
        self.open(self.out / "report.html")
        self.find("body[data-ready]")

    def table(self, name):
        return rows_of((self.out / name).read_text())

    def figure(self, name):
        return self.find(f"figure:has([data-figure='{name}'] svg)")

    def marks(self, name, kind):
        return self.figure(name).find_elements("css selector", f".role-mark.mark-{kind} > *")

    def csv(self, element):
        return rows_of(self.download("CSV", element).decode())

    def test_a_grid_has_curves_seeds_a_heat_map_and_tests_that_agree_with_the_tables(self):
        self.report(FLOCK, "seeds=9", "sweep={params.radius: [0.02, 0.4], evolution.mutation.rate: [0.01, 0.1, 0.3]}")

        def values(table, column, radius="0.4", rate="0.1", **more):
            wanted = {"params.radius": radius, "evolution.mutation.rate": rate, **more}
            return [float(row[column]) for row in self.table(table) if wanted.items() <= row.items()]

        self.assertEqual(len(self.marks("bird Best fitness", "area")), 6)
        point = next(
            row
            for row in self.csv(self.figure("bird polarisation"))
            if (row["setting"], row["generation"]) == ("radius 0.4, mutation.rate 0.1", "3")
        )
        ordered = sorted(values("generations.csv", "polarisation", generation="3"))
        for column, rank in (("low", 1), ("median", 4), ("high", 7)):  # of nine, the 2nd to the 8th cover 96%
            self.assertAlmostEqual(float(point[column]), ordered[rank], places=5)

        self.assertEqual(len(self.marks("bird held-out fitness", "symbol")), 54)
        self.assertEqual(len(self.marks("bird heat map of fitness", "rect")), 6)
        for cell in self.csv(self.figure("bird heat map of fitness")):
            scores = values("runs.csv", "heldout", cell["params.radius"], cell["evolution.mutation.rate"])
            self.assertEqual(float(cell["fitness"]), statistics.median(scores))

        # Every seed sees more neighbours with the wider radius, which has a chance of 2 in 2^9.
        self.choose("Score", "neighbours")
        pairs = self.csv(self.find("[data-table='bird comparisons of neighbours']"))
        self.assertEqual(len(pairs), 15)
        self.assertEqual([pairs[2][key] for key in ("Test", "r", "A₁₂")], ["Wilcoxon", "-1", "0"])
        self.assertEqual([float(pairs[2][key]) for key in ("p", "p (Holm)")], [2 / 2**9, 15 * 2 / 2**9])
        self.assertIn("at least 10 seeds", self.find(".warning").text)

        methods = self.find("#methods").text
        for words in ("agents = 12", "population = 10", "params.radius = 0.02 or 0.4", "9 seeds (0 to 8)", "Wilcoxon"):
            self.assertIn(words, methods)

    def test_menus_redraw_and_figures_download_as_they_are_shown(self):
        self.report(FLOCK, "seeds=2", f"sweep.params.radius={[n / 20 for n in range(1, 11)]}")
        self.assertEqual(len(self.marks("bird Best fitness", "area")), 4)
        self.press("Choose up to 8")
        self.find(".picker input:not(:checked)").click()
        self.choose("Of each population", "median")
        self.assertEqual(len(self.marks("bird Median fitness", "area")), 5)
        svg = ElementTree.fromstring(self.download("SVG", self.figure("bird Median fitness")))
        self.assertIn("Median fitness", svg.itertext())
        self.assertEqual(sum("mark-area" in group.get("class", "") for group in svg.iter()), 5)
        self.press("Every run")
        self.assertEqual(
            [(row["Run"], float(row["heldout"])) for row in self.csv(self.find("[data-table='bird runs']"))],
            [(row["run"], float(row["heldout"])) for row in self.table("runs.csv")],
        )

    def test_one_run_shows_its_early_and_final_champions_in_step(self):
        self.report(FLOCK, "champion.test_episodes=1", "evolution.generations=300")
        self.assertEqual(
            [h.text for h in self.find_all("h4")], ["The best of generation 0", "The champion, after generation 299"]
        )
        self.assertIn(f"fitness {float(self.table('runs.csv')[0]['heldout']):.4g} ", self.find_all(".stages p")[1].text)
        self.assertNotEqual(self.picture(0), self.picture(1))
        self.slide("Time", 0)
        self.press("Play")
        self.until(lambda: self.find(".clock").text != "step 0 of 15")

        best = [float(row["best"]) for row in self.table("generations.csv")]
        curve = {row["generation"]: float(row["median"]) for row in self.csv(self.figure("bird Best fitness"))}
        self.assertAlmostEqual(curve["0"], best[0], places=5)
        self.assertAlmostEqual(curve["5"], statistics.mean(best[4:7]), places=5)
        self.assertEqual(self.find_all("[data-table*=comparisons]"), [])

    def test_labels_stay_text_in_the_pages_and_in_what_they_download(self):
        cases = [{"name": name, "params.radius": 0.1 * (n + 1)} for n, name in enumerate(LABELS)]
        self.report(FLOCK + f"sweep: {json.dumps(cases, ensure_ascii=False)}", "seeds=2")
        summary = self.find("[data-table='bird summary of fitness']")
        self.assertEqual([cell.text for cell in summary.find_elements("css selector", "td:first-child")], LABELS)
        self.assertEqual([row["Setting"] for row in self.csv(summary)], [*LABELS[:2], "'" + LABELS[2]])
        svg = ElementTree.fromstring(self.download("SVG", self.figure("bird Best fitness")))
        self.assertLessEqual(set(LABELS), set(svg.itertext()))
        self.assertIsNone(self.browser.execute_script("return window.harm"))

        shoal("replay", self.out, "--run", self.table("runs.csv")[0]["run"], "--page", self.out / "replay.html")
        self.open(self.out / "replay.html")
        self.assertIn(LABELS[0], self.find("header").text)
        self.assertIsNone(self.browser.execute_script("return window.harm"))

    def test_fronts_and_grids_have_a_mark_for_each_member_and_cell(self):
        self.report(
            FLOCK
            + """
seeds: 2
sweep:
  - {name: front, evolution: {algorithm: nsga2, objectives: {fitness: maximise, neighbours: minimise}}}
  - name: grid
    evolution:
      algorithm: map_elites
      descriptors: {polarisation: {min: 0, max: 1, cells: 8}, neighbours: {min: 0, max: 6, cells: 6}}
"""
        )
        self.assertEqual(len(self.marks("bird Pareto fronts", "symbol")), len(self.table("pareto.csv")))
        cells = {}
        for row in self.table("elites.csv"):
            cells.setdefault((row["cell_polarisation"], row["cell_neighbours"]), []).append(float(row["fitness"]))
        self.assertEqual(len(self.marks("bird MAP-Elites grid", "rect")), len(cells))
        for row in self.csv(self.figure("bird MAP-Elites grid")):
            wanted = statistics.median(cells[row["cell_polarisation"], row["cell_neighbours"]])
            self.assertAlmostEqual(float(row["fitness"]), wanted, places=5)

    def test_each_species_has_its_own_sections(self):
        self.report(
            "model: predation\nparams: {agents: 12, steps: 120, predator_start: 30, tactic: mixed}",
            "evolution={population: 6, generations: 2}",
        )
        self.assertLessEqual({"Evolution: predator", "Held-out scores: prey"}, {h.text for h in self.find_all("h2")})
        self.assertEqual(len(self.marks("prey Best survivors", "line")), 1)

    def test_failed_runs_and_scores_that_are_not_numbers_are_left_out(self):
        self.report(
            f"model: {HERE / 'gamble'}\nseeds: 3\nevolution: {{population: 4, generations: 1}}\n"
            "sweep: [{name: constructor, params.bad: 0}, {name: doomed, params.bad: 1}]",
            status=1,
        )
        self.assertIn("3 of 6 runs failed", self.find(".warning").text)
        self.assertEqual(len(self.marks("dot held-out fitness", "symbol")), 3)
        self.choose("Score", "toString")
        self.assertEqual(self.marks("dot held-out toString", "symbol"), [])

    def test_an_unfinished_study_says_so(self):
        self.report(FLOCK, "evolution.generations=1000000", "time_limit=0.5s")
        self.assertIn("unfinished: 1 of 1 run", self.find(".warning").text)
        self.assertEqual(self.find_all("[data-figure*=held-out]"), [])


if __name__ == "__main__":
    unittest.main()
