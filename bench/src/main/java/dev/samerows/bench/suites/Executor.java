package dev.samerows.bench.suites;

import dev.samerows.Engine;
import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.Instance;
import dev.samerows.Verdict;
import dev.samerows.bench.data.Scratch;
import dev.samerows.bench.data.Shop;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Many groups of small queries on SQLite, from a cold start each time: new threads, connections and
 * caches. An operation is a candidate.
 */
@State(Scope.Benchmark)
@OperationsPerInvocation(Executor.GROUPS * Executor.GROUP_SIZE)
@Warmup(iterations = 6, time = 1)
public class Executor extends Suite {
  static final int GROUPS = 500;
  static final int GROUP_SIZE = 16;

  @Param({"1", "2"})
  int threads;

  private final List<Group> groups = new ArrayList<>();
  private Scratch scratch;
  private Instance shop;

  @Setup
  public void generate() throws Exception {
    scratch = new Scratch();
    shop = Shop.create(scratch, Engine.SQLITE);
    Environment environment = Environment.of(shop);
    SplittableRandom random = new SplittableRandom(1);
    long right = 0;
    for (int group = 0; group < GROUPS; group++) {
      Shop.Question question = Shop.question(random);
      List<String> candidates = new ArrayList<>();
      for (int position = 0; position < GROUP_SIZE; position++) {
        boolean isRight = random.nextBoolean();
        List<String> pool = isRight ? question.right() : question.wrong();
        candidates.add(pool.get(random.nextInt(pool.size())));
        right += isRight ? 1 : 0;
      }
      groups.add(Group.of(environment, question.gold(), candidates));
    }
    Checks.require(boxed() == right, "the baseline accepts the right candidates");
    Checks.require(judge() == right, "the judge accepts the right candidates");
    Checks.require(judgeAvoidingNoWork() == right, "caches change no verdict");
  }

  @TearDown
  public void delete() throws IOException {
    scratch.close();
  }

  /** Each thread keeps a connection, and runs a group's gold once. */
  @Benchmark
  public long boxed() throws InterruptedException, ExecutionException {
    AtomicInteger next = new AtomicInteger();
    Callable<Long> worker = () -> acceptedByOneThread(next);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      long accepted = 0;
      for (Future<Long> part : pool.invokeAll(Collections.nCopies(threads, worker))) {
        accepted += part.get();
      }
      return accepted;
    } finally {
      pool.shutdown();
    }
  }

  @Benchmark
  public long judge() {
    return accepted(true);
  }

  @Benchmark
  public long judgeAvoidingNoWork() {
    return accepted(false);
  }

  private long accepted(boolean avoidWork) {
    try (Judge judge =
        Judge.builder(ResultComparators.set()).threads(threads).avoidWork(avoidWork).build()) {
      return judge
          .compareAll(groups.stream())
          .flatMap(List::stream)
          .filter(Verdict::accepted)
          .count();
    }
  }

  private long acceptedByOneThread(AtomicInteger next) throws SQLException {
    long accepted = 0;
    try (Connection connection = BoxedJdbc.connect(shop)) {
      for (int index = next.getAndIncrement(); index < GROUPS; index = next.getAndIncrement()) {
        Set<?> gold = BoxedJdbc.rows(connection, groups.get(index).golds().get(0));
        for (String candidate : groups.get(index).candidates()) {
          accepted += returns(connection, candidate, gold) ? 1 : 0;
        }
      }
    }
    return accepted;
  }

  private static boolean returns(Connection connection, String sql, Set<?> gold) {
    try {
      return BoxedJdbc.rows(connection, sql).equals(gold);
    } catch (SQLException wrongSql) {
      return false;
    }
  }
}
