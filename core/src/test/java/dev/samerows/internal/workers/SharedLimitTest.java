package dev.samerows.internal.workers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharedLimitTest {
  private final Map<Path, Long> taken = new HashMap<>();
  private long held;
  private String alone = "";

  private final SharedLimit<String> limit =
      new SharedLimit<>(
          new Gauge() {
            @Override
            public Baseline baseline() {
              long before = held;
              return () -> held - before;
            }

            @Override
            public long takenByThread(Path procFolder) {
              return taken.getOrDefault(procFolder, 0L);
            }
          },
          1000,
          Stop.MEMORY);

  @Test
  void blamesTheOnlyHeavyQueryAndSparesItsNeighbour() {
    assertThat(after(1100, 1090, 10)).isEqualTo(Map.of("a", Stop.MEMORY));
  }

  @Test
  void blamesNeitherOfTwoHeavyQueries() {
    assertThat(after(1100, 900, 200)).isEqualTo(Map.of("a", Stop.CROWDED, "b", Stop.CROWDED));
  }

  @Test
  void clearsTheWayForAQueryThatRunsAlone() {
    alone = "a";

    assertThat(after(1100, 900, 200)).isEqualTo(Map.of("b", Stop.CROWDED));
  }

  @Test
  void holdsTheHostsUseAgainstNobody() {
    assertThat(after(5000, 300, 300)).isEmpty();
  }

  @Test
  void countsNothingThatWasGivenBack() {
    assertThat(after(500, 9000, 0)).isEmpty();
  }

  @Test
  void withoutFiguresByThreadBlamesOnlyAQueryThatRanAlone() {
    taken.put(Path.of("a"), Gauge.UNKNOWN);
    check("a");
    held = 1100;

    assertThat(check("a")).isEqualTo(Map.of("a", Stop.CROWDED));
    alone = "a";
    assertThat(check("a")).isEqualTo(Map.of("a", Stop.MEMORY));
  }

  private Map<String, Stop> after(long growth, long byFirst, long bySecond) {
    assertThat(check("a", "b")).isEmpty();
    held = growth;
    taken.put(Path.of("a"), byFirst);
    taken.put(Path.of("b"), bySecond);
    return check("a", "b");
  }

  private Map<String, Stop> check(String... running) {
    return limit.check(List.of(running), Path::of, query -> query.equals(alone));
  }
}
