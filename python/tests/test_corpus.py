import json
import os
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import samerows
from serving import ROOT, Server

CORPUS = os.environ.get("SAMEROWS_CORPUS")
CALLERS = 32
# Steps, unlike seconds, do not depend on the load, so both runs stop the same runaways.
LIMITS = ["--work-steps=20M", "--work-multiple=10", "--timeout=120"]
WRAPPERS = [
    lambda sql: f"Here's the query:\n```sql\n{sql}\n```\nThat's all.",
    lambda sql: f"<think>```sql\nSELECT 0\n```</think><answer>\n```sql\n{sql}\n```\n</answer>",
    lambda sql: f"<think>It's a join.</think>\n<solution>{sql}</solution>",
    lambda sql: [
        {"role": "assistant", "content": f"```sql\n{sql}\n```"},
        {"role": "tool", "content": "```sql\nSELECT 0\n```"},
    ],
]


@unittest.skipUnless(CORPUS, "SAMEROWS_CORPUS names no corpus")
class CorpusTest(unittest.TestCase):
    maxDiff = 4000

    def test_spider(self):
        self.check("spider/rollouts/eight-systems.jsonl", "spider/test_suite")

    def test_bird(self):
        self.check("bird/rollouts/mixed-32.jsonl", "bird/databases")

    def check(self, rollouts, databases):
        rollouts, databases = Path(CORPUS, rollouts), Path(CORPUS, databases)
        command = [ROOT / "samerows", "judge", rollouts, "--databases", databases, *LIMITS]
        output = subprocess.run(command, capture_output=True, check=True).stdout
        verdicts = [json.loads(line) for line in output.splitlines()]
        pairs = [json.loads(line) for line in rollouts.read_bytes().splitlines()]

        with Server(*LIMITS, databases=databases) as server, ThreadPoolExecutor(CALLERS) as pool:
            client = samerows.Client(server.url, retries=0)

            def score(place, pair):
                texts = list(map(WRAPPERS[place % len(WRAPPERS)], pair["candidates"]))
                return client.rewards([pair["db"]] * len(texts), [pair["gold"]] * len(texts), texts)

            rewards = [r for group in pool.map(score, range(len(pairs)), pairs) for r in group]

        self.assertEqual(len(rewards), sum(len(pair["candidates"]) for pair in pairs))
        self.assertEqual(len(rewards), len(verdicts))
        differing = [
            (verdict, reward)
            for verdict, reward in zip(verdicts, rewards)
            if (verdict["outcome"], verdict.get("member"))
            != (reward["outcome"], reward.get("member"))
        ]
        self.assertEqual(differing, [])
        for reward in rewards:
            expected = None if "masked" in reward else float(reward["outcome"] == "match")
            self.assertEqual(reward["reward"], expected)
