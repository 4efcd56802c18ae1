package dev.samerows.evaluation.bird;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.samerows.evaluation.benchmark.BenchmarkResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValidEfficiencyTest {
  private final List<String> calls = new ArrayList<>();
  private final ValidEfficiency ves = ValidEfficiency.using(this::execute).withRounds(2);

  private List<List<Object>> execute(String sql) throws SQLException {
    calls.add(sql);
    return switch (sql) {
      case "int" -> List.of(List.of(1), List.of(1));
      case "real" -> List.of(List.of(1.0));
      case "more" -> List.of(List.of(1), List.of(2));
      default -> throw new SQLException("no such query");
    };
  }

  @Test
  void aRightPredictionAlternatesWithItsReference() {
    BenchmarkResult result = ves.evaluate(List.of("real"), List.of("int"));
    assertThat(calls).containsExactly("int", "real", "real", "int", "real", "int");
    assertThat(result.scores().get("total"))
        .isPositive()
        .isEqualTo(100 * Math.sqrt(result.items().get(0).measurements().get("ratio")));
  }

  @Test
  void wrongAndFailedQueriesScoreZeroUntimed() {
    BenchmarkResult result = ves.evaluate(List.of("more", "x", "int"), List.of("int", "int", "x"));
    assertThat(result.items().stream().map(item -> item.verdict().outcome().label()))
        .containsExactly("mismatch", "error", "gold_failed");
    assertThat(result.scores()).containsEntry("total", 0.0);
    assertThat(calls).hasSize(5);
  }

  @Test
  void theFilterAppliesToBothResults() {
    BenchmarkResult result =
        ves.withFilter(rows -> rows.subList(0, 1))
            .withRounds(1)
            .evaluate(List.of("more", "real"), List.of("real", "more"));
    assertThat(result.items()).allMatch(item -> item.score() > 0);
  }

  @Test
  void listsMustPair() {
    assertThatIllegalArgumentException().isThrownBy(() -> ves.evaluate(List.of("int"), List.of()));
  }

  @Test
  void roundsBeyondThreeDeviationsAreDropped() {
    double[] ratios = new double[20];
    Arrays.fill(ratios, 2);
    ratios[3] = 500;
    assertThat(TimeRatio.of(ratios)).isEqualTo(new TimeRatio(2, 0, 19));
    assertThat(TimeRatio.of(new double[] {1, 3})).isEqualTo(new TimeRatio(2, 1, 2));
  }
}
