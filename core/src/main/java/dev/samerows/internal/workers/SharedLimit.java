package dev.samerows.internal.workers;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides whom to stop when running queries together pass a limit.
 *
 * <p>The limit counts as passed only if the process has grown by it and the queries' own threads
 * have taken that much, so the host's use is not held against them. If only one thread took a real
 * part, its query is at fault. Otherwise nobody is blamed: the suspects run again, one at a time.
 *
 * @param <Q> a running query
 */
final class SharedLimit<Q> {
  private static final int NEGLIGIBLE_PART = 32;

  private record Start(Gauge.Baseline baseline, long taken) {}

  private final Gauge gauge;
  private final long limit;
  private final Stop fault;
  private Map<Q, Start> starts = new HashMap<>();

  SharedLimit(Gauge gauge, long limit, Stop fault) {
    this.gauge = gauge;
    this.limit = limit;
    this.fault = fault;
  }

  /** Returns the queries to stop, and why. */
  Map<Q, Stop> check(List<Q> running, Function<Q, @Nullable Path> thread, Predicate<Q> isAlone) {
    Map<Q, Start> current = new HashMap<>();
    Map<Q, Start> suspects = new HashMap<>();
    boolean attributed = true;
    long taken = 0;
    for (Q query : running) {
      Path procFolder = thread.apply(query);
      long total = procFolder == null ? Gauge.UNKNOWN : gauge.takenByThread(procFolder);
      Start known = starts.get(query);
      Start start = known == null ? new Start(gauge.baseline(), total) : known;
      current.put(query, start);
      boolean unknown = total == Gauge.UNKNOWN || start.taken() == Gauge.UNKNOWN;
      attributed &= !unknown;
      long share = unknown ? limit + 1 : total - start.taken();
      taken += share;
      if (share > limit / NEGLIGIBLE_PART) {
        suspects.put(query, start);
      }
    }
    starts = current;
    if (taken <= limit
        || suspects.values().stream().noneMatch(start -> start.baseline().growth() > limit)) {
      return Map.of();
    }
    return blame(new ArrayList<>(suspects.keySet()), attributed, isAlone);
  }

  private Map<Q, Stop> blame(List<Q> suspects, boolean attributed, Predicate<Q> isAlone) {
    if (suspects.size() == 1 && (attributed || isAlone.test(suspects.get(0)))) {
      return Map.of(suspects.get(0), fault);
    }
    Map<Q, Stop> stops = new HashMap<>();
    suspects.stream().filter(isAlone.negate()).forEach(query -> stops.put(query, Stop.CROWDED));
    return stops;
  }
}
