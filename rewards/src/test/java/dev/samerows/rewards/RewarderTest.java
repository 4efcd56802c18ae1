package dev.samerows.rewards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.samerows.DatabaseException;
import dev.samerows.Environment;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RewarderTest {
  private static final String GOLD = "SELECT n FROM t WHERE n <= 2";
  private static final String RIGHT = "SELECT n FROM t WHERE n < 3";
  private static final String WRONG = "SELECT n FROM t";
  private static final String FAILS_LATE =
      "SELECT CASE WHEN n < 4 THEN -n ELSE abs(-9223372036854775804 - n) END FROM t";
  private static final String ENDLESS =
      "WITH RECURSIVE r(n) AS (SELECT 0 UNION ALL SELECT 1 - n FROM r) ";

  private final Judge judge =
      Judge.builder(ResultComparators.set())
          .threads(1)
          .limits(Limits.defaults().withTimeout(Duration.ofMinutes(10)))
          .build();
  private Path folder;
  private Environment db;

  @BeforeEach
  void create(@TempDir Path temp) throws IOException {
    folder = Files.createDirectories(temp.resolve("my data/db"));
    String table = "CREATE TABLE t (n); INSERT INTO t VALUES ";
    Files.writeString(folder.resolve("db.sql"), table + "(1), (2), (3), (4);");
    Files.writeString(folder.resolve("other.sql"), table + "(3);");
    db = Environment.open(folder);
  }

  @AfterEach
  void close() {
    judge.close();
  }

  private List<Reward> score(RewardScheme scheme, String gold, String... queries) {
    return Rewarder.of(judge, scheme)
        .score(db, gold, Stream.of(queries).map(sql -> "```sql\n" + sql + "\n```").toList());
  }

  private static List<Double> values(List<Reward> rewards) {
    return rewards.stream().map(reward -> reward.value().orElseThrow()).toList();
  }

  @Test
  void binaryPaysOnlyAMatch() {
    assertThat(
            values(
                score(RewardScheme.binary(), GOLD, RIGHT, WRONG, "SELECT x", "DROP TABLE t", "")))
        .containsExactly(1.0, 0.0, 0.0, 0.0, 0.0);
  }

  @Test
  void skyRlPunishesOnlyTheFormat() {
    List<String> episodes =
        Stream.of(RIGHT, WRONG, "", "<sql>" + RIGHT)
            .map(sql -> "<think>so</think><solution>" + sql + "</solution>")
            .toList();
    assertThat(values(Rewarder.of(judge, RewardScheme.skyRlSql()).score(db, GOLD, episodes)))
        .containsExactly(1.0, 0.0, 0.0, -1.0);
  }

  @Test
  void arcticRunsToTheEndOnAJudgeThatOtherwiseDoesNot() {
    db = Environment.open(folder.resolve("db.sql"));
    assertThat(values(score(RewardScheme.arctic(), GOLD, RIGHT, WRONG, FAILS_LATE)))
        .containsExactly(1.0, 0.1, 0.0);
    assertThat(score(RewardScheme.binary(), GOLD, FAILS_LATE).get(0).verdict().outcome())
        .isEqualTo(Outcome.MISMATCH);
  }

  @Test
  void waitingOnTheJudgesThreadFailsInPlaceOfHanging() {
    Rewarder rewarder = Rewarder.of(judge, RewardScheme.binary());
    assertThatThrownBy(
            () -> judge.read(db.members().get(0), GOLD, query -> rewarder.warm(db, GOLD)))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("use an async call");
    assertThat(rewarder.warm(db, GOLD).value()).hasValue(1);
  }

  @Test
  void aUselessGoldMasksTheWholeGroup() {
    for (String name : RewardScheme.names()) {
      RewardScheme scheme = RewardScheme.named(name).withPartialCredit(0.5);
      assertThat(score(scheme, "SELECT x", RIGHT, ""))
          .allMatch(r -> r.value().isEmpty() && r.mask().orElseThrow() == Mask.GOLD_FAILED);
      for (String gold : List.of("SELECT n FROM t WHERE n > 9", "SELECT NULL")) {
        assertThat(score(scheme, gold, gold, WRONG, "SELECT x", ""))
            .allMatch(
                r -> r.value().isEmpty() && r.mask().orElseThrow() == Mask.UNINFORMATIVE_GOLD);
      }
    }
    try (Judge tagged = Judge.builder(ResultComparators.taggedSet()).build()) {
      assertThat(Rewarder.of(tagged, RewardScheme.binary()).warm(db, "SELECT NULL").mask())
          .contains(Mask.UNINFORMATIVE_GOLD);
    }
  }

  @Test
  void partialCreditCountsRowsOnAllMembers() {
    RewardScheme scheme = RewardScheme.binary().withPartialCredit(0.5);
    assertThat(
            values(
                score(
                    scheme,
                    GOLD,
                    RIGHT,
                    WRONG,
                    "SELECT n FROM t WHERE n = 1",
                    "SELECT 9",
                    FAILS_LATE)))
        .containsExactly(1.0, 0.5 * 2 / 5, 0.5 * 1 / 2, 0.0, 0.0);
    assertThatThrownBy(() -> scheme.withPartialCredit(1)).hasMessageContaining("below 1");
    assertThatThrownBy(() -> scheme.withValue(Outcome.GOLD_FAILED, 0))
        .hasMessageContaining("masked");
  }

  @Test
  void aWarmGoldDoesNotRunAgain() {
    assertThat(Rewarder.of(judge, RewardScheme.binary()).warm(db, GOLD).mask()).isEmpty();
    assertThat(judge.counters().goldRuns()).isEqualTo(2);
    score(RewardScheme.arctic(), GOLD, RIGHT);
    assertThat(judge.counters().goldRuns()).isEqualTo(2);
  }

  @Test
  void cancellingFreesTheOnlyWorker() {
    String runaway = ENDLESS + "SELECT max(n) FROM r";
    List<CompletableFuture<?>> calls =
        List.of(
            Rewarder.of(judge, RewardScheme.binary()).scoreAsync(db, GOLD, List.of(runaway)),
            Vote.amongAsync(judge, db, List.of(runaway, RIGHT)),
            Previewer.of(judge).previewAsync(db, runaway));
    calls.forEach(call -> call.cancel(false));
    assertThat(values(score(RewardScheme.binary(), GOLD, RIGHT))).containsExactly(1.0);
  }

  @Test
  void theLargestGroupWinsAndFailuresAbstain() {
    List<String> samples = List.of("SELECT x", "SELECT x", "SELECT x", WRONG, RIGHT, GOLD);
    Vote vote = Vote.among(judge, db, samples);
    assertThat(vote.clusters()).containsExactly(List.of(4, 5), List.of(3));
    assertThat(vote.winner()).hasValue(4);
    assertThat(Vote.among(judge, db, List.of("", "SELECT x")).winner()).isEmpty();
    List<Verdict> verdicts = judge.compare(db, GOLD, samples);
    assertThat(SampleScores.majorityAt(List.of(1, 5, 6, 9), judge, db, samples, verdicts))
        .containsExactly(false, false, true, true);
  }

  @Test
  void aCallerMayReuseItsListsWhileAVoteRuns() {
    List<String> samples = new ArrayList<>(List.of(RIGHT, WRONG));
    List<Verdict> verdicts = new ArrayList<>(judge.compare(db, GOLD, samples));
    List<Integer> ks = new ArrayList<>(List.of(1, 2));
    CompletableFuture<Verdict> blocker =
        judge.compareAsync(db, GOLD, ENDLESS + "SELECT n FROM r WHERE n > 1");
    CompletableFuture<List<Boolean>> won =
        SampleScores.majorityAtAsync(ks, judge, db, samples, verdicts);
    List.of(samples, verdicts, ks).forEach(List::clear);
    blocker.cancel(false);
    assertThat(won.join()).containsExactly(true, true);
  }

  @Test
  void passAtKIsTheChanceOfOneHit() {
    assertThat(SampleScores.passAt(1, 4, 1)).isEqualTo(0.25);
    assertThat(SampleScores.passAt(2, 5, 2)).isCloseTo(1 - 3.0 / 10, within(1e-12));
    assertThat(SampleScores.passAt(8, 4, 1)).isEqualTo(1);
    assertThat(SampleScores.passAt(8, 4, 0)).isZero();
    assertThat(SampleScores.passAt(1, 0, 0)).isZero();
  }

  @Test
  void previewsAreBounded() {
    Previewer previewer = Previewer.of(judge);
    assertThat(
            previewer
                .preview(db, "SELECT n, 'a' || char(10) AS s, NULL AS z FROM t LIMIT 1")
                .text())
        .isEqualTo("n | s | z\n1 | 'a\\n' | NULL");
    assertThat(previewer.withMaxRows(4).preview(db, WRONG).isTruncated()).isFalse();
    Preview endless = previewer.preview(db, ENDLESS + "SELECT n FROM r");
    assertThat(endless.rows()).hasSize(50);
    assertThat(endless.isTruncated()).isTrue();
    for (String sql :
        List.of(
            "SELECT zeroblob(99999)",
            "SELECT 1" + ", n".repeat(900) + " FROM t",
            "SELECT " + "x".repeat(5000))) {
      assertThat(previewer.withMaxCharacters(100).preview(db, sql).text())
          .hasSizeLessThanOrEqualTo(100)
          .containsAnyOf("(truncated)", "…");
    }
  }

  @Test
  void previewsShowNoPath() throws IOException {
    Previewer previewer = Previewer.of(judge);
    for (String sql : List.of("SELECT x", "DELETE FROM t", "SELECT * FROM pragma_database_list")) {
      Preview preview = previewer.preview(db, sql);
      assertThat(preview.failure()).isPresent();
      assertThat(preview.text()).doesNotContain("my data");
    }
    Files.delete(folder.resolve("db.sql"));
    assertThatThrownBy(() -> previewer.preview(db, GOLD))
        .isInstanceOf(DatabaseException.class)
        .hasMessage("db.sql: no such file");
  }
}
