package dev.samerows.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.samerows.Engine;
import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.compare.Expectation;
import dev.samerows.rows.HashKey;
import dev.samerows.rows.Query;
import dev.samerows.testing.SameList;
import dev.samerows.testing.Setup;
import dev.samerows.testing.Waiting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class JudgeTest {
  private final SameList comparator = new SameList();

  @TempDir Path folder;
  private Environment three;

  @BeforeEach
  void createMembers() {
    three =
        Environment.of(member("a", "(1)"), member("b", "(1), (2)"), member("c", "(1), (2), (3)"));
  }

  @Test
  void theFirstMemberToRefuseDecidesAndNoLaterOneIsAsked() {
    try (Judge judge = Judge.builder(comparator).build()) {
      assertThat(judge.compare(three, "SELECT max(n) FROM t", "SELECT 1"))
          .hasToString("mismatch on b.db: row 0");
      assertThat(comparator.candidates).hasSize(2);
    }
  }

  @Test
  void aFailedGoldComesBeforeEveryOtherOutcome() {
    String failsOnLast = "SELECT abs(-9223372036854775805 - n) FROM t";
    try (Judge judge = Judge.builder(comparator).build()) {
      assertThat(
              judge.compare(
                  three, failsOnLast, List.of("SELECT 0", "", "DROP TABLE t", failsOnLast)))
          .map(Verdict::toString)
          .containsOnly("gold_failed on c.db: integer overflow");
      assertThat(judge.compare(three, "DELETE FROM t", "SELECT 1").outcome())
          .isEqualTo(Outcome.GOLD_FAILED);
    }
  }

  @Test
  void equalCandidatesRunOnceAndTheGoldsTwinNever() {
    try (Judge judge = Judge.builder(comparator).build()) {
      List<String> candidates =
          List.of("SELECT n+0 FROM t", "select N + 0 from T;", "SELECT n FROM t -- gold");

      assertThat(judge.compare(three, "SELECT n FROM t", candidates)).containsOnly(Verdict.match());
      assertThat(comparator.candidates).hasSize(3).containsOnly("SELECT n+0 FROM t");
      assertThat(judge.counters().mergedCandidates()).isEqualTo(2);
      assertThat(judge.counters().verdicts(Outcome.MATCH)).isEqualTo(3);
      assertThat(judge.counters().time(Stage.GOLD)).isGreaterThan(Duration.ZERO);
    }
  }

  @Test
  void spacingThatNamesAColumnIsNotMerged() {
    try (Judge judge = Judge.builder(comparator).build()) {
      String gold = "SELECT \"1+2\" FROM (SELECT 1+2)";

      assertThat(judge.compare(three, gold, "SELECT \"1+2\" FROM (SELECT 1 + 2)").accepted())
          .isFalse();
    }
  }

  @Test
  void chanceIsNeverCachedOrMergedEvenBehindAView() {
    for (Engine engine : List.of(Engine.SQLITE, Engine.DUCKDB)) {
      Environment dice =
          Environment.of(
              Setup.create(
                  engine,
                  folder.resolve(engine + ".db"),
                  "CREATE VIEW die AS SELECT random() AS r"));
      for (String sql : List.of("SELECT random()", "SELECT r FROM die")) {
        SameList asked = new SameList();
        try (Judge judge = Judge.builder(asked).build()) {
          assertThat(judge.compare(dice, sql, List.of(sql, sql))).noneMatch(Verdict::accepted);
          judge.compare(dice, sql, List.of());
          assertThat(asked.candidates).hasSize(2);
          assertThat(asked.golds).hasSize(2);
        }
      }
    }
  }

  @Test
  void aGoldRunsOncePerMemberAndOutlivesTheCallerThatStartedIt() {
    Semaphore gate = new Semaphore(0);
    SameList gated =
        new SameList() {
          @Override
          public Expectation expect(Query gold) throws QueryException {
            gate.acquireUninterruptibly();
            return super.expect(gold);
          }
        };
    try (Judge judge = Judge.builder(gated).threads(4).build()) {
      CompletableFuture<Verdict> first = judge.compareAsync(three, "SELECT n FROM t", "SELECT 1");
      Waiting.until(() -> gate.getQueueLength() == 3);
      CompletableFuture<Verdict> second =
          judge.compareAsync(three, "SELECT n FROM t", "SELECT +n FROM t");
      Waiting.until(() -> judge.counters().goldCacheHits() == 3);
      first.cancel(true);
      gate.release(100);

      assertThat(second.join()).isEqualTo(Verdict.match());
      assertThat(judge.compare(three, "SELECT n FROM t", "SELECT 1").accepted()).isFalse();
      assertThat(gated.golds).hasSize(3);
    }
  }

  @Test
  void aSlowCandidateHoldsUpNoOther() {
    try (Judge judge = Judge.builder(comparator).threads(2).build()) {
      CompletableFuture<Verdict> slow = judge.compareAsync(three, "SELECT 1", Setup.ENDLESS);

      assertThat(judge.compare(three, "SELECT 1", "SELECT min(n) FROM t"))
          .isEqualTo(Verdict.match());
      assertThat(slow).isNotDone();
    }
  }

  @Test
  void verdictsDependOnNeitherThreadsNorCaches() {
    Random random = new Random(31);
    List<String> sql =
        List.of(
            "SELECT n FROM t",
            "select n from t;",
            "SELECT 1",
            "SELECT max(n) FROM t",
            "SELECT count(*) FROM t",
            "SELECT n FROM t WHERE n < 3",
            "SELECT nope",
            "",
            "DROP TABLE t",
            "SELECT n FROM t WHERE n > 5");
    List<Group> groups = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      List<String> candidates =
          random.ints(random.nextInt(8), 0, sql.size()).mapToObj(sql::get).toList();
      groups.add(Group.of(three, sql.get(random.nextInt(sql.size())), candidates));
    }
    try (Judge plain = Judge.builder(new SameList()).threads(1).avoidWork(false).build();
        Judge busy =
            Judge.builder(comparator)
                .threads(6)
                .maxQueued(20)
                .maxOpenConnections(2)
                .goldCacheBytes(3000)
                .build()) {
      List<List<Verdict>> expected = groups.stream().map(plain::compare).toList();

      assertThat(busy.compareAll(groups.stream()).toList()).isEqualTo(expected);
      assertThat(groups.parallelStream().map(busy::compare).toList()).isEqualTo(expected);
      assertThat(busy.counters().openConnections()).isLessThanOrEqualTo(2);
    }
  }

  @Test
  void aStreamMayBeEndlessAndKeepsTheVerdictsBeforeItsFailure() {
    Group group = Group.of(three, "SELECT 1", List.of("SELECT 2 - 1"));
    try (Judge judge = Judge.builder(comparator).maxQueued(16).build()) {
      try (Stream<List<Verdict>> endless = judge.compareAll(Stream.generate(() -> group))) {
        assertThat(endless.limit(100).toList()).hasSize(100).containsOnly(List.of(Verdict.match()));
      }
      List<List<Verdict>> kept = new ArrayList<>();
      Stream<Group> failing =
          IntStream.range(0, 5)
              .mapToObj(
                  i ->
                      Optional.of(group)
                          .filter(unused -> i < 3)
                          .orElseThrow(IllegalStateException::new));

      assertThatIllegalStateException()
          .isThrownBy(() -> judge.compareAll(failing).forEach(kept::add));
      assertThat(kept).hasSize(3);
    }
  }

  @Test
  void anyOfSeveralGoldsMayMatch() {
    List<String> golds = List.of("SELECT nope", "SELECT 1", "SELECT 2");
    try (Judge judge = Judge.builder(comparator).build()) {
      assertThat(
              judge.compare(
                  Group.ofAny(three, golds, List.of("SELECT 0 + 1", "SELECT 0 + 2", "SELECT 3"))))
          .map(Verdict::outcome)
          .containsExactly(Outcome.MATCH, Outcome.MATCH, Outcome.MISMATCH);
      assertThat(judge.compare(Group.ofAny(three, List.of("SELECT nope", ""), List.of("SELECT 1"))))
          .map(Verdict::outcome)
          .containsExactly(Outcome.GOLD_FAILED);
    }
  }

  @Test
  void aGuardRefusesEvenTheGoldsTwin() {
    try (Judge judge =
        Judge.builder(comparator)
            .guard(sql -> Optional.of("no FROM").filter(unused -> !sql.contains("FROM")))
            .build()) {
      assertThat(judge.compare(three, "SELECT 1", List.of("SELECT 1", "SELECT min(n) FROM t")))
          .map(Verdict::toString)
          .containsExactly("rejected: no FROM", "match");
    }
  }

  @Test
  void aComparatorMayRewriteAndAskFurtherButStaysInTheSandbox() {
    SameList rewriting =
        new SameList() {
          @Override
          public String rewriteCandidate(String sql) {
            return sql.replace("PLEASE ", "");
          }

          @Override
          public Expectation expect(Query gold) throws QueryException {
            return super.expect(gold.withSql(gold.sql() + " LIMIT 1"));
          }
        };
    try (Judge judge = Judge.builder(rewriting).build()) {
      assertThat(
              judge.compare(
                  three, "SELECT n FROM t", List.of("PLEASE SELECT 1", "PLEASE DROP TABLE t")))
          .map(Verdict::outcome)
          .containsExactly(Outcome.MATCH, Outcome.REJECTED);
    }
  }

  @Test
  void aComparatorsBugFailsItsGroupAndNotTheJudge() {
    SameList broken =
        new SameList() {
          @Override
          public Expectation expect(Query gold) throws QueryException {
            if (gold.open().next() && gold.sql().endsWith("2")) {
              throw new IllegalStateException("bug");
            }
            return super.expect(gold);
          }
        };
    try (Judge judge = Judge.builder(broken).threads(1).build()) {
      assertThatIllegalStateException()
          .isThrownBy(() -> judge.compare(three, "SELECT 2", "SELECT 1"))
          .withMessage("bug");
      assertThat(judge.compare(three, "SELECT 1", "SELECT 2 - 1")).isEqualTo(Verdict.match());
    }
  }

  @Test
  void fingerprintsGroupResultsAndAgreeOnlyUnderOneKey() {
    try (Judge one = Judge.builder(comparator).hashKey(HashKey.of(1, 2)).build();
        Judge sameKey = Judge.builder(comparator).hashKey(HashKey.of(1, 2)).build();
        Judge randomKey = Judge.builder(comparator).build()) {
      Fingerprint largest = one.fingerprint(three, "SELECT max(n) FROM t");

      assertThat(largest.hash()).isPresent();
      assertThat(largest)
          .isEqualTo(sameKey.fingerprint(three, "SELECT count(*) FROM t"))
          .isNotEqualTo(one.fingerprint(three, "SELECT 4 - max(n) FROM t"))
          .isNotEqualTo(randomKey.fingerprint(three, "SELECT max(n) FROM t"));
      assertThat(one.fingerprint(three, "SELECT nope"))
          .hasToString("error on a.db: no such column: nope");
      assertThat(one.fingerprint(three, "").failure())
          .map(Verdict::outcome)
          .contains(Outcome.NO_SQL);
    }
  }

  private Instance member(String name, String rows) {
    return Setup.create(
        Engine.SQLITE,
        folder.resolve(name + ".db"),
        "CREATE TABLE t (n INTEGER)",
        "INSERT INTO t VALUES " + rows);
  }
}
