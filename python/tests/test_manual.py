"""Runs the Python blocks of the manual, in order, against the real server."""

import contextlib
import io
import os
import re
import unittest
from unittest import mock

import samerows
from serving import ROOT, Server

GOLD = "SELECT count(*) FROM plant"
COMPLETIONS = ["<answer>SELECT count(id) FROM plant</answer>", "<answer>SELECT 5</answer>"]


class Dataset:
    """As much of a Hugging Face data set as the manual uses."""

    def __init__(self, rows):
        self.rows = rows

    def __getitem__(self, column):
        return [row[column] for row in self.rows]

    def select(self, places):
        return Dataset([self.rows[place] for place in places])


class GRPOTrainer:
    """Stands in for TRL's, and asks for the rewards of the first prompt as it does."""

    def __init__(self, model, train_dataset, reward_funcs):
        columns = {name: [value] * 2 for name, value in train_dataset.rows[0].items()}
        self.rewards = reward_funcs(completions=COMPLETIONS, **columns)


def blocks(page, language):
    fence = rf"^(`{{3,}}){language}\n(.*?)^\1$"
    return [code for _, code in re.findall(fence, page.read_text("utf-8"), re.M | re.S)]


class ManualTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        server = Server()
        cls.addClassCleanup(server.close)
        environment = mock.patch.dict(os.environ, SAMEROWS_URL=server.url, SAMEROWS_TOKEN="")
        environment.start()
        cls.addClassCleanup(environment.stop)

    def test_every_block_runs_and_prints_what_its_comments_show(self):
        rows = [{"db_id": "nursery", "gold": gold} for gold in (GOLD, "SELECT NULL")]
        names = {"GRPOTrainer": GRPOTrainer, "model": None, "dataset": Dataset(rows)}
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
            for code in blocks(page, "python"):
                with contextlib.redirect_stdout(io.StringIO()) as printed:
                    exec(compile(code, page, "exec"), names)
                shown = re.findall(r"\)  # (.*)", code)
                self.assertEqual(printed.getvalue().splitlines(), shown, code)

        self.assertEqual(names["trainer"].rewards, [1, 0])
        self.assertEqual(names["dataset"]["gold"], [GOLD])
        row = names["row"]
        scored = samerows.verl_score(
            data_source=row["data_source"],
            solution_str=COMPLETIONS[0],
            ground_truth=row["reward_model"]["ground_truth"],
            extra_info=row["extra_info"],
        )
        self.assertEqual(scored["score"], 1)
