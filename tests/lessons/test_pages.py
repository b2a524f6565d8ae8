"""The pages quote the lessons' files and the hardware's records, so they must not drift from them."""

import configparser
import re
import subprocess
import unittest

from support import BUGLAB, ROOT, main, solution, starter

LESSONS = sorted(path.parent.name for path in ROOT.glob("lessons/[0-9]*/lesson.ini"))
LABS = sorted(path.parent for path in ROOT.glob("lessons/L*/lesson.ini"))


def squeezed(text):
    return re.sub(r"\s+", "", text)


def explanation(lesson):
    return (ROOT / "solutions" / lesson / "README.md").read_text()


def recording(lesson):
    return ROOT / "solutions" / lesson / "gpu.txt"


class Pages(unittest.TestCase):
    def each_lesson(self, check):
        for lesson in LESSONS:
            with self.subTest(lesson):
                check(lesson)

    def test_the_sections_and_three_hints(self):
        def check(lesson):
            pages = [(ROOT / "lessons" / lesson / name).read_text() for name in ("README.md", "hints.md")]
            self.assertEqual(
                re.findall(r"^## (.*)", "\n".join([*pages, explanation(lesson)]), re.M),
                ["The report", "Background", "Your task", "Hint 1", "Hint 2", "Hint 3",
                 "Why it failed", "The fix", "Tempting fixes", "On real hardware", "The habit"])
        self.each_lesson(check)

    def test_each_tier_of_a_lab_has_its_idea_three_hints_and_an_explanation(self):
        def headings(text):
            return re.findall(r"^##? (.*)", re.sub(r"```.*?```", "", text, flags=re.S), re.M)

        for lab in LABS:
            with self.subTest(lab.name):
                settings = configparser.ConfigParser()
                settings.read(lab / "lesson.ini")
                titles = [f"Tier {name}: {line.partition(', ')[2]}" for name, line in settings["tiers"].items()]
                self.assertEqual(headings((lab / "README.md").read_text())[1:], ["Your task", "The idea", *titles[1:]])
                self.assertEqual(headings(explanation(lab.name))[1:], [*titles, "Further"])
                self.assertEqual(headings((lab / "hints.md").read_text()),
                                 [line for name in settings["tiers"] for line in (name, "Hint 1", "Hint 2", "Hint 3")])

    def test_the_diff_is_the_real_fix(self):
        def check(lesson):
            for block in re.findall(r"```diff\n(.*?)```", explanation(lesson), re.S)[:1]:
                for sign, line in re.findall(r"^([-+])(.*)", block, re.M):
                    source = starter(lesson) if sign == "-" else solution(lesson)
                    self.assertIn(squeezed(line), squeezed(source))
        self.each_lesson(check)

    def test_the_sanitizer_is_quoted_from_its_record(self):
        def check(lesson):
            quoted = re.findall(r"^=========(.*)", explanation(lesson), re.M)
            record = squeezed(recording(lesson).read_text())
            for line in quoted:
                for piece in line.split("..."):
                    self.assertIn(squeezed(piece), record)
        self.each_lesson(check)

    def test_the_readme_shows_a_grade_as_it_is_today(self):
        drawn = subprocess.run([ROOT / "docs/draw_grade.py", BUGLAB], capture_output=True, text=True, check=True)
        self.assertTrue(drawn.stdout == (ROOT / "docs/grade.svg").read_text(), "run docs/draw_grade.py")

    def test_links_between_pages_lead_somewhere(self):
        pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("solutions/*/*.md"),
                 *ROOT.glob("lessons/*/*.md")]
        for page in pages:
            prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\(([^):#]+)[#)]", prose):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")


main()
