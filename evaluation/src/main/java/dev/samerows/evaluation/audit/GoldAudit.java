package dev.samerows.evaluation.audit;

import dev.samerows.DatabaseException;
import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Limits;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.evaluation.audit.Examiner.Report;
import dev.samerows.evaluation.input.InputException;
import dev.samerows.evaluation.input.Pair;
import dev.samerows.evaluation.input.PairReader;
import dev.samerows.judge.EngineVersion;
import dev.samerows.judge.Judge;
import dev.samerows.rows.HashKey;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Finds the golds that cannot be trusted, by running them and variants of them in the sandbox.
 *
 * <pre>{@code
 * try (GoldAudit audit = GoldAudit.builder().build();
 *     PairReader golds = PairReader.open(Path.of("dev.json"))) {
 *   List<Pair> trusted = audit.run(golds, Path.of("databases")).trusted();
 * }
 * }</pre>
 *
 * <p>Thread-safe. It owns threads and connections, so close it.
 */
public final class GoldAudit implements AutoCloseable {
  private record Task(Instance member, String sql) {}

  private final HashKey key;
  private final Judge judge;
  private final @Nullable Judge otherVersion;
  private final int threads;
  private final Duration slow;
  private final Set<FindingKind> ignored;
  private final @Nullable RecordedResults recorded;

  private GoldAudit(Builder settings) {
    threads = settings.threads;
    slow = settings.slow;
    ignored = EnumSet.copyOf(settings.ignored);
    recorded = settings.recorded;
    key = recorded == null ? HashKey.random() : recorded.key();
    Judge.Builder judges =
        Judge.builder(ResultComparators.bag())
            .threads(threads)
            .limits(settings.limits)
            .hashKey(key);
    judge = judges.enginePath(settings.enginePath).build();
    otherVersion =
        ignored.contains(FindingKind.VERSION_DEPENDENT) ? null : otherVersion(judge, judges);
  }

  /** Starts building an audit. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns what is wrong with one gold, drift aside. */
  public List<Finding> findings(Instance database, String gold) {
    return List.copyOf(examiner().examine(database, gold).findings());
  }

  /** Runs {@link #run(PairReader, Path, Progress)} in silence. */
  public AuditResult run(PairReader golds, Path databases)
      throws IOException, InterruptedException {
    return run(golds, databases, (done, total) -> {});
  }

  /**
   * Audits every gold on its database's original, or on the first member where none is. Equal golds
   * are examined once.
   *
   * @throws InputException for a bad record or a missing database, before any query runs
   */
  public AuditResult run(PairReader golds, Path databases, Progress progress)
      throws IOException, InterruptedException {
    List<Pair> pairs = new ArrayList<>();
    Map<String, Instance> members = new HashMap<>();
    for (Pair pair = golds.nextGold(); pair != null; pair = golds.nextGold()) {
      try {
        members.computeIfAbsent(pair.database(), name -> member(databases, name));
      } catch (DatabaseException e) {
        throw new InputException(golds.source(), pair.line(), String.valueOf(e.getMessage()), e);
      }
      pairs.add(pair);
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      return audit(pairs, members, pool, progress);
    } finally {
      pool.shutdownNow();
    }
  }

  @Override
  public void close() {
    try (otherVersion) {
      judge.close();
    }
  }

  private AuditResult audit(
      List<Pair> pairs, Map<String, Instance> members, ExecutorService pool, Progress progress)
      throws IOException, InterruptedException {
    Examiner examiner = examiner();
    Map<Task, Future<Report>> started = new HashMap<>();
    List<Future<Report>> reports = new ArrayList<>();
    for (Pair pair : pairs) {
      Instance member = Objects.requireNonNull(members.get(pair.database()));
      for (String sql : pair.golds()) {
        reports.add(
            started.computeIfAbsent(
                new Task(member, sql), task -> pool.submit(() -> examiner.examine(member, sql))));
      }
    }
    Drift drift =
        recorded == null || ignored.contains(FindingKind.DRIFTED)
            ? null
            : new Drift(recorded, pairs);
    Map<Engine, String> versions = new EnumMap<>(Engine.class);
    List<AuditedGold> audited = new ArrayList<>();
    for (Pair pair : pairs) {
      Instance member = Objects.requireNonNull(members.get(pair.database()));
      String engine =
          versions.computeIfAbsent(member.engine(), it -> judge.engineVersion(it).toString());
      for (int position = 0; position < pair.golds().size(); position++) {
        Report report = await(reports.get(audited.size()));
        List<Finding> findings = new ArrayList<>(report.findings());
        if (drift != null) {
          drift.find(pair, position, member, engine, report.result()).ifPresent(findings::add);
        }
        audited.add(new AuditedGold(pair, position, member, report, findings));
        progress.update(audited.size(), reports.size());
      }
    }
    return result(audited, versions, drift == null ? List.of() : drift.warnings());
  }

  private AuditResult result(
      List<AuditedGold> audited, Map<Engine, String> versions, List<String> aboutDrift) {
    List<String> engines = new ArrayList<>(versions.values());
    List<String> warnings = new ArrayList<>(aboutDrift);
    if (versions.containsKey(Engine.SQLITE) && !ignored.contains(FindingKind.VERSION_DEPENDENT)) {
      if (otherVersion == null) {
        warnings.add(
            "versions of SQLite were not compared: a second one needs JDK 22 or later,"
                + " and a system library of another version than the driver's");
      } else {
        engines.add(otherVersion.engineVersion(Engine.SQLITE).toString());
      }
    }
    if (audited.isEmpty()) {
      warnings.add("the input has no golds");
    }
    long partly = audited.stream().filter(gold -> !gold.unchecked().isEmpty()).count();
    if (partly > 0) {
      warnings.add("golds on which a check could not be made (see \"unchecked\"): " + partly);
    }
    return new AuditResult(audited, engines, warnings, versions, key);
  }

  private Examiner examiner() {
    return new Examiner(judge, otherVersion, slow, ignored);
  }

  private static Instance member(Path databases, String name) {
    Environment environment = Environment.find(databases, name);
    Instance member = environment.original().orElse(environment.members().get(0));
    if (member.engine().isServer()) {
      throw new DatabaseException(member + ": is on a server, and an audit needs a database file");
    }
    return member;
  }

  /** Returns a judge on the other path, if that exists and is another version of SQLite. */
  private static @Nullable Judge otherVersion(Judge judge, Judge.Builder judges) {
    EngineVersion own = judge.engineVersion(Engine.SQLITE);
    Judge other =
        judges
            .enginePath(own.path() == EnginePath.JDBC ? EnginePath.AUTO : EnginePath.JDBC)
            .build();
    if (other.engineVersion(Engine.SQLITE).version().equals(own.version())) {
      other.close();
      return null;
    }
    return other;
  }

  private static Report await(Future<Report> report) throws InterruptedException {
    try {
      return report.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  /** Hears how far an audit is, on the thread that runs it. */
  @FunctionalInterface
  public interface Progress {
    /** Says that so many golds are done. */
    void update(int done, int total);
  }

  /** The settings of an audit. Not thread-safe. */
  public static final class Builder {
    private final EnumSet<FindingKind> ignored = EnumSet.noneOf(FindingKind.class);
    private int threads = Runtime.getRuntime().availableProcessors();
    private Limits limits = Limits.defaults();
    private EnginePath enginePath = EnginePath.AUTO;
    private Duration slow = Duration.ofSeconds(5);
    private @Nullable RecordedResults recorded;

    private Builder() {}

    /** Sets how many golds are examined at once. The default is the number of cores. */
    public Builder threads(int threads) {
      if (threads < 1) {
        throw new IllegalArgumentException("threads must be at least 1: " + threads);
      }
      this.threads = threads;
      return this;
    }

    /** Sets what one query may use. Each variant of a gold has the full limits. */
    public Builder limits(Limits limits) {
      this.limits = Objects.requireNonNull(limits, "limits");
      return this;
    }

    /** Sets the path on which the golds run. The other serves only to compare versions. */
    public Builder enginePath(EnginePath path) {
      this.enginePath = Objects.requireNonNull(path, "path");
      return this;
    }

    /** Sets the time past which a gold is {@link FindingKind#SLOW}. The default is 5 seconds. */
    public Builder slowAfter(Duration time) {
      if (time.isNegative() || time.isZero()) {
        throw new IllegalArgumentException("the time of a slow gold must be above 0");
      }
      this.slow = time;
      return this;
    }

    /** Adds kinds that are not looked for, and so do not count against a gold. */
    public Builder ignore(Collection<FindingKind> kinds) {
      ignored.addAll(kinds);
      return this;
    }

    /** Sets earlier results, from which a gold may have {@link FindingKind#DRIFTED}. */
    public Builder against(RecordedResults results) {
      this.recorded = Objects.requireNonNull(results, "results");
      return this;
    }

    /**
     * Starts an audit, which the caller must close.
     *
     * @throws IllegalStateException if a pinned path is absent
     */
    public GoldAudit build() {
      return new GoldAudit(this);
    }
  }
}
