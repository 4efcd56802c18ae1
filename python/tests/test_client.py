import importlib.util
import json
import multiprocessing
import os
import pickle
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import samerows
from serving import DATABASES, ROOT, Server

GOLD = "SELECT name FROM plant WHERE price > 20"
EMPTY_GOLD = "SELECT name FROM plant WHERE price > 1000"
RIGHT = "```sql\nSELECT name FROM plant WHERE NOT price <= 20\n```"
WRONG = "```sql\nSELECT name FROM plant WHERE price >= 20\n```"
RUNAWAY = "WITH RECURSIVE r(n) AS (SELECT 0 UNION ALL SELECT 1 - n FROM r) SELECT max(n) FROM r"


class Array:
    """Like a NumPy array, it is no list and has no truth value."""

    def __init__(self, *items):
        self.items = items

    def __iter__(self):
        return iter(self.items)

    def __bool__(self):
        raise ValueError("ambiguous")


class ClientTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = Server("--timeout=600")
        cls.addClassCleanup(cls.server.close)
        cls.client = samerows.Client(cls.server.url)
        os.environ["SAMEROWS_URL"] = cls.server.url

    def test_a_batch_keeps_its_order_across_golds_and_requests(self):
        golds = [GOLD, "SELECT x", GOLD, EMPTY_GOLD, GOLD]
        completions = [WRONG, RIGHT, RIGHT, EMPTY_GOLD, None]
        for size in (1, 1 << 20):
            with mock.patch.object(samerows, "_REQUEST_BYTES", size):
                rewards = self.client.rewards(["nursery"] * 5, golds, completions)
            self.assertEqual([r["reward"] for r in rewards], [0, None, 1, None, 0])
            self.assertEqual(
                [r.get("masked") for r in rewards],
                [None, "gold_failed", None, "uninformative_gold", None],
            )
        self.assertEqual(self.client.rewards([], [], []), [])

    def test_odd_text_gets_a_verdict(self):
        texts = ["SELECT 'caf\u00e9 \u2028 \U0001f331\n'", "SELECT '\ud83c'", "SELECT '\0'"]
        rewards = self.client.rewards(["trams"] * 3, [texts[0]] * 3, texts)
        self.assertEqual([r["reward"] for r in rewards], [1, 0, 0])
        self.assertEqual([r["sql"] for r in rewards], texts)

    def test_judge_gives_the_lines_of_the_command(self):
        pairs = DATABASES.parent / "pairs.jsonl"
        command = [ROOT / "samerows", "judge", pairs, "--databases", DATABASES]
        lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
        verdicts = self.client.judge(map(json.loads, pairs.read_bytes().splitlines()))
        self.assertEqual(verdicts, [json.loads(line) for line in lines])

    def test_vote_preview_and_warm(self):
        vote = self.client.vote("nursery", [WRONG, "No idea.", GOLD, RIGHT])
        self.assertEqual(vote, {"winner": 2, "sql": GOLD, "clusters": [[2, 3], [0]]})
        preview = self.client.preview("nursery", GOLD, max_rows=1)
        self.assertEqual(preview["text"], "name\n'Olive'\n(truncated)")
        masks = self.client.warm(["nursery"] * 2, [GOLD, EMPTY_GOLD])
        self.assertEqual(masks, [None, "uninformative_gold"])

    def test_trl_calls_by_keyword_and_masks_with_none(self):
        function = pickle.loads(pickle.dumps(samerows.TrlReward(self.client, preset="arctic")))
        rewards = function(
            prompts=["?"] * 3,
            completions=[[{"role": "assistant", "content": c}] for c in (RIGHT, WRONG, RIGHT)],
            completion_ids=[[1]] * 3,
            trainer_state=object(),
            db_id=["nursery"] * 3,
            query=[GOLD, GOLD, EMPTY_GOLD],
            sql=[{"select": []}] * 3,
        )
        self.assertEqual(rewards, [1, 0.1, None])
        self.assertEqual(function.__name__, "samerows_arctic")
        with self.assertRaisesRegex(ValueError, "db_id.*it has.*schema"):
            function(completions=[RIGHT], schema=["nursery"], gold=[GOLD])

    def test_verl_loads_the_file_and_gets_the_same_keys_every_time(self):
        spec = importlib.util.spec_from_file_location("custom_module", ROOT / "python/samerows.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        extra = {"db_id": "nursery", "num_turns": None, "rollout_reward_scores": {}}
        single = module.verl_score(
            data_source="x", solution_str=RIGHT, ground_truth=GOLD, extra_info=extra
        )
        self.assertEqual(single, {"score": 1, "acc": 1, "masked": 0})
        batch = module.verl_score_batch(
            data_sources=Array("x", "x"),
            solution_strs=[RIGHT, RIGHT],
            ground_truths=Array({"db": "nursery", "gold": GOLD}, "SELECT x"),
            extra_infos=Array(None, extra),
            preset="skyrl-sql",
        )
        self.assertEqual(
            batch, [{"score": -1, "acc": 0, "masked": 0}, {"score": 0, "acc": 0, "masked": 1}]
        )

    def test_verl_needs_no_extra_info_if_the_truth_names_the_database(self):
        truth = {"db": "nursery", "gold": GOLD}
        self.assertEqual(samerows.verl_score_batch(["x"], [RIGHT], [truth], None)[0]["score"], 1)

    def test_forked_workers_do_not_share_a_connection(self):
        calls = [("x", text, GOLD, {"db": "nursery"}) for text in [RIGHT, WRONG] * 40]
        samerows.verl_score(*calls[0])
        with multiprocessing.get_context("fork").Pool(4) as pool:
            scores = pool.starmap_async(samerows.verl_score, calls, chunksize=1).get(60)
        self.assertEqual([score["score"] for score in scores], [1, 0] * 40)

    def test_a_connection_is_reused(self):
        client = samerows.Client()
        with mock.patch.object(client, "_connect", wraps=client._connect) as connect:
            for _ in range(3):
                client.reward("nursery", GOLD, RIGHT)
        self.assertEqual(connect.call_count, 1)

    def test_a_mistake_raises_with_its_cause(self):
        with self.assertRaisesRegex(samerows.SamerowsError, 'no database named "shop"') as caught:
            self.client.reward("shop", GOLD, RIGHT)
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).status, 400)
        with self.assertRaisesRegex(ValueError, "1 dbs, 1 golds, 2 completions"):
            self.client.rewards(["nursery"], [GOLD], [RIGHT, WRONG])
        with self.assertRaisesRegex(TypeError, "row 0: .* must be text"):
            self.client.reward("nursery", [GOLD], RIGHT)

    def test_an_id_is_kept_under_any_spelling_of_its_name(self):
        pair = {"db": "nursery", "gold": GOLD, "candidate": GOLD}
        pairs = [{**pair, name: 7} for name in ("ID", "questionId", "Instance ID", "_id")]
        self.assertEqual([line["id"] for line in self.client.judge(pairs)], [7, 7, 7, 3])

    def test_a_timeout_stops_the_query(self):
        with self.assertRaisesRegex(samerows.SamerowsError, "no answer in 0.5 s"):
            samerows.Client(timeout=0.5).reward("nursery", GOLD, RUNAWAY)
        self.server.await_metric("samerows_queued_candidates", lambda queued: queued == 0)

    def test_the_example_learns_the_right_query(self):
        example = [sys.executable, ROOT / "python/examples/training_loop.py"]
        output = subprocess.run(example, capture_output=True, text=True, check=True).stdout
        self.assertIn("masked (uninformative_gold): " + EMPTY_GOLD, output)
        self.assertIn("learned: SELECT name FROM plant WHERE NOT price <= 20", output)


class OwnServerTest(unittest.TestCase):
    def test_golds_warmed_at_the_start_do_not_run_again(self):
        with Server("--warm", DATABASES.parent / "pairs.jsonl") as server:
            self.assertEqual(server.metric("samerows_gold_runs_total"), 7)
            samerows.Client(server.url).reward("nursery", GOLD, RIGHT)
            self.assertEqual(server.metric("samerows_gold_runs_total"), 7)

    def test_overload_then_sigterm_then_a_restart_with_a_token(self):
        with Server("--max-requests=1", "--timeout=2") as server, ThreadPoolExecutor() as pool:
            client = samerows.Client(server.url, token="s3cret")

            def occupy():
                slow = pool.submit(client.reward, "nursery", GOLD, RUNAWAY)
                server.await_metric("samerows_open_requests", lambda requests: requests == 1)
                return slow

            occupy()
            self.assertEqual(client.reward("nursery", GOLD, RIGHT)["reward"], 1)
            refused = 'samerows_request_seconds_count{route="/v1/rewards",status="429"}'
            self.assertGreater(server.metric(refused), 0)

            slow = occupy()
            server.process.terminate()
            self.assertEqual(slow.result()["outcome"], "timeout")
            self.assertEqual(server.process.wait(30), 143)

            patient = pool.submit(client.reward, "nursery", GOLD, RIGHT)
            with Server(port=server.url.rsplit(":", 1)[1], token="s3cret"):
                self.assertEqual(patient.result()["reward"], 1)
                with self.assertRaisesRegex(samerows.SamerowsError, "401.*wrong token"):
                    samerows.Client(server.url, token="other").reward("nursery", GOLD, RIGHT)
                in_url = samerows.Client(server.url.replace("//", "//any:s3cret@"))
                self.assertEqual(in_url.reward("nursery", GOLD, RIGHT)["reward"], 1)
                self.assertEqual(in_url.url, server.url)
