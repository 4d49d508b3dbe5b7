"""The chart of `shoal bench --compare`, against the files that it joins."""

import json
import unittest

from browser import PageTest, rows_of, shoal


class BenchTest(PageTest):
    def test_every_device_is_drawn_and_names_stay_text(self):
        here, there, page = (self.folder / name for name in ("here.json", "constructor.json", "chart.html"))
        small = "--set=params={agents: 12, steps: 15}"
        shoal("bench", small, "--device=openmp", "--threads=2", "--seconds=0.002", "--json", here)
        saved = json.loads(here.read_text())
        name = saved["devices"][0]["name"] = "</script><script>window.harm = 1</script>"
        there.write_text(json.dumps(saved))
        shoal("bench", "--compare", here, there, "--out", page)
        self.open(page)
        self.find("body[data-ready]")

        self.assertEqual(len(self.find_all(".role-mark.mark-line > *")), 4)
        self.assertIn(name, self.find("[data-table=hardware]").text)
        self.assertIsNone(self.browser.execute_script("return window.harm"))
        rows = rows_of(self.download("CSV", self.find("figure")).decode())
        rates = [float(row["rate"]) for row in rows if row["device"] == "here: openmp"]
        self.assertEqual(rates, [batch["rate"] for batch in saved["devices"][0]["batches"]])


if __name__ == "__main__":
    unittest.main()
